//! The shortcut for display drivers: a few scan lines are recorded once, and replayed in later frames.
//!
//! While the NMI generator is off, nothing stalls the processor, so what it does follows from its
//! registers, the bytes that it reads and the keys. A driver does the same in every frame, whatever
//! the picture shows, since the ULA gives it a NOP for any character. A [`Passage`] holds what a
//! stretch of it depended on and what it did. A replay checks the first and does the second again,
//! drawing from memory as it is now. So it serves any driver, and moving pictures as well as still.
//!
//! A passage starts and ends where the processor enters the addresses that the ULA displays.
//!
//! Two more savings build on that. In a steady picture the sync logic does the same each time too
//! (`scan`), and where memory has not changed, so do the pixels (`pixels`).

mod passage;
mod pixels;
mod ranges;
mod recorder;
mod scan;
mod uses;

use rustc_hash::FxHashMap;

use self::passage::Passage;
use self::recorder::Recorder;
use super::frame::LINE;
use super::{Machine, NEVER, TStates, Z80};

/// A passage ends in a line of the television's that is a multiple of this, so that passages which
/// start anywhere lead to the same few.
const LINES: usize = 8;
/// Recording is slow, so a start must first have been visited this often.
const MIN_WAIT: u16 = 6;
/// The same for single lines, and for starts between multiples of [`LINES`]. These serve mostly
/// where a run is cut in the middle of the picture, so they are seldom worth recording.
const ODD_WAIT: u16 = 20;
/// Each recording makes the wait for the next four times as long, up to this. Each replay shortens it.
const MAX_WAIT: u16 = 2048;
/// When there are this many starts, those with no passage are forgotten, or else all.
/// A picture has up to two for each line.
const MAX_STARTS: usize = 2048;

/// A recording of this many lines that has not ended by then has left the picture.
const fn max_length(lines: usize) -> TStates {
    ((lines + 2) * LINE) as TStates
}

/// What is known of each point at which a passage may start.
#[derive(Default)]
pub(super) struct Passages {
    starts: FxHashMap<u64, Start>,
    /// For each address below 8000h: whether an instruction there has been recorded.
    code: Vec<bool>,
}

struct Start {
    passage: Option<Box<Passage>>,
    /// Visits without a replay since the last recording, and how many bring another.
    misses: u16,
    wait: u16,
}

impl Passages {
    /// Whether a stop at this address might fall within a passage. Characters can be anywhere from 8000h up.
    pub fn may_run_through(&self, address: u16) -> bool {
        address >= 0x8000 || self.code.get(usize::from(address)) == Some(&true)
    }
}

/// A start is known by the beam's line, the address and the page of patterns. Its passage has up
/// to this many `lines`.
#[inline(always)]
fn look_up<'a>(
    starts: &'a mut FxHashMap<u64, Start>,
    cpu: &Z80,
    line: usize,
    lines: usize,
) -> &'a mut Start {
    if starts.len() == MAX_STARTS {
        starts.retain(|_, start| start.passage.is_some());
        if starts.len() > MAX_STARTS / 2 {
            starts.clear();
        }
    }
    let key = u64::from(cpu.pc) | u64::from(cpu.i) << 16;
    let key = key | (lines as u64) << 32 | (line as u64) << 40;
    starts.entry(key).or_insert(Start {
        passage: None,
        misses: 0,
        wait: if lines == LINES && line.is_multiple_of(LINES) {
            MIN_WAIT
        } else {
            ODD_WAIT
        },
    })
}

impl Machine {
    /// Whether the last instruction, which was at `from`, has brought the processor to the display.
    #[inline(always)]
    pub(super) fn has_entered_display(&self, from: u16) -> bool {
        let display_from = self.board.spec.add_ons.display_from();
        self.cpu.pc >= display_from && from < display_from
    }

    #[cfg(test)]
    pub(super) fn has_passages(&self) -> bool {
        let mut starts = self
            .board
            .passages
            .0
            .iter()
            .flat_map(|all| all.starts.values());
        starts.any(|start| start.passage.is_some())
    }

    /// Replays or records passages for as long as it can, but not past `until` or a stop.
    #[inline(never)]
    pub(super) fn replay(&mut self, until: TStates) {
        if self.board.sync.next_nmi() != NEVER {
            return;
        }
        // The board holds an empty set meanwhile. If a recording rewires the board, that becomes `None`.
        let mut passages = self
            .board
            .passages
            .0
            .replace(Passages::default())
            .unwrap_or_default();
        let (Passages { starts, code }, mut lines) = (&mut passages, LINES);
        while !self.is_at_stop() && !self.board.sync.counts_fetches() {
            self.board.sync.settle(self.now);
            let start = look_up(starts, &self.cpu, self.beam().0, lines);
            match &mut start.passage {
                // The last few lines before `until` go one at a time.
                Some(passage) if self.now + passage.length() > until => match lines {
                    1 => break,
                    _ => lines = 1,
                },
                Some(passage) if passage.fits(&self.cpu, &self.board) => {
                    passage.replay(self);
                    start.wait = MIN_WAIT.max(start.wait - 1);
                }
                _ if start.misses < start.wait || self.now + max_length(lines) >= until => {
                    start.misses = start.misses.saturating_add(1);
                    break;
                }
                _ => {
                    (start.misses, start.wait) = (0, MAX_WAIT.min(start.wait * 4));
                    let is_at_entry;
                    (start.passage, is_at_entry) = self.record(lines, code);
                    if !is_at_entry || self.board.passages.0.is_none() {
                        break;
                    }
                }
            }
        }
        if let Some(kept) = &mut self.board.passages.0 {
            *kept = passages;
        }
    }

    /// Runs on the reference bus, and returns as much of that as can be replayed, and whether the
    /// machine is now at its end.
    #[cold]
    fn record(&mut self, lines: usize, code: &mut Vec<bool>) -> (Option<Box<Passage>>, bool) {
        let (start, mut recorder) = (self.now, Recorder::new(self));
        code.resize(0x8000, false);
        let band = |machine: &Self| machine.beam().0 / lines;
        let first_band = band(self);
        while self.now < start + max_length(lines) && !self.is_at_stop() {
            let from = self.cpu.pc;
            if let Some(is_recorded) = code.get_mut(usize::from(from)) {
                *is_recorded = true;
            }
            recorder.skip_nops(self, start + max_length(lines));
            if !recorder.step(self) {
                break;
            }
            if self.has_entered_display(from) {
                recorder.mark_end(self);
                if band(self) != first_band {
                    return (recorder.finish(), true);
                }
            }
        }
        (recorder.finish(), false)
    }
}
