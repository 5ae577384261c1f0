//! Expressions over numbers, symbols, registers, memory and BASIC's variables, such as
//! `peek(lives) == 0 && hl > $4400` or `A$ = "Y" AND X > .5`.

mod parser;
#[cfg(test)]
mod tests;
mod variable;

use std::ops::RangeInclusive;

pub use self::parser::{Preference, Scope};
pub use self::variable::{Reference, string_codes};
use super::register::{Register, fit};
use super::{Result, Symbols};
use crate::basic::{Names, Value};
use crate::machine::Machine;

#[derive(Clone, Copy, Debug)]
pub enum Operation {
    Or,
    And,
    /// Equal, or not. This alone takes strings too.
    Equality(bool),
    Arithmetic(fn(f64, f64) -> f64),
    /// With `is_whole`, the remainder is dropped.
    Divide {
        is_whole: bool,
    },
}

#[derive(Clone, Debug)]
pub enum Expression {
    Number(i64),
    /// A fraction or a string.
    Constant(Value),
    Register(Register),
    Reading(fn(&Machine) -> i64),
    Variable(Reference),
    Byte(Box<Expression>),
    Word(Box<Expression>),
    Operation(Operation, Box<[Expression; 2]>),
}

impl Expression {
    /// For when no BASIC program is at hand. A variable must then be written as `basic.NAME`.
    pub fn parse(text: &str, symbols: &Symbols) -> Result<Self> {
        let (variables, preference) = (Names::default(), Preference::Machine);
        Scope {
            symbols,
            variables,
            preference,
        }
        .parse(text)
    }

    /// Fails for a variable that is not there, a string where a number belongs, and division by zero.
    pub fn evaluate(&self, machine: &Machine) -> Result<Value> {
        match self {
            Self::Constant(value) => Ok(value.clone()),
            Self::Variable(reference) => Ok(reference.find(machine)?.1),
            _ => self.number(machine).map(Value::Number),
        }
    }

    fn number(&self, machine: &Machine) -> Result<f64> {
        Ok(match self {
            Self::Number(value) => *value as f64,
            Self::Register(register) => register.get(*machine.cpu()).into(),
            Self::Reading(read) => read(machine) as f64,
            Self::Byte(address) => machine.peek(address.value(machine)? as u16).into(),
            Self::Word(address) => machine.peek_word(address.value(machine)? as u16).into(),
            Self::Constant(_) | Self::Variable(_) => match self.evaluate(machine)? {
                Value::Number(value) => value,
                Value::Text(text) => return Err(format!("\"{text}\" is not a number")),
                _ => return Err("an array needs its subscripts".into()),
            },
            Self::Operation(operation, pair) => {
                let [left, right] = &**pair;
                match *operation {
                    Operation::Or => (left.truth(machine)? || right.truth(machine)?).into(),
                    Operation::And => (left.truth(machine)? && right.truth(machine)?).into(),
                    Operation::Equality(wanted) => {
                        (left.evaluate(machine)?.equals(&right.evaluate(machine)?) == wanted).into()
                    }
                    Operation::Arithmetic(operate) => {
                        operate(left.number(machine)?, right.number(machine)?)
                    }
                    Operation::Divide { is_whole } => {
                        match (left.number(machine)?, right.number(machine)?) {
                            (_, 0.0) => return Err("division by zero".into()),
                            (a, b) if is_whole => (a / b) as i64 as f64,
                            (a, b) => a / b,
                        }
                    }
                }
            }
        })
    }

    /// The nearest whole number.
    pub fn value(&self, machine: &Machine) -> Result<i64> {
        Ok(self.number(machine)?.round() as i64)
    }

    /// As a condition. One on a variable that is not there yet is false; any other fault is an error.
    pub fn truth(&self, machine: &Machine) -> Result<bool> {
        let is_missing =
            |part: &Self| matches!(part, Self::Variable(it) if it.find(machine).is_err());
        match self.number(machine) {
            Err(_) if self.has(&is_missing) => Ok(false),
            value => Ok(value? != 0.0),
        }
    }

    pub fn address(&self, machine: &Machine) -> Result<u16> {
        let value = self.value(machine)?;
        u16::try_from(value).map_err(|_| format!("{value} is not an address"))
    }

    /// Whether it or any part of it passes the test.
    fn has(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Byte(address) | Self::Word(address) => address.has(test),
                Self::Operation(_, pair) => pair.iter().any(|side| side.has(test)),
                _ => false,
            }
    }

    pub fn reads_variables(&self) -> bool {
        self.has(&|part| matches!(part, Self::Variable(_)))
    }

    /// Whether it has a variable, a fraction or a string in it, and so is no machine word.
    pub fn is_real(&self) -> bool {
        self.has(&|part| matches!(part, Self::Constant(_) | Self::Variable(_)))
    }

    fn is_constant(&self) -> bool {
        !self.has(&|part| {
            !matches!(
                part,
                Self::Number(_) | Self::Constant(_) | Self::Operation(..)
            )
        })
    }

    /// The memory that it reads, if that is always the same and it reads nothing else.
    pub fn inputs(&self, machine: &Machine) -> Option<Vec<RangeInclusive<u16>>> {
        match self {
            Self::Number(_) | Self::Constant(_) => Some(Vec::new()),
            Self::Byte(address) => address.fixed_range(1, machine),
            Self::Word(address) => address.fixed_range(2, machine),
            Self::Operation(_, pair) => {
                Some([pair[0].inputs(machine)?, pair[1].inputs(machine)?].concat())
            }
            _ => None,
        }
    }

    /// So many bytes from this address, if it is a constant.
    fn fixed_range(&self, size: usize, machine: &Machine) -> Option<Vec<RangeInclusive<u16>>> {
        let first = self.address(machine).ok().filter(|_| self.is_constant())?;
        let last = first.checked_add(u16::try_from(size - 1).ok()?)?;
        Some(vec![first..=last])
    }
}

/// An address and the bytes from there on, such as `score 0 $1C`.
pub struct Bytes(Expression, Vec<Expression>);

impl Bytes {
    pub fn parse(text: &str, symbols: &Symbols) -> Result<Self> {
        Self::parse_with(text, |word| Expression::parse(word, symbols))
    }

    pub fn parse_with(text: &str, parse: impl Fn(&str) -> Result<Expression>) -> Result<Self> {
        let words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let mut values = words.map(parse).collect::<Result<Vec<_>>>()?;
        if values.len() < 2 {
            return Err("give an address and one or more bytes".into());
        }
        Ok(Self(values.remove(0), values))
    }

    fn bytes(&self, machine: &Machine) -> impl Iterator<Item = Result<u8>> {
        (self.1.iter()).map(|byte| Ok(fit(byte.value(machine)?, 0xFF)? as u8))
    }

    pub fn value(&self, machine: &Machine) -> Result<(u16, Vec<u8>)> {
        Ok((
            self.0.address(machine)?,
            self.bytes(machine).collect::<Result<_>>()?,
        ))
    }

    /// As [`Expression::inputs`].
    pub fn inputs(&self, machine: &Machine) -> Option<Vec<RangeInclusive<u16>>> {
        let are_fixed = self.1.iter().all(Expression::is_constant);
        self.0
            .fixed_range(self.1.len(), machine)
            .filter(|_| are_fixed)
    }

    /// Whether memory holds them. A wait asks after every instruction, so this allocates nothing.
    pub fn are_in(&self, machine: &Machine) -> Result<bool> {
        let mut pairs = self
            .bytes(machine)
            .zip(memory(machine, self.0.address(machine)?));
        pairs.try_fold(true, |all, (wanted, found)| Ok(all & (wanted? == found)))
    }
}

/// The bytes from `first` on, without end: FFFFh is followed by 0.
pub fn memory(machine: &Machine, first: u16) -> impl Iterator<Item = u8> {
    let addresses = (first..=u16::MAX).chain((0..=u16::MAX).cycle());
    addresses.map(|address| machine.peek(address))
}

/// Text with `{expressions}` in it, as a logpoint says.
pub struct Message(Vec<(String, Option<Expression>)>);

impl Message {
    pub fn parse(mut text: &str, scope: &Scope) -> Result<Self> {
        let mut parts = Vec::new();
        while let Some((plain, rest)) = text.split_once('{') {
            let inner;
            (inner, text) = rest.split_once('}').ok_or("a `}` is missing")?;
            parts.push((plain.into(), Some(scope.parse(inner)?)));
        }
        parts.push((text.into(), None));
        Ok(Self(parts))
    }

    pub fn text(&self, machine: &Machine) -> String {
        let part = |(plain, expression): &(String, Option<Expression>)| match expression
            .as_ref()
            .map(|it| it.evaluate(machine))
        {
            Some(Ok(value)) => format!("{plain}{value}"),
            Some(Err(cause)) => format!("{plain}<{cause}>"),
            None => plain.clone(),
        };
        self.0.iter().map(part).collect()
    }
}
