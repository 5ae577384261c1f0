//! What the pixels of a passage come from. While that is the same, so are they, and keep their label.

use std::ops::Range;

use super::ranges::{joined, overlap};
use crate::machine::add_ons::chroma::Colouring;
use crate::machine::board::Board;
use crate::machine::canvas::Label;
use crate::machine::video::{Cells, Source, refresh_after};

pub(super) struct Pixels {
    /// One refresh address from each page that the patterns come from, and what answered it.
    sources: Vec<(u16, Source)>,
    colouring: Option<Colouring>,
    /// The addresses in RAM of the codes, patterns and colours, and the bytes that were there.
    inputs: Vec<Range<usize>>,
    bytes: Vec<u8>,
    label: Label,
}

impl Pixels {
    /// Those of these characters, when R is `fetches` further on.
    #[cold]
    pub fn of(board: &mut Board, draws: impl Iterator<Item = Cells>, fetches: u8) -> Self {
        let (mut sources, mut inputs) = (Vec::<(u16, Source)>::new(), Vec::new());
        for cells in draws {
            let source = board.source(refresh_after(cells.refresh, fetches.into()));
            if sources
                .iter()
                .all(|known| known.0 >> 8 != cells.refresh >> 8)
            {
                sources.push((cells.refresh, source));
            }
            inputs.extend(board.inputs(cells, source));
        }
        Self {
            sources,
            colouring: board.devices.chroma.colouring(),
            inputs: joined(inputs),
            bytes: Vec::new(),
            label: board.sync.television.drawing.new_label(),
        }
    }

    /// Whether the same addresses would be drawn from, in the same way.
    #[inline(always)]
    pub fn has_same_sources(&self, board: &mut Board, fetches: u8) -> bool {
        let is_same = |&(refresh, source): &(u16, Source)| {
            board.source(refresh_after(refresh, fetches.into())) == source
        };
        self.sources.iter().all(is_same) && board.devices.chroma.colouring() == self.colouring
    }

    /// None if the passage's `stack` is among the inputs, as its pushes may differ from one time to the next.
    #[inline(always)]
    pub fn label(&self, stack: &Range<usize>) -> Option<Label> {
        let is_written = self.inputs.iter().any(|run| overlap(run, stack));
        (!is_written).then_some(self.label)
    }

    /// Takes a new label, if memory has changed.
    #[inline(always)]
    pub fn update(&mut self, board: &mut Board) {
        let (memory, mut old) = (board.memory.bytes(), &self.bytes[..]);
        let is_same =
            |range: &Range<usize>| old.split_off(..range.len()) == Some(&memory[range.clone()]);
        if !self.inputs.iter().all(is_same) {
            self.bytes.clear();
            for range in &self.inputs {
                self.bytes.extend_from_slice(&memory[range.clone()]);
            }
            self.label = board.sync.television.drawing.new_label();
        }
    }
}
