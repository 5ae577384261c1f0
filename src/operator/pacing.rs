//! Working an unknown ROM as a person would, by watching the screen settle.

use serde::{Deserialize, Serialize};

use super::sysvars::D_FILE;
use super::{Operator, Prompt, Report, screen};
use crate::basic::NEWLINE;

/// Ticks for which a key is held, and for which the screen must be still before the next key of a
/// line, and before a new line.
const HOLD: u32 = 10;
const BETWEEN_KEYS: u32 = 20;
const BETWEEN_LINES: u32 = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pacing {
    screen: Vec<Vec<u8>>,
    /// Ticks since the screen or the keys last changed.
    still: u32,
}

impl Operator {
    pub(super) fn tick_pacing(&mut self) {
        self.pacing.still = self.pacing.still.saturating_add(1);
        if self.typist.has_chord_down() {
            if self.pacing.still >= HOLD {
                self.pacing.still = 0;
                self.take_key();
            }
            return;
        }
        let screen = screen::codes(&self.machine);
        // Loading stripes can pass for sync, and half a program for firmware that is not BASIC.
        let is_steady = self.machine.is_picture_locked() && !self.is_tape_moving();
        if screen != self.pacing.screen || !is_steady {
            self.pacing = Pacing { screen, still: 0 };
            (self.editor.waiting, self.editor.report) = (None, None);
        }
        let pause = if self.typist.is_mid_line() {
            BETWEEN_KEYS
        } else {
            BETWEEN_LINES
        };
        if self.editor.waiting.is_none() && self.pacing.still >= pause {
            self.guess_prompt();
        }
        // A key may go down in any tick of a wait, and is timed from then.
        if self.editor.waiting.is_some() {
            self.pacing.still = 0;
        }
    }

    /// BASIC shows a report or a cursor when it waits. Of other firmware nothing can be told.
    fn guess_prompt(&mut self) {
        let screen = self.screen();
        let report = Report::parse(screen.row(23));
        let is_basic = self.machine.peek(self.machine.peek_word(D_FILE)) == NEWLINE;
        let cursor = ["%K", "%L", "%F", "%G"]
            .iter()
            .any(|cursor| screen.contains(cursor));
        let zx81 = self.family() == crate::basic::Family::Zx81;
        if report.is_some() || !is_basic || cursor && !(zx81 && screen.row(23).is_empty()) {
            self.editor.report = report;
            let any_key = report.is_some() && !zx81;
            self.start_waiting(if any_key {
                Prompt::AnyKey
            } else {
                Prompt::read(&self.machine)
            });
        }
    }
}
