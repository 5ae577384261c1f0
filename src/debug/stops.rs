//! Breakpoints and watchpoints.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::expression::Expression;
use super::subject::{Step, Subject};
use crate::machine::{Cycle, CycleKind};

pub enum Trigger {
    Address(u16),
    Line(u16),
    /// The condition has become true.
    Condition,
    Memory(&'static [CycleKind], RangeInclusive<u16>),
    /// A port under 256 stands for its low byte, whatever the high one.
    Port(CycleKind, u16),
}

pub struct Stop {
    pub trigger: Trigger,
    pub condition: Option<Expression>,
    /// The command that set it.
    pub text: String,
}

/// A stop's number, and for a watchpoint the instruction and the cycle that it saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    pub number: usize,
    pub access: Option<(u16, Cycle)>,
}

#[derive(Default)]
pub struct Stops {
    /// Each with whether its condition held when it was last looked at.
    stops: BTreeMap<usize, (Stop, bool)>,
    numbered: usize,
}

impl Stop {
    fn holds(&self, subject: &Subject) -> bool {
        self.condition
            .as_ref()
            .is_none_or(|condition| condition.holds(subject.operator.machine()))
    }
}

impl Stops {
    pub fn add(&mut self, stop: Stop) -> usize {
        self.numbered += 1;
        self.stops.insert(self.numbered, (stop, false));
        self.numbered
    }

    pub fn remove(&mut self, number: usize) -> bool {
        self.stops.remove(&number).is_some()
    }

    pub fn clear(&mut self) {
        self.stops.clear();
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Stop)> {
        self.stops.iter().map(|(&number, (stop, _))| (number, stop))
    }

    /// Notes which conditions hold already, before a run from `subject`.
    pub fn start(&mut self, subject: &Subject) {
        for (stop, held) in self.stops.values_mut() {
            *held = stop.holds(subject);
        }
    }

    /// The first stop that `step` has come to. The display reads ports and changes registers in
    /// every frame, so that counts only `with_display`.
    pub fn check(&mut self, subject: &Subject, step: &Step, with_display: bool) -> Option<Hit> {
        let mut hit = None;
        for (&number, (stop, held)) in &mut self.stops {
            let mut cycles = step.cycles.iter();
            let (mut cycle, mut reached) = (None, false);
            match &stop.trigger {
                Trigger::Address(address) => {
                    reached = subject.cpu().pc == *address && subject.is_at_instruction()
                }
                Trigger::Line(line) => reached = step.began_line == Some(*line),
                Trigger::Condition if with_display || !subject.in_display() => {
                    reached = !std::mem::replace(held, stop.holds(subject));
                }
                Trigger::Memory(kinds, range) => {
                    cycle = cycles.find(|c| kinds.contains(&c.kind) && range.contains(&c.address))
                }
                Trigger::Port(kind, port) if with_display || !step.in_display => {
                    cycle = cycles
                        .find(|c| c.kind == *kind && [c.address, c.address & 0xFF].contains(port));
                }
                _ => {}
            }
            if (reached || cycle.is_some()) && stop.holds(subject) {
                let access = cycle.map(|&cycle| (step.before.pc, cycle));
                hit = hit.or(Some(Hit { number, access }));
            }
        }
        hit
    }
}
