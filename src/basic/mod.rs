//! Data in BASIC's own formats, for both families: characters, numbers, saved programs, and the
//! ways between them and text. Nothing here knows of a machine or a file.
//!
//! ```text
//! text -> layout -> symbol -> tokeniser -> literal -> syntax -> image -> lister -> text
//!         lines     escapes   keywords     numbers    check     memory
//! ```
//!
//! `listing` drives the left half, and `lister` the right, with `writer` for a line and `appendix`
//! for the rest. The tables are in `family`, `charset`, `keyword` and `sysvars`.

mod appendix;
mod assigned;
mod building;
mod charset;
mod dialect;
mod display;
mod family;
mod foreign;
mod identity;
mod image;
mod keyword;
mod layout;
mod lister;
mod listing;
mod literal;
#[cfg(feature = "frontend")]
mod marked;
mod names;
mod number;
mod numeral;
mod problem;
mod program;
mod review;
mod settings;
mod start;
mod symbol;
mod syntax;
mod sysvars;
#[cfg(test)]
mod tests;
mod tokeniser;
mod variables;
mod writer;

pub use charset::{DIGIT_0, INVERSE, LETTER_A, NEWLINE, SPACE, has_shape, is_digit};
pub use dialect::Dialect;
pub use display::{FULL_DISPLAY, ROWS};
pub use family::Family;
pub use image::{Image, ImageError, MAX_PADDING};
pub use keyword::LETTER_TO_KEYWORD;
pub use layout::looks_like_listing;
pub use lister::{Listing, list};
pub(crate) use listing::entered_line;
pub use listing::{Options, compile, compile_with_warnings};
pub use names::Names;
pub use problem::{ListingError, Problem};
pub(crate) use program::push_line;
pub use review::{Part, Review, review};
pub use sysvars::{zx80, zx81};
pub use tokeniser::{Entry, keystrokes};
pub use variables::{END_OF_VARIABLES, variables};
pub use writer::list_line;

#[cfg(feature = "frontend")]
pub use self::{
    charset::BLOCKS,
    marked::marked_lines,
    program::HIGHEST_NUMBER,
    sysvars::Sysvar,
    variables::{Value, Variable, placed_variables},
    writer::string_text,
};

#[cfg(feature = "decode-audio")]
pub use self::{
    charset::{NUMBER_MARK, QUOTE_IMAGE},
    literal::read_number,
    number::Float,
    program::{END_OF_LINES, HIGHEST_TYPED_NUMBER},
};

#[cfg(any(feature = "decode-audio", feature = "player"))]
pub use self::display::COLUMNS;

#[cfg(feature = "player")]
pub use self::{listing::explain, tokeniser::placed_keystrokes};
