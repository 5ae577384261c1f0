//! The window's keyboard.
//!
//! minifb reports keys going down and up, and apart from those the characters that they type. A
//! character says what a key means on any layout; only its key says how long it is held.

use std::collections::HashSet;
use std::sync::mpsc::{self, Receiver, Sender};

use minifb::Key as HostKey;

use super::desktop::hides_alt;
use crate::machine::{Key, Keys};
use crate::player::{Cap, KeyId, KeyPress};

/// Command, on macOS.
const SUPER: [HostKey; 2] = [HostKey::LeftSuper, HostKey::RightSuper];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Down(KeyPress),
    Up(KeyId),
}

#[derive(Clone, Copy, Debug)]
enum Report {
    Key(HostKey, bool),
    Char(char),
    /// Alt has gone down or up, on a desktop where minifb does not report it.
    HiddenAlt(bool),
}

struct Listener {
    reports: Sender<Report>,
    has_hidden_alt: bool,
}

impl Listener {
    /// Alt is noted with each report, as it may be up again by the time that the report is read.
    fn send(&mut self, report: Report) {
        // The receiver goes only when the window does.
        if self.has_hidden_alt != hides_alt() {
            self.has_hidden_alt ^= true;
            let _ = self.reports.send(Report::HiddenAlt(self.has_hidden_alt));
        }
        let _ = self.reports.send(report);
    }
}

impl minifb::InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        // macOS gives its arrows and function keys characters from the private use area.
        if let Some(character) = char::from_u32(code).filter(|_| !(0xF700..0xF900).contains(&code))
        {
            self.send(Report::Char(character));
        }
    }

    fn set_key_state(&mut self, key: HostKey, down: bool) {
        self.send(Report::Key(key, down));
    }
}

pub struct Input {
    reports: Receiver<Report>,
    down: HashSet<HostKey>,
    has_hidden_alt: bool,
    /// On Windows minifb reports no Alt key, so AltGr comes as Ctrl. Only its character tells.
    alt_gr_is_ctrl: bool,
}

impl Input {
    /// Polling the window would miss a tap between two frames, so it reports each event here.
    pub fn of(window: &mut minifb::Window) -> Self {
        let (sender, reports) = mpsc::channel();
        window.set_input_callback(Box::new(Listener {
            reports: sender,
            has_hidden_alt: false,
        }));
        Self {
            reports,
            down: HashSet::new(),
            has_hidden_alt: false,
            alt_gr_is_ctrl: cfg!(windows),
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
            let (key, character, others) = match *rest {
                [] => return events,
                [Report::HiddenAlt(is_down), ref others @ ..] => {
                    self.has_hidden_alt = is_down;
                    rest = others;
                    continue;
                }
                [
                    Report::Key(key, true),
                    Report::Char(character),
                    ref others @ ..,
                ] if named(key).is_none() && !is_modifier(key) => (key, Some(character), others),
                // Enter, Tab and the like also type a control character.
                [Report::Char(character), ref others @ ..] if character.is_control() => {
                    rest = others;
                    continue;
                }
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
            // macOS does not report a key coming up while Command is down.
            if key == HostKey::Unknown
                || self.has(SUPER) && !is_modifier(key) && named(key) != Some(Cap::Shift)
            {
                events.push(Event::Up(key as KeyId));
            }
        }
    }

    fn press(&self, key: HostKey, character: Option<char>) -> Option<KeyPress> {
        use HostKey::{LeftAlt, LeftCtrl, RightCtrl};
        let place = place(key);
        let letter = character.and_then(shortcut_letter);
        let character = character.filter(|character| !character.is_control());
        let is_alt_gr = self.alt_gr_is_ctrl && character.is_some();
        let is_command = self.has(SUPER) || self.has([LeftCtrl, RightCtrl]) && !is_alt_gr;
        let is_alt = self.has_hidden_alt || self.has([LeftAlt]);
        let cap = match named(key) {
            Some(Cap::Enter) if is_alt => Cap::Control('f'),
            // minifb keeps Alt+F4 from Windows, which would have closed the window.
            Some(Cap::Function(4)) if self.has_hidden_alt => Cap::Control('q'),
            // Alt with Tab or F4 is the desktop's.
            Some(_) if is_alt => return None,
            Some(cap) => cap,
            None if is_command => Cap::Control(letter.or_else(|| {
                // macOS gives no character with Ctrl, and a guess from the key's place must not quit.
                let guess = place?.legend().to_ascii_lowercase();
                (guess != 'q' || !cfg!(target_os = "macos")).then_some(guess)
            })?),
            None if is_alt => Cap::Graphic(place?),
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

/// The letter on a key's cap, from what it types with Ctrl or Command. Windows and macOS name keys
/// by their place, so only this knows the layout.
fn shortcut_letter(character: char) -> Option<char> {
    match character {
        '\x01'..='\x1A' => Some(char::from(b'a' + character as u8 - 1)),
        _ => character
            .is_ascii_graphic()
            .then(|| character.to_ascii_lowercase()),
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

    fn down(key: HostKey) -> Report {
        Report::Key(key, true)
    }

    /// Each event's key, with its cap if it went down.
    fn events(alt_gr_is_ctrl: bool, reports: &[Report]) -> Vec<(KeyId, Option<Cap>)> {
        let (sender, receiver) = mpsc::channel();
        reports
            .iter()
            .for_each(|&report| sender.send(report).unwrap());
        let mut input = Input {
            reports: receiver,
            down: HashSet::new(),
            has_hidden_alt: false,
            alt_gr_is_ctrl,
        };
        let brief = |event| match event {
            Event::Down(KeyPress { id, cap, .. }) => (id, Some(cap)),
            Event::Up(id) => (id, None),
        };
        input.events().into_iter().map(brief).collect()
    }

    #[test]
    fn a_character_goes_with_the_key_before_it_or_is_a_tap() {
        let [enter, two, unknown] = [HostKey::Enter, HostKey::Key2, HostKey::Unknown];
        let reports = [down(two), Report::Char('"'), down(enter), Report::Char('£')];
        let wanted = [
            (two, Some(Cap::Char('"'))),
            (enter, Some(Cap::Enter)),
            (unknown, Some(Cap::Char('£'))),
            (unknown, None),
        ];
        assert_eq!(
            events(false, &reports),
            wanted.map(|(key, cap)| (key as KeyId, cap))
        );
    }

    #[test]
    fn on_windows_alt_gr_types_a_character_and_ctrl_is_still_a_shortcut() {
        let reports = [down(HostKey::LeftCtrl), down(HostKey::Q), Report::Char('/')];
        let q = |cap| [(HostKey::Q as KeyId, Some(cap))];
        assert_eq!(events(true, &reports), q(Cap::Char('/')));
        assert_eq!(events(true, &reports[..2]), q(Cap::Control('q')));
    }

    #[test]
    fn a_shortcut_goes_by_the_keys_cap_on_a_french_keyboard() {
        let windows = [
            down(HostKey::LeftCtrl),
            down(HostKey::Q),
            Report::Char('\x01'),
        ];
        assert_eq!(events(true, &windows)[0].1, Some(Cap::Control('a')));
        let macos = [
            down(HostKey::LeftSuper),
            down(HostKey::Q),
            Report::Char('a'),
        ];
        assert_eq!(events(false, &macos)[0].1, Some(Cap::Control('a')));
    }

    #[test]
    fn on_windows_alt_with_f4_quits_and_with_enter_fills_the_screen() {
        let reports = [
            Report::HiddenAlt(true),
            down(HostKey::F4),
            down(HostKey::Enter),
            Report::Char('\r'),
        ];
        let caps = events(true, &reports).into_iter().map(|event| event.1);
        assert!(caps.eq(['q', 'f'].map(|letter| Some(Cap::Control(letter)))));
    }

    #[test]
    fn on_windows_alt_counts_only_for_the_keys_that_were_pressed_with_it() {
        let a = [down(HostKey::A), Report::Char('a')];
        let [alt_down, alt_up] = [true, false].map(|is_down| [Report::HiddenAlt(is_down)]);
        let reports = [&a[..], &alt_down, &a, &alt_up, &a].concat();
        let caps = events(true, &reports).into_iter().map(|event| event.1);
        let graphic = Cap::Graphic(Key::from_char('A').unwrap());
        assert!(caps.eq([Cap::Char('a'), graphic, Cap::Char('a')].map(Some)));
    }

    #[test]
    fn a_key_that_is_pressed_with_command_comes_up_at_once() {
        let reports = [
            down(HostKey::LeftSuper),
            down(HostKey::Z),
            Report::Char('z'),
        ];
        let z = HostKey::Z as KeyId;
        assert_eq!(
            events(false, &reports),
            [(z, Some(Cap::Control('z'))), (z, None)]
        );
    }
}
