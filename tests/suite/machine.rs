//! Tests of the machine. What a real JVM can judge is recorded in `tests/cases/machine`.

mod division;
mod limits;
mod looking;
mod roots;
mod stacks;
mod threads;

use jmem::lesson::{Lesson, on_big_stack};
use jmem::machine::Options;
use jmem::report::{Ending, Report, Stream};

/// Runs a spec on each of its releases, with the heap checked after every collection.
#[track_caller]
fn run_all(name: &str, source: &str, options: Options) -> Vec<Report> {
    let options = Options { verify_heap: true, ..options };
    let reports = on_big_stack(|| {
        let run = Lesson::from_text(name, source).and_then(|lesson| lesson.run_all(&options));
        run.map_err(|rejection| rejection.to_string())
    });
    reports.unwrap_or_else(|errors| panic!("{errors}"))
}

#[track_caller]
fn run_within(budget: u64, spec: &str) -> Report {
    run_all("Main.jmem", spec, Options { budget, ..Options::default() }).remove(0)
}

#[track_caller]
fn run(spec: &str) -> Report {
    run_within(Options::default().budget, spec)
}

/// The standard output of a spec that runs to its end, and whose expectations hold.
#[track_caller]
fn output(spec: &str) -> String {
    let report = run(spec);
    assert!(matches!(report.ending, Ending::Finished), "{:?}", report.ending);
    assert_eq!(report.output(Stream::Err), "");
    assert_eq!(report.failed_expectations().map(|it| &it.text).collect::<Vec<_>>(), [""; 0]);
    report.output(Stream::Out)
}
