//! A mark for each address at which a sprint must end, so that one look-up covers every reason.

use super::memory::{Memory, PAGE};

/// Somebody wants the machine to stop on arriving here.
const STOP: u8 = 1;
/// An instruction here may be a display fetch, or lie in a mirror.
const AWKWARD: u8 = 2;
const LONGEST_INSTRUCTION: usize = 4;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Gates {
    marks: [u8; 0x10000],
    /// How many stops are where a display file can be run.
    high_stops: usize,
}

impl Default for Gates {
    fn default() -> Self {
        Self {
            marks: [0; 0x10000],
            high_stops: 0,
        }
    }
}

impl Gates {
    /// Marks the awkward addresses of this memory map.
    pub fn survey(&mut self, memory: &Memory, display_from: u16) {
        let awkward = |start: usize| {
            start >= display_from.into() || memory.home(start as u16) != start as u16
        };
        for (page, marks) in self.marks.chunks_exact_mut(PAGE).enumerate() {
            let (body, tail) = marks.split_at_mut(PAGE + 1 - LONGEST_INSTRUCTION);
            let here = awkward(page * PAGE);
            for (marks, awkward) in [(body, here), (tail, here || awkward((page + 1) * PAGE))] {
                let mark = if awkward { AWKWARD } else { 0 };
                marks
                    .iter_mut()
                    .for_each(|marks| *marks = *marks & STOP | mark);
            }
        }
    }

    pub fn set_stop(&mut self, address: u16, stop: bool) {
        if self.is_stop(address) != stop {
            self.marks[usize::from(address)] ^= STOP;
            if address >= 0x8000 {
                self.high_stops = if stop {
                    self.high_stops + 1
                } else {
                    self.high_stops - 1
                };
            }
        }
    }

    #[inline(always)]
    pub fn is_stop(&self, address: u16) -> bool {
        self.marks[usize::from(address)] & STOP != 0
    }

    #[inline(always)]
    pub fn is_awkward(&self, address: u16) -> bool {
        self.marks[usize::from(address)] & AWKWARD != 0
    }

    #[inline(always)]
    pub fn is_clear(&self, address: u16) -> bool {
        self.marks[usize::from(address)] == 0
    }

    #[inline(always)]
    pub fn has_high_stops(&self) -> bool {
        self.high_stops != 0
    }
}
