//! Offers of more memory, and undoing what wipes a program.

use super::*;

#[test]
fn whatever_wipes_a_typed_program_can_be_undone() {
    let wipes: [fn(&mut Seat); 7] = [
        |seat| seat.types("new\n"),
        |seat| seat.types("new\n30 cls\n"),
        |seat| seat.types("20\n"),
        |seat| seat.types("rand usr 0\n"),
        |seat| seat.does(Action::Reset),
        |seat| seat.does(Action::Model(Model::Zx80)),
        |seat| seat.does(Action::Open("iching".into())),
    ];
    for (index, wipe) in wipes.into_iter().enumerate() {
        let mut seat = Seat::with_program(Model::Zx81, Ram::K1, "10 print 1\n20 print 2\n");
        wipe(&mut seat);
        let wiped = seat.line_numbers();
        assert_ne!(wiped, [10, 20], "wipe {index}");
        // Deleting a line is an edit, and not the end of the program.
        let whole = if index == 2 {
            "10 PRINT 1"
        } else {
            "10 PRINT 1; 20 PRINT 2"
        };
        assert_eq!(seat.kept()[0], whole, "wipe {index}");
        seat.does(Action::Undo);
        assert_eq!(seat.line_numbers(), [10, 20], "wipe {index}");
        seat.does(Action::Undo);
        assert_eq!(seat.line_numbers(), wiped, "wipe {index}");
    }
}

#[test]
fn report_4_offers_16k_and_the_program_is_kept() {
    for (model, big) in [
        (Model::Zx81, "210 dim a(500)\n"),
        (Model::Zx80, "200 dim b(250)\n210 dim a(250)\n"),
    ] {
        let mut seat =
            Seat::with_program(model, Ram::K1, &format!("{big}220 print \"room\"\nrun\n"));
        assert!(
            seat.player
                .status()
                .text
                .starts_with("4/210: out of memory at line 210. F4")
        );
        seat.taps(Cap::Function(4));
        seat.taps(Cap::Enter);
        seat.types("run\n");
        seat.sees("ROOM");
        assert!(seat.player.status().machine.ends_with(" 16K"));
        seat.does(Action::Ram(Ram::K1));
        assert_eq!(seat.line_numbers().last(), Some(&220));
        assert!(seat.player.status().machine.ends_with(" 1K"));
    }
}

#[test]
fn a_program_that_cannot_grow_in_place_is_offered_a_new_start_which_can_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("aside.bas");
    let listing = "# ram: 1k or more\n1 INPUT N\n2 POKE 16389,67\n3 DIM A(N)\n4 PRINT \"ROOM\"\n";
    std::fs::write(&file, listing).unwrap();
    let mut seat = Seat::at(Source {
        file: Some(file),
        ..Source::default()
    });
    seat.types("500\n");
    seat.waits(2);
    let status = seat.player.status().text;
    assert!(
        status.ends_with("16K of memory: F4 offers that"),
        "{status}"
    );
    seat.taps(Cap::Function(4));
    seat.taps(Cap::Enter);
    let Some(Request::Open(opening)) = seat.player.next_request() else {
        panic!("the file was not asked for");
    };
    seat.player
        .open(*opening, |config, file| Operator::open(config, file));
    seat.waits(2);
    assert_eq!(
        seat.player.operator().waiting(),
        Some(crate::Prompt::Number)
    );
    assert!(seat.player.status().machine.ends_with(" 16K"));
    seat.does(Action::Undo);
    assert!(seat.player.operator().is_out_of_memory());
}
