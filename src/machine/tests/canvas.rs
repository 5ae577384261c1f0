//! The television's own savings change no pixel.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::spec;
use crate::machine::canvas::{Canvas, pulses};
use crate::machine::frame::{BLACK, CAPACITY, Frame, LINE, WHITE, solid};
use crate::machine::sync::SyncLogic;
use crate::machine::{Hz, Model, Ram};

#[test]
fn a_canvas_that_reuses_parts_holds_what_a_cleared_one_would() {
    let mut reused = 0;
    for seed in 0..20 {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let (mut canvas, mut shown) = (
            Canvas::of(Frame::blank(Hz::Fifty), WHITE),
            Frame::blank(Hz::Fifty),
        );
        let mut bands: Vec<_> = (0..40)
            .map(|_| (canvas.new_label(), rng.random::<u8>()))
            .collect();
        for frame in 0..30 {
            let mut plain = vec![solid(canvas.background); CAPACITY];
            for (band, (label, byte)) in bands.iter_mut().enumerate() {
                let start = band * 8 * LINE;
                match rng.random_range(0..150) {
                    0..4 => continue,
                    4..8 => (*label, *byte) = (canvas.new_label(), rng.random()),
                    8..16 => {
                        let from = (start + rng.random_range(0..LINE)).saturating_sub(LINE);
                        let stray = from..from + rng.random_range(0..LINE * 2);
                        plain[stray.clone()].fill(0x5A);
                        canvas.paint(stray).fill(0x5A);
                    }
                    16 if seed % 2 == 0 => {
                        let colour = WHITE - rng.random_range(0..2);
                        plain[start..].fill(solid(colour));
                        canvas.set_background(start, colour);
                    }
                    _ => {}
                }
                if band % 10 < 4 {
                    let (first, last) = (
                        rng.random_range(0..20) / 18,
                        7 - rng.random_range(0..20) / 18,
                    );
                    let places = start + first * LINE..start + last * LINE + 16;
                    pulses(places.clone()).for_each(|pulse| plain[pulse].fill(solid(BLACK)));
                    canvas.blacken_pulses(places);
                    continue;
                }
                let (places, painted) = (start + 50..start + 7 * LINE, canvas.painted());
                plain[places.clone()].fill(*byte);
                if canvas.reuse(places.end, *label) {
                    reused += 1;
                } else {
                    canvas.paint(places.clone()).fill(*byte);
                    canvas.label(painted, places, *label);
                }
            }
            assert!(
                canvas.to_frame().signal[..] == plain,
                "seed {seed}, frame {frame}"
            );
            canvas.swap(&mut shown, 310);
            assert!(shown.signal[..] == plain, "seed {seed}, frame {frame}");
        }
    }
    assert!(reused > 5000, "{reused}");
}

#[test]
fn pulses_passed_together_give_what_their_edges_give_one_by_one() {
    for seed in 0..20 {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let mut together = SyncLogic::new(&spec(Model::Zx81, Ram::K1));
        let (mut singly, mut now) = (together.clone(), 0);
        for round in 0..30 {
            now += rng.random_range(1..30_000);
            together.catch_up(now);
            while singly.next_edge <= now {
                singly.catch_up(singly.next_edge);
            }
            let (change, port) = (rng.random_range(0..6), rng.random());
            for sync in [&mut together, &mut singly] {
                match change {
                    0 => sync.input(now),
                    1 => sync.acknowledge(now + 1),
                    _ => sync.output(now, port),
                }
                sync.settle(now + 1);
            }
            assert!(together == singly, "seed {seed}, round {round}");
        }
    }
}
