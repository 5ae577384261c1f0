//! Putting bits back in step after a dropout.
//!
//! A 1 takes longer than a 0, so the length of a hole does not say how many bits it held, and one
//! too many spoils every byte after it. The next landmark whose address is known does say: the end
//! of a line, a row of the display, or the end of the block.

use std::ops::{Range, RangeInclusive};

use super::bits::{self, Bit, heard, stops_at};
use super::draft::Draft;
use super::structure::{LAST_LINE, ROW};
use crate::basic::{END_OF_VARIABLES, FULL_DISPLAY, Family, NEWLINE};

/// Doubtful bits with fewer sure ones than this between them are in one hole.
const BRIDGE: usize = 4;
/// The bits to either side of a hole that its timing is judged by.
const NEIGHBOURS: usize = 48;
/// How much longer a 1 takes than a 0, by the ROMs' timing.
const USUAL_RATIO: f32 = 1.59;

/// The runs of doubtful bits that have a sure bit on either side.
pub fn holes(bits: &[Bit]) -> Vec<Range<usize>> {
    let mut holes: Vec<Range<usize>> = Vec::new();
    for at in (0..bits.len()).filter(|&at| bits[at].is_doubtful()) {
        match holes.last_mut() {
            Some(hole) if at < hole.end + BRIDGE || !heard(&bits[hole.end..at]) => {
                hole.end = at + 1
            }
            _ => holes.push(at..at + 1),
        }
    }
    holes.retain(|hole| hole.start > 0 && hole.end < bits.len());
    holes
}

/// How long bits take, in ticks.
pub struct Pace {
    ratio: f32,
}

impl Pace {
    pub fn of(bits: &[Bit]) -> Self {
        let mean = |one: bool| {
            let times = || clear_times(bits).filter(move |time| time.0 == one);
            times().map(|time| f64::from(time.1)).sum::<f64>() / times().count() as f64
        };
        let ratio = (mean(true) / mean(false)) as f32;
        Self {
            ratio: if ratio > 1.0 { ratio } else { USUAL_RATIO },
        }
    }

    /// The length of a hole, counted in 0s. It is timed from the sure bit before it.
    pub fn length(&self, bits: &[Bit], hole: &Range<usize>) -> Option<f32> {
        let before = &bits[hole.start.saturating_sub(NEIGHBOURS)..hole.start];
        let after = &bits[hole.end..bits.len().min(hole.end + NEIGHBOURS)];
        let times = clear_times(before).chain(clear_times(after));
        let (zeros, ticks) = times.fold((0.0, 0.0), |(zeros, ticks), (one, time)| {
            (zeros + self.of_bit(one), ticks + time)
        });
        let (last, next) = (before.last()?, after.first()?);
        let span = next.at.checked_sub(last.at)? as f32;
        (ticks > 0.0).then(|| span * zeros / ticks - self.of_bit(last.one))
    }

    /// The length of a bit, counted in 0s.
    pub fn of_bit(&self, one: bool) -> f32 {
        if one { self.ratio } else { 1.0 }
    }
}

/// The value and the duration of each bit that was clearly heard from start to end.
fn clear_times(bits: &[Bit]) -> impl Iterator<Item = (bool, f32)> {
    let clear = |pair: &&[Bit]| heard(pair) && !pair.iter().any(Bit::is_doubtful);
    let time = |pair: &[Bit]| (pair[0].one, pair[1].at.saturating_sub(pair[0].at) as f32);
    bits.windows(2).filter(clear).map(time)
}

struct Hole {
    bits: Range<usize>,
    /// How many more bits than that it could have held.
    room: RangeInclusive<isize>,
    gain: isize,
}

/// Gives each hole the number of bits that brings the landmarks after it to their addresses.
pub fn put_in_step(draft: &mut Draft) {
    let pace = Pace::of(&draft.bits);
    let measure = |bits: Range<usize>| {
        let length = pace.length(&draft.bits, &bits)?;
        let (slack, count) = (0.4 + 0.02 * length, bits.len() as isize);
        let fewest = ((length - slack) / pace.ratio).ceil() as isize - count;
        let most = (length + slack) as isize - count;
        let room = fewest.clamp(-count, 0)..=most.max(0);
        Some(Hole {
            bits,
            room,
            gain: 0,
        })
    };
    let mut holes: Vec<Hole> = holes(&draft.bits).into_iter().filter_map(measure).collect();
    if holes.is_empty() {
        return;
    }
    let mut map = Map::new(draft);
    // The holes in `open` lie between the last landmark and here.
    let (mut open, mut room, mut gained) = (0..0, 0..=0, 0);
    for at in 0..draft.bits.len() {
        while let Some(hole) = holes.get(open.end).filter(|hole| hole.bits.end <= at) {
            room = room.start() + hole.room.start()..=room.end() + hole.room.end();
            open.end += 1;
        }
        if let Some(mut gain) = map.landmark(at, at as isize + gained, &room) {
            gained += gain;
            let mut suspects: Vec<&mut Hole> = holes[open.clone()].iter_mut().collect();
            suspects.sort_by_key(|hole| std::cmp::Reverse(hole.bits.len()));
            for hole in suspects {
                hole.gain = gain.clamp(*hole.room.start(), *hole.room.end());
                gain -= hole.gain;
            }
            (open, room) = (open.end..open.end, 0..=0);
        }
    }
    let (mut bits, mut copied) = (Vec::new(), 0);
    for hole in &holes {
        bits.extend(&draft.bits[copied..hole.bits.start]);
        copied = hole.bits.start;
        // What was read in a hole of the wrong size, or in mere noise, is worth nothing.
        let inside = &draft.bits[hole.bits.clone()];
        if hole.gain != 0 || inside.len() > 8 && !heard(inside) {
            let count = inside.len().saturating_add_signed(hole.gain);
            bits.resize(bits.len() + count, Bit::default());
            copied = hole.bits.end;
        }
    }
    bits.extend(&draft.bits[copied..]);
    draft.bits = bits;
}

/// Where landmarks should be, in bits from the start of the block.
struct Map<'a> {
    draft: &'a Draft,
    /// The NEWLINE of the current ZX81 line.
    line_end: isize,
    program: Range<isize>,
    /// Empty unless the display file is a full one.
    display: Range<isize>,
    last_byte: isize,
}

impl<'a> Map<'a> {
    fn new(draft: &'a Draft) -> Self {
        let layout = draft.family.layout();
        let place = |address: usize| draft.place(address) as isize;
        let (program_end, vars) = (draft.word(layout.program_end), draft.word(layout.vars));
        let is_full = vars == program_end + FULL_DISPLAY;
        Self {
            draft,
            line_end: place(layout.program + 3 + draft.word(layout.program + 2)),
            program: place(layout.program)..place(program_end),
            display: place(program_end)..place(if is_full { vars } else { program_end }),
            last_byte: draft.claimed_bits() as isize - 8,
        }
    }

    /// If a landmark starts at bit `at`, which would now come at `place`: how many bits are to be
    /// gained before it. That must be within `room`.
    fn landmark(&mut self, at: usize, place: isize, room: &RangeInclusive<isize>) -> Option<isize> {
        let bits = &self.draft.bits;
        let byte = |ahead: usize| bits::byte(bits, at + 8 * ahead);
        let to = |wanted: isize| Some(wanted - place).filter(|gain| room.contains(gain));
        if byte(0) == END_OF_VARIABLES {
            // A third of all files have a byte too many, and recordings are made from them.
            let is_last = [8, 16].map(|after| stops_at(bits, at + after)) != [false; 2];
            return to(self.last_byte).filter(|_| is_last);
        }
        if byte(0) != NEWLINE || !heard(bits.get(at..at + 8)?) {
            return None;
        }
        let number = usize::from(u16::from_be_bytes([byte(1), byte(2)]));
        let length = bits::word(bits, at + 24);
        let starts_line = (1..=LAST_LINE).contains(&number)
            && match self.draft.family {
                Family::Zx81 => length > 1 && byte(4 + length) == NEWLINE,
                Family::Zx80 => number < 0x1000 && byte(3) >= 0xE6,
            };
        let row = 8 * ROW as isize;
        let is_row =
            byte(ROW) == NEWLINE || at >= 8 * ROW && bits::byte(bits, at - 8 * ROW) == NEWLINE;
        let nearest_row = self.display.start + (place - self.display.start + row / 2) / row * row;
        let ends_program = byte(1) == NEWLINE || self.draft.family == Family::Zx80;

        let gain = if starts_line && self.program.contains(&place) {
            let in_step = [place / 8 * 8, place / 8 * 8 + 8].map(to);
            let nearest = in_step.into_iter().flatten().min_by_key(|gain| gain.abs());
            let by_length = to(self.line_end).filter(|_| self.draft.family == Family::Zx81);
            by_length.or(nearest)?
        } else if let Some(gain) = to(self.program.end - 8).filter(|_| ends_program) {
            gain
        } else if is_row && self.display.contains(&nearest_row) {
            to(nearest_row)?
        } else if self.draft.family == Family::Zx81 && number <= LAST_LINE {
            // The next line may run into a hole, so that only this one's length vouches for it.
            to(self.line_end)?
        } else {
            return None;
        };
        self.line_end = place + gain + 8 * (4 + length) as isize;
        Some(gain)
    }
}
