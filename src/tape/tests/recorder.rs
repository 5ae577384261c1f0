use super::*;

/// A frame of the picture: the sync, and the rest.
const FRAME: [u32; 2] = [1250, 63_000];

/// What a recorder keeps of these lows and highs, with a picture before and after them.
fn kept(mut recorder: Recorder, lengths: &[u32]) -> Vec<Tape> {
    let all = [&FRAME.repeat(5), lengths, &FRAME.repeat(5)].concat();
    let mut now = 0;
    let edge = |(index, &length): (usize, &u32)| {
        now += u64::from(length);
        recorder.hear(now, index % 2 == 0)
    };
    all.iter().enumerate().filter_map(edge).collect()
}

fn saved(track: &Track) -> Vec<u32> {
    let pulses = track
        .pulses()
        .skip_while(|pulse| !pulse.high)
        .map(|pulse| pulse.tstates);
    [track.silence]
        .into_iter()
        .chain(pulses)
        .chain([1_000_000])
        .collect()
}

/// A scale, each note held for 200 cycles.
fn tune() -> Vec<u32> {
    (10..30).flat_map(|note| [note * 100; 400]).collect()
}

#[test]
fn a_program_between_two_pictures_is_kept() {
    for family in [Family::Zx81, Family::Zx80] {
        let program = program("KEPT", family);
        let takes = kept(Recorder::default(), &saved(&program.clone().into()));
        assert_eq!(takes.len(), 1);
        assert_eq!(
            (recorded(&takes[0]), takes[0].tracks().len()),
            (recorded(&program.into()), 1)
        );
    }
}

#[test]
fn a_save_that_was_broken_off_is_not_kept() {
    let lengths = saved(&program("CUT", Family::Zx81).into());
    assert_eq!(
        kept(Recorder::default(), &lengths[..lengths.len() - 800]),
        []
    );
}

#[test]
fn a_custom_savers_pulses_are_kept_exactly() {
    let bits = ICHING
        .iter()
        .flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1));
    let data: Vec<u32> = bits
        .flat_map(|bit| [400 + 400 * u32::from(bit); 2])
        .collect();
    let signal = [vec![1000; 8000], data].concat();
    let takes = kept(
        Recorder::default(),
        &[&[100_000], &signal[..], &[1_000_000]].concat(),
    );
    assert_eq!(
        takes[0].tracks()[0].content,
        Content::Signal(signal[..signal.len() - 1].into())
    );
}

#[test]
fn pictures_are_never_kept_and_a_tune_only_when_asked_for() {
    let mut eager = Recorder::default();
    eager.keeps_all = true;
    let high_resolution = [&[20, 187].repeat(192)[..], &[20, 23_000], &FRAME].concat();
    for picture in [FRAME.repeat(1000), high_resolution.repeat(100)] {
        assert_eq!(kept(eager.clone(), &picture), []);
    }
    assert_eq!(kept(Recorder::default(), &tune()), []);
    assert_eq!(kept(eager, &tune()).len(), 1);
}
