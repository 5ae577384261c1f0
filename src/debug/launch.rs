//! Where every tool begins: at the program's first instruction.

use super::Result;
use super::words::seconds;
use crate::machine::CLOCK_HZ;
use crate::operator::Operator;

const LAUNCH_LIMIT: u64 = 60 * CLOCK_HZ;

/// Runs until the file has been loaded and the command that starts it has been taken.
pub fn finish_launch(operator: &mut Operator) -> Result {
    let mut spent = 0;
    while operator.is_launching() {
        let (before, playing) = (operator.clock(), operator.is_tape_playing());
        operator.run_for(if playing { 200 } else { 1 });
        spent += if playing {
            0
        } else {
            operator.clock() - before
        };
        if spent > LAUNCH_LIMIT {
            return Err(format!(
                "the program had not loaded after {}",
                seconds(LAUNCH_LIMIT)
            ));
        }
    }
    Ok(())
}
