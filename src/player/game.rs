//! What is being played, and how to get from it to another file or another machine.

use std::path::{Path, PathBuf};

use super::status::model_name;
use crate::basic::{Image, Options, compile};
use crate::machine::{Model, Ram};
use crate::operator::games::BuiltInGame;
use crate::operator::{Config, Error, LoadMode, Operator, Start, snapshot};
use crate::tape::{Program, Tape, split_version};

/// The bytes that the stack, the line being typed and its picture need beside a program.
const EDITING_ROOM: usize = 160;

/// What the user asked to be run, kept so that it can be run again.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The machine.
    pub config: Config,
    /// A file or a built-in game.
    pub file: Option<PathBuf>,
    /// Lines to type once it has started.
    pub lines: Vec<String>,
}

impl Source {
    /// The file's name without its folder or extension.
    pub fn name(&self) -> Option<String> {
        Some(self.file.as_ref()?.file_stem()?.to_string_lossy().into())
    }

    /// The name to save things under.
    pub fn stem(&self) -> String {
        self.name().unwrap_or("zeddy".into())
    }

    /// Where to look first for another file.
    pub fn folder(&self) -> PathBuf {
        let beside = self.file.as_deref().and_then(Path::parent);
        beside
            .filter(|folder| *folder != "")
            .unwrap_or(".".as_ref())
            .into()
    }

    /// Whether its program, if it gets one, is the user's own: there is no file, or only a snapshot.
    fn has_no_tape(&self) -> bool {
        self.file.as_ref().is_none_or(|file| {
            file.extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case(snapshot::EXTENSION))
        })
    }

    fn on(&self, model: Model, ram: Option<Ram>) -> Self {
        let mut source = self.clone();
        (source.config.model, source.config.ram) = (Some(model), ram);
        source
    }
}

/// The machine and where its program came from: all that Undo brings back.
#[derive(Clone)]
pub(super) struct Game {
    pub operator: Operator,
    pub source: Source,
    /// Whether the program has lines that were typed here.
    pub is_edited: bool,
    /// The program that was picked from a tape's list, if one was.
    pub chosen: Option<Chosen>,
}

/// One program of a tape.
#[derive(Clone)]
pub(super) struct Chosen {
    tape: Tape,
    index: usize,
}

impl Chosen {
    /// The tape as a loop that starts at the program, since a machine launches a tape's first.
    fn wound(&self) -> Tape {
        let wound = self.tape.clone().starting_at(Some(self.index as u32 + 1));
        wound
            .as_ref()
            .unwrap_or(&self.tape)
            .tracks()
            .iter()
            .cloned()
            .collect()
    }
}

/// How to get to another game: it is ready, or its file must be opened.
pub(super) enum Change {
    /// This one, with any news of it.
    To(Box<Game>, Option<String>),
    /// The front end must open a file.
    Ask(Box<Opening>),
}

/// A file to be opened, with what to try if it does not run on the first machine.
#[derive(Clone, Debug)]
pub struct Opening {
    file: PathBuf,
    source: Source,
    is_edited: bool,
    fallback: Fallback,
}

#[derive(Clone, Copy, Debug)]
enum Fallback {
    None,
    /// The model that the file is for.
    AnyModel,
    /// This model, with no program.
    Empty(Model),
}

impl Opening {
    /// The file.
    pub fn file(&self) -> &Path {
        &self.file
    }

    pub(super) fn open(
        self,
        present: &Game,
        switch_on: impl Fn(Config, &Path) -> Result<Operator, Error>,
    ) -> Result<Change, Error> {
        let mut source = self.source;
        let mut operator = match (switch_on(source.config.clone(), &self.file), self.fallback) {
            (Err(_), Fallback::AnyModel) => {
                source.config.model = None;
                switch_on(source.config.clone(), &self.file)?
            }
            (Err(_), Fallback::Empty(model)) => {
                return Ok(present.switch_on(model, source.config.ram));
            }
            (opened, _) => opened?,
        };
        source
            .lines
            .iter()
            .try_for_each(|line| operator.type_line(line))?;
        let is_edited = self.is_edited || source.has_no_tape();
        Ok(Change::To(
            Box::new(Game {
                operator,
                source,
                is_edited,
                chosen: None,
            }),
            None,
        ))
    }
}

impl Game {
    pub fn first(operator: Operator, mut source: Source) -> Self {
        // From here on the model can change, and the user's ROM goes with the models that it fits.
        source.config.own_roms.splice(..0, source.config.rom.take());
        Self {
            operator,
            is_edited: source.has_no_tape(),
            chosen: None,
            source,
        }
    }

    /// Opens a file on this model if it runs there, and otherwise on its own.
    pub fn open(&self, file: PathBuf, is_edited: bool) -> Change {
        let mut source = self.source.on(self.operator.machine().spec().model, None);
        source.config.start = if is_edited { Start::No } else { Start::Auto };
        source.config.program = None;
        (source.config.dialect, source.file, source.lines) = (None, Some(file.clone()), Vec::new());
        let fallback = Fallback::AnyModel;
        Change::Ask(Box::new(Opening {
            file,
            source,
            is_edited,
            fallback,
        }))
    }

    pub fn restart(&self) -> Result<Change, Error> {
        match &self.chosen {
            Some(chosen) => Self::launch(self.source.clone(), chosen.clone()),
            None => Ok(self.start(self.source.clone(), Fallback::None)),
        }
    }

    /// The tape in the player, in its own order.
    pub fn tape(&self) -> &Tape {
        let playing = self.operator.deck().tape();
        let chosen = (self.chosen.as_ref()).filter(|chosen| chosen.wound() == *playing);
        chosen.map_or(playing, |chosen| &chosen.tape)
    }

    /// Starts a program of that tape, on this model if it runs there.
    pub fn load_program(&self, index: usize) -> Result<Change, Box<dyn std::error::Error>> {
        let tape = self.tape().clone();
        let program = tape.programs().get(index);
        let family = program
            .ok_or("the tape has no such program")?
            .image
            .family();
        let model = Some(self.operator.machine().spec().model).filter(|it| it.family() == family);
        let mut source = self.source.on(model.unwrap_or(Model::of(family)), None);
        (source.config.start, source.lines) = (Start::Auto, Vec::new());
        Ok(Self::launch(source, Chosen { tape, index })?)
    }

    fn launch(source: Source, chosen: Chosen) -> Result<Change, Error> {
        let game = Self {
            operator: Operator::with_tape(source.config.clone(), chosen.wound())?,
            source,
            is_edited: false,
            chosen: Some(chosen),
        };
        Ok(Change::To(Box::new(game), None))
    }

    /// The built-in game that was loaded, unless it has been edited.
    pub fn built_in(&self) -> Option<&'static BuiltInGame> {
        BuiltInGame::of(self.operator.launched().filter(|_| !self.is_edited)?)
    }

    fn start(&self, source: Source, fallback: Fallback) -> Change {
        let Some(file) = source.file.clone() else {
            let model = source
                .config
                .model
                .unwrap_or(self.operator.machine().spec().model);
            return self.switch_on(model, source.config.ram);
        };
        Change::Ask(Box::new(Opening {
            file,
            source,
            is_edited: false,
            fallback,
        }))
    }

    /// Switches off and on again. The tape stays in the player.
    pub fn switch_on(&self, model: Model, ram: Option<Ram>) -> Change {
        let mut operator = Operator::power_on(self.source.on(model, ram).config);
        operator.insert_tape(self.operator.deck().tape().clone());
        let source = self.source.on(model, self.source.config.ram);
        let news = format!(
            "the {} has started afresh; Ctrl+Z undoes that",
            model_name(model)
        );
        let is_edited = source.has_no_tape();
        Change::To(
            Box::new(Self {
                operator,
                source,
                is_edited,
                chosen: self.chosen.clone(),
            }),
            Some(news),
        )
    }

    /// Changes the machine under the program: a file starts again, and what was typed is carried over.
    pub fn refit(&self, model: Model, ram: Option<Ram>) -> Result<Change, Error> {
        let is_same_basic = model.family() == self.operator.family();
        // Until BASIC has started, the RAM holds only noise, which can look like a program.
        let image = match self.operator.is_launching() || self.operator.clock() == 0 {
            true => self.operator.launched().cloned(),
            false => self.operator.image(),
        };
        let is_empty = image
            .as_ref()
            .is_some_and(|image| image.program().is_empty());
        let is_running_file = !(self.is_edited || is_empty && self.operator.is_idle());
        if is_running_file {
            if let Some(chosen) = self.chosen.clone().filter(|_| is_same_basic) {
                return Self::launch(self.source.on(model, ram), chosen);
            }
            let fallback = if is_same_basic {
                Fallback::None
            } else {
                Fallback::Empty(model)
            };
            return Ok(self.start(self.source.on(model, ram), fallback));
        }
        let ram = ram.unwrap_or(self.operator.machine().spec().ram.max(model.stock_ram()));
        let Some(image) = image.filter(|_| is_same_basic && !is_empty) else {
            return Ok(self.switch_on(model, Some(ram)));
        };
        let mut config = self.source.on(model, Some(ram)).config;
        (config.start, config.load) = (Start::No, LoadMode::Instant);
        let load = |image| Operator::with_tape(config.clone(), Program::named("", image).into());
        let mut news = format!(
            "the program is now in a {}K {}",
            ram.kb(),
            model_name(model)
        );
        // In less memory there may be room for the program without its variables and its screen.
        let bare = Image::from_program(image.family(), image.program(), ram.kb() as u8);
        let operator = load(image).or_else(|error| {
            news += ", without its variables; Ctrl+Z undoes that";
            bare.map_or(Err(error), load)
        })?;
        let source = self.source.clone();
        Ok(Change::To(
            Box::new(Self {
                operator,
                source,
                is_edited: true,
                chosen: None,
            }),
            Some(news),
        ))
    }

    /// Whether `text` is a listing that the RAM has no room for, and the user did not ask for that RAM.
    pub fn needs_ram_pack_for(&self, text: &str) -> bool {
        let ram = self.operator.machine().spec().ram;
        if ram >= Ram::K16 || self.source.config.ram.is_some() {
            return false;
        }
        let is_numbered = |line: &&str| line.trim_start().starts_with(|c: char| c.is_ascii_digit());
        let listing = text
            .lines()
            .filter(is_numbered)
            .collect::<Vec<_>>()
            .join("\n");
        let options = Options {
            family: Some(self.operator.family()),
            ..Options::default()
        };
        let added = compile(&listing, options).map_or(listing.len(), |image| image.program().len());
        let taken = self.operator.image().map_or(0, |image| image.bytes().len());
        added > 0 && taken + added + EDITING_ROOM > ram.kb() as usize * 1024
    }

    /// The name of what is being played, if it has one.
    pub fn title(&self) -> Option<String> {
        let chosen = self.chosen.as_ref();
        let chosen = chosen.map(|chosen| chosen.tape.programs()[chosen.index].title());
        let built_in = self.built_in().map(|game| game.title.into());
        built_in
            .or(chosen.filter(|title| !title.is_empty()))
            .or(self.source.name())
    }

    /// The name to save the program under, unless the user gives another.
    pub fn name(&self) -> String {
        let stem = match &self.chosen {
            Some(_) => self.title().unwrap_or_default(),
            None => self.source.stem(),
        };
        split_version(&stem).0.to_lowercase()
    }

    pub fn program(&self) -> Result<Image, &'static str> {
        let image = self.operator.image();
        (image.filter(|image| !image.program().is_empty())).ok_or("there is no program")
    }

    pub fn program_as_tape(&self, name: &str) -> Result<Tape, &'static str> {
        if self.operator.waiting().is_none() {
            return Err("the program is running: Esc stops it, and then it can be saved");
        }
        Ok(Program::named(name, self.program()?).into())
    }
}
