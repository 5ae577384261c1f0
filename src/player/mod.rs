//! Play as a state machine: time and input go in; picture, samples and requests come out.
//!
//! A [`Player`] is the machine with all that surrounds it for a person: natural typing, menus, the
//! status line, undo, rewind and sound. It has no file, clock, thread or device. A front end gives
//! it keys and time, shows what it has, and after each call carries out its [`Request`]s.
//!
//! ```
//! use zeddy::player::{Player, Preferences, Request, Source};
//! use zeddy::{CLOCK_HZ, Config, Operator};
//!
//! let operator = Operator::power_on(Config::default());
//! let mut player = Player::new(operator, Source::default(), Preferences::default());
//! player.set_sample_rate(Some(48_000));
//! player.paste("10 PRINT 6*7\nRUN\n");
//! let mut kept = None;
//! for _frame in 0..50 {
//!     player.advance(CLOCK_HZ / 50, || true);
//!     let (_picture, _samples) = (player.picture(), player.take_samples());
//!     while let Some(request) = player.next_request() {
//!         if let Request::Keep { image, .. } = request {
//!             kept = Some(zeddy::list(&image).text);
//!         }
//!     }
//! }
//! assert_eq!(player.status().text, "0/10: finished at line 10");
//! assert!(kept.unwrap().starts_with("10 PRINT 6*7"));
//! ```

mod acting;
mod action;
mod controls;
mod game;
pub(crate) mod gif;
mod held_keys;
mod input;
mod keeper;
mod keyboard;
mod keys;
mod keywords;
pub mod legends;
pub mod look;
mod menus;
mod paced_keys;
mod panel;
mod preferences;
mod recorder;
mod request;
mod rewind;
mod roms;
pub(crate) mod sound;
mod state;
mod status;
#[cfg(test)]
mod tests;
mod undo;

use std::collections::{BTreeMap, VecDeque};
use std::fmt::Display;

pub use self::action::{Action, Purpose, TOOLBAR};
pub use self::controls::PadButton;
use self::game::Game;
pub use self::game::{Opening, Source};
use self::gif::Recording;
pub use self::held_keys::KeyId;
#[cfg(feature = "frontend")]
pub(crate) use self::held_keys::{HeldKeys, Role, SHORTEST_PRESS};
use self::keeper::Keeper;
use self::keyboard::Keyboard;
pub use self::keys::{Cap, KeyPress};
pub use self::keywords::{KeywordHelp, keywords};
pub use self::look::Look;
pub use self::menus::card as card_rows;
pub use self::panel::{Panel, Row};
pub use self::preferences::{Arrows, Preferences, Typing};
pub use self::recorder::Play;
use self::recorder::Recorder;
pub use self::request::Request;
use self::rewind::Rewind;
use self::sound::Sound;
use self::status::{Activity, StatusLine};
pub use self::status::{Status, Tone};
use self::undo::UndoRing;
use crate::machine::{CLOCK_HZ, Frame, Keys, Picture, View};
use crate::operator::Operator;
pub use crate::operator::games::BuiltInGame;

/// The most text that is typed from a paste or a pipe: many times the longest program.
pub const MAX_TYPED_MEGABYTES: u64 = 1;
const PAPER_EXTENSION: &str = "paper.png";
/// The keys and the editor are looked at this often, in T-states.
const STEP: u64 = CLOCK_HZ / 100;
/// How long the machine is given, as play ends, to take the keys that have been typed.
const FINISHING_TIME: u64 = 60 * CLOCK_HZ;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Speed {
    Real,
    Full,
    /// Full until the tape stops, so that the game does not start at that speed.
    FullForTape,
}

/// Where a front end that has little room shows a built-in game's card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardPlace {
    /// No key has been pressed yet, so it may cover the picture.
    Anywhere,
    /// Play has begun.
    BesidePicture,
    /// It has been put away, and is only under F1.
    Away,
}

/// A machine with a person at it. The [module's page](self) shows how to drive one.
pub struct Player {
    game: Game,
    preferences: Preferences,
    /// By [`Player::program_id`].
    program_arrows: BTreeMap<String, Arrows>,
    card_place: CardPlace,
    /// While frames are blended, the last two, the later first, with the number of that one.
    frames: Option<(u64, [Frame; 2])>,
    draws_keyboard: bool,
    view: View,
    is_paused: bool,
    speed: Speed,
    /// How far the machine is ahead of the time given, since an instruction is never split.
    overshoot: u64,
    keyboard: Keyboard,
    recent_keyboards: state::RecentKeyboards,
    panel: Option<Panel>,
    status: StatusLine,
    undo: UndoRing,
    rewind: Rewind,
    keeper: Keeper,
    sound: Sound,
    recording: Option<Recording>,
    recorder: Recorder,
    requests: VecDeque<Request>,
}

/// Time.
impl Player {
    /// Takes over a machine that was switched on as `source` says.
    pub fn new(operator: Operator, source: Source, preferences: Preferences) -> Self {
        let game = Game::first(operator, source);
        Self {
            keeper: Keeper::new(game.is_edited),
            game,
            preferences,
            program_arrows: BTreeMap::new(),
            card_place: CardPlace::Anywhere,
            frames: None,
            draws_keyboard: false,
            view: View::Bordered,
            is_paused: false,
            speed: Speed::Real,
            overshoot: 0,
            keyboard: Keyboard::default(),
            recent_keyboards: Default::default(),
            panel: None,
            status: StatusLine::default(),
            undo: UndoRing::default(),
            rewind: Rewind::default(),
            sound: Sound::default(),
            recording: None,
            recorder: Recorder::default(),
            requests: VecDeque::new(),
        }
    }

    /// Lets this many T-states of real time pass.
    ///
    /// While it starts, takes typed keys or is at full speed, the machine runs instead for as long
    /// as `has_time` says, which is asked before each emulated hundredth of a second.
    pub fn advance(&mut self, tstates: u64, mut has_time: impl FnMut() -> bool) {
        let due = tstates.saturating_sub(self.overshoot);
        self.overshoot = self.overshoot.saturating_sub(tstates);
        let is_held = self.is_paused || self.panel.is_some();
        let is_still = is_held || self.rewind.is_held();
        let is_real_time = !is_still && !self.is_hurrying();
        let is_heard = self.preferences.sound && self.sound.is_connected();
        self.game.operator.listen(is_real_time && is_heard);
        if is_real_time {
            let end = self.game.operator.clock() + due;
            while self.game.operator.clock() < end {
                self.step(STEP.min(end - self.game.operator.clock()));
            }
            self.overshoot += self.game.operator.clock() - end;
        } else if is_still {
            self.keyboard.age(due);
            if let Some(moment) = self.rewind.pass(due) {
                self.go_back_to(moment);
            }
        } else {
            while self.is_hurrying() && has_time() {
                self.step(STEP);
            }
        }
        let spent = due
            + if is_real_time && due > 0 {
                self.overshoot
            } else {
                0
            };
        if is_heard && !is_still && self.speed == Speed::Real {
            self.sound.hear(&mut self.game.operator, spent);
        } else {
            self.sound.rest(spent);
        }
        if !self.rewind.is_held() && !self.is_hurrying_for_user() {
            self.rewind.remember(&self.game.operator);
        }
        if let Some(recording) = self.recording.as_mut().filter(|_| !is_held) {
            recording.add(self.game.operator.picture(recording.view), tstates);
            if recording.is_full() {
                self.switch_recording();
            }
        }
        self.status.age(tstates);
        self.collect_output();
    }

    /// Ends the play, with requests to save all that would otherwise be lost. Returns why the
    /// program could not run as it should, if it could not.
    pub fn finish(&mut self) -> Option<String> {
        let end = self.game.operator.clock() + FINISHING_TIME;
        while self.keyboard.is_editing(&self.game.operator) && self.game.operator.clock() < end {
            self.step(STEP);
        }
        self.step(0);
        self.collect_output();
        if self.recording.is_some() {
            self.act(Action::Gif);
        }
        // What was printed before a reset is saved too, unless it is the start of a longer paper.
        let operators = [&self.game.operator]
            .into_iter()
            .chain(self.undo.operators());
        let mut papers = Vec::from_iter(operators.filter_map(Operator::paper));
        while let Some(longest) = (0..papers.len()).max_by_key(|&index| papers[index].height) {
            let picture = papers.remove(longest);
            papers.retain(|paper| !picture.pixels.starts_with(&paper.pixels));
            self.requests.push_back(Request::SavePicture {
                extension: PAPER_EXTENSION,
                picture,
            });
        }
        self.status.take_advice()
    }

    fn step(&mut self, tstates: u64) {
        self.undo.watch(&self.game);
        self.game.is_edited |= self.keeper.watch(&self.game.operator);
        let operator = &mut self.game.operator;
        if !self.keyboard.is_pasting() && !self.keyboard.is_editing(operator) {
            self.keeper.protect(false);
        }
        self.recorder.watch(operator);
        self.keyboard.work(operator);
        operator.run_for(tstates);
        self.recorder.watch(operator);
        self.keyboard.age(tstates);
        if self.speed == Speed::FullForTape && !operator.is_tape_playing() {
            self.speed = Speed::Real;
        }
        self.note_frame();
    }

    fn note_frame(&mut self) {
        let machine = self.game.operator.machine();
        let (number, frame) = (machine.frames(), machine.frame());
        self.frames = match self.frames.take() {
            _ if !self.preferences.look.blend => None,
            Some(same) if same.0 == number => Some(same),
            Some((last, [previous, _])) if last + 1 == number => {
                Some((number, [frame.clone(), previous]))
            }
            _ => Some((number, [frame.clone(), frame.clone()])),
        };
    }

    fn collect_output(&mut self) {
        let operator = &mut self.game.operator;
        self.requests.extend(self.keeper.take_requests());
        self.requests
            .extend(operator.take_saved().into_iter().map(Request::SaveTape));
        let card_files = operator.take_card_files().into_iter();
        self.requests.extend(card_files.map(Request::SaveCardFile));
        if let Some(picture) = operator.take_full_roll() {
            self.requests.push_back(Request::SavePicture {
                extension: PAPER_EXTENSION,
                picture,
            });
        }
        self.status.take_in(operator);
        let missed = self.keyboard.take_missed(operator);
        if !missed.is_empty() {
            self.panel = Some(menus::missed(&missed));
        }
    }

    fn is_hurrying(&self) -> bool {
        self.speed != Speed::Real || self.is_hurrying_for_user()
    }

    /// Nobody wants to watch the machine start, take the keys that they have already typed, or work
    /// through a loader of the program's own.
    fn is_hurrying_for_user(&self) -> bool {
        let operator = &self.game.operator;
        self.keyboard.is_editing(operator)
            || operator.is_tape_hurried()
            || operator.is_launching() && !operator.is_tape_playing()
    }
}

/// Output.
impl Player {
    /// The oldest request that the front end has not yet taken.
    pub fn next_request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    /// The television's picture, blended and inverse if the [`Look`] says so.
    pub fn picture(&self) -> Picture {
        let operator = &self.game.operator;
        let mut picture = operator.picture(self.view);
        if let Some((_, [_, previous])) = &self.frames {
            picture = look::blend(picture, &previous.render(self.view));
        }
        // A screen that has gone dark in FAST must not flash white.
        if self.preferences.look.inverse && operator.machine().is_picture_locked() {
            picture = look::inverse(picture);
        }
        picture
    }

    /// The built-in game that is being played, for its card. The machine runs on while that is shown.
    pub fn card(&self) -> Option<&'static BuiltInGame> {
        self.game.built_in()
    }

    /// Where the card may be shown.
    pub fn card_place(&self) -> CardPlace {
        self.card_place
    }

    /// The mono samples, from -1 to 1, for the time that has passed since they were last taken.
    pub fn take_samples(&mut self) -> Vec<f32> {
        self.sound.take_samples()
    }

    /// Whether keys now go to BASIC's editor, which waits for one or is still taking in the last.
    pub fn is_in_editor(&self) -> bool {
        self.keyboard.is_in_editor(&self.game.operator)
    }

    /// The status line.
    pub fn status(&self) -> Status {
        let activity = match () {
            _ if self.rewind.is_held() => Activity::Rewinding,
            _ if self.is_paused => Activity::Paused,
            _ if self.keyboard.is_pasting() => Activity::Pasting,
            _ if self.is_in_editor() => Activity::Editing,
            _ => Activity::Running,
        };
        self.status
            .read(&self.game, &self.preferences_in_force(), activity)
    }

    /// The menu or page that is over the picture.
    pub fn panel(&self) -> Option<&Panel> {
        self.panel.as_ref()
    }

    /// The keys to light on a drawn keyboard.
    pub fn lit_keys(&self) -> Keys {
        self.keyboard.lit()
    }

    /// How much of the raster the picture shows.
    pub fn view(&self) -> View {
        self.view
    }

    /// The preferences, as the user has left them.
    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    /// The name of what is being played, if it has one. It may be a file's, as it is.
    pub fn title(&self) -> Option<String> {
        self.game.title()
    }

    /// Where the program came from.
    pub fn source(&self) -> &Source {
        &self.game.source
    }

    /// The machine and its cassette player.
    pub fn operator(&self) -> &Operator {
        &self.game.operator
    }
}

/// Answers to requests.
impl Player {
    /// The machine, to answer [`Request::Equip`] and [`Request::Insert`].
    pub fn operator_mut(&mut self) -> &mut Operator {
        self.recorder.start_again();
        &mut self.game.operator
    }

    /// Puts a menu or a page over the picture.
    pub fn show_panel(&mut self, panel: Panel) {
        self.panel = Some(panel);
    }

    /// Answers [`Request::OpenMenu`] with the front end's own rows, to go below the games.
    pub fn show_open_menu(&mut self, rows: Vec<Row>) {
        self.panel = Some(menus::open(&self.game.source, rows));
    }

    /// Puts news on the status line for a few seconds.
    pub fn say(&mut self, text: impl Display) {
        self.status.show(text, Tone::News);
    }

    /// One line goes on the status line. More, as for a listing's mistakes, get a panel.
    pub fn show_failure(&mut self, failure: impl Display) {
        match failure.to_string().trim_end() {
            lines if lines.contains('\n') => self.panel = Some(menus::failure(lines)),
            line => self.status.show(line, Tone::Warning),
        }
    }

    /// Holds a warning on the status line, over all else, until it is taken away with `None`.
    pub fn set_alarm(&mut self, alarm: Option<String>) {
        self.status.set_alarm(alarm);
    }
}
