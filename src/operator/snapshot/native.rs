//! The `.zeddy` file: a signature, a format number, and a [`stored::Operator`] as gzipped
//! MessagePack, with fields and variants by name.

use std::io::{self, BufReader, Read, Take, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::Deserialize;

use super::{MAX_MEGABYTES, Setting, SnapshotError, agree, damaged, other_machine};
use crate::operator::{Config, Error, Operator, TICK, stored};
use crate::stored::Store;

const SIGNATURE: &[u8] = b"ZEDDY\x1A";
/// Goes up only when an earlier release would misread what this one writes.
const FORMAT: u8 = 1;
/// Well past the state's own nesting, and well short of the stack's end.
const MAX_DEPTH: usize = 32;
/// A value of one byte can take thirty-two in memory, so values are limited as well as bytes. Each
/// takes a read or two. A megabyte of text still to be typed comes to a few million.
const MAX_READS: u32 = 8 << 20;

impl Operator {
    /// The whole state, as the bytes of a `.zeddy` file: the machine and its ROM, the tape and its
    /// place, the later parts that the program loads, and whatever is still to be typed.
    /// [`Operator::restore`] takes up to 160 MB of state,
    /// which only hours of a custom loader's pulses come to.
    ///
    /// ```
    /// # use zeddy::{Config, Operator};
    /// let mut zx = Operator::power_on(Config::default());
    /// zx.enter("LET A=6")?;
    /// let mut later = Operator::restore(&zx.snapshot())?;
    /// later.enter("PRINT A*7")?;
    /// assert_eq!(later.screen().row(0), "42");
    /// # Ok::<(), zeddy::Error>(())
    /// ```
    pub fn snapshot(&self) -> Vec<u8> {
        let mut kept = self.clone();
        kept.loader.gather_parts(self.family(), self.image());
        kept.packed(Compression::default())
    }

    /// A snapshot that asks no folder for later parts, and is packed for speed.
    #[cfg(feature = "player")]
    pub(crate) fn quick_snapshot(&self) -> Vec<u8> {
        self.clone().packed(Compression::fast())
    }

    fn packed(mut self, compression: Compression) -> Vec<u8> {
        self.forget_host();
        let state = rmp_serde::to_vec_named(&self.to_stored()).expect("the state is plain data");
        pack(&state, compression)
    }

    /// A snapshot may be passed on. So it says nothing of this computer's folders or other ROMs, and
    /// no folder is taken from one that is read: symbols are sought beside a ROM.
    fn forget_host(&mut self) {
        self.config.own_roms.clear();
        self.rom.forget_folder();
        self.config.rom = self.config.rom.take().map(|_| self.rom.clone());
    }

    /// A [`snapshot`](Self::snapshot) that is known to open again. Hours of tape in the player, or
    /// of pulses recorded, can take one past the limits on reading.
    #[cfg(feature = "player")]
    pub(crate) fn proven_snapshot(&self) -> Result<Vec<u8>, Error> {
        let snapshot = self.snapshot();
        Self::restore(&snapshot).map(|_| snapshot)
    }

    /// Goes on from a [`snapshot`](Self::snapshot), as if it had never stopped.
    pub fn restore(snapshot: &[u8]) -> Result<Self, Error> {
        Ok(decode(unpack(snapshot)?)?)
    }

    /// As [`Operator::restore`], for a user who may have asked for a certain machine.
    pub(super) fn restore_with(config: &Config, snapshot: &[u8]) -> Result<Self, Error> {
        let mut operator = Self::restore(snapshot)?;
        agree(config, operator.machine.spec())?;
        let rom = &operator.rom;
        if (config.rom.as_ref()).is_some_and(|asked| asked.bytes() != rom.bytes()) {
            return Err(other_machine(Setting::Rom, rom.name()).into());
        }
        operator.config.own_roms = config.own_roms.clone();
        Ok(operator)
    }

    /// Says what is wrong, if no run could have led to this state.
    fn check(&self) -> Result<(), &'static str> {
        if self.next_tick > self.machine.now() + TICK {
            return Err("the operator's clock does not agree with the machine's");
        }
        Ok(())
    }
}

pub(super) fn pack(state: &[u8], compression: Compression) -> Vec<u8> {
    let mut packer = GzEncoder::new([SIGNATURE, &[FORMAT]].concat(), compression);
    let packed = packer.write_all(state).and_then(|()| packer.finish());
    packed.expect("writing to memory cannot fail")
}

/// The state in a snapshot, unpacked as it is read.
pub(super) fn unpack(snapshot: &[u8]) -> Result<impl Read, SnapshotError> {
    match snapshot.strip_prefix(SIGNATURE) {
        Some([FORMAT, packed @ ..]) => Ok(BufReader::new(GzDecoder::new(packed))),
        Some(&[format, ..]) if format > FORMAT => Err(SnapshotError::LaterFormat(format)),
        _ => Err(SnapshotError::NotASnapshot),
    }
}

/// Ends early, once too many bytes or too many values have been read.
struct Rationed<R> {
    source: Take<R>,
    reads: u32,
}

impl<R: Read> Read for Rationed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reads += 1;
        if self.reads > MAX_READS {
            self.source.set_limit(0);
        }
        self.source.read(buffer)
    }
}

pub fn decode(state: impl Read) -> Result<Operator, SnapshotError> {
    let mut state = Rationed {
        source: state.take((MAX_MEGABYTES << 20) + 1),
        reads: 0,
    };
    let mut reader = rmp_serde::Deserializer::new(&mut state);
    reader.set_max_depth(MAX_DEPTH);
    let stored = stored::Operator::deserialize(&mut reader);
    // The checksum comes last, and says more than whatever fault the damage led to.
    io::copy(&mut state, &mut io::sink())
        .map_err(|_| damaged("it has been cut short or altered"))?;
    if state.source.limit() == 0 {
        return Err(SnapshotError::TooBig);
    }
    let mut operator = Operator::from_stored(stored.map_err(damaged)?);
    operator.check().map_err(damaged)?;
    operator.forget_host();
    Ok(operator)
}
