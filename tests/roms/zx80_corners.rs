//! The corners of ZX80 BASIC, against further recordings from the original.

use zeddy::Family;

use crate::case::Case;
use crate::conformance::{agree, syntax_agrees};

#[test]
fn loaded() {
    agree("zx80-corners", Family::Zx80, Case::loaded);
}

#[test]
fn typed() {
    agree("zx80-corners", Family::Zx80, Case::typed);
}

#[test]
fn syntax() {
    syntax_agrees("zx80-syntax", Family::Zx80);
}
