//! What is wrong with a piece of text, and where.

use std::ops::Range;

/// Byte offsets into the text that was read.
pub type Span = Range<usize>;

/// One mistake in a line of BASIC.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    /// Where it is, in bytes from the start of the text.
    pub span: Span,
    pub message: String,
}

impl Problem {
    pub(super) fn new(span: Span, message: impl Into<String>) -> Self {
        Self {
            span,
            message: message.into(),
        }
    }
}
