//! Ctrl-C.
#![cfg(unix)]

use std::process::{Command, Stdio};

use crate::support::command;

#[test]
fn ctrl_c_in_the_middle_of_a_write_leaves_no_part_of_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let wav = folder.path().join("large.wav");
    let files = || -> Vec<_> {
        let entries = std::fs::read_dir(&folder).unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    };
    let mut convert = command();
    convert
        .args(["convert", "benches/programs/large.p"])
        .arg(&wav);
    let mut zeddy = convert.stderr(Stdio::null()).spawn().unwrap();
    // The shell is started first, so that the signal follows hard on the draft.
    let script = format!("read go; kill -INT {}", zeddy.id());
    let mut shell = Command::new("sh");
    let mut shell = shell
        .args(["-c", &script])
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    while files().is_empty() && zeddy.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    shell.wait().unwrap();
    zeddy.wait().unwrap();
    assert_eq!(files(), std::slice::from_ref(&wav));
    let recording = hound::WavReader::open(&wav).unwrap();
    assert!(recording.into_samples::<i8>().last().unwrap().is_ok());
}
