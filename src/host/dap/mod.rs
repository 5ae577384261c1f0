//! The Debug Adapter Protocol, by which an editor works the debugger.
//!
//! One thread reads requests. The other answers them between frames, so that breakpoints can be set
//! while the machine runs. The command line turns `launch` into a machine and a window.

mod breakpoints;
mod frames;
mod memory;
mod running;
mod variables;
mod wire;

use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use self::running::{Run, Stop};
pub use self::wire::{Request, say};
use crate::debug::{Console, Monitor, Result, Stride};
use crate::operator::Report;

/// How often the window is drawn while the machine stands still.
const REDRAW: Duration = Duration::from_millis(40);
const THREAD: u32 = 1;

const CAPABILITIES: [&str; 18] = [
    "supportsConfigurationDoneRequest",
    "supportsConditionalBreakpoints",
    "supportsLogPoints",
    "supportsFunctionBreakpoints",
    "supportsInstructionBreakpoints",
    "supportsDataBreakpoints",
    "supportsDataBreakpointBytes",
    "supportsStepBack",
    "supportsSteppingGranularity",
    "supportsSetVariable",
    "supportsSetExpression",
    "supportsEvaluateForHovers",
    "supportsClipboardContext",
    "supportsReadMemoryRequest",
    "supportsWriteMemoryRequest",
    "supportsDisassembleRequest",
    "supportsLoadedSourcesRequest",
    "supportsDelayedStackTraceLoading",
];

/// The editor.
pub struct Client {
    requests: Receiver<Request>,
    /// What it calls the first row, and the first column.
    first_row: u32,
    first_column: u32,
    /// Whether it can be told that what it shows is out of date.
    takes_invalidated: bool,
}

/// A program that has been launched.
struct Session<'a> {
    client: &'a Client,
    monitor: &'a mut Monitor,
    console: &'a mut dyn Console,
    stops_on_entry: bool,
    /// The user has asked for a run with no breakpoints.
    is_plain_run: bool,
    run: Option<Run>,
    /// A stop that is still to be told of, since its request is answered first.
    stop: Option<Stop>,
    /// Whether the user has asked for instructions, and so is shown those of BASIC's interpreter.
    shows_rom: bool,
    /// The report that the user was last told of.
    report: Option<Report>,
    /// The editor sets a file's or a kind's breakpoints all at once. These are the numbers of each set.
    breakpoint_sets: BTreeMap<String, Vec<usize>>,
}

/// A request's arguments, or a part of them, as a type.
fn typed<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T> {
    T::deserialize(value).map_err(|cause| format!("bad arguments: {cause}"))
}

fn field<'a, T: Deserialize<'a>>(arguments: &'a Value, name: &str) -> Result<T> {
    T::deserialize(&arguments[name]).map_err(|cause| format!("bad `{name}`: {cause}"))
}

impl Client {
    pub fn connect() -> Self {
        Self::new(wire::requests())
    }

    fn new(requests: Receiver<Request>) -> Self {
        Self {
            requests,
            first_row: 1,
            first_column: 1,
            takes_invalidated: false,
        }
    }

    /// Answers requests up to the next `launch`. None if the editor leaves first.
    pub fn next_launch(&mut self) -> Option<Request> {
        loop {
            let request = self.requests.recv().ok()?;
            match request.command.as_str() {
                "launch" => return Some(request),
                "initialize" if request.arguments["pathFormat"] == "uri" => {
                    request.answer(Err("files must be given as paths, not as URIs".into()));
                }
                "initialize" => {
                    self.takes_invalidated = request.arguments["supportsInvalidatedEvent"] == true;
                    self.first_row = (request.arguments["linesStartAt1"] != false).into();
                    self.first_column = (request.arguments["columnsStartAt1"] != false).into();
                    let all = CAPABILITIES.map(|name| (name, true));
                    request.answer(Ok(all.into_iter().collect()));
                }
                "disconnect" => {
                    request.answer(Ok(Value::Null));
                    return None;
                }
                "attach" => request.answer(Err("there is nothing to attach to: use launch".into())),
                _ => request.answer(Err("no program has been launched".into())),
            }
        }
    }

    /// Answers `launch`, and then every request until the editor leaves. Returns any `disconnect`, to
    /// be answered when all has been saved: VS Code kills the adapter as soon as it has the answer.
    pub fn debug(
        &self,
        launch: &Request,
        monitor: &mut Monitor,
        console: &mut dyn Console,
    ) -> Option<Request> {
        let mut session = Session::new(self, launch, monitor, console);
        launch.answer(Ok(Value::Null));
        wire::event("initialized", json!({}));
        loop {
            let patience = if session.run.is_some() {
                Duration::ZERO
            } else {
                REDRAW
            };
            match self.requests.recv_timeout(patience) {
                Ok(request) if request.command == "disconnect" => return Some(request),
                Ok(request) => session.answer(&request),
                Err(RecvTimeoutError::Timeout) => session.pass_time(),
                Err(RecvTimeoutError::Disconnected) => return None,
            }
            session.announce_stop();
        }
    }
}

/// Answers the requests in `input`, the first of which stands for `launch`, with a frame after each.
#[cfg(any(fuzzing, test))]
pub fn rehearse(mut input: &[u8], monitor: &mut Monitor, console: &mut dyn Console) {
    let client = Client::new(std::sync::mpsc::channel().1);
    let Some(launch) = wire::read_request(&mut input) else {
        return;
    };
    let mut session = Session::new(&client, &launch, monitor, console);
    while let Some(request) = wire::read_request(&mut input) {
        session.answer(&request);
        session.pass_time();
        session.announce_stop();
    }
}

impl<'a> Session<'a> {
    fn new(
        client: &'a Client,
        launch: &Request,
        monitor: &'a mut Monitor,
        console: &'a mut dyn Console,
    ) -> Self {
        Self {
            client,
            monitor,
            console,
            stops_on_entry: launch.arguments["stopOnEntry"] == true,
            is_plain_run: launch.arguments["noDebug"] == true,
            run: None,
            stop: None,
            shows_rom: false,
            report: None,
            breakpoint_sets: BTreeMap::new(),
        }
    }

    /// One change may show in several places, as H does in HL, so the editor is then told to look again.
    fn answer(&mut self, request: &Request) {
        let (command, arguments) = (request.command.as_str(), &request.arguments);
        let may_change = matches!(command, "setVariable" | "setExpression" | "writeMemory")
            || arguments["context"] == "repl";
        let is_watched = self.client.takes_invalidated && self.run.is_none();
        let frames = (may_change && is_watched).then(|| self.frames());
        request.answer(self.obey(command, arguments));
        if let Some(before) = frames {
            let area = if self.frames() == before {
                "variables"
            } else {
                "all"
            };
            wire::event("invalidated", json!({ "areas": [area] }));
        }
    }

    fn obey(&mut self, command: &str, arguments: &Value) -> Result<Value> {
        let by_instruction = arguments["granularity"] == "instruction";
        match command {
            "setBreakpoints" => self.set_line_breakpoints(arguments),
            "setFunctionBreakpoints" => self.set_function_breakpoints(arguments),
            "setInstructionBreakpoints" => self.set_instruction_breakpoints(arguments),
            "setDataBreakpoints" => self.set_data_breakpoints(arguments),
            "dataBreakpointInfo" => self.describe_data(arguments),
            "setExceptionBreakpoints" => Ok(Value::Null),
            "configurationDone" => self.begin(),
            "continue" => self.resume(),
            "next" => self.step(Stride::Over, by_instruction),
            "stepIn" => self.step(Stride::In, by_instruction),
            "stepOut" => self.step(Stride::Out, by_instruction),
            "stepBack" => self.step_back(by_instruction),
            "reverseContinue" => self.reverse(),
            "pause" => self.pause(),
            "threads" => {
                let name = self.monitor.debugger.operator().family().to_string();
                Ok(json!({ "threads": [{ "id": THREAD, "name": name }] }))
            }
            "stackTrace" => self.stack_trace(arguments),
            "source" => self.program_text(arguments),
            "loadedSources" => self.loaded_sources(),
            "scopes" => self.scopes(arguments),
            "variables" => self.variables(arguments),
            "setVariable" => self.set_variable(arguments),
            "setExpression" => self.set_expression(arguments),
            "evaluate" => self.evaluate(arguments),
            "readMemory" => self.read_memory(arguments),
            "writeMemory" => self.write_memory(arguments),
            "disassemble" => self.disassemble(arguments),
            "launch" => Err("a program has been launched already".into()),
            _ => Err(format!("there is no request `{command}`")),
        }
    }
}
