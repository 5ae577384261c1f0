//! Finding what a fresh clone lacks. A test that goes without says that it was skipped.
#![allow(dead_code, reason = "each test binary has its own needs")]

use std::io::{self, Write};
use std::path::PathBuf;

/// The path in an environment variable. Without one, says that the test is skipped.
pub fn provided(variable: &str) -> Option<PathBuf> {
    let path = std::env::var_os(variable).map(PathBuf::from);
    if path.is_none() {
        skip(&format!("{variable} is not set"));
    }
    path
}

/// Whether all these programs are on the path. If not, says that the test is skipped.
pub fn installed(programs: &[&str]) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let found = |program| std::env::split_paths(&path).any(|folder| folder.join(program).is_file());
    let missing = programs.iter().find(|&&program| !found(program));
    if let Some(program) = missing {
        skip(&format!("{program} is not installed"));
    }
    missing.is_none()
}

fn skip(reason: &str) {
    // The harness captures `eprintln!`, and would hide this.
    writeln!(io::stderr(), "skipped: {reason}").expect("standard error is open");
}
