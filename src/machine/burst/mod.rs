//! The shortcut for ordinary code: a burst of instructions, back to back until the next NMI is due.
//!
//! Until then no cycle can be stalled, drawn or interrupted, so a cycle is only a memory access and
//! a sum. The last instruction may run into the NMI's pulse. Memory does not care when it is
//! touched, so that instruction notes in which T-states it sampled WAIT, and is charged afterwards.
//!
//! An instruction that needs more, such as a write to an add-on, is left to the reference bus.

mod clock;
mod fast_bus;
mod handlers;
mod line_count;
mod margin;
mod registers;

use self::fast_bus::first_sample;
use self::handlers::{Burst, Ending};
pub(super) use self::line_count::LineCounts;
use self::margin::run_margin;
use super::{Machine, TStates};

/// Bounds the depth of the handlers' calls, should a build keep their stack frames.
const MAX_BURST: TStates = 2000;

impl Machine {
    /// Runs a plain processor until `until`, a flagged address, or an instruction or NMI that the
    /// fast bus cannot follow. Returns false if it stopped before such an instruction. WAIT must be
    /// high until two T-states before the next NMI.
    #[inline(always)]
    pub(super) fn run_bursts(&mut self, until: TStates) -> bool {
        let (board, burst) = (&mut *self.board, &mut Burst::new(&self.cpu));
        let (mut now, end) = (self.now, until.min(board.sync.next_nmi()));
        loop {
            now = burst.run(board, now, end.min(now + MAX_BURST));
            if now >= end || !burst.can_go_on(board) {
                break;
            }
        }
        if board.sync.nmi_generator() {
            now = run_margin(board, burst, now, until);
            let sample = first_sample(board.sync.next_wait(), now, burst.samples);
            now += sample.map_or(0, |at| board.sync.wait_states(at));
        }
        (self.cpu, self.now) = (burst.cpu(), now);
        burst.ending != Ending::Declined
    }
}
