//! Letting time pass.
//!
//! The operator acts only when the processor arrives at a watched address, and at regular ticks of
//! the machine's own clock. So what happens does not depend on how a run is cut into calls.

use std::collections::BTreeSet;
#[cfg(feature = "frontend")]
use std::ops::RangeInclusive;

use super::budget::RunBudget;
use super::{Error, Operator, TICK};
#[cfg(feature = "frontend")]
use crate::machine::Cycle;
use crate::machine::{CLOCK_HZ, Picture, View};

/// How long [`Operator::enter`] waits.
const PATIENCE_SECONDS: u64 = 600;
/// Where every ROM starts.
const RESET: u16 = 0;

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The machine waits for a line, and none is left to type.
    Idle,
    /// The time is up.
    OutOfTime,
    /// The processor is at a breakpoint.
    Breakpoint,
}

/// The addresses at which a run ends. They are not part of a snapshot.
#[derive(Clone, Debug, Default)]
pub(super) struct Breakpoints {
    addresses: BTreeSet<u16>,
    /// Whether the machine has been told of them, and of the ROM's watched addresses.
    armed: bool,
}

/// All the places at which a run is to end.
#[derive(Clone, Debug, Default)]
#[cfg(feature = "frontend")]
pub(crate) struct Stops {
    /// Before the instructions at these.
    pub addresses: BTreeSet<u16>,
    /// After a write to these.
    pub writes: Vec<RangeInclusive<u16>>,
}

impl Breakpoints {
    pub fn disarm(&mut self) {
        self.armed = false;
    }
}

impl Operator {
    /// T-states run.
    pub fn clock(&self) -> u64 {
        self.machine.now()
    }

    /// Runs for this many T-states, and on to the end of the instruction.
    pub fn run_for(&mut self, tstates: u64) -> Outcome {
        let end = self.clock().saturating_add(tstates);
        while self.clock() < end {
            if self.advance(end - self.clock()) {
                return Outcome::Breakpoint;
            }
        }
        Outcome::OutOfTime
    }

    /// Runs until the machine has been on for this many T-states.
    pub fn run_until(&mut self, tstates: u64) -> Outcome {
        self.run_for(tstates.saturating_sub(self.clock()))
    }

    /// Runs until the machine waits for a line and none is left to type, for at most `limit`
    /// T-states. Time in which the operator types does not count, nor do two hours of tape.
    pub fn run_until_idle(&mut self, limit: u64) -> Outcome {
        self.run_until_idle_with(limit, |_| {})
    }

    /// As [`Operator::run_until_idle`], calling `collect` at every tick to take what has been put out.
    pub(crate) fn run_until_idle_with(
        &mut self,
        limit: u64,
        mut collect: impl FnMut(&mut Self),
    ) -> Outcome {
        let mut budget = RunBudget::of(limit);
        while !self.is_idle() {
            if budget.left() == 0 {
                return Outcome::OutOfTime;
            }
            let before = self.activity();
            if self.advance(budget.left()) {
                return Outcome::Breakpoint;
            }
            budget.charge(before, self.activity());
            collect(self);
        }
        Outcome::Idle
    }

    /// Types a line, and runs until the machine waits for another.
    pub fn enter(&mut self, line: &str) -> Result<(), Error> {
        let refusals = self.refusals();
        self.type_line(line)?;
        match self.run_until_idle(PATIENCE_SECONDS * CLOCK_HZ) {
            Outcome::OutOfTime => Err(Error::OutOfTime(PATIENCE_SECONDS)),
            _ if self.refusals() != refusals => Err(Error::Refused(line.into())),
            _ => Ok(()),
        }
    }

    /// Whether the machine waits for a line, and none is left to type.
    pub fn is_idle(&self) -> bool {
        self.waiting().is_some() && !self.is_typing() && self.cues.next_time().is_none()
    }

    /// Runs one instruction.
    #[cfg(feature = "frontend")]
    pub(crate) fn step(&mut self) {
        self.arm();
        self.machine.step();
        self.handle_events();
    }

    /// The same, adding its machine cycles to `cycles`.
    #[cfg(feature = "frontend")]
    pub(crate) fn trace(&mut self, cycles: &mut Vec<Cycle>) {
        self.arm();
        self.machine.trace(cycles);
        self.handle_events();
    }

    /// Makes every kind of run end, or no longer end, when the processor arrives at `address`.
    pub fn set_breakpoint(&mut self, address: u16, set: bool) {
        if set {
            self.breakpoints.addresses.insert(address);
        } else {
            self.breakpoints.addresses.remove(&address);
        }
        self.machine.set_stop(address, false);
        self.breakpoints.disarm();
    }

    /// Replaces all breakpoints.
    #[cfg(feature = "frontend")]
    pub(crate) fn set_stops(&mut self, stops: &Stops) {
        for address in &self.breakpoints.addresses ^ &stops.addresses {
            self.set_breakpoint(address, stops.addresses.contains(&address));
        }
        self.machine.set_write_stops(&stops.writes);
    }

    /// The picture once the television has had time to show the present screen. A copy of the
    /// machine runs those few frames, so this one stays as it is.
    pub fn settled_picture(&self, view: View) -> Picture {
        let mut machine = self.machine.clone();
        let end = machine.now() + 16 * TICK;
        while machine.run(end) {}
        machine.frame().render(view)
    }

    /// Runs for at most `tstates`, or to the next stop or tick. Returns whether it is a breakpoint.
    fn advance(&mut self, tstates: u64) -> bool {
        self.arm();
        let now = self.machine.now();
        let tstates = tstates.min(self.cues.next_time().map_or(tstates, |at| at - now));
        self.machine
            .run(self.next_tick.max(now + 1).min(now.saturating_add(tstates)));
        self.handle_events();
        let pc = self.machine.cpu().pc;
        self.machine.stopped_write().is_some()
            || (self.machine.is_at_stop() && self.breakpoints.addresses.contains(&pc))
    }

    #[inline]
    fn arm(&mut self) {
        if !self.breakpoints.armed {
            self.tell_machine_of_stops();
        }
    }

    #[cold]
    fn tell_machine_of_stops(&mut self) {
        self.breakpoints.armed = true;
        let watches = self.rom.profile.iter().flat_map(|profile| &profile.watches);
        for address in (watches.map(|watch| watch.0))
            .chain([RESET])
            .chain(self.zxpand_entries())
            .chain(self.breakpoints.addresses.iter().copied())
        {
            self.machine.set_stop(address, true);
        }
    }

    /// Handles the events at the processor's address, and the tick and cues that are due.
    #[inline]
    fn handle_events(&mut self) {
        if self.machine.is_at_stop() {
            self.on_stop();
        }
        if self.machine.now() >= self.next_tick {
            self.next_tick = (self.machine.now() / TICK + 1) * TICK;
            self.on_tick();
        }
        if self.cues.next_time().is_some() {
            self.do_due_cues();
        }
    }

    #[inline(never)]
    fn on_stop(&mut self) {
        let pc = self.machine.cpu().pc;
        let watches = self.rom.profile.iter().flat_map(|profile| &profile.watches);
        let here: Vec<_> = watches.filter(|watch| watch.0 == pc).copied().collect();
        here.into_iter().for_each(|(_, event)| self.on_event(event));
        if pc == RESET {
            self.on_reset();
        }
        self.run_zxpand_routine();
    }
}
