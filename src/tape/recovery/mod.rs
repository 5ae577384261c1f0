//! Getting programs back from recordings of cassettes, however worn.
//!
//! ```text
//! audio -> band -> speed -> bits -----> search ----> slips --------> structure, guess -> mend
//! samples  tone    steady   trellis     where blocks  landmarks       doubtful bits       the
//!                           certainty   start         bits in step    settled             verdict
//! ```
//!
//! Every bit carries its certainty to the end. The format has no checksum, so that is the only
//! ground for calling a program sound, and a bit that was clearly heard is never changed.

mod audio;
mod band;
mod bits;
mod draft;
mod found;
mod guess;
mod landmarks;
mod listener;
mod mend;
mod search;
mod slips;
mod speed;
mod structure;
#[cfg(test)]
mod tests;
mod trellis;

use std::io;

use symphonia::core::io::MediaSource;

pub(super) use audio::Audio;
use audio::{HIGHEST_RATE, LOWEST_RATE, MOST_CHANNELS, MOST_HOURS};
pub use found::{Findings, Found, Place};

/// Why a recording could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what it means")]
pub enum Error {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a WAV or FLAC recording")]
    NotAudio,
    #[error("the recording cannot be read ({0})")]
    Unreadable(String),
    #[error(
        "its samples are compressed in a way that is not read here: save it as plain PCM or FLAC"
    )]
    Compressed,
    #[error(
        "its header says that it holds no sound; if the recorder crashed, `sox --ignore-length` can mend that"
    )]
    Empty,
    #[error("it has {0} samples a second, and a recording needs {LOWEST_RATE} to {HIGHEST_RATE}")]
    Rate(u32),
    #[error("it has {0} channels, and a recording needs 1 to {MOST_CHANNELS}")]
    Channels(usize),
    #[error("it plays for over {MOST_HOURS} hours, which is too long for a recording")]
    TooLong,
    #[error("no ZX80 or ZX81 program can be heard in it")]
    NoProgram,
}

/// Finds the programs in a WAV or FLAC recording, in one pass. `progress` is told now and then what
/// share of it has been heard, from 0 to 1.
pub fn recover(source: Box<dyn MediaSource>, progress: impl FnMut(f64)) -> Result<Findings, Error> {
    listener::listen(Audio::open(source)?, progress)
}

/// Finds the programs in bytes that come with a mask of their doubtful bits. A byte that is all
/// doubtful is not heard at all.
#[cfg(any(fuzzing, test))]
pub fn from_bits(bytes: &[[u8; 2]]) -> Findings {
    let silence = [[0, 0xFF]; 8];
    let (mut bits, mut at) = (Vec::new(), 0);
    for &[byte, doubts] in [&silence, bytes, &silence].into_iter().flatten() {
        for (one, is_doubtful) in super::signal::bits(&[byte]).zip(super::signal::bits(&[doubts])) {
            let certainty = if is_doubtful { doubts % 8 } else { u8::MAX };
            let strength = if doubts == 0xFF { 0 } else { 40 };
            bits.push(bits::Bit {
                at,
                one,
                certainty,
                strength,
            });
            at += if one { 80 } else { 50 };
        }
    }
    let mut findings = Findings::default();
    search::programs(&bits, bits.len(), &mut findings);
    findings
}
