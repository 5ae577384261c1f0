//! Why the operator could not do as asked.

use std::io;
use std::path::{Path, PathBuf};

use crate::basic::Family;
use crate::machine::{Model, Ram};
use crate::tape;

/// A failure, in words for the user. Each names the file at fault, if there is one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what it means")]
pub enum Error {
    #[error(transparent)]
    Tape(#[from] tape::Error),
    #[error(transparent)]
    Snapshot(#[from] super::SnapshotError),
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Symbols(io::Error),
    #[error("{} is no ROM: it has {size} bytes, not the ZX81's 8192 or the ZX80's 4096", path.display())]
    NotARom { path: PathBuf, size: u64 },
    #[error("{name} has {size} bytes, but a {model} takes a ROM of {}", model.rom_size())]
    RomDoesNotFit {
        name: String,
        size: usize,
        model: Model,
    },
    #[error("the program is for the {family}'s BASIC, which a {model} does not have")]
    WrongModel { family: Family, model: Model },
    #[error("the program takes {bytes} bytes, which do not fit in {ram} of RAM")]
    TooLittleRam { bytes: usize, ram: Ram },
    #[error(
        "the display file lies across 8000h, where no ZX81 can show it: make the program at least {padding} bytes longer, as with a REM"
    )]
    DisplayAcross { padding: usize },
    #[error("the display file reaches C000h, where no ZX81 can show it")]
    DisplayTooHigh,
    #[error("{}: {cause}", path.display())]
    InFile { path: PathBuf, cause: Box<Error> },
    #[error("cannot type \"{line}\": {cause}")]
    Untypeable { line: String, cause: String },
    #[error("the machine would not take \"{0}\"")]
    Refused(String),
    #[error("the machine was still busy after {0} emulated seconds")]
    OutOfTime(u64),
}

impl Error {
    /// This, as the fault of the file at `path`.
    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self::InFile {
            path: path.into(),
            cause: self.into(),
        }
    }
}
