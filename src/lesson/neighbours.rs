//! The other files of a program, found as javac finds them: by class name and package.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Folders;
use super::scan::{Kind, pieces};
use crate::syntax::tree::{ImportKind, Unit};

/// A class that a file names, and that has a file of its own.
pub struct Neighbour {
    pub package: String,
    pub class: String,
    pub path: PathBuf,
}

/// The neighbours of the file at `path`, whose code is `text`.
pub fn of(unit: &Unit, text: &str, path: &Path, folders: &Folders) -> Vec<Neighbour> {
    let package = package_of(unit);
    let folder = path.parent().unwrap_or(path);
    // A listing saved outside its package's folders still finds those beside it.
    let depth = if folder.ends_with(package.replace('.', "/")) { segments(&package) } else { 0 };
    let root = folder.ancestors().nth(depth).unwrap_or(folder);
    let look_in = |wanted: &str| {
        let folder =
            if wanted == package { folder.into() } else { root.join(wanted.replace('.', "/")) };
        (wanted.to_owned(), folders.java_classes(&folder), folder)
    };
    let on_demand = unit.imports.iter().filter(|import| import.kind == ImportKind::AllTypes);
    let visible: Vec<_> = std::iter::once(look_in(&package))
        .chain(on_demand.map(|import| look_in(&import.path.join("."))))
        .collect();

    let (names, mut taken) = names_in(text);
    let imported = unit.imports.iter().filter(|import| import.kind == ImportKind::Type);
    taken.extend(imported.map(|import| &*import.path.last().name));

    let mut found = Vec::new();
    for name in names {
        let first = name.split('.').next().unwrap_or(name);
        let simple = visible.iter().find(|it| it.1.contains(first) && !taken.contains(first));
        let qualified = qualified(name).map(|(package, class)| (look_in(package), class));
        let qualified = qualified.filter(|(place, class)| place.1.contains(*class));
        for ((package, _, folder), class) in
            simple.map(|it| (it.clone(), first)).into_iter().chain(qualified)
        {
            found.push(Neighbour {
                package,
                class: class.into(),
                path: folder.join(format!("{class}.java")),
            });
        }
    }
    found
}

pub fn package_of(unit: &Unit) -> String {
    unit.package.as_ref().map(|path| path.join(".")).unwrap_or_default()
}

fn segments(package: &str) -> usize {
    package.split('.').filter(|segment| !segment.is_empty()).count()
}

/// Splits `a.b.C.d` into `a.b` and `C`. The library's packages are never looked for on disk.
fn qualified(name: &str) -> Option<(&str, &str)> {
    let is_lower = |text: &str| text.starts_with(|c: char| c.is_ascii_lowercase());
    let (dot, _) = name.match_indices('.').find(|(dot, _)| !is_lower(&name[dot + 1..]))?;
    let class = name[dot + 1..].split('.').next()?;
    (is_lower(name) && !name.starts_with("java.")).then_some((&name[..dot], class))
}

/// Each distinct name in the code, and the names of the classes that it declares.
fn names_in(text: &str) -> (indexmap::IndexSet<&str>, FxHashSet<&str>) {
    let (mut names, mut declared) = (indexmap::IndexSet::new(), FxHashSet::default());
    let mut previous = "";
    for (kind, _, piece) in pieces(text).filter(|(kind, ..)| *kind != Kind::Comment) {
        if kind == Kind::Name {
            match previous {
                "class" | "interface" | "enum" | "record" => declared.insert(piece),
                _ => names.insert(piece),
            };
        }
        previous = piece;
    }
    (names, declared)
}
