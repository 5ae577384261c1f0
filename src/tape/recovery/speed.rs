//! Following the speed of the tape, and undoing it.
//!
//! The pitch of the bursts is the speed. It is measured every 10 ms, and the wave is sampled afresh
//! at two samples to a pulse with the tone taken out. After that a burst is a plain block of 8 or
//! 18 samples, however fast or unsteady the tape was.

use std::f32::consts::{PI, TAU};

use super::band::{Wave, dot};

/// Samples to each measurement.
const BLOCK: usize = 64;
/// The blocks to either side that have a share in one measurement.
const BLEND: usize = 7;
/// Pitch is read from the wave's likeness to itself at these delays. At shorter ones, filtered
/// hiss is like itself too.
const FIRST_LAG: usize = 2;
const LAGS: usize = 8;
/// A block's power is taken this far past its end, to cover all that its lags reach.
const BEYOND: usize = 16;
/// Tools write pulses at 2.75 to 4 kHz, and a recorder adds its own error.
const LOWEST_HZ: f32 = 2100.0;
const STEP_HZ: f32 = 75.0;
const PITCHES: usize = 32;
/// A tone this much less pure than the best nearby is a dropout, and the last pitch is held.
const FAINT: f32 = 0.4;

/// The real and imaginary parts of the correlation at each lag.
type Likeness = [f32; 2 * LAGS];

/// A wave at two samples to a pulse.
pub struct Steady {
    pub wave: Wave,
    /// Where each sample lay in the wave that it was made from.
    pub places: Vec<f32>,
}

pub fn steady(wave: &Wave, rate: f32) -> Steady {
    let mut steady = Steady {
        wave: Wave::default(),
        places: Vec::new(),
    };
    let (mut phase, mut place) = (0.0, 0.0);
    for (block, pitch) in pitches(wave, rate).into_iter().enumerate() {
        let first = block * BLOCK;
        let turn = TAU * pitch / rate;
        let ((turn_sin, turn_cos), (mut sin, mut cos)) = (turn.sin_cos(), f32::sin_cos(phase));
        let still: [_; BLOCK + 1] = std::array::from_fn(|i| {
            let (re, im) = (wave.re[first + i], wave.im[first + i]);
            let sample = (re * cos + im * sin, im * cos - re * sin);
            (sin, cos) = (
                sin * turn_cos + cos * turn_sin,
                cos * turn_cos - sin * turn_sin,
            );
            sample
        });
        phase = (phase + turn * BLOCK as f32) % TAU;
        let stride = rate / (2.0 * pitch);
        while place < BLOCK as f32 {
            let whole = place as u8;
            let share = place - f32::from(whole);
            let (a, b) = (still[usize::from(whole)], still[usize::from(whole) + 1]);
            let between = (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share);
            steady.wave.push(between);
            steady.places.push(first as f32 + place);
            place += stride;
        }
        place -= BLOCK as f32;
    }
    steady
}

/// The pitch in each block, in hertz.
fn pitches(wave: &Wave, rate: f32) -> Vec<f32> {
    let blocks = wave.len().saturating_sub(BEYOND) / BLOCK;
    let measure = |block: usize| {
        let at = block * BLOCK;
        let lags: [_; LAGS] =
            std::array::from_fn(|lag| wave.correlate(at + FIRST_LAG + lag, wave, at, BLOCK).into());
        let lags: [[f32; 2]; LAGS] = lags;
        (lags, wave.correlate(at, wave, at, BLOCK + BEYOND).0)
    };
    let measured: Vec<_> = (0..blocks).map(measure).collect();
    let tones: [Likeness; PITCHES] = std::array::from_fn(|step| tone(hertz(step as f32) / rate));
    let peak = |block: usize| {
        let (mut likeness, mut power): (Likeness, _) = ([0.0; _], f32::MIN_POSITIVE);
        for offset in 0..=2 * BLEND {
            let share = (BLEND + 1 - offset.abs_diff(BLEND)) as f32;
            let near = (block + offset).checked_sub(BLEND);
            if let Some((lags, own_power)) = near.and_then(|near| measured.get(near)) {
                for (sum, part) in likeness.iter_mut().zip(lags.as_flattened()) {
                    *sum += share * part;
                }
                power += share * own_power;
            }
        }
        let (step, height) = summit(&tones.each_ref().map(|tone| dot(tone, &likeness)));
        (hertz(step), height / power)
    };
    let peaks: Vec<(f32, f32)> = (0..blocks).map(peak).collect();
    let purest = peaks.iter().max_by(|a, b| a.1.total_cmp(&b.1));
    let (mut held, best) = purest.copied().unwrap_or_default();
    let follow = |&(pitch, purity): &(f32, f32)| {
        if purity > FAINT * best {
            held = pitch;
        }
        held
    };
    peaks.iter().map(follow).collect()
}

fn hertz(step: f32) -> f32 {
    LOWEST_HZ + STEP_HZ * step
}

/// The likeness of a tone of this many cycles a sample, tapered at both ends.
fn tone(cycles: f32) -> Likeness {
    std::array::from_fn(|index| {
        let lag = index / 2;
        let taper = (PI * (lag + 1) as f32 / (LAGS + 1) as f32).sin();
        let (sin, cos) = (TAU * cycles * (FIRST_LAG + lag) as f32).sin_cos();
        taper * [cos, sin][index % 2]
    })
}

/// The place and height of the highest point, placed between its neighbours by a parabola.
fn summit(heights: &[f32; PITCHES]) -> (f32, f32) {
    let higher = |best: usize, i: usize| if heights[i] > heights[best] { i } else { best };
    let top = (2..PITCHES - 1).fold(1, higher);
    let (left, middle, right) = (heights[top - 1], heights[top], heights[top + 1]);
    let bend = (2.0 * middle - left - right).max(f32::MIN_POSITIVE);
    let shift = ((right - left) / (2.0 * bend)).clamp(-1.0, 1.0);
    (top as f32 + shift, middle)
}
