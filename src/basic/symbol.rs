//! The first step in reading text: escapes are resolved, and each character is found in the
//! machine's set. Whether a symbol is inside a string is left to the tokeniser.

use super::Family;
use super::charset::{GREY_MARKS, GREYS, INVERSE, INVERSE_GREYS};
use super::keyword::Keyword;
use super::problem::{Problem, Span};

/// One character or escape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A capital, a digit, a space or an ASCII punctuation mark that the machine has.
    Plain(char),
    /// `_`: a space that is typed even where spaces are only layout.
    TypedSpace,
    /// A code that stands for itself wherever it is.
    Code(u8),
    /// `{PRINT}`: a keyword even where its spelling would not be one.
    Token(&'static Keyword),
}

/// The longest text between braces that is looked at.
const LONGEST_ESCAPE: usize = 256;

/// Reads the part of `source` at `span`. What cannot be read is added to `problems` and left out.
pub fn scan(family: Family, source: &str, span: Span, problems: &mut Vec<Problem>) -> Vec<Symbol> {
    let mut scanner = Scanner {
        family,
        rest: &source[span.clone()],
    };
    let mut symbols = Vec::with_capacity(span.len());
    loop {
        let start = span.end - scanner.rest.len();
        let Some(character) = scanner.take() else {
            return symbols;
        };
        let kind = scanner.symbol(character);
        let span = start..span.end - scanner.rest.len();
        match kind {
            Ok(kind) => symbols.push(Symbol { kind, span }),
            Err(message) => problems.push(Problem::new(span, message)),
        }
    }
}

struct Scanner<'a> {
    family: Family,
    rest: &'a str,
}

impl Scanner<'_> {
    /// The next character, with a word processor's improvements undone.
    fn take(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let character = characters.next()?;
        self.rest = characters.as_str();
        Some(match character {
            '“' | '”' | '„' | '″' => '"',
            '‘' | '’' => '\'',
            '−' | '–' | '‐' | '‑' => '-',
            space if space.is_whitespace() => ' ',
            other => other,
        })
    }

    fn symbol(&mut self, character: char) -> Result<Kind, String> {
        match character {
            '_' => Ok(Kind::TypedSpace),
            '{' => self.braces(),
            '\\' => self.grey(),
            '%' => {
                let code = self.take().and_then(|next| self.family.code(next));
                let code = code
                    .ok_or("% makes the next character inverse, and there is none that can be")?;
                Ok(Kind::Code(code ^ INVERSE))
            }
            _ => match self.code(character)? {
                _ if character.is_ascii() => Ok(Kind::Plain(character.to_ascii_uppercase())),
                code => Ok(Kind::Code(code)),
            },
        }
    }

    fn code(&self, character: char) -> Result<u8, String> {
        let family = self.family;
        let missing = || format!("the {family} has no character {character:?}");
        family.code(character).ok_or_else(missing)
    }

    fn grey(&mut self) -> Result<Kind, String> {
        let greys = match self.take() {
            Some('!') => Some(GREYS),
            Some('|') => Some(INVERSE_GREYS),
            _ => None,
        };
        let grey = greys.and_then(|greys| {
            let mark = self.take()?;
            Some(greys[GREY_MARKS.iter().position(|&known| known == mark)?])
        });
        self.code(grey.ok_or("there is no such escape")?)
            .map(Kind::Code)
    }

    fn braces(&mut self) -> Result<Kind, String> {
        let mut bytes = self.rest.bytes().take(LONGEST_ESCAPE);
        let length = bytes
            .position(|byte| byte == b'}')
            .ok_or("this { has no }")?;
        let inside = self.rest[..length].trim().to_ascii_uppercase();
        self.rest = &self.rest[length + 1..];
        let keyword = self.family.keyword_spelt(&inside).map(Kind::Token);
        (keyword.or_else(|| inside.parse().ok().map(Kind::Code))).ok_or_else(|| {
            format!(
                "braces hold a {} keyword, or a code from 0 to 255",
                self.family
            )
        })
    }
}
