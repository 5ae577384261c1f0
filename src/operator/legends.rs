//! What is printed on the keys, as character codes, and so how each code is typed.

use crate::basic::{DIGIT_0, Family, INVERSE, LETTER_A, NEWLINE, SPACE};
use crate::machine::{Key, Keys};

/// The codes of the editing keys. The ZX80 has HOME in place of GRAPHICS, and no FUNCTION.
#[allow(missing_docs, reason = "each is the legend of its key")]
pub mod editing {
    pub const UP: u8 = 0x70;
    pub const DOWN: u8 = 0x71;
    pub const LEFT: u8 = 0x72;
    pub const RIGHT: u8 = 0x73;
    pub const GRAPHICS: u8 = 0x74;
    pub const EDIT: u8 = 0x75;
    pub const RUBOUT: u8 = 0x77;
    pub const FUNCTION: u8 = 0x79;
}
use editing::{FUNCTION, GRAPHICS, LEFT, RIGHT, RUBOUT};

/// Each table has a code, or 0 for none, for each key in the order of the matrix:
///
/// ```text
/// SHIFT Z X C V   A S D F G   Q W E R T   1 2 3 4 5   0 9 8 7 6   P O I U Y   NEWLINE L K J H   SPACE . M N B
/// ```
type Table = [u8; 40];

const ZX81_SHIFTED: &Table =
    b"\0\x0E\x19\x0F\x18\xE3\xE1\xE4\xE5\xE2\xC0\xD9\xE0\xDB\xDD\x75\xDA\xDE\xDF\x72\
    \x77\x74\x73\x70\x71\x0B\x11\x10\x0D\xDC\x79\x14\x15\x16\xD8\x0C\x1A\x12\x13\x17";
const ZX81_FUNCTIONS: &Table =
    b"\0\xCD\xCE\xC1\0\xCA\xCB\xCC\xD1\xD2\xC7\xC8\xC9\xCF\x40\0\0\0\0\0\
    \0\0\0\0\0\xC2\xD3\xC4\xD6\xD5\0\xD4\xC6\xC5\xD0\0\0\x42\xD7\x41";
const ZX81_GRAPHICS: &Table =
    b"\0\0\0\0\0\x08\x0A\x09\x8A\x89\x81\x82\x07\x84\x06\x01\x02\x87\x04\x05\
    \0\0\x85\x03\x83\0\0\0\0\x86\0\0\0\0\x88\0\0\0\0\0";
const ZX80_SHIFTED: &Table =
    b"\0\x0E\xD7\x0F\xDF\x09\x08\x06\x07\x0B\x02\x03\x04\x05\x0A\xDB\xE0\xD5\xD6\x72\
    \x77\x74\x73\x70\x71\xDE\xD9\xDA\x0D\x01\x75\xE3\xDD\xDC\xE2\x0C\xD8\xE4\xE5\xE1";

const FULL_STOP: u8 = 0x1B;
/// At the K cursor, a letter's key gives the keyword whose code is this much higher.
const LETTER_TO_KEYWORD: u8 = 0xC0;

/// The codes that one key can give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Legends {
    /// By itself; SHIFT has none.
    pub plain: Option<u8>,
    /// With SHIFT.
    pub shifted: Option<u8>,
    /// At the K cursor.
    pub keyword: Option<u8>,
    /// At the ZX81's F cursor.
    pub function: Option<u8>,
    /// With SHIFT at the ZX81's G cursor.
    pub graphic: Option<u8>,
}

impl Legends {
    /// The legends of `key`.
    pub fn of(family: Family, key: Key) -> Self {
        let on = |table: &Table| Some(table[key.index()]).filter(|&code| code != 0);
        let legend = key.legend();
        let plain = match legend {
            'A'..='Z' => Some(LETTER_A + (legend as u8 - b'A')),
            '0'..='9' => Some(DIGIT_0 + (legend as u8 - b'0')),
            '.' => Some(FULL_STOP),
            ' ' => Some(SPACE),
            '\n' => Some(NEWLINE),
            _ => None,
        };
        let zx81 = family == Family::Zx81;
        let has_keyword = legend.is_ascii_uppercase() && (zx81 || !"LMPZ".contains(legend));
        Self {
            plain,
            shifted: on(if zx81 { ZX81_SHIFTED } else { ZX80_SHIFTED }),
            keyword: plain
                .filter(|_| has_keyword)
                .map(|code| code + LETTER_TO_KEYWORD),
            function: on(ZX81_FUNCTIONS).filter(|_| zx81),
            graphic: on(ZX81_GRAPHICS).filter(|_| zx81),
        }
    }
}

fn key_with(family: Family, code: u8, legend: impl Fn(Legends) -> Option<u8>) -> Option<Key> {
    Key::all().find(|&key| legend(Legends::of(family, key)) == Some(code))
}

/// The key, with SHIFT if need be, that gives `code` at the L cursor.
pub fn chord(family: Family, code: u8) -> Option<Keys> {
    let plain = key_with(family, code, |legends| legends.plain).map(Keys::from);
    plain.or_else(|| key_with(family, code, |legends| legends.shifted).map(|key| Key::SHIFT | key))
}

/// The chord that gives `code` at the G cursor: a graphic, or the inverse of what it gives at L.
fn graphics_chord(family: Family, code: u8) -> Option<Keys> {
    let graphic = key_with(family, code, |legends| legends.graphic).map(|key| Key::SHIFT | key);
    let inverse = family == Family::Zx81 && code & 0xC0 == INVERSE;
    graphic.or_else(|| chord(family, code & !INVERSE).filter(|_| inverse))
}

fn then(family: Family) -> u8 {
    if family == Family::Zx81 { 0xDE } else { 0xD5 }
}

/// The token `**`. It is a shifted key, and turns the K cursor into L.
fn power(family: Family) -> u8 {
    if family == Family::Zx81 { 0xD8 } else { 0xE2 }
}

/// Whether the cursor after these codes of a command is K: at the start, or after THEN. Digits,
/// spaces and signs leave it as it was.
fn wants_keyword(family: Family, before: &[u8]) -> bool {
    let counts = |&&code: &&u8| code >= LETTER_A;
    before
        .iter()
        .rfind(counts)
        .is_none_or(|&code| code == then(family))
}

/// The chords that insert `codes` after `before` in a command, or with `None` in the reply to an
/// INPUT. The error is a code that no keys give there.
pub(super) fn chords(family: Family, before: Option<&[u8]>, codes: &[u8]) -> Result<Vec<Keys>, u8> {
    let press = |code| chord(family, code).ok_or(code);
    let mut line = before.map(<[u8]>::to_vec);
    let mut chords = Vec::new();
    let mut graphics = false;
    for &code in codes {
        let graphic = graphics_chord(family, code);
        if std::mem::replace(&mut graphics, graphic.is_some()) != graphics {
            chords.push(press(GRAPHICS)?);
        }
        let at_k = line
            .as_ref()
            .is_some_and(|line| wants_keyword(family, line));
        // For a key at the wrong cursor, type something that changes the cursor, and rub it out.
        let after = |decoy, keys| {
            Ok::<_, u8>([
                press(decoy)?,
                keys,
                press(LEFT)?,
                press(RUBOUT)?,
                press(RIGHT)?,
            ])
        };
        if let Some(keys) = graphic {
            chords.push(keys);
        } else if let Some(key) = key_with(family, code, |legends| legends.function) {
            chords.extend([press(FUNCTION)?, key.into()]);
        } else if let Some(key) = key_with(family, code, |legends| legends.keyword) {
            if at_k {
                chords.push(key.into());
            } else {
                chords.extend(after(then(family), key.into())?);
            }
        } else if (editing::UP..=FUNCTION).contains(&code) {
            return Err(code);
        } else if at_k && (LETTER_A..LETTER_A + 26).contains(&code) {
            chords.extend(after(power(family), press(code)?)?);
        } else {
            chords.push(press(code)?);
        }
        line.iter_mut().for_each(|line| line.push(code));
    }
    if graphics {
        chords.push(press(GRAPHICS)?);
    }
    Ok(chords)
}
