//! The linker of the free ROMs.
//!
//! Programs enter a ZX81's ROM at over a hundred fixed addresses, and the ROM has hardly a byte to
//! spare. So the source says only what must be where ([`source`]); the linker cuts the rest into
//! pieces ([`cut`], [`program`]) and searches for an order ([`layout`], [`search`]) that fills the
//! gaps between the fixed addresses and makes the jumps as short as they can be.

mod assembler;
mod cut;
mod image;
mod layout;
mod order;
mod program;
mod report;
mod search;
mod source;
mod statement;

use std::fs;
use std::path::{Path, PathBuf};

use program::Program;
use search::Effort;
use source::Source;

/// An error is a message for the ROM's writer, each line starting with a file and line number.
pub type Result<T> = std::result::Result<T, String>;

fn fail_on(errors: Vec<String>) -> Result<()> {
    match errors.is_empty() {
        true => Ok(()),
        false => Err(errors.join("\n")),
    }
}

pub struct Rom {
    /// The name of its source folder, and the stem of its image and symbol files.
    pub name: &'static str,
    pub size: u16,
    /// Whether a byte may stand at an address.
    pub allows: fn(usize, u8) -> bool,
    /// An address that is kept clear of code, which would too often break that rule.
    pub reserved: Option<u16>,
}

pub const ROMS: [Rom; 2] = [
    Rom {
        name: "zx81",
        size: 0x2000,
        allows: |address, byte| match address {
            // Programs that find these values call the addresses of Sinclair's first edition.
            0x0036 => byte != 0x84,
            0x0eef => byte != 0x21,
            // With bit 7 clear, programs take it that a ZXpand is fitted.
            0x1dff => byte >= 0x80,
            _ => true,
        },
        reserved: Some(0x1dff),
    },
    Rom {
        name: "zx80",
        size: 0x1000,
        allows: |_, _| true,
        reserved: None,
    },
];

#[derive(Default)]
pub struct Options {
    /// Search afresh for this many million moves.
    pub search: Option<u64>,
    /// Leave out this many optional pins, and not as many as the saved order does.
    pub leave_out: Option<usize>,
}

pub struct Linked {
    /// Of the ROM's size, or the next power of two if the code does not fit.
    pub image: Vec<u8>,
    pub symbols: String,
    /// The text to save as [`Rom::order_file`], which makes this image again with no search.
    pub order: String,
    pub summary: String,
    pub map: String,
}

/// Mends a saved order after the source has changed.
const MENDING: Effort = Effort {
    moves: 600_000,
    temperature: 25,
};
const SEARCH_TEMPERATURE: i32 = 60;
/// How many seeds are tried for an image that keeps to [`Rom::allows`].
const ATTEMPTS: u64 = 4;

impl Rom {
    pub fn order_file(&self, root: &Path) -> PathBuf {
        root.join(self.name).join(order::FILE)
    }

    /// Links the ROM from its folder in `root`.
    pub fn link(&self, root: &Path, options: &Options) -> Result<Linked> {
        let source = Source::read(root, self.name)?;
        let undefined = source.undefined().into_iter();
        fail_on(
            undefined
                .map(|(name, place)| format!("{place}: `{name}` is not defined"))
                .collect(),
        )?;
        let saved = fs::read_to_string(self.order_file(root)).unwrap_or_default();
        let leave_out = options.leave_out.unwrap_or(order::left_out(&saved));
        let program = Program::new(self, &source, leave_out)?;
        let start = order::read(&program, &saved);
        let up_to_date = order::write(&program, &start).lines().eq(saved.lines())
            && start.score(&program).faults == 0;
        let effort = options.search.map_or(MENDING, |millions| Effort {
            moves: millions * 1_000_000,
            temperature: SEARCH_TEMPERATURE,
        });

        let mut problems = Vec::new();
        for seed in 0..ATTEMPTS {
            let layout = match up_to_date && options.search.is_none() && seed == 0 {
                true => start.clone(),
                false => search::improve(&program, start.clone(), effort, seed),
            };
            fail_on(report::faults(&program, &layout))?;
            let assembly = assembler::assemble(&source, &program, &layout)?;
            let image = image::bytes(self, &program, &layout, &assembly);
            let forbidden = (0..image.len()).filter(|&at| !(self.allows)(at, image[at]));
            problems = forbidden
                .map(|at| format!("{}: ${at:04X} may not hold ${:02X}", self.name, image[at]))
                .collect();
            if problems.is_empty() {
                return Ok(Linked {
                    image,
                    symbols: image::symbols(&program, &assembly),
                    order: order::write(&program, &layout),
                    summary: report::summary(self, &program, &layout),
                    map: report::map(&program, &layout),
                });
            }
        }
        Err(problems.join("\n"))
    }
}
