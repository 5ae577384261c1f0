//! From changes at the MIC socket and writes to the sound chip, to samples.
//!
//! An edge falls between two samples. Rounding it to one would add whistles that are not in the
//! signal, so `blip_buf` draws each as a band-limited step. It also lets a steady level fade to
//! silence, as the coupling capacitor does, and clamps the result.

use std::ops::Range;

use blip_buf::BlipBuf;

use super::chip::{Chip, SAMPLE_TSTATES};
use crate::machine::{CLOCK_HZ, Change, Sound};

const FULL_SCALE: f64 = 32_768.0;
/// The height of a MIC edge, and the scale of the chip. All of them together stay under 1.
const MIC_VOLUME: f64 = 0.25;
const CHIP_VOLUME: f64 = 0.3;
/// Pulses that come further apart than this are frames, which would only buzz.
const LONGEST_PERIOD: u64 = CLOCK_HZ / 65;
/// Each MIC edge is drawn as two halves, half a television line apart. That cancels the 15.7 kHz
/// whistle of a program that makes its own line sync, which a television's speaker cannot play.
const HALF_LINE: u64 = 104;
/// `blip_buf` makes at most 4,000 samples at a time, which this many T-states need at 1.5 MHz.
const MAX_PIECE: u64 = 8192;
const MAX_RATE: u32 = 1_500_000;
const ROOM: &str = "the buffer holds two pieces";

/// Makes samples, from -1 to 1, of what a machine has sounded.
pub struct Synth {
    rate: u32,
    steps: BlipBuf,
    /// Whether the present MIC pulse is being heard, and when it began.
    in_pulse: bool,
    last_pulse: Option<u64>,
    /// Half edges that are yet to be drawn: how far into the piece each falls, and its height.
    /// `blip_buf` would lose part of one that lies over two samples past the end of a piece.
    half_edges: Vec<(u64, i32)>,
    chip: Option<Chip>,
    /// The chip's last sample, and how far into the next piece its next one falls.
    chip_level: i32,
    chip_due: u64,
}

impl Synth {
    /// A synth that makes `rate` samples a second.
    pub fn new(rate: u32) -> Self {
        let rate = rate.clamp(1, MAX_RATE);
        Self {
            rate,
            steps: BlipBuf::new((2 * MAX_PIECE * u64::from(rate) / CLOCK_HZ) as u32 + 1),
            in_pulse: false,
            last_pulse: None,
            half_edges: Vec::new(),
            chip: None,
            chip_level: 0,
            chip_due: 0,
        }
    }

    /// Brings the sound chip into line with the machine's: its clock and registers, if it has one.
    pub fn follow(&mut self, fitted: Option<(u32, [u8; 16])>) {
        self.chip
            .take_if(|chip| fitted.is_none_or(|(clock_hz, _)| clock_hz != chip.clock_hz()));
        if let Some((clock_hz, registers)) = fitted {
            let chip = self.chip.get_or_insert_with(|| Chip::new(clock_hz));
            chip.follow(registers);
        }
    }

    /// The samples for this long a rest, in which the chip stands still and the level fades.
    pub fn rest(&mut self, tstates: u64, bend: f64) -> Vec<f32> {
        self.last_pulse = None;
        let chip = self.chip.take();
        let samples = self.render(&[], 0..tstates, bend);
        self.chip = chip;
        samples
    }

    /// The samples for a span of T-states, and `bend` times as many as its length calls for.
    pub fn render(&mut self, sounds: &[Sound], span: Range<u64>, bend: f64) -> Vec<f32> {
        let rate = f64::from(self.rate) * bend.clamp(0.5, 1.5);
        let set = self.steps.set_rates(CLOCK_HZ as f64, rate);
        set.expect("the rate is in range");
        let mut sounds = sounds.iter().peekable();
        let (mut samples, mut piece) = (Vec::new(), Vec::new());
        for start in span.clone().step_by(MAX_PIECE as usize) {
            let end = span.end.min(start + MAX_PIECE);
            while let Some(sound) = sounds.next_if(|sound| sound.at < end || end == span.end) {
                self.take_in(sound, sound.at.clamp(start, end) - start);
            }
            self.run_chip(end - start);
            self.chip_due -= end - start;
            self.draw_edges(end - start);
            self.steps.end_frame((end - start) as u32).expect(ROOM);
            piece.resize(self.steps.samples_avail() as usize, 0);
            self.steps.read_samples(&mut piece, false);
            samples.extend(piece.iter().map(|&s| f32::from(s) / FULL_SCALE as f32));
        }
        sounds.for_each(|sound| self.take_in(sound, 0));
        samples
    }

    /// Takes in a sound that comes `offset` T-states into the piece.
    fn take_in(&mut self, sound: &Sound, offset: u64) {
        self.run_chip(offset);
        match (sound.change, &mut self.chip) {
            (Change::Mic(high), _) => self.edge(high, sound.at, offset),
            (Change::Ay { register, value }, Some(chip)) => chip.write(register, value),
            (Change::Ay { .. }, None) => {}
        }
    }

    /// MIC rests high, and a pulse takes it low.
    fn edge(&mut self, high: bool, at: u64, offset: u64) {
        let in_pulse = !high
            && self
                .last_pulse
                .replace(at)
                .is_some_and(|last| at.abs_diff(last) <= LONGEST_PERIOD);
        if std::mem::replace(&mut self.in_pulse, in_pulse) != in_pulse {
            let half = (MIC_VOLUME * FULL_SCALE / 2.0) as i32;
            let half = if in_pulse { -half } else { half };
            (self.half_edges).extend([(offset, half), (offset + HALF_LINE, half)]);
        }
    }

    /// Draws the half edges that fall in a piece of this length, and leaves the rest for the next.
    fn draw_edges(&mut self, length: u64) {
        let inside = self.half_edges.extract_if(.., |edge| edge.0 < length);
        for (offset, height) in inside {
            self.steps.add_delta(offset as u32, height).expect(ROOM);
        }
        self.half_edges.iter_mut().for_each(|edge| edge.0 -= length);
    }

    /// Draws the chip's samples up to `offset` T-states into the piece.
    fn run_chip(&mut self, offset: u64) {
        while self.chip_due < offset {
            if let Some(chip) = &mut self.chip {
                let level = (chip.next_sample() * CHIP_VOLUME * FULL_SCALE) as i32;
                let rise = level - std::mem::replace(&mut self.chip_level, level);
                if rise != 0 {
                    let drawn = self.steps.add_delta(self.chip_due as u32, rise);
                    drawn.expect(ROOM);
                }
            }
            self.chip_due += SAMPLE_TSTATES;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::{PI, TAU};

    use super::*;

    const RATE: u32 = 48_000;
    const ZON_X_HZ: u32 = 1_625_000;
    const TONE: [u8; 16] = [200, 0, 0, 0, 0, 0, 0, 0x3E, 15, 0, 0, 0, 0, 0, 0, 0];

    /// A second of MIC pulses, rendered in uneven spans.
    fn pulses(period: u64, width: u64) -> Vec<f32> {
        let edge = |at, high| Sound {
            at,
            change: Change::Mic(high),
        };
        let starts = (0..CLOCK_HZ).step_by(period as usize);
        let edges: Vec<_> = starts
            .flat_map(|at| [edge(at, false), edge(at + width, true)])
            .collect();
        let mut synth = Synth::new(RATE);
        let spans = (0..CLOCK_HZ)
            .step_by(64_171)
            .map(|start| start..(start + 64_171).min(CLOCK_HZ));
        let render = |span: Range<u64>| {
            let inside: Vec<_> = edges
                .iter()
                .copied()
                .filter(|edge| span.contains(&edge.at))
                .collect();
            synth.render(&inside, span, 1.0)
        };
        spans.flat_map(render).collect()
    }

    /// The amplitude at one frequency in a second of samples, through a Hann window.
    fn amplitude(samples: &[f32], hz: f64) -> f64 {
        let length = samples.len() as f64;
        let (mut real, mut imaginary) = (0.0, 0.0);
        for (n, &sample) in samples.iter().enumerate() {
            let windowed = f64::from(sample) * (1.0 - (TAU * n as f64 / length).cos());
            let (sin, cos) = (TAU * hz * n as f64 / length).sin_cos();
            (real, imaginary) = (real + windowed * cos, imaginary + windowed * sin);
        }
        2.0 * real.hypot(imaginary) / length
    }

    #[test]
    fn a_square_wave_has_its_pitch_and_no_alias() {
        let samples = pulses(1000, 500);
        assert!(samples.len().abs_diff(RATE as usize) <= 1);
        let pitch = amplitude(&samples, 3250.0);
        assert!((pitch - 2.0 / PI * MIC_VOLUME).abs() < 0.02, "{pitch}");
        // The 13th and 15th harmonics would fold back to these, at a 13th and a 15th of the height.
        for alias in [5750.0, 750.0] {
            assert!(amplitude(&samples, alias) < pitch / 1000.0, "{alias} Hz");
        }
    }

    #[test]
    fn an_edge_sounds_the_same_wherever_a_span_ends() {
        let edges = [(100, false), (600, true), (1100, false)].map(|(at, high)| Sound {
            at,
            change: Change::Mic(high),
        });
        for rate in [44_100, 96_000, 192_000, 384_000] {
            let whole = Synth::new(rate).render(&edges, 0..8000, 1.0);
            let mut synth = Synth::new(rate);
            let first = synth.render(&edges, 0..1101, 1.0);
            let second = synth.render(&[], 1101..8000, 1.0);
            assert!([first, second].concat() == whole, "{rate} Hz");
        }
    }

    #[test]
    fn line_sync_does_not_whistle() {
        assert!(amplitude(&pulses(207, 104), CLOCK_HZ as f64 / 207.0) < 0.005);
    }

    #[test]
    fn the_chip_has_its_pitch_and_volume_at_every_rate() {
        for rate in [
            8000, 11_025, 16_000, 22_050, 25_000, 44_100, 192_000, 384_000,
        ] {
            let mut synth = Synth::new(rate);
            synth.follow(Some((ZON_X_HZ, TONE)));
            let tone = synth.render(&[], 0..CLOCK_HZ, 1.0);
            let pitch = amplitude(&tone, f64::from(ZON_X_HZ) / 16.0 / 200.0);
            let peak = tone.into_iter().map(f32::abs).fold(0.0, f32::max);
            assert!((0.12..0.15).contains(&pitch), "{pitch} at {rate} Hz");
            assert!(peak < 0.26, "{peak} at {rate} Hz");
        }
    }

    #[test]
    fn an_envelope_dies_away_while_every_volume_is_0() {
        let mut synth = Synth::new(RATE);
        let mut registers = [200, 0, 0, 0, 0, 0, 0, 0x3E, 0, 0, 0, 0, 2, 9, 0, 0];
        synth.follow(Some((ZON_X_HZ, registers)));
        synth.render(&[], 0..CLOCK_HZ, 1.0);
        registers[8] = 16;
        synth.follow(Some((ZON_X_HZ, registers)));
        let samples = synth.render(&[], 0..CLOCK_HZ, 1.0);
        assert!(samples.iter().all(|&sample| sample == 0.0));
    }

    #[test]
    fn frames_do_not_buzz() {
        for frame in [64_170, 54_234] {
            assert!(pulses(frame, 1233).iter().all(|&sample| sample == 0.0));
        }
    }

    #[test]
    fn a_tone_that_is_cut_off_fades_without_a_click() {
        let mut synth = Synth::new(RATE);
        synth.follow(Some((ZON_X_HZ, TONE)));
        let tone = synth.render(&[], 0..CLOCK_HZ, 1.0);
        assert!(amplitude(&tone, 1_625_000.0 / 16.0 / 200.0) > 0.1);
        let fade = [&tone[tone.len() - 1..], &synth.rest(CLOCK_HZ, 1.0)].concat();
        assert!(
            fade.windows(2)
                .all(|pair| (pair[1] - pair[0]).abs() < 0.001)
        );
        assert_eq!(fade.last(), Some(&0.0));
    }

    #[test]
    fn an_explosion_is_not_heard_again_after_a_pause() {
        let mut synth = Synth::new(RATE);
        let explosion = Some((
            ZON_X_HZ,
            [0, 0, 0, 0, 0, 0, 31, 0x37, 16, 0, 0, 0, 2, 9, 0, 0],
        ));
        let peaks = [(); 2].map(|()| {
            synth.follow(explosion);
            let samples = synth.render(&[], 0..CLOCK_HZ, 1.0);
            synth.rest(CLOCK_HZ, 1.0);
            samples.into_iter().fold(0.0, f32::max)
        });
        assert!(peaks[0] > 0.1 && peaks[1] < 1e-6, "{peaks:?}");
    }
}
