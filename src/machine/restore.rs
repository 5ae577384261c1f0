//! Taking up a state that comes from outside.

use super::Machine;

/// No clock is believed past this: ten thousand years, which leaves its arithmetic room.
pub(crate) const LATEST_TIME: u64 = 1 << 60;

impl Machine {
    /// Says what is wrong, if no run could have led to this state. Running counts on the clocks
    /// being in step: it would spend years catching up with one that had been left behind.
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        let (board, now) = (&*self.board, self.now);
        if now > LATEST_TIME || board.usage.port_reads > now {
            Err("the machine's clock is wrong")
        } else if !board.sync.is_possible(&board.spec, now) {
            Err("the sync logic is out of step")
        } else if !board.sync.television.is_possible(board.spec.hz, now) {
            Err("the television is out of step")
        } else if board.ear.fed_until() > 2 * LATEST_TIME {
            Err("the tape is out of step")
        } else {
            Ok(())
        }
    }
}
