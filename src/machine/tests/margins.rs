//! The margins, with their counted NMIs, run as on the reference bus.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::shortcuts::NONE;
use super::spec;
use crate::machine::run::ALL;
use crate::machine::{Key, Machine, Model, Ram};

const PROGRAM: u16 = 0x4000;
const STACK: u16 = 0x4300;
const HANDLER: u16 = 0x66;
/// Where one of the handlers goes on in RAM.
const IN_RAM: u16 = 0x4100;
const INC_A: u8 = 0x3C;

const HANDLERS: [&[u8]; 9] = [
    // EX AF,AF'; INC A; EX AF,AF'; RET
    &[0x08, 0x3C, 0x08, 0xC9],
    // Two ways back that take different times, by the sign of the count and by the carry.
    &[0x08, 0x3C, 0xF2, 0x6C, 0x00, 0x00, 0x08, 0xC9],
    &[0x08, 0x3D, 0x38, 0x01, 0x00, 0x08, 0xC9],
    // On zero it does more than count: INC D.
    &[0x08, 0x3C, 0x20, 0x01, 0x14, 0x08, 0xC9],
    // It counts nothing, and its time depends on the parity flag.
    &[0x08, 0xE2, 0x6B, 0x00, 0x00, 0x08, 0xC9],
    // It goes on in RAM.
    &[0x08, 0xC3, 0x00, 0x41],
    // It jumps to a run of NOPs that lasts until the next pulse.
    &[0x08, 0xC3, 0x00, 0x02],
    // It counts in the program's A.
    &[0x3C, 0xC9],
    // On zero it turns the NMIs off for a while.
    &[
        0x08, 0x3C, 0x20, 0x06, 0xD3, 0xFD, 0x10, 0xFE, 0xD3, 0xFE, 0x08, 0xC9,
    ],
];

/// An endless loop of a few instructions.
fn random_loop(rng: &mut Pcg32) -> Vec<u8> {
    let mut code = vec![0xD3, 0xFE];
    for _ in 0..rng.random_range(0..5) {
        let [low, high] = (STACK - rng.random_range(0..6)).to_le_bytes();
        let fragments: [&[u8]; 21] = [
            &[0x00],
            &[0x23, 0x2B],                               // INC HL; DEC HL
            &[0xCB, 0x46],                               // BIT 0,(HL), which shows MEMPTR
            &[0xB7, 0x37],                               // OR A; SCF, which shows Q
            &[0xFE, 0x28, 0x37, 0xF5, 0xE1, 0x19, 0xEB], // CP 28h; SCF; add AF to DE
            &[0xFD, 0xCB, 0x00, 0x46],                   // BIT 0,(IY+0)
            &[0xDB, 0xFE],                               // the keys
            &[0xDB, 0xFE, 0x1F, 0x38, 0x00],             // a branch on them
            &[0xDB, 0xFF],                               // a port with nothing there
            &[0x3A, low, high],                          // a byte that the NMI may have pushed
            &[0x3A, low, high | 0x80],                   // the same through a mirror
            &[0x32, low, high],                          // LD (nn),A
            &[0x32, low, 0x01],                          // a write to the ROM
            &[0x3B, 0x3B, 0xC1],                         // DEC SP; DEC SP; POP BC
            &[0x3B, 0x00, 0x33],                         // the stack a byte lower for a moment
            &[0xC5, 0xC1],                               // PUSH BC; POP BC
            &[0x08, 0x08],                               // EX AF,AF' twice
            &[0x08, 0x4F, 0x08, 0x0E, 0x00],             // a look at the count
            &[0xED, 0x4F],                               // LD R,A
            &[0xCB, 0x01],                               // RLC C
            &[0x13],                                     // INC DE
        ];
        code.extend(*fragments.choose(rng).unwrap());
    }
    code.extend([0x18, (code.len() as u8).wrapping_neg()]);
    code
}

fn meddle(machine: &mut Machine, seed: u64) {
    let rng = &mut Pcg32::seed_from_u64(seed);
    let word = rng.random::<u16>();
    match rng.random_range(0..24) {
        0..3 => machine.cpu_mut().af_alt = word,
        3..5 => machine.set_keys(Key::all().filter(|_| rng.random_ratio(1, 8)).collect()),
        5 => machine.set_stop(HANDLER + word % 4, true),
        6 => machine.set_stop(PROGRAM + word % 12, true),
        7 => machine.set_write_stops(&[STACK - 1..=STACK - 1, 0x100..=0x1FF]),
        8 => machine.ear().feed(0, true, u32::from(word) * 8),
        9..16 => {
            machine.set_write_stops(&[]);
            for offset in 0..12 {
                machine.set_stop(HANDLER + offset, false);
                machine.set_stop(PROGRAM + offset, false);
            }
        }
        16 => machine.set_write_stops(&[STACK - 2..=STACK - 2]),
        17 => machine.cpu_mut().af_alt ^= word & 0xFE,
        // INC A and DEC A change places.
        18 => machine.poke(IN_RAM, machine.peek(IN_RAM) ^ 1),
        19 if machine.peek(HANDLER + 1) & !1 == INC_A => {
            machine.overlay(HANDLER + 1, machine.peek(HANDLER + 1) ^ 1)
        }
        _ => {}
    }
}

#[test]
fn random_loops_run_the_same_between_nmis() {
    for seed in 0..300 {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let (mut rom, handler) = (vec![0; 0x2000], HANDLERS.choose(rng).unwrap());
        rom[HANDLER.into()..][..handler.len()].copy_from_slice(handler);
        rom[0x200 + 39..][..2].copy_from_slice(&[0x08, 0xC9]);
        let ram = *[Ram::K1, Ram::K16].choose(rng).unwrap();
        let mut quick = Machine::new(spec(Model::Zx81, ram), &rom);
        quick.poke_all(PROGRAM, &random_loop(rng));
        quick.poke_all(IN_RAM, &[INC_A, 0x08, 0xC9]);
        let cpu = quick.cpu_mut();
        (cpu.pc, cpu.sp, cpu.bc) = (PROGRAM, STACK, rng.random());
        let mut exact = quick.clone();
        for round in 0..12 {
            let end = quick.now() + rng.random_range(1..30_000);
            let stops = (quick.run_with(end, ALL), exact.run_with(end, NONE));
            assert!(
                stops.0 == stops.1 && quick == exact,
                "seed {seed}, round {round}"
            );
            let change = rng.random();
            meddle(&mut quick, change);
            meddle(&mut exact, change);
        }
    }
}
