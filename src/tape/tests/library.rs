use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::*;
use crate::host::tapes::{DiskFolder, keep};
use crate::tape::name::spell;

fn library_of(folder: impl Folder + 'static) -> TapeLibrary {
    let mut library = TapeLibrary::default();
    library.add(folder);
    library
}

/// A folder in memory. A .txt file holds instructions, and any other a program.
fn folder_of(files: &[&str]) -> BTreeMap<PathBuf, Vec<u8>> {
    let content = |file: &str| match file.ends_with(".txt") {
        true => b"Instructions".to_vec(),
        false => ICHING.to_vec(),
    };
    files
        .iter()
        .map(|&file| (file.into(), content(file)))
        .collect()
}

fn file_of(found: Option<Lookup>) -> Option<String> {
    found.map(|found| found.unwrap().0.display().to_string())
}

#[test]
fn any_name_is_one_file_in_the_folder_and_is_found_again() {
    let folder = tempfile::tempdir().unwrap();
    let library = library_of(DiskFolder(folder.path().into()));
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
        "NUL.A",
        "COM1",
        "LPT1 .A",
        "CONIN$",
        "A.",
        "?*",
        "<>",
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
        assert!(
            !crate::tape::is_windows_device(&stem.to_uppercase()),
            "{stem}"
        );
        let path = keep(&program.clone().into(), folder.path(), Format::Tzx).unwrap();
        assert_eq!(path, folder.path().join(stem + ".p"));
        let (_, found) = library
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
    fs::write(folder.path().join("GAME.P"), ICHING).unwrap();
    let library = library_of(DiskFolder(folder.path().into()));
    for version in 2..12 {
        let tape = Tape::from(listed("GAME", &format!("{version} CLS")));
        for _ in 0..2 {
            let path = keep(&tape, folder.path(), Format::Tzx).unwrap();
            assert_eq!(path, folder.path().join(format!("game~{version}.p")));
        }
        let (_, found) = library
            .find(Family::Zx81, &spell("GAME"), false)
            .unwrap()
            .unwrap();
        assert_eq!(recorded(&found), recorded(&tape));
    }
    assert_eq!(fs::read(folder.path().join("GAME.P")).unwrap(), ICHING);
}

#[test]
fn a_name_is_found_in_any_case_with_its_extension_or_without_its_punctuation() {
    let library = library_of(folder_of(&["Part_Two.81", "screen.P", "part two.txt"]));
    for (name, file) in [
        ("SCREEN", "screen.P"),
        ("PART TWO", "Part_Two.81"),
        ("SCREEN.P", "screen.P"),
    ] {
        let found = library.find(Family::Zx81, &spell(name), false);
        assert_eq!(file_of(found).as_deref(), Some(file));
    }
    assert!(library.find(Family::Zx81, &spell("PART"), false).is_none());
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
        let found = library_of(folder_of(files)).next_part(Family::Zx81, files[0].as_ref(), true);
        assert_eq!(file_of(found).as_deref(), next);
    }
}

#[test]
fn the_next_part_is_beside_the_last_even_if_only_its_name_is_known() {
    let mut library = library_of(folder_of(&["saves/q2.p"]));
    library.add(folder_of(&["games/q1.p", "games/q2.p"]));
    for after in ["games/q1.p", "q1.p"] {
        let found = library.next_part(Family::Zx81, after.as_ref(), false);
        assert_eq!(file_of(found).as_deref(), Some("games/q2.p"));
    }
}

#[test]
fn simultaneous_saves_keep_one_numbering() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, start) = (folder.path(), &std::sync::Barrier::new(12));
    std::thread::scope(|scope| {
        for line in 1..=12 {
            scope.spawn(move || {
                let tape = Tape::from(listed("GAME", &format!("{line} CLS")));
                start.wait();
                keep(&tape, folder, Format::Tzx).unwrap();
            });
        }
    });
    for version in 2..=12 {
        assert!(
            folder.join(format!("game~{version}.p")).exists(),
            "{version}"
        );
    }
    assert_eq!(fs::read_dir(folder).unwrap().count(), 12);
}

#[test]
fn a_listing_with_a_mistake_is_not_taken_for_instructions() {
    let files = BTreeMap::from([("two.txt".into(), b"10 CLS\n20 A=1\n".to_vec())]);
    let found = library_of(files).find(Family::Zx81, &spell("TWO"), false);
    assert!(
        found
            .unwrap()
            .unwrap_err()
            .to_string()
            .contains("LET is missing")
    );
}
