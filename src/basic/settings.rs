//! The comment lines that say something about a listing, such as `# ram: 1k`.

use super::Family;
use super::problem::{Problem, Span};
use super::symbol::hex_bytes;

const RAM_SIZES: [u8; 6] = [1, 2, 16, 32, 48, 56];

/// What a listing's comments ask for.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub ram_kb: Option<u8>,
    pub family: Option<Family>,
    /// The line to start at when loaded, and where that was asked.
    pub start: Option<(u16, Span)>,
    /// Whether lines are stored in the order written, and not as the editor would sort them.
    pub as_written: bool,
    /// What ends the program area and is no whole line.
    pub remainder: Vec<u8>,
    pub variables: Vec<u8>,
}

impl Settings {
    /// Takes note of the comment at `span`. One that only begins like a setting is just a comment.
    pub fn read(&mut self, source: &str, span: Span) -> Result<(), Problem> {
        let comment = source[span.clone()]
            .trim_start_matches(['#', '!'])
            .to_ascii_lowercase();
        let comment = comment.trim();
        let (key, value) = comment
            .split_once([':', '=', ' ', '\t'])
            .unwrap_or(("ram", comment));
        let value = value.trim().trim_start_matches([':', '=']).trim();
        let kilobytes = || {
            value
                .trim_end_matches('b')
                .strip_suffix('k')?
                .trim()
                .parse::<u32>()
                .ok()
        };
        match (key, value) {
            ("ram", _) => {
                if let Some(asked) = kilobytes() {
                    let size = RAM_SIZES.into_iter().find(|&size| u32::from(size) == asked);
                    let message = "the memory sizes are 1k, 2k, 16k, 32k, 48k and 56k";
                    self.ram_kb = Some(size.ok_or(Problem::new(span, message))?);
                }
            }
            ("model", "zx81") => self.family = Some(Family::Zx81),
            ("model", "zx80") => self.family = Some(Family::Zx80),
            // The second is how EightyOne asks for it.
            ("start" | "basic-start", _) => {
                self.start = value
                    .parse()
                    .ok()
                    .map(|line| (line, span))
                    .or(self.start.take());
            }
            ("order", "as written") => self.as_written = true,
            ("remainder" | "variables", _) if value.starts_with('$') => {
                let area = if key == "remainder" {
                    &mut self.remainder
                } else {
                    &mut self.variables
                };
                let message = "after $ come pairs of hexadecimal digits";
                area.extend(hex_bytes(&value[1..]).ok_or(Problem::new(span, message))?);
            }
            _ => {}
        }
        Ok(())
    }
}
