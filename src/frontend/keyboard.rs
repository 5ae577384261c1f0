//! The host's keys as fingers on the key matrix.

use crate::machine::{CLOCK_HZ, Keys};

/// The ROM takes a key once two frames running have seen it, so the briefest tap lasts three.
const SHORTEST_PRESS: u64 = 3 * CLOCK_HZ / 50;

/// The host keys that are down, each with the chord that it holds. `Id` tells host keys apart.
pub struct Fingers<Id>(Vec<Finger<Id>>);

struct Finger<Id> {
    /// The host key, until it is released.
    id: Option<Id>,
    chord: Keys,
    /// The T-states for which the chord stays down even if released.
    least: u64,
}

impl<Id: PartialEq> Fingers<Id> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn press(&mut self, id: Id, chord: Keys) {
        let id = Some(id);
        if !self.0.iter().any(|finger| finger.id == id) {
            let least = SHORTEST_PRESS;
            self.0.push(Finger { id, chord, least });
        }
    }

    pub fn release(&mut self, id: Id) {
        let id = Some(id);
        for finger in self.0.iter_mut().filter(|finger| finger.id == id) {
            finger.id = None;
        }
    }

    pub fn release_all(&mut self) {
        self.0.clear();
    }

    /// The keys to hold for the next `tstates`.
    pub fn hold_for(&mut self, tstates: u64) -> Keys {
        self.0
            .retain(|finger| finger.id.is_some() || finger.least > 0);
        let mut keys = Keys::default();
        for finger in &mut self.0 {
            finger.least = finger.least.saturating_sub(tstates);
            keys = keys | finger.chord;
        }
        keys
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Key;

    const FRAME: u64 = CLOCK_HZ / 50;

    #[test]
    fn a_tap_between_two_frames_is_held_for_three() {
        let mut fingers = Fingers::new();
        fingers.press(1, Key::SPACE.into());
        fingers.release(1);
        for _ in 0..3 {
            assert_eq!(fingers.hold_for(FRAME), Key::SPACE.into());
        }
        assert_eq!(fingers.hold_for(FRAME), Keys::default());
    }

    #[test]
    fn a_key_that_two_fingers_hold_stays_down_until_both_lift() {
        let mut fingers = Fingers::new();
        fingers.press("left shift", Key::SHIFT.into());
        fingers.press("right shift", Key::SHIFT.into());
        fingers.hold_for(CLOCK_HZ);
        fingers.release("left shift");
        assert_eq!(fingers.hold_for(FRAME), Key::SHIFT.into());
        fingers.release("right shift");
        assert_eq!(fingers.hold_for(FRAME), Keys::default());
    }
}
