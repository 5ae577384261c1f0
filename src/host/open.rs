//! The methods of [`Operator`] and [`Rom`] that read and write files.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::files;
use super::tapes::{self, DiskFolder, SaveError};
use crate::basic::{Dialect, Options};
use crate::machine::Model;
use crate::operator::{Colours, Config, Error, Operator, Rom, SnapshotError, games, snapshot};
use crate::tape::{self, Cause, Tape};

impl Operator {
    /// Switches on the machine that a file needs, to load and start it. `file` is a tape, a
    /// listing, a recording or a snapshot, or the name of a built-in game.
    pub fn open(config: Config, file: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(config, file.as_ref(), |_| Ok(()))
    }

    /// As [`Operator::open`]. The lines and folders that `equip` gives are used in the trial too.
    pub(crate) fn open_with(
        config: Config,
        path: &Path,
        equip: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        if let Some(restored) = open_snapshot(&config, path) {
            let mut operator = restored?;
            return equip(&mut operator).map(|()| operator);
        }
        let tape = open_tape(path, config.model, config.dialect)?.starting_at(config.program);
        let tape = tape.map_err(|cause| cause.in_file(path))?;
        let mut operator = Self::untried(config, tape).map_err(|cause| match cause {
            Error::RomDoesNotFit { .. } => cause,
            _ => cause.in_file(path),
        })?;
        operator.look_beside(path);
        equip(&mut operator)?;
        operator.choose_machine();
        Ok(operator)
    }

    /// Lets LOAD look for later parts beside the tape's file, unless it is a built-in game.
    pub(crate) fn look_beside(&mut self, path: &Path) {
        if path.is_file() {
            self.add_folder(DiskFolder::beside(path));
            self.set_tape_file(path);
            if let Some(file) = files::companion(path, "col") {
                self.offer_colours(Colours::open(file));
            }
        }
    }

    /// Lets LOAD look in `folder` for a program that is not on the tape. It looks beside an opened
    /// file anyway.
    pub fn look_in(&mut self, folder: &Path) {
        self.add_folder(DiskFolder(folder.into()));
    }

    /// Writes each of [`Operator::take_saved`] to a new file in `folder`, named after its program,
    /// and so too the [`Operator::take_card_files`].
    /// No file is replaced. Whatever happens, LOAD can still find the program.
    pub fn write_saves(&mut self, folder: &Path) -> Vec<Result<PathBuf, SaveError>> {
        let (saved, format) = (self.take_saved(), self.recording_format());
        let card_files = self.take_card_files();
        (saved.iter().map(|tape| tapes::keep(tape, folder, format)))
            .chain(
                card_files
                    .iter()
                    .map(|file| tapes::keep_card_file(file, folder)),
            )
            .collect()
    }
}

impl Rom {
    /// Reads a ROM file. A changed build of Zeddy's ROM is understood from the `.sym` file beside it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let unreadable = |cause| Error::Unreadable {
            path: path.into(),
            cause,
        };
        let size = fs::metadata(path).map_err(unreadable)?.len();
        if !Model::ALL
            .iter()
            .any(|model| model.rom_size() as u64 == size)
        {
            return Err(Error::NotARom {
                path: path.into(),
                size,
            });
        }
        let bytes = read(path, 1, "a ROM").map_err(unreadable)?;
        let beside = files::companion(path, "sym");
        let symbols = beside.map(|file| files::read_text(&file, "a symbol file"));
        let symbols = symbols.transpose().map_err(Error::Symbols)?;
        let name = path.display().to_string();
        Ok(Self::described(&name, &bytes, &symbols.unwrap_or_default()).recognised())
    }
}

impl Colours {
    /// Reads a `.col` file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let parse = |bytes: Vec<u8>| Self::parse(&bytes).map_err(io::Error::other);
        (read(path, 4, "a colour file").and_then(parse)).map_err(|cause| Error::Unreadable {
            path: path.into(),
            cause,
        })
    }
}

fn read(path: &Path, megabytes: u64, what: &str) -> io::Result<Vec<u8>> {
    files::read_at_most(files::open(path)?, megabytes, what)
}

/// Opens the file at `path`, if its extension is that of a snapshot.
pub fn open_snapshot(config: &Config, path: &Path) -> Option<Result<Operator, Error>> {
    let (restore, megabytes) = snapshot::reader(path)?;
    let open = || {
        let bytes = read(path, megabytes, "a snapshot").map_err(SnapshotError::from)?;
        let mut operator = restore(config, &bytes)?;
        operator.add_folder(DiskFolder::beside(path));
        Ok(operator)
    };
    Some(open().map_err(|cause: Error| cause.in_file(path)))
}

/// A built-in game, or else the file. `model` and `dialect` are the user's say in how a listing is read.
pub fn open_tape(
    file: &Path,
    model: Option<Model>,
    dialect: Option<Dialect>,
) -> Result<Tape, tape::Error> {
    let family = model.map(Model::family);
    let options = Options {
        family,
        dialect,
        fallback: None,
    };
    let open = || tapes::open_with(file, options).map_err(in_plain_words);
    games::tape(file, family).map_or_else(open, Ok)
}

/// Rewords the system's errors for the usual slips. A bare word was probably meant for a game.
fn in_plain_words(mut error: tape::Error) -> tape::Error {
    let Cause::Io(cause) = &error.cause else {
        return error;
    };
    let is_word = error.path.file_stem() == Some(error.path.as_os_str());
    let words = match cause.kind() {
        ErrorKind::NotFound if is_word => {
            let games = games::names().join(", ");
            format!("no such file, and the games are {games}")
        }
        ErrorKind::NotFound => "no such file".into(),
        _ if error.path.is_dir() => "it is a folder: name one of the files in it".into(),
        _ => return error,
    };
    error.cause = io::Error::new(cause.kind(), words).into();
    error
}
