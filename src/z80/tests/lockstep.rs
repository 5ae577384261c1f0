//! Random programs on our processor and on iz80, which somebody else wrote.

use iz80::{Cpu, Machine, Reg8, Reg16};
use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{Flat, step};
use crate::z80::Z80;
use crate::z80::alu::{COPIED, PARITY, SIGN, SUBTRACT, ZERO};

impl Machine for Flat {
    fn peek(&mut self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.memory[usize::from(address)] = value;
    }

    fn port_in(&mut self, _: u16) -> u8 {
        self.port
    }

    fn port_out(&mut self, _: u16, _: u8) {}
}

/// Whether an index prefix on this opcode makes an instruction in Zilog's manual.
fn takes_index(opcode: u8) -> bool {
    let (y, z) = (opcode >> 3 & 7, opcode & 7);
    match opcode {
        0x09 | 0x19 | 0x29 | 0x39 | 0x21..=0x23 | 0x2A | 0x2B | 0x34..=0x36 => true,
        0xE1 | 0xE3 | 0xE5 | 0xE9 | 0xF9 => true,
        0x40..=0x7F => (y == 6) != (z == 6),
        0x80..=0xBF => z == 6,
        _ => false,
    }
}

/// The flags that the manual defines for these bytes, if they are an instruction in it that iz80
/// can run: it has no R, and stands still at a HALT.
fn documented_flags(bytes: [u8; 4]) -> Option<u8> {
    let bits = |opcode| match opcode {
        0x30..=0x37 => None,
        0x40..=0x7F => Some(!(SIGN | PARITY)),
        _ => Some(0xFF),
    };
    let flags = match bytes {
        [0x76, ..] => None,
        [0xCB, opcode, ..] => bits(opcode),
        [0xDD | 0xFD, 0xCB, _, opcode] => bits(opcode).filter(|_| opcode & 7 == 6),
        [0xDD | 0xFD, opcode, ..] => takes_index(opcode).then_some(0xFF),
        [0xED, opcode, ..] => match opcode {
            0x70 | 0x71 => None,
            0x40..=0x7F if opcode & 7 < 4 => Some(0xFF),
            0x44 | 0x47 | 0x4D | 0x67 | 0x6F => Some(0xFF),
            0xA0..=0xBF if opcode & 6 == 0 => Some(0xFF),
            0xA0..=0xBF if opcode & 6 == 2 => Some(ZERO & !SUBTRACT),
            _ => None,
        },
        _ => Some(0xFF),
    };
    flags.map(|flags| flags & !COPIED)
}

#[test]
fn iz80_agrees_on_every_documented_result() {
    let mut rng = Pcg32::seed_from_u64(81);
    let mut bus = Flat::with(0, &[]);
    rng.fill_bytes(&mut bus.memory[..]);
    let mut their_bus = Flat::with(0, &bus.memory[..]);
    let (mut ours, mut theirs) = (Z80::default(), Cpu::new_z80());
    let pairs = [
        Reg16::BC,
        Reg16::DE,
        Reg16::HL,
        Reg16::IX,
        Reg16::IY,
        Reg16::SP,
    ];
    for pair in pairs.into_iter().chain([Reg16::AF]) {
        theirs.registers().set16(pair, 0);
    }
    for count in 0..300_000 {
        let mut bytes: [u8; 4] = rng.random();
        let prefixes: [&[u8]; 8] = [
            &[],
            &[],
            &[],
            &[0xCB],
            &[0xED],
            &[0xDD],
            &[0xFD],
            &[0xFD, 0xCB],
        ];
        let prefix = prefixes[count % prefixes.len()];
        bytes[..prefix.len()].copy_from_slice(prefix);
        let Some(flags) = documented_flags(bytes) else {
            continue;
        };
        for (offset, byte) in (0..).zip(bytes) {
            bus.poke(ours.pc.wrapping_add(offset), byte);
            their_bus.poke(ours.pc.wrapping_add(offset), byte);
        }
        bus.port = rng.random();
        their_bus.port = bus.port;

        step(&mut ours, &mut bus);
        theirs.execute_instruction(&mut their_bus);

        let registers = theirs.registers();
        assert_eq!(
            (
                ours.pc,
                ours.a,
                ours.f & flags,
                [ours.bc, ours.de, ours.hl, ours.ix, ours.iy, ours.sp]
            ),
            (
                registers.pc(),
                registers.a(),
                registers.get8(Reg8::F) & flags,
                pairs.map(|pair| registers.get16(pair))
            ),
            "instruction {count}: {bytes:02X?}",
        );
        registers.set8(Reg8::F, ours.f);
    }
    assert!(bus.memory == their_bus.memory);
}
