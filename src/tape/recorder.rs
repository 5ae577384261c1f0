//! A cassette recorder that is always listening, and keeps only what is worth keeping.
//!
//! The MIC socket carries the television's sync as well as what is saved, and some programs play
//! tunes through it. A take is whatever comes between two pictures, and is kept if it is data.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Tape;
use super::signal::{LEADING_SILENCE, Pulses, SECOND};
use super::stored;
use super::trace::{BREAK, MAX_PULSES, Trace};
use crate::stored::store;

/// No cassette holds a pulse as short as 20 µs.
const GLITCH: u32 = 64;
/// The high between two vertical syncs, and how many in a row make a picture.
const FRAME: RangeInclusive<u32> = 20_000..=100_000;
const FRAMES_OF_A_PICTURE: u8 = 3;
/// Pulses at each end of a take that may belong to the picture.
const FRINGE: usize = 4 * FRAMES_OF_A_PICTURE as usize;
/// A take ends after this long without an edge.
const MAX_PAUSE: u64 = 10 * SECOND as u64;
/// A take is judged, and put by, this many pulses at a time. It is even.
const REEL: usize = 4096;
/// A pilot tone is shorter than this many reels.
const MAX_IDLE_REELS: usize = 16;
/// Fewer pulses than this are a click or a bleep.
const FEWEST_PULSES: usize = 512;

/// Turns the edges at the MIC socket into tapes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recorder {
    /// Keep even a take that does not look like data.
    pub keeps_all: bool,
    high: bool,
    /// The T-state of the last edge.
    since: u64,
    /// The earlier part of the take, shared so that a clone costs little.
    reels: Vec<Pulses>,
    trace: Trace,
    /// Whether any of those reels looks like data.
    has_data: bool,
    /// How many of the last highs were as long as a frame.
    frames: u8,
}

store!(struct Recorder as stored::Recorder {
    keeps_all, high, since, reels, trace, has_data, frames,
});

impl Recorder {
    /// Whether data is being recorded.
    pub fn is_recording(&self) -> bool {
        self.has_data
    }

    /// The level has changed at T-state `at`. Gives the take that this ends, if it is kept.
    #[inline]
    pub fn hear(&mut self, at: u64, high: bool) -> Option<Tape> {
        self.hold_until(at);
        self.high = high;
        let lengths = &self.trace.lengths;
        // A high is over only when a low that is no glitch has followed it.
        if let [.., last_high, low] = lengths[..]
            && high
            && lengths.len() % 2 == 1
        {
            let is_frame = FRAME.contains(&last_high) && low < BREAK;
            self.frames = if is_frame {
                self.frames.saturating_add(1)
            } else {
                0
            };
        }
        if self.trace.lengths.len() > REEL + 2 {
            self.change_reel();
        }
        let is_over = self.frames >= FRAMES_OF_A_PICTURE || self.reels.len() >= MAX_PULSES / REEL;
        is_over.then(|| self.finish(at)).flatten()
    }

    /// Time has passed. Gives the take, if it has been quiet for long enough and is kept.
    pub fn wait(&mut self, now: u64) -> Option<Tape> {
        let is_over = now.saturating_sub(self.since) > MAX_PAUSE;
        is_over.then(|| self.finish(now)).flatten()
    }

    /// Ends the take, and gives it if it is kept.
    #[inline(never)]
    pub fn finish(&mut self, now: u64) -> Option<Tape> {
        self.hold_until(now);
        let last = self.trace.lengths.as_slice();
        let is_kept = (!self.reels.is_empty() || last.len() >= FEWEST_PULSES)
            && (self.keeps_all || self.has_data || looks_like_data(last));
        let lengths = is_kept.then(|| {
            let reels = self.reels.iter().map(Pulses::lengths);
            reels.chain([last]).collect::<Vec<_>>().concat()
        });
        self.discard();
        let tape = without_picture(&lengths?).into_tape();
        // A program that is cut short is a SAVE that the user broke off.
        (tape.warnings().is_empty() && !tape.tracks().is_empty()).then_some(tape)
    }

    /// Forgets the take.
    pub fn discard(&mut self) {
        self.reels.clear();
        self.trace.lengths.clear();
        (self.has_data, self.frames) = (false, 0);
    }

    #[inline]
    fn hold_until(&mut self, at: u64) {
        let tstates = at.saturating_sub(std::mem::replace(&mut self.since, at));
        let tstates = u32::try_from(tstates).unwrap_or(u32::MAX);
        let is_high = self.trace.lengths.len().is_multiple_of(2);
        self.trace
            .push(if tstates < GLITCH { is_high } else { self.high }, tstates);
    }

    #[cold]
    fn change_reel(&mut self) {
        let reel = &self.trace.lengths[..REEL];
        self.has_data = self.has_data || looks_like_data(reel);
        self.reels.push(reel.into());
        self.trace.lengths.drain(..REEL);
        if !self.has_data && !self.keeps_all && self.reels.len() > MAX_IDLE_REELS {
            self.reels.remove(0);
        }
    }
}

/// Lows and highs in turn, less the frames at each end.
fn without_picture(lengths: &[u32]) -> Trace {
    let is_long = |&index: &usize| lengths[index] >= BREAK;
    let fringe = FRINGE.min(lengths.len() / 2);
    let start = (0..fringe).rfind(is_long).map_or(0, |long| long + 1);
    let end = (lengths.len() - fringe..lengths.len()).find(is_long);
    let mut trace = Trace::default();
    trace.push(false, LEADING_SILENCE);
    for (index, &length) in (start..).zip(&lengths[start..end.unwrap_or(lengths.len())]) {
        trace.push(index % 2 == 1, length);
    }
    trace.push(false, BREAK);
    trace
}

/// Data is a few lengths of cycle, changing often. A tune holds each note, and noise has any length.
fn looks_like_data(lengths: &[u32]) -> bool {
    /// Cycles within a fifth of each other's length are taken for the same.
    const SAME: f32 = 1.2;
    const MAX_KINDS: usize = 5;
    const MAX_RUN_LENGTH: usize = 24;
    /// Two milliseconds.
    const MAX_CYCLE: f32 = 6500.0;
    let cycles = lengths.get(1..).unwrap_or_default().as_chunks().0.iter();
    let cycles: Vec<f32> = cycles
        .map(|&[high, low]| high as f32 + low as f32)
        .collect();
    let differ = |pair: &&[f32]| pair[0].max(pair[1]) > pair[0].min(pair[1]) * SAME;
    let changes = cycles.windows(2).filter(differ).count();
    let mut kinds = BTreeMap::<u32, usize>::new();
    for cycle in cycles.iter().filter(|&&cycle| cycle <= MAX_CYCLE) {
        *kinds.entry(cycle.log(SAME) as u32).or_default() += 1;
    }
    let mut counts: Vec<usize> = kinds.into_values().collect();
    counts.sort_unstable();
    let common: usize = counts.iter().rev().take(MAX_KINDS).sum();
    changes * MAX_RUN_LENGTH >= cycles.len() && common * 20 >= cycles.len() * 19
}
