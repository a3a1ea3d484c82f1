//! Results that wait in `.snap.new` files to be accepted or rejected.

use std::io;
use std::path::PathBuf;

use super::snapshot::{self, Stored};
use super::{Finding, Problem, Selection, Spec};
use crate::files;
use crate::settings::Complaint;

pub struct Pending {
    pub spec: Spec,
    /// The snapshot that it would become.
    pub snapshot: PathBuf,
    /// As it was when found, so that what is accepted is what was shown.
    text: Result<String, String>,
}

impl Pending {
    pub fn find(selection: &Selection) -> Result<Vec<Pending>, Complaint> {
        let found = selection.stored(&[".snap.new"])?.into_iter().filter_map(|(path, spec)| {
            if !spec.path.exists() && snapshot::is_foreign(&path) {
                return None;
            }
            let text = match snapshot::read(&path) {
                Stored::Missing => return None,
                Stored::Text(text) => Ok(text),
                Stored::Damaged(why) => Err(why),
            };
            Some(Pending { spec, snapshot: snapshot::accepted(&path), text })
        });
        Ok(found.collect())
    }

    /// How it differs from the snapshot, unless it no longer does or can't be read.
    pub fn finding(&self) -> Option<Finding> {
        let problem = Problem::between(snapshot::read(&self.snapshot), self.text.as_ref().ok()?)?;
        Some(Finding::new(self.snapshot.clone(), problem))
    }

    pub fn accept(&self) -> io::Result<()> {
        let text = self.text.as_ref().map_err(|why| {
            io::Error::other(format!("the pending file is damaged ({why}); run `jmem test` again"))
        })?;
        snapshot::accept(&self.snapshot, &self.spec.source(), text)
    }

    pub fn reject(&self) -> io::Result<()> {
        files::remove(&snapshot::pending(&self.snapshot))
    }
}
