//! The ZX81 and ZX80 boards.
//!
//! A [`Machine`] does no I/O, reads no clock and knows no ROM address. It is one deterministic,
//! cloneable value: keys and tape edges go in, and television frames come out.

mod add_ons;
mod address_flags;
mod board;
mod burst;
mod cache;
mod canvas;
mod cassette;
mod exact_bus;
mod frame;
mod keyboard;
mod memory;
mod model;
mod probe;
mod replay;
mod restore;
mod run;
mod sound;
pub(crate) mod stored;
mod sync;
mod television;
#[cfg(test)]
mod tests;
mod usage;
mod video;

#[cfg(feature = "frontend")]
pub(crate) use self::add_ons::extra_rom::MAX_EXTRA_ROM_BYTES;
pub(crate) use self::add_ons::graphics::HiResBoard;
pub(crate) use self::add_ons::zxpand;
pub use self::add_ons::{AddOn, AddOns, LowRam, SoundBoard, Standby, Stick};
use self::board::Board;
pub use self::cassette::{Ear, MicEdge};
#[cfg(feature = "frontend")]
pub use self::frame::{FRAME, LINE};
pub use self::frame::{Frame, Picture, View};
pub use self::keyboard::{Key, Keys};
pub use self::memory::RAM_START;
pub use self::model::{CLOCK_HZ, Hz, Model, Ram, Spec, TStates};
#[cfg(feature = "frontend")]
pub use self::probe::{Cycle, CycleKind};
pub(crate) use self::restore::Latches;
#[cfg(feature = "player")]
pub use self::sound::{Change, Sound};
#[cfg(test)]
pub(crate) use self::tests::assert_shortcuts_change_nothing;
pub use self::usage::Usage;
pub use crate::z80::Z80;

/// The time of an event that is not coming.
const NEVER: TStates = u64::MAX;

/// A ZX81 or ZX80, with its television.
#[derive(Clone, PartialEq, Eq)]
pub struct Machine {
    cpu: Z80,
    now: TStates,
    board: Box<Board>,
}

/// The sync logic's outputs at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signals {
    /// The line sync pulse.
    pub hsync: bool,
    /// The T-states at which the latest such pulse started and ended; the same, while it is on.
    pub hsync_pulse: (TStates, TStates),
    /// The latch that an IN sets and an OUT clears.
    pub vsync: bool,
    /// Whether HSYNC makes NMIs.
    pub nmi_generator: bool,
    /// The row of each character being drawn, 0 to 7.
    pub line_counter: u8,
}

impl Machine {
    /// A machine just switched on, with its RAM all zero.
    pub fn new(spec: Spec, rom: &[u8]) -> Self {
        Self {
            cpu: Z80::reset(),
            now: 0,
            board: Board::new(spec, rom),
        }
    }

    /// What it is.
    pub fn spec(&self) -> Spec {
        self.board.spec
    }

    /// Fits an add-on without switching off, unless its place is taken.
    pub fn fit(&mut self, add_on: AddOn) {
        self.board.fit(self.now, add_on);
    }

    /// Changes the RAM and the add-ons without switching off. New RAM holds zeros.
    pub(crate) fn refit(&mut self, ram: Ram, add_ons: AddOns) {
        (self.board.spec.ram, self.board.spec.add_ons) = (ram, add_ons);
        self.board.wire();
    }

    /// Whether Chroma's colour is turned on.
    pub(crate) fn is_in_colour(&self) -> bool {
        self.board.devices.chroma.colouring().is_some()
    }

    /// T-states since power-on.
    pub fn now(&self) -> TStates {
        self.now
    }

    /// The processor.
    pub fn cpu(&self) -> &Z80 {
        &self.cpu
    }

    /// The processor, to change its registers.
    pub fn cpu_mut(&mut self) -> &mut Z80 {
        &mut self.cpu
    }

    /// The byte that a read of `address` would give.
    pub fn peek(&self, address: u16) -> u8 {
        self.board.memory.read(address)
    }

    /// The little-endian word at `address`.
    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    /// The bytes at a range of addresses.
    pub fn peek_range(&self, addresses: std::ops::Range<u16>) -> Vec<u8> {
        addresses.map(|address| self.peek(address)).collect()
    }

    /// Whether there is RAM here, which is no mirror of another address.
    pub(crate) fn has_ram_at(&self, address: u16) -> bool {
        self.board.memory.is_ram(address) && self.board.memory.home(address) == address
    }

    /// Writes a byte, taking no time. A write to ROM is lost.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.board.memory.write(address, value);
    }

    /// Writes bytes upward from `address`.
    pub fn poke_all(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self.poke(address.wrapping_add(offset as u16), byte);
        }
    }

    /// Makes [`Machine::run`] stop, or no longer stop, on arriving at `address`. Stops are not saved.
    pub fn set_stop(&mut self, address: u16, stop: bool) {
        let board = &mut *self.board;
        if board.address_flags.is_stop(address) != stop {
            board
                .passages
                .0
                .take_if(|passages| stop && passages.may_run_through(address));
            board.line_counts = Default::default();
        }
        board.address_flags.set_stop(address, stop);
    }

    /// Makes [`Machine::run`] stop after a write to these addresses or their mirrors, and no others.
    #[cfg(feature = "frontend")]
    pub(crate) fn set_write_stops(&mut self, addresses: &[std::ops::RangeInclusive<u16>]) {
        if self.board.address_flags.write_stops != addresses {
            self.board.address_flags.write_stops = addresses.into();
            self.board.stopped_write = None;
            self.board.wire();
        }
    }

    /// The address of the write that ended the last run, if one did.
    pub(crate) fn stopped_write(&self) -> Option<u16> {
        self.board.stopped_write
    }

    /// The keys that are down.
    pub(crate) fn keys(&self) -> Keys {
        self.board.keys
    }

    /// Puts these keys down, and all others up.
    pub fn set_keys(&mut self, keys: Keys) {
        self.board.keys = keys;
    }

    /// The last complete frame.
    pub(crate) fn frame(&self) -> &Frame {
        self.board.sync.television.frame()
    }

    /// How many frames the television has shown.
    pub fn frames(&self) -> u64 {
        self.board.sync.television.frames()
    }

    /// Whether the last frame ended with vertical sync, and not because the television gave up.
    pub fn is_picture_locked(&self) -> bool {
        self.board.sync.television.is_locked()
    }

    /// The beam's line in the frame, and its T-state in the line.
    pub(crate) fn beam(&self) -> (usize, usize) {
        self.board.sync.television.beam(self.now)
    }

    /// The sync logic's outputs in the last T-state run.
    pub fn signals(&self) -> Signals {
        let sync = &self.board.sync;
        Signals {
            hsync: sync.hsync(),
            hsync_pulse: sync.pulse,
            vsync: sync.vsync(),
            nmi_generator: sync.nmi_generator(),
            line_counter: sync.line_counter(),
        }
    }

    /// The AY's clock and registers, if a sound board is fitted.
    #[cfg(feature = "player")]
    pub(crate) fn ay(&self) -> Option<(u32, [u8; 16])> {
        Some((
            self.spec().add_ons.sound?.clock_hz(),
            self.board.devices.ay.registers,
        ))
    }

    /// What the printer has printed, if anything.
    pub(crate) fn paper(&self) -> Option<Picture> {
        self.board.devices.printer.paper()
    }

    /// Takes a full roll of paper off the printer, once it has started on the next.
    #[cfg(feature = "player")]
    pub(crate) fn take_full_roll(&mut self) -> Option<Picture> {
        self.board.devices.printer.take_full_roll()
    }

    /// How many rows of dots are on the paper.
    #[cfg(feature = "player")]
    pub(crate) fn paper_rows(&self) -> usize {
        self.board.devices.printer.rows()
    }

    /// The changes to the sound since they were last taken, in order. None are kept before the first
    /// call, or after one in which `go_on` is false.
    #[cfg(feature = "player")]
    pub(crate) fn take_sounds(&mut self, go_on: bool) -> Vec<Sound> {
        std::mem::replace(&mut self.board.sounds.heard, go_on.then(Vec::new)).unwrap_or_default()
    }

    pub(crate) fn ear(&mut self) -> &mut Ear {
        &mut self.board.ear
    }

    /// Starts or stops keeping the edges at the MIC socket.
    pub(crate) fn listen_to_mic(&mut self, listen: bool) {
        self.board.mic = listen.then(|| self.board.mic.take().unwrap_or_default());
    }

    /// The edges at the MIC socket since they were last taken.
    pub(crate) fn take_mic(&mut self) -> Vec<MicEdge> {
        self.board
            .mic
            .as_mut()
            .map(|edges| std::mem::replace(edges, Vec::with_capacity(edges.len())))
            .unwrap_or_default()
    }

    pub(crate) fn usage(&mut self) -> &mut Usage {
        &mut self.board.usage
    }
}
