//! From text to an [`Expression`], and what each name in it means.

use super::{Expression, Operation, Reference};
use crate::basic::{Float, Names, Value};
use crate::debug::register::Register;
use crate::debug::{Result, Symbols};
use crate::operator::symbol_file::{is_name_character, is_name_start, number};
use crate::operator::sysvars::Sysvars;
use Operation::{And, Arithmetic, Divide, Equality, Or};

/// Longer text is refused, which bounds the depth of the recursion.
const MAX_BYTES: usize = 400;

/// Each with its priority. A sign that starts another comes after it.
const OPERATIONS: [(&str, u8, Operation); 18] = [
    ("||", 1, Or),
    ("or", 1, Or),
    ("&&", 2, And),
    ("and", 2, And),
    ("==", 3, Equality(true)),
    ("!=", 3, Equality(false)),
    ("<>", 3, Equality(false)),
    ("<=", 3, Arithmetic(|a, b| (a <= b).into())),
    (">=", 3, Arithmetic(|a, b| (a >= b).into())),
    ("=", 3, Equality(true)),
    ("<", 3, Arithmetic(|a, b| (a < b).into())),
    (">", 3, Arithmetic(|a, b| (a > b).into())),
    ("|", 4, Arithmetic(|a, b| (a as i64 | b as i64) as f64)),
    ("&", 5, Arithmetic(|a, b| (a as i64 & b as i64) as f64)),
    ("+", 6, Arithmetic(|a, b| a + b)),
    ("-", 6, SUBTRACT),
    ("*", 7, Arithmetic(|a, b| a * b)),
    ("/", 7, Divide { is_whole: false }),
];
const SUBTRACT: Operation = Arithmetic(|a, b| a - b);
/// As in BASIC, `NOT` takes in a whole comparison, but stops at `AND`.
const NOT_PRIORITY: u8 = 2;

/// What a name means when it is both a BASIC variable and a register or symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    Machine,
    /// The variable if it is written in capitals.
    ByCase,
    Basic,
}

/// The names that an expression may use.
pub struct Scope<'a> {
    pub symbols: &'a Symbols,
    pub variables: Names,
    pub preference: Preference,
}

impl Scope<'_> {
    pub fn parse(&self, text: &str) -> Result<Expression> {
        if text.len() > MAX_BYTES {
            return Err(format!(
                "an expression may have {MAX_BYTES} characters at most"
            ));
        }
        let mut parser = Parser {
            rest: text,
            scope: self,
        };
        let expression = parser.operations(0)?;
        match parser.rest.trim() {
            "" => Ok(expression),
            rest => Err(format!("did not expect `{rest}`")),
        }
    }

    /// If `name` has two meanings, says which it has here and how to write the other.
    pub fn other_meaning(&self, name: &str) -> Option<String> {
        let kind = if Register::named(name).is_some() {
            "register"
        } else {
            "symbol"
        };
        let (upper, lower) = (name.to_ascii_uppercase(), name.to_ascii_lowercase());
        self.machine_value(name)
            .filter(|_| self.variables.contains(&upper))?;
        Some(if self.prefers_variable(name) {
            format!("the BASIC variable; the {kind} is z80.{lower}")
        } else {
            format!("the {kind}; the BASIC variable is basic.{upper}")
        })
    }

    fn prefers_variable(&self, name: &str) -> bool {
        match self.preference {
            Preference::Machine => false,
            Preference::ByCase => !name.contains(char::is_lowercase),
            Preference::Basic => true,
        }
    }

    /// A symbol may be called `line` too; no assembler lets it be called `hl`.
    fn machine_value(&self, name: &str) -> Option<Expression> {
        let symbol = || Some(Expression::Number(self.symbols.value(name)?.into()));
        let reading = || {
            Some(Expression::Reading(
                match name.to_ascii_lowercase().as_str() {
                    "line" => |m| m.peek_word(Sysvars::in_machine(m).ppc).into(),
                    "beam_line" => |m| m.beam().0 as i64,
                    "beam_t" => |m| m.beam().1 as i64,
                    "tstates" => |m| m.now() as i64,
                    _ => return None,
                },
            ))
        };
        Register::named(name)
            .map(Expression::Register)
            .or_else(symbol)
            .or_else(reading)
    }
}

struct Parser<'a> {
    rest: &'a str,
    scope: &'a Scope<'a>,
}

/// What follows `prefix`, in any letter case.
fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

fn operation(operation: Operation, left: Expression, right: Expression) -> Expression {
    Expression::Operation(operation, Box::new([left, right]))
}

/// Refuses a comparison such as `a == -1`, whose answer the machine cannot change.
fn can_equal(one: &Expression, other: &Expression) -> Result {
    let max = match one {
        Expression::Register(register) => register.mask,
        Expression::Byte(_) => 0xFF,
        Expression::Word(_) => 0xFFFF,
        _ => return Ok(()),
    };
    match other {
        Expression::Number(value) if !(0..=max.into()).contains(value) => {
            Err(format!("a value from 0 to {max} can never be {value}"))
        }
        _ => Ok(()),
    }
}

impl<'a> Parser<'a> {
    /// What follows `sign`, if that comes next. A sign of letters must be a whole word.
    fn past(&self, sign: &str) -> Option<&'a str> {
        let is_word = sign.starts_with(is_name_start);
        after(self.rest.trim_start(), sign)
            .filter(|rest| !(is_word && rest.starts_with(is_name_character)))
    }

    fn take(&mut self, sign: &str) -> bool {
        self.past(sign).map(|rest| self.rest = rest).is_some()
    }

    fn close(&mut self) -> Result {
        self.take(")")
            .then_some(())
            .ok_or("a `)` is missing".into())
    }

    /// Operands joined by operations of a priority above `floor`.
    fn operations(&mut self, floor: u8) -> Result<Expression> {
        let mut left = self.operand()?;
        while let Some(&(sign, priority, mut kind)) =
            OPERATIONS.iter().find(|op| self.past(op.0).is_some())
            && priority > floor
        {
            self.take(sign);
            let right = self.operations(priority)?;
            if matches!(kind, Equality(_)) {
                can_equal(&left, &right).and(can_equal(&right, &left))?;
            } else if let Divide { is_whole } = &mut kind {
                *is_whole = !left.is_real() && !right.is_real();
            }
            left = operation(kind, left, right);
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expression> {
        let zero = Expression::Number(0);
        if self.take("-") {
            return Ok(match self.operand()? {
                Expression::Number(value) => Expression::Number(value.wrapping_neg()),
                operand => operation(SUBTRACT, zero, operand),
            });
        } else if self.take("!") {
            return Ok(operation(Equality(true), zero, self.operand()?));
        } else if self.take("not") {
            return Ok(operation(
                Equality(true),
                zero,
                self.operations(NOT_PRIORITY)?,
            ));
        } else if self.take("(") {
            let inner = self.operations(0)?;
            return self.close().map(|()| inner);
        } else if self.take("\"") {
            let text;
            (text, self.rest) = self.rest.split_once('"').ok_or("a `\"` is missing")?;
            return Ok(Expression::Constant(Value::Text(text.into())));
        }
        let text = self.rest.trim_start();
        let end = text.find(|c| !is_name_character(c) && !"$%'".contains(c));
        let word;
        (word, self.rest) = text.split_at(end.unwrap_or(text.len()));
        let fraction = || {
            Some(Expression::Constant(Value::Number(
                Float::parse(word)?.value(),
            )))
        };
        match number(word).map(Expression::Number).or_else(fraction) {
            Some(constant) => Ok(constant),
            None if word.starts_with(is_name_start) => self.name(word),
            None if text.is_empty() => Err("a value is missing".into()),
            None => Err(format!("`{text}` is not a number or a name")),
        }
    }

    fn name(&mut self, word: &str) -> Result<Expression> {
        let (scope, has_bracket) = (self.scope, self.past("(").is_some());
        let known = scope.machine_value(word).filter(|_| !has_bracket);
        let is_variable = scope.variables.contains(&word.to_ascii_uppercase());
        let unknown = |name: &str| format!("there is no symbol `{name}`");
        match (known, word.to_ascii_lowercase().as_str()) {
            (_, "peek") if has_bracket => Ok(Expression::Byte(self.operand()?.into())),
            _ if is_variable && scope.prefers_variable(word) => self.variable(word),
            (Some(known), _) => Ok(known),
            _ if is_variable || word.ends_with('$') => {
                self.variable(after(word, "basic.").unwrap_or(word))
            }
            (_, "peek") => Ok(Expression::Byte(self.operand()?.into())),
            (_, "peekw") => Ok(Expression::Word(self.operand()?.into())),
            _ if let Some(name) = after(word, "basic.") => self.variable(name),
            _ if let Some(name) = after(word, "z80.") => {
                scope.machine_value(name).ok_or_else(|| unknown(name))
            }
            _ => Err(unknown(word)),
        }
    }

    fn variable(&mut self, name: &str) -> Result<Expression> {
        let mut subscripts = Vec::new();
        if self.take("(") {
            subscripts.push(self.operations(0)?);
            while self.take(",") {
                subscripts.push(self.operations(0)?);
            }
            self.close()?;
        }
        let name = name.to_ascii_uppercase();
        Ok(Expression::Variable(Reference { name, subscripts }))
    }
}
