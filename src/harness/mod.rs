//! Runs specs against their snapshots.
//!
//! ```text
//! paths ─suite→ selection ─trial→ findings ─settle→ files on disk
//!                                         └─reporters→ terminal, JUnit, HTML, annotations
//! ```
//!
//! An outcome is computed first; writers and reporters act on it afterwards. The harness knows a
//! run only by its report's text, and nothing of command lines or terminals.

mod answers;
pub mod changes;
pub mod discover;
mod finding;
mod moves;
pub mod pending;
pub mod reporters;
mod settle;
pub mod snapshot;
pub mod starter;
mod suite;
mod trial;
pub mod watch;

pub use finding::{Finding, Handled, Problem, Results, Tested};
pub use suite::{RunName, Selection, Shard, Spec, Suite};

use crate::lesson::{Loader, workers};
use crate::machine;
use crate::settings::Complaint;

/// What to do about a result that differs from its snapshot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Mode {
    /// Write it beside the snapshot, for review.
    #[default]
    Propose,
    /// Write nothing, and count orphaned snapshots as failures too.
    Ci,
    /// Make it the snapshot.
    Update,
}

#[derive(Default)]
pub struct Harness {
    pub loader: Loader,
    pub machine: machine::Options,
    pub mode: Mode,
    /// Whether to remove orphaned snapshots.
    pub prune: bool,
}

impl Harness {
    /// Tests each selected spec, and looks for orphans. `progress` is called after each spec.
    pub fn run(
        &self,
        selection: &Selection,
        progress: impl Fn() + Sync,
    ) -> Result<Results, Complaint> {
        let mut tested = workers::map(&selection.specs, |spec| {
            let tested = self.test(spec);
            progress();
            tested
        });
        self.follow_moves(&mut tested);
        let orphans = self.orphans(selection, &mut tested)?;
        Ok(Results { tested, orphans })
    }

    /// Tests one spec, and writes what the mode asks for.
    pub fn test(&self, spec: &Spec) -> Tested {
        let started = std::time::Instant::now();
        let mut tested = Tested::new(spec);
        match self.try_spec(spec, &mut tested.inputs) {
            Ok(results) => {
                for (path, text) in results {
                    tested.findings.extend(self.settle(spec, &path, text));
                    tested.snapshots.push(path);
                }
            }
            Err(failure) => {
                self.withdraw_proposals(spec);
                tested.findings.push(Finding::new(spec.path.clone(), Problem::NoResult(failure)));
            }
        }
        Tested { duration: started.elapsed(), ..tested }
    }
}
