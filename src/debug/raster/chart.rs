//! A frame's timing as a picture.

use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X10};
use embedded_graphics::pixelcolor::raw::RawU24;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};

use super::{HSYNC, LONGEST_LINE, Raster, VSYNC, WORK, Work};
use crate::machine::Picture;

/// The chart's pixels for a T-state, and its margins.
const CELL: Size = Size::new(4, 3);

const CORNER: Point = Point::new(30, 48);
const LABEL_WIDTH: u32 = 130;
const TEXT_HEIGHT: i32 = 10;
const BACKGROUND: u32 = 0x10_10_12;
const TEXT: u32 = 0xE8_E8_E8;
const ODD_LENGTH: u32 = 0xFF_70_70;

impl Raster {
    /// A row for each line. Sync takes the upper part of a row, and the processor's work the rest.
    pub fn chart(&self) -> Picture {
        let right = CORNER.x + (LONGEST_LINE as u32 * CELL.width) as i32;
        let top = |line: usize| CORNER.y + (line as u32 * CELL.height) as i32;
        let (width, height) = (
            right as usize + LABEL_WIDTH as usize,
            (top(self.rows.len()) + TEXT_HEIGHT) as usize,
        );
        let pixels = vec![BACKGROUND; width * height];
        let mut chart = Picture {
            width,
            height,
            pixels,
        };
        write(&mut chart, &self.heading(), Point::new(CORNER.x, 4), TEXT);
        for (x, (name, colour, tstates)) in (CORNER.x..).step_by(134).zip(self.legend()) {
            fill(&mut chart, Point::new(x, 19), Size::new(9, 9), colour);
            write(
                &mut chart,
                &format!("{name} {tstates}"),
                Point::new(x + 13, 19),
                TEXT,
            );
        }
        for tstate in (0..LONGEST_LINE as u32).step_by(20) {
            write(
                &mut chart,
                &format!("|{tstate}"),
                CORNER + Point::new((tstate * CELL.width) as i32 - 2, -TEXT_HEIGHT),
                TEXT,
            );
        }
        for (line, (row, _)) in self.rows.iter().enumerate() {
            if line % 10 == 0 {
                write(
                    &mut chart,
                    &format!("{line:3}"),
                    Point::new(6, top(line) - 3),
                    TEXT,
                );
            }
            for (x, moment) in (CORNER.x..)
                .step_by(CELL.width as usize)
                .zip(&self.moments[row.clone()])
            {
                let corner = Point::new(x, top(line));
                fill(&mut chart, corner, CELL, WORK[moment.work as usize].2);
                if moment.hsync || moment.vsync {
                    let colour = if moment.hsync { HSYNC.1 } else { VSYNC.1 };
                    fill(&mut chart, corner, CELL - Size::new(0, 1), colour);
                } else if matches!(moment.work, Work::Pixels | Work::Driver | Work::Halt) {
                    for half in (0..2).filter(|&half| moment.ink[half]) {
                        fill(
                            &mut chart,
                            corner + Point::new(2 * half as i32, 0),
                            Size::new(2, CELL.height),
                            0,
                        );
                    }
                }
            }
        }
        let mut free = 0;
        for (line, text, is_standard) in self.lengths() {
            let colour = if is_standard { TEXT } else { ODD_LENGTH };
            fill(
                &mut chart,
                Point::new(right, top(line)),
                Size::new(6, 1),
                colour,
            );
            // A label may slip a little to clear the one above; the printed list has them all.
            let y = (top(line) - 3).max(free);
            if y < top(line) + 3 * TEXT_HEIGHT {
                write(&mut chart, &text, Point::new(right + 10, y), colour);
                free = y + TEXT_HEIGHT;
            }
        }
        chart
    }
}

fn fill(chart: &mut Picture, corner: Point, size: Size, colour: u32) {
    let Ok(()) = chart.fill_solid(&Rectangle::new(corner, size), RawU24::new(colour).into());
}

fn write(chart: &mut Picture, text: &str, corner: Point, colour: u32) {
    let style = MonoTextStyle::new(&FONT_6X10, RawU24::new(colour).into());
    let Ok(_) = Text::with_baseline(text, corner, style, Baseline::Top).draw(chart);
}
