//! What the program printed, with repeats folded.

use std::borrow::Cow;

use super::{Options, Page};
use crate::report::Stream;

/// The longest run of lines that is recognised as repeating, as in a mutual recursion's trace.
const LONGEST_CYCLE: usize = 4;
/// Fewer repeats than this are quicker to read than to have explained.
const FEWEST_REPEATS: usize = 10;

pub fn write(page: &mut Page, stream: Stream, text: &str, options: &Options) {
    let words = options.language;
    page.heading(&match stream {
        Stream::Out => words.output(),
        Stream::Err => words.error_output(),
    });
    let lines: Vec<Cow<'_, str>> = text
        .split_terminator('\n')
        .map(|line| if options.line_numbers { line.into() } else { without_line_number(line) })
        .collect();
    let mut rest = lines.as_slice();
    while !rest.is_empty() {
        let (length, repeats) = leading_cycle(rest).unwrap_or((1, 0));
        rest[..length].iter().for_each(|line| page.line(1, &format!("| {line}")));
        if repeats > 0 {
            page.line(1, &words.repeated(length, repeats));
        }
        rest = &rest[length * (repeats + 1)..];
    }
}

/// The length of the cycle that `lines` start with, and how many more times it follows.
fn leading_cycle(lines: &[Cow<'_, str>]) -> Option<(usize, usize)> {
    (1..=LONGEST_CYCLE.min(lines.len())).find_map(|length| {
        let (cycle, rest) = lines.split_at(length);
        let repeats = rest.chunks_exact(length).take_while(|&next| next == cycle).count();
        (repeats >= FEWEST_REPEATS).then_some((length, repeats))
    })
}

/// Turns a stack trace's `at A.run(A.java:12)` into `at A.run(A.java)`.
fn without_line_number(line: &str) -> Cow<'_, str> {
    let is_frame = line.starts_with('\t') && line.trim_start().starts_with("at ");
    match line.strip_suffix(')').and_then(|open| open.rsplit_once(':')) {
        Some((frame, number)) if is_frame && number.parse::<u32>().is_ok() => {
            format!("{frame})").into()
        }
        _ => line.into(),
    }
}
