//! A function for each opcode, which ends by calling the next one's.
//!
//! The compiler makes those calls jumps, so the arguments stay in the host's registers, and the host
//! learns which opcode tends to follow which.

use seq_macro::seq;

use super::clock::Clock;
use super::fast_bus::FastBus;
use super::registers::{Arguments, InMemory};
use crate::machine::TStates;
use crate::machine::board::Board;
use crate::z80::{BITS, EXTENDED, USE_IX, USE_IY, Z80};

/// Without optimisation each function would hold every instruction, and each call would keep its
/// stack frame. There, a loop calls one function for all opcodes.
const CHAINED: bool = !cfg!(unoptimised);

/// Why a burst ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// At its deadline or a flagged address, with the processor still plain.
    Usual,
    /// After an instruction that has changed what can interrupt.
    InterruptsChanged,
    /// Before an instruction that needs the reference bus.
    Declined,
}

pub(super) struct Burst {
    pub in_memory: InMemory,
    /// As they were when the last handler returned.
    pub arguments: Arguments,
    deadline: TStates,
    /// The T-states in which the last instruction sampled WAIT, as [`FastBus`] has them.
    pub samples: u32,
    pub ending: Ending,
}

impl Burst {
    #[inline(always)]
    pub fn new(cpu: &Z80) -> Self {
        Self {
            in_memory: InMemory::of(cpu),
            arguments: Arguments::of(cpu),
            deadline: 0,
            samples: 0,
            ending: Ending::Usual,
        }
    }

    #[inline(always)]
    pub fn cpu(&self) -> Z80 {
        self.in_memory.gather(self.arguments)
    }

    /// Whether the next instruction is one for the fast bus.
    #[inline(always)]
    pub fn can_go_on(&self, board: &Board) -> bool {
        self.ending == Ending::Usual && board.address_flags.is_clear(self.arguments.pc)
    }

    /// Runs from `now`, and returns the time at the end, wait states aside.
    #[inline(always)]
    pub fn run(&mut self, board: &mut Board, now: TStates, deadline: TStates) -> TStates {
        self.deadline = deadline;
        let mut clock = Clock::new(deadline - now, self.arguments.fetches);
        loop {
            let Arguments { pc, hl, f, .. } = self.arguments;
            clock = HANDLERS[0][byte_at(board, pc, 0)](board, self, pc, clock, hl, f);
            if CHAINED || !clock.has_time() || !self.can_go_on(board) {
                return clock.now(deadline);
            }
        }
    }
}

/// Takes PC, the clock, HL and F. Runs the instruction at PC and those after it, and returns the clock.
type Handler = fn(&mut Board, &mut Burst, u16, Clock, u16, u8) -> Clock;

macro_rules! table {
    ($prefix:expr) => {
        if CHAINED {
            seq!(OPCODE in 0..256 { [#(handler::<{ $prefix }, OPCODE>,)*] })
        } else {
            [handler::<ANY_PREFIX, 0>; 256]
        }
    };
}

const NO_PREFIX: u8 = 0;
/// Stands for every instruction, which is then decoded as it runs. Its handler is slower, and declines less.
const ANY_PREFIX: u8 = 1;

/// A copy for each of a handler's four jumps, so that the compiler does not make one of them.
static HANDLERS: [[Handler; 256]; 4] = [table!(NO_PREFIX); 4];
static BITS_HANDLERS: [Handler; 256] = table!(BITS);
static EXTENDED_HANDLERS: [Handler; 256] = table!(EXTENDED);
/// For IY too.
static INDEXED_HANDLERS: [Handler; 256] = table!(USE_IX);

#[inline(always)]
fn byte_at(board: &Board, pc: u16, offset: u16) -> usize {
    board.memory.bytes()[usize::from(pc.wrapping_add(offset))].into()
}

#[inline(never)]
fn handler<const PREFIX: u8, const OPCODE: u8>(
    board: &mut Board,
    burst: &mut Burst,
    pc: u16,
    clock: Clock,
    hl: u16,
    f: u8,
) -> Clock {
    let second = byte_at(board, pc, 1);
    let otherwise: Handler = if PREFIX == ANY_PREFIX {
        decline
    } else {
        handler::<ANY_PREFIX, 0>
    };
    let handed_to = match (PREFIX, OPCODE) {
        (NO_PREFIX, BITS) => Some(BITS_HANDLERS[second]),
        (NO_PREFIX, EXTENDED) => Some(EXTENDED_HANDLERS[second]),
        (NO_PREFIX, USE_IX | USE_IY) => Some(INDEXED_HANDLERS[second]),
        // The undocumented forms that copy to a register would make the usual ones slow.
        (USE_IX, BITS) if byte_at(board, pc, 3) & 7 != 6 => Some(otherwise),
        (EXTENDED, _) if is_block_transfer(OPCODE) => Some(decline as Handler),
        (ANY_PREFIX, _)
            if byte_at(board, pc, 0) as u8 == EXTENDED && is_block_transfer(second as u8) =>
        {
            Some(otherwise)
        }
        _ => None,
    };
    if let Some(handler) = handed_to {
        return handler(board, burst, pc, clock, hl, f);
    }
    let fetches = clock.fetches();
    let mut cpu = burst.in_memory.gather(Arguments { pc, hl, f, fetches });
    // LDIR is often run on the ROM or a mirror, to pass the time.
    let allows_mirrors = PREFIX == ANY_PREFIX || PREFIX == EXTENDED;
    let mut bus = FastBus::new(board, clock.now(burst.deadline), allows_mirrors);
    // These are constants, so that the compiler takes in only one table's instructions.
    if const { PREFIX == NO_PREFIX } {
        cpu.step_unprefixed(&mut bus, OPCODE);
    } else if const { PREFIX == BITS } {
        cpu.step_bits(&mut bus, OPCODE);
    } else if const { PREFIX == EXTENDED } {
        cpu.step_extended(&mut bus, OPCODE);
    } else if const { PREFIX == USE_IX } {
        cpu.step_indexed(&mut bus, OPCODE);
    } else {
        cpu.step(&mut bus);
    }
    if bus.is_declined {
        std::hint::cold_path();
        return otherwise(board, burst, pc, clock, hl, f);
    }
    bus.finish_writes();
    burst.in_memory.scatter(&cpu);
    let (samples, is_last) = (bus.samples, bus.is_last);
    let clock = clock.after(bus.elapsed, cpu.fetches.wrapping_sub(fetches));
    let Arguments { pc, hl, f, .. } = Arguments::of(&cpu);
    if is_last {
        burst.ending = Ending::InterruptsChanged;
    } else if CHAINED && clock.has_time() && board.address_flags.is_clear(pc) {
        // Hosts predict a branch far better than a jump with many targets. So two bits of the opcode
        // first choose among four jumps, each of which then has few.
        let opcode = byte_at(board, pc, 0);
        return match (opcode & 1 != 0, opcode & 8 != 0) {
            (false, false) => HANDLERS[0][opcode](board, burst, pc, clock, hl, f),
            (false, true) => HANDLERS[1][opcode](board, burst, pc, clock, hl, f),
            (true, false) => HANDLERS[2][opcode](board, burst, pc, clock, hl, f),
            (true, true) => HANDLERS[3][opcode](board, burst, pc, clock, hl, f),
        };
    }
    burst.samples = samples;
    leave(board, burst, pc, clock, hl, f)
}

/// INI, OUTI and their kin, whose port cycle could not be taken back if the other were declined.
#[inline(always)]
fn is_block_transfer(opcode: u8) -> bool {
    opcode & 0xE6 == 0xA2
}

#[cold]
#[inline(never)]
fn decline(board: &mut Board, burst: &mut Burst, pc: u16, clock: Clock, hl: u16, f: u8) -> Clock {
    (burst.ending, burst.samples) = (Ending::Declined, 0);
    leave(board, burst, pc, clock, hl, f)
}

#[cold]
#[inline(never)]
fn leave(board: &mut Board, burst: &mut Burst, pc: u16, clock: Clock, hl: u16, f: u8) -> Clock {
    let fetches = clock.fetches();
    burst.arguments = Arguments { pc, hl, f, fetches };
    // With an argument dropped, each handler would have to move the others.
    std::hint::black_box(board);
    clock
}
