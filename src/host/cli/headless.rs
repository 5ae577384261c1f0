//! Running to the end with nobody watching, and then printing the screen and writing the files.

use std::path::PathBuf;

use serde::Serialize;

use super::collector::Collector;
use super::options::MachineOptions;
use super::values::seconds_as_tstates;
use super::{Result, Status, print, say};
use crate::host::capture::{save_png, save_snapshot};
use crate::host::files::{self, Kind};
use crate::host::sound::WavRecorder;
use crate::machine::{CLOCK_HZ, View};
use crate::operator::{Operator, Outcome, TICK};
use crate::tape::Format;

/// How long a program may run before it is taken to be endless.
const TIME_OUT_SECONDS: u64 = 600;
/// A recording is held in memory until it is saved.
const MAX_WAV_SECONDS: u64 = 3600;

/// When to stop, and what to make of the result.
#[derive(clap::Args, Default)]
pub struct Output {
    /// Run exactly N emulated seconds [default: until the machine waits for a line, 600 at most]
    #[arg(long, value_name = "N", value_parser = seconds_as_tstates)]
    pub seconds: Option<u64>,

    /// Save the last television picture
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,

    /// Save the sound of the whole run
    #[arg(long, value_name = "FILE.wav", visible_alias = "sound")]
    wav: Option<PathBuf>,

    /// Fit the printer, and save its paper here [default: in the --out folder, if anything was printed]
    #[arg(long, value_name = "FILE.png")]
    pub paper: Option<PathBuf>,

    /// Take the screenshot of the whole raster, sync included
    #[arg(long, requires = "screenshot")]
    raster: bool,

    /// Save the whole machine, to go on from later
    #[arg(long, value_name = "FILE.zeddy")]
    snapshot: Option<PathBuf>,

    /// Print one JSON object: screen, report, model, ram_kb, add_ons, original_rom_advised and tstates
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary {
    screen: Vec<String>,
    report: Option<String>,
    model: String,
    ram_kb: u32,
    add_ons: Vec<&'static str>,
    original_rom_advised: bool,
    tstates: u64,
}

/// Runs the machine to its end, and prints its screen.
pub fn headless(mut operator: Operator, options: &MachineOptions, output: &Output) -> Result {
    if output.wav.is_some() && output.seconds > Some(MAX_WAV_SECONDS * CLOCK_HZ) {
        return Err(format!("--wav records {MAX_WAV_SECONDS} seconds at most").into());
    }
    files::check_outputs([
        (output.screenshot.as_deref(), Kind::Png),
        (output.paper.as_deref(), Kind::Png),
        (output.wav.as_deref(), Kind::Tape(Format::Wav)),
        (output.snapshot.as_deref(), Kind::Snapshot),
    ])?;
    let mut wav = (output.wav.as_ref()).map(|path| (path, WavRecorder::start(&mut operator)));
    let mut collector = Collector::new(&options.out, output.paper.as_deref());
    let mut collect = |operator: &mut Operator| {
        collector.collect(operator);
        wav.iter_mut().for_each(|(_, wav)| wav.hear(operator));
    };
    let out_of_time = match output.seconds {
        Some(tstates) => {
            let end = operator.machine().now() + tstates;
            while operator.machine().now() < end {
                operator.run_until(end.min((operator.machine().now() / TICK + 1) * TICK));
                collect(&mut operator);
            }
            false
        }
        None => {
            operator.run_until_idle_with(TIME_OUT_SECONDS * CLOCK_HZ, collect) == Outcome::OutOfTime
        }
    };
    // This comes first: nothing else that goes wrong may lose the paper.
    collector.finish(&mut operator);
    if output.json {
        print(&(serde_json::to_string(&summary(&operator))? + "\n"))?;
    } else {
        print(&operator.screen().to_string())?;
    }
    if let Some((path, wav)) = wav {
        let wav = wav.finish(&mut operator)?;
        files::write_output(path, Kind::Tape(Format::Wav), &wav)?;
    }
    save_files(&operator, output)?;
    if collector.has_failed {
        return Ok(Status::BadInput);
    }
    if out_of_time {
        say(format_args!(
            "still running after {TIME_OUT_SECONDS} emulated seconds; --seconds N runs for a set time"
        ));
        return Ok(Status::OutOfTime);
    }
    Ok(Status::of(&operator))
}

fn save_files(operator: &Operator, output: &Output) -> Result<()> {
    if let Some(path) = &output.screenshot {
        let view = if output.raster {
            View::Raster
        } else {
            View::Bordered
        };
        // A machine that has only just stopped has not yet shown its last screen.
        let picture = match output.seconds {
            Some(_) => operator.picture(view),
            None => operator.settled_picture(view),
        };
        save_png(&picture, path)?;
    }
    if let Some(path) = &output.snapshot {
        save_snapshot(operator, path)?;
    }
    Ok(())
}

fn summary(operator: &Operator) -> Summary {
    let machine = operator.machine();
    Summary {
        screen: operator.screen().rows().to_vec(),
        report: operator.report().map(|report| report.to_string()),
        model: machine.spec().model.to_string(),
        ram_kb: machine.spec().ram.kb(),
        add_ons: machine.spec().add_ons.names(),
        original_rom_advised: operator.is_original_rom_advised(),
        tstates: machine.now(),
    }
}
