//! The blocks that we read but do not write.

use super::*;

fn file(blocks: &[&[u8]]) -> Vec<u8> {
    [b"ZXTape!\x1A\x01\x14", blocks.concat().as_slice()].concat()
}

fn sized(id: u8, body: &[u8]) -> Vec<u8> {
    [&[id], &(body.len() as u32).to_le_bytes()[..], body].concat()
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Our own block for a program, without the header and pause that come before it.
fn block(program: &Program) -> Vec<u8> {
    Format::Tzx.encode(&program.clone().into()).unwrap()[13..].to_vec()
}

/// The highs and lows of the only track, in ticks.
fn signal(blocks: &[&[u8]]) -> Vec<u32> {
    match parsed("a.tzx", &file(blocks)).tracks() {
        [
            Track {
                content: Content::Signal(pulses),
                ..
            },
        ] => pulses
            .lengths()
            .iter()
            .map(|tstates| tstates * 14 / 13)
            .collect(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_draft_block_is_read_with_the_standard_pulses() {
    let program = program("DRAFT", Family::Zx81);
    let body = [
        &[1, 0, 0, 0, 0, 0, 16, 2],
        &[0x55; 64][..],
        &[8, 0, 0],
        &Track::from(program.clone()).bytes(),
    ]
    .concat();
    let tape = parsed("a.tzx", &file(&[&sized(0x19, &body)]));
    assert_eq!(recorded(&tape), recorded(&program.into()));
}

#[test]
fn a_block_that_describes_a_pilot_and_plays_none_is_no_draft() {
    let program = program("FINAL", Family::Zx81);
    let mut block = block(&program);
    // No pause, and a pilot of two symbols with one pulse each, of which none is played.
    block[5..13].copy_from_slice(&[0, 0, 0, 0, 0, 0, 1, 2]);
    assert_eq!(
        recorded(&parsed("a.tzx", &file(&[&block]))),
        recorded(&program.into())
    );
}

#[test]
fn a_pause_after_data_ends_its_last_pulse_with_an_edge() {
    let one_bit = [
        &[0x14][..],
        &words(&[1400, 2800]),
        &[1, 0xE8, 0x03, 1, 0, 0, 0],
    ]
    .concat();
    assert_eq!(signal(&[&one_bit]), [1400, 1400, 3500]);
}

#[test]
fn the_files_of_an_archive_share_the_limit() {
    // Each goes round a loop of text for just over half of it.
    let text = [&b"\x31\0\xFF"[..], &[b'.'; 255]].concat();
    let idle = file(&[
        b"\x24\xFF\xFF",
        &text,
        b"\x25",
        &block(&program("A", Family::Zx81)),
    ]);
    assert_eq!(
        titles(&parsed("a.zip", &zipped(&[("a.tzx", &idle)]))),
        ["A"]
    );
    let two = zipped(&[("a.tzx", &idle), ("b.tzx", &idle)]);
    assert!(refusal("a.zip", &two).contains("too long"));
}

#[test]
fn text_is_kept_and_other_blocks_and_padding_are_passed_over() {
    let tape = parsed(
        "a.tzx",
        &file(&[
            b"\x30\x05Caf\xE9\x1B",
            b"\x32\x08\0\x01\0\x05Title",
            b"\x21\x01G\x33\x01\0\x0D\0\x35ABCDEFGHIJKLMNOP\x01\0\0\0x\x5AXTape!\x1A\x01\x14",
            &sized(0x77, b"later"),
            b"\x34\x01\0\x01\0\0\0\0\0\x40\0\x03\0\0SNA",
            &block(&program("A", Family::Zx81)),
            b"\x22\0\0\0\x1A",
        ]),
    );
    assert_eq!(titles(&tape), ["A"]);
    assert_eq!(tape.notes(), ["Café", "Title"]);
    assert!(tape.warnings().is_empty());
}

#[test]
fn a_file_that_is_cut_short_gives_what_it_has() {
    let whole = file(&[&block(&program("A", Family::Zx81))]);
    let tape = parsed("a.tzx", &whole[..whole.len() - 9]);
    assert!(
        tape.warnings()[0].contains("last 9 bytes"),
        "{:?}",
        tape.warnings()
    );
    assert!(refusal("a.tzx", &whole[..20]).contains("ends in the middle of a block"));
}

#[test]
fn a_program_in_plain_pulses_or_in_samples_of_either_polarity_is_a_program() {
    let program = program("RAW", Family::Zx81);
    let track = Track::from(program.clone());
    let pulses = || track.pulses().skip_while(|pulse| !pulse.high);
    let one_by_one: Vec<u8> = pulses()
        .flat_map(|pulse| [vec![0x13, 1], words(&[(pulse.tstates * 14 / 13) as u16])].concat())
        .collect();
    assert_eq!(
        recorded(&parsed("a.tzx", &file(&[&one_by_one]))),
        recorded(&program.clone().into())
    );
    for inverted in [false, true] {
        let levels: Vec<bool> = pulses()
            .flat_map(|pulse| vec![pulse.high != inverted; pulse.tstates as usize / 73])
            .collect();
        let byte = |bits: &[bool]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
        let mut samples = vec![if inverted { 0xFF } else { 0 }; 100];
        samples.extend(levels.chunks_exact(8).map(byte));
        let block = [
            &[0x15, 79, 0, 0, 0, 8],
            &(samples.len() as u32).to_le_bytes()[..3],
            &samples,
        ]
        .concat();
        assert_eq!(
            recorded(&parsed("a.tzx", &file(&[&block]))),
            recorded(&program.clone().into())
        );
    }
}

#[test]
fn each_kind_of_pulse_block_is_played() {
    let tone = [&[0x12][..], &words(&[1400, 3])].concat();
    assert_eq!(signal(&[&tone]), [1400; 3]);
    let pure_data = [
        &[0x14][..],
        &words(&[1400, 2800]),
        &[2, 0, 0, 1, 0, 0, 0b0100_0000],
    ]
    .concat();
    assert_eq!(
        signal(&[&pure_data, &tone]),
        [1400, 1400, 2800, 2800, 1400, 1400, 1400]
    );
    // 25,000 samples a second, so 140 ticks each.
    let csw = sized(
        0x18,
        &[0, 0, 0xA8, 0x61, 0, 1, 3, 0, 0, 0, 10, 0, 20, 0, 0, 0, 30],
    );
    assert_eq!(signal(&[&csw]), [1400, 2800, 4200]);
    // A pilot of one symbol three times, then symbols 2 and 0 of three.
    let generalised = [
        &[0, 0, 1, 0, 0, 0, 1, 1, 2, 0, 0, 0, 1, 3][..],
        &[0],
        &words(&[1400]),
        &[0],
        &words(&[3]),
        &[0],
        &words(&[2800]),
        &[0],
        &words(&[4200]),
        &[0],
        &words(&[5600]),
        &[0b1000_0000],
    ];
    assert_eq!(
        signal(&[&sized(0x19, &generalised.concat())]),
        [1400, 1400, 1400, 5600, 2800]
    );
}

#[test]
fn loops_jumps_and_calls_are_followed() {
    let [a, b, c] = ["A", "B", "C"].map(|title| block(&program(title, Family::Zx81)));
    let order = |blocks: &[&[u8]]| titles(&parsed("a.tzx", &file(blocks))).concat();
    assert_eq!(order(&[b"\x24\x03\0", &a, b"\x25", &b]), "AAAB");
    assert_eq!(order(&[&a, b"\x23\x02\0", &b, &c]), "AC");
    assert_eq!(
        order(&[
            b"\x26\x02\0\x03\0\x03\0",
            &a,
            b"\x23\x03\0",
            &b,
            b"\x27",
            &c
        ]),
        "BBAC"
    );
}

#[test]
fn a_loop_past_the_limit_is_refused() {
    assert!(refusal("a.tzx", &file(&[b"\x23\0\0"])).contains("loops without end"));
    let tones = file(&[b"\x24\xFF\xFF\x12\xE8\x03\xFF\xFF\x25"]);
    assert!(refusal("a.tzx", &tones).contains("too long"));
    let programs = file(&[&block(&program("A", Family::Zx81)), b"\x23\xFF\xFF"]);
    assert!(refusal("a.tzx", &programs).contains("over 1000 recordings"));
}

#[test]
fn bytes_that_run_on_after_a_program_are_kept_for_its_loader() {
    let loader = Track::from(program("A", Family::Zx81));
    let content = Content::Data([loader.bytes(), vec![0x55; 300]].concat().into());
    let bytes = Format::Tzx
        .encode(&Tape::from_iter([Track {
            silence: 0,
            content,
        }]))
        .unwrap();
    let tape = parsed("a.tzx", &bytes);
    assert_eq!(titles(&tape), ["A"]);
    assert_eq!(
        tape.tracks()[1],
        Track {
            silence: 0,
            content: Content::Data([0x55; 300].into())
        }
    );
}
