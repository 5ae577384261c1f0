//! What an editor or a pipe may send the debugger, and what it may get back.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Ran, command};

/// What `zeddy dap` answers to one request about `a.bas`.
fn answer(folder: &Path, request: &str, arguments: Value) -> String {
    let framed = |command: &str, arguments: Value| {
        let body = json!({ "seq": 1, "command": command, "arguments": arguments }).to_string();
        format!("Content-Length: {}\r\n\r\n{body}", body.len())
    };
    fs::write(folder.join("a.bas"), "10 CLS\n").unwrap();
    let launch = framed("launch", json!({ "program": "a.bas", "noWindow": true }));
    fs::write(folder.join("input"), launch + &framed(request, arguments)).unwrap();
    piped(folder, &["dap"]).stdout
}

fn piped(folder: &Path, arguments: &[&str]) -> Ran {
    let input = fs::File::open(folder.join("input")).unwrap();
    let mut command = command();
    command.current_dir(folder).args(arguments).stdin(input);
    command.output().unwrap().into()
}

#[test]
fn a_file_has_a_thousand_breakpoints_at_most() {
    let folder = tempfile::tempdir().unwrap();
    let set = |count| {
        let all = vec![json!({ "line": 1 }); count];
        let arguments = json!({ "source": { "path": "a.bas" }, "breakpoints": all });
        answer(folder.path(), "setBreakpoints", arguments)
    };
    assert_eq!(set(1000).matches(r#""verified":true"#).count(), 1000);
    assert!(set(1001).contains("may have 1000 breakpoints at most"));
}

#[test]
fn a_label_brings_no_escape_to_the_editors_console() {
    let folder = tempfile::tempdir().unwrap();
    let labels = "|SLD.data.version|1\na.asm|1||0|0|16514|L|,\x1B[31mred,\n";
    fs::write(folder.path().join("a.sld"), labels).unwrap();
    let shown = answer(folder.path(), "evaluate", json!({ "expression": "16514" }));
    assert!(shown.contains("$4082  ?[31mred"), "{shown}");
}

#[test]
fn an_endless_command_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("input"), "x".repeat(2 << 20)).unwrap();
    let ran = piped(folder.path(), &["debug", "--no-window"]);
    assert_eq!(ran.status, 2);
    assert!(ran.stderr.contains("standard input: it is over 1 MB"));
}
