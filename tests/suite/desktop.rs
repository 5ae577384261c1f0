//! A private X server with Zeddy's window on it: worked with xdotool, and read from its pixels.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::support::{Running, command, eventually, installed};

const WIDTH: usize = 1280;
const HEIGHT: usize = 1024;

pub struct Desktop {
    // Fields are dropped in order: the window goes before its server.
    _zeddy: Running,
    _server: Running,
    display: String,
    folder: TempDir,
}

impl Desktop {
    /// Plays `zeddy ARGS`, with the keyboard's focus in its window. None if the test must be skipped.
    pub fn play(args: &[&str]) -> Option<Self> {
        if !installed(&["Xvfb", "xdotool"]) {
            return None;
        }
        let folder = tempfile::tempdir().unwrap();
        let mut server = Running::spawn(
            Command::new("Xvfb")
                .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"])
                .args(["-screen", "0", &format!("{WIDTH}x{HEIGHT}x24"), "-fbdir"])
                .arg(folder.path())
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );
        let mut output = BufReader::new(server.0.stdout.take().unwrap()).lines();
        let display = format!(":{}", output.next().expect("Xvfb starts").unwrap());
        let zeddy = Running::spawn(command().args(args).env("DISPLAY", &display));
        let desktop = Self {
            _zeddy: zeddy,
            _server: server,
            display,
            folder,
        };
        eventually(|| desktop.screenshot().television().ok_or("no window"));
        desktop.on_window(&["windowfocus", "--sync", "%1"]);
        Some(desktop)
    }

    pub fn xdotool(&self, args: &[&str]) {
        let mut xdotool = Command::new("xdotool");
        let status = xdotool.args(args).env("DISPLAY", &self.display).status();
        assert!(status.unwrap().success(), "xdotool {args:?}");
    }

    /// Runs xdotool commands in which `%1` is Zeddy's window.
    pub fn on_window(&self, args: &[&str]) {
        self.xdotool(&[&["search", "--name", "Zeddy"], args].concat());
    }

    /// Waits until the picture in the window shows this text, and returns all that it shows.
    pub fn wait_for(&self, text: &str) -> String {
        eventually(|| match self.screenshot().text() {
            screen if screen.contains(text) => Ok(screen),
            screen => Err(format!("no {text:?} in the window:\n{screen}")),
        })
    }

    fn screenshot(&self) -> Screenshot {
        // Xvfb keeps its screen in this file, which ends with the pixels as B, G, R and a spare.
        let dump = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = dump[dump.len() - WIDTH * HEIGHT * 4..].chunks(4);
        Screenshot(
            pixels
                .map(|bgr| bgr[..3].iter().all(|&c| c > 0xC0))
                .collect(),
        )
    }
}

/// The desktop's pixels: true where they are as light as the ZX81's paper.
struct Screenshot(Vec<bool>);

impl Screenshot {
    /// The index of the picture's top left pixel, and its scale: the first wide run of border.
    fn television(&self) -> Option<(usize, usize)> {
        let mut corner = 0;
        for run in self.0.chunk_by(|left, right| left == right) {
            if run[0] && run.len() >= 320 {
                return Some((corner, run.len() / 320));
            }
            corner += run.len();
        }
        None
    }

    /// The picture's 24 rows, read by matching each cell with the ROM's font.
    fn text(&self) -> String {
        let Some((corner, scale)) = self.television() else {
            return String::new();
        };
        let ink = |x: usize, y: usize| self.0.get(corner + (y * WIDTH + x) * scale) == Some(&false);
        let cell = |row: usize, column: usize| {
            let (left, top) = (32 + column * 8, 24 + row * 8);
            let byte = |y| (0..8).fold(0, |byte, x| byte << 1 | u8::from(ink(left + x, top + y)));
            glyph(std::array::from_fn(byte))
        };
        let row = |row| (0..32).map(|column| cell(row, column)).collect::<String>();
        (0..24)
            .map(|n| row(n).trim_end().to_owned() + "\n")
            .collect()
    }
}

fn glyph(pattern: [u8; 8]) -> String {
    const CHARACTERS: &str = " ▘▝▀▖▌▞▛▒▒▒\"£$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    let font = &include_bytes!("../../roms-open/zx81.rom")[0x1E00..];
    let find = |pattern: [u8; 8]| font.chunks(8).position(|glyph| glyph == pattern);
    let character = |code| CHARACTERS.chars().nth(code).unwrap();
    match (find(pattern), find(pattern.map(|byte| !byte))) {
        (Some(code), _) => character(code).to_string(),
        (_, Some(code @ 0..8)) => "█▟▙▄▜▐▚▗".chars().nth(code).unwrap().to_string(),
        (_, Some(code)) => format!("%{}", character(code)),
        _ => "#".to_owned(),
    }
}
