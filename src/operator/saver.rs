//! The saver: keeping what is saved, whether copied from memory at the ROM's SAVE or heard at the MIC
//! socket. It only collects recordings. The host takes them and writes the files.

use strum::{EnumString, VariantNames};

use super::notice::Notices;
use super::stored;
use crate::machine::{CLOCK_HZ, MicEdge};
use crate::stored::store;
use crate::tape::{Format, Program, Recorder, Tape};

/// How many of the latest recordings LOAD can find without their files.
const MAX_REMEMBERED: usize = 16;
/// How many recordings may wait to be written. A program that makes more is saving in a loop.
const MAX_UNWRITTEN: usize = 100;

/// The kind of file for a recording that is not one plain program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantNames)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum RecordAs {
    /// The exact pulses.
    #[default]
    Tzx,
    /// Their sound.
    Wav,
}

impl RecordAs {
    pub fn format(self) -> Format {
        match self {
            Self::Tzx => Format::Tzx,
            Self::Wav => Format::Wav,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Saver {
    recorder: Recorder,
    format: RecordAs,
    /// The ROM is in SAVE, and sending pulses.
    is_in_rom: bool,
    /// When the ROM's SAVE last ended.
    last_save: Option<u64>,
    /// The latest recordings, oldest first.
    remembered: Vec<Tape>,
    unwritten: Vec<Tape>,
}

impl Saver {
    pub fn is_recording(&self) -> bool {
        self.is_in_rom || self.recorder.is_recording()
    }

    /// The latest recordings, oldest first.
    pub fn remembered(&self) -> &[Tape] {
        &self.remembered
    }

    pub fn take_unwritten(&mut self) -> Vec<Tape> {
        std::mem::take(&mut self.unwritten)
    }

    pub fn format(&self) -> Format {
        self.format.format()
    }

    /// Keeps all that is heard, whether or not it looks like data.
    #[cfg(feature = "frontend")]
    pub fn keep_all(&mut self, format: RecordAs) {
        (self.format, self.recorder.keeps_all) = (format, true);
    }

    /// The ROM is about to record. `program` is given if it may be saved at once, and the result
    /// says whether it has been.
    pub fn on_save(&mut self, now: u64, program: Option<Program>, notices: &mut Notices) -> bool {
        // A program that saves in a loop must take the time, or it would fill the disk.
        let is_loop = (self.last_save).is_some_and(|last| now.saturating_sub(last) < CLOCK_HZ);
        let Some(program) = program.filter(|_| !is_loop) else {
            self.is_in_rom = true;
            return false;
        };
        self.last_save = Some(now);
        self.keep(Some(program.into()), notices);
        true
    }

    /// The ROM has left LOAD or SAVE by the usual way. Returns whether it was sending pulses.
    pub fn on_tape_done(&mut self, now: u64) -> bool {
        if self.is_in_rom {
            self.last_save = Some(now);
        }
        self.is_in_rom
    }

    /// Takes the edges since the last call. While `is_loading`, they are only a loader's stripes.
    pub fn hear(&mut self, now: u64, edges: Vec<MicEdge>, is_loading: bool, notices: &mut Notices) {
        for edge in edges {
            if let take @ Some(_) = self.recorder.hear(edge.at, edge.high) {
                self.keep(take, notices);
            }
        }
        if is_loading {
            self.recorder.discard();
        }
        let take = self.recorder.wait(now);
        self.keep(take, notices);
    }

    /// Nothing more is being saved.
    pub fn finish(&mut self, now: u64, notices: &mut Notices) {
        self.is_in_rom = false;
        let take = self.recorder.finish(now);
        self.keep(take, notices);
    }

    fn keep(&mut self, take: Option<Tape>, notices: &mut Notices) {
        let Some(tape) = take else {
            return;
        };
        self.remembered.push(tape.clone());
        let surplus = self.remembered.len().saturating_sub(MAX_REMEMBERED);
        self.remembered.drain(..surplus);
        self.unwritten.truncate(MAX_UNWRITTEN - 1);
        self.unwritten.push(tape);
        if self.unwritten.len() == MAX_UNWRITTEN - 1 {
            notices.warn("the program keeps saving: of any more recordings, only the last is kept");
        }
    }
}

store!(enum RecordAs as stored::RecordAs { Tzx, Wav });
// Opening a snapshot must not write files.
store!(struct Saver as stored::Saving {
    recorder, format, is_in_rom, last_instant: last_save, remembered; default unwritten
});
