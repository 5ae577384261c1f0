//! The `zeddy` command. Each subcommand has a file of its own.

mod check;
mod collector;
mod console;
mod convert;
mod dap;
mod debug;
mod hardware;
mod headless;
mod info;
mod interrupt;
mod list;
mod machine_line;
mod manual;
mod options;
mod play;
mod profile;
mod raster;
mod recorded;
mod recover;
mod run;
mod scripted;
mod source;
mod status;
mod target;
mod test;
mod tool_files;
mod values;
mod wildcards;

use std::error::Error;
use std::process::ExitCode;

use clap::error::ContextKind;
use clap::{Parser, Subcommand};

use self::console::{print, say};
use self::status::Status;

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
    /// Be an editor's debugger: speak the Debug Adapter Protocol on standard input and output
    Dap,
    /// Print the mistakes and keywords of the listing on standard input as JSON, for an editor
    Check(check::Args),
    /// Show where a program's time goes, by BASIC line or by symbol
    Profile(profile::Args),
    /// Show one frame's timing: sync, NMI, WAIT, HALT and the length of each line
    Raster(raster::Args),
    /// Print the manual page, or write one for each command
    Manual(manual::Args),
    /// Print a script that completes zeddy's commands and options in a shell
    Completions(manual::Completions),
}

type Result<T = Status> = std::result::Result<T, Box<dyn Error>>;

/// Does what the process's arguments ask.
pub fn main() -> ExitCode {
    let status = parse().and_then(obey).unwrap_or_else(|error| {
        say(super::advice::for_error(&*error));
        Status::BadInput
    });
    ExitCode::from(status as u8)
}

fn parse() -> Result<Cli> {
    // clap takes a misspelt command for FILE, and then the word after it for a command.
    Cli::try_parse().map_err(|error| match error.get(ContextKind::InvalidSubcommand) {
        Some(word) => format!(
            "`{word}` was not expected: give just a file to play, as in `zeddy \"my game.p\"`, \
             or start with a command that --help lists"
        )
        .into(),
        None => error.exit(),
    })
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
        Some(Command::Dap) => dap::run(),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Profile(args)) => profile::run(args),
        Some(Command::Raster(args)) => raster::run(args),
        Some(Command::Manual(args)) => manual::run(args),
        Some(Command::Completions(args)) => manual::complete(args),
        Some(Command::Recover(args)) => recover::run(args),
    }
}
