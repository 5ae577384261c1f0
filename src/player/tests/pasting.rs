//! Pasted listings.

use super::*;

/// The I Ching as a magazine prints it: wrapped at 32 columns, with # for a space that would not show.
fn i_ching_in_print() -> String {
    let lines = include_str!("../../../tapes/iching.bas").lines();
    let rows = lines
        .filter(|line| !line.starts_with('#'))
        .flat_map(|line| {
            let line = Vec::from_iter(line.replace("\" ", "\"#").replace("▄ ▄", "▄#▄").chars());
            Vec::from_iter(line.chunks(31).map(String::from_iter))
        });
    rows.map(|row| {
        row.strip_prefix(' ')
            .map_or(row.clone(), |rest| format!("#{rest}"))
            + "\n"
    })
    .collect()
}

#[test]
fn a_listing_pasted_from_a_magazine_goes_in_whole() {
    let [mut printed, mut plain] = [(); 2].map(|()| Seat::at(Source::default()));
    printed.pastes(&i_ching_in_print());
    plain.pastes(include_str!("../../../tapes/iching.bas"));
    assert_eq!(printed.line_numbers().len(), 25);
    assert_eq!((printed.kept(), printed.labels()), (plain.kept(), vec![]));
}

#[test]
fn a_pasted_listing_gets_the_memory_that_it_needs() {
    let long: String = (1..=60)
        .map(|line| format!("{line} PRINT {line};\n"))
        .collect();
    for (listing, machine, lines) in [
        (include_str!("../../../tapes/iching.bas"), "ZX81 1K", 25),
        (&long, "ZX81 16K", 60),
    ] {
        let mut seat = Seat::at(Source::default());
        seat.player.paste(listing);
        seat.waits(1);
        assert_eq!(
            (&*seat.player.status().machine, seat.line_numbers().len()),
            (machine, lines)
        );
    }
}

#[test]
fn every_pasted_line_that_did_not_go_in_is_named() {
    for model in [Model::Zx81, Model::Zx80] {
        let mut seat = Seat::with_program(model, Ram::K16, "");
        seat.pastes("10 CLS\n20 PRINT +\n30 PRINT \"!\"\n# variables: $00\n# variables: A is the score\n# system: $C9\nPRINT 1\n40 STOP\nPRINT (\n50 PRINT \"@\"");
        let missed = [
            "# variables: $00",
            "# system: $C9",
            "20 PRINT +",
            "30 PRINT \"!\"",
            "PRINT (",
            "50 PRINT \"@\"",
        ];
        assert_eq!(
            (seat.labels(), seat.line_numbers()),
            (missed.into(), vec![10, 40])
        );
    }
}

#[test]
fn a_paste_that_fills_the_memory_names_all_that_is_not_there_whole() {
    for model in [Model::Zx81, Model::Zx80] {
        let lines =
            Vec::from_iter((10..30).map(|line| format!("{line} REM {}", "X".repeat(line + 25))));
        let mut seat = Seat::with_program(model, Ram::K1, "");
        seat.pastes(&(lines.join("\n") + "\n"));
        let stored = list(&seat.player.operator().image().unwrap()).text;
        let absent = lines
            .iter()
            .filter(|line| !stored.lines().any(|stored| stored == *line));
        let absent = Vec::from_iter(absent.map(|line| &line[..32]));
        assert!(!absent.is_empty());
        assert_eq!(seat.labels(), absent, "{stored}");
    }
}
