use std::io::Read;

use proptest::prelude::*;
use rmpv::Value;

use super::opened;
use crate::basic::{Family, Options, compile};
use crate::machine::{CLOCK_HZ, Model, Ram, View};
use crate::operator::snapshot::native::{decode, pack, unpack};
use crate::operator::typist::Job;
use crate::operator::{Config, LoadMode, Operator, Rom};
use crate::tape::Program;
use crate::testing::seeded;

/// A machine that is to load a program, start it, and answer its INPUT.
fn busy(model: Model, load: LoadMode) -> Operator {
    let family = model.family();
    let listing = match family {
        Family::Zx81 => "10 INPUT A\n20 PRINT A*7;INT (RND*9)\n",
        Family::Zx80 => "10 INPUT A\n20 PRINT A*7;RND(9)\n",
    };
    let options = Options {
        family: Some(family),
        ..Options::default()
    };
    let program = Program::named("SIX", compile(listing, options).unwrap());
    let config = Config {
        model: Some(model),
        load,
        ..Config::default()
    };
    let mut zx = Operator::with_tape(config, program.into()).unwrap();
    zx.type_line("2+2+2").unwrap();
    zx
}

fn restored(zx: &Operator) -> Operator {
    Operator::restore(&zx.snapshot()).unwrap()
}

fn refusal(snapshot: &[u8]) -> String {
    let error = Operator::restore(snapshot).err();
    error.expect("it should be refused").to_string()
}

/// Restores `zx`, runs both on, and compares all that they hold.
fn assert_goes_on_alike(mut zx: Operator, tstates: u64) {
    let mut copy = restored(&zx);
    zx.run_for(tstates);
    copy.run_for(tstates);
    assert_eq!(copy.screen().to_string(), zx.screen().to_string());
    assert!(copy.machine() == zx.machine());
    assert!(copy.snapshot() == zx.snapshot());
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn restoring_at_any_tstate_and_running_on_equals_never_having_stopped(
        model in prop::sample::select(Model::ALL),
        (load, stop) in prop_oneof![
            (Just(LoadMode::Instant), 0..3 * CLOCK_HZ),
            (Just(LoadMode::Real), 0..30 * CLOCK_HZ),
        ],
        more in 1..3 * CLOCK_HZ,
    ) {
        let mut zx = busy(model, load);
        zx.run_for(stop);
        assert_goes_on_alike(zx, more);
    }
}

#[test]
fn a_load_and_a_typed_line_survive_being_restored_again_and_again() {
    let mut whole = busy(Model::Zx81, LoadMode::Real);
    let mut cut = whole.clone();
    let (mut mid_tape, mut mid_key) = (0, 0);
    while !cut.is_idle() {
        cut.run_for(if cut.is_tape_playing() {
            2_000_003
        } else {
            100_003
        });
        mid_tape += u32::from(cut.is_tape_playing() && cut.deck().progress() > 0.0);
        mid_key += u32::from(cut.typist.has_chord_down());
        cut = restored(&cut);
    }
    assert!(mid_tape > 3 && mid_key > 3, "{mid_tape}, {mid_key}");
    assert!(cut.screen().row(0).starts_with("42"), "{}", cut.screen());
    whole.run_until(cut.machine().now());
    assert!(whole.snapshot() == cut.snapshot());
}

#[test]
fn a_file_that_is_cut_short_or_altered_is_refused() {
    let snapshot = Operator::power_on(Config::default()).snapshot();
    let end = snapshot.len();
    for length in [7, 8, 20, end / 2, end - 1] {
        assert!(refusal(&snapshot[..length]).contains("damaged"), "{length}");
    }
    // Some changes only give another packing of the same state.
    for at in (7..end).step_by(97).chain([end - 1]) {
        let mut altered = snapshot.clone();
        altered[at] ^= 0x10;
        match Operator::restore(&altered) {
            Ok(zx) => assert!(zx.snapshot() == snapshot, "{at}"),
            Err(error) => assert!(error.to_string().contains("damaged"), "{at}"),
        }
    }
    assert_eq!(refusal(b""), "it is not a Zeddy snapshot");
    assert!(refusal(b"ZEDDY\x1A\x02").contains("later release"));
}

#[test]
fn padding_after_the_end_is_ignored() {
    let snapshot = Operator::power_on(Config::default()).snapshot();
    let padded = [&snapshot[..], &[0x1A; 128]].concat();
    assert!(Operator::restore(&padded).unwrap().snapshot() == snapshot);
}

#[test]
fn a_file_that_unpacks_or_nests_without_end_is_refused() {
    let fault = |start: &'static [u8], byte| {
        let error = decode(start.chain(std::io::repeat(byte))).err();
        error.unwrap().to_string()
    };
    assert!(fault(b"\x81\xA1?\xC6\xFF\xFF\xFF\xFF", 0).contains("too much"));
    assert!(fault(b"\x81\xA1?\xDD\xFF\xFF\xFF\xFF", 0x90).contains("too much"));
    let nested = [b"\x81\xA1?", &[0x91; 100_000][..]].concat();
    assert!(refusal(&pack(&nested, Default::default())).contains("depth"));
    let endless_list = b"\x81\xA7notices\xDD\xFF\xFF\xFF\xFF";
    assert!(refusal(&pack(endless_list, Default::default())).contains("damaged"));
}

fn tree(zx: &Operator) -> Value {
    rmpv::decode::read_value(&mut unpack(&zx.snapshot()).unwrap()).unwrap()
}

fn encoded(tree: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, tree).unwrap();
    bytes
}

#[test]
fn a_field_that_a_later_release_adds_is_passed_over() {
    let zx = busy(Model::Zx81, LoadMode::Real);
    let Value::Map(mut fields) = tree(&zx) else {
        panic!("fields should be stored by name");
    };
    fields.insert(0, ("joystick".into(), Value::Array(vec![1.into()])));
    assert!(
        decode(&encoded(&Value::Map(fields))[..])
            .unwrap()
            .snapshot()
            == zx.snapshot()
    );
}

/// Calls `visit` with each tree that differs from `value` in one place, and the path to that place.
fn each_forgery(value: &Value, path: &str, visit: &mut dyn FnMut(Value, &str)) {
    match value {
        Value::Integer(_) | Value::Nil => {
            for bits in [0, 8, 32, 64] {
                visit((((1u128 << bits) - 1) as u64).into(), path);
            }
        }
        Value::Boolean(flag) => visit((!flag).into(), path),
        Value::Binary(bytes) => {
            for length in [0, 1, bytes.len()] {
                visit(vec![0xFF_u8; length].into(), path);
            }
        }
        Value::Array(items) => {
            visit(Value::Array(Vec::new()), path);
            for (index, item) in items.iter().enumerate().take(3) {
                each_forgery(item, &format!("{path}[{index}]"), &mut |forged, path| {
                    let mut items = items.clone();
                    items[index] = forged;
                    visit(Value::Array(items), path);
                });
            }
        }
        Value::Map(fields) => {
            for (index, (name, field)) in fields.iter().enumerate() {
                each_forgery(field, &format!("{path}.{name}"), &mut |forged, path| {
                    let mut fields = fields.clone();
                    fields[index].1 = forged;
                    visit(Value::Map(fields), path);
                });
            }
        }
        _ => {}
    }
}

#[test]
fn any_one_forged_value_is_refused_or_runs() {
    let mut mid_tape = busy(Model::Zx81, LoadMode::Real);
    mid_tape.run_for(8 * CLOCK_HZ);
    let mut moments = vec![mid_tape];
    for model in [Model::Zx81, Model::Zx80With8k] {
        let mut zx = busy(model, LoadMode::Instant);
        while !zx.typist.has_chord_down() {
            zx.run_for(1000);
        }
        moments.push(zx);
    }
    let (mut refused, mut panics) = (0, Vec::new());
    for zx in moments {
        each_forgery(&tree(&zx), "", &mut |forged, path| {
            let Ok(mut zx) = decode(&encoded(&forged)[..]) else {
                return refused += 1;
            };
            let ran = std::panic::catch_unwind(move || {
                zx.run_for(CLOCK_HZ / 20);
                (zx.picture(View::Raster), zx.screen(), zx.deck().progress())
            });
            panics.extend(ran.is_err().then(|| path.to_owned()));
        });
    }
    assert_eq!(panics, [""; 0]);
    assert!(refused > 100, "{refused}");
}

#[test]
fn a_snapshot_opens_on_its_own_machine_and_on_no_other() {
    let snapshot = busy(Model::Ts1000, LoadMode::Real).snapshot();
    let zx = opened(Config::default(), "GAME.ZEDDY", &snapshot).unwrap();
    assert_eq!(zx.machine().spec().model, Model::Ts1000);
    let small = Config {
        ram: Some(Ram::K1),
        ..Config::default()
    };
    let message = opened(small, "game.zeddy", &snapshot).err().unwrap();
    assert!(
        message.contains("game.zeddy: the snapshot was taken with the RAM size 16k"),
        "{message}"
    );
}

#[test]
fn a_snapshot_tells_nothing_of_the_users_folders_or_other_roms() {
    let zx = Operator::power_on(Config {
        rom: Some(Rom::from_bytes("/home/private/mine.rom", &[0; 0x2000])),
        own_roms: vec![Rom::from_bytes("/home/private/other.rom", &[0; 0x1000])],
        ..Config::default()
    });
    let state = encoded(&tree(&zx));
    let text = String::from_utf8_lossy(&state);
    assert!(text.contains("mine.rom") && !text.contains("private") && !text.contains("other.rom"));
}

#[test]
fn a_roms_name_in_a_snapshot_leads_to_no_folder() {
    let zx = Operator::power_on(Config {
        rom: Some(Rom::from_bytes("../private/mine.rom", &[0; 0x2000])),
        ..Config::default()
    });
    let forged = rmp_serde::to_vec_named(&crate::stored::Store::to_stored(&zx)).unwrap();
    assert_eq!(decode(&forged[..]).unwrap().rom().name(), "mine.rom");
}

#[test]
fn a_snapshot_that_would_not_open_again_is_not_given_to_be_written() {
    // Each line that waits to be typed is a few values.
    let mut zx = Operator::power_on(Config::default());
    assert!(zx.proven_snapshot().is_ok());
    (0..2_500_000).for_each(|_| zx.typist.queue(Job::Line(String::new())));
    assert!(
        zx.proven_snapshot()
            .unwrap_err()
            .to_string()
            .contains("too much")
    );
}
