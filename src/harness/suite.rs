//! Which specs are meant, and where their snapshots are.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use rustc_hash::FxHashSet;

use super::discover;
use crate::lesson::{Folders, has_extension, unreadable};
use crate::settings::{Complaint, Jvm, Release};

const EXTENSION: &str = "jmem";
/// How Notepad ends the name of a spec that it is asked to save.
const AS_TEXT: &str = ".jmem.txt";
const SPECS: &str = "specs";
const SNAPSHOTS: &str = "snapshots";

/// A folder with `specs/` in it, and `snapshots/` that mirrors it. Its paths are absolute.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Suite {
    pub root: PathBuf,
}

impl Suite {
    pub fn specs(&self) -> PathBuf {
        self.root.join(SPECS)
    }

    pub fn snapshots(&self) -> PathBuf {
        self.root.join(SNAPSHOTS)
    }

    /// The spec that a `.snap` or `.snap.new` file of this suite belongs to. It may not exist.
    pub fn owner(&self, snapshot: &Path) -> PathBuf {
        let mirrored = snapshot.strip_prefix(self.snapshots()).unwrap_or(snapshot);
        let name = mirrored.file_name().unwrap_or_default().to_string_lossy();
        let name = name.strip_suffix(".new").unwrap_or(&name);
        let name = name.strip_suffix(".snap").unwrap_or(name);
        let name = without_run(name).unwrap_or(name);
        let usual = self.specs().join(mirrored).with_file_name(format!("{name}.jmem"));
        let mut spellings = (0..1 << EXTENSION.len()).map(|it| usual.with_extension(spelling(it)));
        spellings.find(|path| path.symlink_metadata().is_ok()).unwrap_or(usual)
    }

    /// The suite that holds `path`, and the place in its `specs/` that `path` stands for.
    fn locate(path: &Path, here: &Path) -> Option<(Suite, PathBuf)> {
        let holds =
            |root: &&Path| [SPECS, SNAPSHOTS].iter().any(|it| path.starts_with(root.join(it)));
        let is_root = |root: &&Path| *root == path && root.join(SPECS).is_dir();
        let mut roots = std::iter::once(here).chain(path.ancestors());
        let suite = Suite { root: roots.find(|root| is_root(root) || holds(root))?.into() };
        let scope = match path.strip_prefix(suite.snapshots()) {
            Ok(folder) if path.is_dir() => suite.specs().join(folder),
            Ok(_) => suite.owner(path),
            Err(_) if path == suite.root => suite.specs(),
            Err(_) => path.into(),
        };
        Some((suite, scope))
    }
}

/// A spec's extension, with a capital for each bit that is set.
fn spelling(capitals: u32) -> String {
    let letter = |(place, it): (usize, char)| match capitals >> place & 1 {
        0 => it,
        _ => it.to_ascii_uppercase(),
    };
    EXTENSION.char_indices().map(letter).collect()
}

/// What a file's name has after its spec's, if that has several runs: `.jdk8.jvm-stock`.
#[derive(Debug, Clone, Copy, Default)]
pub struct RunName {
    pub release: Option<Release>,
    pub jvm: Option<Jvm>,
}

impl RunName {
    pub(super) fn all() -> impl Iterator<Item = RunName> {
        let jvms = || Jvm::ALL.map(Some).into_iter().chain([None]);
        let releases = Release::ALL.map(Some).into_iter().chain([None]);
        releases.flat_map(move |release| jvms().map(move |jvm| RunName { release, jvm }))
    }
}

impl fmt::Display for RunName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.release.iter().try_for_each(|release| write!(f, ".jdk{}", release.number()))?;
        self.jvm.iter().try_for_each(|jvm| write!(f, ".jvm-{}", jvm.name()))
    }
}

/// `x`, for `x` with a [`RunName`] after it.
fn without_run(name: &str) -> Option<&str> {
    let is_release = |number: &str| number.parse().ok().and_then(Release::from_number).is_some();
    let stem = name.rsplit_once(".jvm-").filter(|(_, jvm)| Jvm::NAMES.contains(jvm)).map(|it| it.0);
    let shorter = stem.unwrap_or(name).rsplit_once(".jdk").filter(|(_, it)| is_release(it));
    shorter.map(|it| it.0).or(stem)
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spec {
    pub suite: Suite,
    pub path: PathBuf,
}

impl Spec {
    /// Such as `specs/gc/x.jmem`, wherever the command was given.
    pub fn source(&self) -> String {
        Folders::relative(&self.path, &self.suite.root)
    }

    pub fn snapshot(&self, run: RunName) -> PathBuf {
        let mirrored = self.path.strip_prefix(self.suite.specs()).unwrap_or(&self.path);
        self.suite.snapshots().join(mirrored).with_extension(&format!("{run}.snap")[1..])
    }

    /// One that merely can't be reached still owns its snapshot.
    pub(super) fn is_gone(&self) -> bool {
        let mut places = self.path.ancestors().map(|place| (place, place.symlink_metadata()));
        let missing = |error: &std::io::Error| error.kind() == std::io::ErrorKind::NotFound;
        let nearest = places.find(|(_, found)| !found.as_ref().is_err_and(missing));
        nearest.is_some_and(|(place, _)| place != self.path && place.is_dir())
    }

    /// Refuses a name whose snapshot could be another spec's.
    pub(super) fn check_name(&self) -> Result<(), Complaint> {
        let Some(stem) = self.path.file_stem().and_then(|stem| stem.to_str()) else {
            return Err(Complaint::new("the spec's name isn't Unicode").hint("rename the file"));
        };
        let is_shadowed = || {
            !self.path.as_os_str().as_encoded_bytes().ends_with(EXTENSION.as_bytes())
                && self.suite.owner(&self.snapshot(RunName::default())).canonicalize().ok()
                    != self.path.canonicalize().ok()
        };
        match without_run(stem) {
            Some(other) => Err(Complaint::new(format!(
                "the snapshot of `{stem}.jmem` would pass for one of `{other}.jmem`"
            ))
            .hint(format!("rename it, say to `{}.jmem`", stem.replace(".j", "-j")))),
            None if is_shadowed() => Err(Complaint::new(format!(
                "two specs named `{stem}` differ only in their capitals, and would share a snapshot"
            ))
            .hint("rename one")),
            None => Ok(()),
        }
    }
}

/// One of several equal parts of a selection.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    /// From 0.
    index: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = Complaint;

    fn from_str(text: &str) -> Result<Shard, Complaint> {
        let (number, count) = text.split_once('/').unwrap_or_default();
        match (number.parse::<usize>(), count.parse()) {
            (Ok(number), Ok(count)) if (1..=count).contains(&number) => {
                Ok(Shard { index: number - 1, count })
            }
            _ => Err(Complaint::new("write I/N with I from 1 to N, such as 2/4")),
        }
    }
}

/// The specs that a command is about.
#[derive(Debug, Clone)]
pub struct Selection {
    /// Sorted by path.
    pub specs: Vec<Spec>,
    /// The files and folders that were asked for, each inside its suite's `specs/`.
    scopes: Vec<(Suite, PathBuf)>,
    filter: Option<String>,
    shard: Option<Shard>,
}

impl Selection {
    /// The specs under `paths` whose path in `specs/` contains `filter`. With no paths, those of
    /// the suite that the working folder is in.
    pub fn find(paths: &[PathBuf], filter: Option<&str>) -> Result<Selection, Complaint> {
        let here = Folders::absolute(Path::new("."));
        let scopes = match paths {
            [] => vec![suite_around(&here)?],
            _ => paths.iter().map(|path| scope(path, &here)).collect::<Result<_, _>>()?,
        };
        let filter = filter.map(|filter| filter.replace('\\', "/"));
        let mut selection = Selection { specs: Vec::new(), scopes, filter, shard: None };
        for (suite, scope) in selection.scopes.iter().filter(|(_, scope)| scope.exists()) {
            let paths = discover::files(std::slice::from_ref(scope), &[".jmem", AS_TEXT])?;
            paths.iter().try_for_each(|path| check_ending(path, suite))?;
            let paths = paths.into_iter().filter(|path| passes(&selection.filter, suite, path));
            selection.specs.extend(paths.map(|path| Spec { suite: suite.clone(), path }));
        }
        selection.specs.sort();
        selection.specs.dedup();
        Ok(selection)
    }

    /// Keeps every Nth spec, so that slow neighbours are spread.
    pub fn keep_shard(&mut self, shard: Shard) {
        let all = std::mem::take(&mut self.specs).into_iter();
        self.specs = all.skip(shard.index).step_by(shard.count).collect();
        self.shard = Some(shard);
    }

    /// Snapshots with no spec belong to the first shard, so that each is reported once.
    pub(super) fn takes_strays(&self) -> bool {
        self.shard.is_none_or(|shard| shard.index == 0)
    }

    pub fn suites(&self) -> Vec<&Suite> {
        let suites: std::collections::BTreeSet<_> = self.scopes.iter().map(|it| &it.0).collect();
        suites.into_iter().collect()
    }

    /// The files in `snapshots/` with one of the `endings` whose specs would be selected, if they
    /// exist and whatever the shard. Each comes with that spec.
    pub(super) fn stored(&self, endings: &[&str]) -> Result<Vec<(PathBuf, Spec)>, Complaint> {
        let scopes: FxHashSet<&Path> = self.scopes.iter().map(|(_, scope)| &**scope).collect();
        let mut stored = Vec::new();
        for suite in self.suites().into_iter().filter(|suite| suite.snapshots().is_dir()) {
            for path in discover::files(&[suite.snapshots()], endings)? {
                let owner = suite.owner(&path);
                let in_scope = owner.ancestors().any(|place| scopes.contains(place));
                if in_scope && passes(&self.filter, suite, &owner) {
                    stored.push((path, Spec { suite: suite.clone(), path: owner }));
                }
            }
        }
        Ok(stored)
    }
}

fn check_ending(path: &Path, suite: &Suite) -> Result<(), Complaint> {
    if has_extension(path, EXTENSION) {
        return Ok(());
    }
    let name = Folders::relative(path, &suite.root);
    Err(Complaint::new(format!("`{name}` isn't tested: a spec's name ends in `.jmem`"))
        .hint("remove the `.txt`, or move the file out of `specs`"))
}

fn passes(filter: &Option<String>, suite: &Suite, spec: &Path) -> bool {
    filter.as_ref().is_none_or(|filter| Folders::relative(spec, &suite.specs()).contains(filter))
}

fn suite_around(here: &Path) -> Result<(Suite, PathBuf), Complaint> {
    // Another repository's specs, further up, are none of this command's business.
    let top = here.ancestors().position(|folder| folder.join(".git").exists());
    let mut folders = here.ancestors().take(top.map_or(usize::MAX, |top| top + 1));
    let root = folders.find(|folder| folder.join(SPECS).is_dir()).ok_or_else(|| {
        Complaint::new("there is no `specs` folder here").hint("`jmem init` starts a project")
    })?;
    Ok((Suite { root: root.into() }, root.join(SPECS)))
}

fn scope(path: &Path, here: &Path) -> Result<(Suite, PathBuf), Complaint> {
    let name = path.to_string_lossy();
    if let Err(error) = path.metadata() {
        let complaint = unreadable(path, &name, &error);
        let is_bare_word = !name.contains(['/', '\\', '.']);
        let by_name = format!("to select specs by a part of their path, use `--filter {name}`");
        return Err(if is_bare_word { complaint.hint(by_name) } else { complaint });
    }
    let located = Suite::locate(&Folders::absolute(path), here);
    let is_spec = |scope: &Path| !scope.is_file() || has_extension(scope, EXTENSION);
    located.filter(|(_, scope)| is_spec(scope)).ok_or_else(|| {
        Complaint::new(format!(
            "`{name}` is neither a spec in a `specs` folder nor a folder of them"
        ))
        .hint("`specs/x.jmem` is tested against `snapshots/x.snap`; `jmem run` takes any file")
    })
}
