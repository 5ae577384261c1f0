//! A program as it is recorded: a name, on the ZX81, and then a block of memory.

use serde::{Deserialize, Serialize};

use crate::basic::{Family, Image, LETTER_A, SPACE};

/// Set in the last character of a name.
const END_OF_NAME: u8 = 0x80;
/// The most characters that a name has.
pub const LONGEST_NAME: usize = 127;
/// File systems allow 255 bytes, and a version and an extension follow.
const LONGEST_STEM: usize = 200;
/// A ZX80's block starts with its report code, which is this after a command that went well.
const NO_REPORT: u8 = 0xFF;
/// The ZX81's codes for LOAD and for a quote.
const LOAD: u8 = 0xEF;
const QUOTE: u8 = 0x0B;

/// One recording.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Program {
    /// ZX81 character codes, without the end mark. A ZX80 records no name.
    #[serde(with = "serde_bytes")]
    pub name: Vec<u8>,
    /// What is loaded into memory.
    pub image: Image,
}

impl Program {
    /// Names `image` with as much of `title` as a ZX81 can spell.
    pub fn named(title: &str, image: Image) -> Self {
        let name = match (image.family(), spell(title)) {
            (Family::Zx80, _) => Vec::new(),
            (Family::Zx81, name) if name.is_empty() => spell("PROGRAM"),
            (Family::Zx81, name) => name,
        };
        Self { name, image }
    }

    /// Whether LOAD would take this program when asked for `name`, with or without its end mark.
    pub(crate) fn answers_to(&self, name: &[u8]) -> bool {
        unmarked(&self.name).eq(unmarked(name))
    }

    /// The name as text.
    pub fn title(&self) -> String {
        title(&self.name)
    }

    /// The name as that of a file, without an extension. It is never a path, and no two names
    /// give the same.
    pub(crate) fn file_stem(&self) -> String {
        file_stem(&self.name)
    }

    /// What each of its lines that is a LOAD asks for: a name, or nothing if any program will do
    /// or the name is worked out.
    pub(crate) fn loads(&self) -> impl Iterator<Item = &[u8]> {
        let is_zx81 = self.image.family() == Family::Zx81;
        let lines = self.image.lines().filter(move |_| is_zx81);
        lines.filter_map(|line| match line.body {
            [LOAD, QUOTE, name @ .., QUOTE, _] => Some(name),
            [LOAD, ..] => Some(&[][..]),
            _ => None,
        })
    }

    /// The program that recorded bytes start with, for whichever machine they fit better. It may
    /// be longer than they are: compare [`Program::recorded_length`].
    pub(super) fn from_recorded(bytes: &[u8]) -> Option<Self> {
        let zx80 = Image::from_bytes(Family::Zx80, bytes).ok();
        let zx80 = zx80.map(|image| Self::named("", image));
        let mut readings = [Self::from_named_block(bytes), zx80];
        if bytes.first() == Some(&NO_REPORT) {
            readings.reverse();
        }
        let is_inexact = |program: &Self| program.recorded_length() != bytes.len();
        readings.into_iter().flatten().min_by_key(is_inexact)
    }

    /// The ZX81 program that recorded bytes start with.
    pub(super) fn from_named_block(bytes: &[u8]) -> Option<Self> {
        let (name, block) = split_name(bytes)?;
        let image = Image::from_bytes(Family::Zx81, block).ok()?;
        Some(Self { name, image })
    }

    /// How many bytes are recorded.
    pub(super) fn recorded_length(&self) -> usize {
        self.name.len() + self.image.bytes().len()
    }

    /// The byte recorded at `index`: the name comes first, then the image.
    pub(super) fn recorded_byte(&self, index: usize) -> Option<u8> {
        match self.name.get(index) {
            Some(code) if index + 1 == self.name.len() => Some(code | END_OF_NAME),
            Some(&code) => Some(code),
            None => self.image.bytes().get(index - self.name.len()).copied(),
        }
    }
}

/// Parts the name that `bytes` start with, less its end mark, from what follows it.
pub fn split_name(bytes: &[u8]) -> Option<(Vec<u8>, &[u8])> {
    let mut codes = bytes.iter().take(LONGEST_NAME);
    let (name, rest) = bytes.split_at(codes.position(|code| code & END_OF_NAME != 0)? + 1);
    Some((unmarked(name).collect(), rest))
}

fn unmarked(name: &[u8]) -> impl Iterator<Item = u8> {
    name.iter().map(|code| code & !END_OF_NAME)
}

/// The codes for `title`, less the characters that a ZX81 lacks. `{n}` is the code n.
pub(super) fn spell(title: &str) -> Vec<u8> {
    let mut codes = Vec::new();
    let mut rest = title;
    while let Some(character) = rest.chars().next() {
        rest = &rest[character.len_utf8()..];
        let digits = rest.bytes().take(3).take_while(u8::is_ascii_digit).count();
        match (
            character,
            rest[..digits].parse(),
            rest[digits..].strip_prefix('}'),
        ) {
            ('{', Ok(code), Some(after)) => {
                codes.push(code);
                rest = after;
            }
            _ => codes.extend(Family::Zx81.code(character)),
        }
    }
    codes.retain(|code| code & END_OF_NAME == 0);
    codes.truncate(LONGEST_NAME);
    codes
}

/// The one character that shows `code`, if there is one.
fn character(code: u8) -> Option<char> {
    let character = Family::Zx81.glyph(code).parse().ok()?;
    (Family::Zx81.code(character) == Some(code)).then_some(character)
}

/// A name as text, which [`spell`] reads back.
pub fn title(name: &[u8]) -> String {
    let show = |code| character(code).map_or_else(|| format!("{{{code}}}"), String::from);
    unmarked(name).map(show).collect()
}

/// A name in lower case, with `{n}` for each code that some file system or shell would misread.
pub(super) fn file_stem(name: &[u8]) -> String {
    if name.is_empty() {
        return "program".into();
    }
    let is_device = is_windows_device(&title(name));
    let mut stem = String::new();
    for (index, code) in unmarked(name).enumerate() {
        let is_inner = index > 0 && index + 1 < name.len();
        let is_safe = |&character: &char| match character {
            'A'..='Z' => index > 0 || !is_device,
            '0'..='9' | '£' | '$' | '(' | ')' | '+' | ',' | ';' | '=' => true,
            ' ' | '.' | '-' => is_inner,
            _ => false,
        };
        match character(code).filter(is_safe) {
            Some(character) => stem.push(character.to_ascii_lowercase()),
            None => stem += &format!("{{{code}}}"),
        }
        if stem.len() > LONGEST_STEM {
            let codes: Vec<u8> = unmarked(name).collect();
            return format!("{stem}_{:08x}", crc32fast::hash(&codes));
        }
    }
    stem
}

/// Windows takes these names for devices, whatever their extension.
fn is_windows_device(title: &str) -> bool {
    let word = title.split('.').next().unwrap_or_default().trim_end();
    let port = word.strip_suffix(|c: char| c.is_ascii_digit());
    matches!(word, "CON" | "PRN" | "AUX" | "NUL") || matches!(port, Some("COM" | "LPT"))
}

/// The letters and digits of a name, which are what survives when people name a file after it.
pub(super) fn skeleton(name: &[u8]) -> Vec<u8> {
    let alphanumeric = |code: &u8| (crate::basic::DIGIT_0..LETTER_A + 26).contains(code);
    let kept: Vec<u8> = unmarked(name).filter(alphanumeric).collect();
    if kept.is_empty() {
        unmarked(name).filter(|&code| code != SPACE).collect()
    } else {
        kept
    }
}
