//! What a recording turned out to hold.

use std::fmt;

use super::bits::{Bit, TICKS};
use super::blocks::Block;
use super::evidence::Evidence;
use super::structure::Flaw;
use crate::tape::Program;

/// The seconds that a cassette's full reel takes to turn once, with some to spare.
const LONGEST_TURN: f64 = 4.0;
/// Data that comes more than this many seconds after something else is no part of it.
const LONGEST_PAUSE: f64 = 20.0;

/// A stretch of a recording, in seconds from its start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub start: f64,
    pub end: f64,
}

impl Place {
    pub(super) fn of(bits: &[Bit]) -> Self {
        let seconds = |bit: Option<&Bit>| bit.map_or(0.0, |bit| f64::from(bit.at) / TICKS);
        Self {
            start: seconds(bits.first()),
            end: seconds(bits.last()),
        }
    }

    pub fn seconds(self) -> f64 {
        self.end - self.start
    }

    pub(super) fn earlier(self, seconds: f64) -> Self {
        Self {
            start: (self.start - seconds).max(0.0),
            end: self.end - seconds,
        }
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [start, end] = [self.start, self.end].map(|seconds| {
            let tenths = (seconds * 10.0).round() as u64;
            format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
        });
        write!(f, "{start}-{end}")
    }
}

/// One program from a recording.
#[derive(Clone, Debug)]
pub struct Found {
    pub program: Program,
    pub place: Place,
    /// The addresses of the bytes that may be wrong, in order.
    pub doubtful: Vec<u16>,
    /// How many more bytes were unclear, but were settled by the rest of the program.
    #[cfg_attr(
        not(feature = "frontend"),
        allow(dead_code, reason = "for `zeddy recover`")
    )]
    pub settled: usize,
    /// How many bytes were still to come when the signal stopped.
    pub missing: usize,
    /// Where it is not as BASIC would have left it. Machine code often is not, by design.
    pub flaws: Vec<Flaw>,
    /// Whether bits were gained or lost at some unknown place.
    pub is_out_of_step: bool,
    /// Whether its name may be misspelt. That is no part of the program.
    pub is_name_unclear: bool,
    /// At how many places samples were lost or repeated.
    pub glitches: usize,
    /// Whether every doubtful byte is at one of those.
    pub(super) is_only_glitched: bool,
    /// How many bits are likely to be wrong.
    pub(super) risk: f32,
    pub(super) evidence: Evidence,
}

impl Found {
    /// Whether there is good reason to believe every byte.
    pub fn is_sound(&self) -> bool {
        self.doubtful.is_empty() && self.missing == 0 && !self.is_out_of_step
    }

    /// Where the bytes from `first` to `last` were heard, if the signal lasted that long.
    #[cfg_attr(
        not(feature = "frontend"),
        allow(dead_code, reason = "for `zeddy recover`")
    )]
    pub fn place_of(&self, first: u16, last: u16) -> Option<Place> {
        let origin = self.program.image.origin();
        let [first, last] = [first, last].map(|address| usize::from(address - origin));
        let before_end = |byte| self.evidence.seconds_from(byte);
        let place = Place {
            start: self.place.end - before_end(first),
            end: self.place.end - before_end(last + 1),
        };
        (first + self.missing <= self.program.image.bytes().len()).then_some(place)
    }

    /// How far it is to be preferred to other readings of its signal. A glitch is in every channel,
    /// so one that seems sound only because its hiss hides a glitch must not win.
    fn merit(&self) -> (Option<usize>, bool) {
        let is_clear = self.is_only_glitched && self.missing == 0 && !self.is_out_of_step;
        (is_clear.then_some(self.glitches), self.is_sound())
    }

    /// Whether both are readings of one signal, and not programs side by side in two channels.
    fn repeats(&self, other: &Self) -> bool {
        let apart = (self.place.start - other.place.start).abs();
        let together = apart < 0.5 && !(self.is_sound() && other.is_sound());
        let is_as_long = self.program.image.bytes().len() == other.program.image.bytes().len();
        // Each turn of a wound tape prints itself faintly on the next, so a program can be heard to
        // start just before it does.
        let is_echo = apart < LONGEST_TURN && self.missing + other.missing > 0;
        let overlap = self.place.overlaps(other.place);
        overlap && together || is_as_long && (overlap || is_echo)
    }
}

/// All that a recording holds, in order.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub programs: Vec<Found>,
    pub blocks: Vec<Block>,
    /// What could not be heard or kept.
    pub losses: Vec<String>,
    /// The length of the recording.
    pub seconds: f64,
}

/// A program with the data that follows it, or data that follows none.
pub struct Entry<'a> {
    /// An index into [`Findings::programs`].
    pub program: Option<usize>,
    pub blocks: &'a [Block],
}

impl Findings {
    /// All that was found, in order.
    pub fn entries(&self) -> Vec<Entry<'_>> {
        let (mut entries, mut rest, mut last) = (Vec::new(), &self.blocks[..], None::<usize>);
        let starts = self.programs.iter().map(|found| found.place.start);
        for (next, start) in starts.chain([f64::INFINITY]).enumerate() {
            let mut blocks;
            (blocks, rest) = rest.split_at(rest.partition_point(|block| block.place.start < start));
            // Data after a program that stops early is the rest of some program, and not for a loader.
            let mut owner = last;
            let mut end = last
                .map(|index| &self.programs[index])
                .filter(|found| found.missing == 0)
                .map(|found| found.place.end);
            while owner.is_some() || !blocks.is_empty() {
                let mut end = end.take().or(blocks
                    .first()
                    .filter(|_| owner.is_none())
                    .map(|first| first.place.start));
                let follows = |block: &&Block| {
                    let follows = end.is_some_and(|end| block.place.start - end < LONGEST_PAUSE);
                    end = Some(block.place.end);
                    follows
                };
                let own;
                (own, blocks) = blocks.split_at(blocks.iter().take_while(follows).count());
                entries.push(Entry {
                    program: owner.take(),
                    blocks: own,
                });
            }
            last = Some(next);
        }
        entries
    }

    /// The best reading of each thing that any track found. The tracks' clock is `delay` seconds
    /// ahead of the recording's.
    pub(super) fn merged(tracks: impl Iterator<Item = Self>, delay: f64) -> Self {
        let (mut programs, mut blocks, mut best) = (Vec::new(), Vec::new(), Self::default());
        for track in tracks {
            programs.extend(track.programs);
            blocks.extend(track.blocks);
        }
        programs.sort_by(|a, b| b.merit().cmp(&a.merit()).then(a.risk.total_cmp(&b.risk)));
        for found in programs {
            if !best.programs.iter().any(|kept| kept.repeats(&found)) {
                best.programs.push(found);
            }
        }
        for block in blocks {
            let programs = best.programs.iter().map(|found| found.place);
            let mut kept = programs.chain(best.blocks.iter().map(|kept| kept.place));
            if !kept.any(|kept| kept.overlaps(block.place)) {
                best.blocks.push(block);
            }
        }
        (best.programs).sort_by(|a, b| a.place.start.total_cmp(&b.place.start));
        let programs = best.programs.iter_mut().map(|found| &mut found.place);
        for place in programs.chain(best.blocks.iter_mut().map(|block| &mut block.place)) {
            *place = place.earlier(delay);
        }
        best
    }
}
