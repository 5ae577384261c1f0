//! The games that are built in, each with a card that says how to play it.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::LazyLock;

use crate::basic::Family::{self, Zx80, Zx81};
use crate::basic::Image;
use crate::tape::{Program, Tape};

/// A game from `tapes/`: its card, and its tape for each family.
macro_rules! game {
    ($name:literal, $($family:ident $extension:literal),+) => {
        BuiltInGame::new(
            $name,
            include_str!(concat!("../../tapes/", $name, ".card")),
            &[$(($family, include_bytes!(concat!("../../tapes/", $name, $extension)))),+],
        )
    };
}

static GAMES: LazyLock<Vec<BuiltInGame>> = LazyLock::new(|| {
    vec![
        game!("iching", Zx81 ".p", Zx80 ".o"),
        game!("iching-16k", Zx81 ".p"),
        game!("logarithm", Zx81 ".p"),
        game!("rabbit", Zx81 ".p"),
        game!("rabbit-16k", Zx81 ".p"),
    ]
});

/// A game that needs no file.
#[derive(Debug, PartialEq)]
pub struct BuiltInGame {
    /// What opens it in place of a file's name, such as `rabbit`.
    pub name: &'static str,
    /// Such as "Rabbit Chase".
    pub title: &'static str,
    /// A few words, to follow the title in a list.
    pub summary: &'static str,
    /// How to play: the paragraphs "Aim", "Example" and "Keys", each after that heading.
    pub card: Vec<(&'static str, &'static str)>,
    /// How to play again once it has ended.
    pub again: &'static str,
    editions: Vec<Image>,
}

impl BuiltInGame {
    /// A card has the title, the summary, and then a line of `Heading: text` for each paragraph.
    /// The last says how to play again.
    fn new(name: &'static str, card: &'static str, editions: &[(Family, &[u8])]) -> Self {
        let mut lines = card.lines();
        let [title, summary] = [(); 2].map(|()| lines.next().expect("a card has a heading"));
        let mut card = Vec::from_iter(lines.filter_map(|line| line.split_once(": ")));
        let image = |&(family, bytes)| Image::from_bytes(family, bytes).expect("the tape is sound");
        Self {
            name,
            title,
            summary,
            again: card.pop().expect("a card says how to play again").1,
            card,
            editions: editions.iter().map(image).collect(),
        }
    }

    /// Every one.
    #[cfg(feature = "player")]
    pub fn all() -> &'static [Self] {
        &GAMES
    }

    /// The one with this name, in any letter case.
    pub fn named(name: impl AsRef<OsStr>) -> Option<&'static Self> {
        GAMES
            .iter()
            .find(|game| name.as_ref().eq_ignore_ascii_case(game.name))
    }

    /// The game that has the lines of `image`, wherever that came from.
    #[cfg(feature = "player")]
    pub fn of(image: &Image) -> Option<&'static Self> {
        let is_same = |edition: &Image| edition.program() == image.program();
        GAMES.iter().find(|game| game.editions.iter().any(is_same))
    }

    /// Its tape, in the edition for `family` if it has one.
    pub fn tape(&self, family: Option<Family>) -> Tape {
        let edition = (self.editions.iter()).find(|image| Some(image.family()) == family);
        Program::named(self.name, edition.unwrap_or(&self.editions[0]).clone()).into()
    }
}

/// The tape of the game called `name`, in its edition for `family` if it has one.
pub fn tape(name: &Path, family: Option<Family>) -> Option<Tape> {
    Some(BuiltInGame::named(name)?.tape(family))
}

pub fn names() -> Vec<&'static str> {
    GAMES.iter().map(|game| game.name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tape_is_made_from_its_listing_and_opens_in_the_memory_that_it_asks_for() {
        for game in BuiltInGame::all() {
            for built_in in &game.editions {
                let [listing, image] = match built_in.family() {
                    Zx81 => ["bas", "p"],
                    Zx80 => ["b80", "o"],
                }
                .map(|extension| format!("tapes/{}.{extension}", game.name));
                let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(&listing);
                let compiled = crate::host::tapes::open(path).unwrap();
                let compiled = &compiled.programs()[0].image;
                assert!(
                    compiled.bytes() == built_in.bytes(),
                    "run `zeddy convert {listing} {image}`"
                );
                assert_eq!(built_in.ram_kb(), compiled.ram_kb());
                assert_eq!(built_in.start_command().as_deref(), Some("RUN"));
                assert_eq!(BuiltInGame::of(compiled), Some(game));
            }
        }
    }

    #[test]
    fn each_card_has_the_aim_an_example_and_the_keys() {
        for game in BuiltInGame::all() {
            let headings = Vec::from_iter(game.card.iter().map(|paragraph| paragraph.0));
            assert_eq!(headings, ["Aim", "Example", "Keys"], "{}", game.name);
            assert!(game.again.starts_with("RUN"), "{}", game.name);
        }
    }
}
