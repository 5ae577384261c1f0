//! Decides whether the next characters are a keyword, a name or a number.

use super::{Expect, NOT_PLAIN, Piece, Tokeniser};
use crate::basic::keyword::{Keyword, LETTER_TO_KEYWORD, Role};

/// Words longer than this are never taken apart, which keeps the time linear.
const MAX_WORD_LENGTH: usize = 256;
/// Words longer than this are not tried in every way that they could be taken apart.
const MAX_RUN_LENGTH: usize = 40;
/// The most words in a variable's name that are looked at together.
const MAX_WORDS: usize = 8;

impl<'a> Tokeniser<'a> {
    /// How `rest`, which starts with `first`, is read, and what may follow if that is no keyword.
    pub(super) fn piece(&self, first: char, rest: &'a str) -> (Piece, Expect) {
        match (first, self.expect) {
            // A line number, so the statement is still to come.
            ('0'..='9', Expect::Statement) => (Piece::Characters(1), Expect::Statement),
            ('0'..='9' | '.', _) => (Piece::Characters(number_length(rest)), Expect::Operator),
            ('A'..='Z', _) => (self.word(rest), Expect::Operator),
            (')' | '$', _) => (Piece::Characters(1), Expect::Operator),
            _ => {
                let sign = self.keywords_at(rest).next();
                let piece = sign.map_or(Piece::Characters(1), |(sign, n)| Piece::Keyword(sign, n));
                (piece, Expect::Operand)
            }
        }
    }

    /// The keywords that `text` starts with, and the length of each as it is spelt there.
    fn keywords_at(
        &self,
        text: &'a str,
    ) -> impl Iterator<Item = (&'static Keyword, usize)> + use<'a> {
        let initial = text.bytes().next();
        (self.family.keywords().iter())
            .filter(move |keyword| keyword.text.bytes().next() == initial)
            .flat_map(|keyword| {
                keyword
                    .spellings()
                    .iter()
                    .map(move |spelling| (keyword, spelling))
            })
            .filter_map(move |(keyword, spelling)| Some((keyword, spelt_length(text, spelling)?)))
    }

    /// Decides what the word that `text` starts with is.
    fn word(&self, text: &'a str) -> Piece {
        let length = word_length(text);
        if length > MAX_WORD_LENGTH {
            return Piece::Characters(length);
        }
        let whole = self.keywords_at(text).find(|&(keyword, n)| {
            n >= length && (keyword.text.ends_with('$') || word_length(&text[n..]) == 0)
        });
        let whole = whole.map(|(keyword, n)| Piece::Keyword(keyword, n));
        let piece = match self.expect {
            Expect::Statement => whole.or_else(|| self.statement(text, length)),
            Expect::Target => {
                let is_name = |c: char| c.is_ascii_alphanumeric() || c == ' ' || c == '_';
                Some(Piece::Characters(
                    text.find(|c| !is_name(c)).unwrap_or(text.len()),
                ))
            }
            Expect::Operand => (self.variable(text, whole).or(whole))
                .or_else(|| self.run_together(text, Expect::Operand)),
            Expect::Operator => whole.or_else(|| self.run_together(text, Expect::Operator)),
        };
        piece.unwrap_or(Piece::Characters(length))
    }

    /// The keyword of a statement that does not start with a whole one.
    fn statement(&self, text: &'a str, length: usize) -> Option<Piece> {
        if length == 1 && self.at_keyboard {
            if self.is_assigned_letter(text) {
                return None;
            }
            let letter = self.family.code(text.chars().next()?)?;
            return Some(Piece::Keyword(
                self.family.keyword(letter + LETTER_TO_KEYWORD)?,
                1,
            ));
        }
        let statements = self
            .keywords_at(text)
            .filter(|(keyword, _)| keyword.role == Role::Statement);
        let (keyword, n) = statements.max_by_key(|&(_, n)| n)?;
        // `REMAINDER=5` is an assignment that lacks its LET, not a remark.
        let lacks_let = text[length..].trim_start().starts_with('=')
            && (self.names.contains(&text[..length])
                || !matches!(keyword.text, "LET" | "FOR" | "IF"));
        (!lacks_let).then_some(Piece::Keyword(keyword, n))
    }

    /// Whether the lone letter that starts `text` is a variable in an assignment that lacks its LET.
    /// As its key's keyword, `X=5` would become `CLEAR =5`, and `E=5` would be stored as a REM.
    fn is_assigned_letter(&self, text: &str) -> bool {
        let (letter, rest) = text.split_at(1);
        match rest.replace(' ', "").as_bytes() {
            // No assignment goes on so, but a REM does: `E ==== MAIN ====`, `E $4082`.
            [b'=', b'=', ..] | [b'$', b'0'..=b'9' | b'A'..=b'Z', ..] => false,
            [b'=' | b'$', ..] => true,
            // `P(1)=5` is also a way to type `PRINT (1)=5`, so it takes a variable P to tell.
            [b'(', rest @ ..] => {
                self.names.contains(letter) && rest.windows(2).any(|pair| pair == b")=")
            }
            _ => false,
        }
    }

    /// The known variable that `text` starts with, which may be of several words.
    fn variable(&self, text: &'a str, whole: Option<Piece>) -> Option<Piece> {
        if let Some(Piece::Keyword(keyword, length)) = whole {
            // With `LET LEN=5`, `LEN A$` is still the function.
            let takes_operand = matches!(keyword.role, Role::Prefix | Role::Infix);
            if keyword.text.ends_with('$') || takes_operand && self.starts_operand(&text[length..])
            {
                return None;
            }
        }
        let (mut name, mut end, mut longest) = (String::new(), 0, None);
        for _ in 0..MAX_WORDS {
            let rest = text[end..].trim_start_matches([' ', '_']);
            let word = &rest[..word_length(rest)];
            // `A TO B` is never the variable ATOB, but a typed space shows that a name goes on.
            if word.is_empty() || end > 0 && !text[end..].starts_with('_') && self.is_infix(word) {
                break;
            }
            name.push_str(word);
            end = text.len() - rest.len() + word.len();
            if self.names.contains(&name) {
                longest = Some(Piece::Characters(end));
            }
        }
        longest
    }

    fn is_infix(&self, word: &'a str) -> bool {
        self.keywords_at(word)
            .any(|(keyword, n)| keyword.role == Role::Infix && n == word.len())
    }

    fn starts_operand(&self, text: &'a str) -> bool {
        let text = text.trim_start_matches([' ', '_']);
        match word_length(text) {
            0 => text.starts_with(['"', '(', '.', NOT_PLAIN]),
            length => !self.is_infix(&text[..length]),
        }
    }

    /// The first piece of a word that is made of keywords, numbers and known variables.
    fn run_together(&self, text: &'a str, expect: Expect) -> Option<Piece> {
        let length = text
            .bytes()
            .take(MAX_RUN_LENGTH + 1)
            .take_while(|&b| b.is_ascii_alphanumeric() || b == b'$')
            .count();
        if length > MAX_RUN_LENGTH {
            // Nothing but a keyword can follow a value, however long the word is.
            let infix = self
                .keywords_at(text)
                .find(|(keyword, _)| keyword.role == Role::Infix);
            return infix
                .filter(|_| expect == Expect::Operator)
                .map(|(keyword, n)| Piece::Keyword(keyword, n));
        }
        self.first_piece(
            &text[..length],
            expect,
            &mut [[false; 2]; MAX_RUN_LENGTH + 1],
        )
    }

    /// `tried` marks the endings of the word that have been looked at, so that none is tried twice.
    fn first_piece(&self, word: &'a str, expect: Expect, tried: &mut [[bool; 2]]) -> Option<Piece> {
        let wants_operand = expect == Expect::Operand;
        if std::mem::replace(&mut tried[word.len()][usize::from(wants_operand)], true) {
            return None;
        }
        let mut completes = |length: usize, then: Expect| {
            let rest = &word[length..];
            rest.is_empty()
                || then == Expect::Statement
                || self.first_piece(rest, then, tried).is_some()
        };
        for (keyword, length) in self.keywords_at(word) {
            let then = match keyword.role {
                Role::Infix if keyword.text == "THEN" && !wants_operand => Expect::Statement,
                Role::Infix if !wants_operand => Expect::Operand,
                // The start of a slice, as in `A$(TO3)`.
                Role::Infix if keyword.text == "TO" && self.text[..self.at].ends_with('(') => {
                    Expect::Operand
                }
                Role::Prefix if wants_operand => Expect::Operand,
                Role::Value if wants_operand => Expect::Operator,
                _ => continue,
            };
            if completes(length, then) {
                return Some(Piece::Keyword(keyword, length));
            }
        }
        let is_value = |text: &str| {
            self.names.contains(text.strip_suffix('$').unwrap_or(text))
                || text.starts_with(|c: char| c.is_ascii_digit())
                    && number_length(text) == text.len()
                || text.len() == 2 && text.ends_with('$')
                || self.family.facts().spelt_functions.contains(&text)
        };
        (1..=word.len())
            .rev()
            .find(|&length| {
                wants_operand && is_value(&word[..length]) && completes(length, Expect::Operator)
            })
            .map(Piece::Characters)
    }
}

/// The length of the letters and digits that `text` starts with.
fn word_length(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_alphanumeric).count()
}

/// The length of the digits, points and exponent that `text` starts with.
fn number_length(text: &str) -> usize {
    let digits = |text: &str| {
        text.bytes()
            .take_while(|b| b.is_ascii_digit() || *b == b'.')
            .count()
    };
    let mantissa = digits(text);
    match text[mantissa..].strip_prefix('E') {
        Some(exponent) => mantissa + 1 + digits(exponent),
        None => mantissa,
    }
}

/// The length of `spelling` at the start of `text`, where its space may be several.
fn spelt_length(text: &str, spelling: &str) -> Option<usize> {
    let rest = match spelling.split_once(' ') {
        Some((go, to)) => text.strip_prefix(go)?.trim_start().strip_prefix(to)?,
        None => text.strip_prefix(spelling)?,
    };
    Some(text.len() - rest.len())
}
