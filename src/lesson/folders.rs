//! What the folders around a lesson hold, read once however many lessons ask.

use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::read;
use crate::settings::Complaint;

/// The file with a folder's defaults.
pub const CONFIG_FILE: &str = "jmem.yaml";

/// Names that are meant for that file, and would otherwise be passed over in silence.
const NEAR_MISSES: [&str; 6] =
    ["jmem.yml", "JMEM.YAML", "Jmem.yaml", "jmem.YAML", ".jmem.yaml", "jmem.yaml.txt"];

/// In capitals or not, as the systems that ignore case write it.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

pub fn is_source(path: &Path) -> bool {
    has_extension(path, "java") || has_extension(path, "jmem")
}

/// A cache that threads can share. Make a new one when files may have changed.
#[derive(Default)]
pub struct Folders {
    configs: Cache<Vec<Config>>,
    java_classes: Cache<FxHashSet<String>>,
}

type Cache<T> = Mutex<FxHashMap<PathBuf, Arc<T>>>;

pub(super) struct Config {
    pub path: PathBuf,
    pub bytes: Result<Vec<u8>, Complaint>,
}

impl Folders {
    /// The folder of the outermost `jmem.yaml` at or above an absolute `folder`.
    pub fn project(&self, folder: &Path) -> Option<PathBuf> {
        Some(self.configs(folder).last()?.path.parent()?.into())
    }

    /// Each `jmem.yaml` from `folder` up to the top of its repository, nearest first.
    pub(super) fn configs(&self, folder: &Path) -> Arc<Vec<Config>> {
        cached(&self.configs, folder, || {
            let mut configs = Vec::new();
            for folder in folder.ancestors() {
                let path = folder.join(CONFIG_FILE);
                if path.is_file() {
                    let bytes = read::bytes(&path, &path.to_string_lossy());
                    configs.push(Config { path, bytes });
                }
                configs.extend(misnamed_config(folder));
                if folder.join(".git").exists() {
                    break;
                }
            }
            configs
        })
    }

    /// The names of the `.java` files in `folder`, without that ending.
    pub(super) fn java_classes(&self, folder: &Path) -> Arc<FxHashSet<String>> {
        cached(&self.java_classes, folder, || {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
            names.filter_map(|name| Some(name.strip_suffix(".java")?.to_owned())).collect()
        })
    }

    /// `path` from the root, without `.` or `..`. Links are not followed.
    pub fn absolute(path: &Path) -> PathBuf {
        let mut tidy = PathBuf::new();
        for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
            match part {
                Component::ParentDir => drop(tidy.pop()),
                _ => tidy.push(part),
            }
        }
        tidy
    }

    /// The way from the folder `base` to `path`, both absolute, written alike on every system.
    pub fn relative(path: &Path, base: &Path) -> String {
        let shared = path.components().zip(base.components()).take_while(|(a, b)| a == b).count();
        if shared <= 1 && base.parent().is_some() {
            return path.to_string_lossy().into();
        }
        let up = base.components().skip(shared).map(|_| "..".into());
        let down = path.components().skip(shared).map(|part| part.as_os_str().to_string_lossy());
        let way = up.chain(down).collect::<Vec<_>>().join("/");
        if way.is_empty() { ".".into() } else { way }
    }
}

fn misnamed_config(folder: &Path) -> Option<Config> {
    let is_alias =
        |name: &str| name.eq_ignore_ascii_case(CONFIG_FILE) && folder.join(CONFIG_FILE).is_file();
    let name = NEAR_MISSES.iter().find(|name| folder.join(name).is_file() && !is_alias(name))?;
    let path = folder.join(name);
    let shown = Folders::relative(&path, &Folders::absolute(Path::new(".")));
    let complaint = Complaint::new(format!("`{shown}` isn't read: defaults go in `{CONFIG_FILE}`"))
        .hint(format!("rename it to `{CONFIG_FILE}`, or to something unlike that"));
    Some(Config { path, bytes: Err(complaint) })
}

fn cached<T>(cache: &Cache<T>, folder: &Path, read: impl FnOnce() -> T) -> Arc<T> {
    let mut cache = cache.lock().unwrap_or_else(PoisonError::into_inner);
    cache.entry(folder.into()).or_insert_with(|| Arc::new(read())).clone()
}
