//! What the user has asked for. Whatever is left open is settled from the file.

use strum::{EnumString, VariantNames};

use super::{Colours, Rom, stored};
use crate::basic::{Dialect, Family};
use crate::machine::{AddOn, AddOns, Hz, Model, Ram, Standby};
use crate::stored::store;

/// How to set a machine up. The default is a stock ZX81, or whatever a file needs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Config {
    /// The computer.
    pub model: Option<Model>,
    /// Exactly this memory. Left open, a program gets what it turns out to need.
    pub ram: Option<Ram>,
    /// The television's frame rate.
    pub hz: Option<Hz>,
    /// Hardware to fit from the start.
    pub add_ons: AddOns,
    /// A ROM that must be used.
    pub rom: Option<Rom>,
    /// ROMs to use in place of the built-in ones, on the models that they fit.
    pub own_roms: Vec<Rom>,
    /// A cartridge of up to 24K, or the ROM of a dk'tronics, G007, Memotech or Quicksilva board.
    pub extra_rom: Option<Vec<u8>>,
    /// Colours for the characters. Left open, they come from a `.col` file beside the opened one.
    pub colours: Option<Colours>,
    /// How a listing is written. It matters only while the file is opened.
    pub dialect: Option<Dialect>,
    /// The program of the tape to start, counted from 1. It too matters only while the file is opened.
    pub program: Option<u32>,
    /// How LOAD gets its bytes.
    pub load: LoadMode,
    /// What to do once the file has loaded.
    pub start: Start,
    /// The random seed, for what RAM holds at power-on, and the count in FRAMES at the start.
    pub seed: u64,
}

/// How the ROM's LOAD gets a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantNames)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum LoadMode {
    /// It is copied into memory.
    #[default]
    Instant,
    /// It is played as pulses.
    Real,
}

/// What follows the first LOAD.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
    /// The command that starts the program and keeps its saved data, if it needs one.
    #[default]
    Auto,
    /// Nothing, even if the program was saved to start itself.
    No,
    /// GOTO this line.
    Line(u16),
}

store!(struct Config as stored::Config {
    model, ram, hz, add_ons, rom, own_roms, load, start, seed, extra_rom, colours;
    default dialect, program
});
store!(enum LoadMode as stored::LoadMode { Instant, Real });
store!(enum Start as stored::Start { Auto, No, Line(number) });

impl Config {
    /// The add-ons to run a program with. It is given what it uses, except that a stated size of
    /// memory stays as it is, and 1K stands for the stock machine.
    pub(super) fn add_ons_for(&self, ram: Ram, may_grow: bool) -> AddOns {
        if self.ram == Some(Ram::K1) {
            return self.add_ons;
        }
        let devices = [
            AddOn::Chroma,
            AddOn::ZonX,
            AddOn::QsSound,
            AddOn::Printer,
            AddOn::Kempston,
            AddOn::Zebra,
            AddOn::Zxpand,
        ];
        let memory = [AddOn::LowRam, AddOn::QsCharacters]
            .into_iter()
            .chain(may_grow.then_some(AddOn::HighRam));
        AddOns {
            // A program never asks for these two. They can harm only a display file above 8000h.
            wrx: true,
            m1not: self.add_ons.m1not || ram > Ram::K16,
            standby: Standby::of(memory.filter(|_| self.ram.is_none()).chain(devices)),
            ..self.add_ons
        }
    }
}

impl Model {
    /// The BASIC in its ROM.
    pub fn family(self) -> Family {
        if self == Self::Zx80 {
            Family::Zx80
        } else {
            Family::Zx81
        }
    }

    /// The computer that a BASIC was written for.
    pub fn of(family: Family) -> Self {
        match family {
            Family::Zx81 => Self::Zx81,
            Family::Zx80 => Self::Zx80,
        }
    }
}
