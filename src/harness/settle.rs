//! Compares results with snapshots, and changes the files as the mode says.

use std::io;
use std::path::Path;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::snapshot::{self, Stored};
use super::{Finding, Handled, Harness, Mode, Problem, RunName, Selection, Spec, Tested, changes};
use crate::files;
use crate::settings::Complaint;

/// A scratch file this old belongs to a run that was killed, not to one that is still going.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

impl Harness {
    pub(super) fn settle(&self, spec: &Spec, path: &Path, text: String) -> Option<Finding> {
        let pending = snapshot::pending(path);
        let Some(problem) = Problem::between(snapshot::read(path), &text) else {
            self.withdraw(&pending);
            return None;
        };
        let handled = match self.mode {
            Mode::Ci => Handled::Left,
            Mode::Propose => {
                handled(snapshot::write(&pending, &spec.source(), &text), Handled::Proposed)
            }
            Mode::Update => {
                handled(snapshot::accept(path, &spec.source(), &text), Handled::Settled)
            }
        };
        Some(Finding { handled, ..Finding::new(path.into(), problem) })
    }

    /// What an earlier version of a failing spec proposed must not be accepted now.
    pub(super) fn withdraw_proposals(&self, spec: &Spec) {
        for run in RunName::all() {
            let path = spec.snapshot(run);
            if spec.suite.owner(&path) == spec.path {
                self.withdraw(&snapshot::pending(&path));
            }
        }
    }

    fn withdraw(&self, leftover: &Path) {
        if self.mode != Mode::Ci {
            // One that can't be removed is only shown again by `jmem review`.
            files::remove(leftover).ok();
        }
    }

    /// A renamed or moved spec takes its snapshot along, once its result has been accepted.
    pub(super) fn follow_moves(&self, tested: &mut [Tested]) {
        let findings = tested.iter_mut().flat_map(|Tested { spec, findings, .. }| {
            findings.iter_mut().map(|finding| (&*spec, finding))
        });
        super::pending::follow_moves(findings);
        for finding in tested.iter_mut().flat_map(|it| &mut it.findings) {
            if let (Some(origin), Handled::Settled) = (&finding.origin, &finding.handled) {
                finding.handled = handled(files::remove(&origin.snapshot), Handled::Settled);
            }
        }
    }

    /// Adds to each spec the snapshots that it no longer gives, and returns those with no spec.
    pub(super) fn orphans(
        &self,
        selection: &Selection,
        tested: &mut [Tested],
    ) -> Result<Vec<Finding>, Complaint> {
        let mut strays = Vec::new();
        let origins = tested.iter().flat_map(|it| &it.findings).flat_map(|it| &it.origin);
        let claimed = FxHashSet::from_iter(origins.map(|origin| origin.snapshot.clone()));
        for (path, owner) in selection.stored(&[".snap", ".snap.new", files::SCRATCH_ENDING])? {
            if path.extension().is_some_and(|it| it != "snap" && it != "new") {
                self.sweep(&path);
                continue;
            }
            let accepted = snapshot::accepted(&path);
            let (findings, removable) = match tested.binary_search_by(|it| it.spec.cmp(&owner)) {
                Ok(index) => {
                    let tested = &mut tested[index];
                    if tested.snapshots.is_empty() || tested.snapshots.contains(&accepted) {
                        continue;
                    }
                    let passed = tested.passed();
                    (&mut tested.findings, passed)
                }
                Err(_) if claimed.contains(&path) || snapshot::is_foreign(&path) => continue,
                Err(_) if selection.takes_strays() && owner.is_gone() => (&mut strays, true),
                Err(_) => continue,
            };
            if path == accepted {
                findings.push(self.orphan(&path, &owner, removable));
            } else {
                self.withdraw(&path);
            }
        }
        Ok(strays)
    }

    fn orphan(&self, path: &Path, owner: &Spec, removable: bool) -> Finding {
        let why = match owner.is_gone() {
            true => format!("its spec, `{}`, is gone", owner.source()),
            false => format!(
                "`{}` no longer gives it, since its `jdk` or `jvm` has changed",
                owner.source()
            ),
        };
        let handled = match self.mode {
            Mode::Ci => Handled::Left,
            _ if self.prune && removable => handled(files::remove(path), Handled::Settled),
            _ => Handled::Tolerated,
        };
        Finding { handled, ..Finding::new(path.into(), Problem::Orphaned { why }) }
    }

    fn sweep(&self, scratch: &Path) {
        let written = scratch.metadata().and_then(|metadata| metadata.modified());
        if written.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)) {
            self.withdraw(scratch);
        }
    }
}

impl Problem {
    /// How a result differs from what is stored, if it does.
    pub(super) fn between(stored: Stored, result: &str) -> Option<Problem> {
        let after = || snapshot::normalize(result);
        Some(match stored {
            Stored::Text(before) if snapshot::matches(&before, result) => return None,
            Stored::Text(before) => {
                let after = after();
                Problem::Changed {
                    comparable: changes::brought_up_to_date(&before, &after),
                    before,
                    after,
                }
            }
            Stored::Missing => Problem::New { after: after() },
            Stored::Damaged(why) => Problem::Damaged { why, after: after() },
        })
    }
}

fn handled(attempt: io::Result<()>, success: Handled) -> Handled {
    attempt.map_or_else(|error| Handled::Unwritable(error.to_string()), |()| success)
}
