//! Letting time pass, on known ROMs and unknown ones.

use crate::basic::Family;
use crate::machine::{CLOCK_HZ, Model, assert_shortcuts_change_nothing};
use crate::operator::{Config, LoadMode, Notice, Operator, Outcome, Rom};

#[test]
fn no_shortcut_changes_a_program_on_any_model() {
    for &model in Model::ALL {
        for (file, load) in [
            ("iching", LoadMode::Real),
            ("benches/programs/slow.p", LoadMode::Instant),
            ("benches/programs/fast.p", LoadMode::Instant),
        ] {
            if model == Model::Zx80 && file != "iching" {
                continue;
            }
            let config = Config {
                model: Some(model),
                load,
                ..Config::default()
            };
            let mut zx = Operator::open(config, file).unwrap();
            for _ in 0..12 {
                let what = format!("{file} on a {model} at {}", zx.clock());
                assert_shortcuts_change_nothing(zx.machine(), 200_000, &what);
                zx.run_for(3 * CLOCK_HZ + 1234);
            }
        }
    }
}

#[test]
fn how_a_run_is_cut_up_makes_no_difference() {
    let mut whole = Operator::open(Config::default(), "iching").unwrap();
    whole.type_line("").unwrap();
    let mut cut = whole.clone();
    whole.run_until(8 * CLOCK_HZ);
    for end in (0..8 * CLOCK_HZ).step_by(7919).chain([8 * CLOCK_HZ]) {
        cut.run_until(end);
    }
    assert!(
        whole.screen().contains("YOUR HEXAGRAM"),
        "{}",
        whole.screen()
    );
    assert!(whole.machine() == cut.machine());
}

#[test]
fn an_unknown_rom_is_loaded_by_pulses_and_typed_on_by_watching_the_screen() {
    for model in [Model::Zx81, Model::Zx80] {
        let mut bytes = Rom::built_in(model.family()).bytes().to_vec();
        // The last line of the letter Z.
        *bytes.last_mut().unwrap() ^= 1;
        let rom = Some(Rom::from_bytes("unknown", &bytes));
        let config = Config {
            model: Some(model),
            rom,
            ..Config::default()
        };
        let mut zx = Operator::open(config, "iching").unwrap();
        zx.type_line("").unwrap();
        assert_eq!(
            zx.run_until_idle(60 * CLOCK_HZ),
            Outcome::Idle,
            "{}",
            zx.screen()
        );
        assert_eq!(zx.screen().row(0), "YOUR HEXAGRAM:", "{}", zx.screen());
        assert_eq!(zx.report().unwrap().to_string(), "0/340");
    }
}

#[test]
fn the_cursor_is_drawn_in_the_corner_of_the_same_picture_in_every_mode() {
    for (family, command, left) in [
        (Family::Zx81, "SLOW", 32),
        (Family::Zx81, "FAST", 32),
        (Family::Zx80, "CLS", 38),
    ] {
        let mut zx = Operator::power_on(Config {
            model: Some(Model::of(family)),
            ..Config::default()
        });
        zx.enter(command).unwrap();
        zx.enter("1").unwrap();
        assert_eq!(zx.take_notices(), [] as [Notice; 0]);
        let picture = zx.settled_picture(crate::View::Bordered);
        let first = picture.pixels.iter().position(|&rgb| rgb == 0).unwrap();
        assert_eq!(
            (first % 320, first / 320),
            (left, 24 + 23 * 8),
            "{family} {command}"
        );
    }
}

#[test]
fn typing_a_program_does_not_count_against_the_time_limit() {
    let mut zx = Operator::power_on(Config::default());
    for line in 1..=30 {
        zx.type_line(&format!("{line} PRINT {line}")).unwrap();
    }
    assert_eq!(zx.run_until_idle(4 * CLOCK_HZ), Outcome::Idle);
    zx.type_line("1 GOTO 1").unwrap();
    zx.type_line("RUN").unwrap();
    assert_eq!(zx.run_until_idle(4 * CLOCK_HZ), Outcome::OutOfTime);
}
