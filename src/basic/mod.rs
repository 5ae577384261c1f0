//! Data in BASIC's own formats, for both families: characters, numbers, saved programs, and the
//! way from text to each of them. Nothing here knows of a machine or a file.

mod charset;
mod image;
mod keyword;
mod listing;
mod literal;
mod names;
mod number;
mod problem;
mod program;
mod symbol;
#[cfg(test)]
mod tests;
mod tokeniser;

pub use charset::{BLOCKS, DIGIT_0, Family, INVERSE, LETTER_A, NEWLINE, SPACE, has_shape};
pub use image::{Image, ImageError};
pub use listing::{ListingError, Options, compile};
pub use names::Names;
pub use problem::Problem;
pub use program::{Line, Lines};
pub use tokeniser::{Entry, keystrokes, placed_keystrokes};
