//! The hi-res boards that have a ROM of their own: G007, Memotech HRG and Quicksilva's.
//!
//! They watch every bus cycle, and two of them change the memory map whenever I does. So a machine
//! that has one takes no shortcuts: the board acts before and after each instruction.

use super::super::board::Board;
use super::super::memory::{Claims, LOW_RAM_START, Memory, PAGE, RAM_START};
use super::super::probe::{Cycle, CycleKind, Probe};
use super::super::{Machine, Z80};

const HALT: u8 = 0x76;
/// The character that shows a pattern as it is, and the one that shows its inverse.
const PLAIN: u8 = 0x00;
const INVERSE: u8 = 0x80;
/// A read of this port gives the Memotech its mode, in the high address byte.
const MEMOTECH_PORT: u8 = 0x5F;
const MEMOTECH_INVERSE: u8 = 3;
const QS_BITMAP: u16 = 0xA000;
const QS_BITMAP_SIZE: u16 = 0x1800;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HiResBoard {
    G007,
    Memotech,
    Quicksilva,
}

impl HiResBoard {
    /// The board that a ROM belongs to, known by its CRC-32.
    pub fn of(rom: &[u8]) -> Option<Self> {
        match crc32fast::hash(rom) {
            0xB640_D740 => Some(Self::G007),
            0xB4F3_FEDC => Some(Self::Memotech),
            0xE0CD_FFA3 => Some(Self::Quicksilva),
            _ => None,
        }
    }

    /// Where its 2K of ROM start.
    fn rom_start(self) -> u16 {
        match self {
            Self::Memotech => 0x2000,
            Self::G007 | Self::Quicksilva => 0x2800,
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Graphics {
    pub board: HiResBoard,
    /// The Memotech's mode, or for the Quicksilva 1. With 0 the picture is the usual one.
    pub mode: u8,
    /// I is odd, so the board's RAM stands in for the start of the ROM.
    pub is_paged_in: bool,
    /// Whichever of the two is not at 0000h-03FFh.
    pub paged_out: Box<[u8; PAGE]>,
    /// How many bytes of this frame's picture have been fetched.
    pub fetched: u16,
    /// What the display fetch that is under way shows.
    pub pixels: Option<u8>,
}

impl Graphics {
    pub(super) fn claim(&self, claims: &mut Claims) {
        let rom = self.board.rom_start();
        claims.add_rom(rom..=rom + 0x7FF);
        match self.board {
            HiResBoard::G007 => claims.add_ram(LOW_RAM_START..=rom - 1),
            HiResBoard::Memotech => {}
            HiResBoard::Quicksilva => {
                claims.add_rom(LOW_RAM_START..=RAM_START - 1);
                claims.add_ram(QS_BITMAP..=QS_BITMAP + QS_BITMAP_SIZE - 1);
            }
        }
    }

    pub(super) fn input(&mut self, port: u16) -> Option<u8> {
        let is_ours = self.board == HiResBoard::Memotech && port as u8 == MEMOTECH_PORT;
        is_ours.then(|| {
            self.mode = (port >> 8) as u8;
            0xFF
        })
    }

    /// The Memotech's RAM takes writes whether or not it is paged in.
    pub(super) fn write(&mut self, address: u16, value: u8, memory: &mut Memory) -> bool {
        let address = usize::from(address);
        let is_ours = self.board == HiResBoard::Memotech && address < PAGE;
        match self.is_paged_in {
            _ if !is_ours => {}
            true => memory.bytes_mut()[address] = value,
            false => self.paged_out[address] = value,
        }
        is_ours
    }

    /// Puts the board's RAM at the start of memory, or the ROM back.
    fn page(&mut self, is_odd: bool, bytes: &mut [u8; 0x10000]) {
        let has_changed = std::mem::replace(&mut self.is_paged_in, is_odd) != is_odd;
        match self.board {
            HiResBoard::Memotech if has_changed => {
                bytes[..PAGE].swap_with_slice(&mut *self.paged_out);
            }
            HiResBoard::G007 if is_odd => {
                bytes.copy_within(0x2000..0x2100, 0x0000);
                bytes.copy_within(0x2200..0x2300, 0x0200);
            }
            HiResBoard::G007 if has_changed => bytes[..PAGE].copy_from_slice(&*self.paged_out),
            _ => {}
        }
    }

    /// The pixels, and the character that shows them, if the board takes over a display fetch of `byte`.
    fn take_over(&mut self, byte: u8, cpu: &Z80, bytes: &[u8; 0x10000]) -> Option<(u8, u8)> {
        match self.board {
            HiResBoard::G007 => self.is_paged_in.then_some((byte, PLAIN)),
            _ if self.mode == 0 => None,
            HiResBoard::Memotech => {
                // The HALTs of the top border, and the one that ends each line, are still obeyed.
                let is_line_end = matches!(cpu.refresh_address() as u8, 0xFF | 0x80);
                let is_border = self.fetched == 0 && byte == HALT;
                if !self.is_paged_in || is_border {
                    return None;
                }
                self.fetched = 1;
                let is_inverse = self.mode == MEMOTECH_INVERSE;
                (!is_line_end).then_some((byte, if is_inverse { INVERSE } else { PLAIN }))
            }
            HiResBoard::Quicksilva => (byte != HALT).then(|| {
                let offset = self.fetched % QS_BITMAP_SIZE;
                self.fetched = offset + 1;
                (bytes[usize::from(QS_BITMAP + offset)], PLAIN)
            }),
        }
    }
}

/// What the board notices of an instruction's cycles, which it passes on.
struct Watcher<'a> {
    probe: &'a mut dyn Probe,
    /// Whether the last access to 2000h-3FFFh was a read.
    is_switched_on: Option<bool>,
    has_output: bool,
}

impl Probe for Watcher<'_> {
    fn cycle(&mut self, cycle: Cycle) {
        let is_switch = (LOW_RAM_START..RAM_START).contains(&cycle.address);
        match cycle.kind {
            CycleKind::Fetch | CycleKind::Read if is_switch => self.is_switched_on = Some(true),
            CycleKind::Write if is_switch => self.is_switched_on = Some(false),
            CycleKind::Output => self.has_output = true,
            _ => {}
        }
        self.probe.cycle(cycle);
    }
}

impl Board {
    /// If the board has pixels for the next fetch, puts a character there for the ULA to find.
    /// Returns the place, and the byte that belongs in it.
    fn offer_pixels(&mut self, cpu: &Z80) -> Option<(usize, u8)> {
        let graphics = self.devices.extra_rom.graphics.as_mut()?;
        if cpu.halted || cpu.pc < self.spec.add_ons.display_from() {
            return None;
        }
        let place = usize::from(self.memory.code_home(cpu.pc));
        let bytes = self.memory.bytes_mut();
        let (pixels, character) = graphics.take_over(bytes[place], cpu, bytes)?;
        graphics.pixels = Some(pixels);
        Some((place, std::mem::replace(&mut bytes[place], character)))
    }
}

impl Machine {
    pub(in crate::machine) fn fit_hi_res_board(&mut self, board: HiResBoard, rom: &[u8]) {
        let bytes = self.board.memory.bytes_mut();
        bytes[usize::from(board.rom_start())..][..rom.len()].copy_from_slice(rom);
        let mut paged_out = Box::new([0; PAGE]);
        if board == HiResBoard::G007 {
            // This page of its ROM takes the place of BASIC's tables, to give statements new forms.
            bytes.copy_within(0x2C00..0x2D00, 0x0C00);
            paged_out.copy_from_slice(&bytes[..PAGE]);
        }
        self.board.devices.extra_rom.graphics = Some(Graphics {
            board,
            mode: 0,
            is_paged_in: false,
            paged_out,
            fetched: 0,
            pixels: None,
        });
        self.board.wire();
    }

    #[inline(always)]
    pub(in crate::machine) fn has_hi_res_board(&self) -> bool {
        self.board.devices.extra_rom.graphics.is_some()
    }

    /// Runs one instruction with the hi-res board acting on it.
    #[cold]
    pub(in crate::machine) fn step_with_graphics(&mut self, probe: &mut dyn Probe) {
        let replaced = self.board.offer_pixels(&self.cpu);
        let mut watcher = Watcher {
            probe,
            is_switched_on: None,
            has_output: false,
        };
        self.step_on_bus(&mut watcher);
        let board = &mut *self.board;
        let bytes = board.memory.bytes_mut();
        if let Some((place, byte)) = replaced {
            bytes[place] = byte;
        }
        let Some(graphics) = &mut board.devices.extra_rom.graphics else {
            return;
        };
        graphics.pixels = None;
        graphics.page(self.cpu.i & 1 != 0, bytes);
        let is_new_frame = match graphics.board {
            HiResBoard::Quicksilva => {
                graphics.mode = watcher.is_switched_on.map_or(graphics.mode, u8::from);
                watcher.has_output
            }
            _ => board.sync.nmi_generator(),
        };
        if is_new_frame {
            graphics.fetched = 0;
        }
    }
}
