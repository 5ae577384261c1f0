//! Tests that cross the parts of this module.

mod conformance;
mod dialects;
mod errors;
mod images;
mod lister;
mod listings;
mod typing;

use super::{Options, compile, list};

/// A listing as our lister writes it again.
fn relisted_with(text: &str, options: Options) -> String {
    list(&compile(text, options).unwrap_or_else(|error| panic!("{error}"))).text
}

fn relisted(text: &str) -> String {
    relisted_with(text, Options::default())
}
