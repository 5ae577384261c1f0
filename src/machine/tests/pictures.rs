//! Where patterns come from, and how the television holds a picture.

use super::shortcuts::compare;
use super::{running, spec};
use crate::machine::run::ALL;
use crate::machine::{LowRam, Machine, Model, Ram, Spec, View};

/// The pixels drawn, and eight more, when these codes are run on the second line with this I, with
/// R = 10h, and after `chroma` has been written to that port. The row ends in JP (HL).
pub fn pixels(spec: Spec, chroma: u8, i: u8, codes: &[u8], pokes: &[(u16, u8)]) -> Vec<u32> {
    let source = format!(
        "in a,($fe)|ld b,1|djnz $|ld a,{chroma}|ld bc,$7fef|out (c),a|ld b,15|djnz $
         ld hl,$1000|ld a,{i}|ld i,a|ld a,$0f|ld r,a|jp $c100
         ds $1000-$|halt|ds $1e09-$|db $81|ds $1e11-$|db $42"
    );
    let mut machine = running(spec, &source);
    machine.poke_all(0x4100, &[codes, &[0xE9]].concat());
    for &(address, value) in pokes {
        machine.poke(address, value);
    }
    machine.set_stop(0xC100, true);
    assert!(machine.run(1000));
    machine.set_stop(0xC100, false);
    compare(&machine, ALL, [80_000], "a row");
    let (line, tstate) = machine.beam();
    machine.run(80_000);
    assert!(machine.cpu().halted);
    let picture = machine.frame().render(View::Raster);
    picture.pixels[line * picture.width + (tstate + 4) * 2..][..codes.len() * 8 + 8].to_vec()
}

/// The same in black and white, as the pattern bytes.
pub fn patterns(spec: Spec, i: u8, codes: &[u8], pokes: &[(u16, u8)]) -> Vec<u8> {
    let byte = |cell: &[u32]| {
        cell.iter()
            .fold(0, |byte, &rgb| byte << 1 | u8::from(rgb == 0))
    };
    pixels(spec, 0, i, codes, pokes)
        .chunks(8)
        .take(codes.len())
        .map(byte)
        .collect()
}

fn with(low_ram: LowRam) -> Spec {
    let mut spec = spec(Model::Zx81, Ram::K16);
    spec.add_ons.low_ram = Some(low_ram);
    spec
}

#[test]
fn text_comes_from_the_rom_by_code_and_line_four_tstates_after_the_fetch() {
    let stock = spec(Model::Zx81, Ram::K1);
    assert_eq!(
        patterns(stock, 0x1E, &[1, 2, 0x81], &[]),
        [0x81, 0x42, 0x7E]
    );
    assert_eq!(patterns(stock, 0x3F, &[1, 2], &[]), [0x81, 0x42]);
}

#[test]
fn wrx_comes_from_i_and_r_if_the_ram_answers() {
    let bitmap = [(0x4210, 0xC3), (0x4211, 0x18)];
    let mut pack = spec(Model::Zx81, Ram::K16);
    assert_eq!(
        patterns(spec(Model::Zx81, Ram::K1), 0x42, &[0, 0x85], &bitmap),
        [0xC3, 0xE7]
    );
    assert_eq!(patterns(pack, 0x42, &[0, 0], &bitmap), [0xFF, 0xFF]);
    pack.add_ons.wrx = true;
    assert_eq!(patterns(pack, 0x42, &[0, 0], &bitmap), [0xC3, 0x18]);
}

#[test]
fn low_ram_gives_what_it_is_wired_for() {
    let bytes = [
        (0x2009, 0x11),
        (0x2209, 0x22),
        (0x2110, 0x33),
        (0x2111, 0x44),
    ];
    assert_eq!(
        patterns(with(LowRam::Udg), 0x21, &[1, 0x81], &bytes),
        [0x11, !0x11]
    );
    assert_eq!(
        patterns(with(LowRam::Chr128), 0x21, &[1, 0x81], &bytes),
        [0x11, !0x22]
    );
    assert_eq!(
        patterns(with(LowRam::Chr128), 0x20, &[1, 0x81], &bytes),
        [0x11, !0x11]
    );
    assert_eq!(
        patterns(with(LowRam::Wrx), 0x21, &[1, 0x81], &bytes),
        [0x33, !0x44]
    );
}

/// Makes a VSYNC every 26 T-states times the word at 4000h, and 1,400 more.
fn with_sync_every(count: u16) -> Machine {
    let source =
        "in a,($fe)|ld b,104|djnz $|out ($ff),a|ld bc,($4000)|dec bc|ld a,b|or c|jr nz,$-3|jp 0";
    let mut machine = running(spec(Model::Zx81, Ram::K1), source);
    machine.poke_all(0x4000, &count.to_le_bytes());
    machine
}

fn run_frames(machine: &mut Machine, frames: u64) {
    let end = machine.frames() + frames;
    while machine.frames() < end {
        machine.run(machine.now() + 1000);
    }
}

#[test]
fn the_television_locks_loses_sync_that_comes_late_and_locks_again() {
    let mut machine = with_sync_every(2414);
    run_frames(&mut machine, 3);
    assert!(machine.is_picture_locked());
    assert_eq!(machine.frame().lines, 310);

    machine.poke_all(0x4000, &10_000_u16.to_le_bytes());
    run_frames(&mut machine, 3);
    assert!(!machine.is_picture_locked());
    assert_eq!(machine.frame().lines, 360);

    machine.poke_all(0x4000, &2334_u16.to_le_bytes());
    run_frames(&mut machine, 5);
    assert!(machine.is_picture_locked());
    assert_eq!(machine.frame().lines, 300);
}

#[test]
fn frames_keep_coming_with_no_sync_and_are_dark_while_vsync_is_held() {
    for (model, source, colour) in [
        (Model::Zx80, "halt", 0xFF_FFFF),
        (Model::Zx81, "in a,($fe)|halt", 0),
    ] {
        let mut machine = running(spec(model, Ram::K1), source);
        machine.run(3_250_000);
        assert!((43..=44).contains(&machine.frames()));
        assert!(
            machine
                .frame()
                .render(View::Bordered)
                .pixels
                .iter()
                .all(|&rgb| rgb == colour)
        );
    }
}
