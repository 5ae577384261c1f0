//! Running a machine forward or back, until it gets somewhere or something stops it.

use super::guard::{Damage, Guard};
use super::history::History;
use super::stops::{Hit, Stop, Stops, Trigger};
use super::subject::{Step, Subject};
use super::symbols::ROM_END;
use crate::machine::FRAME;
use crate::operator::Operator;

/// Where a run is going.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    /// Nowhere: on until something stops it.
    Onward,
    Instructions(u64),
    Lines(u64),
    Address(u16),
    /// Past the instruction at `pc`, with no more calls under way than `depth`.
    Return {
        pc: u16,
        depth: usize,
    },
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Arrived,
    Hit(Hit),
    Damage(Damage),
    /// The machine waits for a line.
    Idle,
    OutOfTime,
    /// Nothing earlier is remembered.
    Oldest,
}

/// A run forward, which may be made in slices.
pub struct Journey {
    goal: Goal,
    with_display: bool,
    stops_when_idle: bool,
    /// Whether it began in the user's code, and not in the ROM.
    from_ram: bool,
}

pub struct Debugger {
    pub history: History,
    pub stops: Stops,
    /// Whether steps go into the display's interrupts.
    pub with_display: bool,
    guard: Guard,
    step: Step,
    /// The clock at the last halt, and after the NMI that came with it had been run.
    settled: (u64, u64),
}

fn is_in_view(subject: &Subject, with_display: bool) -> bool {
    subject.is_at_instruction() && (with_display || !subject.in_display())
}

impl Debugger {
    pub fn new(operator: Operator) -> Self {
        Self {
            history: History::new(Subject::new(operator)),
            stops: Stops::default(),
            with_display: false,
            guard: Guard::default(),
            step: Step::default(),
            settled: (0, 0),
        }
    }

    pub fn subject(&self) -> &Subject {
        self.history.present()
    }

    /// A user who has stopped inside the display wants to step through it.
    fn shows_display(&self) -> bool {
        self.with_display || self.subject().in_display()
    }

    pub fn set_out(&mut self, goal: Goal, stops_when_idle: bool) -> Journey {
        self.stops.start(self.history.present());
        Journey {
            goal,
            with_display: self.shows_display()
                && matches!(goal, Goal::Instructions(_) | Goal::Return { .. }),
            stops_when_idle,
            from_ram: self.subject().cpu().pc >= ROM_END,
        }
    }

    /// Goes on with a journey, until the clock reads `end` at the latest.
    pub fn travel(&mut self, journey: &mut Journey, end: u64) -> Halt {
        while self.history.clock() < end {
            self.history.step(&mut self.step);
            let (subject, step) = (self.history.present(), &self.step);
            if let Some(damage) = self.guard.check(subject, step) {
                self.go_to(damage.clock);
                return Halt::Damage(damage);
            }
            if let Some(hit) = self.stops.check(subject, step, self.with_display) {
                return self.settle(Halt::Hit(hit));
            }
            let (in_view, pc) = (is_in_view(subject, journey.with_display), subject.cpu().pc);
            let arrived = match &mut journey.goal {
                Goal::Onward => false,
                Goal::Instructions(left) => in_view && count_down(left),
                Goal::Lines(left) => step.began_line.is_some() && count_down(left),
                Goal::Address(address) => pc == *address && subject.is_at_instruction(),
                Goal::Return { pc: from, depth } => {
                    // RST 8 and RST 28 drop their return address long before they are done.
                    let lingers = journey.from_ram
                        && pc < ROM_END
                        && subject.calls.last().is_some_and(|call| call.to >= ROM_END);
                    in_view && pc != *from && subject.calls.len() <= *depth && !lingers
                }
            };
            let is_stuck = subject.is_dozing()
                && !journey.with_display
                && matches!(journey.goal, Goal::Instructions(_));
            if arrived && matches!(journey.goal, Goal::Lines(_)) {
                return self.settle(Halt::Arrived);
            } else if arrived {
                return Halt::Arrived;
            } else if is_stuck || (journey.stops_when_idle && subject.operator.is_idle()) {
                return Halt::Idle;
            }
        }
        Halt::OutOfTime
    }

    /// Gets clear of an NMI that came on the heels of the instruction which stopped the run.
    fn settle(&mut self, halt: Halt) -> Halt {
        let (clock, pc) = (self.history.clock(), self.subject().cpu().pc);
        let is_asked_for = |stop: &Stop| matches!(stop.trigger, Trigger::Address(at) if at == pc);
        if self.subject().is_just_interrupted()
            && !self.stops.iter().any(|(_, stop)| is_asked_for(stop))
        {
            self.leave_display();
        }
        self.settled = (clock, self.history.clock());
        halt
    }

    /// Runs on out of the display's code, unless that is to be shown. It gives up after a frame.
    pub fn leave_display(&mut self) {
        let end = self.history.clock() + FRAME;
        while !is_in_view(self.subject(), self.with_display) && self.history.clock() < end {
            self.history.step(&mut self.step);
        }
    }

    fn go_to(&mut self, clock: u64) {
        self.history.go_to(clock);
        self.guard.reset();
    }

    /// Goes back so many instructions or lines, or for any other goal to the last stop.
    pub fn reverse(&mut self, goal: Goal) -> Halt {
        let with_display = self.shows_display();
        let mut left = match goal {
            Goal::Instructions(count) | Goal::Lines(count) => count,
            _ => 1,
        };
        let mut end = self.history.clock();
        let is_settled = end == self.settled.1 && !matches!(goal, Goal::Instructions(_));
        let now = if is_settled { self.settled.0 } else { end };
        while self.history.go_before(end) {
            let start = self.history.clock();
            let mut marks = Vec::new();
            self.stops.start(self.history.present());
            while self.history.clock() < end {
                let here = (
                    self.history.clock(),
                    is_in_view(self.subject(), with_display),
                );
                self.history.step(&mut self.step);
                let (clock, subject) = (self.history.clock(), self.history.present());
                marks.extend(match goal {
                    Goal::Instructions(_) => here.1.then_some((here.0, Halt::Arrived)),
                    Goal::Lines(_) => self.step.began_line.map(|_| (clock, Halt::Arrived)),
                    _ => self
                        .stops
                        .check(subject, &self.step, self.with_display)
                        .map(|hit| (clock, Halt::Hit(hit))),
                });
            }
            for (clock, halt) in marks.into_iter().rev().filter(|mark| mark.0 < now) {
                if count_down(&mut left) {
                    self.go_to(clock);
                    return if matches!(goal, Goal::Instructions(_)) {
                        halt
                    } else {
                        self.settle(halt)
                    };
                }
            }
            end = start;
        }
        self.guard.reset();
        Halt::Oldest
    }
}

fn count_down(left: &mut u64) -> bool {
    *left = left.saturating_sub(1);
    *left == 0
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use proptest::prelude::*;

    use super::*;
    use crate::debug::finish_launch;
    use crate::machine::Key;
    use crate::operator::Config;
    use crate::testing::seeded;

    static ICHING: LazyLock<Operator> = LazyLock::new(|| {
        let mut zx = Operator::open(Config::default(), "iching").unwrap();
        zx.type_line("").unwrap();
        finish_launch(&mut zx).unwrap();
        zx
    });

    fn forward(debugger: &mut Debugger, count: u64) {
        let mut journey = debugger.set_out(Goal::Instructions(count), false);
        assert_eq!(debugger.travel(&mut journey, u64::MAX), Halt::Arrived);
    }

    fn state(debugger: &Debugger) -> impl PartialEq + use<> {
        let subject = debugger.subject();
        (
            subject.operator.snapshot(),
            subject.calls.clone(),
            subject.line,
        )
    }

    proptest! {
        #![proptest_config(seeded(24))]

        #[test]
        fn back_and_forward_again_is_the_same_state(first in 1..150_000_u64, second in 1..30_000_u64, share in 1..=100_u64, with_display: bool) {
            let mut debugger = Debugger::new(ICHING.clone());
            debugger.with_display = with_display;
            forward(&mut debugger, first);
            let between = state(&debugger);
            forward(&mut debugger, second);
            prop_assert_eq!(debugger.reverse(Goal::Instructions(second)), Halt::Arrived);
            prop_assert!(state(&debugger) == between);

            debugger.history.change(|subject| subject.operator.hold(Key::SHIFT));
            forward(&mut debugger, second);
            let (last, count) = (state(&debugger), ((first + second) * share).div_ceil(100));
            prop_assert_eq!(debugger.reverse(Goal::Instructions(count)), Halt::Arrived);
            forward(&mut debugger, count);
            prop_assert!(state(&debugger) == last);
        }
    }

    #[test]
    fn being_watched_changes_nothing() {
        let (mut plain, mut debugger) = (ICHING.clone(), Debugger::new(ICHING.clone()));
        forward(&mut debugger, 300_000);
        plain.run_for(debugger.history.clock() - plain.clock());
        assert!(plain.machine() == debugger.subject().operator.machine());
    }
}
