//! The machines that Ctrl+Z brings back.

use std::collections::VecDeque;

use super::game::Game;
use super::keeper::lost_lines;
use crate::operator::{Operator, Prompt};

const MAX_UNDOS: usize = 32;

#[derive(Default)]
pub(super) struct UndoRing {
    games: VecDeque<Game>,
    /// The last time that the machine waited for a command with nothing typed.
    at_prompt: Option<Game>,
    /// Whether the machine has waited there ever since.
    is_at_prompt: bool,
    /// The last time that a program waited for an answer with nothing typed.
    at_question: Option<Game>,
    /// Whether it has waited there ever since.
    is_at_question: bool,
}

impl UndoRing {
    /// Notes the game each time that the machine comes back for another command.
    pub fn watch(&mut self, game: &Game) {
        let operator = &game.operator;
        let is_at_prompt = matches!(operator.waiting(), Some(Prompt::Command | Prompt::AnyKey))
            && operator.edit_line().codes.is_empty();
        if is_at_prompt && !self.is_at_prompt {
            self.keep_if_lost(operator);
            self.at_prompt = Some(game.clone());
            if let Some(asking) = self
                .at_question
                .take()
                .filter(|_| operator.is_stopped_in_input())
            {
                self.push(asking);
            }
        }
        self.is_at_prompt = is_at_prompt;
        let is_at_question = match operator.waiting() {
            Some(Prompt::Number) => operator.edit_line().codes.is_empty(),
            // Text is asked for between quotes.
            Some(Prompt::Text) => operator.edit_line().codes.len() == 2,
            _ => false,
        };
        if is_at_question && !self.is_at_question {
            let mut asking = game.clone();
            // The answer may be queued already, and must not be typed again.
            asking.operator.stop_typing();
            self.at_question = Some(asking);
        }
        self.is_at_question = is_at_question;
    }

    /// The machine has been swapped for another.
    pub fn start_again(&mut self) {
        *self = Self {
            games: std::mem::take(&mut self.games),
            ..Self::default()
        };
    }

    /// Lets `present` be brought back.
    pub fn keep(&mut self, present: &Game) {
        self.keep_if_lost(&present.operator);
        self.push(present.clone());
    }

    /// The game to go back to. `present` goes to the far end, so that undoing again and again comes
    /// round to it.
    pub fn swap(&mut self, present: &Game) -> Option<Game> {
        self.keep_if_lost(&present.operator);
        let earlier = self.games.pop_back()?;
        self.games.push_front(present.clone());
        Some(earlier)
    }

    /// The machines that could be brought back, the latest first.
    pub fn operators(&self) -> impl Iterator<Item = &Operator> {
        self.games.iter().rev().map(|game| &game.operator)
    }

    fn push(&mut self, game: Game) {
        if self.games.len() == MAX_UNDOS {
            // What was typed is the last to be forgotten.
            let untyped = self.games.iter().position(|game| !game.is_edited);
            self.games.remove(untyped.unwrap_or(0));
        }
        self.games.push_back(game);
    }

    /// Keeps the game at the last prompt if a line of its program has gone since, whatever the
    /// cause: NEW, LOAD, a crash, or a line typed over it.
    fn keep_if_lost(&mut self, now: &Operator) {
        let is_lost = |then: &mut Game| {
            then.is_edited && lost_lines(then.operator.image().as_ref(), now.image().as_ref()) > 0
        };
        if let Some(game) = self.at_prompt.take_if(is_lost) {
            self.push(game);
        }
    }
}
