//! Files whose headers are wrong, or whose frames are spoilt.

use std::io::{self, Read};

use super::*;
use crate::basic::Image;
use crate::tape::signal::CSW_SIGNATURE;
use crate::tape::{Format, Program, Tape, Track};

/// Where the lengths of the whole and of the samples are in a plain WAV file, and where those start.
const RIFF_LENGTH: usize = 4;
const DATA_LENGTH: usize = 40;
const HEADER: usize = 44;

fn encoded(saved: &Saved, format: Format) -> Vec<u8> {
    let image = Image::from_bytes(Family::Zx81, &saved.block).unwrap();
    let mut tape = Tape::default();
    tape.push(Track::from(Program::named("TEST", image)));
    format.encode(&tape).unwrap()
}

fn set(file: &mut [u8], at: usize, value: usize) {
    file[at..at + 4].copy_from_slice(&(value as u32).to_le_bytes());
}

#[test]
fn samples_past_the_stated_length_are_heard() {
    let saved = Saved::small(Family::Zx81);
    let once = encoded(&saved, Format::Wav);
    let samples = once.len() - HEADER;
    // The header was last written after the first program, or in the middle of the second.
    for stated in [samples, 2 * samples - 100_001] {
        let mut file = [&once, &once[HEADER..]].concat();
        set(&mut file, RIFF_LENGTH, stated + HEADER - 8);
        set(&mut file, DATA_LENGTH, stated);
        let found = hear(&file).unwrap().programs;
        assert_eq!(found.len(), 2);
        found
            .iter()
            .for_each(|found| saved.assert_is(found, stated));
    }
}

#[test]
fn every_header_that_sox_reads_is_read() {
    let saved = Saved::small(Family::Zx81);
    let plain = encoded(&saved, Format::Wav);
    let (format, samples) = (&plain[20..36], &plain[HEADER..]);
    let chunk = |tag: &[u8], body: &[u8]| {
        let padding = &[0][..body.len() % 2];
        [tag, &(body.len() as u32).to_le_bytes(), body, padding].concat()
    };
    let riff = |chunks: &[&[u8]]| chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat());
    let (usual, data) = (chunk(b"fmt ", format), chunk(b"data", samples));
    let tags = chunk(b"LIST", b"INFOINAM\x05\0\0\0Cafe\0");
    let longer = chunk(b"fmt ", &[format, &[2, 0, 0, 0]].concat());
    let length = (samples.len() as u64).to_le_bytes();
    let sizes = chunk(b"ds64", &[&length[..], &length, &length, &[0; 4]].concat());
    let unstated = b"data\xFF\xFF\xFF\xFF";
    let files = [
        riff(&[&usual, &tags, &data]),
        riff(&[&usual, &data, &tags]),
        riff(&[&longer, &data]),
        [&b"RIFF\0\0\0\0WAVE"[..], &usual, b"data\0\0\0\0", samples].concat(),
        [
            &b"RF64\xFF\xFF\xFF\xFFWAVE"[..],
            &sizes,
            &usual,
            unstated,
            samples,
        ]
        .concat(),
    ];
    for (case, file) in files.iter().enumerate() {
        saved.assert_is(&only(hear(file).unwrap()), case);
    }
    let refusal = hear(&riff(&[&data])).unwrap_err().to_string();
    assert!(
        refusal.contains("fmt") && refusal.contains("sox"),
        "{refusal}"
    );
}

#[test]
fn samples_that_do_not_fill_their_room_are_heard() {
    const PCM_GUID: &[u8] = b"\x01\0\0\0\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71";
    let saved = Saved::small(Family::Zx81);
    let plain = encoded(&saved, Format::Wav);
    // The bits that are stated, the bytes of room, how far up the samples lie, and any speakers.
    for (bits, room, shift, speakers) in [
        (24, 4, 16, None),
        (24, 4, 24, None),
        (24, 4, 24, Some(4)),
        (20, 3, 16, None),
        (12, 2, 8, None),
        (16, 2, 8, Some(0x8000_0000_u32)),
    ] {
        let mut file = plain[..36].to_vec();
        (file[32], file[34]) = (room, bits);
        if let Some(speakers) = speakers {
            file[20..22].copy_from_slice(b"\xFE\xFF");
            set(&mut file, 16, 40);
            file.extend([&[22, 0, bits, 0], &speakers.to_le_bytes(), PCM_GUID].concat());
        }
        file.extend(b"data\xFF\xFF\xFF\xFF");
        for &sample in &plain[HEADER..] {
            file.extend(&((i32::from(sample) - 128) << shift).to_le_bytes()[..room.into()]);
        }
        saved.assert_is(&only(hear(&file).unwrap()), (bits, room, shift));
    }
}

#[test]
fn a_spoilt_packet_of_an_m4a_file_does_not_cost_the_recording() {
    let mut file = include_bytes!("../../../../tests/recordings/answer.m4a").to_vec();
    let first_packet = file.windows(4).position(|tag| tag == b"mdat").unwrap() + 4;
    // This is how a coupling channel starts, which symphonia does not decode.
    file[first_packet] = 0x40;
    let audio = Audio::open_seekable(Cursor::new(file)).unwrap();
    assert!(only(recover(audio, in_turn, |_| ()).unwrap()).is_sound());
}

/// The header of a CSW file, of version 1 or else of version 2 and deflated.
fn csw_header(version: u8, rate: u32) -> Vec<u8> {
    let rate = rate.to_le_bytes();
    let fields = match version {
        1 => [&rate[..2], &[1, 0, 0, 0, 0]].concat(),
        _ => [&rate[..], &[0, 0, 0, 0, 2, 0, 3], &[b' '; 16 + 3]].concat(),
    };
    [CSW_SIGNATURE, &[version, 1], &fields].concat()
}

#[test]
fn a_compressed_square_wave_of_either_version_is_heard() {
    let saved = Saved::small(Family::Zx81);
    let image = Image::from_bytes(Family::Zx81, &saved.block).unwrap();
    let track = Track::from(Program::named("TEST", image));
    for (version, rate) in [(1, 22_050), (2, 44_100), (2, 3_500_000)] {
        let mut lengths = Vec::new();
        for pulse in track.pulses() {
            match (u64::from(pulse.tstates) * u64::from(rate) + 1_625_000) / 3_250_000 {
                short @ 1..256 => lengths.push(short as u8),
                long => lengths.extend([&[0][..], &(long as u32).to_le_bytes()].concat()),
            }
        }
        let mut file = csw_header(version, rate);
        match version {
            1 => file.extend(lengths),
            _ => {
                let mut packed = flate2::read::ZlibEncoder::new(&lengths[..], Default::default());
                packed.read_to_end(&mut file).unwrap();
            }
        }
        saved.assert_is(&only(hear(&file).unwrap()), rate);
    }
}

#[test]
fn a_compressed_square_wave_of_days_is_refused_at_once() {
    let minute = [&[0][..], &(60 * 8000_u32).to_le_bytes()].concat();
    let opened = |hours: usize| {
        let file = [csw_header(1, 8000), minute.repeat(hours * 60)].concat();
        Audio::open(&file[..], None).map(drop)
    };
    assert!(opened(24).is_ok());
    assert!(matches!(opened(25), Err(Error::TooLong)));
}

#[test]
fn what_is_passed_over_in_joined_flac_files_is_owned_up_to() {
    let one = encoded(&Saved::iching(), Format::Flac);
    assert_eq!(hear(&one).unwrap().losses, [""; 0]);
    let joined = hear(&one.repeat(2)).unwrap();
    assert!(joined.programs.len() == 2 || joined.losses.len() == 1);
}

#[test]
fn a_wav_file_of_days_is_refused_before_it_is_read() {
    let saved = Saved::small(Family::Zx81);
    let mut file = encoded(&saved, Format::Wav);
    let days = 0xF000_0000;
    set(&mut file, RIFF_LENGTH, days + HEADER - 8);
    set(&mut file, DATA_LENGTH, days);
    let mut rest = io::repeat(0x80).take(days as u64);
    let refusal = Audio::open(file.chain(&mut rest), Some(days as u64)).err();
    assert!(matches!(refusal, Some(Error::TooLong)));
    assert!(rest.limit() > days as u64 - (8 << 20));
    // A recorder that writes to a pipe states such a length for a short recording too.
    saved.assert_is(&only(hear(&file).unwrap()), "short");
}

#[test]
fn a_flac_frame_that_fails_its_checksum_is_a_gap() {
    let saved = Saved::iching();
    let good = encoded(&saved, Format::Flac);
    let end = only(hear(&good).unwrap()).place.end;
    for tenths in 3..8 {
        let mut file = good.clone();
        file[good.len() * tenths / 10] ^= 0x10;
        let found = only(hear(&file).unwrap());
        assert!((found.place.end - end).abs() < 0.01, "{:?}", found.place);
        let pairs = found.program.image.bytes().iter().zip(&saved.block);
        let wrong = (0x4009..).zip(pairs).filter(|(_, (a, b))| a != b);
        let wrong: Vec<u16> = wrong.map(|(address, _)| address).collect();
        assert!(wrong.len() < 8, "{wrong:04X?}");
        assert!(wrong.iter().all(|at| found.doubtful.contains(at)));
    }
}
