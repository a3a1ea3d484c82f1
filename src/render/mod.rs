//! The forms of a report: text, JSON, figures, the stepper and the GC log; and a program's ops.
//!
//! A renderer reads finished data, never the live machine, and does no I/O.

#[macro_use]
pub mod words;

pub mod failures;
pub mod figure;
pub mod gc_log;
pub mod json;
pub mod markup;
mod objects;
pub mod ops;
pub mod stepper;
pub mod text;
pub mod units;
pub mod unreached;

use std::borrow::Cow;

/// Text with its control characters spelled out, so that it can't drive a terminal, reorder
/// what stands around it, or break a line in two.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |it: char| {
        (it.is_control() && it != '\t')
            || matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    let is_plain_ascii = text.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'));
    if is_plain_ascii || !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' => safe.push_str("\\n"),
            '\r' => safe.push_str("\\r"),
            _ if is_unsafe(character) => safe.push_str(&format!("\\u{:04x}", u32::from(character))),
            _ => safe.push(character),
        }
    }
    Cow::Owned(safe)
}

/// The same for text whose line ends are meant. Each becomes a plain `\n`.
pub fn printable_lines(text: &str) -> String {
    let lines = text.split('\n').map(|line| printable(line.trim_end_matches('\r')));
    lines.collect::<Vec<_>>().join("\n")
}
