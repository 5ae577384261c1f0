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

use super::Family;
use super::program::Lines;
use super::variables::END_OF_VARIABLES;

/// Archives pad a file to a multiple of 128 bytes, or add a few dozen.
pub const MAX_PADDING: usize = 256;

/// Bytes seen at the addresses that they load to.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    family: Family,
    bytes: &'a [u8],
}

impl<'a> Block<'a> {
    /// As much of `start..end` as the block holds.
    pub(crate) fn slice(self, start: usize, end: usize) -> &'a [u8] {
        let origin = self.family.layout().origin;
        let end = end.saturating_sub(origin).min(self.bytes.len());
        let start = start.checked_sub(origin).unwrap_or(end);
        self.bytes.get(start..end).unwrap_or_default()
    }

    pub(super) fn byte(self, address: usize) -> Option<u8> {
        self.slice(address, address + 1).first().copied()
    }

    /// The word at `address`, or 0 if the block ends before it.
    pub(crate) fn word(self, address: usize) -> usize {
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
        let second_sign = self.byte(layout.origin) == Some(self.family.facts().first_saved_byte)
            || self.byte(e_line.saturating_sub(1)) == Some(END_OF_VARIABLES);
        self.byte(layout.program - 1).is_some() && self.has_pointers_in_order() && second_sign
    }
}

/// Why some bytes make no [`Image`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what it means")]
pub enum ImageError {
    #[error("it is empty")]
    Empty,
    #[error("it is not a {0} program: it does not start with the {0}'s system variables")]
    NotAProgram(Family),
    #[error("the program is {excess} bytes too big for {ram_kb}K of memory")]
    TooBig { excess: usize, ram_kb: u8 },
}

/// A saved program with its variables. Clones share the bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    family: Family,
    bytes: Arc<[u8]>,
    /// The memory that a listing asked for. No tape format has room for it.
    pub(crate) asked_ram_kb: Option<u8>,
    /// Whether its listing states an exact size, so that the memory must not grow.
    pub(crate) states_ram: bool,
}

impl Image {
    pub(crate) fn new(family: Family, bytes: Vec<u8>, asked_ram_kb: Option<u8>) -> Self {
        Self {
            family,
            bytes: bytes.into(),
            asked_ram_kb,
            states_ram: false,
        }
    }

    /// How many bytes LOAD reads of a block that starts with `bytes`: it stops at the E_LINE that
    /// it has just loaded. `None` if E_LINE is missing, or points before itself.
    pub(crate) fn saved_length(family: Family, bytes: &[u8]) -> Option<usize> {
        let layout = family.layout();
        let e_line = Block { family, bytes }.word(layout.e_line);
        (e_line >= layout.e_line + 2).then(|| e_line - layout.origin)
    }

    /// Takes the block that `bytes` start with. Any surplus is dropped, and a block that is cut
    /// short is padded.
    pub fn from_bytes(family: Family, bytes: &[u8]) -> Result<Self, ImageError> {
        if bytes.is_empty() {
            return Err(ImageError::Empty);
        }
        // Where code lies over the other pointers, the length is the only evidence left.
        let length = Self::saved_length(family, bytes)
            .filter(|&length| {
                (length..length + MAX_PADDING).contains(&bytes.len())
                    || Block { family, bytes }.is_orderly()
            })
            .ok_or(ImageError::NotAProgram(family))?;
        let mut block = bytes[..length.min(bytes.len())].to_vec();
        block.resize(length, END_OF_VARIABLES);
        Ok(Self::new(family, block, None))
    }

    pub(crate) fn block(&self) -> Block<'_> {
        Block {
            family: self.family,
            bytes: &self.bytes,
        }
    }

    /// The BASIC that it is for.
    pub fn family(&self) -> Family {
        self.family
    }

    /// The address that the first byte loads to.
    pub(crate) fn origin(&self) -> u16 {
        self.family.layout().origin as u16
    }

    /// The address after its last byte, which is the E_LINE that it was saved with.
    pub(crate) fn end(&self) -> usize {
        self.family.layout().origin + self.bytes.len()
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

    /// The system variables.
    pub(super) fn system(&self) -> &[u8] {
        let layout = self.family.layout();
        self.block().slice(layout.origin, layout.program)
    }

    /// What lies between the program and its variables: a ZX81's display file, or nothing.
    pub(crate) fn screen(&self) -> &[u8] {
        let (block, layout) = (self.block(), self.family.layout());
        block.slice(block.word(layout.program_end), block.word(layout.vars))
    }

    /// The lines of the program, as far as they are whole.
    pub(crate) fn lines(&self) -> Lines<'_> {
        Lines::new(self.family, self.program())
    }

    /// Whether its areas are in order, and the variables end in 80h.
    #[cfg(feature = "frontend")]
    pub(crate) fn is_closed(&self) -> bool {
        self.has_pointers_in_order() && self.bytes.last() == Some(&END_OF_VARIABLES)
    }

    pub(super) fn has_pointers_in_order(&self) -> bool {
        self.block().has_pointers_in_order()
    }
}
