//! Colour files, ROMs that users bring, and programs for hardware that is not there.

use std::fs;

use super::loading::{PATIENCE, program, started, with_machine_code};
use crate::basic::Family;
use crate::machine::{CLOCK_HZ, Model, View};
use crate::operator::{Colours, Config, Operator, Rom};
use crate::tape::Program;
use crate::testing::assemble;

/// Red on yellow for the space and the next character, in a blue border.
const COLOURS: &str = "\u{feff}<?xml version='1.0'?>\r\n<Colourisation>
    <border><colour>1</colour><bright>0</bright></border>
    <entry code='0' quantity='2'><line index='0' quantity='8'>
      <paper><colour>6</colour><bright>1</bright></paper><ink><colour> 2 </colour></ink>
    </line></entry></Colourisation>\r\n\u{1a}";

#[test]
fn a_colour_file_beside_a_program_colours_it_and_a_bad_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let opened = |colours: &str| {
        fs::write(folder.path().join("game.bas"), "10 PRINT 1\n").unwrap();
        fs::write(folder.path().join("GAME.COL"), colours).unwrap();
        let mut zx = Operator::open(Config::default(), folder.path().join("game.bas")).unwrap();
        zx.run_until_idle(PATIENCE);
        zx
    };
    let zx = opened(COLOURS);
    assert_eq!(zx.machine().peek_range(0xC00F..0xC011), [0xE2, 0xF0]);
    assert_eq!(
        zx.settled_picture(View::Bordered).pixels[0] & 0xFF_FF00,
        0,
        "a blue border"
    );
    let told = opened("<colourisation><entry code='200'/></colourisation>").take_news();
    // Where names ignore letter case, the file is found by the first spelling that is tried.
    assert!(
        told[0]
            .to_string()
            .to_lowercase()
            .ends_with("game.col: \"200\" is no code: give 0 to 127"),
        "{told:?}"
    );
    assert!(Colours::parse(&[0xAA, 0x55]).is_err());
}

#[test]
fn a_colour_file_that_would_take_minutes_to_read_is_refused() {
    let parse = |inside: String| {
        Colours::parse(format!("<colourisation>{inside}</colourisation>").as_bytes())
    };
    let nested = |depth| parse("<a>".repeat(depth) + &"</a>".repeat(depth));
    assert!(nested(11).is_ok());
    assert_eq!(
        nested(12).unwrap_err(),
        "its elements are nested over 12 deep"
    );
    let attributes: String = (0..101).map(|number| format!(" a{number}=''")).collect();
    for inside in [format!("<a{attributes}/>"), "<a xmlns:b='c'/>".repeat(101)] {
        assert!(parse(inside).unwrap_err().starts_with("it has over 100 "));
    }
}

#[test]
fn a_cartridge_is_at_2000h_and_then_8000h_and_cannot_be_written() {
    let mut rom = assemble("ld bc,1510|ret");
    rom.resize(0x2001, 77);
    let config = Config {
        extra_rom: Some(rom),
        ..Config::default()
    };
    let listing = "10 POKE 8193,0|20 PRINT USR 8192;\" \";PEEK 32768";
    let mut zx = started(config, [program("", listing)]);
    assert_eq!(zx.screen().row(0), "1510 77");
    assert_eq!(zx.take_news(), []);
}

#[test]
fn firmware_of_4k_runs_on_a_zx81_and_shows_twice() {
    let mut bytes = assemble("ld a,($1000)|halt");
    bytes.resize(0x1000, 0);
    let config = Config {
        rom: Some(Rom::from_bytes("4k", &bytes)),
        ..Config::default()
    };
    let mut zx = Operator::with_tape(config, Default::default()).unwrap();
    zx.run_for(100);
    assert_eq!(
        (zx.machine().spec().model, zx.machine().cpu().a),
        (Model::Zx81, bytes[0])
    );
}

/// A program of one line that no editor would take.
fn unchecked(statement: &str, next: u8) -> Program {
    let mut bytes = program("", "10 PRINT A").image.bytes().to_vec();
    bytes[120..122].copy_from_slice(&[Family::Zx81.token(statement).unwrap(), next]);
    Program::named("", crate::Image::from_bytes(Family::Zx81, &bytes).unwrap())
}

#[test]
fn a_program_for_hardware_that_is_not_there_is_told_its_name_once() {
    for (program, name) in [
        (unchecked("LOAD", 0x17), "SD81"),
        (unchecked("LLIST", 0x0B), "CONFIG"),
        (unchecked("SLOW", 0x20), "G007"),
        (program("", "10 RAND USR 11924"), "dk'tronics"),
        (
            with_machine_code("ld a,9|out (7),a|ret", "STOP"),
            "Sweet Talker",
        ),
        (
            with_machine_code("out ($77),a|in a,($77)|ret", "STOP"),
            "TS2050",
        ),
    ] {
        let mut zx = Operator::with_tape(Config::default(), program.into()).unwrap();
        zx.run_for(3 * CLOCK_HZ);
        let told = Vec::from_iter(zx.take_news().iter().map(ToString::to_string));
        assert_eq!(
            told.iter().filter(|it| it.contains(name)).count(),
            1,
            "{name}: {told:?}"
        );
    }
}
