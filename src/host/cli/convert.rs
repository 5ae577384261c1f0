//! `zeddy convert`: a tape in another format, or through the sound card to a real machine.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};

use super::source::{Source, nth_program, report};
use super::{Result, Status, print, say};
use crate::basic::Family;
use crate::host::files::{self, Kind};
use crate::host::sound::Speaker;
use crate::host::tapes::SaveError;
use crate::tape::{self, Format, Program, Tape, Track, Unfit};

/// As near to full level as leaves room for the sound card's filter to overshoot.
const LOUDNESS: f32 = 0.94;

#[derive(clap::Args)]
pub struct Args {
    /// A tape, listing or recording, or a built-in game
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// The file to write: .p, .81, .o, .80, .p81, .tzx, .t81, .wav, .flac, .zip or .bas. A folder gets a file for each program
    #[arg(value_name = "OUT", required_unless_present = "play")]
    output: Option<PathBuf>,

    /// Play the tape through the sound card, for a real machine to LOAD
    #[arg(long)]
    play: bool,

    /// Take only this program of the tape, as `zeddy info` numbers them
    #[arg(long, value_name = "N")]
    program: Option<u32>,

    /// The name to record, for a tape of one program [default: its own, or its file's]
    #[arg(long)]
    name: Option<String>,

    /// Replace a different listing, or replace a file with what is left of a damaged tape
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    source: Source,
}

pub fn run(args: Args) -> Result {
    let source = args.source.open(&args.input)?;
    let status = report(&source, &args.input);
    let tape = chosen(source, &args)?;
    if let Some(output) = &args.output {
        if output.is_dir() || output.to_string_lossy().ends_with(std::path::is_separator) {
            split(&tape, &args.input, output)?;
        } else {
            write(&tape, output, status, args.force)?;
        }
    }
    if args.play {
        play(&tape)?;
    }
    Ok(status)
}

/// What `--program` and `--name` make of a tape.
fn chosen(mut tape: Tape, args: &Args) -> Result<Tape> {
    if let Some(number) = args.program {
        nth_program(&tape, &args.input, number)?;
        let parts = tape.parts().filter(|part| part[0].program().is_some());
        let part = parts.take(number as usize).last().unwrap_or_default();
        let holds_data = |format: Format| format.holds_data(part);
        let format = args.output.as_deref().and_then(Format::of);
        let length = if format.is_none_or(holds_data) {
            part.len()
        } else {
            1
        };
        if length < part.len() {
            say(format_args!(
                "{}: program {number} is taken without the data for its custom loader, which .tzx would hold",
                args.input.display()
            ));
        }
        tape = tape.with_tracks(part[..length].iter().cloned());
    }
    if let Some(name) = &args.name {
        if tape.programs().len() != 1 {
            return Err("--name is for a tape of one program: --program picks one".into());
        }
        let renamed = |track: &Track| match track.program() {
            Some(program) => Program::named(name, program.image.clone()).into(),
            None => track.clone(),
        };
        tape = tape.with_tracks(tape.tracks().iter().map(renamed));
    }
    Ok(tape)
}

/// Writes each program to a new file in `folder`: a plain one, or a TZX if data follows it.
fn split(tape: &Tape, input: &Path, folder: &Path) -> Result<()> {
    for part in tape.parts() {
        let part: Tape = part.iter().cloned().collect();
        let stem = match part.programs() {
            [program] if !program.name.is_empty() => program.file_stem(),
            _ => input
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
        };
        let format = Format::Tzx.or_plain(&part);
        let path = files::write_new(folder, &stem, format.extension(), &format.encode(&part)?)?;
        print(&format!("{}\n", path.display()))?;
    }
    Ok(())
}

/// `status` is that of reading the source.
fn write(tape: &Tape, output: &Path, status: Status, force: bool) -> Result<()> {
    let refuse = |cause: &str| Err(format!("cannot write {}: {cause}", output.display()).into());
    let Some(format) = Format::of(output) else {
        let is_written = |extension: &&str| {
            Format::of(&Path::new("a").with_extension(extension)).is_some_and(Format::is_written)
        };
        let extensions: Vec<_> = Format::extensions().filter(is_written).collect();
        return refuse(&format!(
            "its extension is none of .{}",
            extensions.join(", .")
        ));
    };
    files::check_output(output, Kind::Tape(format))?;
    let is_zx81 = |program: &Program| program.image.family() == Family::Zx81;
    let is_b80 = output
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("b80"));
    // The spool has no name, so Ctrl-C leaves nothing behind. It goes beside the output, since the
    // temporary folder may be held in memory.
    let beside = || tempfile::tempfile_in(std::path::absolute(output)?.with_file_name(""));
    let failed = |cause: io::Error| format!("cannot write {}: {cause}", output.display());
    let mut spool = beside()
        .or_else(|_: io::Error| tempfile::tempfile())
        .map_err(failed)?;
    let encoded = match is_b80 && tape.programs().iter().any(is_zx81) {
        true => Err(Unfit::Family(Family::Zx81)),
        false => format.encode_into(tape, BufWriter::new(&spool)),
    };
    let written = encoded.map_err(|cause| {
        let advice = match cause {
            Unfit::OneProgram(_) => "; --program N picks one, and a folder takes them all",
            Unfit::CustomLoader => "; --program N takes a program without it",
            Unfit::Listing(_) => "; `zeddy list` shows what there is",
            _ => "",
        };
        format!(
            "{}{advice}",
            SaveError::Unfit {
                path: output.into(),
                cause
            }
        )
    })?;
    written.map_err(failed)?;
    let needs_force = format == Format::Listing || status != Status::Fine;
    if needs_force && !force && would_change(output, &spool).map_err(failed)? {
        if format == Format::Listing {
            return refuse(
                "it would replace a different listing, and its comments; --force does so",
            );
        }
        say(format_args!(
            "{} is left as it is, since the source is damaged; --force replaces it",
            output.display()
        ));
        return Ok(());
    }
    spool.rewind().map_err(failed)?;
    Ok(files::copy_output(output, Kind::Tape(format), spool)?)
}

/// Whether there is a file at `path` with something in it other than what `new` has.
fn would_change(path: &Path, mut new: &File) -> io::Result<bool> {
    if !fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0) {
        return Ok(false);
    }
    new.rewind()?;
    let bytes = |file| BufReader::new(file).bytes().map_while(io::Result::ok);
    let old = File::open(path)?;
    Ok(bytes(&old).ne(bytes(new)))
}

fn play(tape: &Tape) -> Result<()> {
    let mut speaker = Speaker::open().ok_or("there is no sound device to play the tape through")?;
    let seconds: f64 = tape.tracks().iter().map(Track::seconds).sum();
    say("playing: set the volume high, and enter LOAD on the machine within five seconds");
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} s")?;
    let bar = ProgressBar::new(seconds.ceil() as u64).with_style(style);
    let samples = tape::samples(tape, speaker.rate()).map(|level| f32::from(level) * LOUDNESS);
    let is_whole = speaker.play_all(samples, || bar.inc(1));
    bar.finish_and_clear();
    Ok(is_whole
        .then_some(())
        .ok_or("the sound device stopped before the tape had ended")?)
}
