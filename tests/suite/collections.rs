//! Folders of tapes, and tapes of several programs.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::zeddy_in;

const ICHING: &[u8] = include_bytes!("../../tapes/iching.p");
/// Where FRAMES is in a .P file.
const FRAMES: usize = 0x4034 - 0x4009;

fn run(folder: &Path, line: &str) -> String {
    let ran = zeddy_in(folder, line, "").with_slashes();
    assert_eq!(ran.status, 0, "{line}: {ran:?}");
    ran.stdout
}

/// A folder that holds `one.p`, `two.p` and a tape of both, `side.p81`.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut side = Vec::new();
    for (name, number) in [("one", 1), ("two", 2)] {
        let path = folder.path();
        fs::write(
            path.join(format!("{name}.bas")),
            format!("10 PRINT {number}\n"),
        )
        .unwrap();
        run(path, &format!("convert {name}.bas {name}.p"));
        run(path, &format!("convert {name}.p {name}.p81"));
        side.extend(fs::read(path.join(format!("{name}.p81"))).unwrap());
    }
    fs::write(folder.path().join("side.p81"), side).unwrap();
    folder
}

#[test]
fn any_program_of_a_tape_can_be_opened() {
    let folder = folder();
    assert!(run(folder.path(), "run side.p81 --program 2").starts_with("2\n"));
    let earlier = run(
        folder.path(),
        "run side.p81 --program 2 --type LOAD\"ONE\" --type RUN",
    );
    assert!(earlier.starts_with("1\n"), "{earlier}");
    let info = run(folder.path(), "info side.p81 --program 2");
    assert!(
        info.starts_with("side.p81: 2 programs")
            && info.contains("2. \"TWO\"")
            && !info.contains("ONE"),
        "{info}"
    );
    for command in ["run", "profile", "debug", "raster", "list", "info"] {
        let ran = zeddy_in(
            folder.path(),
            &format!("{command} side.p81 --program 3"),
            "",
        );
        let refusal = "side.p81: there is no program 3: the tape has 2";
        assert!(ran.status == 2 && ran.stderr.contains(refusal), "{ran:?}");
    }
}

#[test]
fn a_tape_is_split_into_a_folder_and_no_file_is_replaced() {
    let folder = folder();
    assert_eq!(
        run(folder.path(), "convert side.p81 out/"),
        "out/one.p\nout/two.p\n"
    );
    assert_eq!(
        run(folder.path(), "convert side.p81 out --program 2"),
        "out/two-2.p\n"
    );
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    assert_eq!(
        [read("out/one.p"), read("out/two-2.p")],
        [read("one.p"), read("two.p")]
    );
}

#[test]
fn a_folder_is_catalogued_with_its_duplicates() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    fs::create_dir_all(folder.path().join("box/more")).unwrap();
    let (mut later, mut edited) = ([ICHING, &[0; 30]].concat(), ICHING.to_vec());
    later[FRAMES] ^= 0x55;
    edited[150] ^= 1;
    write("box/a.p", ICHING);
    write("box/more/LATER.P", &later);
    write("box/b.p", &edited);
    write("box/readme.txt", b"Read me first.\n");
    write("box/._a.p", b"what macOS leaves");
    write("box/page.p", b"<html>Not found</html>");
    run(folder.path(), "convert box/a.p a.tzx");
    let tzx = fs::read(folder.path().join("a.tzx")).unwrap();
    let about = b"\x32\x18\x00\x04\x00\x04\"<A\xE9\x02\x02Me\x01\x05Psion\x03\x041982";
    write("box/c.tzx", &[&tzx[..10], about, &tzx[10..]].concat());

    let ran = zeddy_in(folder.path(), "info --json box", "");
    assert!(ran.status == 2 && ran.stderr.contains("page.p"), "{ran:?}");
    let catalogue: Value = ran.stdout.replace(r"\\", "/").parse().unwrap();
    let files = catalogue["files"].as_array().unwrap();
    let names: Vec<&Value> = files.iter().map(|entry| &entry["file"]).collect();
    assert_eq!(
        names,
        [
            "box/a.p",
            "box/b.p",
            "box/c.tzx",
            "box/more/LATER.P",
            "box/page.p"
        ]
    );
    let about = ["title", "publisher", "year"].map(|field| &files[2][field]);
    assert_eq!(about, ["\"<Aé", "Psion", "1982"]);
    assert!(files[4]["error"].as_str().unwrap().contains("web page"));
    let first = &files[0]["programs"][0];
    assert_eq!(
        (&first["name"], &first["faults"]),
        (&json!("A"), &json!([]))
    );
    assert_eq!(
        first["needs"],
        json!({"ram_kb": 1, "extras": [], "original_rom": false})
    );
    let copies = ["box/a.p", "box/c.tzx", "box/more/LATER.P"];
    let copies = copies.map(|file| json!({"file": file, "program": 1}));
    assert_eq!(
        catalogue["duplicates"],
        json!([{"sha256": first["sha256"], "copies": copies}])
    );
    let words = run(folder.path(), "info box/a.p box/more");
    assert!(
        words.ends_with("in:\n  box/a.p, number 1\n  box/more/LATER.P, number 1\n"),
        "{words}"
    );
}

#[test]
fn run_names_the_add_ons_and_says_whether_the_original_rom_is_advised() {
    let folder = folder();
    fs::write(folder.path().join("odd.bas"), "10 RAND USR 4099\n").unwrap();
    let summary = |line: &str| -> Value {
        let ran = zeddy_in(folder.path(), &format!("run --json --seconds 3 {line}"), "");
        ran.stdout.parse().unwrap()
    };
    let plain = summary("--printer");
    assert_eq!(plain["add_ons"], json!(["ZX Printer"]));
    assert_eq!(plain["original_rom_advised"], false);
    assert_eq!(summary("odd.bas")["original_rom_advised"], true);
}

#[cfg(windows)]
#[test]
fn wildcards_are_expanded_since_no_shell_does_it() {
    let folder = folder();
    assert_eq!(
        run(folder.path(), "info *.P"),
        run(folder.path(), "info one.p two.p")
    );
}
