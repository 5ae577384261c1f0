//! The ED table.

use super::alu::{CARRY, PARITY, byte_sum, flag, logic_flags, result_flags};
use super::operands::{Hl, MEMORY};
use super::registers::Aftermath;
use super::{Bus, Z80};

impl Z80 {
    /// Carries out ED `opcode`, both bytes of which have been fetched.
    #[inline(always)]
    pub(super) fn execute_extended(&mut self, bus: &mut impl Bus, opcode: u8) {
        let y = opcode >> 3 & 7;
        match opcode {
            // IN r,(C). ED 70 sets only the flags.
            0x40 | 0x48 | 0x50 | 0x58 | 0x60 | 0x68 | 0x70 | 0x78 => {
                self.memptr = self.bc.wrapping_add(1);
                let value = bus.input(self.bc);
                self.set_register(y, &mut Hl, value);
                self.set_flags(logic_flags(value) | self.f & CARRY);
            }
            // OUT (C),r. ED 71 sends 0.
            0x41 | 0x49 | 0x51 | 0x59 | 0x61 | 0x69 | 0x71 | 0x79 => {
                self.memptr = self.bc.wrapping_add(1);
                bus.output(
                    self.bc,
                    if y == MEMORY {
                        0
                    } else {
                        self.register(y, &Hl)
                    },
                );
            }
            // SBC HL,rr
            0x42 | 0x52 | 0x62 | 0x72 => {
                bus.idle(7);
                self.add_words_with_carry(self.pair(opcode, &Hl), true);
            }
            // ADC HL,rr
            0x4A | 0x5A | 0x6A | 0x7A => {
                bus.idle(7);
                self.add_words_with_carry(self.pair(opcode, &Hl), false);
            }
            // LD (nn),rr
            0x43 | 0x53 | 0x63 | 0x73 => self.store_word(bus, self.pair(opcode, &Hl)),
            // LD rr,(nn)
            0x4B | 0x5B | 0x6B | 0x7B => {
                let value = self.load_word(bus);
                self.set_pair(opcode, &mut Hl, value);
            }
            // NEG
            0x44 | 0x4C | 0x54 | 0x5C | 0x64 | 0x6C | 0x74 | 0x7C => {
                let (result, flags) = byte_sum(0, self.a, 0, true);
                self.a = result;
                self.set_flags(flags);
            }
            // RETN; RETI
            0x45 | 0x4D | 0x55 | 0x5D | 0x65 | 0x6D | 0x75 | 0x7D => {
                self.iff1 = self.iff2;
                self.ret(bus);
                bus.end_burst();
            }
            // IM 0
            0x46 | 0x4E | 0x66 | 0x6E => self.im = 0,
            // IM 1
            0x56 | 0x76 => self.im = 1,
            // IM 2
            0x5E | 0x7E => self.im = 2,
            // LD I,A
            0x47 => {
                bus.idle(1);
                self.i = self.a;
            }
            // LD R,A
            0x4F => {
                bus.idle(1);
                self.set_r(self.a);
            }
            // LD A,I; LD A,R
            0x57 | 0x5F => {
                bus.idle(1);
                self.a = if opcode == 0x57 { self.i } else { self.r() };
                self.set_flags(result_flags(self.a) | flag(PARITY, self.iff2) | self.f & CARRY);
                self.aftermath = Aftermath::CopiedIff;
                bus.end_burst();
            }
            // RRD; RLD
            0x67 | 0x6F => {
                let value = bus.read(self.hl);
                bus.idle(4);
                let (stored, digit) = if opcode == 0x67 {
                    (self.a << 4 | value >> 4, value & 0x0F)
                } else {
                    (value << 4 | self.a & 0x0F, value >> 4)
                };
                bus.write(self.hl, stored);
                self.a = self.a & 0xF0 | digit;
                self.memptr = self.hl.wrapping_add(1);
                self.set_flags(logic_flags(self.a) | self.f & CARRY);
            }
            // LDI; LDD; LDIR; LDDR
            0xA0 | 0xA8 | 0xB0 | 0xB8 => self.block_load(bus, opcode),
            // CPI; CPD; CPIR; CPDR
            0xA1 | 0xA9 | 0xB1 | 0xB9 => self.block_compare(bus, opcode),
            // INI; IND; INIR; INDR
            0xA2 | 0xAA | 0xB2 | 0xBA => self.block_input(bus, opcode),
            // OUTI; OUTD; OTIR; OTDR
            0xA3 | 0xAB | 0xB3 | 0xBB => self.block_output(bus, opcode),
            // The rest act as two NOPs.
            _ => {}
        }
    }
}
