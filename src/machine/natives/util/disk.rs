//! `jmem.Disk`: a file system that exists only in this run's memory.

use std::collections::BTreeMap;
use std::ops::Range;

use super::bytes::Location;
use crate::machine::prelude::*;
use crate::report::LAUNCH_MILLIS;

const CAPACITY: u64 = 256 << 20;
const MOST_FILES: usize = 100_000;
const LONGEST_PATH: usize = 1024;

// What `Disk.find` answers in place of a file's number.
const MISSING: i32 = -1;
const FOLDER: i32 = -2;

#[derive(Default)]
pub struct Disk {
    /// Files' numbers, or `FOLDER`, by absolute path.
    entries: BTreeMap<String, i32>,
    contents: Vec<Vec<u8>>,
    /// When each file was last written, in milliseconds since 1970.
    modified: BTreeMap<i32, i64>,
    /// Deleted files keep their contents, for whoever has them open, until the room is needed.
    deleted: Vec<i32>,
    used: u64,
}

/// The working folder is the root, whose path here is empty. An empty name has no path.
fn absolute(name: &str) -> Option<String> {
    let mut steps = vec![""];
    for step in name.split('/') {
        match step {
            "" | "." => {}
            ".." => steps.truncate((steps.len() - 1).max(1)),
            _ => steps.push(step),
        }
    }
    (!name.is_empty()).then(|| steps.join("/"))
}

impl Disk {
    fn find(&self, path: &str) -> i32 {
        match path {
            "" | "/tmp" => FOLDER,
            _ => self.entries.get(path).copied().unwrap_or(MISSING),
        }
    }

    fn has_place_for(&self, path: &str) -> bool {
        let folder = path.rsplit_once('/').map(|(folder, _)| self.find(folder));
        folder == Some(FOLDER) && path.len() <= LONGEST_PATH
    }

    /// Everything below a folder, by its path from there.
    fn below(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = format!("{folder}/");
        self.entries.range(prefix.clone()..).map_while(move |(path, _)| path.strip_prefix(&prefix))
    }

    fn create(&mut self, path: String, is_folder: bool) -> bool {
        if self.find(&path) != MISSING
            || !self.has_place_for(&path)
            || self.entries.len() >= MOST_FILES
        {
            return false;
        }
        self.entries.insert(path, if is_folder { FOLDER } else { self.contents.len() as i32 });
        self.contents.push(Vec::new());
        true
    }

    fn delete(&mut self, path: &str) -> bool {
        if self.below(path).next().is_some() {
            return false;
        }
        self.entries.remove(path).map(|file| self.deleted.push(file)).is_some()
    }

    fn rename(&mut self, from: &str, to: &str) -> bool {
        let inside = to.strip_prefix(from).is_some_and(|rest| rest.starts_with('/'));
        if !self.entries.contains_key(from) || !self.has_place_for(to) || inside {
            return false;
        }
        if from != to && self.find(to) != MISSING && !self.delete(to) {
            return false;
        }
        let moved: Vec<String> = self.below(from).map(|rest| format!("/{rest}")).collect();
        for rest in moved.iter().map(String::as_str).chain([""]) {
            let entry = self.entries.remove(&format!("{from}{rest}"));
            self.entries.extend(entry.map(|entry| (format!("{to}{rest}"), entry)));
        }
        true
    }

    fn length(&self, file: i32) -> u64 {
        self.contents.get(file as usize).map_or(0, |bytes| bytes.len() as u64)
    }

    fn resize(&mut self, file: i32, length: u64) -> bool {
        let needed = |disk: &Disk| (disk.used - disk.length(file)).saturating_add(length);
        if needed(self) > CAPACITY {
            std::mem::take(&mut self.deleted).into_iter().for_each(|it| _ = self.resize(it, 0));
        }
        let used = needed(self);
        let Some(bytes) = self.contents.get_mut(file as usize).filter(|_| used <= CAPACITY) else {
            return false;
        };
        bytes.resize(length as usize, 0);
        bytes.shrink_to(2 * length as usize);
        self.used = used;
        true
    }
}

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "absolute" => |m, a| {
            let path = path(m, a, 0).filter(|path| !path.is_empty());
            Ok(m.new_text(path.as_deref().unwrap_or("/"))?.into())
        },
        "find" => |m, a| Ok(path(m, a, 0).map_or(MISSING, |path| m.util.disk.find(&path)).into()),
        "create" => |m, a| {
            let (file, is_folder) = (m.util.disk.contents.len() as i32, a.boolean(1));
            touch(m, file, now(m))?;
            change(m, a, |disk, path| disk.create(path, is_folder))
        },
        "modified" => |m, a| Ok(m.util.disk.modified.get(&a.int(0)).copied().unwrap_or(0).into()),
        "setModified" => |m, a| touch(m, a.int(0), a.long(1)),
        "delete" => |m, a| change(m, a, |disk, path| disk.delete(&path)),
        "rename" => rename,
        "list" => list,
        "length" => |m, a| Ok(Value(m.util.disk.length(a.int(0)))),
        "resize" => resize,
        "read" => read,
        "write" => write,
        _ => return None,
    })
}

fn path(m: &mut Machine, a: &Args, index: usize) -> Option<String> {
    let name = m.text(a.reference(index));
    m.charge(100 + name.len() as u64);
    absolute(&name)
}

fn writable(m: &mut Machine) -> Result<&mut Disk, Stop> {
    if m.is_looking() {
        return Err(m.refuse("changing a file inside a directive"));
    }
    Ok(&mut m.util.disk)
}

fn now(m: &Machine) -> i64 {
    (LAUNCH_MILLIS + m.memory.now() / 1_000_000) as i64
}

fn touch(m: &mut Machine, file: i32, millis: i64) -> Outcome {
    writable(m)?.modified.insert(file, millis);
    Ok(().into())
}

fn change(m: &mut Machine, a: &Args, action: impl FnOnce(&mut Disk, String) -> bool) -> Outcome {
    let path = path(m, a, 0);
    let disk = writable(m)?;
    Ok(path.is_some_and(|path| action(disk, path)).into())
}

fn rename(m: &mut Machine, a: &Args) -> Outcome {
    let moved = path(m, a, 0).map_or(0, |from| m.util.disk.below(&from).count());
    m.charge(100 * moved as u64);
    let to = path(m, a, 1);
    change(m, a, |disk, from| to.is_some_and(|to| disk.rename(&from, &to)))
}

fn list(m: &mut Machine, a: &Args) -> Outcome {
    let folder = path(m, a, 0).unwrap_or_default();
    let paths: Vec<&str> =
        m.util.disk.below(&folder).chain(folder.is_empty().then_some("tmp")).collect();
    let names: String =
        paths.iter().filter(|path| !path.contains('/')).flat_map(|&name| [name, "/"]).collect();
    m.charge(10 * paths.len() as u64);
    Ok(m.new_text(&names)?.into())
}

fn resize(m: &mut Machine, a: &Args) -> Outcome {
    let (file, length) = (a.int(0), a.long(1) as u64);
    m.charge(length.min(CAPACITY).saturating_sub(m.util.disk.length(file)) / 8);
    touch(m, file, now(m))?;
    Ok(writable(m)?.resize(file, length).into())
}

/// The file and the range of it that `read` and `write` are given. Another thread may have cut
/// the file short since Java checked.
fn stretch(m: &Machine, a: &Args) -> (usize, Range<usize>) {
    let within = |position: i64| (position as u64).min(m.util.disk.length(a.int(0))) as usize;
    (a.int(0) as usize, within(a.long(1))..within(a.long(1).saturating_add(a.int(4).into())))
}

fn read(m: &mut Machine, a: &Args) -> Outcome {
    let (file, range) = stretch(m, a);
    m.charge(range.len() as u64 / 8);
    let bytes = m.util.disk.contents[file][range].to_vec();
    Location::in_args(a, 2).write(m, &bytes)
}

fn write(m: &mut Machine, a: &Args) -> Outcome {
    let (file, range) = stretch(m, a);
    let bytes = Location::in_args(a, 2).read(m, range.len())?;
    writable(m)?.contents[file][range].copy_from_slice(&bytes);
    touch(m, a.int(0), now(m))
}
