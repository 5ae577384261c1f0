//! `zeddy check`: a listing's mistakes and keywords as JSON, for an editor.

use std::io;
use std::ops::Range;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::values::named;
use super::{Result, Status, print};
use crate::basic::{Dialect, Options, Part, Problem, review};
use crate::host::files::read_at_most;
use crate::tape::listing_options;

#[derive(clap::Args)]
pub struct Args {
    /// The name of the listing on standard input, whose extension may tell how to read it
    name: Option<PathBuf>,

    /// How the listing is written [default: from its escapes]
    #[arg(long, value_parser = named::<Dialect>())]
    dialect: Option<Dialect>,
}

pub fn run(args: Args) -> Result {
    let bytes = read_at_most(io::stdin(), 2, "a listing")?;
    let text = crate::text::decode(&bytes);
    let options = Options {
        dialect: args.dialect,
        ..Options::default()
    };
    let options = listing_options(&args.name.unwrap_or_default(), options);
    let review = review(&text, options).in_utf16(&text);

    let entry = |span: &Range<usize>, key: &str, value: &str| json!({ "start": span.start, "end": span.end, key: value });
    let problems = |all: &[Problem]| {
        Value::from_iter(all.iter().map(|it| entry(&it.span, "message", &it.message)))
    };
    let parts = review.parts.iter().map(|(span, part)| {
        let kind = match part {
            Part::LineNumber => "number",
            Part::Keyword => "keyword",
            Part::Text => "string",
        };
        entry(span, "kind", kind)
    });
    let answer = json!({ "errors": problems(&review.errors), "warnings": problems(&review.warnings), "parts": Value::from_iter(parts) });
    print(&format!("{answer}\n"))?;
    Ok(if review.errors.is_empty() {
        Status::Fine
    } else {
        Status::Failed
    })
}
