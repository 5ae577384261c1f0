//! Names for addresses: the system variables, our ROMs' labels, and those of the user's assembler.

use std::collections::BTreeMap;
use std::path::Path;

use super::lines::{self, SourceLines};
use super::{Files, Result};
use crate::basic::{Family, Sysvar};
use crate::operator::symbol_file::{definition, is_name_character, is_name_start};

/// No RAM lies below this, so a smaller value of the user's is a constant or a ROM routine.
pub const ROM_END: u16 = 0x2000;
/// A smaller value of the user's is far more often a constant than a routine.
const FIRST_ROUTINE: u16 = 0x100;
/// How far past a label an address is still called by it.
const REACH: u16 = 0x800;

#[derive(Clone, Default)]
pub struct Symbols {
    pub lines: SourceLines,
    /// The user's names, and the machine's.
    values: BTreeMap<String, u16>,
    built_in: BTreeMap<String, u16>,
    /// The name of each address that has one, and how many bytes it covers at most.
    labels: BTreeMap<u16, (String, u16)>,
}

impl Symbols {
    /// The system variables, and the labels in the text of the ROM's symbol file.
    pub fn of_machine(family: Family, rom_symbols: &str) -> Self {
        let mut symbols = Self::default();
        for (name, value, _) in rom_symbols.lines().filter_map(definition) {
            // The ROMs write constants in capitals, apart from calculator operations and pins.
            let is_label = name.starts_with(char::is_lowercase)
                && !name.starts_with("op_")
                && !name.starts_with("pin_");
            if is_label && value < ROM_END {
                symbols.built_in.insert(name.into(), value);
                if !name.starts_with("watch_") {
                    symbols.labels.entry(value).or_insert((name.into(), REACH));
                }
            }
        }
        for &Sysvar {
            name,
            address,
            size,
        } in family.sysvars()
        {
            symbols.built_in.insert(name.into(), address);
            symbols.labels.insert(address, (name.into(), size));
        }
        symbols
    }

    /// Adds the symbols and source lines in a file of the user's. Returns how many there were of each.
    pub fn read(&mut self, name: &str, files: &dyn Files) -> Result<(usize, usize)> {
        let text = read_rows(name, files)?;
        // z88dk writes its .sym before linking, in the same form as its .map.
        let is_from_z88dk = text.contains("; addr,");
        if is_from_z88dk && name.to_ascii_lowercase().ends_with(".sym") {
            return Err(format!(
                "{name} holds z88dk's offsets, not addresses: give the .map file that its -m option writes"
            ));
        }
        match self.add_file(name, &text, files)? {
            (0, 0) => Err(format!(
                "{name} has no symbols: expected lines such as `name EQU 04082H`"
            )),
            counts => Ok(counts),
        }
    }

    fn add_file(&mut self, name: &str, text: &str, files: &dyn Files) -> Result<(usize, usize)> {
        let folder = Path::new(name).parent().unwrap_or(Path::new(""));
        let before = self.lines.added();
        let count = if lines::sjasmplus::is_sld(text) {
            let definitions = lines::sjasmplus::read_sld(text, folder, &mut self.lines);
            self.define(definitions)
        } else if lines::sjasmplus::is_list(text) {
            let definitions = lines::sjasmplus::read_list(text, folder, &mut self.lines);
            self.define(definitions)
        } else if lines::z88dk::is_list(text) {
            let read = lines::z88dk::read_list(text, folder, &mut self.lines);
            read.map_err(|cause| format!("{name} {cause}"))?;
            0
        } else {
            for list in lines::z88dk::read_map(text, folder, &mut self.lines) {
                // These were not asked for, and most of the names are of library sources with no list.
                if let Ok(text) = read_rows(&list.to_string_lossy(), files) {
                    let _ = lines::z88dk::read_list(&text, folder, &mut self.lines);
                }
            }
            self.add(text)
        };
        Ok((count, self.lines.added() - before))
    }

    /// Adds the symbols in the text of a symbol file.
    pub fn add(&mut self, text: &str) -> usize {
        let read = |line| definition(line).or_else(|| eightyone_definition(line));
        // z88dk marks source lines and C's types with names that start so.
        let is_marker = |name: &str| {
            name.starts_with("__") && (name.contains("_LINE_") || name.starts_with("__CDB"))
        };
        self.define(
            text.lines()
                .filter_map(read)
                .filter(|it| !is_marker(it.0))
                .collect(),
        )
    }

    /// Takes each name, its value, and whether that may be an address.
    fn define(&mut self, definitions: Vec<(impl AsRef<str>, u16, bool)>) -> usize {
        // Of several names for an address, the first wins.
        for (name, value, is_address) in definitions.iter().rev() {
            let (name, value) = (name.as_ref(), *value);
            self.values.insert(name.into(), value);
            let known = self.labels.get(&value);
            let reach = match known {
                Some(&(ref known, reach)) if known == name || value < ROM_END => reach,
                None if value < ROM_END => 1,
                _ => REACH,
            };
            // z88dk marks sections with names that start so.
            if *is_address && value >= FIRST_ROUTINE && !name.starts_with("__") {
                self.labels.insert(value, (name.into(), reach));
            }
        }
        definitions.len()
    }

    /// The value of a name; failing that, of one in another letter case or with C's underscore. The
    /// user's names come first.
    pub fn value(&self, name: &str) -> Option<u16> {
        let alike =
            |known: &str| known.strip_prefix('_') == Some(name) || known.eq_ignore_ascii_case(name);
        [&self.values, &self.built_in]
            .into_iter()
            .find_map(|values| {
                let loose = || {
                    values
                        .iter()
                        .find(|(known, _)| alike(known))
                        .map(|(_, value)| value)
                };
                values.get(name).or_else(loose).copied()
            })
    }

    /// The user's labels in RAM that are not on code, each with the bytes before the next label.
    pub fn data_labels(&self) -> impl Iterator<Item = (&str, u16, u16)> {
        let own = self
            .labels
            .range(ROM_END..)
            .filter(|&(&address, (name, _))| {
                !self.built_in.contains_key(name) && !self.lines.is_code(address)
            });
        own.map(|(&address, (name, _))| {
            let next = self.labels.range(address..).nth(1);
            (
                name.as_str(),
                address,
                next.map_or(1, |(next, _)| next - address),
            )
        })
    }

    /// The label that an address is at or after, and by how much.
    pub fn locate(&self, address: u16) -> Option<(&str, u16)> {
        // A constant of the user's among the ROM's labels names only its own address.
        let mut earlier = self.labels.range(..=address).rev();
        let (&start, (name, reach)) = earlier
            .find(|&(&start, &(_, reach))| start == address || start >= ROM_END || reach > 1)?;
        let offset = address - start;
        (offset < *reach && (start < ROM_END) == (address < ROM_END)).then_some((name, offset))
    }

    pub fn label(&self, address: u16) -> Option<&str> {
        self.locate(address)
            .filter(|&(_, offset)| offset == 0)
            .map(|(name, _)| name)
    }

    /// Such as `draw`, `draw+3` or `$4082`.
    pub fn name(&self, address: u16) -> String {
        match self.locate(address) {
            Some((name, 0)) => name.into(),
            Some((name, offset)) => format!("{name}+{offset}"),
            None => format!("${address:04X}"),
        }
    }
}

/// A file without its blank rows and trailing spaces. Its kind is told from its first rows, and a
/// list's columns by their place.
fn read_rows(name: &str, files: &dyn Files) -> Result<String> {
    let text = files.read_symbols(name)?;
    let rows = text
        .lines()
        .map(str::trim_end)
        .filter(|row| !row.is_empty());
    let text: String = rows.flat_map(|row| [row, "\n"]).collect();
    // Its names are shown in editors' consoles, which obey a terminal's escapes.
    Ok(text.replace(|it: char| it.is_control() && !it.is_whitespace(), "?"))
}

/// EightyOne's `4082 START`: an address in hexadecimal comes first, and the name last.
fn eightyone_definition(line: &str) -> Option<(&str, u16, bool)> {
    let mut words = line
        .split(|it: char| it.is_whitespace() || it == ',' || it == '=')
        .filter(|word| !word.is_empty());
    let (address, name) = (words.next()?, words.next_back()?);
    let digits = address.trim_start_matches('$').trim_start_matches("0x");
    let value = u16::from_str_radix(digits, 16)
        .ok()
        .filter(|_| digits.len() == 4)?;
    let is_name = name.starts_with(is_name_start) && name.chars().all(is_name_character);
    (is_name && words.count() <= 1).then_some((name, value, true))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::operator::Rom;

    #[test]
    fn each_assemblers_file_is_read() {
        let mut symbols = Symbols::default();
        let text = "draw\t\tEQU 04082H\r\ngame.loop: EQU 0x00004090\r\nWIDTH EQU 00020H\n\
            _main     = $40A0 ; addr, public, , game_c, code_compiler, game.c:12\n\
            __code_size = $40A4 ; const, public, def, , ,\nnot a symbol\n";
        assert_eq!(symbols.add(text), 5);
        assert_eq!(
            ["DRAW", "game.loop", "main", "WIDTH"].map(|name| symbols.value(name).unwrap()),
            [0x4082, 0x4090, 0x40A0, 32]
        );
        assert_eq!(
            [0x4085, 0x40A4, 0x20].map(|address| symbols.name(address)),
            ["draw+3", "_main+4", "$0020"]
        );
    }

    #[test]
    fn the_users_names_come_before_the_roms() {
        let mut symbols =
            Symbols::of_machine(Family::Zx81, "scan_keys EQU 002BBH\nstart EQU 00000H");
        symbols.add("KSCAN EQU 002BBH\nCELLS EQU 002C0H\n4082 START\r\n$40A0,l,LOOP\n10 PRINT A");
        let names = [0x2BB, 0x2C0, 0x2C1, 0x40A1].map(|address| symbols.name(address));
        assert_eq!(names, ["KSCAN", "CELLS", "KSCAN+6", "LOOP+1"]);
        let values = ["start", "scan_keys", "A"].map(|name| symbols.value(name));
        assert_eq!(values, [Some(0x4082), Some(0x2BB), None]);
    }

    #[test]
    fn the_roms_labels_and_the_system_variables_are_built_in() {
        let rom = Rom::built_in(Family::Zx81);
        let symbols = Symbols::of_machine(Family::Zx81, rom.symbols().unwrap());
        assert_eq!(
            [0x02BB, 0x4035, 0x405E, 0x4082].map(|address| symbols.name(address)),
            ["scan_keys", "FRAMES+1", "MEMBOT+1", "$4082"]
        );
    }
}
