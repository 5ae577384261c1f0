//! Typing on the key matrix.
//!
//! The ROMs have no key buffer, so each chord goes down only when the editor is waiting and has
//! forgotten the last one, and comes up as soon as the editor has taken it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::chords::{chord, chords};
use super::legends::editing;
use super::{Error, Notice, Operator, Prompt};
use crate::basic::{Entry, Family, Names, keystrokes};
use crate::machine::{Key, Keys};

/// Ticks for which a chord is held before it is given up for lost and tried again.
const PATIENCE: u32 = 30;

/// Something to type when its turn comes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Job {
    /// A line of text, read as whatever the machine is then waiting for, and NEWLINE.
    Line(String),
    /// The codes of a whole edit line, and NEWLINE.
    Entry(Vec<u8>),
    /// Codes to insert at the cursor.
    Insert(Vec<u8>),
    /// One chord, whatever it does.
    Chord(Keys),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Typist {
    pub jobs: VecDeque<Job>,
    /// What is left of the job in hand.
    chords: VecDeque<Keys>,
    /// Whether the first of those is down, and for how many ticks it has been down or been waiting.
    down: bool,
    ticks: u32,
    /// The line in hand, until the machine has taken or refused it.
    line: Option<String>,
    pub names: Names,
    pub refusals: u32,
    /// The player's own keys.
    pub held: Keys,
}

impl Typist {
    pub fn is_busy(&self) -> bool {
        !self.chords.is_empty() || !self.jobs.is_empty()
    }

    pub fn is_mid_line(&self) -> bool {
        !self.chords.is_empty()
    }

    pub fn has_chord_down(&self) -> bool {
        self.down
    }

    /// Drops the job in hand, as when the machine is switched off.
    pub fn start_again(&mut self) {
        let unfinished = self.line.take().filter(|_| self.is_mid_line());
        self.chords.clear();
        self.down = false;
        unfinished
            .into_iter()
            .for_each(|line| self.jobs.push_front(Job::Line(line)));
    }
}

impl Operator {
    /// Queues a line to be typed, with NEWLINE, when the machine next waits for one: a command, a
    /// program line or the reply to an INPUT. Keywords are spelt out.
    pub fn type_line(&mut self, line: &str) -> Result<(), Error> {
        let typeable = |entry| {
            let codes = self.read_line(line, entry)?;
            chords(self.family(), Some(&[]), &codes).map_err(no_key)
        };
        typeable(Entry::Text)
            .or_else(|_| typeable(Entry::Line))
            .map_err(|cause| Error::Untypeable {
                line: line.into(),
                cause,
            })?;
        self.queue(Job::Line(line.into()));
        Ok(())
    }

    /// Queues character codes to be typed at the cursor.
    pub(crate) fn insert(&mut self, codes: &[u8]) {
        self.queue(Job::Insert(codes.into()));
    }

    /// Queues one press of these keys, for when the editor next waits for a key.
    pub fn press(&mut self, keys: impl Into<Keys>) {
        self.queue(Job::Chord(keys.into()));
    }

    /// Holds these keys down, and no others, until told otherwise. Queued typing has priority.
    pub fn hold(&mut self, keys: impl Into<Keys>) {
        self.typist.held = keys.into();
        self.drive_matrix();
    }

    /// Whether anything is still to be typed.
    pub fn is_typing(&self) -> bool {
        self.typist.is_busy()
    }

    /// Forgets whatever is still to be typed.
    pub fn stop_typing(&mut self) {
        self.typist.start_again();
        self.typist.jobs.clear();
        self.drive_matrix();
    }

    /// How many typed lines the machine has not taken, most often for their syntax.
    pub fn refusals(&self) -> u32 {
        self.typist.refusals
    }

    /// The long variable names known so far, which are not read as keywords.
    pub(crate) fn names(&self) -> &Names {
        &self.typist.names
    }

    fn queue(&mut self, job: Job) {
        self.typist.jobs.push_back(job);
        self.drive_matrix();
    }

    fn read_line(&self, line: &str, entry: Entry) -> Result<Vec<u8>, String> {
        keystrokes(self.family(), line, entry, &self.typist.names)
            .map_err(|problem| problem.message)
    }

    pub(super) fn drive_matrix(&mut self) {
        let typist = &self.typist;
        self.machine.set_keys(match typist.chords.front() {
            Some(&chord) if typist.down => chord,
            Some(_) => Keys::NONE,
            None if typist.is_busy() && self.editor.waiting.is_some() => Keys::NONE,
            None => typist.held,
        });
    }

    /// The editor has started to wait.
    pub(super) fn resume_typing(&mut self) {
        self.typist.ticks = 0;
        self.drive_matrix();
    }

    /// The editor has taken a key.
    pub(super) fn release_chord(&mut self) {
        if std::mem::take(&mut self.typist.down) {
            self.typist.chords.pop_front();
        }
        self.drive_matrix();
    }

    pub(super) fn typed_line_is_done(&mut self, refused: bool) {
        if let Some(line) = self.typist.line.take().filter(|_| refused) {
            self.refuse(line);
        }
    }

    fn refuse(&mut self, line: String) {
        self.typist.refusals = self.typist.refusals.saturating_add(1);
        self.tell(Notice::Refused(line));
    }

    pub(super) fn tick_typist(&mut self) {
        let Some(prompt) = self.editor.waiting.filter(|_| self.typist.is_busy()) else {
            return;
        };
        if !self.typist.is_mid_line() {
            self.take_up_job(prompt);
        }
        let typist = &mut self.typist;
        typist.ticks = typist.ticks.saturating_add(1);
        let overdue = typist.ticks > PATIENCE;
        // A ZX80 sets its count only as the first frame of a wait ends.
        let forgotten = self.machine.peek(self.sysvars().debounce) == 0
            && (self.family() == Family::Zx81 || self.typist.ticks > 3);
        let typist = &mut self.typist;
        if typist.is_mid_line() && (overdue || forgotten && !typist.down) {
            typist.down = !typist.down;
            typist.ticks = 0;
        }
        self.drive_matrix();
    }

    fn take_up_job(&mut self, prompt: Prompt) {
        let Some(job) = self.typist.jobs.pop_front() else {
            return;
        };
        if prompt == Prompt::AnyKey && !matches!(job, Job::Chord(_)) {
            self.typist.jobs.push_front(job);
            self.typist.chords.push_back(Key::NEWLINE.into());
            return;
        }
        let edit = self.edit_line();
        let command = prompt == Prompt::Command;
        let chords = match &job {
            Job::Chord(keys) => Ok(vec![*keys]),
            Job::Insert(codes) => chords(
                self.family(),
                command.then(|| &edit.codes[..edit.cursor]),
                codes,
            )
            .map_err(no_key),
            Job::Entry(codes) => self.chords_to_enter(command, 0, codes),
            Job::Line(line) => {
                let (entry, quotes) = match prompt {
                    Prompt::Number => (Entry::Number, 0),
                    Prompt::Text => (Entry::Text, usize::from(edit.codes.len() >= 2)),
                    _ => (Entry::Line, 0),
                };
                if command {
                    self.typist.names.learn(line);
                }
                self.read_line(line, entry)
                    .and_then(|codes| self.chords_to_enter(command, quotes, &codes))
            }
        };
        match (chords, job) {
            (Ok(chords), job) => {
                self.typist.chords = chords.into();
                self.typist.line = if let Job::Line(line) = job {
                    Some(line)
                } else {
                    None
                };
            }
            (Err(_), Job::Line(line)) => self.refuse(line),
            (Err(cause), _) => self.tell(Notice::Warning(cause)),
        }
    }

    /// Rubs out the edit line but for `kept` codes at each end, types `codes`, and presses NEWLINE.
    fn chords_to_enter(
        &self,
        command: bool,
        kept: usize,
        codes: &[u8],
    ) -> Result<Vec<Keys>, String> {
        let (family, edit) = (self.family(), self.edit_line());
        let end = edit.codes.len() - kept;
        let repeated = |code, times| chord(family, code).into_iter().cycle().take(times);
        let mut all: Vec<Keys> = repeated(editing::LEFT, edit.cursor.saturating_sub(end))
            .chain(repeated(editing::RIGHT, end.saturating_sub(edit.cursor)))
            .chain(repeated(editing::RUBOUT, end - kept))
            .collect();
        all.extend(chords(family, command.then_some(&[]), codes).map_err(no_key)?);
        all.push(Key::NEWLINE.into());
        Ok(all)
    }
}

fn no_key(code: u8) -> String {
    format!("no key gives the character with code {code}")
}
