//! Making a [`Passage`] from the cycles of the reference bus.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::passage::{Byte, Effect, Passage};
use super::ranges::{joined, overlap};
use super::uses::Uses;
use crate::machine::board::{Board, DISPLAY_PORTS};
use crate::machine::probe::{Cycle, CycleKind, Probe};
use crate::machine::run::FETCH;
use crate::machine::sync::CHAIN_LENGTH;
use crate::machine::{Machine, NEVER, TStates};
use crate::z80::Z80;

/// What the bus tells of one instruction.
#[derive(Default)]
struct Step {
    /// Each cycle, and whether it is part of a push or a pop.
    cycles: Vec<(Cycle, bool)>,
    stack_cycles_left: u8,
    transfer: Option<(u16, u16)>,
}

impl Probe for Step {
    #[inline(always)]
    fn cycle(&mut self, cycle: Cycle) {
        self.cycles.push((cycle, self.stack_cycles_left > 0));
        self.stack_cycles_left = self.stack_cycles_left.saturating_sub(1);
    }

    fn use_stack(&mut self) {
        self.stack_cycles_left = 2;
    }

    fn transfer(&mut self, from: u16, to: u16) {
        self.transfer = Some((from, to));
    }
}

enum Event {
    Read(Byte),
    /// Display fetches of the bytes at these home addresses.
    Characters(Range<usize>),
    Input(u16, u8),
    Effect(TStates, Effect),
}

/// A moment at which the passage can end.
struct End {
    cpu: Z80,
    now: TStates,
    uses: Uses,
    events: usize,
}

pub(super) struct Recorder {
    start: Z80,
    started_at: TStates,
    uses: Uses,
    events: Vec<Event>,
    end: Option<End>,
    step: Step,
    /// How many of the coming opcode fetches a ZX80's flip-flops may count.
    fetches_to_count: u8,
}

impl Recorder {
    pub fn new(machine: &Machine) -> Self {
        Self {
            start: machine.cpu,
            started_at: machine.now,
            uses: Uses::default(),
            events: Vec::with_capacity(128),
            end: None,
            step: Step::default(),
            fetches_to_count: 0,
        }
    }

    /// Passes any run of forced NOPs or halted fetches in one go, short of the last before an
    /// interrupt or `deadline`.
    pub fn skip_nops(&mut self, machine: &mut Machine, deadline: TStates) {
        if self.fetches_to_count > 0 && !machine.board.sync.has_ula {
            return;
        }
        let mut count = machine.nops_before(deadline) - 1;
        if machine.is_at_row() {
            // PC must not wrap round here, as there may be a stop at 0.
            count = machine.draw_row(count.min((u16::MAX - machine.cpu.pc).into()));
            let (address, refresh) = (machine.cpu.pc, machine.cpu.refresh_address());
            self.add_characters(&machine.board, machine.now, address, refresh, count as u16);
        } else if !machine.cpu.halted {
            return;
        }
        if count > 0 {
            machine.cpu.skip_nops(count);
            machine.now += count * FETCH;
        }
    }

    fn add_characters(
        &mut self,
        board: &Board,
        at: TStates,
        address: u16,
        refresh: u16,
        count: u16,
    ) {
        if count > 0 {
            let home = usize::from(board.memory.code_home(address));
            self.events
                .push(Event::Characters(home..home + usize::from(count)));
            self.add_effect(
                at,
                Effect::Draw {
                    address,
                    refresh,
                    count,
                },
            );
        }
    }

    /// Runs one instruction. Returns false if it is one that cannot be replayed.
    pub fn step(&mut self, machine: &mut Machine) -> bool {
        let before = machine.cpu;
        let mut step = std::mem::take(&mut self.step);
        machine.step_exactly(&mut step);
        // INT is wired to a bit of R, and RETN can enable it.
        self.uses.r |= before.iff1 || before.iff2 || machine.cpu.iff1;
        // An instruction that is spread over steps by a run of prefixes is not worth following.
        let mut can_replay = machine.board.sync.next_nmi() == NEVER && machine.cpu.heeds_nmi();
        let mut last_opcode = None;
        for (cycle, is_on_stack) in step.cycles.drain(..) {
            let is_first = last_opcode.is_none();
            can_replay &= (cycle.kind != CycleKind::Display || is_first)
                && self.take_in(machine, cycle, is_on_stack, before.refresh_address());
            if cycle.kind == CycleKind::Fetch {
                self.uses
                    .note_opcode(last_opcode.replace(cycle.data), cycle.data);
            }
        }
        if let Some((from, to)) = step.transfer.take() {
            self.add_effect(machine.now, Effect::Transfer { from, to });
        }
        self.step = step;
        can_replay && before.heeds_nmi()
    }

    /// Returns false if the cycle cannot be replayed.
    fn take_in(
        &mut self,
        machine: &Machine,
        cycle: Cycle,
        is_on_stack: bool,
        refresh: u16,
    ) -> bool {
        let Cycle {
            address,
            data: value,
            start,
            ..
        } = cycle;
        let board = &*machine.board;
        let is_plain_ram = board.address_flags.is_plain_ram(address);
        self.uses.sp |= is_on_stack && !is_plain_ram;
        let byte = |address| Byte {
            address,
            value,
            is_on_stack,
        };
        let is_fetch = matches!(
            cycle.kind,
            CycleKind::Fetch | CycleKind::Display | CycleKind::Halted
        );
        if is_fetch && self.fetches_to_count > 0 && !board.sync.has_ula {
            self.fetches_to_count -= 1;
            self.add_effect(start, Effect::Fetch);
        }
        match cycle.kind {
            CycleKind::Halted => {}
            CycleKind::Fetch => self.add_read(board, byte(board.memory.code_home(address))),
            CycleKind::Read => self.add_read(board, byte(board.memory.home(address))),
            CycleKind::Display => self.add_characters(board, start, address, refresh, 1),
            CycleKind::Write if is_plain_ram => {
                self.add_effect(start, Effect::Write(byte(address)))
            }
            CycleKind::Input if board.quiet_input(address) == Some(value) => {
                self.events.push(Event::Input(address, value));
                self.add_effect(start, Effect::Input(address));
            }
            CycleKind::Output if address as u8 >= DISPLAY_PORTS => {
                self.fetches_to_count = self.fetches_to_count.max(1);
                self.add_effect(start, Effect::Output(address, value));
            }
            CycleKind::Acknowledge => {
                self.fetches_to_count = CHAIN_LENGTH;
                self.add_effect(cycle.end - 2, Effect::Acknowledge);
            }
            CycleKind::Write | CycleKind::Input | CycleKind::Output | CycleKind::Nmi => {
                return false;
            }
        }
        true
    }

    /// The ROM is left out. A change to it rewires the board, which forgets every passage.
    fn add_read(&mut self, board: &Board, byte: Byte) {
        if board.memory.is_ram(byte.address) {
            self.events.push(Event::Read(byte));
        }
    }

    fn add_effect(&mut self, at: TStates, effect: Effect) {
        self.events
            .push(Event::Effect(at - self.started_at, effect));
    }

    /// Lets the passage end here, unless it gets to a later end.
    pub fn mark_end(&mut self, machine: &Machine) {
        self.end = Some(End {
            cpu: machine.cpu,
            now: machine.now,
            uses: self.uses,
            events: self.events.len(),
        });
    }

    /// The passage up to its last end, if it got to one.
    pub fn finish(mut self) -> Option<Box<Passage>> {
        let End {
            cpu: end,
            now,
            mut uses,
            events,
        } = self.end?;
        // Q may hold a copy of the flags.
        uses.carry |= end.q == end.f;
        self.events.truncate(events);
        let (mut reads, mut inputs, mut effects) = (Vec::new(), Vec::new(), Vec::new());
        let [mut characters, mut stack, mut touched] = [const { Vec::new() }; 3];
        let (mut seen, mut written) = (FxHashSet::default(), FxHashMap::default());
        for event in self.events {
            if let Event::Read(byte) | Event::Effect(_, Effect::Write(byte)) = event {
                let address = usize::from(byte.address);
                let is_write = !matches!(event, Event::Read(_));
                let is_needless =
                    is_write && written.insert(address, byte.value) == Some(byte.value);
                if seen.insert((address, byte.is_on_stack)) {
                    let place = if byte.is_on_stack {
                        &mut stack
                    } else {
                        &mut touched
                    };
                    place.push(address..address + 1);
                    reads.extend((!written.contains_key(&address)).then_some(byte));
                }
                if is_needless {
                    continue;
                }
            }
            match event {
                Event::Read(_) => {}
                Event::Characters(run) => {
                    touched.push(run.clone());
                    if written.keys().any(|address| run.contains(address)) {
                        let unwritten = run.filter(|address| !written.contains_key(address));
                        characters.extend(unwritten.map(|address| address..address + 1));
                    } else {
                        characters.push(run);
                    }
                }
                Event::Input(port, value) => inputs.push((port, value)),
                Event::Effect(at, effect) => append(&mut effects, at as u16, effect),
            }
        }
        inputs.dedup();
        effects.shrink_to_fit();
        let (stack, touched) = (joined(stack), joined(touched));
        let stack = stack.first().map_or(0, |run| run.start)..stack.last().map_or(0, |run| run.end);
        uses.sp |= touched.iter().any(|run| overlap(run, &stack));
        Some(Box::new(Passage {
            start: self.start,
            end,
            length: (now - self.started_at) as u16,
            uses,
            reads,
            characters: joined(characters),
            inputs,
            stack,
            touched,
            effects,
            scan: None,
        }))
    }
}

/// Adds an effect, joining a display fetch to the run of them that it continues.
fn append(effects: &mut Vec<(u16, Effect)>, at: u16, effect: Effect) {
    if let Effect::Draw {
        address: next,
        count: more,
        ..
    } = effect
        && let Some((start, Effect::Draw { address, count, .. })) = effects.last_mut()
        && at == *start + *count * FETCH as u16
        && address.checked_add(*count) == Some(next)
    {
        *count += more;
    } else {
        effects.push((at, effect));
    }
}
