//! Data that is no program.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::wear::gaussian;
use super::*;
use crate::tape::{Content, signal, trace};

const RATE: u32 = 44_100;
/// The cycles of a turbo format, in microseconds: its pilot, a 0 and a 1.
const PILOT: f64 = 1240.0;
const BIT: [f64; 2] = [330.0, 660.0];

fn random_bytes(count: usize) -> Vec<u8> {
    let mut random = Pcg64::seed_from_u64(1);
    (0..count).map(|_| random.random::<u8>()).collect()
}

/// A pilot tone and `bytes`, with a second of hiss alone at each end.
fn turbo(bytes: &[u8], hiss: f64) -> Vec<f32> {
    let bits = signal::bits(bytes).map(|one| BIT[usize::from(one)]);
    let (mut wave, mut turn) = (vec![0.0; RATE as usize], 0.0);
    for cycle in [PILOT; 700].into_iter().chain(bits).chain([PILOT]) {
        while turn < 1.0 {
            wave.push(0.3 * (std::f64::consts::TAU * turn).sin());
            turn += 1e6 / f64::from(RATE) / cycle;
        }
        turn -= 1.0;
    }
    wave.resize(wave.len() + RATE as usize, 0.0);
    let mut random = Pcg64::seed_from_u64(2);
    let spoil = |sample: f64| (sample + hiss * gaussian(&mut random)) as f32;
    wave.into_iter().map(spoil).collect()
}

#[test]
fn a_turbo_block_after_its_loader_comes_back_bit_for_bit_either_way_up() {
    let (saved, bytes) = (Saved::small(Family::Zx81), random_bytes(500));
    for (hiss, sign) in [(0.0, 1.0), (0.015, 1.0), (0.015, -1.0)] {
        let mut side = [NEW.record(&saved.recorded), turbo(&bytes, hiss)].concat();
        side.iter_mut().for_each(|sample| *sample *= sign);
        let findings = listen(RATE, &[&side]);
        let [
            Entry {
                program: Some(0),
                blocks: [block],
            },
        ] = &findings.entries()[..]
        else {
            panic!("{:?}", places_of_blocks(&findings));
        };
        saved.assert_is(&findings.programs[0], hiss);
        let Content::Signal(pulses) = &block.tracks[0].content else {
            panic!("it is not in the ROM's signal");
        };
        let cycles = pulses.lengths().as_chunks::<2>().0.iter();
        let cycles: Vec<f64> = cycles.map(|&[a, b]| f64::from(a + b) / 3.25).collect();
        let pilot = cycles.iter().take_while(|&&cycle| cycle > 950.0).count();
        assert!((699..=700).contains(&pilot), "{pilot}");
        let ones = cycles[pilot..].iter().map(|&cycle| cycle > 495.0);
        assert!(ones.eq(signal::bits(&bytes)), "{hiss} {sign}");
    }
}

#[test]
fn bytes_with_no_program_are_kept_however_worn() {
    let bytes = random_bytes(200);
    for (hiss_db, sign) in [(None, 1.0), (None, -1.0), (Some(4.0), 1.0)] {
        let level = sign * NEW.level;
        let findings = listen(
            RATE,
            &[&Wear {
                hiss_db,
                level,
                ..NEW
            }
            .record(&bytes)],
        );
        let [
            Entry {
                program: None,
                blocks: [block],
            },
        ] = &findings.entries()[..]
        else {
            panic!("{:?}", places_of_blocks(&findings));
        };
        let pulses = block.tracks[0].pulses().skip_while(|pulse| !pulse.high);
        let lengths: Vec<u32> = pulses.map(|pulse| pulse.tstates).collect();
        let mut rest = &lengths[..];
        let bits = std::iter::from_fn(|| {
            let burst = trace::read_burst(rest)?;
            rest = &rest[burst.length..];
            Some(burst.bit)
        });
        // The click at the end of the signal may be read as the start of one more byte.
        let (bits, right): (Vec<_>, Vec<_>) = (bits.collect(), signal::bits(&bytes).collect());
        assert!(
            bits.starts_with(&right) && bits.len() <= right.len() + 8,
            "{hiss_db:?} {sign}"
        );
    }
}
