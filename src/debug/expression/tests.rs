use proptest::prelude::*;

use super::*;
use crate::operator::{Config, Operator};
use crate::testing::seeded;

fn value(text: &str) -> Result<i64> {
    let mut zx = Operator::power_on(Config::default());
    let symbols = Symbols::of_machine(zx.family(), "");
    zx.machine_mut().poke_all(0x400C, &[0x34, 0x12]);
    for (name, value) in [("hl", 0x400C), ("B'", 7), ("f", 0), ("zf", 1)] {
        Register::named(name)
            .unwrap()
            .set(zx.machine_mut().cpu_mut(), value);
    }
    Expression::parse(text, &symbols)?.value(zx.machine())
}

#[test]
fn numbers_registers_and_memory_combine() {
    assert_eq!(value("$10 + 0x10*2 - 10h - %11 - -1"), Ok(30));
    assert_eq!(value("peekw(d_file) == $1234 && peek(hl+1) = $12"), Ok(1));
    assert_eq!(value("bc' + f + !cf"), Ok(0x741));
    assert_eq!(value("h & $40 == $40 || 1/0"), Ok(1));
}

#[test]
fn division_drops_the_remainder_of_whole_numbers_and_refuses_zero() {
    assert_eq!(value("7/2*2 + -7/2"), Ok(3));
    assert_eq!(value("7.0/2*2"), Ok(7));
    for text in [
        "1/0",
        ".5/0",
        "1/(hl-hl)",
        "1/0 == 0",
        "1/0 || 1",
        "1 AND NOT 1/0",
    ] {
        assert_eq!(value(text), Err("division by zero".into()), "{text}");
    }
}

#[test]
fn not_takes_in_a_comparison_and_stops_at_and() {
    assert_eq!(value("NOT l"), Ok(0));
    assert_eq!(value("not l = 5"), Ok(1));
    assert_eq!(value("NOT 1 AND 0"), Ok(0));
    assert_eq!(value("notch"), Err("there is no symbol `notch`".into()));
}

#[test]
fn only_a_missing_variable_makes_a_condition_false_without_an_error() {
    assert_eq!(value("basic.X > 1 OR 1"), Ok(1));
    assert_eq!(
        value(r#""A" > 1 OR 1"#),
        Err(r#""A" is not a number"#.into())
    );
}

#[test]
fn a_fault_is_named() {
    assert_eq!(value("1 + lives"), Err("there is no symbol `lives`".into()));
    assert_eq!(value("(1"), Err("a `)` is missing".into()));
    assert_eq!(value("1 2"), Err("did not expect `2`".into()));
    assert!(value(&"(".repeat(100_000)).is_err());
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn only_text_with_balanced_brackets_is_taken(text in "[-+*/()!&|<=$%' 0-9a-fh£]{0,12}") {
        let balanced = text.matches('(').count() == text.matches(')').count();
        prop_assert!(Expression::parse(&text, &Symbols::default()).is_err() || balanced);
    }
}
