//! Opening a file as a tape. What it starts with counts for more than its extension.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use symphonia::core::io::MediaSource;

use super::formats::{Format, archive, foreign, listing, plain, recording, t81, tzx};
use super::shelf::split_version;
use super::track::MOST_TRACKS;
use super::{Cause, Error, Tape};
use crate::basic::{Family, ImageError, Options};

const MEGABYTE: u64 = 1 << 20;
/// Enough to tell what kind of file it is.
const HEAD: u64 = 1024;

/// A file's content, on disk or in memory. A recording is too big to hold, and is read twice.
pub(super) trait Source: Read + Seek {
    /// The same, from the start.
    fn again(&self) -> io::Result<Box<dyn MediaSource>>;
}

impl Source for File {
    fn again(&self) -> io::Result<Box<dyn MediaSource>> {
        let mut file = self.try_clone()?;
        file.rewind()?;
        Ok(Box::new(file))
    }
}

impl Source for Cursor<Arc<[u8]>> {
    fn again(&self) -> io::Result<Box<dyn MediaSource>> {
        Ok(Box::new(Self::new(self.get_ref().clone())))
    }
}

/// Reads a tape image, a recording, a listing, or a zip archive of them.
pub fn open(path: impl AsRef<Path>) -> Result<Tape, Error> {
    open_with(path, Options::default())
}

/// As [`open`], with the user's say in how a listing is read.
pub fn open_with(path: impl AsRef<Path>, options: Options) -> Result<Tape, Error> {
    let path = path.as_ref();
    let file = File::open(path).map_err(Cause::from);
    file.and_then(|file| read(path, file, options))
        .map_err(|cause| Error {
            path: path.into(),
            cause,
        })
}

/// As [`open_with`], for a file called `name` that is already in memory.
pub fn parse(name: &str, bytes: &[u8], options: Options) -> Result<Tape, Cause> {
    read(Path::new(name), Cursor::new(Arc::from(bytes)), options)
}

fn read(name: &Path, mut source: impl Source, options: Options) -> Result<Tape, Cause> {
    let mut bytes = Vec::new();
    source.by_ref().take(HEAD).read_to_end(&mut bytes)?;
    if Format::by_signature(&bytes) == Some(Format::Zip) {
        return archive::read(name, source, options);
    }
    read_single(name, bytes, source, options)
}

/// Reads anything but an archive. `bytes` is what has been taken from `source` so far.
pub(super) fn read_single(
    name: &Path,
    mut bytes: Vec<u8>,
    mut source: impl Source,
    options: Options,
) -> Result<Tape, Cause> {
    source.by_ref().take(HEAD).read_to_end(&mut bytes)?;
    if bytes.is_empty() {
        return Err(ImageError::Empty.into());
    }
    let format = match (Format::by_signature(&bytes), Format::of(name)) {
        (Some(format), _) => format,
        (None, named) => {
            foreign::refuse(&bytes, name, named)?;
            named.ok_or(Cause::UnknownFormat)?
        }
    };
    let (megabytes, what) = match format {
        Format::Wav | Format::Flac => return checked(recording::read(&source)?),
        Format::Zip => return Err(Cause::NoSignature("zip")),
        Format::P | Format::O | Format::Listing => (1, "a program"),
        Format::P81 | Format::T81 | Format::Tzx => (16, "a tape image"),
    };
    source.take(megabytes * MEGABYTE).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > megabytes * MEGABYTE {
        return Err(Cause::TooBig { megabytes, what });
    }
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    let title = split_version(&stem).0;
    let tape = match format {
        Format::P => plain::read(Family::Zx81, title, &bytes),
        Format::O => plain::read(Family::Zx80, title, &bytes),
        Format::P81 => plain::read_named(title, &bytes),
        Format::T81 => t81::read(&bytes),
        Format::Tzx => tzx::read(&bytes),
        _ => listing::read(name, title, &bytes, options),
    }?;
    checked(tape)
}

fn checked(tape: Tape) -> Result<Tape, Cause> {
    match tape.tracks().len() {
        0 => Err(tape
            .warnings()
            .first()
            .cloned()
            .map_or(Cause::Blank, Cause::Damaged)),
        1..=MOST_TRACKS => Ok(tape),
        _ => Err(Cause::TooManyTracks),
    }
}
