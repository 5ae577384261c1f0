//! From clean edges, as a file or the MIC socket gives them, back to recordings.
//!
//! What is in the ROM's signal becomes bytes. Anything else is kept pulse for pulse.

use std::ops::{Range, RangeInclusive};

use super::signal::{LEADING_SILENCE, SECOND};
use super::stored;
use super::track::{Content, MAX_STRAY_BYTES, MAX_TRACKS, Track};
use super::{Program, Tape};
use crate::stored::store;

/// The most highs and lows in one trace: about 160K of bytes in the ROM's signal.
pub const MAX_PULSES: usize = 1 << 24;
/// A ZX81 takes 5.4 ms of silence for the start of a recording.
pub const BREAK: u32 = 17_550;
/// The highs and lows in a burst that LOAD can follow, and the gap that ends one.
const IN_A_BURST: RangeInclusive<u32> = 150..=1000;
const MIN_GAP: u32 = 1300;
/// What the ROM's SAVE gives, near enough that a custom loader would not tell.
const USUAL_CYCLE: RangeInclusive<u32> = 900..=1050;
const USUAL_GAP: RangeInclusive<u32> = 4000..=5600;
/// Fewer bytes than this may look like the ROM's signal by chance.
const MIN_BYTES: usize = 4;
/// The highs and lows of that many stray bytes, at the fewest.
const MAX_STRAY_PULSES: usize = MAX_STRAY_BYTES * 64;

/// A signal being put together: lengths of lows and highs in turn, starting with a low.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    pub lengths: Vec<u32>,
}

store!(struct Trace as stored::Trace { lengths });

impl Trace {
    /// Holds a level for `tstates` more.
    #[inline]
    pub fn push(&mut self, high: bool, tstates: u32) {
        if tstates == 0 {
            return;
        }
        if self.lengths.is_empty() {
            self.lengths.push(0);
        }
        let is_high = self.lengths.len().is_multiple_of(2);
        match self.lengths.last_mut() {
            Some(last) if is_high == high => *last = last.saturating_add(tstates),
            _ => self.lengths.push(tstates),
        }
    }

    /// Takes away the low that it ends in, and gives its length.
    pub fn take_silence(&mut self) -> u32 {
        let is_low = self.lengths.len() % 2 == 1;
        self.lengths.pop_if(|_| is_low).unwrap_or(0)
    }

    /// The recordings in it. A signal that makes programs only upside down is turned over.
    pub fn into_tape(self) -> Tape {
        let upright = sort_out(&self.lengths);
        if !upright.programs().is_empty() {
            return upright;
        }
        let inverted = sort_out(&[&[LEADING_SILENCE], self.lengths.as_slice()].concat());
        let programs = inverted.programs();
        if programs.is_empty() {
            upright
        } else {
            programs.iter().cloned().collect()
        }
    }
}

/// One bit read from the signal.
pub struct Burst {
    pub bit: bool,
    /// The highs and lows that it took, its gap included.
    pub length: usize,
    /// Whether it is just as SAVE would have made it.
    pub is_usual: bool,
}

/// The bit that `pulses` start with, high first, if LOAD would read one there.
pub fn read_burst(pulses: &[u32]) -> Option<Burst> {
    let mut is_usual = true;
    for (before, cycle) in pulses.chunks(2).take(12).enumerate() {
        let (high, low) = (cycle[0], cycle.get(1).copied().unwrap_or(BREAK));
        if !IN_A_BURST.contains(&high) {
            return None;
        }
        if low >= MIN_GAP {
            let count = before + 1;
            let is_last = pulses.len() <= 2 * count;
            return (count >= 3).then_some(Burst {
                bit: count >= 7,
                length: pulses.len().min(2 * count),
                is_usual: is_usual
                    && matches!(count, 4 | 9)
                    && (is_last || USUAL_GAP.contains(&low)),
            });
        }
        if !IN_A_BURST.contains(&low) {
            return None;
        }
        is_usual &= USUAL_CYCLE.contains(&(high + low));
    }
    None
}

/// The whole bytes that a stretch of signal starts with.
struct Reading {
    bytes: Vec<u8>,
    /// For each byte, how many pulses lie before its end.
    ends: Vec<usize>,
    /// How many of the last bytes are just as SAVE would have made them.
    usual: usize,
}

impl Reading {
    fn of(pulses: &[u32]) -> Self {
        let mut reading = Self {
            bytes: Vec::new(),
            ends: Vec::new(),
            usual: 0,
        };
        let mut at = 0;
        loop {
            let (mut byte, mut is_usual) = (0, true);
            for _ in 0..8 {
                let Some(burst) = read_burst(&pulses[at..]) else {
                    return reading;
                };
                byte = byte << 1 | u8::from(burst.bit);
                is_usual &= burst.is_usual;
                at += burst.length;
            }
            reading.bytes.push(byte);
            reading.ends.push(at);
            reading.usual = if is_usual { reading.usual + 1 } else { 0 };
        }
    }
}

/// Makes recordings of lows and highs in turn.
fn sort_out(lengths: &[u32]) -> Tape {
    let mut sorter = Sorter {
        lengths,
        tape: Tape::default(),
        signal: 0..0,
    };
    let mut start = 1;
    while start < lengths.len() {
        let mut lows = (start + 1..lengths.len()).step_by(2);
        let is_full = sorter.tape.tracks().len() >= MAX_TRACKS;
        let end = lows
            .find(|&low| lengths[low] >= BREAK && !is_full)
            .unwrap_or(lengths.len());
        sorter.add(start..end);
        start = end + 1;
    }
    sorter.end_signal();
    sorter.tape
}

struct Sorter<'a> {
    lengths: &'a [u32],
    tape: Tape,
    /// The pulses of no known kind that have not yet been made a track.
    signal: Range<usize>,
}

impl Sorter<'_> {
    /// Takes the pulses between two breaks.
    fn add(&mut self, mut span: Range<usize>) {
        let reading = Reading::of(&self.lengths[span.clone()]);
        let is_all_read = reading.ends.last() == Some(&span.len());
        let mut data = reading.bytes.as_slice();
        if let Some(program) = Program::from_recorded(data) {
            let length = program.recorded_length().min(data.len());
            self.end_signal();
            self.tape.push_program(program, length);
            span.start += reading.ends[length - 1];
            data = &data[length..];
            if span.len() <= MAX_STRAY_PULSES {
                return;
            }
        }
        let silence = self.lengths[span.start - 1];
        if is_all_read && (MIN_BYTES..=reading.usual).contains(&data.len()) {
            self.end_signal();
            let content = Content::Data(data.into());
            self.tape.push(Track { silence, content });
        } else if self.signal.is_empty() || silence >= SECOND {
            self.end_signal();
            self.signal = span;
        } else {
            self.signal.end = span.end;
        }
    }

    fn end_signal(&mut self) {
        let span = std::mem::take(&mut self.signal);
        if !span.is_empty() {
            self.tape.push(Track {
                silence: self.lengths[span.start - 1],
                content: Content::Signal(self.lengths[span].into()),
            });
        }
    }
}
