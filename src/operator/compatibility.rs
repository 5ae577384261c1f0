//! Noticing a program that only Sinclair's own ROM can serve.

use super::{Notice, Operator, TICK};
use crate::basic::Family;
use crate::machine::{CLOCK_HZ, Picture, View};

/// Lines for which an edge must run straight down to be part of a stripe.
const STRIPE_LENGTH: usize = 4;
/// A picture is striped if more than one pixel in this many is on the edge of a stripe.
const STRIPED: usize = 16;

/// Whether pseudo hi-res has been drawn with the wrong patterns: the code that was meant to be blank
/// then fills the background with stripes. A program that searches the ROM for its patterns has none,
/// nor has one that shows the ROM's bytes as static.
fn is_striped(picture: &Picture) -> bool {
    let Picture { width, pixels, .. } = picture;
    let lines: Vec<&[u32]> = pixels.chunks(*width).collect();
    let edges = |band: &[&[u32]]| {
        let runs_down = |&x: &usize| {
            band.iter()
                .all(|line| line[x - 1..=x] == band[0][x - 1..=x])
        };
        (1..*width)
            .filter(|&x| band[0][x - 1] != band[0][x])
            .filter(runs_down)
            .count()
    };
    let edges: usize = lines.chunks(STRIPE_LENGTH).map(edges).sum();
    edges * STRIPE_LENGTH * STRIPED > pixels.len()
}

impl Operator {
    /// Whether the program has been seen to do something that only Sinclair's ROM serves.
    pub fn is_original_rom_advised(&self) -> bool {
        self.needs_original
    }

    pub(super) fn tick_compatibility(&mut self) {
        for address in std::mem::take(&mut self.machine.usage().rom_entries) {
            self.check_entry(address);
        }
        // Once a second is enough to look at the picture.
        if self.machine.now() % CLOCK_HZ < TICK {
            self.check_picture();
        }
    }

    fn check_picture(&mut self) {
        // The font is the ROM's last 512 bytes.
        let font = self.machine.spec().model.rom_size() / 512 - 1;
        let pages = std::mem::take(&mut self.machine.usage().rom_fonts);
        let may_matter = self.rom.served().is_some() && !self.needs_original;
        if may_matter && pages & ((1 << font) - 1) != 0 && is_striped(&self.picture(View::Bordered))
        {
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
        if self.check_add_on_entry(address) {
            return;
        }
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
