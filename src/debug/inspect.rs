//! What the debugger can tell of the stopped machine, as values for a front end to show or change.

use std::borrow::Cow;

use super::calls::Call;
use super::expression::{Expression, Preference, Scope, memory};
use super::register::fit;
use super::steady;
use super::{Debugger, Result};
use crate::basic::{Image, Names, Sysvar, Value, Variable};
use crate::operator::Operator;
use crate::z80::disassemble;

/// Smaller words are more often numbers than the addresses of ROM routines.
const FIRST_NAMED: u16 = 0x0200;
const NO_BASIC: &str = "BASIC's pointers make no sense at present";

pub struct Instruction {
    pub address: u16,
    pub bytes: Vec<u8>,
    /// With names for the addresses that have them.
    pub text: String,
}

/// One level of what is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StackFrame {
    /// The next instruction.
    At(u16),
    /// The display has the processor, and will give it back at this address.
    Interrupted(u16),
    Call {
        from: u16,
        to: u16,
    },
    /// The BASIC line that is running, or one whose GOSUB has not returned.
    Line(u16),
}

impl StackFrame {
    /// Where its code is, unless it is a BASIC line.
    pub fn address(self) -> Option<u16> {
        match self {
            Self::At(address) | Self::Interrupted(address) | Self::Call { from: address, .. } => {
                Some(address)
            }
            Self::Line(_) => None,
        }
    }
}

impl Debugger {
    /// The innermost first.
    pub fn stack(&self) -> Vec<StackFrame> {
        let debuggee = self.debuggee();
        let mut frames = vec![StackFrame::At(debuggee.cpu().pc)];
        frames.extend(
            debuggee
                .interrupted
                .map(|was| StackFrame::Interrupted(was.pc)),
        );
        let calls = debuggee.own_calls().iter().rev();
        frames.extend(calls.map(|&Call { from, to, .. }| StackFrame::Call { from, to }));
        if let Some(line) = debuggee.line {
            frames.push(StackFrame::Line(line));
            frames.extend(debuggee.gosubs().into_iter().rev().map(StackFrame::Line));
        }
        frames
    }

    /// Addresses wrap round at FFFFh.
    pub fn memory(&self, first: u16, size: u16) -> Vec<u8> {
        memory(self.machine(), first).take(size.into()).collect()
    }

    pub fn instruction(&self, address: u16) -> Instruction {
        let bytes = [0, 1, 2, 3].map(|offset| self.machine().peek(address.wrapping_add(offset)));
        let is_jump = matches!(bytes[0], 0x10 | 0x18 | 0xC3 | 0xCD)
            || matches!(bytes[0] & 0xC7, 0x00 | 0xC2 | 0xC4);
        let name = |word| {
            let label = self.symbols.label(word);
            label
                .filter(|_| is_jump || word >= FIRST_NAMED)
                .map(String::from)
        };
        let instruction = disassemble(bytes, address, &name);
        Instruction {
            address,
            bytes: self.memory(address, instruction.length),
            text: instruction.text,
        }
    }

    /// The instructions from `address` on, without end.
    pub fn disassembly(&self, address: u16) -> impl Iterator<Item = Instruction> {
        std::iter::successors(Some(self.instruction(address)), |last| {
            Some(self.instruction(last.address.wrapping_add(last.bytes.len() as u16)))
        })
    }

    /// The system variables of one or two bytes, with their values.
    pub fn system_variables(&self) -> impl Iterator<Item = (&'static Sysvar, u16)> {
        let (machine, all) = (self.machine(), self.operator().family().sysvars());
        all.iter().filter_map(|sysvar| match sysvar.size {
            1 => Some((sysvar, machine.peek(sysvar.address).into())),
            2 => Some((sysvar, machine.peek_word(sysvar.address))),
            _ => None,
        })
    }

    pub fn program(&self) -> Result<Image> {
        self.steady().image().ok_or(NO_BASIC.into())
    }

    pub fn variables(&self) -> Result<Vec<Variable>> {
        steady::variables(&self.steady()).ok_or(NO_BASIC.into())
    }

    /// Refuses a line that the program lacks, unless there is no program yet or more is being typed.
    pub fn require_line(&self, number: u16) -> Result {
        let is_missing = self.program().is_ok_and(|image| {
            image.lines().next().is_some() && image.lines().all(|line| line.number != number)
        });
        if is_missing && !self.operator().is_typing() {
            return Err(format!("the program has no line {number}"));
        }
        Ok(())
    }

    /// The names that an expression may use here.
    pub fn scope(&self, preference: Preference) -> Scope<'_> {
        let variables = self
            .program()
            .map(|image| Names::of(&image))
            .unwrap_or_default();
        Scope {
            symbols: &self.symbols,
            variables,
            preference,
        }
    }

    pub fn evaluate(&self, expression: &Expression) -> Result<Value> {
        if expression.reads_variables() {
            expression.evaluate(self.steady().machine())
        } else {
            expression.evaluate(self.machine())
        }
    }

    /// Changes a register, a BASIC variable, or the byte or word of a `peek`.
    pub fn assign(&mut self, target: &Expression, value: &Value) -> Result {
        let whole = || Expression::Constant(value.clone()).value(self.machine());
        let (address, bytes) = match target {
            Expression::Register(register) => return self.set_register(*register, whole()?),
            Expression::Byte(at) => (
                at.address(self.machine())?,
                vec![fit(whole()?, 0xFF)? as u8],
            ),
            Expression::Word(at) => (
                at.address(self.machine())?,
                fit(whole()?, 0xFFFF)?.to_le_bytes().into(),
            ),
            Expression::Variable(_) if matches!(self.steady(), Cow::Owned(_)) => {
                return Err("the ROM is moving the variables: step to the next line first".into());
            }
            Expression::Variable(reference) => reference.encode(self.machine(), value)?,
            _ => return Err("only a register, a variable, peek() or peekw() can be set".into()),
        };
        self.write_memory(address, &bytes)
    }

    /// Changes nothing unless there is RAM of its own for every byte.
    pub fn write_memory(&mut self, address: u16, bytes: &[u8]) -> Result {
        let addresses = (address..=u16::MAX).take(bytes.len());
        if addresses
            .filter(|&at| self.machine().has_ram_at(at))
            .count()
            < bytes.len()
        {
            return Err(format!(
                "the {} bytes from ${address:04X} are not all in RAM",
                bytes.len()
            ));
        }
        self.change(|operator| operator.machine_mut().poke_all(address, bytes));
        Ok(())
    }

    fn steady(&self) -> Cow<'_, Operator> {
        self.debuggee().steady()
    }
}
