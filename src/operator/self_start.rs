//! ZX80 programs that start themselves.
//!
//! A ZX80 has no way to start a program from tape, but some get their listing run as code when it is
//! first displayed. The editor has then begun to wait, and will never take a key.

use super::Operator;
use super::launch::Stage;
use super::setup::USUAL_RAMTOP;
use crate::basic::{Family, Image};
use crate::machine::RAM_START;

impl Operator {
    /// Whether the first frame of the wait that has just begun will run the program.
    pub(super) fn is_about_to_self_start(&self) -> bool {
        self.family() == Family::Zx80
            && self
                .image()
                .as_ref()
                .is_some_and(Image::starts_from_listing)
    }

    /// The forms of the trick that cannot be told from the bytes show in what the processor does.
    pub(super) fn notice_self_start(&mut self) {
        if self.family() != Family::Zx80 || !matches!(self.stage, Stage::Loaded | Stage::Starting) {
            return;
        }
        let is_in_ram = (RAM_START..USUAL_RAMTOP as u16).contains(&self.machine.cpu().pc);
        let usage = self.machine.usage();
        if is_in_ram || !usage.rom_entries.is_empty() || usage.wants_ram_pack() {
            if self.stage == Stage::Starting {
                self.typist.start_again();
                self.typist.jobs.pop_front();
                self.forget_start_notice();
            }
            (self.stage, self.editor.waiting) = (Stage::Done, None);
            self.drive_matrix();
        }
    }
}
