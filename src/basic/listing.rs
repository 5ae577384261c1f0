//! A whole listing: its lines are entered as if typed, and the result is saved.

use std::collections::BTreeMap;

use super::charset::NEWLINE;
use super::problem::Problem;
use super::{Family, Image, Names, literal, program, symbol, tokeniser};

/// How to read a listing, where the text does not say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The ZX81 if `None`.
    pub family: Option<Family>,
}

/// Everything that is wrong with a listing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.join("\n"))]
pub struct ListingError(Vec<String>);

/// Makes a saved program of a listing.
pub fn compile(text: &str, options: Options) -> Result<Image, ListingError> {
    let family = options.family.unwrap_or_default();
    let (mut problems, mut names, mut ram_kb) = (Vec::new(), Names::default(), 16);
    let mut lines = Vec::new();
    let mut end = 0;
    for row in text.split_inclusive('\n') {
        let start = end;
        end += row.len();
        let statement = row
            .trim_start()
            .trim_start_matches(|c: char| c.is_ascii_digit());
        let span = end - statement.len()..end - statement.len() + statement.trim_end().len();
        match text[start..span.start].trim().parse::<u16>() {
            Ok(number @ ..=9999) => {
                lines.push((number, symbol::scan(family, text, span, &mut problems)))
            }
            _ if row.trim().eq_ignore_ascii_case("# ram: 1k") => ram_kb = 1,
            _ if row.trim().is_empty() || row.trim().starts_with('#') => {}
            _ => problems.push(Problem::new(
                start..end,
                "a line starts with a number up to 9999",
            )),
        }
    }
    for (_, symbols) in &lines {
        names.learn_symbols(family, symbols);
    }
    let mut sorted = BTreeMap::new();
    for (number, symbols) in &lines {
        let mut cells = tokeniser::tokenise(family, symbols, None, &names, &mut problems);
        if family == Family::Zx81 {
            cells = literal::hide_numbers(&cells, &mut problems);
        }
        let body: Vec<u8> = cells
            .iter()
            .map(|cell| cell.code)
            .chain([NEWLINE])
            .collect();
        sorted.insert(*number, body);
    }
    if !problems.is_empty() {
        let row = |problem: &Problem| text[..problem.span.start].matches('\n').count() + 1;
        let messages = problems
            .iter()
            .take(20)
            .map(|problem| format!("line {}: {problem}", row(problem)));
        return Err(ListingError(messages.collect()));
    }
    let mut area = Vec::new();
    for (number, body) in sorted.iter().filter(|(_, body)| body.len() > 1) {
        program::push_line(family, &mut area, *number, body);
    }
    Image::from_program(family, &area, ram_kb)
        .map_err(|error| ListingError(vec![error.to_string()]))
}
