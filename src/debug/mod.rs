//! Tools for people who write ZX81 software: a debugger and its monitor, test scripts, a profiler
//! and a raster chart.
//!
//! They all watch an [`Operator`] from outside, so the machine pays
//! nothing for them when they are not in use. The host reads and writes [`Files`] for them.

mod breakpoints;
mod calls;
mod debuggee;
mod debugger;
mod expression;
mod guard;
mod inspect;
mod lines;
mod monitor;
mod profile;
mod raster;
mod register;
mod run;
mod script;
mod steady;
mod symbols;
mod timeline;
mod words;

pub use self::breakpoints::{Breakpoint, Trigger};
pub use self::debugger::{Debugger, Goal, RunRequest, StopReason, Stride};
pub use self::expression::{Expression, Message, Preference, Scope};
pub use self::inspect::{Instruction, StackFrame};
pub use self::lines::{Place, SourceFile};
pub use self::monitor::{Console, Monitor};
pub use self::profile::{Grouping, TimeProfile};
pub use self::raster::Raster;
pub use self::run::finish_launch;
pub use self::script::{Coverage, Line as ScriptLine, Purpose, Script, TestResult, Verdict, junit};
pub use self::symbols::{ROM_END, Symbols};
pub use self::words::MAX_SECONDS;
use crate::machine::Picture;
use crate::operator::Operator;

/// An error is a message for the user.
pub type Result<T = ()> = std::result::Result<T, String>;

/// The files that a script or a monitor command names. Each error names its file.
pub trait Files {
    fn read_symbols(&self, name: &str) -> Result<String>;
    fn read_picture(&self, name: &str) -> Result<Picture>;
    /// What follows the message that a script's picture is missing or differs: how to write it.
    fn picture_advice(&self) -> &str {
        ""
    }
    fn save_snapshot(&self, name: &str, operator: &Operator) -> Result;
    fn save_picture(&self, name: &str, picture: &Picture) -> Result;
}
