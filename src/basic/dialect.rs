//! The ways in which other tools and magazines write a listing down.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A way of writing BASIC as text. They agree on keywords, and clash over graphics and inverse video.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dialect {
    /// Our own, which `list` writes.
    Zeddy,
    /// The input of `zmakebas -p`.
    Zmakebas,
    /// The input of ZXText2P, and EightyOne's .b81 files.
    Zxtext2p,
    /// As SYNC printed it: wrapped at 32 columns, with `#` for a space.
    Magazine,
}

impl Dialect {
    /// The dialects of other tools, which have labels and continued lines.
    pub(super) const TOOLS: [Self; 2] = [Self::Zmakebas, Self::Zxtext2p];
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Zeddy => "zeddy",
            Self::Zmakebas => "zmakebas",
            Self::Zxtext2p => "zxtext2p",
            Self::Magazine => "magazine",
        })
    }
}

impl FromStr for Dialect {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "zeddy" => Ok(Self::Zeddy),
            "zmakebas" => Ok(Self::Zmakebas),
            "zxtext2p" | "b81" => Ok(Self::Zxtext2p),
            "magazine" => Ok(Self::Magazine),
            _ => Err("the dialects are zeddy, zmakebas, zxtext2p (or b81) and magazine"),
        }
    }
}
