//! The variables that a program is known to have.
//!
//! On the real keyboard the keyword `POKE` and the letters P, O, K, E are different keys. In text
//! they look alike, and only knowing that the program says `LET POKE=6000` tells them apart.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::charset::SPACE;
use super::symbol::{Notation, Symbol};
use super::{Entry, Family, Image, tokeniser, variables};

/// A set of variable names, in capitals.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Names(BTreeSet<String>);

impl Names {
    /// The names that a saved program assigns or was saved with.
    pub fn of(image: &Image) -> Self {
        let family = image.family();
        let mut names = Self::saved(family, image.variables());
        for line in image.lines() {
            names.learn_codes(family, line.body);
        }
        names
    }

    /// The names in a variables area.
    pub(super) fn saved(family: Family, area: &[u8]) -> Self {
        Self(
            variables(family, area)
                .map(|variable| variable.name.replace(['$', ' '], ""))
                .collect(),
        )
    }

    /// Adds the name that a line of text assigns, if it assigns one.
    pub fn learn(&mut self, text: &str) {
        // The ZX80 assigns with the same words, so one family serves for both.
        let family = Family::Zx81;
        let symbols = Notation::own(family).scan(text, 0..text.len(), &mut Vec::new());
        self.learn_symbols(family, &symbols, Some(Entry::Line));
    }

    pub(super) fn learn_symbols(
        &mut self,
        family: Family,
        symbols: &[Symbol],
        entry: Option<Entry>,
    ) {
        let cells = tokeniser::tokenise(family, symbols, entry, self, &mut Vec::new());
        let codes = cells
            .iter()
            .filter(|cell| !cell.verbatim)
            .map(|cell| cell.code);
        self.learn_codes(family, &codes.collect::<Vec<_>>());
    }

    fn learn_codes(&mut self, family: Family, codes: &[u8]) {
        for (at, &code) in codes.iter().enumerate() {
            match family.keyword(code).map(|keyword| keyword.text) {
                Some("REM") if at == 0 => return,
                Some("LET" | "INPUT" | "FOR" | "DIM") => self.insert(family, &codes[at + 1..]),
                _ => {}
            }
        }
    }

    /// Adds the name that `codes` start with.
    fn insert(&mut self, family: Family, codes: &[u8]) {
        let characters = codes.iter().filter(|&&code| code != SPACE);
        let name: String = characters
            .map_while(|&code| {
                family
                    .typed_character(code)
                    .filter(char::is_ascii_alphanumeric)
            })
            .collect();
        if !name.is_empty() {
            self.0.insert(name);
        }
    }

    pub(super) fn contains(&self, name: &str) -> bool {
        self.0.contains(name)
    }
}
