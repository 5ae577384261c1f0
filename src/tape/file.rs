//! Tapes in files, told apart by their extension.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Program, Tape};
use crate::basic::{self, Family, Image, ImageError, ListingError, Options};

/// A program is at most 48K, and its listing a few times that.
const LARGEST_FILE: u64 = 1 << 20;

/// A file that gave no tape.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct Error {
    pub path: PathBuf,
    pub cause: Cause,
}

/// Why a file gave no tape.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is over 1 MB, which is too big for a program")]
    TooBig,
    #[error(
        "it is not a tape: those end in .p, .81, .o or .80, and listings in .bas, .txt, .b81 or .b80"
    )]
    UnknownFormat,
    #[error(transparent)]
    Image(#[from] ImageError),
    #[error(transparent)]
    Listing(#[from] ListingError),
}

/// Reads a tape image or a listing.
pub fn open(path: impl AsRef<Path>) -> Result<Tape, Error> {
    open_with(path, Options::default())
}

/// As [`open`], with the user's say in how a listing is read.
pub fn open_with(path: impl AsRef<Path>, options: Options) -> Result<Tape, Error> {
    let path = path.as_ref();
    read(path, options).map_err(|cause| Error {
        path: path.into(),
        cause,
    })
}

fn read(path: &Path, mut options: Options) -> Result<Tape, Cause> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(LARGEST_FILE + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(Cause::TooBig);
    }
    if bytes.is_empty() {
        return Err(ImageError::Empty.into());
    }
    let title = path.file_stem().unwrap_or_default().to_string_lossy();
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("p" | "81") => memory_image(Family::Zx81, &title, &bytes),
        Some("o" | "80") => memory_image(Family::Zx80, &title, &bytes),
        Some(extension @ ("bas" | "txt" | "b81" | "b80")) => {
            if extension == "b80" {
                options.family = Some(Family::Zx80);
            }
            let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
            Ok(Program::named(&title, basic::compile(&text, options)?).into())
        }
        _ => Err(Cause::UnknownFormat),
    }
}

/// A .P or .O file: the saved block with no name.
fn memory_image(family: Family, title: &str, bytes: &[u8]) -> Result<Tape, Cause> {
    let image = Image::from_bytes(family, bytes)?;
    let missing = image.bytes().len().saturating_sub(bytes.len());
    let mut tape = Tape::from(Program::named(title, image));
    if missing > 0 {
        tape.warn(format!(
            "the last {missing} bytes of the program are missing, so it may not work"
        ));
    }
    Ok(tape)
}

#[cfg(test)]
mod tests {
    use super::*;

    const ICHING: &[u8] = include_bytes!("../../tapes/iching.p");

    fn opened(name: &str, bytes: &[u8]) -> Result<Tape, Error> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        open(path)
    }

    #[test]
    fn a_program_is_named_after_its_file_in_any_letter_case() {
        let tape = opened("i_ching.P", &[ICHING, &[0x76]].concat()).unwrap();
        assert_eq!(
            tape.programs()[0].name,
            [0x2E, 0x28, 0x2D, 0x2E, 0x33, 0x2C]
        );
        assert_eq!(tape.programs()[0].image.bytes(), ICHING);
        assert!(tape.warnings().is_empty());
    }

    #[test]
    fn a_short_file_opens_with_a_warning() {
        let tape = opened("cut.p", &ICHING[..ICHING.len() - 30]).unwrap();
        assert!(
            tape.warnings()[0].contains("last 30 bytes"),
            "{:?}",
            tape.warnings()
        );
    }

    #[test]
    fn a_listing_may_be_utf_16_and_its_extension_names_the_machine() {
        let text: Vec<u8> = "\u{FEFF}10 cls\r\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let program = |name| {
            opened(name, &text).unwrap().programs()[0]
                .image
                .program()
                .to_vec()
        };
        assert_eq!(program("a.bas"), [0, 10, 2, 0, 0xFB, 0x76]);
        assert_eq!(program("a.b80"), [0, 10, 0xE8, 0x76]);
    }

    #[test]
    fn a_refusal_names_the_file_and_the_cause() {
        let refusals: [(&str, &[u8], &str); 3] = [
            ("empty.p", b"", "empty.p: it is empty"),
            (
                "text.p",
                b"not a tape at all",
                "text.p: it is not a ZX81 program",
            ),
            ("photo.jpg", ICHING, "photo.jpg: it is not a tape"),
        ];
        for (name, bytes, expected) in refusals {
            let message = opened(name, bytes).unwrap_err().to_string();
            assert!(message.contains(expected), "{message}");
        }
        assert!(
            open("missing.p")
                .unwrap_err()
                .to_string()
                .starts_with("missing.p: ")
        );
    }
}
