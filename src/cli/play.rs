//! `zeddy [FILE]`: play in a window, or do as `run` does where there is no display.

use std::io::{self, IsTerminal, Read};

use rand::TryRng;
use rand::rngs::SysRng;

use super::options::MachineOptions;
use super::run::{Output, headless};
use super::{Result, Status, say};
use crate::frontend::Window;

/// The most that is taken from standard input: many times the longest program.
const MOST_INPUT_BYTES: u64 = 1 << 20;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    machine: MachineOptions,
}

pub fn run(args: Args) -> Result {
    let mut operator = args.machine.operator(SysRng.try_next_u64()?)?;
    if let Ok(window) = Window::open() {
        window.play(operator)?;
        return Ok(Status::Fine);
    }
    say("no display, so running as `zeddy run` and typing the lines of standard input");
    for line in piped_input()?.lines() {
        operator
            .type_line(line)
            .map_err(|error| format!("standard input: {error}"))?;
    }
    headless(operator, &Output::default())
}

/// The text that is piped in. A keyboard is not waited for, as its owner could not see the screen.
fn piped_input() -> Result<String> {
    let input = io::stdin();
    let mut bytes = Vec::new();
    if !input.is_terminal() {
        let read = input.take(MOST_INPUT_BYTES + 1).read_to_end(&mut bytes);
        read.map_err(|error| format!("standard input: {error}"))?;
    }
    if bytes.len() as u64 > MOST_INPUT_BYTES {
        return Err("standard input: more than 1 MB to type".into());
    }
    // This goes by a byte-order mark if there is one, and drops it.
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err("standard input: not UTF-8 text".into()),
    }
}
