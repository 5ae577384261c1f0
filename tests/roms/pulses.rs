//! Listening to what a ROM sends to tape.

use zeddy::Machine;

/// The lengths of the high and the following low of each pulse sent before `end` is reached,
/// and the silence before the first.
pub fn record(machine: &mut Machine, end: u16) -> (u64, Vec<(u64, u64)>) {
    let (mut edges, mut low) = (vec![machine.now()], true);
    while machine.cpu().pc != end {
        machine.step();
        if machine.signals().vsync != low {
            low = !low;
            edges.push(machine.now());
        }
    }
    edges.push(machine.now());
    let pulses = edges[1..].windows(3).step_by(2);
    let pulses = pulses.map(|edge| (edge[1] - edge[0], edge[2] - edge[1]));
    (edges[1] - edges[0], pulses.collect())
}

/// The bytes in these pulses, which must be as regular as the format has them: `each` within a burst.
pub fn decode(pulses: &[(u64, u64)], each: (u64, u64)) -> Vec<u8> {
    let bit = |burst: &[(u64, u64)]| {
        let ((_, gap), inner) = burst.split_last().unwrap();
        assert!(inner.iter().all(|&pulse| pulse == each), "{burst:?}");
        assert!((4_800..5_100).contains(gap), "{burst:?}");
        assert!([4, 9].contains(&burst.len()), "{burst:?}");
        u8::from(burst.len() == 9)
    };
    let bursts = pulses.split_inclusive(|&(_, low)| low > 1_000);
    let bits: Vec<u8> = bursts.map(bit).collect();
    let byte = |bits: &[u8]| bits.iter().fold(0, |byte, bit| byte << 1 | bit);
    bits.chunks(8).map(byte).collect()
}
