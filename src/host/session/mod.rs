//! A [`Player`] on this computer: it gets the wall clock's time, and its requests are carried out.
//! The window and the terminal both play through this.

mod browse;
mod kept;
mod pads;
mod recent;
mod requests;
#[cfg(test)]
mod tests;
mod watch;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub use self::browse::is_rom;
use self::kept::KeptPrograms;
use self::pads::Pads;
use self::recent::RecentFiles;
use self::watch::Watch;
use super::launch::Launch;
use super::pace::{Pace, SLICE};
use super::settings::SettingsFile;
use super::sound::Speaker;
use crate::operator::Operator;
use crate::player::{Action, Play, Player, Source};

/// How often a sound device is looked for, once the one in use has gone.
const SPEAKER_RETRY: Duration = Duration::from_secs(1);

/// Writes a play's script in a folder, and returns its path.
pub type SavePlay = fn(&Play, &Path) -> Result<PathBuf, Box<dyn Error>>;

pub struct Session {
    player: Player,
    /// Where things are saved, and how SAVE is recorded.
    launch: Launch,
    has_window: bool,
    pace: Pace,
    wants_full_screen: bool,
    speaker: Option<Speaker>,
    /// When next to look for a sound device, if one has been lost.
    speaker_due: Option<Instant>,
    pads: Option<Pads>,
    /// On X11 what has been copied lasts only as long as this does.
    clipboard: Option<arboard::Clipboard>,
    recent: RecentFiles,
    /// The file that was last noted as opened.
    opened: Option<PathBuf>,
    watch: Option<Watch>,
    kept: KeptPrograms,
    settings: SettingsFile,
    is_finished: Arc<AtomicBool>,
    /// Supplied by `cli`, because a script's `machine` line is written in its options.
    pub save_play: Option<SavePlay>,
}

impl Session {
    /// `operator` is what `launch` gave. `data` is the folder for edited programs.
    pub fn new(
        operator: Operator,
        launch: Launch,
        settings: SettingsFile,
        data: Option<PathBuf>,
    ) -> Self {
        let Launch {
            config,
            file,
            lines,
            ..
        } = launch.clone();
        let source = Source {
            config,
            file,
            lines,
        };
        let mut player = Player::new(operator, source, settings.now().preferences());
        player.set_program_arrows(settings.now().program_arrows.clone());
        player.set_rom_hint(": choose its file with F3, ROM");
        let mut session = Self {
            player,
            launch,
            has_window: false,
            pace: Pace::starting(Instant::now()),
            wants_full_screen: false,
            speaker: None,
            speaker_due: None,
            pads: None,
            clipboard: None,
            recent: RecentFiles(settings.beside("recent.toml")),
            opened: None,
            watch: None,
            kept: KeptPrograms::new(data),
            settings,
            is_finished: Arc::default(),
            save_play: None,
        };
        session.note_file();
        session
    }

    /// Adds a file that has just been opened to the recent ones, and says if it has a newer save.
    fn note_file(&mut self) {
        let file = self.player.source().file.clone();
        if std::mem::replace(&mut self.opened, file.clone()) != file
            && let Some(file) = file.filter(|file| file.is_file() && !self.kept.has(file))
        {
            self.recent.add(&file);
            if let Some(newer) = browse::newer_save(&file) {
                let name = newer.file_name().unwrap_or_default().display();
                self.player.show_failure(format_args!(
                    "there is a newer save beside this one: {name}"
                ));
            }
        }
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    /// Gives the player some input, and carries out what it then requests.
    pub fn input(&mut self, give: impl FnOnce(&mut Player)) {
        give(&mut self.player);
        while let Some(request) = self.player.next_request() {
            match self.carry_out(request) {
                Ok(news) => news.into_iter().for_each(|news| self.player.say(news)),
                Err(error) => self.player.show_failure(error),
            }
        }
    }

    pub fn show_in_window(&mut self, is_full_screen: bool) {
        (self.has_window, self.wants_full_screen) = (true, is_full_screen);
        self.player.set_draws_keyboard(true);
    }

    pub fn wants_full_screen(&self) -> bool {
        self.wants_full_screen
    }

    /// Listens to gamepads from now on.
    pub fn connect_pads(&mut self) {
        self.pads = Some(Pads::watch());
    }

    /// Opens or closes the sound device, as the preferences say.
    pub fn connect_sound(&mut self) {
        let is_wanted = self.player.preferences().sound;
        self.set_speaker(is_wanted.then(Speaker::open).flatten());
        if is_wanted && self.speaker.is_none() {
            self.player
                .say("there is no sound device, so this is silent");
        }
    }

    fn set_speaker(&mut self, speaker: Option<Speaker>) {
        self.player
            .set_sample_rate(speaker.as_ref().map(Speaker::rate));
        (self.speaker, self.speaker_due) = (speaker, None);
    }

    /// Goes over to the default sound device when the one in use has gone, as soon as there is one.
    fn follow_speaker(&mut self, now: Instant) {
        if self.speaker.take_if(|speaker| speaker.is_lost()).is_some() {
            self.speaker_due = Some(now + SPEAKER_RETRY);
        } else if self.speaker_due.is_some_and(|due| now >= due) {
            self.set_speaker(Speaker::open());
            self.speaker_due = self.speaker.is_none().then_some(now + SPEAKER_RETRY);
        }
    }

    /// Starts the file again whenever it changes.
    pub fn watch(&mut self) {
        self.watch = self.launch.file.clone().map(Watch::new);
    }

    /// A flag that ends the play when it is set, as by a signal.
    pub fn finish_flag(&self) -> Arc<AtomicBool> {
        self.is_finished.clone()
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished.load(Ordering::Relaxed)
    }

    /// How long it is until the next slice is due.
    pub fn rest(&self) -> Duration {
        self.pace.rest(Instant::now())
    }

    /// Brings the machine up to the present.
    pub fn run_slice(&mut self) {
        let now = Instant::now();
        let file = self.player.source().file.as_deref();
        self.watch = self.watch.take().map(|watch| watch.moved_to(file));
        if self
            .watch
            .as_mut()
            .is_some_and(|watch| watch.has_changed(now))
        {
            self.input(|player| player.act(Action::Restart));
        }
        self.follow_speaker(now);
        for (button, is_down) in self.pads.as_mut().map(Pads::changes).unwrap_or_default() {
            self.input(|player| player.pad(button, is_down));
        }
        let due = self.pace.due(now);
        self.pace.spend(due);
        // At full speed, a part of each slice is left for drawing and for the keys.
        self.advance(due, now + SLICE * 3 / 4);
    }

    fn advance(&mut self, tstates: u64, deadline: Instant) {
        self.input(|player| player.advance(tstates, || Instant::now() < deadline));
        let samples = self.player.take_samples();
        if let Some(speaker) = &mut self.speaker {
            let bend = speaker.play(&samples);
            self.player.bend_sample_rate(bend);
        }
        self.player
            .set_alarm(self.kept.write_if_due(Instant::now()));
    }

    /// Saves all that would otherwise be lost. Returns the lines to leave the user with.
    pub fn finish(mut self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.player.finish());
        while let Some(request) = self.player.next_request() {
            lines.extend(
                self.carry_out(request)
                    .unwrap_or_else(|error| Some(error.to_string())),
            );
        }
        lines.extend(self.kept.finish());
        lines
    }
}
