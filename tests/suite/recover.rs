//! `zeddy recover`, and recordings opened like any other tape.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::needs::{installed, provided};
use crate::support::{zeddy, zeddy_in};

const ICHING: &[u8] = include_bytes!("../../tapes/iching.p");

/// A folder that holds `good.wav`, a recording of the I Ching.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("iching.p"), ICHING).unwrap();
    assert_eq!(
        zeddy_in(folder.path(), "convert iching.p good.wav", "").status,
        0
    );
    folder
}

/// Copies `good.wav` with a fifth of a second wiped from its middle.
fn spoil(folder: &Path, name: &str) {
    edit(folder, name, |samples| {
        let middle = samples.len() / 2;
        samples[middle..][..44_100 / 5].fill(0);
    });
}

/// Copies `good.wav` with a change to its samples.
fn edit(folder: &Path, name: &str, change: impl Fn(&mut Vec<i16>)) {
    let mut reader = hound::WavReader::open(folder.join("good.wav")).unwrap();
    let mut samples: Vec<i16> = reader.samples().map(Result::unwrap).collect();
    change(&mut samples);
    let mut writer = hound::WavWriter::create(folder.join(name), reader.spec()).unwrap();
    samples
        .into_iter()
        .for_each(|sample| writer.write_sample(sample).unwrap());
}

fn files_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn equal_copies_are_written_once_and_no_file_is_replaced() {
    let folder = folder();
    fs::copy(folder.path().join("good.wav"), folder.path().join("b.wav")).unwrap();
    let ran = zeddy_in(folder.path(), "recover good.wav b.wav --out new/box", "").with_slashes();
    assert_eq!(ran.status, 0, "{ran:?}");
    assert_eq!(
        ran.stdout,
        "good.wav: 1 program\n  \
           0:05.0-0:20.9  ZX81 \"ICHING\", 653 bytes, sound: new/box/iching.p\n    \
             written once for 2 takes: good.wav 0:05.0-0:20.9, b.wav 0:05.0-0:20.9\n\
         b.wav: 1 program\n  \
           0:05.0-0:20.9  another take of ZX81 \"ICHING\": new/box/iching.p\n"
    );
    zeddy_in(folder.path(), "recover b.wav --out new/box", "");
    let out = folder.path().join("new/box");
    assert_eq!(files_in(&out), ["iching-2.p", "iching.p"]);
    assert_eq!(fs::read(out.join("iching-2.p")).unwrap(), ICHING);
}

#[test]
fn two_damaged_takes_give_one_sound_program() {
    let folder = folder();
    edit(folder.path(), "twice.wav", |samples| {
        let length = samples.len();
        samples.extend_from_within(..);
        for at in [length / 2, length + length * 3 / 4] {
            samples[at..][..44_100 / 5].fill(0);
        }
    });
    let ran = zeddy_in(folder.path(), "recover twice.wav --out box", "");
    assert!(
        ran.status == 0 && ran.stdout.contains("combined from 2 takes"),
        "{ran:?}"
    );
    assert_eq!(files_in(&folder.path().join("box")), ["iching.p"]);
    assert_eq!(
        zeddy_in(folder.path(), "convert twice.wav one.p", "").status,
        0
    );
    for name in ["box/iching.p", "one.p"] {
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), ICHING);
    }
}

#[test]
fn recordings_as_people_keep_them() {
    let right = fixture("answer.o");
    let names = ["answer.mp3", "answer.ogg", "answer.m4a", "answer.aiff"];
    for name in names.into_iter().chain(["ms-adpcm.wav", "ima-adpcm.wav"]) {
        let folder = tempfile::tempdir().unwrap();
        let name = name.to_uppercase();
        fs::write(folder.path().join(&name), fixture(&name.to_lowercase())).unwrap();
        let ran = zeddy_in(folder.path(), &format!("recover {name} --out box"), "");
        assert_eq!(ran.status, 0, "{ran:?}");
        let file = Path::new("box").join(&name).with_extension("o");
        assert_eq!(fs::read(folder.path().join(file)).unwrap(), right, "{name}");
        let ran = zeddy_in(folder.path(), &format!("run {name}"), "");
        assert!(ran.stdout.starts_with("42\n"), "{ran:?}");
    }
}

fn fixture(name: &str) -> Vec<u8> {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recordings");
    fs::read(fixtures.join(name)).unwrap()
}

#[test]
fn files_that_were_joined_end_to_end_are_all_heard_or_owned_up_to() {
    for extension in ["mp3", "ogg"] {
        let [mono, stereo, slower] =
            ["answer", "stereo", "16000"].map(|stem| fixture(&format!("{stem}.{extension}")));
        let recover = |parts: [&[u8]; 2]| {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join("side"), parts.concat()).unwrap();
            let ran = zeddy_in(folder.path(), "recover side", "");
            assert_eq!(
                fs::read(folder.path().join("side.o")).unwrap(),
                fixture("answer.o")
            );
            ran
        };
        for parts in [[&mono[..], &mono], [&mono, &stereo], [&stereo, &mono]] {
            let ran = recover(parts);
            assert!(
                ran.status == 0 && ran.stdout.contains("2 takes"),
                "{extension} {ran:?}"
            );
        }
        let ran = recover([&mono, &slower]);
        assert!(
            ran.status == 1 && ran.stdout.contains("1 s at another sample rate"),
            "{extension} {ran:?}"
        );
    }
}

#[test]
fn an_aiff_file_that_is_cut_short_is_heard_as_far_as_it_goes() {
    let (folder, whole) = (tempfile::tempdir().unwrap(), fixture("answer.aiff"));
    fs::write(folder.path().join("cut.aiff"), &whole[..whole.len() - 100]).unwrap();
    let ran = zeddy_in(folder.path(), "recover cut.aiff", "");
    assert_eq!(ran.status, 0, "{ran:?}");
    assert_eq!(
        fs::read(folder.path().join("cut.o")).unwrap(),
        fixture("answer.o")
    );
}

#[test]
fn an_m4a_file_opens_whatever_its_extension() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["memo.mp4", "memo.mp3"] {
        fs::write(folder.path().join(name), fixture("answer.m4a")).unwrap();
        let ran = zeddy_in(folder.path(), &format!("list {name}"), "");
        assert!(ran.stdout.contains("10 PRINT 6*7"), "{ran:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_line_break_in_a_name_adds_no_line_to_the_catalogue() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a\nb.o"), fixture("answer.o")).unwrap();
    let ran = zeddy_in(folder.path(), "info .", "");
    assert!(ran.stdout.starts_with("./a\\nb.o: 1 program"), "{ran:?}");
}

/// A TZX file of a pilot tone and 256 bytes in a turbo format.
fn turbo_block() -> Vec<u8> {
    let tone = b"ZXTape!\x1A\x01\x14\x12\x78\x08\x00\x02";
    let data = b"\x14\xBC\x02\x78\x05\x08\xE8\x03\x00\x01\x00";
    tone.iter().chain(data).copied().chain(0..=255).collect()
}

/// What `zeddy info` says of each recording on the tape in `file`.
fn contents(folder: &Path, file: &str) -> Vec<String> {
    let ran = zeddy_in(folder, &format!("info {file}"), "");
    ran.stdout.lines().skip(1).map(str::to_owned).collect()
}

#[test]
fn a_turbo_block_is_kept_with_its_loader() {
    let folder = folder();
    zeddy_in(folder.path(), "convert iching.p loader.tzx", "");
    let loader = fs::read(folder.path().join("loader.tzx")).unwrap();
    fs::write(
        folder.path().join("both.tzx"),
        [&loader, &turbo_block()[10..]].concat(),
    )
    .unwrap();
    zeddy_in(folder.path(), "convert both.tzx side.flac", "");
    let ran = zeddy_in(folder.path(), "recover side.flac --out box", "").with_slashes();
    assert_eq!(ran.status, 0, "{ran:?}");
    assert!(
        ran.stdout
            .contains("data for a custom loader: box/iching.tzx"),
        "{ran:?}"
    );
    assert_eq!(
        files_in(&folder.path().join("box")),
        ["iching.p", "iching.tzx"]
    );
    let original = contents(folder.path(), "both.tzx");
    assert_eq!(original.len(), 2);
    assert_eq!(contents(folder.path(), "box/iching.tzx"), original);
}

#[test]
fn a_recording_of_data_alone_opens_and_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("data.tzx"), turbo_block()).unwrap();
    zeddy_in(folder.path(), "convert data.tzx side.wav", "");
    let run = |file: &str| zeddy_in(folder.path(), &format!("run {file} --seconds 1"), "");
    let (heard, played) = (run("side.wav"), run("data.tzx"));
    assert_eq!((heard.status, heard.stdout), (played.status, played.stdout));
    let ran = zeddy_in(folder.path(), "recover side.wav", "");
    assert!(
        ran.status == 1 && ran.stdout.contains(": side-data.tzx"),
        "{ran:?}"
    );
    let original = contents(folder.path(), "data.tzx");
    assert_eq!(contents(folder.path(), "side-data.tzx"), original);
}

#[test]
fn the_report_shows_the_damage_and_keeps_names_as_text() {
    let folder = folder();
    zeddy_in(folder.path(), "convert iching.p good.wav --name <B>", "");
    spoil(folder.path(), "a&b.wav");
    for _again in 0..2 {
        let ran = zeddy_in(folder.path(), "recover a&b.wav --report box.html", "");
        assert_eq!(ran.status, 1, "{ran:?}");
    }
    let page = fs::read_to_string(folder.path().join("box.html")).unwrap();
    let parts = [
        "a&amp;b.wav",
        "&lt;B&gt;",
        "class='strip'",
        "data:image/png",
        "<mark>",
    ];
    for part in parts.into_iter().chain(["<polyline", "340 "]) {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("<B>") && !page.contains("http:") && !page.contains("https:"));

    fs::write(folder.path().join("mine.html"), "<!doctype html>Mine").unwrap();
    let ran = zeddy_in(folder.path(), "recover good.wav --report mine.html", "");
    assert!(
        ran.status == 2 && ran.stderr.contains("would replace"),
        "{ran:?}"
    );
}

#[test]
fn a_zx80_program_is_named_after_its_recording() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.b80"), "10 PRINT 42\n").unwrap();
    for line in [
        "convert a.b80 side.wav",
        "convert a.b80 a.o",
        "recover side.wav",
    ] {
        assert_eq!(zeddy_in(folder.path(), line, "").status, 0, "{line}");
    }
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert_eq!(read("side.o"), read("a.o"));
}

#[test]
fn a_damaged_program_is_written_and_says_so() {
    let folder = folder();
    spoil(folder.path(), "worn.wav");
    let ran = zeddy_in(folder.path(), "recover worn.wav --out box", "");
    assert_eq!(ran.status, 1, "{ran:?}");
    assert!(
        ran.stdout.starts_with("worn.wav: 1 program, 1 damaged\n"),
        "{ran:?}"
    );
    assert!(
        ran.stdout.contains("doubtful bytes: 4") && ran.stdout.contains("(line "),
        "{ran:?}"
    );
    assert_eq!(files_in(&folder.path().join("box")), ["iching-damaged.p"]);

    let opened = zeddy_in(folder.path(), "run worn.wav --no-run", "");
    assert!(opened.stderr.contains("is damaged"), "{opened:?}");
}

#[test]
fn a_1_that_a_glitch_cuts_to_a_0_is_not_sound() {
    let folder = folder();
    edit(folder.path(), "skip64.wav", |samples| {
        let is_start = |&at: &usize| samples[at] != 0 && samples[at - 20..at] == [0; 20];
        // The first 1 of an N in a string.
        let bit = 8 * ("ICHING".len() + 286) + 2;
        let start = (20..samples.len()).filter(is_start).nth(bit).unwrap();
        samples.drain(start + 20..start + 84);
    });
    let ran = zeddy_in(folder.path(), "recover skip64.wav", "");
    assert_eq!(ran.status, 1, "{ran:?}");
    for note in ["lost or repeated at 1 place", "1 doubtful byte: 4127h"] {
        assert!(ran.stdout.contains(note), "{ran:?}");
    }
}

#[test]
fn a_header_that_was_last_written_half_way_hides_nothing() {
    let folder = folder();
    let good = fs::read(folder.path().join("good.wav")).unwrap();
    fs::write(
        folder.path().join("stale.wav"),
        [&good, &good[44..]].concat(),
    )
    .unwrap();
    let ran = zeddy_in(folder.path(), "recover stale.wav --out box", "");
    assert_eq!(ran.status, 0, "{ran:?}");
    assert!(ran.stdout.contains("another take of"), "{ran:?}");
}

#[test]
fn data_that_makes_no_program_is_a_failure() {
    let folder = folder();
    edit(folder.path(), "late.wav", |samples| {
        samples.extend_from_within(..);
        samples.drain(..10 * 44_100);
    });
    for line in ["recover late.wav", "convert late.wav late.tzx"] {
        let ran = zeddy_in(folder.path(), line, "");
        assert_eq!(ran.status, 1, "{ran:?}");
        assert!(
            (ran.stdout + &ran.stderr).contains("0:00.0-0:11.0"),
            "{line}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_zipped_recording_may_be_bigger_than_memory() {
    use std::io::{self, Read, Write};

    let folder = folder();
    let mut good = hound::WavReader::open(folder.path().join("good.wav")).unwrap();
    let mut zip = zip::ZipWriter::new(fs::File::create(folder.path().join("big.zip")).unwrap());
    let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
    zip.start_file("big.wav", options).unwrap();
    // Wide samples take the most room for the time that they take to hear.
    let spec = hound::WavSpec {
        bits_per_sample: 32,
        ..good.spec()
    };
    let wide = |sample: hound::Result<i32>| (sample.unwrap() << 24).to_le_bytes();
    let samples: Vec<u8> = good.samples().flat_map(wide).collect();
    zip.write_all(&[spec.into_header_for_infinite_file(), samples].concat())
        .unwrap();
    io::copy(&mut io::repeat(0).take(110 << 20), &mut zip).unwrap();
    zip.finish().unwrap();
    let status = std::process::Command::new("sh")
        .args([
            "-c",
            "ulimit -d 100000 && exec \"$0\" convert big.zip big.p",
        ])
        .arg(env!("CARGO_BIN_EXE_zeddy"))
        .env("RAYON_NUM_THREADS", "2")
        .current_dir(folder.path())
        .status();
    assert!(status.unwrap().success());
    assert_eq!(fs::read(folder.path().join("big.p")).unwrap(), ICHING);
}

#[test]
fn a_bad_file_is_named_and_the_others_are_still_read() {
    let folder = folder();
    let good = fs::read(folder.path().join("good.wav")).unwrap();
    let patched =
        |at: usize, value: u32| [&good[..at], &value.to_le_bytes(), &good[at + 4..]].concat();
    let files = [
        (
            "page.wav",
            b"<html>Not found</html>".to_vec(),
            "it is not a WAV, FLAC, MP3, Ogg, M4A, AIFF or CSW recording",
        ),
        (
            "slow.wav",
            patched(24, 4000),
            "it has 4000 samples a second",
        ),
        (
            "crash.wav",
            good[..30].to_vec(),
            "its WAV header cannot be read",
        ),
    ];
    for (name, bytes, _) in &files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let ran = zeddy_in(
        folder.path(),
        "recover page.wav slow.wav good.wav crash.wav gone.wav --out box",
        "",
    );
    assert_eq!(ran.status, 2);
    for (name, _, cause) in files {
        assert!(ran.stderr.contains(&format!("{name}: {cause}")), "{ran:?}");
    }
    assert!(ran.stderr.contains("gone.wav: "), "{ran:?}");
    assert_eq!(files_in(&folder.path().join("box")), ["iching.p"]);
}

#[test]
fn a_flac_file_of_days_is_refused_by_its_header() {
    let folder = folder();
    zeddy_in(folder.path(), "convert good.wav long.flac", "");
    let path = folder.path().join("long.flac");
    let mut flac = fs::read(&path).unwrap();
    flac[21] |= 0x0F; // the top bits of the count of samples
    fs::write(path, flac).unwrap();
    let ran = zeddy_in(folder.path(), "recover long.flac", "");
    let refusal = "long.flac: it plays for over 24 hours";
    assert!(ran.status == 2 && ran.stderr.contains(refusal), "{ran:?}");
}

#[test]
fn a_folder_that_cannot_be_made_is_reported() {
    let folder = folder();
    let ran = zeddy_in(folder.path(), "recover good.wav --out iching.p/box", "").with_slashes();
    assert_eq!(ran.status, 2);
    assert!(
        ran.stderr.contains("cannot write iching.p/box/iching.p"),
        "{ran:?}"
    );
}

#[test]
fn recordings_that_sox_has_made() {
    if !installed(&["sox"]) {
        return;
    }
    let folder = folder();
    let sox = |line: &str| {
        let mut sox = std::process::Command::new("sox");
        let status = sox
            .current_dir(folder.path())
            .args(["-R", "-V1"])
            .args(line.split(' '))
            .status();
        assert!(status.unwrap().success(), "{line}");
    };
    sox("good.wav -b 24 -r 48000 a.flac gain -20 lowpass 2000 speed 0.87 remix 0 1");
    sox("good.wav -e mu-law -r 8000 b.wav gain -10 highpass 500");
    sox("good.wav -b 8 -r 11025 c.wav gain -10 speed 1.13");
    sox("-n -r 22050 hiss.wav synth 10 pinknoise");
    let ran = zeddy_in(folder.path(), "recover a.flac b.wav c.wav --out box", "");
    assert_eq!(ran.status, 0, "{ran:?}");
    let names = files_in(&folder.path().join("box"));
    assert!(
        names.len() == 1 && ran.stdout.contains("once for 3 takes"),
        "{ran:?}"
    );
    for name in names {
        assert_eq!(
            fs::read(folder.path().join("box").join(name)).unwrap(),
            ICHING
        );
    }
    let ran = zeddy_in(folder.path(), "recover hiss.wav --out none", "");
    assert_eq!(
        ran.stdout,
        "hiss.wav: no ZX80 or ZX81 program can be heard in it\n"
    );
    assert_eq!(
        (ran.status, files_in(&folder.path().join("none")).len()),
        (1, 0)
    );
}

/// `ZEDDY_RECORDINGS` is a folder of recordings that others have made.
#[test]
fn recordings_that_others_have_made_are_sound() {
    let Some(recordings) = provided("ZEDDY_RECORDINGS") else {
        return;
    };
    let (names, out) = (files_in(&recordings), tempfile::tempdir().unwrap());
    assert!(!names.is_empty());
    for name in names {
        let ran = zeddy([
            Path::new("recover"),
            &recordings.join(name),
            Path::new("--out"),
            out.path(),
        ]);
        assert_eq!(ran.status, 0, "{ran:?}");
    }
}
