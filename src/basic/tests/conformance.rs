//! Listings against what the original editors made of the same text.

use serde_json::Value;

use crate::basic::*;

fn cases(file: &str) -> Vec<Value> {
    let path = format!(
        "{}/tests/conformance/{file}.jsonl",
        env!("CARGO_MANIFEST_DIR")
    );
    let text = std::fs::read_to_string(path).unwrap();
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn recorded_program(case: &Value) -> Vec<u8> {
    let hex = case["program_hex"].as_str().unwrap();
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    (0..hex.len()).step_by(2).map(byte).collect()
}

fn options(family: Family) -> Options {
    Options {
        family: Some(family),
        ..Options::default()
    }
}

/// Whether two program areas differ only in the last four bits of hidden numbers, which is as far
/// as the original's conversion drifts.
fn differ_by_last_bits(ours: &[u8], theirs: &[u8]) -> bool {
    // Without its sign, a number's place in the order of all numbers.
    let rank =
        |n: &[u8]| i64::from(n[0]) << 31 | i64::from(u32::from_be_bytes([n[1], n[2], n[3], n[4]]));
    match (ours, theirs) {
        ([0x7E, ours @ ..], [0x7E, theirs @ ..]) if ours.len() > 5 && theirs.len() > 5 => {
            (rank(ours) - rank(theirs)).abs() < 16 && differ_by_last_bits(&ours[5..], &theirs[5..])
        }
        ([a, ours @ ..], [b, theirs @ ..]) => a == b && differ_by_last_bits(ours, theirs),
        _ => ours == theirs,
    }
}

#[test]
fn every_conformance_listing_gives_its_recorded_program() {
    let all = ["zx81-basic", "zx80-basic", "iching", "timing"].map(|file| (file, cases(file)));
    for (file, case) in all
        .iter()
        .flat_map(|(file, cases)| cases.iter().map(move |case| (file, case)))
    {
        let zx80 = *file == "zx80-basic" || case["machine"] == "zx80";
        let family = if zx80 { Family::Zx80 } else { Family::Zx81 };
        let lines: Vec<String> = serde_json::from_value(case["listing"].clone()).unwrap();
        let name = &case["name"];
        let image =
            compile(&lines.join("\n"), options(family)).unwrap_or_else(|e| panic!("{name}: {e}"));
        let recorded = recorded_program(case);
        if case["inexact_literals"] != true || !differ_by_last_bits(image.program(), &recorded) {
            assert_eq!(image.program(), recorded, "{name}");
        }
    }
}

#[test]
fn the_i_ching_tape_is_made_from_its_listing() {
    let image = compile(
        include_str!("../../../tapes/iching.bas"),
        Options::default(),
    )
    .unwrap();
    let tape = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tapes/iching.p")).unwrap();
    assert_eq!(
        image.bytes(),
        tape,
        "run `zeddy convert tapes/iching.bas tapes/iching.p`"
    );
    assert_eq!(Image::from_bytes(Family::Zx81, &tape).unwrap().ram_kb(), 1);
}
