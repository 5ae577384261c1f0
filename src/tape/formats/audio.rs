//! A tape as sound, for a real machine to hear.
//!
//! The bursts swing to both sides of a silent middle. So the sound has no offset for a coupling
//! capacitor to turn into a hump, and it loads just as well from a player that turns it over.

use std::io::Cursor;

use flacenc::bitsink::ByteSink;
use flacenc::component::BitRepr;
use flacenc::error::{SourceError, Verify};
use flacenc::source::{Fill, Source};

use crate::basic::Family;
use crate::tape::signal::{SECOND, Timing};
use crate::tape::trace::BREAK;
use crate::tape::{Content, Pulse, Tape, Unfit};

const RATE: u32 = 44_100;
/// A ZX81 wants all that a headphone socket can give, less room for its filter to overshoot.
const LOUDNESS: i8 = 120;
/// Both sides of a C120.
const MOST_MINUTES: u32 = 120;

/// The sound of `tape` at `rate` samples a second: 1, -1, or 0 in silence.
pub fn samples(tape: &Tape, rate: u32) -> impl Iterator<Item = i8> {
    let levels = tape.tracks().iter().flat_map(|track| {
        let swing = match track.content {
            Content::Signal(_) => BREAK,
            _ => Timing::of(Family::Zx81).high,
        };
        let mut was_high = false;
        track.pulses().flat_map(move |Pulse { high, tstates }| {
            match (std::mem::replace(&mut was_high, high), high) {
                (_, true) => [(1, tstates), (0, 0)],
                (true, false) => [(-1, tstates.min(swing)), (0, tstates.saturating_sub(swing))],
                (false, false) => [(0, tstates), (0, 0)],
            }
        })
    });
    // Each edge goes to the nearest sample, counted from the start so that no error builds up.
    let (mut tstates, mut given) = (0u128, 0);
    levels
        .chain([(0, SECOND)])
        .flat_map(move |(level, length)| {
            tstates += u128::from(length) * u128::from(rate);
            let due = (tstates + u128::from(SECOND / 2)) / u128::from(SECOND);
            std::iter::repeat_n(level, (due - std::mem::replace(&mut given, due)) as usize)
        })
}

/// The samples for a file. Eight bits are all that a square wave needs.
fn file_samples(tape: &Tape) -> Result<impl Iterator<Item = i8>, Unfit> {
    let mut seconds = 0.0;
    for track in tape.tracks() {
        seconds += track.seconds();
        if seconds > f64::from(MOST_MINUTES * 60) {
            return Err(Unfit::TooLong(MOST_MINUTES));
        }
    }
    Ok(samples(tape, RATE).map(|level| level * LOUDNESS))
}

pub fn write_wav(tape: &Tape) -> Result<Vec<u8>, Unfit> {
    let mut samples = file_samples(tape)?;
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 8,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    hound::WavWriter::new(&mut file, spec)
        .and_then(|mut writer| {
            samples.try_for_each(|sample| writer.write_sample(sample))?;
            writer.finalize()
        })
        .expect("memory takes any write");
    Ok(file.into_inner())
}

pub fn write_flac(tape: &Tape) -> Result<Vec<u8>, Unfit> {
    let config = flacenc::config::Encoder::default()
        .into_verified()
        .expect("the default is valid");
    let source = FlacSource(file_samples(tape)?);
    let stream = flacenc::encode_with_fixed_block_size(&config, source, config.block_size);
    let mut file = ByteSink::new();
    stream
        .expect("the samples are in range")
        .write(&mut file)
        .expect("memory takes any write");
    Ok(file.into_inner())
}

struct FlacSource<I>(I);

impl<I: Iterator<Item = i8>> Source for FlacSource<I> {
    fn channels(&self) -> usize {
        1
    }

    fn bits_per_sample(&self) -> usize {
        8
    }

    fn sample_rate(&self) -> usize {
        RATE as usize
    }

    fn read_samples<F: Fill>(&mut self, most: usize, into: &mut F) -> Result<usize, SourceError> {
        let mut block: Vec<i32> = self.0.by_ref().take(most).map(i32::from).collect();
        // A short last block would be declared as the least size, which some readers refuse.
        block.resize(block.len().next_multiple_of(most), 0);
        into.fill_interleaved(&block)?;
        Ok(block.len())
    }
}
