//! The ZX81 ROM's SAVE and LOAD, by pulses.

use zeddy::{
    CLOCK_HZ, Config, Family, Image, Key, ListingOptions, LoadMode, Operator, Outcome, Program,
    Ram, Start, Tape, compile,
};

use crate::addresses::zx81::{E_LINE, FRAMES, VERSN};
use crate::bench::{Bench, ELSEWHERE, after, config};
use crate::pulses::{self, record};

/// Printer buffer, where a test can keep a name.
const SPARE: u16 = 0x403c;
const PATIENCE: u64 = 120 * CLOCK_HZ;

fn decode(pulses: &[(u64, u64)]) -> Vec<u8> {
    pulses::decode(pulses, (492, 483))
}

fn program(name: &str, listing: &str) -> Program {
    let image = compile(listing, ListingOptions::default()).unwrap();
    let small = Image::from_program(Family::Zx81, image.program(), 1).unwrap();
    Program::named(name, small)
}

/// A 1K machine that has loaded the first of these from a tape that has the rest still to come.
fn with_tape(programs: impl IntoIterator<Item = Program>) -> Operator {
    load(Start::No, programs)
}

fn load(start: Start, programs: impl IntoIterator<Item = Program>) -> Operator {
    let config = Config {
        load: LoadMode::Real,
        start,
        ..config(Family::Zx81, Ram::K1)
    };
    let mut zx = Operator::with_tape(config, Tape::from_iter(programs)).unwrap();
    assert_eq!(zx.run_until_idle(PATIENCE), Outcome::Idle);
    zx
}

#[test]
fn save_sends_silence_the_name_and_memory() {
    let mut bench = Bench::new(Family::Zx81, Ram::K1, &["10 PRINT 1"]);
    bench.machine.poke_all(SPARE, &[0x26, 0xa7]);
    bench.call(0x0f46, |_| {});
    let end = bench.machine.peek_word(E_LINE);
    let memory = bench.machine.peek_range(VERSN..end);
    bench.push(ELSEWHERE);
    (bench.machine.cpu_mut().pc, bench.machine.cpu_mut().hl) = (0x02fc, SPARE);
    let (silence, pulses) = record(&mut bench.machine, ELSEWHERE);
    assert_eq!((silence + CLOCK_HZ / 2) / CLOCK_HZ, 5);
    assert_eq!(decode(&pulses), [&[0x26, 0xa7], &memory[..]].concat());
}

#[test]
fn save_can_be_entered_with_the_name_in_de() {
    let mut bench = Bench::new(Family::Zx81, Ram::K1, &[]);
    let save = bench.jump(0x02f5, 0x02fc, |cpu| (cpu.de, cpu.f) = (SPARE, 0xff));
    assert_eq!((save.after.hl, save.after.sp), (SPARE, save.before.sp));
}

#[test]
fn a_name_is_evaluated_and_its_end_marked() {
    for (text, name) in [
        (&[0x0b, 0x26, 0x27, 0x0b, 0x76][..], &[0x26, 0xa7][..]),
        (&[0x0b, 0x0b, 0x76], &[]),
    ] {
        let mut bench = Bench::new(Family::Zx81, Ram::K1, &[]);
        bench.machine.poke_all(SPARE, text);
        bench.call(0x004d, |cpu| cpu.hl = SPARE);
        let call = bench.call(0x03a8, |_| {});
        assert_eq!(call.carry(), name.is_empty());
        let end = call.after.de + name.len() as u16;
        assert_eq!(bench.machine.peek_range(call.after.de..end), name);
    }
}

#[test]
fn machine_code_can_send_one_byte() {
    let mut bench = Bench::new(Family::Zx81, Ram::K1, &[]);
    bench.machine.poke(SPARE, 0xc5);
    bench.call(0x0f46, |_| {});
    bench.push(ELSEWHERE);
    (bench.machine.cpu_mut().pc, bench.machine.cpu_mut().hl) = (0x031e, SPARE);
    assert_eq!(decode(&record(&mut bench.machine, ELSEWHERE).1), [0xc5]);
    assert_eq!(bench.machine.cpu().hl, SPARE);
}

#[test]
fn a_program_that_saves_itself_goes_on_when_it_is_loaded() {
    let lines = ["10 LET A=42", "20 SAVE \"A\"", "30 PRINT A"];
    let mut zx = after(Family::Zx81, Ram::K1, &lines);
    zx.set_breakpoint(0x02f6, true);
    zx.type_line("RUN").unwrap();
    assert_eq!(zx.run_until_idle(PATIENCE), Outcome::Breakpoint);
    let mut bench = Bench {
        machine: zx.machine().clone(),
    };
    bench.run_to(0x02fc);
    bench.machine.run(bench.machine.now() + CLOCK_HZ);
    let saved = decode(&record(&mut bench.machine, 0x0207).1);
    assert!(saved[usize::from(FRAMES + 1 - VERSN) + 1] >= 0x80);

    let image = Image::from_bytes(Family::Zx81, &saved[1..]).unwrap();
    let screen = load(Start::Auto, [Program::named("A", image)]).screen();
    assert_eq!((screen.row(0), screen.row(23)), ("42", "0/30"));
}

#[test]
fn load_passes_over_programs_of_other_names() {
    let names = ["FIRST", "A", "ABC", "AC", "AB"];
    let mut zx = with_tape(names.map(|name| program(name, &format!("1 PRINT \"{name}\""))));
    zx.enter("LOAD \"AB\"").unwrap();
    zx.enter("RUN").unwrap();
    assert_eq!(zx.screen().row(0), "AB");
}

#[test]
fn load_is_not_stopped_by_a_half_loaded_e_line() {
    // Its low byte arrives first, and makes E_LINE point just past itself.
    let long = program("A", &format!("1 REM {}", "X".repeat(120)));
    assert_eq!(
        long.image.bytes()[usize::from(E_LINE - VERSN)..][..2],
        [0x15, 0x41]
    );
    let zx = with_tape([long.clone()]);
    assert_eq!(
        zx.machine().peek_range(0x407d..0x407d + 126),
        long.image.program()
    );
}

#[test]
fn machine_code_can_load_by_name_or_whatever_comes() {
    // call 02E7; ld de,name; scf or and a; jp 0343; the name "C"
    for (carry, loaded) in [(0x37, "B"), (0xa7, "C")] {
        let code = [0xcd, 0xe7, 2, 0x11, 0x0a, 0x43, carry, 0xc3, 0x43, 3, 0xa8];
        let mut zx = with_tape(["A", "B", "C"].map(|name| program(name, &format!("1 REM {name}"))));
        zx.machine_mut().poke_all(0x4300, &code);
        zx.enter("RAND USR 17152").unwrap();
        zx.enter("LIST").unwrap();
        assert_eq!(zx.screen().row(0), format!("   1 REM {loaded}"));
    }
}

#[test]
fn load_passes_the_address_that_emulators_trap_with_the_name_in_de() {
    let lines = [("LOAD \"AB\"", Some([0x26, 0xa7])), ("LOAD \"\"", None)];
    for (line, name) in lines {
        let mut zx = after(Family::Zx81, Ram::K1, &[]);
        zx.set_breakpoint(0x0340, true);
        zx.type_line(line).unwrap();
        assert_eq!(zx.run_until_idle(PATIENCE), Outcome::Breakpoint);
        let mut bench = Bench {
            machine: zx.machine().clone(),
        };
        let cpu = bench.run_to(0x0347).after;
        let given = (cpu.de < 0x8000).then(|| [0, 1].map(|at| bench.machine.peek(cpu.de + at)));
        assert_eq!((given, cpu.sp), (name, 0x4400 - 4));
    }
}

#[test]
fn break_keeps_the_old_program_unless_the_new_has_begun_to_arrive() {
    for (command, seconds, screen) in [
        ("SAVE \"A\"", 2, ["   1 REM OLD", "0/0"]),
        ("SAVE \"A\"", 7, ["   1 REM OLD", "0/0"]),
        ("LOAD \"NONE\"", 8, ["   1 REM OLD", "0/0"]),
        ("LOAD \"\"", 8, ["", "0/0"]),
    ] {
        let new = format!("1 REM {}", "NEW".repeat(100));
        let mut zx = with_tape([program("A", "1 REM OLD"), program("B", &new)]);
        zx.type_line(command).unwrap();
        while zx.is_typing() && zx.machine().peek(0x403b) & 0x80 != 0 {
            zx.run_for(CLOCK_HZ / 50);
        }
        zx.run_for(seconds * CLOCK_HZ);
        zx.stop_typing();
        zx.hold(Key::SPACE);
        assert_eq!(zx.run_until_idle(CLOCK_HZ), Outcome::Idle, "{command}");
        let stopped = if screen[0].is_empty() { "%K" } else { "D/0" };
        assert_eq!(zx.screen().row(23), stopped, "{command}");
        zx.hold(zeddy::Keys::NONE);
        zx.enter("LIST").unwrap();
        assert_eq!([0, 23].map(|row| zx.screen().rows()[row].clone()), screen);
    }
}
