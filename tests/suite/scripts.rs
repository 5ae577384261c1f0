//! `zeddy test`.

use std::fs;

use tempfile::TempDir;

use crate::support::{Ran, zeddy, zeddy_in};

/// A folder with one script, whose lines are separated by `|`.
fn script(text: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.zxtest"), text.replace('|', "\n")).unwrap();
    folder
}

fn test(text: &str) -> Ran {
    zeddy_in(script(text).path(), "test a.zxtest", "")
}

#[test]
fn the_games_pass_their_scripts() {
    let ran = zeddy(["test", "tapes"]);
    assert_eq!(ran.status, 0, "{}{}", ran.stdout, ran.stderr);
    for game in ["iching", "logarithm", "rabbit", "rabbit-16k"] {
        assert!(
            ran.stdout.contains(&format!("{game}.zxtest")),
            "{}",
            ran.stdout
        );
    }
}

#[test]
fn a_false_expectation_shows_its_line_and_the_screen() {
    let folder = script("machine 1k|machine zx80|load iching|type|expect text \"MY <HEXAGRAM>\"");
    let ran = zeddy_in(folder.path(), "test . --junit out.xml", "");
    assert_eq!(ran.status, 1, "{ran:?}");
    for part in [
        "a.zxtest:5: the text is not",
        "5 | expect text",
        "|YOUR HEXAGRAM: ",
        "0 passed, 2 failed",
    ] {
        assert!(ran.stdout.contains(part), "{}", ran.stdout);
    }
    let xml = fs::read_to_string(folder.path().join("out.xml")).unwrap();
    for part in [
        r#"<testsuites tests="2" failures="2">"#,
        r#"name="zx80""#,
        "MY &lt;HEXAGRAM&gt;",
    ] {
        assert!(xml.contains(part), "{xml}");
    }
    assert_eq!(
        zeddy_in(folder.path(), "test .", "").stdout,
        ran.stdout,
        "each run is the same"
    );
}

#[test]
fn each_kind_of_expectation_can_pass_and_can_fail() {
    let start = "type 10 LET A$=\"HI\"|type 20 FOR I=7 TO 9|type 30 PRINT A$;I|type RUN|wait idle|poke $403C 1 2";
    let cases = [
        ("text \"hi7\"", "text \"HI8\"", "not on the screen"),
        ("no text \"HI8\"", "no text \"HI7\"", "the opposite"),
        ("row 0 \"HI7\"", "row 0 \"HI\"", "row 0 is \"HI7\""),
        ("report 0/30", "report 0/3", "the report is 0/30"),
        ("report 0", "report 9", "the report is 0/30"),
        ("memory PRBUFF 1, 2", "memory PRBUFF 1 3", "holds $01 $02"),
        (
            "variable a$ \"HI\"",
            "variable B 1",
            "there is no variable B",
        ),
        ("variable I = 7.0", "variable I 8", "I is 7"),
        ("that peekw(PPC) == 30", "that line < 30", "30 and 30"),
    ];
    let passing: String = cases
        .iter()
        .map(|case| format!("|expect {}", case.0))
        .collect();
    assert_eq!(test(&format!("{start}{passing}")).status, 0);
    for (_, failing, message) in cases {
        let ran = test(&format!("{start}|expect {failing}"));
        assert!(
            ran.status == 1 && ran.stdout.contains(message),
            "{failing}: {ran:?}"
        );
    }
}

#[test]
fn keys_are_pressed_and_held_and_waits_have_limits() {
    let start =
        "type 10 PRINT AT 0,0;\"KEY \";INKEY$;\".  \"|type 20 GOTO 10|type RUN|wait text \"KEY .\"";
    let ran = test(&format!(
        "{start}|hold q|wait for text \"KEY Q.\"|release|wait text \"KEY .\"|press break|wait report D"
    ));
    assert_eq!(ran.status, 0, "{ran:?}");
    let ran = test(&format!(
        "{start}|wait address scan_keys within 2 frames|wait report within 1.5s"
    ));
    assert!(
        ran.stdout
            .contains("a.zxtest:6: after 1.5 s, there is no report"),
        "{ran:?}"
    );
    let ran = test(&format!("{start}|limit 1s|type STOP"));
    assert!(ran.stdout.contains("took no key in 1 s"), "{ran:?}");
}

#[test]
fn what_is_typed_is_not_taken_for_output_and_a_refused_line_fails() {
    assert_eq!(
        test("type REM HELLO|wait text \"HELLO\" within 1s").status,
        1
    );
    assert!(
        test("type PRINT (|expect idle")
            .stdout
            .contains("a.zxtest:1: the machine would not take")
    );
}

#[test]
fn a_picture_is_made_on_request_and_then_compared() {
    let folder = script("type PRINT 1|expect picture one.png");
    let run = |arguments| zeddy_in(folder.path(), arguments, "");
    assert!(run("test .").stderr.contains("one.png"));
    assert_eq!(
        [run("test . --update").status, run("test .").status],
        [0, 0]
    );
    fs::write(
        folder.path().join("a.zxtest"),
        "type PRINT 2\nexpect picture one.png",
    )
    .unwrap();
    assert!(run("test .").stdout.contains("pixels differ"));
}

#[test]
fn a_script_may_come_from_any_editor() {
    let ran = test(
        "\u{FEFF}# A comment\r|MACHINE ZX81 16K 60Hz\r|\r|\tType print 6*7\r|Expect Row 0 \"42\"  \r|",
    );
    assert_eq!(ran.status, 0, "{ran:?}");
}

#[test]
fn lines_are_counted_whatever_ends_them_and_one_in_a_code_page_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let text = b"# \xA3\rtype PRINT 1\r\nwait 1s\nexpect text \"\xA3\"";
    std::fs::write(folder.path().join("a.zxtest"), text).unwrap();
    let ran = zeddy_in(folder.path(), "test a.zxtest", "");
    let message = "a.zxtest:4: this line is not UTF-8";
    assert!(ran.status == 2 && ran.stderr.contains(message), "{ran:?}");
}

#[test]
fn a_bad_script_exits_2_and_names_its_line() {
    for (text, message) in [
        ("", "a.zxtest has no steps"),
        ("wait 1s|expekt idle", "a.zxtest:2: `expekt` is none of"),
        ("wait 5", "a.zxtest:1: `5` is not a time"),
        ("press up", "a.zxtest:1: `up` is not a key"),
        (
            "expect text HELLO",
            "a.zxtest:1: put the text in double quotes",
        ),
        ("machine --ram 3k|wait 1s", "a.zxtest:1: invalid value '3k'"),
        ("wait 1s|load a.p", "a.zxtest:2: `load` must come before"),
        ("load gone.p|wait 1s", "gone.p"),
        (
            "wait address start",
            "a.zxtest:1: there is no symbol `start`",
        ),
    ] {
        let ran = test(text);
        assert!(
            ran.status == 2 && ran.stderr.contains(message),
            "{text}: {ran:?}"
        );
    }
    assert!(
        zeddy(["test", "src"])
            .stderr
            .contains("no .zxtest file in src")
    );
}
