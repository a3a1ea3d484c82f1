//! This repository's own `specs/` against its `snapshots/`.

use jmem::harness::reporters::console;
use jmem::harness::{Handled, Harness, Mode, Selection, workers};
use jmem::lesson::{Lesson, Status, on_big_stack};
use jmem::machine::Options;

use crate::support::{files, repository};

/// A changed result is left for `cargo insta review` or `jmem review`, unless this is CI.
#[test]
fn each_spec_gives_its_snapshot() {
    let mode = if std::env::var_os("CI").is_some() { Mode::Ci } else { Mode::Propose };
    let machine = Options { verify_heap: true, ..Options::default() };
    let selection = Selection::find(&[repository().join("specs")], None).unwrap();
    let harness = Harness { mode, machine, ..Harness::default() };
    let results = on_big_stack(|| harness.run(&selection, || ())).unwrap();
    let has_orphans = results.findings().any(|(_, it)| it.handled == Handled::Tolerated);
    let passed = results.status() == Status::Fine && !has_orphans && !results.tested.is_empty();
    assert!(passed, "{}", console::results(&results));
}

/// Objects are then elsewhere, so expectations may fail. But a root that the machine forgets is
/// freed at once, and the heap's verification panics at it.
#[test]
fn no_spec_loses_an_object_to_a_collection_at_every_allocation() {
    let stress =
        Options { collect_always: true, verify_heap: true, budget: 200_000, ..Options::default() };
    let collections = on_big_stack(|| {
        workers::map(&files("specs", "jmem"), |path| {
            let lesson = Lesson::open(path).unwrap();
            let reports =
                if lesson.front.compiles() { lesson.run_all(&stress).unwrap() } else { Vec::new() };
            reports
                .iter()
                .map(|report| report.collection_counts())
                .map(|(minor, full)| minor + full)
                .sum::<u64>()
        })
    });
    assert!(collections.iter().sum::<u64>() > 10 * collections.len() as u64, "{collections:?}");
}
