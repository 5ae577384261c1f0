//! Cassettes: the programs on them, the signal that they give, and the files that hold them.
//!
//! ```text
//! file, formats -> Tape -> Deck -> signal: pulses for the EAR socket
//! shelf, formats <- Tape <- trace <- Recorder: edges from the MIC socket
//! ```

mod deck;
mod error;
mod faults;
mod file;
mod formats;
mod program;
mod recorder;
pub mod recovery;
mod shelf;
mod signal;
mod source;
#[cfg(test)]
mod tests;
mod trace;
mod track;

pub use deck::Deck;
pub use error::{Cause, Error, Unfit, WriteError};
pub use file::{open, open_with, parse};
pub use formats::Format;
#[cfg(feature = "frontend")]
pub use formats::samples;
pub use program::{LONGEST_NAME, Program, split_name, title};
pub use recorder::Recorder;
pub use shelf::{Shelf, keep};
pub(crate) use signal::Pulse;
pub use track::Tape;
pub(crate) use track::{Content, Track};
