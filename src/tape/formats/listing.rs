//! A BASIC program as text.

use std::path::Path;

use crate::basic::{self, Dialect, Family, Options};
use crate::tape::{Cause, Program, Tape, Unfit};

pub fn read(name: &Path, title: &str, bytes: &[u8], mut options: Options) -> Result<Tape, Cause> {
    let extension = name.extension().unwrap_or_default().to_ascii_lowercase();
    if extension == "b80" {
        options.family = Some(Family::Zx80);
    }
    if extension == "b80" || extension == "b81" {
        options.fallback = Some(Dialect::Zxtext2p);
    }
    let image = basic::compile(&encoding_rs::UTF_8.decode(bytes).0, options)?;
    Ok(Program::named(title, image).into())
}

/// The listing, if reading it gives back the lines, the variables and the way of starting.
pub fn write(program: &Program) -> Result<Vec<u8>, Unfit> {
    let image = &program.image;
    let listing = basic::list(image);
    let again = basic::compile(&listing.text, Options::default()).ok();
    let loss = match again {
        _ if !listing.warnings.is_empty() => &listing.warnings[0],
        Some(again) if again.program() == image.program() => {
            if again.autostarts() != image.autostarts() {
                "it starts itself at a place that is not one of its lines"
            } else if image.variables().len() > 1 && again.variables() != image.variables() {
                "its variables are not as BASIC keeps them"
            } else {
                return Ok(listing.text.into_bytes());
            }
        }
        _ => "its lines are not as BASIC keeps them",
    };
    Err(Unfit::Listing(loss.into()))
}
