//! The Zilog Z80 (NMOS), to the machine cycle.
//!
//! The processor knows only a [`Bus`]. It announces each machine cycle in order, and the bus, which
//! owns the clock, adds the cycle's T-states and any wait states. Whoever owns the interrupt lines
//! looks at them between instructions and calls [`Z80::accept_nmi`] or [`Z80::accept_int`].
//!
//! Undocumented behaviour is included: flag bits 3 and 5, the internal MEMPTR and Q registers, the
//! halves of IX and IY, and the flags of an interrupted block instruction.

mod alu;
mod bits;
mod blocks;
mod bus;
mod decode;
#[cfg(feature = "frontend")]
mod disassembler;
mod extended;
mod interrupts;
mod operands;
mod registers;
#[cfg(test)]
mod tests;
mod unprefixed;

pub use bus::Bus;
pub use decode::{BITS, EXTENDED, USE_IX, USE_IY};
#[cfg(feature = "frontend")]
pub use disassembler::disassemble;
pub(crate) use registers::Aftermath;
pub use registers::Z80;
