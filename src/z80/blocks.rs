//! LDI, CPI, INI, OUTI and their kin. Bit 3 of the opcode makes one go down, bit 4 makes it repeat.

use super::alu::{
    CARRY, COPIED, HALF, PARITY, SIGN, SUBTRACT, ZERO, byte_sum, flag, logic_flags, result_flags,
};
use super::registers::high;
use super::{Bus, Z80};

#[inline(always)]
fn onward(address: u16, opcode: u8) -> u16 {
    address.wrapping_add_signed(if opcode & 0x08 == 0 { 1 } else { -1 })
}

/// Flag bits 3 and 5 of the loads and comparisons come from bits 3 and 1 of a hidden sum.
#[inline(always)]
fn copied_from(sum: u8) -> u8 {
    sum & 0x08 | sum << 4 & 0x20
}

impl Z80 {
    #[inline(always)]
    pub(super) fn block_load(&mut self, bus: &mut impl Bus, opcode: u8) {
        let value = bus.read(self.hl);
        bus.write(self.de, value);
        bus.idle(2);
        self.hl = onward(self.hl, opcode);
        self.de = onward(self.de, opcode);
        self.bc = self.bc.wrapping_sub(1);
        self.set_flags(
            self.f & (SIGN | ZERO | CARRY)
                | flag(PARITY, self.bc != 0)
                | copied_from(value.wrapping_add(self.a)),
        );
        self.repeat(bus, opcode, self.bc != 0);
    }

    #[inline(always)]
    pub(super) fn block_compare(&mut self, bus: &mut impl Bus, opcode: u8) {
        let (difference, flags) = byte_sum(self.a, bus.read(self.hl), 0, true);
        bus.idle(5);
        self.hl = onward(self.hl, opcode);
        self.memptr = onward(self.memptr, opcode);
        self.bc = self.bc.wrapping_sub(1);
        self.set_flags(
            flags & (SIGN | ZERO | HALF | SUBTRACT)
                | self.f & CARRY
                | flag(PARITY, self.bc != 0)
                | copied_from(difference.wrapping_sub(u8::from(flags & HALF != 0))),
        );
        self.repeat(bus, opcode, self.bc != 0 && difference != 0);
    }

    #[inline(always)]
    pub(super) fn block_input(&mut self, bus: &mut impl Bus, opcode: u8) {
        bus.idle(1);
        let value = bus.input(self.bc);
        bus.write(self.hl, value);
        self.memptr = onward(self.bc, opcode);
        self.bc = self.bc.wrapping_sub(0x100);
        self.hl = onward(self.hl, opcode);
        self.finish_transfer(bus, opcode, value, self.memptr as u8);
    }

    #[inline(always)]
    pub(super) fn block_output(&mut self, bus: &mut impl Bus, opcode: u8) {
        bus.idle(1);
        let value = bus.read(self.hl);
        self.bc = self.bc.wrapping_sub(0x100);
        bus.output(self.bc, value);
        self.memptr = onward(self.bc, opcode);
        self.hl = onward(self.hl, opcode);
        self.finish_transfer(bus, opcode, value, self.hl as u8);
    }

    /// The flags of a port transfer come from B, and from the byte moved plus `addend`.
    #[inline(always)]
    fn finish_transfer(&mut self, bus: &mut impl Bus, opcode: u8, value: u8, addend: u8) {
        let b = high(self.bc);
        let (sum, carry) = value.overflowing_add(addend);
        let subtract = value & 0x80 != 0;
        self.set_flags(
            result_flags(b)
                | flag(SUBTRACT, subtract)
                | flag(HALF | CARRY, carry)
                | logic_flags(sum & 7 ^ b) & PARITY,
        );
        if self.repeat(bus, opcode, b != 0) {
            // Going round again passes B through the adder, with that carry.
            let (counted, flags) = byte_sum(b, 0, u8::from(carry), subtract);
            self.set_flags((self.f & !HALF | flags & HALF) ^ !logic_flags(counted & 7) & PARITY);
        }
    }

    /// Steps PC back to the instruction if it is a repeating one with `more` to do.
    #[inline(always)]
    fn repeat(&mut self, bus: &mut impl Bus, opcode: u8, more: bool) -> bool {
        let again = opcode & 0x10 != 0 && more;
        if again {
            bus.idle(5);
            self.pc = self.pc.wrapping_sub(2);
            self.memptr = self.pc.wrapping_add(1);
            self.set_flags(self.f & !COPIED | high(self.pc) & COPIED);
        }
        again
    }
}
