//! Running: by the reference bus, or by a shortcut that is known to give the same.

use super::exact_bus::{ExactBus, INT_LINE};
#[cfg(feature = "frontend")]
use super::probe::Cycle;
use super::probe::Probe;
use super::video::{TO_REFRESH, count_characters, is_character};
use super::{Machine, TStates};
use crate::z80::Aftermath;

/// T-states in a NOP, forced or not, and in each fetch of a halted processor.
pub(super) const FETCH: TStates = 4;
/// The latest time that [`Machine::run`] goes on to, so that sums cannot overflow.
const MAX_RUN: TStates = 1 << 62;

/// Which ways of running faster are in use. None changes what the machine does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shortcuts {
    /// Ordinary code runs without a look at the sync logic.
    pub bursts: bool,
    /// A halted processor jumps to its next interrupt.
    pub halts: bool,
    /// A row of characters is drawn in one go.
    pub rows: bool,
    /// A display driver's scan lines are replayed from a recording.
    pub replays: bool,
}

pub(super) const ALL: Shortcuts = Shortcuts {
    bursts: true,
    halts: true,
    rows: true,
    replays: true,
};

pub(super) const NONE: Shortcuts = Shortcuts {
    bursts: false,
    halts: false,
    rows: false,
    replays: false,
};

impl Machine {
    /// Runs until the end of the instruction in which T-state `until` falls, or until the processor
    /// arrives at an address given to [`Machine::set_stop`]. Returns whether it stopped at one.
    pub fn run(&mut self, until: TStates) -> bool {
        if self.has_hi_res_board() {
            return self.run_exactly(until.min(MAX_RUN));
        }
        self.run_with(until.min(MAX_RUN), ALL)
    }

    #[cold]
    fn run_exactly(&mut self, until: TStates) -> bool {
        self.run_with(until, NONE)
    }

    /// Runs one instruction, and the acknowledge of any interrupt that follows it.
    pub fn step(&mut self) {
        self.step_exactly(&mut ());
        self.catch_up();
    }

    /// As [`Machine::step`], adding each machine cycle to `cycles`.
    #[cfg(feature = "frontend")]
    pub(crate) fn trace(&mut self, cycles: &mut Vec<Cycle>) {
        self.step_exactly(cycles);
        self.catch_up();
    }

    /// Whether the processor is about to run the instruction at a stop.
    #[inline(always)]
    pub(crate) fn is_at_stop(&self) -> bool {
        self.board.address_flags.is_stop(self.cpu.pc) && !self.cpu.halted && self.cpu.heeds_nmi()
    }

    #[inline(always)]
    pub(super) fn run_with(&mut self, until: TStates, shortcuts: Shortcuts) -> bool {
        let mut stopped = false;
        self.board.stopped_write = None;
        while self.now < until && !stopped {
            let from = self.cpu.pc;
            self.advance(until, shortcuts);
            if shortcuts.replays
                && self.has_entered_display(from)
                && self.board.stopped_write.is_none()
            {
                self.replay(until);
            }
            stopped = self.is_at_stop() || self.board.stopped_write.is_some();
        }
        self.catch_up();
        stopped
    }

    /// Brings the sync logic and the television up to date, so that the state is the same however
    /// the run was cut into calls.
    fn catch_up(&mut self) {
        self.board.sync.settle(self.now);
    }

    #[inline(always)]
    fn advance(&mut self, until: TStates, shortcuts: Shortcuts) {
        let sync = &self.board.sync;
        let deadline = until.min(sync.next_nmi());
        if self.now < deadline && !sync.counts_fetches() {
            if !self.board.address_flags.needs_exact_bus(self.cpu.pc) && self.cpu.is_plain() {
                if shortcuts.bursts && self.is_clear_of_wait() && self.run_bursts(until) {
                    // Of the instructions that enable interrupts, only RETN can be followed by one.
                    return self.interrupt(self.cpu.refresh_address().wrapping_sub(1));
                }
            } else if self.cpu.halted {
                if shortcuts.halts && self.cpu.aftermath == Aftermath::None {
                    return self.pass_nops(self.nops_before(deadline));
                }
            } else if shortcuts.rows && self.is_at_row() {
                let drawn = self.draw_row(self.nops_before(deadline));
                if drawn > 0 {
                    return self.pass_nops(drawn);
                }
            }
        }
        self.step_exactly(&mut ());
    }

    /// Whether WAIT stays high until the next NMI.
    #[inline(always)]
    fn is_clear_of_wait(&mut self) -> bool {
        self.board.sync.wait_states(self.now) == 0
    }

    /// How many NOPs can run before an interrupt or `deadline` comes between two of them.
    #[inline(always)]
    pub(super) fn nops_before(&self, deadline: TStates) -> TStates {
        let by_time = (deadline - self.now).div_ceil(FETCH);
        if !self.cpu.iff1 {
            return by_time;
        }
        // The last is the first whose refresh address has the INT line low.
        let r = self.cpu.refresh_address() & 0x7F;
        by_time.min(if r & INT_LINE == 0 {
            1
        } else {
            u64::from(0x81 - r)
        })
    }

    /// Whether there are characters at PC, with no NMI or stop to come among them.
    #[inline(always)]
    pub(super) fn is_at_row(&self) -> bool {
        let board = &*self.board;
        self.cpu.pc >= board.spec.add_ons.display_from()
            && is_character(board.memory.opcode(self.cpu.pc))
            && self.cpu.is_between_instructions()
            && !board.sync.nmi_generator()
            && !board.address_flags.has_high_stops()
    }

    /// Draws up to `limit` of them, for as long as the sync logic is steady. Returns how many.
    #[inline(always)]
    pub(super) fn draw_row(&mut self, limit: u64) -> u64 {
        let sync = &mut self.board.sync;
        sync.catch_up(self.now);
        let steady = sync.steady_until().saturating_sub(self.now + TO_REFRESH);
        let codes = self.board.memory.code(self.cpu.pc);
        let limit = limit.min(steady.div_ceil(FETCH)).min(codes.len() as u64);
        match count_characters(&codes[..limit as usize]) {
            0 => 0,
            count => {
                let refresh = self.cpu.refresh_address();
                let cells = self.board.cells(self.now, self.cpu.pc, refresh, count);
                self.board.draw(cells);
                cells.count.into()
            }
        }
    }

    #[inline(always)]
    fn pass_nops(&mut self, count: u64) {
        let last_refresh = self
            .cpu
            .refresh_address()
            .wrapping_add(count as u16)
            .wrapping_sub(1);
        self.cpu.skip_nops(count);
        self.now += count * FETCH;
        self.interrupt(last_refresh);
    }

    /// Answers any interrupt after an instruction whose last refresh address was `refresh`.
    #[inline(always)]
    fn interrupt(&mut self, refresh: u16) {
        let probe = &mut ();
        let mut bus = ExactBus::new(&mut self.board, probe, self.now, refresh);
        bus.interrupt(&mut self.cpu);
        self.now = bus.now;
    }

    #[inline(never)]
    pub(super) fn step_exactly(&mut self, probe: &mut impl Probe) {
        if self.has_hi_res_board() {
            return self.step_with_graphics(probe);
        }
        self.step_on_bus(probe);
    }

    #[inline(always)]
    pub(super) fn step_on_bus(&mut self, probe: &mut impl Probe) {
        let mut bus = ExactBus::new(&mut self.board, probe, self.now, 0);
        bus.step(&mut self.cpu);
        bus.interrupt(&mut self.cpu);
        self.now = bus.now;
    }
}
