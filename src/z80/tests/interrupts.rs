//! What the recorded suites leave out: interrupts, HALT and runs of prefixes.

use super::{Flat, step};
use crate::z80::Z80;
use crate::z80::alu::PARITY;

/// A processor with interrupts on, that has run `steps` of this code at 1234h.
fn after(code: &[u8], steps: usize) -> (Z80, Flat) {
    let mut bus = Flat::with(0x1234, code);
    let mut cpu = Z80 {
        pc: 0x1234,
        sp: 0x8000,
        i: 0x20,
        iff1: true,
        iff2: true,
        ..Z80::default()
    };
    (0..steps).for_each(|_| step(&mut cpu, &mut bus));
    bus.tstates = 0;
    (cpu, bus)
}

#[test]
fn each_mode_has_its_handler_and_its_time() {
    for (im, vector, handler, tstates) in [
        (0, 0xFF, 0x38, 13),
        (0, 0xD7, 0x10, 13),
        (1, 0x40, 0x38, 13),
        (2, 0xFF, 0xABCD, 19),
    ] {
        let (mut cpu, mut bus) = after(&[], 0);
        (cpu.im, bus.vector) = (im, vector);
        bus.memory[0x20FF..0x2101].copy_from_slice(&[0xCD, 0xAB]);
        cpu.accept_int(&mut bus);
        assert_eq!(
            (cpu.pc, bus.tstates, cpu.r(), cpu.iff1, cpu.iff2),
            (handler, tstates, 1, false, false)
        );
        assert_eq!(bus.memory[0x7FFE..0x8000], [0x34, 0x12]);
    }
}

#[test]
fn an_nmi_wakes_a_halt_and_retn_turns_interrupts_back_on() {
    let (mut cpu, mut bus) = after(&[0x76], 3);
    assert_eq!((cpu.halted, cpu.pc, cpu.r()), (true, 0x1235, 3));
    bus.memory[0x66..0x68].copy_from_slice(&[0xED, 0x45]);
    cpu.accept_nmi(&mut bus);
    assert_eq!(
        (cpu.halted, cpu.pc, bus.tstates, cpu.iff1),
        (false, 0x66, 11, false)
    );
    step(&mut cpu, &mut bus);
    assert_eq!((cpu.pc, cpu.iff1), (0x1235, true));
}

#[test]
fn int_waits_for_one_more_instruction_after_ei() {
    let (cpu, _) = after(&[0xFB, 0x00], 1);
    assert!(!cpu.heeds_int() && cpu.heeds_nmi());
    assert!(after(&[0xFB, 0x00], 2).0.heeds_int());
}

#[test]
fn nothing_interrupts_a_run_of_prefixes_and_the_last_one_counts() {
    let code = [0xDD, 0xDD, 0xFD, 0x21, 0x78, 0x56];
    let (cpu, _) = after(&code, 2);
    assert!(!cpu.heeds_int() && !cpu.heeds_nmi());
    let (cpu, _) = after(&code, 3);
    assert_eq!(
        (cpu.ix, cpu.iy, cpu.r(), cpu.heeds_int()),
        (0, 0x5678, 4, true)
    );
}

#[test]
fn int_straight_after_ld_a_i_clears_the_parity_flag() {
    let (mut cpu, mut bus) = after(&[0xED, 0x57], 1);
    assert_eq!(cpu.f & PARITY, PARITY);
    cpu.accept_int(&mut bus);
    assert_eq!(cpu.f & PARITY, 0);
}
