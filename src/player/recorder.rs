//! The keys of the play so far, as the steps of a script that repeats it.

use std::fmt::{self, Write};

use super::Source;
use crate::machine::{CLOCK_HZ, Key, Keys, Stick};
use crate::operator::{Act, Cue, Operator};

const STICK_NAMES: [(Stick, &str); 5] = [
    (Stick::Left, "left"),
    (Stick::Down, "down"),
    (Stick::Up, "up"),
    (Stick::Right, "right"),
    (Stick::Fire, "fire"),
];
const BYTES_IN_A_POKE: usize = 32;

/// A play, from the last time that the machine was changed by anything but keys.
#[derive(Clone)]
pub struct Play {
    /// What the user had asked to be run.
    pub source: Source,
    /// The machine as the play began.
    pub start: Operator,
    /// Lines of a `.zxtest` script.
    pub steps: String,
    /// The machine that those lead to.
    pub end: Operator,
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.steps)
    }
}

#[derive(Default)]
pub(super) struct Recorder {
    start: Option<Operator>,
    cues: Vec<Cue>,
    /// The keys that are down after the last of the cues.
    keys: Option<Keys>,
}

impl Recorder {
    /// Notes what has been done to the machine. Call it before and after each run.
    pub fn watch(&mut self, operator: &mut Operator) {
        let cues = operator.take_cues();
        if self.start.is_none() {
            return self.start = Some(operator.clone());
        }
        for cue in cues {
            if !matches!(cue.act, Act::Keys(keys) if self.keys.replace(keys) == Some(keys)) {
                self.cues.push(cue);
            }
        }
    }

    /// The machine has been changed in a way that no step repeats, so the play starts from here.
    pub fn start_again(&mut self) {
        *self = Self::default();
    }

    /// Forgets the play after `clock`, to which it has been rewound.
    pub fn go_back_to(&mut self, clock: u64) {
        if (self.start.as_ref()).is_some_and(|start| start.clock() < clock) {
            self.cues.retain(|cue| cue.at <= clock);
            self.keys = None;
        } else {
            self.start_again();
        }
    }

    pub fn play(&mut self, operator: &mut Operator, source: &Source) -> Play {
        self.watch(operator);
        let start = self.start.clone().unwrap_or_else(|| operator.clone());
        let mut steps = String::new();
        let mut step = |clock: u64, text: &str| {
            // Rounded down by less than any instruction takes, so that a run stops after the same one.
            let micros = clock % CLOCK_HZ * 1_000_000 / CLOCK_HZ;
            _ = writeln!(steps, "at {}.{micros:06}s {text}", clock / CLOCK_HZ);
        };
        if !start.machine().keys().is_empty() {
            step(start.clock(), "release");
        }
        let (mut held, mut has_begun) = (Keys::NONE, false);
        for cue in &self.cues {
            let texts = describe(&cue.act, &mut held);
            if !texts.is_empty() && !std::mem::replace(&mut has_begun, true) {
                step(cue.at, "begin");
            }
            texts.iter().for_each(|text| step(cue.at, text));
        }
        step(operator.clock(), "end");
        Play {
            source: source.clone(),
            start,
            steps,
            end: operator.clone(),
        }
    }
}

/// The steps that do `act` when `held` are down.
fn describe(act: &Act, held: &mut Keys) -> Vec<String> {
    match act {
        Act::Keys(keys) => {
            let before = std::mem::replace(held, *keys);
            let changes = [
                ("release", before.without(*keys)),
                ("hold", keys.without(before)),
            ];
            let changes = changes.into_iter().filter(|(_, keys)| !keys.is_empty());
            changes
                .map(|(verb, keys)| format!("{verb} {}", names(keys)))
                .collect()
        }
        Act::Poke(address, bytes) => (usize::from(*address)..)
            .step_by(BYTES_IN_A_POKE)
            .zip(bytes.chunks(BYTES_IN_A_POKE))
            .map(|(address, bytes)| {
                let bytes = String::from_iter(bytes.iter().map(|byte| format!(" {byte}")));
                format!("poke {address}{bytes}")
            })
            .collect(),
    }
}

fn names(keys: Keys) -> String {
    let on_keyboard = Key::all().filter(|&key| keys.contains(key));
    let on_stick = STICK_NAMES
        .iter()
        .filter(|(switch, _)| keys.contains(*switch));
    let names = on_keyboard.map(|key| key.to_string());
    Vec::from_iter(names.chain(on_stick.map(|(_, name)| name.to_string()))).join("+")
}
