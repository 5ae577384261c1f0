//! Breakpoints, watchpoints and logpoints.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::debuggee::{Debuggee, Step};
use super::expression::{Expression, Message, Preference};
use crate::basic::Value;
use crate::machine::{Cycle, CycleKind};
use crate::operator::{Operator, Stops};

pub enum Trigger {
    /// The processor reaches any of these. A line of source may have several.
    Addresses(Vec<u16>),
    Line(u16),
    /// The condition has become true.
    Condition,
    /// A BASIC variable has another value than it had before the last line.
    Change(Expression),
    Memory(&'static [CycleKind], RangeInclusive<u16>),
    /// A port under 256 stands for its low byte, whatever the high one.
    Port(CycleKind, u16),
}

pub struct Breakpoint {
    pub trigger: Trigger,
    pub condition: Option<Expression>,
    /// With this it is a logpoint, which says its message and does not stop.
    pub log: Option<Message>,
    /// How it is shown to the user.
    pub text: String,
}

/// A breakpoint's number, and for a watchpoint the instruction and the cycle that it saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    pub number: usize,
    pub access: Option<(u16, Cycle)>,
}

/// What a breakpoint that waits for a change saw when it last looked.
type Seen = Option<Value>;

#[derive(Default)]
pub struct Breakpoints {
    breakpoints: BTreeMap<usize, (Breakpoint, Seen)>,
    numbered: usize,
    log: Vec<String>,
}

impl Trigger {
    /// What a name with two meanings means in its condition, if the trigger's kind settles that.
    pub fn preference(&self) -> Option<Preference> {
        match self {
            Self::Line(_) | Self::Change(_) => Some(Preference::Basic),
            Self::Addresses(_) | Self::Port(..) => Some(Preference::Machine),
            Self::Condition | Self::Memory(..) => None,
        }
    }
}

impl Breakpoint {
    fn holds(&self, debuggee: &Debuggee) -> bool {
        self.condition
            .as_ref()
            .is_none_or(|condition| condition.truth(debuggee.operator.machine()) == Ok(true))
    }

    /// The value that it watches. It is hit when that changes to anything but `None`.
    fn look(&self, debuggee: &Debuggee) -> Seen {
        match &self.trigger {
            Trigger::Condition => self.holds(debuggee).then_some(Value::Number(1.0)),
            Trigger::Change(variable) => variable.evaluate(debuggee.operator.machine()).ok(),
            _ => None,
        }
    }

    /// Whether it waits on BASIC's variables, which can be trusted only between lines.
    fn waits_on_variables(&self) -> bool {
        match self.trigger {
            Trigger::Condition => self.condition.iter().any(Expression::reads_variables),
            Trigger::Change(_) => true,
            _ => false,
        }
    }
}

impl Breakpoints {
    pub fn add(&mut self, breakpoint: Breakpoint, debuggee: &Debuggee) -> usize {
        self.numbered += 1;
        let seen = breakpoint.look(debuggee);
        self.breakpoints.insert(self.numbered, (breakpoint, seen));
        self.numbered
    }

    /// Makes `number` the number of the next to be added.
    pub fn number_from(&mut self, number: usize) {
        self.numbered = number - 1;
    }

    pub fn remove(&mut self, number: usize) -> bool {
        self.breakpoints.remove(&number).is_some()
    }

    pub fn clear(&mut self) {
        self.breakpoints.clear();
    }

    pub fn get(&self, number: usize) -> Option<&Breakpoint> {
        self.breakpoints
            .get(&number)
            .map(|(breakpoint, _)| breakpoint)
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Breakpoint)> {
        self.breakpoints
            .iter()
            .map(|(&number, (breakpoint, _))| (number, breakpoint))
    }

    /// What logpoints have said since this was last called.
    pub fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.log)
    }

    /// Notes which conditions hold already, before a run from `debuggee`.
    pub fn start(&mut self, debuggee: &Debuggee) {
        let mut settled = None;
        for (breakpoint, seen) in self.breakpoints.values_mut() {
            *seen = breakpoint.look(if breakpoint.waits_on_variables() {
                settled.get_or_insert_with(|| Debuggee::new(debuggee.steady().into_owned()))
            } else {
                debuggee
            });
        }
    }

    /// The first breakpoint that `step` has come to. The display reads ports and changes registers in
    /// every frame, so that counts only `with_display`.
    pub fn check(&mut self, debuggee: &Debuggee, step: &Step, with_display: bool) -> Option<Hit> {
        let mut hit = None;
        for (&number, (breakpoint, seen)) in &mut self.breakpoints {
            let mut cycles = step.cycles.iter();
            let (mut cycle, mut reached) = (None, false);
            match &breakpoint.trigger {
                Trigger::Addresses(all) => reached = all.iter().any(|&at| debuggee.is_at(at)),
                Trigger::Line(line) => reached = step.began_line == Some(*line),
                Trigger::Condition | Trigger::Change(_) => {
                    let may_look = if breakpoint.waits_on_variables() {
                        step.began_line.is_some() || step.began_waiting
                    } else {
                        with_display || !debuggee.in_display()
                    };
                    if may_look {
                        let before = std::mem::replace(seen, breakpoint.look(debuggee));
                        reached = seen.is_some() && *seen != before;
                    }
                }
                Trigger::Memory(kinds, range) => {
                    cycle = cycles.find(|c| kinds.contains(&c.kind) && range.contains(&c.address))
                }
                Trigger::Port(kind, port) if with_display || !step.in_display => {
                    cycle = cycles
                        .find(|c| c.kind == *kind && [c.address, c.address & 0xFF].contains(port));
                }
                Trigger::Port(..) => {}
            }
            if (reached || cycle.is_some()) && breakpoint.holds(debuggee) {
                let access = cycle.map(|&cycle| (step.before.pc, cycle));
                match &breakpoint.log {
                    Some(message) => self.log.push(message.text(debuggee.operator.machine())),
                    None => hit = hit.or(Some(Hit { number, access })),
                }
            }
        }
        hit
    }

    /// Where the machine must stop for none to be missed. None if one needs every instruction.
    pub fn stops(&self, operator: &Operator) -> Option<Stops> {
        let (mut stops, ppc) = (Stops::default(), operator.sysvars().ppc);
        for (breakpoint, _) in self.breakpoints.values() {
            match (&breakpoint.trigger, &breakpoint.condition) {
                (Trigger::Addresses(all), _) => stops.addresses.extend(all),
                (Trigger::Memory([CycleKind::Write], range), _) => stops.writes.push(range.clone()),
                (Trigger::Line(_), _) => stops.writes.push(ppc..=ppc + 1),
                _ if breakpoint.waits_on_variables() => stops.writes.push(ppc..=ppc + 1),
                (Trigger::Condition, Some(condition)) => {
                    stops.writes.extend(condition.inputs(operator.machine())?);
                }
                _ => return None,
            }
        }
        Some(stops)
    }

    /// Whether [`Breakpoints::check`] might find something where a skim has stopped. Only the last
    /// address `written` is known, and an instruction can write two.
    pub fn may_be_hit(&mut self, debuggee: &Debuggee, written: Option<u16>) -> bool {
        let wrote = |range: &RangeInclusive<u16>| {
            written.is_some_and(|at| {
                (at.saturating_sub(1)..=at.saturating_add(1)).any(|at| range.contains(&at))
            })
        };
        let (operator, ppc) = (&debuggee.operator, debuggee.operator.sysvars().ppc);
        let wrote_line = written.is_some_and(|at| at == ppc || at == ppc + 1);
        let mut all = self.breakpoints.values_mut();
        all.any(|(breakpoint, seen)| {
            let reached = match &breakpoint.trigger {
                Trigger::Addresses(all) => all.iter().any(|&at| debuggee.is_at(at)),
                Trigger::Line(line) => wrote_line && operator.machine().peek_word(ppc) == *line,
                Trigger::Memory(_, range) => wrote(range),
                _ if breakpoint.waits_on_variables()
                    && !wrote_line
                    && operator.waiting().is_none() =>
                {
                    false
                }
                _ => {
                    let now = breakpoint.look(debuggee);
                    if now.is_some() && now != *seen && breakpoint.holds(debuggee) {
                        return true;
                    }
                    *seen = now;
                    false
                }
            };
            reached && breakpoint.holds(debuggee)
        })
    }
}
