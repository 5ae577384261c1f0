//! The debugger: it runs a machine forward or back, until it reaches a goal or a breakpoint.
//!
//! Everything that it returns is typed, and each front end puts that into words. `inspect` holds
//! what it can tell of the stopped machine.

mod goal;
mod reverse;
mod skim;
#[cfg(test)]
mod tests;

use self::goal::Origin;
pub use self::goal::{Goal, Stride};
use super::breakpoints::{Breakpoint, Breakpoints, Hit, Trigger};
use super::debuggee::{Debuggee, Step};
use super::guard::{Damage, DisplayGuard};
use super::register::{Register, fit};
use super::symbols::ROM_END;
use super::timeline::Timeline;
use super::{Result, Symbols};
use crate::machine::{FRAME, Machine};
use crate::operator::Operator;

/// The start of every run is traced, so that a short one learns all that there is to know.
const TRACED_START: u64 = 3 * FRAME;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    Arrived,
    Hit(Hit),
    Damage(Damage),
    /// The machine waits for a line.
    Idle,
    /// The time limit or a pause came after this many T-states.
    RanFor(u64),
    /// Nothing earlier is remembered.
    Oldest,
}

/// A run forward that is under way.
pub struct RunRequest {
    goal: Goal,
    start: u64,
    end: u64,
    with_display: bool,
    stops_when_idle: bool,
    origin: Origin,
    /// It may skim from this time on.
    traced_until: u64,
}

pub struct Debugger {
    pub symbols: Symbols,
    pub breakpoints: Breakpoints,
    /// Whether steps go into the display's interrupts.
    pub with_display: bool,
    timeline: Timeline,
    guard: DisplayGuard,
    step: Step,
    /// The clock at the last stop, and after the NMI that came with it had been run.
    settled: (u64, u64),
}

fn is_in_view(debuggee: &Debuggee, with_display: bool) -> bool {
    debuggee.is_at_instruction() && (with_display || !debuggee.in_display())
}

impl Debugger {
    pub fn new(operator: Operator, symbols: Symbols) -> Self {
        Self {
            symbols,
            breakpoints: Breakpoints::default(),
            with_display: false,
            timeline: Timeline::new(Debuggee::new(operator)),
            guard: DisplayGuard::default(),
            step: Step::default(),
            settled: (0, 0),
        }
    }

    pub fn debuggee(&self) -> &Debuggee {
        self.timeline.present()
    }

    pub fn operator(&self) -> &Operator {
        &self.debuggee().operator
    }

    pub fn machine(&self) -> &Machine {
        self.operator().machine()
    }

    /// Changes memory, keys or anything else, as a step in time that going back undoes.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Operator) -> T) -> T {
        self.timeline.change(change)
    }

    pub fn add_breakpoint(&mut self, breakpoint: Breakpoint) -> usize {
        self.breakpoints.add(breakpoint, self.timeline.present())
    }

    pub fn set_register(&mut self, register: Register, value: i64) -> Result {
        let value = fit(value, register.mask)?;
        self.change(|operator| register.set(operator.machine_mut().cpu_mut(), value));
        Ok(())
    }

    /// Lets the host `take` notices, saved programs and paper; it returns whether there were any.
    /// What is run again after going back has been taken already.
    pub fn take_output(&mut self, take: impl FnOnce(&mut Operator) -> bool) {
        if !self.timeline.is_replaying() {
            self.timeline.change_if(take);
        }
    }

    /// The goal of leaving this many routines. With 0 it is a step over one instruction.
    pub fn leaving(&self, routines: usize) -> Result<Goal> {
        let depth = self.debuggee().calls.len().checked_sub(routines);
        Ok(Goal::Return {
            pc: self.debuggee().cpu().pc,
            depth: depth.ok_or("no call is known to be under way")?,
        })
    }

    /// A user who has stopped inside the display wants to step through it.
    fn shows_display(&self) -> bool {
        self.with_display || self.debuggee().in_display()
    }

    /// Begins a run of at most `limit` T-states, for [`Debugger::run`] to carry out.
    pub fn start(&mut self, goal: Goal, limit: u64, stops_when_idle: bool) -> RunRequest {
        self.breakpoints.start(self.timeline.present());
        RunRequest {
            goal,
            start: self.timeline.clock(),
            end: self.timeline.clock().saturating_add(limit),
            with_display: self.shows_display()
                && matches!(goal, Goal::Instructions(_) | Goal::Return { .. }),
            stops_when_idle,
            origin: Origin::of(self.debuggee(), &self.symbols.lines),
            traced_until: self.timeline.clock() + TRACED_START,
        }
    }

    /// Runs for a frame at most, so that the host can draw and read input. None means that the
    /// run is not over: call this again, or [`Debugger::pause`].
    pub fn run(&mut self, request: &mut RunRequest) -> Option<StopReason> {
        let end = request.end.min(self.timeline.clock() + FRAME);
        if let Some(reason) = self.skim(request, end) {
            return Some(reason);
        }
        while self.timeline.clock() < end {
            if let Some(reason) = self.step_toward(request) {
                return Some(reason);
            }
        }
        // The guard has seen each instruction, so this only records the display as known.
        self.guard
            .sees_novelty(self.timeline.present().operator.machine());
        (end == request.end).then(|| self.pause(request))
    }

    /// Ends a run early, at the program's next instruction.
    pub fn pause(&mut self, request: &RunRequest) -> StopReason {
        self.timeline.resume_tracing();
        self.leave_display();
        StopReason::RanFor(self.timeline.clock() - request.start)
    }

    fn step_guarded(&mut self) -> Option<StopReason> {
        self.timeline.step(&mut self.step);
        let damage = self.guard.check(self.timeline.present(), &self.step)?;
        self.go_to(damage.clock);
        Some(StopReason::Damage(damage))
    }

    fn step_toward(&mut self, request: &mut RunRequest) -> Option<StopReason> {
        if let Some(reason) = self.step_guarded() {
            return Some(reason);
        }
        let (debuggee, step) = (self.timeline.present(), &self.step);
        if let Some(hit) = self.breakpoints.check(debuggee, step, self.with_display) {
            return Some(self.settle(StopReason::Hit(hit)));
        }
        let (in_view, pc) = (
            is_in_view(debuggee, request.with_display),
            debuggee.cpu().pc,
        );
        let arrived = match &mut request.goal {
            Goal::Continue => false,
            Goal::Instructions(left) => in_view && count_down(left),
            Goal::Lines(left) => step.began_line.is_some() && count_down(left),
            Goal::Source(stride) => {
                let place = self.symbols.lines.place_of(pc).filter(|_| in_view);
                request.origin.is_left(*stride, debuggee, step, place)
            }
            Goal::Address(address) => debuggee.is_at(*address),
            Goal::Return { pc: from, depth } => {
                // RST 8 and RST 28 drop their return address long before they are done.
                let is_in_restart = request.origin.pc >= ROM_END
                    && pc < ROM_END
                    && debuggee.calls.last().is_some_and(|call| call.to >= ROM_END);
                in_view && pc != *from && debuggee.calls.len() <= *depth && !is_in_restart
            }
        };
        let is_stuck = debuggee.is_idle_in_fast_mode()
            && !request.with_display
            && matches!(request.goal, Goal::Instructions(_));
        if arrived && matches!(request.goal, Goal::Lines(_) | Goal::Source(_)) {
            Some(self.settle(StopReason::Arrived))
        } else if arrived {
            Some(StopReason::Arrived)
        } else {
            (is_stuck || (request.stops_when_idle && debuggee.operator.is_idle()))
                .then_some(StopReason::Idle)
        }
    }

    /// Runs through an NMI that came straight after the instruction which stopped the run.
    fn settle(&mut self, reason: StopReason) -> StopReason {
        let (clock, pc) = (self.timeline.clock(), self.debuggee().cpu().pc);
        let is_asked_for = (self.breakpoints.iter())
            .any(|(_, breakpoint)| matches!(&breakpoint.trigger, Trigger::Addresses(all) if all.contains(&pc)));
        if self.debuggee().is_just_interrupted() && !is_asked_for {
            self.leave_display();
        }
        self.settled = (clock, self.timeline.clock());
        reason
    }

    /// Runs on out of the display's code, unless that is to be shown. It gives up after a frame.
    fn leave_display(&mut self) {
        let end = self.timeline.clock() + FRAME;
        while !is_in_view(self.debuggee(), self.with_display) && self.timeline.clock() < end {
            self.timeline.step(&mut self.step);
        }
    }

    fn go_to(&mut self, clock: u64) {
        self.timeline.go_to(clock);
        self.guard.reset();
    }
}

fn count_down(left: &mut u64) -> bool {
    *left = left.saturating_sub(1);
    *left == 0
}
