//! What the player's own keys and menus do.

use std::error::Error;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use super::panel::{Panel, Row};
use super::status::{model_name, wrap};
use super::{Player, Speed, menus};
use crate::basic::Image;
use crate::frontend::Launch;
use crate::frontend::settings::{Arrows, Typing};
use crate::machine::{Model, Ram, View};
use crate::operator::{Config, LoadMode, Operator, Start};
use crate::tape::{self, Program};

/// The characters that fit across a panel, in the usual window and in a terminal.
const PANEL_WIDTH: usize = 76;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Help,
    OpenMenu,
    TapeMenu,
    MachineMenu,
    ModelMenu,
    RamMenu,
    ArrowsMenu,
    /// Lists a folder's files.
    Browse(PathBuf, Purpose),
    /// The desktop's own file dialog.
    Dialog,
    Take(PathBuf, Purpose),
    Restart,
    Reset,
    Model(Model),
    Ram(Ram),
    Undo,
    PlayTape,
    RewindTape,
    SwitchLoading,
    Pause,
    Rewind,
    FullSpeed,
    Paste,
    AskArrows,
    Arrows(Arrows),
    SwitchTyping,
    SwitchKeyboard,
    SwitchView,
    SwitchSound,
    SaveSettings,
    SaveProgram,
    SaveSnapshot,
    SavePaper,
    Screenshot,
    Gif,
    Quit,
}

/// What a chosen file is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// To load and start, on the machine that it needs.
    Open,
    /// To go in the cassette player of the machine as it is.
    Insert,
}

/// F1 to F12.
pub static TOOLBAR: [(&str, Action); 12] = [
    ("Help", Action::Help),
    ("Open", Action::OpenMenu),
    ("Tape", Action::TapeMenu),
    ("Machine", Action::MachineMenu),
    ("Reset", Action::Reset),
    ("Pause", Action::Pause),
    ("Rewind", Action::Rewind),
    ("Speed", Action::FullSpeed),
    ("Keyboard", Action::SwitchKeyboard),
    ("Natural", Action::SwitchTyping),
    ("GIF", Action::Gif),
    ("Picture", Action::Screenshot),
];

pub(super) type Done = Result<(), Box<dyn Error>>;

impl Player {
    /// Whether an action that switches something has it on.
    pub fn is_on(&self, action: &Action) -> bool {
        match action {
            Action::Pause => self.is_paused,
            Action::Rewind => self.rewind_key.is_some(),
            Action::FullSpeed => self.speed != Speed::Real,
            Action::SwitchKeyboard => self.settings.show_keyboard && self.has_window,
            Action::SwitchTyping => self.settings.keyboard == Typing::Natural,
            Action::Gif => self.recording.is_some(),
            _ => false,
        }
    }

    pub fn act(&mut self, action: Action) {
        if let Err(error) = self.try_to(action) {
            self.show_failure(error.to_string().trim_end());
        }
    }

    /// One line goes on the status line. More, as for a listing's mistakes, get a panel.
    pub(super) fn show_failure(&mut self, message: &str) {
        if !message.contains('\n') {
            return self.warn(message);
        }
        // A line that fits keeps its spaces, which may point at something in the one above.
        let fitted = |line: &str| {
            if line.chars().count() > PANEL_WIDTH {
                wrap(line, PANEL_WIDTH)
            } else {
                vec![line.into()]
            }
        };
        let rows = message
            .lines()
            .flat_map(fitted)
            .map(|line| Row::text(line, ""));
        self.panel = Some(Panel::new("That did not work", rows.collect()));
    }

    fn try_to(&mut self, action: Action) -> Done {
        let before = self.panel.take();
        // The key that opens a panel also closes it.
        let unless_open = |panel: Panel| {
            Some(panel).filter(|new| before.is_none_or(|old| old.title != new.title))
        };
        match action {
            Action::Help => self.panel = unless_open(menus::help()),
            Action::OpenMenu => self.panel = unless_open(self.open_menu()),
            Action::TapeMenu => self.panel = unless_open(self.tape_menu()),
            Action::MachineMenu => self.panel = unless_open(self.machine_menu()),
            Action::ModelMenu => self.panel = Some(self.model_menu()),
            Action::RamMenu => self.panel = Some(self.ram_menu()),
            Action::ArrowsMenu => self.panel = Some(menus::arrows()),
            Action::AskArrows => self.panel = Some(Panel::asking(Vec::new())),
            Action::Browse(folder, purpose) => self.panel = Some(menus::folder(&folder, purpose)?),
            Action::Dialog => self.ask_for_file()?,
            Action::Take(file, Purpose::Open) => self.open(file)?,
            Action::Take(file, Purpose::Insert) => self.insert(file)?,
            Action::Restart => self.start(self.launch.clone())?,
            Action::Reset => {
                let spec = self.operator.machine().spec();
                self.switch_on(spec.model, Some(spec.ram))?;
            }
            Action::Model(model) => self.refit(model, self.launch.config.ram)?,
            Action::Ram(ram) => self.refit(self.operator.machine().spec().model, Some(ram))?,
            Action::Undo => self.undo(),
            Action::PlayTape => self.operator.play_tape(!self.operator.is_tape_playing()),
            Action::RewindTape => {
                self.operator
                    .insert_tape(self.operator.deck().tape().clone());
                self.say("the tape is back at its start");
            }
            Action::SwitchLoading => {
                let load = &mut self.launch.config.load;
                *load = if *load == LoadMode::Real {
                    LoadMode::Instant
                } else {
                    LoadMode::Real
                };
                self.operator.set_load_mode(*load);
                self.panel = Some(self.tape_menu());
            }
            Action::Pause => (self.is_paused, self.message) = (!self.is_paused, None),
            Action::Rewind => {
                self.keep_for_undo();
                self.step_back();
                self.message = None;
            }
            Action::FullSpeed => {
                self.speed = match self.speed {
                    Speed::Real if self.operator.is_tape_playing() => Speed::FullForTape,
                    Speed::Real => Speed::Full,
                    Speed::Full | Speed::FullForTape => Speed::Real,
                };
            }
            Action::Paste => {
                let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
                self.paste(&text.map_err(|_| "there is no text on the clipboard")?);
            }
            Action::Arrows(arrows) => {
                self.settings.arrows = arrows;
                self.say(format_args!("arrows are {arrows}"));
            }
            Action::SwitchTyping => {
                let (typing, news) = match self.settings.keyboard {
                    Typing::Natural => (
                        Typing::Authentic,
                        "authentic keyboard: each key is the Sinclair key in its place",
                    ),
                    Typing::Authentic => {
                        (Typing::Natural, "natural typing: spell the keywords out")
                    }
                };
                self.settings.keyboard = typing;
                self.say(news);
            }
            Action::SwitchKeyboard if self.has_window => self.settings.show_keyboard ^= true,
            Action::SwitchKeyboard => {
                self.panel = unless_open(menus::legends(self.operator.family()))
            }
            Action::SwitchView => {
                self.view = if self.view == View::Raster {
                    View::Bordered
                } else {
                    View::Raster
                };
            }
            Action::SwitchSound => {
                self.settings.sound ^= true;
                self.say(if self.settings.sound {
                    "sound is on"
                } else {
                    "sound is off"
                });
                self.connect_sound();
            }
            Action::SaveSettings => {
                let path = self.settings.save()?;
                self.say(format_args!("settings kept in {}", path.display()));
            }
            Action::SaveProgram => self.save_program()?,
            Action::SaveSnapshot => self.save_snapshot()?,
            Action::SavePaper => self.save_paper()?,
            Action::Screenshot => self.save_screenshot()?,
            Action::Gif => self.switch_recording()?,
            Action::Quit => self.is_finished.store(true, Ordering::Relaxed),
        }
        Ok(())
    }

    fn ask_for_file(&mut self) -> Done {
        let extensions = menus::extensions().flat_map(|lower| [lower.into(), lower.to_uppercase()]);
        let chosen = rfd::FileDialog::new()
            .add_filter(
                "Tapes, listings and snapshots",
                &extensions.collect::<Vec<_>>(),
            )
            .add_filter("All files", &["*"])
            .set_directory(self.folder_of_file())
            .pick_file();
        // The keys that asked for the dialog came up inside it.
        self.release_keys();
        self.open(chosen.ok_or("no file was chosen; F2 also lists the files in a folder")?)
    }

    /// Opens a file on this model if it runs there, and otherwise on its own.
    fn open(&mut self, file: PathBuf) -> Done {
        let launch = |model| Launch {
            config: Config {
                model,
                ram: None,
                start: Start::Auto,
                dialect: None,
                ..self.launch.config.clone()
            },
            file: Some(file.clone()),
            lines: Vec::new(),
            ..self.launch.clone()
        };
        let (here, anywhere) = (
            launch(Some(self.operator.machine().spec().model)),
            launch(None),
        );
        self.start(here).or_else(|_| self.start(anywhere))
    }

    fn insert(&mut self, file: PathBuf) -> Done {
        let family = Some(self.operator.family());
        let tape = tape::open_with(
            file,
            crate::basic::Options {
                family,
                ..Default::default()
            },
        )?;
        self.operator.insert_tape(tape);
        self.say("the tape is in, ready for LOAD");
        Ok(())
    }

    fn start(&mut self, launch: Launch) -> Done {
        let is_edited = launch.has_no_tape();
        self.replace(launch.operator()?, launch, is_edited);
        Ok(())
    }

    fn config_for(&self, model: Model, ram: Option<Ram>) -> Config {
        Config {
            model: Some(model),
            ram,
            ..self.launch.config.clone()
        }
    }

    /// Switches off and on again. The tape stays in the player.
    fn switch_on(&mut self, model: Model, ram: Option<Ram>) -> Done {
        let mut operator = self
            .launch
            .equip(Operator::power_on(self.config_for(model, ram)));
        operator.insert_tape(self.operator.deck().tape().clone());
        let mut launch = self.launch.clone();
        launch.config.model = Some(model);
        self.replace(operator, launch, self.launch.has_no_tape());
        self.say(format_args!(
            "the {} has started afresh; Ctrl+Z undoes that",
            model_name(model)
        ));
        Ok(())
    }

    /// Changes the machine under the program: a file starts again, and what was typed is carried over.
    fn refit(&mut self, model: Model, ram: Option<Ram>) -> Done {
        let is_same_basic = model.family() == self.operator.family();
        let image = self.operator.image();
        let is_empty = image
            .as_ref()
            .is_some_and(|image| image.program().is_empty());
        let is_running_file = !(self.is_edited || is_empty && self.operator.is_idle());
        if is_running_file {
            let started = self.start(Launch {
                config: self.config_for(model, ram),
                ..self.launch.clone()
            });
            return if started.is_ok() || is_same_basic {
                started
            } else {
                self.switch_on(model, ram)
            };
        }
        let ram = ram.unwrap_or(self.operator.machine().spec().ram.max(model.stock_ram()));
        let Some(image) = image.filter(|_| is_same_basic && !is_empty) else {
            return self.switch_on(model, Some(ram));
        };
        let config = Config {
            start: Start::No,
            load: LoadMode::Instant,
            ..self.config_for(model, Some(ram))
        };
        let load = |image| Operator::with_tape(config.clone(), Program::named("", image).into());
        // In less memory there may be room for the program without its variables and its screen.
        let bare = Image::from_program(image.family(), image.program(), ram.kb() as u8);
        let operator = load(image).or_else(|error| bare.map_or(Err(error), load))?;
        self.replace(self.launch.equip(operator), self.launch.clone(), true);
        self.say(format_args!(
            "the program is now in a {}K {}",
            ram.kb(),
            model_name(model)
        ));
        Ok(())
    }
}
