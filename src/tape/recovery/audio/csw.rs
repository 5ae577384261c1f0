//! .CSW, the compressed square wave: a header, and then how many samples each high and low lasts.

use std::io::{self, BufReader, Cursor, Read};

use flate2::read::ZlibDecoder;

use super::{BATCH, Error, MAX_GAP_SECONDS, MIN_RATE, within_limit};
use crate::limit::{read_at_most, too_big};
use crate::tape::signal::{CSW_SIGNATURE, csw_length};
use crate::tape::source::Stream;

/// A file that was made at a higher rate is played at this one.
const MAX_PLAYED_RATE: u32 = 96_000;
const LEVEL: f32 = 0.5;
/// The limit on the lengths, packed or unpacked. A ZX81's signal takes about 14 MB an hour.
const MAX_MEGABYTES: u64 = 128;
const WHAT: &str = "a CSW file";

pub struct Csw {
    lengths: BufReader<Stream<'static>>,
    stored_rate: u32,
    pub rate: u32,
    level: f32,
    /// The samples in the lengths so far, at the stored rate.
    stored: u64,
    /// How many more samples there are at this level.
    left: u64,
}

impl Csw {
    pub fn open(mut file: impl Read) -> Result<Self, Error> {
        let unreadable = |cause: &str| Error::Unreadable(format!("its CSW header {cause}"));
        let mut next = |count: usize| {
            let mut bytes = vec![0; count];
            let read = file.read_exact(&mut bytes);
            read.map(|()| bytes).map_err(|_| unreadable("is cut short"))
        };
        let (stored_rate, compression, flags) = match next(CSW_SIGNATURE.len() + 2)?[..] {
            [.., 1, _] => {
                let fields = next(7)?;
                let rate = u16::from_le_bytes([fields[0], fields[1]]);
                (rate.into(), fields[2], fields[3])
            }
            [.., 2, _] => {
                // A count of pulses follows the rate, and the name of a program ends the header.
                let fields = next(27)?;
                next(fields[10].into())?;
                let rate = u32::from_le_bytes([fields[0], fields[1], fields[2], fields[3]]);
                (rate, fields[8], fields[9])
            }
            _ => return Err(unreadable("is of neither version 1 nor version 2")),
        };
        if stored_rate < MIN_RATE {
            return Err(Error::Rate(stored_rate));
        }
        let is_deflated = match compression {
            1 => false,
            2 => true,
            _ => return Err(unreadable("names an unknown compression")),
        };
        let packed = read_at_most(file, MAX_MEGABYTES, WHAT)?;
        check_limits(unpacked(&packed[..], is_deflated), stored_rate)?;
        Ok(Self {
            lengths: BufReader::new(unpacked(Cursor::new(packed), is_deflated)),
            stored_rate,
            rate: stored_rate.min(MAX_PLAYED_RATE),
            // Each length turns the level over, the first too.
            level: if flags & 1 == 1 { -LEVEL } else { LEVEL },
            stored: 0,
            left: 0,
        })
    }

    /// Puts the next samples in `planes`. Returns false at the end.
    pub fn fill(&mut self, planes: &mut Vec<Vec<f32>>) -> Result<bool, Error> {
        planes.resize(1, Vec::new());
        let samples = &mut planes[0];
        samples.clear();
        while (samples.len() as u64) < BATCH {
            if self.left == 0 && !self.turn()? {
                return Ok(!samples.is_empty());
            }
            let count = self.left.min(BATCH - samples.len() as u64);
            samples.resize(samples.len() + count as usize, self.level);
            self.left -= count;
        }
        Ok(true)
    }

    /// Starts the next high or low, if there is one.
    fn turn(&mut self) -> Result<bool, Error> {
        let length = match csw_length(&mut self.lengths) {
            Ok(length) => length,
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(false),
            Err(error) => return Err(Error::Unreadable(error.to_string())),
        };
        let (rate, stored_rate) = (u128::from(self.rate), u128::from(self.stored_rate));
        let played = |stored: u64| (u128::from(stored) * rate / stored_rate) as u64;
        let before = played(self.stored);
        self.stored += u64::from(length);
        // Every length takes some time, so that the limit bounds the work.
        self.left = (played(self.stored) - before).clamp(1, MAX_GAP_SECONDS * rate as u64);
        self.level = -self.level;
        Ok(true)
    }
}

fn unpacked<'a>(packed: impl Read + Send + Sync + 'a, is_deflated: bool) -> Stream<'a> {
    match is_deflated {
        true => Box::new(ZlibDecoder::new(packed)),
        false => Box::new(packed),
    }
}

/// Adds the lengths up before any is played. The header gives no duration, and a hundred bytes can
/// hold days. Damage is left for playing to find.
fn check_limits(lengths: Stream, rate: u32) -> Result<(), Error> {
    let mut lengths = BufReader::new(lengths.take((MAX_MEGABYTES << 20) + 1));
    let mut samples = 0;
    while let Ok(length) = csw_length(&mut lengths) {
        samples += u64::from(length);
    }
    within_limit(samples, rate)?;
    match lengths.get_ref().limit() {
        0 => Err(too_big(MAX_MEGABYTES, WHAT).into()),
        _ => Ok(()),
    }
}
