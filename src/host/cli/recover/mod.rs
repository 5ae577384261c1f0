//! `zeddy recover`: programs from recordings of cassettes.

mod page;
mod results;
mod text;
mod waveform;

use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use self::results::{Results, Side};
use super::{Result, Status, print, say};
use crate::host::files::{self, Kind};
use crate::host::tapes::side_by_side;
use crate::tape::recovery::{self, Audio, Findings};

#[derive(clap::Args)]
pub struct Args {
    /// WAV, FLAC, MP3, Ogg, M4A, AIFF or CSW recordings, of up to 24 hours each
    #[arg(required = true, value_name = "AUDIO")]
    recordings: Vec<PathBuf>,

    /// The folder to write the programs in. No file there is replaced
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,

    /// Write a page that shows each side, each program and its damage
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,

    /// List every doubtful byte and flaw, and not only the first few
    #[arg(long)]
    all: bool,
}

pub fn run(args: Args) -> Result {
    files::check_outputs([(args.report.as_deref(), Kind::Report)])?;
    let (mut sides, mut refusals) = (Vec::new(), Vec::new());
    let recordings = super::wildcards::expand(&args.recordings);
    for (path, findings) in recordings.iter().zip(listen(&recordings)?) {
        match findings {
            Ok(findings) => sides.push(Side { path, findings }),
            Err(error) => refusals.push(format!("{}: {error}", path.display())),
        }
    }
    refusals.iter().for_each(say);
    let results = Results::keep(&sides, &args.out);
    print(&text::report(&results, args.all))?;
    if let Some(path) = &args.report {
        let page = page::page(&results, &refusals);
        files::write_output(path, Kind::Report, page.as_bytes())?;
    }
    Ok(match refusals.is_empty() {
        true => results.status(),
        false => Status::BadInput,
    })
}

fn open(path: &Path) -> std::result::Result<Audio<'static>, recovery::Error> {
    let file = files::open(path)?;
    match file.metadata()?.is_file() {
        true => Audio::open_seekable(file),
        false => Audio::open(file, None),
    }
}

/// Listens to the recordings side by side, under one progress bar.
fn listen(paths: &[PathBuf]) -> Result<Vec<std::result::Result<Findings, recovery::Error>>> {
    let size = |path: &PathBuf| path.metadata().map_or(0, |file| file.len());
    let style = ProgressStyle::with_template("Listening {wide_bar} {percent:>3}%, {eta} left")?;
    let bar = ProgressBar::new(paths.iter().map(size).sum()).with_style(style);
    let listen = |path: &PathBuf| {
        let (size, mut shown) = (size(path), 0);
        recovery::recover(open(path)?, side_by_side, |share| {
            let heard = (share * size as f64) as u64;
            bar.inc(heard - shown);
            shown = heard;
        })
    };
    let findings = paths.par_iter().map(listen).collect();
    bar.finish_and_clear();
    Ok(findings)
}
