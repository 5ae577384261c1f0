//! What is right for the ZX81 cases flagged `inexact`, whose recorded screens hang on the last bits
//! of the original's arithmetic. Here they are typed in, and the host works out each screen, with
//! every literal and result rounded to the nearest.

use std::f64::consts::PI;
use std::iter::successors;

use zeddy::Family;

use crate::case::{self, Case};
use crate::numbers::{encode, nearest as n, spell};

/// One number a row.
fn rows(values: impl IntoIterator<Item = f64>) -> Vec<String> {
    values.into_iter().map(|value| spell(n(value))).collect()
}

/// Text printed with no line breaks.
fn wrapped(pieces: impl IntoIterator<Item = String>) -> Vec<String> {
    let text: String = pieces.into_iter().collect();
    let row = |cells| String::from_utf8_lossy(cells).trim_end().to_owned();
    text.as_bytes().chunks(32).map(row).collect()
}

fn truths(values: impl IntoIterator<Item = bool>) -> Vec<String> {
    wrapped(values.into_iter().map(|value| u8::from(value).to_string()))
}

fn spaced(values: impl IntoIterator<Item = f64>) -> Vec<String> {
    wrapped(values.into_iter().map(|value| spell(value) + " "))
}

fn count(from: i32, to: i32) -> impl Iterator<Item = f64> {
    (from..=to).map(f64::from)
}

/// The values that a FOR loop takes.
fn steps(from: f64, limit: f64, step: f64) -> impl Iterator<Item = f64> {
    successors(Some(from), move |value| Some(n(value + n(step))))
        .take_while(move |value| (limit - value) * step >= 0.0)
}

/// The rows above the report, or `None` if those recorded are right.
fn right_rows(name: &str) -> Option<Vec<String>> {
    let numbered = |number: f64, value: f64| format!("{number} {}", spell(value));
    Some(match name {
        "num-sevenths" => rows(count(1, 13).map(|i| i / 7.0)),
        "num-halving-sticks-at-smallest" => count(125, 132)
            .map(|i| numbered(i, if i <= 128.0 { (-i).exp2() } else { 0.0 }))
            .collect(),
        "num-powers-of-two" => count(20, 40).map(|i| numbered(i, i.exp2())).collect(),
        "num-32-bit-exact" => rows([1.0, 295.0, 1.0]),
        "num-cancellation" => {
            let pairs = [(1.1, 1.0), (100.1, 100.0), (1000.01, 1000.0), (1.0, 0.9)];
            rows(pairs.map(|(x, y)| n(x) - n(y)))
        }
        "exact-powers-of-two-compared" => count(0, 20).map(|i| format!("{i} 1 0")).collect(),
        "exact-powers-of-ten-int" => rows((0..=8).map(|i| 10_f64.powi(i))),
        "exact-squares-compared" => truths([true; 32]),
        "exact-sqr-int" => spaced(count(1, 40)),
        "exact-sqr-compared" => truths([true; 64]),
        "exact-divide-then-multiply" => truths(count(1, 32).map(|i| n(n(1.0 / i) * i) == 1.0)),
        "exact-half-compared" => vec!["1111".into(), "0".into()],
        "exact-tenths-compared" => truths([
            n(n(0.1) + n(0.2)) == n(0.3),
            n(n(0.1) * 10.0) == 1.0,
            true,
            n(n(0.1) * 3.0) == n(0.3),
        ]),
        "exact-int-of-scaled" => {
            let pairs = [
                (0.1, 10.0),
                (0.7, 10.0),
                (1.15, 100.0),
                (0.5, 2.0),
                (0.29, 100.0),
            ];
            spaced(pairs.map(|(x, y)| n(n(x) * y).floor()))
        }
        "exact-round-halves" => spaced([0.0, 1.0, 1.0, 2.0, 2.0, 3.0, 1.0]),
        "fn-sin" => rows(count(0, 7).map(f64::sin)),
        "fn-cos" => rows(count(0, 7).map(f64::cos)),
        "fn-trig-large-argument" => rows([100_f64.sin(), 1e3_f64.cos(), 1e6_f64.sin()]),
        "fn-exp-large" => rows([20_f64.exp(), 80_f64.exp(), (-80_f64).exp(), 0.0]),
        "rnd-rand-1" => {
            let seeds = successors(Some(1_u32), |seed| Some(75 * (seed + 1) % 65537 - 1));
            rows(seeds.skip(1).take(10).map(|seed| f64::from(seed) / 65536.0))
        }
        "for-tenths-to-1" => rows(steps(0.0, 1.0, 0.1)),
        "for-tenths-down" => rows(steps(1.0, 0.0, -0.1)),
        "for-tenths-counted" => count(1, 10)
            .map(|limit| numbered(limit, steps(0.0, limit, 0.1).count() as f64))
            .collect(),
        "num-double-to-overflow"
        | "num-past-32-bits"
        | "num-epsilon"
        | "exact-log-ten"
        | "fn-trig-at-pi"
        | "fn-tan-half-pi"
        | "vars-inexact-values" => return None,
        _ => panic!("what is right for {name}?"),
    })
}

#[test]
fn inexact_cases_give_the_nearest_results() {
    let cases: Vec<Case> = case::read("zx81-basic");
    let mut failures = Vec::new();
    for mut case in cases.into_iter().filter(|case| case.inexact) {
        if let Some(mut rows) = right_rows(&case.name) {
            rows.resize(23, String::new());
            case.screen.splice(..23, rows);
        }
        if case.name == "vars-inexact-values" {
            let variables = (0x66..).zip([0.1, 1.0 / 3.0, PI, 0.5, 1e10]);
            let hex = |(letter, value)| format!("{letter:02x}{}", hex::encode(encode(value)));
            case.vars_hex = Some(variables.map(hex).collect::<String>() + "80");
        }
        if let Err(fault) = case
            .typed(Family::Zx81)
            .and_then(|mut zx| case.check(&mut zx))
        {
            failures.push(format!("{}\n{fault}", case.name));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
