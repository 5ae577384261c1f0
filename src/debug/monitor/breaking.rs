//! The monitor's commands for breakpoints and watchpoints.

use super::{Console, Monitor};
use crate::debug::breakpoints::{Breakpoint, Trigger};
use crate::debug::expression::Expression;
use crate::debug::lines::Place;
use crate::debug::words::{first_word, split_at_keyword};
use crate::debug::{Debugger, Result};
use crate::machine::CycleKind;

impl Monitor {
    fn add_breakpoint(
        &mut self,
        trigger: Trigger,
        condition: Option<&str>,
        text: String,
    ) -> Result<String> {
        let scope = self
            .debugger
            .scope(trigger.preference().unwrap_or(self.preference()));
        let condition = condition.map(|text| scope.parse(text)).transpose()?;
        let breakpoint = Breakpoint {
            trigger,
            condition,
            log: None,
            text: text.clone(),
        };
        Ok(format!(
            "{}: {text}\n",
            self.debugger.add_breakpoint(breakpoint)
        ))
    }
}

pub fn break_(monitor: &mut Monitor, text: &str, _: &mut dyn Console) -> Result<String> {
    if text.is_empty() {
        let breakpoints = monitor.debugger.breakpoints.iter();
        return Ok(breakpoints
            .map(|(number, breakpoint)| format!("{number}: {}\n", breakpoint.text))
            .collect());
    }
    let (place, condition) = split_at_keyword(text, "if");
    let trigger = match first_word(place) {
        _ if place.is_empty() => Trigger::Condition,
        (word, number) if word == "line" && !number.is_empty() => {
            let number = monitor.address(number)?;
            monitor.debugger.require_line(number)?;
            Trigger::Line(number)
        }
        _ if let Some((file, row)) = place.rsplit_once(':') => {
            let lines = &monitor.debugger.symbols.lines;
            let row = row
                .parse()
                .map_err(|_| format!("`{row}` is not a row's number"))?;
            lines
                .trigger(Place {
                    file: lines.find_file(file.trim_matches('"'))?,
                    row,
                })?
                .1
        }
        _ => Trigger::Addresses(vec![monitor.address(place)?]),
    };
    monitor.add_breakpoint(trigger, condition, format!("break {text}"))
}

pub fn watch(monitor: &mut Monitor, text: &str, _: &mut dyn Console) -> Result<String> {
    use CycleKind::{Input, Output, Read, Write};
    let (place, condition) = split_at_keyword(text, "if");
    let memory = |kinds, text| {
        let (first, size) = monitor.extent(text, 1)?;
        Result::Ok(Trigger::Memory(
            kinds,
            first..=first.saturating_add(size - 1),
        ))
    };
    let (kind, rest) = first_word(place);
    let trigger = match kind.as_str() {
        "in" => Trigger::Port(Input, monitor.address(rest)?),
        "out" => Trigger::Port(Output, monitor.address(rest)?),
        "read" => memory(&[Read], rest)?,
        "access" => memory(&[Read, Write], rest)?,
        "write" => memory(&[Write], rest)?,
        _ if let Ok(variable @ Expression::Variable(_)) = monitor.parse(place) => {
            Trigger::Change(variable)
        }
        _ => memory(&[Write], place)?,
    };
    monitor.add_breakpoint(trigger, condition, format!("watch {text}"))
}

pub fn delete(monitor: &mut Monitor, text: &str, _: &mut dyn Console) -> Result<String> {
    let breakpoints = &mut monitor.debugger.breakpoints;
    if text.is_empty() {
        breakpoints.clear();
    } else if !text.parse().is_ok_and(|number| breakpoints.remove(number)) {
        return Err(format!("nothing has the number {text}"));
    }
    Ok(String::new())
}

/// Starts again from the files as they are now. Each breakpoint is set again from its words, since
/// the code may have moved.
pub fn restart(monitor: &mut Monitor, console: &mut dyn Console) -> Result<String> {
    let (operator, mut symbols) = console.reopen()?;
    for name in &monitor.symbol_files {
        symbols.read(name, console.files())?;
    }
    let old = std::mem::replace(monitor, Monitor::new(Debugger::new(operator, symbols)));
    monitor.symbol_files = old.symbol_files;
    monitor.debugger.with_display = old.debugger.with_display;
    let mut answer = String::new();
    for (number, breakpoint) in old.debugger.breakpoints.iter() {
        monitor.debugger.breakpoints.number_from(number);
        if let Err(cause) = monitor.obey(&breakpoint.text, console) {
            answer += &format!("Deleted {number}: {cause}\n");
        }
    }
    Ok(answer + &monitor.position())
}
