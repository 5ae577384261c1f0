//! What a passage comes to once the sync logic has been worked out: marks on the television's strip.
//!
//! In a steady picture the sync logic meets a passage in the same state in every frame. It then does
//! the same again, so only the marks need be made, and the state at the end is known.

use std::ops::Range;

use super::passage::{Byte, Effect};
use super::pixels::Pixels;
use crate::machine::TStates;
use crate::machine::board::Board;
use crate::machine::canvas::Label;
use crate::machine::sync::Timing;
use crate::machine::usage::is_entry;
use crate::machine::video::{Cells, refresh_after};

/// Times are from the start of the passage.
#[derive(Clone, Copy)]
enum Action {
    /// Sync blackens this part of the strip.
    Sync {
        from: u32,
        to: u32,
    },
    Draw(Cells),
    Write(Byte),
    Transfer {
        from: u16,
        to: u16,
    },
    /// The latest interrupt, by which a change at the MIC socket is told from the display's buzz.
    Interrupt(u16),
    Mic(u16, bool),
}

/// How a replay differs from the recording.
#[derive(Clone, Copy)]
pub(super) struct Offsets {
    pub start: TStates,
    pub stack: u16,
    pub fetches: u8,
}

pub(super) struct Scan {
    start: Timing,
    end: Timing,
    actions: Vec<Action>,
    /// Those of them that do not mark the strip.
    other_actions: Vec<Action>,
    /// From the first place that they mark to the last.
    places: Range<usize>,
    pixels: Option<Pixels>,
    port_reads: u64,
}

impl Scan {
    /// Does the `effects` of a passage of this `length` through the sync logic. Returns what they
    /// came to, unless the beam flew back among them.
    #[cold]
    pub fn make(
        board: &mut Board,
        effects: &[(u16, Effect)],
        offsets: Offsets,
        length: TStates,
    ) -> Option<Self> {
        let start = board.sync.timing(offsets.start);
        let (frames, reads_before) = (board.sync.television.frames(), board.usage.port_reads);
        let mut actions = Vec::with_capacity(2 * effects.len());
        let mut interrupt = None;
        board.sync.television.marks.0 = Some(Vec::new());
        for &(offset, effect) in effects {
            let (at, vsync) = (offsets.start + TStates::from(offset), board.sync.vsync());
            match effect {
                Effect::Draw {
                    address,
                    refresh,
                    count,
                } => {
                    let refresh = refresh_after(refresh, offsets.fetches.into());
                    board.draw_all(at, address, refresh, count.into(), |board, mut cells| {
                        take_marks(board, &mut actions);
                        cells.refresh =
                            refresh_after(cells.refresh, offsets.fetches.wrapping_neg().into());
                        actions.push(Action::Draw(cells));
                    });
                }
                Effect::Acknowledge => {
                    board.sync.acknowledge(at);
                    interrupt = Some(Action::Interrupt(offset));
                }
                Effect::Fetch => board.sync.count_fetch(at),
                Effect::Write(byte) => {
                    byte.write(board, offsets.stack);
                    actions.push(Action::Write(byte));
                }
                Effect::Input(port) => drop(board.input(at, port)),
                Effect::Output(port, value) => drop(board.output(at, port, value)),
                Effect::Transfer { from, to } => {
                    board.usage.note_transfer(from, to);
                    actions.extend(is_entry(from, to).then_some(Action::Transfer { from, to }));
                }
            }
            if board.sync.vsync() != vsync {
                actions.extend(interrupt.take());
                actions.push(Action::Mic(offset + 1, vsync));
            }
        }
        let end = offsets.start + length;
        board.sync.settle(end);
        take_marks(board, &mut actions);
        actions.extend(interrupt);
        actions.shrink_to_fit();
        board.sync.television.marks.0 = None;
        let span = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        (board.sync.television.frames() == frames).then(|| Self {
            start,
            end: board.sync.timing(end),
            other_actions: actions
                .iter()
                .copied()
                .filter(|it| it.places().is_none())
                .collect(),
            places: actions
                .iter()
                .filter_map(Action::places)
                .reduce(span)
                .unwrap_or_default(),
            actions,
            pixels: None,
            port_reads: board.usage.port_reads - reads_before,
        })
    }

    /// Whether the sync logic is as it was, at the start of the passage.
    #[inline(always)]
    pub fn fits(&self, board: &Board, now: TStates) -> bool {
        board.sync.timing(now) == self.start
    }

    /// Does it again, drawing from memory as it is now. It must [fit](Self::fits).
    #[inline(always)]
    pub fn repeat(
        &mut self,
        board: &mut Board,
        offsets: Offsets,
        stack: &Range<usize>,
        length: TStates,
    ) {
        let label = self.label(board, offsets.fetches, stack);
        if label.is_some_and(|label| board.sync.television.drawing.reuse(self.places.end, label)) {
            for action in &self.other_actions {
                action.carry_out(board, offsets);
            }
        } else {
            self.draw(board, offsets, label);
        }
        board.usage.port_reads += self.port_reads;
        board.sync.set_timing(offsets.start + length, &self.end);
    }

    /// The label of the pixels that it would draw now, if they can have one.
    #[inline(always)]
    fn label(&mut self, board: &mut Board, fetches: u8, stack: &Range<usize>) -> Option<Label> {
        let pixels = self.pixels.as_mut()?;
        if !pixels.has_same_sources(board, fetches) {
            self.pixels = None;
            return None;
        }
        pixels.update(board);
        pixels.label(stack)
    }

    /// Carries out every action.
    #[inline(never)]
    fn draw(&mut self, board: &mut Board, offsets: Offsets, label: Option<Label>) {
        let start = board.sync.television.drawing.painted();
        for action in &self.actions {
            action.carry_out(board, offsets);
        }
        if let Some(label) = label {
            board
                .sync
                .television
                .drawing
                .label(start, self.places.clone(), label);
        }
        let draws = self.actions.iter().filter_map(|action| match *action {
            Action::Draw(cells) => Some(cells),
            _ => None,
        });
        self.pixels
            .get_or_insert_with(|| Pixels::of(board, draws, offsets.fetches));
    }
}

impl Action {
    /// The part of the strip that it marks, if it marks one.
    fn places(&self) -> Option<Range<usize>> {
        match *self {
            Self::Sync { from, to } => Some(from as usize..to as usize),
            Self::Draw(cells) => Some(cells.places()),
            _ => None,
        }
    }

    #[inline(always)]
    fn carry_out(&self, board: &mut Board, offsets: Offsets) {
        let at = |offset: u16| offsets.start + TStates::from(offset);
        match *self {
            Self::Sync { from, to } => board
                .sync
                .television
                .drawing
                .blacken(from as usize..to as usize),
            Self::Draw(mut cells) => {
                cells.refresh = refresh_after(cells.refresh, offsets.fetches.into());
                board.draw(cells);
            }
            Self::Write(byte) => byte.write(board, offsets.stack),
            Self::Transfer { from, to } => board.usage.note_transfer(from, to),
            Self::Interrupt(offset) => board.sync.last_interrupt = at(offset),
            Self::Mic(offset, high) => board.note_mic(at(offset), high),
        }
    }
}

fn take_marks(board: &mut Board, actions: &mut Vec<Action>) {
    let marks = board
        .sync
        .television
        .marks
        .0
        .iter_mut()
        .flat_map(|marks| marks.drain(..));
    actions.extend(marks.map(|mark| Action::Sync {
        from: mark.start as u32,
        to: mark.end as u32,
    }));
}
