//! The lines above and below the picture, where the program runs between one NMI and the next.
//!
//! While the pulses are steady and the NMI's handler only counts them, each line is one burst, and the
//! sync logic is told of them all at the end.

use super::fast_bus::first_sample;
use super::handlers::Burst;
use super::line_count::line_count;
use crate::machine::board::Board;
use crate::machine::frame::{HSYNC_LENGTH, LINE_T};
use crate::machine::sync::NMI_DELAY;
use crate::machine::{NEVER, TStates};

/// Goes on from a burst that ended at `now`, for as many whole lines as it can before `until`. Both
/// that time and the one returned are without the last instruction's wait states.
#[inline(never)]
pub(super) fn run_margin(
    board: &mut Board,
    burst: &mut Burst,
    mut now: TStates,
    until: TStates,
) -> TStates {
    if board.sync.nmi_due != NEVER {
        return now;
    }
    let first = board.sync.next_wait();
    let end = board
        .sync
        .steady_pulses_until()
        .min(until.saturating_sub(LINE_T + NMI_DELAY));
    let (mut pulse, mut answered_at) = (first, 0);
    while pulse < end && now >= pulse + NMI_DELAY && burst.can_go_on(board) {
        let Some(tstates) = answer_nmi(board, burst) else {
            break;
        };
        let pulse_end = pulse + HSYNC_LENGTH;
        let sample = first_sample(pulse, now, burst.samples);
        answered_at = now + sample.map_or(0, |at| pulse_end.saturating_sub(at));
        // The NMI's first fetch samples WAIT in its second T-state, and so is held to the end of the pulse.
        now = answered_at.max(pulse_end - 1) + tstates;
        pulse += LINE_T;
        now = burst.run(board, now, pulse + NMI_DELAY);
    }
    if pulse != first {
        board.sync.pass_steady_pulses((pulse - first) / LINE_T);
        board.sync.clear_nmi(answered_at);
    }
    now
}

/// Has the effect of an NMI and its handler, and returns their T-states. Does nothing unless the
/// handler only counts the line, and the stack is in plain RAM.
#[inline(always)]
fn answer_nmi(board: &mut Board, burst: &mut Burst) -> Option<TStates> {
    let (rest, pc) = (&mut burst.in_memory.rest, burst.arguments.pc);
    let [low, high] = [2, 1].map(|below| rest.sp.wrapping_sub(below));
    if !board.address_flags.is_plain_ram(low) || !board.address_flags.is_plain_ram(high) {
        return None;
    }
    let count = line_count(board, rest.af_alt)?;
    let memory = board.memory.bytes_mut();
    [memory[usize::from(low)], memory[usize::from(high)]] = pc.to_le_bytes();
    (rest.af_alt, rest.memptr, rest.q) = (count.af_alt, pc, 0);
    burst.arguments.fetches = burst.arguments.fetches.wrapping_add(count.fetches);
    Some(count.tstates.into())
}
