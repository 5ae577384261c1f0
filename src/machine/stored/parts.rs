//! The stored forms of the processor and of the board's parts. The running structs say what each
//! field means.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::spec::Hz;
use crate::machine::add_ons::printer;
use crate::machine::canvas::Canvas;
use crate::machine::{cassette, frame, sync, television, usage};
use crate::stored::{Store, store};
use crate::z80;

/// A byte for each T-state of 363 lines.
const FRAME_BYTES: usize = 363 * 207;

/// Exactly `N` bytes, which are never on the stack.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "ByteBuf", into = "ByteBuf")]
pub(crate) struct Bytes<const N: usize>(Box<[u8; N]>);

impl<const N: usize> TryFrom<ByteBuf> for Bytes<N> {
    type Error = String;

    fn try_from(bytes: ByteBuf) -> Result<Self, String> {
        let wrong = |bytes: Vec<u8>| format!("it has {} bytes in place of {N}", bytes.len());
        bytes.into_vec().try_into().map(Self).map_err(wrong)
    }
}

impl<const N: usize> From<Bytes<N>> for ByteBuf {
    fn from(bytes: Bytes<N>) -> Self {
        Self::from(Vec::from(bytes.0 as Box<[u8]>))
    }
}

impl<const N: usize> Store for Box<[u8; N]> {
    type Stored = Bytes<N>;

    fn to_stored(&self) -> Bytes<N> {
        Bytes(self.clone())
    }

    fn from_stored(stored: Bytes<N>) -> Self {
        stored.0
    }
}

store!(unchanged [u16; 32], BTreeSet<u8>);

#[derive(Serialize, Deserialize)]
pub(crate) enum Aftermath {
    None,
    Enabled,
    CopiedIff,
    Prefix(u8),
}
store!(enum z80::Aftermath as Aftermath { None, Enabled, CopiedIff, Prefix(prefix) });

#[derive(Serialize, Deserialize)]
pub(crate) struct Z80 {
    a: u8,
    f: u8,
    bc: u16,
    de: u16,
    hl: u16,
    af_alt: u16,
    bc_alt: u16,
    de_alt: u16,
    hl_alt: u16,
    ix: u16,
    iy: u16,
    sp: u16,
    pc: u16,
    i: u8,
    im: u8,
    iff1: bool,
    iff2: bool,
    halted: bool,
    memptr: u16,
    q: u8,
    aftermath: Aftermath,
    fetches: u8,
    r_high: u8,
}
store!(struct z80::Z80 as Z80 {
    a, f, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc, i, im, iff1, iff2, halted,
    memptr, q, aftermath, fetches, r_high,
});

/// The ROM and all RAM, each byte at its lowest address.
#[derive(Serialize, Deserialize)]
pub(super) struct Memory {
    bytes: Bytes<0x10000>,
}

impl Memory {
    pub fn of(bytes: &[u8; 0x10000]) -> Self {
        let bytes = Bytes(Box::new(*bytes));
        Self { bytes }
    }

    pub fn bytes(&self) -> &[u8; 0x10000] {
        &self.bytes.0
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SyncLogic {
    television: Television,
    has_ula: bool,
    next_edge: u64,
    hsync: bool,
    pulse: (u64, u64),
    vsync: bool,
    nmi_generator: bool,
    nmi_due: u64,
    line_counter: u8,
    last_interrupt: u64,
    chain: u8,
    lingering: bool,
}
store!(struct sync::SyncLogic as SyncLogic {
    television, has_ula, next_edge, hsync, pulse, vsync, nmi_generator, nmi_due, line_counter,
    last_interrupt, chain, lingering,
});

#[derive(Serialize, Deserialize)]
pub(crate) struct Television {
    drawing: Frame,
    shown: Frame,
    frames: u64,
    origin: u64,
    sync_since: Option<u64>,
    last_hsync: u64,
    vsync_at: u64,
    next_event: u64,
    locked: bool,
    background: u8,
}

impl Store for television::Television {
    type Stored = Television;

    fn to_stored(&self) -> Television {
        Television {
            drawing: self.drawing.to_frame().to_stored(),
            shown: self.shown.to_stored(),
            frames: self.frames,
            origin: self.origin,
            sync_since: self.sync_since,
            last_hsync: self.last_hsync,
            vsync_at: self.vsync_at,
            next_event: self.next_event,
            locked: self.locked,
            background: self.drawing.background,
        }
    }

    fn from_stored(stored: Television) -> Self {
        let drawing = frame::Frame::from_stored(stored.drawing);
        Self {
            hz: drawing.hz,
            drawing: Canvas::of(drawing, stored.background),
            shown: Store::from_stored(stored.shown),
            frames: stored.frames,
            origin: stored.origin,
            sync_since: stored.sync_since,
            last_hsync: stored.last_hsync,
            vsync_at: stored.vsync_at,
            next_event: stored.next_event,
            locked: stored.locked,
            marks: Default::default(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Frame {
    signal: Bytes<FRAME_BYTES>,
    lines: usize,
    hz: Hz,
}
store!(struct frame::Frame as Frame { signal, lines, hz });

#[derive(Serialize, Deserialize)]
pub(crate) struct Ear {
    pulses: Vec<(u64, u64)>,
    fed_until: u64,
}
store!(struct cassette::Ear as Ear { pulses, fed_until });

#[derive(Serialize, Deserialize)]
pub(crate) struct MicEdge {
    at: u64,
    high: bool,
}
store!(struct cassette::MicEdge as MicEdge { at, high });

#[derive(Serialize, Deserialize)]
pub(crate) struct Usage {
    stray: BTreeSet<u16>,
    wants_high_ram: bool,
    #[serde(default)]
    high_stray: BTreeSet<u16>,
    #[serde(default)]
    writes_top_mirror: bool,
    rom_fonts: u16,
    port_reads: u64,
    #[serde(default)]
    unanswered_reads: BTreeSet<u8>,
    #[serde(default)]
    unanswered_writes: BTreeSet<u8>,
    rom_entries: BTreeSet<u16>,
    recent_entries: [u16; 32],
}
store!(struct usage::Usage as Usage {
    stray, wants_high_ram, high_stray, writes_top_mirror,
    rom_fonts, port_reads, rom_entries, recent_entries,
    unanswered_reads, unanswered_writes,
});

/// The AY's registers, and the level last heard from the MIC socket.
#[derive(Serialize, Deserialize)]
pub(super) struct Speaker {
    pub registers: [u8; 16],
    pub selected: u8,
    pub low: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Printer {
    #[serde(with = "serde_bytes")]
    paper: Vec<u8>,
    row: Option<Vec<bool>>,
    paper_at: Option<u64>,
    stylus: bool,
    latches: u8,
}
store!(struct printer::Printer as Printer { paper, row, paper_at, stylus, latches });
