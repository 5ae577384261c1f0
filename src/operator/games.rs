//! The games that are built in.

use std::path::Path;

use crate::basic::{Family, Image};
use crate::tape::{Program, Tape};

const GAMES: &[(&str, Family, &[u8])] = &[(
    "iching",
    Family::Zx81,
    include_bytes!("../../tapes/iching.p"),
)];

/// The tape of the game called `name`, in its edition for `family` if it has one.
pub fn tape(name: &Path, family: Option<Family>) -> Option<Tape> {
    let editions = GAMES
        .iter()
        .filter(|game| name.as_os_str().eq_ignore_ascii_case(game.0));
    let &(title, family, bytes) = editions.min_by_key(|game| Some(game.1) != family)?;
    Some(Program::named(title, Image::from_bytes(family, bytes).ok()?).into())
}
