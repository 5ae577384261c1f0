//! Running the `zeddy` binary as a user would, and finding what a fresh clone lacks.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

/// How a command ended.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code().expect("zeddy was killed by a signal"),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}

/// The binary, run from the checkout, with no display, no input and none of the user's settings.
pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zeddy"));
    let no_settings = Path::new(env!("CARGO_TARGET_TMPDIR")).join("no-settings");
    command
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("XDG_RUNTIME_DIR")
        .env("XDG_CONFIG_HOME", no_settings)
        .stdin(Stdio::null());
    command
}

/// Runs `zeddy` with these arguments to its end.
pub fn zeddy(args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Ran {
    command().args(args).output().expect("zeddy starts").into()
}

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

/// The lines of a hexagram on a screen, top first: true for a whole line, false for a broken one.
pub fn hexagram(screen: &str) -> Option<Vec<bool>> {
    let mut rows = screen.lines().skip_while(|row| *row != "YOUR HEXAGRAM:");
    rows.nth(1)?;
    let line = |row| match row {
        Some("▄▄▄▄▄") => Some(true),
        Some("▄▄ ▄▄") => Some(false),
        _ => None,
    };
    (0..6).map(|_| line(rows.next())).collect()
}

/// A process that is ended with the test.
pub struct Running(pub Child);

impl Running {
    pub fn spawn(command: &mut Command) -> Self {
        Self(command.spawn().expect("the program starts"))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Asked to end, an X server removes its socket. Either call fails only if it has ended already.
        let _ = Command::new("sh")
            .arg("-c")
            .arg(format!("kill {}", self.0.id()))
            .output();
        let _ = self.0.wait();
    }
}

/// Tries until it succeeds, for something that another process does in real time.
pub fn eventually<T, E: Display>(mut attempt: impl FnMut() -> Result<T, E>) -> T {
    // Far longer than anything takes, so that only a fault ends the wait on the busiest machine.
    let deadline = Instant::now() + Duration::from_secs(90);
    loop {
        match attempt() {
            Ok(value) => return value,
            Err(last) if Instant::now() > deadline => panic!("{last}"),
            Err(_) => std::thread::sleep(Duration::from_millis(100)),
        }
    }
}
