//! An editor's requests, and through its debug console the monitor's commands.

use std::sync::LazyLock;

use super::Target;
use super::tools::NoDisk;
use crate::debug::{Console, Debugger, Files, Monitor, Result, Symbols, finish_launch};
use crate::host::dap::rehearse;
use crate::machine::Keys;
use crate::operator::{Config, Operator};

const LISTING: &str = "10 DIM M(2,3)\n20 LET A$=\"ABC\"\n30 FOR L=1 TO 3\n40 GOSUB 60\n50 GOTO 30\n\
    60 LET M(2,L)=USR 16514\n70 RETURN\n";

/// Stopped in a loop, with variables of each kind, a subroutine and machine code.
static PROGRAM: LazyLock<(Operator, Symbols)> = LazyLock::new(|| {
    // The REM holds LD A,B and RET.
    let listing = format!("1 REM {{$78}}{{$C9}}\n{LISTING}");
    let mut zx = Operator::open_bytes(Config::default(), "a.bas", listing.as_bytes()).unwrap();
    finish_launch(&mut zx).unwrap();
    zx.run_for(crate::CLOCK_HZ / 2);
    let mut symbols = Symbols::of_machine(zx.family(), zx.rom().symbols().unwrap());
    let lines = NoDisk(include_str!("../../tests/debugging/sjasmplus/count.sld"));
    symbols.read("count.sld", &lines).unwrap();
    let rows = (1..=7).map(|row| (row * 10, usize::from(row)));
    symbols.lines.add_listing("a.bas".as_ref(), rows);
    (zx, symbols)
});

const SAMPLES: &str = r#"setBreakpoints {"source":{"path":"a.bas"},"breakpoints":[{"line":4,"condition":"L>0","logMessage":"L is {L}"}]}
continue {}

setBreakpoints {"source":{"sourceReference":1},"breakpoints":[{"line":2}]}
source {"sourceReference":1}
loadedSources {}

setFunctionBreakpoints {"breakpoints":[{"name":"start+1"}]}
setInstructionBreakpoints {"breakpoints":[{"instructionReference":"0x4082","offset":1}]}
configurationDone {}
pause {}

dataBreakpointInfo {"name":"L","variablesReference":1,"frameId":1,"bytes":2}
setDataBreakpoints {"breakpoints":[{"dataId":"16514;2","accessType":"read"},{"dataId":"basic.A$"}]}

next {"granularity":"instruction"}
stepBack {"granularity":"instruction"}
stackTrace {"startFrame":0,"levels":20}

stepIn {}
stepOut {}
reverseContinue {}

threads {}
scopes {"frameId":1}
variables {"variablesReference":6,"start":1,"count":2,"filter":"indexed"}

setVariable {"variablesReference":2,"name":"SP","value":"65535"}
stackTrace {}

setExpression {"expression":"A$(2)","value":"\"X\"","frameId":1}
setExpression {"expression":"M(1,2)","value":"-1.5E3"}

evaluate {"expression":"peekw(D_FILE)*2/(hl%3)<<4>=M(2,L)&&!cf","context":"hover"}

readMemory {"memoryReference":"0x4000","offset":-1,"count":16}
writeMemory {"memoryReference":"16400","data":"/38="}
variables {"variablesReference":1}

disassemble {"memoryReference":"0x4082","instructionOffset":-2,"instructionCount":4}"#;

const COMMANDS: &str = "registers|memory 16514 9|disassemble pc 2|print A$|where|sysvars|vars|list 20|\
    screen|set a 1|poke 16396 1 2|type RUN|hold 5|release|find 1 2|save a 0 9|load a 65530";

/// Each line is a command and its arguments. The input is also tried as it is, for its headers.
pub const DAP: Target = Target {
    name: "dap",
    samples: || {
        let typed = |line| format!(r#"evaluate {{"expression":"{line}","context":"repl"}}"#);
        let requests = SAMPLES.split("\n\n").map(String::from);
        let all = requests.chain(COMMANDS.split('|').map(typed));
        all.chain([framed("threads {}")]).map(Vec::from).collect()
    },
    read: |bytes| {
        let (zx, symbols) = PROGRAM.clone();
        let mut monitor = Monitor::new(Debugger::new(zx, symbols));
        let text = String::from_utf8_lossy(bytes);
        let lines = ["launch {}"].into_iter().chain(text.lines().take(6));
        let messages: String = lines.map(framed).collect();
        let input = [messages.as_bytes(), bytes].concat();
        rehearse(&input, &mut monitor, &mut NoEditor);
    },
};

fn framed(line: &str) -> String {
    let (command, arguments) = line.split_once(' ').unwrap_or((line, "null"));
    let body = format!(r#"{{"seq":1,"command":"{command}","arguments":{arguments}}}"#);
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

struct NoEditor;

impl Console for NoEditor {
    fn is_interactive(&self) -> bool {
        true
    }

    fn has_keyboard(&self) -> bool {
        false
    }

    fn start(&mut self, _: &Operator) {}

    fn show_stopped(&mut self, _: &Operator) {}

    fn show_frame(&mut self, _: &Operator) -> Option<Keys> {
        Some(Keys::NONE)
    }

    fn collect(&mut self, _: &mut Operator) -> bool {
        false
    }

    fn files(&self) -> &dyn Files {
        &NoDisk("")
    }

    fn read_memory(&self, name: &str) -> Result<Vec<u8>> {
        Ok(name.into())
    }

    fn save_memory(&self, _: &str, _: &[u8]) -> Result {
        Ok(())
    }

    fn reopen(&mut self) -> Result<(Operator, Symbols)> {
        Ok(PROGRAM.clone())
    }
}
