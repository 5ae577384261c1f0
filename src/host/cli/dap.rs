//! `zeddy dap`: the debugger, for an editor. A launch's settings are the options of `zeddy debug`.

use clap::{CommandFactory, Parser};
use serde_json::Value;

use super::debug::DebugConsole;
use super::machine_line::describe;
use super::target::Target;
use super::{Result, Status, console};
use crate::debug::{Debugger, Monitor};
use crate::host::advice;
use crate::host::dap::{self, Client};

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Settings {
    #[command(flatten)]
    target: Target,
}

pub fn run() -> Result {
    console::send_messages_to(dap::say);
    let mut client = Client::connect();
    while let Some(launch) = client.next_launch() {
        let opened = target(&launch.arguments).and_then(|target| Ok((target.open()?, target)));
        match opened {
            Ok(((operator, symbols), target)) => {
                let mut monitor = Monitor::new(Debugger::new(operator, symbols));
                let mut console =
                    DebugConsole::new(&target, true, launch.arguments["noWindow"] != true);
                let disconnect = client.debug(&launch, &mut monitor, &mut console);
                let status = console.finish(monitor.debugger.operator(), Status::Fine);
                disconnect.inspect(|request| request.answer(Ok(Value::Null)));
                return Ok(status);
            }
            Err(error) => launch.answer(Err(advice::for_error(&*error))),
        }
    }
    Ok(Status::Fine)
}

/// `--low-ram 128` is `"lowRam": "128"`. Editors add settings of their own, which are passed over.
fn target(settings: &Value) -> Result<Target> {
    let word = |key: &str, value: &Value| match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(number) => Ok(number.to_string()),
        _ => Err(format!("`{key}` cannot be {value}")),
    };
    let mut words = Vec::new();
    let command = Settings::command();
    for (key, value) in settings.as_object().into_iter().flatten() {
        let is_it = |long: &&str| long.replace('-', "").eq_ignore_ascii_case(key);
        // Editors have their own meanings for `type` and `program`.
        let option = match key.as_str() {
            "type" | "program" => None,
            "programNumber" => Some("program"),
            "typeLines" => Some("type"),
            _ => command
                .get_arguments()
                .filter_map(clap::Arg::get_long)
                .find(is_it),
        };
        match (option, value) {
            (None, _) | (_, Value::Null | Value::Bool(false)) => {}
            (Some(option), Value::Bool(true)) => words.push(format!("--{option}")),
            (Some(option), _) => {
                for value in value
                    .as_array()
                    .map_or(std::slice::from_ref(value), Vec::as_slice)
                {
                    words.push(format!("--{option}={}", word(key, value)?));
                }
            }
        }
    }
    if settings["program"].is_null() {
        return Err("the launch needs a `program`: a listing, a tape or a snapshot".into());
    }
    words.extend(["--".into(), word("program", &settings["program"])?]);
    if let Some(folder) = settings["cwd"].as_str() {
        std::env::set_current_dir(folder)
            .map_err(|cause| format!("cannot work in {folder}: {cause}"))?;
    }
    Ok(Settings::try_parse_from(words).map_err(describe)?.target)
}
