//! From the rows of a text file to the lines of a program: comments, numbers, labels and wrapping.

use super::display::COLUMNS;
use super::keyword::Role;
use super::problem::{Problem, Span, ends_row};
use super::settings::Settings;
use super::symbol::{self, Kind, Labels, Notation, Symbol};
use super::{Dialect, Family};
use crate::text::unpadded;

/// Starts a line that is stored whatever its number and syntax.
pub const UNCHECKED: &str = "{UNCHECKED}";
/// As [`UNCHECKED`], and the line gets no NEWLINE.
pub const UNENDED: &str = "{UNENDED}";

/// LIST right-aligns a line number in this many columns.
const NUMBER_COLUMNS: usize = 4;
/// How zmakebas and ZXText2P number the lines of a listing that has labels.
const FIRST_NUMBER: u32 = 10;
const NUMBER_STEP: u32 = 2;
/// EightyOne counts from here, in ones.
const FIRST_B81_NUMBER: u32 = 1;

/// One line of a program, as it was written.
#[derive(Clone, Debug)]
pub struct Written {
    pub number: u32,
    /// Where the line starts: its number, if it has one.
    pub head: Span,
    pub checked: bool,
    pub ended: bool,
    /// The rows of its statement, each with the spaces that were trimmed from its end.
    rows: Vec<(Span, usize)>,
}

impl Written {
    /// The statement, without the spaces that end it.
    pub fn symbols(
        &self,
        text: &str,
        notation: Notation,
        problems: &mut Vec<Problem>,
    ) -> Vec<Symbol> {
        let mut symbols = Vec::new();
        for (span, trimmed) in &self.rows {
            symbols.extend(notation.scan(text, span.clone(), problems));
            let space = Symbol {
                kind: Kind::Plain(' '),
                span: span.end..span.end,
            };
            symbols.extend(std::iter::repeat_n(space, *trimmed));
        }
        if let Some(at) = comment_start(text, &symbols) {
            let comment = symbols[at].span.start..;
            problems.retain(|problem| !comment.contains(&problem.span.start));
            symbols.truncate(at);
        }
        while symbols
            .pop_if(|symbol| symbol.kind == Kind::Plain(' '))
            .is_some()
        {}
        symbols
    }
}

/// Where a `'` after a space starts a comment. One in a string or a REM does not, nor does one
/// before a string, which on a Spectrum starts a new row of PRINT.
fn comment_start(text: &str, symbols: &[Symbol]) -> Option<usize> {
    let (mut is_quoted, mut words) = (false, String::new());
    for (at, symbol) in symbols.iter().enumerate() {
        let (before, from) = text.split_at(symbol.span.start);
        match symbol.kind {
            Kind::Plain('"') => is_quoted ^= true,
            Kind::Plain(' ') => {}
            _ if is_quoted => {}
            Kind::Token(keyword) => words += keyword.text,
            Kind::Plain(_) if from.starts_with('\'') => {
                let is_comment = before.ends_with([' ', '\t'])
                    && !from[1..].trim_start_matches(' ').starts_with('"');
                return is_comment.then_some(at);
            }
            Kind::Plain(character) => words.push(character.to_ascii_uppercase()),
            _ => {}
        }
        if words == "REM" || words.ends_with("THENREM") {
            return None;
        }
    }
    None
}

/// A listing, cut into its lines.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub lines: Vec<Written>,
    pub labels: Labels,
    pub settings: Settings,
    pub problems: Vec<Problem>,
}

/// The rows of `text` that are not blank.
fn rows(text: &str) -> impl Iterator<Item = Span> {
    let mut end = 0;
    let spans = unpadded(text).split(ends_row).map(move |row| {
        end += row.len() + 1;
        end - row.len() - 1..end - 1
    });
    spans.filter(|span| !unindented(text, span.clone()).is_empty())
}

fn unindented(text: &str, span: Span) -> Span {
    let is_blank = |c: char| c.is_whitespace() || c == '\u{FEFF}' || c == '\u{200B}';
    span.end - text[span.clone()].trim_start_matches(is_blank).len()..span.end
}

/// The digits that `span` starts with, and what follows them.
fn split_number(text: &str, span: Span) -> (Span, Span) {
    let end = span.start
        + text[span.clone()]
            .bytes()
            .take_while(u8::is_ascii_digit)
            .count();
    (span.start..end, unindented(text, end..span.end))
}

/// The digits of the step in a row that starts as zmakebas's `9000+5` does.
fn number_step(text: &str, row: Span) -> Option<Span> {
    let (number, _) = split_number(text, unindented(text, row.clone()));
    text[number.end..row.end].strip_prefix('+')?;
    let (step, _) = split_number(text, number.end + 1..row.end);
    (!number.is_empty() && !step.is_empty()).then_some(step)
}

impl Layout {
    /// `is_b81` says that the file is EightyOne's, which numbers lines in its own way.
    pub fn read(text: &str, dialect: Dialect, is_b81: bool) -> Self {
        let mut layout = Self::default();
        match dialect {
            Dialect::Zeddy => rows(text).for_each(|row| _ = layout.start_line(text, row, None)),
            Dialect::Zmakebas => layout.read_labelled(text, true, false),
            Dialect::Zxtext2p => layout.read_labelled(text, false, is_b81),
            Dialect::Magazine => layout.read_wrapped(text),
        }
        layout
    }

    /// Reads a row that continues nothing, and says whether it is a line. One with no number gets
    /// `next_number`.
    fn start_line(&mut self, text: &str, row: Span, next_number: Option<u32>) -> bool {
        let row = unindented(text, row);
        if text[row.clone()].starts_with('#') {
            self.problems.extend(self.settings.read(text, row).err());
            return false;
        }
        if text[row.clone()].starts_with(['\'', '‘', '’']) {
            return false;
        }
        let (head, mut statement) = split_number(text, row.clone());
        let given = (!head.is_empty()).then(|| text[head.clone()].parse().unwrap_or(u32::MAX));
        let Some(number) = given.or(next_number) else {
            self.problems.push(Problem::new(
                row,
                "a line starts with its number, and a comment with #",
            ));
            return false;
        };
        let mut marked = |mark: &str| {
            let start = text[statement.clone()].get(..mark.len());
            let found = start.is_some_and(|start| start.eq_ignore_ascii_case(mark));
            statement.start += if found { mark.len() } else { 0 };
            found
        };
        let (ended, checked) = (!marked(UNENDED), !marked(UNCHECKED));
        self.lines.push(Written {
            number,
            head,
            checked: checked && ended,
            ended,
            rows: vec![(statement, 0)],
        });
        true
    }

    /// The tools' layout: a label may lead a line, a backslash may continue it, and numbers may be left out.
    fn read_labelled(&mut self, text: &str, has_steps: bool, is_b81: bool) {
        let starts =
            |row: Span, first: fn(char) -> bool| text[unindented(text, row)].starts_with(first);
        let first_line = rows(text).find(|row| !starts(row.clone(), |c| "#'".contains(c)));
        let step_in = |row| number_step(text, row).filter(|_| has_steps);
        let (mut next, mut step) = match is_b81 {
            true => (FIRST_B81_NUMBER, 1),
            false => (FIRST_NUMBER, NUMBER_STEP),
        };
        let needs_numbers = !is_b81
            && first_line.is_some_and(|row| starts(row, |c| c.is_ascii_digit()))
            && !rows(text).any(|row| starts(row.clone(), |c| c == '@') || step_in(row).is_some());
        let (mut waiting, mut continued) = (Vec::new(), false);
        for mut row in rows(text) {
            let backslashes = text[row.clone()]
                .bytes()
                .rev()
                .take_while(|&byte| byte == b'\\')
                .count();
            row.end -= backslashes % 2;
            if let Some(line) = self.lines.last_mut().filter(|_| continued) {
                line.rows.push((row, 0));
                continued = backslashes % 2 == 1;
                continue;
            }
            row = unindented(text, row);
            if let Some(label) = text[row.clone()].strip_prefix('@')
                && let (name, rest) = label.split_at(symbol::label_length(label))
                && rest.starts_with(':')
            {
                let end = row.start + name.len() + 2;
                waiting.push((name.to_owned(), row.start..end));
                row = unindented(text, end..row.end);
            }
            if !row.is_empty()
                && self.start_line(text, row.clone(), (!needs_numbers).then_some(next))
                && let Some(line) = self.lines.last_mut()
            {
                continued = backslashes % 2 == 1;
                if let Some(digits) = step_in(row.clone()) {
                    line.rows[0].0 = unindented(text, digits.end..row.end);
                    step = text[digits].parse().unwrap_or(u32::MAX);
                }
                let number = line.number;
                next = number.saturating_add(step);
                self.define(waiting.drain(..), number);
            }
        }
        self.define(waiting.into_iter(), next);
    }

    fn define(&mut self, labels: impl Iterator<Item = (String, Span)>, number: u32) {
        for (name, span) in labels {
            if self.labels.insert(name, number).is_some() {
                self.problems
                    .push(Problem::new(span, "another line has this label"));
            }
        }
    }

    /// A magazine's layout: lines run on from row to row, as they do on the screen.
    fn read_wrapped(&mut self, text: &str) {
        let indent = |row: Span| {
            text[row]
                .bytes()
                .take_while(|byte| b" \t".contains(byte))
                .count()
        };
        let margin = rows(text).map(indent).min().unwrap_or(0);
        let notation = Notation {
            dialect: Dialect::Magazine,
            ..Notation::own(Family::Zx81)
        };
        // Of the line so far: how wide its last row is, and whether that ends inside quotes.
        let (mut width, mut quoted, mut is_remark) = (0, false, false);
        for row in rows(text) {
            let mut row = row.start + margin..row.start + text[row].trim_end().len();
            let (digits, statement) = split_number(text, unindented(text, row.clone()));
            let keyword = statement_keyword(&text[statement]);
            // A row that ends in a space looks one column short.
            let full = width + 1 >= COLUMNS;
            let continues = |line: &&mut Written| match text[digits.clone()].parse::<u32>() {
                Ok(_) if keyword.is_none() => full || quoted,
                Ok(number) => full && (quoted || is_remark && number < line.number),
                Err(_) => full || quoted || !text[row.clone()].trim_start().starts_with('#'),
            };
            let mut first_column = 0;
            if let Some(line) = self.lines.last_mut().filter(continues) {
                if let Some((_, trimmed)) = line.rows.last_mut() {
                    *trimmed = COLUMNS.saturating_sub(width);
                }
                line.rows.push((row.clone(), 0));
            } else if self.start_line(text, row.clone(), None) {
                (quoted, is_remark) = (false, keyword == Some("REM"));
                (first_column, row.start) = (NUMBER_COLUMNS, digits.end);
            } else {
                continue;
            }
            let symbols = notation.scan(text, row, &mut Vec::new());
            width = first_column + symbols.len();
            let quotes = symbols
                .iter()
                .filter(|symbol| symbol.kind == Kind::Plain('"'));
            quoted ^= !is_remark && quotes.count() % 2 == 1;
        }
    }
}

/// The statement of either family that `text` starts with.
fn statement_keyword(text: &str) -> Option<&'static str> {
    let keywords = Family::Zx81
        .keywords()
        .iter()
        .filter(|keyword| keyword.role == Role::Statement);
    let text = text.trim_start_matches('#');
    let mut spellings = keywords.flat_map(|keyword| keyword.spellings()).copied();
    spellings.find(|word| {
        text.get(..word.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(word))
    })
}

/// Whether `text` is meant as a listing, whatever its mistakes, and is not prose such as a game's
/// instructions: most of its rows are numbered statements, or several are.
pub fn looks_like_listing(text: &str) -> bool {
    const SEVERAL: usize = 5;
    let (mut all, mut numbered, mut statements, mut in_tens) = (0, 0, 0, 0);
    for row in rows(text).map(|row| unindented(text, row)) {
        let (digits, rest) = split_number(text, row.clone());
        let rest = &text[rest];
        all += usize::from(!text[row].starts_with(['#', '\'']));
        // The steps of instructions are numbered as `1.` or `1)`.
        if !digits.is_empty() && !rest.starts_with(['.', ')', ':', '-']) {
            numbered += 1;
            statements +=
                usize::from(statement_keyword(rest).is_some() || rest.contains(['=', '"']));
            // Even under a long introduction, two rows such as `10 PRINT` are a program.
            let is_round = text[digits].ends_with('0');
            in_tens += usize::from(is_round && statement_keyword(rest).is_some());
        }
    }
    statements >= SEVERAL || in_tens >= 2 || statements > 0 && 2 * numbered >= all
}
