//! Finding a moment at which BASIC's memory can be read.
//!
//! The program, the display file and the variables lie end to end. To grow or shrink one, as PRINT,
//! SCROLL and LET do, the ROM changes their pointers and moves all the rest. Until it has done both,
//! they read as nonsense. Moves are found from the ROM's writes, so any ROM will do.

use std::borrow::Cow;

use super::debuggee::{Debuggee, Step};
use super::symbols::ROM_END;
use crate::basic::{END_OF_VARIABLES, Family, Variable};
use crate::machine::{CLOCK_HZ, Machine};
use crate::operator::sysvars::{CDFLAG, DISPLAYING};
use crate::operator::{Operator, Stops};

/// More T-states than a ROM lets pass between two writes of one move.
const QUIET: u64 = 1500;
/// Longer than any move takes, even of 48K in SLOW mode.
const MAX_LOOKAHEAD: u64 = 5 * CLOCK_HZ;

impl Debuggee {
    /// The machine with BASIC's memory whole. At the start of a line it is so already, and looking
    /// ahead could show what that line is about to do.
    pub fn steady(&self) -> Cow<'_, Operator> {
        if self.is_as_line_began {
            Cow::Borrowed(&self.operator)
        } else {
            steady(&self.operator)
        }
    }
}

/// The machine as it is, or a copy that has run on to the end of the move under way.
pub fn steady(operator: &Operator) -> Cow<'_, Operator> {
    let start = operator.clock();
    let (mut ahead, mut step) = (Debuggee::new(operator.clone()), Step::default());
    let (mut last_move, mut quiet) = (start, 0);
    while quiet < QUIET
        && step.began_line.is_none()
        && ahead.operator.waiting().is_none()
        && ahead.operator.clock() - start < MAX_LOOKAHEAD
    {
        // In SLOW mode the NMI is off while a picture interrupts the program.
        let machine = ahead.operator.machine();
        let is_programs_turn = !is_in_slow_mode(machine) || machine.signals().nmi_generator;
        if is_programs_turn && machine.cpu().pc >= ROM_END {
            break;
        }
        ahead.step(&mut step);
        if step.moves_memory(ahead.operator.machine()) {
            (last_move, quiet) = (ahead.operator.clock(), 0);
        } else if is_programs_turn && !step.in_display {
            quiet += step.tstates;
        }
    }
    let mut steady = Cow::Borrowed(operator);
    if last_move > start {
        steady.to_mut().set_stops(&Stops::default());
        steady.to_mut().run_for(last_move - start);
    }
    steady
}

/// The BASIC variables of a steady machine. None before BASIC has started, or during a LOAD.
pub fn variables(operator: &Operator) -> Option<Vec<Variable>> {
    let image = operator.image()?;
    let area = image.variables();
    (area.last() == Some(&END_OF_VARIABLES))
        .then(|| crate::basic::variables(image.family(), area).collect())
}

pub fn is_in_slow_mode(machine: &Machine) -> bool {
    machine.spec().model.family() == Family::Zx81 && machine.peek(CDFLAG) & DISPLAYING != 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basic::{Options, compile};
    use crate::debug::finish_launch;
    use crate::operator::Config;
    use crate::tape::Program;

    /// Each line of the loop moves the variables, but none changes their values.
    fn check(settings: &str, statements: &str) {
        let listing = format!(
            "{settings}\n10 LET A$=\"ABCDEFGHIJKL\"\n20 DIM B(20)\n30 LET LIVES=3\n\
             40 PRINT \"GO\"\n50 LET A$=\"ABCDEFGHIJKL\"\n60 LET LIVES=3\n{statements}\n99 GOTO 40"
        );
        let tape = Program::named("", compile(&listing, Options::default()).unwrap());
        let mut zx = Operator::with_tape(Config::default(), tape.into()).unwrap();
        finish_launch(&mut zx).unwrap();
        let read = |zx: &Operator| {
            let mut all = variables(zx).unwrap_or_default();
            all.sort_by(|a, b| a.name.cmp(&b.name));
            all
        };
        zx.run_for(CLOCK_HZ);
        let right = read(&steady(&zx));
        assert_eq!(right.len(), 3, "{right:?}");
        let mut caught_moving = 0;
        for _ in 0..400 {
            zx.run_for(1009);
            caught_moving += usize::from(read(&zx) != right);
            assert_eq!(read(&steady(&zx)), right, "{settings} at {}", zx.clock());
        }
        assert!(caught_moving > 0 && zx.report().is_none(), "{settings}");
    }

    #[test]
    fn variables_read_right_at_any_moment() {
        check("# ram: 1k", "70 CLS");
        check("# ram: 1k", "70 CLS\n80 FAST");
        check("# ram: 16k", "70 SCROLL");
        check("# model: zx80", "70 CLS");
    }
}
