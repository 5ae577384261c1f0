//! The two character sets, and how each code is written as text.
//!
//! Neither is ASCII. Codes 00-3F are the 64 shapes of the font and 80-BF their inverses; most of the
//! rest are tokens, which stand for a whole keyword.

use std::sync::LazyLock;

use super::Family;

pub const SPACE: u8 = 0x00;
pub const DIGIT_0: u8 = 0x1C;
pub const LETTER_A: u8 = 0x26;
pub const NEWLINE: u8 = 0x76;
/// On the ZX81, leads the five bytes that follow the digits of a number.
pub const NUMBER_MARK: u8 = 0x7E;
pub const INVERSE: u8 = 0x80;
/// The ZX81's token for a quote inside a string.
pub const QUOTE_IMAGE: u8 = 0xC0;

/// The three greys: all over, lower half, upper half.
pub const GREYS: [char; 3] = ['▒', '\u{1FB8F}', '\u{1FB8E}'];
pub const INVERSE_GREYS: [char; 3] = ['\u{1FB90}', '\u{1FB91}', '\u{1FB92}'];
/// What ends the escape for each grey, after `\!` or, for the inverse, `\|`.
pub const GREY_MARKS: [char; 3] = [':', '.', '\''];

/// The sixteen block graphics. Bits 0-3 of the index ink the top left, top right, bottom left and
/// bottom right quarter.
pub const BLOCKS: [char; 16] = [
    ' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█',
];

/// The 64 shapes of a font and their inverses, as text.
struct Font {
    shapes: Vec<char>,
    glyphs: Vec<String>,
}

impl Font {
    fn new(shapes: &str) -> Self {
        let cell = |shape: char, inverse: bool| {
            if let Some(grey) = GREYS.iter().position(|&grey| grey == shape) {
                format!("\\{}{}", if inverse { '|' } else { '!' }, GREY_MARKS[grey])
            } else if inverse {
                inverse_shape(shape).map_or_else(|| format!("%{shape}"), String::from)
            } else {
                shape.into()
            }
        };
        let half = |inverse| shapes.chars().map(move |shape| cell(shape, inverse));
        Self {
            shapes: shapes.chars().collect(),
            glyphs: half(false).chain(half(true)).collect(),
        }
    }
}

/// The Unicode character that looks like the inverse of a block or a grey.
fn inverse_shape(shape: char) -> Option<char> {
    let block = BLOCKS.iter().position(|&block| block == shape);
    let grey = || GREYS.iter().position(|&grey| grey == shape);
    (block.map(|index| BLOCKS[15 - index])).or_else(|| grey().map(|index| INVERSE_GREYS[index]))
}

impl Family {
    fn font(self) -> &'static Font {
        static FONTS: LazyLock<[Font; 2]> =
            LazyLock::new(|| Family::ALL.map(|family| Font::new(family.facts().font)));
        &FONTS[self as usize]
    }

    /// One screen cell as text: `A`, `%A` for its inverse, `▚`, or an escape such as `\!:` for a
    /// grey. A code that has no shape is `?`.
    pub fn glyph(self, code: u8) -> &'static str {
        if has_shape(code) {
            &self.font().glyphs[usize::from(code & 0x3F | (code & INVERSE) >> 1)]
        } else {
            "?"
        }
    }

    /// The code that looks like `character`, in either letter case.
    pub(crate) fn code(self, character: char) -> Option<u8> {
        match character.to_ascii_uppercase() {
            letter @ 'A'..='Z' => Some(LETTER_A + (letter as u8 - b'A')),
            digit @ '0'..='9' => Some(DIGIT_0 + (digit as u8 - b'0')),
            other => {
                let shapes = || (0..DIGIT_0).zip(self.font().shapes.iter().copied());
                let plain = shapes().find(|&(_, shape)| shape == other);
                let inverse = || shapes().find(|&(_, shape)| inverse_shape(shape) == Some(other));
                (plain.map(|(code, _)| code)).or_else(|| inverse().map(|(code, _)| code | INVERSE))
            }
        }
    }

    /// The code that the key marked `character` puts in the edit line.
    pub(crate) fn typed_code(self, character: char) -> Option<u8> {
        let mut tokens = self.facts().punctuation_tokens.iter();
        let token = tokens.find(|(mark, _)| *mark == character);
        token
            .map(|&(_, code)| code)
            .or_else(|| self.code(character))
    }

    /// The letter, digit, space or punctuation mark whose key gives `code`.
    pub(crate) fn typed_character(self, code: u8) -> Option<char> {
        static KEYS: LazyLock<[[Option<char>; 256]; 2]> = LazyLock::new(|| {
            Family::ALL.map(|family| {
                let mut keys = [None; 256];
                for key in ' '..='Z' {
                    if let Some(code) = family.typed_code(key) {
                        keys[usize::from(code)] = Some(key);
                    }
                }
                keys
            })
        });
        KEYS[self as usize][usize::from(code)]
    }
}

/// Whether the display can show `code`: with bit 6 set, the processor would execute it instead.
pub fn has_shape(code: u8) -> bool {
    code & 0x40 == 0
}

pub fn is_digit(code: u8) -> bool {
    (DIGIT_0..LETTER_A).contains(&code)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(family: Family, codes: std::ops::Range<u8>) -> String {
        codes.map(|code| family.glyph(code)).collect()
    }

    #[test]
    fn graphics_are_written_as_quadrants_and_grey_escapes() {
        assert_eq!(row(Family::Zx81, 0..13), r#" ▘▝▀▖▌▞▛\!:\!.\!'"£"#);
        assert_eq!(row(Family::Zx81, 128..141), r#"█▟▙▄▜▐▚▗\|:\|.\|'%"%£"#);
        assert_eq!(row(Family::Zx80, 0..13), r#" "▌▄▘▝▖▗▞\!:\!.\!'£"#);
        assert_eq!(row(Family::Zx80, 128..141), r#"█%"▐▀▟▙▜▛▚\|:\|.\|'%£"#);
        assert_eq!(Family::Zx81.glyph(0xBF), "%Z");
        assert_eq!(Family::Zx81.glyph(NEWLINE), "?");
    }

    #[test]
    fn every_one_character_glyph_reads_back_as_its_code() {
        for family in [Family::Zx81, Family::Zx80] {
            for code in (0..=255).filter(|&code| has_shape(code)) {
                if let Ok(character) = family.glyph(code).parse() {
                    assert_eq!(family.code(character), Some(code), "{family} {character}");
                }
            }
        }
    }

    #[test]
    fn zx80_punctuation_is_typed_as_tokens() {
        assert_eq!(Family::Zx80.typed_code('+'), Some(0xDD));
        assert_eq!(Family::Zx80.typed_character(0xDD), Some('+'));
        assert_eq!(Family::Zx80.typed_character(0x13), None);
        assert_eq!(Family::Zx81.typed_character(0xDD), None);
    }
}
