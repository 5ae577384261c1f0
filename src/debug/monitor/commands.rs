//! The monitor's commands. Any start of a name will do; the first in the table that fits is meant.

use super::breaking::{break_, delete, restart, watch};
use super::{Console, Monitor, memory};
use crate::basic::Value;
use crate::debug::debugger::{Goal, StopReason};
use crate::debug::expression::{Expression, Preference};
use crate::debug::words;
use crate::debug::{Raster, Result};
use crate::machine::View;

/// The most steps that `trace` shows at once.
const MAX_TRACE: u64 = 100_000;

type Obey = fn(&mut Monitor, &str, &mut dyn Console) -> Result<String>;

pub struct Command {
    usage: &'static str,
    help: &'static str,
    pub repeats: bool,
    /// `quit` has none.
    pub obey: Option<Obey>,
}

impl Command {
    const fn new(usage: &'static str, help: &'static str, obey: Obey) -> Self {
        Self {
            usage,
            help,
            repeats: false,
            obey: Some(obey),
        }
    }

    const fn repeating(self) -> Self {
        Self {
            repeats: true,
            ..self
        }
    }

    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

#[rustfmt::skip]
const COMMANDS: &[Command] = &[
    Command::new("continue [TIME]", "Run until something stops it, or for 2s, 10 frames, 500t", continue_).repeating(),
    Command::new("step [N] [lines]", "Run N instructions, or BASIC lines", step).repeating(),
    Command::new("over", "Step, running a call or a block instruction to its end", over).repeating(),
    Command::new("out", "Run until this routine returns", out).repeating(),
    Command::new("until ADDRESS", "Run to an address", until),
    Command::new("break ADDRESS | line N | FILE:ROW", "Set a breakpoint, or list them; `if CONDITION` may follow, or stand alone", break_),
    Command::new("back [N] [lines]", "Undo N instructions, or BASIC lines", back).repeating(),
    Command::new("watch [read|write|access] ADDRESS [SIZE]", "Breakpoint after memory is written or read; `if CONDITION` may follow", watch),
    Command::new("watch VARIABLE", "Breakpoint after a BASIC line changes it", watch),
    Command::new("watch in|out PORT", "Breakpoint after a port is read or written", watch),
    Command::new("registers", "The registers and the beam", |s, text, _| no_arguments(text).map(|()| s.registers())),
    Command::new("reverse", "Run backward to the last breakpoint or watchpoint", reverse).repeating(),
    Command::new("memory ADDRESS [SIZE]", "Bytes in hexadecimal and as characters", memory::memory),
    Command::new("disassemble [ADDRESS [N]]", "N instructions", disassemble),
    Command::new("delete [NUMBER]", "Remove a breakpoint or watchpoint, or all", delete),
    Command::new("print EXPRESSION", "Its value", print),
    Command::new("where", "The calls and GOSUBs under way", |s, text, _| no_arguments(text).map(|()| s.backtrace())),
    Command::new("sysvars", "The system variables", |s, text, _| no_arguments(text).map(|()| s.system_variables())),
    Command::new("vars", "The BASIC variables", |s, text, _| no_arguments(text).and_then(|()| s.variables())),
    Command::new("list [LINE]", "The BASIC program around a line", list),
    Command::new("screen [FILE.png]", "The screen as text, or saved as a picture", screen),
    Command::new("raster [FILE.png]", "Where the next frame's time goes, and its chart", raster),
    Command::new("set NAME VALUE", "Change a register, a flag or a BASIC variable", set),
    Command::new("poke ADDRESS BYTE...", "Change memory", memory::poke),
    Command::new("type LINE", "Type a line when the machine next waits for one", type_),
    Command::new("help", "This list", |_, _, _| Ok(help())),
    Command::new("hold KEY...", "Put keys down", hold),
    Command::new("release [KEY...]", "Let them go", release),
    Command::new("interrupts on|off", "Step into the display's interrupts, or pass over them", interrupts),
    Command::new("symbols FILE", "Read a symbol or line file", symbols),
    Command::new("trace [N] [lines]", "Step, showing each instruction and the registers after it, or each line", trace).repeating(),
    Command::new("find BYTE... | \"TEXT\"", "Where they are in memory", memory::find),
    Command::new("save FILE ADDRESS SIZE", "Write memory to a file", memory::save),
    Command::new("load FILE ADDRESS", "Read a file into memory", memory::load),
    Command::new("restart", "Read the program again and start afresh, keeping the breakpoints", |s, text, console| no_arguments(text).and_then(|()| restart(s, console))),
    Command { usage: "quit", help: "Leave", repeats: false, obey: None },
];

pub fn find(word: &str) -> Result<&'static Command> {
    let command = COMMANDS
        .iter()
        .find(|command| !word.is_empty() && command.name().starts_with(word));
    command.ok_or(format!("there is no command `{word}`: `help` lists them"))
}

fn help() -> String {
    let rows = COMMANDS
        .iter()
        .map(|command| format!("{:42}{}\n", command.usage, command.help));
    rows.collect::<String>()
        + "Values: 16514, $4082, symbols, registers, cf zf sf pf, peek(ADDRESS), peekw(ADDRESS), line,\n\
           beam_line, beam_t, tstates, joined by + - * / & | == != < > <= >= && || !\n\
           BASIC variables: SCORE, A$, M(2,3). If L is a register too, basic.L and z80.l say which.\n"
}

fn no_arguments(text: &str) -> Result {
    if text.is_empty() {
        Ok(())
    } else {
        Err(format!("did not expect `{text}`"))
    }
}

impl Monitor {
    /// Outside machine code, a name in capitals is a BASIC variable if there is one.
    pub fn preference(&self) -> Preference {
        if self.debugger.debuggee().is_in_machine_code() {
            Preference::Machine
        } else {
            Preference::ByCase
        }
    }

    pub(super) fn parse(&self, text: &str) -> Result<Expression> {
        self.debugger.scope(self.preference()).parse(text)
    }

    fn evaluate(&self, text: &str) -> Result<Value> {
        self.debugger.evaluate(&self.parse(text)?)
    }

    pub(super) fn value(&self, text: &str) -> Result<i64> {
        Expression::Constant(self.evaluate(text)?).value(self.debugger.machine())
    }

    pub(super) fn address(&self, text: &str) -> Result<u16> {
        Expression::Number(self.value(text)?).address(self.debugger.machine())
    }

    /// `ADDRESS [COUNT]`. The count is the last word, if what comes before it is a whole expression.
    pub(super) fn extent(&self, text: &str, usual: u16) -> Result<(u16, u16)> {
        match (self.address(text), text.rsplit_once(char::is_whitespace)) {
            (Err(_), Some((address, count))) => match (self.address(address)?, self.address(count))
            {
                (address, Ok(count @ 1..)) => Ok((address, count)),
                _ => Err(format!("`{count}` is not a count from 1 to 65535")),
            },
            (address, _) => Ok((address?, usual)),
        }
    }

    /// `[N] [lines]`
    fn steps(&self, text: &str) -> Result<Goal> {
        let lower = text.to_ascii_lowercase();
        let lines = lower.strip_suffix("lines").or(lower.strip_suffix("line"));
        let count = match text[..lines.map_or(text.len(), str::len)].trim() {
            "" => 1,
            count => u64::try_from(self.value(count)?)
                .ok()
                .filter(|&count| count > 0)
                .ok_or("the count must be 1 or more")?,
        };
        Ok(if lines.is_some() {
            Goal::Lines(count)
        } else {
            Goal::Instructions(count)
        })
    }
}

fn continue_(monitor: &mut Monitor, text: &str, console: &mut dyn Console) -> Result<String> {
    let limit = (!text.is_empty())
        .then(|| words::duration(text))
        .transpose()?;
    Ok(monitor.run(Goal::Continue, limit, console))
}

fn step(monitor: &mut Monitor, text: &str, console: &mut dyn Console) -> Result<String> {
    Ok(monitor.run(monitor.steps(text)?, None, console))
}

fn back(monitor: &mut Monitor, text: &str, _: &mut dyn Console) -> Result<String> {
    Ok(monitor.reverse(monitor.steps(text)?))
}

fn reverse(monitor: &mut Monitor, text: &str, _: &mut dyn Console) -> Result<String> {
    no_arguments(text)?;
    if monitor.debugger.breakpoints.iter().next().is_none() {
        return Err("there is no breakpoint or watchpoint to go back to".into());
    }
    Ok(monitor.reverse(Goal::Continue))
}

fn over(monitor: &mut Monitor, text: &str, console: &mut dyn Console) -> Result<String> {
    no_arguments(text)?;
    Ok(monitor.run(monitor.debugger.leaving(0)?, None, console))
}

fn out(monitor: &mut Monitor, text: &str, console: &mut dyn Console) -> Result<String> {
    no_arguments(text)?;
    Ok(monitor.run(monitor.debugger.leaving(1)?, None, console))
}

fn until(monitor: &mut Monitor, text: &str, console: &mut dyn Console) -> Result<String> {
    Ok(monitor.run(Goal::Address(monitor.address(text)?), None, console))
}

fn disassemble(monitor: &mut Monitor, text: &str, _: &mut dyn Console) -> Result<String> {
    let (address, count) = monitor.extent(if text.is_empty() { "pc" } else { text }, 10)?;
    Ok(monitor.disassembly(address, count))
}

fn print(monitor: &mut Monitor, text: &str, _: &mut dyn Console) -> Result<String> {
    let value = match monitor.evaluate(text)? {
        Value::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
            monitor.described(number as i64)
        }
        other => other.to_string(),
    };
    let note = monitor
        .debugger
        .scope(monitor.preference())
        .other_meaning(text);
    Ok(note.map_or(format!("{value}\n"), |note| format!("{value}  ({note})\n")))
}

fn trace(monitor: &mut Monitor, text: &str, console: &mut dyn Console) -> Result<String> {
    let (step, count) = match monitor.steps(if text.is_empty() { "10" } else { text })? {
        Goal::Lines(count @ ..=MAX_TRACE) => (Goal::Lines(1), count),
        Goal::Instructions(count @ ..=MAX_TRACE) => (Goal::Instructions(1), count),
        _ => return Err(format!("the count may be {MAX_TRACE} at most")),
    };
    let mut rows = String::new();
    for _ in 0..count {
        let instruction = monitor
            .debugger
            .instruction(monitor.debugger.machine().cpu().pc);
        let reason = monitor.run_to_stop(step, None, console);
        match (step, monitor.debugger.debuggee().line) {
            (Goal::Instructions(_), _) => rows += &monitor.traced(instruction),
            (_, Some(line)) if reason == StopReason::Arrived => {
                rows += &(monitor.line_text(line) + "\n")
            }
            _ => {}
        }
        if reason != StopReason::Arrived {
            return Ok(rows + &monitor.explain(reason) + &monitor.position());
        }
    }
    Ok(rows)
}

fn list(monitor: &mut Monitor, text: &str, _: &mut dyn Console) -> Result<String> {
    let line = (!text.is_empty())
        .then(|| monitor.address(text))
        .transpose()?;
    monitor.listing(line.or(monitor.debugger.debuggee().line).unwrap_or(0))
}

fn screen(monitor: &mut Monitor, file: &str, console: &mut dyn Console) -> Result<String> {
    let operator = monitor.debugger.operator();
    if file.is_empty() {
        return Ok(format!("{}\n", operator.screen().to_string().trim_end()));
    }
    console
        .files()
        .save_picture(file, &operator.picture(View::Bordered))?;
    Ok(String::new())
}

fn raster(monitor: &mut Monitor, file: &str, console: &mut dyn Console) -> Result<String> {
    let raster = Raster::of_next_frame(monitor.debugger.operator());
    if !file.is_empty() {
        console.files().save_picture(file, &raster.chart())?;
    }
    Ok(raster.to_string())
}

fn set(monitor: &mut Monitor, text: &str, _: &mut dyn Console) -> Result<String> {
    let (name, value) = text
        .split_once([' ', '='])
        .ok_or("give a register or a variable, and a value")?;
    let value = monitor.evaluate(value.trim_start_matches([' ', '=']))?;
    let target = monitor
        .parse(name)
        .map_err(|_| format!("there is no register or variable `{name}`"))?;
    monitor.debugger.assign(&target, &value)?;
    Ok(String::new())
}

fn type_(monitor: &mut Monitor, line: &str, _: &mut dyn Console) -> Result<String> {
    monitor
        .debugger
        .change(|operator| operator.type_line(line))
        .map_err(|error| error.to_string())?;
    Ok(String::new())
}

fn hold(monitor: &mut Monitor, text: &str, _: &mut dyn Console) -> Result<String> {
    monitor.hold(monitor.held | words::keys(text)?, monitor.window_keys);
    Ok(String::new())
}

fn release(monitor: &mut Monitor, text: &str, _: &mut dyn Console) -> Result<String> {
    monitor.hold(words::release(monitor.held, text)?, monitor.window_keys);
    Ok(String::new())
}

fn interrupts(monitor: &mut Monitor, text: &str, _: &mut dyn Console) -> Result<String> {
    monitor.debugger.with_display = match text.to_ascii_lowercase().as_str() {
        "on" => true,
        "off" => false,
        _ => return Err("say on or off".into()),
    };
    Ok(String::new())
}

fn symbols(monitor: &mut Monitor, file: &str, console: &mut dyn Console) -> Result<String> {
    let counts = monitor.debugger.symbols.read(file, console.files())?;
    monitor.symbol_files.push(file.into());
    Ok(match counts {
        (symbols, 0) => format!("{symbols} symbols\n"),
        (symbols, places) => format!("{symbols} symbols, and the source of {places} addresses\n"),
    })
}
