//! Chroma's colour files, and what a program can ask of a ZXpand.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use super::Target;
use super::listings::images;
use crate::basic::Family;
use crate::machine::AddOns;
use crate::operator::{Colours, Config, Operator};

const COLOUR_FILE: &str = "<?xml version='1.0'?>\n<!-- Red on yellow. --><colourisation>\
    <border><colour>1</colour><bright>0</bright></border>\
    <entry code='0' quantity='2'><line index='0' quantity='8'>\
    <paper><colour>6</colour><bright>1</bright></paper><ink><colour>&#50;</colour></ink>\
    </line></entry></colourisation>\n";

pub const COLOURS: Target = Target {
    name: "col",
    samples: || vec![COLOUR_FILE.into()],
    read: |bytes| drop(Colours::parse(bytes)),
};

/// Where the code that works the board goes, and its text.
const CODE: u16 = 0x7000;
const TEXT: u16 = 0x7100;
const FIRST_ENTRY: u16 = 0x1FF2;
/// The block that the board's STREAM routine obeys.
const STREAM_BLOCK: u16 = 0x403C;

/// At the prompt in FAST, with programs, a long name, a kept version and a folder on the card.
static READY: LazyLock<Operator> = LazyLock::new(|| {
    let mut zx = Operator::power_on(Config {
        add_ons: AddOns {
            zxpand: true,
            chroma: true,
            ..AddOns::default()
        },
        colours: Colours::parse(COLOUR_FILE.as_bytes()).ok(),
        ..Config::default()
    });
    let [image, _] = images();
    let names = [
        "a.p",
        "menu.p",
        "d/b.p",
        "d/e/c",
        "a long £ name.text",
        "k~2.p",
    ];
    let files = names.map(|name| (PathBuf::from(name), image.bytes().to_vec()));
    zx.add_folder(BTreeMap::from(files));
    zx.enter("FAST").unwrap();
    zx
});

/// Each line is a letter and its operands:
///
/// - `T` and a text puts that in memory and in the board's buffer.
/// - `O`, a channel and a byte writes to a port.
/// - `C`, an entry point, A, L and perhaps DE calls the board's ROM.
/// - `B` and five bytes sets the block for STREAM.
const ZXPAND_SAMPLES: [&[u8]; 10] = [
    b"T+N;16514,9\nO4\x01\nO6\x09\nO4\x80\nT/*.P\nO3\x00\nO3\xFF\nT>W\nO4\x01\nO6\x09",
    b"TA.P;X\nO4\x00\nO5\x00\nO4\xD0\nO4\xB0\nO0\x00\nO2\x07",
    b"T>D/E/..\nO3\x00\nT?.*\nO3\x00\nO3\x01",
    b"TA.P;D/Z.P\nO4\xE0\nTK.P\nO4\xF0",
    b"TM=H\nO7\x00\nTD=D\nO7\x00\nO7\xBE\nO7\xAE\nO7\xB3",
    b"TOPEN FILE A\nC0\x00\x00\nTREN A.P B.P\nO7\x01\nTDEL A.P\nC0\x00\x00",
    b"TA\nB\x0B\x00\x09\x00\x71\nC1\x00\x00",
    b"TD/B;49152\nC3\x00\x00\nTS;8192,300\nC3\x80\x00\nTA\nC3\x00\x00",
    b"TALONGN$1.TEX\nC3\x01\x00\nC6\x00\x00",
    b"C5\x00\x09\xFF\xFF\nC5\x01\x00\x00\x20\nC4\x00\x00\xF0\xFF",
];

pub const ZXPAND: Target = Target {
    name: "zxpand",
    samples: || ZXPAND_SAMPLES.map(Vec::from).into(),
    read: |bytes| {
        let is_plain = |it: char| it.is_ascii_alphanumeric() || ".-()$_+".contains(it);
        for file in worked(bytes).take_card_files() {
            let name = file.name;
            assert!(name.chars().all(is_plain) && !name.contains(".."), "{name}");
        }
    },
};

/// A machine that has written one file, and has another open, and a folder too.
pub fn zxpand_at_work() -> Operator {
    worked(ZXPAND_SAMPLES[0])
}

fn worked(lines: &[u8]) -> Operator {
    let mut zx = READY.clone();
    for line in lines.split(|&byte| byte == b'\n').take(40) {
        match *line {
            [b'T', ref text @ ..] => {
                let code = |&byte: &u8| Family::Zx81.code(byte.into()).unwrap_or(byte);
                let mut codes = Vec::from_iter(text.iter().map(code));
                codes.last_mut().into_iter().for_each(|last| *last |= 0x80);
                zx.machine_mut().poke_all(TEXT, &codes);
                call(&mut zx, 4, [0, 0], TEXT);
            }
            [b'O', channel, value] => {
                // LD BC,port; LD A,value; OUT (C),A. The routine that waits then serves the command.
                run(
                    &mut zx,
                    &[0x01, 0x07, channel << 5, 0x3E, value, 0xED, 0x79],
                );
                call(&mut zx, 2, [0, 0], TEXT);
            }
            [b'C', entry, a, l, ref de @ ..] => {
                let de = de.try_into().map_or(TEXT, u16::from_le_bytes);
                call(&mut zx, entry % 8 % 7, [a, l], de);
            }
            [b'B', ref block @ ..] => zx.machine_mut().poke_all(STREAM_BLOCK, block),
            _ => {}
        }
    }
    zx
}

fn call(zx: &mut Operator, entry: u8, [a, l]: [u8; 2], de: u16) {
    let cpu = zx.machine_mut().cpu_mut();
    (cpu.a, cpu.hl, cpu.de) = (a, l.into(), de);
    let [low, high] = (FIRST_ENTRY + 2 * u16::from(entry)).to_le_bytes();
    run(zx, &[0xCD, low, high]);
}

/// Runs a few instructions, and then a jump to itself.
fn run(zx: &mut Operator, code: &[u8]) {
    let machine = zx.machine_mut();
    machine.poke_all(CODE, &[code, &[0x18, 0xFE]].concat());
    let cpu = machine.cpu_mut();
    (cpu.pc, cpu.sp) = (CODE, CODE);
    zx.run_for(60);
}
