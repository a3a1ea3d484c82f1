//! Stands in for `src/archive.rs` while that is being made: the library comes from its folder.

use std::collections::BTreeMap;
use std::fs;
use std::sync::LazyLock;

use walkdir::WalkDir;

use crate::diagnostic::{self, Sources, Theme};
use crate::fail;
use crate::settings::Release;
use crate::syntax::packed::PackedFile;
use crate::syntax::{self, Dialect};

/// The text and the packed tree of each top-level class, by its internal name.
pub static FILES: LazyLock<BTreeMap<String, (String, Vec<u8>)>> = LazyLock::new(|| {
    let entries = WalkDir::new("library").into_iter().map(|it| it.expect("the library is there"));
    entries.filter_map(|entry| read(&entry.path().to_string_lossy().replace('\\', "/"))).collect()
});

pub fn class_names() -> impl Iterator<Item = &'static str> {
    FILES.keys().map(String::as_str)
}

pub fn source(class: &str) -> Option<(&'static str, &'static [u8])> {
    FILES.get(class).map(|(text, tree)| (text.as_str(), tree.as_slice()))
}

pub fn code(_: &str, _: Release) -> Option<&'static [u8]> {
    None
}

fn read(path: &str) -> Option<(String, (String, Vec<u8>))> {
    let name = path.strip_prefix("library/")?.strip_suffix(".jmem")?;
    let text = fs::read_to_string(path).expect("the library is text");
    let mut sources = Sources::library();
    let file = sources.add(path, text.clone());
    match syntax::parse(&sources, file, 0, Dialect::Java).map(|it| PackedFile::pack(&it)) {
        Ok(Some(tree)) => return Some((name.to_owned(), (text, tree))),
        Ok(None) => fail(&format!("{path} must hold exactly one top-level class")),
        Err(errors) => fail(&diagnostic::render(&errors, &sources, Theme::Plain)),
    }
    None
}
