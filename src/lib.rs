//! Zeddy: a cycle-level Sinclair ZX80 and ZX81 emulator. Start at [`Operator`].
//!
#![doc = include_str!("../docs/library.md")]
#![warn(missing_docs, unnameable_types)]
// Only `host` touches this computer. The lists are in clippy.toml.
#![cfg_attr(not(test), deny(clippy::disallowed_methods, clippy::disallowed_types))]

#[cfg(feature = "player")]
mod audio;
mod basic;
#[cfg(feature = "frontend")]
mod debug;
#[cfg(feature = "embedded-graphics")]
mod drawing;
#[cfg(any(fuzzing, test))]
#[doc(hidden)]
pub mod fuzzing;
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod host;
mod limit;
mod machine;
mod operator;
#[cfg(feature = "player")]
pub mod player;
mod stored;
mod tape;
#[cfg(test)]
mod testing;
mod text;
mod z80;

pub use basic::{
    Dialect, Family, Image, Listing, ListingError, Options as ListingOptions, Part, Problem,
    Review, compile, list, review,
};
#[cfg(feature = "frontend")]
#[doc(hidden)]
pub use host::cli;
#[cfg(feature = "player")]
pub use host::pictures::keep as save_picture;
pub use host::tapes::{keep as save_tape, keep_card_file as save_card_file, open as open_tape};
pub use machine::{
    AddOn, AddOns, CLOCK_HZ, Hz, Key, Keys, LowRam, Machine, Model, Picture, Ram, Signals,
    SoundBoard, Spec, Standby, Stick, TStates, View, Z80,
};
pub use operator::{
    CardFile, Colours, Config, Error, LoadMode, Notice, Operator, Outcome, Prompt, Report, Rom,
    Screen, Start,
};
pub use tape::{Folder, Format, Program, Tape, parse as parse_tape};
pub use text::decode as decode_text;

/// The causes of an [`Error`], and the failures of single calls.
pub mod error {
    pub use crate::basic::ImageError;
    pub use crate::host::files::WriteError;
    pub use crate::host::tapes::SaveError;
    pub use crate::operator::{Setting, SnapshotError};
    #[cfg(feature = "decode-audio")]
    pub use crate::tape::recovery::Error as RecordingError;
    pub use crate::tape::{Cause as TapeFault, Error as TapeError, Unfit};
}
