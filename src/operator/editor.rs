//! Watching the machine's line editor: whether it waits, for what, and what it has been given.

use super::sysvars::{INPUTTING, NUMERIC, Sysvars};
use super::{Report, stored};
use crate::basic::{Family, NEWLINE, SPACE, is_digit};
use crate::machine::{Key, Machine};
use crate::stored::store;

/// What the machine is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// A command or a program line.
    Command,
    /// The reply to a numeric INPUT.
    Number,
    /// The reply to a string INPUT.
    Text,
    /// Any key, to leave a ZX80's report.
    AnyKey,
}

impl Prompt {
    /// What an editor that has started to wait is waiting for.
    pub(super) fn read(machine: &Machine) -> Self {
        let flags = machine.peek(Sysvars::in_machine(machine).flagx);
        match (flags & INPUTTING != 0, flags & NUMERIC != 0) {
            (false, _) => Self::Command,
            (true, true) => Self::Number,
            (true, false) => Self::Text,
        }
    }
}

/// The line being edited.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EditLine {
    /// Its character codes, without the cursor.
    pub codes: Vec<u8>,
    /// How many of them are left of the cursor.
    pub cursor: usize,
}

impl EditLine {
    pub(super) fn read(machine: &Machine) -> Self {
        let sysvars = Sysvars::in_machine(machine);
        let bytes = (machine.peek_word(sysvars.e_line)..u16::MAX).map(|at| machine.peek(at));
        let mut codes: Vec<u8> = bytes.take_while(|&code| code != NEWLINE).collect();
        let cursor = codes.iter().position(|&code| code == sysvars.cursor);
        if let Some(at) = cursor {
            codes.remove(at);
        }
        let cursor = cursor.unwrap_or(codes.len());
        Self { codes, cursor }
    }
}

/// Whether the editor has marked a syntax error in the line.
pub(super) fn has_syntax_mark(machine: &Machine) -> bool {
    machine.peek(Sysvars::in_machine(machine).x_ptr + 1) != 0
}

/// What a line does to the program in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Command {
    Load,
    /// NEW, or a program line.
    Edit,
    /// Any other command, or the reply to an INPUT.
    Other,
}

impl Command {
    pub fn of(family: Family, codes: &[u8]) -> Self {
        match codes.iter().find(|&&code| code != SPACE) {
            Some(&code) if family.spells(code, "LOAD") => Self::Load,
            Some(&code) if family.spells(code, "NEW") || is_digit(code) => Self::Edit,
            _ => Self::Other,
        }
    }
}

/// The statements in a program line: its first, and each after a THEN. A REM has none.
pub(super) fn statements(family: Family, line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let statements = line.split(move |&code| family.spells(code, "THEN"));
    statements.take_while(move |codes| codes.first().copied() != family.token("REM"))
}

#[derive(Clone, Debug, Default)]
pub(super) struct Editor {
    waiting: Option<Prompt>,
    report: Option<Report>,
    /// The line that NEWLINE was last pressed on, until it is known whether the machine took it.
    entered: Option<(Prompt, Vec<u8>)>,
}

store!(enum Prompt as stored::Prompt { Command, Number, Text, AnyKey });
store!(struct Editor as stored::Editor { waiting, report, entered });

impl Editor {
    pub fn waiting(&self) -> Option<Prompt> {
        self.waiting
    }

    pub fn report(&self) -> Option<Report> {
        self.report
    }

    pub fn set_report(&mut self, report: Option<Report>) {
        self.report = report;
    }

    /// The editor has started to wait. If a line had been entered, returns whether it was refused.
    pub fn on_prompt(&mut self, prompt: Prompt, machine: &Machine) -> Option<bool> {
        self.waiting = Some(prompt);
        let (asked, codes) = self.entered.take()?;
        // An empty reply looks just like the next INPUT's prompt, and X_PTR may be stale.
        let is_fresh = matches!(
            (prompt, codes.len()),
            (Prompt::Text, 2) | (Prompt::Command, 0)
        );
        Some(
            asked == prompt
                && self.report.is_none()
                && !is_fresh
                && (has_syntax_mark(machine) || prompt == Prompt::Command)
                && codes == EditLine::read(machine).codes,
        )
    }

    /// The editor is not waiting after all.
    pub fn cancel_wait(&mut self) {
        self.waiting = None;
    }

    /// The editor has taken a key. If that was NEWLINE, returns the kind of line that it enters.
    pub fn on_key_taken(&mut self, machine: &Machine) -> Option<Command> {
        self.report = None;
        let prompt = self.waiting.take()?;
        if prompt == Prompt::AnyKey || machine.keys() != Key::NEWLINE.into() {
            return None;
        }
        let codes = EditLine::read(machine).codes;
        let command = match prompt {
            Prompt::Command => Command::of(machine.spec().model.family(), &codes),
            _ => Command::Other,
        };
        self.entered = Some((prompt, codes));
        Some(command)
    }
}
