//! Which row of which source file each BASIC line and each instruction came from.

pub mod sjasmplus;
pub mod z88dk;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Result;
use super::breakpoints::Trigger;

/// A source file, as a line file names it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceFile {
    /// Relative to wherever the assembler was run, with `/` between its parts.
    pub name: String,
    /// The folder of the line file.
    pub folder: PathBuf,
}

/// A row, from 1, of one of [`SourceLines::files`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: usize,
    pub row: u32,
}

#[derive(Clone, Default)]
pub struct SourceLines {
    pub files: Vec<SourceFile>,
    /// Where each of those is among them.
    indices: BTreeMap<SourceFile, usize>,
    /// By address: where a piece of code is from, and at most how many bytes it has.
    code: BTreeMap<u16, (Place, u16)>,
    basic: BTreeMap<u16, Place>,
    /// How many pieces of code have been read, counting those that replaced another.
    added: usize,
    /// What z88dk's list files need from its map.
    linked: z88dk::Labels,
}

impl SourceFile {
    /// Where it is if the assembler was run beside the line file.
    pub fn path(&self) -> PathBuf {
        self.folder.join(&self.name)
    }
}

/// The parts of a path from its end, in lower case.
fn parts(path: &str) -> impl Iterator<Item = String> {
    let parts = path
        .rsplit(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "."));
    parts.map(str::to_lowercase)
}

impl SourceLines {
    fn file(&mut self, folder: &Path, name: &str) -> usize {
        let name = name.replace('\\', "/");
        let file = SourceFile {
            name,
            folder: folder.into(),
        };
        *self.indices.entry(file).or_insert_with_key(|file| {
            self.files.push(file.clone());
            self.files.len() - 1
        })
    }

    fn add_code(&mut self, address: u16, size: u16, place: Place) {
        self.code.insert(address, (place, size));
        self.added += 1;
    }

    pub(super) fn added(&self) -> usize {
        self.added
    }

    /// Adds a listing, given the row of each line.
    pub fn add_listing(&mut self, path: &Path, rows: impl IntoIterator<Item = (u16, usize)>) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let file = self.file(path.parent().unwrap_or(path), &name);
        let place = |(line, row)| {
            (
                line,
                Place {
                    file,
                    row: row as u32,
                },
            )
        };
        self.basic.extend(rows.into_iter().map(place));
    }

    /// The address of each piece of machine code, with its source.
    pub fn code(&self) -> impl Iterator<Item = (u16, &SourceFile, u32)> {
        let all = self.code.iter();
        all.map(|(&address, (place, _))| (address, &self.files[place.file], place.row))
    }

    /// The number of each BASIC line, with its source.
    pub fn basic(&self) -> impl Iterator<Item = (u16, &SourceFile, u32)> {
        let all = self.basic.iter();
        all.map(|(&line, place)| (line, &self.files[place.file], place.row))
    }

    pub fn place_of(&self, address: u16) -> Option<Place> {
        let (start, &(place, size)) = self.code.range(..=address).next_back()?;
        (address - start < size).then_some(place)
    }

    pub fn place_of_line(&self, line: u16) -> Option<Place> {
        self.basic.get(&line).copied()
    }

    /// Whether a piece of code starts at this address.
    pub fn is_code(&self, address: u16) -> bool {
        self.code.contains_key(&address)
    }

    /// Whether a row's code starts here, or starts again after another row's.
    pub fn starts_row(&self, address: u16) -> bool {
        self.is_code(address) && self.place_of(address.wrapping_sub(1)) != self.place_of(address)
    }

    /// The file whose path ends most like `path`.
    pub fn find_file(&self, path: &str) -> Result<usize> {
        let likeness = |file: &SourceFile| {
            let (known, wanted) = (file.path(), parts(path));
            let known = known.to_string_lossy();
            parts(&known)
                .zip(wanted)
                .take_while(|(a, b)| a == b)
                .count()
        };
        let best = self
            .files
            .iter()
            .map(likeness)
            .max()
            .filter(|&best| best > 0);
        let mut found =
            (0..self.files.len()).filter(|&file| Some(likeness(&self.files[file])) == best);
        match (found.next(), found.next()) {
            (Some(file), None) => Ok(file),
            (None, _) => Err(format!("no listing or line file tells of {path}")),
            _ => Err(format!(
                "several files are called {path}: give more of the path"
            )),
        }
    }

    /// What stops at this row, or at the next that has code; and which row that is.
    pub fn trigger(&self, wanted: Place) -> Result<(u32, Trigger)> {
        let is_later = |place: &Place| place.file == wanted.file && place.row >= wanted.row;
        let lines = self.basic.iter().filter(|(_, place)| is_later(place));
        if let Some((&line, place)) = lines.min_by_key(|(_, place)| place.row) {
            return Ok((place.row, Trigger::Line(line)));
        }
        let places = self.code.values().map(|code| code.0).filter(is_later);
        let name = &self.files[wanted.file].name;
        let place = places.min_by_key(|place| place.row);
        let place = place.ok_or(format!("{name} has no code from row {} on", wanted.row))?;
        let is_start = |&address: &u16| self.code[&address].0 == place && self.starts_row(address);
        let addresses = self.code.keys().copied().filter(is_start).collect();
        Ok((place.row, Trigger::Addresses(addresses)))
    }
}

/// Whether a row of assembly language, which may start with a label, only holds data.
fn is_data(source: &str) -> bool {
    const DIRECTIVES: [&str; 22] = [
        "db", "dw", "ds", "dm", "dd", "dc", "dz", "dg", "dh", "defb", "defw", "defs", "defm",
        "defd", "defq", "byte", "word", "dword", "block", "align", "incbin", "binary",
    ];
    let words = source
        .split([' ', '\t', ':'])
        .filter(|word| !word.is_empty());
    // After an indent the first word is no label, unless it has a colon.
    let has_label = !source.starts_with([' ', '\t'])
        || source
            .split_whitespace()
            .next()
            .is_some_and(|it| it.ends_with(':'));
    let mut words = words.skip(has_label.into());
    words.next().is_some_and(|word| {
        DIRECTIVES.contains(&word.trim_start_matches('.').to_ascii_lowercase().as_str())
    })
}
