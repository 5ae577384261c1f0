//! The window's keyboard.

use std::sync::mpsc::{self, Receiver, Sender};

use minifb::Key as HostKey;

use crate::machine::{Key, Keys};

/// Host keys going down (true) and up, in order. Polling would miss a tap between two frames.
pub fn listen(window: &mut minifb::Window) -> Receiver<(HostKey, bool)> {
    let (sender, receiver) = mpsc::channel();
    window.set_input_callback(Box::new(Listener(sender)));
    receiver
}

struct Listener(Sender<(HostKey, bool)>);

impl minifb::InputCallback for Listener {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: HostKey, down: bool) {
        // The receiver goes only when the window does.
        let _ = self.0.send((key, down));
    }
}

/// The keys of the matrix that stand where a host key does.
pub fn chord(key: HostKey) -> Option<Keys> {
    let shifted = |cap| Some(Key::SHIFT | Key::from_char(cap)?);
    let key = match key {
        HostKey::LeftShift | HostKey::RightShift => Key::SHIFT,
        HostKey::Enter | HostKey::NumPadEnter => Key::NEWLINE,
        HostKey::Space | HostKey::Escape => Key::SPACE,
        HostKey::Period => Key::from_char('.')?,
        HostKey::Backspace => return shifted('0'),
        HostKey::Left => return shifted('5'),
        HostKey::Down => return shifted('6'),
        HostKey::Up => return shifted('7'),
        HostKey::Right => return shifted('8'),
        // minifb numbers the digits and then the letters from 0, as base 36 does.
        _ => Key::from_char(char::from_digit(key as u32, 36)?)?,
    };
    Some(key.into())
}
