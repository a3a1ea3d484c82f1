//! Reports as JSON.

use serde::Serialize;

use crate::report::Report;

/// Raised when a key changes its meaning or goes. New keys may appear at any time.
const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    format: u32,
    runs: &'a [Report],
}

/// One document with a run for each release.
pub fn reports(runs: &[Report]) -> String {
    let document = Document { format: FORMAT, runs };
    serde_json::to_string_pretty(&document).expect("a report has only string keys") + "\n"
}
