//! Instructions as text, in Zilog's mnemonics.
//!
//! The text always assembles back to the same bytes. So an encoding that an assembler would not
//! choose, such as a second NEG or a prefix with no effect, is given as `db` with a comment.

const REGISTERS: [&str; 8] = ["b", "c", "d", "e", "h", "l", "(hl)", "a"];
const CONDITIONS: [&str; 8] = ["nz", "z", "nc", "c", "po", "pe", "p", "m"];
const ARITHMETIC: [&str; 8] = [
    "add a,", "adc a,", "sub ", "sbc a,", "and ", "xor ", "or ", "cp ",
];
const SHIFTS: [&str; 8] = ["rlc", "rrc", "rl", "rr", "sla", "sra", "sll", "srl"];
const ON_A: [&str; 8] = ["rlca", "rrca", "rla", "rra", "daa", "cpl", "scf", "ccf"];
const TRANSFERS: [&str; 8] = [
    "ld i,a", "ld r,a", "ld a,i", "ld a,r", "rrd", "rld", "nop", "nop",
];
const BLOCKS: [[&str; 4]; 4] = [
    ["ldi", "cpi", "ini", "outi"],
    ["ldd", "cpd", "ind", "outd"],
    ["ldir", "cpir", "inir", "otir"],
    ["lddr", "cpdr", "indr", "otdr"],
];
/// The `r` field that means the byte at HL.
const MEMORY: usize = 6;

/// One instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub text: String,
    pub length: u16,
}

/// The instruction that `bytes` start with, when they lie at `address`. `name` may give a word a name.
pub fn disassemble(
    bytes: [u8; 4],
    address: u16,
    name: &dyn Fn(u16) -> Option<String>,
) -> Instruction {
    let mut reader = Reader {
        bytes,
        length: 0,
        address,
        name,
        index: None,
        indexed: false,
        usual: true,
    };
    let mut text = reader.instruction();
    if reader.index.is_some() && !reader.indexed {
        (reader.length, reader.usual, text) = (1, false, "a prefix with no effect".into());
    }
    if !reader.usual {
        let bytes: Vec<String> = bytes[..reader.length]
            .iter()
            .map(|b| format!("${b:02X}"))
            .collect();
        text = format!("db {} ; {text}", bytes.join(","));
    }
    Instruction {
        text,
        length: reader.length as u16,
    }
}

struct Reader<'a> {
    bytes: [u8; 4],
    length: usize,
    address: u16,
    name: &'a dyn Fn(u16) -> Option<String>,
    /// The register that a prefix has put in place of HL, and whether the instruction has used it.
    index: Option<&'static str>,
    indexed: bool,
    /// Whether these are the bytes that an assembler makes of the text.
    usual: bool,
}

/// An opcode's three fields: `xx yyy zzz`.
fn fields(opcode: u8) -> (u8, usize, usize) {
    (
        opcode >> 6,
        usize::from(opcode >> 3 & 7),
        usize::from(opcode & 7),
    )
}

impl Reader<'_> {
    fn next(&mut self) -> u8 {
        self.length += 1;
        self.bytes[self.length - 1]
    }

    fn byte(&mut self) -> String {
        format!("${:02X}", self.next())
    }

    fn named(&self, word: u16) -> String {
        (self.name)(word).unwrap_or_else(|| format!("${word:04X}"))
    }

    fn word(&mut self) -> String {
        let word = u16::from_le_bytes([self.next(), self.next()]);
        self.named(word)
    }

    fn relative(&mut self) -> String {
        let offset = i16::from(self.next() as i8) + self.length as i16;
        self.named(self.address.wrapping_add_signed(offset))
    }

    fn hl(&mut self) -> &'static str {
        self.indexed = true;
        self.index.unwrap_or("hl")
    }

    /// The pair in bits 4 and 5, of which `last` is the fourth.
    fn pair(&mut self, y: usize, last: &'static str) -> &'static str {
        match y / 2 {
            0 => "bc",
            1 => "de",
            2 => self.hl(),
            _ => last,
        }
    }

    fn register(&mut self, r: usize) -> String {
        match r {
            4 | 5 if self.index.is_some() => format!("{}{}", self.hl(), REGISTERS[r]),
            MEMORY if self.index.is_some() => format!("({}{:+})", self.hl(), self.next() as i8),
            _ => REGISTERS[r].into(),
        }
    }

    fn instruction(&mut self) -> String {
        match (self.next(), self.index) {
            (prefix @ (0xDD | 0xFD), None) => {
                self.index = Some(if prefix == 0xDD { "ix" } else { "iy" });
                self.instruction()
            }
            (0xDD | 0xED | 0xFD, Some(_)) => String::new(),
            (0xCB, _) => self.bits(),
            (0xED, _) => self.extended(),
            (opcode, _) => match fields(opcode) {
                (0, y, z) => self.first_quarter(y, z),
                (1, MEMORY, MEMORY) => "halt".into(),
                // Beside (IX+d), H and L are themselves.
                (1, MEMORY, z) => format!("ld {},{}", self.register(MEMORY), REGISTERS[z]),
                (1, y, MEMORY) => format!("ld {},{}", REGISTERS[y], self.register(MEMORY)),
                (1, y, z) => format!("ld {},{}", self.register(y), self.register(z)),
                (2, y, z) => format!("{}{}", ARITHMETIC[y], self.register(z)),
                (_, y, z) => self.last_quarter(y, z),
            },
        }
    }

    fn first_quarter(&mut self, y: usize, z: usize) -> String {
        let odd = y & 1 != 0;
        match (z, y) {
            (0, 0) => "nop".into(),
            (0, 1) => "ex af,af'".into(),
            (0, 2) => format!("djnz {}", self.relative()),
            (0, 3) => format!("jr {}", self.relative()),
            (0, _) => format!("jr {},{}", CONDITIONS[y - 4], self.relative()),
            (1, _) if odd => format!("add {},{}", self.hl(), self.pair(y, "sp")),
            (1, _) => format!("ld {},{}", self.pair(y, "sp"), self.word()),
            (2, 0..4) => load(odd, "a", self.pair(y, "")),
            (2, _) => load(odd, self.pair(y, "a"), &self.word()),
            (3, _) => format!("{} {}", if odd { "dec" } else { "inc" }, self.pair(y, "sp")),
            (4, _) => format!("inc {}", self.register(y)),
            (5, _) => format!("dec {}", self.register(y)),
            (6, _) => format!("ld {},{}", self.register(y), self.byte()),
            _ => ON_A[y].into(),
        }
    }

    fn last_quarter(&mut self, y: usize, z: usize) -> String {
        match (z, y) {
            (0, _) => format!("ret {}", CONDITIONS[y]),
            (1, 1) => "ret".into(),
            (1, 3) => "exx".into(),
            (1, 5) => format!("jp ({})", self.hl()),
            (1, 7) => format!("ld sp,{}", self.hl()),
            (1, _) => format!("pop {}", self.pair(y, "af")),
            (2, _) => format!("jp {},{}", CONDITIONS[y], self.word()),
            (3, 0) => format!("jp {}", self.word()),
            (3, 2) => format!("out ({}),a", self.byte()),
            (3, 3) => format!("in a,({})", self.byte()),
            (3, 4) => format!("ex (sp),{}", self.hl()),
            (3, 5) => "ex de,hl".into(),
            (3, 6) => "di".into(),
            (3, _) => "ei".into(),
            (4, _) => format!("call {},{}", CONDITIONS[y], self.word()),
            (5, 1) => format!("call {}", self.word()),
            (5, _) => format!("push {}", self.pair(y, "af")),
            (6, _) => format!("{}{}", ARITHMETIC[y], self.byte()),
            _ => format!("rst ${:02X}", y * 8),
        }
    }

    fn bits(&mut self) -> String {
        // After a prefix the offset comes before the opcode, and the result is also put in `z`.
        let indexed = self.index.is_some().then(|| self.register(MEMORY));
        let (x, y, z) = fields(self.next());
        self.usual = indexed.is_none() || z == MEMORY;
        let operand = match indexed {
            Some(operand) if self.usual || x == 1 => operand,
            Some(operand) => format!("{operand},{}", REGISTERS[z]),
            None => REGISTERS[z].into(),
        };
        match x {
            0 => format!("{} {operand}", SHIFTS[y]),
            1 => format!("bit {y},{operand}"),
            2 => format!("res {y},{operand}"),
            _ => format!("set {y},{operand}"),
        }
    }

    fn extended(&mut self) -> String {
        let (x, y, z) = fields(self.next());
        let odd = y & 1 != 0;
        let (text, usual) = match (x, z) {
            (1, 0) if y == MEMORY => ("in f,(c)".into(), false),
            (1, 0) => (format!("in {},(c)", REGISTERS[y]), true),
            (1, 1) if y == MEMORY => ("out (c),0".into(), false),
            (1, 1) => (format!("out (c),{}", REGISTERS[y]), true),
            (1, 2) => (
                format!(
                    "{} hl,{}",
                    if odd { "adc" } else { "sbc" },
                    self.pair(y, "sp")
                ),
                true,
            ),
            (1, 3) => (load(odd, self.pair(y, "sp"), &self.word()), y / 2 != 2),
            (1, 4) => ("neg".into(), y == 0),
            (1, 5) => (if y == 1 { "reti" } else { "retn" }.into(), y < 2),
            (1, 6) => (
                format!("im {}", (y & 3).saturating_sub(1)),
                matches!(y, 0 | 2 | 3),
            ),
            (1, _) => (TRANSFERS[y].into(), y < 6),
            (2, 0..4) if y >= 4 => (BLOCKS[y - 4][z].into(), true),
            _ => ("nop".into(), false),
        };
        self.usual = usual;
        text
    }
}

fn load(from_memory: bool, register: &str, address: &str) -> String {
    if from_memory {
        format!("ld {register},({address})")
    } else {
        format!("ld ({address}),{register}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ORIGIN: u16 = 0x4000;

    fn text(bytes: [u8; 4]) -> String {
        disassemble(bytes, ORIGIN, &|word| {
            (word == 0x400C).then(|| "D_FILE".into())
        })
        .text
    }

    /// Every opcode after every prefix, with operands of both signs.
    fn every_encoding() -> impl Iterator<Item = [u8; 4]> {
        (0..=255).flat_map(|op| {
            [0x12, 0x80].into_iter().flat_map(move |n| {
                let index = |prefix| [[prefix, op, n, 0xE5], [prefix, 0xCB, n, op]];
                [[op, n, 0xE5, 0], [0xCB, op, 0, 0], [0xED, op, n, 0xE5]]
                    .into_iter()
                    .chain(index(0xDD))
                    .chain(index(0xFD))
            })
        })
    }

    #[test]
    fn every_encoding_assembles_back_to_its_bytes() {
        let (mut source, mut wanted) = (format!(" org {ORIGIN}\n"), Vec::<u8>::new());
        for bytes in every_encoding() {
            let instruction = disassemble(bytes, ORIGIN + wanted.len() as u16, &|_| None);
            source += &format!(" {}\n", instruction.text);
            wanted.extend(&bytes[..instruction.length.into()]);
        }
        assert!(asm198x::assemble_pasmo(&source).unwrap().bytes == wanted);
    }

    #[test]
    fn bytes_are_given_only_where_the_assembler_would_make_others() {
        for bytes in every_encoding() {
            let instruction = disassemble(bytes, ORIGIN, &|_| None);
            if let Some((_, meaning)) = instruction.text.split_once(';')
                && let Ok(assembled) = asm198x::assemble_pasmo(meaning)
            {
                assert_ne!(
                    assembled.bytes,
                    bytes[..instruction.length.into()],
                    "{meaning}"
                );
            }
        }
    }

    #[test]
    fn operands_read_as_a_programmer_writes_them() {
        assert_eq!(text([0x2A, 0x0C, 0x40, 0]), "ld hl,(D_FILE)");
        assert_eq!(text([0x20, 0x0A, 0, 0]), "jr nz,D_FILE");
        assert_eq!(text([0xFD, 0x66, 0xFE, 0]), "ld h,(iy-2)");
        assert_eq!(text([0xDD, 0x65, 0, 0]), "ld ixh,ixl");
        assert_eq!(text([0xED, 0x4C, 0, 0]), "db $ED,$4C ; neg");
    }
}
