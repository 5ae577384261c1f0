//! Which machine: the board, its memory and its television standard.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// T-states in a second: half the 6.5 MHz dot clock.
pub const CLOCK_HZ: u64 = 3_250_000;

/// A name that is none of those allowed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("expected one of {}", .0.join(", "))]
pub struct UnknownName(&'static [&'static str]);

/// Declares an enum whose values users give by name.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($(#[$value_doc:meta])* $value:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum $name {
            $($(#[$value_doc])* $value,)*
        }

        impl $name {
            /// Every value, in order.
            pub const ALL: &[Self] = &[$(Self::$value),*];
            /// Their names on the command line.
            pub const NAMES: &[&str] = &[$($text),*];
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(Self::NAMES[*self as usize])
            }
        }

        impl FromStr for $name {
            type Err = UnknownName;

            fn from_str(text: &str) -> Result<Self, UnknownName> {
                let found = Self::NAMES.iter().position(|name| name.eq_ignore_ascii_case(text));
                found.map(|index| Self::ALL[index]).ok_or(UnknownName(Self::NAMES))
            }
        }
    };
}

named! {
    /// A computer as it was sold.
    Model {
        /// The Sinclair ZX81.
        Zx81 = "zx81",
        /// The Sinclair ZX80.
        Zx80 = "zx80",
        /// A ZX80 upgraded with the ZX81's ROM. It has no NMI, and so no SLOW mode.
        Zx80With8k = "zx80-8k",
        /// The Timex Sinclair 1000: a ZX81 with 2K, at 60 Hz.
        Ts1000 = "ts1000",
    }
}

named! {
    /// The RAM fitted.
    Ram {
        /// The bare board.
        K1 = "1k",
        /// The TS1000's board.
        K2 = "2k",
        /// The usual pack, at 4000h-7FFFh.
        K16 = "16k",
        /// 4000h-BFFFh.
        K32 = "32k",
        /// 4000h-FFFFh.
        K48 = "48k",
        /// 2000h-FFFFh, sold as 64K.
        K56 = "56k",
    }
}

named! {
    /// The strap that tells the ROM how many lines make a frame.
    Hz {
        /// 310 lines.
        Fifty = "50",
        /// 262 lines.
        Sixty = "60",
    }
}

named! {
    /// How RAM at 2000h-3FFFh is wired for the pattern fetch.
    LowRam {
        /// To the ULA's address lines: 64 user-defined characters.
        Udg = "udg",
        /// The same, but an odd I gives 128 characters.
        Chr128 = "chr128",
        /// To the processor's address lines: a WRX bitmap.
        Wrx = "wrx",
    }
}

named! {
    /// A board with an AY-3-891x sound chip.
    SoundBoard {
        /// Bi-Pak's ZON X, on ports.
        ZonX = "zonx",
        /// Quicksilva's, at 7FFEh and 7FFFh.
        Quicksilva = "quicksilva",
    }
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
    /// Whether the board has the ULA, with its line timer and NMI, or the ZX80's separate chips.
    pub fn has_ula(self) -> bool {
        matches!(self, Self::Zx81 | Self::Ts1000)
    }

    /// The size of its ROM in bytes.
    pub fn rom_size(self) -> usize {
        if self == Self::Zx80 { 0x1000 } else { 0x2000 }
    }

    /// The RAM on its board.
    pub fn stock_ram(self) -> Ram {
        if self == Self::Ts1000 {
            Ram::K2
        } else {
            Ram::K1
        }
    }

    /// The strap that it was sold with.
    pub fn stock_hz(self) -> Hz {
        if self == Self::Ts1000 {
            Hz::Sixty
        } else {
            Hz::Fifty
        }
    }
}

impl Ram {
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
    pub fn lines(self) -> usize {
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
