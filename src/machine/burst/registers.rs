//! The processor's registers, laid out for the host while a burst runs.
//!
//! A handler gathers a [`Z80`] from these, and scatters it again. The compiler then drops the loads
//! and stores of every register that its opcode leaves alone.

use crate::z80::Z80;

/// The registers that go from handler to handler as arguments, and so stay in the host's registers.
#[derive(Clone, Copy)]
pub(super) struct Arguments {
    pub pc: u16,
    pub hl: u16,
    pub f: u8,
    pub fetches: u8,
}

impl Arguments {
    #[inline(always)]
    pub fn of(cpu: &Z80) -> Self {
        Self {
            pc: cpu.pc,
            hl: cpu.hl,
            f: cpu.f,
            fetches: cpu.fetches,
        }
    }
}

/// A byte at an odd address, after a gap, so that the compiler cannot load it together with another.
/// The host stalls on a load that is wider than a recent store.
#[derive(Clone, Copy)]
#[repr(C, align(2))]
struct PaddedByte {
    gap: u8,
    byte: u8,
}

/// The registers that stay in memory.
pub(super) struct InMemory {
    /// B, C, D and E.
    halves: [PaddedByte; 4],
    /// Everything else. Its copies of those, and of what is passed, are stale.
    pub rest: Z80,
}

impl InMemory {
    #[inline(always)]
    pub fn of(cpu: &Z80) -> Self {
        let mut in_memory = Self {
            halves: [PaddedByte { gap: 0, byte: 0 }; 4],
            rest: *cpu,
        };
        in_memory.scatter(cpu);
        in_memory
    }

    #[inline(always)]
    pub fn gather(&self, arguments: Arguments) -> Z80 {
        let [b, c, d, e] = &self.halves;
        Z80 {
            pc: arguments.pc,
            hl: arguments.hl,
            f: arguments.f,
            fetches: arguments.fetches,
            bc: u16::from(b.byte) << 8 | u16::from(c.byte),
            de: u16::from(d.byte) << 8 | u16::from(e.byte),
            ..self.rest
        }
    }

    #[inline(always)]
    pub fn scatter(&mut self, cpu: &Z80) {
        let [b, c, d, e] = &mut self.halves;
        (b.byte, c.byte) = ((cpu.bc >> 8) as u8, cpu.bc as u8);
        (d.byte, e.byte) = ((cpu.de >> 8) as u8, cpu.de as u8);
        let stale = &self.rest;
        self.rest = Z80 {
            pc: stale.pc,
            hl: stale.hl,
            f: stale.f,
            fetches: stale.fetches,
            bc: stale.bc,
            de: stale.de,
            ..*cpu
        };
    }
}
