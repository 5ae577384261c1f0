//! Block 19, generalised data: a table of symbols, each a few pulses, and a stream that picks from it.

use super::blocks::Block;
use super::tstates;
use super::wire::Wire;
use crate::tape::Cause;
use crate::tape::signal::bits;
use crate::tape::trace::read_burst;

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

/// The bits that tell this many symbols apart.
fn width(symbols: usize) -> usize {
    symbols.next_power_of_two().ilog2() as usize
}

/// Early EightyOne wrote to a draft of the format: a flag, five zeros, then two symbols. A block of
/// the final format can start so too, if it describes a pilot and plays none, but its length adds up.
fn is_draft(block: Block) -> bool {
    let symbols = block.byte(0x11) as usize;
    let table = symbols * (1 + 2 * block.byte(0x10) as usize);
    let stream = (block.number(0x0C, 4) as usize)
        .saturating_mul(width(symbols))
        .div_ceil(8);
    matches!(block.from(5), [0, 0, 0, 0, 0, 1..=255, 2, ..])
        && block.from(0x12).len() != table + stream
}

impl Wire<'_> {
    pub fn generalised(&mut self, block: Block) -> Result<(), Cause> {
        if is_draft(block) {
            // Its table of pulses is wrong, and the ROM's are meant.
            let after_table = 0x0C + 4 * block.byte(0x0A) as usize;
            self.bytes(block.from(after_table + 3));
            self.pause(block.word(after_table + 1));
            return Ok(());
        }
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
        let width = width(symbols.len());
        let mut bits = bits(stream);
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
}
