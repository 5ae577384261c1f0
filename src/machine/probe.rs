//! A logic analyser's view of the bus, for debuggers.

use super::TStates;

/// What a machine cycle does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CycleKind {
    /// An opcode fetch.
    Fetch,
    /// An opcode fetch that the ULA turned into a NOP and eight pixels.
    Display,
    /// The fetch of a halted processor.
    Halted,
    /// A memory read.
    Read,
    /// A memory write.
    Write,
    /// A port read.
    Input,
    /// A port write.
    Output,
    /// The acknowledge of a maskable interrupt.
    Acknowledge,
    /// An NMI is accepted. This takes no time: the ignored fetch and the push follow as cycles.
    Nmi,
}

/// One machine cycle. T-states between cycles are the processor's internal ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// What it does.
    pub kind: CycleKind,
    /// Its first T-state.
    pub start: TStates,
    /// The T-state after its last.
    pub end: TStates,
    /// The memory address or port.
    pub address: u16,
    /// The byte read or written.
    pub data: u8,
    /// How many of its T-states were wait states.
    pub waits: TStates,
}

/// Is told of each machine cycle.
pub(super) trait Probe {
    fn cycle(&mut self, cycle: Cycle);

    /// As [`Bus::use_stack`](crate::z80::Bus::use_stack).
    #[inline(always)]
    fn use_stack(&mut self) {}

    /// As [`Bus::transfer`](crate::z80::Bus::transfer).
    #[inline(always)]
    fn transfer(&mut self, _from: u16, _to: u16) {}
}

impl Probe for () {
    #[inline(always)]
    fn cycle(&mut self, _: Cycle) {}
}

impl Probe for Vec<Cycle> {
    #[inline(always)]
    fn cycle(&mut self, cycle: Cycle) {
        self.push(cycle);
    }
}
