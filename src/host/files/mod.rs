//! Files on the host: read within a limit, and written whole or not at all.

#[cfg(feature = "frontend")]
mod guard;
mod read;
mod write;

pub use crate::limit::read_at_most;
#[cfg(feature = "frontend")]
pub use guard::{Kind, REPORT_START, check_output, check_outputs, copy_output, write_output};
#[cfg(feature = "frontend")]
pub use read::read_toml;
pub use read::{companion, open, read_text};
#[cfg(feature = "frontend")]
pub use write::finish_writing;
#[cfg(feature = "frontend")]
pub use write::write;
#[cfg(feature = "player")]
pub use write::write_new;
pub use write::{WriteError, write_numbered};
