//! Whether a run went well.

use super::{Lesson, Rejection};
use crate::diagnostic::Diagnostic;
use crate::render::failures;
use crate::report::{Ending, Report, Stream};

/// jmem's exit statuses, from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Default)]
pub enum Status {
    /// All is well. An error in the simulated program is a result, not a failure.
    #[default]
    Fine = 0,
    /// A failed expectation, a changed snapshot, or a disagreement with the real JVM.
    Failed = 1,
    /// Input that can't be used, or a run past a limit.
    Unusable = 2,
}

impl Status {
    pub fn failed_if(has_failed: bool) -> Status {
        if has_failed { Status::Failed } else { Status::Fine }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Verdict {
    pub status: Status,
    /// Empty exactly when all is well.
    pub diagnostics: Vec<Diagnostic>,
}

impl Verdict {
    /// By the report alone. [`Lesson::verdict`] adds the claims that were never checked.
    pub(super) fn of(report: &Report) -> Verdict {
        let mut diagnostics = failures::diagnostics(report);
        let status = match report.ending {
            Ending::DidNotStart => {
                diagnostics.push(did_not_start(report));
                Status::Unusable
            }
            Ending::Refused { .. } | Ending::Stopped { declared: false, .. } => Status::Unusable,
            _ if diagnostics.is_empty() => Status::Fine,
            _ => Status::Failed,
        };
        Verdict { status, diagnostics }
    }

    pub fn unusable(diagnostics: Vec<Diagnostic>) -> Verdict {
        Verdict { status: Status::Unusable, diagnostics }
    }

    /// Takes in another release's verdict. What both say is said once.
    pub fn add(&mut self, other: Verdict) {
        self.status = self.status.max(other.status);
        let earlier = self.diagnostics.len();
        for diagnostic in other.diagnostics {
            if !self.diagnostics[..earlier].contains(&diagnostic) {
                self.diagnostics.push(diagnostic);
            }
        }
    }
}

/// Why a lesson gives no result.
#[derive(Debug, Clone)]
pub struct Failure {
    pub status: Status,
    pub rejection: Rejection,
}

impl Failure {
    pub fn of(lesson: &Lesson, verdict: Verdict) -> Failure {
        Failure { status: verdict.status, rejection: lesson.reject(verdict.diagnostics) }
    }
}

impl From<Rejection> for Failure {
    fn from(rejection: Rejection) -> Failure {
        Failure { status: Status::Unusable, rejection }
    }
}

fn did_not_start(report: &Report) -> Diagnostic {
    let said = report.output(Stream::Out) + &report.output(Stream::Err);
    Diagnostic::unplaced(format!("{} wouldn't start", report.setup.name()))
        .hint(format!("its launcher says:\n{}", said.trim()))
}
