//! From a tape to a running program: the machine to choose, LOAD, and the command that starts it.

use std::path::Path;

use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::growth::Growth;
use super::loading::Cassette;
use super::sysvars::{D_FILE, NXTLIN, RAMTOP};
use super::typist::Job;
use super::{Config, Error, Notice, Operator, Rom, Start, games};
use crate::basic::{Family, Image, Names, Options};
use crate::machine::{Machine, Model, RAM_START, Ram, Spec, Usage};
use crate::tape::{self, Shelf, Tape, Track};

/// The ROMs look for RAM no higher than this.
pub(super) const USUAL_RAMTOP: usize = 0x8000;
/// What LOAD needs between a program and RAMTOP, for its own stack.
const LOAD_STACK: usize = 8;
/// What a program needs there to have a chance of running.
const RUNNING_ROOM: usize = 256;

/// How far the program being launched has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Stage {
    /// RAMTOP is to be raised at the first prompt.
    Cramped,
    Booting,
    Loading,
    /// It is in memory, and waits for a command to start it.
    Loaded,
    /// That command is being typed.
    Starting,
    /// It has been left to itself, or there never was one.
    Done,
}

fn end_of(image: &Image) -> usize {
    usize::from(image.origin()) + image.bytes().len()
}

pub(super) fn passes_usual_ramtop(image: &Image) -> bool {
    end_of(image) + RUNNING_ROOM > USUAL_RAMTOP
}

/// The memory for the first of `tracks`, and for the parts that it goes on to load.
pub(crate) fn ram_for(tracks: &[Track]) -> Ram {
    let mut kb = 1;
    for (index, track) in tracks.iter().enumerate() {
        let Some(program) = track.program() else {
            // There is no telling where a custom loader will put its bytes.
            return Ram::holding(kb).max(Ram::K16);
        };
        kb = kb.max(program.image.ram_kb().into());
        let is_followed_by_data = tracks
            .get(index + 1)
            .is_some_and(|next| next.program().is_none());
        let is_loader = program.image.autostarts() && program.loads().next().is_some();
        if !is_loader && !is_followed_by_data {
            break;
        }
    }
    Ram::holding(kb)
}

impl Operator {
    /// Switches on a machine with no tape.
    pub fn power_on(config: Config) -> Self {
        Self::set_up(config, Tape::default())
    }

    /// Switches on the machine that a file needs, to load and start it. `file` is a tape, a
    /// listing, a recording or a snapshot, or the name of a built-in game.
    pub fn open(config: Config, file: impl AsRef<Path>) -> Result<Self, Error> {
        let path = file.as_ref();
        if let Some(restored) = super::snapshot::open(&config, path) {
            return restored;
        }
        let family = config.model.map(Model::family);
        let tape = match games::tape(path, family) {
            Some(tape) => tape,
            None => tape::open_with(
                path,
                Options {
                    family,
                    dialect: config.dialect,
                    ..Options::default()
                },
            )?,
        };
        let mut operator = Self::with_tape(config, tape).map_err(|cause| match cause {
            Error::RomDoesNotFit { .. } => cause,
            _ => Error::InFile {
                path: path.to_owned(),
                cause: cause.into(),
            },
        })?;
        if path.is_file() {
            operator.cassette.shelf = Shelf::beside(path);
        }
        Ok(operator)
    }

    /// Switches on the machine that the first program on `tape` needs, to load and start it.
    pub fn with_tape(config: Config, tape: Tape) -> Result<Self, Error> {
        let operator = Self::set_up(config, tape);
        let Spec { model, ram, .. } = operator.machine.spec();
        if let Some(image) = operator.first_program() {
            if image.family() != model.family() {
                return Err(Error::WrongModel {
                    family: image.family(),
                    model,
                });
            }
            if end_of(image) + LOAD_STACK > ram.top() as usize {
                return Err(Error::TooLittleRam {
                    bytes: image.bytes().len(),
                    ram,
                });
            }
        }
        let rom = &operator.rom;
        if !rom.fits(model) {
            return Err(Error::RomDoesNotFit {
                name: rom.name().into(),
                size: rom.bytes().len(),
                model,
            });
        }
        Ok(operator)
    }

    fn set_up(config: Config, tape: Tape) -> Self {
        let image = tape.programs().first().map(|program| &program.image);
        let has_tape = !tape.tracks().is_empty();
        let model = config
            .model
            .unwrap_or(Model::of(image.map_or(Family::Zx81, Image::family)));
        let needed = ram_for(tape.tracks());
        let spec = Spec {
            model,
            ram: config.ram.unwrap_or(needed.max(model.stock_ram())),
            hz: config.hz.unwrap_or(model.stock_hz()),
            add_ons: config.add_ons_for(has_tape),
        };
        let own = config.own_roms.iter().find(|rom| rom.fits(model));
        let rom = config
            .rom
            .as_ref()
            .or(own)
            .unwrap_or_else(|| Rom::built_in(model.family()))
            .clone();
        let mut rng = Pcg32::seed_from_u64(config.seed);
        let mut operator = Self {
            machine: switch_on(spec, &rom, &mut rng),
            stage: Stage::Done,
            growth: Growth::new(config.ram.is_none() && has_tape),
            notices: tape
                .warnings()
                .iter()
                .cloned()
                .map(Notice::Warning)
                .collect(),
            cassette: Cassette::new(tape),
            saving: Default::default(),
            editor: Default::default(),
            typist: Default::default(),
            pacing: Default::default(),
            stops: Default::default(),
            next_tick: 0,
            elapsed: 0,
            needs_original: false,
            config,
            rom,
            rng,
        };
        operator.typist.names = operator.first_program().map(Names::of).unwrap_or_default();
        operator.begin_launch(false);
        operator
    }

    /// Switches off, and starts the tape again on another machine. What is still to be typed stays.
    pub(super) fn relaunch(&mut self, spec: Spec, raise_ramtop: bool) {
        self.rng = Pcg32::seed_from_u64(self.config.seed);
        self.elapsed += self.machine.now();
        self.machine = switch_on(spec, &self.rom, &mut self.rng);
        self.cassette.start_again();
        self.saving.start_again();
        self.editor = Default::default();
        self.pacing = Default::default();
        self.typist.start_again();
        self.stops.disarm();
        self.next_tick = 0;
        self.begin_launch(raise_ramtop);
    }

    fn begin_launch(&mut self, raise_ramtop: bool) {
        let can_raise = self.machine.spec().ram > Ram::K16 && self.family() == Family::Zx81;
        self.stage = match self.first_program() {
            _ if self.cassette.launched.at_end() => Stage::Done,
            image if can_raise && (raise_ramtop || image.is_some_and(passes_usual_ramtop)) => {
                Stage::Cramped
            }
            _ => Stage::Booting,
        };
    }

    fn first_program(&self) -> Option<&Image> {
        let mut tracks = self.cassette.launched.ahead().iter();
        Some(&tracks.find_map(Track::program)?.image)
    }

    /// The user has asked for the program under the head, and it takes the place of the one that
    /// was launched: starting again now means loading this one, and giving it no command.
    pub(super) fn adopt_program_under_head(&mut self) {
        self.cassette.launched = self.deck().clone();
        self.cassette.is_adopted = true;
    }

    fn start(&self) -> Start {
        if self.cassette.is_adopted {
            Start::Auto
        } else {
            self.config.start
        }
    }

    /// Whether the operator is still loading and starting the file.
    pub fn is_launching(&self) -> bool {
        self.stage != Stage::Done
    }

    /// The machine has started to wait for a key.
    pub(super) fn continue_launch(&mut self) {
        if self.typist.is_mid_line() {
            return;
        }
        if self.stage == Stage::Loading {
            // The ROM came back by a way that is not watched.
            self.program_has_loaded();
        }
        let (command, next) = match self.stage {
            Stage::Cramped => {
                let top = self.machine.spec().ram.top().min(0xFFFF) as u16;
                self.machine.poke_all(RAMTOP, &top.to_le_bytes());
                ("NEW".into(), Stage::Booting)
            }
            Stage::Booting if self.family() == Family::Zx81 => ("LOAD \"\"".into(), Stage::Loading),
            Stage::Booting => ("LOAD".into(), Stage::Loading),
            Stage::Loaded => {
                // A person takes a while to type the command, and RAND starts from that time.
                let frames: u16 = self.rng.random::<u16>() | 0x8000;
                self.machine
                    .poke_all(self.sysvars().frames, &frames.to_le_bytes());
                let Some(command) = self.start_command() else {
                    return self.stage = Stage::Done;
                };
                self.tell(Notice::Started(command.clone()));
                (command, Stage::Starting)
            }
            _ => return,
        };
        self.typist.jobs.push_front(Job::Line(command));
        self.stage = next;
    }

    /// NEWLINE has been taken on one of the launch's own commands.
    pub(super) fn launch_command_entered(&mut self) {
        match self.stage {
            Stage::Loading if self.rom.profile.is_none() => self.expect_loading(),
            Stage::Starting => self.stage = Stage::Done,
            _ => {}
        }
    }

    pub(super) fn program_has_loaded(&mut self) {
        if self.stage != Stage::Loading {
            return;
        }
        self.forget_usage();
        let autostarts = self.first_program().is_some_and(Image::autostarts);
        self.stage = if autostarts && self.start() == Start::Auto {
            Stage::Done
        } else {
            Stage::Loaded
        };
        if autostarts && self.stage == Stage::Loaded {
            let no_line = self.machine.peek_word(D_FILE);
            self.machine.poke_all(NXTLIN, &no_line.to_le_bytes());
        }
    }

    /// A ZX80 has no way to start a program from tape, but some get their listing run as code when
    /// it is first displayed. This catches the forms of that trick that cannot be told beforehand.
    pub(super) fn notice_self_start(&mut self) {
        if self.family() != Family::Zx80 || !matches!(self.stage, Stage::Loaded | Stage::Starting) {
            return;
        }
        let is_in_ram = (RAM_START..USUAL_RAMTOP as u16).contains(&self.machine.cpu().pc);
        let usage = self.machine.usage();
        if is_in_ram || !usage.rom_entries.is_empty() || usage.wants_ram_pack() {
            if self.stage == Stage::Starting {
                self.typist.start_again();
                self.typist.jobs.pop_front();
                self.notices
                    .retain(|notice| !matches!(notice, Notice::Started(_)));
            }
            (self.stage, self.editor.waiting) = (Stage::Done, None);
            self.drive_matrix();
        }
    }

    /// Start-up wrote all over the mirrors to find the top of RAM, and that is not the program's doing.
    pub(super) fn forget_usage(&mut self) {
        *self.machine.usage() = Usage::default();
    }

    fn start_command(&self) -> Option<String> {
        match (self.start(), self.family()) {
            _ if self.cassette.is_adopted => None,
            (Start::Auto, _) => self.first_program()?.start_command(),
            (Start::No, _) => None,
            (Start::Line(line), Family::Zx81) => Some(format!("GOTO {line}")),
            (Start::Line(line), Family::Zx80) => Some(format!("GO TO {line}")),
        }
    }
}

/// A machine whose RAM at 4000h-7FFFh holds what it happens to.
fn switch_on(spec: Spec, rom: &Rom, rng: &mut Pcg32) -> Machine {
    let mut machine = Machine::new(spec, rom.bytes());
    machine.listen_to_mic(true);
    let mut noise = vec![0; spec.ram.kb().min(16) as usize * 1024];
    rng.fill_bytes(&mut noise);
    machine.poke_all(RAM_START, &noise);
    machine
}
