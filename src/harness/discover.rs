//! Finds files under folders, in a stable order.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::lesson::unreadable;
use crate::settings::Complaint;

/// Each of `paths` that is a file, and the files below the others whose names have one of the
/// `endings`, in capitals or not. Hidden files and folders are passed over.
pub fn files(paths: &[PathBuf], endings: &[&str]) -> Result<Vec<PathBuf>, Complaint> {
    let mut found = Vec::new();
    for path in paths {
        let real =
            path.canonicalize().map_err(|it| unreadable(path, &path.to_string_lossy(), &it))?;
        if real.is_dir() {
            Walk { endings, entered: vec![real], found: &mut found }.enter(path)?;
        } else {
            found.push(path.clone());
        }
    }
    found.sort();
    found.dedup();
    Ok(found)
}

struct Walk<'a> {
    endings: &'a [&'a str],
    /// The real paths of the folders that have been walked from the top.
    entered: Vec<PathBuf>,
    found: &'a mut Vec<PathBuf>,
}

impl Walk<'_> {
    fn enter(&mut self, folder: &Path) -> Result<(), Complaint> {
        let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| !entry.is_hidden()) {
            let entry = entry
                .map_err(|error| Complaint::new(format!("a folder can't be read: {error}")))?;
            let (kind, name) =
                (entry.file_type(), entry.file_name().to_string_lossy().to_lowercase());
            if kind.is_symlink() && entry.path().is_dir() {
                self.follow(entry.path())?;
            } else if self.endings.iter().any(|ending| name.ends_with(ending)) {
                // A broken link is kept, so that it is reported. Reading a pipe would never end.
                let is_linked = || entry.path().is_file() || !entry.path().exists();
                if kind.is_file() || kind.is_symlink() && is_linked() {
                    self.found.push(entry.path().into());
                }
            }
        }
        Ok(())
    }

    /// Follows a link only to new ground, so that a loop ends and no file is found twice.
    fn follow(&mut self, link: &Path) -> Result<(), Complaint> {
        let Ok(real) = link.canonicalize() else { return Ok(()) };
        if self.entered.iter().any(|known| real.starts_with(known) || known.starts_with(&real)) {
            return Ok(());
        }
        self.entered.push(real);
        self.enter(link)
    }
}
