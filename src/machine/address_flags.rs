//! Flags for each address, so that one look-up tells the fast bus whether it may go on there.

use std::ops::RangeInclusive;

use super::memory::{LOW_RAM_START, Memory, PAGE};

/// Somebody wants the machine to stop on arriving here.
const STOP: u8 = 1;
/// An instruction here may be a display fetch, or lie in a mirror.
const NEEDS_EXACT_BUS: u8 = 2;
/// A write here is only a store: this is no ROM, mirror or device.
const PLAIN_RAM: u8 = 4;
/// Somebody wants the machine to stop after a write here.
const WRITE_STOP: u8 = 8;
/// It would be [`PLAIN_RAM`], but for its [`WRITE_STOP`].
const STOPPED_RAM: u8 = 16;
/// The byte that shows here is kept at another address.
const MIRROR: u8 = 32;
const MAX_INSTRUCTION_BYTES: usize = 4;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct AddressFlags {
    flags: [u8; 0x10000],
    /// How many stops are where a display file can be run.
    high_stops: usize,
    /// These take effect at the next [`AddressFlags::mark`].
    pub write_stops: Vec<RangeInclusive<u16>>,
}

impl AddressFlags {
    pub const EMPTY: Self = Self {
        flags: [0; 0x10000],
        high_stops: 0,
        write_stops: Vec::new(),
    };

    /// Sets the flags for this memory map. Add-ons must see writes to the `watched` addresses, and
    /// the ULA takes over fetches from `display_from` up.
    pub fn mark(&mut self, memory: &Memory, watched: &[u16], display_from: u16) {
        let is_home = |address: usize| memory.home(address as u16) == address as u16;
        let exact_flag = |start: usize| {
            if start >= display_from.into() || !is_home(start) {
                NEEDS_EXACT_BUS
            } else {
                0
            }
        };
        for (start, flags) in (0..).step_by(PAGE).zip(self.flags.chunks_exact_mut(PAGE)) {
            let ram = if is_home(start) && memory.is_ram(start as u16) {
                PLAIN_RAM
            } else {
                0
            };
            let mirror = if is_home(start) { 0 } else { MIRROR };
            let page_flags = ram | mirror | exact_flag(start);
            flags
                .iter_mut()
                .for_each(|flags| *flags = *flags & STOP | page_flags);
            let tail = &mut flags[PAGE + 1 - MAX_INSTRUCTION_BYTES..];
            tail.iter_mut()
                .for_each(|flags| *flags |= exact_flag(start + PAGE));
        }
        for &address in watched {
            self.flags[usize::from(address)] &= !PLAIN_RAM;
        }
        for address in self.write_stops.iter().cloned().flatten() {
            let flags = &mut self.flags[usize::from(address)];
            if *flags & PLAIN_RAM != 0 {
                *flags ^= PLAIN_RAM | STOPPED_RAM;
            }
            *flags |= WRITE_STOP;
        }
    }

    pub fn is_write_stop(&self, address: u16) -> bool {
        self.flags[usize::from(address)] & WRITE_STOP != 0
    }

    pub fn is_stopped_ram(&self, address: u16) -> bool {
        self.flags[usize::from(address)] & STOPPED_RAM != 0
    }

    #[inline(always)]
    pub fn is_plain_ram(&self, address: u16) -> bool {
        self.flags[usize::from(address)] & PLAIN_RAM != 0
    }

    /// Whether a write here is simply lost. No add-on that allows shortcuts heeds one to the ROM.
    #[inline(always)]
    pub fn is_plain_rom(&self, address: u16) -> bool {
        address < LOW_RAM_START && self.flags[usize::from(address)] & (PLAIN_RAM | WRITE_STOP) == 0
    }

    #[inline(always)]
    pub fn is_mirror(&self, address: u16) -> bool {
        self.flags[usize::from(address)] & MIRROR != 0
    }

    pub fn set_stop(&mut self, address: u16, stop: bool) {
        if self.is_stop(address) != stop {
            self.flags[usize::from(address)] ^= STOP;
            if address >= 0x8000 {
                self.high_stops = if stop {
                    self.high_stops + 1
                } else {
                    self.high_stops - 1
                };
            }
        }
    }

    #[inline(always)]
    pub fn is_stop(&self, address: u16) -> bool {
        self.flags[usize::from(address)] & STOP != 0
    }

    #[inline(always)]
    pub fn needs_exact_bus(&self, address: u16) -> bool {
        self.flags[usize::from(address)] & NEEDS_EXACT_BUS != 0
    }

    /// Whether the fast bus may go on to an instruction here.
    #[inline(always)]
    pub fn is_clear(&self, address: u16) -> bool {
        self.flags[usize::from(address)] & (STOP | NEEDS_EXACT_BUS) == 0
    }

    #[inline(always)]
    pub fn has_high_stops(&self) -> bool {
        self.high_stops != 0
    }
}
