//! A private X server with Zeddy's window on it: worked with xdotool, and read from its pixels.

use std::fs;
use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;
use zeddy::{Family, Rom};

use crate::needs::installed;
use crate::support::{Running, Seat, command, eventually, private_home};

const WIDTH: usize = 1280;
const HEIGHT: usize = 1024;

pub struct Desktop {
    // Fields are dropped in order: the window goes before its server.
    _zeddy: Running,
    _server: Running,
    display: String,
    family: Family,
    home: TempDir,
}

impl Desktop {
    /// Plays `zeddy ARGS`, with the keyboard's focus in its window. None if the test must be skipped.
    pub fn play(args: &[&str]) -> Option<Self> {
        if !installed(&["Xvfb", "xdotool"]) {
            return None;
        }
        let mut zeddy = command();
        let home = private_home(&mut zeddy);
        let mut server = Running::spawn(
            Command::new("Xvfb")
                .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"])
                .args(["-screen", "0", &format!("{WIDTH}x{HEIGHT}x24"), "-fbdir"])
                .arg(home.path())
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );
        let mut output = BufReader::new(server.0.stdout.take().unwrap()).lines();
        let display = format!(":{}", output.next().expect("Xvfb starts").unwrap());
        let desktop = Self {
            _zeddy: Running::spawn(
                zeddy
                    .args(args)
                    .env("DISPLAY", &display)
                    .stderr(Stdio::null()),
            ),
            _server: server,
            display,
            family: if args.contains(&"zx80") {
                Family::Zx80
            } else {
                Family::Zx81
            },
            home,
        };
        // The pointer is in every screenshot, so it is kept out of the way.
        desktop.xdotool(&["mousemove", &WIDTH.to_string(), "0"]);
        eventually(|| desktop.screenshot().television().ok_or("no window"));
        desktop.on_window(&["windowfocus", "--sync", "%1"]);
        Some(desktop)
    }

    /// A command that is a client of this server.
    pub fn client(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display);
        command
    }

    pub fn xdotool(&self, args: &[&str]) {
        let status = self.client("xdotool").args(args).status();
        assert!(status.unwrap().success(), "xdotool {args:?}");
    }

    /// Runs xdotool commands in which `%1` is Zeddy's window.
    pub fn on_window(&self, args: &[&str]) {
        self.xdotool(&[&["search", "--name", "Zeddy"], args].concat());
    }

    pub fn screenshot(&self) -> Screenshot {
        // Xvfb keeps its screen in this file, which ends with the pixels as B, G, R and a spare.
        let dump = fs::read(self.home.path().join("Xvfb_screen0")).unwrap();
        let pixels = dump[dump.len() - WIDTH * HEIGHT * 4..].chunks(4);
        Screenshot(
            pixels
                .map(|bgr| bgr[..3].iter().all(|&c| c > 0xC0))
                .collect(),
        )
    }
}

impl Seat for Desktop {
    fn type_text(&self, text: &str) {
        self.xdotool(&["type", "--", &text.replace('\n', "\r")]);
    }

    fn press(&self, keys: &[&str]) {
        self.xdotool(&[&["key"], keys].concat());
    }

    fn screen(&self) -> String {
        self.screenshot().text(self.family)
    }

    fn home(&self) -> &Path {
        self.home.path()
    }
}

/// The desktop's pixels: true where they are as light as the ZX81's paper, or its keys.
pub struct Screenshot(Vec<bool>);

impl Screenshot {
    pub fn is_light(&self, (x, y): (usize, usize)) -> bool {
        self.0.get(y * WIDTH + x) == Some(&true)
    }

    /// The runs of light pixels in a row that are wider than any lettering.
    fn bands(&self, y: usize) -> Vec<Range<usize>> {
        let mut x = 0;
        let band = |run: &[bool]| {
            x += run.len();
            (run[0] && run.len() > 30).then(|| x - run.len()..x)
        };
        self.0[y * WIDTH..][..WIDTH]
            .chunk_by(|left, right| left == right)
            .filter_map(band)
            .collect()
    }

    /// The picture's top left pixel, and its scale: the first wide run of border.
    pub fn television(&self) -> Option<((usize, usize), usize)> {
        (0..HEIGHT).find_map(|y| {
            let border = self.bands(y).into_iter().find(|band| band.len() >= 320)?;
            Some(((border.start, y), border.len() / 320))
        })
    }

    /// A point on each of the drawn keyboard's 40 keys, row by row: the middle of its top edge.
    pub fn keys(&self) -> Vec<(usize, usize)> {
        let is_top_edge = |&y: &usize| {
            self.bands(y).len() == 10 && !self.0[(y - 1) * WIDTH..y * WIDTH].contains(&true)
        };
        let row = |y| {
            self.bands(y)
                .into_iter()
                .map(move |key| (key.start.midpoint(key.end), y))
        };
        (1..HEIGHT).filter(is_top_edge).flat_map(row).collect()
    }

    /// The picture's 24 rows. A ZX80 starts them a few pixels from where a ZX81 does.
    fn text(&self, family: Family) -> String {
        let Some(television) = self.television() else {
            return String::new();
        };
        let corners = [24, 23, 25]
            .into_iter()
            .flat_map(|y| (32..40).chain(25..32).map(move |x| (x, y)));
        let mut readings = corners.map(|corner| self.text_from(television, corner, family));
        let usual = readings.next().unwrap();
        match usual.contains('#') {
            true => readings.find(|text| !text.contains('#')).unwrap_or(usual),
            false => usual,
        }
    }

    /// Reads rows that start at `corner` of the picture, by matching each cell with the ROM's font.
    fn text_from(
        &self,
        ((left, top), scale): ((usize, usize), usize),
        corner: (usize, usize),
        family: Family,
    ) -> String {
        let ink =
            |x, y| !self.is_light((left + (corner.0 + x) * scale, top + (corner.1 + y) * scale));
        let cell = |row: usize, column: usize| {
            let byte = |y| {
                (0..8).fold(0, |byte, x| {
                    byte << 1 | u8::from(ink(column * 8 + x, row * 8 + y))
                })
            };
            glyph(family, std::array::from_fn(byte))
        };
        let row = |row| (0..32).map(|column| cell(row, column)).collect::<String>();
        (0..24)
            .map(|n| row(n).trim_end().to_owned() + "\n")
            .collect()
    }
}

fn glyph(family: Family, pattern: [u8; 8]) -> &'static str {
    let rom = Rom::built_in(family).bytes();
    let font = &rom[rom.len() - 512..];
    let find = |pattern: [u8; 8]| font.chunks(8).position(|glyph| glyph == pattern);
    let code = find(pattern).or_else(|| Some(find(pattern.map(|byte| !byte))? | 0x80));
    code.map_or("#", |code| family.glyph(code as u8))
}
