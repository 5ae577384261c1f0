//! Snapshots of both kinds, and the states that the libretro core makes.

use std::sync::LazyLock;

use rmpv::Value;
use rmpv::decode::read_value_with_max_depth;

use super::Target;
use super::add_ons::zxpand_at_work;
use super::listings::images;
use crate::machine::{AddOns, CLOCK_HZ, Model, View};
use crate::operator::{Config, LoadMode, Operator, Rom, decode_snapshot};
use crate::player::{Action, Cap, KeyPress, Player, Preferences, Source};
use crate::stored::Store;
use crate::tape::Program;

/// Machines in the middle of a tape, of typing, and of work on a ZXpand's card.
static MOMENTS: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let moment = |model, load, tstates| {
        let config = Config {
            model: Some(model),
            load,
            add_ons: AddOns {
                chroma: true,
                printer: true,
                ..AddOns::default()
            },
            ..Config::default()
        };
        let [image, _] = images();
        let mut zx = Operator::with_tape(config, Program::named("A", image).into()).unwrap();
        zx.type_line("").unwrap();
        zx.run_for(tstates);
        zx
    };
    let moments = [
        moment(Model::Zx81, LoadMode::Real, 8 * CLOCK_HZ),
        moment(Model::Zx81, LoadMode::Instant, CLOCK_HZ / 2),
        moment(Model::Ts1000, LoadMode::Instant, CLOCK_HZ),
        moment(Model::Zx80With8k, LoadMode::Instant, CLOCK_HZ / 2),
        zxpand_at_work(),
    ];
    let state = |zx: Operator| tree(&rmp_serde::to_vec_named(&zx.to_stored()).unwrap());
    moments.map(state).into()
});

/// More than the values in any of those.
const PLACES: u16 = 800;

/// Random bytes would never pass the checksum, and most of a state is memory that may hold anything.
/// So the input is also read as changes to a sound state: a byte that chooses the state, then pairs
/// of a place in it and the MessagePack value to put there.
pub const ZEDDY: Target = Target {
    name: "zeddy",
    samples: || {
        let sample = |place: u16| [&[place as u8][..], &change(place)].concat();
        (0..PLACES).step_by(3).map(sample).collect()
    },
    read: |bytes| {
        drop(Operator::restore(&[b"ZEDDY\x1A\x01", bytes].concat()));
        let Some((&which, changes)) = bytes.split_first() else {
            return;
        };
        let state = &MOMENTS[usize::from(which) % MOMENTS.len()];
        decode_snapshot(&changed(state, changes, PLACES)[..])
            .into_iter()
            .for_each(use_machine);
    },
};

/// What a state has round its snapshot. The input is tried as it is, and as changes to a sound state.
pub const STATE: Target = Target {
    name: "state",
    samples: || (0..STATE_PLACES).map(change).collect(),
    read: |bytes| {
        static STATE: LazyLock<Value> = LazyLock::new(|| {
            let mut player = player(Operator::power_on(Config::default()));
            player.key_down(KeyPress {
                id: 1,
                cap: Cap::Shift,
                place: None,
            });
            tree(&player.state()[1..])
        });
        let mut player = player(Operator::power_on(Config::default()));
        drop(player.restore(bytes));
        let state = [&[1][..], &changed(&STATE, bytes, STATE_PLACES)].concat();
        if player.restore(&state).is_ok() {
            play(&mut player);
        }
    },
};

const STATE_PLACES: u16 = 24;

fn tree(mut state: &[u8]) -> Value {
    rmpv::decode::read_value(&mut state).unwrap()
}

/// A change that puts 256 at a place.
fn change(place: u16) -> Vec<u8> {
    [&place.to_le_bytes()[..], b"\xCD\x01\x00"].concat()
}

fn changed(state: &Value, mut changes: &[u8], places: u16) -> Vec<u8> {
    let mut state = state.clone();
    while let Some((&place, rest)) = changes.split_first_chunk() {
        changes = rest;
        let Ok(value) = read_value_with_max_depth(&mut changes, 40) else {
            break;
        };
        if let Some(old) = nth(&mut state, &mut (u16::from_le_bytes(place) % places)) {
            *old = value;
        }
    }
    let mut forged = Vec::new();
    rmpv::encode::write_value(&mut forged, &state).unwrap();
    forged
}

/// The value that is `n` on from this one, depth first, counting only the start of each list.
fn nth<'a>(value: &'a mut Value, n: &mut u16) -> Option<&'a mut Value> {
    let Some(left) = n.checked_sub(1) else {
        return Some(value);
    };
    *n = left;
    match value {
        Value::Array(items) => items.iter_mut().take(3).find_map(|item| nth(item, n)),
        Value::Map(fields) => fields.iter_mut().find_map(|field| nth(&mut field.1, n)),
        _ => None,
    }
}

/// An input of odd length goes to a ROM that is taken to be the snapshot's own.
pub const Z81: Target = Target {
    name: "z81",
    samples: || {
        let [zx81, zx80] = images();
        let sample = |model, i, low: &str, bytes: &[u8]| {
            let memory: String = bytes.iter().map(|byte| format!("{byte:02X} ")).collect();
            format!(
                "[MACHINE] MODEL {model} [CPU] PC 0066 SP 43F0 HL 0 HL_ 0 DE 0 DE_ 0 BC 0 BC_ 0 \
                 AF 0 AF_ 0 IX 0281 IY 4000 IR {i}00 IM 01 IF1 00 HT 00 IF2 00 \
                 [ZX81] NMI 01 SYNC 01 [ADVANCED] M1NOT 00 FRAME_RATE_60HZ 00 \
                 [SOUND] TYPE Zon_X [COLOUR] TYPE Chroma *4000 F0 CHROMA_MODE 20 \
                 [CHR$_GENERATOR] TYPE Quicksilva ENABLED 01 *0401 55 [HIGH_RESOLUTION] TYPE WRX \
                 [MEMORY] 8K_RAM_ENABLED 01 MEMRANGE 4000 43FF {low} {memory} *0400 00 [EOF]"
            )
        };
        let samples = [
            sample("ZX81", "1E", "FF 80 FC 43 00 44 00 0A 00", zx81.bytes()),
            sample("ZX80", "0E", "", zx80.bytes()),
        ];
        let both = |text: String| [(text.clone() + " ").into_bytes(), text.into_bytes()];
        samples.into_iter().flat_map(both).collect()
    },
    read: |bytes| {
        let own = |model: Model| Rom::from_bytes("own", &vec![0x3C; model.rom_size()]);
        let config = Config {
            own_roms: [Model::Zx81, Model::Zx80].map(own)[..bytes.len() % 2 * 2].into(),
            ..Config::default()
        };
        Operator::take_over(&config, bytes)
            .into_iter()
            .for_each(use_machine);
    },
};

fn use_machine(mut zx: Operator) {
    zx.run_for(CLOCK_HZ / 50);
    drop((zx.screen(), zx.image(), zx.paper(), zx.take_sounds()));
    drop((zx.picture(View::Bordered), zx.deck().progress()));
    play(&mut player(zx));
}

fn player(zx: Operator) -> Player {
    let mut player = Player::new(zx, Source::default(), Preferences::default());
    player.set_sample_rate(Some(8000));
    player
}

/// Plays a frame, and then resets, which builds a machine from the stored options.
fn play(player: &mut Player) {
    player.advance(CLOCK_HZ / 50, || false);
    drop((player.take_samples(), player.status(), player.title()));
    player.act(Action::Reset);
}
