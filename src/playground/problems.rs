//! Diagnostics for the editor to underline.

use serde::Serialize;

use crate::diagnostic::{Diagnostic, MOST_SHOWN, Severity};
use crate::lesson::Rejection;

/// `from` and `to` count UTF-16 units, as JavaScript does.
#[derive(Serialize)]
pub struct Problem {
    from: usize,
    to: usize,
    severity: &'static str,
    message: String,
}

/// Those that have a place in the lesson's text.
pub fn of(rejection: &Rejection) -> Vec<Problem> {
    let place = |diagnostic: &Diagnostic| {
        let span = diagnostic.span?;
        let text = rejection.sources.get(span.file)?.text();
        let from = text.get(..span.start as usize)?.encode_utf16().count();
        Some(Problem {
            from,
            to: from + text.get(span.range())?.encode_utf16().count(),
            severity: match diagnostic.severity {
                Severity::Error => "error",
                Severity::Warning => "warning",
            },
            message: diagnostic.in_words(),
        })
    };
    rejection.diagnostics.iter().take(MOST_SHOWN).filter_map(place).collect()
}
