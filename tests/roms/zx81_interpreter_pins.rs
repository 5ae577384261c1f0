//! The addresses at which programs enter the ZX81 ROM's interpreter and memory routines.

use zeddy::{Family, Ram, Z80};

use crate::addresses::zx81::{
    CH_ADD, D_FILE, E_LINE, ERR_NR, ERR_SP, FLAGS, LINE_10, LINE_DONE, MEM, NXTLIN, PPC, STKBOT,
    STKEND, VARS,
};
use crate::bench::{Bench, Call};
use Fact::*;

const FINISH: u16 = 0x06ae;

/// What every row starts from, and the addresses that follow from it.
const LINES: &[&str] = &[
    "10 REM AB",
    "20 LET A=2",
    "LET A=1",
    "LET LONG=2",
    "DIM B(2)",
    "LET C$=\"XYZ\"",
    "FOR I=1 TO 2",
];
const LINE_20: u16 = LINE_10 + 8;
const SCREEN: u16 = LINE_20 + 15;
const NUMBER: u16 = SCREEN + 793;
const LONG_NAME: u16 = NUMBER + 6;
const ARRAY: u16 = LONG_NAME + 9;
const STRING: u16 = ARRAY + 16;
const LOOP: u16 = STRING + 6;
const WORKSPACE: u16 = LOOP + 18 + 1;
/// Past the command that stopped the machine.
const STACK: u16 = WORKSPACE + 14;
/// Free memory, where a row's text goes.
const TEXT: u16 = 0x6000;
/// The most that fits below the SP with which a routine is entered.
const CEILING: u16 = 0x8000 - 22 - 2 - 36 - 1;

const ONE: [u8; 5] = [0x81, 0, 0, 0, 0];
const TWO: [u8; 5] = [0x82, 0, 0, 0, 0];
const THREE: [u8; 5] = [0x82, 0x40, 0, 0, 0];
const MINUS_THREE: [u8; 5] = [0x82, 0xc0, 0, 0, 0];
const TWO_AND_THREE_QUARTERS: [u8; 5] = [0x82, 0x30, 0, 0, 0];
const TWO_TO_THE_8: [u8; 5] = [0x89, 0, 0, 0, 0];
const TWO_TO_THE_16: [u8; 5] = [0x91, 0, 0, 0, 0];

/// Something that is made so before a call, or must be so after it.
#[derive(Clone, Copy, Debug)]
enum Fact {
    A(u8),
    BC(u16),
    DE(u16),
    HL(u16),
    Carry(bool),
    Zero(bool),
    Word(u16, u16),
    Bytes(u16, &'static [u8]),
    /// These codes and a NEWLINE are at `TEXT`, and so is CH_ADD.
    Text(&'static [u8]),
    /// The whole calculator stack.
    Numbers(&'static [[u8; 5]]),
    Numeric(bool),
    /// The routine does not return, but ends the line with this report code.
    Report(u8),
}

/// An address, the facts before and after calling it, and the registers that it keeps.
type Row = (u16, &'static [Fact], &'static [Fact], &'static str);

const CHECKING: Fact = Bytes(FLAGS, &[0x00]);

#[rustfmt::skip]
const READING: &[Row] = &[
    (0x0018, &[Text(&[0x26])], &[A(0x26), HL(TEXT), Word(CH_ADD, TEXT)], "BC DE"),
    (0x0018, &[Text(&[0, 0, 0x26])], &[A(0x26), HL(TEXT + 2), Word(CH_ADD, TEXT + 2)], "BC DE"),
    (0x0020, &[Text(&[0x26, 0, 0x7f, 0x27])], &[A(0x27), HL(TEXT + 3), Word(CH_ADD, TEXT + 3)], "BC DE"),
    (0x004c, &[Text(&[0x26, 0]), HL(TEXT)], &[A(0), HL(TEXT + 1), Word(CH_ADD, TEXT + 1)], "BC DE"),
    (0x004d, &[Text(&[0x26, 0x27]), HL(TEXT + 1)], &[A(0x27), Word(CH_ADD, TEXT + 1)], "BC DE HL"),
    (0x004d, &[Text(&[0x7f, 0]), HL(TEXT)], &[A(0), Word(CH_ADD, TEXT + 1)], "BC DE"),
    (0x0da6, &[], &[Zero(false)], "A BC DE HL"),
    (0x0da6, &[CHECKING], &[Zero(true)], "A BC DE HL"),
    (0x14ce, &[A(0x25)], &[Carry(false)], "A BC DE HL"),
    (0x14ce, &[A(0x26)], &[Carry(true)], "A BC DE HL"),
    (0x14ce, &[A(0x3f)], &[Carry(true)], "A BC DE HL"),
    (0x14ce, &[A(0x40)], &[Carry(false)], "A BC DE HL"),
    (0x14d2, &[A(0x1b)], &[Carry(false)], "A BC DE HL"),
    (0x14d2, &[A(0x1c)], &[Carry(true)], "A BC DE HL"),
    (0x14d2, &[A(0x3f)], &[Carry(true)], "A BC DE HL"),
    (0x14d2, &[A(0xa6)], &[Carry(false)], "A BC DE HL"),
];

#[rustfmt::skip]
const EVALUATING: &[Row] = &[
    // A+LONG,
    (0x0f55, &[Text(&[0x26, 0x15, 0x31, 0x34, 0x33, 0x2c, 0x1a])], &[Numbers(&[THREE]), Numeric(true), Word(CH_ADD, TEXT + 6)], ""),
    // C$
    (0x0f55, &[Text(&[0x28, 0x0d])], &[Word(STACK + 1, STRING + 3), Word(STACK + 3, 3), Numeric(false)], ""),
    // Q, which does not exist
    (0x0f55, &[Text(&[0x36])], &[Report(0x2)], ""),
    (0x0f55, &[Text(&[0x36]), CHECKING], &[Numbers(&[]), Numeric(true), Word(CH_ADD, TEXT + 1)], ""),
    (0x0d92, &[Text(&[0x26])], &[Numbers(&[ONE])], ""),
    (0x0d92, &[Text(&[0x28, 0x0d])], &[Report(0xc)], ""),
    (0x111c, &[Text(&[0x26])], &[Carry(false), Zero(false), HL(NUMBER)], ""),
    (0x111c, &[Text(&[0x31, 0x34, 0x33, 0x2c])], &[Carry(false), Zero(false), HL(LONG_NAME + 3)], ""),
    (0x111c, &[Text(&[0x27, 0x10])], &[Carry(false), Zero(true), HL(ARRAY)], ""),
    (0x111c, &[Text(&[0x28, 0x0d])], &[Carry(false), HL(STRING), Numeric(false)], ""),
    (0x111c, &[Text(&[0x36])], &[Carry(true), Zero(false), HL(TEXT)], ""),
    (0x111c, &[Text(&[0x36, 0x10])], &[Carry(true), Zero(true), HL(TEXT)], ""),
    // LET A=I+I
    (0x0cc1, &[Text(&[0xf1, 0x26, 0x14, 0x2e, 0x15, 0x2e])], &[Bytes(NUMBER + 1, &TWO)], ""),
    (0x0ea7, &[Numbers(&[ONE, TWO_AND_THREE_QUARTERS])], &[BC(3), A(3), Numbers(&[ONE])], ""),
    (0x0ea7, &[Numbers(&[MINUS_THREE])], &[Report(0xb)], ""),
    (0x0ea7, &[Numbers(&[TWO_TO_THE_16])], &[Report(0xb)], ""),
    (0x0bf5, &[Numbers(&[TWO, MINUS_THREE])], &[BC(0x0302), DE(0xff01), Numbers(&[])], ""),
    (0x0bf5, &[Numbers(&[MINUS_THREE, ONE])], &[BC(0x0103), DE(0x01ff)], ""),
    (0x0bf5, &[Numbers(&[TWO_TO_THE_8, ONE])], &[Report(0xb)], ""),
    // rst $08 with a byte of its own, as a program uses it
    (TEXT, &[Text(&[0xcf, 0x0f]), Numbers(&[ONE])], &[Report(0x10), Numbers(&[])], ""),
    (0x0cdc, &[], &[Report(0x9)], ""),
    (0x0ead, &[], &[Report(0xb)], ""),
];

#[rustfmt::skip]
const MEMORY: &[Row] = &[
    (0x09d8, &[HL(10)], &[HL(LINE_10), Zero(true)], ""),
    (0x09d8, &[HL(15)], &[HL(LINE_20), DE(LINE_10), Zero(false)], ""),
    (0x09d8, &[HL(20)], &[HL(LINE_20), DE(LINE_10), Zero(true)], ""),
    (0x09d8, &[HL(9999)], &[HL(SCREEN), DE(LINE_20), Zero(false)], ""),
    (0x09f2, &[HL(LINE_10)], &[DE(LINE_20), BC(8)], "HL"),
    (0x09f2, &[HL(NUMBER)], &[DE(LONG_NAME), BC(6)], "HL"),
    (0x09f2, &[HL(LONG_NAME)], &[DE(ARRAY), BC(9)], "HL"),
    (0x09f2, &[HL(ARRAY)], &[DE(STRING), BC(16)], "HL"),
    (0x09f2, &[HL(STRING)], &[DE(LOOP), BC(6)], "HL"),
    (0x09f2, &[HL(LOOP)], &[DE(WORKSPACE - 1), BC(18)], "HL"),
    (0x0030, &[BC(7), Numbers(&[TWO])], &[DE(STACK), HL(STACK + 6), Word(E_LINE, WORKSPACE), Word(STKBOT, STACK + 7), Numbers(&[TWO])], "A BC"),
    (0x0030, &[BC(1), Word(STKBOT, WORKSPACE), Word(STKEND, WORKSPACE)], &[DE(WORKSPACE), HL(WORKSPACE), Word(E_LINE, WORKSPACE), Bytes(WORKSPACE - 1, &[0x80])], "A BC"),
    (0x0030, &[BC(0x4000)], &[Report(0x4)], ""),
    (0x099e, &[HL(NUMBER), BC(300)], &[HL(NUMBER - 1), DE(NUMBER + 299), Word(VARS, NUMBER), Word(E_LINE, WORKSPACE + 300), Bytes(NUMBER + 300, &[0x66, 0x81])], ""),
    (0x099e, &[HL(NUMBER), BC(0xff00)], &[Report(0x4), Word(E_LINE, WORKSPACE)], ""),
    (0x09ad, &[HL(NUMBER), BC(300)], &[Word(D_FILE, SCREEN), Word(VARS, NUMBER), Word(E_LINE, WORKSPACE + 300), Word(STKEND, STACK + 300)], ""),
    (0x0a60, &[HL(LINE_10), BC(8)], &[HL(LINE_10), Bytes(LINE_10, &[0, 20]), Word(D_FILE, SCREEN - 8), Word(STKEND, STACK - 8)], ""),
    (0x0a5d, &[DE(NUMBER), HL(STRING)], &[HL(NUMBER), Word(VARS, NUMBER), Bytes(NUMBER, &[0x48, 3, 0, 0x3d]), Word(E_LINE, WORKSPACE - 31)], ""),
    (0x0a6e, &[HL(STRING + 3), DE(TEXT), BC(3)], &[Bytes(TEXT, &[0x3d, 0x3e, 0x3f, 0]), HL(TEXT), DE(TEXT + 3), BC(0)], "A"),
    (0x0ec5, &[BC(CEILING - STACK)], &[], "A BC"),
    (0x0ec5, &[BC(CEILING - STACK + 1)], &[Report(0x4)], ""),
    (0x0ec8, &[HL(CEILING - 5), BC(5)], &[], "A BC"),
    (0x0ec8, &[HL(CEILING - 5), BC(6)], &[Report(0x4)], ""),
    (0x0ec8, &[HL(0xf000), BC(0x2000)], &[Report(0x4)], ""),
    (0x149d, &[HL(ARRAY)], &[Bytes(ARRAY, &[0x80]), Word(E_LINE, ARRAY + 1), Word(STKBOT, ARRAY + 1), Word(STKEND, ARRAY + 1)], "A BC DE"),
    (0x14a3, &[Numbers(&[ONE])], &[Word(STKBOT, WORKSPACE), Word(STKEND, WORKSPACE)], "A BC DE"),
    (0x14bc, &[Numbers(&[ONE]), Word(MEM, TEXT)], &[Word(STKBOT, STACK), Word(STKEND, STACK), Word(MEM, 0x405d)], "A BC DE"),
];

impl Fact {
    fn store(self, bench: &mut Bench) {
        match self {
            Word(address, word) => bench.machine.poke_all(address, &word.to_le_bytes()),
            Bytes(address, bytes) => bench.machine.poke_all(address, bytes),
            Text(codes) => {
                bench.machine.poke_all(TEXT, &[codes, &[0x76]].concat());
                Word(CH_ADD, TEXT).store(bench);
            }
            Numbers(numbers) => {
                bench.machine.poke_all(STACK, numbers.as_flattened());
                Word(STKEND, STACK + 5 * numbers.len() as u16).store(bench);
            }
            _ => {}
        }
    }

    fn load(self, cpu: &mut Z80) {
        match self {
            A(value) => cpu.a = value,
            BC(value) => cpu.bc = value,
            DE(value) => cpu.de = value,
            HL(value) => cpu.hl = value,
            _ => {}
        }
    }

    fn holds(self, bench: &Bench, call: &Call) -> bool {
        let (cpu, machine) = (&call.after, &bench.machine);
        match self {
            A(value) => cpu.a == value,
            BC(value) => cpu.bc == value,
            DE(value) => cpu.de == value,
            HL(value) => cpu.hl == value,
            Carry(set) => call.carry() == set,
            Zero(set) => call.zero() == set,
            Word(address, word) => machine.peek_word(address) == word,
            Bytes(address, bytes) => {
                machine.peek_range(address..address + bytes.len() as u16) == bytes
            }
            Text(_) => unreachable!("text is only given"),
            Numbers(numbers) => {
                let stack = machine.peek_word(STKBOT)..machine.peek_word(STKEND);
                machine.peek_range(stack) == numbers.as_flattened()
            }
            Numeric(set) => (machine.peek(FLAGS) & 0x40 != 0) == set,
            Report(code) => {
                machine.peek(ERR_NR) == code - 1 && cpu.sp == machine.peek_word(ERR_SP) + 2
            }
        }
    }
}

fn check(rows: &[Row]) {
    let start = Bench::new(Family::Zx81, Ram::K16, LINES);
    for &(address, given, wanted, kept) in rows {
        let mut bench = start.clone();
        given.iter().for_each(|fact| fact.store(&mut bench));
        let prepare = |cpu: &mut Z80| given.iter().for_each(|fact| fact.load(cpu));
        let call = match wanted {
            [Report(_), ..] => {
                bench.push(0);
                bench.jump(address, LINE_DONE, prepare)
            }
            _ => bench.call(address, prepare),
        };
        for fact in wanted {
            assert!(
                fact.holds(&bench, &call),
                "{address:04X} given {given:X?} should give {fact:X?}: {:04X?}",
                call.after
            );
        }
        call.assert_kept(kept);
        call.assert_kept("HL' IX IY I");
    }
}

#[test]
fn reading_characters() {
    check(READING);
}

#[test]
fn evaluating_and_reporting() {
    check(EVALUATING);
}

#[test]
fn moving_through_memory() {
    check(MEMORY);
}

#[test]
fn a_program_can_end_its_line_and_choose_the_next() {
    let start = Bench::new(Family::Zx81, Ram::K16, LINES);
    assert_eq!(start.machine.peek_word(0x7ffc), LINE_DONE);
    for address in [LINE_DONE, 0x0682] {
        for (err_nr, line, value) in [(0xff, 20, &TWO), (0x04, 0xfffe, &ONE)] {
            let mut bench = start.clone();
            Word(NXTLIN, LINE_20).store(&mut bench);
            bench.machine.poke(ERR_NR, err_nr);
            let call = bench.jump(address, FINISH, |cpu| (cpu.sp, cpu.a) = (0x7ffe, 0xc0));
            assert_eq!(bench.machine.peek_word(PPC), line);
            assert!(Bytes(NUMBER + 1, value).holds(&bench, &call));
        }
    }
}

#[test]
fn rand_usr_is_entered_22_bytes_below_ramtop() {
    for (ram, ramtop) in [(Ram::K1, 0x4400), (Ram::K16, 0x8000)] {
        let bench = Bench::new(Family::Zx81, ram, &[]);
        assert_eq!(bench.machine.cpu().sp, ramtop - 22);
    }
}
