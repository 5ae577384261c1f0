//! The formats that symphonia decodes.

use std::io::{self, ErrorKind, Read, Seek};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use symphonia::core::codecs::audio::well_known::{CODEC_ID_FLAC, CODEC_ID_MP3};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::{FormatReader, Track, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::packet::Packet;

use super::{BATCH, Error, MAX_GAP_SECONDS};

pub struct Coded<'a> {
    format: Box<dyn FormatReader + 'a>,
    track: u32,
    decoder: Box<dyn AudioDecoder>,
    is_flac: bool,
    /// The frame at which the next packet should start.
    expected: u64,
    /// Frames of silence that are still to be given for a gap, and the packet after it.
    gap: Option<(u64, Packet)>,
    /// The bytes that have been read since the header, and those that were in packets.
    read: Arc<AtomicU64>,
    used: u64,
    /// The frames that were at another sample rate than the first, and that rate.
    unheard: u64,
    other_rate: u32,
    pub rate: u32,
    pub channels: usize,
    pub frames: Option<u64>,
}

impl<'a> Coded<'a> {
    pub fn open(file: Box<dyn MediaSource + 'a>) -> Result<Self, Error> {
        let read = Arc::new(AtomicU64::new(0));
        let count = Arc::clone(&read);
        let format = symphonia::default::get_probe().probe(
            &Default::default(),
            MediaSourceStream::new(Box::new(Counted { file, count }), Default::default()),
            Default::default(),
            Default::default(),
        )?;
        let (track, decoder) = sound_track(&*format)?;
        let found = decoder.codec_params();
        read.store(0, Relaxed);
        Ok(Self {
            read,
            used: 0,
            unheard: 0,
            other_rate: 0,
            track: track.id,
            is_flac: found.codec == CODEC_ID_FLAC,
            expected: 0,
            gap: None,
            rate: found.sample_rate.unwrap_or(0),
            channels: found.channels.as_ref().map_or(0, |set| set.count()),
            frames: track.num_frames,
            decoder,
            format,
        })
    }

    /// Puts the next samples of each channel in `planes`. Returns false at the end.
    pub fn fill(&mut self, planes: &mut Vec<Vec<f32>>) -> Result<bool, Error> {
        let (gap, packet) = match self.gap.take() {
            Some(waiting) => waiting,
            None => match self.next_packet()? {
                Some(packet) => (self.gap_before(&packet), packet),
                None => return Ok(false),
            },
        };
        let channels = self.channels;
        let silence = |frames: u64| vec![vec![0.0; frames as usize]; channels];
        if gap > 0 {
            *planes = silence(gap.min(BATCH));
            self.gap = Some((gap.saturating_sub(BATCH), packet));
            return Ok(true);
        }
        // The frames of a second file come glued to its first, and only that one is decoded.
        let most = packet.dur.get().saturating_mul(5 * self.channels as u64);
        self.used += most.min(packet.data.len() as u64);
        match self.decode(&packet, planes) {
            Ok(rate) if rate == self.rate && planes.len() == channels => {}
            // Mono and stereo files may be joined end to end.
            Ok(rate) if rate == self.rate => fit(planes, channels),
            Ok(rate) => {
                self.other_rate = rate;
                self.unheard += planes.first().map_or(0, Vec::len) as u64;
                *planes = silence(planes.first().map_or(0, Vec::len) as u64);
            }
            // A packet that cannot be decoded is a dropout. A spoilt one may seem to use a feature
            // that the decoder lacks.
            Err(Fault::DecodeError(_) | Fault::IoError(_) | Fault::Unsupported(_)) => {
                let frames = packet.dur.get().saturating_add(packet.trim_end.get());
                *planes = silence(frames.min(1 << 16));
            }
            Err(fault) => return Err(fault.into()),
        }
        Ok(true)
    }

    /// Puts the samples of `packet` in `planes`, and gives their rate.
    fn decode(&mut self, packet: &Packet, planes: &mut Vec<Vec<f32>>) -> Result<u32, Fault> {
        let mut decode = |decoder: &mut dyn AudioDecoder| {
            let samples = decoder.decode(packet)?;
            samples.copy_to_vecs_planar(planes);
            Ok(samples.spec().rate())
        };
        match decode(&mut *self.decoder) {
            // An MP3 decoder refuses a frame that has another rate or other channels than its first.
            Err(Fault::DecodeError(cause)) if cause.contains("signal spec") => {
                self.decoder = decoder_for(self.decoder.codec_params())?;
                decode(&mut *self.decoder)
            }
            decoded => decoded,
        }
    }

    /// What has been passed over, if that is enough to hold a program.
    pub fn loss(&self) -> Option<String> {
        let skipped = self.read.load(Relaxed).saturating_sub(self.used);
        if self.is_flac && skipped >= 1 << 14 {
            return Some(format!(
                "some {} kB could not be decoded: if FLAC files were joined, give them one by one",
                skipped / 1000
            ));
        }
        let seconds = self.unheard.checked_div(self.other_rate.into())?;
        (seconds > 0).then(|| {
            format!(
                "{seconds} s at another sample rate could not be heard: if files were joined, give them one by one"
            )
        })
    }

    /// How many frames are missing before `packet`. The FLAC reader skips a packet that fails its
    /// checksum, and only the next one's timestamp shows that.
    fn gap_before(&mut self, packet: &Packet) -> u64 {
        if !self.is_flac {
            return 0;
        }
        let start = packet.pts.get().unsigned_abs();
        let gap = start.saturating_sub(self.expected);
        self.expected = start + packet.dur.get();
        gap.min(MAX_GAP_SECONDS * u64::from(self.rate))
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, Error> {
        loop {
            return match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => continue,
                Ok(packet) => Ok(packet),
                // Ogg files may be joined end to end.
                Err(Fault::ResetRequired) => {
                    let (track, decoder) = sound_track(&*self.format)?;
                    (self.track, self.decoder) = (track.id, decoder);
                    continue;
                }
                // The header states no length, or a recorder that was stopped early left a wrong one.
                Err(Fault::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => Ok(None),
                Err(fault) => Err(fault.into()),
            };
        }
    }
}

fn sound_track(format: &dyn FormatReader) -> Result<(&Track, Box<dyn AudioDecoder>), Error> {
    let track = format.default_track(TrackType::Audio);
    let track = track.ok_or(Error::NotAudio)?;
    let stated = track.codec_params.as_ref().and_then(|codec| codec.audio());
    let stated = stated.ok_or(Error::Compressed)?;
    Ok((track, decoder_for(stated).map_err(|_| Error::Compressed)?))
}

fn decoder_for(stated: &AudioCodecParameters) -> Result<Box<dyn AudioDecoder>, Fault> {
    // Gapless playing drops all that follows the length in an MP3's header, such as a second file.
    let options = AudioDecoderOptions::default().gapless(stated.codec != CODEC_ID_MP3);
    symphonia::default::get_codecs().make_audio_decoder(stated, &options)
}

/// Makes `channels` planes of another number. A spare one is mixed in, and a missing one is a copy.
fn fit(planes: &mut Vec<Vec<f32>>, channels: usize) {
    for spare in planes.split_off(channels.min(planes.len())) {
        (planes[0].iter_mut().zip(spare)).for_each(|(sample, other)| *sample += other);
    }
    let first = planes.first().cloned().unwrap_or_default();
    planes.resize(channels, first);
}

/// A file, with a count of the bytes that have been read from it.
struct Counted<'a> {
    file: Box<dyn MediaSource + 'a>,
    count: Arc<AtomicU64>,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.count.fetch_add(count as u64, Relaxed);
        Ok(count)
    }
}

impl Seek for Counted<'_> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

impl MediaSource for Counted<'_> {
    fn is_seekable(&self) -> bool {
        self.file.is_seekable()
    }

    fn byte_len(&self) -> Option<u64> {
        self.file.byte_len()
    }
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
