//! `.zxtest` scripts: which machines to use, what to do at them, and what should be seen.

mod condition;
mod coverage;
mod junit;
mod run;
mod values;

use self::condition::Condition;
pub use self::coverage::Coverage;
pub use self::junit::junit;
pub use self::run::{Purpose, TestResult, Verdict};
use super::expression::Bytes;
use super::words::{self, first_word, split_at_keyword};
use super::{Files, Result, Symbols};
use crate::basic::Family;
use crate::machine::Keys;
use crate::operator::Operator;

/// A line that is not blank, without its comment.
#[derive(Clone)]
pub struct Line {
    pub number: usize,
    pub text: String,
}

impl Line {
    /// What follows the first word.
    pub fn arguments(&self) -> &str {
        first_word(&self.text).1
    }
}

pub struct Script {
    /// Its file, for messages.
    pub name: String,
    /// The script is run once for each.
    pub machines: Vec<Line>,
    /// The file to load on those that name none.
    pub program: Option<String>,
    pub symbol_files: Vec<String>,
    steps: Vec<Line>,
}

enum Action<'a> {
    Type(&'a str),
    Press(Keys, Option<u64>),
    Hold(Keys),
    Release(&'a str),
    Poke(Bytes),
    Limit(u64),
    Pause(u64),
    Wait(Condition<'a>, Option<u64>),
    Expect(Condition<'a>),
    /// Runs until this time since the machine was switched on.
    At(u64),
    Snapshot(&'a str),
    Screenshot(&'a str),
    /// The ends of the part that a tool works on.
    Begin,
    End,
}

/// What the words of a step refer to.
#[derive(Clone, Copy)]
struct Context<'a> {
    family: Family,
    symbols: &'a Symbols,
    files: &'a dyn Files,
}

impl Script {
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let mut script = Self {
            name: name.into(),
            machines: Vec::new(),
            program: None,
            symbol_files: Vec::new(),
            steps: Vec::new(),
        };
        let lines = (1..).zip(text.lines()).map(|(number, text)| Line {
            number,
            text: without_comment(&words::plain(text)).trim().into(),
        });
        for line in lines.filter(|line| !line.text.is_empty()) {
            let (word, rest) = first_word(&line.text);
            match word.as_str() {
                _ if rest.contains(char::REPLACEMENT_CHARACTER) => {
                    return Err(script.at(
                        &line,
                        "this line is not UTF-8: save the script in that encoding",
                    ));
                }
                "machine" | "load" | "symbols" if !script.steps.is_empty() => {
                    return Err(
                        script.at(&line, &format!("`{word}` must come before the first step"))
                    );
                }
                "load" | "symbols" if rest.is_empty() => {
                    return Err(script.at(&line, "name a file"));
                }
                "load" if script.program.is_some() => {
                    return Err(script.at(&line, "a script loads one file"));
                }
                "load" => script.program = Some(unquoted(rest).into()),
                "symbols" => script.symbol_files.push(unquoted(rest).into()),
                "machine" => script.machines.push(line),
                _ => script.steps.push(line),
            }
        }
        if script.steps.is_empty() {
            return Err(format!("{name} has no steps, so it tests nothing"));
        }
        Ok(script)
    }

    /// Steps that expect the first few rows of plain text on the screen.
    pub fn expecting_screen(operator: &Operator) -> String {
        const ROWS: usize = 3;
        let screen = super::steady::steady(operator).screen();
        let is_plain = |row: &str| {
            row.contains(|c: char| c.is_ascii_alphanumeric())
                && row.len() <= crate::basic::COLUMNS
                && row
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || " .,:=/-".contains(c))
        };
        let rows = screen
            .rows()
            .iter()
            .enumerate()
            .filter(|(_, row)| is_plain(row));
        let steps = rows
            .take(ROWS)
            .map(|(number, row)| format!("expect row {number} \"{row}\"\n"));
        steps.collect()
    }

    /// What each step does, or the message for the first that is at fault.
    fn actions<'a>(&'a self, context: Context<'a>) -> Result<Vec<(&'a Line, Action<'a>)>> {
        let (mut actions, mut last_time) = (Vec::new(), 0);
        let (mut has_begun, mut has_ended) = (false, false);
        for line in &self.steps {
            let (refuse, mut text) = (|cause: String| self.at(line, &cause), line.text.as_str());
            if first_word(text).0 == "at" {
                let time;
                (time, text) = first_word(line.arguments());
                let time = words::duration(&time).map_err(refuse)?;
                if time < std::mem::replace(&mut last_time, time) {
                    return Err(refuse("an earlier step has a later time".into()));
                }
                actions.push((line, Action::At(time)));
            }
            if text.is_empty() {
                continue;
            }
            let action = Action::parse(text, context).map_err(refuse)?;
            let is_misplaced = match action {
                Action::Begin => std::mem::replace(&mut has_begun, true) || has_ended,
                Action::End => std::mem::replace(&mut has_ended, true),
                _ => false,
            };
            if is_misplaced {
                return Err(refuse(
                    "a script marks one part: `begin`, and then `end`".into(),
                ));
            }
            actions.push((line, action));
        }
        Ok(actions)
    }

    /// A message about one of its lines.
    pub fn at(&self, line: &Line, message: &str) -> String {
        format!("{}:{}: {message}", self.name, line.number)
    }

    /// Reads every step and works out its values, but runs nothing.
    #[cfg(any(fuzzing, test))]
    pub fn rehearse(&self, operator: &Operator, symbols: &Symbols, files: &dyn Files) {
        let context = Context {
            family: operator.family(),
            symbols,
            files,
        };
        for (_, action) in self.actions(context).unwrap_or_default() {
            match action {
                Action::Wait(condition, _) | Action::Expect(condition) => {
                    drop((condition.holds(operator), condition.found(operator)));
                }
                Action::Poke(bytes) => drop(bytes.value(operator.machine())),
                _ => {}
            }
        }
    }
}

impl<'a> Action<'a> {
    fn parse(text: &'a str, context: Context<'a>) -> Result<Self> {
        let (word, rest) = first_word(text);
        let timed = |keyword| {
            let (what, time) = split_at_keyword(rest, keyword);
            Result::Ok((what, time.map(words::duration).transpose()?))
        };
        Ok(match word.as_str() {
            "type" => Action::Type(rest),
            "press" => {
                timed("for").and_then(|(keys, time)| Ok(Action::Press(words::keys(keys)?, time)))?
            }
            "hold" => Action::Hold(words::keys(rest)?),
            "release" => words::release(Keys::NONE, rest).map(|_| Action::Release(rest))?,
            "poke" => Action::Poke(Bytes::parse(rest, context.symbols)?),
            "limit" => Action::Limit(words::duration(rest)?),
            "wait" if !rest.starts_with(char::is_alphabetic) => {
                Action::Pause(words::duration(rest)?)
            }
            "wait" => {
                let (condition, time) = timed("within")?;
                let (first, others) = first_word(condition);
                let condition = if ["for", "until"].contains(&&*first) {
                    others
                } else {
                    condition
                };
                Action::Wait(Condition::parse(condition, context)?, time)
            }
            "snapshot" | "screenshot" if rest.is_empty() => return Err("name a file".into()),
            "snapshot" => Action::Snapshot(unquoted(rest)),
            "screenshot" => Action::Screenshot(unquoted(rest)),
            "begin" | "end" if !rest.is_empty() => return Err(format!("nothing follows `{word}`")),
            "begin" => Action::Begin,
            "end" => Action::End,
            "expect" => Action::Expect(Condition::parse(rest, context)?),
            _ => {
                return Err(format!(
                    "`{word}` is none of machine, load, symbols, type, press, hold, release, poke, limit, wait, expect, at, snapshot, screenshot, begin and end"
                ));
            }
        })
    }
}

/// A comment starts at a `#` that begins a word outside quotes. Neither machine has that character.
fn without_comment(line: &str) -> &str {
    let (mut is_quoted, mut begins_word) = (false, true);
    let comment = line.find(|character: char| {
        is_quoted ^= character == '"';
        let was_at_word = std::mem::replace(&mut begins_word, character.is_whitespace());
        character == '#' && was_at_word && !is_quoted
    });
    &line[..comment.unwrap_or(line.len())]
}

/// Text without the quotes around it, if it has them.
fn unquoted(text: &str) -> &str {
    text.strip_prefix('"')
        .and_then(|text| text.strip_suffix('"'))
        .unwrap_or(text)
}
