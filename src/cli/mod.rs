//! The `zeddy` command. Each subcommand has a file of its own.

mod convert;
mod debug;
mod hardware;
mod info;
mod interrupt;
mod list;
mod manual;
mod options;
mod play;
mod profile;
mod raster;
mod recover;
mod run;
mod source;
mod test;

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::operator::{Operator, Report};

const EXAMPLES: &str = "\
Examples:
  zeddy                           Switch on a 1K ZX81
  zeddy iching                    Play a built-in game
  zeddy mazogs.p                  Load a tape and start it
  zeddy run --type 'PRINT 6*7'    Type a line, and print the screen

Exit status: 0 fine, 1 a BASIC error report or a failed test, 2 a bad file or option, 3 out of time.";

/// A Sinclair ZX80 and ZX81 emulator. With no command, it plays FILE.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Run with no window, at full speed, and print the last screen
    Run(run::Args),
    /// Print the BASIC program as text
    List(list::Args),
    /// Change a tape to another format, or play it to a real machine
    Convert(convert::Args),
    /// Say what is on a tape, and what machine it needs
    Info(info::Args),
    /// Get programs back from recordings of cassettes
    Recover(recover::Args),
    /// Run .zxtest scripts
    Test(test::Args),
    /// Stop, step, step back and look inside the machine
    Debug(debug::Args),
    /// Show where a program's time goes, by BASIC line or by symbol
    Profile(profile::Args),
    /// Show one frame's timing: sync, NMI, WAIT, HALT and the length of each line
    Raster(raster::Args),
    /// Print the manual page, or write one for each command
    Manual(manual::Args),
    /// Print a script that completes zeddy's commands and options in a shell
    Completions(manual::Completions),
}

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    /// A BASIC error report, or a failed test.
    Failed = 1,
    /// A bad file or option. Subcommands return an error for this, so that it gets its message.
    BadInput = 2,
    OutOfTime = 3,
}

impl Status {
    /// Failed if the screen shows an error report, or the machine would not take a typed line.
    fn of(operator: &Operator) -> Self {
        if operator.report().is_some_and(Report::is_error) || operator.refusals() > 0 {
            Self::Failed
        } else {
            Self::Fine
        }
    }
}

type Result<T = Status> = std::result::Result<T, Box<dyn Error>>;

/// Does what the process's arguments ask.
pub fn main() -> ExitCode {
    let status = obey(Cli::parse()).unwrap_or_else(|error| {
        say(error);
        Status::BadInput
    });
    ExitCode::from(status as u8)
}

fn obey(cli: Cli) -> Result {
    if !matches!(cli.command, None | Some(Command::Debug(_))) {
        interrupt::end_between_files()?;
    }
    match cli.command {
        None => play::run(cli.play),
        Some(Command::Run(args)) => run::run(args),
        Some(Command::List(args)) => list::run(args),
        Some(Command::Convert(args)) => convert::run(args),
        Some(Command::Info(args)) => info::run(args),
        Some(Command::Test(args)) => test::run(args),
        Some(Command::Debug(args)) => debug::run(args),
        Some(Command::Profile(args)) => profile::run(args),
        Some(Command::Raster(args)) => raster::run(args),
        Some(Command::Manual(args)) => manual::run(args),
        Some(Command::Completions(args)) => manual::complete(args),
        Some(Command::Recover(args)) => recover::run(args),
    }
}

/// Writes to standard output. A reader that has gone away, as `head` does, is no error.
fn print(text: &str) -> Result<()> {
    let mut output = io::stdout().lock();
    match output.write_all(text.as_bytes()).and(output.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write to standard output: {error}").into())
        }
        _ => Ok(()),
    }
}

/// Text with its control characters, which can come from a file or its name, spelt out.
fn printable(text: &str) -> String {
    let mut printable = String::new();
    for character in text.chars() {
        if character.is_control() && character != '\n' {
            printable.extend(character.escape_default());
        } else {
            printable.push(character);
        }
    }
    printable
}

/// Tells the user something on standard error.
fn say(message: impl Display) {
    let line = printable(&format!("zeddy: {message}"));
    // If standard error is closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{line}");
}
