//! The boards, running small programs of our own in place of a ROM.

mod memory;
mod pictures;
mod shortcuts;
mod timing;

use super::{AddOns, Cycle, Hz, Machine, Model, Ram, Spec};

fn spec(model: Model, ram: Ram) -> Spec {
    Spec {
        model,
        ram,
        hz: Hz::Fifty,
        add_ons: AddOns::default(),
    }
}

fn assemble(source: &str) -> Vec<u8> {
    let lines: Vec<_> = source
        .split(['\n', '|'])
        .map(|line| format!(" {}\n", line.trim()))
        .collect();
    asm198x::assemble_pasmo(&lines.concat()).unwrap().bytes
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
