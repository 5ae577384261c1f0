use super::*;

/// Counts the pulses between gaps, as a loader does.
fn listen(deck: &mut Deck) -> Vec<u8> {
    let (mut bits, mut pulses) = (Vec::new(), 0);
    while let Some(pulse) = deck.next_pulse() {
        pulses += u8::from(pulse.high);
        if pulse.tstates > 4000 && pulses > 0 {
            assert!(pulses == 4 || pulses == 9, "a burst of {pulses}");
            bits.push(u8::from(std::mem::take(&mut pulses) == 9));
        }
    }
    let byte = |bits: &[u8]| bits.iter().fold(0, |byte, bit| byte << 1 | bit);
    bits.chunks(8).map(byte).collect()
}

#[test]
fn a_zx81_program_plays_as_silence_then_name_then_memory() {
    let program = program("ab", Family::Zx81);
    let track = Track::from(program.clone());
    let silence = track.pulses().take_while(|pulse| !pulse.high);
    assert_eq!(
        silence.map(|pulse| pulse.tstates).sum::<u32>(),
        5 * 3_250_000
    );
    let tstates: u32 = track.pulses().map(|pulse| pulse.tstates).sum();
    assert_eq!(track.seconds(), f64::from(tstates) / 3_250_000.0);
    let mut deck = Deck::new(program.clone().into());
    assert_eq!(deck.progress(), 0.0);
    assert_eq!(
        listen(&mut deck),
        [&[0x26, 0xA7], program.image.bytes()].concat()
    );
    assert!(deck.at_end());
    assert_eq!(deck.progress(), 1.0);
}

#[test]
fn a_zx80_program_has_no_name() {
    let program = program("ab", Family::Zx80);
    assert_eq!(
        listen(&mut Deck::new(program.clone().into())),
        program.image.bytes()
    );
}

#[test]
fn cueing_winds_on_and_never_back() {
    let [a, b, c] = ["A", "B", "C"].map(|title| program(title, Family::Zx81));
    let mut deck = Deck::new([&a, &b, &c].into_iter().cloned().collect());
    assert_eq!(deck.cue(|program| program.answers_to(&[0xA7])), Some(b));
    deck.skip();
    assert_eq!(deck.cue(|program| *program == a), None);
    assert_eq!(deck.cue(|_| true), Some(c));
    deck.rewind();
    assert_eq!(deck.cue(|_| true), Some(a));
}
