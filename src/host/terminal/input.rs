//! The terminal's keyboard.
//!
//! Most terminals say only that a key was typed, again and again while it is held. So a key is
//! taken to be down until it fails to repeat. One that reports releases is believed instead.

use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::machine::{Key, Keys};
use crate::player::{Cap, KeyId, KeyPress, Player};

/// Longer than the time between two repeats.
const HOLD: Duration = Duration::from_millis(120);
/// What Shift makes of the digits and the full stop, on most layouts that have them unshifted.
const SHIFTED: [&str; 2] = ["!@#$%^&*()>", "1234567890."];

#[derive(Default)]
pub struct Input {
    reports_releases: bool,
    /// The keys that are down. A key's place in the list is its id.
    keys: Vec<(KeyCode, Option<Instant>)>,
}

impl Input {
    pub fn take(&mut self, event: KeyEvent, player: &mut Player) {
        let id = self.id(event.code);
        if event.kind == KeyEventKind::Release {
            self.reports_releases = true;
            return player.key_up(id);
        }
        let Some(cap) = cap(event) else { return };
        // No terminal reports these coming up, and punctuation may come up under another name.
        let is_unsure = matches!(cap, Cap::Enter | Cap::Tab | Cap::Backspace | Cap::Char(_))
            && place(cap).is_none();
        if is_unsure || !self.reports_releases {
            self.keys[id as usize].1 = Some(Instant::now() + HOLD);
            // These are pressed twice more often than they are held. F7 is held, to rewind.
            if matches!(cap, Cap::Enter | Cap::Escape | Cap::Control(_) | Cap::Function(..=6 | 8..))
            {
                player.key_up(id);
            }
        }
        player.key_down(KeyPress {
            id,
            cap,
            place: place(cap),
        });
    }

    /// Lifts the keys that have stopped repeating.
    pub fn expire(&mut self, player: &mut Player) {
        for (id, (_, until)) in (0..).zip(&mut self.keys) {
            if until.take_if(|until| *until < Instant::now()).is_some() {
                player.key_up(id);
            }
        }
    }

    fn id(&mut self, code: KeyCode) -> KeyId {
        // Shift may come up first, and the key then comes up under its other name.
        let code = match code {
            KeyCode::Char(character) => KeyCode::Char(unshifted(character)),
            _ => code,
        };
        let known = self.keys.iter().position(|key| key.0 == code);
        let index = known.unwrap_or(self.keys.len());
        self.keys.extend(known.is_none().then_some((code, None)));
        index as KeyId
    }
}

fn cap(event: KeyEvent) -> Option<Cap> {
    Some(match event.code {
        KeyCode::Char(character) if event.modifiers == KeyModifiers::CONTROL => {
            match character.to_ascii_lowercase() {
                'c' => Cap::Control('q'),
                'h' => Cap::Backspace,
                'j' => Cap::Enter,
                // Windows gives a capital while Caps Lock is on.
                letter => Cap::Control(letter),
            }
        }
        KeyCode::Char(character) if event.modifiers == KeyModifiers::ALT => {
            Cap::Graphic(Key::from_char(character)?)
        }
        KeyCode::Char(character) => Cap::Char(character),
        KeyCode::F(number) => Cap::Function(number),
        KeyCode::Enter => Cap::Enter,
        KeyCode::Esc => Cap::Escape,
        KeyCode::Tab => Cap::Tab,
        KeyCode::Backspace => Cap::Backspace,
        KeyCode::Delete => Cap::Delete,
        KeyCode::Left => Cap::Left,
        KeyCode::Down => Cap::Down,
        KeyCode::Up => Cap::Up,
        KeyCode::Right => Cap::Right,
        KeyCode::Home => Cap::Home,
        KeyCode::End => Cap::End,
        KeyCode::PageUp => Cap::PageUp,
        KeyCode::PageDown => Cap::PageDown,
        _ => return None,
    })
}

fn unshifted(character: char) -> char {
    let [shifted, plain] = SHIFTED;
    let plain = shifted
        .find(character)
        .map(|at| plain.as_bytes()[at].into());
    plain.unwrap_or(character.to_ascii_lowercase())
}

/// A terminal does not say where a key is, so that is guessed from its character.
fn place(cap: Cap) -> Option<Keys> {
    let Cap::Char(character) = cap else {
        return None;
    };
    let key = Key::from_char(unshifted(character))?;
    Some(if unshifted(character) == character {
        key.into()
    } else {
        Key::SHIFT | key
    })
}
