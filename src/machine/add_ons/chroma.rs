//! Chroma 81 and 80: colour for each line of each character, or for each place in the display file, from
//! 16K of RAM at C000h. One port sets the mode and the border.

use super::{Access, AddOn, AddOns, Connector, Device};
use crate::machine::frame::WHITE;
use crate::machine::memory::Claims;
use crate::machine::video::Source;
use crate::machine::{Machine, Model};

/// All sixteen bits are decoded.
pub const PORT: u16 = 0x7FEF;
pub const COLOUR_RAM: u16 = 0xC000;
/// In a read this bit is low if there is colour; in a write it turns colour on.
const COLOUR: u8 = 0x20;
const BY_ADDRESS: u8 = 0x10;
const BORDER: u8 = 0x0F;
/// What a read of the Chroma 80 gives: bit 6 low and bit 1 high, unlike the ZX80's idle bus.
const CHROMA_80_PRESENT: u8 = 0x02;

#[derive(Clone, PartialEq, Eq)]
pub struct Chroma {
    /// It is the kind for the ZX80's board.
    is_80: bool,
    /// The last write to the port.
    pub mode: u8,
}

/// Where a character's colours are found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colouring {
    ByCode,
    ByAddress,
}

impl Chroma {
    pub fn new(model: Model) -> Self {
        let is_80 = !model.has_ula();
        Self { is_80, mode: 0 }
    }

    /// None while colour is off.
    #[inline(always)]
    pub fn colouring(&self) -> Option<Colouring> {
        (self.mode & COLOUR != 0).then_some(match self.mode & BY_ADDRESS {
            0 => Colouring::ByCode,
            _ => Colouring::ByAddress,
        })
    }
}

impl Device for Chroma {
    fn addressed_by(&self, access: Access) -> Option<AddOn> {
        matches!(access, Access::Input(PORT) | Access::Output(PORT)).then_some(AddOn::Chroma)
    }

    fn claim(&self, add_ons: &AddOns, claims: &mut Claims) {
        if add_ons.chroma {
            claims.add_ram(COLOUR_RAM..=0xFFFF);
        }
    }

    fn input(&mut self, port: u16, connector: &mut Connector) -> Option<u8> {
        let present = if self.is_80 {
            CHROMA_80_PRESENT
        } else {
            !COLOUR
        };
        (port == PORT && connector.add_ons.chroma).then_some(present)
    }

    fn output(&mut self, port: u16, value: u8, connector: &mut Connector) -> bool {
        let is_ours = port == PORT && connector.add_ons.chroma;
        if is_ours {
            self.mode = value;
            let border = self.colouring().map_or(WHITE, |_| value & BORDER);
            connector.television.set_background(connector.now, border);
        }
        is_ours
    }

    /// The Chroma 80 has 128 characters wherever I points into its RAM.
    #[inline(always)]
    fn patterns(&mut self, refresh: u16, add_ons: &mut AddOns) -> Option<Source> {
        (refresh >= COLOUR_RAM && self.is_80 && add_ons.chroma)
            .then_some(Source::Font(refresh & 0xFC00, true))
    }
}

impl Machine {
    /// Fits a Chroma, and has it colour each line of each of the 128 characters from `table`.
    pub(crate) fn colour_characters(&mut self, table: &[u8], border: u8) {
        self.fit(AddOn::Chroma);
        self.poke_all(COLOUR_RAM, table);
        (self.board).add_on_output(self.now, PORT, COLOUR | border & BORDER);
    }
}
