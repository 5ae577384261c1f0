//! Files that are the recorded bytes and no more: .P and .O without a name, .P81 with.

use crate::basic::{DIGIT_0, Family, Image, MAX_PADDING, has_shape};
use crate::tape::name::split_name;
use crate::tape::track::MAX_TRACKS;
use crate::tape::{Cause, Program, Tape, Track, Unfit};

/// Padding and line ends that an archive or a transfer may have left after the end of a file.
pub const FILLER: [u8; 6] = [0x00, 0x0A, 0x0D, 0x1A, 0xE5, 0xFF];

/// Whether `bytes` are only what was added to a file's end, and so hold nothing.
pub fn is_filler(bytes: &[u8]) -> bool {
    bytes.iter().all(|byte| FILLER.contains(byte))
        || bytes.len() > 1 && bytes.iter().all(|&byte| byte == bytes[0])
}

/// Reads a .P or .O file.
pub fn read(family: Family, title: &str, bytes: &[u8]) -> Result<Tape, Cause> {
    let image = Image::from_bytes(family, bytes);
    let is_exact = |image: &Image| fits(image.bytes().len(), bytes);
    if !image.as_ref().is_ok_and(is_exact)
        && let Some(program) = misnamed(title, bytes)
    {
        return Ok(program.into());
    }
    let program = Program::named(title, image?);
    let present = program.name.len() + bytes.len();
    let mut tape = Tape::default();
    let surplus = bytes.get(program.image.bytes().len()..).unwrap_or_default();
    tape.push_program(program, present);
    if surplus.len() >= MAX_PADDING && !is_filler(surplus) {
        let length = surplus.len();
        tape.point_out(format!(
            "the {length} bytes after the program are left out, as LOAD would leave them"
        ));
    }
    Ok(tape)
}

/// Whether `bytes` have this length, or the one more that many tools write.
fn fits(length: usize, bytes: &[u8]) -> bool {
    (length..=length + 1).contains(&bytes.len())
}

/// The program, if the bytes are exactly a faultless .P, .O or .P81 file, whatever their extension.
fn misnamed(title: &str, bytes: &[u8]) -> Option<Program> {
    let named = Program::from_named_block(bytes);
    let named = named.filter(|program| fits(program.recorded_length(), bytes));
    let unnamed = [Family::Zx81, Family::Zx80]
        .into_iter()
        .filter_map(|family| {
            let image = Image::from_bytes(family, bytes).ok()?;
            fits(image.bytes().len(), bytes).then(|| Program::named(title, image))
        });
    named
        .into_iter()
        .chain(unnamed)
        .find(|program| program.faults().is_empty())
}

/// Reads a .P81 file: one program after another, each with its name.
pub fn read_named(title: &str, bytes: &[u8]) -> Result<Tape, Cause> {
    if let Some(program) = misnamed(title, bytes) {
        return Ok(program.into());
    }
    let mut tape = Tape::default();
    let mut rest = bytes;
    while let Some(program) = next_program(rest).filter(|_| tape.tracks().len() <= MAX_TRACKS) {
        let after = rest.get(program.recorded_length()..);
        tape.push_program(program, rest.len());
        rest = after.unwrap_or_default();
    }
    if starts_with_name(rest) || rest.len() >= MAX_PADDING && !is_filler(rest) {
        let length = rest.len();
        tape.warn(format!(
            "its last {length} bytes are no whole program, and are left out"
        ));
    }
    match tape.tracks() {
        [] => read(Family::Zx81, title, bytes),
        _ => Ok(tape),
    }
}

/// Whether `bytes` start as a named program does: with letters, and then a VERSN of 0.
fn starts_with_name(bytes: &[u8]) -> bool {
    split_name(bytes).is_some_and(|(name, block)| {
        name.iter().copied().all(has_shape)
            && name.iter().any(|&code| code >= DIGIT_0)
            && block.first().is_none_or(|&versn| versn == 0)
    })
}

/// The first program. One with code over its pointers is taken only if another follows at its end.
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
