//! Files that turn up under a tape's name, and are something else.

use std::path::Path;

use super::Format;
use crate::tape::Cause;

/// Says what a file is, if it starts with `head` and is plainly not of the format that it is `named` for.
pub fn refuse(head: &[u8], name: &Path, named: Option<Format>) -> Result<(), Cause> {
    let extension = name.extension().unwrap_or_default().to_ascii_lowercase();
    if is_spectrum_tape(head)
        || ["z80", "sna", "szx"]
            .iter()
            .any(|snapshot| extension == *snapshot)
    {
        return Err(Cause::Spectrum);
    }
    // Every program has zeros among its system variables, and no text has.
    let text = crate::text::decode(head);
    let text = text.trim().to_ascii_lowercase();
    if text
        .chars()
        .any(|c| c.is_ascii_control() && !c.is_ascii_whitespace())
    {
        return Ok(());
    }
    let tags = [
        "<!doctype",
        "<html",
        "<head",
        "<body",
        "<?xml",
        "<script",
        "<meta",
        "<title",
    ];
    if text.starts_with('<') && tags.iter().any(|tag| text.contains(tag)) {
        return Err(Cause::WebPage);
    }
    if text.starts_with("version https://git-lfs") {
        return Err(Cause::LfsPointer);
    }
    let digits = text.bytes().filter(u8::is_ascii_hexdigit).count();
    let is_hex = |byte: u8| byte.is_ascii_hexdigit() || byte.is_ascii_whitespace();
    match named {
        _ if digits >= 32 && text.bytes().all(is_hex) => Err(Cause::HexText),
        None | Some(Format::Listing) => Ok(()),
        Some(_) => Err(Cause::Text),
    }
}

/// A Spectrum .TAP starts with a header: a length of 19, a flag of 0, and bytes that XOR to 0.
fn is_spectrum_tape(head: &[u8]) -> bool {
    let parity = |block: &[u8]| block.iter().fold(0, |parity, byte| parity ^ byte);
    head.starts_with(&[19, 0, 0]) && head.get(2..21).map(parity) == Some(0)
}
