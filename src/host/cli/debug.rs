//! `zeddy debug`: the monitor, on a terminal or a pipe, and beside the window when there is one.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufReader, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use rustyline::error::ReadlineError;

use super::collector::Collector;
use super::target::Target;
use super::tool_files::ToolFiles;
use super::{Result, Status, print, say};
use crate::debug::{self, Console, Debugger, Files, Monitor, Symbols};
use crate::host::advice;
use crate::host::files::{self, Kind};
use crate::host::pace::Pace;
use crate::host::window::DebugWindow;
use crate::machine::Keys;
use crate::operator::Operator;
use crate::text;

const PROMPT: &str = "(zeddy) ";
/// How often the window is drawn while the machine stands still.
const REDRAW: Duration = Duration::from_millis(40);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,

    /// A command to obey before those of standard input (repeatable)
    #[arg(short = 'x', long = "execute", value_name = "COMMAND")]
    commands: Vec<String>,

    /// Open no window, and run at full speed
    #[arg(long)]
    no_window: bool,
}

/// The user's terminal and window.
pub struct DebugConsole<'a> {
    target: &'a Target,
    is_interactive: bool,
    folder: ToolFiles,
    collector: Collector<'a>,
    window: Option<DebugWindow>,
    interrupted: Arc<AtomicBool>,
    pace: Pace,
    /// The machine's clock at the last frame.
    clock: u64,
}

impl<'a> DebugConsole<'a> {
    /// `is_interactive` says whether a person is there, who can stop a run.
    pub fn new(target: &'a Target, is_interactive: bool, has_window: bool) -> Self {
        Self {
            target,
            is_interactive,
            window: has_window.then(|| DebugWindow::open().ok()).flatten(),
            folder: ToolFiles::default(),
            collector: Collector::new(&target.machine.out, None),
            interrupted: Arc::default(),
            pace: Pace::starting(Instant::now()),
            clock: 0,
        }
    }

    /// Keeps what is still in the printer.
    pub fn finish(&mut self, operator: &Operator, status: Status) -> Status {
        self.collector.keep_paper(operator);
        self.collector.status(status)
    }

    /// Draws the machine, and returns the keys that are down, or `None` if the window has just closed.
    fn show(&mut self, operator: &Operator, status: &str) -> Option<Keys> {
        let Some(window) = &mut self.window else {
            return Some(Keys::NONE);
        };
        // The window's keys go to a copy, because each change to the real machine must be recorded.
        let mut copy = operator.clone();
        copy.stop_typing();
        if !window.update(&mut copy, status) {
            self.window = None;
            return None;
        }
        Some(copy.machine().keys())
    }
}

impl Console for DebugConsole<'_> {
    fn is_interactive(&self) -> bool {
        self.is_interactive
    }

    fn has_keyboard(&self) -> bool {
        self.is_interactive && self.window.is_some()
    }

    fn files(&self) -> &dyn Files {
        &self.folder
    }

    fn reopen(&mut self) -> debug::Result<(Operator, Symbols)> {
        self.target
            .open()
            .map_err(|error| advice::for_error(&*error))
    }

    fn read_memory(&self, name: &str) -> debug::Result<Vec<u8>> {
        // Memory may be saved to the same file again, so it is not opened as an input.
        let bytes = File::open(name).and_then(|file| files::read_at_most(file, 1, "memory"));
        bytes.map_err(|cause| format!("cannot read {name}: {cause}"))
    }

    fn save_memory(&self, name: &str, bytes: &[u8]) -> debug::Result {
        files::write_output(name.as_ref(), Kind::Memory, bytes).map_err(|error| error.to_string())
    }

    fn show_stopped(&mut self, operator: &Operator) {
        self.show(operator, "stopped");
    }

    fn start(&mut self, operator: &Operator) {
        self.interrupted.store(false, Ordering::Relaxed);
        (self.pace, self.clock) = (Pace::starting(Instant::now()), operator.clock());
    }

    fn collect(&mut self, operator: &mut Operator) -> bool {
        self.collector.collect(operator)
    }

    fn show_frame(&mut self, operator: &Operator) -> Option<Keys> {
        let last = std::mem::replace(&mut self.clock, operator.clock());
        self.pace.spend(self.clock.saturating_sub(last));
        while self.window.is_some() && self.pace.due(Instant::now()) == 0 {
            thread::sleep(self.pace.rest(Instant::now()));
        }
        self.show(operator, "running")
            .filter(|_| !self.interrupted.load(Ordering::Relaxed))
    }
}

type Answers = mpsc::Receiver<io::Result<String>>;

/// Reads a line each time it is asked to, so that the window is still drawn while the user types.
fn reader(is_interactive: bool) -> Result<(mpsc::Sender<()>, Answers)> {
    let ((ask, asked), (answer, answers)) = (mpsc::channel(), mpsc::channel());
    let config = rustyline::Config::builder().auto_add_history(true).build();
    let mut editor = is_interactive
        .then(|| rustyline::DefaultEditor::with_config(config))
        .transpose()?;
    let (mut last, mut piped) = (String::new(), text::lines(BufReader::new(io::stdin())));
    let mut read = move || {
        let Some(editor) = &mut editor else {
            return piped.next();
        };
        match editor.readline(PROMPT) {
            Ok(line) if line.trim().is_empty() && Monitor::repeats(&last) => {}
            Ok(line) => last = line,
            Err(ReadlineError::Interrupted) => last.clear(),
            Err(_) => return None,
        }
        Some(Ok(last.clone()))
    };
    thread::spawn(move || asked.iter().try_for_each(|()| answer.send(read()?).ok()));
    Ok((ask, answers))
}

pub fn run(args: Args) -> Result {
    let (operator, symbols) = args.target.open()?;
    let mut monitor = Monitor::new(Debugger::new(operator, symbols));
    let mut console = DebugConsole::new(&args.target, io::stdin().is_terminal(), !args.no_window);
    if console.is_interactive {
        super::interrupt::flag_ctrl_c(console.interrupted.clone())?;
        print(&format!(
            "The machine is stopped; `help` lists the commands.\n{}",
            monitor.position()
        ))?;
    }
    let (ask, answers) = reader(console.is_interactive)?;
    let (mut queue, mut status) = (VecDeque::from(args.commands), Status::Fine);
    while let Some(line) = queue
        .pop_front()
        .map(Ok)
        .or_else(|| next_line(&ask, &answers, &mut console, &monitor))
    {
        let line = line.map_err(|cause| format!("standard input: {cause}"));
        let answer = line.and_then(|mut line| {
            // Several commands can be pasted at once.
            if let Some(end) = line.find('\n') {
                queue.push_front(line.split_off(end + 1));
            }
            monitor.obey(&line, &mut console)
        });
        match answer {
            Ok(Some(answer)) => print(&answer)?,
            Ok(None) => break,
            Err(message) if console.is_interactive => say(message),
            // On a pipe, the commands that follow would depend on the one that failed.
            Err(message) => {
                say(message);
                status = Status::BadInput;
                break;
            }
        }
    }
    Ok(console.finish(monitor.debugger.operator(), status))
}

fn next_line(
    ask: &mpsc::Sender<()>,
    answers: &Answers,
    console: &mut DebugConsole,
    monitor: &Monitor,
) -> Option<io::Result<String>> {
    ask.send(()).ok()?;
    loop {
        match answers.recv_timeout(REDRAW) {
            Err(mpsc::RecvTimeoutError::Timeout) => {
                console.show_stopped(monitor.debugger.operator())
            }
            answer => return answer.ok(),
        }
    }
}
