//! The ZXpand: 32K of RAM in one of two places, a joystick socket, an EEPROM and an SD card, all
//! worked through a microcontroller with a buffer.
//!
//! The board holds the open file and the open folder's entries. A command that needs the card itself
//! leaves it busy with a [`CardCommand`], until whoever has the card gives the [`Zxpand::answer`].

use std::collections::VecDeque;
use std::sync::Arc;

use super::joystick::closed;
use super::{Access, AddOn, AddOns, Connector, Device, Stick};
use crate::machine::memory::Claims;
use crate::machine::{Keys, Machine};

/// The low byte of every port but one. In a write, A15 to A13 choose a channel.
const PORT: u8 = 0x07;
const STATUS_PORT: u8 = 0x17;
const BUSY: u8 = 0x80;
pub const BUFFER_SIZE: usize = 512;
pub const EEPROM_SIZE: usize = 256;
/// The board keeps its own settings in the EEPROM's first bytes.
const EEPROM_RESERVED: u8 = 5;
/// The largest file that can be opened or written.
pub const MAX_FILE_BYTES: usize = 4 << 20;
/// The answer of a ZXpand+ to the question of what it is.
const KIND: u8 = 5;
/// Where the keys 0, 7, 6, 5 and 8 are in the ROM's table of keys.
const STICK_KEYS: [(Stick, u8); 5] = [
    (Stick::Fire, 19),
    (Stick::Up, 22),
    (Stick::Down, 23),
    (Stick::Left, 18),
    (Stick::Right, 21),
];

/// How a command went: 40h, plus FatFs's number for any error.
pub mod result {
    pub const NO_MORE_ENTRIES: u8 = 0x3F;
    pub const OK: u8 = 0x40;
    pub const NO_FILE: u8 = 0x44;
    pub const NO_PATH: u8 = 0x45;
    pub const INVALID_NAME: u8 = 0x46;
    pub const DENIED: u8 = 0x47;
    pub const EXISTS: u8 = 0x48;
    pub const NOT_OPEN: u8 = 0x49;
    pub const UNKNOWN_COMMAND: u8 = 0x4A;
}

/// What the board wants done with the text in its buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardCommand {
    OpenFolder,
    /// With `true`, a name's defaults are the ZX80's.
    OpenToRead(bool),
    OpenToWrite(bool),
    OpenMenu(bool),
    Rename,
    Delete,
    /// The text of a CONFIG statement.
    Configure,
    /// The text of a ZXPAND statement.
    Statement,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OpenFile {
    /// Shared, so that keeping a moment of the machine does not copy it.
    pub bytes: Arc<Vec<u8>>,
    pub position: usize,
    /// The path that it gets when it is closed, if it is being written.
    pub path: Option<String>,
}

/// An entry of a folder, as the buffer gives it to the first board's programs and to the ZXpand+'s.
pub type Entry = (Vec<u8>, Vec<u8>);

#[derive(Clone, PartialEq, Eq)]
pub struct Zxpand {
    pub buffer: Box<[u8; BUFFER_SIZE]>,
    pub write_index: usize,
    /// The byte that the next read gives.
    pub latch: u8,
    /// The byte of the buffer that follows it, if the last command had data to give.
    pub read_index: Option<usize>,
    /// Whether there is RAM at 2000h-9FFFh, and at 4000h-BFFFh. A board that is fitted unasked has
    /// neither until a program chooses.
    pub has_low_ram: bool,
    pub has_high_ram: bool,
    /// None until the host has been asked what it holds.
    pub eeprom: Option<Box<[u8; EEPROM_SIZE]>>,
    pub is_eeprom_changed: bool,
    pub command: Option<CardCommand>,
    pub file: Option<OpenFile>,
    /// A file that has been written and closed, and is still to be put on the card.
    pub closed: Option<OpenFile>,
    pub entries: VecDeque<Entry>,
}

impl Zxpand {
    pub fn new(add_ons: &AddOns) -> Self {
        Self {
            buffer: Box::new([0; BUFFER_SIZE]),
            write_index: 0,
            latch: result::OK,
            read_index: None,
            has_low_ram: add_ons.zxpand,
            has_high_ram: false,
            eeprom: None,
            is_eeprom_changed: false,
            command: None,
            file: None,
            closed: None,
            entries: VecDeque::new(),
        }
    }

    /// Ends a command. Reads give `result`, and then the buffer.
    pub fn answer(&mut self, result: u8) {
        (self.command, self.latch, self.read_index) = (None, result, Some(0));
    }

    /// Puts `bytes` at the start of the buffer.
    pub fn fill(&mut self, bytes: &[u8]) {
        (self.buffer.iter_mut().zip(bytes)).for_each(|(place, &byte)| *place = byte);
    }

    /// A read of the data port.
    pub fn read(&mut self) -> u8 {
        let byte = self.latch;
        if let Some(index) = self.read_index.map(|index| index % BUFFER_SIZE) {
            (self.latch, self.read_index) = (self.buffer[index], Some(index + 1));
        }
        byte
    }

    /// Moves up to `count` bytes of the open file into the buffer.
    pub fn read_file(&mut self, count: usize) -> u8 {
        let Some(file) = &mut self.file else {
            return result::NOT_OPEN;
        };
        let rest = file.bytes.get(file.position..).unwrap_or_default();
        let count = count.min(rest.len());
        self.buffer[..count].copy_from_slice(&rest[..count]);
        file.position += count;
        result::OK
    }

    fn write_file(&mut self, count: usize) -> u8 {
        let Some(file) = &mut self.file else {
            return result::NOT_OPEN;
        };
        let end = file.position.saturating_add(count);
        if file.path.is_none() || end > MAX_FILE_BYTES {
            return result::DENIED;
        }
        let bytes = Arc::make_mut(&mut file.bytes);
        bytes.resize(end.max(bytes.len()), 0);
        bytes[file.position..end].copy_from_slice(&self.buffer[..count]);
        file.position = end;
        result::OK
    }

    fn on_file_command(&mut self, value: u8) {
        let is_zx80 = value & 2 != 0;
        match value & !2 {
            0x00 => self.ask(CardCommand::OpenToRead(is_zx80)),
            0x01 => self.ask(CardCommand::OpenToWrite(is_zx80)),
            0x80 => {
                let written = self.file.take().filter(|file| file.path.is_some());
                self.closed = written.or(self.closed.take());
                self.answer(result::OK);
            }
            0xB0 => self.ask(CardCommand::OpenMenu(is_zx80)),
            0xD0 => {
                let offset = u32::from_le_bytes(std::array::from_fn(|index| self.buffer[index]));
                let sought = self
                    .file
                    .as_mut()
                    .map(|file| file.position = offset as usize);
                self.answer(sought.map_or(result::NOT_OPEN, |()| result::OK));
            }
            0xE0 => self.ask(CardCommand::Rename),
            0xF0 => self.ask(CardCommand::Delete),
            _ => self.answer(result::UNKNOWN_COMMAND),
        }
    }

    fn next_entry(&mut self, is_first_board: bool) -> u8 {
        let Some((first_board, plus)) = self.entries.pop_front() else {
            return result::NO_MORE_ENTRIES;
        };
        self.fill(if is_first_board { &first_board } else { &plus });
        result::OK
    }

    fn on_control(&mut self, value: u8, connector: &mut Connector) {
        use Stick::{Down, Fire, Left, Right, Up};
        let keys = connector.keys;
        match value {
            0x00 => self.ask(CardCommand::Configure),
            0x01 => self.ask(CardCommand::Statement),
            0x1D => self.latch = KIND,
            0x55 => self.latch = 0x0F,
            0xAA => self.latch = 0xF0,
            0xA0 => self.latch = joystick(keys),
            0xA1 => {
                let key = STICK_KEYS.iter().find(|key| keys.contains(key.0));
                self.latch = key.map_or(0xFF, |key| key.1);
            }
            0xA2 => self.latch = closed(keys, [Right, Left, Down, Up, Fire]),
            0xAE | 0xBE => self.use_eeprom(value == 0xBE),
            0xAF => self.latch = 1,
            0xB2 | 0xB3 => {
                (self.has_low_ram, self.has_high_ram) = (value == 0xB2, value == 0xB3);
                connector.has_moved_memory = true;
            }
            // Nothing ever arrives at the serial port.
            0xC2 | 0xC3 | 0xC5 | 0xC7 => self.latch = 0,
            _ => {}
        }
    }

    /// The buffer holds an offset, a count, and then the bytes.
    fn use_eeprom(&mut self, is_write: bool) {
        let eeprom = self.eeprom.get_or_insert_with(blank_eeprom);
        let start = self.buffer[0].wrapping_add(EEPROM_RESERVED);
        for index in 0..self.buffer[1] {
            let cell = &mut eeprom[usize::from(start.wrapping_add(index))];
            let byte = &mut self.buffer[2 + usize::from(index)];
            if is_write {
                self.is_eeprom_changed |= std::mem::replace(cell, *byte) != *byte;
            } else {
                *byte = *cell;
            }
        }
        self.answer(result::OK);
    }

    fn ask(&mut self, command: CardCommand) {
        (self.command, self.latch) = (Some(command), BUSY);
    }
}

/// An EEPROM that has never been written.
pub fn blank_eeprom() -> Box<[u8; EEPROM_SIZE]> {
    Box::new([0xFF; EEPROM_SIZE])
}

/// The joystick in bits 7 to 3, low when pressed. Bit 0 says that there is a card.
pub fn joystick(keys: Keys) -> u8 {
    use Stick::{Down, Fire, Left, Right, Up};
    !closed(keys, [Fire, Right, Left, Down, Up]) << 3 | 1
}

/// The bytes that a command is to move, where 0 stands for 256.
pub fn count(value: u8) -> usize {
    usize::from(value.wrapping_sub(1)) + 1
}

impl Device for Zxpand {
    /// The Sweet Talker has this port too, but its writes fall in the first two channels.
    fn addressed_by(&self, access: Access) -> Option<AddOn> {
        matches!(access, Access::Output(port @ 0x4000..) if port & 0x1FFF == u16::from(PORT))
            .then_some(AddOn::Zxpand)
    }

    fn claim(&self, _: &AddOns, claims: &mut Claims) {
        if self.has_low_ram {
            claims.add_ram(0x2000..=0x9FFF);
        }
        if self.has_high_ram {
            claims.add_ram(0x4000..=0xBFFF);
        }
    }

    fn input(&mut self, port: u16, connector: &mut Connector) -> Option<u8> {
        match port as u8 {
            _ if !connector.add_ons.zxpand => None,
            PORT => Some(self.read()),
            STATUS_PORT => Some(if self.command.is_some() { BUSY } else { 0 }),
            _ => None,
        }
    }

    fn output(&mut self, port: u16, value: u8, connector: &mut Connector) -> bool {
        if port as u8 != PORT || !connector.add_ons.zxpand {
            return false;
        }
        self.read_index = None;
        match (port >> 13, value) {
            (0, 0 | 42) => (self.latch, self.read_index) = (self.buffer[0], Some(1)),
            (0, _) => self.write_index = 0,
            (1, _) => {}
            (2, _) => {
                let index = self.write_index % BUFFER_SIZE;
                (self.buffer[index], self.write_index) = (value, index + 1);
            }
            (3, 0) => self.ask(CardCommand::OpenFolder),
            (3, _) => {
                let result = self.next_entry(value == 0xFF);
                self.answer(result);
            }
            (4, _) => self.on_file_command(value),
            (5, _) => {
                let result = self.read_file(count(value));
                self.answer(result);
            }
            (6, _) => {
                let result = self.write_file(count(value));
                self.answer(result);
            }
            _ => self.on_control(value, connector),
        }
        true
    }
}

impl Machine {
    pub(crate) fn zxpand(&mut self) -> &mut Zxpand {
        &mut self.board.devices.zxpand
    }

    /// Says where the ZXpand's RAM is.
    pub(crate) fn set_zxpand_ram(&mut self, has_low_ram: bool, has_high_ram: bool) {
        let zxpand = self.zxpand();
        (zxpand.has_low_ram, zxpand.has_high_ram) = (has_low_ram, has_high_ram);
        self.board.wire_zxpand_ram();
    }

    /// Changes a byte of the ROM, as the ZXpand's overlay does.
    pub(crate) fn overlay(&mut self, address: u16, value: u8) {
        self.board.memory.bytes_mut()[usize::from(address)] = value;
        self.board.wire();
    }
}
