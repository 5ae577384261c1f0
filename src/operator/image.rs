//! The program in the machine's memory.

use super::Operator;
use super::sysvars::{CDFLAG, D_FILE, DISPLAYING, NXTLIN};
use crate::basic::{Family, Image};

impl Operator {
    /// The memory that SAVE records.
    pub(super) fn block(&self) -> Vec<u8> {
        let end = self.machine.peek_word(self.sysvars().e_line);
        self.machine
            .peek_range(self.family().layout().origin as u16..end)
    }

    /// The program and its variables, as the command SAVE would record them now. None if BASIC's
    /// pointers make no sense, as before it has started.
    pub fn image(&self) -> Option<Image> {
        let (family, sysvars) = (self.family(), self.sysvars());
        let (origin, mut bytes) = (family.layout().origin as u16, self.block());
        let mut set = |address: u16, value| {
            bytes
                .get_mut(usize::from(address - origin))
                .map(|byte| *byte = value)
        };
        // A command is no INPUT, and has no next line to go on to.
        set(sysvars.flagx, 0)?;
        if family == Family::Zx81 {
            set(NXTLIN, self.machine.peek(D_FILE))?;
            set(NXTLIN + 1, self.machine.peek(D_FILE + 1))?;
            set(CDFLAG, self.machine.peek(CDFLAG) & !DISPLAYING)?;
        }
        Image::from_bytes(family, &bytes).ok()
    }
}
