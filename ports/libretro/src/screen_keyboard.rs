//! The Sinclair keyboard over the picture, worked with the pad.

use embedded_graphics::mono_font::iso_8859_1::{FONT_4X6, FONT_6X10};
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Alignment, Text};
use zeddy::player::PadButton;
use zeddy::player::legends::{Legends, ROWS, keys_of, legend};
use zeddy::{Key, Keys, Model, Picture};

const COLUMNS: u8 = 10;
const ROW_HEIGHT: i32 = 25;
/// It lies this far down, clear of the top of the screen and of the line being typed.
const TOP_PERCENT: i32 = 38;
const RED: Rgb888 = Rgb888::new(0xD0, 0x20, 0x20);
const AMBER: Rgb888 = Rgb888::new(0xFF, 0xC8, 0x40);

#[derive(Clone, Copy, Default)]
pub struct ScreenKeyboard {
    pub is_shown: bool,
    /// Whether SHIFT will go with the next key.
    pub is_shifted: bool,
    /// The chosen key, counted along the rows.
    pub chosen: u8,
}

impl ScreenKeyboard {
    fn keys() -> impl Iterator<Item = Key> {
        ROWS.into_iter().flat_map(keys_of)
    }

    /// Moves the choice, round from one edge to the other.
    pub fn step(&mut self, direction: PadButton) {
        let (across, down) = match direction {
            PadButton::Left => (COLUMNS - 1, 0),
            PadButton::Right => (1, 0),
            PadButton::Up => (0, 3),
            _ => (0, 1),
        };
        let (row, column) = (self.chosen / COLUMNS + down, self.chosen % COLUMNS + across);
        self.chosen = row % ROWS.len() as u8 * COLUMNS + column % COLUMNS;
    }

    /// The keys to press for the chosen one. SHIFT gives none, and waits for the next.
    pub fn choose(&mut self) -> Option<Keys> {
        match Self::keys().nth(self.chosen.into())? {
            Key::SHIFT => {
                self.is_shifted ^= true;
                None
            }
            key if std::mem::take(&mut self.is_shifted) => Some(key | Key::SHIFT),
            key => Some(key.into()),
        }
    }

    pub fn draw(&self, picture: &mut Picture, model: Model) {
        let (pitch, top) = (
            picture.width as i32 / 10,
            picture.height as i32 * TOP_PERCENT / 100,
        );
        let size = |width: i32, height: i32| Size::new(width as u32, height as u32);
        let whole = Rectangle::new(
            Point::new(0, top - 1),
            size(picture.width as i32, 4 * ROW_HEIGHT + 1),
        );
        let Ok(()) = picture.fill_solid(&whole, Rgb888::BLACK);
        for (index, key) in (0..).zip(Self::keys()) {
            let (row, column) = (i32::from(index / COLUMNS), i32::from(index % COLUMNS));
            let corner = Point::new(column * pitch + 1, top + row * ROW_HEIGHT);
            let face = Rectangle::new(corner, size(pitch - 1, ROW_HEIGHT - 1));
            let (paper, shift_ink) = match key {
                _ if index == self.chosen => (AMBER, RED),
                Key::SHIFT if self.is_shifted => (RED, Rgb888::WHITE),
                _ => (Rgb888::WHITE, RED),
            };
            let Ok(()) = picture.fill_solid(&face, paper);
            let mut print = |text: &str, baseline, font: &MonoFont, ink| {
                let place = corner + Point::new(pitch / 2 - 1, baseline);
                let text = Text::with_alignment(
                    text,
                    place,
                    MonoTextStyle::new(font, ink),
                    Alignment::Center,
                );
                let Ok(_) = text.draw(&mut picture.clipped(&face));
            };
            let legends = Legends::of(model.family(), key);
            let words = |code: Option<u8>| {
                in_latin_1(&code.map_or(String::new(), |code| legend(model, code)))
            };
            let name = key.to_string();
            let font = if name.len() == 1 {
                &FONT_6X10
            } else {
                &FONT_4X6
            };
            print(&words(legends.shifted), 5, &FONT_4X6, shift_ink);
            print(
                &name,
                14,
                font,
                if key == Key::SHIFT {
                    shift_ink
                } else {
                    Rgb888::BLACK
                },
            );
            print(&words(legends.keyword), 22, &FONT_4X6, Rgb888::BLACK);
        }
    }
}

/// A legend in the characters that the small font has.
fn in_latin_1(legend: &str) -> String {
    match legend {
        "←" => "LEFT",
        "↓" => "DOWN",
        "↑" => "UP",
        "→" => "RIGHT",
        "GRAPHICS" => "GRAPH",
        "FUNCTION" => "FUNCT",
        _ if legend.chars().any(|character| character > 'ÿ') => "",
        _ => legend,
    }
    .into()
}
