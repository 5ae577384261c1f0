//! `zeddy info`: what is on each tape of a collection, and what machine it needs.

mod catalogue;
mod text;

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use self::catalogue::{Catalogue, Entry};
use super::source::Source;
use super::{Result, Status, print, say};
use crate::tape::Format;

#[derive(clap::Args)]
pub struct Args {
    /// Tapes, listings or recordings, folders of them, or built-in games
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Describe only this program of each tape
    #[arg(long, value_name = "N")]
    program: Option<u32>,

    /// Print one JSON object: files, each with its programs, and duplicates
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: Source,
}

pub fn run(args: Args) -> Result {
    let mut status = Status::Fine;
    let mut files = Vec::new();
    for named in &super::wildcards::expand(&args.files) {
        if !named.is_dir() {
            files.push((named.clone(), true));
            continue;
        }
        for found in tapes_in(named) {
            match found {
                Ok(file) => files.push((file, false)),
                Err(error) => {
                    say(error);
                    status = Status::BadInput;
                }
            }
        }
    }
    let read = |(file, is_named): &(PathBuf, bool)| {
        Entry::read(file, *is_named, &args.source, args.program)
    };
    let catalogue = Catalogue::of(files.par_iter().with_max_len(1).filter_map(read).collect());
    (catalogue.files.iter().flat_map(|entry| &entry.error)).for_each(say);
    if args.json {
        print(&(json(&catalogue)? + "\n"))?;
    } else if catalogue.files.is_empty() {
        say("there is no tape, listing or recording there");
    } else {
        print(&text::describe(&catalogue))?;
    }
    let statuses = catalogue.files.iter().map(|entry| entry.status);
    Ok(statuses.fold(status, Status::max))
}

/// JSON may hold DEL and the C1 controls as they are, but a terminal must not get them.
fn json(catalogue: &Catalogue) -> Result<String> {
    let escape = |character: char| match character.is_control() {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.into(),
    };
    Ok(serde_json::to_string(catalogue)?
        .chars()
        .map(escape)
        .collect())
}

/// The files in `folder` and below that have a tape's extension, in order. Hidden ones are passed over.
fn tapes_in(folder: &Path) -> impl Iterator<Item = walkdir::Result<PathBuf>> {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    let paths = (walk.filter_entry(is_shown)).map(|entry| Ok(entry?.into_path()));
    let is_tape = |path: &PathBuf| Format::of(path).is_some() && path.is_file();
    paths.filter(move |path| path.as_ref().map_or(true, is_tape))
}
