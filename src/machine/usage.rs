//! Signs that a program wants hardware or firmware that is not there.

use std::collections::BTreeSet;

/// Enough stray writes to show a program that is using the addresses, not one probing them.
const STRAY_WRITES: usize = 64;
const RECENT: usize = 32;

/// What the machine has been seen to do since this was last cleared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Addresses written between the top of RAM and 7FFFh, up to [`STRAY_WRITES`] of them.
    pub(super) stray: BTreeSet<u16>,
    /// There was a write to 8000h-BFFFh, where there is no RAM.
    pub wants_high_ram: bool,
    /// The addresses of those writes, up to [`STRAY_WRITES`] of them.
    pub(super) high_stray: BTreeSet<u16>,
    /// There was a write to C000h-FFFFh, which reached the RAM at 4000h.
    pub writes_top_mirror: bool,
    /// Bit n is set if characters were drawn from the nth 512 bytes of the ROM, with no add-on
    /// answering in its place.
    pub rom_fonts: u16,
    /// Reads of the keyboard and tape port.
    pub port_reads: u64,
    /// The low bytes of the ports that have been read, and written, with no hardware there.
    pub(crate) unanswered_reads: BTreeSet<u8>,
    pub(crate) unanswered_writes: BTreeSet<u8>,
    /// The addresses in ROM that code in RAM has called or jumped to.
    pub rom_entries: BTreeSet<u16>,
    /// A cache of those, indexed by address modulo [`RECENT`], to spare most calls the look-up.
    pub(super) recent_entries: [u16; RECENT],
}

/// Whether a call or jump goes from RAM to the ROM.
#[inline(always)]
pub(super) fn is_entry(from: u16, to: u16) -> bool {
    from >= 0x4000 && to < 0x2000
}

impl Usage {
    /// Whether the program is using RAM that only a 16K pack would give.
    pub fn wants_ram_pack(&self) -> bool {
        self.stray.len() >= STRAY_WRITES
    }

    /// The same for RAM at 8000h-BFFFh.
    pub fn fills_high_ram(&self) -> bool {
        self.high_stray.len() >= STRAY_WRITES
    }

    /// A write to an address that has no memory of its own.
    pub(super) fn note_mirror_write(&mut self, address: u16) {
        match address {
            0x4000..0x8000 if !self.wants_ram_pack() => drop(self.stray.insert(address)),
            0x8000..0xC000 if !self.fills_high_ram() => {
                self.wants_high_ram = true;
                self.high_stray.insert(address);
            }
            0xC000.. => self.writes_top_mirror = true,
            _ => {}
        }
    }

    /// Whether a call or jump goes from RAM to an address in the ROM that may not have been noted.
    #[inline(always)]
    pub(super) fn is_new_entry(&self, from: u16, to: u16) -> bool {
        is_entry(from, to) && self.recent_entries[usize::from(to) % RECENT] != to
    }

    #[inline(always)]
    pub(super) fn note_transfer(&mut self, from: u16, to: u16) {
        if self.is_new_entry(from, to) {
            self.note_entry(to);
        }
    }

    #[cold]
    pub(super) fn note_entry(&mut self, address: u16) {
        self.recent_entries[usize::from(address) % RECENT] = address;
        self.rom_entries.insert(address);
    }
}
