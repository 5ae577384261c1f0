//! A picture that is not made of the ROM's characters: noticing one, and drawing it in braille.

use std::collections::HashSet;

use crate::basic::Family;
use crate::machine::{Picture, View};
use crate::operator::{Operator, Rom};

/// The corner and the size of the usual screen in a bordered picture.
const CORNER: (usize, usize) = (32, 24);
const SIZE: (usize, usize) = (256, 192);
/// A character that changes as the beam passes is torn, so a few strange cells are still text.
const MAX_STRANGE_CELLS: usize = 8;
/// How many looks in a row it takes to change between text and dots, so that a bad frame does not.
const PATIENCE: u8 = 5;
/// The bit of each dot in a braille character, by row and column.
const BRAILLE_BITS: [[u32; 2]; 4] = [[0, 3], [1, 4], [2, 5], [6, 7]];

/// Watches whether the display file tells the truth about the picture.
#[derive(Default)]
pub struct HiRes {
    /// The last steady picture, and whether it was of text.
    last: Option<(Picture, bool)>,
    is_on: bool,
    doubts: u8,
}

impl HiRes {
    /// The picture, if it needs dots.
    pub fn watch(&mut self, operator: &Operator) -> Option<&Picture> {
        if operator.machine().is_picture_locked() {
            let picture = operator.picture(View::Bordered);
            let is_text = match &self.last {
                Some((same, is_text)) if *same == picture => *is_text,
                _ => is_text(&picture, operator.rom(), operator.family()),
            };
            self.last = Some((picture, is_text));
            self.doubts = if is_text == self.is_on {
                self.doubts + 1
            } else {
                0
            };
            if self.doubts == PATIENCE {
                (self.is_on, self.doubts) = (!is_text, 0);
            }
        } else if operator.waiting().is_some() {
            self.is_on = false;
        }
        Some(&self.last.as_ref().filter(|_| self.is_on)?.0)
    }
}

/// A cell's pixels, the same whichever is ink and whichever paper.
fn shape(pixels: u64) -> u64 {
    pixels.min(!pixels)
}

/// Whether the ROM's characters tile the picture, at any alignment and in any colours.
fn is_text(picture: &Picture, rom: &Rom, family: Family) -> bool {
    let fonts = [rom, Rom::built_in(family)].map(Rom::font);
    let glyphs = fonts.into_iter().flat_map(|font| font.as_chunks().0);
    let shapes: HashSet<u64> = glyphs
        .map(|&rows| shape(u64::from_be_bytes(rows)))
        .collect();
    let is_strange = |&(left, top): &(usize, usize)| {
        let rows = (top..top + 8).map(|y| &picture.pixels[y * picture.width + left..][..8]);
        let paper = picture.pixels[top * picture.width + left];
        let ink = rows
            .flatten()
            .fold(0, |ink, &pixel| ink << 1 | u64::from(pixel != paper));
        !shapes.contains(&shape(ink))
    };
    (0..64).any(|alignment| {
        let (left, top) = (CORNER.0 - alignment % 8, CORNER.1 - alignment / 8);
        let row = |y| (left..CORNER.0 + SIZE.0).step_by(8).map(move |x| (x, y));
        let cells = (top..CORNER.1 + SIZE.1).step_by(8).flat_map(row);
        cells.filter(is_strange).nth(MAX_STRANGE_CELLS).is_none()
    })
}

/// The picture in braille, as large as will fit in this many characters, and whether the dots are
/// its dark pixels. They stand for whichever there are fewer of.
pub fn braille(picture: &Picture, width: usize, height: usize) -> (Vec<String>, bool) {
    let is_dark = |x: usize, y: usize| {
        let pixel = picture.pixels[(CORNER.1 + y) * picture.width + CORNER.0 + x];
        let [_, red, green, blue] = pixel.to_be_bytes().map(u32::from);
        3 * red + 6 * green + blue < 1000
    };
    let all = SIZE.0 * SIZE.1;
    let dark = (0..all)
        .filter(|at| is_dark(at % SIZE.0, at / SIZE.0))
        .count();
    let are_dots_dark = dark <= all / 2;
    // A dot stands for a square of pixels. In a line drawing any of them sets it, or lines would break.
    let side = (SIZE.0.div_ceil(2 * width.max(1))).max(SIZE.1.div_ceil(4 * height.max(1)));
    let is_sparse = dark.min(all - dark) < all / 40;
    let needed = if is_sparse {
        1
    } else {
        (side * side).div_ceil(2)
    };
    let is_dot = |x: usize, y: usize| {
        let square = (0..side * side).map(|at| (x * side + at % side, y * side + at / side));
        square
            .filter(|&(x, y)| is_dark(x, y) == are_dots_dark)
            .count()
            >= needed
    };
    let character = |column: usize, row: usize| {
        let dots = (0..8).filter(|dot| is_dot(column * 2 + dot % 2, row * 4 + dot / 2));
        let bits: u32 = dots.map(|dot| 1 << BRAILLE_BITS[dot / 2][dot % 2]).sum();
        char::from_u32(0x2800 + bits).expect("all 256 patterns are characters")
    };
    let row = |row| {
        (0..SIZE.0 / side / 2)
            .map(|column| character(column, row))
            .collect()
    };
    ((0..SIZE.1 / side / 4).map(row).collect(), are_dots_dark)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::{CLOCK_HZ, Model};
    use crate::operator::Config;

    #[test]
    fn text_is_text_on_both_machines_and_a_fine_line_is_drawn_in_dots() {
        for model in [Model::Zx81, Model::Zx80] {
            let model = Some(model);
            let mut zx = Operator::power_on(Config {
                model,
                ..Config::default()
            });
            zx.type_line("10 PRINT \"THE QUICK BROWN FOX 1234567890\"")
                .unwrap();
            zx.run_until_idle(20 * CLOCK_HZ);
            zx.run_for(CLOCK_HZ / 5);
            let mut picture = zx.picture(View::Bordered);
            assert!(is_text(&picture, zx.rom(), zx.family()));

            picture.pixels[(CORNER.1 + 98) * picture.width..][..picture.width].fill(0);
            assert!(!is_text(&picture, zx.rom(), zx.family()));
            let row = |width, height, row: usize| braille(&picture, width, height).0.remove(row);
            assert_eq!(row(80, 24, 12), "⠒".repeat(64));
            assert_eq!(row(130, 50, 24), "⠤".repeat(128));
        }
    }
}
