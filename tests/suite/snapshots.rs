//! Snapshots at the command line, and those that earlier releases wrote.

use crate::support::zeddy;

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
