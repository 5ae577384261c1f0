//! A machine on the test bench: the ROM under test, and a way to call its routines.

use std::env;
use std::sync::LazyLock;

use zeddy::{CLOCK_HZ, Config, Family, Key, Machine, Model, Operator, Outcome, Ram, Rom, Z80};

/// Where a called routine returns to. No ROM has code there.
pub const RETURN_ADDRESS: u16 = 0x3ffe;
/// An address for a routine to go on to. No ROM has code there either.
pub const ELSEWHERE: u16 = 0x3ff0;
/// How long a routine may take.
const PATIENCE: u64 = 20 * CLOCK_HZ;

/// The ROM under test.
pub fn rom(family: Family) -> &'static Rom {
    fn choose(variable: &str, family: Family) -> Rom {
        match env::var_os(variable) {
            Some(path) => Rom::open(path).unwrap_or_else(|error| panic!("{variable}: {error}")),
            None => Rom::built_in(family).clone(),
        }
    }
    static ZX81: LazyLock<Rom> = LazyLock::new(|| choose("ZEDDY_ROM_ZX81", Family::Zx81));
    static ZX80: LazyLock<Rom> = LazyLock::new(|| choose("ZEDDY_ROM_ZX80", Family::Zx80));
    match family {
        Family::Zx81 => &ZX81,
        Family::Zx80 => &ZX80,
    }
}

/// A machine with the ROM under test.
pub fn config(family: Family, ram: Ram) -> Config {
    Config {
        model: Some(Model::of(family)),
        ram: Some(ram),
        rom: Some(rom(family).clone()),
        ..Config::default()
    }
}

/// A machine that has been switched on, given these lines, and waits for another.
pub fn after(family: Family, ram: Ram, lines: &[&str]) -> Operator {
    let mut zx = Operator::power_on(config(family, ram));
    assert_eq!(zx.run_until_idle(PATIENCE), Outcome::Idle, "no cursor");
    for line in lines {
        zx.enter(line)
            .unwrap_or_else(|error| panic!("{error}{:?}", zx.screen()));
    }
    zx
}

/// Presses keys by their main legends; `^` holds SHIFT for the next. SHIFT with 5, 6, 7 and 8 is
/// left, down, up and right, and with 0 RUBOUT. With 1, 9 and NEWLINE it is EDIT, GRAPHICS and
/// FUNCTION on a ZX81, and NOT, HOME and EDIT on a ZX80.
pub fn press(zx: &mut Operator, keys: &str) {
    let mut shift = false;
    for legend in keys.chars() {
        if let Some(key) = Key::from_char(legend) {
            zx.press(if shift { Key::SHIFT | key } else { key.into() });
        }
        shift = legend == '^';
    }
    assert_eq!(zx.run_until_idle(600 * CLOCK_HZ), Outcome::Idle, "{keys:?}");
}

/// The rows that have something in them, joined by `|`.
pub fn shown(zx: &Operator) -> String {
    let mut rows = zx.screen().rows().to_vec();
    rows.retain(|row| !row.is_empty());
    rows.join("|")
}

/// A machine whose ROM is called directly.
#[derive(Clone)]
pub struct Bench {
    pub machine: Machine,
}

/// What a routine did.
#[derive(Debug)]
pub struct Call {
    pub before: Z80,
    pub after: Z80,
    /// From its first T-state to the first at the address where it ended.
    pub tstates: u64,
}

impl Bench {
    /// A machine stopped where a command's `USR` enters the user's code, after these lines. A ZX81
    /// is in FAST mode, unless one of them is `SLOW`.
    pub fn new(family: Family, ram: Ram, lines: &[&str]) -> Bench {
        let (fast, usr): (&[&str], _) = match family {
            Family::Zx81 => (&["FAST"], format!("RAND USR {RETURN_ADDRESS}")),
            Family::Zx80 => (&[], format!("RANDOMISE USR({RETURN_ADDRESS})")),
        };
        let mut zx = after(family, ram, &[fast, lines].concat());
        zx.set_breakpoint(RETURN_ADDRESS, true);
        zx.type_line(&usr).unwrap();
        assert_eq!(
            zx.run_until_idle(PATIENCE),
            Outcome::Breakpoint,
            "{usr}{:?}",
            zx.screen()
        );
        Bench {
            machine: zx.machine().clone(),
        }
    }

    pub fn push(&mut self, word: u16) {
        let sp = self.machine.cpu().sp.wrapping_sub(2);
        self.machine.cpu_mut().sp = sp;
        self.machine.poke_all(sp, &word.to_le_bytes());
    }

    /// Calls `address` with the registers that `prepare` sets. The other main and alternate pairs
    /// hold values that no routine would make by chance, so that [`Call::assert_kept`] can tell.
    pub fn call(&mut self, address: u16, prepare: impl FnOnce(&mut Z80)) -> Call {
        self.push(RETURN_ADDRESS);
        self.jump(address, RETURN_ADDRESS, prepare)
    }

    /// As [`Bench::call`], but pushes nothing, and runs until the processor arrives at `end`.
    pub fn jump(&mut self, address: u16, end: u16, prepare: impl FnOnce(&mut Z80)) -> Call {
        let cpu = self.machine.cpu_mut();
        (cpu.a, cpu.bc, cpu.de, cpu.hl) = (0xa5, 0xb1c2, 0xd3e4, 0x9586);
        (cpu.bc_alt, cpu.de_alt, cpu.hl_alt) = (0xb7c8, 0xd9ea, 0x9b8c);
        cpu.pc = address;
        prepare(cpu);
        self.run_to(end)
    }

    /// Runs on until the processor next arrives at `end`.
    pub fn run_to(&mut self, end: u16) -> Call {
        let (before, start) = (*self.machine.cpu(), self.machine.now());
        self.machine.set_stop(end, true);
        loop {
            let stopped = self.machine.run(start + PATIENCE);
            let after = *self.machine.cpu();
            assert!(
                stopped,
                "{:04X} did not lead to {end:04X}: {after:04X?}",
                before.pc
            );
            if after.pc == end {
                let tstates = self.machine.now() - start;
                return Call {
                    before,
                    after,
                    tstates,
                };
            }
        }
    }
}

impl Call {
    pub fn carry(&self) -> bool {
        self.after.f & 0x01 != 0
    }

    pub fn zero(&self) -> bool {
        self.after.f & 0x40 != 0
    }

    /// Checks that these registers, such as `"A BC HL'"`, are as they were.
    #[track_caller]
    pub fn assert_kept(&self, registers: &str) {
        for name in registers.split_whitespace() {
            let [before, after] = [&self.before, &self.after].map(|cpu| register(cpu, name));
            let routine = self.before.pc;
            assert_eq!(before, after, "{routine:04X} changed {name} to {after:04X}");
        }
    }
}

fn register(cpu: &Z80, name: &str) -> u16 {
    match name {
        "A" => cpu.a.into(),
        "F" => cpu.f.into(),
        "B" => cpu.bc >> 8,
        "C" => cpu.bc & 0xff,
        "D" => cpu.de >> 8,
        "E" => cpu.de & 0xff,
        "I" => cpu.i.into(),
        "AF" => cpu.af(),
        "BC" => cpu.bc,
        "DE" => cpu.de,
        "HL" => cpu.hl,
        "AF'" => cpu.af_alt,
        "BC'" => cpu.bc_alt,
        "DE'" => cpu.de_alt,
        "HL'" => cpu.hl_alt,
        "IX" => cpu.ix,
        "IY" => cpu.iy,
        _ => panic!("there is no register {name}"),
    }
}

#[test]
fn a_call_gives_the_results_and_the_time_of_a_routine() {
    let mut bench = Bench::new(Family::Zx81, Ram::K16, &["10 REM"]);
    let scan = bench.call(0x02bb, |_| {});
    assert_eq!((scan.after.hl, scan.tstates), (0xffff, 755));
    scan.assert_kept("E BC' DE' HL'");
    assert!(bench.call(0x0f46, |_| {}).carry(), "BREAK is not down");
    assert!(
        bench.call(0x09d8, |cpu| cpu.hl = 10).zero(),
        "line 10 is there"
    );
}
