//! Waits for sources to change.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify_debouncer_mini::notify::{self, RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{DebounceEventResult, DebouncedEventBatch, Debouncer, new_debouncer};
use rustc_hash::FxHashSet;

use crate::lesson::{CONFIG_FILE, has_extension};
use crate::settings::Complaint;

/// Long enough for an editor to finish saving.
const QUIET: Duration = Duration::from_millis(60);

pub struct Watcher {
    debouncer: Debouncer<RecommendedWatcher>,
    events: Receiver<DebounceEventResult>,
    folders: FxHashSet<PathBuf>,
    trees: Vec<PathBuf>,
}

/// Absolute paths that were written, created or removed.
pub struct Changes(Vec<PathBuf>);

impl Changes {
    /// Whether a lesson that read `inputs` might now give another result. One that couldn't be
    /// loaded has none, and may be waiting for any file.
    pub fn affect(&self, inputs: &[PathBuf]) -> bool {
        self.0.iter().any(|path| {
            let is_java = has_extension(path, "java");
            let beside = path.parent().filter(|_| is_java);
            let above = path.parent().filter(|_| path.ends_with(CONFIG_FILE));
            let touches = |input: &PathBuf| {
                input.starts_with(above.unwrap_or(path))
                    || beside.is_some() && input.parent() == beside
            };
            let is_source = is_java || above.is_some() || has_extension(path, "jmem");
            inputs.iter().any(touches) || inputs.is_empty() && is_source
        })
    }
}

impl Watcher {
    pub fn new() -> Result<Watcher, Complaint> {
        let (sender, events) = mpsc::channel();
        let debouncer = new_debouncer(QUIET, sender).map_err(cannot_watch)?;
        Ok(Watcher { debouncer, events, folders: FxHashSet::default(), trees: Vec::new() })
    }

    pub fn watch_tree(&mut self, folder: &Path) -> Result<(), Complaint> {
        self.trees.push(folder.into());
        self.debouncer.watcher().watch(folder, RecursiveMode::Recursive).map_err(cannot_watch)
    }

    /// Watches a file's folder, since editors save by putting another file in its place.
    pub fn watch_beside(&mut self, file: &Path) -> Result<(), Complaint> {
        let folder = file.parent().unwrap_or(file);
        if self.trees.iter().any(|tree| folder.starts_with(tree))
            || !self.folders.insert(folder.into())
        {
            return Ok(());
        }
        self.debouncer.watcher().watch(folder, RecursiveMode::NonRecursive).map_err(cannot_watch)
    }

    /// Blocks until something changes. `None` if the system has stopped telling.
    pub fn wait(&self) -> Option<Changes> {
        let batches = std::iter::once(self.events.recv().ok()?).chain(self.events.try_iter());
        let paths = batches.flat_map(|batch| match batch {
            Ok(DebouncedEventBatch::Events(events)) => {
                events.into_iter().map(|it| it.path).collect()
            }
            // Events were lost, so anything may have changed, and every path starts with none.
            _ => vec![PathBuf::new()],
        });
        Some(Changes(paths.collect()))
    }
}

fn cannot_watch(error: notify::Error) -> Complaint {
    Complaint::new(format!("files can't be watched: {error}"))
}
