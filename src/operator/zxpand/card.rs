//! The ZXpand's SD card: the host's first folder, with what programs have written laid over it.
//!
//! A name from a program is never used as a path. It is only compared with the names that the host
//! lists, so nothing outside the folder can be reached. No file of the host's is changed: what is
//! written is handed to the host as a [`CardFile`], to be kept as a numbered version where SAVE's
//! files go. Those versions are all that the card shows of the host's other folders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::super::stored;
use crate::machine::zxpand::{MAX_FILE_BYTES, result};
use crate::stored::store;
use crate::tape::{Folder, TapeLibrary, is_windows_device};

/// A program that writes more files than this, or holds more bytes in them, finds the card full.
const MAX_WRITES: u32 = 1000;
const MAX_WRITTEN_BYTES: usize = 4 * MAX_FILE_BYTES;
const MAX_NAME_LENGTH: usize = 64;
const MAX_PATH_LENGTH: usize = 200;
const PARENT: &str = "..";

/// A file that a program has written on the ZXpand's card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardFile {
    /// In lower case: letters, digits and `.-()$_`, after the names of its folders, each with a `+`.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl CardFile {
    /// What to call the file when keeping it: `scores~2.bin` for version 2. A later visit's card
    /// shows the highest version that it finds in any of its folders.
    pub fn version_name(&self, version: u64) -> String {
        match self.name.rsplit_once('.') {
            Some((stem, extension)) => format!("{stem}~{version}.{extension}"),
            None => format!("{}~{version}", self.name),
        }
    }

    /// The highest version of it that `folder` has, or 0.
    pub fn latest_version(&self, folder: &dyn Folder) -> u64 {
        let names = folder.list(Path::new("")).into_iter();
        let versions = names.filter_map(|(name, _)| match split_version(&name) {
            Some((name, version)) => (name == self.name).then_some(version.into()),
            None => (name == self.name).then_some(1),
        });
        versions.max().unwrap_or(0)
    }
}

/// Undoes [`CardFile::version_name`]. `MAZOGS~1.P`, in capitals, is some other system's short name.
fn split_version(file: &str) -> Option<(String, u32)> {
    let (stem, rest) = file.rsplit_once('~')?;
    let (version, extension) = rest.split_at(rest.find('.').unwrap_or(rest.len()));
    let name = format!("{stem}{extension}");
    (name == name.to_lowercase()).then_some((name, version.parse().ok()?))
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || "-()$".contains(character)
}

/// Where an entry's contents are.
#[derive(Clone)]
enum Place<'a> {
    Folder(PathBuf),
    Host(&'a dyn Folder, PathBuf),
    Written(&'a Arc<Vec<u8>>),
}

/// A file or folder on the card.
#[derive(Clone)]
pub(super) struct Entry<'a> {
    /// In capitals.
    name: String,
    /// Eight characters and three, which is all that programs have room for.
    pub short_name: String,
    /// None for a folder.
    pub size: Option<u64>,
    place: Place<'a>,
}

/// A folder on the card that is known to be there.
#[derive(Default)]
struct Location {
    /// Its parents' names and its own, each followed by `/`.
    prefix: String,
    on_host: PathBuf,
}

/// What has been done to the card. An error is one of the board's [`result`] codes.
#[derive(Clone, Debug, Default)]
pub(in crate::operator) struct Card {
    /// The current folder, as a [`Location::prefix`].
    folder: String,
    /// By path, the files that have been written, and with None those that have been deleted.
    changes: BTreeMap<String, Option<Arc<Vec<u8>>>>,
    writes: u32,
    pub(super) unwritten: Vec<CardFile>,
}

// Opening a snapshot must not write files.
store!(struct Card as stored::Card { folder, changes, writes; default unwritten });

impl Card {
    pub(super) fn change_folder(&mut self, host: &TapeLibrary, path: &str) -> Result<(), u8> {
        self.folder = self.locate(host, path)?.prefix;
        Ok(())
    }

    /// The folders in a folder, and then its files.
    pub(super) fn list<'a>(
        &'a self,
        host: &'a TapeLibrary,
        path: &str,
    ) -> Result<Vec<Entry<'a>>, u8> {
        let location = self.locate(host, path)?;
        let mut entries = self.entries(host, &location);
        if !location.prefix.is_empty() {
            let parent = Entry {
                name: PARENT.into(),
                short_name: PARENT.into(),
                size: None,
                place: Place::Folder(PathBuf::new()),
            };
            entries.insert(0, parent);
        }
        entries.sort_by_key(|entry| entry.size.is_some());
        Ok(entries)
    }

    pub(super) fn read(&self, host: &TapeLibrary, path: &str) -> Result<Arc<Vec<u8>>, u8> {
        let entry = self.find(host, path)?.1.ok_or(result::NO_FILE)?;
        match entry.place {
            _ if entry.size > Some(MAX_FILE_BYTES as u64) => Err(result::DENIED),
            Place::Folder(_) => Err(result::NO_FILE),
            Place::Host(folder, file) => folder.read(&file).map(Arc::new).ok_or(result::DENIED),
            Place::Written(bytes) => Ok(bytes.clone()),
        }
    }

    /// The whole path for a file that is to be written, and whether there is such a file already.
    pub(super) fn path_to_write(
        &self,
        host: &TapeLibrary,
        path: &str,
    ) -> Result<(String, bool), u8> {
        let (path, entry) = self.find(host, path)?;
        kept_name(&path)?;
        match entry {
            Some(Entry { size: None, .. }) => Err(result::DENIED),
            _ => Ok((format!("/{path}"), entry.is_some())),
        }
    }

    pub(super) fn write(
        &mut self,
        host: &TapeLibrary,
        path: &str,
        bytes: Arc<Vec<u8>>,
    ) -> Result<(), u8> {
        let path = self.path_to_write(host, path)?.0.split_off(1);
        let others = self.changes.iter().filter(|change| *change.0 != path);
        let held: usize = others.flat_map(|change| change.1).map(|it| it.len()).sum();
        if self.writes >= MAX_WRITES || held + bytes.len() > MAX_WRITTEN_BYTES {
            return Err(result::DENIED);
        }
        self.writes += 1;
        let name = kept_name(&path)?;
        self.unwritten.retain(|file| file.name != name);
        self.unwritten.push(CardFile {
            name,
            bytes: bytes.to_vec(),
        });
        self.changes.insert(path, Some(bytes));
        Ok(())
    }

    /// Hides a file from this machine. The host keeps it.
    pub(super) fn delete(&mut self, host: &TapeLibrary, path: &str) -> Result<(), u8> {
        match self.find(host, path)? {
            (_, None) => return Err(result::NO_FILE),
            (_, Some(Entry { size: None, .. })) => return Err(result::DENIED),
            (path, _) => self.changes.insert(path, None),
        };
        Ok(())
    }

    pub(super) fn rename(&mut self, host: &TapeLibrary, from: &str, to: &str) -> Result<(), u8> {
        let bytes = self.read(host, from)?;
        if self.path_to_write(host, to)?.1 {
            return Err(result::EXISTS);
        }
        self.write(host, to, bytes)?;
        self.delete(host, from)
    }

    /// A file's path from the top of the card, and its entry if it is there.
    fn find<'a>(
        &'a self,
        host: &'a TapeLibrary,
        path: &str,
    ) -> Result<(String, Option<Entry<'a>>), u8> {
        let (folder, name) = split_folder(path);
        let location = self.locate(host, folder)?;
        let entry = called(self.entries(host, &location), name);
        let name = entry.as_ref().map_or(name, |entry| &entry.name);
        Ok((format!("{}{name}", location.prefix), entry))
    }

    /// The top of the card is its own parent.
    fn locate(&self, host: &TapeLibrary, path: &str) -> Result<Location, u8> {
        let start = if path.starts_with('/') {
            ""
        } else {
            &self.folder
        };
        let mut names = Vec::new();
        for name in start.split('/').chain(path.split('/')) {
            match name {
                "" | "." => {}
                PARENT => drop(names.pop()),
                _ => names.push(name),
            }
        }
        names
            .into_iter()
            .try_fold(Location::default(), |parent, name| {
                match called(self.entries(host, &parent), name) {
                    Some(Entry {
                        name,
                        place: Place::Folder(on_host),
                        ..
                    }) => Ok(Location {
                        prefix: format!("{}{name}/", parent.prefix),
                        on_host,
                    }),
                    _ => Err(result::NO_PATH),
                }
            })
    }

    /// The host's files in a folder, then the versions kept of it, then this visit's changes.
    fn entries<'a>(&'a self, host: &'a TapeLibrary, location: &Location) -> Vec<Entry<'a>> {
        let is_root = location.prefix.is_empty();
        let mut found = BTreeMap::new();
        if let Some(card) = host.folders().next() {
            let mut listed = card.list(&location.on_host);
            listed.sort();
            for (name, size) in listed {
                let path = location.on_host.join(&name);
                let place = match size {
                    Some(_) if is_root && split_version(&name).is_some() => continue,
                    Some(_) => Place::Host(card, path),
                    None => Place::Folder(path),
                };
                if !name.starts_with('.') {
                    found.entry(name.to_uppercase()).or_insert((size, place));
                }
            }
        }
        for (name, _, size, place) in versions(host, &location.prefix) {
            if found.get(&name).is_none_or(|(size, _)| size.is_some()) {
                found.insert(name, (Some(size), place));
            }
        }
        for (path, bytes) in &self.changes {
            let name = path.strip_prefix(&location.prefix);
            match (name.filter(|name| !name.contains('/')), bytes) {
                (Some(name), Some(bytes)) => found.insert(
                    name.into(),
                    (Some(bytes.len() as u64), Place::Written(bytes)),
                ),
                (Some(name), None) => found.remove(name),
                (None, _) => None,
            };
        }
        let mut long_names = 0;
        let entry = |(name, (size, place)): (String, _)| Entry {
            short_name: short_name(&name, &mut long_names),
            name,
            size,
            place,
        };
        found.into_iter().map(entry).collect()
    }
}

/// The versions that the host has kept of the files in one folder, the latest last: each one's name,
/// number, size and place.
fn versions<'a>(host: &'a TapeLibrary, prefix: &str) -> Vec<(String, u32, u64, Place<'a>)> {
    let (mut versions, prefix) = (Vec::new(), kept_prefix(prefix));
    for folder in host.folders() {
        for (file, size) in folder.list(Path::new("")) {
            if let (Some((name, version)), Some(size)) = (split_version(&file), size)
                && let Some(name) = name.strip_prefix(&prefix)
                && kept_name(name).is_ok()
            {
                let place = Place::Host(folder, file.into());
                versions.push((name.to_uppercase(), version, size, place));
            }
        }
    }
    versions.sort_by_key(|version| version.1);
    versions
}

fn called<'a>(entries: Vec<Entry<'a>>, name: &str) -> Option<Entry<'a>> {
    let named = entries.iter().find(|entry| entry.name == name);
    named
        .or_else(|| entries.iter().find(|entry| entry.short_name == name))
        .cloned()
}

/// What the host is to call the file at `path`, if that is safe on any system.
fn kept_name(path: &str) -> Result<String, u8> {
    let (prefix, name) = split_folder(path);
    let is_plain = |part: &str| !part.is_empty() && part.chars().all(is_name_character);
    let is_safe = name.len() <= MAX_NAME_LENGTH && name.split('.').all(is_plain);
    // The version goes before the last dot: CON.P is kept as con~1.p, but CON.A.P would be the console.
    let is_device = path.matches('.').count() > 1 && is_windows_device(path);
    (is_safe && !is_device && path.len() <= MAX_PATH_LENGTH)
        .then(|| kept_prefix(prefix) + &name.to_lowercase())
        .ok_or(result::INVALID_NAME)
}

/// How the kept names of a folder's files start: `games+` for `GAMES/`.
fn kept_prefix(prefix: &str) -> String {
    let kept = |character: char| match character {
        '/' => '+',
        _ if is_name_character(character) => character.to_ascii_lowercase(),
        _ => '_',
    };
    prefix.chars().map(kept).collect()
}

/// A path up to and with its last `/`, and the rest.
pub(super) fn split_folder(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// `name` if it fits, or else its start and a count of the names so far that did not.
fn short_name(name: &str, long_names: &mut usize) -> String {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let cut = |text: &str, length| -> String {
        text.chars()
            .filter(|&it| is_name_character(it))
            .take(length)
            .collect()
    };
    if cut(stem, 8) == stem && cut(extension, 3) == extension {
        return name.into();
    }
    *long_names += 1;
    let number = format!("${long_names}");
    let stem = cut(stem, 8_usize.saturating_sub(number.len()));
    let short = format!("{stem}{number}.{}", cut(extension, 3));
    short.trim_end_matches('.').into()
}
