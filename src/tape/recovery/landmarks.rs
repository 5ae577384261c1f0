//! Patterns of bits whose place in a saved block is known, even when the bits before are lost.

use std::ops::{Range, RangeInclusive};

use super::bits::{self, heard, stops_at};
use super::draft::Draft;
use super::structure::{LAST_LINE, ROW};
use crate::basic::{END_OF_LINES, END_OF_VARIABLES, FULL_DISPLAY, Family, NEWLINE, zx81};

/// What the ROM leaves in some of the ZX81's system variables.
const VARIABLES: [(usize, [u8; 2]); 3] = [
    (zx81::MEM, (zx81::MEMBOT as u16).to_le_bytes()),
    (zx81::PR_CC, [0xBC, 0x21]),
    (zx81::PRBUFF_END - 1, [0, NEWLINE]),
];
/// The ZX80's keywords that can start a line have this code or a higher one.
const FIRST_COMMAND: u8 = 0xE6;

/// Where landmarks should be, in bits from the start of the block.
///
/// Each method looks at the bits from `at`, which as things stand would come at `place`. If they are
/// a landmark, it says how many bits must be gained before them. That has to be within `room`.
pub struct Map<'a> {
    draft: &'a Draft,
    /// The NEWLINE of the current ZX81 line.
    line_end: isize,
    program: Range<isize>,
    /// Empty unless the display file is a full one.
    display: Range<isize>,
    last_byte: isize,
}

type Room = RangeInclusive<isize>;

impl<'a> Map<'a> {
    pub fn new(draft: &'a Draft) -> Self {
        let layout = draft.family.layout();
        let place = |address: usize| draft.place(address) as isize;
        let (program_end, vars) = (draft.word(layout.program_end), draft.word(layout.vars));
        let is_full = vars == program_end + FULL_DISPLAY;
        Self {
            draft,
            line_end: place(layout.program + 3 + draft.word(layout.program + 2)),
            program: place(layout.program)..place(program_end),
            display: place(program_end)..place(if is_full { vars } else { program_end }),
            last_byte: draft.claimed_bits() as isize - 8,
        }
    }

    /// A system variable, the end of the program, a row of the display, or the end of the block.
    pub fn fixed_place(&self, at: usize, place: isize, room: &Room) -> Option<isize> {
        let (bits, is_zx81) = (&self.draft.bits, self.draft.family == Family::Zx81);
        let to = |wanted: isize| Some(wanted - place).filter(|gain| room.contains(gain));
        let pair = [bits::byte(bits, at), bits::byte(bits, at + 8)];
        if let Some(&(address, _)) = VARIABLES.iter().find(|known| is_zx81 && known.1 == pair) {
            return to(self.draft.place(address) as isize);
        }
        if pair[0] == END_OF_VARIABLES {
            // A third of all files have a byte too many, and recordings are made from them.
            let is_last = || stops_at(bits, at + 8) || stops_at(bits, at + 16);
            return to(self.last_byte).filter(|_| is_last());
        }
        if pair[0] != NEWLINE || !heard(bits.get(at..at + 8)?) {
            return None;
        }
        let ends_program = if is_zx81 {
            pair[1] == NEWLINE
        } else {
            pair[1] >= END_OF_LINES
        };
        let row = 8 * ROW;
        let is_row = bits::byte(bits, at + row) == NEWLINE
            || at >= row && bits::byte(bits, at - row) == NEWLINE;
        let row = row as isize;
        let nearest_row = self.display.start + (place - self.display.start + row / 2) / row * row;
        let by_row = to(nearest_row).filter(|_| is_row && self.display.contains(&nearest_row));
        to(self.program.end - 8).filter(|_| ends_program).or(by_row)
    }

    /// The start of a line: just after the system variables, or a NEWLINE.
    pub fn line(&mut self, at: usize, place: isize, room: &Room) -> Option<isize> {
        let (bits, family) = (&self.draft.bits, self.draft.family);
        let to = |wanted: isize| Some(wanted - place).filter(|gain| room.contains(gain));
        let byte = |ahead: usize| bits::byte(bits, at + 8 * ahead);
        let first = to(self.program.start - 8).filter(|_| family == Family::Zx81);
        if first.is_none() && (byte(0) != NEWLINE || !heard(bits.get(at..at + 8)?)) {
            return None;
        }
        let number = usize::from(u16::from_be_bytes([byte(1), byte(2)]));
        let length = bits::word(bits, at + 24);
        let is_whole = match family {
            Family::Zx81 => length > 1 && byte(4 + length) == NEWLINE,
            Family::Zx80 => (1..0x1000).contains(&number) && byte(3) >= FIRST_COMMAND,
        };
        // If the new line runs into a hole, the last one's length may still vouch for it.
        let by_length = to(self.line_end).filter(|_| family == Family::Zx81 && first.is_none());
        let in_step = [place / 8 * 8, place / 8 * 8 + 8].map(to);
        let nearest = in_step.into_iter().flatten().min_by_key(|gain| gain.abs());
        let by_shape = first.or(nearest.filter(|_| self.program.contains(&place)));
        let gain = by_length.or(by_shape.filter(|_| is_whole));
        let gain = gain.filter(|_| number <= LAST_LINE)?;
        self.line_end = place + gain + 8 * (4 + length) as isize;
        Some(gain)
    }
}
