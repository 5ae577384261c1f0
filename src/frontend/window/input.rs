//! The window's keyboard.
//!
//! minifb reports keys going down and up, and apart from those the characters that they type. A
//! character says what a key means on any layout; only its key says how long it is held.

use std::collections::HashSet;
use std::sync::mpsc::{self, Receiver, Sender};

use minifb::Key as HostKey;

use crate::frontend::player::{Cap, KeyId, KeyPress};
use crate::machine::{Key, Keys};

/// The id of a character that came from a key which minifb has no name for.
const UNKNOWN_KEY: KeyId = HostKey::Unknown as KeyId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Down(KeyPress),
    Up(KeyId),
}

#[derive(Clone, Copy, Debug)]
enum Report {
    Key(HostKey, bool),
    Char(char),
}

struct Listener(Sender<Report>);

impl minifb::InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        // macOS gives its arrows and function keys characters from the private use area.
        let printable =
            |character: &char| !character.is_control() && !(0xF700..0xF900).contains(&code);
        if let Some(character) = char::from_u32(code).filter(printable) {
            // The receiver goes only when the window does.
            let _ = self.0.send(Report::Char(character));
        }
    }

    fn set_key_state(&mut self, key: HostKey, down: bool) {
        let _ = self.0.send(Report::Key(key, down));
    }
}

pub struct Input {
    reports: Receiver<Report>,
    down: HashSet<HostKey>,
}

impl Input {
    /// Polling the window would miss a tap between two frames, so it reports each event here.
    pub fn of(window: &mut minifb::Window) -> Self {
        let (sender, reports) = mpsc::channel();
        window.set_input_callback(Box::new(Listener(sender)));
        Self {
            reports,
            down: HashSet::new(),
        }
    }

    pub fn forget(&mut self) {
        self.down.clear();
    }

    pub fn is_shifted(&self) -> bool {
        self.has([HostKey::LeftShift, HostKey::RightShift])
    }

    fn has<const N: usize>(&self, keys: [HostKey; N]) -> bool {
        keys.iter().any(|key| self.down.contains(key))
    }

    /// What has happened since it was last asked.
    pub fn events(&mut self) -> Vec<Event> {
        let reports: Vec<Report> = self.reports.try_iter().collect();
        let (mut events, mut rest) = (Vec::new(), &reports[..]);
        loop {
            // Wayland gives the character before its key, and the others after.
            let (key, character, others) = match *rest {
                [] => return events,
                [
                    Report::Key(key, true),
                    Report::Char(character),
                    ref others @ ..,
                ]
                | [
                    Report::Char(character),
                    Report::Key(key, true),
                    ref others @ ..,
                ] if named(key).is_none() && !is_modifier(key) => (key, Some(character), others),
                [Report::Char(character), ref others @ ..] => {
                    (HostKey::Unknown, Some(character), others)
                }
                [Report::Key(key, true), ref others @ ..] => (key, None, others),
                [Report::Key(key, false), ref others @ ..] => {
                    self.down.remove(&key);
                    events.push(Event::Up(key as KeyId));
                    rest = others;
                    continue;
                }
            };
            rest = others;
            self.down.insert(key);
            events.extend(self.press(key, character).map(Event::Down));
            if key == HostKey::Unknown {
                events.push(Event::Up(UNKNOWN_KEY));
            }
        }
    }

    fn press(&self, key: HostKey, character: Option<char>) -> Option<KeyPress> {
        use HostKey::{LeftAlt, LeftCtrl, LeftSuper, RightAlt, RightCtrl, RightSuper};
        let place = place(key);
        // Windows reports AltGr as Ctrl with the right Alt.
        let is_command =
            self.has([LeftCtrl, RightCtrl, LeftSuper, RightSuper]) && !self.has([RightAlt]);
        let cap = match named(key) {
            // Alt with Tab or F4 is the desktop's.
            Some(_) if self.has([LeftAlt]) => return None,
            Some(cap) => cap,
            None if is_command => Cap::Control(place?.legend().to_ascii_lowercase()),
            None if self.has([LeftAlt]) => Cap::Graphic(place?),
            None => Cap::Char(character?),
        };
        let shift = if self.is_shifted() {
            Key::SHIFT.into()
        } else {
            Keys::NONE
        };
        let place = place.filter(|_| !is_command).map(|key| shift | key);
        Some(KeyPress {
            id: key as KeyId,
            cap,
            place,
        })
    }
}

fn is_modifier(key: HostKey) -> bool {
    use HostKey::*;
    matches!(
        key,
        LeftCtrl | RightCtrl | LeftAlt | RightAlt | LeftSuper | RightSuper | CapsLock | NumLock
    )
}

/// The keys that type no character.
fn named(key: HostKey) -> Option<Cap> {
    use HostKey::*;
    Some(match key {
        LeftShift | RightShift => Cap::Shift,
        Enter | NumPadEnter => Cap::Enter,
        Escape => Cap::Escape,
        Tab => Cap::Tab,
        Backspace => Cap::Backspace,
        Delete => Cap::Delete,
        Left => Cap::Left,
        Down => Cap::Down,
        Up => Cap::Up,
        Right => Cap::Right,
        Home => Cap::Home,
        End => Cap::End,
        PageUp => Cap::PageUp,
        PageDown => Cap::PageDown,
        _ if (F1..=F12).contains(&key) => Cap::Function(key as u8 - F1 as u8 + 1),
        _ => return None,
    })
}

/// The Sinclair key that stands where a host key does.
fn place(key: HostKey) -> Option<Key> {
    match key {
        HostKey::LeftShift | HostKey::RightShift => Some(Key::SHIFT),
        HostKey::Enter | HostKey::NumPadEnter => Some(Key::NEWLINE),
        HostKey::Space => Some(Key::SPACE),
        HostKey::Period => Key::from_char('.'),
        // minifb numbers the digits and then the letters from 0, as base 36 does.
        _ => Key::from_char(char::from_digit(key as u32, 36)?),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn presses(reports: &[Report]) -> Vec<(KeyId, Cap)> {
        let (sender, receiver) = mpsc::channel();
        reports
            .iter()
            .for_each(|&report| sender.send(report).unwrap());
        let mut input = Input {
            reports: receiver,
            down: HashSet::new(),
        };
        let press = |event| match event {
            Event::Down(KeyPress { id, cap, .. }) => Some((id, cap)),
            Event::Up(_) => None,
        };
        input.events().into_iter().filter_map(press).collect()
    }

    #[test]
    fn a_character_finds_its_key_in_either_order() {
        let [enter, a, two] = [HostKey::Enter, HostKey::A, HostKey::Key2];
        let down = |key| Report::Key(key, true);
        let wanted = [
            (enter, Cap::Enter),
            (a, Cap::Char('a')),
            (two, Cap::Char('"')),
        ];
        let wanted = wanted.map(|(key, cap)| (key as KeyId, cap));
        let x11 = [
            down(enter),
            down(a),
            Report::Char('a'),
            down(two),
            Report::Char('"'),
        ];
        let wayland = [
            down(enter),
            Report::Char('a'),
            down(a),
            Report::Char('"'),
            down(two),
        ];
        assert_eq!(presses(&x11), wanted);
        assert_eq!(presses(&wayland), wanted);
    }

    #[test]
    fn alt_gr_types_a_character_and_is_no_shortcut() {
        let keys =
            [HostKey::LeftCtrl, HostKey::RightAlt, HostKey::Q].map(|key| Report::Key(key, true));
        let presses = presses(&[&keys[..], &[Report::Char('/')]].concat());
        assert_eq!(presses, [(HostKey::Q as KeyId, Cap::Char('/'))]);
    }
}
