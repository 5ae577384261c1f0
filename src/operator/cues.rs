//! What is done to the machine from outside, each with its time: noted in one run, and done again
//! in another. Typing is noted as the keys that it presses.

use std::sync::Arc;

use super::Operator;
use crate::machine::Keys;

/// One act, and the clock at the end of the instruction that it followed.
#[derive(Clone, Debug)]
pub(crate) struct Cue {
    pub at: u64,
    pub act: Act,
}

#[derive(Clone, Debug)]
pub(crate) enum Act {
    /// These keys are down from now on, and no others.
    Keys(Keys),
    Poke(u16, Vec<u8>),
}

/// The cues being noted, and those still to be done. Neither are part of a snapshot.
#[derive(Clone, Default)]
pub(super) struct Cues {
    noted: Option<Vec<Cue>>,
    /// Shared, as the debugger keeps many copies of an operator.
    planned: Arc<[Cue]>,
    done: usize,
}

impl Cues {
    fn next(&self) -> Option<&Cue> {
        self.planned.get(self.done)
    }

    pub fn next_time(&self) -> Option<u64> {
        self.next().map(|cue| cue.at)
    }
}

impl Operator {
    /// The cues since this was last called. None are noted before the first call.
    #[cfg(feature = "player")]
    pub(crate) fn take_cues(&mut self) -> Vec<Cue> {
        self.cues.noted.replace(Vec::new()).unwrap_or_default()
    }

    /// Does each of `cues` when its time comes, however the machine is run.
    #[cfg(feature = "frontend")]
    pub(crate) fn plan_cues(&mut self, cues: Vec<Cue>) {
        (self.cues.planned, self.cues.done) = (cues.into(), 0);
        self.do_due_cues();
    }

    /// Changes memory, in a way that is noted.
    pub(crate) fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.machine.poke_all(address, bytes);
        self.note_cue(Act::Poke(address, bytes.into()));
    }

    pub(super) fn note_cue(&mut self, act: Act) {
        if let Some(noted) = &mut self.cues.noted {
            let at = self.machine.now();
            noted.push(Cue { at, act });
        }
    }

    pub(super) fn do_due_cues(&mut self) {
        while let Some(cue) = self.cues.next().filter(|cue| cue.at <= self.clock()) {
            match cue.act.clone() {
                Act::Keys(keys) => self.hold(keys),
                Act::Poke(address, bytes) => self.poke(address, &bytes),
            }
            self.cues.done += 1;
        }
    }
}
