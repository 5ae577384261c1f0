//! The monitor: commands in, text out.

mod commands;
mod views;

use super::debugger::{Debugger, Goal, Halt};
use super::words::first_word;
use super::{Result, Symbols};
use crate::machine::{CLOCK_HZ, FRAME, Keys};
use crate::operator::Operator;

/// How long a run lasts when nobody is there to stop it.
const TIME_OUT: u64 = 60 * CLOCK_HZ;

/// Where the user is while the machine runs.
pub trait Console {
    /// Whether somebody can stop a run by hand.
    fn is_attended(&self) -> bool;

    /// Whether somebody can type on the machine's own keyboard.
    fn has_keyboard(&self) -> bool;

    /// Called after each frame's time. Returns the keys that the user holds, or `None` to stop.
    fn attend(&mut self, operator: &Operator) -> Option<Keys>;
}

pub struct Session {
    debugger: Debugger,
    symbols: Symbols,
    /// The keys held by commands, and by the user's fingers.
    held: Keys,
    fingers: Keys,
    /// How many of the operator's notices have been shown. They stay in it, to be part of its past.
    notices: usize,
}

impl Session {
    pub fn new(operator: Operator, symbols: Symbols) -> Self {
        Self {
            debugger: Debugger::new(operator),
            symbols,
            held: Keys::NONE,
            fingers: Keys::NONE,
            notices: 0,
        }
    }

    pub fn operator(&self) -> &Operator {
        &self.debugger.subject().operator
    }

    /// Obeys one line. Returns the answer, or `None` for `quit`.
    pub fn obey(&mut self, line: &str, console: &mut dyn Console) -> Result<Option<String>> {
        let (word, rest) = first_word(line);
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

    fn change<T>(&mut self, change: impl FnOnce(&mut Operator) -> T) -> T {
        self.debugger
            .history
            .change(|subject| change(&mut subject.operator))
    }

    fn hold(&mut self, held: Keys, fingers: Keys) {
        (self.held, self.fingers) = (held, fingers);
        self.change(|operator| operator.hold(held | fingers));
    }

    /// Runs toward `goal`, for at most `limit` T-states.
    fn run(&mut self, goal: Goal, limit: Option<u64>, console: &mut dyn Console) -> String {
        let patience = if console.is_attended() {
            u64::MAX
        } else {
            TIME_OUT
        };
        let start = self.debugger.history.clock();
        let end = start.saturating_add(limit.unwrap_or(patience));
        let can_wait =
            limit.is_some() || console.has_keyboard() || matches!(goal, Goal::Instructions(_));
        let mut journey = self.debugger.set_out(goal, !can_wait);
        let halt = loop {
            let slice = end.min(self.debugger.history.clock() + FRAME);
            let halt = self.debugger.travel(&mut journey, slice);
            if halt != Halt::OutOfTime || slice == end {
                break halt;
            }
            match console.attend(self.operator()) {
                Some(fingers) if fingers == self.fingers => {}
                Some(fingers) => self.hold(self.held, fingers),
                None => break halt,
            }
        };
        if halt == Halt::OutOfTime {
            self.debugger.leave_display();
        }
        self.new_notices() + &self.explain(halt, start) + &self.position()
    }

    fn reverse(&mut self, goal: Goal) -> String {
        let halt = self.debugger.reverse(goal);
        self.explain(halt, 0) + &self.position()
    }

    fn new_notices(&mut self) -> String {
        let notices = self.operator().clone().take_news();
        let shown = self.notices;
        self.notices = shown.max(notices.len());
        let new = notices.iter().skip(shown);
        new.map(|notice| format!("Note: {notice}.\n")).collect()
    }
}
