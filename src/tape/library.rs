//! Where LOAD looks for a program that is not on the tape, and what SAVE calls its file.
//!
//! Saving never touches a file that is there. A second `SAVE "GAME"` makes `game~2.p`, and LOAD
//! takes the highest number. A ZX81 has no `~`, so no name can be mistaken for a version.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::io::ErrorKind;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::{Cause, Error};
use super::file::parse;
use super::formats::{Format, is_only_comments, is_prose};
use super::name::{file_stem, skeleton, spell, split_version, title};
use super::track::Tape;
use crate::basic::{Family, Options};

/// A set of files that the host has: a folder on disk, or files dropped on a web page.
pub trait Folder: Debug + Send + Sync + RefUnwindSafe {
    /// Every file in it, of any kind, in any order.
    fn files(&self) -> Vec<PathBuf>;

    /// The tape in one of [`files`](Self::files). `options` say how to read a listing.
    fn open(&self, file: &Path, options: Options) -> Result<Tape, Error>;

    /// For a ZXpand's card: the names in the folder at `path` below this one, each with its size, or
    /// None if it is a folder. `path` is empty, or made of names that this has given.
    fn list(&self, _path: &Path) -> Vec<(String, Option<u64>)> {
        Vec::new()
    }

    /// The contents of a file that [`list`](Self::list) has named, by its path below this folder.
    fn read(&self, _path: &Path) -> Option<Vec<u8>> {
        None
    }
}

/// Files held in memory, by name.
impl Folder for BTreeMap<PathBuf, Vec<u8>> {
    fn files(&self) -> Vec<PathBuf> {
        self.keys().cloned().collect()
    }

    fn open(&self, file: &Path, options: Options) -> Result<Tape, Error> {
        let bytes = self.get(file).ok_or(Cause::Io(ErrorKind::NotFound.into()));
        let tape = bytes.and_then(|bytes| parse(&file.to_string_lossy(), bytes, options));
        tape.map_err(|cause| cause.in_file(file))
    }

    fn list(&self, path: &Path) -> Vec<(String, Option<u64>)> {
        let entry = |(file, bytes): (&PathBuf, &Vec<u8>)| {
            let mut names = file.strip_prefix(path).ok()?.iter();
            let name = names.next()?.to_str()?.to_owned();
            Some((name, names.next().is_none().then_some(bytes.len() as u64)))
        };
        let mut entries: Vec<_> = self.iter().filter_map(entry).collect();
        entries.dedup();
        entries
    }

    fn read(&self, path: &Path) -> Option<Vec<u8>> {
        self.get(path).cloned()
    }
}

/// The file that was found and its tape, or why that file gave none.
pub type Lookup = Result<(PathBuf, Tape), Error>;

/// A file that may hold a tape.
struct Entry {
    path: PathBuf,
    /// In lower case, without version or extension.
    name: String,
    version: u32,
    format: Format,
}

impl Entry {
    fn of(path: PathBuf) -> Option<Self> {
        let stem = path.file_stem()?.to_string_lossy().to_lowercase();
        let (name, version) = split_version(&stem);
        let (name, format) = (name.into(), Format::of(&path)?);
        Some(Self {
            path,
            name,
            version,
            format,
        })
    }
}

/// The tape files in a folder: the latest versions first, and then the likeliest formats.
fn entries(folder: &dyn Folder) -> Vec<Entry> {
    let mut entries: Vec<Entry> = folder.files().into_iter().filter_map(Entry::of).collect();
    entries.sort_by_cached_key(|entry| (Reverse(entry.version), entry.format, entry.path.clone()));
    entries
}

/// The latest saved file called `stem` in a folder, and the number of its version.
pub fn latest_version(folder: &dyn Folder, stem: &str) -> Option<(PathBuf, u32)> {
    let is_saved = |entry: &Entry| entry.name == stem && entry.format != Format::Listing;
    let latest = entries(folder).into_iter().find(is_saved)?;
    Some((latest.path, latest.version))
}

/// The folders in which LOAD looks. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct TapeLibrary {
    folders: Vec<Arc<dyn Folder>>,
}

impl TapeLibrary {
    /// Adds a folder, to be searched after the others.
    pub fn add(&mut self, folder: impl Folder + 'static) {
        self.folders.push(Arc::new(folder));
    }

    /// The file named after a program: exactly, or with its extension, or but for spaces and
    /// punctuation. A ZX80's programs have no name. `last_first` reverses the order of the folders.
    pub fn find(&self, family: Family, name: &[u8], last_first: bool) -> Option<Lookup> {
        let (stem, title) = (file_stem(name), title(name).to_lowercase());
        let tests: [&dyn Fn(&Entry) -> bool; 3] = [
            &|entry| entry.name == stem,
            &|entry| {
                let file = entry.path.file_name();
                file.is_some_and(|file| file.eq_ignore_ascii_case(&title))
            },
            &|entry| !name.is_empty() && skeleton(&spell(&entry.name)) == skeleton(name),
        ];
        let mut folders = self.listed();
        if last_first {
            folders.reverse();
        }
        tests.iter().find_map(|test| {
            folders.iter().find_map(|(folder, entries)| {
                open_first(*folder, family, entries.iter().filter(|entry| test(entry)))
            })
        })
    }

    /// The file that is numbered after the file `after`; failing that, if `or_only`, the only
    /// other file beside it. `after` may be a bare name, which is all that a snapshot keeps: then
    /// the folder that has such a file is searched, or else the first.
    pub fn next_part(&self, family: Family, after: &Path, or_only: bool) -> Option<Lookup> {
        let current = Entry::of(after.into())?;
        let (folder, mut others) = self.listed().into_iter().min_by_key(|(_, entries)| {
            let has_path = entries.iter().any(|entry| entry.path == after);
            let has_name = entries.iter().any(|entry| entry.name == current.name);
            (!has_path, !has_name)
        })?;
        others.retain(|entry| entry.name != current.name && entry.format != Format::Listing);
        let successors = successors(&current.name);
        let is_only = or_only && others.iter().all(|entry| entry.name == others[0].name);
        let is_next = |entry: &&Entry| is_only || successors.contains(&entry.name);
        open_first(folder, family, others.iter().filter(is_next))
    }

    /// The folders, in the order in which they were added.
    pub fn folders(&self) -> impl Iterator<Item = &dyn Folder> {
        self.folders.iter().map(|folder| folder.as_ref() as _)
    }

    fn listed(&self) -> Vec<(&dyn Folder, Vec<Entry>)> {
        self.folders()
            .map(|folder| (folder, entries(folder)))
            .collect()
    }
}

/// Opens the first of `entries` that is neither prose nor for the other machine.
fn open_first<'a>(
    folder: &dyn Folder,
    family: Family,
    mut entries: impl Iterator<Item = &'a Entry>,
) -> Option<Lookup> {
    let options = Options {
        family: Some(family),
        ..Options::default()
    };
    entries.find_map(|entry| match folder.open(&entry.path, options) {
        Ok(tape) if is_only_comments(&entry.path, &tape) => None,
        Ok(tape) => {
            let mut families = tape.programs().iter().map(|program| program.image.family());
            families
                .all(|its| its == family)
                .then(|| Ok((entry.path.clone(), tape)))
        }
        Err(error) => (!is_prose(&entry.path, &error.cause)).then_some(Err(error)),
    })
}

/// What the next part of `name` might be called: `part 1 of 3` is followed by `part 2 of 3`,
/// `side-a` by `side-b`, and `game` by `game2`.
fn successors(name: &str) -> Vec<String> {
    let mut names: Vec<String> = ["", " ", "-", "_"]
        .map(|gap| format!("{name}{gap}2"))
        .into();
    let is_digit_at = |at: usize| name.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    for start in (0..name.len()).filter(|&at| is_digit_at(at) && !is_digit_at(at.wrapping_sub(1))) {
        let width = (start..).take_while(|&at| is_digit_at(at)).count();
        let (before, after) = (&name[..start], &name[start + width..]);
        if let Ok(number) = name[start..start + width].parse::<u16>() {
            names.push(format!("{before}{:0width$}{after}", u32::from(number) + 1));
        }
    }
    names.extend(name.strip_suffix('a').map(|rest| format!("{rest}b")));
    names
}
