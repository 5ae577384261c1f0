//! The commands that the manual shows are run, each page's in a folder of its own.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{Ran, command};

/// The guide has a test of its own.
const ELSEWHERE: &str = "guide.md";

/// Runs a line in the shell, with `zeddy` on the path and its messages among its output.
fn shell(folder: &Path, line: &str) -> Ran {
    let zeddy = command();
    let mut shell = Command::new("sh");
    for (name, value) in zeddy.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    let script = format!("zeddy() {{ \"$0\" \"$@\"; }}; exec 2>&1 </dev/null; {line}");
    let shell = shell
        .current_dir(folder)
        .args(["-c", &script])
        .arg(zeddy.get_program());
    shell.output().unwrap().into()
}

/// A folder with the files that the pages speak of.
fn files() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.bas"), "10 PRINT \"GAME\"\n").unwrap();
    let named = [&[0xA6][..], include_bytes!("../../tapes/iching.p")].concat();
    fs::write(folder.path().join("three.p81"), named.repeat(3)).unwrap();
    let make = "zeddy convert game.bas game.p && zeddy convert three.p81 side-a.tzx && zeddy convert three.p81 side-a.wav";
    let made = shell(folder.path(), make);
    assert_eq!(made.status, 0, "{made:?}");
    folder
}

/// Each command in a page's shell blocks, with the output that is shown for it.
fn commands(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut commands = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", text) => {
                let ours = text.lines().filter(|line| line.starts_with("zeddy "));
                commands.extend(ours.map(|line| (line, Vec::new())));
            }
            ("console", text) => {
                for line in text.lines() {
                    match line.strip_prefix("$ ") {
                        Some(command) => commands.push((command, Vec::new())),
                        None => commands.last_mut().unwrap().1.push(line),
                    }
                }
            }
            _ => {}
        }
    }
    // There may be no sound card to play to.
    commands.retain(|(line, _)| !line.contains("--play"));
    commands
}

#[test]
fn every_command_shown_works_and_prints_what_is_shown() {
    let pages = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages =
        pages.filter(|page| page.extension() == Some("md".as_ref()) && !page.ends_with(ELSEWHERE));
    let mut count = 0;
    for page in pages.chain(["README.md".into()]) {
        let (folder, text) = (files(), fs::read_to_string(&page).unwrap());
        for (line, shown) in commands(&text) {
            let ran = shell(folder.path(), line);
            assert_eq!(ran.status, 0, "{}: {line}: {}", page.display(), ran.stdout);
            if !shown.is_empty() {
                assert_eq!(
                    ran.stdout.lines().collect::<Vec<_>>(),
                    shown,
                    "{}: {line}",
                    page.display()
                );
            }
            count += 1;
        }
    }
    assert!(count >= 20, "only {count} commands were found");
}
