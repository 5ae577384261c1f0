//! Drawings of the signal at each doubtful place.

use std::fmt::Write;

use rayon::prelude::*;

use super::results::Side;
use super::text::addresses;
use crate::tape::recovery::{Excerpt, Found, Place, excerpts};

const COLUMNS: usize = 600;
/// The height of one channel.
const HEIGHT: usize = 80;
/// The seconds that are shown on each side of a doubtful place.
const MARGIN: f64 = 0.025;
/// Doubtful bytes this close together are one place.
const NEAR: u16 = 3;
/// A take with more doubtful places than this is past mending by eye.
pub const MAX_PLACES: usize = 40;

/// One doubtful place of a take.
pub struct Doubt {
    pub place: Place,
    /// Its addresses, and its line.
    pub caption: String,
    /// `None` if the recording cannot be read again, as a pipe cannot.
    pub svg: Option<String>,
}

/// The doubtful places of each program of each side. The first [`MAX_PLACES`] of each are drawn.
pub fn doubts(sides: &[Side]) -> Vec<Vec<Vec<Doubt>>> {
    let of_side = |side: &Side| {
        let mut all: Vec<Vec<Doubt>> = side.findings.programs.iter().map(places).collect();
        let drawn = all
            .iter_mut()
            .flat_map(|own| own.iter_mut().take(MAX_PLACES));
        let drawn: Vec<&mut Doubt> = drawn.collect();
        let windows: Vec<Place> = drawn.iter().map(|doubt| window(doubt.place)).collect();
        let audio = (!drawn.is_empty() && side.path.is_file()).then(|| super::open(side.path));
        let read = audio.and_then(|audio| excerpts(audio.ok()?, &windows, COLUMNS).ok());
        for (doubt, excerpt) in drawn.into_iter().zip(read.unwrap_or_default()) {
            doubt.svg = Some(svg(&excerpt, doubt.place));
        }
        all
    };
    sides.par_iter().map(of_side).collect()
}

fn places(found: &Found) -> Vec<Doubt> {
    let doubt = |run: &[u16]| {
        Some(Doubt {
            place: found.place_of(run[0], run[run.len() - 1])?,
            caption: addresses(found, run),
            svg: None,
        })
    };
    let runs = found.doubtful.chunk_by(|a, b| b - a <= NEAR);
    runs.filter_map(doubt).collect()
}

fn window(place: Place) -> Place {
    Place {
        start: (place.start - MARGIN).max(0.0),
        end: place.end.max(place.start) + MARGIN,
    }
}

/// Each channel as a line through the highs and lows of its columns, with `place` shaded.
fn svg(excerpt: &Excerpt, place: Place) -> String {
    let (window, height) = (window(place), HEIGHT * excerpt.len());
    let x = |seconds: f64| (seconds - window.start) / window.seconds() * COLUMNS as f64;
    let (left, width) = (x(place.start), (x(place.end) - x(place.start)).max(1.0));
    let mut svg = format!(
        "<svg viewBox='0 0 {COLUMNS} {height}' role='img' aria-label='The waveform'>\
         <rect x='{left:.0}' width='{width:.0}' height='{height}'/>"
    );
    let is_heard = |[low, high]: &[f32; 2]| low <= high;
    let samples = excerpt.iter().flatten().filter(|column| is_heard(column));
    let peak = (samples.flatten()).fold(f32::MIN_POSITIVE, |peak, sample| peak.max(sample.abs()));
    for (channel, columns) in excerpt.iter().enumerate() {
        let y = |sample: f32| HEIGHT as f32 * (channel as f32 + 0.5 - 0.46 * sample / peak);
        svg += "<polyline points='";
        for (x, &[low, high]) in columns
            .iter()
            .enumerate()
            .filter(|column| is_heard(column.1))
        {
            _ = write!(svg, "{x},{:.0} {x},{:.0} ", y(low), y(high));
        }
        svg += "'/>";
    }
    svg + "</svg>"
}
