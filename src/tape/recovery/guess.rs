//! Two more kinds of evidence about doubtful bits, for where the structure has none.

use std::ops::Range;

use super::bits::{Bit, DOUBTFUL};
use super::draft::{Draft, FIRM};
use super::slips::Pace;

/// In a longer hole, counted in 0s, wow could hide the extra time that a 1 takes.
const LONGEST_TIMED: f32 = 40.0;
/// How far from a whole number a count of 1s may come out.
const TIMING_ERROR: f32 = 0.3;
/// Smoothing: how many sightings of a pair the overall frequency of its second byte counts as.
const PRIOR_WEIGHT: f32 = 12.0;
/// A habit is weaker evidence than its count suggests: a program's odd line is as real as the rest.
const TRUST: f32 = 0.6;

/// Once the number of bits in a hole is known, its length says how many are 1s. That settles it if
/// the answer is none or all, as in a blank part of the screen.
pub fn by_timing(draft: &mut Draft, holes: &[Range<usize>]) {
    let pace = Pace::of(&draft.bits);
    for hole in holes {
        if draft
            .bits
            .get(hole.clone())
            .is_none_or(|bits| bits.iter().any(Bit::is_glitched))
        {
            continue;
        }
        let length = (hole.end < draft.bits.len()).then(|| pace.length(&draft.bits, hole));
        let Some(length) = length.flatten().filter(|&length| length < LONGEST_TIMED) else {
            continue;
        };
        let bits = &mut draft.bits[hole.clone()];
        let least = bits
            .iter()
            .map(|bit| pace.of_bit(bit.one && !bit.is_doubtful()));
        let ones = (length - least.sum::<f32>()) / (pace.of_bit(true) - 1.0);
        let unknown = bits.iter().filter(|bit| bit.is_doubtful()).count();
        let counts = [(false, 0.0), (true, unknown as f32)];
        if let Some((one, _)) = counts
            .into_iter()
            .find(|count| (ones - count.1).abs() < TIMING_ERROR)
        {
            for bit in bits.iter_mut().filter(|bit| bit.is_doubtful()) {
                *bit = Bit {
                    one,
                    certainty: FIRM - 1,
                    ..*bit
                };
            }
        }
    }
}

/// Programs repeat themselves. Each doubtful byte is weighed by how often its possible values come
/// after the byte before it, and before the byte after it, in the rest of the program. The last
/// `missing` bytes were never heard, and are left alone.
pub fn by_habit(draft: &mut Draft, missing: usize) {
    let is_sure = |draft: &Draft, at: usize| draft.certainty(at, 1) >= DOUBTFUL;
    let inner = draft.addresses().start + 1..draft.addresses().end - missing.max(1);
    let doubtful: Vec<usize> = inner.clone().filter(|&at| !is_sure(draft, at)).collect();
    if doubtful.is_empty() {
        return;
    }
    let (mut singles, mut pairs) = ([1.0_f32; 256], vec![[0.0_f32; 256]; 256]);
    for at in inner.filter(|&at| is_sure(draft, at) && is_sure(draft, at + 1)) {
        let (first, second) = (usize::from(draft.byte(at)), usize::from(draft.byte(at + 1)));
        singles[first] += 1.0;
        pairs[first][second] += 1.0;
    }
    let total: f32 = singles.iter().sum();
    let chance = |before: Option<u8>, code: u8| {
        let overall = singles[usize::from(code)] / total;
        before.map(usize::from).map_or(overall, |before| {
            (pairs[before][usize::from(code)] + PRIOR_WEIGHT * overall)
                / (singles[before] + PRIOR_WEIGHT)
        })
    };
    for at in doubtful {
        let sure = |at: usize| is_sure(draft, at).then(|| draft.byte(at));
        let (before, after) = (sure(at - 1), sure(at + 1));
        let weigh = |code: Vec<u8>| {
            let onward = after.map_or(1.0, |after| chance(Some(code[0]), after));
            let odds = -TRUST * (chance(before, code[0]) * onward).ln();
            (code, odds)
        };
        let candidates = draft.variants(at, 1).into_iter().map(weigh);
        let byte = draft.place(at)..draft.place(at + 1);
        let heard = draft.bits[byte.clone()].to_vec();
        draft.choose(at, candidates);
        // A bit that a glitch took has no evidence but habit, which may guess it but not settle it.
        for (bit, heard) in draft.bits[byte].iter_mut().zip(heard) {
            if heard.is_glitched() && heard.is_doubtful() {
                bit.certainty = bit.certainty.min(heard.certainty);
            }
        }
    }
}
