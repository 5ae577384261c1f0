//! The system variables that the operator reads, under their names in Sinclair's manuals.

use crate::basic::Family;

/// The report code, less one.
pub const ERR_NR: u16 = 0x4000;
/// ZX81 only: the first address that BASIC may not use.
pub const RAMTOP: u16 = 0x4004;
/// ZX81 only: the next line to run.
pub const NXTLIN: u16 = 0x4029;
/// ZX81 only: the display mode, and its bit for "SLOW now", which SAVE turns off.
pub const CDFLAG: u16 = 0x403B;
pub const DISPLAYING: u8 = 0x80;
/// ZX80 only: the end of the display file.
pub const DF_END: u16 = 0x4010;
/// The display file, in both families.
pub const D_FILE: u16 = 0x400C;

/// Bits of FLAGX: an INPUT is under way, and it wants a number.
pub const INPUTTING: u8 = 0x20;
pub const NUMERIC: u8 = 0x40;

/// The addresses that differ between the families.
pub struct Sysvars {
    /// The number of the line being run.
    pub ppc: u16,
    /// The line being edited.
    pub e_line: u16,
    /// The place of a syntax error; its high byte is 0 if there is none.
    pub x_ptr: u16,
    pub flagx: u16,
    pub frames: u16,
    /// Counts down to 0 after a key has been let go.
    pub debounce: u16,
    /// Not an address: the code that marks the cursor's place in the edit line.
    pub cursor: u8,
}

impl Sysvars {
    pub fn of(family: Family) -> &'static Self {
        match family {
            Family::Zx81 => &Self {
                ppc: 0x4007,
                e_line: 0x4014,
                x_ptr: 0x4018,
                flagx: 0x402D,
                frames: 0x4034,
                debounce: 0x4027,
                cursor: 0x7F,
            },
            Family::Zx80 => &Self {
                ppc: 0x4002,
                e_line: 0x400A,
                x_ptr: 0x4015,
                flagx: 0x4019,
                frames: 0x401E,
                debounce: 0x4022,
                cursor: 0xB0,
            },
        }
    }
}
