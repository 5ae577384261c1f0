//! The bus of one instruction in a burst. For a known opcode, nearly all of it is constants.

use crate::machine::TStates;
use crate::machine::board::Board;
use crate::z80::Bus;

/// The first T-state from `start` on that is among `samples`, which run up to `now`.
#[inline(always)]
pub(super) fn first_sample(start: TStates, now: TStates, samples: u32) -> Option<TStates> {
    let into_pulse = now.saturating_sub(start).min(31);
    let ago = (samples & ((1 << into_pulse) - 1)).checked_ilog2()?;
    Some(now - 1 - u64::from(ago))
}

pub(super) struct FastBus<'a> {
    pub board: &'a mut Board,
    /// When the instruction started.
    start: TStates,
    /// It takes the time to read through mirrors and to lose writes to the ROM, and does not decline them.
    allows_mirrors: bool,
    /// T-states so far.
    pub elapsed: TStates,
    /// Bit n is set if the instruction sampled WAIT n T-states before its last so far.
    pub samples: u32,
    /// No instruction reads memory after writing it, so these wait until it is known to be plain.
    writes: [Option<(u16, u8)>; 2],
    /// The instruction needs the reference bus, and must be left undone.
    pub is_declined: bool,
    /// Something has happened after which the burst cannot go on.
    pub is_last: bool,
}

impl<'a> FastBus<'a> {
    #[inline(always)]
    pub fn new(board: &'a mut Board, start: TStates, allows_mirrors: bool) -> Self {
        Self {
            board,
            start,
            allows_mirrors,
            elapsed: 0,
            samples: 0,
            writes: [None; 2],
            is_declined: false,
            is_last: false,
        }
    }

    #[inline(always)]
    pub fn finish_writes(&mut self) {
        let ([first, last], bytes) = (self.writes, self.board.memory.bytes_mut());
        if let Some((address, value)) = first {
            bytes[usize::from(address)] = value;
        }
        if let Some((address, value)) = last {
            bytes[usize::from(address)] = value;
        }
    }

    /// Memory cycles sample WAIT in their second T-state.
    #[inline(always)]
    fn memory_cycle(&mut self, tstates: u32) {
        self.idle(tstates);
        self.samples |= 1 << (tstates - 2);
    }

    /// Goes on after a port cycle. The burst ends if NMIs or a ZX80's sync have been started.
    #[inline(always)]
    fn resume(&mut self, now: TStates) {
        (self.elapsed, self.samples) = (now - self.start, 0);
        self.is_last |= self.board.sync.nmi_generator() || self.board.sync.counts_fetches();
    }
}

impl Bus for FastBus<'_> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.memory_cycle(4);
        self.board.memory.bytes()[usize::from(address)]
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.memory_cycle(3);
        if self.allows_mirrors {
            return self.board.memory.read(address);
        }
        self.is_declined |= self.board.address_flags.is_mirror(address);
        self.board.memory.bytes()[usize::from(address)]
    }

    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        self.memory_cycle(3);
        self.board.memory.bytes()[usize::from(address)]
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.memory_cycle(3);
        if self.allows_mirrors && self.board.address_flags.is_plain_rom(address) {
            return;
        }
        self.is_declined |= !self.board.address_flags.is_plain_ram(address);
        self.writes = [self.writes[1], Some((address, value))];
    }

    #[inline(always)]
    fn idle(&mut self, tstates: u32) {
        self.elapsed += TStates::from(tstates);
        self.samples <<= tstates;
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        if self.board.sync.nmi_generator() {
            // The sync logic then takes no notice. WAIT is sampled in the third T-state.
            let value = self.board.quiet_input(port);
            self.idle(1);
            self.memory_cycle(3);
            self.is_declined |= value.is_none();
            self.board.usage.port_reads += u64::from(value.is_some());
            return value.unwrap_or_default();
        }
        let (value, end) = self.board.input(self.start + self.elapsed, port);
        self.resume(end);
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        if self.board.sync.nmi_generator() {
            self.is_declined = true;
        } else {
            let end = self.board.output(self.start + self.elapsed, port, value);
            self.resume(end);
        }
    }

    fn acknowledge(&mut self, _refresh: u16) -> u8 {
        unreachable!("a burst answers no maskable interrupt")
    }

    #[inline(always)]
    fn end_burst(&mut self) {
        self.is_last = true;
    }

    #[inline(always)]
    fn transfer(&mut self, from: u16, to: u16) {
        self.is_declined |= self.board.usage.is_new_entry(from, to);
    }
}
