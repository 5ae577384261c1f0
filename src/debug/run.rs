//! Running at full speed, with nothing traced, until a condition holds.

use super::Result;
use super::words::seconds;
use crate::machine::CLOCK_HZ;
use crate::operator::Operator;

const LAUNCH_LIMIT: u64 = 60 * CLOCK_HZ;
/// Shorter than any ROM takes to get from the end of a tape to the program.
const TAPE_STRIDE: u64 = 200;

/// Asks `is_done` every `stride` T-states, and at each stop. Returns whether it said yes within `limit`.
pub fn run_until(
    operator: &mut Operator,
    limit: u64,
    stride: u64,
    mut is_done: impl FnMut(&mut Operator) -> Result<bool>,
) -> Result<bool> {
    let end = operator.clock().saturating_add(limit);
    while !is_done(operator)? {
        if operator.clock() >= end {
            return Ok(false);
        }
        operator.run_for(stride.min(end - operator.clock()));
    }
    Ok(true)
}

/// Runs until the file has been loaded and the command that starts it has been taken, which is
/// where every tool begins. Time in which the tape plays has no limit.
pub fn finish_launch(operator: &mut Operator) -> Result {
    while operator.is_launching() {
        let playing = operator.is_tape_playing();
        let (limit, stride) = if playing {
            (u64::MAX, TAPE_STRIDE)
        } else {
            (LAUNCH_LIMIT, 1)
        };
        let has_moved_on =
            |zx: &mut Operator| Ok(!zx.is_launching() || zx.is_tape_playing() != playing);
        if !run_until(operator, limit, stride, has_moved_on)? {
            return Err(format!(
                "the program had not loaded after {}",
                seconds(limit)
            ));
        }
    }
    Ok(())
}
