//! From a display fetch to eight pixels.
//!
//! While the processor refreshes memory at I:R, the ULA overrides the low address lines of the ROM
//! with the character's code and the line counter, and shifts out the byte that comes back. RAM sees
//! plain I:R, so a pattern from there is a bitmap's byte, whatever the code.

use super::board::Board;
use super::frame::{BLACK, WHITE, solid};
use super::memory::RAM_START;
use super::model::{LowRam, Ram};

/// T-states from the start of a display fetch to its refresh half, and to its first pixel.
pub(super) const TO_REFRESH: u64 = 2;
const TO_PIXELS: u64 = 4;

/// For each pattern, four bytes of the television's strip with ones where there is ink.
static INK: [u32; 256] = {
    let mut table = [0; 256];
    let mut pattern = 0;
    while pattern < 256 {
        let mut pixel = 0;
        while pixel < 8 {
            if pattern & 0x80 >> pixel != 0 {
                table[pattern] |= 0xF000_0000 >> (4 * pixel);
            }
            pixel += 1;
        }
        pattern += 1;
    }
    table
};

/// Bit 6 of a byte makes it an instruction; without it, it is a character.
#[inline(always)]
pub(super) fn is_character(byte: u8) -> bool {
    byte & 0x40 == 0
}

/// Draws the characters that `codes` starts with, and counts them.
#[inline(always)]
fn shift_out(strip: &mut [u8], codes: &[u8], pattern: impl Fn(usize, u8) -> u8) -> usize {
    let (ink, paper) = (
        u32::from_ne_bytes([solid(BLACK); 4]),
        u32::from_ne_bytes([solid(WHITE); 4]),
    );
    let mut count = 0;
    for (cell, &code) in strip.as_chunks_mut().0.iter_mut().zip(codes) {
        if !is_character(code) {
            break;
        }
        let inverse = (code as i8 >> 7) as u8;
        let mask = INK[usize::from(pattern(count, code) ^ inverse)];
        *cell = (ink & mask | paper & !mask).to_be_bytes();
        count += 1;
    }
    count
}

impl Board {
    /// Whether the ULA turns a character fetched from `address` into a NOP.
    #[inline(always)]
    pub(super) fn is_display_address(&self, address: u16) -> bool {
        address
            >= if self.spec.add_ons.m1not {
                0xC000
            } else {
                0x8000
            }
    }

    /// Draws the characters at `address`, at most `most` of them, fetched one after another from
    /// T-state `now` with the first one's `refresh` address. Returns how many there were. The sync
    /// logic must be steady up to the last one's refresh.
    #[inline(always)]
    pub(super) fn draw(&mut self, now: u64, address: u16, refresh: u16, most: usize) -> usize {
        let line = u16::from(self.sync.line_counter());
        let codes = self.memory.code(address);
        let codes = &codes[..most.min(codes.len())];
        let strip = self.sync.television.strip(now + TO_PIXELS);
        let bytes = self.memory.bytes();
        let home = self.memory.home(refresh);
        let wiring = self.spec.add_ons.low_ram;

        let in_low_ram = home < RAM_START && self.memory.is_ram(refresh);
        if home < RAM_START && !(in_low_ram && wiring == Some(LowRam::Wrx)) {
            let font = home & 0xFE00 | line;
            let glyph = |code: u8| font | u16::from(code & 0x3F) << 3;
            if in_low_ram && wiring == Some(LowRam::Chr128) && home & 0x100 != 0 {
                let glyph = |code| glyph(code) & !0x200 | u16::from(code & 0x80) << 2;
                shift_out(strip, codes, |_, code| bytes[usize::from(glyph(code))])
            } else {
                let drawn = shift_out(strip, codes, |_, code| bytes[usize::from(glyph(code))]);
                self.usage.rom_fonts |= (u32::from(drawn != 0) << (font >> 9)) as u16;
                drawn
            }
        } else if in_low_ram || self.spec.add_ons.wrx || self.spec.ram <= Ram::K2 {
            // Only the low seven bits of R count.
            let (page, r) = (usize::from(home & 0xFF80), usize::from(home));
            shift_out(strip, codes, |index, _| bytes[page | (r + index) & 0x7F])
        } else {
            // A dynamic RAM pack is being refreshed, and does not answer.
            shift_out(strip, codes, |_, _| 0xFF)
        }
    }
}
