//! Giving a program more memory when the least that would hold it turns out not to be enough.
//!
//! Starting with plenty is not safe: some programs work only in the memory that they were written
//! for. So the machine is started again with more, and what was typed is typed again.

use serde::{Deserialize, Serialize};

use super::typist::Job;
use super::{Notice, Operator, Prompt, Report};
use crate::basic::{DIGIT_0, Family, LETTER_A, SPACE};
use crate::machine::{Ram, Spec};

/// The tokens of NEW and LOAD.
const fn replaces_program(family: Family) -> [u8; 2] {
    match family {
        Family::Zx81 => [0xE6, 0xEF],
        Family::Zx80 => [0xF6, 0xFC],
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Growth {
    /// The lines entered since the launch, for as long as starting again is allowed.
    history: Option<Vec<Vec<u8>>>,
}

impl Growth {
    pub fn new(allowed: bool) -> Self {
        Self {
            history: allowed.then(Vec::new),
        }
    }
}

impl Operator {
    /// NEWLINE has been pressed on this line.
    pub(super) fn note_entry(&mut self, prompt: Prompt, codes: &[u8]) {
        if self.is_launching() {
            return self.launch_command_entered();
        }
        let edits = codes
            .iter()
            .find(|&&code| code != SPACE)
            .is_some_and(|code| {
                (DIGIT_0..LETTER_A).contains(code) || replaces_program(self.family()).contains(code)
            });
        match &mut self.growth.history {
            Some(_) if edits && prompt == Prompt::Command => self.growth.history = None,
            Some(history) => history.push(codes.into()),
            None => {}
        }
    }

    /// Starts again with more memory, if what the program has done calls for that.
    pub(super) fn grow_if_need_be(&mut self) {
        if self.growth.history.is_none() || self.is_launching() {
            return;
        }
        let spec = self.machine.spec();
        let no_room = self
            .report()
            .is_some_and(|report| report.code == Report::NO_ROOM);
        let usage = self.machine.usage();
        let (ram, raise_ramtop) = match spec.ram {
            Ram::K1 | Ram::K2 if no_room || usage.wants_ram_pack() => (Ram::K16, false),
            Ram::K16 if usage.wants_high_ram => (Ram::K48, false),
            Ram::K16 | Ram::K32 if no_room && spec.model.family() == Family::Zx81 => {
                (Ram::K48, true)
            }
            _ => return,
        };
        let add_ons = self.config.add_ons_for(true);
        self.relaunch(
            Spec {
                ram,
                add_ons,
                ..spec
            },
            raise_ramtop,
        );
        for codes in self
            .growth
            .history
            .replace(Vec::new())
            .into_iter()
            .flatten()
            .rev()
        {
            self.typist.jobs.push_front(Job::Entry(codes));
        }
        self.tell(Notice::MoreRam(ram));
    }
}
