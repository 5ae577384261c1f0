//! Giving a running machine more RAM, with nothing lost and nothing done twice.
//!
//! BASIC's areas grow up from 4000h and its stack grows down from the top of RAM, so only the stack
//! has to move. That is done while the ROM has not yet found out that it lacks room. Where it cannot
//! be done, the user is told what memory to start again with.

use super::profile::{LINE_DONE, ROOM_TEST};
use super::ram::{USUAL_RAMTOP, display_fault, has_high_display, passes_usual_ramtop, ram_for};
use super::sysvars::{D_FILE, ERR_SP, RAMTOP, STKEND};
use super::{Error, Notice, Operator, Report, stored};
use crate::basic::{FULL_DISPLAY, Family, Image};
use crate::machine::{AddOns, CLOCK_HZ, RAM_START, Ram};
use crate::stored::Store;

/// What the ZX81's room test keeps free below the stack, at most.
const ROOM_MARGIN: u16 = 36;
/// How far ahead a ZX80 is run after each line, to see whether it will run out of memory.
const LOOK_AHEAD: u64 = 20 * CLOCK_HZ;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Growth {
    /// The machine runs a file, and nobody has stated its RAM.
    pub is_allowed: bool,
    /// The memory that the user has been told to start again with.
    pub offer: Option<Ram>,
    /// Writes past the RAM are harmless: the trial found them so, or the program is gone.
    pub ignores_strays: bool,
    /// The memory has grown. Only the trial asks, so this is not stored.
    pub has_moved_stack: bool,
}

impl Store for Growth {
    type Stored = stored::Growth;

    fn to_stored(&self) -> stored::Growth {
        stored::Growth {
            history: self.is_allowed.then(Vec::new),
            offer: self.offer.to_stored(),
            ignores_strays: self.ignores_strays,
        }
    }

    fn from_stored(stored: stored::Growth) -> Self {
        Self {
            is_allowed: stored.history.is_some(),
            offer: Store::from_stored(stored.offer),
            ignores_strays: stored.ignores_strays,
            has_moved_stack: false,
        }
    }
}

impl Operator {
    /// A ZX81 is about to give report 4. If its room test has failed in a running program, and more
    /// RAM would pass it, the RAM is fitted and the test is made again.
    pub(super) fn on_no_room(&mut self) {
        let (machine, cpu) = (&self.machine, *self.machine.cpu());
        let end = usize::from(machine.peek_word(STKEND)) + usize::from(cpu.bc);
        // The test leaves the shortfall in HL. Other code comes here for sizes that overflow.
        let margin = cpu.hl.wrapping_add(cpu.sp).wrapping_sub(end as u16);
        // With more room, a display file that starts just below 8000h would grow across it.
        let display = usize::from(machine.peek_word(D_FILE));
        let is_safe = !(USUAL_RAMTOP + 1 - FULL_DISPLAY..USUAL_RAMTOP).contains(&display);
        if !(self.growth.is_allowed && self.is_running_a_line() && margin <= ROOM_MARGIN && is_safe)
        {
            return;
        }
        let stack = self.ramtop().saturating_sub(cpu.sp.into());
        let needed = end + usize::from(ROOM_MARGIN) + stack;
        let sizes = [Ram::K16, Ram::K32, Ram::K48];
        let ram = sizes.into_iter().find(|&ram| top_of(ram) > needed);
        if ram.is_some_and(|ram| self.grow(ram, top_of(ram))) {
            self.machine.cpu_mut().pc = ROOM_TEST;
        }
    }

    /// A ZX80 has been given a line. It shows nothing and reads no key until its next prompt, so a
    /// copy can tell whether it will run out of memory, while the stack is still simple to move.
    pub(super) fn look_ahead_for_room(&mut self) {
        let is_small = self.machine.spec().ram < Ram::K16;
        if self.family() == Family::Zx80 && self.growth.is_allowed && is_small {
            let mut ahead = self.unseen_copy();
            ahead.growth.is_allowed = false;
            ahead.stop_typing();
            ahead.run_until_idle(LOOK_AHEAD);
            if ahead.is_out_of_memory() {
                self.fit_ram_pack();
            }
        }
    }

    /// LOAD is about to read `image`, after the launch. `is_users` if the user typed the LOAD.
    pub(super) fn make_room_to_load(&mut self, image: &Image, is_users: bool) {
        if is_users {
            self.growth.is_allowed = self.config.ram.is_none() && !image.states_ram;
            (self.growth.offer, self.growth.ignores_strays) = (None, false);
            self.forget_usage();
        }
        self.make_room(image, ram_for(self.loader.deck().ahead()), is_users);
    }

    /// A ZXpand is about to load `image`. Its owner has at least 16K.
    pub(super) fn make_room_for_card_program(&mut self, image: &Image) {
        let wanted = Ram::holding(image.ram_kb().into()).max(Ram::K16);
        self.make_room(image, wanted, false);
    }

    /// Gives a smaller machine 16K, if it may grow.
    pub(super) fn fit_ram_pack(&mut self) {
        if self.growth.is_allowed && self.machine.spec().ram < Ram::K16 {
            self.grow(Ram::K16, USUAL_RAMTOP);
        }
    }

    fn make_room(&mut self, image: &Image, wanted: Ram, is_users: bool) {
        let is_open = self.config.ram.is_none();
        // A listing's `# ram:` line also holds for the parts that the program loads.
        let is_stated = !(is_users || self.growth.is_allowed)
            && self.loader.launched().is_some_and(|it| it.states_ram);
        let mut ram = self.machine.spec().ram;
        if is_open && !is_stated {
            ram = ram.max(wanted);
        }
        let is_large = self.family() == Family::Zx81 && passes_usual_ramtop(image);
        let ramtop = top_of(ram).min(if is_large { usize::MAX } else { USUAL_RAMTOP });
        let (sp, has_grown) = (self.machine.cpu().sp, ram > self.machine.spec().ram);
        if (has_grown || is_large) && ramtop > self.ramtop() && self.grow(ram, ramtop) {
            (self.loader).move_stack(self.machine.cpu().sp.wrapping_sub(sp));
        }
        let spec = self.machine.spec();
        let mut add_ons = spec.add_ons;
        if is_users && is_open {
            let wanted = self.config.add_ons_for(spec.ram, self.growth.is_allowed);
            (add_ons.wrx, add_ons.standby) = (wanted.wrx, wanted.standby);
        }
        add_ons.m1not &= self.config.add_ons.m1not || !has_high_display(image);
        self.machine.refit(spec.ram, add_ons);
        let (bytes, has) = (image.bytes().len(), spec.ram);
        if ram > has {
            self.offer(ram);
        } else if bytes > has.kb() as usize * 1024 {
            self.notices.warn(Error::TooLittleRam { bytes, ram });
        } else if let Some(fault) = display_fault(image) {
            self.notices.warn(fault);
        }
    }

    /// Names the memory to start again with, if report 4 has come because the RAM could not grow.
    pub(super) fn on_report(&mut self) {
        if self.is_out_of_memory() && self.growth.is_allowed && self.machine.spec().ram < Ram::K16 {
            self.offer(Ram::K16);
        }
    }

    /// Tells the user of a program that has written to RAM that is not there. Those bytes are lost,
    /// or have landed on others, so only a new start can help.
    pub(super) fn review_strays(&mut self) {
        if !self.growth.is_allowed || self.growth.ignores_strays {
            return;
        }
        let usage = self.machine.usage();
        let ram = match (usage.wants_high_ram, usage.wants_ram_pack()) {
            (true, _) => Ram::K32,
            (false, true) => Ram::K16,
            (false, false) => return,
        };
        self.offer(ram);
    }

    /// A reset has ended the program. The writes that follow are the ROM's test of the RAM.
    pub(super) fn on_reset(&mut self) {
        if !self.is_launching() {
            self.review_strays();
            self.growth.ignores_strays = true;
        }
    }

    fn offer(&mut self, ram: Ram) {
        if self.growth.offer < Some(ram) {
            self.growth.offer = Some(ram);
            self.tell(Notice::NeedsRam(ram));
        }
    }

    /// The memory that the program needs, and can have only by starting again.
    #[cfg(feature = "player")]
    pub(crate) fn ram_to_restart_with(&self) -> Option<Ram> {
        self.growth.offer
    }

    pub(crate) fn is_out_of_memory(&self) -> bool {
        (self.report()).is_some_and(|report| report.code == Report::NO_ROOM)
    }

    /// The address above BASIC's stack.
    pub(super) fn ramtop(&self) -> usize {
        match self.family() {
            Family::Zx81 => self.machine.peek_word(RAMTOP).into(),
            Family::Zx80 => top_of(self.machine.spec().ram).min(USUAL_RAMTOP),
        }
    }

    /// Fits at least `ram`, and moves the stack up to end at `ramtop`. Does nothing, and returns
    /// false, if the program has set memory aside or keeps anything in the way.
    fn grow(&mut self, ram: Ram, ramtop: usize) -> bool {
        let (spec, from, sp) = (self.machine.spec(), self.ramtop(), self.machine.cpu().sp);
        let is_usual = from == top_of(spec.ram) || from == USUAL_RAMTOP;
        if !is_usual || from >= ramtop || !(RAM_START.into()..from).contains(&usize::from(sp)) {
            return false;
        }
        let (ram, from, ramtop) = (ram.max(spec.ram), from as u16, ramtop as u16);
        let mut machine = self.machine.clone();
        // A display file that was below 8000h stays there, so M1NOT can do it no harm.
        let m1not = spec.add_ons.m1not || spec.ram <= Ram::K16 && ram > Ram::K16;
        let add_ons = AddOns {
            m1not,
            ..spec.add_ons
        };
        machine.refit(ram, add_ons);
        let meets_colours = add_ons.chroma && u32::from(ramtop) > Ram::K32.top();
        if meets_colours || (from..ramtop).any(|address| machine.peek(address) != 0) {
            return false;
        }
        let rise = ramtop - from;
        machine.poke_all(sp + rise, &self.machine.peek_range(sp..from));
        machine.cpu_mut().sp += rise;
        if self.family() == Family::Zx81 {
            for pointer in [ERR_SP, RAMTOP] {
                let moved = machine.peek_word(pointer).wrapping_add(rise);
                machine.poke_all(pointer, &moved.to_le_bytes());
            }
        }
        (self.machine, self.growth.has_moved_stack) = (machine, true);
        if ram > spec.ram {
            self.tell(Notice::MoreRam(ram));
        }
        true
    }

    /// Whether a ZX81 is running a line, and not editing or listing one.
    fn is_running_a_line(&self) -> bool {
        self.machine.peek_word(self.machine.peek_word(ERR_SP)) == LINE_DONE
    }
}

/// The highest RAMTOP that `ram` allows.
pub(super) fn top_of(ram: Ram) -> usize {
    ram.top().min(0xFFFF) as usize
}
