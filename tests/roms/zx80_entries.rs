//! The addresses that programs enter in the ZX80 ROM, and the data that they read there.

use zeddy::{CLOCK_HZ, Family, Key, Ram, Z80};

use crate::addresses::zx80::{D_FILE, DF_EA, DF_END, ERR_NR, MARGIN, S_POSN};
use crate::bench::{Bench, ELSEWHERE, after, rom};

const LETTER_A: u8 = 0x26;
const NEWLINE: u8 = 0x76;

fn bench() -> Bench {
    Bench::new(Family::Zx80, Ram::K16, &[])
}

/// Calls a routine with the alternate registers that an earlier one left.
fn call_after(bench: &mut Bench, address: u16, a: u8) -> crate::bench::Call {
    let Z80 { bc_alt, de_alt, .. } = *bench.machine.cpu();
    bench.call(address, |cpu| {
        (cpu.a, cpu.bc_alt, cpu.de_alt) = (a, bc_alt, de_alt);
    })
}

fn display_file(bench: &Bench) -> Vec<u8> {
    let [start, end] = [D_FILE, DF_END].map(|at| bench.machine.peek_word(at));
    bench.machine.peek_range(start..end)
}

/// A bench whose display file is 24 empty rows, and the address at which to run it.
fn with_picture() -> (Bench, u16) {
    let mut bench = bench();
    bench.call(0x06e0, |_| {});
    bench.call(0x05c2, |cpu| (cpu.bc_alt, cpu.de_alt) = (0x1921, 0x5000));
    bench.machine.poke_all(D_FILE, &[0x00, 0x50]);
    (bench, 0xd000)
}

#[test]
fn usr_is_entered_with_its_address_in_hl_and_no_deeper_than_on_the_original() {
    let cpu = *bench().machine.cpu();
    assert_eq!(cpu.hl, cpu.pc);
    assert!(cpu.sp >= 0x7ff0, "{:04X}", cpu.sp);
}

#[test]
fn rows_are_shown_with_the_first_as_high_as_iy_plus_23_says() {
    let mut bench = bench();
    bench.machine.poke(0x6023, 9);
    let start = bench.jump(0x01ad, 0x01b0, |cpu| cpu.iy = 0x6000);
    assert_eq!((start.tstates, start.after.bc & 0xff), (19, 9));
    let first_fetch = bench.jump(0x01b0, ELSEWHERE, |cpu| (cpu.a, cpu.hl) = (0x40, ELSEWHERE));
    assert_eq!(first_fetch.tstates, 24);

    let (mut bench, file) = with_picture();
    bench.machine.poke(MARGIN, 56);
    let rows = bench.call(0x01ad, |cpu| (cpu.a, cpu.bc, cpu.hl) = (0xec, 0x1900, file));
    assert_eq!((rows.after.bc, rows.after.hl), (0, file + 25));
    assert_eq!(rows.tstates, 51_296);
    rows.assert_kept("BC' DE' HL' AF' IX IY");
}

#[test]
fn frames_are_shown_until_a_key_is_pressed() {
    let (mut bench, _) = with_picture();
    bench.machine.poke(MARGIN, 56);
    bench.push(ELSEWHERE);
    let first = bench.jump(0x0196, 0x0196, |_| {});
    assert_eq!(first.tstates, 64_167);
    bench.machine.set_stop(0x0196, false);
    bench.machine.run(bench.machine.now() + CLOCK_HZ / 5);
    bench.machine.set_keys(Key::from_char('A').unwrap().into());
    let mut wait = bench.run_to(ELSEWHERE);
    assert_eq!(wait.after.bc, 0xfdfd);
    wait.before = first.before;
    wait.assert_kept("BC' DE' HL' AF' IX IY");
}

#[test]
fn machine_code_can_print_and_end_the_rows() {
    let mut bench = bench();
    let start = bench.call(0x06e0, |_| {});
    start.assert_kept("A BC DE");
    let position = (0x1721, bench.machine.peek_word(DF_EA));
    assert_eq!((start.after.bc_alt, start.after.de_alt), position);

    let put = call_after(&mut bench, 0x0010, LETTER_A);
    assert!(put.carry());
    put.assert_kept("A BC DE HL");
    assert_eq!(display_file(&bench), [NEWLINE]);

    let kept = call_after(&mut bench, 0x0720, LETTER_A + 1);
    assert_eq!(kept.after.de_alt, kept.before.de, "the sets are exchanged");
    assert_eq!(bench.machine.peek_word(S_POSN), 0x171f);

    bench.call(0x06e0, |_| {});
    let ended = call_after(&mut bench, 0x05c2, 0);
    assert_eq!(ended.after.de, bench.machine.peek_word(DF_END));
    let rows = [&[NEWLINE, LETTER_A, LETTER_A + 1][..], &[NEWLINE; 23]].concat();
    assert_eq!(display_file(&bench), rows);
}

#[test]
fn printing_past_the_last_row_fails() {
    let mut bench = bench();
    bench.machine.poke_all(S_POSN, &[0, 1]);
    bench.call(0x06e0, |_| {});
    assert!(!call_after(&mut bench, 0x0010, LETTER_A).carry());
    assert_eq!(bench.machine.peek(ERR_NR), 0xff);
    call_after(&mut bench, 0x0720, LETTER_A);
    assert_eq!(bench.machine.peek(ERR_NR), 5 - 1);
}

#[test]
fn rst_8_keeps_the_first_report_and_returns_one_level_up() {
    let mut bench = bench();
    for code in [2, 6] {
        bench.machine.poke_all(0x5000, &[0xcf, code]);
        bench.call(0x5000, |_| {}).assert_kept("BC DE");
        assert_eq!(bench.machine.peek(ERR_NR), 2);
    }
}

#[test]
fn machine_code_can_list_from_a_line() {
    let mut zx = after(Family::Zx80, Ram::K16, &["10 CLS", "20 STOP"]);
    // ld bc,20; jp 0256
    let code = [0x01, 20, 0, 0xc3, 0x56, 0x02];
    zx.machine_mut().poke_all(30000, &code);
    zx.enter("PRINT USR(30000)").unwrap();
    assert_eq!(crate::bench::shown(&zx), "  10 CLS|  20%>STOP|%K");
}

#[test]
fn the_block_graphics_are_exact() {
    let halves = [
        (0xf0, 0xf0),
        (0x00, 0xff),
        (0xf0, 0x00),
        (0x0f, 0x00),
        (0x00, 0xf0),
        (0x00, 0x0f),
        (0x0f, 0xf0),
    ];
    let shapes = halves.map(|(top, bottom)| [[top; 4], [bottom; 4]].concat());
    assert_eq!(rom(Family::Zx80).bytes()[0x0e10..0x0e48], shapes.concat());
}
