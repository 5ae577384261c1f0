//! Every reader of a user's files, in the form that a fuzzer wants: any bytes go in, and what comes
//! out is used as the program would use it. A panic is a fault.
//!
//! `fuzz/` runs these under libFuzzer, and the test below runs each on a few seeded mutations.

mod add_ons;
#[cfg(feature = "frontend")]
mod dap;
mod listings;
mod recordings;
mod snapshots;
mod tapes;
#[cfg(feature = "frontend")]
mod tools;

/// A reader.
pub struct Target {
    /// Its name on the fuzzer's command line.
    pub name: &'static str,
    /// Sound inputs to start from.
    pub samples: fn() -> Vec<Vec<u8>>,
    /// Reads one input.
    pub read: fn(&[u8]),
}

/// All of them.
pub const TARGETS: &[Target] = &[
    listings::LISTING,
    tapes::IMAGE,
    tapes::T81,
    tapes::TZX,
    recordings::AUDIO,
    recordings::BITS,
    recordings::CSW,
    snapshots::ZEDDY,
    snapshots::Z81,
    snapshots::STATE,
    add_ons::COLOURS,
    add_ons::ZXPAND,
    #[cfg(feature = "frontend")]
    dap::DAP,
    #[cfg(feature = "frontend")]
    tools::SCRIPT,
    #[cfg(feature = "frontend")]
    tools::SYMBOLS,
];

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::TARGETS;

    /// Overwrites, cuts out or repeats a few short stretches.
    fn mutated(sample: &[u8], rng: &mut Pcg32) -> Vec<u8> {
        let mut bytes = sample.to_vec();
        for _ in 0..rng.random_range(0..4) {
            let start = rng.random_range(0..=bytes.len());
            let stretch = start..bytes.len().min(start + rng.random_range(1..6));
            let replacement = match rng.random_range(0..4) {
                0 => Vec::new(),
                1 => bytes[stretch.clone()].repeat(3),
                2 => vec![0xFF; stretch.len()],
                _ => stretch.clone().map(|_| rng.random::<u8>()).collect(),
            };
            bytes.splice(stretch, replacement);
        }
        bytes
    }

    #[test]
    fn no_reader_panics_on_a_damaged_sample() {
        let mut rng = Pcg32::seed_from_u64(1981);
        for target in TARGETS {
            for sample in (target.samples)().iter().cycle().take(300) {
                let bytes = mutated(sample, &mut rng);
                let read = std::panic::catch_unwind(|| (target.read)(&bytes));
                assert!(read.is_ok(), "{}: {}", target.name, bytes.escape_ascii());
            }
        }
    }
}
