//! Turns spelt-out BASIC into the codes that a person would type.
//!
//! A whole word that spells a keyword is its token, unless it is a variable of the program or is in
//! a string or a REM. A word that is neither a keyword nor a variable is taken apart if it is made
//! of nothing else, so `IFA=BTHENGOTO10` reads as it would with spaces. VAL's own string is an
//! expression, and so has keywords too.

mod words;

use super::charset::{INVERSE, NUMBER_MARK, QUOTE_IMAGE, SPACE};
use super::keyword::{Keyword, Role};
use super::number::Float;
use super::problem::{Problem, Span};
use super::symbol::{Kind, Notation, Symbol};
use super::{Family, Names};

/// What the machine is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A command or a program line.
    Line,
    /// The answer to a numeric INPUT: an expression.
    Number,
    /// The answer to a string INPUT: characters.
    Text,
}

/// The codes that a person would put in the edit line to enter `text`: no hidden numbers, and no
/// NEWLINE. The syntax is left for the ROM to check.
pub fn keystrokes(
    family: Family,
    text: &str,
    entry: Entry,
    names: &Names,
) -> Result<Vec<u8>, Problem> {
    let placed = placed_keystrokes(family, text, entry, names)?;
    Ok(placed.into_iter().map(|(_, code)| code).collect())
}

/// As [`keystrokes`], with each code after the byte offset in `text` at which it starts.
pub fn placed_keystrokes(
    family: Family,
    text: &str,
    entry: Entry,
    names: &Names,
) -> Result<Vec<(usize, u8)>, Problem> {
    let mut problems = Vec::new();
    let symbols = Notation::own(family).scan(text, 0..text.len(), &mut problems);
    let cells = tokenise(family, &symbols, Some(entry), names, &mut problems);
    match problems.into_iter().next() {
        Some(problem) => Err(problem),
        None => Ok(cells
            .iter()
            .map(|cell| (cell.span.start, cell.code))
            .collect()),
    }
}

/// One byte of a line, with the text that it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    pub code: u8,
    pub span: Span,
    /// Part of a string or a REM, or given by its code: never part of a name or a number.
    pub verbatim: bool,
}

/// Tokenises what is typed as `entry`, or with `None` the statement of a line in a listing.
pub fn tokenise(
    family: Family,
    symbols: &[Symbol],
    entry: Option<Entry>,
    names: &Names,
    problems: &mut Vec<Problem>,
) -> Vec<Cell> {
    let plain = |symbol: &Symbol| match symbol.kind {
        Kind::Plain(character) => character.to_ascii_uppercase(),
        Kind::TypedSpace => '_',
        _ => NOT_PLAIN,
    };
    let mut tokeniser = Tokeniser {
        family,
        names,
        symbols,
        text: &symbols.iter().map(plain).collect::<String>(),
        at: 0,
        expect: Expect::Statement,
        at_keyboard: entry.is_some(),
        cells: Vec::with_capacity(symbols.len()),
        problems,
    };
    match entry {
        Some(Entry::Text) => tokeniser.answer(),
        Some(Entry::Number) => tokeniser.expect = Expect::Operand,
        Some(Entry::Line) | None => {}
    }
    tokeniser.run();
    tokeniser.cells
}

/// Stands in the plain text for a symbol that is not a plain character.
const NOT_PLAIN: char = '~';

/// What may come next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Expect {
    Statement,
    /// The name after LET or INPUT.
    Target,
    Operand,
    Operator,
}

/// How the next few characters are read.
#[derive(Clone, Copy, Debug)]
enum Piece {
    Keyword(&'static Keyword, usize),
    /// This many characters of a name or a number.
    Characters(usize),
}

struct Tokeniser<'a> {
    family: Family,
    names: &'a Names,
    symbols: &'a [Symbol],
    /// One ASCII character for each symbol.
    text: &'a str,
    at: usize,
    expect: Expect,
    at_keyboard: bool,
    cells: Vec<Cell>,
    problems: &'a mut Vec<Problem>,
}

impl<'a> Tokeniser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn run(&mut self) {
        while let Some(symbol) = self.symbols.get(self.at) {
            match symbol.kind {
                Kind::Plain(' ') => self.at += 1,
                Kind::Plain('"') => self.string(),
                Kind::Plain(character) => self.plain(character.to_ascii_uppercase()),
                Kind::Hidden(_) => self.character(true),
                Kind::TypedSpace => self.emit(SPACE, 1, false),
                Kind::Token(keyword) => self.keyword(keyword, 1),
                Kind::Code(code) => {
                    self.emit(code, 1, true);
                    self.expect = Expect::Operator;
                }
            }
        }
    }

    /// Makes one cell of the next `length` symbols.
    fn emit(&mut self, code: u8, length: usize, verbatim: bool) {
        let span = self.symbols[self.at].span.start..self.symbols[self.at + length - 1].span.end;
        self.cells.push(Cell {
            code,
            span,
            verbatim,
        });
        self.at += length;
    }

    /// Types the next symbol as it stands.
    fn character(&mut self, verbatim: bool) {
        let symbol = &self.symbols[self.at];
        let code = match symbol.kind {
            Kind::Plain(character) => {
                let inverse = if verbatim && character.is_ascii_lowercase() {
                    INVERSE
                } else {
                    0
                };
                self.family.typed_code(character).unwrap_or(SPACE) | inverse
            }
            Kind::Hidden(Float(value)) => {
                let cell = |code| Cell {
                    code,
                    span: symbol.span.clone(),
                    verbatim: true,
                };
                self.cells
                    .extend([NUMBER_MARK].into_iter().chain(value).map(cell));
                return self.at += 1;
            }
            Kind::Code(code) => code,
            Kind::Token(keyword) => keyword.code,
            Kind::TypedSpace => {
                if verbatim {
                    let message = format!("the {} has no character '_'", self.family);
                    self.problems
                        .push(Problem::new(symbol.span.clone(), message));
                }
                SPACE
            }
        };
        self.emit(code, 1, verbatim);
    }

    /// The answer to a string INPUT, which the ROM has already put between quotes.
    fn answer(&mut self) {
        while !self.rest().is_empty() {
            if self.family.facts().has_quote_image && self.rest().starts_with('"') {
                self.emit(QUOTE_IMAGE, 1, true);
            } else {
                self.character(true);
            }
        }
    }

    fn string(&mut self) {
        let expression_end = self.end_of_val_string();
        let mut is_nested = false;
        self.character(true);
        self.expect = Expect::Operand;
        while let Some(next) = self.rest().chars().next() {
            if self.family.facts().has_quote_image && self.rest().starts_with("\"\"") {
                self.emit(QUOTE_IMAGE, 2, true);
                (is_nested, self.expect) = (!is_nested, Expect::Operator);
            } else if let Some(end) = expression_end.filter(|&end| self.at < end && !is_nested) {
                self.piece_of_val_string(&self.text[self.at..end]);
            } else {
                self.character(true);
                if next == '"' {
                    break;
                }
            }
        }
        self.expect = Expect::Operator;
    }

    /// Where the closing quote is, if the string that starts here is VAL's own. A sliced one is
    /// not, since its characters are counted.
    fn end_of_val_string(&self) -> Option<usize> {
        let bracket = self.family.typed_code('(');
        let mut before = self.cells.iter().rev();
        let function = before.find(|cell| Some(cell.code) != bracket && cell.code != SPACE)?;
        self.family.spells(function.code, "VAL").then_some(())?;
        let mut end = self.at + 1;
        loop {
            end += self.text[end..].find('"')?;
            if !self.text[end + 1..].starts_with('"') {
                return (!self.text[end + 1..].trim_start().starts_with('(')).then_some(end);
            }
            end += 2;
        }
    }

    /// Types the keyword, name, number or mark that `text`, the rest of VAL's string, starts with.
    fn piece_of_val_string(&mut self, text: &'a str) {
        // LIST puts spaces round a keyword, so those are layout.
        let trimmed = text.trim_start_matches(' ');
        let spaces = text.len() - trimmed.len();
        let (piece, then) = match (trimmed.chars().next(), self.symbols[self.at + spaces].kind) {
            (Some(NOT_PLAIN), Kind::Token(keyword)) if keyword.role != Role::Value => {
                (Piece::Characters(1), Expect::Operand)
            }
            (Some(NOT_PLAIN), _) => (Piece::Characters(1), Expect::Operator),
            (Some('"') | None, _) => (Piece::Characters(0), self.expect),
            (Some(first), _) => self.piece(first, trimmed),
        };
        let length = match piece {
            Piece::Keyword(keyword, length)
                if keyword.role != Role::Statement
                    && !["AT", "TAB", "THEN", "STEP"].contains(&keyword.text) =>
            {
                self.at += spaces;
                self.emit(keyword.code, length, true);
                self.at += usize::from(trimmed[length..].starts_with(' '));
                self.expect = match keyword.role {
                    Role::Value => Expect::Operator,
                    _ => Expect::Operand,
                };
                return;
            }
            Piece::Keyword(_, length) | Piece::Characters(length) => length,
        };
        (0..spaces + length).for_each(|_| self.character(true));
        self.expect = then;
    }

    fn keyword(&mut self, keyword: &Keyword, length: usize) {
        self.emit(keyword.code, length, false);
        self.expect = match (keyword.text, keyword.role) {
            ("THEN", _) => Expect::Statement,
            ("LET" | "INPUT", _) => Expect::Target,
            (_, Role::Value) => Expect::Operator,
            _ => Expect::Operand,
        };
        if keyword.text == "REM" {
            self.at += usize::from(self.rest().starts_with(' '));
            while !self.rest().is_empty() {
                self.character(true);
            }
        }
    }

    fn plain(&mut self, first: char) {
        let rest = self.rest();
        let (piece, then) = self.piece(first, rest);
        match piece {
            Piece::Keyword(keyword, length) => self.keyword(keyword, length),
            Piece::Characters(length) => {
                for character in rest[..length].chars() {
                    match character {
                        ' ' => self.at += 1,
                        _ => self.character(false),
                    }
                }
                self.expect = then;
            }
        }
    }
}
