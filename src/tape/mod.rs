//! Cassettes: the programs on them, the signal that they give, and the files that hold them.

mod deck;
mod file;
mod program;
pub mod recovery;
mod signal;

pub use deck::Deck;
pub use file::{Cause, Error, open, open_with};
pub use program::{Program, Tape};
pub use signal::Pulse;
