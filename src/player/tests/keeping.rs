//! Keeping the programs that a person has edited.

use super::*;

#[test]
fn each_edit_is_kept_at_once_and_no_program_replaces_another() {
    for model in [Model::Zx81, Model::Zx80] {
        let mut seat = Seat::with_program(model, Ram::K16, "10 print 1\n20 print 2\n");
        seat.player.paste("30 cls\n");
        seat.waits_frames(2);
        assert_eq!(seat.kept(), ["10 PRINT 1; 20 PRINT 2; 30 CLS"]);
        seat.types("new\n10 print 3\n10 print 4\nrun\n");
        seat.pastes("10 PRINT 5\n20 PRINT 6\n");
        seat.does(Action::Reset);
        seat.types("10 stop\n");
        assert_eq!(
            seat.kept()[1..],
            ["10 PRINT 4", "10 PRINT 5; 20 PRINT 6", "10 STOP"]
        );
    }
}

#[test]
fn a_game_is_kept_only_once_it_is_edited_whatever_the_keyboard() {
    let mut seat = Seat::at(Source {
        file: Some("iching".into()),
        ..Source::default()
    });
    seat.waits(3);
    seat.types("\n");
    seat.waits(5);
    seat.sees("0/340");
    assert_eq!(seat.kept(), [""; 0]);
    seat.taps(Cap::Function(10));
    seat.types("1v\n");
    assert!(matches!(seat.kept()[..], [kept] if kept.starts_with("1 CLS; 100 DIM I(6)")));
}

#[test]
fn code_that_is_poked_into_a_rem_is_kept() {
    let mut seat = Seat::with_program(
        Model::Zx81,
        Ram::K1,
        "1 rem xx\n2 poke 16515,39\npoke 16514,38\n",
    );
    assert_eq!(seat.kept(), ["1 REM AX; 2 POKE 16515,39"]);
    seat.types("run\n");
    assert_eq!(seat.kept()[1..], ["1 REM AB; 2 POKE 16515,39"]);
}

#[test]
fn data_that_is_entered_as_commands_is_kept_with_its_program() {
    for model in [Model::Zx81, Model::Zx80] {
        let seat = Seat::with_program(model, Ram::K1, "10 print a(1)\ndim a(2)\nlet a(1)=7\n");
        let image = seat.player.operator().image().unwrap();
        assert!(image.variables().len() > 1);
        assert_eq!(seat.kept_variables, image.variables());
        assert_eq!(seat.kept(), ["10 PRINT A(1)"]);
    }
}

#[test]
fn a_line_that_is_entered_just_before_quitting_is_kept() {
    let mut seat = Seat::at(Source::default());
    "10 cls".chars().for_each(|key| seat.taps(Cap::Char(key)));
    seat.taps(Cap::Enter);
    seat.player.finish();
    seat.serves();
    assert_eq!(seat.kept(), ["10 CLS"]);
}
