//! Random programs through every format, and back.

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::basic::NEWLINE;
use crate::testing::seeded;

/// Up to four REM lines of any bytes, under any name.
fn any_program(family: Family) -> impl Strategy<Value = Program> {
    (
        vec(0..0x40u8, 1..40),
        vec(vec(any::<u8>(), 0..60), 0..5),
        any::<bool>(),
    )
        .prop_map(move |(name, lines, is_1k)| {
            let mut area = Vec::new();
            for (number, mut text) in (1..).zip(lines) {
                area.extend([0, number]);
                match family {
                    Family::Zx81 => area.extend([text.len() as u8 + 2, 0, 0xEA]),
                    Family::Zx80 => {
                        text.retain(|&code| code != NEWLINE);
                        area.push(0xFE);
                    }
                }
                area.extend(text.into_iter().chain([NEWLINE]));
            }
            let image = Image::from_program(family, &area, if is_1k { 1 } else { 16 }).unwrap();
            let name = if family == Family::Zx81 {
                name
            } else {
                Vec::new()
            };
            Program { name, image }
        })
}

fn either_program() -> impl Strategy<Value = Program> {
    prop_oneof![any_program(Family::Zx81), any_program(Family::Zx80)]
}

fn through(format: Format, tape: &Tape) -> Tape {
    let name = format!("{}.{}", tape.file_stem(), format.extension());
    let again = parsed(&name, &format.encode(tape).unwrap());
    assert_eq!(again.warnings(), [""; 0], "{format:?}");
    again
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn one_program_comes_back_from_every_image(program in either_program()) {
        let plain = Format::plain(program.image.family());
        let tape = Tape::from(program);
        for format in [plain, Format::Tzx, Format::T81, Format::Zip] {
            prop_assert_eq!(recorded(&through(format, &tape)), recorded(&tape), "{:?}", format);
        }
        let listed = through(Format::Listing, &tape);
        prop_assert_eq!(listed.programs()[0].image.program(), tape.programs()[0].image.program());
    }

    #[test]
    fn several_come_back_in_order(zx81 in vec(any_program(Family::Zx81), 2..5), mixed in vec(either_program(), 2..5)) {
        let (zx81, mixed) = (Tape::from_iter(zx81), Tape::from_iter(mixed));
        prop_assert_eq!(recorded(&through(Format::P81, &zx81)), recorded(&zx81));
        for format in [Format::Tzx, Format::T81, Format::Zip] {
            prop_assert_eq!(recorded(&through(format, &mixed)), recorded(&mixed), "{:?}", format);
        }
    }

    #[test]
    fn a_custom_signal_comes_back_from_tzx_to_the_t_state(
        lengths in vec(prop_oneof![1100..3000u32, 1100..200_000u32], 1..300),
        data in vec(0..0x40u8, 4..100),
    ) {
        let mut lengths = lengths;
        lengths.truncate((lengths.len() - 1) | 1);
        let tape = Tape::from_iter([
            program("LOADER", Family::Zx81).into(),
            Track { silence: 3_250_000, content: Content::Signal(lengths.as_slice().into()) },
            Track { silence: 6_500_000, content: Content::Data(data.into()) },
        ]);
        let again = through(Format::Tzx, &tape);
        let contents = |tape: &Tape| tape.tracks()[1..].iter().map(|track| track.content.clone()).collect::<Vec<_>>();
        prop_assert_eq!(contents(&again), contents(&tape));
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn programs_come_back_from_sound(programs in vec(either_program(), 1..3)) {
        let tape = Tape::from_iter(programs);
        for format in [Format::Wav, Format::Flac] {
            let again = through(format, &tape);
            prop_assert_eq!(recorded(&again), recorded(&tape));
            prop_assert_eq!(again.tracks().len(), tape.tracks().len());
        }
    }
}
