//! The one way in which jmem writes a file.
//!
//! Every write is atomic: a file is whole, old or new, whatever happens. And none goes over a file
//! that jmem didn't write, unless the command line names that very file.
//!
//! | To write | Use |
//! | --- | --- |
//! | A file that the command line names | [`Outputs::named`] |
//! | Files that jmem names, in a folder that the command line names | [`Folder`] |
//! | A file that must be new, or that is jmem's own | [`Draft`] |

mod draft;
mod folder;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use rustc_hash::FxHashSet;

pub use draft::{Draft, SCRATCH_ENDING, remove};
pub use folder::Folder;

use crate::lesson::{CONFIG_FILE, Folders, is_source};
use crate::settings::Complaint;

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// The files that one run of a command has been told to write.
#[derive(Default)]
pub struct Outputs(FxHashSet<PathBuf>);

impl Outputs {
    /// Refuses a lesson's own file, and one that another of the outputs would also go to.
    pub fn named(&mut self, path: &Path) -> Result<Named, Complaint> {
        let refuse = |why: &str| {
            Complaint::new(format!("`{}` {why}", path.display())).hint("choose another name")
        };
        let is_device = path.starts_with("/dev") && !path.starts_with("/dev/shm");
        if is_device || path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir()) {
            return Ok(Named { given: path.into(), file: None });
        }
        let file = real(path);
        let is_snapshot = file.extension().is_some_and(|it| it == "snap");
        if file.is_dir() {
            Err(refuse("is a folder"))
        } else if file.exists() && (is_source(&file) || is_snapshot || file.ends_with(CONFIG_FILE))
        {
            Err(refuse("is one of a lesson's files, and isn't overwritten"))
        } else if file.metadata().is_ok_and(|it| it.permissions().readonly()) {
            Err(refuse("is read-only"))
        } else if !self.0.insert(file.clone()) {
            Err(refuse("is named for two outputs, and one would replace the other"))
        } else {
            Ok(Named { given: path.into(), file: Some(file) })
        }
    }
}

/// A file that may be replaced, or a device or a pipe.
pub struct Named {
    given: PathBuf,
    /// With every link followed.
    file: Option<PathBuf>,
}

impl Named {
    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<(), Complaint> {
        self.stream(|out| out.write_all(bytes.as_ref()))
    }

    /// For contents too large to hold.
    pub fn stream(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Complaint> {
        let written = match &self.file {
            Some(file) => Draft::new(file, fill).and_then(Draft::replace),
            None => (fs::File::options().append(true).open(&self.given))
                .and_then(|device| draft::fill_buffered(&device, fill)),
        };
        written.map_err(|error| unwritable(&self.given, &error))
    }

    /// Removes what an earlier run left there, which could pass for this one's result.
    pub fn clear(&self) -> Result<(), Complaint> {
        self.file
            .iter()
            .try_for_each(|file| remove(file))
            .map_err(|it| unwritable(&self.given, &it))
    }
}

pub fn unwritable(path: &Path, error: &io::Error) -> Complaint {
    Complaint::new(format!("`{}` can't be written: {error}", path.display()))
}

/// Where a path leads, though its last parts may not exist yet.
fn real(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let start = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let end = iter::successors(Some(start), follow).take(MOST_LINKS).last().unwrap_or_default();
    let resolve =
        |known: &Path| Some(known.canonicalize().ok()?.join(end.strip_prefix(known).ok()?));
    Folders::absolute(&end.ancestors().find_map(resolve).unwrap_or_else(|| end.clone()))
}
