//! `zeddy convert` and `zeddy info`, and SAVE from the command line.

use std::fs;

use crate::needs::provided;
use crate::support::zeddy_at;

const ICHING: &[u8] = include_bytes!("../../tapes/iching.p");

#[test]
fn a_program_survives_a_chain_of_every_format() {
    let folder = tempfile::tempdir().unwrap();
    let chain = [
        "iching", "a.TZX", "b.t81", "c.p81", "d.wav", "d.flac", "e.zip", "f.81", "g.p",
    ];
    for pair in chain.windows(2) {
        let ran = zeddy_at(folder.path(), &["convert", pair[0], pair[1]]);
        assert_eq!((ran.status, ran.stderr.as_str()), (0, ""), "{pair:?}");
    }
    assert_eq!(fs::read(folder.path().join("g.p")).unwrap(), ICHING);
    assert!(
        zeddy_at(folder.path(), &["info", "e.zip"])
            .stdout
            .contains("\"ICHING\"")
    );
}

#[test]
fn a_conversion_that_would_drop_something_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("two.p81"),
        [&[0xA6], ICHING, &[0xA7], ICHING].concat(),
    )
    .unwrap();
    let refusals = [
        (
            ["two.p81", "one.p"],
            "one.p: it holds one program, and the tape has 2; --program",
        ),
        (["iching", "a.o"], "a.o: it cannot hold a ZX81 program"),
        (["iching", "a.b80"], "a.b80: it cannot hold a ZX81 program"),
        (["iching", "a.mp3"], "a.mp3: that format is only read"),
        (["iching", "a.xyz"], "a.xyz: its extension is none of"),
        (
            ["two.p81", "./two.p81"],
            "it is the file that is being read",
        ),
    ];
    for ([input, output], expected) in refusals {
        let ran = zeddy_at(folder.path(), &["convert", input, output]);
        assert!(ran.status == 2 && ran.stderr.contains(expected), "{ran:?}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    let ran = zeddy_at(
        folder.path(),
        &[
            "convert",
            "two.p81",
            "c.p81",
            "--program",
            "2",
            "--name",
            "c",
        ],
    );
    assert_eq!(ran.status, 0);
    assert_eq!(
        fs::read(folder.path().join("c.p81")).unwrap(),
        [&[0xA8], ICHING].concat()
    );
}

#[test]
fn info_describes_each_file_and_goes_on_past_a_bad_one() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("page.p"), "<html><body>404").unwrap();
    // A terminal's escape, in the one-character form that Windows too allows in a name.
    fs::write(folder.path().join("a\u{9B}.bas"), "# start: 10\n10 CLS\n").unwrap();
    let ran = zeddy_at(folder.path(), &["info", "page.p", "a\u{9B}.bas"]);
    assert!(
        ran.status == 2 && ran.stderr.contains("page.p: it is a web page"),
        "{ran:?}"
    );
    assert_eq!(
        ran.stdout,
        "a\\u{9b}.bas: 1 program, 0:24 of tape\n  \
         1. \"A\": ZX81, 16K, 916 bytes (1 line, 0 variables), starts itself\n"
    );
}

#[test]
fn what_is_saved_is_announced_and_is_there_at_the_next_launch() {
    let folder = tempfile::tempdir().unwrap();
    for (line, file) in [
        ("1 PRINT 1", "{27}.{24}up.p"),
        ("1 PRINT 2", "{27}.{24}up~2.p"),
    ] {
        let ran = zeddy_at(
            folder.path(),
            &["run", "--type", line, "--type", "SAVE \"../UP\""],
        );
        assert!(ran.status == 0 && ran.stderr.contains(file), "{ran:?}");
        assert!(folder.path().join(file).is_file());
    }
    let ran = zeddy_at(
        folder.path(),
        &["run", "--type", "LOAD \"../UP\"", "--type", "RUN"],
    );
    assert!(ran.stdout.starts_with("2\n"), "{ran:?}");
}

#[test]
fn every_file_of_the_corpus_opens_or_is_hex_text() {
    let Some(corpus) = provided("ZEDDY_CORPUS") else {
        return;
    };
    let index = fs::read_to_string(corpus.join("index.tsv")).unwrap();
    for row in index.lines().skip(1) {
        let name = row.split('\t').next().unwrap();
        match zeddy::open_tape(corpus.join(name)) {
            Ok(tape) => assert!(
                !tape.programs().is_empty() && tape.warnings().is_empty(),
                "{name}"
            ),
            Err(error) => assert!(
                row.contains("hex-text") && error.to_string().contains("hex text"),
                "{error}"
            ),
        }
    }
}
