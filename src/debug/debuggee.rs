//! The machine under study, with what is learnt by watching each instruction: whether the program
//! or the display is running, which BASIC line it is on, and which calls have not yet returned.

use super::calls::{Call, MAX_CALLS, recover_calls};
use super::symbols::ROM_END;
use crate::basic::{Family, HIGHEST_NUMBER, zx80};
use crate::machine::{Cycle, CycleKind, FRAME, Machine, RAM_START, Z80};
use crate::operator::sysvars::{D_FILE, DF_END, ERR_SP};
use crate::operator::{Operator, Prompt};

/// The routine that both families run between the scan lines of a picture.
const SCAN_LINE: std::ops::Range<u16> = 0x0038..0x004C;
/// Where a ZX81 starts a frame, and the code that it stays in while it makes frames in FAST mode.
const FRAME_CODE: std::ops::Range<u16> = 0x0229..0x02E7;
/// An interrupt that lasts longer than this has taken over, and is now the program.
const LONGEST_INTERRUPT: u64 = 3 * FRAME;
/// An NMI that takes more instructions than this is drawing a picture.
const SHORT_INTERRUPT: u32 = 8;
/// An NMI shows as its acceptance, a fetch and two writes.
const NMI_CYCLES: usize = 4;
/// LDIR and LDDR.
const BLOCK_COPIES: [u16; 2] = [0xB0ED, 0xB8ED];
/// The calculator copies numbers of this size all the time.
const NUMBER_BYTES: u16 = 5;

/// The program's PC and SP when an NMI took the processor from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interrupted {
    pub pc: u16,
    pub sp: u16,
    since: u64,
}

#[derive(Clone)]
pub struct Debuggee {
    pub operator: Operator,
    /// The BASIC line that is running.
    pub line: Option<u16>,
    /// Whether the ROM has moved no memory since that line began.
    pub is_as_line_began: bool,
    pub calls: Vec<Call>,
    pub interrupted: Option<Interrupted>,
    /// False from a [skim](Self::skim) until [`Self::resume`]. Only `operator` is then to be trusted.
    pub is_traced: bool,
    /// The calls that were under way when the skim began.
    earlier_calls: Vec<Call>,
    /// A ZX80's GOSUBs, as they were when its line began.
    zx80_gosubs: Vec<u16>,
    /// Whether the display has the processor without an NMI, as in FAST mode and on a ZX80.
    drawing: bool,
    ppc: u16,
    /// The last few addresses that were read in RAM, the latest first.
    reads: [u16; 8],
}

/// What one instruction did.
#[derive(Default)]
pub struct Step {
    pub before: Z80,
    pub cycles: Vec<Cycle>,
    /// How many of those come before any NMI.
    own: usize,
    pub in_display: bool,
    /// Its T-states, and those of the NMI that followed it.
    pub tstates: u64,
    pub nmi_tstates: u64,
    pub began_line: Option<u16>,
    /// Whether the machine has just begun to wait for a key.
    pub began_waiting: bool,
    /// Whether it made a call, which is now the last in [`Debuggee::calls`].
    pub called: bool,
}

impl Step {
    /// The cycles of the instruction itself.
    pub fn own_cycles(&self) -> impl Iterator<Item = &Cycle> {
        self.cycles[..self.own].iter()
    }

    pub fn nmi(&self) -> Option<&Cycle> {
        self.cycles.get(self.own)
    }

    /// Whether it was the ROM's, and changed BASIC's areas or their pointers.
    pub fn moves_memory(&self, machine: &Machine) -> bool {
        let mut writes = self
            .own_cycles()
            .filter(|cycle| cycle.kind == CycleKind::Write);
        self.before.pc < ROM_END
            && writes.any(|write| {
                let family = machine.spec().model.family();
                let layout = family.layout();
                let (vars, e_line) = (layout.vars as u16, layout.e_line as u16);
                let end = if family == Family::Zx81 {
                    e_line
                } else {
                    DF_END
                };
                // A move may start in the work space, beyond the end.
                let is_copy = BLOCK_COPIES.contains(&machine.peek_word(self.before.pc));
                // Each pointer is at an even address.
                [D_FILE, vars, e_line, end].contains(&(write.address & !1))
                    || (layout.program as u16..machine.peek_word(end)).contains(&write.address)
                    || (is_copy && self.before.bc > NUMBER_BYTES)
            })
    }

    fn opcode(&self) -> u8 {
        self.cycles
            .first()
            .filter(|cycle| cycle.kind == CycleKind::Fetch)
            .map_or(0, |cycle| cycle.data)
    }
}

impl Debuggee {
    pub fn new(operator: Operator) -> Self {
        Self {
            ppc: operator.sysvars().ppc,
            operator,
            line: None,
            is_as_line_began: false,
            calls: Vec::new(),
            interrupted: None,
            is_traced: true,
            earlier_calls: Vec::new(),
            zx80_gosubs: Vec::new(),
            drawing: false,
            reads: [0; 8],
        }
    }

    pub fn cpu(&self) -> &Z80 {
        self.operator.machine().cpu()
    }

    /// Whether the next instruction is the display's.
    pub fn in_display(&self) -> bool {
        self.interrupted.is_some() || self.drawing
    }

    /// Whether an NMI has this moment taken the processor from the program.
    pub fn is_just_interrupted(&self) -> bool {
        self.interrupted
            .is_some_and(|was| was.since == self.operator.clock())
    }

    /// Whether the machine waits for a line in FAST mode, where it runs only the display's code.
    pub fn is_idle_in_fast_mode(&self) -> bool {
        self.drawing && self.interrupted.is_none() && self.operator.is_idle()
    }

    /// The calls under way, but for the interpreter's that lead to the user's code.
    pub fn own_calls(&self) -> &[Call] {
        let first = self.calls.iter().position(|call| call.to >= ROM_END);
        &self.calls[first.unwrap_or(0)..]
    }

    /// The program's PC and SP, which are put by while the display has the processor.
    pub fn program_registers(&self) -> (u16, u16) {
        let cpu = self.cpu();
        self.interrupted
            .map_or((cpu.pc, cpu.sp), |was| (was.pc, was.sp))
    }

    /// Whether the user's machine code is at work, or a ROM routine that it has called.
    pub fn is_in_machine_code(&self) -> bool {
        (self.program_registers().0 >= ROM_END && !self.drawing)
            || self.calls.iter().any(|call| call.from >= ROM_END)
    }

    /// Whether the processor is about to start an instruction: not halted, nor after a prefix.
    pub fn is_at_instruction(&self) -> bool {
        !self.cpu().halted && self.cpu().heeds_nmi()
    }

    /// Whether it is about to start the instruction at `address`.
    pub fn is_at(&self, address: u16) -> bool {
        self.cpu().pc == address && self.is_at_instruction()
    }

    /// Runs at full speed, as far as one of the operator's stops.
    pub fn skim(&mut self, tstates: u64) {
        self.earlier_calls.append(&mut self.calls);
        (self.is_traced, self.is_as_line_began) = (false, false);
        (self.interrupted, self.drawing) = (None, false);
        let before = self.operator.machine().peek_word(self.ppc);
        self.operator.run_for(tstates);
        let number = self.operator.machine().peek_word(self.ppc);
        if number != before {
            self.line = (number <= HIGHEST_NUMBER).then_some(number);
            self.earlier_calls.clear();
            self.zx80_gosubs.clear();
        }
        if self.operator.report().is_some() || self.operator.waiting() == Some(Prompt::Command) {
            self.line = None;
        }
    }

    /// Ends a skim. The last frames must have been stepped, so that the display has been found again.
    pub fn resume(&mut self) {
        let (pc, sp) = self.program_registers();
        let pc = if self.drawing { 0 } else { pc };
        let earlier = std::mem::take(&mut self.earlier_calls);
        recover_calls(&mut self.calls, earlier, self.operator.machine(), pc, sp);
        self.is_traced = true;
    }

    /// Runs what is left of an NMI's work at full speed, but not past the time `end`. Returns the
    /// T-states that it took.
    pub fn pass_interrupt(&mut self, end: u64) -> u64 {
        let start = self.operator.clock();
        if let Some(was) = self.interrupted {
            let end = end.min(was.since + LONGEST_INTERRUPT);
            let has_returned = |operator: &Operator| {
                let cpu = operator.machine().cpu();
                (cpu.pc, cpu.sp) == (was.pc, was.sp)
            };
            let goes_on = |operator: &Operator| !has_returned(operator) && operator.clock() < end;
            // A few steps cost less than a breakpoint.
            for _ in 0..SHORT_INTERRUPT {
                if goes_on(&self.operator) {
                    self.operator.step();
                }
            }
            if goes_on(&self.operator) {
                self.operator.set_breakpoint(was.pc, true);
                while goes_on(&self.operator) {
                    self.operator.run_until(end);
                }
                self.operator.set_breakpoint(was.pc, false);
            }
            if has_returned(&self.operator) {
                (self.interrupted, self.drawing) = (None, false);
            }
        }
        self.operator.clock() - start
    }

    /// Runs one instruction, and describes it in `step`.
    pub fn step(&mut self, step: &mut Step) {
        let start = self.operator.clock();
        (step.before, step.in_display) = (*self.cpu(), self.in_display());
        step.cycles.clear();
        let was_waiting = self.operator.waiting().is_some();
        self.operator.trace(&mut step.cycles);
        step.began_waiting = !was_waiting && self.operator.waiting().is_some();
        let (clock, cpu) = (self.operator.clock(), *self.cpu());
        let nmi = step.cycles.len().checked_sub(NMI_CYCLES);
        step.own = nmi
            .filter(|&at| step.cycles[at].kind == CycleKind::Nmi)
            .unwrap_or(step.cycles.len());
        let nmi = step.nmi().copied();
        let end = step.cycles.last().map_or(0, |cycle| cycle.end);
        step.nmi_tstates = nmi.map_or(0, |nmi| end - nmi.start);
        step.tstates = clock - start - step.nmi_tstates;
        (step.began_line, step.called) = (None, false);
        // Where the instruction itself left the processor.
        let (pc, sp) = nmi.map_or((cpu.pc, cpu.sp), |nmi| {
            (nmi.address, cpu.sp.wrapping_add(2))
        });

        if !step.in_display {
            self.follow_calls(step, pc, sp);
            self.follow_basic(step);
            self.is_as_line_began = step.began_line.is_some()
                || (self.is_as_line_began && !step.moves_memory(self.operator.machine()));
        }
        self.interrupted
            .take_if(|was| (was.pc, was.sp) == (pc, sp) || clock - was.since > LONGEST_INTERRUPT);
        if nmi.is_some() {
            self.interrupted.get_or_insert(Interrupted {
                pc,
                sp,
                since: clock,
            });
        }
        let display_file = self.operator.machine().spec().add_ons.display_from();
        let in_frame = (self.drawing || pc == FRAME_CODE.start) && FRAME_CODE.contains(&pc);
        self.drawing = pc >= display_file
            || (SCAN_LINE.contains(&cpu.pc) && (self.drawing || step.before.iff1))
            || (in_frame && self.operator.family() == Family::Zx81);
        if cpu.pc == 0 {
            (self.line, self.interrupted) = (None, None);
            self.calls.clear();
        }
    }

    fn follow_calls(&mut self, step: &mut Step, pc: u16, sp: u16) {
        let (opcode, before) = (step.opcode(), &step.before);
        let is_call = opcode == 0xCD || matches!(opcode & 0xC7, 0xC4 | 0xC7);
        let is_return = opcode == 0xC9 || opcode == 0xE9 || opcode & 0xC7 == 0xC0;
        // USR enters the user's code by a jump, with its address still in a register.
        let usr = self.operator.usr_address();
        step.called =
            (is_call && sp != before.sp) || (before.pc < ROM_END && pc >= ROM_END && pc == usr);
        if step.called || is_return {
            // A routine may lift its return address to read data, so calls end only here.
            let first_live = u32::from(sp) + u32::from(step.called);
            while self
                .calls
                .pop_if(|call| u32::from(call.slot) < first_live)
                .is_some()
            {}
        }
        if step.called {
            if self.calls.len() == MAX_CALLS {
                self.calls.remove(0);
            }
            self.calls.push(Call {
                from: before.pc,
                to: pc,
                slot: sp,
                returns_to: self.operator.machine().peek_word(sp),
            });
        }
    }

    /// Every ROM starts on a line by copying its number from the program to PPC. A ZX80 also puts
    /// the target of a jump there, but does not get that from the head of a line.
    fn follow_basic(&mut self, step: &mut Step) {
        if self.operator.family() == Family::Zx80 {
            let is_read =
                |cycle: &&Cycle| cycle.kind == CycleKind::Read && cycle.address >= RAM_START;
            for cycle in step.own_cycles().filter(is_read) {
                self.reads.rotate_right(1);
                self.reads[0] = cycle.address;
            }
        }
        let is_stored = |cycle: &Cycle| {
            cycle.address.wrapping_sub(self.ppc) < 2 && cycle.kind == CycleKind::Write
        };
        if matches!(&step.cycles[..step.own], [.., low, high] if is_stored(high) && is_stored(low))
            && step.before.pc < ROM_END
        {
            let machine = self.operator.machine();
            let number = machine.peek_word(self.ppc);
            let program = zx80::PROGRAM as u16..machine.peek_word(zx80::VARS as u16);
            let holds_number =
                |&at: &u16| program.contains(&at) && machine.peek_word(at).swap_bytes() == number;
            // A command runs with a number that no line can have.
            if number > HIGHEST_NUMBER {
                self.line = None;
            } else if self.operator.family() == Family::Zx81 || self.reads.iter().any(holds_number)
            {
                (self.line, step.began_line) = (Some(number), Some(number));
                // GOSUB and RETURN move the stack under the interpreter's calls.
                self.calls.drain(..self.calls.len().saturating_sub(1));
                self.earlier_calls.clear();
                if self.operator.family() == Family::Zx80 {
                    self.zx80_gosubs = self.gosubs_at(step.before.sp);
                }
            }
        }
        if self.operator.report().is_some() {
            self.line = None;
        }
    }

    /// The lines whose GOSUBs have not returned, outermost first. A ZX80 keeps no pointer to them,
    /// but has nothing else on its stack when a line begins.
    pub fn gosubs(&self) -> Vec<u16> {
        match self.operator.family() {
            Family::Zx81 => {
                self.gosubs_at(self.operator.machine().peek_word(ERR_SP).saturating_add(2))
            }
            Family::Zx80 => self.zx80_gosubs.clone(),
        }
    }

    fn gosubs_at(&self, innermost: u16) -> Vec<u16> {
        const END_MARK: u16 = 0x3E;
        let machine = self.operator.machine();
        let slots = (innermost..u16::MAX).step_by(2).take(MAX_CALLS);
        let entries = slots
            .map(|slot| machine.peek_word(slot))
            .take_while(|entry| entry >> 8 < END_MARK);
        let mut lines: Vec<u16> = entries.filter_map(|entry| entry.checked_sub(1)).collect();
        lines.reverse();
        lines
    }
}
