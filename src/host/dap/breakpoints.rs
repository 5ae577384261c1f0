//! Setting breakpoints. One that cannot be set is answered as unverified, with the reason.

use serde::Deserialize;
use serde_json::{Value, json};

use super::memory::referenced;
use super::{Session, field};
use crate::debug::{Breakpoint, Expression, Message, Place, Preference, Result, Trigger};
use crate::machine::CycleKind::{self, Read, Write};

/// The most in one set. The time to set them grows with the square of their number.
const MAX_BREAKPOINTS: usize = 1000;

/// A trigger, its name in messages, and what to tell the editor of where it is.
type Placed = (Trigger, String, Value);

/// The parts of any kind of breakpoint that say when it stops.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Terms {
    condition: Option<String>,
    log_message: Option<String>,
}

impl Session<'_> {
    /// Replaces a set of breakpoints with those in `arguments`, each of which `place` finds.
    fn replace(
        &mut self,
        set: String,
        arguments: &Value,
        place: impl Fn(&Self, &Value) -> Result<Placed>,
    ) -> Result<Value> {
        if arguments["breakpoints"].get(MAX_BREAKPOINTS).is_some() {
            return Err(format!(
                "a file or a kind may have {MAX_BREAKPOINTS} breakpoints at most"
            ));
        }
        let wanted: Option<Vec<Value>> = field(arguments, "breakpoints")?;
        for number in self.breakpoint_sets.remove(&set).unwrap_or_default() {
            self.monitor.debugger.breakpoints.remove(number);
        }
        let (mut numbers, mut answers) = (Vec::new(), Vec::new());
        for wanted in wanted.unwrap_or_default() {
            answers.push(
                match place(self, &wanted).and_then(|placed| self.add(placed, &wanted)) {
                    Ok((number, answer)) => {
                        numbers.push(number);
                        answer
                    }
                    Err(message) => {
                        json!({ "verified": false, "reason": "failed", "message": message })
                    }
                },
            );
        }
        self.breakpoint_sets.insert(set, numbers);
        Ok(json!({ "breakpoints": answers }))
    }

    fn add(
        &mut self,
        (trigger, text, mut answer): Placed,
        wanted: &Value,
    ) -> Result<(usize, Value)> {
        if self.is_plain_run {
            return Err("this run is without debugging".into());
        }
        let terms: Terms = super::typed(wanted)?;
        let given = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
        let scope = self
            .monitor
            .debugger
            .scope(trigger.preference().unwrap_or(self.monitor.preference()));
        let condition = given(terms.condition)
            .map(|text| scope.parse(&text))
            .transpose()?;
        let log = given(terms.log_message)
            .map(|text| Message::parse(&text, &scope))
            .transpose()?;
        let number = self.monitor.debugger.add_breakpoint(Breakpoint {
            trigger,
            condition,
            log,
            text,
        });
        (answer["id"], answer["verified"]) = (number.into(), true.into());
        Ok((number, answer))
    }

    pub fn set_line_breakpoints(&mut self, arguments: &Value) -> Result<Value> {
        let source = &arguments["source"];
        let is_from_memory = source["sourceReference"].as_u64().is_some_and(|it| it > 0);
        let path: String = if is_from_memory {
            String::new()
        } else {
            field(source, "path")?
        };
        self.replace(format!("file {path}"), arguments, |session, wanted| {
            let first_row = session.client.first_row;
            let row = field::<u32>(wanted, "line")?
                .saturating_add(1 - first_row)
                .max(1);
            let debugger = &session.monitor.debugger;
            let (row, trigger) = if is_from_memory {
                let line = debugger
                    .program()?
                    .lines()
                    .nth(row as usize - 1)
                    .map(|line| line.number);
                (
                    row,
                    Trigger::Line(line.ok_or("the program ends before this row")?),
                )
            } else {
                debugger.symbols.lines.trigger(Place {
                    file: session.find_source(&path)?,
                    row,
                })?
            };
            Ok((
                trigger,
                format!("{path}:{row}"),
                json!({ "line": row - 1 + first_row }),
            ))
        })
    }

    /// A function is any expression for an address.
    pub fn set_function_breakpoints(&mut self, arguments: &Value) -> Result<Value> {
        self.replace("functions".into(), arguments, |session, wanted| {
            let (debugger, name) = (&session.monitor.debugger, field(wanted, "name")?);
            let address =
                Expression::parse(name, &debugger.symbols)?.address(debugger.machine())?;
            Ok((Trigger::Addresses(vec![address]), name.into(), json!({})))
        })
    }

    pub fn set_instruction_breakpoints(&mut self, arguments: &Value) -> Result<Value> {
        self.replace("instructions".into(), arguments, |session, wanted| {
            let address = referenced(wanted, "instructionReference")?;
            let address =
                u16::try_from(address).map_err(|_| format!("{address} is not an address"))?;
            let name = session.monitor.debugger.symbols.name(address);
            Ok((Trigger::Addresses(vec![address]), name, json!({})))
        })
    }

    /// A `dataId` is a BASIC variable, or an address, a `;` and a size.
    pub fn describe_data(&mut self, arguments: &Value) -> Result<Value> {
        let name: &str = field(arguments, "name")?;
        let found = || {
            let debugger = &self.monitor.debugger;
            let item = field::<Option<usize>>(arguments, "variablesReference")?
                .map(|it| self.item(it, name));
            let item = item.transpose()?;
            let text = item.as_ref().map_or(name, |item| &item.expression);
            let (address, size) = match self.scope_of(arguments)?.parse(text)? {
                Expression::Variable(_) => return Ok(text.into()),
                Expression::Byte(address) => (*address, 1),
                Expression::Word(address) => (*address, 2),
                _ if item.is_some() => {
                    return Err("only memory and BASIC variables can be watched".into());
                }
                address => (
                    address,
                    field::<Option<u16>>(arguments, "bytes")?.unwrap_or(1),
                ),
            };
            Result::Ok(format!("{};{size}", address.address(debugger.machine())?))
        };
        Ok(match found() {
            Ok(id) => {
                let kinds = if id.contains(';') {
                    &["write", "read", "readWrite"][..]
                } else {
                    &["write"]
                };
                json!({ "dataId": id, "description": name, "accessTypes": kinds })
            }
            Err(cause) => json!({ "dataId": null, "description": cause }),
        })
    }

    pub fn set_data_breakpoints(&mut self, arguments: &Value) -> Result<Value> {
        self.replace("data".into(), arguments, |session, wanted| {
            let (debugger, id): (_, &str) = (&session.monitor.debugger, field(wanted, "dataId")?);
            let Some((first, size)) = id.split_once(';') else {
                let variable = debugger.scope(Preference::Basic).parse(id)?;
                let name = id.trim_start_matches("basic.");
                return Ok((
                    Trigger::Change(variable),
                    format!("watch {name}"),
                    json!({}),
                ));
            };
            let (Ok(first), Ok(size @ 1..)) = (first.parse::<u16>(), size.parse::<u16>()) else {
                return Err(format!("`{id}` is not an address and a size"));
            };
            let kinds: &[CycleKind] = match wanted["accessType"].as_str() {
                Some("read") => &[Read],
                Some("readWrite") => &[Read, Write],
                _ => &[Write],
            };
            let trigger = Trigger::Memory(kinds, first..=first.saturating_add(size - 1));
            Ok((
                trigger,
                format!("watch {}", debugger.symbols.name(first)),
                json!({}),
            ))
        })
    }
}
