use std::fs;
use std::path::{Component, Path};

use super::*;
use crate::tape::program::spell;

fn shelf_of(folder: &Path, files: &[&str]) -> Shelf {
    for file in files {
        fs::write(folder.join(file), ICHING).unwrap();
    }
    Shelf::beside(&folder.join(files[0]))
}

fn current(shelf: &Shelf) -> &str {
    shelf
        .current
        .as_ref()
        .unwrap()
        .file_name()
        .unwrap()
        .to_str()
        .unwrap()
}

#[test]
fn any_name_is_one_file_in_the_folder_and_is_found_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut shelf = Shelf::beside(&folder.path().join("none.p"));
    let long = "?".repeat(127);
    let names = [
        "../X",
        "/A/B",
        "A-B",
        "A/B",
        "A:B",
        "A B",
        "..",
        " ",
        "-F",
        "CON",
        "▞{64}",
        &long,
        &long[1..],
    ];
    for (line, name) in (1..).zip(names) {
        let program = listed(name, &format!("{line} CLS"));
        assert_eq!(program.title(), name);
        let stem = program.file_stem();
        assert!(matches!(
            Path::new(&stem).components().collect::<Vec<_>>()[..],
            [Component::Normal(_)]
        ));
        let path = keep(&program.clone().into(), folder.path(), Format::Tzx).unwrap();
        assert_eq!(path, folder.path().join(stem + ".p"));
        let found = shelf
            .find(Family::Zx81, &program.name, false)
            .unwrap()
            .unwrap();
        assert_eq!(
            found.programs()[0].image.bytes(),
            program.image.bytes(),
            "{name}"
        );
    }
}

#[test]
fn saving_again_keeps_the_old_file_and_load_takes_the_new() {
    let folder = tempfile::tempdir().unwrap();
    let mut shelf = shelf_of(folder.path(), &["GAME.P"]);
    for version in 2..12 {
        let tape = Tape::from(listed("GAME", &format!("{version} CLS")));
        for _ in 0..2 {
            let path = keep(&tape, folder.path(), Format::Tzx).unwrap();
            assert_eq!(path, folder.path().join(format!("game~{version}.p")));
        }
        let found = shelf
            .find(Family::Zx81, &spell("GAME"), false)
            .unwrap()
            .unwrap();
        assert_eq!(recorded(&found), recorded(&tape));
    }
    assert_eq!(fs::read(folder.path().join("GAME.P")).unwrap(), ICHING);
}

#[test]
fn a_name_is_found_in_any_case_with_its_extension_or_without_its_punctuation() {
    let folder = tempfile::tempdir().unwrap();
    let mut shelf = shelf_of(folder.path(), &["Part_Two.81", "screen.P", "part two.txt"]);
    fs::write(folder.path().join("part two.txt"), "Instructions").unwrap();
    for (name, file) in [
        ("SCREEN", "screen.P"),
        ("PART TWO", "Part_Two.81"),
        ("SCREEN.P", "screen.P"),
    ] {
        assert!(
            shelf
                .find(Family::Zx81, &spell(name), false)
                .unwrap()
                .is_ok()
        );
        assert_eq!(current(&shelf), file);
    }
    assert!(shelf.find(Family::Zx81, &spell("PART"), false).is_none());
}

#[test]
fn the_next_part_is_the_next_by_number_or_the_only_other_file() {
    let cases: [(&[&str], _); 6] = [
        (
            &["q (1 of 2).p", "a.p", "Q (2 OF 2).P"],
            Some("Q (2 OF 2).P"),
        ),
        (&["q09.p", "a.p", "q10.p"], Some("q10.p")),
        (&["q.p", "a.p", "q2.p"], Some("q2.p")),
        (&["side-a.p", "a.p", "side-b.p"], Some("side-b.p")),
        (&["loader.p", "main.p"], Some("main.p")),
        (&["loader.p", "chess.p", "mazogs.p"], None),
    ];
    for (files, next) in cases {
        let folder = tempfile::tempdir().unwrap();
        let mut shelf = shelf_of(folder.path(), files);
        let found = shelf.next_part(Family::Zx81, true).is_some();
        assert_eq!(found.then(|| current(&shelf)), next);
    }
}
