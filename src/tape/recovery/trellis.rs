//! The likeliest chain of bursts and gaps, by Viterbi's method.
//!
//! No bit is decided alone. A burst that hiss or a dropout has hidden still has to fit between its
//! neighbours, and that often settles it. Scores are natural logarithms of likelihood, and times
//! are in samples of half a pulse.

/// The lengths of the bursts for 0 and 1.
pub const BURST: [usize; 2] = [8, 18];
/// The ROMs leave 9 samples between bursts; other tools leave 7 or more.
pub const SHORTEST_GAP: usize = 5;
pub const GAPS: usize = 12;
/// No bit takes longer than this.
pub const REACH: usize = BURST[1] + SHORTEST_GAP + GAPS;
/// Bursts that start this close together are the same burst.
const SAME: usize = 3;
/// This many places are worked out at once. None depends on another, as it is under the shortest bit.
const STRIDE: usize = 8;

/// One burst of the chain.
#[derive(Clone, Copy, Debug)]
pub struct Burst {
    pub start: usize,
    pub one: bool,
    /// How long it is until the next.
    pub gap: usize,
}

impl Burst {
    pub fn length(self) -> usize {
        BURST[usize::from(self.one)]
    }
}

pub struct Trellis {
    /// How well a 0 and a 1 fit if they start at each place.
    fits: [Vec<f32>; 2],
    /// What each length of gap costs, from the shortest up.
    costs: [f32; GAPS],
    /// The score of the best chain onward from a burst that ends at each place.
    from_end: Vec<f32>,
    /// The same, from a burst that starts there.
    from_start: Vec<f32>,
}

/// As `f32::max`, but quick, as it need not look for NaN.
#[inline]
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline]
fn group(values: &[f32], at: usize) -> [f32; STRIDE] {
    *values[at..].first_chunk().expect("padded by REACH")
}

/// Raises each of `best` to the matching sum, where that is higher.
#[inline]
fn raise(best: &mut [f32; STRIDE], a: [f32; STRIDE], b: [f32; STRIDE]) {
    for lane in 0..STRIDE {
        best[lane] = larger(best[lane], a[lane] + b[lane]);
    }
}

impl Trellis {
    pub fn new(mut fits: [Vec<f32>; 2], costs: [f32; GAPS]) -> Self {
        let length = fits[1].len() / STRIDE * STRIDE;
        fits.iter_mut().for_each(|fits| fits.truncate(length));
        let mut from_start = vec![0.0; length + 2 * REACH];
        let mut from_end = from_start.clone();
        for at in (0..length).step_by(STRIDE).rev() {
            let (end, mut best) = (at + BURST[0], [f32::MIN; STRIDE]);
            for (gap, cost) in costs.iter().enumerate() {
                let next = group(&from_start, end + SHORTEST_GAP + gap);
                raise(&mut best, next, [-cost; STRIDE]);
            }
            from_end[end..][..STRIDE].copy_from_slice(&best);
            let mut best = [f32::MIN; STRIDE];
            for (fits, burst) in fits.iter().zip(BURST) {
                raise(&mut best, group(fits, at), group(&from_end, at + burst));
            }
            from_start[at..][..STRIDE].copy_from_slice(&best);
        }
        Self {
            fits,
            costs,
            from_end,
            from_start,
        }
    }

    /// The score of the best chain onward from a given bit.
    fn onward(&self, value: usize, start: usize) -> f32 {
        self.fits[value][start] + self.from_end[start + BURST[value]]
    }

    /// The best chain. It keeps [`REACH`] away from both ends.
    pub fn chain(&self) -> Vec<Burst> {
        fn best_of(count: usize, score: impl Fn(usize) -> f32) -> usize {
            let scores = (0..count).map(|i| (i, score(i)));
            let better = |a: (usize, f32), b: (usize, f32)| if b.1 > a.1 { b } else { a };
            scores.fold((0, f32::MIN), better).0
        }
        let mut chain = Vec::new();
        let mut start = REACH + best_of(REACH, |i| self.from_start[REACH + i]);
        while start + REACH < self.fits[0].len() {
            let one = self.onward(1, start) > self.onward(0, start);
            let earliest = start + BURST[usize::from(one)] + SHORTEST_GAP;
            let extra = best_of(GAPS, |i| self.from_start[earliest + i] - self.costs[i]);
            let gap = SHORTEST_GAP + extra;
            chain.push(Burst { start, one, gap });
            start = earliest + extra;
        }
        chain
    }

    /// For each burst, how far the chain is ahead of the best one that lacks that burst.
    pub fn margins(&self, chain: &[Burst]) -> Vec<f32> {
        let to_start = self.scores_so_far();
        let through = [0, 1].map(|value| {
            let onward = self.fits[value].iter().zip(&self.from_end[BURST[value]..]);
            let whole = onward
                .zip(&to_start)
                .map(|((fit, after), before)| fit + after + before);
            whole.collect::<Vec<f32>>()
        });
        let margin = |burst: &Burst| {
            let (at, value) = (burst.start, usize::from(burst.one));
            let best = |value: usize, from: usize, to: usize| {
                through[value][from..to]
                    .iter()
                    .fold(f32::MIN, |a, &b| larger(a, b))
            };
            // A rival is any burst that would run into this one or crowd it.
            let first = |value: usize| at + SAME + 1 - BURST[value] - SHORTEST_GAP;
            let last = at + BURST[0] + SHORTEST_GAP - SAME;
            let rivals = [
                best(1 - value, first(1 - value), last),
                best(value, first(value), at - SAME),
                best(value, at + SAME + 1, last),
            ];
            through[value][at] - rivals.into_iter().fold(f32::MIN, larger)
        };
        chain.iter().map(margin).collect()
    }

    /// The score of the best chain that leads up to a burst at each place.
    fn scores_so_far(&self) -> Vec<f32> {
        let length = self.fits[0].len();
        let (mut to_start, mut to_end) = (vec![0.0; length], vec![0.0; length]);
        for at in (REACH.next_multiple_of(STRIDE)..length).step_by(STRIDE) {
            let (end, mut best) = (at - SHORTEST_GAP, [f32::MIN; STRIDE]);
            for (fits, burst) in self.fits.iter().zip(BURST) {
                let start = end - burst;
                raise(&mut best, group(fits, start), group(&to_start, start));
            }
            to_end[end..][..STRIDE].copy_from_slice(&best);
            let mut best = [f32::MIN; STRIDE];
            for (gap, cost) in self.costs.iter().enumerate() {
                raise(&mut best, group(&to_end, end - gap), [-cost; STRIDE]);
            }
            to_start[at..][..STRIDE].copy_from_slice(&best);
        }
        to_start
    }
}
