//! What a script can wait for, or expect.

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use super::values::{ReportPattern, RowText, parse_variable};
use super::{Context, unquoted};
use crate::basic::{ROWS, Variable};
use crate::debug::expression::{Bytes, Expression, memory};
use crate::debug::steady::variables;
use crate::debug::words::first_word;
use crate::debug::{Files, Result};
use crate::machine::{Machine, Picture, View};
use crate::operator::Operator;

pub struct Condition<'a> {
    pub is_negated: bool,
    pub test: Test<'a>,
}

pub enum Test<'a> {
    Text(RowText),
    Row(usize, RowText),
    Report(ReportPattern),
    Idle,
    Address(Expression),
    Memory(Bytes),
    Variable(Variable),
    That(Expression),
    /// The file is read when it is first needed, since an earlier step may write it.
    Picture(&'a str, &'a dyn Files, OnceCell<Result<Picture>>),
}

impl<'a> Condition<'a> {
    pub fn parse(text: &'a str, context: Context<'a>) -> Result<Self> {
        let Context {
            family,
            symbols,
            files,
        } = context;
        let (is_negated, text) = match first_word(text) {
            (word, rest) if word == "no" || word == "not" => (true, rest),
            _ => (false, text),
        };
        let (word, rest) = first_word(text);
        let (subject, value) = first_word(rest);
        let test = match word.as_str() {
            "text" if rest == "\"\"" => return Err("every screen holds the empty text".into()),
            "text" => Test::Text(RowText::parse(rest, family, is_negated)?),
            "row" => {
                let row = subject.parse().ok().filter(|&row| row < ROWS);
                let row = row.ok_or("give a row from 0 to 23")?;
                Test::Row(row, RowText::parse(value, family, is_negated)?)
            }
            "report" => Test::Report(ReportPattern::parse(rest, family, is_negated)?),
            "idle" if rest.is_empty() => Test::Idle,
            "address" => Test::Address(Expression::parse(rest, symbols)?),
            "memory" => Test::Memory(Bytes::parse(rest, symbols)?),
            "variable" => Test::Variable(parse_variable(&subject, value, family)?),
            "that" => Test::That(Expression::parse(rest, symbols)?),
            "picture" if !rest.is_empty() => Test::Picture(unquoted(rest), files, OnceCell::new()),
            _ => {
                return Err(format!(
                    "`{text}` is none of text, row, report, idle, address, memory, variable, that and picture FILE"
                ));
            }
        };
        Ok(Self { is_negated, test })
    }

    pub fn can_change_at_any_instruction(&self) -> bool {
        matches!(
            self.test,
            Test::Address(_) | Test::Memory(_) | Test::That(_)
        ) && !self.needs_steady_memory()
    }

    /// The memory whose writing alone can change it.
    pub fn inputs(&self, machine: &Machine) -> Option<Vec<RangeInclusive<u16>>> {
        match &self.test {
            Test::Memory(bytes) => bytes.inputs(machine),
            Test::That(expression) => expression.inputs(machine),
            _ => None,
        }
    }

    /// Whether it reads memory that the ROM moves about.
    pub fn needs_steady_memory(&self) -> bool {
        matches!(self.test, Test::Text(_) | Test::Row(..) | Test::Variable(_))
            || matches!(&self.test, Test::That(expression) if expression.reads_variables())
    }

    pub fn holds(&self, operator: &Operator) -> Result<bool> {
        let machine = operator.machine();
        let passes = match &self.test {
            Test::Text(text) => operator.screen().rows().iter().any(|row| text.is_in(row)),
            Test::Row(row, text) => operator.screen().row(*row) == text.0.trim_end(),
            // A report is waited for until it is drawn, but `no` fails as soon as it is made.
            Test::Report(wanted) => {
                (self.is_negated || operator.is_idle())
                    && operator
                        .report()
                        .is_some_and(|report| wanted.matches(report))
            }
            Test::Idle => operator.is_idle(),
            Test::Address(address) => {
                machine.cpu().pc == address.address(machine)? && !machine.cpu().halted
            }
            Test::Memory(bytes) => bytes.are_in(machine)?,
            Test::Variable(wanted) => match variables(operator) {
                Some(all) => (all.iter())
                    .any(|found| found.name == wanted.name && found.value.equals(&wanted.value)),
                // Nothing is known, so neither the condition nor its opposite holds.
                None => return Ok(false),
            },
            Test::That(expression) => match expression.truth(machine) {
                Ok(is_true) => is_true,
                // The same for a fault such as division by zero, which may pass as the program runs.
                Err(_) => return Ok(false),
            },
            Test::Picture(name, files, wanted) => {
                let read = || files.read_picture(name);
                let wanted = wanted.get_or_init(read).as_ref();
                let wanted =
                    wanted.map_err(|cause| format!("{cause}{}", files.picture_advice()))?;
                let found = picture(operator);
                let (width, height) = (found.width, found.height);
                if (wanted.width, wanted.height) != (width, height) {
                    return Err(format!("{name} is not {width} by {height} pixels"));
                }
                *wanted == found
            }
        };
        Ok(passes != self.is_negated)
    }

    /// How things are, for when it does not hold.
    pub fn found(&self, operator: &Operator) -> String {
        let machine = operator.machine();
        match &self.test {
            Test::Row(row, _) => format!("row {row} is \"{}\"", operator.screen().row(*row)),
            Test::Report(_) => match operator.report() {
                Some(report) => format!("the report is {report}"),
                None => "there is no report".into(),
            },
            Test::Address(_) => format!("the processor is at ${:04X}", machine.cpu().pc),
            Test::Memory(bytes) => {
                let (address, wanted) = bytes.value(machine).unwrap_or_default();
                let found = memory(machine, address).take(wanted.len());
                let found: String = found.map(|byte| format!(" ${byte:02X}")).collect();
                format!("memory at ${address:04X} holds{found}")
            }
            Test::Variable(Variable { name, .. }) => match variables(operator) {
                Some(all) => match all.iter().find(|found| found.name == *name) {
                    Some(found) => format!("{name} is {}", found.value),
                    None => format!("there is no variable {name}"),
                },
                None => "BASIC's variables cannot be read".into(),
            },
            Test::That(expression) if let Err(cause) = expression.truth(machine) => cause,
            _ if self.is_negated => "the opposite is so".into(),
            Test::Text(_) => "the text is not on the screen".into(),
            Test::Idle => "the machine is not waiting for a line".into(),
            Test::That(Expression::Operation(_, sides)) => {
                match sides.each_ref().map(|side| side.evaluate(machine)) {
                    [Ok(left), Ok(right)] => {
                        format!("it is not so: the two sides are {left} and {right}")
                    }
                    [Err(cause), _] | [_, Err(cause)] => cause,
                }
            }
            Test::That(_) => "its value is 0".into(),
            Test::Picture(name, files, wanted) => {
                let wanted = wanted.get().into_iter().flatten().flat_map(|it| &it.pixels);
                let pairs = wanted.zip(picture(operator).pixels);
                let different = pairs.filter(|(wanted, found)| *wanted != found).count();
                let advice = files.picture_advice();
                format!("{different} pixels differ from {name}{advice}")
            }
        }
    }
}

/// The picture as `zeddy run --screenshot` takes it.
pub fn picture(operator: &Operator) -> Picture {
    if operator.is_idle() {
        operator.settled_picture(View::Bordered)
    } else {
        operator.picture(View::Bordered)
    }
}
