//! A cassette player: a tape, and how far it has been played.

use serde::{Deserialize, Serialize};

use super::signal::Position;
use super::{Program, Pulse, Tape};

/// A tape in a player. Pulses are made as they are asked for, so a deck stays small.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deck {
    tape: Tape,
    /// The program under the head.
    index: usize,
    position: Position,
}

impl Deck {
    pub fn new(tape: Tape) -> Self {
        Self {
            tape,
            ..Self::default()
        }
    }

    pub fn tape(&self) -> &Tape {
        &self.tape
    }

    /// Plays on by one pulse, or gives `None` at the end of the tape.
    pub fn next_pulse(&mut self) -> Option<Pulse> {
        let program = self.tape.programs().get(self.index)?;
        let pulse = self.position.advance(program);
        if self.position.bytes() >= program.recorded_length() {
            self.wind_to(self.index + 1);
        }
        pulse
    }

    /// Winds on past the next whole program called `name`, or of any name, and gives it. If there
    /// is none before the end, the tape stays where it is.
    pub fn take_program(&mut self, name: Option<&[u8]>) -> Option<Program> {
        let first = self
            .index
            .saturating_add(usize::from(!self.position.is_before_data()));
        let mut ahead = self.tape.programs().iter().enumerate().skip(first);
        let (index, program) =
            ahead.find(|(_, program)| name.is_none_or(|name| program.answers_to(name)))?;
        let program = program.clone();
        self.wind_to(index + 1);
        Some(program)
    }

    pub fn at_end(&self) -> bool {
        self.index >= self.tape.programs().len()
    }

    /// The share of the tape's bytes that has been played, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let lengths = || self.tape.programs().iter().map(Program::recorded_length);
        let played = lengths().take(self.index).sum::<usize>() + self.position.bytes();
        match lengths().sum::<usize>() {
            0 => 1.0,
            total => played as f32 / total as f32,
        }
    }

    pub fn rewind(&mut self) {
        self.wind_to(0);
    }

    fn wind_to(&mut self, index: usize) {
        self.index = index;
        self.position = Position::default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basic::{Family, Image};

    fn program(title: &str, family: Family) -> Program {
        Program::named(title, Image::from_program(family, &[], 1).unwrap())
    }

    /// Counts the pulses between gaps, as a loader does.
    fn listen(deck: &mut Deck) -> Vec<u8> {
        let (mut bits, mut pulses) = (Vec::new(), 0);
        while let Some(pulse) = deck.next_pulse() {
            pulses += u8::from(pulse.high);
            if pulse.tstates > 4000 && pulses > 0 {
                assert!(pulses == 4 || pulses == 9, "a burst of {pulses}");
                bits.push(u8::from(std::mem::take(&mut pulses) == 9));
            }
        }
        bits.chunks(8)
            .map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit))
            .collect()
    }

    #[test]
    fn a_zx81_program_plays_as_silence_then_name_then_memory() {
        let program = program("ab", Family::Zx81);
        let mut deck = Deck::new(program.clone().into());
        assert_eq!(
            deck.next_pulse(),
            Some(Pulse {
                high: false,
                tstates: 5 * 3_250_000
            })
        );
        assert_eq!(deck.progress(), 0.0);
        assert_eq!(
            listen(&mut deck),
            [&[0x26, 0xA7], program.image.bytes()].concat()
        );
        assert!(deck.at_end());
        assert_eq!(deck.progress(), 1.0);
    }

    #[test]
    fn a_zx80_program_has_no_name() {
        let program = program("ab", Family::Zx80);
        assert_eq!(
            listen(&mut Deck::new(program.clone().into())),
            program.image.bytes()
        );
    }

    #[test]
    fn taking_a_program_winds_on_and_never_back() {
        let [a, b, c] = ["A", "B", "C"].map(|title| program(title, Family::Zx81));
        let mut deck = Deck::new([&a, &b, &c].into_iter().cloned().collect());
        assert_eq!(deck.take_program(Some(&[0xA7])), Some(b));
        assert_eq!(deck.take_program(Some(&a.name)), None);
        assert_eq!(deck.take_program(None), Some(c));
        assert!(deck.at_end());
        deck.rewind();
        assert_eq!(deck.take_program(None), Some(a));
    }

    #[test]
    fn a_program_that_has_started_to_play_is_missed() {
        let [a, b] = ["A", "B"].map(|title| program(title, Family::Zx81));
        let mut deck = Deck::new([a, b.clone()].into_iter().collect());
        deck.next_pulse();
        deck.next_pulse();
        assert_eq!(deck.take_program(None), Some(b));
    }
}
