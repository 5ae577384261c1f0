//! What is on a tape.

use serde::{Deserialize, Serialize};

use crate::basic::{Family, Image};

/// Set in the last character of a name.
const END_OF_NAME: u8 = 0x80;
const LONGEST_NAME: usize = 127;

/// One recording.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Program {
    /// ZX81 character codes, without the end mark. A ZX80 records no name.
    pub name: Vec<u8>,
    pub image: Image,
}

impl Program {
    /// Names `image` with as much of `title` as a ZX81 can spell.
    pub fn named(title: &str, image: Image) -> Self {
        let spell = |text: &str| -> Vec<u8> {
            let codes = text
                .chars()
                .filter_map(|character| Family::Zx81.code(character));
            codes
                .filter(|code| code & END_OF_NAME == 0)
                .take(LONGEST_NAME)
                .collect()
        };
        let name = match (image.family(), spell(title)) {
            (Family::Zx80, _) => Vec::new(),
            (Family::Zx81, name) if name.is_empty() => spell("PROGRAM"),
            (Family::Zx81, name) => name,
        };
        Self { name, image }
    }

    /// Whether LOAD would take this program when asked for `name`, with or without its end mark.
    pub fn answers_to(&self, name: &[u8]) -> bool {
        let unmarked = |code: &u8| code & !END_OF_NAME;
        self.name.iter().map(unmarked).eq(name.iter().map(unmarked))
    }

    /// How many bytes are recorded.
    pub(super) fn recorded_length(&self) -> usize {
        self.name.len() + self.image.bytes().len()
    }

    /// The byte recorded at `index`: the name comes first, then the image.
    pub(super) fn recorded_byte(&self, index: usize) -> Option<u8> {
        match self.name.get(index) {
            Some(code) if index + 1 == self.name.len() => Some(code | END_OF_NAME),
            Some(&code) => Some(code),
            None => self.image.bytes().get(index - self.name.len()).copied(),
        }
    }
}

/// The programs on one side of a cassette, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tape {
    programs: Vec<Program>,
    warnings: Vec<String>,
}

impl Tape {
    pub fn programs(&self) -> &[Program] {
        &self.programs
    }

    /// What was wrong with the file, though it could be read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(super) fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }
}

impl From<Program> for Tape {
    fn from(program: Program) -> Self {
        Self::from_iter([program])
    }
}

impl FromIterator<Program> for Tape {
    fn from_iter<I: IntoIterator<Item = Program>>(programs: I) -> Self {
        Self {
            programs: programs.into_iter().collect(),
            warnings: Vec::new(),
        }
    }
}
