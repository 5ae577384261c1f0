//! Emulated speed, with every frame drawn. In the `running` group an element is an emulated second,
//! so the throughput that Criterion prints is a multiple of real time.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use iz80::{Cpu, Machine as _, PlainMachine};
use zeddy::{AddOns, CLOCK_HZ, Config, LoadMode, Model, Operator, Ram, Rom, Start, View};

const SLOW: &str = "benches/programs/slow.p";
const FAST: &str = "benches/programs/fast.p";
const LARGE: &str = "benches/programs/large.p";

fn started(config: Config, file: &str) -> Operator {
    let mut zx = Operator::open(config, file).unwrap();
    zx.run_for(20 * CLOCK_HZ);
    zx
}

/// `slow.p`, with colour turned on by a few bytes of code in the printer buffer.
fn in_colour() -> Operator {
    let add_ons = AddOns {
        chroma: true,
        ..AddOns::default()
    };
    let mut zx = Operator::open(
        Config {
            add_ons,
            start: Start::No,
            ..Config::default()
        },
        SLOW,
    )
    .unwrap();
    zx.run_until_idle(20 * CLOCK_HZ);
    // LD BC,7FEFh; LD A,21h; OUT (C),A; RET
    zx.machine_mut()
        .poke_all(0x403C, &[0x01, 0xEF, 0x7F, 0x3E, 0x21, 0xED, 0x79, 0xC9]);
    zx.enter("RAND USR 16444").unwrap();
    zx.type_line("RUN").unwrap();
    zx.run_for(20 * CLOCK_HZ);
    zx
}

fn running(c: &mut Criterion) {
    let zx80 = Config {
        model: Some(Model::Zx80),
        ..Config::default()
    };
    let mut watched = started(Config::default(), SLOW);
    watched.set_breakpoint(0x7000, true);
    let mut group = c.benchmark_group("running");
    group.throughput(Throughput::Elements(1));
    for (name, mut zx) in [
        ("idle", Operator::power_on(Config::default())),
        ("slow", started(Config::default(), SLOW)),
        ("fast", started(Config::default(), FAST)),
        ("zx80", started(zx80, "iching")),
        ("chroma", in_colour()),
        ("breakpoint", watched),
    ] {
        group.bench_function(name, |b| b.iter(|| zx.run_for(CLOCK_HZ)));
    }
}

/// The same million T-states of plain code, on a whole ZX81 and on iz80 with bare memory.
fn processor(c: &mut Criterion) {
    const TSTATES: u64 = 1_000_000;
    let source = "
        ld sp,$7000
again   ld hl,$4000
        ld b,0
next    ld a,(hl)
        add a,b
        rl e
        ld (hl),a
        inc hl
        call leaf
        djnz next
        jr again
leaf    push bc
        adc a,e
        pop bc
        ret
";
    let code = asm198x::assemble_pasmo(source).unwrap().bytes;
    let mut group = c.benchmark_group("processor");
    group.throughput(Throughput::Elements(TSTATES));

    let rom = Some(Rom::from_bytes("loop", &code));
    let config = Config {
        rom,
        ram: Some(Ram::K16),
        ..Config::default()
    };
    let mut machine = Operator::power_on(config).machine().clone();
    group.bench_function("zeddy", |b| b.iter(|| machine.run(machine.now() + TSTATES)));

    let (mut cpu, mut memory) = (Cpu::new_z80(), PlainMachine::new());
    (0..)
        .zip(code)
        .for_each(|(address, byte)| memory.poke(address, byte));
    group.bench_function("iz80", |b| {
        b.iter(|| {
            let end = cpu.cycle_count() + TSTATES;
            while cpu.cycle_count() < end {
                cpu.execute_instruction(&mut memory);
            }
        });
    });
}

fn loading(c: &mut Criterion) {
    let mut group = c.benchmark_group("loading");
    group.sample_size(10);
    for (name, load) in [("instant", LoadMode::Instant), ("real", LoadMode::Real)] {
        let config = Config {
            load,
            start: Start::No,
            ..Config::default()
        };
        group.bench_function(name, |b| {
            b.iter(|| {
                Operator::open(config.clone(), LARGE)
                    .unwrap()
                    .run_until_idle(60 * CLOCK_HZ)
            });
        });
    }
}

fn keeping(c: &mut Criterion) {
    let zx = started(Config::default(), SLOW);
    let snapshot = zx.snapshot();
    let mut group = c.benchmark_group("keeping");
    group.bench_function("picture", |b| b.iter(|| zx.picture(View::Bordered)));
    group.bench_function("clone", |b| b.iter(|| black_box(zx.clone())));
    group.bench_function("snapshot", |b| b.iter(|| zx.snapshot()));
    group.bench_function("restore", |b| {
        b.iter(|| Operator::restore(&snapshot).unwrap())
    });
}

criterion_group!(benches, running, processor, loading, keeping);
criterion_main!(benches);
