//! All that the recordings held, with its takes combined, and the files that it was written to.

use std::path::Path;

use crate::basic::Family;
use crate::host::cli::{Status, say};
use crate::host::files;
use crate::tape::recovery::{self, Block, Findings, Found, Place};
use crate::tape::{Format, Tape, Track};

/// One recording.
pub struct Side<'a> {
    pub path: &'a Path,
    pub findings: Findings,
}

/// One copy of a program.
#[derive(Clone, Copy)]
pub struct Take<'a> {
    pub side: usize,
    pub found: &'a Found,
}

/// One program, however often it was heard.
pub struct Kept<'a> {
    pub best: Found,
    pub is_combined: bool,
    pub takes: Vec<Take<'a>>,
    pub file: Option<String>,
    /// What follows its first take that has any, for a custom loader.
    pub blocks: &'a [Block],
}

/// One thing on a side.
pub enum Item<'a> {
    /// Indices of the program, and of this take among its takes.
    Take { program: usize, take: usize },
    Data {
        block: &'a Block,
        follows_program: bool,
        file: Option<String>,
    },
}

pub struct Results<'a> {
    pub sides: &'a [Side<'a>],
    pub programs: Vec<Kept<'a>>,
    /// What is on each side, in order.
    pub items: Vec<Vec<Item<'a>>>,
}

impl<'a> Results<'a> {
    /// Writes each program, and all other data, to a new file in `out`.
    pub fn keep(sides: &'a [Side<'a>], out: &Path) -> Self {
        let write = |stem: &str, format: Format, bytes: &[u8]| {
            let path = files::write_new(out, stem, format.extension(), bytes);
            Some(path.map_err(say).ok()?.display().to_string())
        };
        let on_side = |(side, own): (usize, &'a Side)| {
            (own.findings.programs.iter()).map(move |found| Take { side, found })
        };
        let takes: Vec<Take> = sides.iter().enumerate().flat_map(on_side).collect();
        let found: Vec<&Found> = takes.iter().map(|take| take.found).collect();
        let (mut programs, mut indices) = (Vec::new(), vec![(0, 0); takes.len()]);
        for group in recovery::combine(&found) {
            for (number, &take) in group.takes.iter().enumerate() {
                indices[take] = (programs.len(), number);
            }
            let image = &group.best.program.image;
            let stem = stem(&group.best, &sides[takes[group.takes[0]].side]);
            programs.push(Kept {
                file: write(&stem, Format::plain(image.family()), image.bytes()),
                takes: group.takes.iter().map(|&take| takes[take]).collect(),
                is_combined: group.is_combined,
                best: group.best,
                blocks: &[],
            });
        }

        let (mut indices, mut tapes) = (indices.into_iter(), Vec::<(Tape, _)>::new());
        let mut items_of = |side: &'a Side| {
            let mut items = Vec::new();
            for entry in side.findings.entries() {
                let take = entry.program.and_then(|_| indices.next());
                items.extend(take.map(|(program, take)| Item::Take { program, take }));
                if entry.blocks.is_empty() {
                    continue;
                }
                if let Some((program, _)) = take.filter(|take| programs[take.0].blocks.is_empty()) {
                    programs[program].blocks = entry.blocks;
                }
                // The data goes after its loader, so that the file plays as the cassette did.
                let loader = take.map(|(program, _)| &programs[program].best);
                let first = loader.map(|found| Track::from(found.program.clone()));
                let data = entry.blocks.iter().flat_map(|block| block.tracks.clone());
                let tape: Tape = first.into_iter().chain(data).collect();
                let known = tapes.iter().position(|known| known.0 == tape);
                let index = known.unwrap_or_else(|| {
                    let stem = loader.map_or(side.stem() + "-data", |found| stem(found, side));
                    let bytes = Format::Tzx.encode(&tape).expect("TZX holds any tape");
                    tapes.push((tape, write(&stem, Format::Tzx, &bytes)));
                    tapes.len() - 1
                });
                items.extend(entry.blocks.iter().map(|block| Item::Data {
                    block,
                    follows_program: loader.is_some(),
                    file: tapes[index].1.clone(),
                }));
            }
            items
        };
        let items = sides.iter().map(&mut items_of).collect();
        Self {
            sides,
            programs,
            items,
        }
    }

    pub fn place(&self, item: &Item) -> Place {
        match *item {
            Item::Take { program, take } => self.programs[program].takes[take].found.place,
            Item::Data { block, .. } => block.place,
        }
    }

    pub fn status(&self) -> Status {
        let of = |file: &Option<String>, is_fine: bool| match file {
            None => Status::BadInput,
            Some(_) if is_fine => Status::Fine,
            Some(_) => Status::Failed,
        };
        let programs = (self.programs.iter()).map(|kept| of(&kept.file, kept.best.is_sound()));
        // Data in the ROM's own signal may be a program whose start was lost.
        let data = self.items.iter().flatten().filter_map(|item| match item {
            Item::Take { .. } => None,
            Item::Data {
                block,
                follows_program,
                file,
            } => Some(of(file, *follows_program && !block.has_rom_signal)),
        });
        let mut findings = self.sides.iter().map(|side| &side.findings);
        let lacks = findings.any(|found| found.programs.is_empty() || !found.losses.is_empty());
        let sides = lacks.then_some(Status::Failed);
        (programs.chain(data).chain(sides).max()).unwrap_or(Status::Fine)
    }
}

impl Side<'_> {
    fn stem(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default();
        stem.to_string_lossy().into()
    }
}

/// A ZX80 program has no name, so it takes that of its recording.
fn stem(found: &Found, side: &Side) -> String {
    let stem = match found.program.image.family() {
        Family::Zx81 => found.program.file_stem(),
        Family::Zx80 => side.stem(),
    };
    stem + if found.is_sound() { "" } else { "-damaged" }
}
