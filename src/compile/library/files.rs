//! The embedded text of the library, and the names that a real JDK has.

use std::borrow::Cow;
use std::sync::LazyLock;

use crate::diagnostic::{Diagnostic, Sources, Theme};

#[derive(rust_embed::Embed)]
#[folder = "library"]
struct Embedded;

fn text(path: &str) -> Option<Cow<'static, str>> {
    match Embedded::get(path)?.data {
        Cow::Borrowed(bytes) => str::from_utf8(bytes).ok().map(Cow::Borrowed),
        Cow::Owned(bytes) => String::from_utf8(bytes).ok().map(Cow::Owned),
    }
}

/// The text of the top-level class with this internal name.
pub fn source(internal_name: &str) -> Option<Cow<'static, str>> {
    text(&format!("{internal_name}.jmem"))
}

/// The internal names of the top-level classes of all releases, sorted.
pub fn class_names() -> &'static [String] {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let names =
            Embedded::iter().filter_map(|path| Some(path.strip_suffix(".jmem")?.to_owned()));
        let mut names: Vec<_> = names.collect();
        names.sort();
        names
    });
    &NAMES
}

/// The packages that programs can use, with dots.
pub fn packages() -> &'static [String] {
    static PACKAGES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let folders = class_names().iter().filter_map(|name| Some(name.rsplit_once('/')?.0));
        let folders: std::collections::BTreeSet<_> = folders.filter(|it| *it != "jmem").collect();
        folders.into_iter().map(|folder| folder.replace('/', ".")).collect()
    });
    &PACKAGES
}

pub fn has_package(package: &str) -> bool {
    packages().iter().any(|it| it == package)
}

/// The public classes of a real JDK by internal name, each with the names of its members if the
/// library has the class too.
pub fn jdk_classes() -> impl Iterator<Item = (&'static str, &'static str)> {
    static NAMES: LazyLock<Cow<str>> = LazyLock::new(|| text("jdk-names.txt").unwrap_or_default());
    NAMES.lines().map(|line| line.split_once(' ').unwrap_or((line, "")))
}

/// Draws a fault in a library file. Each file has sources of its own, so other places are dropped.
pub fn draw(fault: &Diagnostic, sources: &Sources) -> String {
    let mut alone = Diagnostic::unplaced(&fault.message);
    if let Some(span) = fault.span {
        alone = alone.at(span).label(fault.label.clone().unwrap_or_default());
    }
    fault.hint.iter().fold(alone, Diagnostic::hint).render(sources, Theme::Plain)
}
