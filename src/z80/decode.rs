//! From an opcode to the code that carries it out.
//!
//! Instructions are written once, in terms of the opcode's bit fields. [`Z80::step`] decodes those
//! as it goes. Given a constant, [`Z80::step_unprefixed`] and its kin compile to the code of that
//! opcode alone.

use super::operands::{Hl, Index};
use super::registers::Aftermath;
use super::{Bus, Z80};

/// The prefix of the shifts and bit operations.
pub const BITS: u8 = 0xCB;
/// The prefixes that put IX or IY in the place of HL.
pub const USE_IX: u8 = 0xDD;
pub const USE_IY: u8 = 0xFD;
/// The prefix of the block instructions and other additions to the 8080's.
pub const EXTENDED: u8 = 0xED;

impl Z80 {
    /// Runs one instruction, or one fetch of a halted processor.
    #[inline(always)]
    pub(crate) fn step(&mut self, bus: &mut impl Bus) {
        let q = std::mem::take(&mut self.q);
        let opcode = match std::mem::take(&mut self.aftermath) {
            Aftermath::Prefix(prefix) => prefix,
            _ if self.halted => {
                self.m1(bus);
                return;
            }
            _ => self.opcode(bus),
        };
        if !matches!(opcode, BITS | EXTENDED | USE_IX | USE_IY) {
            return self.execute(bus, opcode, &mut Hl, q);
        }
        let (prefix, opcode) = (opcode, self.opcode(bus));
        match prefix {
            BITS => self.execute_bits(bus, opcode),
            EXTENDED => self.execute_extended(bus, opcode),
            _ => self.execute_indexed(bus, prefix, opcode, q),
        }
    }

    /// As [`Z80::step`], for a processor that [`Z80::is_plain`] and is about to fetch `opcode`.
    #[inline(always)]
    pub(crate) fn step_unprefixed(&mut self, bus: &mut impl Bus, opcode: u8) {
        let q = std::mem::take(&mut self.q);
        self.opcode(bus);
        self.execute(bus, opcode, &mut Hl, q);
    }

    /// The same, for one that is about to fetch [`BITS`] and then `opcode`.
    #[inline(always)]
    pub(crate) fn step_bits(&mut self, bus: &mut impl Bus, opcode: u8) {
        self.fetch_prefixed(bus);
        self.execute_bits(bus, opcode);
    }

    /// The same after [`EXTENDED`].
    #[inline(always)]
    pub(crate) fn step_extended(&mut self, bus: &mut impl Bus, opcode: u8) {
        self.fetch_prefixed(bus);
        self.execute_extended(bus, opcode);
    }

    /// The same after [`USE_IX`] or [`USE_IY`].
    #[inline(always)]
    pub(crate) fn step_indexed(&mut self, bus: &mut impl Bus, opcode: u8) {
        let (prefix, q) = self.fetch_prefixed(bus);
        self.execute_indexed(bus, prefix, opcode, q);
    }

    /// Fetches a prefix and an opcode. Returns the prefix, and what the last instruction left in Q.
    #[inline(always)]
    fn fetch_prefixed(&mut self, bus: &mut impl Bus) -> (u8, u8) {
        let prefix = self.opcode(bus);
        self.opcode(bus);
        (prefix, std::mem::take(&mut self.q))
    }

    /// Whether the next thing is an ordinary instruction, and only an NMI can follow it.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        !self.iff1 && self.is_between_instructions()
    }

    /// Whether the processor is running and the last instruction has left nothing over.
    #[inline(always)]
    pub(crate) fn is_between_instructions(&self) -> bool {
        !self.halted && self.aftermath == Aftermath::None
    }

    /// Has the effect of `count` steps that each fetch a NOP or, if halted, fetch and ignore a byte.
    #[inline(always)]
    pub(crate) fn skip_nops(&mut self, count: u64) {
        self.fetches = self.fetches.wrapping_add(count as u8);
        self.q = 0;
        if !self.halted {
            self.pc = self.pc.wrapping_add(count as u16);
        }
    }

    #[inline(always)]
    fn execute_indexed(&mut self, bus: &mut impl Bus, prefix: u8, opcode: u8, q: u8) {
        let use_iy = prefix == USE_IY;
        let mut index = Index(if use_iy { self.iy } else { self.ix });
        match opcode {
            BITS => self.execute_indexed_bits(bus, &index),
            // A run of prefixes can be endless, so each is a step of its own.
            prefix @ (USE_IX | USE_IY | EXTENDED) => {
                self.aftermath = Aftermath::Prefix(prefix);
                bus.end_burst();
            }
            opcode => {
                self.execute(bus, opcode, &mut index, q);
                (self.ix, self.iy) = if use_iy {
                    (self.ix, index.0)
                } else {
                    (index.0, self.iy)
                };
            }
        }
    }
}
