use super::*;

/// A file of one program, which is called `title` and is the line `1 REM title`.
fn file_of(format: Format, title: &str) -> Vec<u8> {
    format
        .encode(&listed(title, &format!("1 REM {title}")).into())
        .unwrap()
}

/// What the REM of each program says.
fn remarks(tape: &Tape) -> Vec<String> {
    let remark = |program: &Program| crate::basic::list(&program.image).text[6..].trim().into();
    tape.programs().iter().map(remark).collect()
}

#[test]
fn an_archive_is_one_tape_that_starts_with_the_part_that_loads_the_others() {
    let loader = listed("", "10 LOAD \"DATA\"");
    let twin = Format::Tzx.encode(&parsed("data.p", ICHING)).unwrap();
    let archive = zipped(&[
        ("README.TXT", b"Load and run."),
        ("game/DATA.P", ICHING),
        ("game/data.tzx", &twin),
        ("game/Start.P", loader.image.bytes()),
        ("__MACOSX/game/._Start.P", b"\0\x05\x16\x07"),
    ]);
    let tape = parsed("GAME.ZIP", &archive);
    assert_eq!(titles(&tape), ["START", "DATA"]);
    assert!(tape.warnings().is_empty());
}

#[test]
fn an_archive_may_hold_a_recording_or_a_listing_or_nothing() {
    let wav = Format::Wav
        .encode(&program("HEARD", Family::Zx81).into())
        .unwrap();
    let notes: (&str, &[u8]) = ("notes.txt", b"Side one.");
    assert_eq!(
        titles(&parsed("a.zip", &zipped(&[notes, ("a.WAV", &wav)]))),
        ["HEARD"]
    );
    assert_eq!(
        titles(&parsed("a.zip", &zipped(&[notes, ("b.bas", b"1 CLS")]))),
        ["B"]
    );
    assert!(refusal("a.zip", &zipped(&[notes])).contains("no tape"));
    let message = refusal("a.zip", &zipped(&[("x.p", b"<html></html>")]));
    assert!(message.starts_with("x.p: it is a web page"), "{message}");
}

#[test]
fn every_program_is_taken_whatever_its_format_and_numbers_sort_by_value() {
    let inner = zipped(&[("x.p", &file_of(Format::P, "E"))]);
    let archive = zipped(&[
        ("part10.p", &file_of(Format::P, "D")),
        ("Part03.wav", &file_of(Format::Wav, "C")),
        ("part11.zip", &inner),
        ("part2.txt", b"1 REM B"),
        ("PART1.bas", b"1 REM A"),
    ]);
    let tape = parsed("all.zip", &archive);
    assert_eq!(remarks(&tape), ["A", "B", "C", "D", "E"]);
    assert_eq!(tape.warnings(), [""; 0]);
}

#[test]
fn twins_are_merged_only_if_their_programs_are_equal() {
    let twins = |[p, p81, tzx, bas]: [&str; 4]| {
        let archive = zipped(&[
            ("game.p", &file_of(Format::P, p)),
            ("game.81", &file_of(Format::P, p81)),
            ("tzx/GAME.tzx", &file_of(Format::Tzx, tzx)),
            ("game.bas", &file_of(Format::Listing, bas)),
        ]);
        remarks(&parsed("a.zip", &archive))
    };
    assert_eq!(twins(["A", "B", "C", "D"]), ["A", "B", "D", "C"]);
    assert_eq!(twins(["A", "A", "A", "A"]), ["A"]);
    assert_eq!(twins(["A", "B", "B", "A"]), ["A", "B"]);
}

#[test]
fn a_damaged_twin_never_hides_a_good_one() {
    let whole = Format::Tzx.encode(&parsed("game.p", ICHING)).unwrap();
    for length in [5, 30, 500] {
        for name in ["game.tzx", "a/game.tzx"] {
            let tape = parsed(
                "a.zip",
                &zipped(&[(name, &whole[..length]), ("game.p", ICHING)]),
            );
            assert_eq!(tape.programs()[0].image.bytes(), ICHING);
            assert!(tape.is_damaged() && tape.warnings()[0].contains("game.tzx: "));
        }
    }
}

#[test]
fn a_listing_with_a_mistake_is_reported_and_other_text_is_passed_over() {
    let archive = zipped(&[
        ("changes.txt", b"# changes\n\n"),
        ("empty.txt", b""),
        ("help.txt", b"1. LOAD the tape\n2. RUN it\n"),
        ("one.txt", b"1 REM A"),
    ]);
    let tape = parsed("a.zip", &archive);
    assert_eq!(
        (remarks(&tape), tape.warnings()),
        (vec!["A".into()], &[][..])
    );
    let typo = zipped(&[
        ("one.txt", b"1 REM A"),
        ("two.txt", b"10 PRINT \"A\"\n20 A=1\n"),
    ]);
    let tape = parsed("a.zip", &typo);
    let warning = &tape.warnings()[0];
    assert!(tape.is_damaged() && warning.contains("two.txt") && warning.contains("LET is missing"));
    let introduced = zipped(&[
        ("one.txt", b"1 REM A"),
        (
            "two.txt",
            b"A GAME\nBY ME\nTYPE THIS IN\n10 PRINT 2\n20 GOTO 10\n",
        ),
    ]);
    assert!(parsed("a.zip", &introduced).warnings()[0].contains("two.txt"));
}

#[test]
fn archives_may_lie_four_deep() {
    let nested = |depth| {
        (1..depth).fold(zipped(&[("a.p", ICHING)]), |inner, _| {
            zipped(&[("a.zip", &inner)])
        })
    };
    assert_eq!(titles(&parsed("a.zip", &nested(4))), ["A"]);
    assert!(refusal("a.zip", &nested(5)).contains("too many other archives"));
}

#[test]
fn a_tape_is_known_by_its_content_and_a_snapshot_is_named() {
    let archive = zipped(&[
        ("1.p", &file_of(Format::P, "A")),
        ("SIDE 2", &file_of(Format::Tzx, "B")),
        ("side3.bin", &file_of(Format::T81, "C")),
        ("cover.webp", b"RIFF\0\0\0\0WEBPVP8 "),
        ("level 9.Z81", b"[CPU]"),
    ]);
    let tape = parsed("a.zip", &archive);
    assert_eq!(remarks(&tape), ["A", "B", "C"]);
    assert!(matches!(tape.warnings(), [only] if only.contains("level 9.Z81: it is a snapshot")));
    assert!(tape.is_damaged());
}

#[test]
fn files_with_the_very_same_path_are_all_read() {
    let files = ["ONE", "TWO", "SIX"].map(|title| file_of(Format::P, title));
    let mut archive = zipped(&[("a.p", &files[0]), ("b.p", &files[1]), ("c.p", &files[2])]);
    for at in 0..archive.len() - 3 {
        if [b"b.p", b"c.p"]
            .iter()
            .any(|name| archive[at..].starts_with(*name))
        {
            archive[at] = b'a';
        }
    }
    assert_eq!(remarks(&parsed("a.zip", &archive)), ["ONE", "TWO", "SIX"]);
}

#[test]
fn a_file_whose_header_is_spoilt_costs_no_other() {
    let (first, second) = (file_of(Format::P, "A"), file_of(Format::P, "B"));
    let mut archive = zipped(&[("a.p", &first), ("b.p", &second)]);
    let header = archive.windows(4).rposition(|tag| tag == b"PK\x03\x04");
    archive[header.unwrap()] = 0;
    let tape = parsed("both.zip", &archive);
    assert_eq!(remarks(&tape), ["A"]);
    assert!(tape.warnings()[0].starts_with("left out b.p"));
}
