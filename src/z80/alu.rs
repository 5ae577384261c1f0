//! Arithmetic and logic, each operation with its flags.

use super::Z80;
use super::registers::high;

pub(super) const CARRY: u8 = 0x01;
pub(super) const SUBTRACT: u8 = 0x02;
/// Parity, or overflow.
pub(super) const PARITY: u8 = 0x04;
pub(super) const HALF: u8 = 0x10;
pub(super) const ZERO: u8 = 0x40;
pub(super) const SIGN: u8 = 0x80;
/// Bits 3 and 5, which as a rule copy those of the result.
pub(super) const COPIED: u8 = 0x28;
const SIGN_ZERO_PARITY: u8 = SIGN | ZERO | PARITY;

/// The flags that follow from a byte, each by its own look-up.
struct FlagTables {
    logic: [u8; 256],
    result: [u8; 256],
    carries: [u8; 256],
    counted: [[u8; 256]; 2],
}

static TABLES: FlagTables = {
    let [mut logic, mut result, mut carries, mut up, mut down] = [[0; 256]; 5];
    let mut index = 0;
    while index < 256 {
        let value = index as u8;
        result[index] = value & (SIGN | COPIED) | flag(ZERO, value == 0);
        logic[index] = result[index] | flag(PARITY, value.count_ones().is_multiple_of(2));
        // The index is the carries into bits 4 and up of a sum.
        carries[index] =
            flag(HALF, value & 1 != 0) | (value >> 1 ^ value >> 2) & PARITY | value >> 4 & CARRY;
        up[index] = result[index] | flag(HALF, value & 15 == 0) | flag(PARITY, value == 0x80);
        down[index] =
            result[index] | flag(HALF, value & 15 == 15) | flag(PARITY, value == 0x7F) | SUBTRACT;
        index += 1;
    }
    FlagTables {
        logic,
        result,
        carries,
        counted: [up, down],
    }
};

#[inline(always)]
pub(super) const fn flag(bit: u8, set: bool) -> u8 {
    bit * set as u8
}

/// Sign, zero, parity and the copied bits of a result.
#[inline(always)]
pub(super) fn logic_flags(value: u8) -> u8 {
    TABLES.logic[usize::from(value)]
}

/// Sign, zero and the copied bits of a result.
#[inline(always)]
pub(super) fn result_flags(value: u8) -> u8 {
    TABLES.result[usize::from(value)]
}

/// Half carry, overflow and carry, from a byte sum's `left ^ right ^ result`: the carry into each bit.
#[inline(always)]
fn carry_flags(carries: u32) -> u8 {
    TABLES.carries[usize::from((carries >> 4) as u8)]
}

/// `left + right + carry` or `left - right - carry`, with the carry into each bit.
#[inline(always)]
fn sum(left: u16, right: u16, carry: u8, subtract: bool) -> (u16, u32) {
    let (left, right, carry) = (u32::from(left), u32::from(right), u32::from(carry));
    let result = if subtract {
        left.wrapping_sub(right + carry)
    } else {
        left + right + carry
    };
    (result as u16, left ^ right ^ result)
}

/// A byte sum and all its flags.
#[inline(always)]
pub(super) fn byte_sum(left: u8, right: u8, carry: u8, subtract: bool) -> (u8, u8) {
    let (result, carries) = sum(left.into(), right.into(), carry, subtract);
    let result = result as u8;
    (
        result,
        result_flags(result) | carry_flags(carries) | flag(SUBTRACT, subtract),
    )
}

impl Z80 {
    #[inline(always)]
    pub(super) fn set_flags(&mut self, flags: u8) {
        self.f = flags;
        self.q = flags;
    }

    /// ADD, ADC, SUB, SBC, AND, XOR, OR or CP, by its number. Sets every flag.
    #[inline(always)]
    pub(super) fn accumulate(&mut self, operation: u8, value: u8) {
        let (a, carry) = (self.a, self.f & CARRY);
        let (result, flags) = match operation & 7 {
            0 => byte_sum(a, value, 0, false),
            1 => byte_sum(a, value, carry, false),
            2 => byte_sum(a, value, 0, true),
            3 => byte_sum(a, value, carry, true),
            4 => (a & value, logic_flags(a & value) | HALF),
            5 => (a ^ value, logic_flags(a ^ value)),
            6 => (a | value, logic_flags(a | value)),
            _ => (a, byte_sum(a, value, 0, true).1 & !COPIED | value & COPIED),
        };
        self.a = result;
        self.set_flags(flags);
    }

    /// INC or DEC. Keeps the carry.
    #[inline(always)]
    pub(super) fn count(&mut self, value: u8, down: bool) -> u8 {
        let result = value.wrapping_add_signed(if down { -1 } else { 1 });
        self.set_flags(TABLES.counted[usize::from(down)][usize::from(result)] | self.f & CARRY);
        result
    }

    /// ADD HL,rr. Keeps sign, zero and parity.
    #[inline(always)]
    pub(super) fn add_words(&mut self, left: u16, right: u16) -> u16 {
        let (result, carries) = sum(left, right, 0, false);
        self.memptr = left.wrapping_add(1);
        self.set_flags(
            self.f & SIGN_ZERO_PARITY | high(result) & COPIED | carry_flags(carries >> 8) & !PARITY,
        );
        result
    }

    /// ADC HL,rr or SBC HL,rr. Sets every flag.
    #[inline(always)]
    pub(super) fn add_words_with_carry(&mut self, right: u16, subtract: bool) {
        let (result, carries) = sum(self.hl, right, self.f & CARRY, subtract);
        self.memptr = self.hl.wrapping_add(1);
        self.hl = result;
        self.set_flags(
            high(result) & (SIGN | COPIED)
                | flag(ZERO, result == 0)
                | carry_flags(carries >> 8)
                | flag(SUBTRACT, subtract),
        );
    }

    /// RLC, RRC, RL, RR, SLA, SRA, SLL or SRL, by its number: the result and the bit that fell out.
    #[inline(always)]
    pub(super) fn shifted(&self, operation: u8, value: u8) -> (u8, u8) {
        let carry = self.f & CARRY;
        let result = match operation & 7 {
            0 => value.rotate_left(1),
            1 => value.rotate_right(1),
            2 => value << 1 | carry,
            3 => value >> 1 | carry << 7,
            4 => value << 1,
            5 => value >> 1 | value & 0x80,
            6 => value << 1 | 1,
            _ => value >> 1,
        };
        (
            result,
            if operation & 1 == 0 {
                value >> 7
            } else {
                value & 1
            },
        )
    }

    /// RLCA, RRCA, RLA or RRA. Keeps sign, zero and parity.
    #[inline(always)]
    pub(super) fn rotate_accumulator(&mut self, operation: u8) {
        let (result, carry) = self.shifted(operation, self.a);
        self.a = result;
        self.set_flags(self.f & SIGN_ZERO_PARITY | result & COPIED | carry);
    }

    /// DAA. Keeps the subtract flag.
    #[inline(always)]
    pub(super) fn decimal_adjust(&mut self) {
        let carry = self.f & CARRY != 0 || self.a > 0x99;
        let half = self.f & HALF != 0 || self.a & 0x0F > 9;
        let correction = flag(0x60, carry) | flag(0x06, half);
        let (result, flags) = byte_sum(self.a, correction, 0, self.f & SUBTRACT != 0);
        self.a = result;
        self.set_flags(logic_flags(result) | flags & (HALF | SUBTRACT) | flag(CARRY, carry));
    }

    /// CPL. Keeps sign, zero, parity and carry.
    #[inline(always)]
    pub(super) fn complement(&mut self) {
        self.a = !self.a;
        self.set_flags(self.f & (SIGN_ZERO_PARITY | CARRY) | self.a & COPIED | HALF | SUBTRACT);
    }

    /// SCF, or CCF if `flip`. The copied bits of A are ORed with those of F unless the instruction
    /// before, which left `q`, computed F.
    #[inline(always)]
    pub(super) fn set_carry(&mut self, flip: bool, q: u8) {
        let carry = if flip && self.f & CARRY != 0 {
            HALF
        } else {
            CARRY
        };
        self.set_flags(self.f & SIGN_ZERO_PARITY | (q ^ self.f | self.a) & COPIED | carry);
    }
}
