//! Results that wait in `.snap.new` files to be accepted or rejected.

use std::io;
use std::path::{Path, PathBuf};

use super::moves::{self, Newcomer, Origin};
use super::snapshot::{self, Stored};
use super::{Finding, Harness, Problem, Selection, Spec};
use crate::files;
use crate::settings::Complaint;

pub struct Pending {
    pub spec: Spec,
    /// The snapshot that it would become.
    pub snapshot: PathBuf,
    /// As it was when found, so that what is accepted is what was shown. Or why it can't be.
    text: Result<String, String>,
    /// How it differs from the snapshot, unless it no longer does or can't be accepted.
    pub finding: Option<Finding>,
}

impl Pending {
    pub fn find(selection: &Selection) -> Result<Vec<Pending>, Complaint> {
        let harness = Harness::default();
        let found = selection.stored(&[".snap.new"])?.into_iter().filter_map(|(path, spec)| {
            if !spec.path.exists() && snapshot::is_foreign(&path) {
                return None;
            }
            let snapshot = snapshot::accepted(&path);
            let text = match snapshot::read(&path) {
                Stored::Missing => return None,
                Stored::Text(text) if harness.still_gives(&spec, &snapshot, &text) => Ok(text),
                Stored::Text(_) => Err("the pending result is older than its spec".into()),
                Stored::Damaged(why) => Err(format!("the pending file is damaged ({why})")),
            };
            let problem =
                text.as_ref().ok().and_then(|it| Problem::between(snapshot::read(&snapshot), it));
            let finding = problem.map(|problem| Finding::new(snapshot.clone(), problem));
            Some(Pending { spec, snapshot, text, finding })
        });
        let mut found = Vec::from_iter(found);
        follow_moves(found.iter_mut().filter_map(|it| Some((&it.spec, it.finding.as_mut()?))));
        Ok(found)
    }

    /// Why it can't be accepted, if it can't.
    pub fn obstacle(&self) -> Option<String> {
        self.text.as_ref().err().map(|why| format!("{why}; run `jmem test` again"))
    }

    pub fn accept(&self) -> io::Result<()> {
        let text = self
            .text
            .as_ref()
            .map_err(|_| io::Error::other(self.obstacle().unwrap_or_default()))?;
        snapshot::accept(&self.snapshot, &self.spec.source(), text)?;
        let mut origins = self.finding.iter().flat_map(|finding| &finding.origin);
        origins.try_for_each(|origin| files::remove(&origin.snapshot))
    }

    pub fn reject(&self) -> io::Result<()> {
        files::remove(&snapshot::pending(&self.snapshot))
    }
}

/// Turns each new result whose spec was renamed or moved into a change from its old snapshot.
pub(super) fn follow_moves<'a>(findings: impl Iterator<Item = (&'a Spec, &'a mut Finding)>) {
    let mut new =
        Vec::from_iter(findings.filter(|(_, it)| matches!(it.problem, Problem::New { .. })));
    let newcomers = new.iter().filter_map(|(spec, finding)| match &finding.problem {
        Problem::New { after } => Some(Newcomer { spec, snapshot: &finding.path, text: after }),
        _ => None,
    });
    let origins: Vec<Option<Origin>> = moves::origins(&Vec::from_iter(newcomers));
    for ((spec, finding), origin) in new.iter_mut().zip(origins) {
        if let (Some(origin), Problem::New { after }) = (&origin, &finding.problem) {
            let before = Stored::Text(origin.text_for(spec));
            finding.problem = Problem::between(before, after).unwrap_or(Problem::Moved);
        }
        finding.origin = origin;
    }
}

impl Harness {
    /// Whether a pending result is the spec's present one. File times only say when to look: a
    /// spec that has been touched since is run again.
    fn still_gives(&self, spec: &Spec, snapshot: &Path, text: &str) -> bool {
        let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
        let written = modified(&snapshot::pending(snapshot));
        let lesson = self.loader.open_from(&spec.suite.root, std::slice::from_ref(&spec.path));
        let mut inputs = lesson.map_or_else(|_| vec![spec.path.clone()], |lesson| lesson.inputs);
        // An older file that is moved into the spec's place shows in the folder's time.
        inputs.extend(spec.path.parent().map(Path::to_path_buf));
        if inputs.iter().all(|input| modified(input).is_some_and(|time| Some(time) < written)) {
            return true;
        }
        let results = self.try_spec(spec, &mut Vec::new()).unwrap_or_default();
        results.iter().any(|(path, now)| path == snapshot && snapshot::matches(text, now))
    }
}
