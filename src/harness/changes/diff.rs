//! A line diff with the changed words marked, for any reporter to draw.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use crate::render::printable;

const CONTEXT_LINES: usize = 3;
/// After this, the rest of a diff is coarser but still right.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Same,
    Removed,
    Added,
    /// Stands for lines that are the same.
    Gap,
}

#[derive(Debug, Clone)]
pub struct Line {
    pub kind: Kind,
    pub pieces: Vec<Piece>,
}

/// Text without control characters.
#[derive(Debug, Clone)]
pub struct Piece {
    pub text: String,
    pub changed: bool,
}

pub fn lines(before: &str, after: &str) -> Vec<Line> {
    let diff = TextDiff::configure().timeout(PATIENCE).diff_lines(before, after);
    let mut lines = Vec::new();
    for group in diff.grouped_ops(CONTEXT_LINES) {
        if let Some(first) = group.first() {
            lines.extend(gap(after, first.new_range().start));
        }
        for change in group.iter().flat_map(|op| diff.iter_inline_changes(op)) {
            let pieces = change.iter_strings_lossy().map(|(changed, text)| Piece {
                text: printable(text.trim_end_matches('\n')).into(),
                changed,
            });
            let kind = match change.tag() {
                ChangeTag::Equal => Kind::Same,
                ChangeTag::Delete => Kind::Removed,
                ChangeTag::Insert => Kind::Added,
            };
            lines.push(Line { kind, pieces: pieces.collect() });
        }
    }
    lines
}

/// What stands before the line at `start`, named by the map that it is in.
fn gap(text: &str, start: usize) -> Option<Line> {
    let map = text.lines().take(start).filter(|line| line.starts_with("== ")).last();
    let piece = Piece { text: printable(map.unwrap_or_default()).into(), changed: false };
    (start > 0).then(|| Line { kind: Kind::Gap, pieces: vec![piece] })
}
