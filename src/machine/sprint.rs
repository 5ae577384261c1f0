//! The shortcut for ordinary code: instructions run back to back until the next NMI is due.
//!
//! Until then no cycle can be stalled, drawn or interrupted, so a cycle is only a memory access and
//! a subtraction. The last instruction may run into the NMI's pulse. Memory does not care when it is
//! touched, so that instruction notes in which T-states it sampled WAIT, and is charged afterwards.

use super::board::Board;
use super::memory::RAM_START;
use crate::z80::{Bus, Z80};

struct Sprint<'a> {
    board: &'a mut Board,
    plain_ram: u16,
    deadline: u64,
    /// T-states from now to the deadline.
    left: i64,
    /// Bit n is set if this instruction sampled WAIT n T-states before its last so far.
    samples: u32,
}

/// Runs a plain processor from `now` for at least one instruction, and until `deadline`, a gate or
/// something that needs attention. WAIT must be high until two T-states before the deadline.
#[inline(never)]
pub(super) fn sprint(cpu: &mut Z80, board: &mut Board, now: u64, deadline: u64) -> u64 {
    let plain_ram = board.plain_ram_top() - RAM_START;
    let mut bus = Sprint {
        board,
        plain_ram,
        deadline,
        left: (deadline - now) as i64,
        samples: 0,
    };
    // A local copy can live in the host's registers.
    let mut registers = *cpu;
    loop {
        bus.samples = 0;
        registers.step_plain(&mut bus);
        if bus.left <= 0 || !bus.board.gates.is_clear(registers.pc) {
            break;
        }
    }
    *cpu = registers;
    bus.settle()
}

/// `now`, plus the stall of the first cycle among `samples` that sampled WAIT in the pulse.
#[inline(always)]
fn stalled(board: &mut Board, now: u64, samples: u32) -> u64 {
    let into_pulse = now.saturating_sub(board.sync.next_wait()).min(31);
    match (samples & ((1 << into_pulse) - 1)).checked_ilog2() {
        Some(ago) => now + board.sync.wait_states(now - 1 - u64::from(ago)),
        None => now,
    }
}

#[cold]
#[inline(never)]
fn write_elsewhere(board: &mut Board, now: u64, samples: u32, address: u16, value: u8) {
    let now = stalled(board, now, samples);
    board.write_elsewhere(now, address, value);
}

impl Sprint<'_> {
    #[inline(always)]
    fn now(&self) -> u64 {
        self.deadline.wrapping_sub(self.left as u64)
    }

    /// Memory cycles sample WAIT in their second T-state.
    #[inline(always)]
    fn memory_cycle(&mut self, tstates: u32) {
        self.idle(tstates);
        self.samples |= 1 << (tstates - 2);
    }

    /// The time, with any stall that is owed.
    #[inline(always)]
    fn settle(&mut self) -> u64 {
        let (now, samples) = (self.now(), std::mem::take(&mut self.samples));
        stalled(self.board, now, samples)
    }

    /// Goes on after a port cycle, unless that has changed what the deadline stands for.
    #[inline(always)]
    fn resume(&mut self, now: u64) {
        self.left = self.deadline.wrapping_sub(now) as i64;
        let sync = &self.board.sync;
        if sync.nmi_generator() || sync.counts_fetches() || sync.next_nmi() < self.deadline {
            self.attend();
        }
    }
}

impl Bus for Sprint<'_> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.memory_cycle(4);
        self.board.memory.bytes()[usize::from(address)]
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.memory_cycle(3);
        self.board.memory.read(address)
    }

    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        self.memory_cycle(3);
        self.board.memory.bytes()[usize::from(address)]
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.memory_cycle(3);
        if address.wrapping_sub(RAM_START) < self.plain_ram {
            self.board.memory.bytes_mut()[usize::from(address)] = value;
        } else {
            write_elsewhere(
                self.board,
                self.deadline.wrapping_sub(self.left as u64),
                self.samples,
                address,
                value,
            );
        }
    }

    #[inline(always)]
    fn idle(&mut self, tstates: u32) {
        self.left -= i64::from(tstates);
        self.samples <<= tstates;
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        let start = self.settle();
        let (value, end) = self.board.input(start, port);
        self.resume(end);
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        let start = self.settle();
        let end = self.board.output(start, port, value);
        self.resume(end);
    }

    fn acknowledge(&mut self, _refresh: u16) -> u8 {
        unreachable!("a sprint answers no interrupts")
    }

    #[inline(always)]
    fn attend(&mut self) {
        self.deadline = self.now();
        self.left = 0;
    }

    #[inline(always)]
    fn transfer(&mut self, from: u16, to: u16) {
        self.board.usage.note_transfer(from, to);
    }
}
