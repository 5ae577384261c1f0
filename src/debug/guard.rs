//! Catching a program that ruins the SLOW display by using IX or AF'.
//!
//! A change is judged only when the display comes to use the register, so one that is undone in
//! time passes. So does an IX that leads to a display driver, which a trial run tells from a crash,
//! and a single change to A', which is how many programs put off a picture on purpose.

use std::collections::BTreeSet;

use super::subject::{Step, Subject};
use super::symbols::ROM_END;
use crate::machine::FRAME;

/// How long a driver has to give the processor back, or to make a steady picture.
const TRIAL: u64 = 6 * FRAME;
/// Two changes to A' that are closer than this are a habit.
const HABIT: u64 = 50 * FRAME;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Victim {
    Ix,
    AlternateAf,
}

/// The program's latest change to a register that the display owns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damage {
    pub victim: Victim,
    /// The instruction, and when it started.
    pub address: u16,
    pub clock: u64,
    /// What the display had left in the register.
    owed: u16,
}

#[derive(Default)]
pub struct Guard {
    ix: Option<Damage>,
    af: Option<Damage>,
    /// The last change to A' that an NMI met.
    forgiven: Option<Damage>,
    /// The instructions that the user has been told of.
    told: BTreeSet<u16>,
    /// The values of IX that have passed their trial.
    drivers: BTreeSet<u16>,
}

impl Guard {
    /// Forgets the changes under way, when time has jumped.
    pub fn reset(&mut self) {
        (self.ix, self.af, self.forgiven) = (None, None, None);
    }

    /// The damage that `step` has brought to light, once for each instruction at fault.
    pub fn check(&mut self, subject: &Subject, step: &Step) -> Option<Damage> {
        let (before, cpu) = (&step.before, subject.cpu());
        if !step.in_display && before.pc >= ROM_END {
            if !subject.operator.machine().signals().nmi_generator {
                self.reset();
                return None;
            }
            let clock = subject.operator.clock() - step.tstates - step.nmi_tstates;
            let note = |damage: &mut Option<Damage>, victim, old: u16, new: u16| {
                if old != new {
                    let first = Damage {
                        victim,
                        address: before.pc,
                        clock,
                        owed: old,
                    };
                    let owed = damage.unwrap_or(first).owed;
                    *damage = (new != owed).then_some(Damage { owed, ..first });
                }
            };
            note(&mut self.ix, Victim::Ix, before.ix, cpu.ix);
            note(
                &mut self.af,
                Victim::AlternateAf,
                before.af_alt >> 8,
                cpu.af_alt >> 8,
            );
        }
        let damage = if step.nmi().is_some() {
            let damage = self.af.take()?;
            let is_habit = |first: &Damage| damage.clock - first.clock < HABIT;
            self.forgiven.replace(damage).filter(is_habit)
        } else if step.in_display && cpu.pc == cpu.ix {
            self.ix
                .take()
                .filter(|damage| !self.told.contains(&damage.address) && !self.is_driver(subject))
        } else {
            None
        };
        damage.filter(|damage| self.told.insert(damage.address))
    }

    fn is_driver(&mut self, subject: &Subject) -> bool {
        let ix = subject.cpu().ix;
        if self.drivers.contains(&ix) {
            return true;
        }
        let verdict = survives(subject.clone());
        self.drivers
            .extend(verdict.and_then(|passed| passed.then_some(ix)));
        verdict != Some(false)
    }
}

/// There is no verdict if the operator starts the program again with more memory meanwhile.
fn survives(mut trial: Subject) -> Option<bool> {
    let program = trial.interrupted.map(|was| (was.pc, was.sp));
    let (ram, end) = (
        trial.operator.machine().spec().ram,
        trial.operator.clock() + TRIAL,
    );
    let mut step = Step::default();
    loop {
        let (machine, cpu) = (trial.operator.machine(), trial.cpu());
        if machine.spec().ram != ram {
            return None;
        } else if cpu.pc == 0 {
            return Some(false);
        } else if program == Some((cpu.pc, cpu.sp)) {
            return Some(machine.signals().nmi_generator);
        } else if trial.operator.clock() > end {
            return Some(machine.is_picture_locked());
        }
        trial.step(&mut step);
    }
}
