//! From power-on to a running program: LOAD, and the command that starts it.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::setup::passes_usual_ramtop;
use super::sysvars::{D_FILE, NXTLIN, RAMTOP};
use super::typist::Job;
use super::{Notice, Operator, Start};
use crate::basic::{Family, Image};
use crate::machine::{Ram, Usage};
use crate::tape::Track;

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

impl Operator {
    pub(super) fn begin_launch(&mut self, raise_ramtop: bool) {
        let can_raise = self.machine.spec().ram > Ram::K16 && self.family() == Family::Zx81;
        self.stage = match self.first_program() {
            _ if self.cassette.launched.at_end() => Stage::Done,
            image if can_raise && (raise_ramtop || image.is_some_and(passes_usual_ramtop)) => {
                Stage::Cramped
            }
            _ => Stage::Booting,
        };
    }

    pub(super) fn first_program(&self) -> Option<&Image> {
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
