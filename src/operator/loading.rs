//! Working the cassette player for the ROM's LOAD.

use serde::{Deserialize, Serialize};

use super::profile::Event;
use super::run::TICK;
use super::{LoadMode, Operator};
use crate::basic::{Family, INVERSE};
use crate::tape::{Deck, Tape};

const LONGEST_NAME: usize = 127;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Cassette {
    pub deck: Deck,
    /// The ROM is in LOAD.
    loading: bool,
    playing: bool,
}

impl Cassette {
    pub fn new(tape: Tape) -> Self {
        Self {
            deck: Deck::new(tape),
            ..Self::default()
        }
    }
}

impl Operator {
    /// The cassette player.
    pub fn deck(&self) -> &Deck {
        &self.cassette.deck
    }

    /// Puts another tape in the player. The machine goes on as it is.
    pub fn insert_tape(&mut self, tape: Tape) {
        let loading = self.cassette.loading;
        self.cassette = Cassette::new(tape);
        self.play_tape(loading);
        self.cassette.loading = loading;
    }

    /// Sets how LOAD gets its bytes from now on.
    pub fn set_load_mode(&mut self, mode: LoadMode) {
        self.config.load = mode;
    }

    /// Whether the tape is moving.
    pub fn is_tape_playing(&self) -> bool {
        self.cassette.playing
    }

    /// Starts or stops the tape.
    pub fn play_tape(&mut self, play: bool) {
        self.cassette.playing = play;
        self.tick_deck();
    }

    /// The ROM is about to listen for a program.
    pub(super) fn start_loading(&mut self) {
        self.cassette.loading = true;
        let done = self
            .watched(Event::TapeDone)
            .filter(|_| self.config.load == LoadMode::Instant);
        let Some(done) = done else {
            return self.play_tape(true);
        };
        let name = self.name_to_load();
        if let Some(program) = self.cassette.deck.take_program(name.as_deref()) {
            self.machine
                .poke_all(program.image.origin(), program.image.bytes());
            self.machine.cpu_mut().pc = done;
            self.finish_loading();
        }
    }

    /// The ROM has left LOAD or SAVE by the usual way.
    pub(super) fn finish_loading(&mut self) {
        if self.cassette.loading {
            self.stop_loading();
            self.program_has_loaded();
        }
    }

    /// The ROM is not in LOAD, or no longer.
    pub(super) fn stop_loading(&mut self) {
        if std::mem::take(&mut self.cassette.loading) {
            self.play_tape(false);
        }
    }

    /// The name that a ZX81 was asked for, with its end mark.
    fn name_to_load(&self) -> Option<Vec<u8>> {
        let start = self.machine.cpu().de;
        if self.family() == Family::Zx80 || start >= 0x8000 {
            return None;
        }
        let codes = self.machine.peek_range(start..start + LONGEST_NAME as u16);
        codes
            .split_inclusive(|code| code & INVERSE != 0)
            .next()
            .map(<[u8]>::to_vec)
    }

    /// Keeps the wire supplied with pulses until after the next tick.
    pub(super) fn tick_deck(&mut self) {
        let now = self.machine.now();
        while self.cassette.playing && self.machine.ear().fed_until() < now + 2 * TICK {
            match self.cassette.deck.next_pulse() {
                Some(pulse) => self.machine.ear().feed(now, pulse.high, pulse.tstates),
                None => self.cassette.playing = false,
            }
        }
    }
}
