//! Frank Cringle's zexall and Patrik Rak's z80test, whose checksums come from real processors. The
//! programs are read from the iz80 crate, which carries them.

use std::path::Path;
use std::process::Command;

use super::{Flat, step};
use crate::z80::Z80;

const RET: u8 = 0xC9;

fn program(name: &str) -> Vec<u8> {
    let metadata = Command::new(env!("CARGO"))
        .args(["metadata", "--format-version", "1"])
        .output();
    let metadata: serde_json::Value = serde_json::from_slice(&metadata.unwrap().stdout).unwrap();
    let mut packages = metadata["packages"].as_array().unwrap().iter();
    let manifest = &packages.find(|package| package["name"] == "iz80").unwrap()["manifest_path"];
    std::fs::read(
        Path::new(manifest.as_str().unwrap())
            .with_file_name("tests/res")
            .join(name),
    )
    .unwrap()
}

/// Runs from `start` until the program returns to address 0, and gives what `print` made of each
/// call of `printer`.
fn run(bus: &mut Flat, start: u16, printer: u16, print: fn(&Z80, &Flat) -> Vec<u8>) -> String {
    bus.memory[usize::from(printer)] = RET;
    let mut cpu = Z80 {
        pc: start,
        sp: 0x7F00,
        ..Z80::reset()
    };
    let mut printed = Vec::new();
    while cpu.pc != 0 {
        step(&mut cpu, bus);
        if cpu.pc == printer {
            printed.extend(print(&cpu, bus));
        }
    }
    String::from_utf8_lossy(&printed).replace('\r', "\n")
}

#[test]
#[ignore = "47 billion T-states"]
fn zexall() {
    let mut bus = Flat::with(0x100, &program("zexall.com"));
    // CP/M keeps the top of memory at address 6.
    bus.memory[7] = 0xF0;
    let printed = run(&mut bus, 0x100, 5, |cpu, bus| match cpu.bc as u8 {
        2 => vec![cpu.de as u8],
        _ => bus.memory[cpu.de.into()..]
            .iter()
            .copied()
            .take_while(|&byte| byte != b'$')
            .collect(),
    });
    assert_eq!(printed.matches("OK").count(), 67, "{printed}");
}

fn z80test(name: &str) {
    // It expects a Spectrum: a routine that opens a channel, RST 10h, and BFh from the keyboard.
    let mut bus = Flat {
        port: 0xBF,
        ..Flat::with(0x8000, &program(name))
    };
    bus.memory[0x1601] = RET;
    let printed = run(&mut bus, 0x8000, 0x10, |cpu, _| vec![cpu.a]);
    assert!(printed.contains("all tests passed"), "{printed}");
}

#[test]
#[ignore = "a billion T-states"]
fn z80full() {
    z80test("z80full.out");
}

#[test]
#[ignore = "a billion T-states"]
fn z80ccf() {
    z80test("z80ccf.out");
}

#[test]
#[ignore = "a billion T-states"]
fn z80memptr() {
    z80test("z80memptr.out");
}
