//! Finds the snapshot that a renamed or moved spec has left behind.

use std::path::{Path, PathBuf};

use super::changes::Reading;
use super::snapshot::{self, Stored};
use super::{Spec, Suite, discover};

/// A snapshot whose spec is gone.
#[derive(Debug, Clone)]
pub struct Origin {
    pub spec: Spec,
    pub snapshot: PathBuf,
    pub text: String,
}

/// A result that has no snapshot yet.
pub struct Newcomer<'a> {
    pub spec: &'a Spec,
    pub snapshot: &'a Path,
    pub text: &'a str,
}

/// For each newcomer, where it came from. The same result says so; or else the same name or title,
/// if nothing else has that.
pub fn origins(newcomers: &[Newcomer]) -> Vec<Option<Origin>> {
    let suites = std::collections::BTreeSet::from_iter(newcomers.iter().map(|it| &it.spec.suite));
    let mut left = Vec::from_iter(suites.into_iter().flat_map(left_behind));
    let mut origins = vec![None; newcomers.len()];
    type Test = fn(&Newcomer, &Origin) -> bool;
    let same_name: Test = |new, old| new.spec.path.file_name() == old.spec.path.file_name();
    let same_title: Test =
        |new, old| title(new.text).is_some_and(|it| Some(it) == title(&old.text));
    let same_result: Test = |new, old| snapshot::matches(&old.text_for(new.spec), new.text);
    for (tests, is_proof) in [
        (&[same_name, same_result][..], true),
        (&[same_result], true),
        (&[same_title], false),
        (&[same_name], false),
    ] {
        let fits = |new: &Newcomer, old: &Origin| {
            new.spec.suite == old.spec.suite
                && release_of(new.snapshot, new.spec) == release_of(&old.snapshot, &old.spec)
                && tests.iter().all(|test| test(new, old))
        };
        for (index, new) in newcomers.iter().enumerate() {
            let candidates = Vec::from_iter((0..left.len()).filter(|&at| fits(new, &left[at])));
            let Some(&first) = candidates.first().filter(|_| origins[index].is_none()) else {
                continue;
            };
            let rivals = || {
                newcomers.iter().zip(&origins).filter(|(it, origin): &(_, &Option<_>)| {
                    origin.is_none() && fits(it, &left[first])
                })
            };
            if is_proof || candidates.len() == 1 && rivals().count() == 1 {
                origins[index] = Some(left.remove(first));
            }
        }
    }
    origins
}

impl Origin {
    /// As it would be under the spec's new name, which a compile error's snapshot shows.
    pub fn text_for(&self, spec: &Spec) -> String {
        self.text.replace(&format!("[{}:", self.spec.source()), &format!("[{}:", spec.source()))
    }
}

fn left_behind(suite: &Suite) -> Vec<Origin> {
    let stored = discover::files(&[suite.snapshots()], &[".snap"]).unwrap_or_default();
    let origin = |snapshot: PathBuf| {
        let spec = Spec { suite: suite.clone(), path: suite.owner(&snapshot) };
        let is_left = spec.is_gone() && !snapshot::is_foreign(&snapshot);
        match is_left.then(|| snapshot::read(&snapshot))? {
            Stored::Text(text) => Some(Origin { spec, snapshot, text }),
            _ => None,
        }
    };
    stored.into_iter().filter_map(origin).collect()
}

fn title(snapshot: &str) -> Option<&str> {
    let head = snapshot.split("\n\n").next()?;
    Some(Reading::of(head)).filter(|it| !it.jvm.is_empty())?.title
}

/// What a snapshot's name adds to its spec's, such as `.jdk8.snap`.
fn release_of<'a>(snapshot: &'a Path, spec: &Spec) -> Option<&'a str> {
    snapshot.file_name()?.to_str()?.strip_prefix(spec.path.file_stem()?.to_str()?)
}
