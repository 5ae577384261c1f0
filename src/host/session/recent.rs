//! The files that were opened last, kept in `recent.toml` beside the settings.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::host::files;
use crate::player::{Action, Row};

const VERSION: u32 = 1;
const MAX_FILES: usize = 8;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    /// The latest first.
    files: Vec<PathBuf>,
}

/// Where the list is kept. None if there is no home.
pub struct RecentFiles(pub Option<PathBuf>);

impl RecentFiles {
    /// None if there is a list that this release cannot read, which is then left alone.
    fn read(&self) -> Option<Vec<PathBuf>> {
        let path = self.0.as_ref()?;
        if !path.exists() {
            return Some(Vec::new());
        }
        let text = files::read_toml(path, "a list of files").ok()?;
        let stored: Stored = toml_edit::de::from_str(&text).ok()?;
        (stored.version == VERSION).then_some(stored.files)
    }

    /// Puts a file at the top. The list is only a convenience, so failing to is not worth a message.
    pub fn add(&self, file: &Path) -> Option<()> {
        let (path, file) = (self.0.as_ref()?, dunce::canonicalize(file).ok()?);
        let mut files = self.read()?;
        files.retain(|other| *other != file);
        files.insert(0, file);
        files.truncate(MAX_FILES);
        let version = VERSION;
        let text = toml_edit::ser::to_string_pretty(&Stored { version, files }).ok()?;
        fs::create_dir_all(path.parent()?).ok()?;
        files::write(path, text.as_bytes()).ok()
    }

    /// A row for each that is still there.
    pub fn rows(&self) -> Vec<Row> {
        let row = |file: PathBuf| {
            let name = file.file_name()?.to_string_lossy();
            let folder = file.parent()?.file_name().unwrap_or_default();
            let label = format!("{name:.32}");
            let detail = format!("recent, in {}", folder.display());
            (file.is_file()).then(|| Row::item(label, detail, Action::Open(file)))
        };
        self.read().into_iter().flatten().filter_map(row).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_1_list_is_read_and_a_later_one_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let list = folder.path().join("recent.toml");
        let recent = RecentFiles(Some(list.clone()));
        fs::write(&list, "version = 1\nfiles = [\"/tapes/maze.p\"]\n").unwrap();
        assert_eq!(recent.read().unwrap(), [Path::new("/tapes/maze.p")]);
        fs::write(&list, "version = 2\nfiles = []\n").unwrap();
        assert_eq!(recent.add(&list), None);
        assert_eq!(fs::read(&list).unwrap(), b"version = 2\nfiles = []\n");
    }
}
