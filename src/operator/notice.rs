//! Things that the user should be told, each once.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::machine::Ram;

/// Something that the operator did or saw. Its text is one line for the user.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Notice {
    /// The file could be read, but something is wrong with it.
    Warning(String),
    /// The program was started with this command.
    Started(String),
    /// The program needed more memory, and has been started again with it.
    MoreRam(Ram),
    /// The machine would not take this line.
    Refused(String),
    /// The program went to this address, where only Sinclair's ROM has what it wants.
    ForeignEntry(u16),
    /// The program draws with the bytes of Sinclair's code as pixels.
    PseudoHiRes,
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ADVICE: &str = "so it needs the original Sinclair ROM: pass that with --rom FILE";
        match self {
            Self::Warning(text) => write!(f, "{text}"),
            Self::Started(command) => write!(f, "started with {command}"),
            Self::MoreRam(ram) => {
                write!(
                    f,
                    "the program needs more memory: started again with {}K",
                    ram.kb()
                )
            }
            Self::Refused(line) => write!(f, "the machine would not take {line:?}"),
            Self::ForeignEntry(address) => {
                write!(f, "this program calls the ROM at {address:04X}h, {ADVICE}")
            }
            Self::PseudoHiRes => write!(f, "this program draws with the ROM's own bytes, {ADVICE}"),
        }
    }
}
