//! Zeddy: a cycle-level Sinclair ZX80 and ZX81 emulator.

mod basic;
#[cfg(feature = "frontend")]
pub mod cli;
#[cfg(feature = "frontend")]
mod debug;
mod files;
#[cfg(feature = "frontend")]
mod frontend;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod machine;
mod operator;
mod tape;
mod z80;

pub use basic::{
    Dialect, Family, Image, ImageError, Line, Lines, Listing, ListingError, Names,
    Options as ListingOptions, Problem, Value, Variable, compile, list, variables,
};
pub use machine::*;
pub use operator::*;
pub use tape::recovery;
pub use tape::{
    Cause as TapeErrorCause, Content, Deck, Error as TapeError, Format as TapeFormat, Program,
    Pulse, Pulses, Tape, Track, Unfit, WriteError as TapeWriteError, open as open_tape,
    open_with as open_tape_with, parse as parse_tape,
};
