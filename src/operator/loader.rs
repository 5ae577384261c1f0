//! The loader: the cassette player, and finding the program that the ROM's LOAD asks for.

use super::auto_play::{AutoPlay, Button, Heard};
use super::notice::Notices;
use super::tape_files::{TapeFiles, Wanted, images_on};
use super::{TICK, stored};
use crate::basic::{Family, Image};
use crate::machine::Ear;
use crate::stored::store;
use crate::tape::{self, Deck, Program, Tape, Track};

/// A LOAD that the ROM is in.
#[derive(Clone, Debug, Default)]
pub(super) struct Load {
    /// Empty, if any program will do.
    pub name: Vec<u8>,
    /// The user typed it as a command.
    pub is_users: bool,
    /// The stack pointer with which it ends.
    pub sp: u16,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Loader {
    deck: Deck,
    auto_play: AutoPlay,
    /// The tape that was taken out to play another, to be put back when that one ends.
    aside: Option<Deck>,
    /// The tape wound to the program that the machine was set up for.
    launched: Deck,
    /// The user LOADed that program, so it gets no start command. Only older snapshots set this.
    is_adopted: bool,
    /// The last line entered was the command LOAD.
    is_asked_by_user: bool,
    load: Option<Load>,
    files: TapeFiles,
}

store!(struct Load as stored::Request { name, is_users, sp });
store!(struct Loader as stored::Cassette {
    deck, motor: auto_play, aside, launched, is_adopted, is_asked_by_user, request: load, files,
});

impl Loader {
    pub fn new(tape: Tape) -> Self {
        let deck = Deck::new(tape);
        Self {
            launched: deck.clone(),
            deck,
            ..Self::default()
        }
    }

    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    pub fn auto_play(&self) -> &AutoPlay {
        &self.auto_play
    }

    pub fn files(&mut self) -> &mut TapeFiles {
        &mut self.files
    }

    /// The LOAD that the ROM is in.
    pub fn load(&self) -> Option<&Load> {
        self.load.as_ref()
    }

    pub fn is_playing(&self) -> bool {
        self.auto_play.button() != Button::Stop
    }

    /// Whether there is a tape to launch.
    pub fn has_launch(&self) -> bool {
        !self.launched.at_end()
    }

    /// The program that was launched.
    pub fn launched(&self) -> Option<&Image> {
        Some(&self.launched.ahead().iter().find_map(Track::program)?.image)
    }

    pub fn is_adopted(&self) -> bool {
        self.is_adopted
    }

    /// The stack of the LOAD that the ROM is in has moved up by `rise`.
    pub fn move_stack(&mut self, rise: u16) {
        if let Some(load) = &mut self.load {
            load.sp = load.sp.wrapping_add(rise);
        }
    }

    /// Fetches the files that a snapshot must carry for the program in memory and those on tape.
    pub fn gather_parts(&mut self, family: Family, in_memory: Option<Image>) {
        let decks = self.aside.iter().chain([&self.deck]);
        let current = decks
            .flat_map(|deck| images_on(deck.tape()))
            .chain(in_memory);
        self.files.gather(family, current.collect());
    }

    pub fn insert(&mut self, tape: Tape) {
        (self.deck, self.aside) = (Deck::new(tape), None);
        self.stop();
    }

    pub fn play(&mut self) {
        self.auto_play.press(Button::Play);
    }

    pub fn stop(&mut self) {
        self.auto_play.press(Button::Stop);
        self.deck.back_up();
    }

    /// Winds past the program under the head, which has been copied into memory.
    pub fn skip(&mut self) {
        self.deck.skip();
    }

    /// Keeps the EAR socket supplied with pulses until after the next tick.
    pub fn feed(&mut self, now: u64, ear: &mut Ear) {
        while self.is_playing() && ear.fed_until() < now + 2 * TICK {
            match self.deck.next_pulse() {
                Some(pulse) => ear.feed(now, pulse.high, pulse.tstates),
                None => self.auto_play.press(Button::Stop),
            }
        }
    }

    pub fn on_line_entered(&mut self, is_load: bool) {
        self.is_asked_by_user = is_load;
    }

    /// The ROM is about to listen for a program. Returns whether this is a new LOAD: Sinclair's ROM
    /// comes back here after each click, and each program of another name.
    pub fn on_listening(&mut self, name: Vec<u8>, sp: u16) -> bool {
        let is_users = std::mem::take(&mut self.is_asked_by_user);
        let is_new = self.load.is_none();
        self.load.get_or_insert(Load { name, is_users, sp });
        is_new
    }

    /// An unknown ROM has been told to LOAD. The tape starts when it is heard to listen.
    pub fn expect_load(&mut self) {
        self.load = Some(Load::default());
    }

    /// The ROM has left LOAD or SAVE by the usual way. Returns whether it was in LOAD.
    pub fn on_tape_done(&mut self) -> bool {
        let was_loading = self.load.take().is_some();
        if was_loading {
            // What follows and is not a program is for the program's own loader to read at once.
            let next = self.deck.ahead().first();
            let data_follows = next.is_some_and(|track| track.program().is_none());
            if !data_follows {
                self.stop();
            }
            self.auto_play.on_loaded(data_follows);
        }
        was_loading
    }

    /// The ROM is at its editor, so any LOAD has been broken off.
    pub fn on_prompt(&mut self) {
        if self.load.take().is_some() {
            self.stop();
        }
    }

    /// Starts and stops the tape for loaders that are not watched.
    pub fn tick(&mut self, port_reads: u64, is_slow: bool) -> Option<Heard> {
        let heard = self.auto_play.tick(port_reads, is_slow);
        if matches!(heard, Some(Heard::ListenerGone)) {
            self.stop();
        }
        heard
    }

    /// Plays the tape for a custom loader. At its end, puts in whatever the loader could be after.
    pub fn play_for_listener(&mut self, family: Family, saved: &[Tape], notices: &mut Notices) {
        self.auto_play.press(Button::PlayForLoader);
        if self.deck.at_end() {
            self.put_back();
        }
        if self.deck.at_end() {
            let fetch = || self.files.fetch(family, Wanted::MorePulses, notices);
            if let Some(tape) = saved.last().cloned().or_else(fetch) {
                self.change_to(tape);
            }
        }
    }

    /// Winds a tape to the program that `load` asks for: one that was `saved`, one ahead on the
    /// tape, one in a file, or one behind on the tape.
    pub fn cue(
        &mut self,
        load: &Load,
        family: Family,
        saved: &[Tape],
        notices: &mut Notices,
    ) -> Option<Program> {
        let name = load.name.as_slice();
        let wanted = |program: &Program| {
            program.image.family() == family && (name.is_empty() || program.answers_to(name))
        };
        let saved = saved
            .iter()
            .rfind(|tape| tape.programs().iter().any(wanted));
        if let Some(tape) = saved.filter(|_| !name.is_empty()) {
            self.change_to(tape.clone());
        }
        if let Some(program) = self.deck.cue(wanted) {
            return Some(program);
        }
        self.put_back();
        if let Some(program) = self.deck.cue(wanted) {
            return Some(program);
        }
        let is_blank = self.deck.tape().tracks().is_empty();
        let mut fetch = |file| self.files.fetch(family, file, notices);
        let other = match name {
            [] if saved.is_some() => saved.cloned(),
            [] if !load.is_users => fetch(Wanted::NextPart),
            [] if family == Family::Zx81 || !is_blank => None,
            [] => fetch(Wanted::NamedByUser(name)),
            _ if load.is_users => fetch(Wanted::NamedByUser(name)).map(|it| it.answering_to(name)),
            _ => fetch(Wanted::Named(name)).map(|tape| tape.answering_to(name)),
        };
        if let Some(tape) = other {
            self.change_to(tape);
            return self.deck.cue(wanted);
        }
        // A program that asks for whatever is next does not mean itself again.
        let mut rewound = self.deck.clone();
        rewound.rewind();
        let program = (rewound.cue(wanted)).filter(|_| load.is_users || !name.is_empty())?;
        self.deck = rewound;
        Some(program)
    }

    /// `load` has found no program. Plays blocks that we cannot parse as pulses, since the ROM may
    /// still load them.
    pub fn play_rest(&mut self, load: &Load, notices: &mut Notices) {
        if (self.deck.ahead().iter()).any(|track| track.program().is_none()) {
            return self.play();
        }
        let wanted = match load.name.as_slice() {
            [] => "next program".into(),
            name => format!("program called \"{}\"", tape::title(name)),
        };
        notices.warn(format!(
            "LOAD finds no {wanted} on the tape or in a file: it waits for a tape, or for BREAK"
        ));
    }

    /// Plays `tape` for now, in place of the one that is in.
    fn change_to(&mut self, tape: Tape) {
        let taken_out = std::mem::replace(&mut self.deck, Deck::new(tape));
        self.aside.get_or_insert(taken_out);
    }

    fn put_back(&mut self) {
        if let Some(deck) = self.aside.take() {
            self.deck = deck;
        }
    }
}
