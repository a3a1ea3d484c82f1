//! JUnit XML, which most CI services read.

use std::path::Path;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{console, shown};
use crate::harness::{Finding, Results};
use crate::lesson::{Folders, Status};
use crate::render::printable;

/// A test case for each spec, and one for each orphan that counts as a failure.
pub fn render(results: &Results) -> String {
    let mut suite = TestSuite::new("specs");
    for tested in &results.tested {
        let mut case = case(&tested.spec.path, &tested.findings);
        case.set_time(tested.duration);
        suite.add_test_case(case);
    }
    for orphan in results.orphans.iter().filter(|orphan| orphan.status() != Status::Fine) {
        suite.add_test_case(case(&orphan.path, std::slice::from_ref(orphan)));
    }
    let mut report = Report::new("jmem");
    report.add_test_suite(suite);
    let xml = report.to_string().expect("writing to memory doesn't fail");
    // XML has no way to write these two, even as references.
    xml.replace('\u{fffe}', "\\ufffe").replace('\u{ffff}', "\\uffff")
}

fn case(file: &Path, findings: &[Finding]) -> TestCase {
    let path = &*shown(file);
    let failures = || findings.iter().filter(|finding| finding.status() != Status::Fine);
    let status = failures().min_by_key(|it| std::cmp::Reverse(it.status())).map(|worst| {
        let mut status = TestCaseStatus::non_success(match worst.status() {
            Status::Unusable => NonSuccessKind::Error,
            _ => NonSuccessKind::Failure,
        });
        let told = failures().map(|it| console::headline(None, it) + &console::details(it, 1000));
        let told = anstream::adapter::strip_str(&told.collect::<String>()).to_string();
        status.set_type(worst.word()).set_description(told);
        status.set_message(&*printable(&worst.summary().join("; ")));
        status
    });
    let mut case = TestCase::new(path, status.unwrap_or_else(TestCaseStatus::success));
    case.set_classname(path.rsplit_once('/').map_or("", |(folder, _)| folder).replace('/', "."));
    // GitLab links to this, from the top of the repository.
    let top = file.ancestors().find(|folder| folder.join(".git").exists());
    let file = top.map_or(path.into(), |top| Folders::relative(file, top));
    case.extra.insert("file".into(), printable(&file).as_ref().into());
    case
}
