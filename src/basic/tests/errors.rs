//! What a listing's author is told.

use crate::basic::Family::{Zx80, Zx81};
use crate::basic::*;

fn refusal(family: Family, text: &str) -> ListingError {
    let options = Options {
        family: Some(family),
        ..Options::default()
    };
    compile(text, options)
        .err()
        .unwrap_or_else(|| panic!("{text} was taken"))
}

/// Checks lines in which `¦` marks the place of the caret.
fn assert_refused(family: Family, cases: &[(&str, &str)]) {
    for (marked, expected) in cases {
        let error = refusal(family, &marked.replace('¦', ""));
        let [problem] = error.problems() else {
            panic!("{error}")
        };
        assert_eq!(Some(problem.span.start), marked.find('¦'), "{error}");
        assert!(problem.message.contains(expected), "{error}");
    }
}

#[test]
fn every_mistake_is_shown_under_its_line() {
    let error = refusal(Zx81, "10 A=1\r\n\r\n20 PRINT \"▚ HI!\": CLS\r\n");
    let expected = "\
the listing has 3 errors

error: LET is missing: the ZX81 wants it before an assignment
  |
1 | 10 A=1
  |    ^

error: the ZX81 has no character '!'
  |
3 | 20 PRINT \"▚ HI!\": CLS
  |               ^

error: two statements on a line: the ZX81 wants a line for each
  |
3 | 20 PRINT \"▚ HI!\": CLS
  |                 ^";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn habits_from_other_basics_are_told_what_the_zx81_wants() {
    assert_refused(
        Zx81,
        &[
            ("10 ¦REMAINDER=5", "LET is missing"),
            ("10 IF A THEN ¦B$(2)=\"X\"", "LET is missing"),
            ("10 IF A THEN ¦100", "wants GOTO"),
            ("10 IF A THEN STOP ¦ELSE CLS", "no ELSE"),
            ("10 IF A ¦GOTO 10", "wants `THEN`"),
            ("10 ¦END", "use STOP"),
            ("10 ¦DATA 1,2", "no DATA"),
            ("10 INPUT ¦\"NAME\";A$", "no prompt"),
            ("10 NEXT I¦,J", "one variable"),
            ("10 PRINT 2¦^3", "a power is written **"),
            ("10 PRINT RND¦(6)", "takes no argument"),
            ("10 PRINT ¦LEFT$(A$,2)", "slice a string"),
            ("10 LET ¦NAME$=\"A\"", "one letter"),
            ("10 LET A=¦\"X\"", "wants a number here, not a string"),
            ("10 PRINT ¦\"OPEN", "no closing quote"),
            ("10 PRINT (1¦", "wants `)`"),
            ("10 PRINT ¦1E39", "end at 1.7E38"),
            ("¦10000 CLS", "end at 9999"),
            ("¦CLS", "starts with its number"),
            ("10 REM ¦{256}", "from 0 to 255"),
            ("¦# ram: 3k\n10 CLS", "memory sizes"),
            ("¦# start: 20\n10 CLS", "ends before"),
        ],
    );
}

#[test]
fn the_zx80_has_a_smaller_basic() {
    assert_refused(
        Zx80,
        &[
            ("10 PRINT ¦1.5", "whole numbers"),
            ("10 PRINT ¦32768", "whole numbers"),
            ("10 IF A¦<>B THEN STOP", "use NOT"),
            ("10 FOR I=1 TO 9 ¦STEP 2", "no STEP"),
            ("10 PRINT A$¦+B$", "cannot use `+`"),
            ("10 PRINT ¦SIN(1)", "no such function"),
            ("10 PRINT CODE(¦1)", "wants a string"),
            ("10 SAVE ¦\"A\"", "end of the line"),
        ],
    );
}

#[test]
fn the_limits_are_stated() {
    let nested = |depth| format!("10 PRINT {}A{}", "(".repeat(depth), ")".repeat(depth));
    assert!(compile(&nested(255), Options::default()).is_ok());
    for (text, expected) in [
        (nested(5000), "nested 256 deep"),
        (
            format!("# ram: 1k\n1 REM {}", "X".repeat(805)),
            "2 bytes too big for 1K",
        ),
        (format!("1 REM {}", "X".repeat(70_000)), "too big for 16K"),
        ("\n".repeat(2 << 20), "over 1 MB"),
        ("?\n".repeat(1000), "and 800 more"),
    ] {
        let message = refusal(Zx81, &text).to_string();
        assert!(message.contains(expected), "{message}");
    }
}
