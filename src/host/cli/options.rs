//! The options that say which machine to switch on and what to load and type.

use std::path::PathBuf;

use super::Result;
use super::values::named;
use crate::basic::Dialect;
use crate::host::launch::Launch;
use crate::host::settings::Settings;
use crate::machine::{Hz, Model, Ram};
use crate::operator::{Config, LoadMode, Operator, RecordAs, Rom, Start};

#[derive(clap::Args, Clone)]
pub struct MachineOptions {
    /// A tape, listing, recording or snapshot, or a built-in game: iching, iching-16k, logarithm, rabbit, rabbit-16k
    pub file: Option<PathBuf>,

    /// The computer [default: from the file, else zx81]
    #[arg(long, help_heading = "Machine", value_parser = named::<Model>())]
    pub model: Option<Model>,

    /// Exactly this memory [default: from the file, else 1k]
    #[arg(long, value_name = "SIZE", help_heading = "Machine", value_parser = named::<Ram>())]
    pub ram: Option<Ram>,

    /// A ROM image to use in place of the built-in one
    #[arg(long, value_name = "FILE", help_heading = "Machine")]
    pub rom: Option<PathBuf>,

    /// The television's frame rate [default: the model's]
    #[arg(long, help_heading = "Machine", value_parser = named::<Hz>())]
    pub hz: Option<Hz>,

    /// The random seed, for memory at power-on and for RAND [default: random in play, else 0]
    #[arg(long, value_name = "N", help_heading = "Machine")]
    pub seed: Option<u64>,

    /// How a listing is written [default: from its escapes]
    #[arg(long, requires = "file", help_heading = "Loading and typing", value_parser = named::<Dialect>())]
    pub dialect: Option<Dialect>,

    /// Start this program of the tape, as `zeddy info` numbers them [default: the first]
    #[arg(
        long,
        value_name = "N",
        requires = "file",
        help_heading = "Loading and typing"
    )]
    pub program: Option<u32>,

    /// Load at once, or play the tape's pulses into the ROM's loader
    #[arg(long, value_name = "HOW", default_value = "instant")]
    #[arg(value_parser = named::<LoadMode>(), help_heading = "Loading and typing")]
    pub load: LoadMode,

    /// Load the program, but do not start it
    #[arg(long, requires = "file", help_heading = "Loading and typing")]
    pub no_run: bool,

    /// Start the program with GOTO LINE
    #[arg(
        long,
        value_name = "LINE",
        requires = "file",
        conflicts_with = "no_run"
    )]
    #[arg(value_parser = clap::value_parser!(u16).range(..=9999))]
    #[arg(help_heading = "Loading and typing")]
    pub start: Option<u16>,

    /// Type this when the machine next waits for a command, a program line or an INPUT (repeatable)
    #[arg(long = "type", value_name = "LINE", allow_hyphen_values = true)]
    #[arg(help_heading = "Loading and typing")]
    pub lines: Vec<String>,

    /// The folder for what is saved: programs, pictures, snapshots and the printer's paper
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub out: PathBuf,

    /// Save all cassette output in this format, even what does not look like data, such as a tune
    #[arg(long, value_name = "FORMAT")]
    #[arg(value_parser = named::<RecordAs>())]
    pub record: Option<RecordAs>,

    /// Ignore the settings file, and so any ROMs that it names
    #[arg(long)]
    pub no_settings: bool,

    #[command(flatten)]
    pub hardware: super::hardware::HardwareOptions,
}

impl MachineOptions {
    /// Switches the machine on, with the file opened and the lines queued.
    pub fn operator(&self, default_seed: u64) -> Result<Operator> {
        Ok(self.launch(&self.settings()?, default_seed)?.operator()?)
    }

    pub fn settings(&self) -> Result<Settings> {
        Ok(if self.no_settings {
            Settings::default()
        } else {
            Settings::load()?
        })
    }

    pub fn launch(&self, settings: &Settings, default_seed: u64) -> Result<Launch> {
        let own_rom = |path| {
            Rom::open(path).map_err(|error| format!("{error} (it is named in settings.toml)"))
        };
        let config = Config {
            model: self.model,
            ram: self.ram,
            rom: self.rom.as_deref().map(Rom::open).transpose()?,
            own_roms: settings
                .roms()
                .map(own_rom)
                .collect::<std::result::Result<_, _>>()?,
            hz: self.hz,
            dialect: self.dialect,
            program: self.program,
            load: self.load,
            start: match self.start {
                Some(line) => Start::Line(line),
                None if self.no_run => Start::No,
                None => Start::Auto,
            },
            seed: self.seed.unwrap_or(default_seed),
            add_ons: self.hardware.add_ons(),
            extra_rom: self.hardware.extra_rom()?,
            colours: self.hardware.colours()?,
        };
        Ok(Launch {
            config,
            file: self.file.clone(),
            lines: self.lines.clone(),
            out: self.out.clone(),
            record: self.record,
        })
    }
}
