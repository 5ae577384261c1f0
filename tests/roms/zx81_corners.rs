//! The corners of ZX81 BASIC, against further recordings from the original.

use zeddy::Family;

use crate::case::Case;
use crate::conformance::{agree, syntax_agrees};

#[test]
fn loaded() {
    agree("zx81-corners", Family::Zx81, Case::loaded);
}

#[test]
fn typed() {
    agree("zx81-corners", Family::Zx81, Case::typed);
}

#[test]
fn syntax() {
    syntax_agrees("zx81-syntax-corners", Family::Zx81);
}
