//! The bus as the circuit has it, one machine cycle at a time. This is the reference: every shortcut
//! must give what this gives.

use super::TStates;
use super::board::Board;
use super::probe::{Cycle, CycleKind, Probe};
use super::video::{TO_REFRESH, is_character};
use crate::z80::{Bus, Z80};

/// INT is wired to this address line, and is active low.
pub(super) const INT_LINE: u16 = 0x40;

pub(super) struct ExactBus<'a, P> {
    board: &'a mut Board,
    probe: &'a mut P,
    pub now: TStates,
    /// The latest refresh address, from which INT is taken. docs/accuracy.md says why.
    refresh: u16,
    /// The HALT pin, which holds off both WAIT and the forced NOP.
    halted: bool,
}

impl<'a, P: Probe> ExactBus<'a, P> {
    #[inline(always)]
    pub fn new(board: &'a mut Board, probe: &'a mut P, now: TStates, refresh: u16) -> Self {
        Self {
            board,
            probe,
            now,
            refresh,
            halted: false,
        }
    }

    /// Runs one instruction.
    #[inline(always)]
    pub fn step(&mut self, cpu: &mut Z80) {
        self.halted = cpu.halted;
        cpu.step(self);
        self.halted = false;
    }

    /// Lets the processor look at its interrupt pins, as it does at the end of each instruction.
    #[inline(always)]
    pub fn interrupt(&mut self, cpu: &mut Z80) {
        if cpu.heeds_nmi() && self.board.sync.take_nmi(self.now) {
            self.report(CycleKind::Nmi, self.now, cpu.pc, 0, 0);
            cpu.accept_nmi(self);
        } else if cpu.heeds_int() && self.refresh & INT_LINE == 0 {
            cpu.accept_int(self);
        }
    }

    /// Passes the first `tstates` of a cycle, and the wait states that sampling in the last one brings.
    #[inline(always)]
    fn sample_wait(&mut self, tstates: TStates) -> TStates {
        let waits = if self.halted {
            0
        } else {
            self.board.sync.wait_states(self.now + tstates - 1)
        };
        self.now += tstates + waits;
        waits
    }

    #[inline(always)]
    fn memory_cycle(&mut self, kind: CycleKind, address: u16, data: u8) {
        let start = self.now;
        let waits = self.sample_wait(2);
        self.now += 1;
        self.report(kind, start, address, data, waits);
    }

    #[inline(always)]
    fn port_cycle(&mut self, kind: CycleKind, port: u16, data: u8, end: TStates) {
        let start = std::mem::replace(&mut self.now, end);
        self.report(kind, start, port, data, end - start - 4);
    }

    #[inline(always)]
    fn report(&mut self, kind: CycleKind, start: TStates, address: u16, data: u8, waits: TStates) {
        self.probe.cycle(Cycle {
            kind,
            start,
            end: self.now,
            address,
            data,
            waits,
        });
    }
}

impl<P: Probe> Bus for ExactBus<'_, P> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        let start = self.now;
        if self.board.sync.counts_fetches() {
            self.board.sync.count_fetch(start);
        }
        let waits = self.sample_wait(TO_REFRESH);
        let byte = self.board.memory.opcode(address);
        let (kind, opcode) = if self.halted {
            (CycleKind::Halted, byte)
        } else if address >= self.board.spec.add_ons.display_from() && is_character(byte) {
            self.board.draw_one(self.now - TO_REFRESH, address, refresh);
            (CycleKind::Display, 0)
        } else {
            (CycleKind::Fetch, byte)
        };
        self.now += 2;
        self.refresh = refresh;
        self.report(kind, start, address, byte, waits);
        opcode
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        let value = self.board.memory.read(address);
        self.memory_cycle(CycleKind::Read, address, value);
        value
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.memory_cycle(CycleKind::Write, address, value);
        if self.board.address_flags.is_plain_ram(address) {
            self.board.memory.bytes_mut()[usize::from(address)] = value;
        } else {
            self.board.write_elsewhere(self.now, address, value);
        }
    }

    #[inline(always)]
    fn idle(&mut self, tstates: u32) {
        self.now += u64::from(tstates);
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        let (value, end) = self.board.input(self.now, port);
        self.port_cycle(CycleKind::Input, port, value, end);
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        let end = self.board.output(self.now, port, value);
        self.port_cycle(CycleKind::Output, port, value, end);
    }

    #[inline(always)]
    fn acknowledge(&mut self, refresh: u16) -> u8 {
        let start = self.now;
        let waits = self.sample_wait(4);
        self.board.sync.acknowledge(self.now);
        self.now += 2;
        self.refresh = refresh;
        let vector = self.board.spec.model.idle_bus();
        self.report(CycleKind::Acknowledge, start, refresh, vector, waits);
        vector
    }

    #[inline(always)]
    fn transfer(&mut self, from: u16, to: u16) {
        self.board.usage.note_transfer(from, to);
        self.probe.transfer(from, to);
    }

    #[inline(always)]
    fn use_stack(&mut self) {
        self.probe.use_stack();
    }
}
