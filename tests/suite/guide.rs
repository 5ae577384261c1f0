//! docs/guide.md, done as it is written: each command is run, and must print what the page shows.

use std::fs;
use std::path::Path;

use asm198x::assemble_pasmo;
use tempfile::TempDir;

use crate::support::zeddy_in;

/// Does what `pasmo catch.asm catch.p catch.sym` does, with an assembler that cargo provides.
pub fn assemble(folder: &Path) {
    let assembly = assemble_pasmo(&fs::read_to_string(folder.join("catch.asm")).unwrap()).unwrap();
    let symbols = assembly
        .symbols
        .iter()
        .map(|(name, value)| format!("{name}\t\tEQU 0{value:04X}H\n"));
    fs::write(folder.join("catch.sym"), symbols.collect::<String>()).unwrap();
    fs::write(folder.join("catch.p"), assembly.bytes).unwrap();
}

/// A copy of the guide's folder.
pub fn catch() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in ["catch.asm", "catch.zxtest"] {
        fs::copy(Path::new("docs/catch").join(file), folder.path().join(file)).unwrap();
    }
    folder
}

pub fn edit(folder: &Path, old: &str, new: &str) {
    let source = fs::read_to_string(folder.join("catch.asm")).unwrap();
    assert_eq!(source.matches(old).count(), 1, "{old}");
    fs::write(folder.join("catch.asm"), source.replace(old, new)).unwrap();
}

/// A line's words. Counts of T-states shift whenever the ROM changes, so they can be left out.
fn words(line: &str, with_figures: bool) -> Vec<&str> {
    let is_figure = |word: &&str| word.trim_end_matches('%').parse::<f64>().is_ok();
    line.split_whitespace()
        .filter(|word| with_figures || !is_figure(word))
        .collect()
}

fn obey(folder: &Path, line: &str, shown: &[&str]) {
    if line == "pasmo catch.asm catch.p catch.sym" {
        return assemble(folder);
    }
    let arguments = line
        .strip_prefix("zeddy ")
        .unwrap_or_else(|| panic!("cannot run {line}"));
    let typed: Vec<&str> = shown
        .iter()
        .filter_map(|line| line.strip_prefix("(zeddy) "))
        .collect();
    let ran = zeddy_in(folder, arguments, &typed.join("\n")).with_slashes();
    let fails = shown.iter().any(|line| line.starts_with("FAILED"));
    assert_eq!(ran.status, i32::from(fails), "{line}: {ran:?}");
    let with_figures = !arguments.starts_with("profile");
    let mut printed = ran.stdout.lines().map(|line| words(line, with_figures));
    for wanted in shown
        .iter()
        .filter(|line| !line.starts_with("(zeddy) ") && line.trim() != "...")
    {
        let is_there = printed.any(|line| line == words(wanted, with_figures));
        assert!(
            is_there,
            "`{line}` did not print\n{wanted}\nbut\n{}",
            ran.stdout
        );
    }
}

#[test]
fn the_guide_finds_the_bug_mends_it_and_passes_its_test() {
    let (folder, guide) = (catch(), fs::read_to_string("docs/guide.md").unwrap());
    let mut last = String::new();
    for block in guide.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        match language {
            "console" => {
                for exchange in format!("\n{text}").split("\n$ ").skip(1) {
                    let lines: Vec<&str> = exchange.lines().collect();
                    obey(folder.path(), lines[0], &lines[1..]);
                    last = exchange.into();
                }
            }
            "diff" => {
                let side = |other: char| {
                    let lines = text.lines().filter(|line| !line.starts_with(other));
                    lines
                        .map(|line| format!("{}\n", &line[1..]))
                        .collect::<String>()
                };
                edit(folder.path(), &side('+'), &side('-'));
            }
            "zxtest" => assert_eq!(text, fs::read_to_string("docs/catch/catch.zxtest").unwrap()),
            _ => {}
        }
    }
    assert!(last.contains("2 passed, 0 failed"), "{last}");
    assert!(folder.path().join("results.xml").is_file());
}
