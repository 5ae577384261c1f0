//! The redundancy in a saved program, used to check it and to settle its doubtful bits.
//!
//! A line's length leads to a NEWLINE. The last line leads to D_FILE, and the display file to VARS.
//! E_LINE leads to an 80h, where the signal stops. Each number in a ZX81 line is there as digits and
//! again as five bytes. But machine code may break any of these rules on purpose, so they only ever
//! decide bits that were not clearly heard.

use std::fmt;
use std::ops::Range;

use super::bits::DOUBTFUL;
use super::draft::{Candidate, Draft};
use crate::basic::{
    COLUMNS, END_OF_LINES, END_OF_VARIABLES, FULL_DISPLAY, Family, Float, HIGHEST_TYPED_NUMBER,
    NEWLINE, NUMBER_MARK, QUOTE_IMAGE, ROWS, has_shape, read_number, zx80, zx81,
};

/// A row of a full display file, with its NEWLINE.
pub const ROW: usize = COLUMNS + 1;
pub const COLLAPSED_DISPLAY: usize = ROWS + 1;
pub const LAST_LINE: usize = HIGHEST_TYPED_NUMBER as usize;
/// What a ZX80 has for a line number while it obeys a command.
pub const DIRECT_COMMAND: usize = 0xFFFE;
/// The most digits that are compared with their hidden number.
const MAX_DIGITS: usize = 14;
/// A ROM's own value for a fraction can be out by this much, in its last bit.
const ROUNDING: i64 = 3;

/// A place where a program is not as BASIC would have left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Pointers,
    /// The lines cannot be followed beyond the one at this address.
    Lines(u16),
    /// A hidden number in this line is not what its digits say.
    Number(u16),
    Display,
    End,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Pointers => write!(f, "the system's pointers are out of order"),
            Self::Lines(address) => write!(f, "the chain of lines breaks at {address:04X}h"),
            Self::Number(line) => write!(f, "a number in line {line} differs from its digits"),
            Self::Display => write!(f, "the display file has rows out of place"),
            Self::End => write!(f, "the variables do not end in 80h"),
        }
    }
}

/// Settles E_LINE, which says how long the block is. The draft must end where the signal does.
pub fn settle_length(draft: &mut Draft) {
    let layout = draft.family.layout();
    // The last bit or two of the signal may have been missed.
    let heard = (layout.origin + (draft.bits.len() + 4) / 8).min(0xFFFF);
    let candidate = |end: usize| {
        let odds = if end == heard { 0.0 } else { 7.0 };
        let closed = draft.cost(end - 1, &[END_OF_VARIABLES]).unwrap_or(7.0);
        ((end as u16).to_le_bytes().to_vec(), odds + closed)
    };
    if draft.is_open(layout.e_line, 2) {
        let claimed = draft.word(layout.e_line);
        let ends = (layout.program..=heard + 1).chain((claimed > heard + 1).then_some(claimed));
        let candidates: Vec<_> = ends.map(candidate).collect();
        draft.choose(layout.e_line, candidates);
    }
    let is_lost = draft.certainty(layout.e_line, 2) < DOUBTFUL;
    let claimed = draft.word(layout.e_line);
    if claimed < layout.e_line + 2 || is_lost && claimed.abs_diff(heard) > 64 {
        draft.assume_word(layout.e_line, heard.max(layout.program));
    }
}

/// Settles all that the structure can, and says where it is broken.
pub fn check(draft: &mut Draft) -> Vec<Flaw> {
    let mut flaws = Vec::new();
    let (layout, end) = (draft.family.layout(), draft.addresses().end);
    match draft.family {
        Family::Zx81 => zx81_block(draft, &mut flaws),
        Family::Zx80 => zx80_block(draft, &mut flaws),
    }
    let (program_end, vars) = (draft.word(layout.program_end), draft.word(layout.vars));
    if ![layout.program, program_end, vars, end - 1].is_sorted() {
        flaws = vec![Flaw::Pointers];
    }
    if !draft.expect(end - 1, &[END_OF_VARIABLES]) {
        flaws.push(Flaw::End);
    }
    flaws
}

fn zx81_block(draft: &mut Draft, flaws: &mut Vec<Flaw>) {
    // Where these are as the ROM leaves them, no code lies over the system variables.
    if draft.expect_word(zx81::MEM, zx81::MEMBOT) {
        draft.expect(zx81::VERSN, &[0]);
        draft.expect(zx81::PRBUFF_END, &[NEWLINE]);
    }
    let mut lines: Vec<Range<usize>> = Vec::new();
    let mut at = zx81::PROGRAM;
    while at != draft.word(zx81::D_FILE) {
        let Some(next) = zx81_line_end(draft, at) else {
            break;
        };
        lines.push(at..next);
        at = next;
    }
    let reaches_display = draft.cost(at, &[NEWLINE]).is_some() && !draft.is_open(at, 1);
    if at != draft.word(zx81::D_FILE) && !reaches_display || !draft.expect_word(zx81::D_FILE, at) {
        flaws.push(Flaw::Lines(at as u16));
    }
    line_numbers(draft, &lines);
    for line in lines {
        if !zx81_body(draft, line.start + 4..line.end - 1) {
            flaws.push(Flaw::Number(line_number(draft, line.start) as u16));
        }
    }
    if !display(draft) {
        flaws.push(Flaw::Display);
    }
}

fn line_number(draft: &Draft, at: usize) -> usize {
    u16::from_be_bytes([draft.byte(at), draft.byte(at + 1)]).into()
}

/// Settles the length and the NEWLINE of the line at `at`, and gives the address after it.
fn zx81_line_end(draft: &mut Draft, at: usize) -> Option<usize> {
    if draft.byte(at) >= END_OF_LINES && !draft.is_open(at, 1) {
        return None;
    }
    let (body, end) = (at + 4, draft.addresses().end);
    if draft.is_open(at + 2, 2) {
        // Only a NEWLINE that was heard can vouch for a length, and nearer ones are likelier.
        let was_heard = |address: usize| draft.sure_bits(address, 1) > 4;
        let ends = (body + 1..end).filter(|&next| {
            let followed = next == draft.word(zx81::D_FILE) || draft.byte(next) < END_OF_LINES;
            draft.cost(next - 1, &[NEWLINE]).is_some()
                && was_heard(next - 1)
                && (followed || draft.is_open(next, 1))
        });
        let length = |next: usize| ((next - body) as u16).to_le_bytes().to_vec();
        let possible = ends
            .take(16)
            .filter(|&next| draft.cost(at + 2, &length(next)).is_some());
        let rank = |(rank, next)| (length(next), 7.0 * rank as f32);
        let candidates: Vec<Candidate> = possible.enumerate().map(rank).collect();
        draft.choose(at + 2, candidates);
    }
    let next = body + draft.word(at + 2);
    (next > body && draft.expect(next - 1, &[NEWLINE])).then_some(next)
}

/// Line numbers rise.
fn line_numbers(draft: &mut Draft, lines: &[Range<usize>]) {
    for (index, line) in lines.iter().enumerate() {
        let sure = |line: &&Range<usize>| draft.certainty(line.start, 2) >= DOUBTFUL;
        let number = |line: &Range<usize>| line_number(draft, line.start);
        if draft.is_open(line.start, 2) {
            let before = lines[..index].iter().rev().take(4).find(sure);
            let after = lines[index + 1..].iter().take(4).find(sure);
            let between =
                before.map_or(0, |line| number(line) + 1)..after.map_or(LAST_LINE + 1, number);
            let candidates = between.map(|number| ((number as u16).to_be_bytes().to_vec(), 0.0));
            draft.choose(line.start, candidates);
        }
    }
}

/// Settles a byte of a BASIC line as one of the codes that `allowed` passes.
fn restrict(draft: &mut Draft, at: usize, allowed: impl Fn(u8) -> bool) {
    if draft.is_open(at, 1) {
        let codes = (0..=u8::MAX).filter(|&code| allowed(code));
        draft.choose(at, codes.map(|code| (vec![code], 0.0)));
    }
}

/// Settles the text of a line. False if a hidden number is at odds with its digits.
fn zx81_body(draft: &mut Draft, body: Range<usize>) -> bool {
    let family = draft.family;
    let is_keyword = |code| family.keyword(code).is_some();
    if body.is_empty() {
        return true;
    }
    restrict(draft, body.start, is_keyword);
    if draft.certainty(body.start, 1) < DOUBTFUL || family.spells(draft.byte(body.start), "REM") {
        return true;
    }
    let (mut at, mut text, mut agreed) = (body.start + 1, body.start + 1, true);
    while at < body.end {
        let could_be_mark = at + 6 <= body.end && draft.cost(at, &[NUMBER_MARK]).is_some();
        let is_mark = could_be_mark && draft.byte(at) == NUMBER_MARK;
        // A number is looked for only where enough bits were clearly heard.
        let has_grounds = || is_mark && draft.sure_bits(at, 1) > 5 || draft.sure_bits(at, 6) > 24;
        let agrees = could_be_mark && has_grounds() && number(draft, text.max(at - MAX_DIGITS)..at);
        if agrees || is_mark {
            agreed &= agrees || at - text >= MAX_DIGITS;
            at += 6;
            text = at;
        } else {
            // After a mark that was lost come five bytes that could be anything.
            if (at - 5..at).all(|before| draft.certainty(before, 1) >= DOUBTFUL) {
                restrict(draft, at, |code| {
                    has_shape(code)
                        || is_keyword(code)
                        || [QUOTE_IMAGE, NUMBER_MARK].contains(&code)
                });
            }
            at += 1;
        }
    }
    agreed
}

/// Makes the digits that end `text` and the hidden number after it agree, if they can.
fn number(draft: &mut Draft, text: Range<usize>) -> bool {
    let character = |code: u8| Family::Zx81.typed_character(code).unwrap_or('~');
    let could_be = |at: usize, test: &dyn Fn(char) -> bool| {
        draft
            .variants(at, 1)
            .iter()
            .any(|code| test(character(code[0])))
    };
    let in_number = |c: char| c.is_ascii_digit() || ".E+- ".contains(c);
    let run = text
        .clone()
        .rev()
        .take_while(|&at| could_be(at, &in_number));
    let Some(first) = run.last() else {
        return false;
    };
    let mut candidates = Vec::new();
    for codes in draft.variants(first, text.end - first) {
        let text: String = codes.iter().map(|&code| character(code)).collect();
        let Some(decimal) = last_number(&text) else {
            continue;
        };
        let Some(Float([e, a, b, c, d])) = Float::parse(&decimal) else {
            continue;
        };
        let exact = i64::from_be_bytes([0, 0, 0, e, a, b, c, d]);
        let is_whole = decimal.len() < 10 && decimal.bytes().all(|b| b.is_ascii_digit());
        let rounding = if is_whole { 0 } else { ROUNDING };
        for value in exact - rounding..=exact + rounding {
            // The mantissa's top bit is the sign, so just under a power of two the two do not join.
            let sign = 1 << 31;
            let value = if value & sign == 0 {
                value
            } else if value < exact {
                value - sign
            } else {
                value + sign
            };
            let field = [&codes, &[NUMBER_MARK][..], &value.to_be_bytes()[3..]].concat();
            candidates.push((field, 0.0));
        }
    }
    draft.choose(first, candidates)
}

/// The number that `text` ends in, in full.
fn last_number(mut text: &str) -> Option<String> {
    loop {
        text = &text[text.find(|c: char| c.is_ascii_digit() || c == '.')?..];
        match read_number(text) {
            (length, decimal) if length == text.len() => return Some(decimal),
            (length, _) => text = &text[length..],
        }
    }
}

/// Settles the NEWLINEs of the display file, and VARS if the file is of a usual size.
fn display(draft: &mut Draft) -> bool {
    let start = draft.word(zx81::D_FILE);
    for (size, row) in [(FULL_DISPLAY, ROW), (COLLAPSED_DISPLAY, 1)] {
        let newlines = || (start..start + size).step_by(row);
        let possible = newlines().all(|at| draft.cost(at, &[NEWLINE]).is_some());
        if possible && draft.expect_word(zx81::VARS, start + size) {
            return newlines().all(|at| draft.expect(at, &[NEWLINE]));
        }
    }
    let vars = draft.word(zx81::VARS);
    vars <= start || draft.expect(start, &[NEWLINE]) && draft.expect(vars - 1, &[NEWLINE])
}

/// A ZX80 line has no length and no hidden numbers, so there is less to go on.
fn zx80_block(draft: &mut Draft, flaws: &mut Vec<Flaw>) {
    // A first bit is unclear if it is a 0, as a 1 could have begun in the silence. But ERR_NR is
    // either FFh or a small number.
    if !draft.expect(zx80::ERR_NR, &[0xFF]) {
        draft.expect(zx80::ERR_NR, &[draft.byte(zx80::ERR_NR) & 0x7F]);
    }
    if draft.is_open(zx80::VARS, 2) {
        let ends = (zx80::PROGRAM + 1..draft.addresses().end).filter_map(|vars| {
            let odds = draft.cost(vars - 1, &[NEWLINE])?;
            let is_last = draft.byte(vars) >= END_OF_LINES;
            is_last.then(|| ((vars as u16).to_le_bytes().to_vec(), odds))
        });
        draft.choose(zx80::VARS, ends.collect::<Vec<_>>());
    }
    let vars = draft.word(zx80::VARS).min(draft.addresses().end);
    if vars > zx80::PROGRAM && !draft.expect(vars - 1, &[NEWLINE]) {
        flaws.push(Flaw::Lines(vars as u16 - 1));
    }
    let (mut lines, mut at) = (Vec::new(), zx80::PROGRAM);
    while let Some(end) = (at + 2..vars).find(|&end| draft.byte(end) == NEWLINE) {
        lines.push(at..end + 1);
        at = end + 1;
    }
    // A line that is not whole and clear may be two, or the code in a REM.
    lines.retain(|line| line.start == zx80::PROGRAM || !draft.is_open(line.start - 1, 1));
    line_numbers(draft, &lines);
}
