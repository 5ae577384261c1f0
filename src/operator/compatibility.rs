//! Noticing a program that only Sinclair's own ROM can serve.

use super::{Notice, Operator};
use crate::basic::Family;

impl Operator {
    pub(super) fn tick_compatibility(&mut self) {
        for address in std::mem::take(&mut self.machine.usage().rom_entries) {
            self.check_entry(address);
        }
        // The font is the ROM's last 512 bytes.
        let font = self.machine.spec().model.rom_size() / 512 - 1;
        if self.machine.usage().rom_fonts & ((1 << font) - 1) != 0 {
            self.ask_for_original(Notice::PseudoHiRes);
        }
    }

    /// Where USR is going, at the moment that it enters the user's code.
    pub(crate) fn usr_address(&self) -> u16 {
        match self.family() {
            Family::Zx81 => self.machine.cpu().bc,
            Family::Zx80 => self.machine.cpu().hl,
        }
    }

    pub(super) fn check_entry(&mut self, address: u16) {
        let served = self.rom.served();
        let in_rom = usize::from(address) < self.machine.spec().model.rom_size();
        if in_rom && address != 0 && served.is_some_and(|served| !served.contains(&address)) {
            self.ask_for_original(Notice::ForeignEntry(address));
        }
    }

    fn ask_for_original(&mut self, notice: Notice) {
        if self.rom.served().is_some() && !std::mem::replace(&mut self.needs_original, true) {
            self.tell(notice);
        }
    }
}
