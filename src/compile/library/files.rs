//! The library's files, and the names that a real JDK has.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::archive;
pub use crate::archive::class_names;
use crate::diagnostic::{Diagnostic, Sources, Theme};
use crate::syntax::packed::PackedFile;

static JDK_NAMES: &str = include_str!("../../../library/jdk-names.txt");
static JDK_OVERLOADS: &str = include_str!("../../../library/jdk-overloads.txt");

/// The text and the tree of the top-level class with this internal name.
pub fn class(internal_name: &str) -> Option<(&'static str, PackedFile<'static>)> {
    archive::source(internal_name).map(|(text, tree)| (text, PackedFile::unpack(tree)))
}

/// The packages that programs can use, with dots.
pub fn packages() -> &'static [String] {
    static PACKAGES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let folders = class_names().filter_map(|name| Some(name.rsplit_once('/')?.0));
        let folders: BTreeSet<_> = folders.filter(|it| *it != "jmem").collect();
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
    JDK_NAMES.lines().map(|line| line.split_once(' ').unwrap_or((line, "")))
}

/// The overloads of a name that only a real JDK's class has: the parameters as in a descriptor, and
/// whether the last is variable.
pub fn missing_overloads(class: &str, name: &str) -> Vec<(&'static str, bool)> {
    let start = format!("{class} {name} ");
    let all = JDK_OVERLOADS.lines().filter_map(|line| line.strip_prefix(&start));
    all.map(|parameters| (parameters, parameters.ends_with("..."))).collect()
}

/// Draws a fault in a library file. Each file has sources of its own, so other places are dropped.
pub fn draw(fault: &Diagnostic, sources: &Sources) -> String {
    let mut alone = Diagnostic::unplaced(&fault.message);
    if let Some(span) = fault.span {
        alone = alone.at(span).label(fault.label.clone().unwrap_or_default());
    }
    fault.hint.iter().fold(alone, Diagnostic::hint).render(sources, Theme::Plain)
}
