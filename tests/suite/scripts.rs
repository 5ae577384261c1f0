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
    for game in ["iching", "iching-16k", "logarithm", "rabbit", "rabbit-16k"] {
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
        r#"<testsuites tests="2" failures="2" errors="0">"#,
        r#"name="zx80 1k""#,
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
fn neither_a_division_by_zero_nor_its_opposite_is_so() {
    for step in ["expect that 1/0 == 0", "expect not that 1/0"] {
        let ran = test(step);
        assert!(
            ran.status == 1 && ran.stdout.contains("division by zero"),
            "{ran:?}"
        );
    }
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
        ("press jump", "a.zxtest:1: `jump` is not a key"),
        (
            "expect text HELLO",
            "a.zxtest:1: put the text in double quotes",
        ),
        ("machine --ram 3k|wait 1s", "a.zxtest:1: invalid value '3k'"),
        ("machine 1k 16k|wait 1s", "--ram <SIZE> is given twice"),
        (
            "machine --type|load iching|wait 1s",
            "--type <LINE> needs its value",
        ),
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

/// Runs a script after `load a.bas`. The lines of both are separated by `|`.
fn test_listing(listing: &str, steps: &str) -> Ran {
    let folder = script(&format!("load a.bas|{steps}"));
    fs::write(folder.path().join("a.bas"), listing.replace('|', "\n")).unwrap();
    zeddy_in(folder.path(), "test a.zxtest", "")
}

#[track_caller]
fn assert_ends(ran: Ran, status: i32, part: &str) {
    let has_part = ran.stdout.contains(part) || ran.stderr.contains(part);
    assert!(ran.status == status && has_part, "no {part:?} in {ran:?}");
}

#[test]
fn a_trailing_comment_is_not_part_of_a_value() {
    let listing = "10 LET A$=\"HI\"|20 PRINT A$;Z";
    let ran = test_listing(listing, "expect no report 2 # undefined variable");
    assert_ends(ran, 1, "the report is 2/20");
    assert_ends(
        test_listing(listing, "expect no variable A$ \"HI\" # \"x\""),
        1,
        "A$ is",
    );
    let ran = test(
        "machine 16k # big|type PRINT \"A\";6*7\t# sum|wait idle within 2s #soon|expect text \"A42\" # \"it\"",
    );
    assert_ends(ran, 0, "ok      a.zxtest (zx81 16k)\n");
}

#[test]
fn a_value_that_cannot_occur_is_an_error() {
    let long = format!("text \"{}\"", "A".repeat(33));
    for (condition, message) in [
        ("report 2 // undefined", "is not a report"),
        ("report 22", "is not a report"),
        ("report Z", "is not a report"),
        ("report 2/", "is not a report"),
        ("report 2/10000", "is not a report"),
        ("text \"OOPS!\"", "the ZX81 has no character `!`"),
        ("text \"NO #1\"", "no character `#`"),
        ("row 0 \"10% OFF\"", "no character `% `"),
        ("text \"A\" \"B\"", "give one text"),
        ("text \"A\" // nor \"B\"", "give one text"),
        (&long, "a row has 32 characters"),
        ("variable A three", "`three` is not a number"),
        ("variable A \"3\"", "is not a number"),
        ("variable A 1E99", "is not a number"),
        ("variable A$ HI", "double quotes"),
        ("variable NAME$ \"X\"", "give a variable"),
        ("variable A(1) 3", "give a variable"),
        ("that peek(16384) == -1", "can never be -1"),
        ("that 300 == a", "can never be 300"),
    ] {
        assert_ends(test(&format!("expect no {condition}")), 2, message);
    }
    assert_ends(
        test("machine zx80|expect no variable A 1.5"),
        2,
        "that the ZX80 can hold",
    );
    assert_ends(test("poke 100 1 2 3"), 2, "not all in RAM");
}

#[test]
fn what_is_there_is_found_and_what_only_looks_like_it_is_not() {
    let ran = test_listing(
        "10 DIM A(2)|20 LET A=5|30 DIM B$(2)|40 LET B$=\"HI\"|50 LET C=1/10|60 PRINT \"%XY\"",
        "expect variable A 5|expect variable B$ \"HI\"|expect variable C .1|expect report 0/060|\
         expect text \"%XY \"|expect no text \"XY\"",
    );
    assert_ends(ran, 0, "1 passed");
}

#[test]
fn stated_memory_does_not_grow_and_the_result_names_the_real_machine() {
    let steps = "expect text \"OK\"|expect report 0";
    let ran = test_listing("# ram: 1k|10 DIM A(400)|30 PRINT \"OK\"", steps);
    assert!(ran.stdout.contains("|4/10 "), "{ran:?}");
    assert_ends(ran, 1, "FAILED  a.zxtest (zx81 1k)");
    let big = "10 DIM A(4000)|30 PRINT \"OK\"";
    assert_ends(
        test_listing(&format!("# ram: 16k|{big}"), steps),
        1,
        "(zx81 16k)",
    );
    assert_ends(
        test_listing(big, &format!("machine --ram 16k|{steps}")),
        1,
        "(zx81 16k)",
    );
    let ran = test_listing(big, &format!("machine zx81 --seed 7|{steps}"));
    assert_ends(ran, 0, "ok      a.zxtest (zx81 32k --seed 7)");
}

#[test]
fn memory_is_not_read_while_the_rom_moves_it() {
    let listing =
        "10 LET LIVES=3|20 DIM A(200)|30 LET S=7|40 SCROLL|50 PRINT \"HELLO THERE\"|60 GOTO 40";
    let reads = "|expect variable LIVES 3|expect variable S 7|wait 37ms".repeat(20);
    assert_ends(
        test_listing(listing, &format!("wait 3s{reads}")),
        0,
        "1 passed",
    );
    let ran = test_listing(listing, "wait 2s|wait no variable LIVES 3 within 2s");
    assert_ends(ran, 1, "after 2 s, LIVES is 3");
    let listing = "# ram: 1k|10 PRINT AT 9,0;\"HELLO\"|\
                   40 FOR I=1 TO 99|50 PRINT AT 0,I/4;\"Y\";AT 1,I/4;\"Y\"|60 NEXT I";
    let ran = test_listing(
        listing,
        "wait text \"YY\"|wait no row 9 \"HELLO\" within 4s",
    );
    assert_ends(ran, 1, "after 4 s, row 9 is \"HELLO\"");
}

#[test]
fn a_broken_script_is_an_error_in_the_xml_and_the_others_still_run() {
    let folder = script("expect idle");
    for (name, text) in [
        ("b", ""),
        ("c", "expekt\u{FFFF}\u{1} <"),
        ("d", "machine --frob\nwait 1s"),
    ] {
        fs::write(folder.path().join(format!("{name}.zxtest")), text).unwrap();
    }
    let ran = zeddy_in(folder.path(), "test . gone.zxtest --junit out.xml", "");
    assert!(
        ran.stderr
            .contains("d.zxtest:1: unexpected argument found: --frob"),
        "{ran:?}"
    );
    assert_ends(ran, 2, "1 passed, 0 failed, 4 broken");
    let xml = fs::read_to_string(folder.path().join("out.xml")).unwrap();
    assert!(
        xml.contains(r#"<testsuites tests="5" failures="0" errors="4">"#),
        "{xml}"
    );
    assert_eq!(xml.matches("<error message=").count(), 4, "{xml}");
    assert!(xml.contains("`expekt??` is none"), "{xml}");
}

#[test]
fn the_offsets_in_a_z88dk_sym_file_are_not_taken_for_addresses() {
    let folder = script("load a.bas|expect that main == $4090");
    let write = |name, text| fs::write(folder.path().join(name), text).unwrap();
    let run = || zeddy_in(folder.path(), "test a.zxtest", "");
    write("a.bas", "10 REM");
    write(
        "a.sym",
        "_main = $0010 ; addr, public, , , code_compiler, a.c:3",
    );
    assert_ends(run(), 2, "there is no symbol `main`");
    write(
        "a.map",
        "_main = $4090 ; addr, public, , a_c, code_compiler, a.c:3",
    );
    assert_ends(run(), 0, "1 passed");
    write("a.zxtest", "symbols a.sym\nexpect idle");
    assert_ends(run(), 2, "a.sym holds z88dk's offsets");
}
