//! The logic that makes sync and NMI: the ZX81's ULA, or the ZX80's flip-flops.
//!
//! ```text
//!  ZX81   acknowledge A      A+4: counter 0     H = A+20        H+16          H+207
//!         ____|‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾|_________________|‾‾‾ HSYNC ‾‾‾‾|______________|‾‾‾
//!         NMI and WAIT follow HSYNC while the generator is on.
//!
//!  ZX80   acknowledge        1st M1    2nd M1    3rd M1    4th M1
//!         ____|‾‾‾‾‾‾‾‾‾|______________|‾‾‾‾‾ HSYNC ‾‾‾‾‾‾‾|______   and no line timer.
//! ```
//!
//! VSYNC is a latch that an IN sets and an OUT clears. Nothing is ticked: the counter is the time of
//! its next edge, and whoever needs the present state calls [`SyncLogic::catch_up`] first.

use super::frame::{HSYNC_LENGTH, LINE_T};
use super::model::Spec;
use super::television::Television;
use super::{NEVER, TStates};

/// The count at which HSYNC starts.
const HSYNC_START: TStates = 16;
/// An NMI is answered after the first instruction whose last T-state is later than the edge.
pub(super) const NMI_DELAY: TStates = 2;
/// Opcode fetches from a ZX80's acknowledge to the end of its sync pulse, and in the pulse.
pub(super) const CHAIN_LENGTH: u8 = 4;
const CHAIN_PULSE: u8 = 2;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct SyncLogic {
    pub television: Television,
    pub has_ula: bool,
    /// When the ZX81's HSYNC next starts or ends.
    pub next_edge: TStates,
    pub hsync: bool,
    /// When the latest HSYNC pulse started and ended; the same, until it has ended.
    pub pulse: (TStates, TStates),
    pub vsync: bool,
    pub nmi_generator: bool,
    /// From when the processor answers the NMI edge that it has latched.
    pub nmi_due: TStates,
    pub line_counter: u8,
    /// When either kind of interrupt was last answered.
    pub last_interrupt: TStates,
    /// Opcode fetches until the ZX80's sync pulse ends.
    pub chain: u8,
    /// On the ZX80 the sync level outlasts the VSYNC latch until the next opcode fetch.
    pub lingering: bool,
}

impl SyncLogic {
    pub fn new(spec: &Spec) -> Self {
        let has_ula = spec.model.has_ula();
        Self {
            television: Television::new(spec.hz),
            has_ula,
            next_edge: if has_ula { HSYNC_START } else { NEVER },
            hsync: false,
            pulse: (0, 0),
            vsync: false,
            nmi_generator: false,
            nmi_due: NEVER,
            line_counter: 0,
            last_interrupt: 0,
            chain: 0,
            lingering: false,
        }
    }

    #[inline(always)]
    pub fn line_counter(&self) -> u8 {
        self.line_counter & 7
    }

    pub fn hsync(&self) -> bool {
        self.hsync
    }

    #[inline(always)]
    pub fn vsync(&self) -> bool {
        self.vsync
    }

    #[inline(always)]
    pub fn nmi_generator(&self) -> bool {
        self.nmi_generator
    }

    /// Until when the line counter and the beam's course stay as they are.
    #[inline(always)]
    pub fn steady_until(&self) -> TStates {
        self.next_edge.min(self.television.next_event())
    }

    /// Brings HSYNC, and all that follows from it, up to and including T-state `now`.
    #[inline(always)]
    pub fn catch_up(&mut self, now: TStates) {
        if now >= self.next_edge {
            self.pass_edges(now);
        }
    }

    #[inline(never)]
    fn pass_edges(&mut self, now: TStates) {
        while now >= self.next_edge {
            let edge = self.next_edge;
            let end = self
                .steady_pulses_until()
                .min((now + 1).saturating_sub(HSYNC_LENGTH));
            if edge < end {
                self.pass_steady_pulses((end - edge).div_ceil(LINE_T));
            } else if self.hsync {
                self.end_hsync(edge);
                self.next_edge = edge + LINE_T - HSYNC_LENGTH;
            } else {
                self.start_hsync(edge);
                self.next_edge = edge + HSYNC_LENGTH;
            }
        }
    }

    /// The coming HSYNC pulses that start before this time are steady: they do nothing to the
    /// television but paint.
    #[inline(always)]
    pub fn steady_pulses_until(&self) -> TStates {
        if self.hsync || self.vsync {
            return 0;
        }
        self.television.steady_pulses_until(self.next_edge)
    }

    /// Passes one or more steady pulses whole. This gives what their edges would, for a fraction of the work.
    pub fn pass_steady_pulses(&mut self, count: u64) {
        let (first, last) = (self.next_edge, self.next_edge + (count - 1) * LINE_T);
        self.television.take_steady_pulses(first, last);
        self.pulse = (last, last + HSYNC_LENGTH);
        self.line_counter = self.line_counter.wrapping_add(count as u8);
        if self.nmi_generator {
            self.latch_nmi(first);
        }
        self.next_edge = last + LINE_T;
    }

    /// The wait states of a running processor's cycle that samples WAIT in T-state `now`.
    #[inline(always)]
    pub fn wait_states(&mut self, now: TStates) -> TStates {
        if !self.nmi_generator {
            return 0;
        }
        self.catch_up(now);
        if self.hsync { self.next_edge - now } else { 0 }
    }

    /// The first T-state in which WAIT may be low, if no port is touched.
    #[inline(always)]
    pub fn next_wait(&self) -> TStates {
        match (self.nmi_generator, self.hsync) {
            (false, _) => NEVER,
            (true, false) => self.next_edge,
            (true, true) => self.next_edge - HSYNC_LENGTH,
        }
    }

    /// From when an instruction that ends is followed by an NMI, if no port is touched.
    #[inline(always)]
    pub fn next_nmi(&self) -> TStates {
        let edge = match (self.nmi_generator, self.hsync) {
            (false, _) => return self.nmi_due,
            (true, false) => self.next_edge,
            (true, true) => self.next_edge + LINE_T - HSYNC_LENGTH,
        };
        self.nmi_due.min(edge + NMI_DELAY)
    }

    /// Whether the instruction that ended just before `now` is followed by an NMI, which this clears.
    #[inline(always)]
    pub fn take_nmi(&mut self, now: TStates) -> bool {
        if now < self.next_nmi() {
            return false;
        }
        self.catch_up(now - 1);
        self.clear_nmi(now);
        true
    }

    /// The latched NMI has been answered in T-state `now`.
    #[inline(always)]
    pub fn clear_nmi(&mut self, now: TStates) {
        (self.nmi_due, self.last_interrupt) = (NEVER, now);
    }

    /// An interrupt acknowledge whose IORQ ends just before `now`.
    #[inline(always)]
    pub fn acknowledge(&mut self, now: TStates) {
        self.last_interrupt = now;
        self.catch_up(now - 1);
        if self.hsync {
            self.end_hsync(now);
        }
        if self.has_ula {
            self.next_edge = now + HSYNC_START;
        } else {
            self.chain = CHAIN_LENGTH;
        }
    }

    /// Whether the ZX80's flip-flops have anything to do at the next opcode fetch.
    #[inline(always)]
    pub fn counts_fetches(&self) -> bool {
        self.chain != 0 || self.lingering
    }

    /// An opcode fetch starts in T-state `now`.
    pub fn count_fetch(&mut self, now: TStates) {
        if self.lingering {
            self.change_level(now, |sync| sync.lingering = false);
        }
        if self.chain != 0 {
            self.chain -= 1;
            match self.chain {
                CHAIN_PULSE => self.start_hsync(now),
                0 => self.end_hsync(now),
                _ => {}
            }
        }
    }

    /// An IN from a port with A0 low, in T-state `now`.
    #[inline(always)]
    pub fn input(&mut self, now: TStates) {
        if !self.nmi_generator {
            self.catch_up(now);
            self.line_counter = 0;
            self.change_level(now, |sync| sync.vsync = true);
        }
    }

    /// An OUT to any port, in T-state `now`.
    #[inline(always)]
    pub fn output(&mut self, now: TStates, port: u16) {
        self.catch_up(now);
        self.change_level(now, |sync| {
            sync.lingering |= sync.vsync && !sync.has_ula;
            sync.vsync = false;
        });
        match port & 3 {
            0b10 if self.has_ula && !self.nmi_generator => {
                self.nmi_generator = true;
                if self.hsync {
                    self.latch_nmi(now);
                }
            }
            0b01 => self.nmi_generator = false,
            _ => {}
        }
    }

    #[inline(always)]
    fn start_hsync(&mut self, now: TStates) {
        self.change_level(now, |sync| sync.hsync = true);
        self.pulse = (now, now);
        if !self.vsync {
            self.line_counter = self.line_counter.wrapping_add(1);
        }
        if self.nmi_generator {
            self.latch_nmi(now);
        }
    }

    #[inline(always)]
    fn end_hsync(&mut self, now: TStates) {
        self.change_level(now, |sync| sync.hsync = false);
        self.pulse.1 = now;
    }

    #[inline(always)]
    fn latch_nmi(&mut self, now: TStates) {
        self.nmi_due = self.nmi_due.min(now + NMI_DELAY);
    }

    /// The video output has one sync level, for both kinds of pulse.
    #[inline(always)]
    fn change_level(&mut self, now: TStates, change: impl FnOnce(&mut Self)) {
        let level = |sync: &Self| sync.hsync | sync.vsync | sync.lingering;
        let before = level(self);
        change(self);
        match (before, level(self)) {
            (false, true) => self.television.start_sync(now),
            (true, false) => self.television.end_sync(now),
            _ => {}
        }
    }
}

/// All that decides what the sync logic and the television do next, while no NMI is coming. Times are
/// from some moment, so that one frame's can equal another's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Timing {
    times: [TStates; 8],
    latches: [bool; 4],
    counts: [u8; 2],
}

impl SyncLogic {
    /// Brings the sync logic and the television up to the T-state before `now`.
    #[inline(always)]
    pub fn settle(&mut self, now: TStates) {
        let last = now.saturating_sub(1);
        self.catch_up(last);
        self.television.advance(last);
    }

    #[inline(always)]
    pub fn timing(&self, now: TStates) -> Timing {
        let tv = &self.television;
        // No time is as far from the present as this.
        let from_now = |time: TStates| {
            if time == NEVER {
                1 << 63
            } else {
                time.wrapping_sub(now)
            }
        };
        Timing {
            times: [
                from_now(self.next_edge),
                from_now(tv.sync_since.unwrap_or(NEVER)),
                from_now(tv.vsync_at),
                self.pulse.0.wrapping_sub(now),
                self.pulse.1.wrapping_sub(now),
                tv.origin.wrapping_sub(now),
                tv.last_hsync.wrapping_sub(now),
                tv.next_event.wrapping_sub(now),
            ],
            latches: [self.hsync, self.vsync, self.lingering, tv.locked],
            counts: [self.line_counter, self.chain],
        }
    }

    #[inline(always)]
    pub fn set_timing(&mut self, now: TStates, timing: &Timing) {
        let tv = &mut self.television;
        let [
            next_edge,
            sync_since,
            vsync_at,
            pulse_start,
            pulse_end,
            origin,
            last_hsync,
            next_event,
        ] = timing.times;
        let time = |from_now: TStates| (from_now != 1 << 63).then_some(from_now.wrapping_add(now));
        self.next_edge = time(next_edge).unwrap_or(NEVER);
        tv.sync_since = time(sync_since);
        tv.vsync_at = time(vsync_at).unwrap_or(NEVER);
        self.pulse = (pulse_start.wrapping_add(now), pulse_end.wrapping_add(now));
        tv.origin = origin.wrapping_add(now);
        tv.last_hsync = last_hsync.wrapping_add(now);
        tv.next_event = next_event.wrapping_add(now);
        [self.hsync, self.vsync, self.lingering, tv.locked] = timing.latches;
        [self.line_counter, self.chain] = timing.counts;
    }

    /// Whether a run of this machine could have ended in this state at T-state `now`.
    pub fn is_possible(&self, spec: &Spec, now: TStates) -> bool {
        let is_wired = if self.has_ula {
            let soonest = now.max(HSYNC_LENGTH);
            (soonest..=now + LINE_T).contains(&self.next_edge) && !self.counts_fetches()
        } else {
            self.next_edge == NEVER && !self.nmi_generator && self.chain <= CHAIN_LENGTH
        };
        is_wired
            && self.has_ula == spec.model.has_ula()
            && (self.nmi_due == NEVER || self.nmi_due <= now + NMI_DELAY)
            && self.television.sync_since.is_some() == (self.hsync | self.vsync | self.lingering)
            && self.pulse.0 <= self.pulse.1
            && self.pulse.1.max(self.last_interrupt) <= now
    }
}
