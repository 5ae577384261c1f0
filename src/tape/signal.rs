//! The signal that SAVE makes of a program.
//!
//! After five seconds of silence the bytes go out high bit first, with no start bit, parity or
//! checksum. Each bit is a burst of pulses and then a gap:
//!
//! ```text
//!      _   _   _   _              _   _   _   _   _   _   _   _   _
//! ____| |_| |_| |_| |____________| |_| |_| |_| |_| |_| |_| |_| |_| |____________
//!      0: four pulses   1.5 ms    1: nine pulses, each 0.3 ms
//! ```

use serde::{Deserialize, Serialize};

use super::Program;
use crate::basic::Family;

/// A stretch of the signal at one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pulse {
    pub high: bool,
    pub tstates: u32,
}

/// Five seconds at 3.25 MHz.
const LEADING_SILENCE: u32 = 16_250_000;
const PULSES_FOR_0: u8 = 4;
const PULSES_FOR_1: u8 = 9;

/// The lengths that a ROM's SAVE gives, in T-states.
struct Timing {
    high: u32,
    low: u32,
    after_bit: u32,
    after_byte: u32,
}

impl Timing {
    fn of(family: Family) -> Self {
        match family {
            Family::Zx81 => Self {
                high: 492,
                low: 483,
                after_bit: 4872,
                after_byte: 5008,
            },
            Family::Zx80 => Self {
                high: 488,
                low: 484,
                after_bit: 4856,
                after_byte: 4961,
            },
        }
    }
}

/// A place in one program's signal. The default is the start of its leading silence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    past_silence: bool,
    bit: usize,
    /// How many highs and lows of this bit have been played.
    edges: u8,
}

impl Position {
    /// How many whole bytes have been played.
    pub fn bytes(self) -> usize {
        self.bit / 8
    }

    /// Whether nothing but silence has been played.
    pub fn is_before_data(self) -> bool {
        self.bit == 0 && self.edges == 0
    }

    /// Plays the next pulse of `program`, or gives `None` at its end.
    pub fn advance(&mut self, program: &Program) -> Option<Pulse> {
        let byte = program.recorded_byte(self.bytes())?;
        if !std::mem::replace(&mut self.past_silence, true) {
            return Some(Pulse {
                high: false,
                tstates: LEADING_SILENCE,
            });
        }
        let timing = Timing::of(program.image.family());
        let pulses = match byte << (self.bit % 8) & 0x80 {
            0 => PULSES_FOR_0,
            _ => PULSES_FOR_1,
        };
        let high = self.edges.is_multiple_of(2);
        let tstates = if self.edges < 2 * pulses - 1 {
            self.edges += 1;
            if high { timing.high } else { timing.low }
        } else {
            self.edges = 0;
            self.bit += 1;
            if self.bit.is_multiple_of(8) {
                timing.after_byte
            } else {
                timing.after_bit
            }
        };
        Some(Pulse { high, tstates })
    }
}
