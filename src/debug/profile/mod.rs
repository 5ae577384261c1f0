//! Where a program's time goes: by BASIC line or by symbol, with the display's share apart.

mod report;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

pub use self::report::Grouping;
use crate::basic::Image;
use crate::debug::debuggee::{Debuggee, Step};
use crate::operator::Operator;

/// The T-states of a run. Each is counted once by line, and once by place in the code.
#[derive(Default)]
pub struct TimeProfile {
    elapsed: u64,
    display: u64,
    waiting: u64,
    /// By the GOSUBs under way and then the line; by nothing, for the editor.
    lines: BTreeMap<Vec<u16>, u64>,
    line_runs: BTreeMap<u16, u64>,
    /// Each stack of calls that was seen, by the addresses called, with its number.
    stacks: FxHashMap<Vec<u16>, usize>,
    /// By that number and the instruction's address.
    code: FxHashMap<(usize, u16), u64>,
    calls: BTreeMap<u16, u64>,
    image: Option<Image>,
}

impl TimeProfile {
    /// Runs for `tstates`, or if `until_idle` no longer than until the machine waits for a line.
    pub fn measure(operator: Operator, tstates: u64, until_idle: bool) -> (Self, Operator) {
        let start = operator.clock();
        let mut profile = Self {
            image: operator.image(),
            ..Self::default()
        };
        let (mut debuggee, mut step) = (Debuggee::new(operator), Step::default());
        let (mut lines, mut line, mut line_time) = (Vec::new(), None, 0);
        let (mut stack, mut depth) = (profile.stack_number(&debuggee, &mut Vec::new()), 0);
        // By address: the T-states not yet in `code`, and their stack. Hashing each step is slow.
        let mut latest = vec![(0, 0); 0x10000];
        let mut called = Vec::new();
        while debuggee.operator.clock() - start < tstates
            && !(until_idle && debuggee.operator.is_idle())
        {
            if debuggee.is_just_interrupted() {
                profile.display += debuggee.pass_interrupt(start + tstates);
                continue;
            }
            let is_waiting = debuggee.operator.waiting().is_some();
            debuggee.step(&mut step);
            profile.display += step.nmi_tstates;
            if step.in_display {
                profile.display += step.tstates;
            } else if is_waiting {
                profile.waiting += step.tstates;
            } else {
                line_time += step.tstates;
                let place = &mut latest[usize::from(step.before.pc)];
                if place.0 != stack {
                    profile.add_code(step.before.pc, std::mem::replace(place, (stack, 0)));
                }
                place.1 += step.tstates;
            }
            if step.called || debuggee.calls.len() != depth {
                stack = profile.stack_number(&debuggee, &mut called);
                depth = debuggee.calls.len();
            }
            if let Some(call) = debuggee.calls.last().filter(|_| step.called) {
                *profile.calls.entry(call.to).or_default() += 1;
            }
            if step.began_line.is_some() || debuggee.line != line {
                *profile.lines.entry(std::mem::take(&mut lines)).or_default() +=
                    std::mem::take(&mut line_time);
                line = debuggee.line;
                if let Some(number) = line {
                    *profile.line_runs.entry(number).or_default() += 1;
                    lines = debuggee.gosubs();
                    lines.push(number);
                }
            }
        }
        for (address, place) in (0..=u16::MAX).zip(latest) {
            profile.add_code(address, place);
        }
        *profile.lines.entry(lines).or_default() += line_time;
        profile.elapsed = debuggee.operator.clock() - start;
        profile.image = debuggee.operator.image().or(profile.image);
        (profile, debuggee.operator)
    }

    fn add_code(&mut self, address: u16, (stack, tstates): (usize, u64)) {
        if tstates > 0 {
            *self.code.entry((stack, address)).or_default() += tstates;
        }
    }

    /// `stack` is only room to work in.
    fn stack_number(&mut self, debuggee: &Debuggee, stack: &mut Vec<u16>) -> usize {
        stack.clear();
        stack.extend(debuggee.own_calls().iter().map(|call| call.to));
        self.stacks.get(stack).copied().unwrap_or_else(|| {
            self.stacks.insert(stack.clone(), self.stacks.len());
            self.stacks.len() - 1
        })
    }
}
