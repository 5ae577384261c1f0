//! The ZX81 ROM's display and keyboard entry points, to the T-state, and the frames that they make.

use zeddy::{CLOCK_HZ, Config, Family, Hz, Key, Keys, Machine, Model, Operator, Ram, Z80};

use crate::addresses::zx81::{CDFLAG, D_FILE, DEBOUNCE, FRAMES, LAST_K, MARGIN};
use crate::bench::{Bench, ELSEWHERE, config};

const KEY_READY: u8 = 0x01;
const FAST: u8 = 0x00;
const SLOW: u8 = 0xc0;
const ZERO: u8 = 0x40;

/// The ROM on a ZX80's board, which has no NMI and no wait states to blur its times.
fn without_nmi(cdflag: u8) -> Bench {
    let mut bench = Bench::new(Family::Zx81, Ram::K16, &[]);
    let mut spec = bench.machine.spec();
    spec.model = Model::Zx80With8k;
    let mut machine = Machine::new(spec, &bench.machine.peek_range(0..0x2000));
    machine.poke_all(0x4000, &bench.machine.peek_range(0x4000..0x8000));
    *machine.cpu_mut() = *bench.machine.cpu();
    bench.machine = machine;
    bench.machine.poke(CDFLAG, cdflag);
    bench.machine.poke_all(FRAMES, &0xf000_u16.to_le_bytes());
    bench
}

fn display(bench: &Bench) -> u16 {
    bench.machine.peek_word(D_FILE) | 0x8000
}

fn top_of_stack(bench: &Bench) -> u16 {
    bench.machine.peek_word(bench.machine.cpu().sp)
}

fn key(legend: char) -> Key {
    Key::from_char(legend).unwrap()
}

#[test]
fn each_stretch_of_the_display_code_takes_its_time() {
    #[rustfmt::skip]
    let stretches = [
        // from, to, CDFLAG, F, T-states
        (0x0207, ELSEWHERE, FAST, 0, 43),
        (0x0207, ELSEWHERE, SLOW, 0, 43),
        (0x0220, 0x0229, SLOW, 0, 56),
        (0x0229, 0x023e, SLOW, 0, 89),
        (0x023e, 0x0277, SLOW, 0, 37 + 1233),
        (0x0241, 0x0277, SLOW, 0, 498),
        (0x0277, 0x0292, SLOW, 0, 52),
        (0x0281, 0x02b5, SLOW, 0, 43),
        (0x028f, 0x0229, SLOW, 0, 10),
        (0x0292, 0x02a4, SLOW, 0, 91),
        (0x0292, 0x02a9, FAST, 0, 65),
        (0x029b, 0x02a4, SLOW, 0, 38),
        (0x029b, 0x02a9, SLOW, ZERO, 12),
        (0x029d, 0x02a4, SLOW, 0, 31),
        (0x029e, 0x02a4, SLOW, 0, 27),
        (0x02a1, 0x02a4, SLOW, 0, 15),
        (0x02a2, 0x02a4, SLOW, 0, 11),
        (0x02a4, ELSEWHERE, SLOW, 0, 50),
        (0x02a6, ELSEWHERE, SLOW, 0, 30),
        (0x02a7, ELSEWHERE, SLOW, 0, 20),
        (0x02a9, 0x02b5, FAST, 0, 31),
        (0x02bb, ELSEWHERE, SLOW, 0, 755),
    ];
    let ready = without_nmi(FAST);
    for (from, to, cdflag, flags, tstates) in stretches {
        let mut bench = ready.clone();
        bench.machine.poke(CDFLAG, cdflag);
        (0..5).for_each(|_| bench.push(ELSEWHERE));
        let run = bench.jump(from, to, |cpu| cpu.f = flags);
        assert_eq!(run.tstates, tstates, "{from:04X} to {to:04X}");
        run.assert_kept("BC' DE' HL' IY I");
    }
}

#[test]
fn the_margin_entries_count_lines_in_the_other_accumulator() {
    type Prepare = fn(&mut Z80);
    let entries: [(u16, Prepare, i8); 6] = [
        (0x0292, |_| {}, -54),
        (0x029b, |cpu| (cpu.bc, cpu.f) = (20, 0), -19),
        (0x029d, |cpu| cpu.bc = 30, -29),
        (0x029e, |cpu| cpu.a = 40, -39),
        (0x02a1, |cpu| cpu.a = -7_i8 as u8, -7),
        (0x02a2, |cpu| cpu.af_alt = 0xf000, -16),
    ];
    for (entry, prepare, count) in entries {
        let mut bench = without_nmi(SLOW);
        bench.push(ELSEWHERE);
        let after = bench.jump(entry, 0x02a4, prepare).after;
        assert_eq!((after.af_alt >> 8) as i8, count, "{entry:04X}");
        assert_eq!(after.ix == ELSEWHERE, entry == 0x0292, "{entry:04X}");
    }
}

#[test]
fn the_nmi_returns_at_once_until_its_count_reaches_zero() {
    for (count, tstates) in [(0xc0, 32), (0xfe, 32), (0x00, 39), (0x7e, 39)] {
        let nmi = without_nmi(SLOW).call(0x0066, |cpu| cpu.af_alt = count << 8);
        assert_eq!((nmi.after.af_alt >> 8, nmi.tstates), (count + 1, tstates));
        nmi.assert_kept("AF BC DE HL");
    }
}

#[test]
fn the_last_nmi_of_a_margin_builds_the_frame_and_the_next_starts_the_phase() {
    let mut bench = without_nmi(SLOW);
    let cpu = bench.machine.cpu_mut();
    (cpu.pc, cpu.af_alt, cpu.ix) = (0x0066, 0xff00, ELSEWHERE);
    (cpu.a, cpu.f, cpu.bc, cpu.de, cpu.hl) = (1, 2, 0x0304, 0x0506, 0x0708);
    let (start, sp) = (bench.machine.now(), bench.machine.cpu().sp);
    while bench.machine.peek(bench.machine.cpu().pc) != 0x76 {
        bench.machine.step();
    }
    assert_eq!(bench.machine.now() - start, 102);
    assert_eq!(
        bench.machine.peek_range(sp - 8..sp),
        [8, 7, 6, 5, 4, 3, 2, 1]
    );

    bench.push(bench.machine.cpu().pc + 1);
    bench.machine.cpu_mut().pc = 0x0066;
    let woken = bench.run_to(ELSEWHERE);
    assert_eq!((woken.tstates, woken.after.hl), (58, display(&bench)));
    woken.assert_kept("AF BC DE");
}

#[test]
fn the_line_interrupt_repeats_a_row_moves_on_or_returns() {
    let (this_row, next_row) = (0xc100, 0xc121);
    // BC before, where it goes, BC after
    for (before, row, after) in [(0x0503, this_row, 0x0502), (0x0501, next_row, 0x0408)] {
        let mut bench = without_nmi(SLOW);
        bench.push(next_row);
        let line = bench.jump(0x0038, row, |cpu| {
            (cpu.a, cpu.bc, cpu.hl) = (0xdd, before, this_row);
        });
        assert_eq!((line.tstates, line.after.bc), (58, after));
        assert_eq!((line.after.r(), line.after.iff1), (0xdd + 2, true));
        assert_eq!(line.after.sp, line.before.sp + 2);
    }
    let mut bench = without_nmi(SLOW);
    bench.push(ELSEWHERE);
    bench.push(next_row);
    let last = bench.jump(0x0038, ELSEWHERE, |cpu| cpu.bc = 0x0101);
    assert_eq!((last.tstates, last.after.bc), (39, 0));
    assert!(last.zero() && !last.after.iff1 && last.after.hl == next_row);
}

#[test]
fn rows_start_with_the_refresh_count_given() {
    let start = without_nmi(SLOW).jump(0x02b5, 0xc100, |cpu| (cpu.a, cpu.hl) = (0xf5, 0xc100));
    assert_eq!((start.tstates, start.after.r()), (24, 0xf5 + 3));
    assert!(start.after.iff1 && start.after.a == 0xdd);
}

#[test]
fn the_picture_runs_the_whole_display_file_and_goes_on_to_the_bottom_margin() {
    let mut bench = without_nmi(SLOW);
    let file = display(&bench);
    let top = bench.jump(0x0277, 0x0292, |_| {});
    assert_eq!((top.after.hl, top_of_stack(&bench)), (file, 0x0281));
    let first = bench.jump(0x0281, 0x02b5, |cpu| cpu.hl = file).after;
    assert_eq!((first.bc, first.a), (25 << 8 | 1, 0xf5));
    let rest = bench.run_to(0x0292);
    assert_eq!(43 + rest.tstates, 39_899 + 23);
    assert_eq!((rest.after.hl, top_of_stack(&bench)), (file + 792, 0x028f));
}

#[test]
fn a_fast_margin_is_one_tall_row() {
    let mut bench = without_nmi(FAST);
    let file = display(&bench);
    let start = bench.jump(0x02a9, 0x02b5, |cpu| {
        (cpu.bc, cpu.hl, cpu.ix) = (10, file, ELSEWHERE);
    });
    assert_eq!((start.after.bc, start.after.a), (0x010a, 0xfc));
    bench.run_to(top_of_stack(&bench));
    let end = bench.run_to(ELSEWHERE);
    assert_eq!((end.tstates, end.after.hl), (52, file));
}

#[test]
fn frames_counts_down_in_constant_time_and_ends_a_pause() {
    for (before, after, goes_to) in [
        (0xf000_u16, 0xefff, 0x023e),
        (0x8001, 0x0000, 0x023e),
        (0x0000, 0xffff, 0x023e),
        (0x0002, 0x0001, 0x023e),
        (0x0001, 0x0000, ELSEWHERE),
    ] {
        let mut bench = without_nmi(FAST);
        bench.machine.poke_all(FRAMES, &before.to_le_bytes());
        bench.push(ELSEWHERE);
        let count = bench.jump(0x0229, goes_to, |_| {});
        assert_eq!(bench.machine.peek_word(FRAMES), after, "from {before:04X}");
        assert!(goes_to == ELSEWHERE || count.tstates == 89, "{count:?}");
    }
}

#[test]
fn a_key_is_ready_once_it_is_steady_and_the_last_has_died_away() {
    const NONE: u16 = 0xffff;
    const SHIFT: u16 = 0xfeff;
    const A: u16 = 0xfdfd;
    const S: u16 = 0xfbfd;
    // last scan, this scan, DEBOUNCE before and after, ready
    for (last, scan, before, after, ready) in [
        (NONE, NONE, 0xff, 0x0f, false),
        (NONE, A, 0x07, 0x03, false),
        (A, A, 0x00, 0x0f, true),
        (A, A, 0x01, 0x0f, false),
        (A, S, 0x00, 0x0f, false),
        (A, NONE, 0x00, 0x0f, false),
        (SHIFT, SHIFT, 0x00, 0x00, false),
    ] {
        let mut bench = without_nmi(SLOW | u8::from(!ready));
        bench.machine.poke_all(LAST_K, &last.to_le_bytes());
        bench.machine.poke(DEBOUNCE, before);
        let mut fast = bench.clone();
        assert_eq!(bench.jump(0x0241, 0x0277, |cpu| cpu.hl = scan).tstates, 498);
        let state = [DEBOUNCE, CDFLAG].map(|at| bench.machine.peek(at));
        assert_eq!(state, [after, SLOW | u8::from(ready)], "{last:X} {scan:X}");
        assert_eq!(bench.machine.peek_word(LAST_K), scan);
        if ready {
            fast.machine.poke(CDFLAG, FAST);
            fast.call(0x0241, |cpu| cpu.hl = scan);
            assert_eq!(fast.machine.peek(CDFLAG), KEY_READY);
        }
    }
}

#[test]
fn every_key_is_scanned_and_numbered() {
    let mut bench = Bench::new(Family::Zx81, Ram::K16, &[]);
    for key in Key::all().skip(1) {
        for shift in [0, 1] {
            let keys = [key.into(), Key::SHIFT | key][usize::from(shift)];
            bench.machine.set_keys(keys);
            let scan = bench.call(0x02bb, |_| {});
            let (row, column) = (key.index() / 5, key.index() % 5);
            assert_eq!(!scan.after.hl, (2 << column | shift) << 8 | 1 << row);
            assert_eq!((scan.tstates, scan.after.bc), (755, 0xfefe));
            assert_eq!((scan.after.a, bench.machine.peek(MARGIN)), (55, 55));
            scan.assert_kept("E");

            let found = bench.call(0x07bd, |cpu| cpu.bc = scan.after.hl);
            let number = key.index() as u16 + 39 * shift;
            assert!(found.carry() && u16::from(found.after.a) == number);
            assert_eq!((found.after.de, found.after.hl), (number, 0x007d + number));
        }
    }
    for pair in [
        key('A') | key('S'),
        key('A') | key('Q'),
        key('Z') | key('P'),
    ] {
        bench.machine.set_keys(pair);
        let scan = bench.call(0x02bb, |_| {}).after.hl;
        assert!(!bench.call(0x07bd, |cpu| cpu.bc = scan).carry(), "{pair:?}");
    }
}

#[test]
fn break_is_the_space_key_and_testing_it_forgets_any_other() {
    let mut bench = Bench::new(Family::Zx81, Ram::K16, &[]);
    for (entry, keys, goes_on) in [
        (0x0f46, Keys::NONE, true),
        (0x0f46, key('B').into(), true),
        (0x0f46, Key::SPACE.into(), false),
        (0x0f4b, Key::SPACE.into(), true),
    ] {
        bench.machine.set_keys(keys);
        bench.machine.poke(DEBOUNCE, 0);
        bench.machine.poke(CDFLAG, KEY_READY);
        let test = bench.call(entry, |cpu| cpu.f = u8::from(entry == 0x0f4b));
        assert_eq!(test.carry(), goes_on, "{keys:?}");
        assert_eq!(
            [DEBOUNCE, CDFLAG].map(|at| bench.machine.peek(at)),
            [0xff, 0]
        );
        test.assert_kept("BC DE HL");
    }
}

#[test]
fn the_mode_entries_start_and_stop_the_display() {
    let mut bench = Bench::new(Family::Zx81, Ram::K16, &[]);
    for (entry, cdflag, kept) in [
        (0x0f2b, 0xc0, "C DE"),
        (0x02e7, 0x40, "A BC DE HL"),
        (0x02e7, 0x40, "A BC DE HL"),
        (0x0207, 0xc0, "BC DE"),
        (0x0f23, 0x00, "A BC DE HL"),
        (0x0207, 0x00, "BC DE"),
    ] {
        let call = bench.call(entry, |_| {});
        call.assert_kept(kept);
        assert_eq!(bench.machine.peek(CDFLAG), cdflag, "{entry:04X}");
        assert_eq!(bench.machine.signals().nmi_generator, cdflag == SLOW);
        assert!(entry != 0x0207 || call.after.hl == CDFLAG);
    }
    bench.machine.poke(CDFLAG, SLOW);
    let start = bench.call(0x0220, |_| {});
    start.assert_kept("AF BC DE HL");
    assert!(start.after.ix == 0x0281 && bench.machine.signals().nmi_generator);

    let mut zx80 = without_nmi(FAST);
    zx80.call(0x0f2b, |_| {});
    assert_eq!(zx80.machine.peek(CDFLAG), FAST, "a ZX80 has no SLOW");
}

#[test]
fn a_pause_lasts_its_frames_or_until_a_key() {
    const FRAME: u64 = 64_163;
    let mut bench = Bench::new(Family::Zx81, Ram::K16, &[]);
    for (entry, frames) in [(0x0f35, 0), (0x0f35, 1), (0x0f35, 7), (0x0f36, 7)] {
        let pause = bench.call(entry, |cpu| cpu.bc = frames);
        assert_eq!(pause.tstates / FRAME, u64::from(frames));
        assert_eq!(bench.machine.peek_word(FRAMES), 0xff00);
    }
    bench.call(0x1520, |cpu| cpu.bc = 3);
    assert_eq!(bench.call(0x0f32, |_| {}).tstates / FRAME, 3);

    bench.machine.poke(DEBOUNCE, 0);
    bench.machine.set_keys(key('A').into());
    assert_eq!(bench.call(0x0f35, |cpu| cpu.bc = 40_000).tstates / FRAME, 1);
    assert_eq!(bench.machine.peek_word(LAST_K), 0xfdfd);
    assert_eq!(bench.machine.peek(FRAMES + 1), 0xff);
}

#[test]
fn frames_have_the_length_that_televisions_and_games_expect() {
    for (hz, command, length) in [
        (Hz::Fifty, "SLOW", 64_170),
        (Hz::Sixty, "SLOW", 54_234),
        (Hz::Fifty, "FAST", 64_163),
        (Hz::Sixty, "FAST", 54_227),
    ] {
        for ram in [Ram::K1, Ram::K16] {
            let mut zx = Operator::power_on(Config {
                hz: Some(hz),
                ..config(Family::Zx81, ram)
            });
            zx.enter(command).unwrap();
            zx.enter("PRINT AT 5,5;\"STEADY\"").unwrap();
            zx.run_for(CLOCK_HZ / 10);
            let mut bench = Bench {
                machine: zx.machine().clone(),
            };
            bench.run_to(0x0277);
            for keys in [Keys::NONE, Key::SHIFT.into(), Keys::NONE] {
                bench.machine.set_keys(keys);
                let frame = bench.run_to(0x0277).tstates;
                assert_eq!(frame, length, "{command} at {hz} Hz");
            }
            assert!(bench.machine.is_picture_locked());
        }
    }
}
