//! What the tables that are measured on real JDKs have in common.

mod objects;
mod reflection;
mod supertypes;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::rc::Rc;
use std::sync::LazyLock;

use indexmap::IndexMap;
use jmem::compile::Library;
use jmem::lesson::on_big_stack;
use jmem::settings::Release;
use rayon::prelude::*;

use crate::support::{JDKS, java, javac, repository};

/// JDK 6 goes by 7, except for these, whose fields on 6 the library has.
const OTHERWISE_ON_6: [&str; 2] = ["java/lang/String", "java/util/HashMap"];

/// The lines that `Jdk.java` prints under each class's name.
type Described = BTreeMap<String, Vec<String>>;
/// The lines of a table under each class's name, for one release.
type Rows = BTreeMap<String, Vec<String>>;

fn line<'a>(class: &'a [String], start: &str) -> Vec<&'a str> {
    let found = class.iter().find(|line| line.split(' ').next() == Some(start)).unwrap();
    found.split(' ').skip(1).collect()
}

fn library(release: u32) -> Rc<Library> {
    Library::shared(Release::from_number(release).unwrap())
}

/// A new folder with `Jdk.class`, which describes classes and weighs objects.
fn workshop(release: u32) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    javac(release, folder.path(), &repository().join("tests/suite/library_util/Jdk.java"));
    folder
}

/// What each real JDK says of the library's classes.
static DESCRIBED: LazyLock<BTreeMap<u32, Described>> =
    LazyLock::new(|| JDKS.par_iter().map(|&it| (it, on_big_stack(|| describe(it)))).collect());

fn describe(release: u32) -> Described {
    let names: Vec<String> =
        library(release).classes().iter().flat_map(Library::jdk_names).collect();
    let words: Vec<&str> = ["Jdk"].into_iter().chain(names.iter().map(|it| &**it)).collect();
    let text = java(release, workshop(release).path(), &words).replace("\n\t", "\t");
    let classes = text.lines().map(|class| class.split('\t').map(str::to_owned));
    classes.map(|mut lines| (lines.next().unwrap(), lines.collect())).collect()
}

/// A line stands once for each run of releases that have it.
fn merged(by_release: &[Rows]) -> String {
    let mut text = String::new();
    for class in by_release.iter().flat_map(Rows::keys).collect::<BTreeSet<_>>() {
        let mut runs: IndexMap<&String, Vec<(usize, usize)>> = IndexMap::new();
        for (index, rows) in by_release.iter().enumerate() {
            for row in rows.get(class).into_iter().flatten() {
                let runs = runs.entry(row).or_default();
                match runs.last_mut().filter(|(_, last)| last + 1 == index) {
                    Some((_, last)) => *last = index,
                    None => runs.push((index, index)),
                }
            }
        }
        // A class's own line comes before those of its members.
        runs.sort_by_cached_key(|row, _| !row.starts_with("class ") && !row.starts_with("listed "));
        writeln!(text, "{class}").unwrap();
        for (row, &(first, last)) in
            runs.iter().flat_map(|(row, runs)| runs.iter().map(move |it| (row, it)))
        {
            let first =
                if first == 0 && !OTHERWISE_ON_6.contains(&&**class) { 6 } else { JDKS[first] };
            writeln!(text, "\t{first}-{} {row}", JDKS[last]).unwrap();
        }
    }
    text
}
