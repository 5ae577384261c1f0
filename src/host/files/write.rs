//! Writing files so that a crash or a full disk never leaves half of one.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::RwLock;

use tempfile::{NamedTempFile, PersistError};

/// Each thread holds this, shared, for as long as it has a draft on disk.
static DRAFTING: RwLock<()> = RwLock::new(());

/// A file that could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

#[cfg(feature = "frontend")]
impl WriteError {
    pub(super) fn new(path: &Path, cause: io::Error) -> Self {
        let path = path.to_owned();
        Self { path, cause }
    }
}

/// Puts `bytes` in the file at `path`. Whatever was there stays until all of them are on disk.
/// This is for Zeddy's own files: a path that a user names goes to `write_output`.
#[cfg(feature = "frontend")]
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    copy(path, bytes)
}

/// As [`write`], for contents that may be too big to hold in memory.
#[cfg(feature = "frontend")]
pub(super) fn copy(path: &Path, contents: impl Read) -> Result<(), WriteError> {
    replace(path, contents).map_err(|cause| WriteError::new(path, cause))
}

/// Puts `bytes` in a new file in `folder`, which is made if need be. Returns its path: the first
/// that is free of `stem.extension`, `stem-2.extension` and so on.
#[cfg(feature = "player")]
pub fn write_new(
    folder: &Path,
    stem: &str,
    extension: &str,
    bytes: &[u8],
) -> Result<PathBuf, WriteError> {
    let name = |number| match number {
        1 => format!("{stem}.{extension}"),
        _ => format!("{stem}-{number}.{extension}"),
    };
    write_numbered(folder, name, bytes)
}

/// As [`write_new`], under the first that is free of `name(1)`, `name(2)` and so on.
pub fn write_numbered(
    folder: &Path,
    name: impl Fn(u64) -> String,
    bytes: &[u8],
) -> Result<PathBuf, WriteError> {
    let folder = if folder == Path::new(".") {
        Path::new("")
    } else {
        folder
    };
    let mut path = folder.join(name(1));
    let _drafting = DRAFTING.read();
    let mut result = fs::create_dir_all(folder).and_then(|()| draft(&path, bytes));
    let mut number = 1;
    loop {
        match result.map(|draft| draft.persist_noclobber(&path)) {
            Ok(Ok(_)) => return Ok(path),
            Ok(Err(taken)) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                result = Ok(taken.file)
            }
            Ok(Err(PersistError { error: cause, .. })) | Err(cause) => {
                return Err(WriteError { path, cause });
            }
        }
        number += 1;
        path.set_file_name(name(number));
    }
}

/// Waits until no draft is on disk. No other is begun while the result is kept.
#[cfg(feature = "frontend")]
pub fn finish_writing() -> impl Sized {
    DRAFTING.write()
}

/// A temporary file beside `path`, with `contents` safely in it.
fn draft(path: &Path, mut contents: impl Read) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    io::copy(&mut contents, draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

#[cfg(feature = "frontend")]
fn replace(path: &Path, mut contents: impl Read) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device is written to, never replaced.
        return io::copy(&mut contents, &mut fs::File::create(path)?).map(drop);
    }
    // A rename needs only the folder's permission, so it would replace a read-only file.
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "it is read-only",
        ));
    }
    // Write through a symbolic link, as any editor does.
    let path = fs::canonicalize(path).unwrap_or(path.into());
    let _drafting = DRAFTING.read();
    let draft = draft(&path, contents)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(&path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_and_no_draft_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.p");
        write(&path, b"the first version").unwrap();
        write(&path, b"second").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"second");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_new_file_takes_no_others_place() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("new/folder");
        let names = ["game.p", "game-2.p", "game-3.p"];
        for name in names {
            assert_eq!(
                write_new(&folder, "game", "p", name.as_bytes()).unwrap(),
                folder.join(name)
            );
        }
        for name in names {
            assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), name);
        }
    }

    #[test]
    fn a_read_only_file_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.p");
        fs::write(&path, b"the only copy").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        let error = write(&path, b"new").unwrap_err().to_string();
        assert!(error.ends_with("game.p: it is read-only"), "{error}");
        assert_eq!(fs::read(&path).unwrap(), b"the only copy");
    }

    #[cfg(unix)]
    #[test]
    fn a_symbolic_link_is_written_through() {
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, b"old").unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        write(&link, b"new").unwrap();
        assert_eq!(fs::read(&real).unwrap(), b"new");
    }

    #[test]
    fn a_failure_names_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let error = write(&folder.path().join("missing/game.p"), b"").unwrap_err();
        assert!(error.to_string().contains("game.p"), "{error}");
    }
}
