//! `zeddy profile` and `zeddy raster`.

use std::collections::BTreeMap;
use std::fs;

use zeddy::{CLOCK_HZ, Config, Operator};

use crate::guide::{assemble, catch};
use crate::support::{zeddy, zeddy_in};

fn folded(text: &str) -> BTreeMap<&str, u64> {
    let entries = text.lines().map(|line| line.rsplit_once(' ').unwrap());
    entries
        .map(|(stack, tstates)| (stack, tstates.parse().unwrap()))
        .collect()
}

#[test]
fn every_t_state_is_counted_once() {
    let mut zx = Operator::open(Config::default(), "iching").unwrap();
    zx.type_line("").unwrap();
    while zx.is_launching() {
        zx.run_for(1);
    }
    let start = zx.clock();
    zx.run_until_idle(60 * CLOCK_HZ);
    let run = zx.clock() - start;
    for by in ["line", "symbol"] {
        let ran = zeddy([
            "profile", "iching", "--type", "", "--by", by, "--folded", "-",
        ]);
        assert_eq!(folded(&ran.stdout).values().sum::<u64>(), run, "by {by}");

        let table = zeddy(["profile", "iching", "--type", "", "--by", by, "--top", "5"]).stdout;
        let (rows, totals) = table.split_once("\n\n").unwrap();
        let column = |text: &str| -> Vec<u64> {
            text.lines()
                .filter_map(|row| row.split_whitespace().next()?.parse().ok())
                .collect()
        };
        let [program, display, waiting, all] = column(totals)[..] else {
            panic!("{table}")
        };
        assert_eq!(
            (column(rows).iter().sum(), program + display + waiting, all),
            (program, run, run)
        );
    }
}

#[test]
fn basic_is_counted_by_line_under_its_gosub() {
    let folder = tempfile::tempdir().unwrap();
    let listing =
        "10 FOR I=1 TO 7\n20 GOSUB 100\n30 NEXT I\n40 STOP\n100 LET A=SQR I\n110 RETURN\n";
    fs::write(folder.path().join("a.bas"), listing).unwrap();
    let ran = zeddy_in(folder.path(), "profile a.bas --folded a.txt", "");
    assert!(
        ran.stdout
            .lines()
            .any(|row| row.ends_with(" 7  100 LET A=SQR I")),
        "{ran:?}"
    );
    let text = fs::read_to_string(folder.path().join("a.txt")).unwrap();
    assert!(
        folded(&text)["line 20;line 100"] > 10 * folded(&text)["line 20"],
        "{text}"
    );
}

#[test]
fn machine_code_is_counted_by_symbol_to_the_t_state() {
    let folder = catch();
    assemble(folder.path());
    let ran = zeddy_in(
        folder.path(),
        "profile catch.p --seconds 2 --folded a.txt",
        "",
    );
    let calls = ran
        .stdout
        .lines()
        .find(|row| row.ends_with("is_down"))
        .unwrap();
    let calls: u64 = calls.split_whitespace().nth(3).unwrap().parse().unwrap();
    let text = fs::read_to_string(folder.path().join("a.txt")).unwrap();
    // Its six instructions take 66 T, and at most one NMI's WAIT falls among them.
    let tstates = folded(&text)["play;move_bat;is_down"];
    assert!(
        (66 * calls..=(66 + 16) * calls).contains(&tstates),
        "{tstates} T in {calls} calls"
    );
}

#[test]
fn the_raster_accounts_for_a_standard_frame() {
    let folder = tempfile::tempdir().unwrap();
    let text = zeddy_in(folder.path(), "raster iching --chart frame.png", "").stdout;
    assert!(
        text.starts_with("A frame of 64170 T and 310 lines\n"),
        "{text}"
    );
    for part in ["4960 T  HSYNC", "1232 T  VSYNC", "0-309: 207 T"] {
        assert!(text.contains(part), "{text}");
    }
    let work = text.lines().skip(1).take(6).map(|row| {
        row.split_whitespace()
            .next()
            .unwrap()
            .parse::<u64>()
            .unwrap()
    });
    assert_eq!(work.sum::<u64>(), 64170);
    assert!(
        fs::read(folder.path().join("frame.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );

    assert!(
        zeddy(["raster", "--hz", "60"])
            .stdout
            .starts_with("A frame of 54234 T and 262 lines\n")
    );
    assert!(
        zeddy(["raster", "--model", "zx80"])
            .stdout
            .starts_with("A frame of 64167 T")
    );
    let computing = zeddy([
        "raster",
        "--type",
        "FAST",
        "--type",
        "1 GOTO 1",
        "--type",
        "RUN",
        "--seconds",
        "9",
    ]);
    assert!(
        computing.stdout.contains(" 0 T  characters"),
        "{computing:?}"
    );
}
