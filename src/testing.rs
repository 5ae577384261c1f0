//! What the tests of several modules need.

#[path = "../tests/needs/mod.rs"]
mod needs;

use proptest::test_runner::{Config, RngSeed};

pub use self::needs::provided;

/// Settings for a property test that tries the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1981),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Z80 code. `|` parts instructions as a new line does.
pub fn assemble(source: &str) -> Vec<u8> {
    let lines: Vec<_> = source
        .split(['\n', '|'])
        .map(|line| format!(" {}\n", line.trim()))
        .collect();
    asm198x::assemble_pasmo(&lines.concat()).unwrap().bytes
}
