//! Typing as on any other computer: P-R-I-N-T gives PRINT, and Backspace takes back one letter.
//!
//! The line is kept here as text. After each change it is tokenised again, and the typist presses
//! whichever keys turn the machine's edit line into the result. The ROM's own editor does the rest,
//! and cannot tell this from a person who knows the keyboard.

mod draft;
mod paste;
mod retype;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use self::draft::Draft;
use self::paste::InHand;
pub use self::paste::Missed;
use self::retype::retype;
use super::TICK;
use super::typist::Job;
use super::{EditLine, Error, Legends, Notice, Operator, Outcome, Prompt};
use crate::basic::{COLUMNS, Entry, Family, Names, SPACE, has_shape, is_digit, keystrokes};
use crate::machine::{CLOCK_HZ, Key, Keys};

/// The editor is never busy with one key for longer than this.
const LONGEST_EDIT: u64 = 30 * CLOCK_HZ;
/// How far to look ahead for a prompt: past start-up in 16K, or a screenful of LIST.
const LOOK_AHEAD: u64 = 6 * CLOCK_HZ;
/// The editor refuses a command within this time, so one that takes longer is running.
const LONGEST_REFUSAL: u64 = CLOCK_HZ;

/// One key of a modern keyboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// A character, or part of an escape as in a listing.
    Char(char),
    /// The graphic that is drawn on this key.
    Graphic(Key),
    /// These Sinclair keys, whatever they do.
    Press(Keys),
    /// Several characters.
    Text(String),
    /// A whole line of text, and Enter.
    Line(String),
    /// Enters the line.
    Enter,
    /// Drops the line; at an INPUT, stops the program.
    Escape,
    /// Deletes to the left.
    Backspace,
    /// Deletes to the right.
    Delete,
    /// Moves left.
    Left,
    /// Moves right.
    Right,
    /// Moves to the start of the line.
    Home,
    /// Moves to its end.
    End,
}

/// Strokes on their way to the machine's editor. None is lost, however fast they come.
#[derive(Clone, Debug, Default)]
pub struct NaturalTyping {
    strokes: VecDeque<Stroke>,
    /// The line so far, with the prompt and the edit line that it goes with.
    draft: Option<(Draft, Prompt, EditLine)>,
    /// What the keys that were last pressed should have done.
    expected: Expected,
    /// Until this time, a machine that is not waiting is taken to be busy with those keys.
    editing_until: u64,
    /// The pasted line that was last typed, until it is known to have gone in.
    in_hand: Option<InHand>,
    missed: Vec<Missed>,
    /// Until this time, that line may yet be refused.
    refusable_until: u64,
    /// Whether the strokes were made while a program or command ran.
    is_ahead: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Expected {
    #[default]
    Anything,
    /// Made the edit line match the draft.
    Match,
    /// Entered the draft.
    Entry,
}

impl NaturalTyping {
    /// Whether the operator knows enough of its ROM to follow the editor.
    pub fn suits(operator: &Operator) -> bool {
        operator.rom.profile.is_some()
    }

    /// Queues a stroke for when the editor is ready.
    pub fn push(&mut self, stroke: Stroke) {
        self.strokes.push_back(stroke);
    }

    /// Queues text. Each line that has an end is entered, and `#` lines are comments.
    pub fn paste(&mut self, text: &str, operator: &mut Operator) {
        let mut text = crate::text::normalised(text.trim_start_matches('\u{feff}'));
        let is_reply = matches!(operator.waiting(), Some(Prompt::Number | Prompt::Text));
        if !is_reply && let Some(listing) = paste::unwrapped(&text, operator.family()) {
            text = listing;
            operator.tell(Notice::Warning(
                "that was read as a magazine's listing: wrapped at 32 columns, with # for a space"
                    .into(),
            ));
        }
        let mut follows_full_row = false;
        for piece in text.split_inclusive('\n') {
            let line = piece.trim_end_matches('\n');
            if line.trim_start().starts_with(['#', '\'']) {
                if paste::holds_data(line) {
                    self.miss(line, "it cannot be typed: open the file");
                } else if follows_full_row && !line.trim_start().starts_with("# ") {
                    self.miss(line, "a comment, or the rest of the line above");
                }
            } else if line == piece {
                self.strokes.push_back(Stroke::Text(line.into()));
            } else {
                self.strokes.push_back(Stroke::Line(line.into()));
            }
            follows_full_row =
                (COLUMNS - 1..=COLUMNS).contains(&line.chars().count()) && !line.starts_with("# ");
        }
    }

    /// Forgets the strokes that are still waiting, and says where that leaves a paste.
    pub fn cancel(&mut self, operator: &mut Operator) {
        if let Some(line) = self.take_pasted().first() {
            let news = format!("the paste was stopped: nothing from \"{line}\" on went in");
            operator.tell(Notice::Warning(news));
        }
    }

    /// Empties the queue, and returns the pasted lines that were in it.
    fn take_pasted(&mut self) -> Vec<String> {
        let lines = self.strokes.drain(..).filter_map(|stroke| match stroke {
            Stroke::Line(line) | Stroke::Text(line) => Some(line),
            _ => None,
        });
        lines.filter(|line| !line.trim().is_empty()).collect()
    }

    fn miss(&mut self, line: &str, cause: impl ToString) {
        let (line, cause) = (line.into(), cause.to_string());
        self.missed.push(Missed { line, cause });
    }

    /// The pasted lines that did not go in, once the editor has done with the paste.
    pub fn take_missed(&mut self, operator: &Operator) -> Vec<Missed> {
        let is_unsettled = self.in_hand.is_some() && operator.clock() < self.refusable_until;
        if is_unsettled || self.is_editing(operator) {
            return Vec::new();
        }
        std::mem::take(&mut self.missed)
    }

    fn has_strokes(&self) -> bool {
        !self.strokes.is_empty()
    }

    /// Whether pasted lines are still waiting.
    pub fn is_pasting(&self) -> bool {
        self.strokes
            .iter()
            .any(|stroke| matches!(stroke, Stroke::Line(_)))
    }

    /// Whether the editor has work in hand, so that the machine may as well run at full speed.
    pub fn is_editing(&self, operator: &Operator) -> bool {
        operator.typist.is_mid_line()
            || operator.clock() < self.editing_until
            || operator.waiting().is_some() && (operator.is_typing() || self.has_strokes())
    }

    /// Whether a chord pressed now, while the machine is busy, is meant for the next prompt. It is
    /// if that prompt comes soon, and holding the chord until then would change nothing.
    pub fn is_typed_ahead(&self, operator: &Operator, chord: Keys) -> bool {
        let next_prompt = |keys: Keys| {
            let mut ahead = operator.clone();
            ahead.stop_typing();
            ahead.hold(operator.typist.held() | keys);
            (ahead.run_until_idle(LOOK_AHEAD) == Outcome::Idle)
                .then(|| (ahead.clock(), (ahead.screen(), ahead.report())))
        };
        // SPACE is also BREAK, but not between two words.
        let between_words = self.has_strokes() && chord == Key::SPACE.into();
        between_words
            || !operator.is_tape_playing()
                && next_prompt(Keys::NONE).is_some_and(|(time, seen)| {
                    next_prompt(chord)
                        .is_some_and(|held| held.0.abs_diff(time) < 6 * TICK && held.1 == seen)
                })
    }

    /// Gives the typist its next keys, if the machine is ready for them. Call it between runs.
    pub fn work(&mut self, operator: &mut Operator) {
        if operator.is_typing() {
            self.refusable_until = operator.clock() + LONGEST_REFUSAL;
        }
        let Some(prompt) = operator.waiting().filter(|_| operator.is_idle()) else {
            self.is_ahead |= self.has_strokes() && !self.is_editing(operator);
            return;
        };
        if std::mem::take(&mut self.is_ahead) && operator.report().is_some() {
            self.drop_empty_lines();
        }
        self.editing_until = 0;
        self.missed
            .extend(self.in_hand.take().and_then(|line| line.missed(operator)));
        self.check(operator, prompt);
        if !self.has_strokes() {
            return;
        }
        self.editing_until = operator.clock() + LONGEST_EDIT;
        if prompt == Prompt::AnyKey {
            // The key that leaves a ZX80's report is not lost, unless it was pressed only for that.
            if matches!(
                self.strokes[0],
                Stroke::Enter | Stroke::Escape | Stroke::Press(_)
            ) {
                self.strokes.pop_front();
            }
            return operator.press(Key::NEWLINE);
        }
        self.queue_batch(operator);
        if operator.is_typing() {
            return;
        }
        let typed = self.draft.take().map(|(draft, ..)| draft);
        let is_own = typed.is_some();
        let mut draft = typed.unwrap_or_else(|| Draft::read(operator, prompt));
        let edited = self.edit(&mut draft, operator, prompt);
        let line = match self.strokes.front() {
            Some(Stroke::Enter) if is_own || edited => draft.finished(),
            _ if edited => draft.shown(),
            _ => operator.edit_line(),
        };
        if line != operator.edit_line() {
            self.expected = Expected::Match;
            retype(operator, &line);
        } else if let Some(stroke) = self.strokes.pop_front() {
            return self.finish(stroke, draft, is_own || edited, operator, prompt);
        }
        self.draft = Some((draft, prompt, line));
    }

    /// An impatient Enter would only wipe the program's last screen before it could be read.
    fn drop_empty_lines(&mut self) {
        let enters = [Stroke::Enter, Stroke::Press(Key::NEWLINE.into())];
        let empty = self.strokes.iter().take_while(|it| enters.contains(it));
        self.strokes.drain(..empty.count());
    }

    /// Gives the typist, all together, the pasted lines that are sure to go in.
    fn queue_batch(&mut self, operator: &mut Operator) {
        let lines = self.strokes.iter().map_while(|stroke| match stroke {
            Stroke::Line(line) if self.draft.is_none() => Some(line.as_str()),
            _ => None,
        });
        let length = operator.batch_length(lines);
        for stroke in self.strokes.drain(..length) {
            if let Stroke::Line(line) = stroke {
                operator.typist.queue(Job::Line(line));
            }
        }
    }

    /// Drops a draft that is no longer the machine's line, and reports what has gone wrong.
    fn check(&mut self, operator: &mut Operator, prompt: Prompt) {
        let expected = std::mem::take(&mut self.expected);
        let Some((draft, asked, wanted)) = self.draft.take() else {
            return;
        };
        let line = operator.edit_line();
        let is_current = asked == prompt && wanted == line;

        let refusal = || {
            let why = draft
                .fault()
                .map(|why| format!(": {why}"))
                .unwrap_or_default();
            match (operator.has_syntax_mark(), prompt) {
                (true, Prompt::Command) => {
                    format!("syntax error at the inverse S{why}. Correct the line, or Esc drops it")
                }
                (true, _) => format!("syntax error at the inverse S{why}. Correct the answer"),
                (false, _) => format!("the machine would not take this line{why}"),
            }
        };
        let warning = match expected {
            Expected::Entry if is_current && !draft.text.is_empty() => Some(refusal()),
            _ if is_current => None,
            // Past a syntax error a ZX80 takes no keyword. It gets one when the error has been put right.
            Expected::Match if wanted.codes.len() == line.codes.len() => {
                let is_entered =
                    self.strokes.front() == Some(&Stroke::Enter) && wanted == draft.finished();
                is_entered
                    .then(|| self.strokes.pop_front())
                    .map(|_| refusal())
            }
            Expected::Match => {
                // Enter must not store what there is of the line.
                for line in self.take_pasted() {
                    self.miss(&line, "the memory is too full");
                }
                return operator.tell(Notice::Warning(
                    "the memory is too full for this line".into(),
                ));
            }
            _ => return,
        };
        warning
            .into_iter()
            .for_each(|warning| operator.tell(Notice::Warning(warning)));
        self.draft = Some((draft, prompt, line));
    }

    /// Takes the strokes that only change the text. Returns whether there were any.
    fn edit(&mut self, draft: &mut Draft, operator: &mut Operator, prompt: Prompt) -> bool {
        let mut edited = false;
        while let Some(stroke) = self.strokes.front() {
            let mut result = Ok(());
            match stroke {
                Stroke::Char(character) => result = draft.insert(*character),
                Stroke::Text(text) => {
                    if let Err(cause) = draft.insert_str(text) {
                        let line = text.clone();
                        self.missed.push(Missed { line, cause });
                    }
                }
                Stroke::Graphic(key) => {
                    result = draft.insert_str(&graphic(operator.family(), *key))
                }
                Stroke::Backspace => result = draft.backspace(),
                Stroke::Delete => result = draft.delete(),
                Stroke::Left => draft.left(),
                Stroke::Right => draft.right(),
                Stroke::Home => draft.home(),
                Stroke::End => draft.end(),
                Stroke::Escape if prompt == Prompt::Command => draft.clear(),
                Stroke::Escape | Stroke::Enter | Stroke::Press(_) | Stroke::Line(_) => break,
            }
            if let Err(cause) = result {
                operator.tell(Notice::Warning(cause));
            }
            self.strokes.pop_front();
            edited = true;
        }
        edited
    }

    /// Carries out a stroke that the machine itself must answer. `is_own` says that the draft was
    /// typed here, and is not a line that the machine was left with.
    fn finish(
        &mut self,
        stroke: Stroke,
        mut draft: Draft,
        is_own: bool,
        operator: &mut Operator,
        prompt: Prompt,
    ) {
        let line = operator.edit_line();
        // None for an empty line.
        let first = line.codes.iter().find(|&&code| code != SPACE);
        let mut is_numbered = first.copied().map(is_digit);
        match stroke {
            Stroke::Press(keys) if keys != Key::NEWLINE.into() => return operator.press(keys),
            Stroke::Escape => stop_input(operator, prompt),
            Stroke::Line(text) => {
                let joined = is_own && draft.insert_str(&text).is_ok();
                let text = if joined { &draft.text } else { &text };
                is_numbered = text
                    .trim_start()
                    .chars()
                    .next()
                    .map(|first| first.is_ascii_digit());
                match operator.type_line(text) {
                    Ok(()) => self.in_hand = Some(InHand::new(text, prompt, operator)),
                    Err(Error::Untypeable { cause, .. }) => self.miss(text, cause),
                    Err(error) => self.miss(text, error),
                }
            }
            _ => {
                if prompt == Prompt::Command {
                    operator.typist.names_mut().learn(&draft.text);
                }
                (self.draft, self.expected) = (Some((draft, prompt, line)), Expected::Entry);
                operator.press(Key::NEWLINE);
            }
        }
        if prompt != Prompt::Command || is_numbered == Some(false) {
            // What runs next is a command or the program, and it runs in real time.
            self.editing_until = 0;
        }
    }
}

/// The graphic on a key, as text.
fn graphic(family: Family, key: Key) -> String {
    let legends = Legends::of(family, key);
    let is_graphic = |&code: &u8| has_shape(code) && family.typed_character(code).is_none();
    let code = legends.graphic.or(legends.shifted.filter(is_graphic));
    match code {
        _ if key == Key::SPACE => "█",
        Some(code) => family.glyph(code),
        None => "",
    }
    .into()
}

/// Replaces the reply to an INPUT, quotes and all, with one that ends the program.
fn stop_input(operator: &mut Operator, prompt: Prompt) {
    // A ZX80 does not know STOP as a reply: only an error ends its INPUT.
    let reply = match (operator.family(), prompt) {
        (Family::Zx81, _) => "STOP",
        (Family::Zx80, Prompt::Number) => "1/0",
        (Family::Zx80, _) => "STR$(1/0)",
    };
    let codes = keystrokes(operator.family(), reply, Entry::Number, &Names::default());
    operator.typist.queue(Job::Entry(codes.unwrap_or_default()));
}
