//! The program in the machine's memory.

use super::Operator;
use super::sysvars::{CDFLAG, D_FILE, DISPLAYING, NXTLIN};
use crate::basic::{Family, Image};
use crate::tape::{self, MAX_NAME_LENGTH, Program};

impl Operator {
    /// The memory that SAVE records.
    fn block(&self) -> Vec<u8> {
        let end = self.machine.peek_word(self.sysvars().e_line);
        self.machine
            .peek_range(self.family().layout().origin as u16..end)
    }

    /// The name at `address`, if the machine's programs have names.
    pub(super) fn name_at(&self, address: u16) -> Option<Vec<u8>> {
        let codes =
            (self.machine).peek_range(address..address.saturating_add(MAX_NAME_LENGTH as u16));
        let name = tape::split_name(&codes)?.0;
        (self.family() == Family::Zx81).then_some(name)
    }

    /// What the ROM's SAVE, which is just starting, will record.
    pub(super) fn program_to_save(&self) -> Option<Program> {
        let name = match self.family() {
            Family::Zx81 => self.name_at(self.machine.cpu().hl)?,
            Family::Zx80 => Vec::new(),
        };
        let image = Image::from_bytes(self.family(), &self.block()).ok()?;
        Some(Program { name, image })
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
        // SAVE as a command is not inside an INPUT, and has no next line to go on to.
        set(sysvars.flagx, 0)?;
        if family == Family::Zx81 {
            set(NXTLIN, self.machine.peek(D_FILE))?;
            set(NXTLIN + 1, self.machine.peek(D_FILE + 1))?;
            set(CDFLAG, self.machine.peek(CDFLAG) & !DISPLAYING)?;
        }
        Image::from_bytes(family, &bytes).ok()
    }
}
