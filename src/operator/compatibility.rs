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

    pub(super) fn check_usr(&mut self) {
        let cpu = self.machine.cpu();
        self.check_entry(if self.family() == Family::Zx81 {
            cpu.bc
        } else {
            cpu.hl
        });
    }

    fn check_entry(&mut self, address: u16) {
        let served = self
            .rom
            .profile
            .as_ref()
            .and_then(|profile| profile.served.as_ref());
        let in_rom = usize::from(address) < self.machine.spec().model.rom_size();
        if in_rom && address != 0 && served.is_some_and(|served| !served.contains(&address)) {
            self.ask_for_original(Notice::ForeignEntry(address));
        }
    }

    fn ask_for_original(&mut self, notice: Notice) {
        let replacement = self
            .rom
            .profile
            .as_ref()
            .is_some_and(|profile| profile.served.is_some());
        if replacement && !std::mem::replace(&mut self.needs_original, true) {
            self.tell(notice);
        }
    }
}
