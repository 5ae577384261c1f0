//! Finding where programs start in a stream of bits.
//!
//! There is no pilot tone, and nothing marks the start of a byte. So every bit is tried as the
//! start of the system variables, and the signs for it are added up. No one sign is needed: noise
//! may have taken the silence before, and machine code may lie over most of the variables.

use std::ops::Range;

use super::bits::{self, Bit, heard, stops_at};
use super::draft::Draft;
use super::{Findings, Found, Place, guess, slips, structure};
use crate::basic::{END_OF_VARIABLES, Family, INVERSE, Image, NEWLINE, zx80, zx81};
use crate::tape::Program;

/// Signs are weighed in bits: one of weight 10 comes by chance once in 2^10 places.
const ENOUGH: u32 = 34;
const LONGEST_NAME: usize = 127;
/// Enough bits to hold the pointers.
const HEAD: usize = 8 * 32;
/// Tools that make a recording from a file play its padding too.
const MOST_PADDING: usize = 128;
/// Bits are heard or not in groups of this many, when the ends of a signal are looked for.
const GROUP: usize = 32;
/// So many heard bits that belong to no program are worth a mention.
const WORTH_MENTION: usize = 8 * 64;
/// The wrong bits that a sound program may be expected to have.
const MOST_RISK: f32 = 0.05;

/// A possible start of a program.
#[derive(Clone, Copy)]
struct Start {
    family: Family,
    /// The first bit of the system variables.
    at: usize,
    evidence: u32,
}

/// Adds the programs that start in the first `count` bits, and says how many bits are done with.
pub fn programs(bits: &[Bit], count: usize, findings: &mut Findings) -> usize {
    let mut done = 0;
    let mut next = first_start(bits, 0..count);
    while let Some(start) = next {
        let name = name(bits, start.family, start.at);
        let first = (start.at - 8 * name.len()).max(done);
        findings.unread.extend(unread(&bits[done..first]));

        // A program that does not end as it should may have been recorded over.
        let end = claimed_end(bits, start.family, start.at);
        let whole = end.filter(|&end| stops_at(bits, end) || is_closed(bits, end));
        next = first_start(bits, whole.unwrap_or(start.at + HEAD)..bits.len());
        let limit = next.map_or(bits.len(), |next| {
            next.at - 8 * self::name(bits, next.family, next.at).len()
        });
        let block = &bits[start.at..limit.max(start.at + 1)];
        let (found, length) = take(start.family, name, block);
        done = start.at + length;
        findings.programs.extend(found.map(|found| Found {
            place: Place::of(&bits[first.min(start.at)..done]),
            ..found
        }));
        next = next.filter(|next| next.at < count);
    }
    if done < count {
        findings.unread.extend(unread(&bits[done..count]));
    }
    done.max(count)
}

fn first_start(bits: &[Bit], within: Range<usize>) -> Option<Start> {
    let weigh = |at: usize| {
        [Family::Zx81, Family::Zx80].map(|family| Start {
            family,
            at,
            evidence: evidence(bits, family, at),
        })
    };
    let groups = within.clone().step_by(GROUP);
    let first = groups
        .filter(|&group| bits.get(group + GROUP..group + HEAD / 2).is_some_and(heard))
        .flat_map(|group| group..within.end.min(group + GROUP))
        .flat_map(weigh)
        .find(|start| start.evidence >= ENOUGH)?;
    // Pointers look much alike, so a place a few bytes early can pass too.
    let rivals = (first.at..bits.len().min(first.at + HEAD)).flat_map(weigh);
    rivals.min_by_key(|start| std::cmp::Reverse(start.evidence))
}

/// The bit after the last that LOAD would read.
fn claimed_end(bits: &[Bit], family: Family, at: usize) -> Option<usize> {
    let layout = family.layout();
    let e_line = bits::word(bits, at + 8 * (layout.e_line - layout.origin));
    (e_line > layout.e_line + 2).then(|| at + 8 * (e_line - layout.origin))
}

fn is_closed(bits: &[Bit], end: usize) -> bool {
    bits::byte(bits, end - 8) == END_OF_VARIABLES && bits.get(end - 8..end).is_some_and(heard)
}

fn evidence(bits: &[Bit], family: Family, at: usize) -> u32 {
    let layout = family.layout();
    let place = |address: usize| at + 8 * address.saturating_sub(layout.origin);
    let byte = |address| bits::byte(bits, place(address));
    let word = |address| bits::word(bits, place(address));
    let follows = |a, b, most: usize| (word(b)..=word(b) + most).contains(&word(a));
    let (program_end, vars, e_line) = (
        word(layout.program_end),
        word(layout.vars),
        word(layout.e_line),
    );
    let in_order = [layout.program, program_end, vars, e_line.saturating_sub(1)].is_sorted();
    let signs: &[(bool, u32)] = match family {
        Family::Zx81 => &[
            (byte(zx81::VERSN) == 0, 2),
            (in_order && follows(zx81::VARS, zx81::D_FILE, 793), 4),
            ([25, 793].contains(&vars.wrapping_sub(program_end)), 9),
            (in_order && follows(zx81::DF_CC, zx81::D_FILE, 793), 4),
            (in_order && byte(program_end) == NEWLINE, 5),
            (in_order && follows(zx81::STKBOT, zx81::E_LINE, 255), 4),
            (word(zx81::MEM) == zx81::MEMBOT, 14),
            (byte(zx81::DF_SZ) == 2, 4),
            ([55, 31].contains(&byte(zx81::MARGIN)), 5),
            (byte(zx81::PR_CC) == 0xBC, 7),
            (word(zx81::S_POSN) == 0x1821, 10),
            (byte(zx81::PRBUFF_END) == NEWLINE, 5),
        ],
        Family::Zx80 => &[
            (byte(zx80::ERR_NR) == 0xFF, 4),
            (word(zx80::PPC) == 0xFFFE, 10),
            (in_order && follows(zx80::D_FILE, zx80::E_LINE, 64), 7),
            (in_order && follows(zx80::DF_EA, zx80::D_FILE, 793), 3),
            (in_order && follows(zx80::DF_END, zx80::DF_EA, 255), 3),
            (in_order && byte(vars - 1) == NEWLINE, 5),
            (byte(zx80::DF_SZ) == 2, 5),
        ],
    };
    let inside = signs.iter().map(|&(seen, weight)| u32::from(seen) * weight);

    let name = name_length(bits, family, at);
    let first = at - 8 * name;
    let after_silence = (family == Family::Zx80 || name > 0)
        && !heard(&bits[first.saturating_sub(16)..first])
        && !heard(&bits[first.saturating_sub(4)..first])
        && bits.get(first..first + 4).is_some_and(heard);
    let ending = claimed_end(bits, family, at).map_or(0, |end| {
        let padded = || (1..=MOST_PADDING).any(|extra| stops_at(bits, end + 8 * extra));
        let stop = match stops_at(bits, end) {
            true => 16,
            false if after_silence && padded() => 14,
            false => 0,
        };
        stop + 4 * u32::from(is_closed(bits, end))
    });
    inside.sum::<u32>() + 18 * u32::from(after_silence) + ending
}

/// How many bytes of name come before the system variables. Only the last has its top bit set.
fn name_length(bits: &[Bit], family: Family, at: usize) -> usize {
    if family == Family::Zx80 {
        return 0;
    }
    let bytes = bits[..at].rchunks_exact(8).take(LONGEST_NAME).enumerate();
    let belongs = |&(back, byte): &(usize, &[Bit])| {
        (byte[0].one == (back == 0) || byte[0].is_doubtful()) && heard(byte)
    };
    bytes.take_while(belongs).count()
}

fn name(bits: &[Bit], family: Family, at: usize) -> Vec<u8> {
    let first = at - 8 * name_length(bits, family, at);
    let codes = (first..at).step_by(8).map(|at| bits::byte(bits, at));
    codes.map(|code| code & !INVERSE).collect()
}

/// How many of these bits there are up to the last that is heard.
fn signal_length(bits: &[Bit]) -> usize {
    let is_signal = |&end: &usize| {
        [GROUP, 4, 1].map(|count| heard(&bits[end.saturating_sub(count)..end])) == [true; 3]
    };
    (1..=bits.len()).rev().find(is_signal).unwrap_or(0)
}

fn unread(bits: &[Bit]) -> Option<Place> {
    let groups = || bits.chunks_exact(GROUP);
    let is_data = |group: &[Bit]| heard(group) && !group.iter().any(Bit::is_doubtful);
    let first = groups().position(is_data)? * GROUP;
    (groups().filter(|group| is_data(group)).count() * GROUP >= WORTH_MENTION)
        .then(|| Place::of(&bits[first..signal_length(bits).max(first)]))
}

/// Makes the best of the block that `bits` start with, and says how many of them it took.
fn take(family: Family, name: Vec<u8>, bits: &[Bit]) -> (Option<Found>, usize) {
    let signal = &bits[..signal_length(bits)];
    let mut draft = Draft::new(family, signal.to_vec());
    structure::settle_length(&mut draft);
    let length = draft.claimed_bits();
    // The last bits may be too faint to count as a signal, and still be right.
    let faint_end = (signal.len()..signal.len() + GROUP).contains(&length);
    let signal = if faint_end {
        &bits[..length.min(bits.len())]
    } else {
        signal
    };
    draft.bits.extend(&signal[draft.bits.len()..]);

    slips::put_in_step(&mut draft);
    let taken = (length + signal.len()).saturating_sub(draft.bits.len());
    let missing = length.saturating_sub(draft.bits.len()) / 8;
    let stops = |extra: usize| stops_at(&draft.bits, length + 8 * extra);
    let stops_well = (0..=MOST_PADDING).any(stops);
    let holes = slips::holes(&draft.bits);
    draft.bits.resize(length, Bit::default());

    let unclear = draft.doubtful(bits::DOUBTFUL).len();
    structure::check(&mut draft);
    guess::by_timing(&mut draft, &holes);
    guess::by_habit(&mut draft);
    let flaws = structure::check(&mut draft);
    // Many bits that are each nearly sure add up to a doubt.
    let risk = draft.risk();
    let doubtful = match draft.doubtful(bits::DOUBTFUL) {
        none if none.is_empty() && risk > MOST_RISK => draft.doubtful(bits::DOUBTFUL + 3),
        some => some,
    };
    let found = Image::from_bytes(family, &draft.bytes()).map(|image| Found {
        program: match name.is_empty() {
            true => Program::named("", image),
            false => Program { name, image },
        },
        place: Place::of(signal),
        settled: unclear.saturating_sub(doubtful.len()),
        doubtful,
        missing,
        is_out_of_step: !stops_well && !is_closed(&draft.bits, length) && !flaws.is_empty(),
        flaws,
        risk,
    });
    (found.ok(), taken.min(signal.len()).max(1))
}
