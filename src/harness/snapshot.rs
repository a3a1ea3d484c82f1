//! Snapshot files. They are insta's, and this is the only module that knows it.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use insta::internals::TextSnapshotContents;
use insta::{Snapshot, TextSnapshotKind};

use crate::files::{Draft, remove};

pub enum Stored {
    Missing,
    Text(String),
    /// Why it can't be used.
    Damaged(String),
}

/// `x.snap.new` for `x.snap`.
pub fn pending(snapshot: &Path) -> PathBuf {
    snapshot.with_added_extension("new")
}

/// `x.snap` for itself and for `x.snap.new`.
pub fn accepted(path: &Path) -> PathBuf {
    if path.extension().is_some_and(|it| it == "new") {
        path.with_extension("")
    } else {
        path.into()
    }
}

pub fn read(path: &Path) -> Stored {
    let damaged = |why: &str| Stored::Damaged(why.into());
    let raw = match fs::read_to_string(path) {
        Ok(raw) => raw,
        Err(error) if error.kind() == ErrorKind::NotFound => return Stored::Missing,
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            return damaged("it isn't UTF-8 text");
        }
        Err(error) => return Stored::Damaged(format!("it can't be read: {error}")),
    };
    let has_line = |start: &str| raw.lines().any(|line| line.starts_with(start));
    if has_line("<<<<<<< ") && has_line(">>>>>>> ") {
        return damaged("it has the markers of a merge conflict");
    }
    // insta would take anything else for its old format, and print advice about Cargo.
    let mut fences = raw.lines().enumerate().filter(|(_, line)| *line == "---");
    match (fences.next(), fences.next()) {
        (Some((0, _)), Some(_)) => {}
        _ if raw.is_empty() => return damaged("it is empty"),
        _ if raw.starts_with('\u{feff}') => {
            return damaged("an editor has put a byte order mark in it");
        }
        _ => return damaged("it doesn't start with a header between two lines of `---`"),
    }
    match Snapshot::from_file(path) {
        Ok(snapshot) => match snapshot.as_text() {
            Some(text) => Stored::Text(format!("{text}\n")),
            None => damaged("its header says that it isn't text"),
        },
        Err(error) => Stored::Damaged(format!("its header can't be read: {error}")),
    }
}

fn contents(text: &str) -> TextSnapshotContents {
    TextSnapshotContents::new(text.into(), TextSnapshotKind::File)
}

/// Whether two texts are the same snapshot.
pub fn matches(stored: &str, result: &str) -> bool {
    stored == result || contents(stored).matches_latest(&contents(result))
}

/// The text as [`read`] would give it back.
pub fn normalize(text: &str) -> String {
    format!("{}\n", contents(text))
}

/// Whether its header names a source that is no spec, as those of a Rust project's own tests do.
pub fn is_foreign(path: &Path) -> bool {
    let text = fs::read_to_string(path).unwrap_or_default();
    let mut header = text.lines().skip(1).take_while(|&line| line != "---");
    header.any(|line| line.starts_with("source:") && !line.to_lowercase().contains(".jmem"))
}

/// Writes a snapshot of the spec `source`. Whatever happens, `path` is left whole, old or new.
pub fn write(path: &Path, source: &str, text: &str) -> io::Result<()> {
    if is_foreign(path) {
        return Err(io::Error::other("it is another tool's snapshot; rename the spec"));
    }
    // insta has no way to make a snapshot but to load one, so it is given a draft to load and save.
    let source = serde_json::to_string(source)?;
    let draft = Draft::of(path, format!("---\nsource: {source}\n---\n{text}\n"))?;
    let saved = Snapshot::from_file(draft.scratch()).and_then(|it| it.save(draft.scratch()));
    saved.map_err(|error| io::Error::other(error.to_string()))?;
    draft.replace()
}

/// Writes a snapshot, and then removes the one that was pending.
pub fn accept(path: &Path, source: &str, text: &str) -> io::Result<()> {
    write(path, source, text).and_then(|()| remove(&pending(path)))
}
