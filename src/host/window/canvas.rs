//! The window's pixels, and the few things that are drawn on them.

use std::convert::Infallible;
use std::ops::Range;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{PrimitiveStyle, Rectangle, RoundedRectangle, StyledDrawable};
use embedded_graphics::text::{Baseline, Text};

use crate::machine::Picture;
use crate::player::look::{mix, television};

pub const BLACK: Rgb888 = Rgb888::new(0x10, 0x10, 0x12);
pub const BAR: Rgb888 = Rgb888::new(0x22, 0x22, 0x27);
pub const RAISED: Rgb888 = Rgb888::new(0x3A, 0x3A, 0x42);
pub const DIM: Rgb888 = Rgb888::new(0x9A, 0x9A, 0xA4);
pub const WHITE: Rgb888 = Rgb888::new(0xF0, 0xEE, 0xE6);
pub const RED: Rgb888 = Rgb888::new(0xD6, 0x28, 0x20);
pub const AMBER: Rgb888 = Rgb888::new(0xFF, 0xC8, 0x45);

/// All but the picture is drawn in points, and then magnified onto the pixels by [`Canvas::show`],
/// so that it grows with the window.
#[derive(Default)]
pub struct Canvas {
    pub pixels: Vec<u32>,
    pub width: usize,
    pub height: usize,
    zoom: Zoom,
    points: Vec<u32>,
    /// The points across and down.
    size: (usize, usize),
}

/// How many quarters of a pixel a point is wide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zoom(usize);

impl Default for Zoom {
    fn default() -> Self {
        Self(4)
    }
}

impl Zoom {
    /// The largest at which so many `points` fit in so many `pixels`, but at least a pixel to a point.
    pub fn fitting(points: (usize, usize), pixels: (usize, usize)) -> Self {
        Self(
            (4 * pixels.0 / points.0)
                .min(4 * pixels.1 / points.1)
                .max(4),
        )
    }

    pub fn pixels(self, points: i32) -> usize {
        (points.max(0) as usize * self.0).div_ceil(4)
    }

    /// The point that this pixel starts in.
    pub fn point(self, pixel: usize) -> i32 {
        (4 * pixel / self.0) as i32
    }

    /// The points that it takes to cover so many pixels.
    pub fn points(self, pixels: usize) -> i32 {
        (4 * pixels).div_ceil(self.0) as i32
    }

    /// The point that a pixel starts in, and how many 256ths of the pixel are in the next.
    fn source(self, pixel: usize) -> (usize, u32) {
        let point = self.point(pixel) as usize;
        (
            point,
            64 * (4 * pixel + 4).saturating_sub((point + 1) * self.0) as u32,
        )
    }
}

pub fn rectangle(x: i32, y: i32, width: i32, height: i32) -> Rectangle {
    let size = Size::new(width.max(0) as u32, height.max(0) as u32);
    Rectangle::new(Point::new(x, y), size)
}

/// A rectangle's left, top, width and height.
pub fn sides(area: Rectangle) -> (i32, i32, i32, i32) {
    let Rectangle { top_left, size } = area;
    (
        top_left.x,
        top_left.y,
        size.width as i32,
        size.height as i32,
    )
}

pub fn text_width(text: &str, font: &MonoFont) -> i32 {
    text.chars().count() as i32 * font.character_size.width as i32
}

/// The first of these fonts in which the text is no wider than `width`, or else the last.
pub fn fitting<'a>(text: &str, width: i32, fonts: &[&'a MonoFont<'a>]) -> &'a MonoFont<'a> {
    let fits = fonts.iter().find(|font| text_width(text, font) <= width);
    fits.unwrap_or(&fonts[fonts.len() - 1])
}

impl Canvas {
    /// Starts again, black, at this size in pixels.
    pub fn reset(&mut self, (width, height): (usize, usize), zoom: Zoom) {
        self.pixels.clear();
        self.pixels.resize(width * height, BLACK.into_storage());
        (self.width, self.height, self.zoom) = (width, height, zoom);
        self.size = (zoom.points(width) as usize, zoom.points(height) as usize);
        self.points.clear();
        self.points
            .resize(self.size.0 * self.size.1, BLACK.into_storage());
    }

    pub fn fill(&mut self, area: Rectangle, colour: Rgb888) {
        let (x, y, width, height) = sides(area);
        let across = |x: i32| (x.max(0) as usize).min(self.size.0);
        let down = |y: i32| (y.max(0) as usize).min(self.size.1);
        let columns = across(x)..across(x + width);
        for row in down(y)..down(y + height) {
            self.points[row * self.size.0..][columns.clone()].fill(colour.into_storage());
        }
    }

    /// The columns and the rows of the pixels in an area.
    fn pixels_in(&self, area: Rectangle) -> (Range<usize>, Range<usize>) {
        let (x, y, width, height) = sides(area);
        let across = |x| self.zoom.pixels(x).min(self.width);
        let down = |y| self.zoom.pixels(y).min(self.height);
        (across(x)..across(x + width), down(y)..down(y + height))
    }

    /// Magnifies an area of the points onto the pixels. A pixel that lies across two points mixes them.
    pub fn show(&mut self, area: Rectangle) {
        let (columns, rows) = self.pixels_in(area);
        let sources = Vec::from_iter(columns.clone().map(|x| self.zoom.source(x)));
        for y in rows {
            let (row, below) = self.zoom.source(y);
            let pixels = &mut self.pixels[y * self.width..][columns.clone()];
            for (pixel, &(column, right)) in pixels.iter_mut().zip(&sources) {
                let across = |row: usize| match &self.points[row * self.size.0 + column..] {
                    [here, next, ..] if right > 0 => mix(*here, *next, right),
                    points => points[0],
                };
                *pixel = match below {
                    0 => across(row),
                    _ => mix(across(row), across(row + 1), below),
                };
            }
        }
    }

    pub fn rounded(&mut self, area: Rectangle, colour: Rgb888) {
        let shape = RoundedRectangle::with_equal_corners(area, Size::new_equal(4));
        let Ok(()) = shape.draw_styled(&PrimitiveStyle::with_fill(colour), self);
    }

    pub fn outline(&mut self, area: Rectangle, colour: Rgb888) {
        let Ok(()) = area.draw_styled(&PrimitiveStyle::with_stroke(colour, 1), self);
    }

    /// Writes a line from its top left corner.
    pub fn text(&mut self, text: &str, x: i32, y: i32, font: &MonoFont, colour: Rgb888) {
        let style = MonoTextStyle::new(font, colour);
        let Ok(_) = Text::with_baseline(text, Point::new(x, y), style, Baseline::Top).draw(self);
    }

    pub fn centred(&mut self, text: &str, area: Rectangle, font: &MonoFont, colour: Rgb888) {
        let (x, y, width, height) = sides(area);
        let x = x + (width - text_width(text, font)) / 2;
        let y = y + (height - font.character_size.height as i32) / 2;
        self.text(text, x, y, font, colour);
    }

    /// Draws eight rows of eight points, as the machine's font holds a character.
    pub fn pattern(&mut self, rows: [u8; 8], x: i32, y: i32, colour: Rgb888) {
        for (down, row) in (0..).zip(rows) {
            for across in (0..8).filter(|across| row << across >= 0x80) {
                self.fill(rectangle(x + across, y + down, 1, 1), colour);
            }
        }
    }

    /// Centres a picture in an area, magnified by a whole number so that its pixels stay square
    /// and even. Up to `spare` pixels of each edge are cut off if that allows a larger size.
    pub fn picture(
        &mut self,
        picture: &Picture,
        area: Rectangle,
        spare: usize,
        as_television: bool,
    ) {
        let (across, down) = self.pixels_in(area);
        let (x, y, width, height) = (across.start, down.start, across.len(), down.len());
        let fit = |room: usize, size: usize| room / size.saturating_sub(2 * spare).max(1);
        let scale = fit(width, picture.width)
            .min(fit(height, picture.height))
            .max(1);
        let magnified = as_television.then(|| television(picture, scale));
        let (picture, scale) = magnified.as_ref().map_or((picture, scale), |it| (it, 1));
        let columns = picture.width.min(width / scale);
        let rows = picture.height.min(height / scale);
        let left = x + (width - columns * scale) / 2;
        let top = y + (height - rows * scale) / 2;
        let source = picture.pixels.chunks(picture.width);
        for (row, source) in (0..rows).zip(source.skip((picture.height - rows) / 2)) {
            let start = (top + row * scale) * self.width + left;
            let line = start..start + columns * scale;
            let source = &source[(picture.width - columns) / 2..];
            if scale == 1 {
                self.pixels[line].copy_from_slice(&source[..columns]);
                continue;
            }
            for (wide, &pixel) in self.pixels[line.clone()].chunks_mut(scale).zip(source) {
                wide.fill(pixel);
            }
            for copy in 1..scale {
                self.pixels
                    .copy_within(line.clone(), start + copy * self.width);
            }
        }
    }

    /// Darkens an area, for a panel to stand out from.
    pub fn shade(&mut self, area: Rectangle) {
        let rows = self.pixels_in(area).1;
        for pixel in &mut self.pixels[rows.start * self.width..rows.end * self.width] {
            *pixel = *pixel >> 1 & 0x7F7F7F;
        }
    }
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        Size::new(self.size.0 as u32, self.size.1 as u32)
    }
}

impl DrawTarget for Canvas {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        points: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, colour) in points {
            self.fill(rectangle(point.x, point.y, 1, 1), colour);
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: Rgb888) -> Result<(), Infallible> {
        self.fill(*area, colour);
        Ok(())
    }
}
