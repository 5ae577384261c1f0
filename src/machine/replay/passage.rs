//! A recorded stretch of a display driver: what it depended on, and what it did.

use std::ops::Range;

use super::ranges::overlap;
use super::scan::{Offsets, Scan};
use super::uses::Uses;
use crate::machine::board::Board;
use crate::machine::video::count_characters;
use crate::machine::{Machine, TStates, Z80};

/// A byte of memory, at its home address.
#[derive(Clone, Copy)]
pub(super) struct Byte {
    pub address: u16,
    pub value: u8,
    pub is_on_stack: bool,
}

impl Byte {
    /// Where it is when the stack has moved by `shift`.
    #[inline(always)]
    fn index(self, shift: u16) -> usize {
        let shift = if self.is_on_stack { shift } else { 0 };
        self.address.wrapping_add(shift).into()
    }

    #[inline(always)]
    pub fn write(self, board: &mut Board, shift: u16) {
        board.memory.bytes_mut()[self.index(shift)] = self.value;
    }
}

/// Something that the processor does to the board.
#[derive(Clone, Copy)]
pub(super) enum Effect {
    /// Display fetches, one after another.
    Draw {
        address: u16,
        refresh: u16,
        count: u16,
    },
    /// The end of an interrupt acknowledge's IORQ.
    Acknowledge,
    /// An opcode fetch that a ZX80's flip-flops may count.
    Fetch,
    Write(Byte),
    Input(u16),
    Output(u16, u8),
    Transfer {
        from: u16,
        to: u16,
    },
}

pub(super) struct Passage {
    pub start: Z80,
    pub end: Z80,
    pub length: u16,
    pub uses: Uses,
    /// The bytes of RAM that it read before writing them.
    pub reads: Vec<Byte>,
    /// The same for those that it displayed, which may have become any other characters.
    pub characters: Vec<Range<usize>>,
    /// The ports that it read, and what each gave.
    pub inputs: Vec<(u16, u8)>,
    /// The addresses that it pushed to or popped from, and all others that it touched.
    pub stack: Range<usize>,
    pub touched: Vec<Range<usize>>,
    /// Each with its time from the start.
    pub effects: Vec<(u16, Effect)>,
    /// What those came to the last time.
    pub scan: Option<Scan>,
}

impl Passage {
    #[inline(always)]
    pub fn length(&self) -> TStates {
        self.length.into()
    }

    /// Whether this processor would now do just what was recorded.
    #[inline(always)]
    pub fn fits(&self, cpu: &Z80, board: &Board) -> bool {
        let shift = cpu.sp.wrapping_sub(self.start.sp);
        let mut expected = self.uses.merge(&self.start, cpu);
        expected.sp = cpu.sp;
        if !self.uses.r {
            expected.fetches = cpu.fetches;
        }
        let bytes = board.memory.bytes();
        let is_unchanged = |byte: &Byte| bytes[byte.index(shift)] == byte.value;
        let are_characters =
            |run: &Range<usize>| count_characters(&bytes[run.clone()]) == run.len();
        let gives = |&(port, value): &(u16, u8)| board.quiet_input(port) == Some(value);
        *cpu == expected
            && (shift == 0 || !self.uses.sp && self.can_move_stack(shift, board))
            && self.reads.iter().all(is_unchanged)
            && self.characters.iter().all(are_characters)
            && self.inputs.iter().all(gives)
    }

    #[inline(always)]
    fn moved_stack(&self, shift: u16) -> Range<usize> {
        let start = usize::from((self.stack.start as u16).wrapping_add(shift));
        start..start + self.stack.len()
    }

    /// Whether the moved stack lies in plain RAM, clear of all else that the passage touches.
    #[inline(always)]
    fn can_move_stack(&self, shift: u16, board: &Board) -> bool {
        let stack = self.moved_stack(shift);
        let is_plain = |address| {
            u16::try_from(address).is_ok_and(|address| board.address_flags.is_plain_ram(address))
        };
        stack.clone().all(is_plain) && !self.touched.iter().any(|run| overlap(run, &stack))
    }

    /// Does it all again. It must [fit](Self::fits), and the sync logic must be up to date.
    #[inline(always)]
    pub fn replay(&mut self, machine: &mut Machine) {
        let Machine { cpu, now, board } = machine;
        let offsets = Offsets {
            start: *now,
            stack: cpu.sp.wrapping_sub(self.start.sp),
            fetches: cpu.fetches.wrapping_sub(self.start.fetches),
        };
        let (length, stack) = (self.length(), self.moved_stack(offsets.stack));
        match &mut self.scan {
            Some(scan) if scan.fits(board, *now) => scan.repeat(board, offsets, &stack, length),
            _ => self.scan = Scan::make(board, &self.effects, offsets, length),
        }
        *now += self.length();
        *cpu = Z80 {
            sp: self.end.sp.wrapping_add(offsets.stack),
            fetches: self.end.fetches.wrapping_add(offsets.fetches),
            ..self.uses.merge(&self.end, cpu)
        };
    }
}
