//! Tests that cross the parts of this module.

mod conformance;
mod images;
mod typing;

use proptest::test_runner::{Config, RngSeed};

/// Settings for a property test that tries the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1981),
        failure_persistence: None,
        ..Config::default()
    }
}
