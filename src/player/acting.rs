//! Carrying out an [`Action`].

use std::error::Error;
use std::path::Path;

use super::game::{Change, Game};
use super::gif::Recording;
use super::{Action, CardPlace, Opening, Panel, Player, Request, Source, Speed, Typing, menus};
use crate::basic::list;
use crate::machine::{Model, View};
use crate::operator::{self, Config, LoadMode, Operator, Rom, games, snapshot};
use crate::tape::{self, Program};

/// Actions.
impl Player {
    /// Whether an action that switches something has it on.
    pub fn is_on(&self, action: &Action) -> bool {
        match action {
            Action::Pause => self.is_paused,
            Action::Rewind => self.rewind.is_held(),
            Action::FullSpeed => self.speed != Speed::Real,
            Action::SwitchKeyboard => self.preferences.show_keyboard && self.draws_keyboard,
            Action::SwitchTyping => self.preferences.keyboard == Typing::Natural,
            Action::Gif => self.recording.is_some(),
            _ => false,
        }
    }

    /// Does something, or shows why it cannot.
    pub fn act(&mut self, action: Action) {
        if let Err(error) = self.try_to(action) {
            self.show_failure(error);
        }
    }

    /// Answers [`Request::Open`]. `switch_on` opens the file on a machine, and may
    /// be called again with another model.
    pub fn open(
        &mut self,
        opening: Opening,
        switch_on: impl Fn(Config, &Path) -> Result<Operator, operator::Error>,
    ) {
        match opening.open(&self.game, switch_on) {
            Ok(change) => self.change(change),
            Err(error) => self.show_failure(error),
        }
    }

    /// Goes over to a machine that was switched on as `source` says. Undo brings this one back.
    pub fn take_over(&mut self, operator: Operator, source: Source) {
        self.panel = None;
        self.change(Change::To(Box::new(Game::first(operator, source)), None));
    }

    /// Whether the program in the machine is the user's own work, and not just what a file holds.
    pub fn is_edited(&self) -> bool {
        self.game.is_edited
    }

    /// Whether the program was picked from the tape's list, and so did not come through the front end.
    #[cfg(feature = "frontend")]
    pub(crate) fn is_program_chosen(&self) -> bool {
        self.game.chosen.is_some()
    }

    /// The programs on the tape, in their order.
    pub fn programs(&self) -> &[Program] {
        self.game.tape().programs()
    }

    fn try_to(&mut self, action: Action) -> Result<(), Box<dyn Error>> {
        let shown = self.panel.take().map(|panel| panel.title);
        // The key that opens a panel also closes it.
        let unless_shown = |new: Panel| Some(new).filter(|new| shown.as_ref() != Some(&new.title));
        let in_force = self.preferences_in_force();
        let (game, preferences) = (&mut self.game, &mut self.preferences);
        let spec = game.operator.machine().spec();
        let mut ask = |request| self.requests.push_back(request);
        if matches!(
            action,
            Action::PlayTape | Action::RewindTape | Action::SwitchLoading
        ) {
            self.recorder.start_again();
        }
        match action {
            Action::Help => self.panel = unless_shown(menus::help(game, self.draws_keyboard)),
            Action::OpenMenu if shown.as_deref() == Some(menus::OPEN) => {}
            Action::OpenMenu => ask(Request::OpenMenu),
            Action::TapeMenu => self.panel = unless_shown(menus::tape(game)),
            Action::MachineMenu => {
                self.panel = unless_shown(menus::machine(
                    &game.operator,
                    &in_force,
                    self.view,
                    self.draws_keyboard,
                ))
            }
            Action::ModelMenu => self.panel = Some(menus::models(spec.model)),
            Action::RamMenu => self.panel = Some(menus::rams(spec.ram)),
            Action::ArrowsMenu => self.panel = Some(menus::arrows()),
            Action::AskArrows => self.panel = Some(Panel::asking(Vec::new())),
            Action::Browse(folder, purpose) => ask(Request::Browse(folder, purpose)),
            Action::Dialog => ask(Request::Dialog(game.source.folder())),
            Action::Insert(file) => ask(Request::Insert(file)),
            Action::Paste => ask(Request::Paste),
            Action::SavePreferences => ask(Request::SavePreferences),
            Action::Quit => ask(Request::Quit),
            Action::SaveProgram => ask(Request::SaveTape(game.program_as_tape(&game.name())?)),
            Action::AskName => {
                game.program_as_tape("")?;
                self.panel = Some(Panel::naming(game.name(), true));
            }
            Action::SaveAs(name) => {
                let name = without_extension(&name);
                ask(Request::SaveAs {
                    tape: game.program_as_tape(name)?,
                    name: tape::stem_for(name),
                });
            }
            Action::CopyScreen => {
                let screen = game.operator.screen().to_string();
                ask(Request::Copy(format!("{}\n", screen.trim_end())));
            }
            Action::CopyListing => ask(Request::Copy(list(&game.program()?).text)),
            Action::FullScreen => {
                ask(Request::FullScreen);
                self.note_play();
            }
            Action::BuiltInRom => {
                let family = spec.model.family();
                // The settings may name a ROM that is not in use: it has gone, or was undone.
                ask(Request::ForgetRom(family));
                if game.operator.rom() != Rom::built_in(family) {
                    self.change_rom(spec.model, None)?;
                }
                self.say(format_args!("the {family}'s ROM is now the built-in one"));
            }
            Action::SaveSnapshot => ask(Request::SaveFile {
                extension: snapshot::EXTENSION,
                bytes: game.operator.proven_snapshot()?,
            }),
            Action::SavePlay => {
                let play = self.recorder.play(&mut game.operator, &game.source);
                ask(Request::SavePlay(Box::new(play)));
            }
            Action::SavePaper => ask(Request::SavePicture {
                extension: super::PAPER_EXTENSION,
                picture: game.operator.paper().ok_or("nothing has been printed")?,
            }),
            Action::Screenshot => ask(Request::SavePicture {
                extension: "png",
                picture: game.operator.picture(self.view),
            }),
            Action::Gif => self.switch_recording(),
            Action::Open(file) => self.change(self.game.open(file, false)),
            Action::Resume(file) => self.change(self.game.open(file, true)),
            Action::LoadProgram(index) => self.change(self.game.load_program(index)?),
            Action::Restart => self.change(self.game.restart()?),
            Action::Reset => self.change(self.game.switch_on(spec.model, Some(spec.ram))),
            Action::Model(model) => self.change(self.game.refit(model, self.source().config.ram)?),
            Action::Ram(ram) => self.change(self.game.refit(spec.model, Some(ram))?),
            Action::Undo => match self.undo.swap(game) {
                Some(earlier) => self.play(earlier, Some("undone".into())),
                None => self.say("there is nothing to undo"),
            },
            Action::PlayTape => game.operator.play_tape(!game.operator.is_tape_playing()),
            Action::RewindTape => {
                game.operator
                    .insert_tape(game.operator.deck().tape().clone());
                self.say("the tape is back at its start");
            }
            Action::SwitchLoading => {
                let load = &mut game.source.config.load;
                *load = match *load {
                    LoadMode::Real => LoadMode::Instant,
                    LoadMode::Instant => LoadMode::Real,
                };
                game.operator.set_load_mode(*load);
                self.panel = Some(menus::tape(game));
            }
            Action::Pause => {
                self.is_paused ^= true;
                self.status.clear_message();
            }
            Action::Rewind => {
                self.undo.keep(game);
                self.status.clear_message();
                if let Some(moment) = self.rewind.step_back(game.operator.clock()) {
                    self.go_back_to(moment);
                }
            }
            Action::FullSpeed => {
                self.speed = match self.speed {
                    Speed::Real if game.operator.is_tape_playing() => Speed::FullForTape,
                    Speed::Real => Speed::Full,
                    Speed::Full | Speed::FullForTape => Speed::Real,
                };
            }
            Action::Arrows(arrows) => self.choose_arrows(arrows),
            Action::Look(look) => {
                preferences.look = look;
                self.note_frame();
            }
            Action::SwitchTyping if preferences.keyboard == Typing::Natural => {
                preferences.keyboard = Typing::Authentic;
                self.say("authentic keyboard: each key is the Sinclair key in its place");
            }
            Action::SwitchTyping => {
                preferences.keyboard = Typing::Natural;
                self.say("natural typing: spell the keywords out");
            }
            // The card is in the keyboard's place, and makes way for it.
            Action::SwitchKeyboard
                if self.draws_keyboard
                    && game.built_in().is_some()
                    && self.card_place != CardPlace::Away =>
            {
                (self.card_place, preferences.show_keyboard) = (CardPlace::Away, true);
            }
            Action::SwitchKeyboard if self.draws_keyboard => preferences.show_keyboard ^= true,
            Action::SwitchKeyboard => {
                self.panel = unless_shown(menus::legends(spec.model.family()))
            }
            Action::SwitchView if self.view == View::Raster => self.view = View::Bordered,
            Action::SwitchView => self.view = View::Raster,
            Action::SwitchSound => {
                preferences.sound ^= true;
                ask(Request::ConnectSound);
                self.say(format!(
                    "sound is {}",
                    menus::on_or_off(self.preferences.sound)
                ));
            }
        }
        Ok(())
    }

    pub(super) fn switch_recording(&mut self) {
        if let Some(recording) = self.recording.take() {
            let (extension, bytes) = ("gif", recording.finish());
            return self
                .requests
                .push_back(Request::SaveFile { extension, bytes });
        }
        self.recording = Some(Recording::start(self.picture(), self.view));
        self.say("recording a GIF: F11 ends it");
    }

    /// Puts another machine in this one's place, or asks for it. Undo brings this one back.
    pub(super) fn change(&mut self, change: Change) {
        match change {
            Change::Ask(opening) if games::tape(opening.file(), None).is_some() => {
                self.open(*opening, |config, name| {
                    let tape = games::tape(name, config.model.map(Model::family));
                    Operator::with_tape(config, tape.unwrap_or_default())
                });
            }
            Change::Ask(opening) => self.requests.push_back(Request::Open(opening)),
            Change::To(game, news) => {
                self.undo.keep(&self.game);
                self.play(*game, news);
                self.card_place = CardPlace::Anywhere;
                self.requests.push_back(Request::Equip);
            }
        }
    }

    fn play(&mut self, game: Game, news: Option<String>) {
        (self.game.source, self.game.is_edited) = (game.source, game.is_edited);
        self.game.chosen = game.chosen;
        self.is_paused = false;
        self.rewind.forget();
        self.recorder.start_again();
        self.status.clear_message();
        self.status.take_advice();
        self.go_back_to(game.operator);
        news.into_iter().for_each(|news| self.say(news));
    }

    /// Goes on from another state of the machine.
    pub(super) fn go_back_to(&mut self, operator: Operator) {
        // The last step may have stored a line.
        self.keeper.watch(&self.game.operator);
        self.recorder.go_back_to(operator.clock());
        (self.game.operator, self.frames) = (operator, None);
        // These were requested when they were made.
        self.game.operator.take_saved();
        self.game.operator.take_card_files();
        self.keyboard.forget_typing();
        self.undo.start_again();
        self.keeper.start_again(self.game.is_edited);
    }
}

/// People type the name of the file that they expect, such as `game.p`.
fn without_extension(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, "p" | "P" | "o" | "O")) => stem,
        _ => name,
    }
}
