//! The forms of a test run's results. Each returns text and writes nothing.

pub mod annotations;
pub mod console;
pub mod html;
pub mod junit;

use std::path::Path;

use indexmap::IndexMap;

use super::Results;
use crate::lesson::Folders;
use crate::render::printable;

/// A path as the person who gave the command would type it.
pub fn shown(path: &Path) -> String {
    printable(&Folders::relative(&Folders::absolute(path), &Folders::absolute(Path::new("."))))
        .into()
}

/// Leads the group of results in which nothing of a lesson has changed.
pub fn own_figures_heading(count: usize) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("In {count} snapshot{ending}, only the JVM's own figures changed")
}

/// Such as `12 specs: 10 passed, 2 failed (1 changed, 1 new)`.
pub fn tally(results: &Results) -> String {
    let total = results.tested.len();
    let passed = results.tested.iter().filter(|tested| tested.passed()).count();
    let mut tally = format!("{total} spec{}: {passed} passed", if total == 1 { "" } else { "s" });
    if passed < total {
        tally += &format!(", {} failed", total - passed);
    }
    let mut counts: IndexMap<&str, usize> = IndexMap::new();
    for (_, finding) in results.findings().filter(|(_, finding)| finding.word() != "failed") {
        *counts.entry(finding.word()).or_default() += 1;
    }
    if !counts.is_empty() {
        let counts: Vec<_> = counts.iter().map(|(word, count)| format!("{count} {word}")).collect();
        tally += &format!("; snapshots: {}", counts.join(", "));
    }
    tally
}
