//! A quick look at Java text, for what the syntax tree doesn't keep.

use crate::syntax::scan::{comment_end, literal_end};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A word, or several with dots between them.
    Name,
    Comment,
    Other,
}

/// The pieces of `text` with their offsets. A literal is one piece.
pub fn pieces(text: &str) -> impl Iterator<Item = (Kind, usize, &str)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let rest = text[next..].trim_start();
        let (kind, length) = piece(rest, rest.chars().next()?);
        let start = text.len() - rest.len();
        next = start + length;
        Some((kind, start, &rest[..length]))
    })
}

fn piece(rest: &str, first: char) -> (Kind, usize) {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let (kind, end) = match (comment_end(rest.as_bytes(), 0), first) {
        (Some(end), _) => (Kind::Comment, end),
        (_, '"' | '\'') => (Kind::Other, literal_end(rest.as_bytes(), 0)),
        _ if is_letter(first) => {
            (Kind::Name, rest.find(|c| !is_letter(c) && c != '.').ok_or(rest.len()))
        }
        _ => (Kind::Other, Ok(first.len_utf8())),
    };
    (kind, end.unwrap_or_else(|broken_off| broken_off))
}
