//! A cassette player: a tape, and how far it has been played.

use super::playback::Position;
use super::stored;
use super::{Program, Pulse, Tape, Track};
use crate::stored::store;

/// A tape in a player. Pulses are made as they are asked for, so a deck stays small.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deck {
    tape: Tape,
    /// The track under the head.
    index: usize,
    position: Position,
}

store!(struct Deck as stored::Deck { tape, index, position });

impl Deck {
    /// A player with `tape` in it, rewound.
    pub fn new(tape: Tape) -> Self {
        Self {
            tape: tape.bare(),
            ..Self::default()
        }
    }

    /// The tape in it.
    pub fn tape(&self) -> &Tape {
        &self.tape
    }

    /// The track under the head, and those after it.
    pub fn ahead(&self) -> &[Track] {
        self.tape.tracks().get(self.index..).unwrap_or_default()
    }

    /// Plays on by one pulse, or gives `None` at the end of the tape.
    pub fn next_pulse(&mut self) -> Option<Pulse> {
        loop {
            let track = self.tape.tracks().get(self.index)?;
            let pulse = self.position.advance(track);
            if pulse.is_none() || self.position.is_at_end(track) {
                self.skip();
            }
            if pulse.is_some() {
                return pulse;
            }
        }
    }

    /// Winds to the start of the next program that is `wanted`, which may be the one under the
    /// head. If there is none, the tape stays where it is.
    pub fn cue(&mut self, wanted: impl Fn(&Program) -> bool) -> Option<Program> {
        let mut ahead = self.ahead().iter().enumerate();
        let (distance, program) = ahead.find_map(|(distance, track)| {
            Some((
                distance,
                track.program().filter(|program| wanted(program))?.clone(),
            ))
        })?;
        self.wind_to(self.index + distance);
        Some(program)
    }

    /// Winds on past the track under the head.
    pub fn skip(&mut self) {
        self.wind_to(self.index.saturating_add(1));
    }

    /// Winds back to the start of the track, if only its leading silence has been played.
    pub(crate) fn back_up(&mut self) {
        if self.position.is_before_data() {
            self.wind_to(self.index);
        }
    }

    /// Whether everything has been played.
    pub fn at_end(&self) -> bool {
        self.ahead().is_empty()
    }

    /// The share of the tape's bytes that has been played, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let size = |tracks: &[Track]| tracks.iter().map(Track::size).sum::<usize>() as f32;
        let Some(track) = self.ahead().first() else {
            return 1.0;
        };
        let left = size(self.ahead()) - self.position.progress(track) as f32;
        (1.0 - left / size(self.tape.tracks()).max(1.0)).clamp(0.0, 1.0)
    }

    /// Winds back to the start of the tape.
    pub fn rewind(&mut self) {
        self.wind_to(0);
    }

    fn wind_to(&mut self, index: usize) {
        self.index = index;
        self.position = Position::default();
    }
}
