//! The files that commands write, and the care that they replace nobody's work.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustc_hash::FxBuildHasher;

use super::options::is_source;
use super::terminal;
use crate::harness::reporters::{console, shown};
use crate::lesson::CONFIG_FILE;
use crate::settings::Complaint;

/// In an output folder: a checksum of each file as jmem wrote it.
const RECORD: &str = ".jmem-written";

/// Writes a file that the command line names, unless that would destroy an author's work.
pub fn write_output(path: &Path, bytes: &[u8]) -> Result<(), Complaint> {
    let name = path.display();
    let is_authored = |real: PathBuf| {
        is_source(&real)
            || real.ends_with(CONFIG_FILE)
            || real.extension().is_some_and(|it| it == "snap")
    };
    if path.canonicalize().is_ok_and(is_authored) {
        let complaint =
            Complaint::new(format!("`{name}` is one of a lesson's files, and isn't overwritten"));
        return Err(complaint.hint("choose another name"));
    }
    write(path, bytes)
}

/// Writes a file and the folders above it, over whatever is there.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Complaint> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder
        .and_then(|()| fs::write(path, bytes))
        .map_err(|error| Complaint::new(format!("`{}` can't be written: {error}", path.display())))
}

/// Makes it safe to write `files`, each a name and a text, in `folder`: what one would replace is
/// copied first, unless it is just as jmem left it.
pub fn back_up_edits<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Result<(), Complaint> {
    let checksum = |bytes: &[u8]| FxBuildHasher.hash_one(bytes);
    // A lost or damaged record costs only some needless copies.
    let stored = fs::read(folder.join(RECORD)).unwrap_or_default();
    let mut record: BTreeMap<String, u64> = serde_json::from_slice(&stored).unwrap_or_default();
    for (name, text) in files {
        let (path, new) = (folder.join(name), checksum(text.as_bytes()));
        let recorded = record.insert(name.into(), new);
        let is_ours = |old: Vec<u8>| [Some(new), recorded].contains(&Some(checksum(&old)));
        if path.is_file() && !fs::read(&path).is_ok_and(is_ours) {
            back_up(&path).map_err(|error| {
                Complaint::new(format!("`{}` can't be backed up: {error}", shown(&path)))
            })?;
        }
    }
    let record = serde_json::to_string_pretty(&record).expect("the keys are strings");
    write_output(&folder.join(RECORD), record.as_bytes())
}

fn back_up(path: &Path) -> io::Result<()> {
    let mut names = (1..).map(|number: u64| path.with_added_extension(format!("{number}.bak")));
    let copy = names.find(|name| name.symlink_metadata().is_err()).expect("numbers never run out");
    fs::copy(path, &copy)?;
    terminal::print(&console::done("kept", &copy));
    Ok(())
}
