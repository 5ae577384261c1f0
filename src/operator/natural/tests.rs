use proptest::prelude::*;

use super::*;
use crate::basic::{Options, compile};
use crate::machine::{Model, Ram};
use crate::operator::{Config, chord, editing};
use crate::testing::seeded;

/// Somebody at a modern keyboard.
struct Person {
    zx: Operator,
    typing: NaturalTyping,
}

impl Person {
    fn at(model: Model, ram: Ram) -> Self {
        let (model, ram) = (Some(model), Some(ram));
        let mut zx = Operator::power_on(Config {
            model,
            ram,
            ..Config::default()
        });
        zx.run_until_idle(10 * CLOCK_HZ);
        Self {
            zx,
            typing: NaturalTyping::default(),
        }
    }

    fn at_each_machine() -> [Self; 2] {
        [Model::Zx81, Model::Zx80].map(|model| Self::at(model, Ram::K16))
    }

    /// Types all at once, and waits for the machine to catch up.
    fn bursts(&mut self, keys: &str) {
        for key in keys.chars() {
            self.typing.push(match key {
                '\n' => Stroke::Enter,
                '⎋' => Stroke::Escape,
                '⌫' => Stroke::Backspace,
                '⌦' => Stroke::Delete,
                '←' => Stroke::Left,
                '→' => Stroke::Right,
                '⇤' => Stroke::Home,
                '⇥' => Stroke::End,
                '✎' => Stroke::Press(chord(self.zx.family(), editing::EDIT).unwrap()),
                _ => Stroke::Char(key),
            });
        }
        self.waits();
    }

    /// Types a key at a time, and lets each reach the screen.
    fn pecks(&mut self, keys: &str) {
        keys.chars().for_each(|key| self.bursts(&key.to_string()));
    }

    fn waits(&mut self) {
        loop {
            let outcome = self.zx.run_until_idle(60 * CLOCK_HZ);
            assert_eq!(outcome, Outcome::Idle, "{:?}", self.zx.screen());
            self.typing.work(&mut self.zx);
            if !self.typing.is_editing(&self.zx) && self.zx.is_idle() {
                return;
            }
        }
    }

    fn told(&mut self) -> String {
        self.zx
            .take_notices()
            .iter()
            .map(|notice| format!("{notice}\n"))
            .collect()
    }

    #[track_caller]
    fn sees(&self, text: &str) {
        assert!(
            self.zx.screen().contains(text),
            "no {text:?} in {:?}",
            self.zx.screen()
        );
    }

    #[track_caller]
    fn has_program(&self, listing: &str) {
        let options = Options {
            family: Some(self.zx.family()),
            ..Options::default()
        };
        let (wanted, stored) = (compile(listing, options).unwrap(), self.zx.image().unwrap());
        assert_eq!(stored.program(), wanted.program(), "{:?}", self.zx.screen());
    }
}

const PROGRAM: &str = "10 let total = 0\n20 for i = 1 to 4\n30 if i > 1 and not i = 3 then let total = total + i ** 2\n\
    40 next i\n50 rem print a to b\n60 print \"go to \"; total\n";

#[test]
fn spelt_keywords_store_what_a_listing_would_at_any_speed() {
    for typing in [Person::pecks, Person::bursts] {
        for mut person in Person::at_each_machine() {
            typing(&mut person, PROGRAM);
            person.has_program(PROGRAM);
            typing(&mut person, "run\n");
            person.sees("GO TO 20");
            assert_eq!(person.told(), "");
        }
    }
}

#[test]
fn each_key_shows_as_it_is_typed() {
    let mut person = Person::at(Model::Zx81, Ram::K1);
    for (keys, row) in [
        ("10 p", "10 P"),
        ("rin", "10 PRIN"),
        ("t", "10 PRINT %L"),
        (" a, b", "10 PRINT A, B%L"),
        ("⌫⌫⌫⌫⌫⌫", "10 PRIN%"),
        ("⌫⌫⌫\"hi\"", "10 PRINT \"HI\"%L"),
    ] {
        person.pecks(keys);
        person.sees(row);
    }
}

#[test]
fn a_refused_line_is_explained_and_can_be_corrected_in_the_middle() {
    for mut person in Person::at_each_machine() {
        person.pecks("10 prnt a\n");
        assert!(person.told().contains("syntax error"));
        person.pecks("←←←←i\n20 print 12⇤⌦3⇥←⌫\n");
        person.has_program("10 PRINT A\n30 PRINT 2\n");
    }
}

#[test]
fn a_missing_let_can_be_put_in_front() {
    for mut person in Person::at_each_machine() {
        person.pecks("10 e=5\n");
        assert!(person.told().contains("LET is missing"));
        person.pecks("←←←let \n");
        person.has_program("10 LET E=5\n");
    }
}

#[test]
fn a_keyword_after_a_mistake_is_there_once_the_mistake_is_put_right() {
    for mut person in Person::at_each_machine() {
        person.pecks("10 if 1= then print 2\n");
        assert!(person.told().contains("syntax error"));
        person.pecks("←←←1\n");
        person.has_program("10 IF 1=1 THEN PRINT 2\n");
    }
}

#[test]
fn a_stored_line_is_brought_down_and_changed() {
    for mut person in Person::at_each_machine() {
        person.pecks("10 print \"to be\";1\n✎⇥←←← or not⇥ and 2\n");
        person.has_program("10 PRINT \"TO BE OR NOT\";1 AND 2\n");
    }
}

#[test]
fn letters_keyed_one_by_one_stay_letters() {
    let mut person = Person::at(Model::Zx81, Ram::K16);
    person.zx.enter("10 PRINT {53}{46}").unwrap();
    person.pecks("✎⇥;pi\n");
    person.has_program("10 PRINT {53}{46};PI\n");
}

#[test]
fn a_string_input_keeps_words_and_a_numeric_one_is_tokenised() {
    let mut person = Person::at(Model::Zx81, Ram::K16);
    person.bursts("10 input a$\n20 input n\n30 print a$;len a$;\"/\";n\nrun\n");
    person.pecks("⌫sin  or\nint pi\n");
    person.sees("SIN  OR7/3");
}

#[test]
fn escape_drops_a_command_and_stops_any_input() {
    for (mut person, stopped) in Person::at_each_machine().into_iter().zip(["D/10", "6/10"]) {
        for input in ["10 input a\n", "10 input a$\n"] {
            person.bursts(&format!("nonsense⎋{input}20 goto 10\nrun\n12⎋"));
            assert_eq!(person.zx.report().unwrap().to_string(), stopped);
        }
    }
}

#[test]
fn graphics_and_inverse_characters_can_be_typed() {
    let mut person = Person::at(Model::Zx81, Ram::K1);
    person.pecks("print \"%a%b⌫% \\!:▚{sin}");
    person
        .typing
        .push(Stroke::Graphic(Key::from_char('5').unwrap()));
    person.pecks("\"\n");
    assert_eq!(person.zx.screen().row(0), "%A█\\!:▚SIN ▌");
}

#[test]
fn a_character_that_the_machine_lacks_is_left_out_with_a_word() {
    for mut person in Person::at_each_machine() {
        person.pecks("print \"hi!\"\n");
        assert_eq!(person.zx.screen().row(0), "HI");
        assert!(person.told().contains("no character '!'"));
    }
}

#[test]
fn a_line_that_does_not_fit_is_not_stored_in_part() {
    let mut person = Person::at(Model::Zx81, Ram::K1);
    person.bursts(&format!("10 rem {}\n", "x".repeat(250)));
    person.bursts(&format!("20 rem {}\n", "y".repeat(600)));
    assert!(person.told().contains("too full"));
    assert_eq!(person.zx.image().unwrap().lines().count(), 1);
}

#[test]
fn a_paste_joins_the_line_and_goes_on_past_a_bad_one() {
    for mut person in Person::at_each_machine() {
        person.pecks("10 ");
        person.typing.paste(
            "PRINT 1\r\n# a comment\r\n20 PRINT +\r\n\r\n30 PRINT 3\r\n40 STO",
            &mut person.zx,
        );
        person.waits();
        person.pecks("p\n");
        person.has_program("10 PRINT 1\n30 PRINT 3\n40 STOP\n");
        assert!(person.told().contains("20 PRINT +"));
    }
}

#[test]
fn a_key_is_typed_ahead_only_if_the_program_would_not_notice_it() {
    for (waiting, ticks_in, typed_ahead) in [
        ("PRINT \"NAME?\"", 0, true),
        ("IF INKEY$=\"\" THEN GOTO 20", 0, false),
        ("PRINT INKEY$", 0, false),
        ("PAUSE 200", 150, false),
    ] {
        let mut person = Person::at(Model::Zx81, Ram::K16);
        person.bursts(&format!("10 let a=sin 1\n20 {waiting}\n30 input a$\n"));
        person.zx.type_line("RUN").unwrap();
        while person.zx.is_typing() {
            person.zx.run_for(TICK);
        }
        person.zx.run_for(ticks_in * TICK);
        let key = Key::from_char('Y').unwrap().into();
        assert_eq!(
            person.typing.is_typed_ahead(&person.zx, key),
            typed_ahead,
            "{waiting}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_edit_line_follows_any_editing(
        keys in "(print|to|then|rem|go|[ip1 \"<=*%▚⌫⌦←→⇤⇥]){1,20}",
    ) {
        for (mut slow, mut fast) in Person::at_each_machine().into_iter().zip(Person::at_each_machine()) {
            slow.pecks(&keys);
            fast.bursts(&keys);
            prop_assert!(!slow.told().contains("too full"), "{:?}", slow.zx.screen());
            prop_assert_eq!(slow.zx.edit_line(), fast.zx.edit_line());
        }
    }
}
