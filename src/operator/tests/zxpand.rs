//! The ZXpand, worked by programs of our own through its ports, its entry points and BASIC.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::loading::{PATIENCE, program, roms, with_machine_code};
use crate::basic::{Family, Image};
use crate::machine::{Ram, Stick};
use crate::operator::{Config, Operator, Outcome, Rom};
use crate::tape::{Format, Program, Tape};
use crate::testing::assemble;

/// Waits for the board by its ports, and leaves the result in A.
const WAIT: &str = "jr start|wait: in a,($17)|rla|jr c,wait|in a,(7)|ret|start:";
/// Where the programs leave what they find.
const FOUND: u16 = 0x6000;

fn config() -> Config {
    Config {
        ram: Some(Ram::K16),
        ..Config::default()
    }
}

/// `name` as the bytes of an assembler's `db`, with the last one inverse.
fn text(name: &str) -> String {
    let codes = name
        .chars()
        .map(|it| Family::Zx81.code(it).unwrap().to_string());
    format!("db {}+128", Vec::from_iter(codes).join(","))
}

/// Code that puts `name` in the buffer, and goes on. `label` must be its own.
fn send(label: &str, name: &str) -> String {
    format!(
        "jr {label}2|{label}: {}|{label}2: ld de,{label}|call $1ffa",
        text(name)
    )
}

fn command(port: u16, value: u8) -> String {
    format!("ld bc,{port}|ld a,{value}|out (c),a|call wait")
}

fn folder_of(files: &[(&str, &[u8])]) -> BTreeMap<PathBuf, Vec<u8>> {
    let file = |(name, bytes): &(&str, &[u8])| (PathBuf::from(name), bytes.to_vec());
    files.iter().map(file).collect()
}

fn launched(program: Program, card: &[(&str, &[u8])]) -> Operator {
    let mut zx = Operator::with_tape(config(), program.into()).unwrap();
    zx.add_folder(folder_of(card));
    zx
}

/// Runs `program` with no options, from a folder that also holds `card`.
fn unasked(program: Program, card: &[(&str, &[u8])]) -> Operator {
    let mut zx = Operator::untried(Config::default(), program.into()).unwrap();
    zx.add_folder(folder_of(card));
    zx.choose_machine();
    finished(zx)
}

fn code(source: &str) -> Program {
    with_machine_code(&format!("{WAIT}|{source}|ret"), "STOP")
}

fn finished(mut zx: Operator) -> Operator {
    assert_eq!(
        zx.run_until_idle(PATIENCE),
        Outcome::Idle,
        "{}",
        zx.screen()
    );
    zx
}

fn found(zx: &Operator, count: u16) -> Vec<u8> {
    zx.machine().peek_range(FOUND..FOUND + count)
}

/// Opens `program` as a file in `card`, with `out` for what is saved, and runs it to its end.
fn visit(card: &Path, out: &Path, program: Program, rom: &Rom) -> Operator {
    let file = card.join("test.p");
    fs::write(&file, Format::P.encode(&Tape::from(program)).unwrap()).unwrap();
    let config = Config {
        rom: Some(rom.clone()),
        ..config()
    };
    let mut zx = Operator::open(config, file).unwrap();
    zx.look_in(out);
    let mut zx = finished(zx);
    assert!(zx.write_saves(out).iter().all(Result::is_ok));
    zx
}

#[test]
fn a_program_finds_the_board_moves_its_ram_and_reads_the_stick_both_ways() {
    let ask =
        |value: u8, place: u16| format!("ld a,{value}|out (c),a|in a,(c)|ld ({}),a", FOUND + place);
    let source = format!(
        "ld bc,$e007|{}|{}|{}|ld a,$b2|out (c),a|ld ($2000),a|ld a,($2000)|ld ($6003),a
         ld a,$b3|out (c),a|ld ($b000),a|call $1ffe|ld ($6004),bc",
        ask(0xAA, 0),
        ask(0x55, 1),
        ask(0xA0, 2)
    );
    let mut zx = launched(code(&source), &[]);
    zx.hold(crate::Keys::from(Stick::Up) | Stick::Fire);
    let mut zx = finished(zx);
    assert_eq!(found(&zx, 6), [0xF0, 0x0F, 0x71, 0xB2, 0x71, 0]);
    assert_eq!(zx.machine().peek(0xB000), 0xB3);
    assert_eq!(zx.machine().peek(0x2000), zx.machine().peek(0));
    assert_eq!(zx.take_news(), []);
}

#[test]
fn a_file_is_opened_sought_in_and_read_by_port_even_across_a_snapshot() {
    let source = format!(
        "{}|{}|ld ($6000),a|ld b,$20|in a,(c)|ld ($6001),a
         ld bc,7|ld a,255|out (c),a|ld b,$40|ld a,2|out (c),a|xor a|out (c),a|out (c),a|out (c),a
         {}|ld hl,0|pause: dec hl|ld a,h|or l|jr nz,pause|{}|ld hl,$6002|ld b,3|inir",
        send("n", "SUB/DATA.BIN"),
        command(0x8007, 0),
        command(0x8007, 0xD0),
        command(0xA007, 3)
    );
    let mut zx = launched(code(&source), &[("Sub/data.bin", b"abcde")]);
    while zx.machine_mut().zxpand().file.is_none() {
        assert_eq!(zx.run_until_idle(10_000), Outcome::OutOfTime);
    }
    let zx = finished(Operator::restore(&zx.snapshot()).unwrap());
    assert_eq!(found(&zx, 5), b"\x40\x05cde");
}

#[test]
fn a_folder_lists_folders_first_with_short_names_and_nothing_hidden() {
    let source = format!(
        "{}|{}|ld de,$6000|next: {}|cp $40|ret nz|ld l,16|xor a|call $1ffc|jr next",
        send("n", "*"),
        command(0x6007, 0),
        command(0x6007, 0xFF)
    );
    let card = ["a.p", "a long name.p81", ".secret", "zoo/b.p"].map(|name| (name, &b"x"[..]));
    let zx = finished(launched(code(&source), &card));
    let name = |entry: &[u8]| crate::tape::title(entry.split(|&it| it == 0).next().unwrap());
    let names = Vec::from_iter(found(&zx, 64).chunks(16).map(name));
    assert_eq!(names, ["<ZOO>", "ALONGN$1.P81", "A.P", ""]);
}

#[test]
fn a_menu_starts_a_game_from_a_folder_of_the_card() {
    let game = program("", "# start: 10|10 PRINT \"THE GAME\"");
    let source = format!(
        "{}|{}|ld sp,($4002)|ld hl,$0207|push hl|ld de,name|xor a|jp $1ff8|name: {}",
        send("n", ">GAMES"),
        command(0x6007, 0),
        text("GAME")
    );
    let zx = finished(launched(
        code(&source),
        &[("games/Game.p", game.image.bytes())],
    ));
    assert_eq!(zx.screen().row(0), "THE GAME");
}

#[test]
fn a_file_is_streamed_through_the_block_in_the_printer_buffer() {
    let source = format!(
        "ld hl,name|ld ($403f),hl|ld a,1|ld ($403c),a|call $1ff4|ld hl,$6000|ld ($403f),hl
         ld a,14|ld ($403c),a|ld a,2|ld ($403e),a|call $1ff4|jp $1ff4|name: {}",
        text("TUNE.MID")
    );
    let zx = finished(launched(code(&source), &[("tune.mid", b"abcdef")]));
    assert_eq!(found(&zx, 5), b"abcd\0");
}

#[test]
fn basic_loads_and_saves_bytes_and_a_later_visit_finds_them_with_the_card_unchanged() {
    let listing = "10 LOAD \"DATA.BIN;8192\"|20 POKE 8192,PEEK 8192+1\
                   |30 SAVE \"DATA.BIN;8192,2\"|40 PRINT PEEK 8192";
    for rom in roms(Family::Zx81) {
        let [card, out] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        fs::write(card.path().join("DATA.BIN"), [7, 9]).unwrap();
        for expected in ["8", "9"] {
            let zx = visit(card.path(), out.path(), program("", listing), &rom);
            assert_eq!(zx.screen().row(0), expected);
        }
        assert_eq!(fs::read(card.path().join("DATA.BIN")).unwrap(), [7, 9]);
        assert_eq!(fs::read(out.path().join("data~2.bin")).unwrap(), [9, 9]);
    }
}

#[test]
fn the_eeprom_keeps_a_high_score_from_one_visit_to_the_next() {
    let transfer = |way| format!("ld de,$6000|ld l,3|ld a,{way}|call $1ffc");
    let source = format!(
        "ld hl,$0100|ld ($6000),hl|{}|{}|{}|ld hl,$6002|inc (hl)|{}|{}",
        transfer(1),
        command(0xE007, 0xAE),
        transfer(0),
        transfer(1),
        command(0xE007, 0xBE)
    );
    let folder = tempfile::tempdir().unwrap();
    for expected in [0, 1, 2] {
        let zx = visit(
            folder.path(),
            folder.path(),
            code(&source),
            Rom::built_in(Family::Zx81),
        );
        assert_eq!(found(&zx, 3)[2], expected);
    }
}

#[test]
fn a_program_can_neither_leave_its_card_nor_harm_a_file_on_it() {
    let home = tempfile::tempdir().unwrap();
    let (card, out) = (home.path().join("card"), home.path());
    fs::create_dir(&card).unwrap();
    fs::write(out.join("secret.txt"), "secret").unwrap();
    fs::write(card.join("kept.txt"), "kept").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(out, card.join("link")).unwrap();
    let steps = [
        ("../SECRET.TXT", 0x00, 0x44),
        ("SECRET.TXT", 0x00, 0x44),
        ("LINK/SECRET.TXT", 0x00, 0x45),
        ("KEPT.TXT", 0x01, 0x48),
        ("KEPT.TXT;NEW.TXT", 0xE0, 0x40),
        ("KEPT.TXT", 0xF0, 0x44),
        ("CON.A.TXT", 0x01, 0x46),
    ];
    let step = |(index, (name, value, _)): (u16, (&str, u8, u8))| {
        let name = send(&format!("n{index}x"), name);
        format!("{name}|{}|ld ({}),a", command(0x8007, value), FOUND + index)
    };
    let source = Vec::from_iter((0..).zip(steps).map(step)).join("|");
    let zx = visit(&card, out, code(&source), Rom::built_in(Family::Zx81));
    assert_eq!(found(&zx, 7), steps.map(|step| step.2));
    assert_eq!(
        fs::read_dir(&card)
            .unwrap()
            .flatten()
            .filter(|it| it.path().is_file())
            .count(),
        2
    );
    assert_eq!(fs::read(card.join("kept.txt")).unwrap(), b"kept");
    assert_eq!(fs::read(out.join("new~1.txt")).unwrap(), b"kept");
}

#[test]
fn a_file_that_is_written_by_port_goes_to_the_host_when_it_is_closed() {
    let source = format!(
        "{}|{}|{}|{}|{}",
        send("n", ">BEST.DAT"),
        command(0x8007, 1),
        send("digits", "123"),
        command(0xC007, 3),
        command(0x8007, 0x80)
    );
    let mut zx = finished(launched(code(&source), &[("best.dat", b"old")]));
    let files = zx.take_card_files();
    assert_eq!(
        (files.len(), files[0].version_name(1)),
        (1, "best~1.dat".into())
    );
    assert_eq!(files[0].bytes, [29, 30, 31]);
}

#[test]
fn code_runs_in_the_boards_ram_at_8000h() {
    let answer = assemble("ld bc,42|ret");
    let loader = program("", "10 LOAD \"CODE.BIN;32768\"|20 PRINT USR 32768");
    let zx = unasked(loader, &[("code.bin", &answer)]);
    assert_eq!(zx.screen().row(0), "42");

    let copy = "ld hl,$c93c|ld ($a000),hl|ld a,41|call $a000|ld ($6000),a";
    let mover = code(&format!("ld bc,$e007|ld a,$b3|out (c),a|{copy}"));
    assert_eq!(found(&unasked(mover, &[]), 1), [42]);
}

#[test]
fn a_small_menu_gets_the_memory_for_a_game_that_is_chosen_after_the_trial() {
    let wait = "ld d,20|pause: dec bc|ld a,b|or c|jr nz,pause|dec d|jr nz,pause";
    let load = "ld sp,($4002)|ld hl,$0207|push hl|ld de,name|xor a|jp $1ff8";
    let menu = code(&format!("{wait}|{load}|name: {}", text("GAME")));
    let small = Image::from_program(Family::Zx81, menu.image.program(), 1).unwrap();
    let menu = Program::named(
        "MENU",
        Image::from_bytes(Family::Zx81, small.bytes()).unwrap(),
    );
    assert_eq!(menu.image.ram_kb(), 1);
    for (length, ram) in [(5000, Ram::K16), (20_000, Ram::K32)] {
        let filler = "X".repeat(length);
        let listing = format!("# ram: 32k|# start: 10|1 REM {filler}|10 PRINT 42");
        let game = program("", &listing);
        let zx = unasked(menu.clone(), &[("game.p", game.image.bytes())]);
        assert_eq!((zx.screen().row(0), zx.machine().spec().ram), ("42", ram));
    }
}

#[test]
fn bytes_that_are_loaded_late_do_not_land_on_a_small_machines_stack() {
    let listing = "# ram: 1k|10 PAUSE 600|20 LOAD \"DATA.BIN;17200\"|30 PRINT PEEK 18000";
    let zx = unasked(program("", listing), &[("data.bin", &[7; 1000])]);
    assert_eq!(zx.screen().row(0), "7");
}

#[test]
fn a_file_that_is_written_in_one_folder_does_not_stand_in_for_another_folders() {
    let [card, out] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    fs::create_dir(card.path().join("Old games")).unwrap();
    fs::write(card.path().join("best.dat"), [7]).unwrap();
    let run = |listing| {
        let rom = Rom::built_in(Family::Zx81);
        visit(card.path(), out.path(), program("", listing), rom)
    };
    run("1 POKE 24576,9|2 SAVE \"OLDGAM$1/BEST.DAT;24576,1\"");
    let zx = run("1 LOAD \"BEST.DAT;24576\"|2 LOAD \"OLDGAM$1/BEST.DAT;24577\"");
    assert_eq!(found(&zx, 2), [7, 9]);
    assert!(out.path().join("old_games+best~1.dat").is_file());
}
