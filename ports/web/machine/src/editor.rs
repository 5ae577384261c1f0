//! The checker's findings, for the listing editor.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use zeddy::{Family, ListingOptions, Part};

use crate::to_js;

/// More marks than this help nobody, and slow the editor down.
const MAX_PROBLEMS: usize = 200;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Review {
    is_zx80: bool,
    parts: Vec<(usize, usize, &'static str)>,
    problems: Vec<Problem>,
    room_in_1k: i32,
}

#[derive(Serialize)]
struct Problem {
    from: usize,
    to: usize,
    severity: &'static str,
    message: String,
}

#[wasm_bindgen(unchecked_return_type = "Review")]
pub fn review(text: &str) -> JsValue {
    let review = zeddy::review(text, ListingOptions::default()).in_utf16(text);
    let parts = review.parts.into_iter().map(|(span, part)| {
        let part = match part {
            Part::LineNumber => "number",
            Part::Keyword => "keyword",
            Part::Text => "text",
        };
        (span.start, span.end, part)
    });
    let errors = review.errors.into_iter().map(|error| (error, "error"));
    let warnings = review.warnings.into_iter().map(|doubt| (doubt, "warning"));
    let problems = errors.chain(warnings).map(|(problem, severity)| Problem {
        from: problem.span.start,
        to: problem.span.end,
        severity,
        message: problem.message,
    });
    to_js(&Review {
        is_zx80: review.family == Family::Zx80,
        parts: parts.collect(),
        problems: problems.take(MAX_PROBLEMS).collect(),
        room_in_1k: review.room_in_1k as i32,
    })
}
