//! The check on every output whose path a user names. It never replaces a file that this process
//! has read, nor a file of another kind than it writes.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::read::has_read;
use super::write::{WriteError, copy};
use crate::tape::{self, Format};

/// How much of a file is read to tell its kind. No program is longer.
const HEAD: u64 = 1 << 17;

/// How the page of `zeddy recover` starts. No other web page is replaced.
pub const REPORT_START: &str = "<!doctype html>\n<html lang='en'><meta charset='utf-8'><meta name='generator' content='zeddy recover'>";

/// What an output holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Png,
    Snapshot,
    Junit,
    Lcov,
    FoldedStacks,
    Report,
    /// Bytes of the machine's memory.
    Memory,
    /// Any WAV file counts as a `Tape(Format::Wav)`.
    Tape(Format),
}

/// Fails if a file of this kind may not be written at `path`. Call it when the inputs have been
/// opened and before the work starts.
pub fn check_output(path: &Path, kind: Kind) -> Result<(), WriteError> {
    // A pipe, a device and an empty file hold nothing to lose.
    if !fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0) {
        return Ok(());
    }
    let cause = match kind.is_in(path) {
        _ if has_read(path) => io::Error::other("it is the file that is being read"),
        Ok(true) => return Ok(()),
        Ok(false) => io::Error::other(format!(
            "it would replace a file that is not {}",
            kind.description()
        )),
        Err(cause) => cause,
    };
    Err(WriteError::new(path, cause))
}

/// [`check_output`] for each output of one command, which must also be different files.
pub fn check_outputs<'a>(
    outputs: impl IntoIterator<Item = (Option<&'a Path>, Kind)>,
) -> Result<(), WriteError> {
    let mut taken = Vec::new();
    for (path, kind) in outputs {
        let Some(path) = path else { continue };
        check_output(path, kind)?;
        let in_real_folder = || {
            let path = std::path::absolute(path).ok()?;
            Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
        };
        let real = path.canonicalize().ok().or_else(in_real_folder);
        if real.is_some() && taken.contains(&real) && (path.is_file() || !path.exists()) {
            let cause = io::Error::other("it is named for two outputs");
            return Err(WriteError::new(path, cause));
        }
        taken.push(real);
    }
    Ok(())
}

/// Writes an output. It is checked again, since a program may have loaded the file meanwhile.
pub fn write_output(path: &Path, kind: Kind, bytes: &[u8]) -> Result<(), WriteError> {
    copy_output(path, kind, bytes)
}

/// As [`write_output`], for contents that may be too big to hold in memory.
pub fn copy_output(path: &Path, kind: Kind, contents: impl Read) -> Result<(), WriteError> {
    check_output(path, kind)?;
    copy(path, contents)
}

impl Kind {
    fn description(self) -> String {
        match self {
            Self::Png => "a PNG picture".into(),
            Self::Snapshot => "a Zeddy snapshot".into(),
            Self::Report => "a report of `zeddy recover`".into(),
            Self::Lcov => "an lcov report".into(),
            Self::Junit => "a JUnit report".into(),
            Self::Memory => "a .bin file".into(),
            Self::FoldedStacks => "folded stacks".into(),
            Self::Tape(Format::Listing) => "a listing".into(),
            Self::Tape(Format::Zip) => "an archive of one tape image".into(),
            Self::Tape(format) => format!("in {} format", format.extension().to_uppercase()),
        }
    }

    /// Whether the file at `path` is of this kind, judged by what it holds.
    fn is_in(self, path: &Path) -> io::Result<bool> {
        let mut head = Vec::new();
        File::open(path)?.take(HEAD).read_to_end(&mut head)?;
        let text = crate::text::decode(&head);
        Ok(match self {
            Self::Png => head.starts_with(b"\x89PNG"),
            Self::Snapshot => head.starts_with(b"ZEDDY\x1A"),
            Self::Report => text.starts_with(REPORT_START),
            Self::Memory => {
                (path.canonicalize()?.extension()).is_some_and(|it| it.eq_ignore_ascii_case("bin"))
            }
            Self::Lcov => text.starts_with("SF:") || text.starts_with("TN:"),
            Self::Junit => text.starts_with('<') && text.contains("<testsuite"),
            Self::FoldedStacks => text
                .rsplit_once('\n')
                .is_some_and(|(whole_lines, _)| whole_lines.lines().all(is_folded_stack)),
            Self::Tape(Format::Wav) => head.get(8..12) == Some(b"WAVE"),
            Self::Tape(Format::Zip) => is_archive_of_one_image(File::open(path)?),
            Self::Tape(format @ (Format::Tzx | Format::T81 | Format::Flac)) => {
                Format::by_signature(&head) == Some(format)
            }
            // The rest have no signature. A link's own name says nothing of what it points to.
            Self::Tape(format) if Format::of(&path.canonicalize()?) != Some(format) => false,
            Self::Tape(Format::Listing) => !text.contains('\0'),
            Self::Tape(format) => {
                let name = format!("old.{}", format.extension());
                Format::by_signature(&head).is_none()
                    && tape::parse(&name, &head, Default::default()).is_ok()
            }
        })
    }
}

/// Such as `main;draw 1200`, `line 10;line 500 90` or `(editor and commands) 5`.
fn is_folded_stack(line: &str) -> bool {
    let is_name = |name: &str| {
        !name.contains(char::is_whitespace) || name.starts_with("line ") || name.starts_with('(')
    };
    line.rsplit_once(' ')
        .is_some_and(|(stack, count)| count.parse::<u64>().is_ok() && stack.split(';').all(is_name))
}

/// That is what Zeddy writes. Any other archive holds something that the new one would not.
fn is_archive_of_one_image(file: File) -> bool {
    zip::ZipArchive::new(file).is_ok_and(|mut archive| {
        let name = archive.by_index_raw(0).ok().and_then(|f| f.enclosed_name());
        let format = name.and_then(|name| Format::of(&name));
        archive.len() == 1 && matches!(format, Some(Format::P | Format::O | Format::Tzx))
    })
}
