//! One field of the television picture, and its conversion to RGB.

use super::TStates;
use super::model::Hz;

/// T-states in a line.
pub const LINE: usize = 207;
/// The same, as a time.
pub(super) const LINE_T: TStates = LINE as TStates;
/// The length of a ZX81's line sync.
pub(super) const HSYNC_LENGTH: TStates = 16;
/// T-states in the frame of a ZX81 in SLOW mode, at 50 Hz.
#[cfg(feature = "frontend")]
pub const FRAME: TStates = 310 * LINE as TStates;
/// The most lines that the television lets a frame have.
pub(super) const MAX_LINES: usize = 360;
/// A frame, and room for what is drawn just as it ends.
pub(super) const CAPACITY: usize = (MAX_LINES + 3) * LINE;

impl Hz {
    /// T-states in a frame of the standard ROMs.
    pub fn frame(self) -> TStates {
        (self.lines() * LINE) as TStates
    }
}

/// Colours are four bits: bright, green, red, blue.
pub(super) const BLACK: u8 = 0x0;
pub(super) const WHITE: u8 = 0xF;

/// The byte that holds two pixels of one colour.
pub(super) const fn solid(colour: u8) -> u8 {
    colour * 0x11
}

fn rgb(colour: u8) -> u32 {
    let level = if colour & 8 == 0 { 0xC0 } else { 0xFF };
    let gun = |bit: u8, shift: u32| if colour & bit == 0 { 0 } else { level << shift };
    gun(2, 16) | gun(4, 8) | gun(1, 0)
}

/// What the television showed between two vertical flybacks.
#[derive(Clone, PartialEq, Eq)]
pub struct Frame {
    /// A byte for each T-state from the start of the first line's sync; its high half is the left pixel.
    pub(super) signal: Box<[u8; CAPACITY]>,
    /// How many lines the beam reached.
    pub(super) lines: usize,
    pub(super) hz: Hz,
}

/// How much of a frame to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    /// 320 by 240: the ZX81's 256 by 192 picture, with its top left corner at (32, 24), and a border.
    #[default]
    Bordered,
    /// Every line of a standard frame, 414 pixels wide, sync included.
    Raster,
}

/// An image in rows from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Pixels in a row.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// Each pixel as `0x00RRGGBB`.
    pub pixels: Vec<u32>,
}

impl Frame {
    pub(super) fn blank(hz: Hz) -> Self {
        Self {
            signal: Box::new([solid(WHITE); CAPACITY]),
            lines: 0,
            hz,
        }
    }

    /// How many lines the beam reached.
    pub(crate) fn lines(&self) -> usize {
        self.lines
    }

    /// The frame in RGB. Lines that the beam never reached are black.
    pub fn render(&self, view: View) -> Picture {
        // The ROM's first pixel comes 55 T after sync, with the picture's 192 lines midway between
        // one flyback and the next.
        let (left, top, tstates, height) = match view {
            View::Bordered => (55 - 16, (self.hz.lines() - 192) / 2 + 3 - 24, 160, 240),
            View::Raster => (0, 0, LINE, self.hz.lines()),
        };
        let palette: [u32; 16] = std::array::from_fn(|colour| rgb(colour as u8));
        let width = tstates * 2;
        let mut pixels = vec![rgb(BLACK); width * height];
        let lines = self.signal.chunks_exact(LINE).take(self.lines).skip(top);
        for (row, line) in pixels.chunks_exact_mut(width).zip(lines) {
            for (pair, &byte) in row.as_chunks_mut().0.iter_mut().zip(&line[left..]) {
                *pair = [
                    palette[usize::from(byte >> 4)],
                    palette[usize::from(byte & 15)],
                ];
            }
        }
        Picture {
            width,
            height,
            pixels,
        }
    }
}
