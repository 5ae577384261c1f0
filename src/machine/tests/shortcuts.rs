//! No shortcut changes anything: not a pixel, a byte or a T-state.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg32;
use strum::VariantArray;

use super::{running, spec};
use crate::machine::run::{ALL, Shortcuts};
use crate::machine::{AddOn, AddOns, Key, LowRam, Machine, Model, Ram, Spec, Standby};

pub(super) use crate::machine::run::NONE;

/// Runs two copies to the same T-states, one with these shortcuts and one with none.
pub fn compare(
    machine: &Machine,
    shortcuts: Shortcuts,
    ends: impl IntoIterator<Item = u64>,
    what: &str,
) {
    let (mut quick, mut exact) = (machine.clone(), machine.clone());
    for end in ends {
        assert_eq!(
            quick.run_with(end, shortcuts),
            exact.run_with(end, NONE),
            "{what}"
        );
        assert_eq!(
            (quick.now(), quick.cpu()),
            (exact.now(), exact.cpu()),
            "{what}"
        );
        assert!(quick == exact, "{what}: the boards differ at {end}");
    }
}

/// Random bytes, thick with the instructions that drive a display.
fn random_code(rng: &mut Pcg32, length: usize) -> Vec<u8> {
    let mut code = Vec::new();
    while code.len() < length {
        let [a, b] = rng.random();
        let row: Vec<u8> = (0..a % 40).map(|_| rng.random::<u8>() & 0xBF).collect();
        let fragments: [&[u8]; 18] = [
            &[0x01, 0xEF, 0x7F, 0xED, 0x79],
            &[0xD3, 0x0F | a & 0xD0],
            &[0x22, 0xFE, 0x7F],
            &[0xDB, 0xFB, 0xD3, 0xFB],
            &[0xD3, 0xFE],
            &[0xD3, 0xFD],
            &[0xD3, 0xFD],
            &[0xDB, 0xFE],
            &[0xFB],
            &[0xFB, 0x76],
            &[0xF3],
            &[0xED, 0x45],
            &[0xED, 0x47],
            &[0xED, 0x4F],
            &[0xED, 0xA2 | a & 0x19],
            &[0xCD, a, b | 0xC0],
            &[0xC3, a, b & 0x7F],
            &row,
        ];
        match fragments.get(rng.random_range(0..60)) {
            Some(fragment) => code.extend(*fragment),
            // A HALT with interrupts off would end the test early.
            None => code.push(if a == 0x76 { 0 } else { a }),
        }
    }
    code.truncate(length);
    code
}

#[test]
fn random_code_runs_the_same_on_every_machine() {
    for seed in 0..300 {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let add_ons = AddOns {
            wrx: rng.random(),
            low_ram: LowRam::VARIANTS.get(rng.random_range(0..6)).copied(),
            m1not: rng.random(),
            qs_characters: rng.random(),
            pattern_board: true,
            standby: Standby::of(AddOn::VARIANTS.iter().copied().filter(|_| rng.random())),
            ..AddOns::default()
        };
        let spec = Spec {
            add_ons,
            ..spec(
                *Model::ALL.choose(rng).unwrap(),
                *Ram::ALL.choose(rng).unwrap(),
            )
        };
        let mut rom = random_code(rng, spec.model.rom_size());
        // Handlers that go somewhere new each time keep the program out of ruts.
        for handler in [0x38, 0x66] {
            rom[handler..][..6].copy_from_slice(&[0x0C, 0x28, 0x01, 0xC9, 0x19, 0xE9]);
        }
        let mut machine = Machine::new(spec, &rom);
        machine.poke_all(0x2000, &random_code(rng, 0xE000));
        machine.cpu_mut().sp = 0x4300;
        machine.set_keys(Key::all().filter(|_| rng.random_ratio(1, 8)).collect());
        machine.listen_to_mic(true);
        machine.take_sounds(true);
        for _ in 0..200 {
            machine
                .ear()
                .feed(0, rng.random(), rng.random_range(1..2000));
            machine.set_stop(rng.next_u32() as u16 >> (seed % 2), true);
        }
        let shortcuts = Shortcuts {
            bursts: seed % 8 != 1,
            halts: seed % 8 != 2,
            rows: seed % 8 != 3,
            replays: seed % 8 != 4,
        };
        let ends: Vec<u64> = (1..40)
            .map(|n| n * 5000 + rng.random_range(0..5000))
            .collect();
        compare(&machine, shortcuts, ends, &format!("seed {seed}"));
    }
}

#[test]
fn characters_that_run_off_the_top_of_memory_arrive_at_a_stop_at_0() {
    for stop_from in [0, 3_000_000] {
        let mut quick = running(spec(Model::Zx81, Ram::K16), "nop|jp $ffe0");
        quick.run(stop_from);
        quick.set_stop(0, true);
        for _ in 0..2000 {
            let start = quick.now();
            assert!(quick.run(start + 30_000));
            assert!(quick.now() - start <= 4 + 10 + 32 * 4, "at {start}");
        }
    }
}

#[test]
fn a_processor_that_is_set_halted_just_after_ei_takes_its_interrupt() {
    let mut machine = running(spec(Model::Zx81, Ram::K16), "im 1|ei");
    machine.run(12);
    machine.cpu_mut().halted = true;
    compare(&machine, ALL, [3000], "halted");
}
