//! The ZX81 ROM's start-up and editor, key by key.

use zeddy::{Family, Operator, Ram};

use crate::addresses::zx81::{
    D_FILE, E_LINE, ERR_NR, ERR_SP, PROGRAM, RAMTOP, STKBOT, STKEND, VARS,
};
use crate::bench::{Bench, after, press, shown};

fn zx81(ram: Ram, lines: &[&str]) -> Operator {
    after(Family::Zx81, ram, lines)
}

#[test]
fn the_machine_starts_with_its_memory_measured_and_wiped() {
    for (ram, top, file) in [
        (Ram::K1, 0x4400, 25),
        (Ram::K2, 0x4800, 25),
        (Ram::K16, 0x8000, 793),
        (Ram::K48, 0x8000, 793),
    ] {
        let zx = zx81(ram, &[]);
        let (machine, cpu) = (zx.machine(), zx.machine().cpu());
        let word = |at| machine.peek_word(at);
        assert_eq!((word(RAMTOP), word(ERR_SP)), (top, top - 4));
        assert_eq!((machine.peek(top - 1), machine.peek(ERR_NR)), (0x3e, 0xff));
        assert_eq!((cpu.i, cpu.iy, cpu.im), (0x1e, 0x4000, 1));
        assert_eq!(word(D_FILE), PROGRAM);
        assert!((0..4).contains(&(word(VARS) - PROGRAM - file)));
        let free = machine.peek_range(word(STKEND) + 4..top - 64);
        assert!(free.iter().all(|&byte| byte == 0), "{ram} is not wiped");
        assert_eq!(shown(&zx), "%K");
    }
}

#[test]
fn machine_code_can_restart_renew_or_report() {
    for (entry, ramtop, screen) in [
        (0x0000, 0x8000, "%K"),
        (0x03c3, 0x7000, "%K"),
        (0x03e5, 0x7000, "%K"),
        (0x06ae, 0x7000, "A|7/10"),
        (0x06b5, 0x7000, "A|7/10"),
    ] {
        let mut zx = zx81(Ram::K16, &["POKE 16389,112", "NEW", "FAST", "POKE 30000,9"]);
        zx.enter("10 PRINT \"A\";USR 30001").unwrap();
        let [low, high] = u16::to_le_bytes(entry);
        // ld sp,(ERR_SP); pop hl; ld (iy+0),6; jp entry
        let code = [0xed, 0x7b, 2, 0x40, 0xe1, 0xfd, 0x36, 0, 6, 0xc3, low, high];
        zx.machine_mut().poke_all(30001, &code);
        zx.enter("RUN").unwrap();
        assert_eq!(shown(&zx), screen, "{entry:04X}");
        assert_eq!(zx.machine().peek_word(RAMTOP), ramtop);
        assert_eq!(zx.machine().peek(30000) == 9, entry != 0);
    }
    let mut bench = Bench::new(Family::Zx81, Ram::K16, &[]);
    assert_eq!(bench.jump(0x007d, 0x5000, |cpu| cpu.hl = 0x5000).tstates, 4);
}

#[test]
fn keys_do_what_the_cursor_says() {
    #[rustfmt::skip]
    let cases = [
        ("10 ", "10 %K"),
        ("PP", "PRINT P%L"),
        ("UA^3P", "IF A THEN PRINT %L"),
        ("UA^3^5", "IF A%L THEN"),
        ("^B^P", "*\"%K"),
        ("P^\n", "PRINT %F"),
        ("P^\nQQ", "PRINT SIN Q%L"),
        ("P^\n^Q", "PRINT SIN %L"),
        ("P^\n^\n", "PRINT %L"),
        ("PA^\n^0", "PRINT A%L"),
        ("P^9", "PRINT %G"),
        ("P^9A ^1^A^L^Z", "PRINT %A█▘\\!:%=%:%G"),
        ("P^9AB^0^9C", "PRINT %AC%L"),
        ("P^9\nA", "PRINT A%L"),
        ("PABC^5^5^0X^8", "PRINT XB%LC"),
        ("P^5^5^0", "%KPRINT"),
        ("PA^8^8", "PRINT A%L"),
        ("PA^1", "%K"),
        ("P1^K\n", "PRINT 1+%L%S"),
        ("P1^K\n2", "PRINT 1+2%L"),
        ("P1^K2^O\n^0\n", "3|0/0"),
        ("T^2\n", "RAND %S AND %L"),
        ("99999P\n", "99999%S PRINT %L"),
        ("0P7\n", "7|0/0"),
        ("P7\n1", "7|1%K"),
    ];
    for (ram, mode) in [(Ram::K1, "SLOW"), (Ram::K16, "FAST")] {
        let ready = zx81(ram, &[mode]);
        for (keys, screen) in cases {
            let mut zx = ready.clone();
            press(&mut zx, keys);
            assert_eq!(shown(&zx), screen, "{keys:?}");
        }
    }
}

#[test]
fn a_line_is_chosen_brought_down_changed_and_deleted() {
    // The head of line 118 holds the code of NEWLINE, and the hidden .3 that of the cursor.
    let mut zx = zx81(Ram::K1, &["10 CLS", "118 PRINT .3+12", "9999 STOP"]);
    for (keys, screen) in [
        ("^6", "  10 CLS| 118 PRINT .3+12|9999%>STOP|%K"),
        ("^7^7^7", "  10%>CLS| 118 PRINT .3+12|9999 STOP|%K"),
        (
            "^6^1",
            "  10 CLS| 118%>PRINT .3+12|9999 STOP| 118%K PRINT .3+12",
        ),
        (
            "^09^8^8^8^8^8^8^8^07\n",
            "  10 CLS| 118 PRINT .3+12| 119%>PRINT .3+17|9999 STOP|%K",
        ),
        ("118\n", "  10 CLS| 119 PRINT .3+17|9999 STOP|%K"),
        (
            "^1",
            "  10 CLS| 119 PRINT .3+17|9999 STOP| 119%K PRINT .3+17",
        ),
        ("\nR\n", "17.3|9/9999"),
    ] {
        press(&mut zx, keys);
        assert_eq!(shown(&zx), screen, "{keys:?}");
    }
}

#[test]
fn a_rem_that_ends_in_the_code_of_a_hidden_number_can_be_edited() {
    let mut zx = zx81(Ram::K1, &["2 CLS", "1 REM ABC", "POKE 16515,126"]);
    press(&mut zx, "^1\n");
    assert_eq!(shown(&zx), "   1%>REM A|   2 CLS|%K");
}

#[test]
fn the_listing_follows_the_program_cursor() {
    let mut zx = zx81(Ram::K16, &["FAST"]);
    (1..=40).for_each(|line| press(&mut zx, &format!("{line}E\n")));
    for (keys, top, row, current) in [
        ("", "  19 REM", 21, "  40%>REM"),
        ("5E\n", "   5%>REM", 0, "   5%>REM"),
        ("26E\n", "   5 REM", 21, "  26%>REM"),
        ("^6", "   6 REM", 21, "  27%>REM"),
        ("35E\n", "  34 REM", 1, "  35%>REM"),
        ("^7^7", "  33%>REM", 0, "  33%>REM"),
    ] {
        press(&mut zx, keys);
        let screen = zx.screen();
        assert_eq!((screen.row(0), screen.row(row)), (top, current), "{keys:?}");
    }
}

#[test]
fn a_long_reply_grows_upward_and_printing_goes_on_where_it_was() {
    let lines = [
        "1 PRINT AT 20,0;\"B\";",
        "2 INPUT A$",
        "3 PRINT LEN A$",
        "RUN",
    ];
    let mut zx = zx81(Ram::K2, &lines);
    press(&mut zx, &"A".repeat(30));
    assert_eq!(shown(&zx), format!("B|\"{}%L|\"", "A".repeat(30)));
    press(&mut zx, &"A".repeat(40));
    assert_eq!(zx.screen().row(20), "");
    press(&mut zx, "\n");
    assert_eq!(shown(&zx), " 70|0/3");
    assert_eq!(zx.screen().row(20), " 70");
}

#[test]
fn edit_takes_the_quotes_off_a_reply_so_that_it_can_be_stop() {
    let mut zx = zx81(Ram::K1, &["1 INPUT A$", "RUN"]);
    for (keys, screen) in [("AB^5^7", "\"A%LB\""), ("^1\n", "%L%S"), ("^A\n", "D/1")] {
        press(&mut zx, keys);
        assert_eq!(shown(&zx), screen);
    }
}

#[test]
fn the_same_reply_twice_is_not_taken_for_a_refusal() {
    let zx = zx81(Ram::K1, &["1 INPUT A$", "2 RUN", "RUN", "", "", ""]);
    assert_eq!(zx.refusals(), 0);
}

#[test]
fn a_full_1k_machine_keeps_its_program_and_can_still_be_edited() {
    let program = |zx: &Operator| zx.machine().peek_word(D_FILE) - PROGRAM;
    let mut zx = zx81(Ram::K1, &[]);
    let mut lines = 0;
    while program(&zx) == lines * 30 {
        lines += 1;
        press(&mut zx, &format!("{lines}E{}\n", "X".repeat(24)));
    }
    assert!(lines > 26, "only {lines} lines fit");
    assert_eq!(program(&zx), (lines - 1) * 30, "a line went in by half");
    assert!(
        zx.machine().peek_word(STKBOT) - zx.machine().peek_word(E_LINE) > 2,
        "the last line is lost"
    );

    press(&mut zx, &"^0".repeat(30));
    press(&mut zx, "1\n2\n3\n^6^1");
    assert_eq!(program(&zx), (lines - 4) * 30);
    assert!(shown(&zx).contains("   4%K REM XXX"), "{:?}", zx.screen());
}

#[test]
fn a_reply_is_taken_no_slower_for_the_empty_memory_after_it() {
    let time = |ram| {
        let mut zx = zx81(ram, &["1 INPUT A$", "2 GOTO 1", "RUN"]);
        let start = zx.clock();
        zx.enter("AB").unwrap();
        zx.enter("AB").unwrap();
        zx.clock() - start
    };
    assert!(time(Ram::K16) < time(Ram::K1) + zeddy::CLOCK_HZ / 2);
}
