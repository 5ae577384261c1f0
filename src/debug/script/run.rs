//! Going through a script at one machine.

use std::borrow::Cow;

use super::condition::{self, Condition, Test};
use super::{Action, Context, Line, Script};
use crate::debug::expression::{Expression, memory};
use crate::debug::run::{finish_launch, run_until};
use crate::debug::steady::steady;
use crate::debug::words::{self, seconds};
use crate::debug::{Files, Result, Symbols};
use crate::machine::{CLOCK_HZ, Keys};
use crate::operator::{Operator, Outcome, Stops};

/// How long a step may take, until `limit` says otherwise.
const LIMIT: u64 = 60 * CLOCK_HZ;
/// How long a key is down when a program reads it, and then up.
const PRESS: u64 = CLOCK_HZ / 10;
/// How often a wait looks at the screen.
const POLL: u64 = CLOCK_HZ / 200;
/// How long an entered line may stay on the screen, where a wait for text would take it for output.
const ECHO_LIMIT: u64 = 2 * CLOCK_HZ;
/// Far shorter than any ROM takes to get from a key to the user's code.
const KEY_STRIDE: u64 = 500;
const EDIT_ROW: usize = 23;

/// How a script went on one machine.
pub struct Verdict {
    pub script: String,
    /// The machine as it was at the end.
    pub machine: String,
    pub tstates: u64,
    pub result: TestResult,
}

impl Verdict {
    /// How many passed, failed and were broken.
    pub fn totals(verdicts: &[Self]) -> [usize; 3] {
        let mut totals = [0; 3];
        for verdict in verdicts {
            totals[match verdict.result {
                TestResult::Passed => 0,
                TestResult::Failed { .. } => 1,
                TestResult::Broken(_) => 2,
            }] += 1;
        }
        totals
    }
}

pub enum TestResult {
    Passed,
    /// What went wrong in one line, and then the script's line and the screen.
    Failed {
        message: String,
        scene: String,
    },
    /// The script or one of its files is at fault, not the program.
    Broken(String),
}

struct Run<'a> {
    operator: &'a mut Operator,
    limit: u64,
    held: Keys,
    /// Whether the last `load` or `type` has had no `wait` after it.
    is_busy: bool,
    files: &'a dyn Files,
    purpose: Purpose,
}

/// Which files a run of a script writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// None.
    Check,
    /// Its snapshots and screenshots.
    Test,
    /// Those, and the picture of each `expect picture`.
    Update,
}

/// Why a step did not pass.
enum Fault {
    Failed(String),
    /// The script or one of its files is at fault, not the program.
    Bad(String),
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self::Bad(message)
    }
}

type Passed = std::result::Result<(), Fault>;

impl Script {
    /// Runs the script on a machine that has just been switched on.
    pub fn run(
        &self,
        operator: &mut Operator,
        symbols: &Symbols,
        files: &dyn Files,
        purpose: Purpose,
    ) -> TestResult {
        let mut run = Run::new(operator, files, purpose);
        let ran = self.start(&mut run, symbols).and_then(|steps| {
            (steps.iter()).try_for_each(|(line, action)| self.step(&mut run, line, action))
        });
        ran.err().unwrap_or(TestResult::Passed)
    }

    /// Brings such a machine to where a tool is to start: the script's end, or the beginning of its
    /// marked part. That part's keys are then replayed as the machine runs, and its length is returned.
    /// A program that has been changed may still be worth a look, so a false `expect` only warns.
    pub fn prepare(
        &self,
        operator: &mut Operator,
        symbols: &Symbols,
        files: &dyn Files,
        warn: &mut dyn FnMut(String),
    ) -> Result<Option<u64>> {
        let describe = |result| match result {
            TestResult::Failed { message, scene } => format!("{message}\n{}", scene.trim_end()),
            TestResult::Broken(message) => message,
            TestResult::Passed => String::new(),
        };
        let mut run = Run::new(operator, files, Purpose::Test);
        let steps = self.start(&mut run, symbols).map_err(describe)?;
        let begin = steps
            .iter()
            .position(|step| matches!(step.1, Action::Begin));
        let end = steps.iter().position(|step| matches!(step.1, Action::End));
        let (begin, mut marked) = (begin.or(end.map(|_| 0)), None);
        for (index, (line, action)) in steps.iter().enumerate() {
            if Some(index) == begin {
                marked = Some(run.operator.clone());
                run.operator.take_cues();
            }
            match (self.step(&mut run, line, action), action) {
                (_, Action::End) => break,
                (Err(TestResult::Failed { message, .. }), Action::Expect(_)) => warn(message),
                (result, _) => result.map_err(describe)?,
            }
        }
        Ok(marked.map(|mut start| {
            start.plan_cues(operator.take_cues());
            let tstates = operator.clock() - start.clock();
            *operator = start;
            tstates
        }))
    }

    /// Reads the steps, and lets the program load. A script that starts with `at` keeps its own
    /// time, and may press keys before then.
    fn start<'a>(
        &'a self,
        run: &mut Run<'a>,
        symbols: &'a Symbols,
    ) -> std::result::Result<Vec<(&'a Line, Action<'a>)>, TestResult> {
        let context = Context {
            family: run.operator.family(),
            symbols,
            files: run.files,
        };
        let steps = self.actions(context).map_err(TestResult::Broken)?;
        if !matches!(steps.first(), Some((_, Action::At(_)))) {
            finish_launch(run.operator).map_err(|cause| TestResult::Failed {
                message: format!("{}: {cause}", self.name),
                scene: scene(run.operator),
            })?;
        }
        Ok(steps)
    }

    fn step(
        &self,
        run: &mut Run,
        line: &Line,
        action: &Action,
    ) -> std::result::Result<(), TestResult> {
        run.act(action).map_err(|fault| match fault {
            Fault::Bad(cause) => TestResult::Broken(self.at(line, &cause)),
            Fault::Failed(cause) => TestResult::Failed {
                message: self.at(line, &cause),
                scene: format!("{:5} | {}\n{}", line.number, line.text, scene(run.operator)),
            },
        })
    }
}

impl<'a> Run<'a> {
    fn new(operator: &'a mut Operator, files: &'a dyn Files, purpose: Purpose) -> Self {
        Self {
            operator,
            limit: LIMIT,
            held: Keys::NONE,
            is_busy: true,
            files,
            purpose,
        }
    }

    fn act(&mut self, action: &Action) -> Passed {
        let refusals = self.operator.refusals();
        match action {
            Action::Type(line) => {
                self.operator
                    .type_line(line)
                    .map_err(|error| error.to_string())?;
                self.finish_typing()?;
                let row = |operator: &Operator| operator.screen().row(EDIT_ROW).to_owned();
                let entered = row(self.operator);
                run_until(self.operator, ECHO_LIMIT, POLL, |operator| {
                    Ok(operator.is_idle() || row(operator) != entered)
                })?;
                // A refusal shows only when the editor waits again, and belongs to this step.
                let mut ahead = self.operator.clone();
                ahead.run_until_idle(ECHO_LIMIT);
                if ahead.refusals() != refusals {
                    *self.operator = ahead;
                }
            }
            Action::Press(keys, None) if self.operator.waiting().is_some() => {
                self.operator.press(*keys | self.held);
                self.finish_typing()?;
            }
            Action::Press(keys, time) => {
                self.operator.hold(self.held | *keys);
                self.pause(time.unwrap_or(PRESS));
                self.operator.hold(self.held);
                self.pause(PRESS);
            }
            Action::Hold(keys) => self.hold(self.held | *keys),
            Action::Release(text) => self.hold(words::release(self.held, text)?),
            Action::Poke(bytes) => {
                let (address, bytes) = bytes.value(self.operator.machine())?;
                self.operator.poke(address, &bytes);
                if !memory(self.operator.machine(), address)
                    .take(bytes.len())
                    .eq(bytes)
                {
                    return Err(format!("the bytes from ${address:04X} are not all in RAM").into());
                }
            }
            Action::At(time) => self.pause(time.saturating_sub(self.operator.clock())),
            Action::Snapshot(name) | Action::Screenshot(name) => {
                self.settle()?;
                match action {
                    _ if self.purpose == Purpose::Check => {}
                    Action::Snapshot(_) => self.files.save_snapshot(name, self.operator)?,
                    _ => (self.files).save_picture(name, &condition::picture(self.operator))?,
                }
            }
            Action::Begin => {}
            Action::End => self.settle()?,
            Action::Limit(limit) => self.limit = *limit,
            Action::Pause(time) => self.pause(*time),
            Action::Wait(condition, limit) => self.wait(condition, limit.unwrap_or(self.limit))?,
            Action::Expect(condition) => self.expect(condition)?,
        }
        if self.operator.refusals() == refusals {
            Ok(())
        } else {
            Err(Fault::Failed("the machine would not take the line".into()))
        }
    }

    fn hold(&mut self, keys: Keys) {
        self.held = keys;
        self.operator.hold(keys);
    }

    fn pause(&mut self, tstates: u64) {
        self.is_busy = false;
        self.operator.run_for(tstates);
    }

    /// Runs until the last key has been taken. The limit is on each wait for the machine to take one.
    fn finish_typing(&mut self) -> Passed {
        self.is_busy = true;
        while self.operator.is_typing() {
            let was_waiting = self.operator.waiting().is_some();
            let moves_on = |operator: &mut Operator| {
                Ok(!operator.is_typing() || operator.waiting().is_some() != was_waiting)
            };
            if !run_until(self.operator, self.limit, KEY_STRIDE, moves_on)? {
                return Err(Fault::Failed(format!(
                    "the machine took no key in {}",
                    seconds(self.limit)
                )));
            }
        }
        Ok(())
    }

    fn wait(&mut self, condition: &Condition, limit: u64) -> Passed {
        self.is_busy = false;
        let came = match (condition.is_negated, &condition.test) {
            (false, Test::Address(address @ Expression::Number(_))) => {
                let address = address.address(self.operator.machine())?;
                self.operator.set_breakpoint(address, true);
                let outcome = self.operator.run_for(limit);
                self.operator.set_breakpoint(address, false);
                outcome == Outcome::Breakpoint
            }
            _ if let Some(writes) = condition.inputs(self.operator.machine()) => {
                self.operator.set_stops(&Stops {
                    writes,
                    ..Stops::default()
                });
                // The operator's own pokes, such as a LOAD's, stop nothing, so it looks now and then too.
                let came = run_until(self.operator, limit, POLL, |operator| {
                    condition.holds(operator)
                });
                self.operator.set_stops(&Stops::default());
                came?
            }
            (is_negated, test) => {
                if !is_negated && matches!(test, Test::Address(_)) {
                    // The next arrival, so that two such waits are one pass of a loop apart.
                    self.operator.run_for(1);
                }
                let stride = if condition.can_change_at_any_instruction() {
                    1
                } else {
                    POLL
                };
                // Finding a steady moment is slow, so it only confirms what a plain look has seen.
                run_until(self.operator, limit, stride, |operator| {
                    Ok(condition.holds(operator)? && holds_when_steady(condition, operator)?)
                })? || holds_when_steady(condition, self.operator)?
            }
        };
        if came {
            return Ok(());
        }
        let (limit, found) = (seconds(limit), condition.found(self.operator));
        Err(Fault::Failed(format!("after {limit}, {found}")))
    }

    /// After `load` or `type` with no `wait` since, runs until the machine waits for a line.
    fn settle(&mut self) -> Passed {
        if std::mem::take(&mut self.is_busy)
            && self.operator.run_until_idle(self.limit) == Outcome::OutOfTime
        {
            let limit = seconds(self.limit);
            return Err(Fault::Failed(format!(
                "still running after {limit}: a program that goes on needs a `wait` before this step"
            )));
        }
        Ok(())
    }

    fn expect(&mut self, condition: &Condition) -> Passed {
        self.settle()?;
        if let Test::Picture(name, files, _) = condition.test
            && self.purpose == Purpose::Update
            && !condition.is_negated
        {
            return Ok(files.save_picture(name, &condition::picture(self.operator))?);
        }
        // On a copy, so that no time passes between one `expect` and the next.
        let mut copy = self.operator.clone();
        if holds_when_steady(condition, &mut copy)? {
            Ok(())
        } else {
            Err(Fault::Failed(condition.found(&copy)))
        }
    }
}

/// Lets the ROM finish moving any memory that the condition reads, and then tries it.
fn holds_when_steady(condition: &Condition, operator: &mut Operator) -> Result<bool> {
    if condition.needs_steady_memory()
        && let Cow::Owned(later) = steady(operator)
    {
        *operator = later;
    }
    condition.holds(operator)
}

/// The screen in a frame, and whatever the operator noticed on the way.
fn scene(operator: &mut Operator) -> String {
    let mut text = format!("      +{:-<32}+ after {}\n", "", seconds(operator.clock()));
    for row in steady(operator).screen().rows() {
        text += &format!("      |{row:32}|\n");
    }
    text += &format!("      +{:-<32}+\n", "");
    let notices = operator.take_news().into_iter();
    text.extend(notices.map(|notice| format!("      note: {notice}\n")));
    text
}
