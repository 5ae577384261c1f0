//! A burst's time, in the form that its handlers pass on.

use crate::machine::TStates;

/// The T-states left to the deadline, and below them the count of opcode fetches, so that one sum
/// serves both.
#[derive(Clone, Copy)]
pub(super) struct Clock(i64);

/// Enough for a burst in which every instruction sets R.
const FETCH_BITS: u32 = 20;

impl Clock {
    #[inline(always)]
    pub fn new(left: TStates, fetches: u8) -> Self {
        Self((left as i64 - 1) << FETCH_BITS | i64::from(fetches))
    }

    #[inline(always)]
    pub fn after(self, tstates: TStates, fetches: u8) -> Self {
        Self(self.0 + (i64::from(fetches) - ((tstates as i64) << FETCH_BITS)))
    }

    #[inline(always)]
    pub fn has_time(self) -> bool {
        self.0 >= 0
    }

    #[inline(always)]
    pub fn now(self, deadline: TStates) -> TStates {
        deadline.wrapping_sub(((self.0 >> FETCH_BITS) + 1) as u64)
    }

    #[inline(always)]
    pub fn fetches(self) -> u8 {
        self.0 as u8
    }
}
