//! Messages on standard input and output: a `Content-Length` header, an empty line, and JSON.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::{iter, thread};

use serde::Deserialize;
use serde_json::{Value, json};

const MAX_HEADER_BYTES: u64 = 4096;
const MAX_MESSAGE_BYTES: u64 = 4 << 20;

static NEXT_SEQ: AtomicU64 = AtomicU64::new(1);

#[derive(Deserialize)]
pub struct Request {
    seq: i64,
    pub command: String,
    #[serde(default)]
    pub arguments: Value,
}

/// The requests of standard input, which end when it does.
pub fn requests() -> Receiver<Request> {
    let (sender, receiver) = mpsc::sync_channel(16);
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        iter::from_fn(|| read_request(&mut input)).try_for_each(|request| sender.send(request))
    });
    receiver
}

/// The next request. Any other message is told of and dropped.
pub(super) fn read_request(input: &mut impl BufRead) -> Option<Request> {
    loop {
        match serde_json::from_slice(&read_message(input)?) {
            Ok(request) => return Some(request),
            Err(cause) => say(&format!("A message was not understood: {cause}")),
        }
    }
}

/// After a message with a wrong length, the next header is in the middle of a line, and is still found.
fn read_message(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        let read = input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line);
        read.ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value
                .trim()
                .parse()
                .ok()
                .filter(|&length| length <= MAX_MESSAGE_BYTES);
            if length.is_none() {
                say("A message was dropped: its length is no number, or is over 4 MB");
            }
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            return input.take(length).read_to_end(&mut body).ok().map(|_| body);
        }
    }
}

fn send(mut message: Value) {
    // The fuzzer has no editor to read its answers.
    if cfg!(any(fuzzing, test)) {
        return;
    }
    let mut output = io::stdout().lock();
    message["seq"] = NEXT_SEQ.fetch_add(1, Ordering::Relaxed).into();
    let text = message.to_string();
    // An editor that has gone away has closed standard input too, and that ends the adapter.
    let _ = write!(output, "Content-Length: {}\r\n\r\n{text}", text.len()).and(output.flush());
}

impl Request {
    pub fn answer(&self, result: Result<Value, String>) {
        let mut response = json!({
            "type": "response", "request_seq": self.seq, "command": self.command, "success": result.is_ok(),
        });
        match result {
            Ok(Value::Null) => {}
            Ok(body) => response["body"] = body,
            Err(message) => {
                // `format` is a template, so the user's text goes in as a value. A name that starts
                // with `_` would mark it as free of personal data, fit for telemetry.
                let is_shown = ["launch", "attach"].contains(&self.command.as_str());
                response["body"] = json!({ "error": {
                    "id": 1, "format": "{cause}", "variables": { "cause": message }, "showUser": is_shown,
                }});
                response["message"] = message.into();
            }
        }
        send(response);
    }
}

pub fn event(name: &str, body: Value) {
    send(json!({ "type": "event", "event": name, "body": body }));
}

/// Writes to the editor's debug console, which would obey a terminal's escapes.
pub fn say(text: &str) {
    let text = text
        .trim_end()
        .replace(|c: char| c.is_control() && c != '\n', "\u{FFFD}");
    event(
        "output",
        json!({ "category": "console", "output": text + "\n" }),
    );
}
