//! mdBook's `{{#include}}`. mdBook expands it only after jmem has run, which is too late for a spec.

use std::path::{Path, PathBuf};

use crate::lesson::{Folders, is_source};
use crate::settings::Complaint;

/// As many includes inside one another as mdBook follows.
pub const DEEPEST: usize = 10;

/// The argument and the length of the include that `text` starts with, if it starts with one.
pub fn opening(text: &str) -> Option<(&str, usize)> {
    let rest = text.strip_prefix("{{")?.trim_start().strip_prefix("#include")?;
    let (inside, after) = rest.split_once('}').filter(|_| rest.starts_with(char::is_whitespace))?;
    Some((inside.split_whitespace().next()?, text.len() - after.strip_prefix('}')?.len()))
}

/// The path in a block that is nothing but a whole spec's include. That spec keeps its own lines
/// and its own folder's defaults.
pub fn only_spec(block: &str) -> Option<&str> {
    let (argument, length) = opening(block.trim())?;
    (length == block.trim().len() && is_source(Path::new(argument))).then_some(argument)
}

/// A block's text, with what it includes.
pub fn in_spec(block: &str, chapter: &Path) -> Result<String, Complaint> {
    let text = expand(block, chapter, 0);
    match text.lines().find_map(|line| opening(line.trim_start())) {
        Some((argument, _)) => Err(Complaint::new(format!("`{argument}` can't be included"))
            .hint("give the path of a UTF-8 file from the chapter's folder, and then any lines or anchor that it has")),
        None => Ok(text.replace("\\{{#", "{{#")),
    }
}

/// Leaves each include that is escaped, or whose file can't be read.
pub fn expand(text: &str, file: &Path, depth: usize) -> String {
    let (mut expanded, mut next) = (String::new(), 0);
    for (at, _) in text.match_indices('{').filter(|_| depth < DEEPEST) {
        if at >= next
            && !text[..at].ends_with('\\')
            && let Some((argument, length)) = opening(&text[at..])
            && let Some((inner, included)) = read(file, argument)
        {
            expanded += &(text[next..at].to_owned() + &expand(&included, &inner, depth + 1));
            next = at + length;
        }
    }
    expanded + &text[next..]
}

/// The file that `PATH`, `PATH:LINE`, `PATH:FROM:TO` or `PATH:ANCHOR` names, and that part of it.
pub fn read(from: &Path, argument: &str) -> Option<(PathBuf, String)> {
    let (path, part) = argument.split_once(':').unwrap_or((argument, ""));
    let file = Folders::absolute(&from.parent()?.join(path));
    let text = std::fs::read_to_string(&file).ok()?;
    let lines = text.trim_start_matches('\u{feff}').lines();
    let (first, last) = part.split_once(':').unwrap_or((part, part));
    let lines: Vec<_> = match first.parse::<usize>() {
        Err(_) if !first.is_empty() => {
            let mut marked = lines.skip_while(|line| anchor(line, "ANCHOR:") != Some(first));
            marked.next()?;
            let inside = marked.take_while(|line| anchor(line, "ANCHOR_END:") != Some(first));
            inside
                .filter(|line| anchor(line, "ANCHOR:").or(anchor(line, "ANCHOR_END:")).is_none())
                .collect()
        }
        first => {
            let skipped = first.map_or(0, |first| first.saturating_sub(1));
            lines.take(last.parse().unwrap_or(usize::MAX)).skip(skipped).collect()
        }
    };
    Some((file, lines.join("\n")))
}

fn anchor<'a>(line: &'a str, mark: &str) -> Option<&'a str> {
    let rest = line.split_once(mark)?.1.trim_start();
    rest.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).next()
}

/// Keeps mdBook from expanding what a program's text only looks like. One backslash covers a line.
pub fn escaped(markdown: &str) -> String {
    let line = |line: &str| match line.split_once("{{#") {
        Some((before, after)) if after.contains("}}") => format!("{before}\\{{{{#{after}"),
        _ => line.into(),
    };
    markdown.split('\n').map(line).collect::<Vec<_>>().join("\n")
}
