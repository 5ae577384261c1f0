//! A person at the player, with a front end that only notes what is requested.

mod comforts;
mod keeping;
mod keys;
mod memory;
mod pasting;
mod time;

use std::collections::BTreeMap;

use super::*;
use crate::basic::list;
use crate::machine::{Key, Model, Ram};
use crate::operator::{Config, LoadMode};

const FRAME: u64 = CLOCK_HZ / 50;

/// A player whose time is ours to give.
struct Seat {
    player: Player,
    /// The listing of each kept program.
    kept: BTreeMap<u32, String>,
    /// The variables of the program that was last kept.
    kept_variables: Vec<u8>,
}

impl Seat {
    fn at(source: Source) -> Self {
        let operator = match &source.file {
            Some(game) => Operator::open(source.config.clone(), game).unwrap(),
            None => Operator::power_on(source.config.clone()),
        };
        Self::new(operator, source)
    }

    fn new(operator: Operator, source: Source) -> Self {
        let mut seat = Self {
            player: Player::new(operator, source, Preferences::default()),
            kept: BTreeMap::new(),
            kept_variables: Vec::new(),
        };
        seat.waits(1);
        seat
    }

    fn serves(&mut self) {
        while let Some(request) = self.player.next_request() {
            if let Request::Keep { number, image } = request {
                self.kept_variables = image.variables().into();
                let listing = list(&image).text;
                let lines = listing.lines().filter(|line| !line.starts_with('#'));
                self.kept.insert(number, Vec::from_iter(lines).join("; "));
            }
        }
    }

    fn kept(&self) -> Vec<&str> {
        self.kept.values().map(String::as_str).collect()
    }

    fn pastes(&mut self, text: &str) {
        self.player.paste(text);
        self.waits(3);
    }

    /// The rows of the panel.
    fn labels(&self) -> Vec<&str> {
        let rows = self
            .player
            .panel()
            .into_iter()
            .flat_map(|panel| &panel.rows);
        rows.map(|row| &*row.label).collect()
    }

    fn with_program(model: Model, ram: Ram, listing: &str) -> Self {
        let config = Config {
            model: Some(model),
            ram: Some(ram),
            ..Config::default()
        };
        let mut seat = Self::at(Source {
            config,
            ..Source::default()
        });
        seat.types(listing);
        seat
    }

    fn waits_frames(&mut self, frames: u64) {
        for _ in 0..frames {
            self.player.advance(FRAME, || true);
            self.serves();
        }
    }

    fn waits(&mut self, seconds: u64) {
        self.waits_frames(seconds * 50);
    }

    fn holds(&mut self, id: KeyId, cap: Cap) {
        self.player.key_down(KeyPress {
            id,
            cap,
            place: None,
        });
    }

    fn taps(&mut self, cap: Cap) {
        self.holds(0, cap);
        self.player.key_up(0);
    }

    /// Types at no interval at all, and gives the machine a few seconds.
    fn types(&mut self, text: &str) {
        for character in text.chars() {
            self.taps(if character == '\n' {
                Cap::Enter
            } else {
                Cap::Char(character)
            });
        }
        self.waits(5);
    }

    fn does(&mut self, action: Action) {
        self.player.act(action);
        self.waits(4);
    }

    fn line_numbers(&self) -> Vec<u16> {
        self.player
            .operator()
            .image()
            .unwrap()
            .lines()
            .map(|line| line.number)
            .collect()
    }

    fn matrix(&self) -> String {
        let keys = self.player.operator().machine().keys();
        Key::all()
            .filter(|&key| keys.contains(key))
            .map(Key::legend)
            .collect()
    }

    #[track_caller]
    fn sees(&self, text: &str) {
        let screen = self.player.operator().screen();
        assert!(
            screen.contains(text),
            "no {text:?} in {screen:?}{:?}",
            self.player.status()
        );
    }
}

fn in_a_game() -> Seat {
    Seat::with_program(
        Model::Zx81,
        Ram::K1,
        "10 if inkey$<>\"e\" then goto 10\nrun\n",
    )
}
