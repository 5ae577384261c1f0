//! `--script`: a script brings the machine to where a tool is to do its work.

use std::path::{Path, PathBuf};

use super::machine_line::MachineLine;
use super::options::MachineOptions;
use super::tool_files::ToolFiles;
use super::{Result, say};
use crate::debug::{Script, ScriptLine, Symbols};
use crate::host::files;
use crate::host::launch::Launch;
use crate::host::settings::Settings;
use crate::machine::AddOns;
use crate::operator::{LoadMode, Operator, Start};

#[derive(clap::Args, Clone, Default)]
pub struct ScriptOption {
    /// Go through this script first, and work from where it ends, or on its part from `begin` to `end`
    #[arg(long, value_name = "FILE.zxtest", help_heading = "Loading and typing")]
    script: Option<PathBuf>,
}

/// A machine that is ready for a tool.
pub struct Scene {
    pub operator: Operator,
    pub symbols: Symbols,
    /// The T-states of the script's marked part, whose keys will come by themselves.
    pub part: Option<u64>,
}

impl ScriptOption {
    /// Goes through the script, if there is one, on its first machine as `options` change it.
    pub fn follow(
        &self,
        options: &MachineOptions,
        symbol_files: &[String],
    ) -> Result<Option<Scene>> {
        let Some(path) = &self.script else {
            return Ok(None);
        };
        let text = files::read_text(path, "a script")?;
        let script = Script::parse(&path.display().to_string(), &text)?;
        let folder = ToolFiles::beside(path);
        let asked = options.launch(&Settings::default(), 0)?;
        let mut launch = first_machine(&script, &folder)?;
        change(&mut launch, asked.clone());
        launch.config.seed = options.seed.unwrap_or(launch.config.seed);
        let mut operator = launch.operator()?;
        let program = launch.file.as_deref();
        let mut symbols = folder.symbols(&operator, program, &script.symbol_files)?;
        for name in symbol_files {
            symbols.read(name, &ToolFiles::default())?;
        }
        let part = script.prepare(&mut operator, &symbols, &folder, &mut |doubt| say(doubt))?;
        for line in &asked.lines {
            operator.type_line(line)?;
        }
        Ok(Some(Scene {
            operator,
            symbols,
            part,
        }))
    }
}

/// The script's first machine, just switched on.
pub fn switch_on(script: &Script, folder: &ToolFiles) -> Result<Operator> {
    Ok(first_machine(script, folder)?.operator()?)
}

/// The user's settings play no part, so that a script does the same everywhere.
fn first_machine(script: &Script, folder: &ToolFiles) -> Result<Launch> {
    let line = script.machines.first();
    let words = line.map_or("", ScriptLine::arguments);
    MachineLine::parse(words, script.program.as_deref(), &folder.0)
        .and_then(|machine| machine.options.launch(&Settings::default(), 0))
        .map_err(|cause| match line {
            Some(line) => script.at(line, &cause.to_string()).into(),
            None => format!("{}: {cause}", script.name).into(),
        })
}

/// Puts what the command line has `asked` for in the place of the script's choice.
fn change(launch: &mut Launch, asked: Launch) {
    let (own, other) = (&mut launch.config, asked.config);
    own.model = other.model.or(own.model);
    own.ram = other.ram.or(own.ram);
    own.hz = other.hz.or(own.hz);
    own.rom = other.rom.or(own.rom.take());
    own.dialect = other.dialect.or(own.dialect);
    if other.load != LoadMode::default() {
        own.load = other.load;
    }
    if other.start != Start::default() {
        own.start = other.start;
    }
    // --paper fits the printer, and must not take away the script's other add-ons.
    let printer = own.add_ons.printer || other.add_ons.printer;
    if (AddOns {
        printer: false,
        ..other.add_ons
    }) != AddOns::default()
    {
        own.add_ons = other.add_ons;
    }
    own.add_ons.printer = printer;
    launch.file = asked.file.or(launch.file.take());
    launch.record = asked.record.or(launch.record);
    if asked.out != Path::new(".") {
        launch.out = asked.out;
    }
}
