//! The Java library, as the build script packed it into the binary.

use std::ops::Range;

use crate::settings::Release;

/// Where a file is in each of the tables below. Pointers would have to be relocated at start-up.
struct Entry {
    name: Range<usize>,
    text: Range<usize>,
    tree: Range<usize>,
    code: Range<usize>,
}

/// Sorted by name.
static INDEX: &[Entry] = &include!(concat!(env!("OUT_DIR"), "/library_index.rs"));
static NAMES: &str = include_str!(concat!(env!("OUT_DIR"), "/library_names"));
static TEXTS: &str = include_str!(concat!(env!("OUT_DIR"), "/library_texts"));
static TREES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library_trees"));
static CODE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library_code"));

impl Entry {
    fn of(class: &str) -> Option<&'static Entry> {
        Some(&INDEX[INDEX.binary_search_by(|it| it.name().cmp(class)).ok()?])
    }

    fn name(&self) -> &'static str {
        &NAMES[self.name.clone()]
    }
}

/// The internal names of the top-level classes of all releases, sorted.
pub fn class_names() -> impl Iterator<Item = &'static str> {
    INDEX.iter().map(Entry::name)
}

/// The text and the packed tree of a top-level class.
pub fn source(class: &str) -> Option<(&'static str, &'static [u8])> {
    Entry::of(class).map(|entry| (&TEXTS[entry.text.clone()], &TREES[entry.tree.clone()]))
}

/// What a top-level class compiles to. Only an optimised build has that, for the default release.
pub fn code(class: &str, release: Release) -> Option<&'static [u8]> {
    let code = &CODE[Entry::of(class)?.code.clone()];
    (release == Release::default() && !code.is_empty()).then_some(code)
}
