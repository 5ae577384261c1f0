//! The ZX81 ROM's printing: its entry points, its tables, and the corners of PRINT.

use zeddy::{Family, Operator, Ram, Z80};

use crate::addresses::zx81::{
    COORDS, D_FILE, DF_CC, ERR_NR, ERR_SP, FLAGS, LINE_DONE, MEMBOT, PR_CC, PRBUFF, S_POSN, T_ADDR,
    VARS,
};
use crate::bench::{Bench, ELSEWHERE, after, rom};

const NEWLINE: u8 = 0x76;
const A: u8 = 0x26;

type Prepare = fn(&mut Z80);

fn bench(ram: Ram) -> Bench {
    Bench::new(Family::Zx81, ram, &[])
}

fn file(bench: &Bench) -> Vec<u8> {
    let [start, end] = [D_FILE, VARS].map(|at| bench.machine.peek_word(at));
    bench.machine.peek_range(start..end)
}

/// The screen's rows, joined by `|`, without the empty ones at the end.
fn text(bench: &Bench) -> String {
    let rows: Vec<String> = file(bench)[1..]
        .split(|&code| code == NEWLINE)
        .map(|row| row.iter().map(|&code| Family::Zx81.glyph(code)).collect())
        .collect();
    join(&rows)
}

fn join(rows: &[String]) -> String {
    let rows: Vec<&str> = rows.iter().map(|row| row.trim_end()).collect();
    rows.join("|").trim_end_matches('|').into()
}

fn run(ram: Ram, statements: &[&str]) -> Operator {
    let mut zx = after(Family::Zx81, ram, &[]);
    for (index, statement) in statements.iter().enumerate() {
        zx.enter(&format!("{} {statement}", index + 1)).unwrap();
    }
    zx.enter("RUN").unwrap();
    zx
}

/// The code of the report that entering the ROM here ends in.
fn report(mut bench: Bench, entry: u16, prepare: Prepare) -> u8 {
    let stack = bench.machine.peek_word(ERR_SP) + 2;
    assert_eq!(bench.jump(entry, LINE_DONE, prepare).after.sp, stack);
    bench.machine.peek(ERR_NR) + 1
}

#[test]
fn the_printing_entries_print_and_keep_their_registers() {
    const ALL: &str = "A BC DE HL HL'";
    #[rustfmt::skip]
    let entries: [(u16, Prepare, &str, &str); 14] = [
        (0x0010, |cpu| cpu.a = A, "A", ALL),
        (0x0010, |cpu| cpu.a = A | 0x80, "%A", ALL),
        (0x07ee, |cpu| cpu.a = A, "A", "BC DE HL HL'"),
        (0x07f1, |cpu| cpu.a = A, "A", "BC DE HL HL'"),
        (0x07f5, |cpu| cpu.a = A, "A", "BC DE HL HL'"),
        (0x0808, |cpu| cpu.a = A, "A", "HL'"),
        (0x07eb, |cpu| cpu.a = 7, "7", "BC HL HL'"),
        (0x07e1, |cpu| (cpu.hl, cpu.bc, cpu.de) = (345, -100_i16 as u16, 0xff), "3", "BC"),
        (0x07e1, |cpu| (cpu.hl, cpu.bc, cpu.de) = (45, -100_i16 as u16, 0x1c), "0", "BC HL E"),
        (0x07e1, |cpu| (cpu.hl, cpu.bc, cpu.de) = (45, -100_i16 as u16, 0xff), "", "BC HL E"),
        (0x0a98, |cpu| cpu.bc = 1203, "1203", "DE HL"),
        (0x0a98, |cpu| cpu.bc = 7, "7", "DE HL"),
        (0x0b6b, |cpu| (cpu.de, cpu.bc) = (MEMBOT, 4), "A OR \"SIN", "HL"),
        (0x0b6b, |cpu| (cpu.de, cpu.bc) = (MEMBOT, 0), "", "DE HL"),
    ];
    for ram in [Ram::K1, Ram::K16] {
        let mut ready = bench(ram);
        ready.machine.poke_all(MEMBOT, &[A, 0xd9, 0xc0, 0xc7]);
        for (entry, prepare, printed, kept) in entries {
            let mut bench = ready.clone();
            let call = bench.call(entry, prepare);
            assert_eq!(text(&bench), printed, "{entry:04X}");
            call.assert_kept(kept);
            if entry == 0x0b6b {
                assert_eq!(call.after.de, MEMBOT + call.before.bc);
            }
        }
    }
}

#[test]
fn four_digits_are_printed_for_a_caller_that_has_stacked_de_and_hl() {
    for (entry, printed) in [(0x0aad, "0042"), (0x0aab, "  42")] {
        let mut bench = bench(Ram::K16);
        for word in [ELSEWHERE, 0x1111, 0x2222] {
            bench.push(word);
        }
        let call = bench.jump(entry, ELSEWHERE, |cpu| (cpu.hl, cpu.de) = (42, 0x1c));
        assert_eq!(text(&bench), printed);
        assert_eq!((call.after.de, call.after.hl), (0x1111, 0x2222));
    }
}

#[test]
fn a_position_is_found_and_a_short_row_padded_to_it() {
    for (ram, offset, length) in [(Ram::K1, 1 + 5 + 10, 35), (Ram::K16, 1 + 5 * 33 + 10, 793)] {
        for (entry, position, kept) in [(0x08f5, 0x050a, "E"), (0x0918, 0x1317, "E")] {
            let mut bench = bench(ram);
            let call = bench.call(entry, |cpu| cpu.bc = position);
            let cell = bench.machine.peek_word(D_FILE) + offset;
            assert_eq!([call.after.hl, bench.machine.peek_word(DF_CC)], [cell; 2]);
            assert_eq!(bench.machine.peek_word(S_POSN), 0x1317);
            assert_eq!(file(&bench).len(), length);
            call.assert_kept(kept);
        }
    }
}

#[test]
fn entries_that_end_in_a_report_give_the_right_one() {
    let entries: [(u16, Prepare, u8); 11] = [
        (0x08f5, |cpu| cpu.bc = 0x1600, 0x5),
        (0x08f5, |cpu| cpu.bc = 0x1800, 0xb),
        (0x08f5, |cpu| cpu.bc = 0x0020, 0xb),
        (0x0bb2, |cpu| cpu.bc = 44 << 8, 0xb),
        (0x0bb2, |cpu| cpu.bc = 64, 0xb),
        (0x02f4, |_| {}, 0xf),
        (0x03a6, |_| {}, 0xd),
        (0x06a5, |_| {}, 0xd),
        (0x1305, |cpu| (cpu.hl, cpu.de) = (256, 256), 0x4),
        (0x0885, |_| {}, 0xd),
        (0x0888, |_| {}, 0xd),
    ];
    let ready = bench(Ram::K16);
    for (entry, prepare, code) in entries {
        assert_eq!(report(ready.clone(), entry, prepare), code, "{entry:04X}");
    }
    let mut full = ready;
    full.call(0x08f5, |cpu| cpu.bc = 0x151f);
    full.call(0x0010, |cpu| cpu.a = A);
    assert_eq!(report(full, 0x0010, |cpu| cpu.a = A), 5);
}

#[test]
fn the_screen_is_cleared_in_whole_or_part_and_scrolled() {
    for (ram, cleared_length) in [(Ram::K1, 25), (Ram::K16, 793)] {
        let mut bench = bench(ram);
        for row in 0..4 {
            bench.call(0x08f5, |cpu| cpu.bc = row << 8 | row);
            bench.call(0x0010, |cpu| cpu.a = A);
        }
        bench.call(0x0a1f, |_| {});
        bench.call(0x0010, |cpu| cpu.a = A);
        assert!(text(&bench).ends_with(&format!("   A{}A", "|".repeat(20))));
        bench.call(0x0a2c, |cpu| cpu.bc = 21 << 8);
        assert_eq!(text(&bench), "A| A|  A");
        assert_eq!(bench.machine.peek_word(S_POSN), 0x1521);
        bench.call(0x0c0e, |_| {});
        assert_eq!(text(&bench), " A|  A");
        assert_eq!(bench.machine.peek_word(S_POSN), 0x0321);
        bench.call(0x0a2a, |_| {});
        assert_eq!(
            (text(&bench), file(&bench).len()),
            ("".into(), cleared_length)
        );
        assert_eq!(bench.machine.peek_word(S_POSN), 0x1821);
    }
}

#[test]
fn machine_code_plots_and_unplots_by_t_addr() {
    let mut bench = bench(Ram::K1);
    bench.call(0x0bb2, |cpu| cpu.bc = 43 << 8);
    assert_eq!(text(&bench), "▘", "as USR leaves T_ADDR, it plots");
    for (t_addr, point, cell) in [
        (0x1e, 42 << 8 | 1, "▚"),
        (0x9d, 42 << 8, "▙"),
        (0x9e, 43 << 8, "▄"),
        (0x1d, 42 << 8, "▗"),
    ] {
        bench.machine.poke(T_ADDR, t_addr);
        bench.call(0x0bb2, |cpu| cpu.bc = point);
        assert_eq!(text(&bench), cell);
        assert_eq!(bench.machine.peek_word(COORDS), point);
    }
}

#[test]
fn machine_code_can_list_from_a_line() {
    let mut bench = Bench::new(Family::Zx81, Ram::K16, &["1 CLS", "2 STOP", "3 GOTO 1"]);
    bench.push(LINE_DONE);
    bench.jump(0x0733, LINE_DONE, |cpu| cpu.bc = 2);
    assert_eq!(text(&bench), "   2%>STOP|   3 GOTO 1");
}

#[test]
fn the_printer_buffer_fills_and_is_emptied() {
    for entry in [0x08e2, 0x0869, 0x086b, 0x0876] {
        let mut bench = bench(Ram::K16);
        bench.machine.poke(FLAGS, 0x82);
        bench.call(0x08f5, |cpu| cpu.bc = 3);
        bench.call(0x0010, |cpu| cpu.a = A);
        let buffer = |bench: &Bench| bench.machine.peek_range(PRBUFF..PRBUFF + 33);
        assert_eq!(buffer(&bench)[..5], [0, 0, 0, A, 0]);
        assert_eq!((bench.machine.peek(PR_CC), text(&bench)), (0x40, "".into()));
        bench.call(entry, |cpu| (cpu.de, cpu.hl) = (0x0100, PRBUFF));
        assert_eq!(buffer(&bench), [&[0; 32][..], &[NEWLINE]].concat());
        assert_eq!(bench.machine.peek(PR_CC), 0xbc, "{entry:04X}");
    }
}

#[test]
fn every_token_is_found_in_the_table() {
    let mut bench = bench(Ram::K16);
    let mut spelt = String::new();
    for token in (0xc0..=0xff).chain(0x40..=0x43) {
        let call = bench.call(0x0975, |cpu| cpu.a = token);
        call.assert_kept("DE HL");
        spelt.push_str(if call.carry() { " _" } else { " " });
        let text = bench.machine.peek_range(call.after.bc..0x01fc);
        let word = text
            .split_inclusive(|code| code & 0x80 != 0)
            .next()
            .unwrap();
        spelt.extend(word.iter().map(|code| Family::Zx81.glyph(code & 0x3f)));
    }
    assert_eq!(
        spelt,
        " \"\" AT TAB ? CODE VAL LEN SIN COS TAN ASN ACS ATN LN EXP INT SQR SGN ABS PEEK USR STR$ \
         CHR$ NOT ** _OR _AND <= >= <> _THEN _TO _STEP _LPRINT _LLIST _STOP _SLOW _FAST _NEW \
         _SCROLL _CONT _DIM _REM _FOR _GOTO _GOSUB _INPUT _LOAD _LIST _LET _PAUSE _NEXT _POKE \
         _PRINT _PLOT _RUN _SAVE _RAND _IF _CLS _UNPLOT _CLEAR _RETURN _COPY RND INKEY$ PI ?"
    );
}

#[test]
fn the_font_has_exact_block_graphics_and_distinct_letters_with_a_border() {
    let glyphs: Vec<&[u8]> = rom(Family::Zx81).bytes()[0x1e00..].chunks(8).collect();
    for (code, glyph) in glyphs[..8].iter().enumerate() {
        let half = |bits: usize| [[0x00, 0xf0, 0x0f, 0xff][bits & 3]; 4];
        assert_eq!(*glyph, [half(code), half(code >> 2)].concat());
    }
    let (grey, white) = ([0xaa, 0x55, 0xaa, 0x55], [0; 4]);
    let greys = [grey, grey, white, grey, grey, white].concat();
    assert_eq!(glyphs[8..11].concat(), greys);
    for (code, glyph) in glyphs.iter().enumerate().skip(11) {
        assert!(glyph[0] == 0 && glyph.iter().all(|row| row & 0x80 == 0));
        assert!(!glyphs[..code].contains(glyph), "{code:02X} is not new");
    }
}

#[test]
fn print_has_its_corners() {
    #[rustfmt::skip]
    let cases: [(&[&str], &str, &str); 9] = [
        // A comma wipes one cell; TAB none.
        (&["PRINT \"XXXXXX\";AT 0,1,AT 0,3;TAB 5;"], "X XXXX", "0/1"),
        (&["PRINT AT 0,31;\"A\",\"B\""], "                               A|                B", "0/1"),
        (&["PRINT AT 21,20,"], "", "0/1"),
        (&["PRINT AT 21,20;TAB 0;"], "", "5/1"),
        // A keyword takes a space before it, but not after a new row, a comma or a TAB.
        (&["PRINT CHR$ 253;CHR$ 253", "PRINT CHR$ 253"], " CLEAR CLEAR|CLEAR", "0/2"),
        (&["PRINT \"A\";TAB 2;CHR$ 253;\"A\",CHR$ 253"], "A CLEAR A       CLEAR", "0/1"),
        (&["PRINT CHR$ 118;CHR$ 126;CHR$ 195;CHR$ 65;CHR$ 213;1"], "???INKEY$STR$ 1", "0/1"),
        // A report is written over the bottom row, and clears nothing.
        (&["POKE 16418,0", "PRINT AT 23,0;\"ABCDEF\";"], "", "0/2DEF"),
        (&["PRINT \"A\";", "LPRINT \"B\",TAB 3;\"C\";", "PRINT \"D\""], "AD", "0/3"),
    ];
    for (statements, upper, bottom) in cases {
        for ram in [Ram::K1, Ram::K16] {
            let screen = run(ram, statements).screen();
            let shown = (join(&screen.rows()[..23]), screen.row(23));
            assert_eq!(shown, (upper.into(), bottom), "{statements:?}");
        }
    }
}
