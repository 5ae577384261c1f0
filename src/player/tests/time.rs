//! Rewind, pause, full speed and the pace of the sound.

use super::*;

#[test]
fn a_held_key_rewinds_a_minute_and_play_goes_on_from_there() {
    let mut seat = in_a_game();
    seat.waits(70);
    let before = seat.player.operator().clock();
    seat.holds(7, Cap::Function(7));
    seat.waits(20);
    seat.player.key_up(7);
    let rewound = seat.player.operator().clock();
    assert!(
        (60..70).contains(&((before - rewound) / CLOCK_HZ)),
        "{before} to {rewound}"
    );
    seat.types("eeee");
    assert!(seat.player.operator().clock() > rewound);
    seat.sees("0/10");
}

#[test]
fn pause_and_a_panel_stop_the_clock() {
    let mut seat = in_a_game();
    for key in [6, 1] {
        let before = seat.player.operator().clock();
        seat.taps(Cap::Function(key));
        seat.waits(1);
        assert_eq!(seat.player.operator().clock(), before);
        seat.taps(Cap::Function(key));
        seat.waits(1);
        assert_eq!((seat.player.operator().clock() - before) / CLOCK_HZ, 1);
    }
}

#[test]
fn a_tape_shows_its_progress_and_full_speed_ends_with_it() {
    let config = Config {
        load: LoadMode::Real,
        ..Config::default()
    };
    let mut seat = Seat::at(Source {
        config,
        file: Some("iching".into()),
        ..Source::default()
    });
    seat.waits(12);
    assert!(
        matches!(seat.player.status().tape, Some(10..90)),
        "{:?}",
        seat.player.status()
    );
    seat.taps(Cap::Function(8));
    seat.waits(3);
    seat.sees("I CHING");
    assert!(!seat.player.is_on(&Action::FullSpeed));
}

#[test]
fn samples_keep_level_with_the_time_given_in_play_and_in_a_pause() {
    let mut seat = in_a_game();
    seat.player.set_sample_rate(Some(48_000));
    for _ in 0..2 {
        seat.waits(1);
        assert!(seat.player.take_samples().len().abs_diff(48_000) <= 2);
        seat.player.act(Action::Pause);
    }
}
