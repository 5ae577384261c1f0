//! Where recovery starts to fail: the table in docs/accuracy.md.

use rayon::prelude::*;

use super::*;

const RUNS: u64 = 20;

/// Prints how many recordings came back exactly, and how many of those were called sound.
/// No other may be.
fn row(kind: &str, steps: &[f64], wear: impl Fn(f64) -> Wear + Sync) {
    let saved = Saved::iching();
    let cell = |&step: &f64| {
        let (mut exact, mut sound) = (0, 0);
        for seed in 0..RUNS {
            // The silence varies too, so that wear with no chance in it meets different samples.
            let wear = Wear {
                seed,
                silence: 0.3 + 0.0371 * seed as f64,
                ..wear(step)
            };
            for found in listen(wear.rate, &[&wear.record(&saved.recorded)]).programs {
                let is_exact = found.program.image.bytes() == saved.block;
                exact += u32::from(is_exact);
                sound += u32::from(is_exact && found.is_sound());
                assert!(is_exact || !found.is_sound(), "wrong and sound: {wear:?}");
            }
        }
        format!("{step}: {exact}/{sound}")
    };
    println!(
        "| {kind} | {} |",
        steps.par_iter().map(cell).collect::<Vec<_>>().join(" | ")
    );
}

#[test]
#[ignore = "a measurement, of 880 recordings"]
fn where_recovery_starts_to_fail() {
    let hissy = |db| Wear {
        hiss_db: Some(db),
        ..NEW
    };
    let fair = hissy(20.0);
    let dropping = |milliseconds, depth_db| Wear {
        dropouts: Some(Dropouts {
            every: 2.0,
            milliseconds,
            depth_db,
        }),
        ..fair
    };
    row("Hiss", &[0.0, -2.0, -4.0, -6.0], hissy);
    row("Hiss at 22,050", &[3.0, 1.0, -1.0, -3.0], |db| Wear {
        rate: 22_050,
        ..hissy(db)
    });
    row("Hiss at 8,000", &[9.0, 7.0, 5.0, 3.0], |db| Wear {
        rate: 8_000,
        ..hissy(db)
    });
    row("Slow", &[15.0, 30.0, 35.0, 40.0], |off| Wear {
        speed: 1.0 - off / 100.0,
        ..fair
    });
    row("Fast", &[15.0, 30.0, 35.0, 40.0], |off| Wear {
        speed: 1.0 + off / 100.0,
        ..fair
    });
    row("Wow", &[5.0, 10.0, 15.0, 20.0], |peak| Wear {
        wow: peak / 100.0,
        ..fair
    });
    row("Treble", &[1500.0, 1000.0, 800.0, 600.0], |hz| Wear {
        treble: Some(hz),
        ..fair
    });
    row("Hum", &[20.0, 40.0, 50.0, 60.0], |db| Wear {
        hum_db: Some(db),
        ..fair
    });
    row("Dropouts of 30 ms", &[15.0, 20.0, 25.0, 30.0], |db| {
        dropping(30.0, db)
    });
    row("Total dropouts", &[2.0, 3.0, 5.0, 10.0], |ms| {
        dropping(ms, 100.0)
    });
    row("All at once", &[15.0, 12.0, 9.0, 6.0], |db| Wear {
        speed: 1.1,
        wow: 0.02,
        treble: Some(3000.0),
        hum_db: Some(6.0),
        hiss_db: Some(db),
        ..dropping(30.0, 9.0)
    });
}
