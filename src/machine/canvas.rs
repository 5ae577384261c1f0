//! The frame that the beam is drawing.
//!
//! Its buffer still holds the frame before last, and is cleared only just ahead of the beam. Whoever
//! paints a part of it may label that part. Where the next painter would paint the same again, the
//! part is left as it is, so a still picture costs almost nothing to draw.

use std::ops::Range;

use super::cache::Cache;
use super::frame::{BLACK, CAPACITY, Frame, HSYNC_LENGTH, LINE, solid};

/// What a part holds: background, and marks that are known by this and by the place where they end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Label(u64);

impl Label {
    const BLANK: Self = Self(0);
    /// A pulse at the start of each row. Any piece of such a part can be reused.
    const PULSES: Self = Self(1);

    /// The same marks on another background are another thing.
    #[inline(always)]
    fn on(self, background: u8) -> Self {
        Self(self.0 << 8 | u64::from(background))
    }
}

#[derive(Clone, Copy)]
struct Part {
    start: u32,
    end: u32,
    label: Label,
}

/// Each list is in order of place.
#[derive(Default)]
struct Parts {
    own: Vec<Part>,
    /// Where the last of those ends.
    labelled: usize,
    /// Those of the old frame in the buffer, and the first that the beam has not reached.
    old: Vec<Part>,
    next_old: usize,
    /// Those of the frame that is being shown, whose buffer comes next.
    shown: Vec<Part>,
    labels_given: u64,
}

#[derive(Clone)]
pub(super) struct Canvas {
    frame: Frame,
    /// The colour where there is neither sync nor a character.
    pub background: u8,
    /// From here on there is only background.
    painted: usize,
    /// From here on the buffer still holds the old frame.
    cleared: usize,
    parts: Cache<Parts>,
}

impl Canvas {
    /// A frame that has been drawn on anywhere.
    pub fn of(frame: Frame, background: u8) -> Self {
        Self {
            frame,
            background,
            painted: CAPACITY,
            cleared: CAPACITY,
            parts: Cache::default(),
        }
    }

    /// The frame so far.
    pub fn to_frame(&self) -> Frame {
        let mut frame = self.frame.clone();
        frame.signal[self.cleared..].fill(solid(self.background));
        frame
    }

    /// Where the next part starts.
    pub fn painted(&self) -> usize {
        self.painted
    }

    /// Some places, to paint on.
    #[inline(always)]
    pub fn paint(&mut self, places: Range<usize>) -> &mut [u8] {
        if places.end > self.cleared || places.start < self.parts.0.labelled {
            self.clear_for(places.clone());
        }
        self.painted = self.painted.max(places.end);
        &mut self.frame.signal[places]
    }

    /// Forgets the parts that these places touch, and clears up to the next.
    #[inline(never)]
    fn clear_for(&mut self, places: Range<usize>) {
        let parts = &mut self.parts.0;
        while (parts.own.pop_if(|part| part.end as usize > places.start)).is_some() {}
        parts.labelled = parts.own.last().map_or(0, |part| part.end as usize);
        let ahead = parts.old[parts.next_old..].iter();
        parts.next_old += ahead
            .take_while(|part| (part.start as usize) < places.end)
            .count();
        let next = parts
            .old
            .get(parts.next_old)
            .map_or(CAPACITY, |part| part.start as usize);
        self.clear_to(next);
    }

    #[inline(always)]
    fn clear_to(&mut self, place: usize) {
        if place > self.cleared {
            self.frame.signal[self.cleared..place].fill(solid(self.background));
            self.cleared = place;
        }
    }

    /// Paints sync.
    #[inline(always)]
    pub fn blacken(&mut self, places: Range<usize>) {
        let places = self.paint(places);
        // The usual pulse is one store.
        match <&mut [u8; 16]>::try_from(&mut *places) {
            Ok(pulse) => *pulse = [solid(BLACK); 16],
            Err(_) => places.fill(solid(BLACK)),
        }
    }

    /// The same for the [`pulses`] in these places, which run from the start of one to the end of another.
    pub fn blacken_pulses(&mut self, places: Range<usize>) {
        let (parts, label) = (&mut self.parts.0, Label::PULSES.on(self.background));
        let painted = self.painted;
        match parts.old.get_mut(parts.next_old) {
            Some(old)
                if old.label == label
                    && old.start as usize <= places.start
                    && places.end <= old.end as usize =>
            {
                old.start = places.end as u32;
                parts.next_old += usize::from(old.start == old.end);
                self.clear_to(places.start);
                (self.painted, self.cleared) = (places.end, places.end);
            }
            _ => {
                pulses(places.clone()).for_each(|pulse| self.blacken(pulse));
            }
        }
        let parts = &mut self.parts.0;
        match parts.own.last_mut() {
            _ if painted > places.start => {}
            Some(last)
                if last.label == label
                    && last.end as usize == painted
                    && places.start - painted < LINE =>
            {
                (last.end, parts.labelled) = (places.end as u32, places.end);
            }
            _ => self.label(places.start, places, Label::PULSES),
        }
    }

    /// A label that no part has had.
    pub fn new_label(&mut self) -> Label {
        self.parts.0.labels_given += 1;
        Label(Label::PULSES.0 + self.parts.0.labels_given)
    }

    #[cfg(test)]
    pub fn has_given_labels(&self) -> bool {
        self.parts.0.labels_given > 0
    }

    /// Labels the marks that have been painted in `places`, since [`Self::painted`] was `start`. Does
    /// nothing if they lie among older ones.
    pub fn label(&mut self, start: usize, places: Range<usize>, label: Label) {
        if start <= places.start && start < places.end {
            let parts = &mut self.parts.0;
            let part = Part {
                start: start as u32,
                end: places.end as u32,
                label: label.on(self.background),
            };
            parts.own.push(part);
            parts.labelled = places.end;
        }
    }

    /// Takes over the old frame's next part, if it has this label and end. Returns whether it did.
    #[inline(always)]
    pub fn reuse(&mut self, end: usize, label: Label) -> bool {
        let parts = &mut self.parts.0;
        match parts.old.get(parts.next_old) {
            Some(&part) if part.end as usize == end && part.label == label.on(self.background) => {
                let start = part.start as usize;
                parts.own.push(part);
                (parts.next_old, parts.labelled) = (parts.next_old + 1, end);
                self.clear_to(start);
                (self.painted, self.cleared) = (end, end);
                true
            }
            _ => false,
        }
    }

    /// Changes the colour of all that is not drawn on, from this place.
    pub fn set_background(&mut self, place: usize, colour: u8) {
        self.paint(place..CAPACITY).fill(solid(colour));
        (self.background, self.painted) = (colour, place);
    }

    /// Ends the frame and makes it the one that is `shown`, whose buffer it takes for the next.
    pub fn swap(&mut self, shown: &mut Frame, lines: usize) {
        if !self.reuse(CAPACITY, Label::BLANK) {
            let start = self.painted;
            self.paint(CAPACITY..CAPACITY);
            self.label(start, start..CAPACITY, Label::BLANK);
        }
        self.frame.lines = lines;
        std::mem::swap(&mut self.frame, shown);
        let parts = &mut self.parts.0;
        std::mem::swap(&mut parts.old, &mut parts.shown);
        std::mem::swap(&mut parts.shown, &mut parts.own);
        parts.own.clear();
        (self.painted, self.cleared, parts.next_old, parts.labelled) = (0, 0, 0, 0);
    }
}

/// The line sync pulses in some places that begin with one.
pub(super) fn pulses(places: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    places
        .step_by(LINE)
        .map(|start| start..start + HSYNC_LENGTH as usize)
}

impl PartialEq for Canvas {
    fn eq(&self, other: &Self) -> bool {
        self.background == other.background && self.to_frame() == other.to_frame()
    }
}

impl Eq for Canvas {}
