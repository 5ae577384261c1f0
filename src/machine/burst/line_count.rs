//! What the NMI's handler does, where all it does is to count a line in AF'.
//!
//! That is so for nearly every line of every ROM. The outcome depends on AF' alone, so it is worked
//! out once for each value, by running the handler on a spare processor.

use super::fast_bus::FastBus;
use crate::machine::TStates;
use crate::machine::board::Board;
use crate::machine::memory::LOW_RAM_START;
use crate::z80::Z80;

/// A longer handler might run into the next line's pulse.
const MAX_TSTATES: TStates = 100;
const EX_AF: u8 = 0x08;
const RET: u8 = 0xC9;

/// From the NMI to the return.
#[derive(Clone, Copy)]
pub(super) struct LineCount {
    pub af_alt: u16,
    pub tstates: u8,
    pub fetches: u8,
}

/// For each value of A' and its carry: the latest F' to come with it, and what the handler then does.
pub(in crate::machine) struct LineCounts([Option<(u8, Option<LineCount>)>; 512]);

impl Default for LineCounts {
    fn default() -> Self {
        Self([None; 512])
    }
}

/// None if the handler does anything else, or passes a stop.
#[inline(always)]
pub(super) fn line_count(board: &mut Board, af_alt: u16) -> Option<LineCount> {
    let index = usize::from(af_alt.rotate_right(1) >> 7);
    match board.line_counts.0.0[index] {
        Some((flags, count)) if flags == af_alt as u8 => count,
        _ => {
            let count = try_handler(board, af_alt);
            board.line_counts.0.0[index] = Some((af_alt as u8, count));
            count
        }
    }
}

#[cold]
#[inline(never)]
fn try_handler(board: &mut Board, af_alt: u16) -> Option<LineCount> {
    let mut cpu = Z80 {
        af_alt,
        ..Z80::default()
    };
    let mut bus = FastBus::new(board, 0, false);
    cpu.accept_nmi(&mut bus);
    let mut exchanges = 0;
    while bus.elapsed < MAX_TSTATES
        && cpu.pc < LOW_RAM_START - 2
        && bus.board.address_flags.is_clear(cpu.pc)
    {
        let opcode = bus.board.memory.read(cpu.pc);
        match (exchanges, opcode) {
            (0 | 1, EX_AF) => exchanges += 1,
            // NOP; INC A; DEC A; JR; JR cc; JP
            (1, 0x00 | 0x3C | 0x3D | 0x18 | 0x20 | 0x28 | 0x30 | 0x38 | 0xC3) | (2, RET) => {}
            // JP cc
            (1, _) if opcode & 0xC7 == 0xC2 => {}
            _ => return None,
        }
        cpu.step_unprefixed(&mut bus, opcode);
        if opcode == RET {
            return Some(LineCount {
                af_alt: cpu.af_alt,
                tstates: bus.elapsed as u8,
                fetches: cpu.fetches,
            });
        }
    }
    None
}
