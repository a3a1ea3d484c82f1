//! Files that jmem names itself, in a folder that may also hold a person's.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::{Draft, real, unwritable};
use crate::lesson::Folders;
use crate::settings::Complaint;

/// What jmem has written in a folder, by name.
const RECORD: &str = ".jmem-written";
/// Files are read in pieces of this many bytes.
const PIECE: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Written {
    Checksum(u64),
    /// `lesson` is a path from the folder.
    From {
        checksum: u64,
        lesson: String,
    },
}

/// Gathers files, and puts them in place only once all are ready and none is refused.
pub struct Folder {
    path: PathBuf,
    mark: &'static str,
    lesson: Option<String>,
    drafts: Vec<(String, Draft)>,
}

/// What to do about whatever has a file's name now.
#[derive(PartialEq)]
enum Clearance {
    Replace,
    MoveAside,
}

impl Folder {
    pub fn new(path: &Path) -> Folder {
        Folder { path: path.into(), mark: "", lesson: None, drafts: Vec::new() }
    }

    /// Says that each of the files has this text in it. A stranger in the way that lacks it can't
    /// be an old or edited copy of ours, so it is refused where it would be moved aside.
    #[must_use]
    pub fn marked(self, mark: &'static str) -> Folder {
        Folder { mark, ..self }
    }

    /// Says which lesson the files are made from, so that they replace no other's.
    #[must_use]
    pub fn of_lesson(self, lesson: &Path) -> Folder {
        Folder { lesson: Some(Folders::relative(&real(lesson), &real(&self.path))), ..self }
    }

    pub fn add(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), Complaint> {
        self.stream(name, |out| out.write_all(bytes.as_ref()))
    }

    /// For contents too large to hold.
    pub fn stream(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Complaint> {
        let path = self.path.join(name);
        let draft = Draft::new(&path, fill).map_err(|error| unwritable(&path, &error))?;
        self.drafts.push((name.into(), draft));
        Ok(())
    }

    /// Writes the files. `kept` is told where each one that was in the way has gone.
    pub fn finish(self, kept: impl Fn(&Path)) -> Result<(), Complaint> {
        // Runs that share the folder take turns, on the systems where a folder can be locked.
        let _turn = File::open(&self.path).and_then(|folder| folder.lock().map(|()| folder));
        let record_path = self.path.join(RECORD);
        let stored = fs::read(&record_path).unwrap_or_default();
        let mut record: BTreeMap<String, Written> =
            serde_json::from_slice(&stored).unwrap_or_default();
        let mut clearances = Vec::new();
        for (name, draft) in &self.drafts {
            let checksum =
                checksum(draft.scratch()).map_err(|it| unwritable(draft.target(), &it))?;
            clearances.push(self.clearance(draft.target(), checksum, record.get(name))?);
            let written = match self.lesson.clone() {
                Some(lesson) => Written::From { checksum, lesson },
                None => Written::Checksum(checksum),
            };
            record.insert(name.clone(), written);
        }
        let record = serde_json::to_string_pretty(&record).expect("the keys are strings");
        let record = Draft::of(&record_path, record).map_err(|it| unwritable(&record_path, &it))?;
        let drafts = self.drafts.into_iter().map(|(_, draft)| draft).zip(clearances);
        for (draft, clearance) in drafts.chain([(record, Clearance::Replace)]) {
            let path = draft.target().to_owned();
            if clearance == Clearance::MoveAside {
                kept(&move_aside(&path).map_err(|error| unwritable(&path, &error))?);
            }
            draft.replace().map_err(|error| unwritable(&path, &error))?;
        }
        Ok(())
    }

    fn clearance(
        &self,
        path: &Path,
        new: u64,
        written: Option<&Written>,
    ) -> Result<Clearance, Complaint> {
        let Ok(there) = path.symlink_metadata() else { return Ok(Clearance::Replace) };
        let refuse = |why: String| {
            Complaint::new(format!("`{}` {why}, and isn't overwritten", path.display()))
                .hint("write to another folder, or move that file away")
        };
        if let Some(Written::From { lesson, .. }) = written
            && self.lesson.as_ref() != Some(lesson)
            && let Ok(other) = self.path.join(lesson).canonicalize()
        {
            let other = Folders::relative(&other, &real(Path::new(".")));
            return Err(refuse(format!("was made from `{other}`")));
        }
        let recorded =
            written.map(|(Written::Checksum(it) | Written::From { checksum: it, .. })| *it);
        let now = there.is_file().then(|| checksum(path).ok()).flatten();
        if now.is_some() && [Some(new), recorded].contains(&now) {
            Ok(Clearance::Replace)
        } else if !there.is_dir() && has_mark(path, self.mark) {
            Ok(Clearance::MoveAside)
        } else {
            Err(refuse("was not written by jmem".into()))
        }
    }
}

fn checksum(path: &Path) -> io::Result<u64> {
    let file = File::open(path)?;
    let mut sum = FxBuildHasher.hash_one(&*next_piece(&file)?);
    while let piece @ [_, ..] = &*next_piece(&file)? {
        sum = FxBuildHasher.hash_one((sum, piece));
    }
    Ok(sum)
}

fn has_mark(path: &Path, mark: &str) -> bool {
    let start = || File::open(path).and_then(|file| next_piece(&file)).unwrap_or_default();
    mark.is_empty() || path.is_file() && memchr::memmem::find(&start(), mark.as_bytes()).is_some()
}

fn next_piece(file: &File) -> io::Result<Vec<u8>> {
    let mut piece = Vec::new();
    file.take(PIECE).read_to_end(&mut piece).map(|_| piece)
}

fn move_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number: u64| path.with_added_extension(format!("{number}.bak")));
    let free = names.find(|name| name.symlink_metadata().is_err()).expect("numbers never run out");
    fs::rename(path, &free).map(|()| free)
}
