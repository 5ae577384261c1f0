//! Catching a program that ruins the SLOW display by using IX or AF'.
//!
//! A change is judged only when the display comes to use the register, so one that is undone in
//! time passes. So does an IX that leads to a display driver, which a trial run tells from a crash,
//! and a single change to A', which is how many programs put off a picture on purpose.

use std::collections::BTreeSet;

use super::debuggee::{Debuggee, Step};
use super::steady::is_in_slow_mode;
use super::symbols::ROM_END;
use crate::machine::{FRAME, Machine};

/// How long a driver has to give the processor back, or to make a steady picture.
const TRIAL: u64 = 6 * FRAME;
/// Two changes to A' that are closer than this are a fault, not a picture put off.
const REPEAT_WINDOW: u64 = 50 * FRAME;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DisplayRegister {
    Ix,
    AlternateAf,
}

/// The program's latest change to a register that the display owns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damage {
    pub register: DisplayRegister,
    /// The instruction, and when it started.
    pub address: u16,
    pub clock: u64,
    /// What the display had left in the register.
    expected: u16,
}

#[derive(Default)]
pub struct DisplayGuard {
    ix: Option<Damage>,
    af: Option<Damage>,
    /// The last change to A' that an NMI met, which passes if it is not repeated.
    last_af: Option<Damage>,
    /// The instructions that the user has been told of.
    told: BTreeSet<u16>,
    /// The values of IX that have passed their trial.
    drivers: BTreeSet<u16>,
    was_slow: bool,
    seen_ix: BTreeSet<u16>,
    seen_lines: BTreeSet<usize>,
}

impl DisplayGuard {
    /// Forgets the changes under way, when time has jumped.
    pub fn reset(&mut self) {
        (self.ix, self.af, self.last_af) = (None, None, None);
    }

    /// Whether it has seen a change to A', and must see each instruction in case another follows.
    pub fn is_watching(&self, clock: u64) -> bool {
        let mut changes = self.af.iter().chain(&self.last_af);
        changes.any(|it| clock < it.clock + REPEAT_WINDOW && !self.told.contains(&it.address))
    }

    /// Whether the display is as it has never been before. Damage shows as a new IX or as a frame of
    /// a new length, so a run that is not traced asks this after each frame.
    pub fn sees_novelty(&mut self, machine: &Machine) -> bool {
        std::mem::replace(&mut self.was_slow, is_in_slow_mode(machine))
            && (self.seen_ix.insert(machine.cpu().ix)
                | self.seen_lines.insert(machine.frame().lines()))
    }

    /// The damage that `step` reveals, once for each instruction at fault.
    pub fn check(&mut self, debuggee: &Debuggee, step: &Step) -> Option<Damage> {
        let (before, cpu) = (&step.before, debuggee.cpu());
        if !step.in_display && before.pc >= ROM_END {
            if !debuggee.operator.machine().signals().nmi_generator {
                self.reset();
                return None;
            }
            let clock = debuggee.operator.clock() - step.tstates - step.nmi_tstates;
            let note = |damage: &mut Option<Damage>, register, old: u16, new: u16| {
                if old != new {
                    let first = Damage {
                        register,
                        address: before.pc,
                        clock,
                        expected: old,
                    };
                    let expected = damage.unwrap_or(first).expected;
                    *damage = (new != expected).then_some(Damage { expected, ..first });
                }
            };
            note(&mut self.ix, DisplayRegister::Ix, before.ix, cpu.ix);
            note(
                &mut self.af,
                DisplayRegister::AlternateAf,
                before.af_alt >> 8,
                cpu.af_alt >> 8,
            );
        }
        let damage = if step.nmi().is_some() {
            let damage = self.af.take()?;
            let is_repeat = |first: &Damage| damage.clock - first.clock < REPEAT_WINDOW;
            self.last_af.replace(damage).filter(is_repeat)
        } else if step.in_display && cpu.pc == cpu.ix {
            self.ix
                .take()
                .filter(|damage| !self.told.contains(&damage.address) && !self.is_driver(debuggee))
        } else {
            None
        };
        damage.filter(|damage| self.told.insert(damage.address))
    }

    fn is_driver(&mut self, debuggee: &Debuggee) -> bool {
        let ix = debuggee.cpu().ix;
        if self.drivers.contains(&ix) {
            return true;
        }
        let is_driver = survives(debuggee.clone());
        self.drivers.extend(is_driver.then_some(ix));
        is_driver
    }
}

/// Runs a copy to see whether IX leads to a display driver.
fn survives(mut trial: Debuggee) -> bool {
    let program = trial.interrupted.map(|was| (was.pc, was.sp));
    let end = trial.operator.clock() + TRIAL;
    let mut step = Step::default();
    loop {
        let (machine, cpu) = (trial.operator.machine(), trial.cpu());
        if cpu.pc == 0 {
            return false;
        } else if program == Some((cpu.pc, cpu.sp)) {
            return machine.signals().nmi_generator;
        } else if trial.operator.clock() > end {
            return machine.is_picture_locked();
        }
        trial.step(&mut step);
    }
}
