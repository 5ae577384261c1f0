//! A television that sees only the sync level and the pixels.
//!
//! Software makes the sync, so nothing here counts on a frame's length. The beam lays the signal
//! along one long strip, [`LINE`] T-states to a row. Left alone it runs on from row to row, as a
//! line oscillator does; a sync pulse that it accepts pulls it to the start of a row.

use std::ops::Range;

use super::cache::Cache;
use super::canvas::{Canvas, pulses};
use super::frame::{CAPACITY, Frame, HSYNC_LENGTH, LINE, LINE_T, MAX_LINES, WHITE};
use super::model::Hz;
use super::{NEVER, TStates};

/// A shorter pulse is not seen as sync.
const SHORTEST_HSYNC: TStates = 8;
/// A pulse sooner than this after the last one accepted is only a black mark.
const SHORTEST_LINE: TStates = 187;
/// A pulse up to this late still starts the row that the beam has just begun.
const LATEST_PULL: TStates = 21;
/// Sync that lasts this long is vertical sync. Broadcasts have 518, but some games give only 175.
const SHORTEST_VSYNC: TStates = 170;
/// How many lines short a frame may be, and how many long before the beam flies back unasked.
const LINES_SHORT: usize = 25;
const LINES_LONG: usize = 50;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Television {
    pub hz: Hz,
    pub drawing: Canvas,
    pub shown: Frame,
    pub frames: u64,
    /// The time that corresponds to the start of the strip. Each accepted sync pulse moves it.
    pub origin: TStates,
    /// When the sync level began, if it is on.
    pub sync_since: Option<TStates>,
    pub last_hsync: TStates,
    /// When the present sync level will have lasted long enough to be vertical sync.
    pub vsync_at: TStates,
    /// The sooner of `vsync_at` and the flyback that comes unasked.
    pub next_event: TStates,
    /// Whether the last flyback was asked for. If not, vertical sync is accepted anywhere.
    pub locked: bool,
    /// The parts of the strip that sync has blackened, while somebody is taking note.
    pub marks: Cache<Option<Vec<Range<usize>>>>,
}

impl Television {
    pub fn new(hz: Hz) -> Self {
        let mut television = Self {
            hz,
            drawing: Canvas::of(Frame::blank(hz), WHITE),
            shown: Frame::blank(hz),
            frames: 0,
            origin: 0,
            sync_since: None,
            last_hsync: 0,
            vsync_at: NEVER,
            next_event: NEVER,
            locked: false,
            marks: Cache::default(),
        };
        television.schedule();
        television
    }

    /// The last complete frame.
    pub fn frame(&self) -> &Frame {
        &self.shown
    }

    /// Frames completed.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// Whether the last frame ended with vertical sync.
    pub fn is_locked(&self) -> bool {
        self.locked
    }

    /// The beam's line, and its T-state within the line.
    pub fn beam(&self, now: TStates) -> (usize, usize) {
        let place = self.place(now);
        (place / LINE, place % LINE)
    }

    /// When the beam may next fly back.
    #[inline(always)]
    pub fn next_event(&self) -> TStates {
        self.next_event
    }

    /// Lets time pass with no change in the sync level.
    #[inline(always)]
    pub fn advance(&mut self, now: TStates) {
        while now >= self.next_event {
            self.vertical_event();
        }
    }

    #[inline(always)]
    pub fn start_sync(&mut self, now: TStates) {
        self.advance(now);
        self.sync_since = Some(now);
        self.vsync_at = now + SHORTEST_VSYNC;
        self.next_event = self.next_event.min(self.vsync_at);
    }

    #[inline(always)]
    pub fn end_sync(&mut self, now: TStates) {
        self.advance(now);
        let Some(start) = self.sync_since.take() else {
            return;
        };
        if (SHORTEST_HSYNC..SHORTEST_VSYNC).contains(&(now - start))
            && start >= self.last_hsync + SHORTEST_LINE
        {
            self.last_hsync = start;
            let row = (self.place(start) as u64 + LINE_T - 1 - LATEST_PULL) / LINE_T;
            self.origin = start.saturating_sub(row * LINE_T);
        }
        self.paint_sync(self.place(start)..self.place(now));
        self.vsync_at = NEVER;
        self.schedule();
    }

    /// Of line sync pulses that come a line apart from `first` on, those that start before this time
    /// come just where the beam starts a row, with no flyback due. All that they do is to paint.
    #[inline(always)]
    pub fn steady_pulses_until(&self, first: TStates) -> TStates {
        let place = first.wrapping_sub(self.origin);
        let is_steady = first >= self.last_hsync + SHORTEST_LINE
            && place < CAPACITY as u64
            && (place as u32).is_multiple_of(LINE as u32);
        if is_steady {
            self.next_event.saturating_sub(HSYNC_LENGTH)
        } else {
            0
        }
    }

    /// Takes the steady pulses that start at these times, and those between.
    pub fn take_steady_pulses(&mut self, first: TStates, last: TStates) {
        self.last_hsync = last;
        let places = self.place(first)..self.place(last + HSYNC_LENGTH);
        self.drawing.blacken_pulses(places.clone());
        if let Some(marks) = &mut self.marks.0 {
            marks.extend(pulses(places));
        }
    }

    /// Changes the colour of all that is not drawn on, from `now`.
    pub fn set_background(&mut self, now: TStates, colour: u8) {
        self.advance(now);
        if self.drawing.background != colour {
            self.drawing.set_background(self.place(now), colour);
        }
    }

    /// Where on the strip the beam is at this time.
    #[inline(always)]
    pub fn place(&self, time: TStates) -> usize {
        time.saturating_sub(self.origin).min(CAPACITY as u64) as usize
    }

    #[inline(always)]
    fn paint_sync(&mut self, places: Range<usize>) {
        self.drawing.blacken(places.clone());
        if let Some(marks) = &mut self.marks.0 {
            push_mark(marks, places);
        }
    }

    #[inline(always)]
    fn forced_flyback_at(&self) -> TStates {
        self.origin + (self.hz.lines() + LINES_LONG) as u64 * LINE_T
    }

    #[inline(always)]
    fn schedule(&mut self) {
        self.next_event = self.vsync_at.min(self.forced_flyback_at());
    }

    #[cold]
    fn vertical_event(&mut self) {
        let now = self.next_event;
        let lines = self.place(now) / LINE;
        let asked = now == self.vsync_at;
        if asked {
            self.vsync_at = NEVER;
        }
        if !asked || !self.locked || lines >= self.hz.lines() - LINES_SHORT {
            self.locked = asked;
            self.fly_back(now, lines);
        }
        self.schedule();
    }

    fn fly_back(&mut self, now: TStates, lines: usize) {
        if let Some(start) = self.sync_since {
            self.paint_sync(self.place(start.min(now))..self.place(now));
        }
        self.drawing.swap(&mut self.shown, lines.min(MAX_LINES));
        self.origin += lines as u64 * LINE_T;
        self.frames += 1;
    }
}

#[cold]
#[inline(never)]
fn push_mark(marks: &mut Vec<Range<usize>>, places: Range<usize>) {
    marks.push(places);
}

impl Television {
    /// Whether a run could have ended with the television in this state at T-state `now`.
    pub fn is_possible(&self, hz: Hz, now: TStates) -> bool {
        let fits = |frame: &Frame| frame.hz == hz && frame.lines <= MAX_LINES;
        let past = [self.frames, self.origin, self.last_hsync];
        let vsync_at = self.sync_since.map(|at| at.saturating_add(SHORTEST_VSYNC));
        self.drawing.background <= WHITE
            && fits(&self.drawing.to_frame())
            && fits(&self.shown)
            && past.into_iter().chain(self.sync_since).all(|at| at <= now)
            && (self.vsync_at == NEVER || Some(self.vsync_at) == vsync_at)
            && self.next_event == self.vsync_at.min(self.forced_flyback_at())
            && self.next_event >= now
    }
}
