//! Opening a file that is held in memory.

use std::path::Path;

use super::{Config, Error, Operator, SnapshotError, snapshot};
use crate::basic::Options;
use crate::machine::Model;
use crate::{limit, tape};

impl Operator {
    /// As [`Operator::open`], for the `bytes` of a tape, listing, recording or snapshot called `name`.
    ///
    /// ```
    /// # use zeddy::{CLOCK_HZ, Config, Operator};
    /// let mut zx = Operator::open_bytes(Config::default(), "sum.bas", b"10 PRINT 6*7")?;
    /// zx.run_until_idle(10 * CLOCK_HZ);
    /// assert_eq!(zx.screen().row(0), "42");
    /// # Ok::<(), zeddy::Error>(())
    /// ```
    pub fn open_bytes(config: Config, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, Error> {
        Self::open_bytes_with(config, name.as_ref(), bytes, |_| {})
    }

    /// The same, with a chance to add folders before the machine is chosen, so that the program's
    /// later parts count in the choice.
    pub fn open_bytes_with(
        config: Config,
        path: &Path,
        bytes: &[u8],
        equip: impl FnOnce(&mut Self),
    ) -> Result<Self, Error> {
        let snapshot = snapshot::reader(path);
        let opened = match snapshot {
            Some((_, megabytes)) if bytes.len() as u64 > megabytes << 20 => {
                Err(SnapshotError::from(limit::too_big(megabytes, "a snapshot")).into())
            }
            Some((restore, _)) => restore(&config, bytes),
            None => {
                let options = Options {
                    family: config.model.map(Model::family),
                    dialect: config.dialect,
                    fallback: None,
                };
                let tape = tape::parse(&path.to_string_lossy(), bytes, options);
                let tape = tape.and_then(|tape| tape.starting_at(config.program));
                Self::untried(config, tape.map_err(|cause| cause.in_file(path))?)
            }
        };
        let mut operator = opened.map_err(|cause| cause.in_file(path))?;
        equip(&mut operator);
        if snapshot.is_none() {
            operator.choose_machine();
        }
        Ok(operator)
    }
}
