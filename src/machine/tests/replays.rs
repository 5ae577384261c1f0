//! A replayed display driver does what the reference bus does, whatever is changed under it.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use strum::VariantArray;

use super::shortcuts::{NONE, compare};
use super::{running, spec};
use crate::machine::run::ALL;
use crate::machine::{AddOn, FRAME, Key, Keys, Machine, Model, Ram, Standby, Stick};

const DRIVER: u16 = 0x4000;
/// The count of lines left in a frame.
const COUNT: u16 = 0x4100;
/// A row to display, with data and the stack just after it, so that they can run into each other.
const ROW: u16 = 0x4200;
const DATA: u16 = ROW + 40;

/// An endless loop that shows the row, between random instructions that leave the stack level. If it
/// `makes_sync`, it makes a steady picture. If not, the beam meets it anywhere.
fn random_driver(rng: &mut Pcg32, makes_sync: bool) -> Vec<u8> {
    // Each line starts from the same AF, and now and then from the same BC, DE and HL.
    let mut code = vec![0x3E, 0x70, 0xED, 0x4F, 0x3C];
    if rng.random() {
        code.extend([0x01, 3, 1, 0x11, 9, 9, 0x21, 0x28, 0x42, 0xAF]);
    }
    if makes_sync {
        code.extend([0xFB, 0x76]);
    } else {
        code.drain(2..4);
    }
    for _ in 0..rng.random_range(0..4) {
        let [low, high] = (ROW + rng.random_range(0..64)).to_le_bytes();
        let fragments: [&[u8]; 24] = [
            &[rng.random_range(0x40..0x70)],    // LD r,r
            &[rng.random_range(0x80..0xC0)],    // arithmetic
            &[0xCB, rng.random::<u8>() & 0xF9], // a shift or a bit of B or C
            &[0x38, 0x01, 0x3C],                // INC A, unless there is a carry
            &[0x08],                            // EX AF,AF'
            &[0xD9, 0x79, 0xD9],                // A from C'
            &[0xCB, 0xD9],                      // SET 3,C
            &[0xDD, 0x7D],                      // A from IX
            &[0xFD, 0x2C],                      // INC IYL
            &[0xED, 0x5F],                      // LD A,R
            &[0xED, 0x4F],                      // LD R,A
            &[0x39],                            // ADD HL,SP
            &[0xED, 0x73, low, high],           // LD (nn),SP
            &[0xC5, 0xE3, 0xD1],                // PUSH BC; EX (SP),HL; POP DE
            &[0xC1, 0xC5],                      // POP BC; PUSH BC
            &[0xE5, 0xD1],                      // PUSH HL; POP DE
            &[0x3A, low, high],                 // LD A,(nn)
            &[0x32, low, high],                 // LD (nn),A
            &[0xDB, 0xFE],                      // VSYNC on, and the keys
            &[0xD3, 0xFF],                      // VSYNC off
            &[0xD3, 0xFE, 0xD3, 0xFD],          // a moment of NMI
            &[0xCD, 0x39, 0x00],                // a call to a RET in ROM
            &[0xFB, 0x76],                      // EI; HALT
            &[0x06, low & 7 | 1, 0x10, 0xFE],   // a delay
        ];
        code.extend(*fragments.choose(rng).unwrap());
    }
    let ([row_low, row_high], [low, high]) = ((ROW | 0x8000).to_le_bytes(), DRIVER.to_le_bytes());
    code.extend([0xCD, row_low, row_high]);
    if makes_sync {
        let [count_low, count_high] = COUNT.to_le_bytes();
        // Counts the line, and after the last holds VSYNC on for 24 times EX (SP),HL.
        code.extend([
            0x3A, count_low, count_high, 0x3D, 0x32, count_low, count_high, 0xC2, low, high,
        ]);
        code.extend([[0xDB, 0xFE].as_slice(), &[0xE3; 24], &[0xD3, 0xFF]].concat());
    }
    code.extend([0xC3, low, high]);
    code
}

/// Changes one thing that a passage may depend on. The same seed makes the same change.
fn meddle(machine: &mut Machine, seed: u64) {
    let rng = &mut Pcg32::seed_from_u64(seed);
    let (word, near_row) = (rng.random::<u16>(), ROW + rng.random_range(0..32));
    let is_at_start = machine.cpu().pc == DRIVER;
    let cpu = machine.cpu_mut();
    match rng.random_range(0..40) {
        0..3 => cpu.af_alt = word,
        3..6 => cpu.bc_alt = word,
        6..9 => (cpu.ix, cpu.iy) = (word, word),
        9..12 => cpu.set_r(word as u8),
        12..20 if is_at_start => cpu.sp = DATA + word % 40,
        20..24 => machine.poke(near_row, word as u8 & 0xBF),
        24 => machine.poke(near_row, [0xC9, 0x40][usize::from(word & 1)]),
        25..28 => machine.poke(DATA + word % 24, word as u8),
        28..30 => machine.set_keys(Key::all().filter(|_| rng.random_ratio(1, 8)).collect()),
        30 => machine.set_stop(near_row | 0x8000, word.is_multiple_of(4)),
        31 => machine.set_stop(DRIVER + word % 16, word & 0x300 == 0),
        32 => machine.set_write_stops(&[ROW + word % 100..=ROW + word % 100 + 3]),
        35 => cpu.f ^= 1,
        36 => (cpu.bc, cpu.de) = (word, word),
        37 => machine.poke(ROW + 0x70 + word % 0x90, word as u8),
        38 => *machine.usage() = Default::default(),
        33..35 => machine.set_write_stops(&[]),
        _ => {}
    }
}

/// Changes the hardware, the ROM, or where the driver's patterns and stack are.
fn rewire(machine: &mut Machine, seed: u64) {
    let rng = &mut Pcg32::seed_from_u64(seed);
    let (word, bytes) = (rng.random::<u16>(), rng.random::<[u8; 1024]>());
    let (spec, is_at_start) = (machine.spec(), machine.cpu().pc == DRIVER);
    let page = *[0x0E, 0x1E, 0x20, 0x21, 0x42, 0x84, 0xC0]
        .choose(rng)
        .unwrap();
    match rng.random_range(0..40) {
        0 => machine.fit(*AddOn::VARIANTS.choose(rng).unwrap()),
        1 => machine.set_zxpand_ram(word & 1 != 0, word & 2 != 0),
        2 => machine.fit_extra_rom(&bytes.repeat(usize::from(word % 12))),
        3 => machine.colour_characters(&bytes, word as u8),
        4 => machine.refit(spec.ram.max(*Ram::ALL.choose(rng).unwrap()), spec.add_ons),
        5 => {
            let mut add_ons = spec.add_ons;
            (add_ons.wrx, add_ons.pattern_board) = (word & 1 != 0, word & 2 != 0);
            add_ons.standby = Standby::of(AddOn::VARIANTS.iter().copied().filter(|_| rng.random()));
            machine.refit(spec.ram, add_ons);
        }
        6..8 => machine.overlay(0x0E00 + word % 8, bytes[0]),
        8..11 => machine.cpu_mut().i = page,
        11..14 if page != 0x42 => machine.poke_all(u16::from(page) << 8, &bytes[..64]),
        14..17 if is_at_start => {
            machine.cpu_mut().sp = *[0x2010, 0x4380, 0x8000, 0x8410, 0xC008]
                .choose(rng)
                .unwrap()
        }
        17 => machine.set_keys(Keys::NONE | *Stick::ALL.choose(rng).unwrap()),
        _ => {}
    }
}

#[test]
fn random_drivers_replay_exactly_through_pokes_stops_and_a_moving_stack() {
    assert_random_drivers_replay_exactly(60, meddle);
}

#[test]
fn random_drivers_replay_exactly_while_the_hardware_changes() {
    assert_random_drivers_replay_exactly(40, rewire);
}

#[test]
fn ram_that_a_driver_fits_by_writing_to_it_is_read_from_then_on() {
    // In some of these frames, the write comes while a passage is being recorded.
    for frame in 5..25 {
        let mut spec = spec(Model::Zx81, Ram::K16);
        spec.add_ons.standby = Standby::of([AddOn::LowRam]);
        let source = format!(
            "im 1|jp frame|ds $38-$|ret
             frame: ld b,0
             line: ld a,$70|ld r,a|ei|halt
             ld a,($2000)|ld h,$43|ld l,b|ld (hl),a|xor a|call $c200|djnz line
             in a,($fe)|ld b,30|djnz $|out ($ff),a
             ld hl,$4100|inc (hl)|ld a,(hl)|cp {frame}|jr nz,frame|ld ($2000),a|jr frame"
        );
        let mut machine = running(spec, &source);
        machine.poke(ROW + 32, 0xC9);
        let ends = (1..frame * 3 + 6).map(|half| half * FRAME / 2);
        compare(&machine, ALL, ends, &format!("frame {frame}"));
    }
}

fn assert_random_drivers_replay_exactly(drivers: u64, meddle: fn(&mut Machine, u64)) {
    let (mut with_recordings, mut with_labels) = (0, 0);
    for seed in 0..drivers {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let model = *Model::ALL.choose(rng).unwrap();
        let mut rom: Vec<u8> = (0..model.rom_size()).map(|_| rng.random::<u8>()).collect();
        rom[0x38..0x3A].fill(0xC9);
        rom[0x66] = 0xC9;
        let mut quick = Machine::new(spec(model, *[Ram::K1, Ram::K16].choose(rng).unwrap()), &rom);
        quick.poke_all(DRIVER, &random_driver(rng, seed % 4 != 0));
        quick.poke_all(ROW + 32, &[0xC9; 8]);
        quick.listen_to_mic(true);
        let cpu = quick.cpu_mut();
        (cpu.pc, cpu.sp, cpu.im) = (DRIVER, DATA + 60, 1);
        cpu.i = *[0x0E, 0x42].choose(rng).unwrap();
        let mut exact = quick.clone();
        let (mut has_recorded, mut has_labelled) = (false, false);
        for round in 0..40 {
            // The first frames are left alone, so that there is something to spoil.
            let end = quick.now()
                + if round == 0 {
                    1_000_000
                } else {
                    rng.random_range(1..90_000)
                };
            // A copy has no caches, so the reference cannot share a stale one.
            exact = exact.clone();
            let stops = (quick.run_with(end, ALL), exact.run_with(end, NONE));
            assert!(
                stops.0 == stops.1 && quick == exact,
                "seed {seed}, round {round}"
            );
            has_recorded |= quick.has_passages();
            has_labelled |= quick.board.sync.television.drawing.has_given_labels();
            let (change, steps) = (rng.random(), rng.random_range(0..2) * 60);
            for machine in [&mut quick, &mut exact] {
                for _ in 0..steps {
                    if machine.cpu().pc != DRIVER {
                        machine.step();
                    }
                }
                meddle(machine, change);
            }
        }
        with_recordings += u64::from(has_recorded);
        with_labels += u64::from(has_labelled);
    }
    assert!(with_recordings > drivers / 2, "{with_recordings}");
    assert!(with_labels > drivers / 3, "{with_labels}");
}
