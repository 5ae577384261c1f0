//! The free ROMs on each model, at each frame rate.

use rayon::prelude::*;
use zeddy::{CLOCK_HZ, Config, Family, Hz, LoadMode, Model, Operator, Outcome, Start};

use crate::addresses::zx81::CDFLAG;
use crate::bench::rom;

const PATIENCE: u64 = 60 * CLOCK_HZ;

fn config(model: Model, hz: Option<Hz>) -> Config {
    Config {
        model: Some(model),
        hz,
        rom: Some(rom(model.family()).clone()),
        ..Config::default()
    }
}

fn enter(zx: &mut Operator, lines: &[&str]) {
    for line in lines {
        zx.enter(line).unwrap();
    }
}

/// The T-states from one start of VSYNC to the next, once the machine has settled.
fn frame_time(zx: &Operator) -> u64 {
    let mut machine = zx.machine().clone();
    let mut next_vsync = || {
        for level in [false, true] {
            while machine.signals().vsync != level {
                machine.step();
            }
        }
        machine.now()
    };
    let starts = [(); 4].map(|()| next_vsync());
    starts[3] - starts[2]
}

#[test]
fn each_model_makes_its_own_frame_while_it_waits_for_a_key() {
    for (model, hz, tstates) in [
        (Model::Zx80, None, 64_167),
        (Model::Zx80, Some(Hz::Sixty), 54_231),
        (Model::Zx80With8k, None, 64_163),
        (Model::Zx80With8k, Some(Hz::Sixty), 54_227),
        (Model::Ts1000, None, 54_234),
    ] {
        let mut zx = Operator::power_on(config(model, hz));
        enter(&mut zx, &["10 REM"]);
        zx.run_for(CLOCK_HZ);
        assert_eq!(frame_time(&zx), tstates, "{model:?} {hz:?}");
        assert!(zx.machine().is_picture_locked(), "{model:?} {hz:?}");
    }
}

#[test]
fn a_zx80_loses_its_picture_while_it_computes_with_either_rom() {
    for (model, lines) in [
        (Model::Zx80, &["10 GO TO 10"][..]),
        (Model::Zx80With8k, &["5 SLOW", "10 GOTO 10"]),
    ] {
        let mut zx = Operator::power_on(config(model, None));
        enter(&mut zx, lines);
        zx.type_line("RUN").unwrap();
        zx.run_for(2 * CLOCK_HZ);
        assert!(!zx.is_idle() && !zx.machine().is_picture_locked());
        assert!(model == Model::Zx80 || zx.machine().peek(CDFLAG) & 0xc0 == 0);
    }
}

#[test]
fn a_ts1000_finds_2k() {
    let mut zx = Operator::power_on(config(Model::Ts1000, None));
    enter(&mut zx, &["PRINT 256*PEEK 16389-16384"]);
    assert_eq!(zx.screen().row(0), "2048");
}

#[test]
fn what_is_saved_loads_again_on_every_model_at_once_and_by_pulses() {
    let hertz = [Hz::Fifty, Hz::Sixty];
    let modes = [LoadMode::Instant, LoadMode::Real];
    let ways = hertz.map(|hz| modes.map(|load| (hz, load))).concat();
    let each_way = |&model| ways.iter().map(move |&(hz, load)| (model, hz, load));
    let all: Vec<(Model, Hz, LoadMode)> = Model::ALL.iter().flat_map(each_way).collect();
    all.into_par_iter().for_each(|(model, hz, load)| {
        let config = Config {
            load,
            start: Start::No,
            ..config(model, Some(hz))
        };
        let [save, go] = match model.family() {
            Family::Zx80 => ["SAVE", "GO TO 10"],
            Family::Zx81 => ["SAVE \"A\"", "GOTO 10"],
        };
        let mut zx = Operator::power_on(config.clone());
        enter(&mut zx, &["10 PRINT A*7", "LET A=6"]);
        let before = zx.clock();
        enter(&mut zx, &[save]);
        let was_slow = zx.clock() - before > 5 * CLOCK_HZ;
        assert_eq!(was_slow, load == LoadMode::Real, "{model:?} {hz:?}");
        let [tape] = zx.take_saved().try_into().unwrap();

        let mut zx = Operator::with_tape(config, tape).unwrap();
        assert_eq!(zx.run_until_idle(PATIENCE), Outcome::Idle);
        enter(&mut zx, &[go]);
        assert_eq!(zx.screen().row(0), "42", "{model:?} {hz:?} {load:?}");
    });
}
