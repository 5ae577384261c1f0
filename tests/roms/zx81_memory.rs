//! The ZX81 ROM with its memory nearly full.
//!
//! The recorded cases that hang on the depth of the original's stack need not agree to the byte.
//! What is right is that whatever fits there fits here, and that running out ends in report 4
//! with nothing damaged.

use zeddy::{CLOCK_HZ, Family, Image, Operator, Outcome, Program, Ram};

use crate::addresses::zx81::{E_LINE, VARS};
use crate::bench;
use crate::case::{self, Case};

fn edge_case(name: &str) -> Case {
    let mut cases = case::read::<Case>("zx81-basic").into_iter();
    let found = cases.find(|case| case.name == name).unwrap();
    assert!(found.memory_edge, "{name}");
    found
}

fn played(case: &Case) -> Operator {
    let mut zx = case.loaded(Family::Zx81).unwrap();
    case.play(&mut zx).unwrap();
    zx
}

fn report(zx: &Operator) -> String {
    zx.report().expect("a report").to_string()
}

#[test]
fn the_most_that_fits_the_original_fits() {
    for (name, top_row, wanted) in [
        ("1k-biggest-dim", "", "0/10"),
        ("1k-biggest-string-dim", "", "0/10"),
        ("1k-biggest-dim-then-print", "0.33333333", "0/20"),
        ("1k-deepest-gosub", "", "0/30"),
        ("16k-biggest-dim", "", "0/10"),
    ] {
        let zx = played(&edge_case(name));
        assert_eq!(
            (zx.screen().row(0), &*report(&zx)),
            (top_row, wanted),
            "{name}"
        );
    }
}

#[test]
fn what_grows_without_end_gets_as_far_as_on_the_original() {
    let ink = |rows: &[String]| rows[..22].concat().replace(' ', "").chars().count();
    for name in ["1k-right-edge-runs-out", "1k-fill-screen-runs-out"] {
        let case = edge_case(name);
        let zx = played(&case);
        assert!(report(&zx).starts_with("4/"), "{name}");
        assert!(ink(zx.screen().rows()) >= ink(&case.screen), "{name}");
    }
    let case = edge_case("1k-string-grows");
    let zx = played(&case);
    let length = |row: &str| row.parse::<u16>().unwrap();
    assert!(report(&zx).starts_with("4/"));
    assert!(length(zx.screen().row(0)) >= length(&case.screen[0]));
}

/// Takes away memory a byte at a time, on both sides of the least that a statement needs. The
/// picture is on, so its interrupts come on top of the interpreter's stack.
#[test]
fn each_byte_less_gives_the_result_or_report_4() {
    for statement in [
        "LET A=((((((A+1)*2)/3)-4)*5)+6)",
        "LET A=SQR A+VAL \"2.5E3\"*SIN A",
        "PRINT TAB 9;A/3;CHR$ 245",
        "LET B$=STR$ A+\"ABC\"(2 TO )",
        "FOR B=A TO 3",
    ] {
        let lines = ["10 DIM Z$(N)", "20 LET A=1", &format!("30 {statement}")];
        let typed = bench::after(Family::Zx81, Ram::K1, &lines);
        let run = |size: u16| {
            let mut zx = typed.clone();
            zx.enter(&format!("LET N={size}")).unwrap();
            zx.enter("GOTO 10").unwrap();
            let machine = zx.machine();
            let variables = machine.peek_range(machine.peek_word(VARS)..machine.peek_word(E_LINE));
            assert_eq!(variables.last(), Some(&0x80), "{statement} with {size}");
            // What follows N and Z$ does not depend on the size.
            let rest = variables.get(12 + usize::from(size)..).map(<[u8]>::to_vec);
            (report(&zx), zx.screen().row(0).to_owned(), rest)
        };
        let roomy = run(1);
        assert_eq!(roomy.0, "0/30");
        let (mut fitting, mut failing) = (1, 900);
        while failing - fitting > 1 {
            let size = (fitting + failing) / 2;
            *if run(size) == roomy {
                &mut fitting
            } else {
                &mut failing
            } = size;
        }
        for size in fitting - 8..fitting {
            assert_eq!(run(size), roomy, "{statement} with {size}");
        }
        for size in failing..failing + 24 {
            assert!(run(size).0.starts_with("4/"), "{statement} with {size}");
        }
    }
}

#[test]
fn brackets_too_deep_for_the_stack_are_report_4() {
    let lines = [
        "10 LET A$=\"(\"",
        "20 FOR I=1 TO 7",
        "30 LET A$=A$+A$",
        "40 NEXT I",
        "50 PRINT VAL A$",
        "RUN",
    ];
    assert_eq!(report(&bench::after(Family::Zx81, Ram::K1, &lines)), "4/50");
}

/// As 1K games are made: the start line lies in the system variables, with a false length and
/// no NEWLINE, and the pointers that LOAD rebuilds are rubbish.
#[test]
fn a_self_starting_file_of_951_bytes_reaches_its_usr() {
    const ORIGIN: u16 = 0x4009;
    const START_LINE: u16 = 0x403c;
    const CODE: u16 = 0x4100;
    let empty = Image::from_program(Family::Zx81, &[], 1).unwrap();
    let mut bytes = empty.bytes().to_vec();
    bytes.resize(951, 0xaa);
    let mut put = |address: u16, data: &[u8]| {
        bytes[usize::from(address - ORIGIN)..][..data.len()].copy_from_slice(data);
    };
    put(E_LINE, &0x43c0_u16.to_le_bytes());
    put(0x401a, &[0xaa; 7]); // STKBOT to MEM
    put(0x4029, &START_LINE.to_le_bytes()); // NXTLIN
    // RAND USR 0, where the hidden number is the address of the code.
    put(
        START_LINE,
        &[
            0, 0, 0xaa, 0xaa, 0xf9, 0xd4, 0x1c, 0x7e, 0x8f, 0x02, 0, 0, 0, 0xaa,
        ],
    );
    let image = Image::from_bytes(Family::Zx81, &bytes).unwrap();
    let config = bench::config(Family::Zx81, Ram::K1);
    let mut zx = Operator::with_tape(config, Program::named("game", image).into()).unwrap();
    zx.set_breakpoint(CODE, true);
    assert_eq!(zx.run_until_idle(20 * CLOCK_HZ), Outcome::Breakpoint);
    let cpu = zx.machine().cpu();
    assert_eq!((cpu.bc, cpu.sp), (CODE, 0x4400 - 22));
    assert_eq!(zx.machine().peek_range(0x4200..0x43c0), [0xaa; 0x1c0]);
}
