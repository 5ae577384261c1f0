//! The boards, running small programs of our own in place of a ROM.

mod add_ons;
mod canvas;
mod margins;
mod memory;
mod pictures;
mod replays;
mod rom_boards;
mod shortcuts;
mod still_pictures;
mod stored;
mod timing;

use super::{AddOns, Cycle, Hz, Machine, Model, Ram, Spec};
use crate::testing::assemble;

fn spec(model: Model, ram: Ram) -> Spec {
    Spec {
        model,
        ram,
        hz: Hz::Fifty,
        add_ons: AddOns::default(),
    }
}

/// A machine with this program for its ROM. `|` parts instructions as a new line does.
fn running(spec: Spec, source: &str) -> Machine {
    let mut machine = Machine::new(spec, &assemble(source));
    machine.cpu_mut().sp = 0x4400;
    machine
}

/// Every machine cycle up to T-state `until`.
fn cycles(machine: &mut Machine, until: u64) -> Vec<Cycle> {
    let mut cycles = Vec::new();
    while machine.now() < until {
        machine.trace(&mut cycles);
    }
    cycles
}

/// Runs on from this state for `tstates`, with every shortcut and with none.
pub fn assert_shortcuts_change_nothing(machine: &Machine, tstates: u64, what: &str) {
    let ends = (machine.now()..machine.now() + tstates).step_by(20_011);
    shortcuts::compare(machine, super::run::ALL, ends, what);
}
