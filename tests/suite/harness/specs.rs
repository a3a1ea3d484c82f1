//! This repository's own `specs/` against its `snapshots/`.

use jmem::harness::reporters::console;
use jmem::harness::{Handled, Harness, Mode, Selection};
use jmem::lesson::{Status, on_big_stack};
use jmem::machine::Options;

use crate::support::repository;

fn test_specs(mode: Mode, machine: Options) {
    let selection = Selection::find(&[repository().join("specs")], None).unwrap();
    let harness = Harness { mode, machine, ..Harness::default() };
    let results = on_big_stack(|| harness.run(&selection, || ())).unwrap();
    let has_orphans = results.findings().any(|(_, it)| it.handled == Handled::Tolerated);
    let passed = results.status() == Status::Fine && !has_orphans && !results.tested.is_empty();
    assert!(passed, "{}", anstream::adapter::strip_str(&console::results(&results)));
}

/// A changed result is left for `cargo insta review` or `jmem review`, unless this is CI.
#[test]
fn each_spec_gives_its_snapshot() {
    let mode = if std::env::var_os("CI").is_some() { Mode::Ci } else { Mode::Propose };
    test_specs(mode, Options::default());
}

/// Verifying moves nothing, so the snapshots hold. It crashes at any use of an object that the
/// machine kept without telling the collector.
#[test]
fn no_spec_uses_an_object_that_a_collection_could_have_freed() {
    test_specs(Mode::Ci, Options { verify_roots: true, verify_heap: true, ..Options::default() });
}
