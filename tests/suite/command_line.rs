//! `zeddy run`, and `zeddy FILE` where there is neither a display nor a terminal.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::needs::provided;
use crate::support::{KEEPS_DISPLAY, Ran, command, hexagram, zeddy};

fn run_json(args: &[&str]) -> Value {
    let ran = zeddy([&["run", "--json"], args].concat());
    serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"))
}

fn play_with_input(args: &[&str], input: &[u8]) -> Ran {
    let mut command = command();
    command.args(KEEPS_DISPLAY.then_some("--terminal"));
    command.args(args).stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap().into()
}

#[test]
fn the_i_ching_loads_from_pulses_into_1k_and_casts_a_hexagram() {
    let result = run_json(&["tapes/iching.p", "--load", "real", "--type", ""]);
    assert_eq!(result["model"], "zx81");
    assert_eq!(result["ram_kb"], 1);
    assert_eq!(result["report"], "0/340");
    let rows: Vec<String> = serde_json::from_value(result["screen"].clone()).unwrap();
    assert_eq!(rows.len(), 24);
    assert!(hexagram(&rows.join("\n")).is_some(), "{rows:#?}");
}

#[test]
fn sinclairs_rom_runs_the_i_ching_too() {
    let Some(rom) = provided("ZEDDY_SINCLAIR_ZX81") else {
        return;
    };
    let rom = rom.to_str().unwrap();
    let result = run_json(&["iching", "--rom", rom, "--load", "real", "--type", ""]);
    assert_eq!(result["report"], "0/340");
}

#[test]
fn the_seed_decides_the_hexagram() {
    let cast = |seed: u64| {
        let ran = zeddy(["run", "iching", "--type", "", "--seed", &seed.to_string()]);
        hexagram(&ran.stdout).unwrap_or_else(|| panic!("{ran:?}"))
    };
    assert_eq!(cast(1981), cast(1981));
    let hexagrams: HashSet<_> = (0..8).map(cast).collect();
    assert!(hexagrams.len() >= 5, "{hexagrams:?}");
}

#[test]
fn standard_output_is_the_24_rows_and_no_more() {
    let ran = zeddy(["run", "--type", "PRINT 6*7"]);
    assert_eq!(ran.stdout, format!("42{}0/0\n", "\n".repeat(23)));
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
}

#[test]
fn a_typed_line_may_start_with_a_minus_sign() {
    let lines = ["10 INPUT A", "20 PRINT A*2", "RUN", "-21"];
    let result = run_json(&lines.map(|line| ["--type", line]).concat());
    assert_eq!(result["screen"][0], "-42");
}

#[test]
fn a_program_that_waits_for_input_has_no_report() {
    let result = run_json(&["iching"]);
    assert_eq!(result["report"], json!(null));
    assert_eq!(result["screen"][23], "\"%L\"");
}

#[test]
fn no_run_only_loads_and_start_goes_to_a_line() {
    assert_eq!(run_json(&["iching", "--no-run"])["report"], "0/0");
    // Without line 100's DIM there is no array to fill.
    assert_eq!(run_json(&["iching", "--start", "170"])["report"], "2/230");
}

#[test]
fn an_error_report_exits_1_and_stop_does_not() {
    let error = zeddy(["run", "--type", "PRINT X"]);
    assert_eq!(
        (error.status, error.stdout.lines().last()),
        (1, Some("2/0"))
    );
    let stop = zeddy(["run", "--type", "STOP"]);
    assert_eq!((stop.status, stop.stdout.lines().last()), (0, Some("9/0")));
}

#[test]
fn a_line_with_a_syntax_error_exits_1_and_is_named() {
    let ran = zeddy(["run", "--type", "PRINT 1+", "--type", "PRINT 2"]);
    assert_eq!((ran.status, ran.stdout.lines().next()), (1, Some("2")));
    assert!(ran.stderr.contains("PRINT 1+"), "{ran:?}");
}

const ENDLESS: [&str; 6] = [
    "--type",
    "10 PRINT \"WAIT\"",
    "--type",
    "20 GOTO 20",
    "--type",
    "RUN",
];

#[test]
fn an_endless_program_exits_3_with_its_screen() {
    let ran = zeddy([&["run"], &ENDLESS[..]].concat());
    assert_eq!((ran.status, ran.stdout.lines().next()), (3, Some("WAIT")));
    assert!(ran.stderr.contains("600 emulated seconds"), "{ran:?}");
}

#[test]
fn seconds_runs_that_long_and_is_no_time_out() {
    assert_eq!(
        zeddy([&["run", "--seconds", "9"], &ENDLESS[..]].concat()).status,
        0
    );
    let tstates = run_json(&["--seconds", "2.5"])["tstates"].as_u64().unwrap();
    // The last instruction is finished, with any wait that the line's NMI puts in it.
    assert!((8_125_000..8_125_100).contains(&tstates), "{tstates}");
}

#[test]
fn save_writes_a_file_that_load_finds_and_exits_2_if_it_cannot() {
    let folder = tempfile::tempdir().unwrap();
    let run = |out: &str, lines: [&str; 2]| {
        let out = folder.path().join(out);
        zeddy([
            "run",
            "--out",
            out.to_str().unwrap(),
            "--type",
            lines[0],
            "--type",
            lines[1],
        ])
    };
    let saving = ["10 PRINT 6*7", "SAVE \"SUM\""];
    assert!(run("new", saving).stderr.contains("sum.p"));
    assert!(
        run("new", ["LOAD \"SUM\"", "RUN"])
            .stdout
            .starts_with("42\n")
    );
    let failed = run("new/sum.p", saving);
    assert!(
        failed.status == 2 && failed.stderr.contains("cannot write"),
        "{failed:?}"
    );
}

#[test]
fn a_bad_file_exits_2_and_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    fs::write(path("empty.p"), "").unwrap();
    fs::write(path("letter.p"), "Dear Sir Clive,\n".repeat(40)).unwrap();
    fs::write(path("short.rom"), [0; 1000]).unwrap();
    fs::write(path("wordy.rom"), [0; 8192]).unwrap();
    let symbols = fs::File::create(path("wordy.sym")).unwrap();
    symbols.set_len(17 << 20).unwrap();
    let ran = zeddy(["run", "--rom", &path("wordy.rom")]);
    let refusal = "wordy.sym: it is over 16 MB";
    assert!(ran.status == 2 && ran.stderr.contains(refusal), "{ran:?}");
    for (option, name) in [
        ("--", "missing.p"),
        ("--", "empty.p"),
        ("--", "letter.p"),
        ("--rom", "missing.rom"),
        ("--rom", "short.rom"),
    ] {
        for ran in [
            zeddy(["run", option, &path(name)]),
            zeddy([option, &path(name)]),
        ] {
            assert_eq!((ran.status, ran.stdout.as_str()), (2, ""), "{ran:?}");
            assert!(ran.stderr.contains(name), "{ran:?}");
        }
    }
}

#[test]
fn a_bad_option_exits_2_and_is_named() {
    for bad in [
        "--ram=3k",
        "--model=spectrum",
        "--hz=55",
        "--load=fast",
        "--seconds=-1",
        "--seconds=nan",
        "--start=10000",
    ] {
        let ran = zeddy(["run", "iching", bad]);
        let (option, _) = bad.split_once('=').unwrap();
        assert!(ran.status == 2 && ran.stderr.contains(option), "{ran:?}");
    }
}

#[test]
fn a_misspelt_game_or_command_is_told_what_would_do() {
    for (line, advice) in [
        (
            "rabit",
            "rabit: no such file, and the games are iching, iching-16k, logarithm, rabbit, rabbit-16k",
        ),
        (
            "lst a.p",
            "`a.p` was not expected: give just a file to play, as in `zeddy \"my game.p\"`",
        ),
        ("gmae.p", "gmae.p: no such file\n"),
        (".", ".: it is a folder: name one of the files in it"),
        ("--ram 16k run iching", "start with a command"),
    ] {
        let ran = zeddy(line.split(' '));
        assert!(ran.status == 2 && ran.stderr.contains(advice), "{ran:?}");
    }
}

#[test]
fn an_escape_in_a_file_name_does_not_reach_the_terminal() {
    let ran = zeddy(["run", "\x1b[2Jgame.p"]);
    assert!(
        ran.stderr.contains("game.p") && !ran.stderr.contains('\x1b'),
        "{ran:?}"
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let ran = Ran::from(command().arg("run").stdout(writer).output().unwrap());
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
}

#[test]
fn with_no_display_play_types_standard_input() {
    let ran = play_with_input(&["iching"], b"\n");
    assert!(
        ran.status == 0 && hexagram(&ran.stdout).is_some(),
        "{ran:?}"
    );
    let from_notepad = "\u{feff}10 PRINT 6*7\r\nRUN\r\n";
    let ran = play_with_input(&[], from_notepad.as_bytes());
    assert_eq!(ran.stdout.lines().next(), Some("42"), "{ran:?}");
}

#[test]
fn standard_input_that_is_not_text_is_refused() {
    let ran = play_with_input(&[], b"PRINT \xff\n");
    assert!(
        ran.status == 2 && ran.stderr.contains("standard input"),
        "{ran:?}"
    );
}

#[test]
fn zeddy_home_holds_the_settings() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("settings.toml"), "zx81-rom = 'mine.rom'").unwrap();
    let output = command().arg("run").env("ZEDDY_HOME", home.path()).output();
    let (ran, rom) = (Ran::from(output.unwrap()), home.path().join("mine.rom"));
    assert!(
        ran.status == 2 && ran.stderr.contains(rom.to_str().unwrap()),
        "{ran:?}"
    );
}
