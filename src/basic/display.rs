//! The display file: a NEWLINE, and then each row's characters with a NEWLINE after them.

use super::charset::NEWLINE;

pub const ROWS: usize = 24;
pub const COLUMNS: usize = 32;
/// Its size when no row is cut short.
pub const FULL_DISPLAY: usize = 1 + ROWS * (COLUMNS + 1);

/// A blank ZX81 display file with rows of this many spaces.
pub fn display_file(columns: usize) -> Vec<u8> {
    let row = [vec![0; columns], vec![NEWLINE]].concat();
    [vec![NEWLINE], row.repeat(ROWS)].concat()
}
