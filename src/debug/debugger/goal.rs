//! Where a run is going, and what a step of one source line means.

use crate::debug::debuggee::{Debuggee, Step};
use crate::debug::lines::{Place, SourceLines};

#[derive(Clone, Copy, Debug)]
pub enum Goal {
    /// On until something stops it.
    Continue,
    Instructions(u64),
    /// This many BASIC lines.
    Lines(u64),
    /// To another line, of BASIC or of the machine code's source. Code with no source is passed over.
    Source(Stride),
    Address(u16),
    /// Past the instruction at `pc`, with no more calls under way than `depth`.
    Return {
        pc: u16,
        depth: usize,
    },
}

/// What a step does about calls, GOSUBs and USR.
#[derive(Clone, Copy, Debug)]
pub enum Stride {
    In,
    Over,
    Out,
}

/// Where a run began.
pub(super) struct Origin {
    pub pc: u16,
    place: Option<Place>,
    is_in_machine_code: bool,
    level: u16,
    gosubs: usize,
}

/// The place on the stack of the innermost call. Deeper calls have lower ones.
fn level(debuggee: &Debuggee) -> u16 {
    debuggee.calls.last().map_or(u16::MAX, |call| call.slot)
}

impl Origin {
    pub fn of(debuggee: &Debuggee, lines: &SourceLines) -> Self {
        Self {
            pc: debuggee.cpu().pc,
            place: lines.place_of(debuggee.cpu().pc),
            is_in_machine_code: debuggee.is_in_machine_code(),
            level: level(debuggee),
            gosubs: debuggee.gosubs().len(),
        }
    }

    /// Whether a step from here ends with `step`, which has come to this `place` in the source.
    pub fn is_left(
        &self,
        stride: Stride,
        debuggee: &Debuggee,
        step: &Step,
        place: Option<Place>,
    ) -> bool {
        if step.began_line.is_some() {
            return match stride {
                Stride::Over if !self.is_in_machine_code => debuggee.gosubs().len() <= self.gosubs,
                Stride::Out if !self.is_in_machine_code => debuggee.gosubs().len() < self.gosubs,
                _ => true,
            };
        }
        let (level, has_moved) = (level(debuggee), place != self.place);
        place.is_some()
            && match stride {
                Stride::In => has_moved || level != self.level,
                _ if !self.is_in_machine_code => false,
                Stride::Over => level > self.level || (level == self.level && has_moved),
                Stride::Out => level > self.level,
            }
    }

    /// Whether a step back from here may end with `step`. Like a step over, it goes no deeper.
    pub fn is_step_back(&self, debuggee: &Debuggee, step: &Step, starts_row: bool) -> bool {
        if self.is_in_machine_code {
            step.began_line.is_some() || (starts_row && level(debuggee) >= self.level)
        } else {
            step.began_line.is_some() && debuggee.gosubs().len() <= self.gosubs
        }
    }
}
