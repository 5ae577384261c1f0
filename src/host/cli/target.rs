//! The program that a developer tool studies.

use super::Result;
use super::options::MachineOptions;
use super::scripted::{Scene, ScriptOption};
use super::tool_files::ToolFiles;
use crate::debug::{Symbols, finish_launch};
use crate::operator::Operator;

/// A program to study, and the names in it.
#[derive(clap::Args)]
pub struct Target {
    #[command(flatten)]
    pub machine: MachineOptions,
    #[command(flatten)]
    script: ScriptOption,

    /// A symbol or line file of pasmo, sjasmplus, z88dk or EightyOne (repeatable) [default: those beside FILE]
    #[arg(long, value_name = "FILE")]
    symbols: Vec<String>,
}

impl Target {
    /// The machine at the moment when the program has loaded and is about to start, or where
    /// a script leaves it.
    pub fn open(&self) -> Result<(Operator, Symbols)> {
        self.scene().map(|scene| (scene.operator, scene.symbols))
    }

    /// The same, with the length of a script's marked part.
    pub fn scene(&self) -> Result<Scene> {
        if let Some(scene) = self.script.follow(&self.machine, &self.symbols)? {
            return Ok(scene);
        }
        let mut operator = self.machine.operator(0)?;
        let symbols =
            ToolFiles::default().symbols(&operator, self.machine.file.as_deref(), &self.symbols)?;
        finish_launch(&mut operator)?;
        Ok(Scene {
            operator,
            symbols,
            part: None,
        })
    }
}
