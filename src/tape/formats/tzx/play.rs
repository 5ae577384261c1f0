//! Playing the blocks of a .TZX file once through, loops and all, onto a tape.

use std::io::Read;

use super::blocks::{self, Block};
use super::{MILLISECOND, SIGNATURE, id, tstates};
use crate::tape::signal::{LEADING_SILENCE, SECOND};
use crate::tape::trace::{MOST_PULSES, Trace, read_burst};
use crate::tape::track::MOST_TRACKS;
use crate::tape::{Cause, Tape};

const MOST_BLOCKS: usize = 1 << 18;
/// The pulses, and bytes of blocks, that may be played in all. This is what bounds a loop.
const MOST_WORK: usize = 2 * MOST_PULSES;

pub fn read(bytes: &[u8]) -> Result<Tape, Cause> {
    let after_version = bytes
        .strip_prefix(SIGNATURE)
        .ok_or(Cause::NoSignature("TZX"))?;
    let (blocks, is_cut) = blocks::split(after_version.get(2..).unwrap_or_default(), MOST_BLOCKS)
        .ok_or(Cause::TooLong)?;
    let is_spectrum = |block: &Block| (id::STANDARD_SPEED..=id::TURBO_SPEED).contains(&block.id);
    if blocks
        .iter()
        .find(|block| block.id <= id::GENERALISED)
        .is_some_and(is_spectrum)
    {
        return Err(Cause::Spectrum);
    }
    let mut player = Player::default();
    player.play_all(&blocks)?;
    player.end_trace();
    let mut tape = player.tape;
    if tape.programs().is_empty() && blocks.iter().any(is_spectrum) {
        return Err(Cause::Spectrum);
    }
    if is_cut && tape.warnings().is_empty() {
        tape.warn("the file ends in the middle of a block".into());
    }
    Ok(tape)
}

#[derive(Default)]
struct Player {
    tape: Tape,
    /// The pulses since the last block that was plain bytes.
    trace: Trace,
    /// The level of the last pulse.
    high: bool,
    work: usize,
}

/// A symbol of generalised data: how its level starts, and its pulses in T-states.
struct Symbol {
    flags: u32,
    pulses: Vec<u32>,
}

impl Symbol {
    /// Reads `count` symbols of up to `pulses` pulses at `offset`, and moves that past them.
    fn table(block: Block, offset: &mut usize, count: u32, pulses: u32) -> Vec<Self> {
        let symbol = |_| {
            let start = *offset;
            *offset += 1 + 2 * pulses as usize;
            let words = (start + 1..*offset).step_by(2).map(|at| block.word(at));
            Self {
                flags: block.byte(start),
                pulses: words.take_while(|&ticks| ticks > 0).map(tstates).collect(),
            }
        };
        (0..if count == 0 { 256 } else { count })
            .map(symbol)
            .collect()
    }

    /// Whether it is the ROM's signal for `bit`.
    fn is_usual(&self, bit: bool) -> bool {
        let twice = self.pulses.repeat(2);
        read_burst(&twice).is_some_and(|burst| {
            burst.is_usual && burst.bit == bit && burst.length == self.pulses.len()
        })
    }
}

/// The first `count` bits of `bytes`, high bit first.
fn bits(bytes: &[u8], count: usize) -> impl Iterator<Item = bool> {
    let all = bytes
        .iter()
        .flat_map(|byte| (0..8).map(move |bit| byte << bit & 0x80 != 0));
    all.take(count)
}

/// The bits of `bytes`, of whose last only `used` count.
fn used_bits(bytes: &[u8], used: u32) -> impl Iterator<Item = bool> {
    bits(
        bytes,
        bytes.len().saturating_sub(1) * 8 + used.clamp(1, 8) as usize,
    )
}

impl Player {
    fn play_all(&mut self, blocks: &[Block]) -> Result<(), Cause> {
        // The block after a loop's start, and how often it is still to be played.
        let mut repeat = (0, 0);
        // The call in progress, and how many of its targets have been visited.
        let mut call = None::<(usize, u32)>;
        let mut at = 0;
        let jump = |from: usize, offset: u32| from.wrapping_add_signed((offset as i16).into());
        while let Some(&block) = blocks.get(at) {
            self.spend(1 + block.body.len())?;
            let mut next = at + 1;
            match block.id {
                id::JUMP => next = jump(at, block.word(0)),
                id::LOOP_START => repeat = (next, block.word(0)),
                id::LOOP_END if repeat.1 > 1 => (next, repeat.1) = (repeat.0, repeat.1 - 1),
                id::CALL | id::RETURN => {
                    let progress = if block.id == id::CALL {
                        Some((at, 0))
                    } else {
                        call.take()
                    };
                    if let Some((from, visited)) = progress {
                        next = from + 1;
                        if visited < blocks[from].word(0) {
                            next = jump(from, blocks[from].word(2 + 2 * visited as usize));
                            call = Some((from, visited + 1));
                        }
                    }
                }
                _ => self.play(block)?,
            }
            if self.tape.tracks().len() > MOST_TRACKS {
                return Err(Cause::TooManyTracks);
            }
            at = next;
        }
        Ok(())
    }

    fn play(&mut self, block: Block) -> Result<(), Cause> {
        let word = |offset| block.word(offset);
        match block.id {
            id::STANDARD_SPEED => {
                // The Spectrum ROM's timing, which a ZX81's custom loader may borrow.
                let pilot = if block.byte(4) < 0x80 { 8063 } else { 3223 };
                self.tone(2168, pilot)?;
                self.pulses([667, 735])?;
                self.square_bits([855, 1710], used_bits(block.from(4), 8))?;
                self.pause(word(0));
            }
            id::TURBO_SPEED => {
                self.tone(word(0), word(0x0A))?;
                self.pulses([word(2), word(4)])?;
                self.square_bits(
                    [word(6), word(8)],
                    used_bits(block.from(0x12), block.byte(0x0C)),
                )?;
                self.pause(word(0x0D));
            }
            id::TONE => self.tone(word(0), word(2))?,
            id::PULSES => self.pulses((1..block.body.len()).step_by(2).map(word))?,
            id::PURE_DATA => {
                self.square_bits(
                    [word(0), word(2)],
                    used_bits(block.from(0x0A), block.byte(4)),
                )?;
                self.pause(word(5));
            }
            id::DIRECT_RECORDING => self.direct_recording(block)?,
            id::CSW_RECORDING => self.csw_recording(block)?,
            id::GENERALISED if is_draft(block) => {
                // Its table of pulses is wrong, and the ROM's are meant.
                let after_table = 0x0C + 4 * block.byte(0x0A) as usize;
                self.bytes(block.from(after_table + 3));
                self.pause(word(after_table + 1));
            }
            id::GENERALISED => self.generalised(block)?,
            // A pause of 0 stops the tape, which a loader that has stopped listening does anyway.
            id::PAUSE if word(0) == 0 => self.pause(LEADING_SILENCE / MILLISECOND),
            id::PAUSE => self.pause(word(0)),
            id::LEVEL => self.high = block.byte(4) == 0,
            id::TEXT => self.note(block.from(1)),
            id::ARCHIVE_INFO => {
                let mut rest = block.from(3);
                while let [_, length, ref after @ ..] = *rest {
                    let text;
                    (text, rest) = after.split_at(after.len().min(length.into()));
                    self.note(text);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn generalised(&mut self, block: Block) -> Result<(), Cause> {
        let (pilot_length, data_length) = (block.number(6, 4), block.number(0x0C, 4) as usize);
        let mut offset = 0x12;
        let table_start = offset;
        if pilot_length > 0 {
            let symbols = Symbol::table(block, &mut offset, block.byte(0x0B), block.byte(0x0A));
            self.spend(offset - table_start)?;
            for _ in 0..pilot_length.min(block.from(offset).len() as u32 / 3) {
                for _ in 0..block.word(offset + 1) {
                    self.symbol(&symbols, block.byte(offset) as usize)?;
                }
                offset += 3;
            }
        }
        if data_length > 0 {
            let table_start = offset;
            let symbols = Symbol::table(block, &mut offset, block.byte(0x11), block.byte(0x10));
            self.spend(offset - table_start)?;
            let stream = block.from(offset);
            match symbols.as_slice() {
                [zero, one]
                    if zero.is_usual(false) && one.is_usual(true) && data_length % 8 == 0 =>
                {
                    self.bytes(&stream[..stream.len().min(data_length / 8)]);
                }
                _ => self.stream(&symbols, stream, data_length)?,
            }
        }
        self.pause(block.word(4));
        Ok(())
    }

    /// Plays `count` symbols, each given by as few bits of `stream` as will tell them apart.
    fn stream(&mut self, symbols: &[Symbol], stream: &[u8], count: usize) -> Result<(), Cause> {
        let width = symbols.len().next_power_of_two().ilog2() as usize;
        let mut bits = bits(stream, usize::MAX);
        for _ in 0..count.min((stream.len() * 8).checked_div(width).unwrap_or(count)) {
            let index = bits
                .by_ref()
                .take(width)
                .fold(0, |index, bit| index << 1 | usize::from(bit));
            self.symbol(symbols, index)?;
        }
        Ok(())
    }

    fn symbol(&mut self, symbols: &[Symbol], index: usize) -> Result<(), Cause> {
        let unknown = || Cause::Damaged("a block uses a symbol that it does not define".into());
        let symbol = symbols.get(index).ok_or_else(unknown)?;
        self.spend(1)?;
        // Each pulse starts with an edge, so this is the opposite of the first one's level.
        self.high = match symbol.flags & 3 {
            0 => self.high,
            1 => !self.high,
            2 => true,
            _ => false,
        };
        symbol
            .pulses
            .iter()
            .try_for_each(|&tstates| self.hold(!self.high, tstates))
    }

    /// A bit for each sample.
    fn direct_recording(&mut self, block: Block) -> Result<(), Cause> {
        let mut samples = used_bits(block.from(8), block.byte(4)).peekable();
        while let Some(high) = samples.next() {
            let mut ticks = block.word(0);
            while samples.next_if_eq(&high).is_some() {
                ticks = ticks.saturating_add(block.word(0));
            }
            self.hold(high, tstates(ticks))?;
        }
        self.pause(block.word(2));
        Ok(())
    }

    /// A count of samples for each pulse: one byte, or a 0 and four bytes. They may be deflated.
    fn csw_recording(&mut self, block: Block) -> Result<(), Cause> {
        let mut inflated = Vec::new();
        let mut rest = block.from(0x0E);
        if block.byte(9) == 2 {
            let reader = flate2::read::ZlibDecoder::new(rest);
            reader.take(MOST_WORK as u64).read_to_end(&mut inflated)?;
            self.spend(inflated.len())?;
            rest = &inflated;
        }
        let rate = u64::from(block.number(6, 3).max(1));
        loop {
            let samples;
            (samples, rest) = match *rest {
                [0, a, b, c, d, ref after @ ..] => (u32::from_le_bytes([a, b, c, d]), after),
                [samples, ref after @ ..] => (samples.into(), after),
                [] => break,
            };
            let tstates = u64::from(samples) * u64::from(SECOND) / rate;
            self.hold(!self.high, tstates.try_into().unwrap_or(u32::MAX))?;
        }
        self.pause(block.word(4));
        Ok(())
    }

    /// Two equal pulses for each bit.
    fn square_bits(
        &mut self,
        ticks: [u32; 2],
        bits: impl Iterator<Item = bool>,
    ) -> Result<(), Cause> {
        self.pulses(bits.flat_map(|bit| [ticks[usize::from(bit)]; 2]))
    }

    fn tone(&mut self, ticks: u32, count: u32) -> Result<(), Cause> {
        self.pulses(std::iter::repeat_n(ticks, count as usize))
    }

    fn pulses(&mut self, ticks: impl IntoIterator<Item = u32>) -> Result<(), Cause> {
        ticks
            .into_iter()
            .try_for_each(|ticks| self.hold(!self.high, tstates(ticks)))
    }

    fn hold(&mut self, high: bool, tstates: u32) -> Result<(), Cause> {
        self.high = high;
        self.trace.push(high, tstates);
        self.spend(1)
    }

    fn pause(&mut self, milliseconds: u32) {
        if milliseconds > 0 {
            self.high = false;
            self.trace.push(false, milliseconds * MILLISECOND);
        }
    }

    /// Plays bytes in the ROM's signal.
    fn bytes(&mut self, bytes: &[u8]) {
        let silence = self.trace.take_silence();
        self.end_trace();
        let is_first = self.tape.tracks().is_empty();
        self.tape
            .push_bytes(if is_first { LEADING_SILENCE } else { silence }, bytes);
        self.high = false;
    }

    fn end_trace(&mut self) {
        let mut trace = std::mem::take(&mut self.trace);
        if let Some(silence) = trace
            .lengths
            .first_mut()
            .filter(|_| self.tape.tracks().is_empty())
        {
            *silence = LEADING_SILENCE.max(*silence);
        }
        self.tape.append(trace.into_tape());
    }

    fn note(&mut self, text: &[u8]) {
        let text = encoding_rs::WINDOWS_1252
            .decode_without_bom_handling(text)
            .0;
        self.tape
            .note(text.replace(char::is_control, " ").trim().into());
    }

    fn spend(&mut self, work: usize) -> Result<(), Cause> {
        self.work += work;
        let is_within = self.work <= MOST_WORK && self.trace.lengths.len() <= MOST_PULSES;
        is_within.then_some(()).ok_or(Cause::TooLong)
    }
}

/// Early EightyOne wrote block 19 to a draft of the format: a flag, five zeros, then two symbols.
fn is_draft(block: Block) -> bool {
    matches!(block.from(5), [0, 0, 0, 0, 0, 1..=255, 2, ..])
}
