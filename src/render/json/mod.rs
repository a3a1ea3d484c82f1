//! Reports as JSON.
//!
//! The format has types of its own, so that the report's can change without breaking a reader. A
//! field of the report is published only once it is listed here.

#[macro_use]
mod publish;

mod collection;
mod explanation;
mod map;
mod regions;
mod retention;
mod run;

use serde::Serialize;

use crate::report::Report;
use publish::Publish;

/// Raised when a key changes its meaning or goes. New keys may appear at any time.
const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Document {
    format: u32,
    runs: Vec<run::Run>,
}

/// One document with a run for each release and JVM.
pub fn reports(runs: &[Report]) -> String {
    let document = Document { format: FORMAT, runs: runs.iter().map(Publish::publish).collect() };
    serde_json::to_string_pretty(&document).expect("the format has only string keys") + "\n"
}
