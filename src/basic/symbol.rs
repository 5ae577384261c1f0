//! The first step in reading a line: the dialect's escapes are resolved, and each character is found
//! in the machine's set. Whether a symbol is inside a string is left to the tokeniser.

use std::collections::BTreeMap;

use super::charset::{BLOCKS, GREY_MARKS, GREYS, INVERSE, INVERSE_GREYS};
use super::keyword::Keyword;
use super::number::Float;
use super::problem::{Problem, Span};
use super::{Dialect, Family};

/// One character or escape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A digit, space or ASCII punctuation mark that the machine has, or a letter. A small letter is
    /// one that is inverse in a string or a REM.
    Plain(char),
    /// `_`: a space that is typed even where spaces are only layout.
    TypedSpace,
    /// A code that stands for itself wherever it is.
    Code(u8),
    /// `{PRINT}`: a keyword even where its spelling would not be one.
    Token(&'static Keyword),
    /// `{=16514}`: the hidden value of the number before it.
    Hidden(Float),
}

/// The line number of each label, by its name.
pub type Labels = BTreeMap<String, u32>;

/// How to read characters.
#[derive(Clone, Copy)]
pub struct Notation<'a> {
    pub family: Family,
    pub dialect: Dialect,
    pub labels: &'a Labels,
}

impl Notation<'_> {
    /// Our own dialect.
    pub fn own(family: Family) -> Self {
        Self {
            family,
            dialect: Dialect::Zeddy,
            labels: const { &Labels::new() },
        }
    }

    /// Reads the part of `source` at `span`. What cannot be read is added to `problems`, and taken
    /// for a question mark so that the rest of the line can still be checked.
    pub fn scan(self, source: &str, span: Span, problems: &mut Vec<Problem>) -> Vec<Symbol> {
        let mut scanner = Scanner {
            notation: self,
            rest: &source[span.clone()],
            kinds: Vec::new(),
        };
        let mut symbols = Vec::with_capacity(span.len());
        loop {
            let start = span.end - scanner.rest.len();
            let Some(character) = scanner.take() else {
                return symbols;
            };
            let result = scanner.symbol(character);
            let span = start..span.end - scanner.rest.len();
            if let Err(message) = result {
                problems.push(Problem::new(span.clone(), message));
                scanner.kinds.push(Kind::Plain('?'));
            }
            symbols.extend(scanner.kinds.drain(..).map(|kind| Symbol {
                kind,
                span: span.clone(),
            }));
        }
    }
}

/// Longer than either tool allows.
const MAX_LABEL_LENGTH: usize = 80;

/// The length of the longest label that `text` could start with: any marks but a colon.
pub fn label_length(text: &str) -> usize {
    text.bytes()
        .take(MAX_LABEL_LENGTH)
        .take_while(|&byte| byte.is_ascii_graphic() && byte != b':')
        .count()
}

/// Bytes written as pairs of hexadecimal digits, with any spaces between pairs.
pub fn hex_bytes(text: &str) -> Option<Vec<u8>> {
    let words = text.split_whitespace().map(|word| hex::decode(word).ok());
    Some(words.collect::<Option<Vec<_>>>()?.concat())
}

/// ZXText2P doubles one of these marks for each grey.
const DOUBLED_GREYS: [(char, char); 6] = [
    ('#', GREYS[0]),
    (',', GREYS[1]),
    ('~', GREYS[2]),
    ('@', INVERSE_GREYS[0]),
    (';', INVERSE_GREYS[1]),
    ('!', INVERSE_GREYS[2]),
];

/// A character with a word processor's improvements undone.
fn plain(character: char) -> char {
    match character {
        '“' | '”' | '„' | '″' => '"',
        '‘' | '’' => '\'',
        '−' | '–' | '‐' | '‑' => '-',
        space if space.is_whitespace() => ' ',
        other => other,
    }
}

struct Scanner<'a> {
    notation: Notation<'a>,
    rest: &'a str,
    /// What the present character or escape has given.
    kinds: Vec<Kind>,
}

impl<'a> Scanner<'a> {
    fn take(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let character = characters.next()?;
        self.rest = characters.as_str();
        Some(plain(character))
    }

    fn symbol(&mut self, character: char) -> Result<(), String> {
        use Dialect::{Magazine, Zeddy, Zmakebas, Zxtext2p};
        let kind = match (character, self.notation.dialect) {
            // The marks that web pages and joined files leave behind, which nobody can see.
            ('\u{FEFF}' | '\u{200B}' | '\u{AD}', _) => return Ok(()),
            ('{', Zeddy | Magazine) => return self.braces(),
            ('@', Zmakebas | Zxtext2p) => return self.label(),
            ('^', Zmakebas) => {
                self.kinds.push(Kind::Plain('*'));
                Kind::Plain('*')
            }
            ('\\', _) => Kind::Code(self.escape()?),
            ('_', Zeddy | Magazine) => Kind::TypedSpace,
            ('#', Magazine) => Kind::Plain(' '),
            ('#', Zxtext2p) => Kind::Code(self.code('£')?),
            ('`', Zmakebas) => Kind::Code(self.quote_image()?),
            ('a'..='z', Zmakebas) => Kind::Plain(character),
            ('%', Zeddy | Magazine | Zxtext2p) => {
                let next = self
                    .take()
                    .ok_or("% needs a character after it, to make inverse")?;
                let next = match (next, self.notation.dialect) {
                    ('#', Zxtext2p) => '£',
                    ('#', Magazine) => ' ',
                    _ => next,
                };
                Kind::Code(self.code(next)? ^ INVERSE)
            }
            _ => match self.code(character)? {
                _ if character.is_ascii() => Kind::Plain(character.to_ascii_uppercase()),
                code => Kind::Code(code),
            },
        };
        self.kinds.push(kind);
        Ok(())
    }

    fn code(&self, character: char) -> Result<u8, String> {
        let family = self.notation.family;
        family.code(character).ok_or_else(|| match character {
            char::REPLACEMENT_CHARACTER => {
                "this character is not UTF-8: save the text in that encoding".into()
            }
            '^' => format!("the {family} has no character '^': a power is written **"),
            '\'' => format!("the {family} has no apostrophe"),
            // Rust escapes just those that cannot be seen, and quotes.
            _ if character.escape_debug().len() > 2 || character.is_control() => {
                format!(
                    "the {family} has no character U+{:04X}",
                    u32::from(character)
                )
            }
            _ => format!("the {family} has no character '{character}'"),
        })
    }

    fn quote_image(&self) -> Result<u8, String> {
        let family = self.notation.family;
        let refusal = || format!("the {family} cannot have a quote inside a string: use CHR$(1)");
        family.token("\"\"").ok_or_else(refusal)
    }

    /// What follows a backslash.
    fn escape(&mut self) -> Result<u8, String> {
        use Dialect::{Magazine, Zeddy, Zmakebas, Zxtext2p};
        let dialect = self.notation.dialect;
        let unknown = || format!("there is no such escape in the {dialect} dialect");
        let first = self.take().ok_or_else(unknown)?;
        let second = self.rest.chars().next().map(plain);
        if let Some(shape) = two_mark_shape(dialect, first, second) {
            self.take();
            return self.code(shape);
        }
        match (first, dialect) {
            (_, Zeddy) => Err(unknown()),
            ('"', Zxtext2p) => self.quote_image(),
            (_, Zxtext2p) => {
                let digits = String::from_iter([first, self.take().ok_or_else(unknown)?]);
                hex_bytes(&digits)
                    .and_then(|bytes| bytes.first().copied())
                    .ok_or_else(unknown)
            }
            ('{', Zmakebas | Magazine) => {
                let inside = self.inside_braces()?;
                let code = match inside.strip_prefix("0X") {
                    Some(hex) => u8::from_str_radix(hex, 16),
                    None if inside.starts_with('0') => u8::from_str_radix(&inside, 8),
                    None => inside.parse(),
                };
                code.map_err(|_| {
                    "a code is from 0 to 255, and one that starts with 0 is octal".into()
                })
            }
            ('\\', Zmakebas | Magazine) => self.code('£'),
            ('@', Zmakebas | Magazine) => Ok(self.code('£')? ^ INVERSE),
            (_, Zmakebas | Magazine) => Ok(self.code(first).map_err(|_| unknown())? ^ INVERSE),
        }
    }

    /// The text up to the closing brace, in capitals.
    fn inside_braces(&mut self) -> Result<String, String> {
        let end = self
            .rest
            .find(['{', '}'])
            .filter(|&at| self.rest[at..].starts_with('}'));
        let (inside, rest) = self.rest.split_at(end.ok_or("this { has no }")?);
        self.rest = &rest[1..];
        Ok(inside
            .trim()
            .chars()
            .map(|character| plain(character).to_ascii_uppercase())
            .collect())
    }

    fn braces(&mut self) -> Result<(), String> {
        let family = self.notation.family;
        let inside = self.inside_braces()?;
        if let Some(hex) = inside.strip_prefix('$') {
            let codes = hex_bytes(hex).ok_or("after $ come pairs of hexadecimal digits")?;
            self.kinds.extend(codes.into_iter().map(Kind::Code));
        } else if let Some(value) = inside
            .strip_prefix('=')
            .map(str::trim)
            .filter(|_| family.facts().has_floats)
        {
            let float = match value.strip_prefix('$') {
                Some(hex) => hex_bytes(hex)
                    .and_then(|bytes| bytes.try_into().ok())
                    .map(Float),
                None => Float::parse(value),
            };
            let float =
                float.ok_or("a hidden value is a number, or $ and five bytes in hexadecimal")?;
            self.kinds.push(Kind::Hidden(float));
        } else {
            let keyword = family.keyword_spelt(&inside).map(Kind::Token);
            let kind = keyword.or_else(|| inside.parse().ok().map(Kind::Code));
            let unknown = || format!("braces hold a {family} keyword, or a code from 0 to 255");
            self.kinds.push(kind.ok_or_else(unknown)?);
        }
        Ok(())
    }

    fn label(&mut self) -> Result<(), String> {
        let (text, labels) = (self.rest, self.notation.labels);
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        // A sign may be part of the name or may follow it, so the longest name that is defined wins.
        let ends = (1..=label_length(text)).rev();
        let names = ends.filter(|&end| !text[end..].starts_with(is_in_word));
        let mut names = names.map(|end| &text[..end]);
        let Some((name, number)) = names.find_map(|name| labels.get_key_value(name)) else {
            self.rest = text.trim_start_matches(is_in_word);
            return Err("no line has this label, in this letter case".into());
        };
        self.rest = &text[name.len()..];
        self.kinds
            .extend(number.to_string().chars().map(Kind::Plain));
        Ok(())
    }
}

/// The grey or block that a backslash and two marks draw.
fn two_mark_shape(dialect: Dialect, first: char, second: Option<char>) -> Option<char> {
    // Each mark draws one column of a block.
    let column = |mark| match mark {
        ' ' => Some(0b000),
        '\'' => Some(0b001),
        '.' => Some(0b100),
        ':' => Some(0b101),
        _ => None,
    };
    let block = || {
        // Editors trim the space that ends a row. Only zmakebas has another meaning for what is left.
        let trimmed = (dialect == Dialect::Zxtext2p || matches!(first, '\'' | ' ')).then_some(' ');
        Some(BLOCKS[column(first)? | column(second.or(trimmed)?)? << 1])
    };
    let grey = || {
        let index = GREY_MARKS.iter().position(|&mark| Some(mark) == second)?;
        match first {
            '!' => Some(GREYS[index]),
            '|' => Some(INVERSE_GREYS[index]),
            _ => None,
        }
    };
    let doubled = || {
        let mut greys = DOUBLED_GREYS.into_iter();
        greys.find_map(|(mark, grey)| (mark == first && Some(mark) == second).then_some(grey))
    };
    match dialect {
        Dialect::Zeddy => grey(),
        Dialect::Zxtext2p => block().or_else(doubled),
        Dialect::Zmakebas | Dialect::Magazine => block().or_else(grey),
    }
}
