//! The edge connector. Each add-on has a file here, and meets the board only through [`Device`].
//!
//! To add one: give it a field in [`AddOns`] and a name in [`AddOn`], implement [`Device`] for its
//! state, list that in [`Devices`] and `each_device!`, and store it in `machine::stored`.

pub(super) mod ay;
pub(super) mod chroma;
pub(super) mod extra_rom;
mod fitted;
pub(super) mod graphics;
mod high_ram;
mod joystick;
pub(super) mod low_ram;
mod pattern_board;
pub(super) mod printer;
mod qs_characters;
pub(crate) mod zxpand;

pub use self::fitted::{AddOn, AddOns, LowRam, SoundBoard, Standby};
pub use self::joystick::Stick;
use super::board::Board;
use super::memory::{Claims, Memory};
use super::model::Ram;
use super::sound::SoundLog;
use super::television::Television;
use super::video::Source;
use super::{Keys, Spec, TStates};

/// An add-on's hooks. They are called whether or not it is fitted, which [`AddOns`] says.
#[allow(unused_variables, reason = "by default a hook does nothing")]
trait Device {
    /// The add-on that a program must be meaning to use, if it makes this access.
    fn addressed_by(&self, access: Access) -> Option<AddOn> {
        None
    }

    /// `add_on` has just been fitted to a running machine.
    fn plug_in(&mut self, add_on: AddOn, connector: &mut Connector) {}

    /// Says where it has RAM, and which addresses' writes it must see.
    fn claim(&self, add_ons: &AddOns, claims: &mut Claims) {}

    /// The byte that it puts on the bus for a read of a port with A0 high.
    fn input(&mut self, port: u16, connector: &mut Connector) -> Option<u8> {
        None
    }

    /// A write to a port whose low byte is under FDh. Returns whether the port is its own.
    fn output(&mut self, port: u16, value: u8, connector: &mut Connector) -> bool {
        false
    }

    /// A write to ROM, a mirror or an address that some add-on watches. Returns whether the address
    /// is its own. Any RAM there takes the byte too.
    fn write(&mut self, address: u16, value: u8, connector: &mut Connector) -> bool {
        false
    }

    /// Its answer to the pattern fetch of a row of characters. `refresh` is I:R, out of any mirror.
    /// A replay asks only once for each page, so within a page the answer must be of one kind.
    #[inline(always)]
    fn patterns(&mut self, refresh: u16, add_ons: &mut AddOns) -> Option<Source> {
        None
    }
}

/// A bus cycle that may show what hardware a program expects.
#[derive(Clone, Copy)]
enum Access {
    Input(u16),
    Output(u16),
    Write { address: u16, is_ram: bool },
}

/// What an add-on can reach during a bus cycle.
struct Connector<'a> {
    now: TStates,
    add_ons: &'a AddOns,
    keys: Keys,
    memory: &'a mut Memory,
    television: &'a mut Television,
    sounds: &'a mut SoundLog,
    /// Set by a port write that has changed what the add-on claims.
    has_moved_memory: bool,
}

/// The state of every add-on.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Devices {
    pub chroma: chroma::Chroma,
    pub ay: ay::Ay,
    pub printer: printer::Printer,
    joysticks: joystick::Joysticks,
    pub zxpand: zxpand::Zxpand,
    pub extra_rom: extra_rom::ExtraRom,
    pub low_ram: low_ram::LowRamBoard,
    qs_characters: qs_characters::QsCharacters,
    high_ram: high_ram::HighRam,
    pattern_board: pattern_board::PatternBoard,
}

/// Evaluates `$hook`, an `Option`, for one device after another, up to the first that gives `Some`.
/// Where two decode the same port, the earlier answers.
macro_rules! each_device {
    ($devices:expr, |$device:ident| $hook:expr) => {
        each_device!($devices, $device, $hook; extra_rom chroma ay printer joysticks zxpand low_ram qs_characters high_ram pattern_board)
    };
    ($devices:expr, $device:ident, $hook:expr; $($field:ident)*) => {
        'answer: {
            $(
                let $device = &mut $devices.$field;
                if let Some(answer) = $hook {
                    break 'answer Some(answer);
                }
            )*
            None
        }
    };
}

impl Devices {
    pub fn new(spec: &Spec) -> Self {
        let add_ons = &spec.add_ons;
        Self {
            chroma: chroma::Chroma::new(spec.model),
            ay: Default::default(),
            printer: Default::default(),
            joysticks: joystick::Joysticks,
            zxpand: zxpand::Zxpand::new(add_ons),
            extra_rom: Default::default(),
            low_ram: low_ram::LowRamBoard::new(add_ons),
            qs_characters: qs_characters::QsCharacters,
            high_ram: high_ram::HighRam,
            pattern_board: pattern_board::PatternBoard,
        }
    }

    /// What the add-ons do to the memory map.
    pub fn claims(&mut self, add_ons: &AddOns) -> Claims {
        let mut claims = Claims::default();
        each_device!(self, |device| {
            device.claim(add_ons, &mut claims);
            None::<()>
        });
        claims
    }

    /// What answers the pattern fetch in place of the machine's own memory, if anything does.
    #[inline(always)]
    pub fn patterns(&mut self, refresh: u16, add_ons: &mut AddOns) -> Option<Source> {
        each_device!(self, |device| device.patterns(refresh, add_ons))
    }
}

impl Board {
    /// A read of a port that is not the keyboard's, if an add-on answers it.
    #[cold]
    pub(super) fn add_on_input(&mut self, now: TStates, port: u16) -> Option<u8> {
        let (devices, connector) = &mut self.access(now, Access::Input(port));
        let answer = each_device!(devices, |device| device.input(port, connector));
        if answer.is_none() {
            self.usage.unanswered_reads.insert(port as u8);
        }
        answer
    }

    /// A write to a port that is not one of the display's three.
    #[cold]
    pub(super) fn add_on_output(&mut self, now: TStates, port: u16, value: u8) {
        let (devices, connector) = &mut self.access(now, Access::Output(port));
        let taken = each_device!(devices, |device| device
            .output(port, value, connector)
            .then_some(()));
        if connector.has_moved_memory {
            self.wire_zxpand_ram();
        }
        // A write to 0007h comes before the one that fits a ZXpand.
        if taken.is_none() && port != 0x0007 {
            self.usage.unanswered_writes.insert(port as u8);
        }
    }

    /// A write outside the plain RAM, ending at about T-state `now`.
    #[cold]
    #[inline(never)]
    pub(super) fn write_elsewhere(&mut self, now: TStates, address: u16, value: u8) {
        let flags = &self.address_flags;
        if flags.is_write_stop(address) || flags.is_write_stop(self.memory.home(address)) {
            self.stopped_write = Some(address);
            if flags.is_stopped_ram(address) {
                return self.memory.write(address, value);
            }
        }
        let is_ram = self.memory.is_ram(address);
        let (devices, connector) = &mut self.access(now, Access::Write { address, is_ram });
        let taken = each_device!(devices, |device| device
            .write(address, value, connector)
            .then_some(()));
        if taken.is_none() && self.memory.home(address) != address {
            self.usage.note_mirror_write(address);
        }
        self.memory.write(address, value);
    }

    /// Starts a bus cycle. If it is for an add-on that has been put on standby, that is switched on
    /// in time to answer.
    #[inline(always)]
    fn access(&mut self, now: TStates, access: Access) -> (&mut Devices, Connector<'_>) {
        if let Some(add_on) = each_device!(self.devices, |device| device.addressed_by(access))
            && self.spec.add_ons.standby.contains(add_on)
        {
            self.fit(now, add_on);
        }
        self.connector(now)
    }

    /// Fits an add-on to a running machine, unless its place is taken.
    pub(super) fn fit(&mut self, now: TStates, add_on: AddOn) {
        if add_on == AddOn::HighRam && self.spec.ram == Ram::K16 {
            (self.spec.ram, self.spec.add_ons.m1not) = (Ram::K32, true);
            self.wire();
        } else if self.spec.add_ons.fit(add_on) {
            let (devices, connector) = &mut self.connector(now);
            each_device!(devices, |device| {
                device.plug_in(add_on, connector);
                None::<()>
            });
            self.wire();
        }
    }

    /// Either of the ZXpand's maps has RAM at 8000h. It comes with M1NOT, as the RAM on standby
    /// there would have.
    fn wire_zxpand_ram(&mut self) {
        let Spec { ram, add_ons, .. } = &mut self.spec;
        add_ons.m1not |= *ram <= Ram::K16 && add_ons.standby.contains(AddOn::HighRam);
        self.wire();
    }

    #[inline(always)]
    fn connector(&mut self, now: TStates) -> (&mut Devices, Connector<'_>) {
        let connector = Connector {
            now,
            add_ons: &self.spec.add_ons,
            keys: self.keys,
            memory: &mut self.memory,
            television: &mut self.sync.television,
            sounds: &mut self.sounds,
            has_moved_memory: false,
        };
        (&mut self.devices, connector)
    }
}
