//! The system variables, by the names in Sinclair's manuals. They are stated here apart from the
//! ROMs' source, so that a slip there is caught.

pub mod zx80 {
    pub const ERR_NR: u16 = 0x4000;
    pub const E_LINE: u16 = 0x400a;
    pub const D_FILE: u16 = 0x400c;
    pub const DF_EA: u16 = 0x400e;
    pub const DF_END: u16 = 0x4010;
    pub const MARGIN: u16 = 0x4023;
    pub const S_POSN: u16 = 0x4024;
}

pub mod zx81 {
    pub const ERR_NR: u16 = 0x4000;
    pub const FLAGS: u16 = 0x4001;
    pub const ERR_SP: u16 = 0x4002;
    pub const RAMTOP: u16 = 0x4004;
    pub const PPC: u16 = 0x4007;
    pub const VERSN: u16 = 0x4009;
    pub const D_FILE: u16 = 0x400c;
    pub const DF_CC: u16 = 0x400e;
    pub const VARS: u16 = 0x4010;
    pub const E_LINE: u16 = 0x4014;
    pub const CH_ADD: u16 = 0x4016;
    pub const STKBOT: u16 = 0x401a;
    pub const STKEND: u16 = 0x401c;
    pub const MEM: u16 = 0x401f;
    pub const LAST_K: u16 = 0x4025;
    pub const DEBOUNCE: u16 = 0x4027;
    pub const MARGIN: u16 = 0x4028;
    pub const NXTLIN: u16 = 0x4029;
    pub const OLDPPC: u16 = 0x402b;
    pub const T_ADDR: u16 = 0x4030;
    pub const FRAMES: u16 = 0x4034;
    pub const COORDS: u16 = 0x4036;
    pub const PR_CC: u16 = 0x4038;
    pub const S_POSN: u16 = 0x4039;
    pub const CDFLAG: u16 = 0x403b;
    pub const PRBUFF: u16 = 0x403c;
    pub const MEMBOT: u16 = 0x405d;
    pub const PROGRAM: u16 = 0x407d;
    pub const LINE_10: u16 = 0x407d;

    /// Where the ROM goes on after each line, and after a report.
    pub const LINE_DONE: u16 = 0x0676;
}
