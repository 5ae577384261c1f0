//! Pasted text: cutting it into lines, and finding out whether each went in.

use crate::basic::{
    DIGIT_0, Dialect, Entry, Family, Options, SPACE, compile, explain, is_digit, keystrokes, list,
};
use crate::operator::{Operator, Prompt, Report};

/// A pasted line that did not go in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Missed {
    /// The line as it was pasted.
    pub line: String,
    /// Why not.
    pub cause: String,
}

/// A listing that is printed as on the screen, with its lines joined again and spaces for its `#`s.
/// None unless its numbered rows are wrong as they stand, and all of it is right when read that way.
pub(super) fn unwrapped(text: &str, family: Family) -> Option<String> {
    let read = |text: &str, dialect| {
        let (family, dialect) = (Some(family), Some(dialect));
        compile(
            text,
            Options {
                family,
                dialect,
                ..Options::default()
            },
        )
    };
    let is_numbered = |row: &&str| row.trim_start().starts_with(|c: char| c.is_ascii_digit());
    let numbered = text
        .lines()
        .filter(is_numbered)
        .collect::<Vec<_>>()
        .join("\n");
    read(&numbered, Dialect::Zeddy).err()?;
    let listing = list(&read(text, Dialect::Magazine).ok()?).text;
    Some(
        listing
            .lines()
            .filter(is_numbered)
            .map(|line| format!("{line}\n"))
            .collect(),
    )
}

/// Whether a `#` row of a listing holds a part of the program, which no key can type.
pub(super) fn holds_data(comment: &str) -> bool {
    let comment = comment.trim_start_matches(['#', ' ']).to_lowercase();
    let (name, value) = comment.split_once(':').unwrap_or_default();
    ["variables", "remainder", "screen", "system"].contains(&name) && value.trim().starts_with('$')
        || comment.starts_with("!basic-vars")
}

/// A pasted line that the typist has been given.
#[derive(Clone, Debug)]
pub(super) struct InHand {
    line: String,
    prompt: Prompt,
    /// How many lines the machine had refused before it.
    refusals: u32,
}

impl InHand {
    pub fn new(line: &str, prompt: Prompt, operator: &Operator) -> Self {
        Self {
            line: line.into(),
            prompt,
            refusals: operator.refusals(),
        }
    }

    /// What went wrong with it, now that the machine waits again.
    pub fn missed(self, operator: &Operator) -> Option<Missed> {
        let is_full = operator
            .report()
            .is_some_and(|report| report.code == Report::NO_ROOM);
        let is_refused = operator.refusals() != self.refusals;
        let why = (is_refused && self.prompt == Prompt::Command)
            .then(|| explain(operator.family(), &self.line, Entry::Line))
            .flatten();
        let cause = match self.is_stored(operator) {
            _ if is_refused && !is_full && operator.has_syntax_mark() => {
                why.as_deref().unwrap_or("syntax error")
            }
            _ if is_refused && !is_full => "the machine would not take it",
            Some(false) => "no room for all of it",
            _ => return None,
        };
        Some(Missed {
            line: self.line,
            cause: cause.into(),
        })
    }

    /// Whether the program has all of the line, if it is a program line. Short of memory, the
    /// editor drops keys, and may store what is left.
    fn is_stored(&self, operator: &Operator) -> Option<bool> {
        let codes =
            keystrokes(operator.family(), &self.line, Entry::Line, operator.names()).ok()?;
        let mut typed = codes.into_iter().filter(|&code| code != SPACE).peekable();
        let digits = std::iter::from_fn(|| typed.next_if(|&code| is_digit(code)));
        let number = digits
            .map(|code| u16::from(code - DIGIT_0))
            .reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))?;
        typed.peek().filter(|_| self.prompt == Prompt::Command)?;
        let image = operator.image()?;
        // The stored line also has the values of its numbers.
        Some(
            image
                .lines()
                .filter(|line| line.number == number)
                .any(|line| {
                    let mut stored = line.body.iter();
                    typed.clone().all(|code| stored.any(|&other| other == code))
                }),
        )
    }
}
