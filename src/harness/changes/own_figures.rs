//! Tells the JVM's own figures from the lesson's.
//!
//! Each release starts with other objects of its own. That shifts the bytes in use in every space,
//! before and after every collection, and changes nothing that a lesson teaches.

use similar::DiffTag;

use super::diff;
use super::headings::{HEADINGS, Part};
use super::reading::{self, Line, Reading};

const UNITS: [&str; 5] = ["B", "KiB", "MiB", "GiB", "ms"];

/// The old snapshot with the new one's figures for the JVM itself. What is left between that and
/// the new one is the lesson's.
pub fn brought_up_to_date(before: &str, after: &str) -> String {
    let owns_differ = own_objects_differ(before, after);
    let [old, new] = [before, after]
        .map(|text| Vec::from_iter(reading::lines(text).map(|line| essence(&line, owns_differ))));
    let [old_lines, new_lines] = [before, after].map(|text| Vec::from_iter(text.lines()));
    let mut lines = Vec::new();
    for op in diff::ops(&old, &new) {
        if op.tag() == DiffTag::Equal {
            lines.extend(&new_lines[op.new_range()]);
        } else {
            lines.extend(op.new_range().filter(|&at| new[at].is_none()).map(|at| new_lines[at]));
            lines.extend(op.old_range().filter(|&at| old[at].is_some()).map(|at| old_lines[at]));
        }
    }
    lines.into_iter().flat_map(|line: &str| [line, "\n"]).collect()
}

/// Otherwise a change in the bytes in use is the program's doing.
fn own_objects_differ(before: &str, after: &str) -> bool {
    let has_none = |text: &str| {
        text.lines().any(|it| HEADINGS.without_own_objects.iter().any(|line| line == it))
    };
    let release = |text| Reading::of(text).jvm.split(',').next();
    let rows = |text| Vec::from_iter(reading::lines(text).filter(is_own_row).map(|it| it.text));
    !has_none(before)
        && !has_none(after)
        && (release(before) != release(after) || rows(before) != rows(after))
}

fn is_own_row(line: &Line) -> bool {
    line.part == Part::Heap && line.text.starts_with(&HEADINGS.own_objects)
}

/// What a line says once the JVM's own figures are taken out. Nothing, if that is all it has.
fn essence(line: &Line, owns_differ: bool) -> Option<(usize, String)> {
    let text = line.text;
    let essence = match (line.part, line.depth) {
        (Part::Jvm, _) => {
            let (named, flags) = text.split_at(text.find(", -").unwrap_or(text.len()));
            let collector = named.split(", ").nth(1).and_then(|it| it.split(" (").next());
            format!("{}{flags}", collector.unwrap_or_default())
        }
        _ if !owns_differ => text.to_owned(),
        _ if is_own_row(line) => return None,
        // A space that holds only the JVM's objects is listed on one release and not on another.
        (Part::Collection, 1) if text.contains("B -> ") && !text.contains(':') => return None,
        (Part::Heap, 1) => without_figures(text, 1),
        (Part::Collection | Part::Clock, _) | (Part::Outcome, 1..) | (Part::MethodArea, 0) => {
            without_figures(text, usize::MAX)
        }
        (Part::Heap | Part::Thread | Part::MethodArea, _) => without_figures(text, 0),
        _ => text.to_owned(),
    };
    Some((line.depth, essence))
}

/// Without its first `sizes` sizes or times, any address, and the numbers of the JVM's objects.
fn without_figures(text: &str, mut sizes: usize) -> String {
    let mut words = text.split(' ').peekable();
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        let is_unit = |next: &&str| UNITS.contains(&next.trim_end_matches([',', ':', ')']));
        if sizes > 0 && word.ends_with(char::is_numeric) && words.next_if(is_unit).is_some() {
            sizes -= 1;
        } else if !word.starts_with("@0x") {
            kept.push(word.split_once("#jvm").map_or(word, |(class, _)| class));
        }
    }
    kept.join(" ")
}
