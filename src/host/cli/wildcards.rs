//! `*` and `?` in the names of input files, which Windows' shells leave to the program.

use std::fs;
use std::path::{Path, PathBuf};

use wildmatch::WildMatch;

/// `paths`, with each pattern replaced by the files that it matches. Other systems' shells have
/// done that already, and their files may have these characters in their names.
pub fn expand(paths: &[PathBuf]) -> Vec<PathBuf> {
    let expanded = |path: &PathBuf| {
        let found = cfg!(windows).then(|| matches(path)).flatten();
        found.unwrap_or_else(|| vec![path.clone()])
    };
    paths.iter().flat_map(expanded).collect()
}

/// None unless the last part of `path` is a pattern that matches something.
fn matches(path: &Path) -> Option<Vec<PathBuf>> {
    let pattern = path.file_name()?.to_str()?;
    if !pattern.contains(['*', '?']) {
        return None;
    }
    let pattern = WildMatch::new_case_insensitive(pattern);
    let entries = fs::read_dir(Path::new(".").join(path.parent()?)).ok()?;
    let mut found: Vec<_> = (entries.flatten().map(|entry| entry.file_name()))
        .filter(|name| pattern.matches(&name.to_string_lossy()))
        .map(|name| path.with_file_name(name))
        .collect();
    found.sort();
    (!found.is_empty()).then_some(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_in_either_case_and_brackets_are_plain() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        for name in ["B.P", "a [1].p", "c.wav"] {
            fs::write(path(name), "").unwrap();
        }
        assert_eq!(matches(&path("*.p")).unwrap(), ["B.P", "a [1].p"].map(path));
        assert_eq!(matches(&path("? [1].p")).unwrap(), [path("a [1].p")]);
        assert_eq!(matches(&path("*.tzx")), None);
    }
}
