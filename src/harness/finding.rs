//! What a test run found, as plain data for the reporters.

use std::path::PathBuf;
use std::time::Duration;

use super::Spec;
use super::moves::Origin;
use crate::lesson::{Failure, Status};

#[derive(Debug, Clone, Default)]
pub struct Results {
    /// In the order of their paths.
    pub tested: Vec<Tested>,
    /// Snapshots whose specs are gone.
    pub orphans: Vec<Finding>,
}

impl Results {
    /// Every finding, with its spec if that exists.
    pub fn findings(&self) -> impl Iterator<Item = (Option<&Spec>, &Finding)> {
        let owned =
            self.tested.iter().flat_map(|it| it.findings.iter().map(|f| (Some(&it.spec), f)));
        owned.chain(self.orphans.iter().map(|orphan| (None, orphan)))
    }

    pub fn status(&self) -> Status {
        self.findings().map(|(_, finding)| finding.status()).max().unwrap_or_default()
    }
}

/// One spec's outcome.
#[derive(Debug, Clone)]
pub struct Tested {
    pub spec: Spec,
    /// Empty if it passed with nothing to tell.
    pub findings: Vec<Finding>,
    /// The snapshots that it should have; none if it gave no result.
    pub snapshots: Vec<PathBuf>,
    /// The files that it read.
    pub inputs: Vec<PathBuf>,
    pub duration: Duration,
}

impl Tested {
    pub(super) fn new(spec: &Spec) -> Tested {
        let (findings, snapshots, inputs, duration) = Default::default();
        Tested { spec: spec.clone(), findings, snapshots, inputs, duration }
    }

    pub fn passed(&self) -> bool {
        self.findings.iter().all(|finding| finding.status() == Status::Fine)
    }
}

#[derive(Debug, Clone)]
pub struct Finding {
    /// The snapshot, or the spec if it gave no result.
    pub path: PathBuf,
    pub problem: Problem,
    pub handled: Handled,
    /// Where its snapshot still is, if the spec has been renamed or moved.
    pub origin: Option<Origin>,
}

#[derive(Debug, Clone)]
pub enum Problem {
    /// A failed expectation, a compile error, a limit: nothing to record.
    NoResult(Failure),
    New {
        after: String,
    },
    Changed {
        before: String,
        after: String,
        /// `before` with the JVM's own figures as they are now.
        comparable: String,
    },
    /// The result is that of a snapshot under the spec's earlier name.
    Moved,
    /// The snapshot can't be read.
    Damaged {
        why: String,
        after: String,
    },
    /// No spec gives this snapshot.
    Orphaned {
        why: String,
    },
}

/// What the harness did about a problem.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Handled {
    /// Nothing.
    Left,
    /// Nothing, and it is no failure.
    Tolerated,
    /// The result waits in a `.snap.new` file.
    Proposed,
    /// The snapshot was written, or the orphan removed.
    Settled,
    /// The file system refused.
    Unwritable(String),
}

impl Finding {
    pub(super) fn new(path: PathBuf, problem: Problem) -> Finding {
        Finding { path, problem, handled: Handled::Left, origin: None }
    }

    /// Whether all that changed is the release, and how many bytes the JVM's own objects take.
    pub fn is_own_figures(&self) -> bool {
        matches!(&self.problem, Problem::Changed { comparable, after, .. } if comparable == after)
            && self.origin.is_none()
            && !matches!(self.handled, Handled::Unwritable(_))
    }

    pub fn status(&self) -> Status {
        match (&self.handled, &self.problem) {
            (Handled::Settled | Handled::Tolerated, _) => Status::Fine,
            (Handled::Unwritable(_), _) | (_, Problem::Damaged { .. }) => Status::Unusable,
            (_, Problem::NoResult(failure)) => failure.status,
            _ => Status::Failed,
        }
    }

    /// One word for what became of it.
    pub fn word(&self) -> &'static str {
        match (&self.handled, &self.problem) {
            (Handled::Unwritable(_), _) => "unwritable",
            _ if let Some(origin) = &self.origin => {
                if origin.snapshot.file_name() == self.path.file_name() {
                    "moved"
                } else {
                    "renamed"
                }
            }
            (Handled::Settled, Problem::Orphaned { .. }) => "pruned",
            (Handled::Settled, Problem::New { .. }) => "recorded",
            (Handled::Settled, _) => "updated",
            (_, Problem::NoResult(_)) => "failed",
            (_, Problem::New { .. }) => "new",
            (_, Problem::Changed { .. } | Problem::Moved) => "changed",
            (_, Problem::Damaged { .. }) => "damaged",
            (_, Problem::Orphaned { .. }) => "orphaned",
        }
    }

    /// What is wrong in a few lines, the most telling first.
    pub fn summary(&self) -> Vec<String> {
        let origin = self.origin.iter().map(|origin| format!("it was `{}`", origin.spec.source()));
        origin.chain(self.changes()).collect()
    }

    fn changes(&self) -> Vec<String> {
        match (&self.handled, &self.problem) {
            (Handled::Unwritable(why), _) => {
                vec![format!("it can't be written, and is as it was: {why}")]
            }
            (_, Problem::NoResult(Failure { rejection, .. })) => {
                rejection.diagnostics.iter().take(5).map(|it| it.message.clone()).collect()
            }
            (_, Problem::New { .. }) => vec!["there is no snapshot yet".into()],
            (_, Problem::Changed { before, after, .. }) => super::changes::describe(before, after),
            (_, Problem::Moved) => vec!["its result is the same".into()],
            (_, Problem::Damaged { why, .. }) => vec![
                why.clone(),
                "restore it from version control, or write it anew with `jmem test --update`"
                    .into(),
            ],
            (Handled::Settled, Problem::Orphaned { why }) => vec![why.clone()],
            (_, Problem::Orphaned { why }) => {
                vec![
                    why.clone(),
                    "if that is meant, `jmem test --prune` removes this snapshot".into(),
                ]
            }
        }
    }
}
