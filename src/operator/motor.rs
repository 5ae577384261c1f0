//! Starting and stopping the tape.
//!
//! Neither machine can work a motor, so a person presses PLAY when the program is listening. A
//! loader shows that by reading the tape port far more often than any picture or keyboard needs.

use serde::{Deserialize, Serialize};

use super::run::TICK;
use super::{LoadMode, Operator};

/// Reads in a tick that start the tape. A picture takes at most one or two for each of its 157 lines,
/// and has the NMI generator on in one tick of any three.
const READS_TO_START: u64 = 200;
const TICKS_TO_START: u8 = 3;
/// Reads in a tick that keep it going, and the ticks with fewer after which it stops.
const READS_TO_GO_ON: u64 = 20;
const TICKS_TO_STOP: u8 = 50;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Key {
    #[default]
    Stop,
    /// It plays until it is stopped, or ends.
    Play,
    /// It plays for as long as a custom loader listens.
    PlayForLoader,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Motor {
    key: Key,
    /// The machine's count at the last tick.
    port_reads: u64,
    /// Ticks in a row in which the machine has listened, and in which it has not.
    listening: u8,
    deaf: u8,
}

impl Motor {
    /// Whether the machine is reading the port as only a loader does.
    pub fn is_heard(&self) -> bool {
        self.listening > 0
    }
}

impl Operator {
    /// Whether the tape is playing.
    pub(crate) fn is_tape_playing(&self) -> bool {
        self.cassette.motor.key != Key::Stop
    }

    /// Whether a tape is playing or recording.
    pub(crate) fn is_tape_moving(&self) -> bool {
        self.is_tape_playing() || self.saving.is_recording()
    }

    /// Whether the machine is loading or saving by pulses although the user has not asked to wait
    /// for them. It should then be run at full speed.
    pub(crate) fn is_tape_hurried(&self) -> bool {
        let is_wanted = self.cassette.motor.key == Key::PlayForLoader || self.cassette.is_loading();
        self.config.load == LoadMode::Instant
            && (self.is_tape_playing() && is_wanted || self.saving.is_recording())
    }

    /// Starts or stops the tape.
    pub(crate) fn play_tape(&mut self, play: bool) {
        self.cassette.motor.key = if play { Key::Play } else { Key::Stop };
        if play {
            self.feed_ear();
        } else {
            self.cassette.deck.back_up();
        }
    }

    /// LOAD has ended. What follows without a proper pause is for the program to read at once.
    pub(super) fn hand_tape_to_program(&mut self) {
        let next = self.deck().ahead().first();
        if next.is_some_and(|track| track.program().is_none()) {
            (self.cassette.motor.key, self.cassette.motor.deaf) = (Key::PlayForLoader, 0);
            self.feed_ear();
        } else {
            self.play_tape(false);
        }
        // The next listener is a new one, even if it takes over with no break.
        self.cassette.motor.listening = 0;
    }

    pub(super) fn tick_deck(&mut self) {
        let total = self.machine.usage().port_reads;
        let is_slow = self.machine.signals().nmi_generator;
        let is_served = self.cassette.is_loading() && self.rom.profile.is_some();
        let is_expected = self.cassette.is_loading() && !is_served;
        let motor = &mut self.cassette.motor;
        let reads = total.saturating_sub(std::mem::replace(&mut motor.port_reads, total));
        let count = |ticks: u8, goes_on: bool| if goes_on { ticks.saturating_add(1) } else { 0 };
        motor.listening = count(motor.listening, reads >= READS_TO_START && !is_slow);
        // A driver that reads the port for each line of its picture is no loader either.
        let has_picture = is_slow || motor.deaf > 0 && reads < READS_TO_START;
        motor.deaf = count(motor.deaf, reads < READS_TO_GO_ON || has_picture);
        let Motor {
            key,
            listening,
            deaf,
            ..
        } = *motor;
        match key {
            Key::Stop if listening == TICKS_TO_START && !is_served => {
                self.cassette.motor.key = Key::PlayForLoader;
                if self.deck().at_end() {
                    self.find_more_pulses();
                }
            }
            Key::PlayForLoader if deaf >= TICKS_TO_STOP => self.play_tape(false),
            // This is the only sign that an unknown ROM's LOAD has ended.
            Key::Stop if deaf > TICKS_TO_STOP && is_expected && self.deck().progress() > 0.0 => {
                self.finish_loading()
            }
            _ => {}
        }
        self.feed_ear();
    }

    /// Keeps the wire supplied with pulses until after the next tick.
    fn feed_ear(&mut self) {
        let now = self.machine.now();
        while self.is_tape_playing() && self.machine.ear().fed_until() < now + 2 * TICK {
            match self.cassette.deck.next_pulse() {
                Some(pulse) => self.machine.ear().feed(now, pulse.high, pulse.tstates),
                None => self.cassette.motor.key = Key::Stop,
            }
        }
    }
}
