//! Which machine: the board, its memory and its television standard.

use strum::{Display, EnumString, VariantArray, VariantNames};

use super::AddOns;

/// A length of time, or a time since power-on, in cycles of the processor's clock.
pub type TStates = u64;

/// T-states in a second: half the 6.5 MHz dot clock.
pub const CLOCK_HZ: TStates = 3_250_000;

/// A computer as it was sold.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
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

/// The link on the board that tells the ROM how many lines make a frame.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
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

/// What sets one model apart.
struct Facts {
    has_ula: bool,
    rom_size: usize,
    ram: Ram,
    hz: Hz,
    idle_bus: u8,
}

impl Model {
    /// Every one, in order.
    pub const ALL: &[Self] = <Self as VariantArray>::VARIANTS;

    #[rustfmt::skip]
    #[inline(always)]
    const fn facts(self) -> Facts {
        match self {
            Self::Zx81       => Facts { has_ula: true,  rom_size: 0x2000, ram: Ram::K1, hz: Hz::Fifty, idle_bus: 0xFF },
            Self::Ts1000     => Facts { has_ula: true,  rom_size: 0x2000, ram: Ram::K2, hz: Hz::Sixty, idle_bus: 0xFF },
            Self::Zx80       => Facts { has_ula: false, rom_size: 0x1000, ram: Ram::K1, hz: Hz::Fifty, idle_bus: 0x40 },
            Self::Zx80With8k => Facts { has_ula: false, rom_size: 0x2000, ram: Ram::K1, hz: Hz::Fifty, idle_bus: 0x40 },
        }
    }

    /// Whether the board has the ULA, with its line timer and NMI, or the ZX80's separate chips.
    pub(crate) fn has_ula(self) -> bool {
        self.facts().has_ula
    }

    /// The size of its ROM in bytes.
    pub(crate) fn rom_size(self) -> usize {
        self.facts().rom_size
    }

    /// The RAM on its board.
    pub(crate) fn stock_ram(self) -> Ram {
        self.facts().ram
    }

    /// The frame rate that it was sold with.
    pub(crate) fn stock_hz(self) -> Hz {
        self.facts().hz
    }

    /// What is read where nothing drives the data bus.
    #[inline(always)]
    pub(super) fn idle_bus(self) -> u8 {
        self.facts().idle_bus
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

/// Everything that tells one machine from another, bar its ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spec {
    /// The board.
    pub model: Model,
    /// Its memory.
    pub ram: Ram,
    /// Its 50/60 Hz link, and the television to match.
    pub hz: Hz,
    /// What is plugged into it.
    pub add_ons: AddOns,
}
