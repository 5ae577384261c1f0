//! From a display fetch to eight pixels.
//!
//! While the processor refreshes memory at I:R, the ULA overrides the low address lines of the ROM
//! with the character's code and the line counter, and shifts out the byte that comes back. RAM sees
//! plain I:R, so a pattern from there is a bitmap's byte, whatever the code.

use std::array::from_fn;
use std::ops::Range;

use seq_macro::seq;

use super::TStates;
use super::add_ons::chroma::{COLOUR_RAM, Colouring};
use super::board::Board;
use super::frame::{BLACK, CAPACITY, WHITE};
use super::memory::{LOW_RAM_START, PAGE};
use super::model::Ram;
use super::run::FETCH;

/// T-states from the start of a display fetch to its refresh half, and to its first pixel.
pub(super) const TO_REFRESH: TStates = 2;
const TO_PIXELS: TStates = 4;

/// For each pattern, four bytes of the television's strip, first byte lowest, with ones for paper.
static PAPER: [u32; 256] = {
    let mut table = [0; 256];
    let mut pattern = 0;
    while pattern < 256 {
        let mut pixel = 0;
        while pixel < 8 {
            if pattern & 0x80 >> pixel == 0 {
                table[pattern] |= (0xF000_0000_u32 >> (4 * pixel)).swap_bytes();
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

/// The refresh address after `fetches` more. Only the low seven bits of R count.
#[inline(always)]
pub(super) fn refresh_after(refresh: u16, fetches: usize) -> u16 {
    refresh & 0xFF80 | refresh.wrapping_add(fetches as u16) & 0x7F
}

/// Multiplying a colour by this gives eight pixels of it.
const EACH_PIXEL: u32 = 0x1111_1111;

/// Black ink on white paper, as a colour byte has them: paper in the high half.
const MONOCHROME: u8 = WHITE << 4 | BLACK;

/// Eight pixels as the television's strip has them.
type Cell = [u8; 4];

/// The pixels of a character with this pattern and code. Bit 7 of the code inverts it.
#[inline(always)]
fn cell(pattern: u8, code: u8, colours: u8) -> Cell {
    let mask = PAPER[usize::from(pattern ^ (code as i8 >> 7) as u8)];
    let (ink, paper) = (u32::from(colours & 15), u32::from(colours >> 4));
    ((paper * EACH_PIXEL) & mask | (ink * EACH_PIXEL) & !mask).to_le_bytes()
}

/// How many characters `codes` starts with.
#[inline(always)]
pub(super) fn count_characters(codes: &[u8]) -> usize {
    // Eight codes at a time are known to be characters by one test.
    let are_characters =
        |eight: &&[u8; 8]| u64::from_ne_bytes(**eight) & 0x4040_4040_4040_4040 == 0;
    let count = 8 * codes
        .as_chunks()
        .0
        .iter()
        .take_while(are_characters)
        .count();
    count
        + codes[count..]
            .iter()
            .take_while(|&&code| is_character(code))
            .count()
}

/// Draws characters along a strip. `cell` is given each one's index and code.
#[inline(always)]
fn shift_out(strip: &mut [u8], codes: &[u8], cell: impl Fn(usize, u8) -> Cell) {
    let cells = strip.as_chunks_mut().0;
    // A whole row is the usual case, and compiles to code with no loop.
    if let (Some(cells), Ok(codes)) = (cells.first_chunk_mut::<32>(), <&[u8; 32]>::try_from(codes))
    {
        seq!(INDEX in 0..32 { cells[INDEX] = cell(INDEX, codes[INDEX]); });
    } else {
        for (index, (place, &code)) in cells.iter_mut().zip(codes).enumerate() {
            *place = cell(index, code);
        }
    }
}

/// The black and white cells of every line of every code, for each font in ROM that has been used.
#[derive(Default)]
pub(super) struct RomFonts([[Option<Box<FontCells>>; 2]; ROM_FONTS]);

type FontCells = [[Cell; 256]; 8];

/// A font is 512 bytes. Those in the first page are left out, as a hi-res board can put RAM there.
const FIRST_ROM_FONT: usize = PAGE >> 9;
const ROM_FONTS: usize = (LOW_RAM_START as usize >> 9) - FIRST_ROM_FONT;

impl RomFonts {
    /// The cells of one line, if `source` is a font in ROM.
    #[inline(always)]
    fn line(&mut self, source: Source, bytes: &[u8; 0x10000], line: u8) -> Option<&[Cell; 256]> {
        let (table, kind) = match source {
            Source::Font(table, false) => (table, 0),
            Source::TopLines(_, table) => (table, 1),
            _ => return None,
        };
        let index = usize::from(table >> 9).wrapping_sub(FIRST_ROM_FONT);
        let font = &mut self.0.get_mut(index)?[kind];
        Some(&font.get_or_insert_with(|| expand(source, bytes))[usize::from(line & 7)])
    }
}

#[cold]
#[inline(never)]
fn expand(source: Source, bytes: &[u8; 0x10000]) -> Box<FontCells> {
    let cell = |line, code| cell(source.pattern(bytes, line, 0, code), code, MONOCHROME);
    Box::new(from_fn(|line| from_fn(|code| cell(line as u8, code as u8))))
}

/// The offset of a line of a character in a table of 64, or with `wide` of 128.
#[inline(always)]
fn glyph(code: u8, wide: bool, line: u8) -> usize {
    usize::from(code & 0x3F | if wide { code >> 1 & 0x40 } else { 0 }) << 3 | usize::from(line)
}

/// Where pattern bytes come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// A table of 64 characters, or of 128, at this address.
    Font(u16, bool),
    /// A pattern for line 0 of each of 64 characters. The other lines are in the table at this address.
    TopLines(&'static [u8; 64], u16),
    /// The refresh address, which starts here.
    Bitmap(u16),
    /// This byte, whatever the character.
    Byte(u8),
}

impl Source {
    #[inline(always)]
    fn pattern(self, bytes: &[u8; 0x10000], line: u8, index: usize, code: u8) -> u8 {
        match self {
            Self::Font(table, wide) => bytes[usize::from(table) | glyph(code, wide, line)],
            Self::TopLines(patterns, _) if line == 0 => patterns[usize::from(code & 0x3F)],
            Self::TopLines(_, table) => bytes[usize::from(table) | glyph(code, false, line)],
            Self::Bitmap(first) => bytes[usize::from(refresh_after(first, index))],
            Self::Byte(byte) => byte,
        }
    }
}

/// Characters that are fetched one after another, within a page and while the sync logic is steady.
#[derive(Clone, Copy)]
pub(super) struct Cells {
    /// Where on the television's strip the first one goes.
    place: u32,
    /// The first one's address, the address at which its code is kept, and its refresh address.
    address: u16,
    home: u16,
    pub refresh: u16,
    pub count: u16,
    line: u8,
}

impl Cells {
    /// The part of the strip that they cover. Any that would run off its end are not drawn.
    pub fn places(self) -> Range<usize> {
        let (start, width) = (self.place as usize, size_of::<Cell>());
        start..start + usize::from(self.count).min((CAPACITY - start) / width) * width
    }
}

impl Board {
    /// The addresses in RAM on which the pixels of these characters depend.
    pub(super) fn inputs(
        &self,
        cells: Cells,
        source: Source,
    ) -> impl Iterator<Item = Range<usize>> {
        let run =
            |start: u16, length: u16| usize::from(start)..usize::from(start) + usize::from(length);
        let patterns = match source {
            Source::Font(table, true) => Some(run(table, 1024)),
            Source::Font(table, false) | Source::TopLines(_, table) => Some(run(table, 512)),
            Source::Bitmap(first) if (first & 0x7F) + cells.count <= 0x80 => {
                Some(run(first, cells.count))
            }
            Source::Bitmap(first) => Some(run(first & !0x7F, 0x80)),
            Source::Byte(_) => None,
        };
        let colours = self
            .devices
            .chroma
            .colouring()
            .map(|colouring| match colouring {
                Colouring::ByCode => run(COLOUR_RAM, 1024),
                Colouring::ByAddress => run(COLOUR_RAM | cells.address, cells.count),
            });
        let is_ram = |run: &Range<usize>| self.memory.is_ram(run.start as u16);
        [Some(run(cells.home, cells.count)), patterns, colours]
            .into_iter()
            .flatten()
            .filter(is_ram)
    }

    /// What answers the pattern fetch of a character drawn with this refresh address.
    #[inline(always)]
    pub(super) fn source(&mut self, refresh: u16) -> Source {
        let home = self.memory.home(refresh);
        let font = home & 0xFE00;
        if let Some(source) = self.devices.patterns(home, &mut self.spec.add_ons) {
            source
        } else if home < LOW_RAM_START {
            // A program whose I is in a mirror wants RAM there, not the ROM's bytes.
            self.usage.rom_fonts |= u16::from(refresh == home) << (font >> 9);
            Source::Font(font, false)
        } else if self.spec.add_ons.wrx || self.spec.ram <= Ram::K2 {
            Source::Bitmap(home)
        } else {
            // A dynamic RAM pack is being refreshed, and does not answer.
            Source::Byte(0xFF)
        }
    }

    /// Draws the character at `address`, whose fetch started in T-state `now`.
    #[inline(never)]
    pub(super) fn draw_one(&mut self, now: TStates, address: u16, refresh: u16) {
        self.draw_all(now, address, refresh, 1, |_, _| {});
    }

    /// Draws `count` characters that are fetched one after another, whatever the sync logic does.
    /// `note` is told of each part that is drawn in one go.
    #[inline(always)]
    pub(super) fn draw_all(
        &mut self,
        mut now: TStates,
        mut address: u16,
        mut refresh: u16,
        mut count: usize,
        mut note: impl FnMut(&mut Self, Cells),
    ) {
        while count > 0 {
            let first = now + TO_REFRESH;
            self.sync.catch_up(first);
            self.sync.television.advance(first);
            let steady = (self.sync.steady_until() - first).div_ceil(FETCH);
            let cells = self.cells(now, address, refresh, steady.min(count as u64) as usize);
            self.draw(cells);
            note(self, cells);
            let drawn = usize::from(cells.count);
            now += drawn as TStates * FETCH;
            address = address.wrapping_add(drawn as u16);
            refresh = refresh_after(refresh, drawn);
            count -= drawn;
        }
    }

    /// The `count` characters at `address`, or those up to the end of its page, fetched from T-state
    /// `now` on. The sync logic must be steady up to the last one's refresh.
    #[inline(always)]
    pub(super) fn cells(&self, now: TStates, address: u16, refresh: u16, count: usize) -> Cells {
        Cells {
            place: self.sync.television.place(now + TO_PIXELS) as u32,
            address,
            home: self.memory.code_home(address),
            refresh,
            count: count.min(self.memory.code(address).len()) as u16,
            line: self.sync.line_counter(),
        }
    }

    #[inline(never)]
    pub(super) fn draw(&mut self, cells: Cells) {
        let source = self.source(cells.refresh);
        let (Cells { address, line, .. }, colouring) = (cells, self.devices.chroma.colouring());
        let bytes = self.memory.bytes();
        let codes = &bytes[cells.home.into()..][..cells.count.into()];
        let strip = self.sync.television.drawing.paint(cells.places());
        if colouring.is_none()
            && let Some(cells) = self.rom_fonts.0.line(source, bytes, line)
        {
            return shift_out(strip, codes, |_, code| cells[usize::from(code)]);
        }
        macro_rules! draw {
            ($source:expr, $colours:expr) => {
                shift_out(
                    strip,
                    codes,
                    #[inline(always)]
                    |index, code| {
                        cell(
                            $source.pattern(bytes, line, index, code),
                            code,
                            $colours(index, code),
                        )
                    },
                )
            };
        }
        let plain = |_, _| MONOCHROME;
        let by_code = |_, code| bytes[usize::from(COLOUR_RAM) | glyph(code, true, line)];
        let by_address =
            |index, _| bytes[usize::from(COLOUR_RAM | address.wrapping_add(index as u16))];
        // With its source and colours known, each of the usual cases compiles to a loop of its own.
        match (colouring, source) {
            (None, Source::Font(table, wide)) => draw!(Source::Font(table & 0xFE00, wide), plain),
            (None, Source::Bitmap(first)) if usize::from(first & 0x7F) + codes.len() <= 0x80 => {
                let patterns = &bytes[first.into()..][..codes.len()];
                shift_out(strip, codes, |index, code| {
                    cell(patterns[index], code, MONOCHROME)
                })
            }
            (None, _) => draw!(source, plain),
            (Some(Colouring::ByCode), _) => draw!(source, by_code),
            (Some(Colouring::ByAddress), _) => draw!(source, by_address),
        }
    }
}
