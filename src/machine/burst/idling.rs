//! Passing over a program that goes round and round, waiting for a key or for the next frame.
//!
//! If it writes nothing, and one NMI finds it just as an earlier one did, the lines between them will
//! repeat for as long as the NMI's handler takes the same time.

use super::handlers::Burst;
use super::line_count::{LineCount, line_count};
use crate::machine::TStates;
use crate::machine::board::Board;
use crate::z80::Z80;

/// The program as the NMI's handler returned to it.
struct Mark {
    /// Without R and AF', which go on counting.
    cpu: Z80,
    /// T-states from the start of the pulse.
    phase: TStates,
    /// The handler's T-states.
    handler: u8,
    /// The counts of opcode fetches, less those of the handlers since, and of port reads.
    fetches: u8,
    port_reads: u64,
}

/// Looks for the repeat by Brent's method: each mark stands twice as long as the one before.
#[derive(Default)]
pub(super) struct Idling {
    mark: Option<Mark>,
    lines: u64,
    patience: u64,
}

impl Idling {
    /// Looks at the program just after an NMI that took `count`. Has the effect of as many whole
    /// repeats as there are in `lines_left`, and returns their lines.
    #[inline(always)]
    pub fn skip(
        &mut self,
        board: &mut Board,
        burst: &mut Burst,
        count: LineCount,
        phase: TStates,
        lines_left: impl Fn() -> u64,
    ) -> u64 {
        if std::mem::take(&mut burst.is_busy) {
            self.mark = None;
            return 0;
        }
        self.look(board, burst, count, phase, lines_left())
    }

    #[inline(never)]
    fn look(
        &mut self,
        board: &mut Board,
        burst: &mut Burst,
        count: LineCount,
        phase: TStates,
        lines_left: u64,
    ) -> u64 {
        let cpu = Z80 {
            fetches: 0,
            af_alt: 0,
            ..burst.cpu()
        };
        self.lines += 1;
        match &mut self.mark {
            // With the stack elsewhere, the NMI's own push would be a write that counts.
            Some(mark) if mark.handler == count.tstates && mark.cpu.sp == cpu.sp => {
                mark.fetches = mark.fetches.wrapping_add(count.fetches);
                if mark.phase == phase && mark.cpu == cpu {
                    let skipped = repeat(board, burst, mark, self.lines, lines_left);
                    self.mark = None;
                    return skipped;
                }
                if self.lines < self.patience {
                    return 0;
                }
                self.patience *= 2;
            }
            _ => self.patience = 2,
        }
        self.lines = 0;
        self.mark = Some(Mark {
            cpu,
            phase,
            handler: count.tstates,
            fetches: burst.passed.fetches,
            port_reads: board.usage.port_reads,
        });
        0
    }
}

/// Repeats the `period` lines since `mark` while they fit in `lines_left`. Returns how many lines.
fn repeat(board: &mut Board, burst: &mut Burst, mark: &Mark, period: u64, lines_left: u64) -> u64 {
    let own_fetches = burst.passed.fetches.wrapping_sub(mark.fetches);
    let port_reads = board.usage.port_reads - mark.port_reads;
    let mut skipped = 0;
    while skipped + period <= lines_left {
        let (mut af_alt, mut fetches) = (burst.kept.rest.af_alt, own_fetches);
        for _ in 0..period {
            match line_count(board, af_alt) {
                Some(count) if count.tstates == mark.handler => {
                    (af_alt, fetches) = (count.af_alt, fetches.wrapping_add(count.fetches))
                }
                _ => return skipped,
            }
        }
        burst.kept.rest.af_alt = af_alt;
        burst.passed.fetches = burst.passed.fetches.wrapping_add(fetches);
        board.usage.port_reads += port_reads;
        skipped += period;
    }
    skipped
}
