//! Everything on the board but the processor, and what its ports do.

use super::TStates;
use super::add_ons::Devices;
use super::address_flags::AddressFlags;
use super::burst::LineCounts;
use super::cache::Cache;
use super::cassette::{Ear, MicEdge};
use super::keyboard::Keys;
use super::memory::Memory;
use super::model::{Hz, Spec};
use super::replay::Passages;
use super::sound::SoundLog;
use super::sync::SyncLogic;
use super::usage::Usage;
use super::video::RomFonts;

/// Port FE: the key columns are low when pressed, and bit 5 is not driven.
const COLUMNS_AND_SPARE: u8 = 0x3F;
const FIFTY_HZ: u8 = 0x40;
const TAPE_PULSE: u8 = 0x80;
/// The display writes to the ports from this one up in every frame, and no add-on heeds them.
pub(super) const DISPLAY_PORTS: u8 = 0xFD;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Board {
    pub spec: Spec,
    pub memory: Memory,
    pub sync: SyncLogic,
    pub keys: Keys,
    pub ear: Ear,
    /// Edges since they were last taken, if anyone is listening.
    pub mic: Option<Vec<MicEdge>>,
    pub usage: Usage,
    pub sounds: SoundLog,
    pub devices: Devices,
    pub address_flags: AddressFlags,
    /// The last write to a write stop, since the run began.
    pub stopped_write: Option<u16>,
    /// These hold only for the present wiring, ROM and address flags.
    pub passages: Cache<Option<Passages>>,
    pub line_counts: Cache<LineCounts>,
    pub rom_fonts: Cache<RomFonts>,
}

impl Board {
    pub fn new(spec: Spec, rom: &[u8]) -> Box<Self> {
        let mut board = Box::new(Self {
            spec,
            memory: Memory::EMPTY,
            sync: SyncLogic::new(&spec),
            keys: Keys::NONE,
            ear: Ear::default(),
            mic: None,
            usage: Usage::default(),
            sounds: SoundLog::default(),
            devices: Devices::new(&spec),
            address_flags: AddressFlags::EMPTY,
            stopped_write: None,
            passages: Cache::default(),
            line_counts: Cache::default(),
            rom_fonts: Cache::default(),
        });
        board.memory.fit_rom(spec.model, rom);
        // Chroma has a RAM pack in it, which can show WRX.
        board.spec.add_ons.wrx |= spec.add_ons.chroma;
        board.wire();
        board
    }

    /// Works out the memory map and the address flags, from the specification and the add-ons.
    pub fn wire(&mut self) {
        (self.passages, self.line_counts, self.rom_fonts) = Default::default();
        let mut claims = self.devices.claims(&self.spec.add_ons);
        self.memory.decode(&self.spec, &mut claims);
        self.address_flags.mark(
            &self.memory,
            &claims.watched,
            self.spec.add_ons.display_from(),
        );
    }

    /// A port read whose cycle starts in T-state `start`: the byte, and when the cycle ends. The port
    /// acts in the cycle's second T-state, and WAIT is sampled in its third.
    #[inline(never)]
    pub fn input(&mut self, start: TStates, port: u16) -> (u8, TStates) {
        let selected = port & 1 == 0;
        if selected {
            self.change_mic(start + 1, |sync| sync.input(start + 1));
        }
        let end = start + 4 + self.sync.wait_states(start + 2);
        if !selected {
            let answer = self.add_on_input(start, port);
            return (answer.unwrap_or(self.spec.model.idle_bus()), end);
        }
        self.usage.port_reads += 1;
        let tape = if self.ear.is_high(end - 1) {
            TAPE_PULSE
        } else {
            0
        };
        (self.keyboard_port(port) | tape, end)
    }

    /// What a read of a port would give, if it is the keyboard's and no tape pulse is on its way.
    #[inline(always)]
    pub fn quiet_input(&self, port: u16) -> Option<u8> {
        (port & 1 == 0 && self.ear.pulses.is_empty()).then(|| self.keyboard_port(port))
    }

    #[inline(always)]
    fn keyboard_port(&self, port: u16) -> u8 {
        let strap = if self.spec.hz == Hz::Fifty {
            FIFTY_HZ
        } else {
            0
        };
        COLUMNS_AND_SPARE & !self.keys.columns(port) | strap
    }

    /// A port write, timed as a read is. Returns when the cycle ends.
    #[inline(never)]
    pub fn output(&mut self, start: TStates, port: u16, value: u8) -> TStates {
        self.change_mic(start + 1, |sync| sync.output(start + 1, port));
        if (port as u8) < DISPLAY_PORTS {
            self.add_on_output(start + 1, port, value);
        }
        start + 4 + self.sync.wait_states(start + 2)
    }

    #[inline(always)]
    fn change_mic(&mut self, at: TStates, change: impl FnOnce(&mut SyncLogic)) {
        let high = self.sync.vsync();
        change(&mut self.sync);
        if self.sync.vsync() != high {
            self.note_mic(at, high);
        }
    }

    /// The MIC socket has gone to this level.
    #[inline(always)]
    pub fn note_mic(&mut self, at: TStates, high: bool) {
        self.sounds.mic(at, high, self.sync.last_interrupt);
        if let Some(edges) = &mut self.mic {
            edges.push(MicEdge { at, high });
        }
    }
}
