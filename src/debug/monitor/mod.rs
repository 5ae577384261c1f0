//! The monitor: commands for the debugger in, text out.

mod breaking;
mod commands;
mod memory;
mod views;

use super::debugger::{Debugger, Goal, RunRequest, StopReason};
use super::words::{first_word, plain};
use super::{Files, Result, Symbols};
use crate::machine::{CLOCK_HZ, Keys};
use crate::operator::Operator;

/// How long a run lasts when nobody is there to stop it.
const TIME_OUT: u64 = 60 * CLOCK_HZ;

/// The user's terminal, window and files.
pub trait Console {
    /// Whether somebody can stop a run by hand.
    fn is_interactive(&self) -> bool;

    /// Whether somebody can type on the machine's own keyboard.
    fn has_keyboard(&self) -> bool;

    /// Called before a run.
    fn start(&mut self, operator: &Operator);

    /// Keeps the window alive while the machine stands still.
    fn show_stopped(&mut self, operator: &Operator);

    /// Called after each frame of a run. Returns the keys that the user holds, or `None` to stop.
    fn show_frame(&mut self, operator: &Operator) -> Option<Keys>;

    /// Takes notices, saved programs and paper. Returns whether there were any.
    fn collect(&mut self, operator: &mut Operator) -> bool;

    fn files(&self) -> &dyn Files;

    fn read_memory(&self, name: &str) -> Result<Vec<u8>>;

    fn save_memory(&self, name: &str, bytes: &[u8]) -> Result;

    /// Reads the program and its symbols again, and switches a new machine on.
    fn reopen(&mut self) -> Result<(Operator, Symbols)>;
}

pub struct Monitor {
    pub debugger: Debugger,
    /// The keys held by `hold`, and those held in the window.
    held: Keys,
    window_keys: Keys,
    /// Those that `symbols` has read.
    symbol_files: Vec<String>,
}

impl Monitor {
    pub fn new(debugger: Debugger) -> Self {
        Self {
            debugger,
            held: Keys::NONE,
            window_keys: Keys::NONE,
            symbol_files: Vec::new(),
        }
    }

    /// Obeys one line. Returns the answer, or `None` for `quit`.
    pub fn obey(&mut self, line: &str, console: &mut dyn Console) -> Result<Option<String>> {
        let line = plain(line);
        let (word, rest) = first_word(&line);
        if word.is_empty() || word.starts_with('#') {
            return Ok(Some(String::new()));
        }
        let command = commands::find(&word)?;
        let answer = command
            .obey
            .map(|obey| obey(self, rest, console))
            .transpose();
        answer.map_err(|cause| format!("{}: {cause}", command.name()))
    }

    /// Whether an empty line after `line` should do the same again.
    pub fn repeats(line: &str) -> bool {
        commands::find(&first_word(line).0).is_ok_and(|command| command.repeats)
    }

    /// Whether `line` is a command that neither runs the machine nor touches breakpoints, and so can
    /// be given beside an editor that does those.
    pub fn is_aside(line: &str) -> bool {
        const ASIDES: &str = "registers memory disassemble print where sysvars vars list screen raster \
            set poke type hold release find save load";
        let word = first_word(line).0;
        ASIDES.split(' ').any(|name| name == word)
    }

    fn hold(&mut self, held: Keys, window_keys: Keys) {
        (self.held, self.window_keys) = (held, window_keys);
        self.debugger
            .change(|operator| operator.hold(held | window_keys));
    }

    /// Begins a run toward `goal` of at most `limit` T-states, for [`Monitor::run_frame`].
    pub fn start(
        &mut self,
        goal: Goal,
        limit: Option<u64>,
        console: &mut dyn Console,
    ) -> RunRequest {
        let usual_limit = if console.is_interactive() {
            u64::MAX
        } else {
            TIME_OUT
        };
        let can_wait =
            limit.is_some() || console.has_keyboard() || matches!(goal, Goal::Instructions(_));
        console.start(self.debugger.operator());
        self.debugger
            .start(goal, limit.unwrap_or(usual_limit), !can_wait)
    }

    /// Runs for a frame at most, shows it, and reads the keys. None means that the run is not over.
    pub fn run_frame(
        &mut self,
        request: &mut RunRequest,
        console: &mut dyn Console,
    ) -> Option<StopReason> {
        let reason = self.debugger.run(request).or_else(|| {
            match console.show_frame(self.debugger.operator()) {
                Some(keys) if keys == self.window_keys => {}
                Some(keys) => self.hold(self.held, keys),
                None => return Some(self.debugger.pause(request)),
            }
            None
        });
        self.debugger
            .take_output(|operator| console.collect(operator));
        reason
    }

    fn run_to_stop(
        &mut self,
        goal: Goal,
        limit: Option<u64>,
        console: &mut dyn Console,
    ) -> StopReason {
        let mut request = self.start(goal, limit, console);
        loop {
            if let Some(reason) = self.run_frame(&mut request, console) {
                return reason;
            }
        }
    }

    fn run(&mut self, goal: Goal, limit: Option<u64>, console: &mut dyn Console) -> String {
        let reason = self.run_to_stop(goal, limit, console);
        self.explain(reason) + &self.position()
    }

    fn reverse(&mut self, goal: Goal) -> String {
        let reason = self.debugger.reverse(goal);
        self.explain(reason) + &self.position()
    }
}
