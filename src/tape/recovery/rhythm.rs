//! The steps in time from each burst to the next, and the ones that are far from usual.

use std::cell::OnceCell;
use std::f32::consts::{PI, TAU};
use std::ops::RangeInclusive;

use super::trellis::{Burst, larger};

/// Steps are added up across no more bursts than this, when those between cannot be timed.
const MAX_SPAN: usize = 4;
/// A jump is this many times the error that nine steps in ten stay within: 5.8 standard deviations.
const SPREADS: f32 = 3.5;
/// Where there is more noise than usual, it is also this many deviations of that.
const DEVIATIONS: f32 = 6.0;
/// A jump in phase is also this many times the errors beside it.
const ALONE: f32 = 3.0;
/// And it is at least this much: in radians for the phase, and in samples for an edge and for
/// the mean of several. A dropout can move one edge by a sample.
const MIN_TURN: f32 = 0.2;
const MIN_SHIFT: f32 = 1.5;
const MIN_MEAN_SHIFT: f32 = 1.1;
/// A notch in a 1 is at least this share of its amplitude.
const MIN_NOTCH: f32 = 0.4;
/// An error that comes this often in a stretch is normal for the recording, and is no glitch.
const HABITUAL: usize = 8;
/// A ROM's pause between bytes turns the phase by 0.7 to 0.9. Less than this is noise.
const MIN_PAUSE: f32 = 0.3;
/// The fewest steps that show what is usual.
const MIN_STEPS: usize = 12;
/// The steps to either side that show the drift of the moment.
const NEIGHBOURS: usize = 4;
/// The bursts to either side whose edges are averaged to count pulses.
const AVERAGED: usize = 3;

/// When a burst came, more finely than the chain says.
pub struct Timed {
    /// Of its pulses, in radians.
    pub phase: f32,
    /// How far the phase has been turned by following the speed.
    pub followed: f32,
    /// Its start and its end, in samples after where the chain has them.
    pub edges: [f32; 2],
    /// For a 1, the share by which its amplitude falls where a 0 would end, or start.
    pub notch: f32,
    /// Whether that fall is too sharp for a dropout.
    pub is_notch_sharp: bool,
    /// The power of the noise over its own.
    pub noise: f32,
    /// Whether it stands clear of the noise.
    pub is_strong: bool,
    /// Whether it is also even enough to be timed.
    pub is_steady: bool,
}

/// The first and the last of some bursts.
type Span = RangeInclusive<usize>;

struct Rhythm<'a> {
    chain: &'a [Burst],
    timed: &'a [Timed],
    /// The steady bursts.
    steady: Vec<usize>,
    /// The steps from one steady burst straight to another.
    clear: Vec<usize>,
    /// The noise that the spread of the steps allows for.
    usual_noise: f32,
}

/// The runs of bursts across which the rhythm jumps.
pub fn jumps(chain: &[Burst], timed: &[Timed]) -> Vec<Span> {
    let steady: Vec<usize> = (0..timed.len()).filter(|&at| timed[at].is_steady).collect();
    let pairs = steady.windows(2).filter(|pair| pair[1] == pair[0] + 1);
    let clear: Vec<usize> = pairs.map(|pair| pair[0]).collect();
    if clear.len() < MIN_STEPS {
        return Vec::new();
    }
    let usual_noise = 2.0 * quantile(clear.iter().map(|&at| timed[at].noise), 0.5);
    let rhythm = Rhythm {
        chain,
        timed,
        steady,
        clear,
        usual_noise,
    };

    let turns = rhythm.turns();
    let errors = rhythm.phase_errors(&turns);
    let limits: [OnceCell<f32>; MAX_SPAN] = Default::default();
    let turn_limit =
        |count: usize| *limits[count - 1].get_or_init(|| rhythm.limit(&errors, count, MIN_TURN));
    // A burst's phase is the mean of six samples or more, and an edge is the sum of four.
    let mut jumps = rhythm.outliers(
        |span| rhythm.lone_turn(&errors, span),
        turn_limit,
        1.0 / 6.0,
    );
    let edges = [0, 1].map(|edge| rhythm.edge_errors(edge));
    // Hiss can throw one edge so far that no limit holds.
    let is_sharp = |errors: &&Vec<f32>| rhythm.limit(errors, 1, MIN_SHIFT) < 2.0 * MIN_SHIFT;
    let shifts = edges.iter().filter(is_sharp).flat_map(|errors| {
        let limit = |count| rhythm.limit(errors, count, MIN_SHIFT);
        rhythm.outliers(|span| sum(errors, span), limit, 4.0)
    });
    for span in shifts
        .chain(rhythm.miscounts(&turns, &errors, &edges, turn_limit))
        .chain(rhythm.notches())
    {
        // The less of the signal a glitch is said to touch, the more can be read again.
        let overlaps = |known: &Span| known.start() < span.end() && span.start() < known.end();
        if !jumps.iter().any(overlaps) {
            jumps.push(span);
        }
    }
    // Noise just outside the signal may pass for one burst, but hardly for two.
    let is_strong = |at: usize| timed.get(at).is_some_and(|burst| burst.is_strong);
    jumps.retain(|span| is_strong(span.start().wrapping_sub(1)) && is_strong(span.end() + 1));
    jumps
}

impl Rhythm<'_> {
    /// How much more than usual the phase turns in each step.
    fn turns(&self) -> Vec<f32> {
        let turn = |at: usize| self.timed[at + 1].phase - self.timed[at].phase;
        let some = || self.clear.iter().step_by(1 + self.clear.len() / 64);
        let total = |part: fn(f32) -> f32| some().map(|&at| part(turn(at))).sum::<f32>();
        let usual = total(f32::sin).atan2(total(f32::cos));
        (0..self.timed.len() - 1)
            .map(|at| wrap(turn(at) - usual))
            .collect()
    }

    /// The part of each turn that neither wow nor the pause between bytes explains.
    fn phase_errors(&self, turns: &[f32]) -> Vec<f32> {
        let undone = |(turn, pair): (&f32, &[Timed])| turn + pair[1].followed - pair[0].followed;
        let mut steps: Vec<f32> = turns
            .iter()
            .zip(self.timed.windows(2))
            .map(undone)
            .collect();
        let errors = self.without_drift(steps.clone());
        // One step in eight has the pause, so those lie at one end of the spread.
        let ends =
            [1.0, 15.0].map(|part| quantile(self.clear.iter().map(|&at| errors[at]), part / 16.0));
        let pause = ends[usize::from(ends[1] > -ends[0])];
        if pause.abs() < MIN_PAUSE {
            return errors;
        }
        let seems_paused = |(error, pair): (&f32, &[Timed])| {
            let vote = if error / pause > 0.5 { 1 } else { -1 };
            vote * i32::from(pair[0].is_strong && pair[1].is_strong)
        };
        let votes: Vec<i32> = errors
            .iter()
            .zip(self.timed.windows(2))
            .map(seems_paused)
            .collect();
        let mut paused = Vec::new();
        for (at, step) in steps.iter_mut().enumerate() {
            // A glitch may put the bytes before and the bytes after out of step.
            let [before, after] = [-8, 8].map(|stride: isize| {
                let places = (1..=3).filter_map(|bytes| at.checked_add_signed(bytes * stride));
                places.filter_map(|at| votes.get(at)).sum::<i32>()
            });
            let is_open = before.signum() != after.signum() || before == 0;
            if if is_open {
                errors[at] / pause > 0.5
            } else {
                before > 0
            } {
                *step -= pause;
                paused.push(at);
            }
        }
        // The pause was measured against a drift that it had itself disturbed.
        let mut errors = self.without_drift(steps);
        paused.retain(|&at| self.timed[at].is_strong && self.timed[at + 1].is_strong);
        if paused.len() >= NEIGHBOURS {
            let rest = quantile(paused.iter().map(|&at| errors[at]), 0.5);
            paused.iter().for_each(|&at| errors[at] -= rest);
        }
        errors
    }

    /// How many samples more than usual each step takes, from start to start or from end to end.
    fn edge_errors(&self, edge: usize) -> Vec<f32> {
        let step = |(burst, pair): (&Burst, &[Timed])| {
            burst.gap as f32 + pair[1].edges[edge] - pair[0].edges[edge]
        };
        let steps: Vec<f32> = self
            .chain
            .iter()
            .zip(self.timed.windows(2))
            .map(step)
            .collect();
        let usual = quantile(self.clear.iter().map(|&at| steps[at]), 0.5);
        steps.iter().map(|step| step - usual).collect()
    }

    /// The size from which the total of `count` steps is a jump. Flutter moves several steps the
    /// same way, so each count has its own spread.
    fn limit(&self, steps: &[f32], count: usize, floor: f32) -> f32 {
        let is_steady = |&&at: &&usize| {
            self.timed
                .get(at + count)
                .is_some_and(|last| last.is_steady)
        };
        let sizes = self
            .steady
            .iter()
            .filter(is_steady)
            .map(|&at| sum(steps, &(at..=at + count)).abs());
        limit(sizes, HABITUAL * count, floor)
    }

    /// The spans whose `error` is over the limit for their count of steps. `noisiness` is the
    /// variance that a burst gives it for each unit of noise.
    fn outliers(
        &self,
        error: impl Fn(&Span) -> f32,
        limit: impl Fn(usize) -> f32,
        noisiness: f32,
    ) -> Vec<Span> {
        let least = limit(1);
        let is_jump = |span: &Span| {
            let (count, error) = (span.end() - span.start(), error(span));
            count <= MAX_SPAN
                && error.abs() > least
                && self.exceeds(error, limit(count), span, noisiness)
        };
        let spans = |count: usize| {
            self.steady
                .windows(count)
                .map(move |run| run[0]..=run[count - 1])
        };
        let mut jumps: Vec<Span> = spans(2).filter(is_jump).collect();
        // A glitch inside a burst shares its jump between the steps before and after.
        let is_known = |span: &Span| {
            jumps
                .iter()
                .any(|jump| jump.start() >= span.start() && jump.end() <= span.end())
        };
        let shared: Vec<Span> = spans(3)
            .filter(|span| is_jump(span) && !is_known(span))
            .collect();
        jumps.extend(shared);
        jumps
    }

    /// How far the phase turns in `span`, or 0 unless that is far more than around it. Heavy wow
    /// upsets several steps together, and may turn one right round.
    fn lone_turn(&self, errors: &[f32], span: &Span) -> f32 {
        let size = wrap(sum(errors, span)).abs();
        if size < MIN_TURN {
            return 0.0;
        }
        let near = (span.start().saturating_sub(NEIGHBOURS)..*span.start())
            .chain(*span.end()..span.end() + NEIGHBOURS);
        let clear = near.filter(|at| self.clear.binary_search(at).is_ok());
        let mut sizes: Vec<f32> = clear.map(|at| errors[at].abs()).collect();
        sizes.sort_by(|a, b| b.total_cmp(a));
        // The largest may be another part of the same glitch.
        match sizes[..] {
            [first, second, ..] if first > 1.5 * PI || size < ALONE * second => 0.0,
            _ => size,
        }
    }

    /// Whether an error is over `limit`, even for the noise at the ends of its span.
    fn exceeds(&self, error: f32, limit: f32, span: &Span, noisiness: f32) -> bool {
        let extra = |at: &usize| larger(self.timed[*at].noise - self.usual_noise, 0.0);
        let variance = noisiness * (extra(span.start()) + extra(span.end()));
        error * error > limit * limit + DEVIATIONS * DEVIATIONS * variance
    }

    /// The spans in which whole pulses were lost or gained, which leaves the phase as it was.
    ///
    /// One edge is too rough to show a pulse in hiss. But edges keep time with the pulses, whatever
    /// the speed does, so their lead over the phase can be averaged across several bursts.
    fn miscounts(
        &self,
        turns: &[f32],
        errors: &[f32],
        edges: &[Vec<f32>; 2],
        turn_limit: impl Fn(usize) -> f32,
    ) -> Vec<Span> {
        let gain = |at: usize| (edges[0][at] + edges[1][at]) / 2.0 + turns[at] / PI;
        let gains: Vec<f32> = (0..turns.len()).map(gain).collect();
        let usual = quantile(self.clear.iter().map(|&at| gains[at]), 0.5);
        let mut leads = vec![0.0];
        for pair in self.steady.windows(2) {
            let (span, count) = (pair[0]..=pair[1], pair[1] - pair[0]);
            let whole_turns = sum(errors, &span) - wrap(sum(errors, &span));
            let gain = sum(&gains, &span) - usual * count as f32 - whole_turns / PI;
            // Flutter that can turn the phase by half a pulse hides the count.
            let is_counted = count <= MAX_SPAN && turn_limit(count) < PI;
            leads.push(leads[leads.len() - 1] + if is_counted { gain } else { 0.0 });
        }
        // The burst in the middle is left out, as the glitch may be in it.
        let shift = |run: &[f32]| {
            let total = |part: &[f32]| part.iter().sum::<f32>();
            (total(&run[AVERAGED + 1..]) - total(&run[..AVERAGED])).abs() / AVERAGED as f32
        };
        let shifts: Vec<f32> = leads.windows(2 * AVERAGED + 1).map(shift).collect();
        let limit = larger(
            SPREADS * quantile(shifts.iter().copied(), 0.9),
            MIN_MEAN_SHIFT,
        );
        let jump = |at: usize| {
            let near = &shifts[at.saturating_sub(AVERAGED)..shifts.len().min(at + AVERAGED + 1)];
            let span = self.steady[at + AVERAGED - 1]..=self.steady[at + AVERAGED + 1];
            let is_jump = self.exceeds(shifts[at], limit, &span, 2.0 / AVERAGED as f32)
                && span.end() - span.start() <= MAX_SPAN + 1
                && near.iter().all(|&other| other <= shifts[at]);
            is_jump.then_some(span)
        };
        (0..shifts.len()).filter_map(jump).collect()
    }

    /// The spans round each 1 that has a whole 0 cut off from the rest of it. A repeat of five
    /// pulses does that to a 0, and keeps the rhythm.
    fn notches(&self) -> Vec<Span> {
        let ones = || {
            (1..self.chain.len() - 1).filter(|&at| self.chain[at].one && self.timed[at].is_strong)
        };
        let sizes = ones().map(|at| self.timed[at].notch.abs());
        // Among few 1s, the spread cannot be told.
        let limit = if ones().count() < MIN_STEPS {
            2.0 * MIN_NOTCH
        } else {
            limit(sizes, HABITUAL, MIN_NOTCH)
        };
        let is_cut = |&at: &usize| {
            let burst = &self.timed[at];
            burst.is_notch_sharp && self.exceeds(burst.notch, limit, &(at - 1..=at + 1), 0.5)
        };
        ones().filter(is_cut).map(|at| at - 1..=at + 1).collect()
    }

    /// Takes from each step the part that is fixed, and the drift that the speed of the moment
    /// gives it by its length.
    fn without_drift(&self, mut steps: Vec<f32>) -> Vec<f32> {
        let (chain, clear) = (self.chain, &self.clear);
        let gap = clear.iter().map(|&at| chain[at].gap).sum::<usize>() as f32 / clear.len() as f32;
        let length = |at: usize| (chain[at].length() + chain[at + 1].length()) as f32 / 2.0 + gap;
        // Two steps in a row have the same speed, so if their lengths differ they show the fixed part.
        let fixed_part = |pair: &[usize]| {
            let (a, b) = (pair[0], pair[1]);
            (b == a + 1 && length(a) != length(b))
                .then(|| (steps[a] * length(b) - steps[b] * length(a)) / (length(b) - length(a)))
        };
        let mut parts: Vec<f32> = clear.windows(2).filter_map(fixed_part).collect();
        if parts.len() < MIN_STEPS {
            parts = clear.iter().map(|&at| steps[at]).collect();
        }
        let fixed = quantile(parts.into_iter(), 0.5);
        steps.iter_mut().for_each(|step| *step -= fixed);
        let drifts: Vec<f32> = clear.iter().map(|&at| steps[at] / length(at)).collect();
        let mut passed = 0;
        for (at, step) in steps.iter_mut().enumerate() {
            passed += usize::from(clear.get(passed).is_some_and(|&next| next < at));
            let own = usize::from(clear.get(passed) == Some(&at));
            let first = passed
                .saturating_sub(NEIGHBOURS)
                .min(clear.len() - 2 * NEIGHBOURS - own);
            let near =
                |index: usize| drifts[first + index + own * usize::from(first + index >= passed)];
            *step -= length(at) * middle(std::array::from_fn(near));
        }
        steps
    }
}

/// The size from which an error is a jump, judged by the `sizes` of all. It is well above any size
/// that comes `often`, or once in 50.
fn limit(sizes: impl Iterator<Item = f32>, often: usize, floor: f32) -> f32 {
    let mut sizes: Vec<f32> = sizes.collect();
    let count = sizes.len();
    if count < MIN_STEPS {
        return f32::INFINITY;
    }
    let mut largest = |rank: usize| {
        *sizes
            .select_nth_unstable_by(count - 1 - rank.min(count / 2), f32::total_cmp)
            .1
    };
    let habitual = largest(often.max(count / 50));
    (SPREADS * largest((count / 10).max(often / 2)))
        .max(2.0 * habitual)
        .max(floor)
}

/// The total of the steps from the first burst of `span` to its last.
fn sum(steps: &[f32], span: &Span) -> f32 {
    steps[*span.start()..*span.end()].iter().sum()
}

/// The same angle, within half a turn of 0.
fn wrap(angle: f32) -> f32 {
    angle - TAU * (angle / TAU + 0.5_f32.copysign(angle)) as i32 as f32
}

/// The median of the neighbours.
fn middle(mut values: [f32; 2 * NEIGHBOURS]) -> f32 {
    // Exchanges in a fixed order sort so few values without a branch.
    for round in 0..values.len() {
        for at in (round % 2..values.len() - 1).step_by(2) {
            let (a, b) = (values[at], values[at + 1]);
            (values[at], values[at + 1]) = (if a < b { a } else { b }, larger(a, b));
        }
    }
    (values[NEIGHBOURS - 1] + values[NEIGHBOURS]) / 2.0
}

/// The value that this `share` of them is below. There must be some.
fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.collect();
    let rank = (values.len() as f32 * share) as usize;
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}
