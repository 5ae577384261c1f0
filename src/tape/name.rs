//! A ZX81 program's name: as character codes, as text, and as the name of a file.

use crate::basic::{DIGIT_0, Family, LETTER_A, SPACE};

/// Set in the last character of a name.
pub(super) const END_OF_NAME: u8 = 0x80;
/// The most characters that a name has.
pub const MAX_NAME_LENGTH: usize = 127;
/// File systems allow 255 bytes, and a version and an extension follow.
const MAX_STEM_LENGTH: usize = 200;

/// Parts the name that `bytes` start with, less its end mark, from what follows it.
pub fn split_name(bytes: &[u8]) -> Option<(Vec<u8>, &[u8])> {
    let mut codes = bytes.iter().take(MAX_NAME_LENGTH);
    let (name, rest) = bytes.split_at(codes.position(|code| code & END_OF_NAME != 0)? + 1);
    Some((unmarked(name).collect(), rest))
}

/// A name without its end mark.
pub(super) fn unmarked(name: &[u8]) -> impl Iterator<Item = u8> {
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
    codes.truncate(MAX_NAME_LENGTH);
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
        if stem.len() > MAX_STEM_LENGTH {
            let codes: Vec<u8> = unmarked(name).collect();
            return format!("{stem}_{:08x}", crc32fast::hash(&codes));
        }
    }
    stem
}

/// The stem of the file that holds a program with this title.
#[cfg(feature = "player")]
pub fn stem_for(title: &str) -> String {
    file_stem(&spell(title))
}

/// Whether Windows takes a name in capitals for a device, as it does whatever the extension.
pub fn is_windows_device(title: &str) -> bool {
    let word = title.split('.').next().unwrap_or_default().trim_end();
    let port = word.strip_suffix(|c: char| c.is_ascii_digit());
    matches!(word, "CON" | "CONIN$" | "CONOUT$" | "PRN" | "AUX" | "NUL")
        || matches!(port, Some("COM" | "LPT"))
}

/// The letters and digits of a name, which are what survives when people name a file after it.
pub(super) fn skeleton(name: &[u8]) -> Vec<u8> {
    let alphanumeric = |code: &u8| (DIGIT_0..LETTER_A + 26).contains(code);
    let kept: Vec<u8> = unmarked(name).filter(alphanumeric).collect();
    if kept.is_empty() {
        unmarked(name).filter(|&code| code != SPACE).collect()
    } else {
        kept
    }
}

/// Splits a file's stem, such as `game~2`, into the name and the number of the version.
pub fn split_version(stem: &str) -> (&str, u32) {
    let numbered = stem.rsplit_once('~');
    let numbered = numbered.and_then(|(name, number)| Some((name, number.parse().ok()?)));
    numbered.unwrap_or((stem, 1))
}
