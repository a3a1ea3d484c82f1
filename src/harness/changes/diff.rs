//! A line diff with the changed words marked, for any reporter to draw.

use std::hash::Hash;
use std::time::{Duration, Instant};

use similar::{Algorithm, ChangeTag, DiffOp, TextDiff};

use crate::render::printable;

const CONTEXT_LINES: usize = 3;
/// After this, the rest of a diff is coarser but still right.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Same,
    Removed,
    Added,
    /// Stands for lines that are the same, and names the map that they end in.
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

pub fn ops<T: Hash + Ord>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    similar::capture_diff_slices_deadline(
        Algorithm::Myers,
        old,
        new,
        Some(Instant::now() + PATIENCE),
    )
}

pub fn lines(before: &str, after: &str) -> Vec<Line> {
    let diff = TextDiff::configure().timeout(PATIENCE).diff_lines(before, after);
    let mut headings = after.lines().enumerate().filter(|(_, it)| it.starts_with("== ")).peekable();
    let (mut lines, mut map) = (Vec::new(), "");
    for group in diff.grouped_ops(CONTEXT_LINES) {
        let start = group.first().map_or(0, |first| first.new_range().start);
        while let Some((_, heading)) = headings.next_if(|(number, _)| *number < start) {
            map = heading;
        }
        let piece = Piece { text: printable(map).into(), changed: false };
        lines.extend((start > 0).then(|| Line { kind: Kind::Gap, pieces: vec![piece] }));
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
