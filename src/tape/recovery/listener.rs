//! Listening to a whole recording in bounded memory.
//!
//! Each channel is read by itself, in overlapping stretches, and its bits are kept only until the
//! signal stops. A stereo recording has a third track, the mix of its channels, which has less hiss
//! than either and bridges a dropout in one.

use super::band::{Band, Wave};
use super::bits::{self, Bit, STRONG, TICKS};
use super::{Findings, search};

/// Samples that are read at once: about two seconds.
const STRETCH: usize = 12_288;
/// Samples that are read before and after those, so that the bits at each edge have neighbours.
const OVERLAP: usize = 512;
/// Silence that is put first, for recordings that have none.
const LEAD_IN: usize = 2 * OVERLAP;
/// Two readings of one burst start closer than this, and two bursts never do.
const SAME_BURST: u32 = (0.0012 * TICKS) as u32;
/// The signal has stopped when this many bits in a row, about three seconds, are not heard.
const SILENCE: usize = 1024;
/// The most that one SAVE can record: a name and 48K.
const LONGEST_PROGRAM: usize = 8 * (128 + 0xC000);

pub struct Listener {
    channels: Vec<(Band, Wave)>,
    tracks: Vec<Track>,
    /// How many stretches have been read.
    stretches: usize,
}

#[derive(Default)]
struct Track {
    bits: Vec<Bit>,
    /// How many of the last bits are not heard.
    quiet: usize,
    findings: Findings,
}

impl Listener {
    pub fn new(rate: u32, channels: usize) -> Self {
        let mut lead_in = Wave::default();
        (0..LEAD_IN).for_each(|_| lead_in.push((0.0, 0.0)));
        let tracks = channels + usize::from(channels == 2);
        Self {
            channels: vec![(Band::new(rate), lead_in); channels],
            tracks: (0..tracks).map(|_| Track::default()).collect(),
            stretches: 0,
        }
    }

    /// Takes the next samples of each channel.
    pub fn hear(&mut self, samples: &[Vec<f32>]) {
        for ((band, wave), samples) in self.channels.iter_mut().zip(samples) {
            band.filter(samples, wave);
        }
        while (self.channels.iter()).all(|(_, wave)| wave.len() >= STRETCH + 2 * OVERLAP) {
            self.read_stretch();
        }
    }

    pub fn finish(mut self) -> Findings {
        for _ in 0..2 {
            for (_, wave) in &mut self.channels {
                (wave.len()..STRETCH + 2 * OVERLAP).for_each(|_| wave.push((0.0, 0.0)));
            }
            self.read_stretch();
        }
        let findings = self.tracks.into_iter().map(|mut track| {
            track.search(track.bits.len());
            track.findings
        });
        Findings::merged(findings, LEAD_IN as f64 / self.channels[0].0.rate)
    }

    fn read_stretch(&mut self) {
        let rate = self.channels[0].0.rate;
        let seconds = |sample: usize| (self.stretches * STRETCH + sample) as f64 / rate;
        let ticks = |sample: usize| (seconds(sample) * TICKS) as u32;
        let own = ticks(OVERLAP) - SAME_BURST..ticks(OVERLAP + STRETCH);
        let read = |wave: &Wave| {
            let mut bits = bits::read(wave, rate, seconds(0));
            bits.retain(|bit| own.contains(&bit.at));
            bits
        };
        let take = |(_, wave): &mut (Band, Wave)| wave.take(STRETCH + 2 * OVERLAP, STRETCH);
        let waves: Vec<Wave> = self.channels.iter_mut().map(take).collect();
        let mut readings: Vec<Vec<Bit>> = waves.iter().map(read).collect();
        if let [left, right] = &waves[..] {
            let clear = |bit: &Bit| bit.strength == STRONG && !bit.is_doubtful();
            let flawless = readings.iter().find(|bits| bits.iter().all(clear)).cloned();
            readings.push(flawless.unwrap_or_else(|| read(&left.mixed(right))));
        }
        for (track, bits) in self.tracks.iter_mut().zip(readings) {
            track.extend(&bits);
        }
        self.stretches += 1;
    }
}

impl Track {
    fn extend(&mut self, bits: &[Bit]) {
        let next = self.bits.last().map_or(0, |last| last.at + SAME_BURST);
        for group in bits[bits.partition_point(|bit| bit.at < next)..].chunks(32) {
            self.bits.extend(group);
            let latest = &self.bits[self.bits.len().saturating_sub(32)..];
            self.quiet = if bits::heard(latest) {
                0
            } else {
                self.quiet + group.len()
            };
            if self.quiet >= SILENCE {
                // What is kept is the silence before the next name.
                self.search(self.bits.len() - SILENCE / 4);
                self.quiet = SILENCE / 4;
            } else if self.bits.len() >= 2 * LONGEST_PROGRAM {
                self.search(LONGEST_PROGRAM);
            }
        }
    }

    /// Takes the programs that start in the first `count` bits, and forgets those bits.
    fn search(&mut self, count: usize) {
        let used = search::programs(&self.bits, count, &mut self.findings);
        self.bits.drain(..used);
    }
}
