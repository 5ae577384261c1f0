//! Tapes, in each format.

use std::io::{Cursor, Write};

use super::Target;
use super::listings::{images, use_program};
use crate::basic::Options;
use crate::tape::{self, Deck, Format, Program, Tape};

/// The first byte chooses the extension of a file that has no signature, or of a zip archive.
pub const IMAGE: Target = Target {
    name: "image",
    samples: || {
        let [zx81, zx80] = tapes();
        let files = [
            encoded(Format::P, &zx81),
            encoded(Format::O, &zx80),
            encoded(Format::P81, &zx81),
            zipped(&encoded(Format::P, &zx81)),
        ];
        let sample = |(how, file): (u8, Vec<u8>)| [vec![how], file].concat();
        (0..).zip(files).map(sample).collect()
    },
    read: |bytes| {
        if let Some((how, file)) = bytes.split_first() {
            use_file(["a.p", "a.o", "a.p81", "a.zip"][usize::from(how % 4)], file);
        }
    },
};

pub const T81: Target = Target {
    name: "t81",
    samples: || tapes().map(|tape| encoded(Format::T81, &tape)).into(),
    read: |bytes| use_file("a.t81", bytes),
};

pub const TZX: Target = Target {
    name: "tzx",
    samples: || {
        // Tones in a loop, a direct recording, a pause, a jump, a call and text.
        let blocks = b"ZXTape!\x1A\x01\x14\x24\x03\x00\x12\x12\x02\x08\x00\x13\x02\x12\x02\x51\x12\x25\
            \x15\x4F\x00\x00\x00\x08\x02\x00\x00\xF0\xF0\x20\x0A\x00\x23\x01\x00\x26\x01\x00\x02\x00\
            \x30\x02HI\x27\x32\x05\x00\x01\x00\x02HI\x10\x00\x00\x02\x00\xFF\x00";
        let programs = tapes().map(|tape| encoded(Format::Tzx, &tape));
        programs.into_iter().chain([blocks.into()]).collect()
    },
    read: |bytes| use_file("a.tzx", bytes),
};

fn tapes() -> [Tape; 2] {
    images().map(|image| Program::named("A", image).into())
}

fn encoded(format: Format, tape: &Tape) -> Vec<u8> {
    format.encode(tape).unwrap()
}

fn zipped(program: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default();
    archive.start_file("a.p", options).unwrap();
    archive.write_all(program).unwrap();
    archive.finish().unwrap().into_inner()
}

/// Reads a file, plays the start of it, lists it and writes it again.
pub fn use_file(name: &str, bytes: &[u8]) {
    let tape = match tape::parse(name, bytes, Options::default()) {
        Ok(tape) => tape,
        Err(cause) => return drop(cause.to_string()),
    };
    if let Some(program) = tape.programs().first() {
        drop((
            program.title(),
            program.file_stem(),
            program.loads().count(),
        ));
        use_program(&program.image);
    }
    for format in [Format::P81, Format::T81, Format::Tzx] {
        drop(format.encode(&tape));
    }
    let mut deck = Deck::new(tape);
    std::iter::from_fn(|| deck.next_pulse()).take(1000).count();
    assert!((0.0..=1.0).contains(&deck.progress()));
}
