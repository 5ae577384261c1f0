//! Snapshots at the command line, and those that earlier releases wrote.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use rmpv::Value;
use zeddy::Operator;

use crate::support::{zeddy, zeddy_at};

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

fn fixture(name: &str, extension: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots");
    folder.join(name).with_extension(extension)
}

/// For each snapshot that a release wrote, what that release did on running it for `seconds`.
fn outcomes() -> Vec<serde_json::Value> {
    let lines = fs::read_to_string(fixture("outcomes", "jsonl")).unwrap();
    lines.lines().map(|line| line.parse().unwrap()).collect()
}

fn pixels(file: &Path) -> Vec<u8> {
    let mut decoder = png::Decoder::new(Cursor::new(fs::read(file).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn each_kept_snapshot_runs_on_as_it_did_in_the_release_that_wrote_it() {
    for expected in outcomes() {
        let name = expected["name"].as_str().unwrap();
        let folder = tempfile::tempdir().unwrap();
        let (file, seconds) = (fixture(name, "zeddy"), expected["seconds"].to_string());
        let run = ["run", file.to_str().unwrap(), "--seconds", &seconds];
        let outputs = ["--json", "--screenshot", "last.png"];
        let ran = zeddy_at(folder.path(), &[&run[..], &outputs].concat());
        let outcome: serde_json::Value = ran.stdout.parse().expect(&ran.stderr);

        for key in ["report", "model", "ram_kb", "tstates"] {
            assert_eq!(outcome[key], expected[key], "{name}: {key}");
        }
        let rows = outcome["screen"].as_array().unwrap().iter();
        let rows = rows.filter_map(|row| row.as_str().filter(|row| !row.is_empty()));
        assert_eq!(
            rows.collect::<Vec<_>>().join("\n"),
            expected["screen"],
            "{name}"
        );
        let picture = pixels(&folder.path().join("last.png"));
        assert!(picture == pixels(&fixture(name, "png")), "{name}: picture");
        for file in expected["files"].as_array().unwrap() {
            assert!(
                folder.path().join(file.as_str().unwrap()).exists(),
                "{name}: {file}"
            );
        }
    }
}

fn state(file: &[u8]) -> Value {
    rmpv::decode::read_value(&mut GzDecoder::new(&file[7..])).unwrap()
}

/// Every value in `old` is in `new`, which may have more fields. The exceptions served only to
/// restart the machine: the time before a restart, the file to load, and the lines to type again.
fn assert_kept(old: &Value, new: &Value, path: &str) {
    match old {
        _ if path.ends_with(".elapsed") || path.ends_with(".files.launched") => {}
        _ if path.ends_with(".growth.history") => assert_eq!(old.is_nil(), new.is_nil(), "{path}"),
        Value::Map(fields) => {
            for (key, value) in fields {
                let key = key.as_str().unwrap();
                assert_kept(value, &new[key], &format!("{path}.{key}"));
            }
        }
        Value::Array(items) if new.as_array().map(Vec::len) == Some(items.len()) => {
            for (index, item) in items.iter().enumerate() {
                assert_kept(item, &new[index], path);
            }
        }
        _ => assert!(old == new, "{path} has changed"),
    }
}

#[test]
fn each_kept_snapshot_opens_whole() {
    for outcome in outcomes() {
        let name = outcome["name"].as_str().unwrap();
        let file = fs::read(fixture(name, "zeddy")).unwrap();
        let saved_again = Operator::restore(&file).unwrap().snapshot();
        assert_kept(&state(&file), &state(&saved_again), name);
    }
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
    let whole = Operator::power_on(Default::default()).snapshot();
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

#[test]
fn an_option_that_disagrees_with_a_snapshot_is_named() {
    let ran = zeddy(["run", FORMAT_1, "--ram", "48k"]);
    assert_eq!(ran.status, 2);
    assert!(ran.stderr.ends_with(": leave out --ram\n"), "{ran:?}");
}

/// Writes each listing, with `|` for a new line, as a tape in `folder`.
fn write_tapes(folder: &Path, tapes: &[(&str, &str)]) {
    for (file, listing) in tapes {
        let image = zeddy::compile(&listing.replace('|', "\n"), Default::default()).unwrap();
        fs::write(folder.join(file), image.bytes()).unwrap();
    }
}

#[test]
fn a_snapshot_of_a_multi_part_tape_finds_its_later_parts_wherever_it_is_taken_up() {
    let [tapes, elsewhere] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    write_tapes(
        tapes.path(),
        &[
            ("intro.p", "1 INPUT A|2 IF A THEN LOAD \"LEVEL1\""),
            ("level1.p", "# start: 1|1 LOAD \"\""),
            ("level2.p", "# start: 1|1 PRINT \"THE END\""),
            ("level3.p", "1 REM ANOTHER GAME"),
        ],
    );
    let file = elsewhere.path().join("kept.zeddy");
    zeddy_at(
        tapes.path(),
        &["run", "intro.p", "--snapshot", file.to_str().unwrap()],
    );
    drop(tapes);

    // A snapshot of the snapshot still has them.
    zeddy_at(
        elsewhere.path(),
        &["run", "kept.zeddy", "--snapshot", "again.zeddy"],
    );
    let ran = zeddy_at(
        elsewhere.path(),
        &["run", "again.zeddy", "--type", "1", "--seconds", "2"],
    );
    assert!(ran.stdout.starts_with("THE END"), "{ran:?}");
    let kept = state(&fs::read(file).unwrap()).to_string();
    assert!(
        !kept.contains("level3") && !kept.contains('/'),
        "it holds no other game, and no path"
    );
}

#[test]
fn a_part_whose_name_is_worked_out_is_found_beside_the_snapshot() {
    let folder = tempfile::tempdir().unwrap();
    write_tapes(
        folder.path(),
        &[
            ("menu.p", "1 INPUT A$|2 LOAD A$"),
            ("chess.p", "# start: 1|1 PRINT \"CHESS\""),
            ("draughts.p", "1 STOP"),
        ],
    );
    zeddy_at(
        folder.path(),
        &["run", "menu.p", "--snapshot", "kept.zeddy"],
    );
    let file = folder.path().join("kept.zeddy");
    let ran = zeddy([
        "run",
        file.to_str().unwrap(),
        "--type",
        "CHESS",
        "--seconds",
        "2",
    ]);
    assert!(ran.stdout.starts_with("CHESS"), "{ran:?}");
}

#[test]
fn the_sound_of_a_run_is_not_changed_by_what_the_run_saves() {
    // The tape sounds a note and saves itself. The saved copy would stop, in silence.
    let sound = |volume: u8, saved_as: &str| {
        let folder = tempfile::tempdir().unwrap();
        let listing = format!(
            "# start: 1|1 POKE 32767,7|2 POKE 32766,62|3 POKE 32767,0|4 POKE 32766,200|\
             5 POKE 32767,8|6 POKE 32766,{volume}|7 SAVE \"{saved_as}\"|8 STOP"
        );
        write_tapes(
            folder.path(),
            &[
                ("first.p", "# start: 1|1 LOAD \"STATE\""),
                ("state.p", &listing),
            ],
        );
        zeddy_at(
            folder.path(),
            &["run", "first.p", "--seconds", "2.5", "--wav", "run.wav"],
        );
        fs::read(folder.path().join("run.wav")).unwrap()
    };
    let note = sound(15, "OTHER");
    assert!(note != sound(10, "OTHER"), "the note should be heard");
    assert!(note == sound(15, "STATE"));
}
