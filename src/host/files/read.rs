//! Opening inputs, and reading text.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::limit::read_at_most;
use crate::text;

/// The limit on scripts and symbol files.
const MAX_TEXT_MEGABYTES: u64 = 16;
/// Parsed, TOML can take over sixty times the room of its text.
#[cfg(feature = "frontend")]
const MAX_TOML_MEGABYTES: u64 = 1;

/// Every file that [`open`] has opened.
static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Opens an input: a tape, snapshot, ROM, script or symbol file. No output will replace it.
pub fn open(path: &Path) -> io::Result<File> {
    let file = File::open(path)?;
    let mut inputs = INPUTS.lock().unwrap_or_else(PoisonError::into_inner);
    inputs.insert(path.into());
    Ok(file)
}

/// Whether [`open`] has opened this file, by any path or link.
#[cfg(feature = "frontend")]
pub(super) fn has_read(path: &Path) -> bool {
    let inputs = INPUTS.lock().unwrap_or_else(PoisonError::into_inner);
    // Comparing opens both files, which would wait for ever on a pipe.
    let mut files = inputs.iter().filter(|input| input.is_file());
    files.any(|input| same_file::is_same_file(input, path).unwrap_or(false))
}

/// The file beside `path` that has its name with `extension`, in any letter case: `game.sym` or
/// `GAME.SYM` for `GAME.P`.
pub fn companion(path: &Path, extension: &str) -> Option<PathBuf> {
    let exact = path.with_extension(extension);
    // Opening a pipe would wait for ever.
    if exact.is_file() {
        return Some(exact);
    }
    let wanted = exact.file_name()?;
    let entries = fs::read_dir(Path::new(".").join(path.parent()?)).ok()?;
    let names = entries.flatten().map(|entry| entry.file_name());
    let alike = names.filter(|name| name.eq_ignore_ascii_case(wanted));
    let paths = alike.map(|name| path.with_file_name(name));
    paths.filter(|path| path.is_file()).min()
}

/// A text file, in UTF-8 or marked UTF-16, with any line ends as `\n`. The error names it.
pub fn read_text(path: &Path, what: &str) -> io::Result<String> {
    read_text_within(path, MAX_TEXT_MEGABYTES, what)
}

/// As [`read_text`], with a lower limit.
#[cfg(feature = "frontend")]
pub fn read_toml(path: &Path, what: &str) -> io::Result<String> {
    read_text_within(path, MAX_TOML_MEGABYTES, what)
}

fn read_text_within(path: &Path, megabytes: u64, what: &str) -> io::Result<String> {
    match open(path).and_then(|file| read_at_most(file, megabytes, what)) {
        Ok(bytes) => Ok(text::normalised(&text::decode(&bytes))),
        Err(cause) => {
            let message = format!("cannot read {}: {cause}", path.display());
            Err(io::Error::new(cause.kind(), message))
        }
    }
}
