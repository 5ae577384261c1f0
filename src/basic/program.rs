//! The lines of a program area, and the variables that follow it.

use super::Family;
use super::charset::{INVERSE, NEWLINE};

/// A line number's high byte is below this; the ROM stops at the first byte that is not.
pub const END_OF_LINES: u8 = 0x40;
/// Closes the variables area.
pub const END_OF_VARIABLES: u8 = 0x80;

/// One stored line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    pub number: u16,
    /// Where the line starts in the program area.
    pub offset: usize,
    /// What follows the number and length, hidden numbers and final NEWLINE included.
    pub body: &'a [u8],
}

/// Walks a program area for as long as it holds whole lines.
#[derive(Clone, Debug)]
pub struct Lines<'a> {
    family: Family,
    area: &'a [u8],
    offset: usize,
}

impl<'a> Lines<'a> {
    pub fn new(family: Family, area: &'a [u8]) -> Self {
        Self {
            family,
            area,
            offset: 0,
        }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let offset = self.offset;
        let (&number, rest) = self.area[offset..].split_first_chunk()?;
        if number[0] >= END_OF_LINES {
            return None;
        }
        let (body, rest) = match self.family {
            // A REM or a hidden number may hold a NEWLINE, so only the length can be trusted.
            Family::Zx81 => {
                let (&length, rest) = rest.split_first_chunk()?;
                rest.split_at_checked(u16::from_le_bytes(length).into())?
            }
            Family::Zx80 => rest.split_at(rest.iter().position(|&code| code == NEWLINE)? + 1),
        };
        self.offset = self.area.len() - rest.len();
        Some(Line {
            number: u16::from_be_bytes(number),
            offset,
            body,
        })
    }
}

/// Adds a line to a program area. A body too long for its length field is too long for memory too,
/// which is found when an image is made of the area.
pub fn push_line(family: Family, area: &mut Vec<u8>, number: u16, body: &[u8]) {
    area.extend(number.to_be_bytes());
    if family == Family::Zx81 {
        area.extend((body.len() as u16).to_le_bytes());
    }
    area.extend(body);
}

/// A saved variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    /// Character codes, without `$`.
    pub name: Vec<u8>,
    pub is_array: bool,
}

/// Walks a variables area as far as it makes sense.
pub fn variables(family: Family, mut area: &[u8]) -> impl Iterator<Item = Variable> {
    std::iter::from_fn(move || {
        let (&first, rest) = area.split_first()?;
        if first == END_OF_VARIABLES {
            return None;
        }
        let through = |last: fn(u8) -> bool| rest.iter().position(|&b| last(b)).map(|at| at + 1);
        let long_name = || through(|code| code & INVERSE != 0);
        let counted = || Some(2 + usize::from(u16::from_le_bytes(*rest.first_chunk()?)));
        // The top three bits give the kind: how much more name there is, and how much value.
        let (name_length, value_length, is_array) = match (family, first >> 5) {
            (Family::Zx81, 0b011) => (0, 5, false),
            (Family::Zx81, 0b101) => (long_name()?, 5, false),
            (Family::Zx81, 0b010) => (0, counted()?, false),
            (Family::Zx81, 0b100 | 0b110) => (0, counted()?, true),
            (Family::Zx81, 0b111) => (0, 17, false),
            (Family::Zx80, 0b011) => (0, 2, false),
            (Family::Zx80, 0b010) => (long_name()?, 2, false),
            (Family::Zx80, 0b100) => (0, through(|code| code == 0x01)?, false),
            (Family::Zx80, 0b101) => (0, 3 + 2 * usize::from(*rest.first()?), true),
            (Family::Zx80, 0b111) => (0, 6, false),
            _ => return None,
        };
        area = rest.get(name_length + value_length..)?;
        let mut name = vec![first & 0x1F | 0x20];
        name.extend(rest[..name_length].iter().map(|code| code & !INVERSE));
        Some(Variable { name, is_array })
    })
}
