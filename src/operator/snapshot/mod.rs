//! A moment kept in a file: Zeddy's own snapshots, and EightyOne's.

mod native;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{Config, Error, Operator};

/// The most that a snapshot may hold, packed or unpacked. A machine takes a quarter of a megabyte.
const LARGEST: u64 = 16 << 20;

/// Why a snapshot cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what it means")]
pub enum SnapshotError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it holds over {} MB, which is too much for a snapshot", LARGEST >> 20)]
    TooBig,
    #[error("it is not a Zeddy snapshot")]
    NotASnapshot,
    #[error("the snapshot is in format {0}, which only a later release of Zeddy reads")]
    LaterFormat(u8),
    #[error("the snapshot is damaged: {0}")]
    Damaged(String),
    #[error("the snapshot was taken with {option} {taken}, and cannot go on with another")]
    OtherMachine { option: &'static str, taken: String },
}

fn damaged(cause: impl ToString) -> SnapshotError {
    SnapshotError::Damaged(cause.to_string())
}

/// Opens the file at `path`, if its extension is that of a snapshot.
pub(super) fn open(config: &Config, path: &Path) -> Option<Result<Operator, Error>> {
    let restore = match path.extension()?.to_ascii_lowercase().to_str()? {
        "zeddy" => Operator::restore_with,
        _ => return None,
    };
    let bytes = File::open(path).and_then(read_past_limit);
    let restored = match bytes.map_err(SnapshotError::Io).and_then(within_limit) {
        Ok(bytes) => restore(config, &bytes),
        Err(cause) => Err(cause.into()),
    };
    Some(restored.map_err(|cause| Error::InFile {
        path: path.to_owned(),
        cause: cause.into(),
    }))
}

/// Reads to the end, or just far enough to show that there is too much.
fn read_past_limit(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(LARGEST + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn within_limit(bytes: Vec<u8>) -> Result<Vec<u8>, SnapshotError> {
    if bytes.len() as u64 > LARGEST {
        return Err(SnapshotError::TooBig);
    }
    Ok(bytes)
}
