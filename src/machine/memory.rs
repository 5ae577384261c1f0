//! The memory map.
//!
//! The bare board decodes A14 alone, so ROM and RAM show at many addresses. Each byte is kept once,
//! at its lowest address, and a table folds the mirrors on to it a kilobyte at a time.

use std::ops::RangeInclusive;

use super::model::{Model, Ram, Spec};

/// Where the RAM that BASIC uses begins.
pub const RAM_START: u16 = 0x4000;
pub(super) const LOW_RAM_START: u16 = 0x2000;
pub(super) const PAGE: usize = 0x400;
const PAGES: usize = 64;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Memory {
    bytes: [u8; 0x10000],
    map: Map,
}

#[derive(Clone, PartialEq, Eq)]
struct Map {
    /// For each page, what to XOR an address with to reach the byte's own address.
    folds: [u16; PAGES],
    /// A bit for each page that has RAM of its own.
    ram: u64,
}

/// What add-ons do to the memory map.
#[derive(Default)]
pub(super) struct Claims {
    /// A bit for each page that has RAM of its own.
    ram: u64,
    /// The same for a second ROM, which hides any RAM.
    rom: u64,
    /// Addresses whose writes must reach an add-on, even where there is RAM.
    pub watched: Vec<u16>,
}

impl Claims {
    /// Puts RAM in these whole pages.
    pub fn add_ram(&mut self, addresses: RangeInclusive<u16>) {
        self.ram |= page_bits(addresses);
    }

    /// Puts ROM in these whole pages.
    pub fn add_rom(&mut self, addresses: RangeInclusive<u16>) {
        self.rom |= page_bits(addresses);
    }
}

fn page_bits(addresses: RangeInclusive<u16>) -> u64 {
    (addresses.step_by(PAGE)).fold(0, |bits, address| bits | page_bit(address))
}

#[inline(always)]
fn page_bit(address: u16) -> u64 {
    1 << (usize::from(address) / PAGE)
}

impl Memory {
    pub const EMPTY: Self = Self {
        bytes: [0; 0x10000],
        map: Map {
            folds: [0; PAGES],
            ram: 0,
        },
    };

    /// The ZX80's 4K ROM leaves the rest of its 8K empty. In the socket for an 8K ROM, it shows twice.
    pub fn fit_rom(&mut self, model: Model, rom: &[u8]) {
        let socket = &mut self.bytes[..usize::from(LOW_RAM_START)];
        let length = rom.len().min(socket.len());
        socket.fill(model.idle_bus());
        socket[..length].copy_from_slice(&rom[..length]);
        if length * 2 == model.rom_size() {
            socket.copy_within(..length, length);
        }
    }

    /// Wires the address decoder.
    pub fn decode(&mut self, spec: &Spec, claims: &mut Claims) {
        let start = if spec.ram == Ram::K56 {
            LOW_RAM_START
        } else {
            RAM_START
        };
        claims.add_ram(start..=(spec.ram.top() - 1) as u16);
        self.map.ram = claims.ram & !claims.rom;
        let has_own = |address| (claims.ram | claims.rom) & page_bit(address) != 0;
        // An add-on's RAM pack takes the place of a smaller RAM.
        let kb = if has_own(0x7FFF) { 16 } else { spec.ram.kb() };
        let ram_mask = (kb * 1024 - 1) as u16;
        for (page, fold) in self.map.folds.iter_mut().enumerate() {
            let address = (page * PAGE) as u16;
            let home = if has_own(address) {
                address
            } else if address & 0x4000 != 0 {
                RAM_START | address & ram_mask
            } else if has_own(address & 0x3FFF) {
                address & 0x3FFF
            } else {
                address & 0x1FFF
            };
            *fold = address ^ home;
        }
    }

    /// The address at which the byte seen at `address` is kept.
    #[inline(always)]
    pub fn home(&self, address: u16) -> u16 {
        address ^ self.map.folds[usize::from(address) / PAGE]
    }

    #[inline(always)]
    pub fn is_ram(&self, address: u16) -> bool {
        self.map.ram & page_bit(self.home(address)) != 0
    }

    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        self.bytes[usize::from(self.home(address))]
    }

    /// Writes to ROM are lost.
    #[inline(always)]
    pub fn write(&mut self, address: u16, value: u8) {
        if self.is_ram(address) {
            self.bytes[usize::from(self.home(address))] = value;
        }
    }

    /// The bytes that opcode fetches see from `address` to the end of its page. The display depends
    /// on a fetch from C000h-FFFFh reading 4000h-7FFFh, whatever RAM is fitted.
    #[inline(always)]
    pub fn code(&self, address: u16) -> &[u8] {
        let home = usize::from(self.code_home(address));
        &self.bytes[home..=home | (PAGE - 1)]
    }

    /// The first of those.
    #[inline(always)]
    pub fn opcode(&self, address: u16) -> u8 {
        self.bytes[usize::from(self.code_home(address))]
    }

    /// The address of the byte that an opcode fetch from `address` sees.
    #[inline(always)]
    pub fn code_home(&self, address: u16) -> u16 {
        self.home(if address >= 0xC000 {
            address & 0x7FFF
        } else {
            address
        })
    }

    /// Every byte, at its home address.
    #[inline(always)]
    pub fn bytes(&self) -> &[u8; 0x10000] {
        &self.bytes
    }

    #[inline(always)]
    pub fn bytes_mut(&mut self) -> &mut [u8; 0x10000] {
        &mut self.bytes
    }
}
