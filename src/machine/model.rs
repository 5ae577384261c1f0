//! Which machine: the board, its memory and its television standard.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

/// T-states in a second: half the 6.5 MHz dot clock.
pub const CLOCK_HZ: u64 = 3_250_000;

/// A computer as it was sold.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub enum Model {
    /// The Sinclair ZX81.
    #[strum(serialize = "zx81")]
    Zx81,
    /// The Sinclair ZX80.
    #[strum(serialize = "zx80")]
    Zx80,
    /// A ZX80 upgraded with the ZX81's ROM. It has no NMI, and so no SLOW mode.
    #[strum(serialize = "zx80-8k")]
    Zx80With8k,
    /// The Timex Sinclair 1000: a ZX81 with 2K, at 60 Hz.
    #[strum(serialize = "ts1000")]
    Ts1000,
}

/// The RAM fitted.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub enum Ram {
    /// The bare board.
    #[strum(serialize = "1k")]
    K1,
    /// The TS1000's board.
    #[strum(serialize = "2k")]
    K2,
    /// The usual pack, at 4000h-7FFFh.
    #[strum(serialize = "16k")]
    K16,
    /// 4000h-BFFFh.
    #[strum(serialize = "32k")]
    K32,
    /// 4000h-FFFFh.
    #[strum(serialize = "48k")]
    K48,
    /// 2000h-FFFFh, sold as 64K.
    #[strum(serialize = "56k")]
    K56,
}

/// The strap that tells the ROM how many lines make a frame.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub enum Hz {
    /// 310 lines.
    #[strum(serialize = "50")]
    Fifty,
    /// 262 lines.
    #[strum(serialize = "60")]
    Sixty,
}

/// How RAM at 2000h-3FFFh is wired for the pattern fetch.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub enum LowRam {
    /// To the ULA's address lines: 64 user-defined characters.
    #[strum(serialize = "udg")]
    Udg,
    /// The same, but an odd I gives 128 characters.
    #[strum(serialize = "chr128")]
    Chr128,
    /// To the processor's address lines: a WRX bitmap.
    #[strum(serialize = "wrx")]
    Wrx,
}

/// A board with an AY-3-891x sound chip.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub enum SoundBoard {
    /// Bi-Pak's ZON X, on ports.
    #[strum(serialize = "zonx")]
    ZonX,
    /// Quicksilva's, at 7FFEh and 7FFFh.
    #[strum(serialize = "quicksilva")]
    Quicksilva,
}

/// What is fitted as soon as a program tries to use it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum OnDemand {
    /// The machine stays as it is.
    #[default]
    Nothing,
    /// WRX, M1NOT, colour, sound and the printer.
    Devices,
    /// Those, RAM at 2000h, and the Quicksilva character board.
    Everything,
}

impl Model {
    /// Every one, in order.
    pub const ALL: &[Self] = <Self as VariantArray>::VARIANTS;

    /// Whether the board has the ULA, with its line timer and NMI, or the ZX80's separate chips.
    pub(crate) fn has_ula(self) -> bool {
        matches!(self, Self::Zx81 | Self::Ts1000)
    }

    /// The size of its ROM in bytes.
    pub(crate) fn rom_size(self) -> usize {
        if self == Self::Zx80 { 0x1000 } else { 0x2000 }
    }

    /// The RAM on its board.
    pub(crate) fn stock_ram(self) -> Ram {
        if self == Self::Ts1000 {
            Ram::K2
        } else {
            Ram::K1
        }
    }

    /// The strap that it was sold with.
    pub(crate) fn stock_hz(self) -> Hz {
        if self == Self::Ts1000 {
            Hz::Sixty
        } else {
            Hz::Fifty
        }
    }
}

impl Ram {
    /// Every one, in order.
    pub const ALL: &[Self] = <Self as VariantArray>::VARIANTS;

    /// The size in kilobytes.
    pub fn kb(self) -> u32 {
        [1, 2, 16, 32, 48, 56][self as usize]
    }

    /// The least RAM of at least `kb` kilobytes, or the most there is.
    pub fn holding(kb: u32) -> Self {
        Self::ALL
            .iter()
            .copied()
            .find(|ram| ram.kb() >= kb)
            .unwrap_or(Self::K56)
    }

    /// The first address past the RAM that starts at 4000h.
    pub(crate) fn top(self) -> u32 {
        0x4000 + self.kb().min(48) * 1024
    }
}

impl Hz {
    /// Lines in a frame of the standard ROMs.
    pub(crate) fn lines(self) -> usize {
        match self {
            Self::Fifty => 310,
            Self::Sixty => 262,
        }
    }
}

/// Hardware beyond the stock machine. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AddOns {
    /// The RAM pack answers reads during refresh, as the RAM on the board does.
    pub wrx: bool,
    /// 8K of RAM at 2000h.
    pub low_ram: Option<LowRam>,
    /// The ULA leaves fetches from 8000h-BFFFh alone, so that code runs there.
    pub m1not: bool,
    /// The Quicksilva character board, switched on: 128 characters in RAM at 8400h.
    pub qs_characters: bool,
    /// Chroma 81 colour, with its RAM at C000h.
    pub chroma: bool,
    /// An AY sound board.
    pub sound: Option<SoundBoard>,
    /// The ZX Printer.
    pub printer: bool,
    /// What else may be fitted later.
    pub on_demand: OnDemand,
}

impl AddOns {
    /// The lowest address from which the ULA turns a fetched character into a NOP.
    #[inline(always)]
    pub(crate) fn display_from(self) -> u16 {
        if self.m1not { 0xC000 } else { 0x8000 }
    }
}

/// Everything that tells one machine from another, bar its ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spec {
    /// The board.
    pub model: Model,
    /// Its memory.
    pub ram: Ram,
    /// Its 50/60 Hz strap, and the television to match.
    pub hz: Hz,
    /// What is plugged into it.
    pub add_ons: AddOns,
}
