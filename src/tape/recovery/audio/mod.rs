//! Recordings, read a few samples at a time from any stream of bytes.

mod coded;
mod csw;
mod wav;

use std::io::{self, Cursor, Read, Seek};

use symphonia::core::io::{MediaSource, ReadOnlySource};

use super::error::{Error, MAX_CHANNELS, MAX_HOURS, MAX_RATE, MIN_RATE};
use crate::tape::source::Stream;
use coded::Coded;
use csw::Csw;

/// The most frames that are made up at once. A frame is a sample of each channel.
const BATCH: u64 = 4096;
/// The most that is played of a stretch that takes no room in the file. A longer one holds no more.
const MAX_GAP_SECONDS: u64 = 60;

/// An open recording.
pub struct Audio<'a> {
    samples: Samples<'a>,
    planes: Vec<Vec<f32>>,
    pub rate: u32,
    pub channels: usize,
    /// Its length, if that is known.
    pub frames: Option<u64>,
    /// How many frames have been given.
    pub heard: u64,
}

enum Samples<'a> {
    Coded(Box<Coded<'a>>),
    Csw(Csw),
}

impl<'a> Audio<'a> {
    /// Reads the header of a stream of `size` bytes. An M4A file may need [`Audio::open_seekable`].
    pub fn open(mut file: impl Read + Send + Sync + 'a, size: Option<u64>) -> Result<Self, Error> {
        let head = head(&mut file)?;
        match Self::is_rewritten(&head) {
            true => Self::rewritten(head, Box::new(file), size),
            false => Self::coded(ReadOnlySource::new(Cursor::new(head).chain(file))),
        }
    }

    /// Reads the header of a file, wherever in the file that is.
    pub fn open_seekable(mut file: impl Read + Seek + Send + Sync + 'a) -> Result<Self, Error> {
        let size = file.seek(io::SeekFrom::End(0))?;
        file.rewind()?;
        let head = head(&mut file)?;
        if Self::is_rewritten(&head) {
            return Self::rewritten(head, Box::new(file), Some(size));
        }
        file.rewind()?;
        // symphonia seeks past an AIFF file's samples for tags, and fails if they are cut short.
        if let [b'F', b'O', b'R', b'M', a, b, c, d, ..] = head[..]
            && u64::from(u32::from_be_bytes([a, b, c, d])) + 8 > size
        {
            return Self::coded(ReadOnlySource::new(file));
        }
        Self::coded(Seekable { file, size })
    }

    /// Whether it is of a kind that symphonia is not given as it is.
    fn is_rewritten(head: &[u8]) -> bool {
        head.starts_with(crate::tape::signal::CSW_SIGNATURE) || head.get(8..12) == Some(b"WAVE")
    }

    fn rewritten(head: Vec<u8>, rest: Stream<'a>, size: Option<u64>) -> Result<Self, Error> {
        if head.starts_with(crate::tape::signal::CSW_SIGNATURE) {
            let csw = Csw::open(Cursor::new(head).chain(rest))?;
            return Self::new(csw.rate, 1, None, Samples::Csw(csw));
        }
        let (start, frames) = wav::with_plain_header(&head, size)?;
        let audio = Self::coded(ReadOnlySource::new(Cursor::new(start).chain(rest)))?;
        Self::new(audio.rate, audio.channels, frames, audio.samples)
    }

    fn coded(source: impl MediaSource + 'a) -> Result<Self, Error> {
        let coded = Coded::open(Box::new(source))?;
        let (rate, channels, frames) = (coded.rate, coded.channels, coded.frames);
        Self::new(rate, channels, frames, Samples::Coded(coded.into()))
    }

    fn new(
        rate: u32,
        channels: usize,
        frames: Option<u64>,
        samples: Samples<'a>,
    ) -> Result<Self, Error> {
        if !(MIN_RATE..=MAX_RATE).contains(&rate) {
            return Err(Error::Rate(rate));
        }
        if !(1..=MAX_CHANNELS).contains(&channels) {
            return Err(Error::Channels(channels));
        }
        within_limit(frames.unwrap_or(0), rate)?;
        Ok(Self {
            samples,
            planes: Vec::new(),
            rate,
            channels,
            frames: frames.filter(|&frames| frames > 0),
            heard: 0,
        })
    }

    /// What has been passed over, if that is enough to hold a program.
    pub(super) fn loss(&self) -> Option<String> {
        match &self.samples {
            Samples::Coded(coded) => coded.loss(),
            Samples::Csw(_) => None,
        }
    }

    /// The next samples of each channel, or `None` at the end.
    pub fn next_samples(&mut self) -> Result<Option<&[Vec<f32>]>, Error> {
        let has_more = match &mut self.samples {
            Samples::Coded(coded) => coded.fill(&mut self.planes)?,
            Samples::Csw(csw) => csw.fill(&mut self.planes)?,
        };
        if !has_more {
            return Ok(None);
        }
        self.heard += self.planes[0].len() as u64;
        within_limit(self.heard, self.rate)?;
        Ok(Some(&self.planes))
    }
}

fn head(file: impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    file.take(wav::MAX_HEADER_MEGABYTES << 20)
        .read_to_end(&mut head)?;
    Ok(head)
}

fn within_limit(frames: u64, rate: u32) -> Result<(), Error> {
    if frames / u64::from(rate) > MAX_HOURS * 3600 {
        return Err(Error::TooLong);
    }
    Ok(())
}

/// A file in which symphonia may seek.
struct Seekable<R> {
    file: R,
    size: u64,
}

impl<R: Read> Read for Seekable<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer)
    }
}

impl<R: Seek> Seek for Seekable<R> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

impl<R: Read + Seek + Send + Sync> MediaSource for Seekable<R> {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.size)
    }
}
