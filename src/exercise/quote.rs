//! Finds the statement around an instruction, whose own span may be a single token.

use crate::diagnostic::{Sources, Span};

const HEADERS: [&str; 6] = ["if", "for", "while", "switch", "try", "synchronized"];

/// The assignment or the call that `inner` is a part of, without a declaration's type. `tokens`
/// are those of the program, in order.
pub fn statement_around(inner: Span, tokens: &[Span], sources: &Sources) -> Span {
    let text = |index: usize| tokens.get(index).map_or("", |&token| sources.text(token));
    let anchor = tokens.partition_point(|token| *token < Span { end: inner.start, ..inner });
    let first = start(anchor, &text);
    let ends = tokens.get(first).zip(tokens.get(end(first, &text)));
    ends.filter(|(first, last)| first.file == last.file)
        .map_or(inner, |(first, &last)| first.to(last))
}

fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$')
}

fn start<'a>(anchor: usize, text: &impl Fn(usize) -> &'a str) -> usize {
    let back = |index: usize, by: usize| index.checked_sub(by).map_or(";", text);
    // Where the scan was when it went into each pair of parentheses that it is still in.
    let mut entered = Vec::new();
    for index in (0..=anchor).rev() {
        let is_declared = is_word(text(index))
            && (text(index + 1) == ":" || text(index + 1) == "=" && text(index + 2) != "=")
            && (is_word(back(index, 1)) || matches!(back(index, 1), ">" | "]" | ","));
        match back(index, 1) {
            ")" => entered.push(index),
            "(" if HEADERS.contains(&back(index, 2)) => return entered.pop().unwrap_or(index),
            "(" => _ = entered.pop(),
            _ if !entered.is_empty() => {}
            "{" if matches!(back(index, 2), "=" | "]") => {}
            ";" | "{" | "}" | "else" | "do" => return index,
            ">" if back(index, 2) == "-" => return index,
            _ if is_declared => return index,
            _ => {}
        }
    }
    0
}

fn end<'a>(first: usize, text: &impl Fn(usize) -> &'a str) -> usize {
    let (mut depth, mut index) = (0, first);
    loop {
        depth += match text(index) {
            "(" | "[" | "{" => 1,
            ")" | "]" | "}" => -1,
            _ => 0,
        };
        let declares_another = is_word(text(index + 2)) && matches!(text(index + 3), "=" | ";");
        match text(index + 1) {
            "" => return index,
            ";" | ")" | "}" if depth == 0 => return index,
            "," if depth == 0 && declares_another => return index,
            _ => index += 1,
        }
    }
}
