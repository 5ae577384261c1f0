use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::*;
use crate::basic::Family;
use crate::host::settings::Settings;
use crate::machine::{CLOCK_HZ, Model};
use crate::operator::Rom;
use crate::player::{Cap, KeyPress, Purpose};

/// A visit whose time is ours to give. It saves in `folder`, and has `data` there as its data folder.
struct Visit(Session);

impl Visit {
    fn to(folder: &TempDir, model: Model) -> Self {
        let mut launch = Launch {
            out: folder.path().into(),
            ..Launch::default()
        };
        launch.config.model = Some(model);
        let (operator, data) = (launch.operator().unwrap(), folder.path().join("data"));
        let mut visit = Self(Session::new(
            operator,
            launch,
            SettingsFile::default(),
            Some(data),
        ));
        visit.types("");
        visit
    }

    /// Types at no interval at all, and gives the machine a few seconds.
    fn types(&mut self, text: &str) {
        for character in text.chars() {
            let cap = if character == '\n' {
                Cap::Enter
            } else {
                Cap::Char(character)
            };
            self.0.input(|player| {
                player.key_down(KeyPress {
                    id: 0,
                    cap,
                    place: None,
                })
            });
            self.0.input(|player| player.key_up(0));
        }
        for _ in 0..150 {
            self.0
                .advance(CLOCK_HZ / 50, Instant::now() + Duration::from_secs(60));
        }
    }

    fn does(&mut self, action: Action) {
        self.0.input(|player| player.act(action));
        self.types("");
    }

    fn line_numbers(&self) -> Vec<u16> {
        let image = self.0.player.operator().image().unwrap();
        image.lines().map(|line| line.number).collect()
    }

    #[track_caller]
    fn sees(&self, text: &str) {
        let (screen, status) = (self.0.player.operator().screen(), self.0.player.status());
        assert!(screen.contains(text), "no {text:?} in {screen:?}{status:?}");
    }
}

fn listings(folder: &Path) -> Vec<String> {
    let list = |path| crate::list(&crate::open_tape(path).unwrap().programs()[0].image).text;
    let files = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut listings = Vec::from_iter(files.map(|path| list(path).lines().next().unwrap().into()));
    listings.sort();
    listings
}

#[test]
fn visits_at_once_and_in_turn_each_keep_their_own_programs_and_f2_lists_them() {
    let folder = tempfile::tempdir().unwrap();
    let mut visits = [Model::Zx81, Model::Zx81, Model::Zx80].map(|model| Visit::to(&folder, model));
    for (number, visit) in visits.iter_mut().enumerate() {
        visit.types(&format!("10 print {number}\n"));
    }
    // They never finish, as if they had been killed.
    drop(visits);
    let data = folder.path().join("data");
    assert_eq!(listings(&data), ["10 PRINT 0", "10 PRINT 1", "10 PRINT 2"]);

    let mut visit = Visit::to(&folder, Model::Zx81);
    visit.does(Action::OpenMenu);
    let rows = &visit.0.player.panel().unwrap().rows;
    let dated = rows.iter().filter(|row| row.label.starts_with("20"));
    assert!(
        dated
            .map(|row| &row.detail)
            .eq(["10 PRINT 2", "10 PRINT 1", "10 PRINT 0"])
    );
    visit.types("2\n");
    visit.types("5 cls\n");
    assert_eq!(visit.line_numbers(), [5, 10]);
    assert!(visit.0.finish()[0].starts_with("your program is kept in"));
    assert_eq!(
        listings(&data),
        ["10 PRINT 0", "10 PRINT 1", "10 PRINT 2", "5 CLS"]
    );
}

#[test]
fn a_program_that_cannot_be_kept_is_said_at_once_and_is_kept_as_soon_as_it_can_be() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("data");
    fs::write(&data, "in the way").unwrap();
    let mut visit = Visit::to(&folder, Model::Zx81);
    visit.types("10 cls\nprint 1\n");
    let status = visit.0.player.status().text;
    assert!(
        status.contains("NOT kept") && status.contains(data.to_str().unwrap()),
        "{status}"
    );
    fs::remove_file(&data).unwrap();
    visit.0.finish();
    assert_eq!(listings(&data), ["10 CLS"]);
}

#[test]
fn a_program_that_is_only_loaded_replaces_nothing_and_last_zeddy_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("other.bas"), "10 STOP\n").unwrap();
    let mut visit = Visit::to(&folder, Model::Zx81);
    visit.types("10 print 6*7\n");
    let snapshot = visit.0.player.operator().proven_snapshot().unwrap();
    visit.types("load \"other\"\n");
    visit.types("run\n");
    visit.sees("9/10");
    visit.0.finish();
    assert_eq!(listings(&folder.path().join("data")), ["10 PRINT 6*7"]);

    fs::write(folder.path().join("data/last.zeddy"), snapshot).unwrap();
    let mut visit = Visit::to(&folder, Model::Zx81);
    visit.does(Action::OpenMenu);
    visit.types("w\nrun\n");
    visit.sees("42");
}

#[test]
fn saved_files_take_no_others_place_and_open_again() {
    for (model, tape) in [(Model::Zx81, "zeddy.p"), (Model::Zx80, "program.o")] {
        let listing = "10 input a\n20 print a*2\nrun\n";
        let folder = tempfile::tempdir().unwrap();
        let mut visit = Visit::to(&folder, model);
        visit.types(listing);
        fs::write(folder.path().join("zeddy.png"), "precious").unwrap();
        for action in [
            Action::SaveProgram,
            Action::SaveSnapshot,
            Action::Screenshot,
            Action::Gif,
            Action::Gif,
        ] {
            visit.does(action);
        }
        let read = |name| fs::read(folder.path().join(name)).unwrap();
        assert_eq!(read("zeddy.png"), b"precious");
        assert!(
            read("zeddy-2.png").starts_with(b"\x89PNG") && read("zeddy.gif").starts_with(b"GIF89a")
        );
        for name in [tape, "zeddy.zeddy"] {
            visit.does(Action::Reset);
            visit.does(Action::Open(folder.path().join(name)));
            visit.types("21\n");
            visit.sees("42");
        }
    }
}

#[test]
fn a_saved_program_is_found_after_a_reset_and_a_failed_save_is_shown() {
    let folder = tempfile::tempdir().unwrap();
    let mut visit = Visit::to(&folder, Model::Zx81);
    visit.types("10 cls\nsave \"mine\"\n");
    assert!(visit.0.player.status().text.ends_with("mine.p"));
    visit.does(Action::Reset);
    visit.types("load \"mine\"\n");
    assert_eq!(visit.line_numbers(), [10]);

    visit.0.launch.out = folder.path().join("mine.p/no folder");
    visit.types("save \"other\"\n");
    assert_eq!(
        visit.0.player.panel().unwrap().rows[0].label,
        "SAVE has made no file:"
    );
}

#[test]
fn a_file_is_found_by_browsing_and_a_bad_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut visit = Visit::to(&folder, Model::Zx81);
    visit.types("10 cls\n");
    let games = folder.path().join("games");
    fs::create_dir(&games).unwrap();
    fs::write(games.join("empty.P"), "").unwrap();
    fs::write(games.join("notes.doc"), "").unwrap();
    fs::write(games.join("hello.bas"), "10 PRINT \"HELLO\"\n").unwrap();

    visit.does(Action::Browse(folder.path().into(), Purpose::Open));
    visit.types("g\n");
    let rows = &visit.0.player.panel().unwrap().rows;
    assert!(
        rows.iter()
            .map(|row| &row.label)
            .eq(["../", "empty.P", "hello.bas"])
    );
    visit.types("e\n");
    assert!(visit.0.player.status().text.contains("empty.P"));
    assert_eq!(visit.line_numbers(), [10]);

    visit.does(Action::Browse(games, Purpose::Open));
    visit.types("h\n");
    visit.sees("HELLO");
}

impl Visit {
    /// With settings in `folder` too.
    fn with_settings(folder: &TempDir) -> Self {
        let path = folder.path().join("config/settings.toml");
        let text = fs::read_to_string(&path).unwrap_or_default();
        let settings: Settings = toml_edit::de::from_str(&text).unwrap();
        let launch = Launch {
            out: folder.path().into(),
            ..Launch::default()
        };
        let settings = SettingsFile::new(Some(path), settings.clone(), settings);
        Self(Session::new(
            launch.operator().unwrap(),
            launch,
            settings,
            Some(folder.path().join("data")),
        ))
    }

    fn status(&self) -> String {
        self.0.player.status().text
    }
}

#[test]
fn a_program_is_saved_by_name_and_an_older_save_tells_of_the_newer() {
    for (model, extension) in [(Model::Zx81, "p"), (Model::Zx80, "o")] {
        let folder = tempfile::tempdir().unwrap();
        let file = |stem| folder.path().join(format!("{stem}.{extension}"));
        let mut visit = Visit::to(&folder, model);
        for (line, stem) in [("10 cls\n", "my game"), ("20 cls\n", "my game~2")] {
            visit.types(line);
            visit.does(Action::AskName);
            visit.types("My Game\n");
            assert_eq!(visit.status(), format!("saved {}", file(stem).display()));
        }
        visit.does(Action::Open(file("my game")));
        assert_eq!(
            visit.status(),
            format!("there is a newer save beside this one: my game~2.{extension}")
        );
        visit.does(Action::Open(file("my game~2")));
        assert!(!visit.status().contains("newer"));
        visit.does(Action::AskName);
        assert_eq!(visit.0.player.panel().unwrap().rows[0].label, "my game_");
    }
}

#[test]
fn a_later_snapshot_of_the_same_name_is_a_newer_save() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        "maze-3d.zeddy",
        "maze-3d-2.zeddy",
        "maze.zeddy",
        "maze-3d.png",
    ]
    .map(|name| folder.path().join(name));
    for (seconds, file) in (1..).zip(&files) {
        let time = std::time::UNIX_EPOCH + Duration::from_secs(seconds);
        fs::File::create(file).unwrap().set_modified(time).unwrap();
    }
    assert_eq!(browse::newer_save(&files[0]).as_ref(), Some(&files[1]));
    assert_eq!(browse::newer_save(&files[1]), None);
}

#[test]
fn a_saved_program_is_a_recent_file_on_the_next_visit() {
    let folder = tempfile::tempdir().unwrap();
    let mut visit = Visit::with_settings(&folder);
    visit.0.launch.out = folder.path().into();
    visit.types("10 print 6*7\nsave \"answer\"\n");
    visit.types("");
    visit.types("");
    let mut visit = Visit::with_settings(&folder);
    visit.does(Action::OpenMenu);
    visit.types("answer.p\n");
    visit.sees("42");
}

#[test]
fn the_next_visit_has_the_recent_file_its_arrows_under_any_name_and_the_rom() {
    let folder = tempfile::tempdir().unwrap();
    let [game, copy, rom] =
        ["game.bas", "copy.bas", "MINE.ROM"].map(|name| folder.path().join(name));
    fs::write(&game, "10 GOTO 10\n").unwrap();
    fs::write(&copy, "10 goto 10\r\n").unwrap();
    fs::write(&rom, Rom::built_in(Family::Zx81).bytes()).unwrap();
    let arrows = "ZAQX_".parse().unwrap();
    let mut visit = Visit::with_settings(&folder);
    visit.does(Action::Open(game));
    visit.does(Action::Arrows(arrows));
    visit.does(Action::Open(rom.clone()));
    assert!(visit.0.player.operator().rom().name().ends_with("MINE.ROM"));

    let mut visit = Visit::with_settings(&folder);
    assert!(visit.0.settings.now().roms().eq([rom]));
    assert_ne!(visit.0.player.arrows(), arrows);
    visit.does(Action::OpenMenu);
    visit.types("recent\n");
    assert_eq!(visit.0.player.title().unwrap(), "game");
    visit.does(Action::Open(copy));
    assert_eq!(visit.0.player.arrows(), arrows);
    visit.does(Action::BuiltInRom);
    assert_eq!(
        Visit::with_settings(&folder)
            .0
            .settings
            .now()
            .roms()
            .count(),
        0
    );
}

#[test]
fn a_typed_name_is_never_a_path_and_gets_one_extension() {
    let folder = tempfile::tempdir().unwrap();
    let mut visit = Visit::to(&folder, Model::Zx81);
    visit.types("10 cls\n");
    for (typed, file) in [("Game.P\n", "game.p"), ("../up\n", "{27}.{24}up.p")] {
        visit.0.input(|player| player.act(Action::AskName));
        visit.types(typed);
        let file = folder.path().join(file);
        assert_eq!(visit.status(), format!("saved {}", file.display()));
    }
}

#[test]
fn a_rom_that_makes_no_picture_is_not_kept_and_one_that_was_undone_can_be_forgotten() {
    let folder = tempfile::tempdir().unwrap();
    let [blank, good] = ["blank.rom", "good.rom"].map(|name| folder.path().join(name));
    fs::write(&blank, [0x76; 8192]).unwrap();
    fs::write(&good, Rom::built_in(Family::Zx81).bytes()).unwrap();
    let kept = || {
        Visit::with_settings(&folder)
            .0
            .settings
            .now()
            .roms()
            .count()
    };
    let mut visit = Visit::with_settings(&folder);
    visit.0.input(|player| player.act(Action::Open(blank)));
    assert!(visit.status().contains("blank.rom makes no picture"));
    assert_eq!(visit.0.player.operator().rom(), Rom::built_in(Family::Zx81));
    assert_eq!(kept(), 0);
    for action in [Action::Open(good), Action::Undo, Action::TapeMenu] {
        visit.0.input(|player| player.act(action));
    }
    assert_eq!(kept(), 1);
    visit.types("use the built\n");
    assert_eq!(kept(), 0);
}
