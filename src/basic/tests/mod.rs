//! Tests that cross the parts of this module.

mod conformance;
mod dialects;
mod errors;
mod images;
mod lister;
mod listings;
mod typing;

use proptest::test_runner::{Config, RngSeed};

use super::{Options, compile, list};

/// A listing as our lister writes it again.
fn relisted_with(text: &str, options: Options) -> String {
    list(&compile(text, options).unwrap_or_else(|error| panic!("{error}"))).text
}

fn relisted(text: &str) -> String {
    relisted_with(text, Options::default())
}

/// Settings for a property test that tries the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1981),
        failure_persistence: None,
        ..Config::default()
    }
}
