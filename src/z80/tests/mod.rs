//! The processor alone, on 64K of plain RAM.

mod exercisers;
mod interrupts;
mod lockstep;
mod single_step;

use super::{Bus, Z80};

/// Flat memory and a clock. A port read gives `port`, and an acknowledge gives `vector`.
struct Flat {
    memory: Box<[u8; 0x10000]>,
    tstates: u64,
    port: u8,
    vector: u8,
}

impl Flat {
    fn with(origin: u16, code: &[u8]) -> Self {
        let mut memory = Box::new([0; 0x10000]);
        memory[origin.into()..][..code.len()].copy_from_slice(code);
        Self {
            memory,
            tstates: 0,
            port: 0xFF,
            vector: 0xFF,
        }
    }
}

impl Bus for Flat {
    fn fetch(&mut self, address: u16, _: u16) -> u8 {
        self.idle(1);
        self.read(address)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.idle(3);
        self.memory[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.idle(3);
        self.memory[usize::from(address)] = value;
    }

    fn idle(&mut self, tstates: u32) {
        self.tstates += u64::from(tstates);
    }

    fn input(&mut self, _: u16) -> u8 {
        self.idle(4);
        self.port
    }

    fn output(&mut self, _: u16, _: u8) {
        self.idle(4);
    }

    fn acknowledge(&mut self, _: u16) -> u8 {
        self.idle(6);
        self.vector
    }
}

#[inline(never)]
fn step(cpu: &mut Z80, bus: &mut Flat) {
    cpu.step(bus);
}
