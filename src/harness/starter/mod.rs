//! The files of a new project.

use std::io;
use std::path::{Path, PathBuf};

use super::{Handled, Harness, Mode, Spec, Suite};
use crate::files::Draft;
use crate::lesson::Folders;
use crate::settings::Complaint;

const FIRST_SPEC: &str = "specs/first.jmem";
const IGNORE_FILE: &str = ".gitignore";

const FILES: [(&str, &str); 4] = [
    ("jmem.yaml", include_str!("defaults.yaml")),
    (FIRST_SPEC, include_str!("first.jmem")),
    (".github/workflows/jmem.yml", include_str!("workflow.yml")),
    (IGNORE_FILE, "*.snap.new\n*.jmem-tmp\n"),
];

/// Creates each starter file that `folder` lacks, and tells of each whether it is new.
pub fn create(folder: &Path) -> Result<Vec<(PathBuf, bool)>, Complaint> {
    let root = Folders::absolute(folder);
    let spec = Spec { path: root.join(FIRST_SPEC), suite: Suite { root: root.clone() } };
    let mut files = Vec::new();
    for (name, text) in FILES {
        let path = root.join(name);
        let created =
            create_new(&path, &text.replace("VERSION_OF_JMEM", env!("CARGO_PKG_VERSION")))
                .map_err(|error| Complaint::new(format!("`{name}` can't be created: {error}")))?;
        files.push((path, created));
    }
    if files.contains(&(spec.path.clone(), true)) {
        files.extend(record(&spec));
    }
    Ok(files)
}

/// Whether the folder's `.gitignore` would let pending snapshots be committed.
pub fn commits_pending(folder: &Path) -> bool {
    let covers =
        |line: &str| matches!(line.trim().trim_start_matches("**/"), "*.snap.new" | "*.new");
    !crate::lesson::text_of(&folder.join(IGNORE_FILE)).lines().any(covers)
}

/// Writes the snapshots that are missing. The folder's own defaults decide which they are.
fn record(spec: &Spec) -> Vec<(PathBuf, bool)> {
    let wanted = Harness { mode: Mode::Ci, ..Harness::default() }.test(spec).snapshots;
    if wanted.iter().any(|path| path.symlink_metadata().is_ok()) {
        return wanted.into_iter().filter(|path| path.exists()).map(|path| (path, false)).collect();
    }
    let findings = Harness { mode: Mode::Update, ..Harness::default() }.test(spec).findings;
    let written = findings.into_iter().filter(|finding| finding.handled == Handled::Settled);
    written.map(|finding| (finding.path, true)).collect()
}

fn create_new(path: &Path, text: &str) -> io::Result<bool> {
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    Draft::of(path, text)?.create().map(|()| true)
}
