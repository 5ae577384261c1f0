//! The keyboard, in a game and in the editor.

use super::*;

#[test]
fn in_a_game_a_key_is_on_the_matrix_in_the_next_frame_for_as_long_as_it_is_held() {
    let mut seat = in_a_game();
    for (caps, matrix) in [
        (&[Cap::Char('q'), Cap::Char('p')][..], "QP"),
        (&[Cap::Left, Cap::Up, Cap::Tab], "507"),
        (&[Cap::Backspace], "^0"),
        (&[Cap::Shift, Cap::Char('*')], "^B"),
        // A French keyboard needs Shift for its digits.
        (&[Cap::Shift, Cap::Char('5')], "5"),
    ] {
        (1..).zip(caps).for_each(|(id, &cap)| seat.holds(id, cap));
        seat.waits_frames(1);
        assert_eq!(seat.matrix(), matrix);
        seat.waits(1);
        assert_eq!(seat.matrix(), matrix);
        (1..4).for_each(|id| seat.player.key_up(id));
        seat.waits_frames(1);
        assert_eq!(seat.matrix(), "");
    }
}

#[test]
fn the_arrows_are_remapped_by_pressing_the_games_keys() {
    let mut seat = in_a_game();
    seat.player.act(Action::AskArrows);
    seat.types("zaqx ");
    seat.holds(1, Cap::Right);
    seat.holds(2, Cap::Tab);
    seat.waits_frames(1);
    assert_eq!(seat.matrix(), "X ");
    // They work the joystick too, whichever keys they hold.
    let keys = seat.player.operator().machine().keys();
    let closed = crate::Stick::ALL.map(|switch| keys.contains(switch));
    assert_eq!(closed, [false, false, false, true, true]);
}

#[test]
fn a_key_that_is_held_as_a_game_ends_does_not_type() {
    let mut seat = in_a_game();
    for _repeat in 0..30 {
        seat.holds(1, Cap::Char('e'));
        seat.waits_frames(2);
    }
    assert_eq!(seat.player.status().text, "0/10: finished at line 10");
}

#[test]
fn escape_breaks_in_and_leaves_the_report_showing() {
    for (model, report) in [(Model::Zx81, "D/10"), (Model::Zx80, "0/10")] {
        let mut seat = Seat::with_program(model, Ram::K1, "10 goto 10\nrun\n");
        seat.taps(Cap::Escape);
        seat.waits(3);
        seat.sees(report);

        seat.types("run\n");
        seat.taps(Cap::Escape);
        seat.types("print 6*7\n");
        seat.sees("42");
    }
}

#[test]
fn keys_that_run_ahead_of_start_up_and_of_a_program_are_not_lost() {
    for model in [Model::Zx81, Model::Zx80] {
        let mut seat = Seat::with_program(model, Ram::K16, "10 input a$\n20 print a$;\"?\"\nrun\n");
        seat.types("to be\n");
        seat.sees("TO BE?");
        seat.taps(Cap::Function(5));
        seat.types("print 6 * 7\n");
        seat.sees("42");
    }
}

#[test]
fn an_impatient_enter_does_not_wipe_a_programs_result() {
    let program = "10 input a$\n20 for i=1 to 50\n30 next i\n40 print 6*7\nrun\n";
    for (model, frames) in [(Model::Zx81, 0), (Model::Zx81, 20), (Model::Zx80, 0)] {
        let mut seat = Seat::with_program(model, Ram::K1, program);
        seat.taps(Cap::Enter);
        seat.waits_frames(frames);
        seat.types("\n\n");
        seat.sees("42");
        // Once the result has been seen, Enter lists the program as ever.
        seat.types("\n");
        seat.sees("NEXT I");
    }
}

#[test]
fn a_load_that_finds_nothing_says_how_to_get_out() {
    let mut seat = Seat::with_program(Model::Zx81, Ram::K1, "load \"nope\"\n");
    seat.waits(6);
    let hint = "LOAD is waiting for a tape; Esc is BREAK";
    assert_eq!(seat.player.status().text, hint);
}

#[test]
fn the_authentic_keyboard_goes_by_place() {
    let mut seat = Seat::at(Source::default());
    seat.taps(Cap::Function(10));
    let key = |cap| Key::from_char(cap).unwrap();
    for (cap, place) in [
        ('p', key('P').into()),
        ('>', Key::SHIFT | key('.')),
        ('r', key('R').into()),
    ] {
        seat.player.key_down(KeyPress {
            id: 1,
            cap: Cap::Char(cap),
            place: Some(place),
        });
        seat.player.key_up(1);
    }
    seat.waits(1);
    seat.sees("PRINT ,R%L");
}

#[test]
fn an_unknown_rom_loses_no_key_however_fast_they_come() {
    let mut bytes = crate::Rom::built_in(crate::Family::Zx81).bytes().to_vec();
    bytes[0x1FFF] ^= 1;
    let config = Config {
        rom: Some(crate::Rom::from_bytes("other", &bytes)),
        ..Config::default()
    };
    let mut seat = Seat::at(Source {
        config,
        file: None,
        lines: vec![],
    });
    for cap in "1p11"
        .chars()
        .map(Cap::Char)
        .chain([Cap::Enter, Cap::Char('r'), Cap::Enter])
    {
        seat.taps(cap);
        seat.waits_frames(1);
    }
    seat.waits(5);
    assert_eq!(seat.player.operator().screen().row(0), "11");
}

#[test]
fn the_editor_keeps_the_keys_while_it_takes_one_in() {
    let mut seat = Seat::at(Source::default());
    seat.taps(Cap::Char('6'));
    let mut was_busy = false;
    for _ in 0..25 {
        // A slow host has time for only one step in each frame.
        let mut has_time = true;
        seat.player.advance(FRAME, || std::mem::take(&mut has_time));
        was_busy |= seat.player.operator().waiting().is_none();
        assert!(seat.player.is_in_editor());
    }
    assert!(was_busy);
    seat.types(" GOTO 6\nRUN\n");
    assert!(!seat.player.is_in_editor());
}
