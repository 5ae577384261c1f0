//! Listings that were written for other tools, or printed in magazines.

use super::{relisted, relisted_with};
use crate::basic::*;

fn read_as(dialect: Dialect, text: &str) -> String {
    relisted_with(
        text,
        Options {
            dialect: Some(dialect),
            ..Options::default()
        },
    )
}

fn refusal(text: &str) -> String {
    compile(text, Options::default()).unwrap_err().to_string()
}

#[test]
fn both_tools_draw_blocks_column_by_column() {
    let text = r#"10 PRINT "\  \' \ '\''\. \: \.'\:'\::\.:\:.\..\':\ :\'.\ .""#;
    assert_eq!(relisted(text), "10 PRINT \" ▘▝▀▖▌▞▛█▟▙▄▜▐▚▗\"\n");
    assert_eq!(relisted("10 REM \\'"), "10 REM ▘\n");
}

#[test]
fn zmakebas_is_known_by_its_escapes() {
    let text = r#"10 print "aB\\\@\"`\1\!:\{0x76}\{3}";x^2"#;
    assert_eq!(
        relisted(text),
        "10 PRINT \"%AB£%£%\"\"\"%1\\!:{$76}▀\";X**2\n"
    );
}

#[test]
fn zxtext2p_is_known_by_its_escapes() {
    let text = r###"10 print "a%b#%#\##\,,\~~\@@\;;\!!\"\76""###;
    assert_eq!(
        relisted(text),
        "10 PRINT \"A%B£%£\\!:\\!.\\!'\\|:\\|.\\|'\"\"{$76}\"\n"
    );
}

#[test]
fn a_listing_that_is_valid_in_our_dialect_is_ours() {
    let text = r#"10 print "hi\!:""#;
    assert_eq!(relisted(text), "10 PRINT \"HI\\!:\"\n");
    assert_eq!(read_as(Dialect::Zmakebas, text), "10 PRINT \"%H%I\\!:\"\n");
}

#[test]
fn two_readings_are_refused_unless_something_chooses() {
    for text in [r#"10 PRINT "\,,""#, r#"10 PRINT "\::hi""#] {
        assert!(
            refusal(text).contains("dialect zmakebas or zxtext2p"),
            "{text}"
        );
    }
    let readings = "zmakebas reads: 10 PRINT \"█%H%I\"\nzxtext2p reads: 10 PRINT \"█HI\"";
    assert!(refusal(r#"10 PRINT "\::hi""#).contains(readings));
    let b81 = Options {
        fallback: Some(Dialect::Zxtext2p),
        ..Options::default()
    };
    assert_eq!(
        relisted_with(r#"10 PRINT "\::hi""#, b81),
        "10 PRINT \"█HI\"\n"
    );
}

#[test]
fn a_hash_alone_decides_nothing() {
    let message = refusal("10 PRINT \"#5\"");
    assert!(
        message.contains("dialect magazine") && message.contains("dialect zxtext2p"),
        "{message}"
    );
}

#[test]
fn labels_number_the_lines_and_a_backslash_continues_one() {
    let text = "@top:\n  gosub @show_it\n  goto @top\n\n# why\n@show_it: print 1;\\\n  2\n  goto @end\n@end:\n";
    assert_eq!(
        relisted(text),
        "10 GOSUB 14\n12 GOTO 10\n14 PRINT 1;2\n16 GOTO 18\n"
    );
    assert_eq!(
        relisted("100 CLS\n@again:\n200 GOTO @again"),
        "100 CLS\n200 GOTO 200\n"
    );
}

#[test]
fn a_mistake_in_another_dialect_is_told_in_its_terms() {
    let message = refusal("@a: GOTO @b\n@a: PRINT \"\\::\"\nCLS\nSTOP");
    for expected in [
        "2 errors",
        "no line has this label",
        "another line has this label",
        "read in the dialect",
    ] {
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_magazine_row_may_start_with_a_digit_or_end_in_a_space() {
    let text = concat!(
        "100 IF A=1000 AND B=2 THEN GOTO\n",
        "#330\n",
        "110 PRINT \"THE ANSWER MUST BE\n",
        "10 OR MORE\"\n",
        "120 LET ANSWER=1000000+200000+3\n",
        "00\n",
        "130 CLS\n",
    );
    let joined = concat!(
        "100 IF A=1000 AND B=2 THEN GOTO 330\n",
        "110 PRINT \"THE ANSWER MUST BE  10 OR MORE\"\n",
        "120 LET ANSWER=1000000+200000+300\n",
        "130 CLS\n",
    );
    assert_eq!(read_as(Dialect::Magazine, text), joined);
}

#[test]
fn an_apostrophe_starts_a_comment_outside_strings_and_remarks() {
    let text = "' it's a test!\n10 CLS ' don't \"blink\n20 ' nothing\n  'more\n30 STOP\n";
    assert_eq!(relisted(text), "10 CLS\n30 STOP\n");
    for text in [
        "10 REM A 'B",
        "10 PRINT \"A 'B\"",
        "10 PRINT 1'2",
        "10 PRINT 1 ' \"A\"",
    ] {
        assert!(refusal(text).contains("has no apostrophe"), "{text}");
    }
}

#[test]
fn a_label_has_any_marks_and_its_own_letter_case() {
    let text = "@a: GOTO @a-b\n@a-b: GOTO @A\n@A: GOTO @a+1\n@x.1: GOTO @x.1";
    assert_eq!(
        relisted(text),
        "10 GOTO 12\n12 GOTO 14\n14 GOTO 10+1\n16 GOTO 16\n"
    );
    assert!(refusal("@top: GOTO @TOP").contains("letter case"));
}

#[test]
fn zmakebas_sets_the_step_and_writes_octal() {
    let text = "10 CLS\n9000+5 REM \\{046}\\{46}\\{0}A\nSTOP\n9100 CLS\nSTOP";
    assert_eq!(
        relisted(text),
        "10 CLS\n9000 REM AI A\n9005 STOP\n9100 CLS\n9105 STOP\n"
    );
    assert_eq!(relisted("100+10 CLS\n200 STOP"), "100 CLS\n200 STOP\n");
}

#[test]
fn a_b81_file_is_read_as_eightyone_reads_it() {
    let b81 = Options {
        fallback: Some(Dialect::Zxtext2p),
        ..Options::default()
    };
    assert_eq!(relisted_with("10 PRINT \"#5\"", b81), "10 PRINT \"£5\"\n");
    assert_eq!(
        relisted_with("CLS\nCLS\n100 CLS\nSTOP\n16383 STOP", b81),
        "1 CLS\n2 CLS\n100 CLS\n101 STOP\n16383 {UNCHECKED}STOP\n"
    );
    assert!(compile("16384 STOP", b81).is_err());
}

#[test]
fn a_notation_that_is_not_read_is_named() {
    for (text, name) in [
        ("1 REM\n#ASM\n ret\n#ENDASM", "zx81-decompile"),
        ("#VARS A=1\n1 CLS", "zx81-decompile"),
        ("@code: REM A\nRAND USR &code", "zx81-decompile"),
        ("10 PRINT \"[HI]\"", "p2txt"),
        ("10 BORDER 1", "Spectrum"),
    ] {
        assert!(refusal(text).contains(name), "{}", refusal(text));
    }
    assert!(relisted("#AUTOSTART=20\n10 CLS\n20 STOP").contains("# start: 20"));
}

#[test]
fn a_keyword_in_vals_own_string_is_its_token() {
    for (text, stored) in [
        (r#"VAL "INT (RND*5)""#, r#"VAL "{INT}({RND}*5)""#),
        (
            r#"VAL ("2**PI AND 1<>2")"#,
            r#"VAL ("2{**}{PI}{AND}1{<>}2")"#,
        ),
        (r#"VAL "LEN ""PI""+1 000""#, r#"VAL "{LEN}""PI""+1 000""#),
        (
            r#"VAL "COST";"PI";VAL "PIE"(1)"#,
            r#"VAL "COST";"PI";VAL "PIE"(1)"#,
        ),
        (r#"VAL "{$35}I""#, r#"VAL "{$35}I""#),
    ] {
        assert_eq!(
            relisted(&format!("1 PRINT {text}")),
            format!("1 PRINT {stored}\n")
        );
    }
    let variable = "1 LET PI=3\n2 PRINT VAL \"PI+{SIN}PI\"\n";
    assert_eq!(relisted(&variable.replace("{SIN}", "SIN ")), variable);
}
