//! Choosing a file: in a panel, or in the desktop's own dialog.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::host::tapes::DiskFolder;
use crate::operator::snapshot;
use crate::player::{Action, Panel, Purpose, Row};
use crate::tape::{Folder, Format, latest_version, split_version};

const ROM_EXTENSION: &str = "rom";
/// Nobody closes a dialog this soon, so one that has ended by then never opened.
const QUICKEST_ANSWER: Duration = Duration::from_secs(1);

/// What came of the desktop's dialog.
pub enum Answer {
    File(PathBuf),
    Cancelled,
    NoDialog,
}

/// The kinds of file that can be opened.
fn extensions() -> impl Iterator<Item = &'static str> {
    Format::extensions().chain([snapshot::EXTENSION, snapshot::Z81_EXTENSION, ROM_EXTENSION])
}

pub fn is_rom(file: &Path) -> bool {
    (file.extension()).is_some_and(|extension| extension.eq_ignore_ascii_case(ROM_EXTENSION))
}

/// A later save of the same program beside `file`: `game~3.p` for `game.p`, or `game-2.zeddy` for `game.zeddy`.
pub fn newer_save(file: &Path) -> Option<PathBuf> {
    let stem = |file: &Path| Some(file.file_stem()?.to_string_lossy().to_lowercase());
    let (own, folder) = (stem(file)?, DiskFolder::beside(file));
    if snapshot::reader(file).is_none() {
        let (name, version) = split_version(&own);
        let latest = latest_version(&folder, name).filter(|latest| latest.1 > version);
        return Some(latest?.0);
    }
    let unnumbered = |stem: String| {
        let is_number = |part: &&str| part.parse::<u32>().is_ok();
        let parts = Vec::from_iter(stem.split('-'));
        let numbers = parts[1..]
            .iter()
            .copied()
            .rev()
            .take_while(is_number)
            .count();
        parts[..parts.len() - numbers].join("-")
    };
    let (name, time) = (unnumbered(own), |file: &Path| {
        fs::metadata(file).ok()?.modified().ok()
    });
    let is_newer = |other: &PathBuf| {
        other.extension() == file.extension()
            && stem(other).map(unnumbered).as_ref() == Some(&name)
            && time(other) > time(file)
    };
    (folder.files().into_iter().filter(is_newer)).max_by_key(|other| time(other))
}

/// The current folder stands in for one that has gone.
fn existing(folder: &Path) -> &Path {
    if folder.is_dir() {
        folder
    } else {
        Path::new(".")
    }
}

/// rfd does not tell a desktop with no dialog from a user who cancels it, but the time taken does.
pub fn dialog(folder: &Path) -> Answer {
    let asked = Instant::now();
    let extensions = extensions().flat_map(|lower| [lower.into(), lower.to_uppercase()]);
    // The dialog may be another process, with another working folder.
    let folder = std::path::absolute(existing(folder)).unwrap_or_default();
    let chosen = rfd::FileDialog::new()
        .add_filter(
            "Tapes, listings and snapshots",
            &extensions.collect::<Vec<_>>(),
        )
        .add_filter("All files", &["*"])
        .set_directory(folder)
        .pick_file();
    match chosen {
        Some(file) => Answer::File(file),
        None if asked.elapsed() < QUICKEST_ANSWER => Answer::NoDialog,
        None => Answer::Cancelled,
    }
}

/// The folders and the files that can be opened in a folder.
pub fn folder(path: &Path, purpose: Purpose) -> Result<Panel, String> {
    let unreadable = |cause| format!("cannot read {}: {cause}", path.display());
    let path = dunce::canonicalize(existing(path)).map_err(unreadable)?;
    let take = match purpose {
        Purpose::Open | Purpose::Rom => Action::Open,
        Purpose::Insert => Action::Insert,
    };
    let row = |path: PathBuf| {
        let name = path.file_name()?.to_string_lossy().into_owned();
        if name.starts_with('.') {
            None
        } else if path.is_dir() {
            Some(Row::item(name + "/", "", Action::Browse(path, purpose)))
        } else {
            let extension = path.extension()?.to_str()?.to_lowercase();
            let is_wanted = match purpose {
                Purpose::Rom => is_rom(&path),
                Purpose::Insert if is_rom(&path) => false,
                _ => extensions().any(|known| known == extension),
            };
            is_wanted.then(|| Row::item(name, "", take(path)))
        }
    };
    let entries = fs::read_dir(&path).map_err(unreadable)?.flatten();
    let mut rows: Vec<Row> = entries.filter_map(|entry| row(entry.path())).collect();
    rows.sort_by_cached_key(|row| (!row.label.ends_with('/'), row.label.to_lowercase()));
    let up = path
        .parent()
        .map(|up| Row::item("../", "", Action::Browse(up.into(), purpose)));
    rows.splice(..0, up);
    // No folder holds the drives, so the top of each lists the others.
    #[cfg(windows)]
    if path.parent().is_none() {
        let drives = winsafe::GetLogicalDriveStrings().unwrap_or_default();
        let others = drives.iter().filter(|drive| path != Path::new(drive));
        let row = |drive: &String| Row::item(drive, "drive", Action::Browse(drive.into(), purpose));
        rows.splice(..0, others.map(row));
    }
    Ok(Panel::new(path.display(), rows))
}
