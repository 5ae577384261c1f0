//! Cassettes: the programs on them, the signal that they give, and the files that hold them.
//!
//! ```text
//! file, formats -> Tape -> Deck -> signal: pulses for the EAR socket
//!       formats <- Tape <- trace <- Recorder: edges from the MIC socket
//! ```

mod deck;
mod error;
mod faults;
mod file;
mod formats;
mod library;
mod name;
mod playback;
mod program;
mod recorder;
#[cfg(feature = "decode-audio")]
pub mod recovery;
mod signal;
mod source;
pub(crate) mod stored;
#[cfg(test)]
mod tests;
mod trace;
mod track;

pub use deck::Deck;
pub use error::{Cause, Error, Unfit};
pub use file::{parse, read};
pub use formats::Format;
#[cfg(feature = "frontend")]
pub(crate) use formats::{is_only_comments, is_prose};
#[cfg(feature = "frontend")]
pub use formats::{listing::listing_options, samples};
pub use library::{Folder, Lookup, TapeLibrary, latest_version};
pub(crate) use name::is_windows_device;
pub use name::{MAX_NAME_LENGTH, split_name, title};
#[cfg(feature = "player")]
pub use name::{split_version, stem_for};
pub use program::Program;
pub use recorder::Recorder;
pub(crate) use signal::Pulse;
pub use track::Tape;
pub(crate) use track::{Content, Track};
