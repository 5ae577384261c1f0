//! The values that conditions compare with. One that the machine could never show is refused, or
//! `no` in front of it would always pass.

use std::iter;

use super::unquoted;
use crate::basic::{COLUMNS, Family, Float, HIGHEST_TYPED_NUMBER, Value, Variable, has_shape};
use crate::debug::Result;
use crate::operator::Report;

/// A program can stretch a row to this many characters.
const MAX_CELLS: usize = 40;
/// The line in a ZX80's report on a command.
const ZX80_COMMAND: i16 = -2;

fn quoted(text: &str) -> Result<String> {
    match unquoted(text) {
        inner if inner.len() == text.len() => {
            Err("put the text in double quotes, with nothing after it".into())
        }
        inner => Ok(inner.to_uppercase().replace(char::is_whitespace, " ")),
    }
}

/// Whether the first quote inside `text` closes a word, as in `"A" "B"` and `"A" // not "B"`.
fn closes_early(text: &str) -> bool {
    text.split_once('"').is_some_and(|(first, rest)| {
        !first.ends_with(' ') && rest.starts_with([' ', ',']) && rest.contains('"')
    })
}

/// Splits text into screen cells, such as `A`, the inverse `%A` and the grey `\!:`.
fn cells(mut text: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let length = match text.chars().next()? {
            '%' => 2,
            '\\' => 3,
            _ => 1,
        };
        let end = text
            .char_indices()
            .nth(length)
            .map_or(text.len(), |(at, _)| at);
        let cell;
        (cell, text) = text.split_at(end);
        Some(cell)
    })
}

fn require_glyphs(text: &str, family: Family) -> Result {
    let is_glyph = |cell| (0..=255).any(|code| has_shape(code) && family.glyph(code) == cell);
    match cells(text).find(|&cell| !is_glyph(cell)) {
        Some(cell) => Err(format!("the {family} has no character `{cell}`")),
        None => Ok(()),
    }
}

/// Text that fits on a row.
pub struct RowText(pub String);

impl RowText {
    pub fn parse(text: &str, family: Family, is_negated: bool) -> Result<Self> {
        let text = quoted(text)?;
        if is_negated && closes_early(&text) {
            return Err("give one text in double quotes, with nothing after it".into());
        }
        require_glyphs(&text, family)?;
        if cells(&text).count() > if is_negated { COLUMNS } else { MAX_CELLS } {
            return Err(format!(
                "a row has {COLUMNS} characters, and the text is longer"
            ));
        }
        Ok(Self(text))
    }

    /// Whole cells are compared, and the blanks that end the row count.
    pub fn is_in(&self, row: &str) -> bool {
        row.contains(self.0.trim_end()) && {
            let (mut row, wanted): (Vec<_>, Vec<_>) =
                (cells(row).collect(), cells(&self.0).collect());
            row.resize(row.len().max(COLUMNS), " ");
            row.windows(wanted.len()).any(|part| part == wanted)
        }
    }
}

/// A whole report, its code alone, or any.
pub struct ReportPattern {
    code: Option<u8>,
    line: Option<i16>,
}

impl ReportPattern {
    /// Machine code can make reports that BASIC cannot, but their absence proves nothing.
    pub fn parse(text: &str, family: Family, is_negated: bool) -> Result<Self> {
        let text = unquoted(text);
        let (radix, lines) = match family {
            _ if !is_negated => (36, ZX80_COMMAND..=i16::MAX),
            Family::Zx81 => (16, 0..=HIGHEST_TYPED_NUMBER as i16),
            Family::Zx80 => (10, ZX80_COMMAND..=HIGHEST_TYPED_NUMBER as i16),
        };
        let bad = || format!("`{text}` is not a report of the {family}, such as 9 or 0/340");
        let code = |code: &str| Some(code.parse::<char>().ok()?.to_digit(radix)? as u8);
        let line = |line: &str| line.parse().ok().filter(|line| lines.contains(line));
        let mut parts = text.splitn(2, '/').filter(|_| !text.is_empty());
        Ok(Self {
            code: parts
                .next()
                .map(|it| code(it).ok_or_else(bad))
                .transpose()?,
            line: parts
                .next()
                .map(|it| line(it).ok_or_else(bad))
                .transpose()?,
        })
    }

    pub fn matches(&self, report: Report) -> bool {
        self.code.is_none_or(|code| code == report.code)
            && self.line.is_none_or(|line| line == report.line)
    }
}

/// The variable that `NAME VALUE` describes.
pub fn parse_variable(name: &str, value: &str, family: Family) -> Result<Variable> {
    let (name, value) = (name.to_uppercase(), value.trim_start_matches('=').trim());
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && (&name[1..] == "$" || name.chars().all(|c| c.is_ascii_alphanumeric()));
    if !is_name || value.is_empty() {
        return Err("give a variable, such as A, SCORE or A$, and then its value".into());
    }
    let value = if name.ends_with('$') {
        let text = quoted(value)?;
        // A listing has escapes for codes that have no shape.
        if !text.contains('\\') {
            require_glyphs(&text, family)?;
        }
        Value::Text(text)
    } else {
        let number = Float::parse(value).map(Float::value);
        let fits = |&number: &f64| family == Family::Zx81 || f64::from(number as i16) == number;
        let bad = || format!("`{value}` is not a number that the {family} can hold");
        Value::Number(number.filter(fits).ok_or_else(bad)?)
    };
    Ok(Variable { name, value })
}
