//! `zeddy list`: the BASIC program as text.

use std::path::PathBuf;

use super::{Result, Status};
use crate::basic::{self, Dialect, Family, Options};
use crate::machine::Model;
use crate::operator::games;
use crate::tape;

#[derive(clap::Args)]
pub struct Args {
    /// A tape, listing or recording, or a built-in game
    file: PathBuf,

    /// The computer that a listing or a built-in game is for [default: from the file, else zx81]
    #[arg(long)]
    model: Option<Model>,

    /// How a listing is written: zeddy, zmakebas, zxtext2p or magazine [default: from its escapes]
    #[arg(long)]
    dialect: Option<Dialect>,

    /// Which program of the tape to list
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    program: u32,
}

pub fn run(args: Args) -> Result {
    let family: Option<Family> = args.model.map(Model::family);
    let options = Options {
        family,
        dialect: args.dialect,
        ..Options::default()
    };
    let tape = match games::tape(&args.file, family) {
        Some(tape) => tape,
        None => tape::open_with(&args.file, options)?,
    };
    let (file, number, count) = (args.file.display(), args.program, tape.programs().len());
    let program = tape.programs().get(number as usize - 1);
    let program = program
        .ok_or_else(|| format!("{file}: there is no program {number}: the tape has {count}"))?;
    let listing = basic::list(&program.image);
    super::print(&listing.text)?;
    for warning in tape.warnings().iter().chain(&listing.warnings) {
        super::say(format!("{file}: warning: {warning}"));
    }
    if count > 1 {
        super::say(format!(
            "{file}: this is program {number} of {count}; --program picks another"
        ));
    }
    Ok(Status::Fine)
}
