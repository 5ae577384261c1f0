//! Emulated speed, with every frame drawn. An element is an emulated second, so the throughput
//! that Criterion prints is a multiple of real time.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use zeddy::{CLOCK_HZ, Config, Operator};

fn running(c: &mut Criterion) {
    let mut group = c.benchmark_group("running");
    group.throughput(Throughput::Elements(1));
    let mut zx = Operator::open(Config::default(), "benches/programs/slow.p").unwrap();
    zx.run_for(20 * CLOCK_HZ);
    group.bench_function("slow", |b| b.iter(|| zx.run_for(CLOCK_HZ)));
}

criterion_group!(benches, running);
criterion_main!(benches);
