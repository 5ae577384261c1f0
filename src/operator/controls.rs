//! The operator's methods for working the keyboard and the cassette player. Each hands on to a part.

use std::path::Path;

#[cfg(feature = "frontend")]
use super::RecordAs;
#[cfg(feature = "player")]
use super::auto_play::Button;
#[cfg(feature = "player")]
use super::editor;
use super::typist::Job;
use super::{EditLine, Error, LoadMode, Operator, Prompt, Report};
use crate::basic::Names;
use crate::machine::Keys;
use crate::tape::{Deck, Folder, Format, Tape};

/// The keyboard.
impl Operator {
    /// Queues a line to be typed, with NEWLINE, when the machine next waits for one: a command, a
    /// program line or the reply to an INPUT. Keywords are spelt out.
    pub fn type_line(&mut self, line: &str) -> Result<(), Error> {
        let line = line.to_owned();
        if let Err(cause) = self.typist.check(self.family(), &line) {
            return Err(Error::Untypeable { line, cause });
        }
        self.queue(Job::Line(line));
        Ok(())
    }

    /// Queues character codes to be typed at the cursor.
    #[cfg(feature = "player")]
    pub(crate) fn insert(&mut self, codes: &[u8]) {
        self.queue(Job::Insert(codes.into()));
    }

    /// Queues one press of these keys, for when the editor next waits for a key.
    pub fn press(&mut self, keys: impl Into<Keys>) {
        self.queue(Job::Chord(keys.into()));
    }

    fn queue(&mut self, job: Job) {
        self.typist.queue(job);
        self.drive_matrix();
    }

    /// Holds these keys down, and no others, until told otherwise. Queued typing has priority.
    pub fn hold(&mut self, keys: impl Into<Keys>) {
        self.typist.hold(keys.into());
        self.drive_matrix();
    }

    /// Whether anything is still to be typed.
    pub fn is_typing(&self) -> bool {
        self.typist.is_busy()
    }

    /// Forgets whatever is still to be typed.
    pub fn stop_typing(&mut self) {
        self.typist.cancel_all();
        self.drive_matrix();
    }

    /// How many typed lines the machine has not taken, most often for their syntax.
    pub fn refusals(&self) -> u32 {
        self.typist.refusals()
    }

    /// The long variable names known so far, which are not read as keywords.
    pub(crate) fn names(&self) -> &Names {
        self.typist.names()
    }

    /// What the machine is waiting for, if it is waiting.
    pub fn waiting(&self) -> Option<Prompt> {
        self.editor.waiting()
    }

    /// The report on the screen, if there is one.
    pub fn report(&self) -> Option<Report> {
        self.editor.report()
    }

    /// Whether that report came from a line with an INPUT.
    #[cfg(feature = "player")]
    pub(crate) fn is_stopped_in_input(&self) -> bool {
        let report = self.report().filter(|report| report.code != 0);
        let Some((report, image)) = report.and_then(|report| Some((report, self.image()?))) else {
            return false;
        };
        let (family, number) = (self.family(), u16::try_from(report.line));
        let line = image.lines().find(|line| Ok(line.number) == number);
        let mut statements = line
            .into_iter()
            .flat_map(|line| editor::statements(family, line.body));
        statements.any(|codes| codes.first().copied() == family.token("INPUT"))
    }

    /// The line being edited. It means something only while the machine is waiting.
    pub(crate) fn edit_line(&self) -> EditLine {
        EditLine::read(&self.machine)
    }

    /// Whether the editor has marked a syntax error in it.
    #[cfg(feature = "player")]
    pub(super) fn has_syntax_mark(&self) -> bool {
        editor::has_syntax_mark(&self.machine)
    }
}

/// The cassette player and recorder.
impl Operator {
    pub(crate) fn deck(&self) -> &Deck {
        self.loader.deck()
    }

    /// The tape in the player, which is blank if there is none.
    pub fn tape(&self) -> &Tape {
        self.deck().tape()
    }

    /// The program that the machine was set up for.
    #[cfg(feature = "player")]
    pub(crate) fn launched(&self) -> Option<&crate::basic::Image> {
        self.loader.launched()
    }

    /// Puts another tape in the player. The machine goes on as it is, and if it is in LOAD it gets
    /// its program.
    pub fn insert_tape(&mut self, tape: Tape) {
        self.notices.warn_of(&tape);
        self.loader.insert(tape);
        if self.rom.profile.is_some() {
            self.serve_load();
        }
    }

    /// Lets LOAD look in `folder`, after any added before, for a program that is not on the tape.
    pub fn add_folder(&mut self, folder: impl Folder + 'static) {
        self.loader.files().add_folder(folder);
    }

    /// Says which file of those folders holds the launched tape, so that `LOAD ""` can find the next.
    pub fn set_tape_file(&mut self, file: &Path) {
        self.loader.files().launch(file);
    }

    /// Sets how LOAD gets its bytes, and SAVE gives them, from now on.
    pub fn set_load_mode(&mut self, mode: LoadMode) {
        self.config.load = mode;
    }

    /// Starts or stops the tape.
    pub(crate) fn play_tape(&mut self, play: bool) {
        if play {
            self.loader.play();
        } else {
            self.loader.stop();
        }
        self.feed_ear();
    }

    /// Whether the ROM is in LOAD.
    pub(crate) fn is_loading(&self) -> bool {
        self.loader.load().is_some()
    }

    pub(crate) fn is_tape_playing(&self) -> bool {
        self.loader.is_playing()
    }

    /// Whether a tape is playing or recording.
    pub(crate) fn is_tape_moving(&self) -> bool {
        self.is_tape_playing() || self.saver.is_recording()
    }

    /// Whether the machine is loading or saving by pulses although the user has not asked to wait
    /// for them. It should then be run at full speed.
    #[cfg(feature = "player")]
    pub(crate) fn is_tape_hurried(&self) -> bool {
        let is_wanted =
            self.loader.auto_play().button() == Button::PlayForLoader || self.is_loading();
        self.config.load == LoadMode::Instant
            && (self.is_tape_playing() && is_wanted || self.saver.is_recording())
    }

    /// Keeps all that goes out of the MIC socket between pictures, whether or not it looks like
    /// data, for this kind of file.
    #[cfg(feature = "frontend")]
    pub(crate) fn record(&mut self, format: RecordAs) {
        self.saver.keep_all(format);
    }

    /// The kind of file for a recording that is not one plain program.
    pub(crate) fn recording_format(&self) -> Format {
        self.saver.format()
    }

    /// What has been saved since this or [`Operator::write_saves`] was last called.
    pub fn take_saved(&mut self) -> Vec<Tape> {
        self.saver.take_unwritten()
    }
}
