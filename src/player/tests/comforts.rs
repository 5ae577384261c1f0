//! Cards, hints, filters, pads, looks and the tape's list.

use super::*;
use crate::basic::{Family, Options, compile};
use crate::machine::Stick;
use crate::operator::Rom;
use crate::tape::{Program, Tape};

impl Seat {
    fn with_game(name: &str) -> Self {
        let file = Some(name.into());
        let mut seat = Self::at(Source {
            file,
            ..Source::default()
        });
        seat.waits(3);
        seat
    }

    /// Launches a tape of these listings, which are called A, B and so on.
    fn with_tape(listings: &[&str]) -> Self {
        let program = |(name, listing): (char, &&str)| {
            Program::named(
                &name.to_string(),
                compile(listing, Options::default()).unwrap(),
            )
        };
        let tape = Tape::from_iter(('A'..).zip(listings).map(program));
        let operator = Operator::with_tape(Config::default(), tape).unwrap();
        let source = Source {
            file: Some("tape.tzx".into()),
            ..Source::default()
        };
        Self::new(operator, source)
    }

    #[track_caller]
    fn is_told(&self, text: &str) {
        let status = self.player.status().text;
        assert!(status.contains(text), "{status}");
    }

    fn spells(&mut self, text: &str) {
        text.chars().for_each(|key| self.taps(Cap::Char(key)));
    }
}

#[test]
fn a_game_shows_its_card_while_it_runs_and_at_its_end_says_how_to_play_again() {
    let mut seat = Seat::with_game("iching");
    seat.sees("I CHING");
    assert_eq!(seat.player.title().unwrap(), "The I Ching");
    assert_eq!(seat.player.card().unwrap().name, "iching");
    assert_eq!(seat.player.card_place(), CardPlace::Anywhere);
    seat.taps(Cap::Function(1));
    assert_eq!(seat.labels()[0], "Aim");
    seat.taps(Cap::Escape);
    seat.types("\n");
    assert_eq!(seat.player.card_place(), CardPlace::BesidePicture);
    seat.is_told("0/340: finished at line 340. RUN and Enter casts again");
    seat.types("1 cls\n");
    assert_eq!(seat.player.card(), None);
}

#[test]
fn after_a_slip_in_an_input_the_question_can_be_answered_again() {
    for model in [Model::Zx81, Model::Zx80] {
        let listing = "10 print \"how many\"\n20 if 1 then input a\n30 print a*2\nrun\n";
        let mut seat = Seat::with_program(model, Ram::K1, listing);
        seat.types("n\n");
        seat.is_told("2/20: no such variable at line 20. Ctrl+Z goes back to the question");
        seat.taps(Cap::Control('z'));
        seat.types("21\n");
        seat.sees("HOW MANY");
        seat.sees("42");
    }
}

#[test]
fn a_refused_line_is_explained_typed_or_pasted() {
    let mut seat = Seat::with_program(Model::Zx81, Ram::K16, "a=1\n");
    seat.is_told("LET is missing");
    seat.taps(Cap::Escape);
    seat.types("10 read a\n");
    seat.is_told("the ZX81 has no READ");
    seat.taps(Cap::Escape);
    seat.pastes("20 B=2\n");
    assert!(
        seat.player.panel().unwrap().rows[0]
            .detail
            .starts_with("LET is missing")
    );
    seat.taps(Cap::Escape);
    seat.spells("'");
    seat.waits(1);
    seat.is_told("the ZX81 has no apostrophe");
}

#[test]
fn typing_filters_a_list() {
    let mut seat = Seat::at(Source::default());
    seat.taps(Cap::Function(1));
    seat.spells("Plot");
    assert_eq!(seat.labels(), ["PLOT 32,22", "UNPLOT 32,22"]);
    seat.taps(Cap::Function(4));
    seat.spells("inversex");
    seat.taps(Cap::Enter);
    assert_eq!(seat.labels(), [""; 0]);
    seat.taps(Cap::Backspace);
    seat.taps(Cap::Enter);
    assert!(seat.player.preferences().look.inverse);
}

#[test]
fn a_pad_works_the_arrows_the_joystick_and_the_menus() {
    let mut seat = in_a_game();
    seat.player.act(Action::SwitchTyping);
    seat.player.pad(PadButton::Left, true);
    seat.player.pad(PadButton::Fire, true);
    seat.waits_frames(5);
    assert_eq!(seat.matrix(), "50");
    let keys = seat.player.operator().machine().keys();
    assert_eq!(
        Stick::ALL.map(|it| keys.contains(it)),
        [true, false, false, false, true]
    );
    seat.player.pad(PadButton::Left, false);
    seat.player.pad(PadButton::Fire, false);
    seat.waits_frames(1);
    assert_eq!(seat.matrix(), "");

    let tap = |seat: &mut Seat, button| [true, false].map(|down| seat.player.pad(button, down));
    tap(&mut seat, PadButton::Menu);
    assert!(matches!(
        seat.player.next_request(),
        Some(Request::OpenMenu)
    ));
    seat.player.show_open_menu(Vec::new());
    tap(&mut seat, PadButton::Down);
    tap(&mut seat, PadButton::Fire);
    seat.waits(3);
    tap(&mut seat, PadButton::Start);
    seat.waits(6);
    seat.sees("HEXAGRAM");
}

#[test]
fn any_program_of_a_tape_is_loaded_and_has_its_own_arrows() {
    let mut seat = Seat::with_tape(&[
        "1 PRINT \"FIRST\"",
        "1 PRINT \"SECOND\"",
        "1 PRINT \"THIRD\"",
    ]);
    let own = "ZAQX_".parse().unwrap();
    seat.player.act(Action::Arrows(own));
    for (filter, shown, arrows) in [("3.", "THIRD", Arrows::presets()[0]), ("1.", "FIRST", own)] {
        seat.taps(Cap::Function(3));
        assert!(
            seat.labels()
                .ends_with(&["Load 1. A", "Load 2. B", "Load 3. C"])
        );
        seat.types(&format!("{filter}\n"));
        seat.sees(shown);
        assert_eq!(seat.player.arrows(), arrows);
    }
    seat.does(Action::LoadProgram(1));
    seat.does(Action::Ram(Ram::K16));
    seat.does(Action::Restart);
    seat.sees("SECOND");
    assert_eq!(seat.player.title().unwrap(), "B");
}

#[test]
fn a_dark_screen_is_explained_and_does_not_flash_in_inverse_video() {
    let mut seat = in_a_game();
    let corner = |seat: &Seat| seat.player.picture().pixels[0];
    seat.is_told("running");
    seat.does(Action::Look(Look {
        inverse: true,
        ..Look::default()
    }));
    assert_eq!(corner(&seat), 0);
    seat.types("e");
    seat.types("fast\nrun\n");
    seat.is_told("dark while the program works in FAST");
    assert_eq!(corner(&seat), 0);
}

#[test]
fn blending_shows_two_frames_at_once() {
    let listing = "1 PRINT AT 0,0;\"█\";AT 0,0;\" \"\n2 GOTO 1";
    let mut seat = Seat::with_tape(&[listing]);
    for blend in [false, true] {
        seat.player.act(Action::Look(Look {
            blend,
            ..Look::default()
        }));
        let has_grey = (0..50).any(|_| {
            seat.waits_frames(1);
            seat.player.picture().pixels.contains(&0x7F7F7F)
        });
        assert_eq!(has_grey, blend);
    }
}

#[test]
fn the_screen_and_the_listing_are_copied_as_text() {
    let mut seat = Seat::with_program(Model::Zx81, Ram::K1, "10 print 6*7\nrun\n");
    seat.taps(Cap::Control('c'));
    seat.player.act(Action::CopyListing);
    let [screen, listing] = [(); 2].map(|()| match seat.player.next_request() {
        Some(Request::Copy(text)) => text,
        other => panic!("{other:?}"),
    });
    assert_eq!(screen, format!("42{}0/10\n", "\n".repeat(23)));
    assert!(listing.starts_with("10 PRINT 6*7\n"), "{listing}");
}

#[test]
fn another_rom_goes_under_the_program_and_comes_out_again() {
    let mut seat = Seat::with_program(Model::Zx81, Ram::K1, "10 cls\n");
    let built_in = Rom::built_in(Family::Zx81);
    let mut bytes = built_in.bytes().to_vec();
    *bytes.last_mut().unwrap() ^= 1;
    let rom = Rom::described("mine.rom", &bytes, built_in.symbols().unwrap());
    seat.player.use_rom(rom.clone()).unwrap();
    seat.waits(1);
    assert_eq!(
        (seat.player.operator().rom(), seat.line_numbers()),
        (&rom, vec![10])
    );
    seat.taps(Cap::Function(3));
    seat.types("use the built\n");
    assert_eq!(
        (seat.player.operator().rom(), seat.line_numbers()),
        (built_in, vec![10])
    );
}

#[test]
fn in_a_pause_each_tap_of_rewind_goes_further_back() {
    let mut seat = in_a_game();
    seat.player.act(Action::Pause);
    for _ in 0..4 {
        let before = seat.player.operator().clock();
        seat.taps(Cap::Function(7));
        seat.waits_frames(2);
        assert!(seat.player.operator().clock() < before);
    }
}

#[test]
fn help_lists_only_the_keys_that_work_without_a_window() {
    for has_window in [false, true] {
        let mut seat = Seat::at(Source::default());
        seat.player.set_draws_keyboard(has_window);
        seat.taps(Cap::Function(1));
        for key in ["Ctrl+C", "Ctrl+F"] {
            let is_listed = seat.labels().iter().any(|label| label.contains(key));
            assert_eq!(is_listed, has_window, "{key}");
        }
    }
}

#[test]
fn a_tape_of_several_programs_says_so_as_it_starts() {
    let seat = Seat::with_tape(&["10 CLS", "10 STOP", "10 LIST"]);
    seat.is_told("started with RUN. F3 lists the tape's 3 programs");
    assert_eq!(
        Seat::with_tape(&["10 CLS"]).player.status().text,
        "started with RUN"
    );
}
