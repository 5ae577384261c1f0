//! Noticing that a program has been edited, so that the front end can keep it.
//!
//! The keeper watches the machine, not the host's keys, so it sees an edit however it was made.
//! Versions of one program share a number, and each replaces the last. A version that would lose
//! more than the one line that was typed over gets a new number.

use std::collections::{BTreeMap, HashSet};

use super::Request;
use crate::basic::{Image, SPACE, is_digit};
use crate::operator::{NaturalTyping, Operator, Prompt};

#[derive(Default)]
pub(super) struct Keeper {
    /// The program when the machine last waited, and the line that it was then editing.
    program: Option<Image>,
    edit_line: Option<Vec<u8>>,
    /// Whether the program is the user's own.
    is_own: bool,
    /// The number of the latest version, and whether that is a version of the present program.
    number: u32,
    is_numbered: bool,
    /// Whether a paste has begun, and has not yet replaced a line.
    is_protected: bool,
    /// Whether the latest version was made by the program as it ran.
    was_self_modified: bool,
    /// The last command that was seen being typed, until its effect has been seen.
    command: Vec<u8>,
    unsent: BTreeMap<u32, Image>,
}

impl Keeper {
    pub fn new(is_own: bool) -> Self {
        Self {
            is_own,
            ..Self::default()
        }
    }

    /// The machine has been swapped for another, whose edits must not replace this one's.
    pub fn start_again(&mut self, is_own: bool) {
        let (number, unsent) = (self.number, std::mem::take(&mut self.unsent));
        *self = Self {
            number,
            unsent,
            ..Self::new(is_own)
        };
    }

    /// Says that a paste begins or is over. It may be another program with the same line numbers.
    pub fn protect(&mut self, is_pasting: bool) {
        self.is_protected = is_pasting;
    }

    pub fn take_requests(&mut self) -> impl Iterator<Item = Request> + use<> {
        let unsent = std::mem::take(&mut self.unsent).into_iter();
        unsent.map(|(number, image)| Request::Keep { number, image })
    }

    /// Looks at the machine between two runs. Returns whether its program has just been edited.
    pub fn watch(&mut self, operator: &Operator) -> bool {
        let Some(prompt) = operator.waiting().filter(|_| !operator.is_launching()) else {
            self.edit_line = None;
            return false;
        };
        let codes = operator.edit_line().codes;
        if self.edit_line.as_ref() == Some(&codes) {
            return false;
        }
        let is_edited = operator
            .image()
            .is_some_and(|image| self.compare(image, operator));
        self.command = if prompt == Prompt::Command {
            codes.clone()
        } else {
            Vec::new()
        };
        self.edit_line = Some(codes);
        is_edited
    }

    fn compare(&mut self, new: Image, operator: &Operator) -> bool {
        let old = self.program.replace(new.clone());
        let first = self.command.iter().copied().find(|&code| code != SPACE);
        let keyword = first.and_then(|code| Some(new.family().keyword(code)?.text));
        // To save memory, a program's data is often typed as commands and saved with it.
        let is_data = self.is_own && matches!(keyword, Some("LET" | "DIM"));
        let Some(old) = old.filter(|old| {
            old.program() != new.program() || is_data && old.variables() != new.variables()
        }) else {
            return false;
        };
        let is_typed = first.is_some_and(is_digit) || is_data || keyword == Some("POKE");
        // A program that fills its own REM is how machine code is typed in.
        let shape = |image: &Image| {
            Vec::from_iter(image.lines().map(|line| (line.number, line.body.len())))
        };
        let is_self_modified =
            !is_typed && self.is_own && keyword != Some("LOAD") && shape(&old) == shape(&new);
        // An unknown ROM can take a line unseen, so any change may be an edit.
        let is_edited = is_typed || is_self_modified || !NaturalTyping::suits(operator);
        let replaces = match lost_lines(Some(&old), Some(&new)) {
            0 => true,
            1 if is_typed => !std::mem::take(&mut self.is_protected),
            _ => is_self_modified && self.was_self_modified,
        };
        let is_kept = is_edited && !new.program().is_empty();
        if is_kept {
            self.number += u32::from(!(replaces && self.is_numbered));
            self.unsent.insert(self.number, new);
        }
        (self.is_own, self.is_numbered, self.was_self_modified) =
            (is_edited, is_kept, is_self_modified);
        is_edited
    }
}

/// How many lines of one program are not in another.
pub(super) fn lost_lines(old: Option<&Image>, new: Option<&Image>) -> usize {
    fn lines(image: Option<&Image>) -> HashSet<(u16, &[u8])> {
        let lines = image.into_iter().flat_map(Image::lines);
        lines.map(|line| (line.number, line.body)).collect()
    }
    lines(old).difference(&lines(new)).count()
}
