//! Snapshots at the command line, and those that earlier releases wrote.

use crate::support::zeddy;

/// Never remake this file: it stands for those that users have kept. It was taken part way through
/// the pulses of a program that multiplies a number by seven, with the reply 6 still to be typed.
const FORMAT_1: &str = "tests/snapshots/format-1.zeddy";

#[test]
fn a_snapshot_in_the_first_format_goes_on_to_its_end() {
    let ran = zeddy(["run", FORMAT_1]);
    assert_eq!((ran.status, &*ran.stderr), (0, ""), "{ran:?}");
    assert_eq!(
        ran.stdout.split_whitespace().collect::<Vec<_>>(),
        ["42", "0/20"]
    );
}

#[test]
fn a_run_that_is_kept_and_taken_up_ends_as_an_unbroken_one() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("half.zeddy");
    let file = file.to_str().unwrap();
    let start = ["run", "iching", "--load", "real", "--type", "", "--json"];
    zeddy([&start[..], &["--seconds", "15", "--snapshot", file]].concat());
    assert_eq!(zeddy(["run", file, "--json"]).stdout, zeddy(start).stdout);
}

#[test]
fn a_bad_snapshot_is_named_with_its_fault() {
    let folder = tempfile::tempdir().unwrap();
    let whole = zeddy::Operator::power_on(Default::default()).snapshot();
    for (name, bytes, fault) in [
        ("cut.zeddy", &whole[..999], "the snapshot is damaged"),
        ("empty.zeddy", &[], "it is not a Zeddy snapshot"),
        ("notes.z81", b"Dear Sir", "it is not an EightyOne snapshot"),
    ] {
        let file = folder.path().join(name);
        std::fs::write(&file, bytes).unwrap();
        let ran = zeddy(["run", file.to_str().unwrap()]);
        assert_eq!(ran.status, 2);
        assert!(ran.stderr.contains(&format!("{name}: {fault}")), "{ran:?}");
    }
}
