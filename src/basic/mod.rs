//! Data in BASIC's own formats, for both families: characters, numbers, saved programs, and the
//! ways between them and text. Nothing here knows of a machine or a file.
//!
//! ```text
//! text -> layout -> symbol -> tokeniser -> literal -> syntax -> image -> lister -> text
//!         lines     escapes   keywords     numbers    check     memory
//! ```

mod charset;
mod dialect;
mod image;
mod keyword;
mod layout;
mod lister;
mod listing;
mod literal;
mod names;
mod number;
mod problem;
mod program;
mod settings;
mod symbol;
mod syntax;
#[cfg(test)]
pub(crate) mod tests;
mod tokeniser;
mod variables;

pub use charset::{
    BLOCKS, DIGIT_0, Family, INVERSE, LETTER_A, NEWLINE, NUMBER_MARK, QUOTE_IMAGE, SPACE, has_shape,
};
pub use dialect::Dialect;
pub use image::{FULL_DISPLAY, Image, ImageError, zx80, zx81};
pub use lister::{Listing, list, list_line};
pub use listing::{Options, compile};
pub use literal::read_number;
pub use names::Names;
pub use number::Float;
pub use problem::ListingError;
pub use program::END_OF_LINES;
pub use tokeniser::{Entry, keystrokes, placed_keystrokes};
pub use variables::{END_OF_VARIABLES, variables};
