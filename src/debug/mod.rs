//! Tools for people who write ZX81 software: test scripts, a monitor, a profiler and a raster chart.
//!
//! They all watch an [`Operator`](crate::operator::Operator) from outside, an instruction at a time,
//! so the machine pays nothing for them when they are not in use.

mod debugger;
mod expression;
mod guard;
mod history;
mod launch;
mod monitor;
mod profile;
mod raster;
mod register;
mod script;
mod stops;
mod subject;
mod symbols;
mod words;

pub use self::launch::finish_launch;
pub use self::monitor::{Console, Session};
pub use self::profile::{Grouping, Profile};
pub use self::raster::Raster;
pub use self::script::{Line as ScriptLine, Script, Verdict, junit};
pub use self::symbols::Symbols;
pub use self::words::MOST_SECONDS;

/// An error is a message for the user.
pub type Result<T = ()> = std::result::Result<T, String>;
