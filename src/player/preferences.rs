//! The choices that are the person's, whatever the machine and the program.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Look;
use crate::machine::Key;

/// The choices that the player's keys and menus change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preferences {
    /// What the keys do.
    pub keyboard: Typing,
    /// Whether the Sinclair keyboard is drawn, where it can be.
    pub show_keyboard: bool,
    /// What the arrows press in a program that has no keys of its own.
    pub arrows: Arrows,
    /// Whether there is sound.
    pub sound: bool,
    /// How the picture is shown.
    pub look: Look,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            keyboard: Typing::Natural,
            show_keyboard: true,
            arrows: Arrows::presets()[0],
            sound: true,
            look: Look::default(),
        }
    }
}

/// What the host's keys do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "frontend", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case", try_from = "String")]
pub enum Typing {
    /// Keys type what their caps say, and keywords are spelt out
    Natural,
    /// Each key is the Sinclair key in its place
    Authentic,
}

impl TryFrom<String> for Typing {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.to_ascii_lowercase().as_str() {
            "natural" => Ok(Self::Natural),
            "authentic" => Ok(Self::Authentic),
            _ => Err("expected `natural` or `authentic`"),
        }
    }
}

/// The keys that the host's left, down, up and right arrows and Tab press in a running program.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Arrows(pub [Key; 5]);

impl Arrows {
    /// The layouts that games most often have. The first is the cursor keys.
    pub fn presets() -> [Self; 4] {
        ["56780", "57680", "OAQP_", "ASWD_"].map(|keys| keys.parse().expect("these are keys"))
    }
}

impl fmt::Display for Arrows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [left, down, up, right, fire] = self.0;
        write!(f, "{left} {down} {up} {right}, Tab is {fire}")
    }
}

impl FromStr for Arrows {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let key = |cap| match cap {
            '_' => Some(Key::SPACE),
            '#' => Some(Key::NEWLINE),
            '^' => Some(Key::SHIFT),
            _ => Key::from_char(cap),
        };
        let fire = (text.len() == 4).then_some('0');
        let keys: Option<Vec<Key>> = text.chars().chain(fire).map(key).collect();
        keys.and_then(|keys| keys.try_into().ok()).map(Self).ok_or(
            "expected the keys for left, down, up, right and fire, such as 56780 \
             (_ is SPACE, # NEWLINE and ^ SHIFT)",
        )
    }
}

impl TryFrom<String> for Arrows {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Arrows> for String {
    fn from(Arrows(keys): Arrows) -> Self {
        let cap = |key: &Key| match *key {
            Key::SPACE => '_',
            Key::NEWLINE => '#',
            key => key.legend(),
        };
        keys.iter().map(cap).collect()
    }
}
