//! A file's next contents, written beside it and then moved into its place in one step.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// How the name of a file ends while it is being written.
pub const SCRATCH_ENDING: &str = ".jmem-tmp";

/// Dropping it leaves all as it was.
pub struct Draft {
    scratch: TempPath,
    target: PathBuf,
}

impl Draft {
    /// Also creates the folders above `target`.
    pub fn new(
        target: &Path,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Draft> {
        let folder = std::path::absolute(target)?.with_file_name("");
        fs::create_dir_all(&folder)?;
        // Made here and not by `tempfile`, whose files only their owner may read.
        let mut builder = tempfile::Builder::new();
        let file =
            builder.prefix("").suffix(SCRATCH_ENDING).make_in(folder, |it| File::create_new(it))?;
        fill_buffered(file.as_file(), fill)?;
        Ok(Draft { scratch: file.into_temp_path(), target: target.into() })
    }

    pub fn of(target: &Path, bytes: impl AsRef<[u8]>) -> io::Result<Draft> {
        Draft::new(target, |out| out.write_all(bytes.as_ref()))
    }

    /// Where the contents are meanwhile.
    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    /// Takes the place of whatever is there, and its permissions.
    pub fn replace(self) -> io::Result<()> {
        if let Some(old) = self.target.symlink_metadata().ok().filter(fs::Metadata::is_file) {
            fs::set_permissions(&self.scratch, old.permissions())?;
        }
        Ok(self.scratch.persist(&self.target)?)
    }

    /// Fails with [`ErrorKind::AlreadyExists`] if anything is there.
    pub fn create(self) -> io::Result<()> {
        Ok(self.scratch.persist_noclobber(&self.target)?)
    }
}

pub(super) fn fill_buffered(
    file: &File,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    fill(&mut out).and_then(|()| out.flush())
}

/// A file that another run has just removed is no error.
pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
        .or_else(|it| if it.kind() == ErrorKind::NotFound { Ok(()) } else { Err(it) })
}
