//! Keeping what a machine puts out while a command runs it.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::{Status, say};
use crate::host::advice;
use crate::host::capture::save_png;
use crate::host::pictures;
use crate::machine::Picture;
use crate::operator::Operator;

/// Puts each saved program and roll of paper on disk as soon as it is made, so that Ctrl-C keeps it.
pub struct Collector<'a> {
    out: &'a Path,
    paper: Option<&'a Path>,
    rolls: u32,
    /// A file could not be written. The user has been told, and the run goes on.
    pub has_failed: bool,
}

impl<'a> Collector<'a> {
    pub fn new(out: &'a Path, paper: Option<&'a Path>) -> Self {
        Self {
            out,
            paper,
            rolls: 0,
            has_failed: false,
        }
    }

    /// Takes notices, saved programs and full rolls. Returns whether there were any.
    pub fn collect(&mut self, operator: &mut Operator) -> bool {
        let (notices, rolls) = (operator.take_news(), self.rolls);
        (notices.iter()).for_each(|notice| say(advice::for_notice(notice)));
        let saves = operator.write_saves(self.out);
        let count = notices.len() + saves.len();
        saves
            .into_iter()
            .for_each(|saved| self.report(saved.map(Some)));
        while let Some(roll) = operator.take_full_roll() {
            self.keep_roll(&roll);
        }
        count > 0 || self.rolls > rolls
    }

    /// Collects for the last time, and keeps the paper that is still in the printer.
    pub fn finish(&mut self, operator: &mut Operator) {
        self.collect(operator);
        self.keep_paper(operator);
    }

    pub fn keep_paper(&mut self, operator: &Operator) {
        match (operator.paper(), self.paper) {
            (Some(paper), _) => self.keep_roll(&paper),
            (None, Some(path)) => say(format_args!(
                "nothing was printed, so there is no {}",
                path.display()
            )),
            (None, None) => {}
        }
    }

    /// `status`, unless a file could not be written.
    pub fn status(&self, status: Status) -> Status {
        if self.has_failed {
            Status::BadInput
        } else {
            status
        }
    }

    /// The first roll goes where the user said, and the others in new files beside it.
    fn keep_roll(&mut self, roll: &Picture) {
        self.rolls += 1;
        let saved = match self.paper {
            Some(path) if self.rolls == 1 => save_png(roll, path).map(|()| None),
            Some(path) if path.is_file() => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                let folder = path.parent().unwrap_or(self.out);
                pictures::keep(roll, folder, &stem, "png").map(Some)
            }
            _ => pictures::keep(roll, self.out, "paper", "png").map(Some),
        };
        self.report(saved);
    }

    /// Tells of a failure, or of a file whose name the user did not choose.
    fn report(&mut self, saved: std::result::Result<Option<PathBuf>, impl Display>) {
        match saved {
            Ok(None) => {}
            Ok(Some(path)) => say(format_args!("saved {}", path.display())),
            Err(error) => {
                say(error);
                self.has_failed = true;
            }
        }
    }
}
