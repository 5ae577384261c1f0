//! Files that are the recorded bytes and no more: .P and .O without a name, .P81 with.

use crate::basic::{Family, Image, ImageError};
use crate::tape::program::split_name;
use crate::tape::track::MOST_TRACKS;
use crate::tape::{Cause, Program, Tape, Track, Unfit};

/// Reads a .P or .O file.
pub fn read(family: Family, title: &str, bytes: &[u8]) -> Result<Tape, Cause> {
    match Image::from_bytes(family, bytes) {
        Ok(image) => {
            let program = Program::named(title, image);
            let mut tape = Tape::default();
            let present = program.name.len() + bytes.len();
            tape.push_program(program, present);
            Ok(tape)
        }
        Err(error) => misnamed(title, bytes).ok_or(error.into()),
    }
}

/// The program in a file with the extension of another of these formats.
fn misnamed(title: &str, bytes: &[u8]) -> Option<Tape> {
    let fits = |length: usize| (length..=length + 1).contains(&bytes.len());
    let unnamed = [Family::Zx81, Family::Zx80].into_iter().find_map(|family| {
        let image = Image::from_bytes(family, bytes).ok()?;
        fits(image.bytes().len()).then(|| Program::named(title, image))
    });
    let named =
        || Program::from_named_block(bytes).filter(|program| fits(program.recorded_length()));
    unnamed.or_else(named).map(Tape::from)
}

/// Reads a .P81 file: one program after another, each with its name.
pub fn read_named(title: &str, bytes: &[u8]) -> Result<Tape, Cause> {
    let mut tape = Tape::default();
    let mut rest = bytes;
    while let Some(program) = next_program(rest).filter(|_| tape.tracks().len() <= MOST_TRACKS) {
        let after = rest.get(program.recorded_length()..);
        tape.push_program(program, rest.len());
        rest = after.unwrap_or_default();
    }
    if tape.tracks().is_empty() {
        return misnamed(title, bytes).ok_or(ImageError::NotAProgram(Family::Zx81).into());
    }
    Ok(tape)
}

/// Where code lies over a program's pointers, it is known by the program that follows it.
fn next_program(bytes: &[u8]) -> Option<Program> {
    Program::from_named_block(bytes).or_else(|| {
        let (name, block) = split_name(bytes)?;
        let length = name.len() + Image::saved_length(Family::Zx81, block)?;
        let (this, next) = bytes.split_at_checked(length)?;
        let next = split_name(next)?.1;
        Image::saved_length(Family::Zx81, next).filter(|&length| length <= next.len())?;
        Program::from_named_block(this)
    })
}

/// Makes a .P81 file.
pub fn write_named(programs: &[Program]) -> Result<Vec<u8>, Unfit> {
    let mut bytes = Vec::new();
    for program in programs {
        if program.image.family() == Family::Zx80 {
            return Err(Unfit::Family(Family::Zx80));
        }
        bytes.extend(Track::from(program.clone()).bytes());
    }
    Ok(bytes)
}
