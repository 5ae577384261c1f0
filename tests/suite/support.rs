//! Running the `zeddy` binary as a user would.

use std::ffi::OsStr;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Whether `zeddy` can open a window whatever its environment says, and so must be told not to.
pub const KEEPS_DISPLAY: bool = cfg!(any(windows, target_os = "macos"));

/// How a command ended.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// The same with `/` in paths, where Windows has `\`.
    pub fn with_slashes(mut self) -> Self {
        if cfg!(windows) {
            for text in [&mut self.stdout, &mut self.stderr] {
                *text = text.replace('\\', "/");
            }
        }
        self
    }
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
        .env("ZEDDY_HOME", no_settings)
        .stdin(Stdio::null());
    command
}

/// Runs `zeddy` with these arguments to its end.
pub fn zeddy(args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Ran {
    command().args(args).output().expect("zeddy starts").into()
}

/// The same in `folder`.
pub fn zeddy_at(folder: &Path, args: &[&str]) -> Ran {
    let output = command().current_dir(folder).args(args).output();
    output.expect("zeddy starts").into()
}

/// Runs `zeddy` in `folder`, with `input` on a pipe.
pub fn zeddy_in(folder: &Path, arguments: &str, input: &str) -> Ran {
    let (reader, mut writer) = std::io::pipe().unwrap();
    std::io::Write::write_all(&mut writer, input.as_bytes()).unwrap();
    drop(writer);
    let mut command = command();
    command
        .current_dir(folder)
        .args(arguments.split_whitespace())
        .stdin(reader);
    if KEEPS_DISPLAY && arguments.starts_with("debug") && !arguments.contains("--no-window") {
        command.arg("--no-window");
    }
    command.output().unwrap().into()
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

/// Gives a player a folder of its own, to work in and to keep its settings and data in. Its sound
/// device is the file `sound.wav` there.
pub fn private_home(command: &mut Command) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    let alsa = home.path().join("alsa.conf");
    let device = "pcm.!default { type file; slave.pcm { type null }; file sound.wav; format wav }";
    std::fs::write(&alsa, device).unwrap();
    command
        .current_dir(home.path())
        .env_remove("ZEDDY_HOME")
        .env("XDG_CONFIG_HOME", home.path())
        .env("XDG_DATA_HOME", home.path())
        .env("ALSA_CONFIG_PATH", alsa);
    home
}

/// Somewhere that a person sits at the player: a window or a terminal.
pub trait Seat {
    fn type_text(&self, text: &str);
    /// Presses keys by their X names, such as `BackSpace` and `ctrl+s`.
    fn press(&self, keys: &[&str]);
    fn screen(&self) -> String;
    fn home(&self) -> &Path;

    /// Waits until the screen shows this text, and returns all that it shows.
    fn wait_for(&self, text: &str) -> String {
        eventually(|| match self.screen() {
            screen if screen.contains(text) => Ok(screen),
            screen => Err(format!("no {text:?} on the screen:\n{screen}")),
        })
    }

    fn wait_for_file(&self, name: &str) -> PathBuf {
        let path = self.home().join(name);
        eventually(|| {
            path.exists()
                .then(|| path.clone())
                .ok_or(format!("no {name}:\n{}", self.screen()))
        })
    }

    /// Waits until `zeddy list` finds these lines in a file of the data folder.
    fn wait_for_kept(&self, lines: &str) -> PathBuf {
        eventually(|| {
            let files = std::fs::read_dir(self.home().join("zeddy"))
                .into_iter()
                .flatten()
                .flatten();
            let mut paths = files
                .map(|file| file.path())
                .filter(|path| path.extension().is_some_and(|its| its == "p"));
            paths
                .find(|path| {
                    zeddy(["list", path.to_str().unwrap()])
                        .stdout
                        .starts_with(lines)
                })
                .ok_or(format!("{lines:?} is not kept"))
        })
    }

    /// A newcomer's first program: typed in plain letters, corrected, run and saved.
    fn write_a_program(&self, save: &str, file: &str) {
        self.type_text(
            "10 rem squares\n20 let total=0\n30 print \"how many?\"\n40 input n\n50 for i=1 to n\n",
        );
        self.type_text("60 let total=total+i*i\n70 nezt");
        self.press(&["BackSpace", "BackSpace"]);
        self.type_text("xt i\n80 if total>50 then prnt \"big\"");
        self.press(&["Left"; 8]);
        self.type_text("i\n90 print \"sum: \";total\n100 stop\nrun\n");
        self.wait_for("HOW MANY?");
        self.type_text("2+3\n");
        assert!(self.wait_for("9/100").contains("SUM: 55"));
        self.wait_for("BIG");

        self.type_text(save);
        let file = self.wait_for_file(file);
        let ran = zeddy(["run", file.to_str().unwrap(), "--type", "3"]);
        assert!(ran.stdout.contains("SUM: 14\n"), "{ran:?}");
    }
}
