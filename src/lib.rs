//! Zeddy: a cycle-level Sinclair ZX80 and ZX81 emulator.

mod files;
