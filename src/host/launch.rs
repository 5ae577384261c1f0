//! Switching on as the command line asks: the machine, the file, lines to type, and where saves go.

use std::path::PathBuf;

use crate::operator::{Config, Error, Operator, RecordAs};
use crate::tape::Tape;

#[derive(Clone, Default)]
pub struct Launch {
    pub config: Config,
    pub file: Option<PathBuf>,
    pub lines: Vec<String>,
    /// The folder for what is saved.
    pub out: PathBuf,
    pub record: Option<RecordAs>,
}

impl Launch {
    /// Switches the machine on, with the file opened and the lines queued.
    pub fn operator(&self) -> Result<Operator, Error> {
        let config = self.config.clone();
        let equip = |operator: &mut Operator| {
            self.equip(operator);
            (self.lines.iter()).try_for_each(|line| operator.type_line(line))
        };
        let Some(file) = &self.file else {
            let mut operator = Operator::with_tape(config, Tape::default())?;
            return equip(&mut operator).map(|()| operator);
        };
        Operator::open_with(config, file, equip)
    }

    /// Tells an operator where saved programs are, and how to record them.
    pub fn equip(&self, operator: &mut Operator) {
        operator.look_in(&self.out);
        if let Some(format) = self.record {
            operator.record(format);
        }
    }
}
