//! The system variables that the operator reads, under their names in Sinclair's manuals.

use crate::basic::{Family, zx80, zx81};

/// The report code, less one.
pub const ERR_NR: u16 = zx80::ERR_NR as u16;
/// ZX81 only: the first address that BASIC may not use.
pub const RAMTOP: u16 = 0x4004;
/// ZX81 only: the next line to run.
pub const NXTLIN: u16 = zx81::NXTLIN as u16;
/// ZX81 only: the display mode, and its bit for "SLOW now", which SAVE turns off.
pub const CDFLAG: u16 = 0x403B;
pub const DISPLAYING: u8 = 0x80;
/// ZX81 only: the interpreter's flags, and where its stack starts.
pub const FLAGS: u16 = 0x4001;
pub const ERR_SP: u16 = 0x4002;
/// ZX81 only: the first that is saved, where an INPUT keeps the print position, and the program.
pub const VERSN: u16 = zx81::VERSN as u16;
pub const T_ADDR: u16 = zx81::T_ADDR as u16;
pub const PROGRAM: u16 = zx81::PROGRAM as u16;
/// ZX80 only: the end of the display file.
pub const DF_END: u16 = zx80::DF_END as u16;
/// The display file, in both families.
pub const D_FILE: u16 = zx81::D_FILE as u16;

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
                e_line: zx81::E_LINE as u16,
                x_ptr: 0x4018,
                flagx: 0x402D,
                frames: zx81::FRAMES as u16,
                debounce: 0x4027,
                cursor: 0x7F,
            },
            Family::Zx80 => &Self {
                ppc: zx80::PPC as u16,
                e_line: zx80::E_LINE as u16,
                x_ptr: 0x4015,
                flagx: 0x4019,
                frames: 0x401E,
                debounce: 0x4022,
                cursor: 0xB0,
            },
        }
    }
}
