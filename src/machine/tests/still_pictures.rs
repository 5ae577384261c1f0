//! The pixels of a still picture are reused only until something that they come from changes.

use super::shortcuts::NONE;
use super::{running, spec};
use crate::machine::add_ons::chroma;
use crate::machine::run::ALL;
use crate::machine::{AddOn, FRAME, Machine, Model, Ram};

const NEW_FRAME: u16 = 0x0039;
const ROW: u16 = 0x4200;
/// An inverse 01h, which in a font of 128 characters is 41h.
const CODE: u8 = 0x81;

/// A locked picture of 200 lines, each of which shows the same 12 characters. As they are drawn, R
/// goes from 79h round to 04h. `each_line` must take 8 to 49 T-states.
fn driver(i: u8, each_line: &str) -> Machine {
    let mut spec = spec(Model::Zx81, Ram::K16);
    spec.add_ons.wrx = true;
    let source = format!(
        "im 1|jr frame|ds $38-$|ret
         frame: ld b,200
         line: ld a,$78|ld r,a|ei|halt|{each_line}|ld a,$78|ld r,a|call $c200|djnz line
         ld c,6
         margin: djnz $|dec c|jr nz,margin
         in a,($fe)|ld b,40|djnz $|out ($ff),a|jr frame"
    );
    let mut machine = running(spec, &source);
    machine.poke_all(ROW, &[CODE; 12]);
    machine.poke(ROW + 12, 0xC9);
    let cpu = machine.cpu_mut();
    (cpu.i, cpu.sp) = (i, 0x4280);
    machine
}

fn still(i: u8) -> Machine {
    driver(i, "nop|nop")
}

/// Lets the picture settle, and makes a change that alters it.
fn assert_shows(mut quick: Machine, change: impl Fn(&mut Machine)) {
    quick.run(30 * FRAME);
    assert!(quick.is_picture_locked());
    assert!(quick.board.sync.television.drawing.has_given_labels());
    let (before, mut exact) = (quick.frame().clone(), quick.clone());
    change(&mut quick);
    change(&mut exact);
    for frame in 0..4 {
        let end = quick.now() + FRAME;
        quick.run_with(end, ALL);
        exact.run_with(end, NONE);
        assert!(quick == exact, "frame {frame}");
    }
    assert!(*quick.frame() != before, "the change does not show");
}

fn step_to(machine: &mut Machine, address: u16) {
    while machine.cpu().pc != address {
        machine.step();
    }
}

#[test]
fn a_poke_shows_in_a_code_a_font_or_a_bitmap() {
    for (i, address) in [
        (0x20, ROW + 11),
        (0x20, 0x2008),
        (0x21, 0x2208),
        (0x43, 0x437F),
        (0x43, 0x4302),
    ] {
        let mut machine = still(i);
        machine.refit(Ram::K56, machine.spec().add_ons);
        assert_shows(machine, |machine| machine.poke(address, 0x15));
    }
}

#[test]
fn a_change_of_colour_or_of_colouring_shows() {
    const BY_CODE: u8 = 0x27;
    const BY_ADDRESS: u8 = 0x37;
    let set_mode = |machine: &mut Machine, mode| {
        (machine.board).add_on_output(machine.now, chroma::PORT, mode);
    };
    let coloured = |mode| {
        let mut machine = still(0x1E);
        machine.colour_characters(&[0x12; 512], 0);
        machine.poke_all(0xC208, &[0x34; 8]);
        set_mode(&mut machine, mode);
        machine
    };
    for mode in [BY_CODE, BY_ADDRESS] {
        assert_shows(coloured(mode), |machine| machine.poke(0xC209, 0x56));
    }
    assert_shows(coloured(BY_CODE), |machine| set_mode(machine, BY_ADDRESS));
}

#[test]
fn a_font_that_turns_out_to_be_a_bitmap_shows_as_one() {
    let mut machine = still(0x20);
    machine.fit(AddOn::LowRam);
    machine.poke_all(0x2078, &[0x55; 8]);
    assert_shows(machine, |machine| {
        // Rows from three pages in turn make the low RAM's wiring WRX.
        for i in [0x21, 0x22, 0x20] {
            step_to(machine, ROW | 0x8000);
            machine.cpu_mut().i = i;
            machine.step();
        }
    });
}

#[test]
fn a_driver_that_reads_its_own_stack_notices_when_that_moves() {
    let machine = driver(0x43, "push de|ld a,($427e)|pop de|ld ($437c),a");
    assert_shows(machine, |machine| {
        step_to(machine, NEW_FRAME);
        machine.cpu_mut().sp = 0x4290;
        machine.poke(0x427E, 0x55);
    });
}
