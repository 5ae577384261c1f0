//! What an editor shows of a listing as it is written: its colours, its mistakes and its size.

use std::collections::BTreeMap;

use super::building::room_in_1k;
use super::charset::NEWLINE;
use super::layout::Layout;
use super::listing::{MAX_TEXT_LENGTH, Options, compile_with_warnings, statement};
use super::problem::{Problem, Span};
use super::symbol::Notation;
use super::{Dialect, Family, Names, program, tokeniser};

/// A stretch of a listing that an editor may colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The number of a line.
    LineNumber,
    /// A word or sign that is stored as one token.
    Keyword,
    /// A string, or what follows REM.
    Text,
}

/// All that [`review`] finds. Places are in bytes from the start of the text.
#[derive(Clone, Debug, Default)]
pub struct Review {
    /// The BASIC that the listing is for.
    pub family: Family,
    /// What to colour, in the order of the text.
    pub parts: Vec<(Span, Part)>,
    /// Why [`compile`](super::compile) refuses it. One with an empty span is something missing.
    pub errors: Vec<Problem>,
    /// What is valid, and yet probably not what the writer meant.
    pub warnings: Vec<Problem>,
    /// The bytes that a 1K machine has left for variables and the screen. Below zero, it will not fit.
    pub room_in_1k: isize,
}

impl Review {
    /// This review of `text` with its places in UTF-16 units, as JavaScript and most editors count.
    ///
    /// ```
    /// let text = "10 PRINT \"£\";PI";
    /// let review = zeddy::review(text, Default::default()).in_utf16(text);
    /// assert_eq!(review.parts.last(), Some(&(13..15, zeddy::Part::Keyword)));
    /// ```
    pub fn in_utf16(mut self, text: &str) -> Self {
        let mut units_before = vec![0];
        for character in text.chars() {
            let units = units_before[units_before.len() - 1] + character.len_utf16();
            units_before.resize(units_before.len() + character.len_utf8(), units);
        }
        let problems = self.errors.iter_mut().chain(&mut self.warnings);
        let parts = self.parts.iter_mut().map(|(span, _)| span);
        for span in parts.chain(problems.map(|problem| &mut problem.span)) {
            *span = units_before[span.start]..units_before[span.end];
        }
        self
    }
}

/// Reads a listing for an editor. It may be unfinished or wrong.
///
/// ```
/// let review = zeddy::review("10 PRINT \"HI\"\n20 A=1\n", Default::default());
/// assert_eq!(review.parts[1], (3..8, zeddy::Part::Keyword));
/// assert!(review.errors[0].message.starts_with("LET is missing"));
/// ```
pub fn review(text: &str, options: Options) -> Review {
    let readable = if text.len() > MAX_TEXT_LENGTH {
        ""
    } else {
        text
    };
    let mut review = outline(readable, options);
    match compile_with_warnings(text, options) {
        Ok(compiled) => {
            let image = compiled.image;
            let length = image.program().len() + image.variables().len().saturating_sub(1);
            review.room_in_1k = room_in_1k(image.family(), length);
            review.warnings = compiled.doubts;
        }
        Err(error) => review.errors = error.problems().to_vec(),
    }
    review
}

/// The parts and the size of each line, whatever its mistakes.
fn outline(text: &str, options: Options) -> Review {
    let dialect = options.dialect.unwrap_or(Dialect::Zeddy);
    let layout = Layout::read(text, dialect, options.is_b81());
    let family = (layout.settings.family.or(options.family)).unwrap_or_default();
    let notation = Notation {
        family,
        dialect,
        labels: &layout.labels,
    };
    let ignored = &mut Vec::new();
    let scanned = layout.lines.iter();
    let scanned = Vec::from_iter(scanned.map(|line| (line, line.symbols(text, notation, ignored))));
    let mut names = Names::saved(family, &layout.settings.variables);
    for (_, symbols) in &scanned {
        names.learn_symbols(family, symbols, None);
    }
    let (mut parts, mut lengths) = (Vec::new(), BTreeMap::new());
    for (line, symbols) in &scanned {
        parts.push((line.head.clone(), Part::LineNumber));
        for cell in tokeniser::tokenise(family, symbols, None, &names, ignored) {
            let is_keyword = family.keyword(cell.code).is_some();
            match parts.last_mut() {
                Some((span, Part::Text)) if cell.verbatim && cell.span.start <= span.end => {
                    span.end = cell.span.end;
                }
                _ if cell.verbatim => parts.push((cell.span, Part::Text)),
                _ if is_keyword => parts.push((cell.span, Part::Keyword)),
                _ => {}
            }
        }
        let mut body = statement(family, dialect, symbols, &names, false, ignored);
        body.push(NEWLINE);
        let mut stored = Vec::new();
        program::push_line(family, &mut stored, 0, &body);
        lengths.insert(line.number, stored.len());
    }
    let length = lengths.values().sum::<usize>() + layout.settings.variables.len();
    Review {
        family,
        parts,
        room_in_1k: room_in_1k(family, length),
        ..Review::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basic::compile;

    fn parts(text: &str, wanted: Part) -> Vec<&str> {
        let parts = review(text, Options::default()).parts.into_iter();
        let parts = parts.filter(|(_, part)| *part == wanted);
        parts.map(|(span, _)| &text[span]).collect()
    }

    #[test]
    fn only_what_is_stored_as_a_token_is_a_keyword() {
        let text = "10 let poke=1\n20 IFpoke=1THENPRINT \"▚ TO\"\n30 REM RUN\n40 PRINT (";
        let keywords = ["let", "IF", "THEN", "PRINT", "REM", "PRINT"];
        assert_eq!(parts(text, Part::Keyword), keywords);
        assert_eq!(parts(text, Part::Text), ["\"▚ TO\"", "RUN"]);
    }

    #[test]
    fn the_room_runs_out_just_where_1k_refuses_the_listing() {
        for model in ["zx81", "zx80"] {
            let text =
                |length| format!("# model: {model}\n# ram: 1k\n1 REM {}", "X".repeat(length));
            let room = |length| review(&text(length), Options::default()).room_in_1k;
            let most = room(1) as usize + 1;
            assert_eq!([room(most), room(most + 1)], [0, -1]);
            assert!(compile(&text(most), Options::default()).is_ok());
            assert!(compile(&text(most + 1), Options::default()).is_err());
        }
    }

    #[test]
    fn a_repeated_number_is_a_warning_at_that_number() {
        let review = review("10 CLS\n10 STOP", Options::default());
        assert!(review.errors.is_empty());
        assert_eq!(review.warnings[0].span.start, 7);
    }
}
