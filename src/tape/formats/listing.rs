//! A BASIC program as text.

use std::path::Path;

use crate::basic::{self, Dialect, Family, Options};
use crate::tape::{Cause, Program, Tape, Unfit};

/// `options`, with what the file's extension tells.
pub fn listing_options(name: &Path, mut options: Options) -> Options {
    let extension = name.extension().unwrap_or_default().to_ascii_lowercase();
    if extension == "b80" {
        options.family = Some(Family::Zx80);
    }
    if extension == "b80" || extension == "b81" {
        options.fallback = Some(Dialect::Zxtext2p);
    }
    options
}

pub fn read(name: &Path, title: &str, bytes: &[u8], options: Options) -> Result<Tape, Cause> {
    let options = listing_options(name, options);
    let compiled = basic::compile_with_warnings(&crate::text::decode(bytes), options)?;
    let mut tape = Tape::from(Program::named(title, compiled.image));
    compiled
        .warnings
        .into_iter()
        .for_each(|warning| tape.point_out(warning));
    Ok(tape)
}

/// The listing, if reading it gives back all that the program needs.
pub fn write(program: &Program) -> Result<Vec<u8>, Unfit> {
    let image = &program.image;
    let listing = basic::list(image);
    let again = basic::compile(&listing.text, Options::default()).ok();
    let loss = match again {
        _ if !listing.warnings.is_empty() => &listing.warnings[0],
        Some(again) if again.program() == image.program() => {
            if again.variables() == image.variables() || image.variables().len() == 1 {
                return Ok(listing.text.into_bytes());
            }
            "its variables are not as BASIC keeps them"
        }
        _ => "its lines are not as BASIC keeps them",
    };
    Err(Unfit::Listing(loss.into()))
}
