//! A quick look at Java text, for what the syntax tree doesn't keep.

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
    let through = |end: &str| rest[2..].find(end).map_or(rest.len(), |at| 2 + at + end.len());
    match first {
        '/' if rest.starts_with("//") => (Kind::Comment, through("\n")),
        '/' if rest.starts_with("/*") => (Kind::Comment, through("*/")),
        '"' if rest.starts_with("\"\"\"") => (Kind::Other, literal(rest, "\"\"\"")),
        '"' | '\'' => (Kind::Other, literal(rest, &rest[..1])),
        _ if is_letter(first) => {
            (Kind::Name, rest.find(|c| !is_letter(c) && c != '.').unwrap_or(rest.len()))
        }
        _ => (Kind::Other, first.len_utf8()),
    }
}

fn literal(rest: &str, quote: &str) -> usize {
    let mut chars = rest.char_indices().skip(quote.len());
    while let Some((at, c)) = chars.next() {
        if c == '\\' {
            chars.next();
        } else if rest[at..].starts_with(quote) {
            return at + quote.len();
        }
    }
    rest.len()
}
