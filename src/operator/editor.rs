//! Watching the machine's line editor: whether it waits, for what, and what it has been given.

use serde::{Deserialize, Serialize};

use super::sysvars::{INPUTTING, NUMERIC, Sysvars};
use super::{Operator, Report};
use crate::basic::NEWLINE;
use crate::machine::{Key, Machine};

/// What the machine is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
        let flags = machine.peek(Sysvars::of(machine.spec().model.family()).flagx);
        match (flags & INPUTTING != 0, flags & NUMERIC != 0) {
            (false, _) => Self::Command,
            (true, true) => Self::Number,
            (true, false) => Self::Text,
        }
    }
}

/// The line being edited.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EditLine {
    /// Its character codes, without the cursor.
    pub codes: Vec<u8>,
    /// How many of them are left of the cursor.
    pub cursor: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Editor {
    pub waiting: Option<Prompt>,
    pub report: Option<Report>,
    /// The line that NEWLINE was last pressed on, until it is known whether the machine took it.
    entered: Option<(Prompt, Vec<u8>)>,
}

impl Operator {
    /// What the machine is waiting for, if it is waiting.
    pub fn waiting(&self) -> Option<Prompt> {
        self.editor.waiting
    }

    /// The report on the screen, if there is one.
    pub fn report(&self) -> Option<Report> {
        self.editor.report
    }

    /// The line being edited. It means something only while the machine is waiting.
    pub(crate) fn edit_line(&self) -> EditLine {
        let sysvars = self.sysvars();
        let bytes =
            (self.machine.peek_word(sysvars.e_line)..u16::MAX).map(|at| self.machine.peek(at));
        let mut codes: Vec<u8> = bytes.take_while(|&code| code != NEWLINE).collect();
        let cursor = codes.iter().position(|&code| code == sysvars.cursor);
        if let Some(at) = cursor {
            codes.remove(at);
        }
        let cursor = cursor.unwrap_or(codes.len());
        EditLine { codes, cursor }
    }

    /// Whether the editor has marked a syntax error in it.
    pub(super) fn has_syntax_mark(&self) -> bool {
        self.machine.peek(self.sysvars().x_ptr + 1) != 0
    }

    pub(super) fn start_waiting(&mut self, prompt: Prompt) {
        self.editor.waiting = Some(prompt);
        self.stop_loading();
        if let Some((asked, codes)) = self.editor.entered.take() {
            // An empty reply looks just like the next INPUT's prompt, and X_PTR may be stale.
            let is_fresh = matches!(
                (prompt, codes.len()),
                (Prompt::Text, 2) | (Prompt::Command, 0)
            );
            let refused = asked == prompt
                && self.editor.report.is_none()
                && !is_fresh
                && (self.has_syntax_mark() || prompt == Prompt::Command)
                && codes == self.edit_line().codes;
            self.typed_line_is_done(refused);
        }
        self.continue_launch();
        if self.is_about_to_self_start() {
            self.editor.waiting = None;
        }
        self.resume_typing();
    }

    pub(super) fn take_key(&mut self) {
        self.editor.report = None;
        let prompt = self
            .editor
            .waiting
            .take()
            .filter(|&prompt| prompt != Prompt::AnyKey);
        if let Some(prompt) = prompt
            && self.machine.keys() == Key::NEWLINE.into()
        {
            let codes = self.edit_line().codes;
            self.note_entry(prompt, &codes);
            self.editor.entered = Some((prompt, codes));
        }
        self.release_chord();
    }
}
