//! The ZX80 ROM's start-up and editor, key by key.

use zeddy::{Family, Operator, Ram};

use crate::addresses::zx80::{D_FILE, DF_END, E_LINE};
use crate::bench::{after, press, shown};

fn zx80(ram: Ram, lines: &[&str]) -> Operator {
    after(Family::Zx80, ram, lines)
}

/// A machine with lines 10, 20 and so on, each the same statement.
fn with_lines(ram: Ram, count: usize, statement: &str) -> Operator {
    let mut zx = zx80(ram, &[]);
    for line in 1..=count {
        zx.enter(&format!("{line}0 {statement}")).unwrap();
    }
    zx
}

#[test]
fn the_machine_starts_with_its_memory_measured_and_wiped() {
    for (ram, top) in [
        (Ram::K1, 0x4400),
        (Ram::K2, 0x4800),
        (Ram::K16, 0x8000),
        (Ram::K48, 0x8000),
    ] {
        let zx = zx80(ram, &[]);
        let (machine, cpu) = (zx.machine(), zx.machine().cpu());
        assert_eq!((cpu.sp, cpu.iy, cpu.i), (top - 2, 0x4000, 0x0e));
        assert_eq!(machine.peek(top - 1), 0x3f);
        assert_eq!(machine.peek_range(0x4028..0x402c), [0x80, 0xb0, 0x76, 0x76]);
        let pointers = [E_LINE, D_FILE, DF_END].map(|at| machine.peek_word(at));
        assert_eq!(pointers, [0x4029, 0x402b, 0x4045]);
        let free = machine.peek_range(0x4050..top - 32);
        assert!(free.iter().all(|&byte| byte == 0));
    }
}

#[test]
fn the_cursor_is_k_only_where_a_statement_may_start() {
    for (keys, line) in [
        ("10 ", "10 %K"),
        ("10O", "10 PRINT %L"),
        ("10O^5", "10%K PRINT"),
        ("U1^3", "IF 1 THEN %K"),
        ("U1^3O^5^5", "IF 1%L THEN PRINT"),
        ("O^Y^3", "PRINT \" THEN %L%S"),
        ("O1^K", "PRINT 1+%L%S"),
        ("O1^K2^5^5^0", "PRINT %L%S+2"),
        ("^5^0^8", "%K"),
    ] {
        let mut zx = zx80(Ram::K1, &[]);
        press(&mut zx, keys);
        assert_eq!(shown(&zx), line, "{keys}");
    }
}

#[test]
fn the_mark_moves_through_the_listing_and_edit_brings_its_line_down() {
    let mut zx = zx80(Ram::K1, &["10 PRINT 1", "20 CLS"]);
    for (keys, screen) in [
        ("^6", "  10 PRINT 1|  20%>CLS|%K"),
        ("^7^7", "  10%>PRINT 1|  20 CLS|%K"),
        ("^9", "  10 PRINT 1|  20 CLS|%K"),
        ("O^\n", "  10 PRINT 1|  20 CLS|  10%K PRINT 1"),
        ("^05^8^82\n", "  10 PRINT 1|  15%>PRINT 12|  20 CLS|%K"),
        ("10\n", "  15 PRINT 12|  20 CLS|%K"),
    ] {
        press(&mut zx, keys);
        assert_eq!(shown(&zx), screen, "{keys:?}");
    }
}

#[test]
fn the_listing_scrolls_or_jumps_to_show_the_marked_line() {
    let mut zx = with_lines(Ram::K16, 40, "CLS");
    for (line, top) in [
        (0, "  10 CLS"),
        (220, "  10 CLS"),
        (230, "  20 CLS"),
        (300, " 290 CLS"),
        (95, " 100 CLS"),
        (9000, " 400 CLS"),
    ] {
        zx.enter(&format!("LIST {line}")).unwrap();
        assert_eq!(zx.screen().row(0), top, "LIST {line}");
    }
}

#[test]
fn a_long_edit_line_takes_rows_from_the_listing() {
    let mut zx = with_lines(Ram::K16, 22, "CLS");
    press(&mut zx, &format!("Y{}", "A".repeat(30)));
    let rows = [0, 20, 21, 23].map(|row| zx.screen().row(row).to_owned());
    assert_eq!(rows, ["  20 CLS", " 220%>CLS", "", "AA%L"]);
}

#[test]
fn a_reply_is_edited_under_the_output_which_the_listing_keys_leave_alone() {
    let lines = ["10 PRINT \"N?\"", "20 INPUT N", "30 PRINT N", "RUN"];
    let mut zx = zx80(Ram::K1, &lines);
    press(&mut zx, "6^P\n^7^6^9^\n");
    assert_eq!(shown(&zx), "N?|6*%L%S");
    press(&mut zx, "7\n");
    assert_eq!(shown(&zx), "N?|42|0/30");
}

#[test]
fn a_line_that_does_not_fit_stays_in_the_editor_and_harms_nothing() {
    let statement = format!("PRINT \"{}\"", "X".repeat(20));
    let mut zx = with_lines(Ram::K1, 30, &statement);
    let program = zx.image().unwrap().program().to_vec();
    assert_eq!(program.len(), 30 * 26);
    press(&mut zx, &format!("5Y{}\n", "A".repeat(200)));
    assert_eq!(zx.image().unwrap().program(), program);
    let [e_line, d_file] = [0x400a, 0x400c].map(|pointer| zx.machine().peek_word(pointer));
    assert!(d_file - e_line > 150);
    press(&mut zx, &format!("{}\n", "^0".repeat(200)));
    zx.enter("10").unwrap();
    assert_eq!(zx.image().unwrap().program(), &program[26..]);
}

#[test]
fn a_command_can_still_be_typed_when_a_program_has_filled_the_memory() {
    let fill = [
        "10 DIM A(255)",
        "20 DIM B(170)",
        "30 DIM C(0)",
        "40 GO TO 30",
    ];
    for lines in [&["10 GO SUB 10"][..], &fill] {
        let mut zx = zx80(Ram::K1, lines);
        zx.enter("RUN").unwrap();
        assert_eq!(zx.report().unwrap().code, 4);
        zx.enter("NEW").unwrap();
        assert_eq!(zx.machine().peek_word(E_LINE), 0x4029);
    }
}
