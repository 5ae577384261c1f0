//! The comment lines that say something about a listing, such as `# ram: 1k`.

use super::Family;
use super::foreign::DIRECTIVES;
use super::problem::{Problem, Span};
use super::symbol::hex_bytes;

const RAM_SIZES: [u8; 6] = [1, 2, 16, 32, 48, 56];
/// What follows a size of memory that may grow, as a tape's does.
pub const OR_MORE: &str = " or more";

/// What a listing's comments ask for.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub ram_kb: Option<u8>,
    /// Whether that size is exact, and not only the one to start with.
    pub states_ram: bool,
    pub family: Option<Family>,
    /// The line to start at when loaded, and where that was asked.
    pub start: Option<(u16, Span)>,
    /// Whether lines are stored in the order written, and not as the editor would sort them.
    pub as_written: bool,
    /// What ends the program area and is no whole line.
    pub remainder: Vec<u8>,
    pub variables: Vec<u8>,
    /// A ZX81's display file, if it is not to be blank.
    pub screen: Vec<u8>,
    /// The system variables, and where the first row of them is.
    pub system: Option<(Vec<u8>, Span)>,
}

impl Settings {
    /// Takes note of the comment at `span`. One that only begins like a setting is just a comment,
    /// unless it starts with `#!` and a word: other tools put nothing but settings there.
    pub fn read(&mut self, source: &str, span: Span) -> Result<(), Problem> {
        let comment = source[span.clone()]
            .trim_start_matches(['#', '!'])
            .to_ascii_lowercase();
        // A setting may have a comment of its own after it.
        let comment = comment.split('#').next().unwrap_or_default().trim();
        let is_marked = source[span.clone()].starts_with("#!")
            && comment.starts_with(|c: char| c.is_ascii_alphabetic());
        let is_directive = DIRECTIVES
            .iter()
            .any(|it| source[span.clone()].starts_with(it));
        let refuse = |message: &str| Problem::new(span.clone(), message);
        let (key, value) = comment
            .split_once([':', '=', ' ', '\t'])
            .unwrap_or(("ram", comment));
        let value = value.trim().trim_start_matches([':', '=']).trim();
        let size = value.trim_end_matches(OR_MORE);
        let kilobytes = size.trim_end_matches('b').strip_suffix('k');
        let kilobytes = kilobytes.and_then(|number| number.trim().parse::<u32>().ok());
        let is_number = !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit());
        match (key, value) {
            ("ram", _) if kilobytes.is_some() => {
                let size = RAM_SIZES
                    .into_iter()
                    .find(|&size| Some(size.into()) == kilobytes);
                let message = "the memory sizes are 1k, 2k, 16k, 32k, 48k and 56k";
                self.ram_kb = Some(size.ok_or(refuse(message))?);
                self.states_ram = !value.ends_with(OR_MORE);
            }
            ("model", "zx81") => self.family = Some(Family::Zx81),
            ("model", "zx80") => self.family = Some(Family::Zx80),
            ("start" | "basic-start", _) if is_number => {
                self.start = Some((value.parse().unwrap_or(u16::MAX), span));
            }
            ("ram", "asm") if is_directive => {
                return Err(refuse("Zeddy has no assembler for this block"));
            }
            ("vars", _) if is_directive => {
                return Err(refuse("Zeddy cannot read variables in this form"));
            }
            ("autostart", _) if is_directive && is_number => {
                let line = value.parse().unwrap_or(u16::MAX);
                self.start = (line > 0).then_some((line, span));
            }
            ("order", "as written") => self.as_written = true,
            ("remainder" | "variables" | "screen" | "system", _) if value.starts_with('$') => {
                let message = "after $ come pairs of hexadecimal digits";
                let bytes = hex_bytes(&value[1..]).ok_or(refuse(message))?;
                let area = match key {
                    "remainder" => &mut self.remainder,
                    "variables" => &mut self.variables,
                    "screen" => &mut self.screen,
                    _ => &mut self.system.get_or_insert((Vec::new(), span)).0,
                };
                area.extend(bytes);
            }
            ("basic-vars", _) if is_marked => {
                let message = "#!basic-vars takes bytes in decimal, such as [102,131,32,0,0,0]";
                self.variables
                    .extend(decimal_bytes(value).ok_or(refuse(message))?);
            }
            _ if is_marked => {
                let word = comment.split([':', '=', ' ', '\t']).next().unwrap_or(key);
                return Err(refuse(&format!(
                    "Zeddy cannot obey this #!{word} setting: without the !, it is a comment"
                )));
            }
            _ => {}
        }
        Ok(())
    }
}

/// The bytes of a list such as `[1, 2, 255]`.
fn decimal_bytes(text: &str) -> Option<Vec<u8>> {
    let items = text.strip_prefix('[')?.strip_suffix(']')?.split(',');
    let items = items.map(str::trim).filter(|item| !item.is_empty());
    items.map(|item| item.parse::<u8>().ok()).collect()
}
