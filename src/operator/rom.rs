//! A ROM image, with what is known about it.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::LazyLock;

use super::profile::{RomProfile, TS1500_CRC};
use super::stored;
use super::tape_files::bare_name;
use crate::basic::Family;
use crate::machine::{Machine, Model, Ram, Spec};
use crate::stored::store;

const ZX81_SYMBOLS: &str = include_str!("../../roms-open/zx81.sym");
const ZX80_SYMBOLS: &str = include_str!("../../roms-open/zx80.sym");

static ZX81: LazyLock<Rom> = LazyLock::new(|| {
    Rom::described(
        "zx81.rom",
        include_bytes!("../../roms-open/zx81.rom"),
        ZX81_SYMBOLS,
    )
});
static ZX80: LazyLock<Rom> = LazyLock::new(|| {
    Rom::described(
        "zx80.rom",
        include_bytes!("../../roms-open/zx80.rom"),
        ZX80_SYMBOLS,
    )
});

/// Firmware for a ZX81 or ZX80.
#[derive(Clone, PartialEq, Eq)]
pub struct Rom {
    name: String,
    bytes: Vec<u8>,
    pub(super) profile: Option<RomProfile>,
}

store!(struct Rom as stored::Rom { name, bytes, profile });

impl Rom {
    /// Zeddy's own ROM for a family.
    pub fn built_in(family: Family) -> &'static Self {
        match family {
            Family::Zx81 => &ZX81,
            Family::Zx80 => &ZX80,
        }
    }

    /// Takes an image from memory; `name` is for messages.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Self {
        Self::described(name, bytes, "").recognised()
    }

    pub(crate) fn described(name: &str, bytes: &[u8], symbols: &str) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
            profile: RomProfile::from_symbols(symbols),
        }
    }

    /// An image that is known exactly has its own profile, whatever lies beside it.
    pub(crate) fn recognised(mut self) -> Self {
        let ours = [&*ZX81, &*ZX80]
            .into_iter()
            .find(|rom| rom.bytes == self.bytes);
        let known = ours.map_or_else(
            || RomProfile::of_original(&self.bytes),
            |rom| rom.profile.clone(),
        );
        self.profile = known.or(self.profile);
        self
    }

    /// Where it came from.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Leaves only the file's own name in [`Rom::name`].
    pub(super) fn forget_folder(&mut self) {
        self.name = bare_name(&self.name);
    }

    /// The image.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its last 512 bytes, where both BASICs keep eight rows for each of their 64 characters.
    pub fn font(&self) -> &[u8] {
        &self.bytes[self.bytes.len().saturating_sub(512)..]
    }

    /// The text of its symbol file, if it is one of Zeddy's own.
    pub fn symbols(&self) -> Option<&'static str> {
        let ours = [(&*ZX81, ZX81_SYMBOLS), (&*ZX80, ZX80_SYMBOLS)];
        ours.iter()
            .find(|(rom, _)| rom.bytes == self.bytes)
            .map(|ours| ours.1)
    }

    /// The addresses at which it behaves as Sinclair's ROM does, if it is a replacement.
    pub(super) fn served(&self) -> Option<&BTreeSet<u16>> {
        self.profile.as_ref()?.served.as_ref()
    }

    /// A machine with this ROM. A replacement for the ZX81's comes with the pattern board.
    pub(super) fn machine(&self, mut spec: Spec) -> Machine {
        spec.add_ons.pattern_board |=
            self.served().is_some() && spec.model.family() == Family::Zx81;
        Machine::new(spec, &self.bytes)
    }

    /// The least RAM to give it. The TS1500's takes the mirrors of 1K or 2K for its own 16K.
    pub(super) fn least_ram(&self) -> Ram {
        match crc32fast::hash(&self.bytes) {
            TS1500_CRC => Ram::K16,
            _ => Ram::K1,
        }
    }

    /// Other firmware of 4K works in an 8K socket too.
    pub(super) fn runs_on(&self, model: Model) -> bool {
        self.fits(model) || self.profile.is_none() && self.fits(Model::Zx80)
    }

    pub(crate) fn fits(&self, model: Model) -> bool {
        self.bytes.len() == model.rom_size()
    }
}

impl fmt::Debug for Rom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rom({:?})", self.name)
    }
}
