//! Fuzzes the reader that `TARGET` names. The targets are in `src/fuzzing`, with their samples.
#![no_main]

mod link;
#[path = "../ports/web/machine/src/link.rs"]
mod web_link;

use std::sync::LazyLock;

use zeddy::fuzzing::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("TARGET").unwrap_or_default();
    let targets = || TARGETS.iter().chain([&link::LINK]);
    let target = targets().find(|target| target.name == name);
    let names: Vec<_> = targets().map(|target| target.name).collect();
    target.unwrap_or_else(|| panic!("set TARGET to one of {names:?}"))
});

libfuzzer_sys::fuzz_target!(
    init: {
        let corpus = std::path::Path::new("fuzz/corpus").join(TARGET.name);
        std::fs::create_dir_all(&corpus).unwrap();
        for (number, sample) in (TARGET.samples)().iter().enumerate() {
            std::fs::write(corpus.join(format!("sample-{number}")), sample).unwrap();
        }
    },
    |bytes: &[u8]| (TARGET.read)(bytes)
);
