//! What text becomes in the edit line.

use proptest::prelude::*;

use crate::basic::Family::{Zx80, Zx81};
use crate::basic::*;
use crate::testing::seeded;

/// The codes for the last of `lines`, with keywords in brackets.
fn typed_as(family: Family, entry: Entry, lines: &[&str]) -> String {
    let mut names = Names::default();
    lines.iter().for_each(|line| names.learn(line));
    let codes = keystrokes(family, lines[lines.len() - 1], entry, &names).unwrap();
    let show = |code| match (family.keyword(code), family.typed_character(code)) {
        (Some(keyword), _) => format!("[{}]", keyword.text),
        (None, Some(character)) => character.into(),
        (None, None) => family.glyph(code).into(),
    };
    codes.into_iter().map(show).collect()
}

fn typed(lines: &[&str]) -> String {
    typed_as(Zx81, Entry::Line, lines)
}

#[test]
fn whole_words_are_keywords_in_any_case_and_spelling() {
    assert_eq!(
        typed(&["10 if a<=2**3 then go  to 5"]),
        "10[IF]A[<=]2[**]3[THEN][GOTO]5"
    );
    assert_eq!(typed(&["randomize usr 16514"]), "[RAND][USR]16514");
    assert_eq!(
        typed(&["PRINT CHR$38;INKEY$;PI"]),
        "[PRINT][CHR$]38;[INKEY$];[PI]"
    );
    assert_eq!(
        typed(&["PRINT LENGTH;TOTAL;COST;SCORE"]),
        "[PRINT]LENGTH;TOTAL;COST;SCORE"
    );
}

#[test]
fn strings_and_remarks_are_kept_as_they_stand() {
    assert_eq!(
        typed(&[r#"PRINT "GO TO ""IT"" {PI}**""#]),
        r#"[PRINT]"GO TO [""]IT[""] [PI]**""#
    );
    assert_eq!(typed(&[r#"REM  PRINT "" %A"#]), r#"[REM] PRINT "" %A"#);
    assert_eq!(typed(&["PRINT “OPEN AND"]), "[PRINT]\"OPEN AND");
    assert_eq!(typed(&[r#"PRINT "%"" AND 1"#]), r#"[PRINT]"%""[AND]1"#);
}

#[test]
fn spaces_may_be_left_out() {
    assert_eq!(typed(&["10PRINT\"A\""]), "10[PRINT]\"A\"");
    assert_eq!(typed(&["FORI=1TO1E2STEP2"]), "[FOR]I=1[TO]1E2[STEP]2");
    assert_eq!(
        typed(&["LETA=1", "LETB=2", "IFA=BORNOTATHENGOTO10"]),
        "[IF]A=B[OR][NOT]A[THEN][GOTO]10"
    );
    assert_eq!(
        typed(&["PRINTAT1,2;INTRND;LENA$(TO3)"]),
        "[PRINT][AT]1,2;[INT][RND];[LEN]A$([TO]3)"
    );
    assert_eq!(
        typed(&["IFINKEY$=\"\"THENPRINTCHR$1"]),
        "[IF][INKEY$]=\"\"[THEN][PRINT][CHR$]1"
    );
}

#[test]
fn a_word_that_is_assigned_is_a_variable() {
    assert_eq!(typed(&["LET POKE=6000"]), "[LET]POKE=6000");
    assert_eq!(typed(&["LET POKE=6000", "POKE POKE,1"]), "[POKE]POKE,1");
    assert_eq!(
        typed(&["INPUT STEP", "FOR I=1 TO STEP STEP STEP"]),
        "[FOR]I=1[TO]STEP[STEP]STEP"
    );
    assert_eq!(
        typed(&["LET LEN=1", "PRINT LEN+LEN A$"]),
        "[PRINT]LEN+[LEN]A$"
    );
    assert_eq!(
        typed(&["LET T=1", "LET COST=2", "PRINT COST"]),
        "[PRINT]COST"
    );
    assert_eq!(
        typed(&["LET NEW SCORE=1", "PRINT NEW SCORE"]),
        "[PRINT]NEWSCORE"
    );
    assert_eq!(typed(&["LET ATOB=1", "FOR I=A TO B"]), "[FOR]I=A[TO]B");
    assert_eq!(typed(&["PRINT \"LET PI=3\"", "PRINT PI"]), "[PRINT][PI]");
}

#[test]
fn a_saved_program_tells_its_names() {
    let image = compile("10 LET POKE=6000\n20 REM {LET}PI", Options::default()).unwrap();
    let codes = keystrokes(Zx81, "POKE+PI", Entry::Number, &Names::of(&image));
    assert_eq!(codes.unwrap(), [0x35, 0x34, 0x30, 0x2A, 0x15, 0x42]);
}

#[test]
fn a_lone_letter_starts_the_statement_on_its_key() {
    assert_eq!(typed(&["P\"HI\""]), "[PRINT]\"HI\"");
    assert_eq!(typed(&["10 U A THEN G 5"]), "10[IF]A[THEN][GOTO]5");
    assert_eq!(typed_as(Zx80, Entry::Line, &["O 1"]), "[PRINT]1");
}

#[test]
fn a_lone_letter_that_is_assigned_to_stays_a_letter() {
    for line in ["X=5", "10E=5", "A$=\"HI\""] {
        assert_eq!(typed(&[line]), line);
    }
    assert_eq!(typed(&["IF A THEN N = 1"]), "[IF]A[THEN]N=1");
    assert_eq!(typed(&["DIM P(3)", "P(1) = 5"]), "P(1)=5");
    assert_eq!(typed(&["DIM P(3)", "P(1+2)*3"]), "[PRINT](1+2)*3");
    assert_eq!(typed(&["P(1)=5"]), "[PRINT](1)=5");
}

#[test]
fn a_lone_e_before_a_rule_or_an_address_is_still_rem() {
    assert_eq!(typed(&["10 E==MAIN=="]), "10[REM]==MAIN==");
    assert_eq!(typed(&["10 E$4082"]), "10[REM]$4082");
    assert_eq!(typed(&["10 e$ff"]), "10[REM]$FF");
    assert_eq!(typed(&["10 E$(1)=A$"]), "10E$(1)=A$");
}

#[test]
fn answers_to_input_depend_on_its_type() {
    assert_eq!(typed_as(Zx81, Entry::Number, &["p * sqr 2"]), "P*[SQR]2");
    assert_eq!(typed_as(Zx81, Entry::Number, &["STOP"]), "[STOP]");
    assert_eq!(
        typed_as(Zx81, Entry::Text, &[" to \"be\" "]),
        " TO [\"\"]BE[\"\"] "
    );
}

#[test]
fn the_zx80_spells_its_functions_out() {
    let line = "IF NOTPEEK(1) THEN GOSUB RND(2)**2";
    assert_eq!(
        typed_as(Zx80, Entry::Line, &[line]),
        "[IF][NOT]PEEK(1)[THEN][GO SUB]RND(2)[**]2"
    );
}

#[test]
fn a_character_that_the_machine_lacks_is_refused() {
    let problem = keystrokes(Zx81, "PRINT \"£!\"", Entry::Line, &Names::default()).unwrap_err();
    assert_eq!(problem.span, 9..10);
    assert!(
        problem.message.starts_with("the ZX81 has no character '!'"),
        "{problem}"
    );
}

#[test]
fn each_code_knows_where_its_text_starts() {
    let placed = placed_keystrokes(Zx81, "PRINT £ PI", Entry::Line, &Names::default());
    assert_eq!(placed.unwrap(), [(0, 0xF5), (6, 0x0C), (9, 0x42)]);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_gives_codes_in_order_or_a_place_in_it(
        text in r#"(LET|REM|THEN|GO|TO|PI|CHR\$|[ -~£▚“é]){0,24}"#,
        family in prop::sample::select(&[Zx81, Zx80]),
        entry in prop::sample::select(&[Entry::Line, Entry::Number, Entry::Text]),
    ) {
        let mut names = Names::default();
        names.learn(&text);
        match placed_keystrokes(family, &text, entry, &names) {
            Ok(placed) => prop_assert!(placed.is_sorted_by_key(|(at, _)| at)),
            Err(problem) => prop_assert!(text.get(problem.span).is_some()),
        }
    }
}
