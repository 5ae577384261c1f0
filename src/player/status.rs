//! The status line: which machine this is, what it is doing, and what its report means.

use std::fmt::Display;

use super::game::Game;
use super::{Preferences, Typing};
use crate::basic::{Entry, Family, explain};
use crate::machine::{CLOCK_HZ, Model, Ram, Spec};
use crate::operator::{NaturalTyping, Notice, Operator, Prompt, Report};

/// What the status line shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// Such as "ZX81 16K".
    pub machine: String,
    /// One line, which may hold a file's name as it is.
    pub text: String,
    /// How much that matters.
    pub tone: Tone,
    /// How much of the tape has been played, in percent, while it is moving.
    pub tape: Option<u8>,
}

impl Status {
    pub(crate) fn of(spec: Spec, text: String) -> Self {
        let machine = format!("{} {}K", model_name(spec.model), spec.ram.kb());
        Self {
            machine,
            text,
            tone: Tone::News,
            tape: None,
        }
    }
}

/// How much a status matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    /// What could be done next.
    #[default]
    Hint,
    /// What has happened.
    News,
    /// What has gone wrong.
    Warning,
}

/// What the person is doing with the machine.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Activity {
    Rewinding,
    Paused,
    Pasting,
    Editing,
    Running,
}

#[derive(Default)]
pub(super) struct StatusLine {
    alarm: Option<String>,
    /// With the T-states for which it is still to be shown.
    message: Option<(String, Tone, u64)>,
    /// Why the program cannot run as it should. It stays for as long as the program does.
    advice: Option<String>,
    /// How this host takes a ROM, to follow a message that asks for one.
    pub rom_hint: &'static str,
    /// How a host that has no function keys or shortcuts takes more RAM.
    pub ram_hint_without_menus: Option<&'static str>,
}

pub fn model_name(model: Model) -> &'static str {
    match model {
        Model::Zx81 => "ZX81",
        Model::Zx80 => "ZX80",
        Model::Zx80With8k => "ZX80 8K ROM",
        Model::Ts1000 => "TS1000",
    }
}

/// Such as "4/210: out of memory at line 210".
fn in_words(report: Report, family: Family) -> String {
    let meaning = match report.code {
        0 => "finished",
        1 => "NEXT without FOR",
        2 => "no such variable",
        3 => "subscript out of range",
        4 => "out of memory",
        5 => "the screen is full",
        6 => "a number too big, or division by zero",
        7 => "RETURN without GOSUB",
        8 => "INPUT works only in a program",
        9 => "STOP",
        0xA => "a function cannot take that value",
        0xB => "a whole number out of range",
        0xC => "VAL cannot read that string",
        0xD => "interrupted",
        0xF => "SAVE needs a name",
        _ => "a report of the program's own",
    };
    let resume = match (report.code, family) {
        (5 | 0xD, Family::Zx81) => ". Type CONT to go on",
        _ => "",
    };
    match report.line {
        ..=0 => format!("{report}: {meaning}"),
        line => format!("{report}: {meaning} at line {line}{resume}"),
    }
}

/// Whether the program has run out of memory that a 16K pack would give it.
pub fn wants_ram_pack(operator: &Operator) -> bool {
    operator.is_out_of_memory() && operator.machine().spec().ram < Ram::K16
}

/// Whether the machine makes no picture, and not because it is loading or saving.
fn is_dark(operator: &Operator) -> bool {
    let machine = operator.machine();
    !(machine.is_picture_locked()
        || machine.signals().nmi_generator
        || operator.is_loading()
        || operator.is_tape_moving())
}

impl StatusLine {
    pub fn show(&mut self, text: impl Display, tone: Tone) {
        let text = text.to_string();
        // Long enough to read it twice.
        let milliseconds = 2000 + 80 * text.len() as u64;
        self.message = Some((text, tone, milliseconds * CLOCK_HZ / 1000));
    }

    pub fn clear_message(&mut self) {
        self.message = None;
    }

    pub fn set_alarm(&mut self, alarm: Option<String>) {
        self.alarm = alarm;
    }

    pub fn take_advice(&mut self) -> Option<String> {
        self.advice.take()
    }

    pub fn age(&mut self, tstates: u64) {
        self.message.take_if(|(.., left)| {
            *left = left.saturating_sub(tstates);
            *left == 0
        });
    }

    pub fn take_in(&mut self, operator: &mut Operator) {
        let (family, programs) = (operator.family(), operator.deck().tape().programs().len());
        for notice in operator.take_notices() {
            match notice {
                Notice::Started(_) if matches!(self.message, Some((_, Tone::Warning, _))) => {}
                Notice::Started(_) if programs > 1 => self.show(
                    format!("{notice}. F3 lists the tape's {programs} programs"),
                    Tone::News,
                ),
                Notice::Warning(_) => self.show(notice, Tone::Warning),
                Notice::Refused(ref line) => {
                    let why = explain(family, line, Entry::Line).map(|why| format!(": {why}"));
                    self.show(
                        format!("{notice}{}", why.unwrap_or_default()),
                        Tone::Warning,
                    );
                }
                Notice::NeedsRam(_) => {
                    let hint = self.ram_hint_without_menus.unwrap_or(": F4 offers that");
                    (self.advice, self.message) = (Some(format!("{notice}{hint}")), None);
                }
                Notice::ForeignEntry(_) | Notice::PseudoHiRes => {
                    (self.advice, self.message) =
                        (Some(format!("{notice}{}", self.rom_hint)), None);
                }
                _ => self.show(notice, Tone::News),
            }
        }
    }

    pub fn read(&self, game: &Game, preferences: &Preferences, activity: Activity) -> Status {
        let operator = &game.operator;
        let (text, tone) = match (&self.alarm, &self.message) {
            (Some(alarm), _) => (alarm.clone(), Tone::Warning),
            (_, Some((text, tone, _))) => (text.clone(), *tone),
            _ => self.describe(game, preferences, activity),
        };
        let progress = (operator.deck().progress() * 100.0) as u8;
        let tape = operator.is_tape_playing().then_some(progress);
        Status {
            tone,
            tape,
            ..Status::of(operator.machine().spec(), text)
        }
    }

    fn describe(
        &self,
        game: &Game,
        preferences: &Preferences,
        activity: Activity,
    ) -> (String, Tone) {
        let operator = &game.operator;
        let is_natural = preferences.keyboard == Typing::Natural && NaturalTyping::suits(operator);
        let advice = self.advice.as_deref().unwrap_or_default();
        let hint = match (operator.report(), operator.waiting()) {
            _ if activity == Activity::Rewinding => "rewinding: let go to play on from here",
            _ if activity == Activity::Paused => "paused: F6 goes on",
            _ if !advice.is_empty() => return (advice.into(), Tone::Warning),
            _ if operator.is_tape_playing() => "the tape is playing: F8 for full speed",
            _ if activity == Activity::Pasting => "typing the paste: Esc stops it",
            (Some(report), _) => {
                let offer = if wants_ram_pack(operator) {
                    (self.ram_hint_without_menus)
                        .unwrap_or(". F4 offers 16K, and keeps the program")
                } else if self.ram_hint_without_menus.is_some() {
                    ""
                } else if operator.is_stopped_in_input() {
                    ". Ctrl+Z goes back to the question, to answer again"
                } else if let Some(game) = game.built_in().filter(|_| report.line > 0) {
                    &format!(". {}", game.again)
                } else if operator.machine().paper_rows() > 0 {
                    ". F3 saves the printer's paper"
                } else {
                    ""
                };
                let tone = if report.is_error() {
                    Tone::Warning
                } else {
                    Tone::News
                };
                return (in_words(report, operator.family()) + offer, tone);
            }
            (_, Some(Prompt::Number)) => "the program wants a number, then Enter; Esc stops it",
            (_, Some(Prompt::Text)) => "the program wants a reply, then Enter; Esc stops it",
            _ if operator.is_loading() => "LOAD is waiting for a tape; Esc is BREAK",
            _ if activity != Activity::Editing && is_dark(operator) => match operator.family() {
                Family::Zx81 => {
                    "the screen is dark while the program works in FAST mode; Esc is BREAK"
                }
                Family::Zx80 => {
                    "the screen is dark while the program works, as a ZX80 is always in FAST mode; Esc is BREAK"
                }
            },
            _ if activity != Activity::Editing => {
                &format!("running: Esc is BREAK; arrows are {}", preferences.arrows)
            }
            _ if is_natural => "type BASIC, such as PRINT \"HELLO\", or press F2 for a game",
            _ => "authentic keyboard: each keyword is one key",
        };
        (hint.into(), Tone::Hint)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_is_put_into_words() {
        let words = |code, line| in_words(Report { code, line }, Family::Zx81);
        assert_eq!(words(4, 210), "4/210: out of memory at line 210");
        assert_eq!(words(2, 0), "2/0: no such variable");
        let resumable = "D/20: interrupted at line 20. Type CONT to go on";
        assert_eq!(words(0xD, 20), resumable);
        // A command cannot be continued.
        assert_eq!(words(0xD, 0), "D/0: interrupted");
    }
}
