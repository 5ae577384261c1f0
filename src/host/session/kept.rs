//! The programs that people have edited, as tape files in the data folder.
//!
//! Each gets a new file, named by the time of its first edit, and only its own later versions in
//! the same visit replace that.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use chrono::{DateTime, Local};

use crate::basic::{Family, Image, list_line};
use crate::host::files;
use crate::player::{Action, Row};
use crate::tape::Format;

/// The least time between two writes, so that a paste does not wait for the disk at each line.
const INTERVAL: Duration = Duration::from_millis(250);
/// How much of its first line a program's row shows.
const FIRST_LINE_WIDTH: usize = 48;
/// The snapshot in which Zeddy 0.2 kept one program.
const LAST_SNAPSHOT: &str = "last.zeddy";

pub struct KeptPrograms {
    /// None if there is no home.
    folder: Option<PathBuf>,
    /// By the player's number for each program: its file, and any version that is not yet in it.
    paths: BTreeMap<u32, PathBuf>,
    unwritten: BTreeMap<u32, Image>,
    last_write: Option<Instant>,
    failure: Option<String>,
}

impl KeptPrograms {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self {
            folder,
            paths: BTreeMap::new(),
            unwritten: BTreeMap::new(),
            last_write: None,
            failure: None,
        }
    }

    /// Whether `file` is one of them.
    pub fn has(&self, file: &Path) -> bool {
        self.folder.is_some() && file.parent() == self.folder.as_deref()
    }

    pub fn keep(&mut self, number: u32, image: Image) {
        self.unwritten.insert(number, image);
    }

    /// Writes what is new, or failed before. Returns why it cannot, for as long as it cannot.
    pub fn write_if_due(&mut self, now: Instant) -> Option<String> {
        if !self.unwritten.is_empty() && self.last_write.is_none_or(|last| now >= last + INTERVAL) {
            self.last_write = Some(now);
            self.write_all();
        }
        self.failure.clone()
    }

    /// Writes what is left, and says where the programs are or why they are not.
    pub fn finish(mut self) -> Option<String> {
        self.write_all();
        let place = match self.paths.len() {
            0 => return self.failure,
            1 => format!(
                "your program is kept in {}; F2 offers it",
                self.paths.pop_last()?.1.display()
            ),
            _ => format!(
                "your programs are kept in {}; F2 offers them",
                self.folder?.display()
            ),
        };
        self.failure.or(Some(place + " next time"))
    }

    fn write_all(&mut self) {
        self.failure = None;
        for (number, image) in std::mem::take(&mut self.unwritten) {
            if let Err(cause) = self.write(number, &image) {
                self.failure = Some(format!("your program is NOT kept: {cause}"));
                self.unwritten.insert(number, image);
            }
        }
    }

    fn write(&mut self, number: u32, image: &Image) -> Result<(), Box<dyn std::error::Error>> {
        let folder = self.folder.as_ref().ok_or("there is no home folder")?;
        match self.paths.get(&number) {
            Some(path) if path.exists() => files::write(path, image.bytes())?,
            _ => {
                let stem = Local::now().format("typed-%Y-%m-%d-%H%M%S").to_string();
                let path = files::write_new(
                    folder,
                    &stem,
                    Format::plain(image.family()).extension(),
                    image.bytes(),
                )?;
                self.paths.insert(number, path);
            }
        }
        Ok(())
    }

    /// A row for each program in the folder, newest first, with its date and its first line.
    pub fn rows(&mut self) -> Vec<Row> {
        self.write_all();
        let entries = self
            .folder
            .iter()
            .flat_map(fs::read_dir)
            .flatten()
            .flatten();
        let dated = entries
            .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())));
        let mut dated: Vec<_> = dated.collect();
        dated.sort_by_cached_key(|(time, path)| {
            Reverse((*time, path.as_os_str().len(), path.clone()))
        });
        let row = |(time, path): (_, PathBuf)| {
            let date = DateTime::<Local>::from(time).format("%Y-%m-%d %H:%M");
            Some(if path.ends_with(LAST_SNAPSHOT) {
                Row::item("Where you left off", date, Action::Open(path))
            } else {
                Row::item(date, first_line(&path)?, Action::Resume(path))
            })
        };
        dated.into_iter().filter_map(row).collect()
    }
}

/// None unless the file is a program.
fn first_line(path: &Path) -> Option<String> {
    let is_its = |&family: &Family| Format::of(path) == Some(Format::plain(family));
    let family = [Family::Zx81, Family::Zx80].into_iter().find(is_its)?;
    let bytes = files::read_at_most(fs::File::open(path).ok()?, 1, "a program").ok()?;
    let image = Image::from_bytes(family, &bytes).ok()?;
    let line = image.lines().next().map(|line| list_line(family, line));
    Some(format!("{:.FIRST_LINE_WIDTH$}", line.unwrap_or_default()))
}
