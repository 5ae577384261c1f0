//! SingleStepTests/z80: registers, memory and the pins in every T-state, for each opcode.
//!
//! `ZEDDY_SINGLE_STEP` is a folder that holds the suite's own `*.json` files, or `*.jsonl.gz` with
//! one case a line.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde::Deserialize;

use crate::testing::provided;
use crate::z80::registers::Aftermath;
use crate::z80::{BITS, Bus, EXTENDED, USE_IX, USE_IY, Z80};

/// The address pins, the data pins, and which of RD, WR, MREQ and IORQ are active.
type Pins = (u16, Option<u8>, String);

#[derive(Deserialize)]
struct Case {
    name: String,
    initial: State,
    r#final: State,
    cycles: Vec<Pins>,
    #[serde(default)]
    ports: Vec<(u16, u8, String)>,
}

#[derive(Deserialize)]
struct State {
    ram: Vec<(u16, u8)>,
    #[serde(flatten)]
    registers: BTreeMap<String, u16>,
}

impl State {
    fn cpu(&self) -> Z80 {
        let word = |name: &str| self.registers[name];
        let byte = |name| word(name) as u8;
        let pair = |high, low| word(high) << 8 | word(low);
        let mut cpu = Z80 {
            a: byte("a"),
            f: byte("f"),
            bc: pair("b", "c"),
            de: pair("d", "e"),
            hl: pair("h", "l"),
            af_alt: word("af_"),
            bc_alt: word("bc_"),
            de_alt: word("de_"),
            hl_alt: word("hl_"),
            ix: word("ix"),
            iy: word("iy"),
            sp: word("sp"),
            pc: word("pc"),
            i: byte("i"),
            im: byte("im"),
            iff1: word("iff1") != 0,
            iff2: word("iff2") != 0,
            memptr: word("wz"),
            q: byte("q"),
            aftermath: match (word("ei"), word("p")) {
                (1, _) => Aftermath::Enabled,
                (_, 1) => Aftermath::CopiedIff,
                _ => Aftermath::None,
            },
            ..Z80::default()
        };
        cpu.set_r(byte("r"));
        cpu
    }
}

/// Spells each machine cycle out as the suite does.
struct Recorder {
    ram: BTreeMap<u16, u8>,
    port: u8,
    pins: Vec<Pins>,
}

impl Recorder {
    fn record(&mut self, address: u16, states: &[(Option<u8>, &str)]) {
        self.pins.extend(
            states
                .iter()
                .map(|&(data, lines)| (address, data, lines.into())),
        );
    }
}

const QUIET: (Option<u8>, &str) = (None, "----");

impl Bus for Recorder {
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        let value = self.ram[&address];
        self.record(address, &[QUIET, (None, "r-m-")]);
        self.record(refresh, &[(Some(value), "----"), QUIET]);
        value
    }

    fn read(&mut self, address: u16) -> u8 {
        let value = self.ram[&address];
        self.record(address, &[QUIET, (None, "r-m-"), (Some(value), "----")]);
        value
    }

    fn write(&mut self, address: u16, value: u8) {
        self.ram.insert(address, value);
        self.record(address, &[QUIET, (Some(value), "-wm-"), QUIET]);
    }

    fn idle(&mut self, tstates: u32) {
        self.record(self.pins.last().unwrap().0, &vec![QUIET; tstates as usize]);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.record(
            port,
            &[QUIET, QUIET, (None, "r--i"), (Some(self.port), "----")],
        );
        self.port
    }

    fn output(&mut self, port: u16, value: u8) {
        self.record(port, &[QUIET, QUIET, (Some(value), "-w-i"), QUIET]);
    }

    fn acknowledge(&mut self, _: u16) -> u8 {
        unreachable!("the suite has no interrupts")
    }
}

fn check(case: &Case, step: fn(&mut Z80, &mut Recorder)) {
    let mut cpu = Z80 {
        aftermath: Aftermath::None,
        ..case.initial.cpu()
    };
    let mut bus = Recorder {
        ram: case.initial.ram.iter().copied().collect(),
        port: case.ports.first().map_or(0, |port| port.1),
        pins: Vec::new(),
    };
    step(&mut cpu, &mut bus);
    // The suite has no halted flag, and knows R only by its value.
    cpu.halted = false;
    cpu.set_r(cpu.r());
    assert_eq!(cpu, case.r#final.cpu(), "{}", case.name);
    assert_eq!(
        bus.ram,
        case.r#final.ram.iter().copied().collect(),
        "{}",
        case.name
    );
    assert_eq!(bus.pins, case.cycles, "{}", case.name);
}

fn cases(path: &Path) -> Box<dyn Iterator<Item = Case>> {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("json") => {
            let cases: Vec<Case> = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
            Box::new(cases.into_iter())
        }
        Some("gz") => {
            let lines =
                BufReader::new(flate2::read::GzDecoder::new(File::open(path).unwrap())).lines();
            Box::new(lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap()))
        }
        _ => Box::new(std::iter::empty()),
    }
}

#[test]
fn every_opcode_has_the_recorded_effect_in_every_tstate() {
    let Some(folder) = provided("ZEDDY_SINGLE_STEP") else {
        return;
    };
    let mut count = 0;
    for case in fs::read_dir(folder)
        .unwrap()
        .flat_map(|entry| cases(&entry.unwrap().path()))
    {
        check(&case, |cpu, bus| cpu.step(bus));
        check(&case, |cpu, bus| {
            let second = || bus.ram[&cpu.pc.wrapping_add(1)];
            match bus.ram[&cpu.pc] {
                BITS => cpu.step_bits(bus, second()),
                EXTENDED => cpu.step_extended(bus, second()),
                USE_IX | USE_IY => cpu.step_indexed(bus, second()),
                opcode => cpu.step_unprefixed(bus, opcode),
            }
        });
        count += 1;
    }
    assert!(count >= 40_100, "only {count} cases were found");
}
