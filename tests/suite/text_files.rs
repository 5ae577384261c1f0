//! Each kind of text file, as editors, Windows and old computers save it.

use std::fs::{self, File};
use std::path::Path;

use zeddy::player::Typing;

use crate::support::{Ran, command, zeddy_in};

const STARS: &str = include_str!("../debugging/stars.bas");
const COUNT: &[u8] = include_bytes!("../debugging/sjasmplus/count.p");
const COUNT_LIST: &str = include_str!("../debugging/sjasmplus/count.lst");

/// The ways to save `text` that any reader must take.
fn saved(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    vec![
        ("UTF-16", utf16),
        ("Windows", (windows + "\x1A\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("padded", format!("{}\0\0\0", text.trim_end()).into()),
    ]
}

fn spaced(text: &str) -> (&'static str, Vec<u8>) {
    (
        "spaced",
        format!("\n{}", text.replace('\n', " \t\n\n")).into(),
    )
}

/// As a web page gives it: with curly quotes and non-breaking spaces.
fn typeset(text: &str) -> (&'static str, Vec<u8>) {
    let curly = text.replace(" \"", " “").replace('"', "”");
    ("typeset", curly.replace(' ', "\u{A0}").into())
}

/// Runs `arguments` with each form of `name`, which is also standard input, and expects `wanted`
/// in the output.
fn each_gives(name: &str, forms: Vec<(&str, Vec<u8>)>, arguments: &[&str], wanted: &str) {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::write(at("stars.bas"), STARS).unwrap();
    for (form, bytes) in forms {
        fs::write(at(name), bytes).unwrap();
        let mut command = command();
        command.current_dir(folder.path()).args(arguments);
        command.stdin(File::open(at(name)).unwrap());
        let ran = Ran::from(command.output().unwrap());
        assert!(
            ran.status == 0 && ran.stdout.contains(wanted),
            "{name}, {form}: {ran:?}"
        );
    }
}

fn every_form(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    [saved(text), vec![spaced(text), typeset(text)]].concat()
}

#[test]
fn a_listing() {
    let text = "10 PRINT \"ONLY £5\"\n20 STOP\n";
    each_gives("A.BAS", every_form(text), &["list", "A.BAS"], text);
}

#[test]
fn a_script() {
    let text = "machine zx81 1k\ntype PRINT \"ONLY £5\"\nexpect row 0 \"ONLY £5\" # a comment\n\
        expect report 0/0\n";
    let arguments = ["test", "a.zxtest"];
    each_gives("a.zxtest", every_form(text), &arguments, "1 passed");
}

#[test]
fn the_debuggers_commands() {
    let text = "break line 110 if L > 1\ncontinue\nset A$ \"ONE\"\nprint A$\nprint L + 40\n";
    let arguments = ["debug", "--no-window", "stars.bas"];
    each_gives("commands", every_form(text), &arguments, "\"ONE\"\n42 ");
}

/// A blank line is the NEWLINE key, so it is not passed over.
#[test]
fn lines_to_type() {
    let text = "10 PRINT \"ONLY £5\"\nRUN\n";
    let forms = [saved(text), vec![typeset(text)]].concat();
    each_gives("typed", forms, &["--terminal"], "ONLY £5\n");
}

#[test]
fn symbols() {
    let text = "first EQU 04082H\nlast EQU 04090H\n";
    let folder = tempfile::tempdir().unwrap();
    for (form, bytes) in every_form(text) {
        fs::write(folder.path().join("a.sym"), bytes).unwrap();
        let printed = debug(folder.path(), "--symbols a.sym", "print last - first");
        assert!(printed.starts_with("14 "), "{form}: {printed}");
    }
}

#[test]
fn an_assemblers_list() {
    let folder = tempfile::tempdir().unwrap();
    for (form, bytes) in [saved(COUNT_LIST), vec![spaced(COUNT_LIST)]].concat() {
        fs::write(folder.path().join("a.lst"), bytes).unwrap();
        let printed = debug(folder.path(), "", "symbols a.lst");
        assert!(printed.contains("of 12 addresses"), "{form}: {printed}");
    }
}

#[test]
fn a_colour_file() {
    let text = "<colourisation>\n<entry code='0'><line index='0'>\n<ink><colour>2</colour></ink>\n\
        </line></entry></colourisation>\n";
    let clean = zeddy::Colours::parse(text.as_bytes()).unwrap();
    for (form, bytes) in [saved(text), vec![spaced(text)]].concat() {
        assert_eq!(zeddy::Colours::parse(&bytes).as_ref(), Ok(&clean), "{form}");
    }
}

#[test]
fn a_setting_may_be_in_any_letter_case() {
    let typing: Typing = serde_json::from_str("\"Authentic\"").unwrap();
    assert_eq!(typing, Typing::Authentic);
}

#[test]
fn the_files_beside_a_program_are_found_in_any_letter_case() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, bytes| fs::write(folder.path().join(name), bytes).unwrap();
    write("Count.P", COUNT);
    write("COUNT.LST", COUNT_LIST.as_bytes());
    write("COUNT.P.SYM", b"4090 MINE\n");
    let printed = debug(folder.path(), "Count.P", "break count.asm:11\nprint MINE");
    assert!(printed.contains("16528"), "{printed}");

    write("STARS.BAS", STARS.as_bytes());
    zeddy_in(folder.path(), "convert STARS.BAS stars.p", "");
    let printed = debug(folder.path(), "stars.p", "break stars.bas:12\ncontinue");
    assert!(printed.contains("110 PRINT"), "{printed}");
}

fn debug(folder: &Path, arguments: &str, commands: &str) -> String {
    let ran = zeddy_in(folder, &format!("debug --no-window {arguments}"), commands);
    ran.stdout + &ran.stderr
}
