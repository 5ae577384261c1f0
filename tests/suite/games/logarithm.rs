//! The Logarithm Game.

use std::collections::BTreeSet;

use zeddy::{Operator, Ram, Rom};

use super::{at_first_prompt, config, numbers, play, roms};

/// Percentage errors on both sides of every scoring boundary, and far beyond them.
const ERRORS: [f64; 20] = [
    0.0, 1.49, 1.51, 5.49, 5.51, 10.49, 10.51, 20.49, 20.51, 100.0, -1.49, -1.51, -5.49, -5.51,
    -10.49, -10.51, -20.49, -20.51, -900.0, -123_456.0,
];

fn launch(rom: &Option<Rom>, seed: u64) -> Operator {
    at_first_prompt(Operator::open(config(rom, Ram::K1, seed), "logarithm").unwrap())
}

fn score(error: f64) -> u32 {
    match error as u32 {
        0..2 => 5,
        2..6 => 4,
        6..11 => 2,
        11..21 => 1,
        _ => 0,
    }
}

#[test]
fn two_hundred_rounds_follow_the_rules_in_1k() {
    for rom in roms() {
        let mut zx = launch(&rom, 1);
        let mut total = 0;
        for (round, error) in (1..=200).zip(ERRORS.into_iter().cycle()) {
            let logarithm = numbers(&zx, 1)[0];
            let heading = format!("LOGARITHM {logarithm:.3}");
            assert!((0.0..4.0).contains(&logarithm));
            assert_eq!(zx.screen().row(0), heading);

            let answer = 10_f64.powf(logarithm);
            play(&mut zx, &format!("{:.6}", answer * (1.0 - error / 100.0)));
            let error = error.abs().round();
            total += score(error);
            let hundredths = (200 * total + round) / (2 * round);
            let screen = zx.screen();
            assert_eq!(screen.row(0), heading);
            assert!(
                (numbers(&zx, 5)[2] / answer - 1.0).abs() < 1e-7,
                "{screen:?}"
            );
            let expected = [
                format!("ERROR   {error} PER CENT"),
                format!("SCORE   {}", score(error)),
                format!("AVERAGE {}.{:02}", hundredths / 100, hundredths % 100),
            ];
            assert_eq!(screen.rows()[5..8], expected, "{screen:?}");
            play(&mut zx, "");
        }
    }
}

#[test]
fn the_first_round_spreads_over_the_whole_range() {
    for rom in roms() {
        let quarters = (0..100).map(|seed| (numbers(&launch(&rom, seed), 1)[0] * 4.0) as u32);
        assert_eq!(quarters.collect::<BTreeSet<_>>(), (0..16).collect());
    }
}
