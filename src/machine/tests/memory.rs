use super::{running, spec};
use crate::machine::{Key, LowRam, Machine, Model, Ram};

/// The addresses, a kilobyte apart, at which a byte written to `address` shows.
fn echoes(mut machine: Machine, address: u16) -> Vec<u16> {
    machine.poke(address, 0x5A);
    (0..64)
        .map(|page| page << 10)
        .filter(|&at| machine.peek(at) == 0x5A)
        .collect()
}

fn blank(ram: Ram) -> Machine {
    Machine::new(spec(Model::Zx81, ram), &[0xEE; 0x2000])
}

#[test]
fn each_size_of_ram_has_its_mirrors() {
    assert_eq!(echoes(blank(Ram::K1), 0x4000).len(), 32);
    assert_eq!(
        echoes(blank(Ram::K2), 0x4400)[..3],
        [0x4400, 0x4C00, 0x5400]
    );
    assert_eq!(echoes(blank(Ram::K16), 0xC400), [0x4400, 0xC400]);
    assert_eq!(echoes(blank(Ram::K16), 0x8000), [0; 0]);
    assert_eq!(echoes(blank(Ram::K32), 0x8000), [0x8000]);
    assert_eq!(echoes(blank(Ram::K32), 0x4000), [0x4000, 0xC000]);
    assert_eq!(echoes(blank(Ram::K48), 0xC000), [0xC000]);
    assert_eq!(echoes(blank(Ram::K48), 0x2000), [0; 0]);
    assert_eq!(echoes(blank(Ram::K56), 0x2000), [0x2000]);
}

#[test]
fn the_rom_shows_wherever_a14_is_low_and_there_is_no_ram() {
    let machine = blank(Ram::K16);
    assert_eq!(
        [0x0000, 0x2000, 0x8000, 0xBFFF].map(|at| machine.peek(at)),
        [0xEE; 4]
    );
    let zx80 = Machine::new(spec(Model::Zx80, Ram::K1), &[0xEE; 0x1000]);
    assert_eq!(
        [0x0FFF, 0x1000, 0x2000, 0x3000].map(|at| zx80.peek(at)),
        [0xEE, 0x40, 0xEE, 0x40]
    );
}

#[test]
fn low_ram_shows_again_at_a000() {
    let mut spec = spec(Model::Zx81, Ram::K16);
    spec.add_ons.low_ram = Some(LowRam::Udg);
    assert_eq!(echoes(Machine::new(spec, &[]), 0x2400), [0x2400, 0xA400]);
}

#[test]
fn a_fetch_from_c000_reads_4000_even_with_ram_there() {
    let mut machine = running(spec(Model::Zx81, Ram::K48), "ld b,1|ld c,2|jp $c000");
    machine.poke(0x4000, 0x78); // LD A,B
    machine.poke(0xC000, 0x79); // LD A,C
    (0..4).for_each(|_| machine.step());
    assert_eq!(machine.cpu().a, 1);
}

#[test]
fn code_runs_at_8000_only_with_m1not() {
    for (m1not, expected) in [(false, 0), (true, 1)] {
        let mut spec = spec(Model::Zx81, Ram::K32);
        spec.add_ons.m1not = m1not;
        let mut machine = running(spec, "xor a|jp $8000");
        machine.poke(0x8000, 0x3C); // INC A, which is also the character W
        (0..3).for_each(|_| machine.step());
        assert_eq!(machine.cpu().a, expected);
    }
}

#[test]
fn port_fe_has_the_keys_of_every_row_selected_the_strap_and_the_tape() {
    let read = |port: u16, pulse| {
        let mut machine = running(
            spec(Model::Zx81, Ram::K1),
            &format!("ld bc,{port}|in a,(c)"),
        );
        machine.set_keys(Key::SHIFT | Key::from_char('b').unwrap());
        machine.ear().feed(0, pulse, 100);
        machine.run(20);
        machine.cpu().a
    };
    assert_eq!(read(0xFEFE, false), 0x7E);
    assert_eq!(read(0x7FFE, false), 0x6F);
    assert_eq!(read(0x00FE, true), 0xEE);
    assert_eq!(read(0xFDFE, false), 0x7F);
    assert_eq!(read(0xFEFF, false), 0xFF);
}
