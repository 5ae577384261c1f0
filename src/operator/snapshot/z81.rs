//! EightyOne's `.Z81` file: words split by white space, numbers in hex, sections in brackets.
//!
//! ```text
//! [CPU]
//! PC 0066    SP  6D55
//! [MEMORY]
//! MEMRANGE 4000 7FFF
//! FF 01 *0004 00 ...      four bytes of 00
//! ```

use std::collections::BTreeMap;
use std::ops::Range;

use super::{SnapshotError, damaged};
use crate::basic::Family;
use crate::machine::{AddOns, Hz, Latches, LowRam, Model, RAM_START, Ram, SoundBoard, Z80};

const ADDRESSES: usize = 0x10000;
/// What the ZX80's ROM keeps in I, and the ZX81's does not.
const ZX80_FONT_PAGE: u8 = 0x0E;
const LOW_RAM: usize = 0x2000;
const QS_CHARACTERS: Range<usize> = 0x8400..0x8800;
const COLOUR_RAM: Range<usize> = 0xC000..ADDRESSES;

/// What a `.Z81` file says.
pub(super) struct Z81 {
    /// Older files leave these two out.
    pub model: Option<Model>,
    pub hz: Option<Hz>,
    pub ram: Ram,
    pub add_ons: AddOns,
    pub cpu: Z80,
    pub latches: Latches,
    /// Stretches of memory, each with its address.
    pub memory: Vec<(u16, Vec<u8>)>,
}

/// The text of one section.
#[derive(Clone, Copy)]
struct Section<'a>(&'a str);

impl<'a> Section<'a> {
    /// The words after `key`, if it is there.
    fn after(self, key: &str) -> Option<impl Iterator<Item = &'a str> + use<'a>> {
        let mut words = self.0.split_ascii_whitespace();
        words.find(|&word| word == key).map(|_| words)
    }

    fn text(self, key: &str) -> Option<&'a str> {
        self.after(key)?.next()
    }

    fn number<T: TryFrom<usize>>(self, key: &str) -> Result<T, SnapshotError> {
        hex(self.text(key)).ok_or_else(|| damaged(format_args!("{key} has no proper value")))
    }

    fn flag(self, key: &str) -> Option<bool> {
        hex::<usize>(self.text(key)).map(|value| value != 0)
    }
}

fn hex<T: TryFrom<usize>>(word: Option<&str>) -> Option<T> {
    usize::from_str_radix(word?, 16).ok()?.try_into().ok()
}

/// Reads the bytes for `addresses`. A last run may go on past them.
fn stretch<'a>(
    mut words: impl Iterator<Item = &'a str>,
    addresses: Range<usize>,
) -> Result<(u16, Vec<u8>), SnapshotError> {
    let mut bytes = Vec::new();
    while bytes.len() < addresses.len() {
        let word = words.next();
        let (count, byte) = match word.and_then(|word| word.strip_prefix('*')) {
            Some(count) => (hex::<usize>(Some(count)), hex(words.next())),
            None => (Some(1), hex(word)),
        };
        let (count, byte) = count.zip(byte).ok_or_else(|| {
            let address = addresses.start + bytes.len();
            damaged(format_args!("its memory breaks off at {address:04X}h"))
        })?;
        bytes.resize(bytes.len().saturating_add(count).min(addresses.len()), byte);
    }
    Ok((addresses.start as u16, bytes))
}

fn registers(section: Section) -> Result<Z80, SnapshotError> {
    let mut cpu = Z80::reset();
    for (key, register) in [
        ("PC", &mut cpu.pc),
        ("SP", &mut cpu.sp),
        ("BC", &mut cpu.bc),
        ("DE", &mut cpu.de),
        ("HL", &mut cpu.hl),
        ("AF_", &mut cpu.af_alt),
        ("BC_", &mut cpu.bc_alt),
        ("DE_", &mut cpu.de_alt),
        ("HL_", &mut cpu.hl_alt),
        ("IX", &mut cpu.ix),
        ("IY", &mut cpu.iy),
    ] {
        *register = section.number(key)?;
    }
    cpu.set_af(section.number("AF")?);
    let [i, r] = section.number::<u16>("IR")?.to_be_bytes();
    cpu.i = i;
    cpu.set_r(r);
    cpu.im = section.number::<u8>("IM")?.min(2);
    cpu.iff1 = section.number::<u8>("IF1")? != 0;
    cpu.iff2 = section.number::<u8>("IF2")? != 0;
    cpu.halted = section.flag("HT") == Some(true);
    // EightyOne leaves PC at the HALT.
    cpu.pc = cpu.pc.wrapping_add(cpu.halted.into());
    Ok(cpu)
}

impl Z81 {
    pub fn parse(bytes: &[u8]) -> Result<Self, SnapshotError> {
        let text = crate::text::decode(bytes).to_ascii_uppercase();
        let named = text.split('[').filter_map(|part| part.split_once(']'));
        let sections: BTreeMap<_, _> = named.take_while(|&(name, _)| name != "EOF").collect();
        if !sections.contains_key("CPU") {
            return Err(SnapshotError::NotZ81);
        }
        let section = |name| Section(sections.get(name).copied().unwrap_or_default());
        let cpu = registers(section("CPU"))?;

        let no_range = || damaged("it has no proper MEMRANGE");
        let mut words = section("MEMORY").after("MEMRANGE").ok_or_else(no_range)?;
        let range = hex::<u16>(words.next()).zip(hex::<u16>(words.next()));
        let (first, last) = range
            .filter(|&(first, last)| first <= RAM_START && last >= RAM_START)
            .ok_or_else(no_range)?;
        let mut memory = vec![stretch(words, first.into()..usize::from(last) + 1)?];

        let (characters, colour) = (section("CHR$_GENERATOR"), section("COLOUR"));
        let wrx = section("HIGH_RESOLUTION").text("TYPE") == Some("WRX");
        let has_low_ram = section("MEMORY").flag("8K_RAM_ENABLED");
        let add_ons = AddOns {
            wrx,
            low_ram: (has_low_ram.unwrap_or(usize::from(first) <= LOW_RAM)).then_some(
                match characters.text("TYPE") {
                    Some("CHR$16" | "CHR$64") => LowRam::Udg,
                    Some("CHR$128") => LowRam::Chr128,
                    _ if wrx => LowRam::Wrx,
                    _ => LowRam::Chr128,
                },
            ),
            m1not: section("ADVANCED").flag("M1NOT") == Some(true),
            qs_characters: characters.flag("ENABLED") == Some(true),
            chroma: colour.text("TYPE") == Some("CHROMA"),
            sound: section("SOUND").text("TYPE").and_then(|name| {
                let boards = [("ZON", SoundBoard::ZonX), ("QUICK", SoundBoard::Quicksilva)];
                let board = boards.iter().find(|board| name.starts_with(board.0));
                board.map(|board| board.1)
            }),
            printer: section("INTERFACES").flag("ZX_PRINTER") == Some(true),
            ..AddOns::default()
        };
        let mut chroma = None;
        if let Some(words) = colour.after("CHROMA") {
            memory.push(stretch(words, COLOUR_RAM)?);
            chroma = Some(colour.number("CHROMA_MODE")?);
        }
        if let Some(words) = characters.after("ENABLED") {
            memory.extend(
                add_ons
                    .qs_characters
                    .then_some(stretch(words.skip(1), QS_CHARACTERS)?),
            );
        }

        let ula = section("ZX81");
        Ok(Self {
            model: (section("MACHINE").text("MODEL"))
                .map(|name| model(name, cpu.i))
                .transpose()?,
            hz: (section("ADVANCED").flag("FRAME_RATE_60HZ"))
                .map(|sixty| if sixty { Hz::Sixty } else { Hz::Fifty }),
            ram: Ram::holding(u32::from(last - RAM_START) / 1024 + 1),
            add_ons,
            cpu,
            latches: Latches {
                nmi_generator: ula.flag("NMI") == Some(true),
                vsync: ula.flag("SYNC").or(ula.flag("HSYNC")) == Some(false),
                chroma,
            },
            memory,
        })
    }

    /// The BASIC that was running.
    pub fn family(&self) -> Family {
        match self.model {
            Some(model) => model.family(),
            None if self.cpu.i == ZX80_FONT_PAGE => Family::Zx80,
            None => Family::Zx81,
        }
    }
}

fn model(name: &str, i: u8) -> Result<Model, SnapshotError> {
    match name {
        "ZX80" if i != ZX80_FONT_PAGE => Ok(Model::Zx80With8k),
        _ => (name.parse())
            .map_err(|_| SnapshotError::OtherComputer(name.chars().take(20).collect())),
    }
}
