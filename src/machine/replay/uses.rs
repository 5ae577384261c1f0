//! Which registers a passage depends on. A driver leaves the others to the program.

use crate::z80::{BITS, EXTENDED, USE_IX, USE_IY, Z80};

const ALL: u16 = 0xFFFF;

/// A mask for each pair of registers, with ones in the halves that are read or written.
#[derive(Clone, Copy, Default)]
pub(super) struct Uses {
    /// The carry, which most instructions pass on. A and the other flags always count as used.
    pub carry: bool,
    /// BC, DE and HL.
    pairs: [u16; 3],
    other_alts: u16,
    af_alt: u16,
    ix: u16,
    iy: u16,
    /// If not, its pushes and pops move with the stack.
    pub sp: bool,
    /// If not, R only counts on from where it is.
    pub r: bool,
}

impl Uses {
    /// `cpu`, with the registers that are not used taken from `other`. SP and R are left as they are.
    #[inline(always)]
    pub fn merge(&self, cpu: &Z80, other: &Z80) -> Z80 {
        let pick = |mask: u16, ours: u16, theirs: u16| ours & mask | theirs & !mask;
        Z80 {
            f: cpu.f & !1 | if self.carry { cpu.f } else { other.f } & 1,
            bc: pick(self.pairs[0], cpu.bc, other.bc),
            de: pick(self.pairs[1], cpu.de, other.de),
            hl: pick(self.pairs[2], cpu.hl, other.hl),
            af_alt: pick(self.af_alt, cpu.af_alt, other.af_alt),
            bc_alt: pick(self.other_alts, cpu.bc_alt, other.bc_alt),
            de_alt: pick(self.other_alts, cpu.de_alt, other.de_alt),
            hl_alt: pick(self.other_alts, cpu.hl_alt, other.hl_alt),
            ix: pick(self.ix, cpu.ix, other.ix),
            iy: pick(self.iy, cpu.iy, other.iy),
            ..*cpu
        }
    }

    /// Notes the registers that an opcode may involve, after the one before it in the instruction.
    pub fn note_opcode(&mut self, prefix: Option<u8>, opcode: u8) {
        let (y, z, pair) = (opcode >> 3 & 7, opcode & 7, opcode >> 4 & 3);
        self.carry |= involves_carry(prefix, opcode);
        match (prefix, opcode) {
            (Some(BITS), _) => self.note_register(z),
            // LD R,A; LD A,R
            (Some(EXTENDED), 0x4F | 0x5F) => self.r = true,
            // NEG; LD I,A; LD A,I
            (Some(EXTENDED), 0x44 | 0x47 | 0x57) => {}
            // SBC HL,SP; LD (nn),SP; ADC HL,SP; LD SP,(nn)
            (Some(EXTENDED), 0x72 | 0x73 | 0x7A | 0x7B) => (self.sp, self.pairs[2]) = (true, ALL),
            // The indexed bit operations name their register in a byte that is not an opcode.
            (Some(EXTENDED), _) | (Some(USE_IX | USE_IY), BITS) => self.pairs = [ALL; 3],
            (_, USE_IX) => self.ix = ALL,
            (_, USE_IY) => self.iy = ALL,
            // HALT
            (_, 0x76) => {}
            // EX AF,AF'
            (_, 0x08) => self.af_alt = ALL,
            // EXX
            (_, 0xD9) => (self.other_alts, self.pairs) = (ALL, [ALL; 3]),
            // EX DE,HL
            (_, 0xEB) => self.pairs[1..].fill(ALL),
            // DJNZ
            (_, 0x10) => self.note_register(0),
            // LD SP,nn
            (_, 0x31) => self.sp = true,
            // ADD HL,SP; EX (SP),HL; LD SP,HL
            (_, 0x39 | 0xE3 | 0xF9) => (self.sp, self.pairs[2]) = (true, ALL),
            // JP (HL)
            (_, 0xE9) => self.pairs[2] = ALL,
            // ADD HL,rr
            (_, 0x09 | 0x19 | 0x29) => (self.pairs[usize::from(pair)], self.pairs[2]) = (ALL, ALL),
            // LD, INC and DEC with a pair
            (_, ..0x30) if (1..=3).contains(&z) => self.pairs[usize::from(pair)] = ALL,
            // PUSH and POP
            (_, 0xC1 | 0xD1 | 0xE1 | 0xC5 | 0xD5 | 0xE5) => self.pairs[usize::from(pair)] = ALL,
            // INC r; DEC r; LD r,n
            (_, ..0x40) if (4..=6).contains(&z) => self.note_register(y),
            // LD r,r
            (_, 0x40..=0x7F) => [y, z].into_iter().for_each(|r| self.note_register(r)),
            // Arithmetic with r
            (_, 0x80..=0xBF) => self.note_register(z),
            _ => {}
        }
    }

    /// B, C, D, E, H, L, (HL) or A, by its number in an opcode.
    fn note_register(&mut self, number: u8) {
        match number {
            0..6 => self.pairs[usize::from(number / 2)] |= 0xFF00 >> (number % 2 * 8),
            6 => self.pairs[2] = ALL,
            _ => {}
        }
    }
}

/// Whether an opcode may read or write the carry.
fn involves_carry(prefix: Option<u8>, opcode: u8) -> bool {
    match (prefix, opcode) {
        // The shifts
        (Some(BITS), _) => opcode < 0x40,
        // All but LD I,A; LD R,A; LD A,I; LD A,R
        (Some(EXTENDED), _) => opcode & 0xE7 != 0x47,
        (Some(USE_IX | USE_IY), BITS) => true,
        // EX AF,AF'; POP AF; PUSH AF
        (_, 0x08 | 0xF1 | 0xF5) => true,
        // JR, RET, JP and CALL on the carry
        (_, 0x30 | 0x38 | 0xD0 | 0xD8 | 0xD2 | 0xDA | 0xD4 | 0xDC) => true,
        // ADD HL,rr; the rotates of A, DAA, CPL, SCF and CCF
        (_, ..0x40) => opcode & 0x0F == 9 || opcode & 7 == 7,
        // Arithmetic
        (_, 0x80..=0xBF) => true,
        (_, _) => opcode & 0xC7 == 0xC6,
    }
}
