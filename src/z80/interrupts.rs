//! Answering NMI and INT.

use super::alu::PARITY;
use super::registers::Aftermath;
use super::{Bus, Z80};

const NMI_HANDLER: u16 = 0x0066;
const MODE_1_HANDLER: u16 = 0x0038;

impl Z80 {
    /// Whether a latched NMI would be answered now.
    #[inline(always)]
    pub(crate) fn heeds_nmi(&self) -> bool {
        !matches!(self.aftermath, Aftermath::Prefix(_))
    }

    /// Whether a low INT pin would be answered now.
    #[inline(always)]
    pub(crate) fn heeds_int(&self) -> bool {
        self.iff1 && matches!(self.aftermath, Aftermath::None | Aftermath::CopiedIff)
    }

    /// 11 T: a fetch whose byte is ignored, then a call.
    #[inline(always)]
    pub(crate) fn accept_nmi(&mut self, bus: &mut impl Bus) {
        self.interrupt();
        self.m1(bus);
        self.push(bus, self.pc);
        self.jump(NMI_HANDLER);
    }

    /// 13 T, or 19 in mode 2. In mode 0 the byte on the bus is run if it is a RST, which is all that
    /// an undriven bus of ones can give; any other is taken for a NOP.
    #[inline(always)]
    pub(crate) fn accept_int(&mut self, bus: &mut impl Bus) {
        if self.aftermath == Aftermath::CopiedIff {
            self.f &= !PARITY;
        }
        self.interrupt();
        self.iff2 = false;
        let vector = bus.acknowledge(self.refresh_address());
        self.fetches = self.fetches.wrapping_add(1);
        if self.im == 0 && vector & 0xC7 != 0xC7 {
            return;
        }
        self.push(bus, self.pc);
        let handler = match self.im {
            0 => u16::from(vector & 0x38),
            1 => MODE_1_HANDLER,
            _ => Self::read_word(bus, u16::from_be_bytes([self.i, vector])),
        };
        self.jump(handler);
    }

    #[inline(always)]
    fn interrupt(&mut self) {
        self.iff1 = false;
        self.halted = false;
        self.q = 0;
        self.aftermath = Aftermath::None;
    }
}
