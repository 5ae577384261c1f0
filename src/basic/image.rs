//! A program as SAVE writes it: one block of memory, from the system variables to the end of the
//! BASIC variables.
//!
//! ```text
//! ZX81  4009 system variables | 407D program | D_FILE display | VARS variables 80 | E_LINE
//! ZX80  4000 system variables | 4028 program |                  VARS variables 80 | E_LINE
//! ```
//!
//! Machine code may lie anywhere in the block, even over the pointers, so the bytes are kept
//! untouched and every reader here copes with nonsense.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Family;
use super::charset::NEWLINE;
use super::program::{END_OF_LINES, Lines};
use super::variables::{END_OF_VARIABLES, Value, Variable, variables};

const RAM_START: usize = 0x4000;
/// Room that BASIC needs above the block for its stacks, before it will run a line.
const WORKING_ROOM: usize = 64;
const ROWS: usize = 24;
const COLUMNS: usize = 32;
pub const FULL_DISPLAY: usize = 1 + ROWS * (COLUMNS + 1);
/// Archives pad a file to a multiple of 128 bytes, or add a few dozen.
const MOST_PADDING: usize = 256;

/// Addresses of the ZX81's system variables.
pub mod zx81 {
    pub const VERSN: usize = 0x4009;
    pub const D_FILE: usize = 0x400C;
    pub const DF_CC: usize = 0x400E;
    pub const VARS: usize = 0x4010;
    pub const E_LINE: usize = 0x4014;
    pub const CH_ADD: usize = 0x4016;
    pub const STKBOT: usize = 0x401A;
    pub const STKEND: usize = 0x401C;
    pub const MEM: usize = 0x401F;
    pub const DF_SZ: usize = 0x4022;
    pub const LAST_K: usize = 0x4025;
    pub const MARGIN: usize = 0x4028;
    pub const NXTLIN: usize = 0x4029;
    pub const T_ADDR: usize = 0x4030;
    pub const FRAMES: usize = 0x4034;
    pub const PR_CC: usize = 0x4038;
    pub const S_POSN: usize = 0x4039;
    pub const CDFLAG: usize = 0x403B;
    pub const PRBUFF_END: usize = 0x405C;
    pub const MEMBOT: usize = 0x405D;
    pub const PROGRAM: usize = 0x407D;
}

/// Addresses of the ZX80's system variables.
pub mod zx80 {
    pub const ERR_NR: usize = 0x4000;
    pub const FLAGS: usize = 0x4001;
    pub const PPC: usize = 0x4002;
    pub const P_PTR: usize = 0x4004;
    pub const VARS: usize = 0x4008;
    pub const E_LINE: usize = 0x400A;
    pub const D_FILE: usize = 0x400C;
    pub const DF_EA: usize = 0x400E;
    pub const DF_END: usize = 0x4010;
    pub const DF_SZ: usize = 0x4012;
    pub const S_POSN: usize = 0x4024;
    pub const PROGRAM: usize = 0x4028;
}

/// The addresses that both families have.
pub struct Layout {
    pub origin: usize,
    pub program: usize,
    /// The pointer to the end of the program.
    pub program_end: usize,
    pub vars: usize,
    pub e_line: usize,
}

impl Family {
    pub(crate) fn layout(self) -> Layout {
        match self {
            Self::Zx81 => Layout {
                origin: zx81::VERSN,
                program: zx81::PROGRAM,
                program_end: zx81::D_FILE,
                vars: zx81::VARS,
                e_line: zx81::E_LINE,
            },
            Self::Zx80 => Layout {
                origin: zx80::ERR_NR,
                program: zx80::PROGRAM,
                program_end: zx80::VARS,
                vars: zx80::VARS,
                e_line: zx80::E_LINE,
            },
        }
    }
}

/// Bytes seen at the addresses that they load to.
#[derive(Clone, Copy)]
struct Block<'a> {
    family: Family,
    bytes: &'a [u8],
}

impl<'a> Block<'a> {
    /// As much of `start..end` as the block holds.
    fn slice(self, start: usize, end: usize) -> &'a [u8] {
        let origin = self.family.layout().origin;
        let end = end.saturating_sub(origin).min(self.bytes.len());
        let start = start.checked_sub(origin).unwrap_or(end);
        self.bytes.get(start..end).unwrap_or_default()
    }

    fn byte(self, address: usize) -> Option<u8> {
        self.slice(address, address + 1).first().copied()
    }

    /// The word at `address`, or 0 if the block ends before it.
    fn word(self, address: usize) -> usize {
        let word = self.slice(address, address + 2).first_chunk();
        word.map_or(0, |&word| u16::from_le_bytes(word).into())
    }

    fn has_pointers_in_order(self) -> bool {
        let layout = self.family.layout();
        let [program_end, vars, e_line] =
            [layout.program_end, layout.vars, layout.e_line].map(|at| self.word(at));
        [layout.program, program_end, vars, e_line].is_sorted() && vars < e_line
    }

    /// Whether the system variables are all there, and look as BASIC leaves them.
    fn is_orderly(self) -> bool {
        let layout = self.family.layout();
        let e_line = self.word(layout.e_line);
        // Three pointers are in order by chance in many a text file, so ask for one sign more.
        let usual_start = match self.family {
            Family::Zx81 => 0,
            Family::Zx80 => 0xFF,
        };
        let second_sign = self.byte(layout.origin) == Some(usual_start)
            || self.byte(e_line.saturating_sub(1)) == Some(END_OF_VARIABLES);
        self.byte(layout.program - 1).is_some() && self.has_pointers_in_order() && second_sign
    }
}

/// Why some bytes make no [`Image`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImageError {
    #[error("it is empty")]
    Empty,
    #[error("it is not a {0} program: it does not start with the {0}'s system variables")]
    NotAProgram(Family),
    #[error("the program is {excess} bytes too big for {ram_kb}K of memory")]
    TooBig { excess: usize, ram_kb: u8 },
}

/// A saved program with its variables. Clones share the bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Image {
    family: Family,
    bytes: Arc<[u8]>,
    /// The memory that a listing asked for. No tape format has room for it.
    asked_ram_kb: Option<u8>,
}

#[derive(Serialize, Deserialize)]
struct Stored(Family, #[serde(with = "serde_bytes")] Vec<u8>, Option<u8>);

impl From<Stored> for Image {
    fn from(Stored(family, bytes, asked_ram_kb): Stored) -> Self {
        Self {
            family,
            bytes: bytes.into(),
            asked_ram_kb,
        }
    }
}

impl From<Image> for Stored {
    fn from(image: Image) -> Self {
        Self(image.family, image.bytes.to_vec(), image.asked_ram_kb)
    }
}

/// What goes into a new image.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Contents<'a> {
    pub program: &'a [u8],
    /// Without the closing byte.
    pub variables: &'a [u8],
    /// The offset in `program` of the line at which a ZX81 starts by itself.
    pub start: Option<usize>,
}

impl Image {
    /// How many bytes LOAD reads of a block that starts with `bytes`: it stops at the E_LINE that
    /// it has just loaded. `None` if E_LINE is missing, or points before itself.
    pub fn saved_length(family: Family, bytes: &[u8]) -> Option<usize> {
        let layout = family.layout();
        let e_line = Block { family, bytes }.word(layout.e_line);
        (e_line >= layout.e_line + 2).then(|| e_line - layout.origin)
    }

    /// Takes the block that `bytes` start with. Any surplus is dropped, and a block that is cut
    /// short is padded: compare with [`Image::saved_length`] to warn of that.
    pub fn from_bytes(family: Family, bytes: &[u8]) -> Result<Self, ImageError> {
        if bytes.is_empty() {
            return Err(ImageError::Empty);
        }
        // Where code lies over the other pointers, the length is the only evidence left.
        let length = Self::saved_length(family, bytes)
            .filter(|&length| {
                (length..length + MOST_PADDING).contains(&bytes.len())
                    || Block { family, bytes }.is_orderly()
            })
            .ok_or(ImageError::NotAProgram(family))?;
        let mut block = bytes[..length.min(bytes.len())].to_vec();
        block.resize(length, END_OF_VARIABLES);
        Ok(Stored(family, block, None).into())
    }

    /// The image that a machine with `ram_kb` of memory would save, with this program area and no
    /// variables.
    pub fn from_program(family: Family, program: &[u8], ram_kb: u8) -> Result<Self, ImageError> {
        let contents = Contents {
            program,
            ..Contents::default()
        };
        Self::build(family, contents, ram_kb)
    }

    pub(super) fn build(
        family: Family,
        contents: Contents,
        ram_kb: u8,
    ) -> Result<Self, ImageError> {
        let layout = family.layout();
        let program_end = layout.program + contents.program.len();
        let end_with = |display: usize| program_end + display + contents.variables.len() + 1;
        // A full display file is all that tells a later reader that 1K is not enough.
        let display = match family {
            Family::Zx80 => Vec::new(),
            Family::Zx81 if ram_kb > 1 && end_with(FULL_DISPLAY) <= limit(ram_kb) => {
                display_file(COLUMNS)
            }
            Family::Zx81 => display_file(0),
        };
        let e_line = end_with(display.len());
        if e_line > limit(ram_kb) {
            let excess = e_line - limit(ram_kb);
            return Err(ImageError::TooBig { excess, ram_kb });
        }
        let vars = program_end + display.len();
        let next_line = contents.start.map_or(program_end, |at| layout.program + at);
        let words: &[(usize, usize)] = match family {
            Family::Zx81 => &[
                (zx81::D_FILE, program_end),
                (zx81::DF_CC, program_end + 1),
                (zx81::VARS, vars),
                (zx81::E_LINE, e_line),
                (zx81::CH_ADD, next_line - 1),
                (zx81::STKBOT, e_line),
                (zx81::STKEND, e_line),
                (zx81::MEM, zx81::MEMBOT),
                (zx81::DF_SZ, 2),
                (zx81::LAST_K, 0xFFFF),
                (zx81::MARGIN, 55),
                (zx81::NXTLIN, next_line),
                (zx81::T_ADDR, 0x0C8D),
                (zx81::FRAMES, 0xFFFF),
                (zx81::PR_CC, 0xBC),
                (zx81::S_POSN, ROWS << 8 | (COLUMNS + 1)),
                (zx81::CDFLAG, 0x40),
                (zx81::PRBUFF_END, NEWLINE as usize),
            ],
            Family::Zx80 => &[
                (zx80::ERR_NR, 0xFF),
                (zx80::FLAGS, 0x04),
                (zx80::PPC, 0xFFFE),
                (zx80::P_PTR, e_line),
                (zx80::VARS, vars),
                (zx80::E_LINE, e_line),
                (zx80::D_FILE, e_line + 2),
                (zx80::DF_EA, e_line + 3),
                (zx80::DF_END, e_line + 3),
                (zx80::DF_SZ, 2),
                (zx80::S_POSN, (ROWS - 1) << 8 | (COLUMNS + 1)),
            ],
        };
        // In rising order, so the empty high half of a one-byte variable gives way to its neighbour.
        let mut bytes = vec![0; layout.program - layout.origin];
        for &(address, value) in words {
            bytes[address - layout.origin..][..2].copy_from_slice(&(value as u16).to_le_bytes());
        }
        bytes.extend(
            [
                contents.program,
                &display,
                contents.variables,
                &[END_OF_VARIABLES],
            ]
            .concat(),
        );
        Ok(Stored(family, bytes, Some(ram_kb)).into())
    }

    fn block(&self) -> Block<'_> {
        Block {
            family: self.family,
            bytes: &self.bytes,
        }
    }

    pub fn family(&self) -> Family {
        self.family
    }

    /// The address that the first byte loads to.
    pub fn origin(&self) -> u16 {
        self.family.layout().origin as u16
    }

    /// The whole block, which is also the content of a .P or .O file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The program area.
    pub fn program(&self) -> &[u8] {
        let (block, layout) = (self.block(), self.family.layout());
        block.slice(layout.program, block.word(layout.program_end))
    }

    /// The variables area, with its closing 80h.
    pub fn variables(&self) -> &[u8] {
        let (block, layout) = (self.block(), self.family.layout());
        block.slice(block.word(layout.vars), block.word(layout.e_line))
    }

    /// The lines of the program, as far as they are whole.
    pub fn lines(&self) -> Lines<'_> {
        Lines::new(self.family, self.program())
    }

    /// Whether the program runs as soon as it has loaded.
    pub fn autostarts(&self) -> bool {
        let block = self.block();
        let next_line = block.byte(block.word(zx81::NXTLIN));
        self.family == Family::Zx81 && next_line.is_some_and(|high| high < END_OF_LINES)
    }

    /// Whether a ZX80 program starts as soon as it is listed. In place of a keyword, its first line
    /// has an instruction that loads H or L, and so sends the display off into its machine code.
    pub fn starts_from_listing(&self) -> bool {
        self.family == Family::Zx80 && matches!(self.program(), [_, _, 0x60..=0x6F, ..])
    }

    /// Where in the program area it starts by itself, if it does.
    pub(super) fn autostart_offset(&self) -> Option<usize> {
        self.block()
            .word(zx81::NXTLIN)
            .checked_sub(zx81::PROGRAM)
            .filter(|_| self.autostarts())
    }

    pub(super) fn has_pointers_in_order(&self) -> bool {
        self.block().has_pointers_in_order()
    }

    /// The memory to run it in: what its listing asked for; else 1K if it could have been saved
    /// from 1K; else the least of 16K, 32K and 48K that holds it.
    pub fn ram_kb(&self) -> u8 {
        let block = self.block();
        let end = self.family.layout().origin + self.bytes.len();
        let full_display = self.family == Family::Zx81
            && block.word(zx81::VARS) >= block.word(zx81::D_FILE) + FULL_DISPLAY
            && block.word(zx81::VARS) < end;
        let holds = |&ram_kb: &u8| end <= limit(ram_kb) && !(ram_kb == 1 && full_display);
        (self.asked_ram_kb).unwrap_or_else(|| [1, 16, 32].into_iter().find(holds).unwrap_or(48))
    }

    /// The command that starts the program without losing data that was saved with it, or `None`
    /// if it starts itself.
    pub fn start_command(&self) -> Option<String> {
        if self.autostarts() || self.starts_from_listing() {
            return None;
        }
        let family = self.family;
        let is = |body: &[u8], word| body.first().is_some_and(|&code| family.spells(code, word));
        let is_dimensioned = |array: &Variable| {
            let mut pairs = self.lines().flat_map(|line| line.body.windows(2));
            pairs.any(|pair| is(pair, "DIM") && family.glyph(pair[1]) == array.name)
        };
        let mut saved = variables(family, self.variables());
        let (go_to, needs_variables) = match family {
            Family::Zx81 => ("GOTO", saved.next().is_some()),
            Family::Zx80 => (
                "GO TO",
                saved.any(|variable| {
                    matches!(variable.value, Value::Array { .. }) && !is_dimensioned(&variable)
                }),
            ),
        };
        Some(match self.lines().find(|line| !is(line.body, "REM")) {
            Some(first) if is(first.body, "SAVE") => format!("{go_to} {}", first.number + 1),
            Some(first) if needs_variables => format!("{go_to} {}", first.number.min(1)),
            None if needs_variables => format!("{go_to} 1"),
            _ => "RUN".into(),
        })
    }
}

/// The highest E_LINE that leaves BASIC room to work in `ram_kb` of memory.
fn limit(ram_kb: u8) -> usize {
    (RAM_START + usize::from(ram_kb) * 1024).min(0x1_0000) - WORKING_ROOM
}

/// A blank ZX81 display file with rows of this many spaces.
fn display_file(columns: usize) -> Vec<u8> {
    let row = [vec![0; columns], vec![NEWLINE]].concat();
    [vec![NEWLINE], row.repeat(ROWS)].concat()
}
