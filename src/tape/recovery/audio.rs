//! WAV and FLAC files, read a packet at a time.

use std::io::ErrorKind;

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::codecs::audio::well_known::CODEC_ID_FLAC;
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};

use super::Error;

/// Below this the pulses cannot be told from their own aliases.
pub const LOWEST_RATE: u32 = 8_000;
pub const HIGHEST_RATE: u32 = 768_000;
pub const MOST_CHANNELS: usize = 8;
/// A few megabytes of FLAC can hold years of silence.
pub const MOST_HOURS: u64 = 24;

pub struct Audio {
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    planes: Vec<Vec<f32>>,
    pub rate: u32,
    pub channels: usize,
    /// The length that the file claims, if it does.
    pub frames: Option<u64>,
    /// How many samples of each channel have been given.
    pub heard: u64,
}

impl Audio {
    pub fn open(source: Box<dyn MediaSource>) -> Result<Self, Error> {
        let format = symphonia::default::get_probe().probe(
            &Default::default(),
            MediaSourceStream::new(source, Default::default()),
            Default::default(),
            Default::default(),
        )?;
        let track = format.default_track(TrackType::Audio);
        let parameters = track.and_then(|track| track.codec_params.as_ref()?.audio());
        let parameters = parameters.ok_or(Error::NotAudio)?;
        let rate = parameters.sample_rate.unwrap_or(0);
        if !(LOWEST_RATE..=HIGHEST_RATE).contains(&rate) {
            return Err(Error::Rate(rate));
        }
        let channels = parameters.channels.as_ref().map_or(0, |set| set.count());
        if !(1..=MOST_CHANNELS).contains(&channels) {
            return Err(Error::Channels(channels));
        }
        let frames = track.and_then(|track| track.num_frames);
        if frames == Some(0) {
            return Err(Error::Empty);
        }
        // A WAV file's header may promise more than there is, so only hearing it will tell.
        if parameters.codec == CODEC_ID_FLAC {
            within_limit(frames.unwrap_or(0), rate)?;
        }
        let decoder =
            symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default());
        Ok(Self {
            decoder: decoder.map_err(|_| Error::Compressed)?,
            planes: Vec::new(),
            rate,
            channels,
            frames,
            heard: 0,
            format,
        })
    }

    /// The next samples of each channel, or `None` at the end.
    pub fn next_samples(&mut self) -> Result<Option<&[Vec<f32>]>, Error> {
        let packet = match self.format.next_packet() {
            Ok(Some(packet)) => packet,
            Ok(None) => return Ok(None),
            // A recorder that was stopped early leaves a header that promises more.
            Err(Fault::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                return Ok(None);
            }
            Err(fault) => return Err(fault.into()),
        };
        match self.decoder.decode(&packet) {
            Ok(samples) => samples.copy_to_vecs_planar(&mut self.planes),
            // A spoilt packet is one more dropout.
            Err(Fault::DecodeError(_) | Fault::IoError(_)) => {
                self.planes =
                    vec![vec![0.0; packet.dur.get().min(1 << 16) as usize]; self.channels];
            }
            Err(fault) => return Err(fault.into()),
        }
        if self.planes.len() != self.channels {
            return Err(Error::Unreadable("its number of channels changes".into()));
        }
        self.heard += self.planes[0].len() as u64;
        within_limit(self.heard, self.rate)?;
        Ok(Some(&self.planes))
    }
}

fn within_limit(frames: u64, rate: u32) -> Result<(), Error> {
    if frames > MOST_HOURS * 3600 * u64::from(rate) {
        return Err(Error::TooLong);
    }
    Ok(())
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::IoError(error) if error.kind() != ErrorKind::UnexpectedEof => Self::Io(error),
            Fault::Unsupported(what) if what.contains("probe") => Self::NotAudio,
            fault => Self::Unreadable(fault.to_string()),
        }
    }
}
