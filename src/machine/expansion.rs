//! The edge connector: which add-on answers a port or an address, and fitting one at first use.

use super::board::Board;
use super::frame::WHITE;
use super::memory::{LOW_RAM_START, QS_CHARACTERS, QS_SOUND_DATA, RAM_START};
use super::model::{LowRam, OnDemand, Ram, SoundBoard};

/// Chroma decodes all sixteen bits.
pub(super) const CHROMA_PORT: u16 = 0x7FEF;
/// In a read this bit is low if there is colour; in a write it turns colour on.
const CHROMA_COLOUR: u8 = 0x20;
const CHROMA_ATTRIBUTES: u8 = 0x10;
/// The printer decodes only A2, but is always addressed as this.
const PRINTER_PORT: u8 = 0xFB;
const A2: u16 = 0x04;
const QS_SOUND_SELECT: u16 = QS_SOUND_DATA + 1;
/// Where the ROM's font lies, which the Quicksilva character board replaces.
pub(super) const ROM_FONT: u16 = 0x1E00;

/// Where Chroma finds a character's colours.
#[derive(Clone, Copy)]
pub(super) enum Colouring {
    ByCode,
    ByAddress,
}

impl Board {
    #[inline(always)]
    pub(super) fn colouring(&self) -> Option<Colouring> {
        let by_address = self.chroma & CHROMA_ATTRIBUTES != 0;
        (self.chroma & CHROMA_COLOUR != 0).then_some(if by_address {
            Colouring::ByAddress
        } else {
            Colouring::ByCode
        })
    }

    /// Fits what a program never asks for, but that does no harm to any other.
    pub(super) fn fit_passive_add_ons(&mut self) {
        let add_ons = &mut self.spec.add_ons;
        let on_demand = add_ons.on_demand != OnDemand::Nothing;
        add_ons.wrx |= on_demand || add_ons.chroma;
        add_ons.m1not |= on_demand && self.spec.ram > Ram::K16;
    }

    /// A read of a port that is not the keyboard's, if an add-on answers it.
    #[cold]
    pub(super) fn expansion_input(&mut self, now: u64, port: u16) -> Option<u8> {
        if self.is_chroma(port) {
            Some(!CHROMA_COLOUR)
        } else {
            self.is_printer(port).then(|| self.printer.read(now))
        }
    }

    /// A write to a port that is not one of the display's three.
    #[cold]
    pub(super) fn expansion_output(&mut self, now: u64, port: u16, value: u8) {
        if self.is_chroma(port) {
            self.chroma = value;
            let border = if self.colouring().is_some() {
                value & 0x0F
            } else {
                WHITE
            };
            self.sync.television.set_background(now, border);
        } else if port & 0x0F == 0x0F {
            // The ZON X's two revisions want opposite values of A4, and software mixes them.
            if port as u8 | 0x10 == 0xDF {
                self.demand_sound(now, SoundBoard::ZonX);
            }
            match self.spec.add_ons.sound {
                Some(SoundBoard::ZonX) if port & 0x80 != 0 => self.speaker.selected = value,
                Some(SoundBoard::ZonX) => self.speaker.write(now, value, true),
                _ => {}
            }
        } else if self.is_printer(port) {
            self.printer.write(now, value);
        }
    }

    /// A write outside the plain RAM, ending at about T-state `now`.
    #[cold]
    #[inline(never)]
    pub(super) fn write_elsewhere(&mut self, now: u64, address: u16, value: u8) {
        if !self.memory.is_ram(address) && self.spec.add_ons.on_demand == OnDemand::Everything {
            self.demand_memory(address);
        }
        if address | 1 == QS_SOUND_SELECT {
            self.write_qs_sound(now, address, value);
        } else if self.memory.home(address) != address {
            self.usage.note_mirror_write(address);
        }
        self.memory.write(address, value);
    }

    /// Characters are being drawn with I in low RAM. A bitmap there runs through one page after
    /// another, whereas fonts start on every second page.
    pub(super) fn note_low_pattern(&mut self, refresh: u16) {
        self.low_pages |= 1 << (refresh >> 8 & 0x1F);
        let pages = self.low_pages;
        if self.guessing_wiring && pages & pages >> 1 & pages >> 2 != 0 {
            self.spec.add_ons.low_ram = Some(LowRam::Wrx);
        }
    }

    fn wants_devices(&self) -> bool {
        self.spec.add_ons.on_demand != OnDemand::Nothing
    }

    fn is_chroma(&mut self, port: u16) -> bool {
        if port == CHROMA_PORT && !self.spec.add_ons.chroma && self.wants_devices() {
            self.spec.add_ons.chroma = true;
            self.wire();
        }
        port == CHROMA_PORT && self.spec.add_ons.chroma
    }

    fn is_printer(&mut self, port: u16) -> bool {
        self.spec.add_ons.printer |= port as u8 == PRINTER_PORT && self.wants_devices();
        port & A2 == 0 && self.spec.add_ons.printer
    }

    fn demand_sound(&mut self, now: u64, board: SoundBoard) {
        if self.spec.add_ons.sound.is_none() && self.wants_devices() {
            self.spec.add_ons.sound = Some(board);
            self.speaker.plug_in(now);
        }
    }

    fn write_qs_sound(&mut self, now: u64, address: u16, value: u8) {
        if self.spec.add_ons.sound == Some(SoundBoard::ZonX) {
            return;
        }
        if address == QS_SOUND_SELECT {
            self.speaker.selected = value;
            return;
        }
        if self.speaker.is_voicing() {
            self.demand_sound(now, SoundBoard::Quicksilva);
        }
        self.speaker
            .write(now, value, self.spec.add_ons.sound.is_some());
    }

    fn demand_memory(&mut self, address: u16) {
        if (LOW_RAM_START..RAM_START).contains(&address) {
            self.spec.add_ons.low_ram = Some(LowRam::Chr128);
        } else if QS_CHARACTERS.contains(&address) {
            // Its switch is thrown now, so it starts with the ROM's font in both halves.
            self.spec.add_ons.qs_characters = true;
            let font = usize::from(ROM_FONT)..usize::from(LOW_RAM_START);
            for half in QS_CHARACTERS.step_by(font.len()) {
                self.memory
                    .bytes_mut()
                    .copy_within(font.clone(), half.into());
            }
        } else {
            return;
        }
        self.wire();
    }
}
