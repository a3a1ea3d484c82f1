//! The few lines around a place, made safe to draw: short, and free of control characters.

use std::ops::Range;

use miette::{MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::{Source, Span};

/// Longer lines are cut down to the parts around their labels.
const LONGEST_LINE: usize = 160;
/// What is kept on each side of a label in a line that is cut.
const MARGIN: usize = 40;
/// Labels further apart than this get an excerpt each.
pub const NEARBY_LINES: u32 = 6;

/// Consecutive lines of one file.
#[derive(Debug)]
pub struct Excerpt {
    name: String,
    text: String,
    first_line: usize,
    /// The line and column of the first label, from 0.
    origin: (usize, usize),
    /// Where each label's span lies in `text`.
    pub spans: Vec<Range<usize>>,
}

impl Excerpt {
    /// The lines of `spans`, with one more on each side. The first span gives the heading.
    pub fn new(source: &Source, spans: &[Span]) -> Self {
        let marks: Vec<Range<usize>> = spans.iter().map(|&span| mark(source, span)).collect();
        let lines = || marks.iter().map(|mark| source.line(mark.start as u32));
        let first = lines().min().unwrap_or(1).saturating_sub(1).max(1);
        let last = (lines().max().unwrap_or(1) + 1).min(source.line_count());
        let origin = source.position(marks[0].start as u32);
        let mut excerpt = Self {
            name: printable(source.name()),
            text: String::new(),
            first_line: first as usize - 1,
            origin: (origin.line as usize - 1, origin.column as usize - 1),
            spans: vec![0..0; marks.len()],
        };
        for line in first..=last {
            let range = source.line_range(line);
            if range.start < source.text().len() || line == first {
                excerpt.add_line(source.text(), range, &marks);
            }
        }
        excerpt
    }

    fn add_line(&mut self, text: &str, line: Range<usize>, marks: &[Range<usize>]) {
        let own: Vec<_> =
            marks.iter().filter(|it| (line.start..=line.end).contains(&it.start)).collect();
        let is_kept = |at: usize| {
            line.len() <= LONGEST_LINE
                || (own.is_empty() && at < line.start + 2 * MARGIN)
                || own.iter().any(|it| it.start <= at + MARGIN && at < it.end + MARGIN)
        };
        let mut cutting = false;
        for (at, c) in text[line.clone()].char_indices().chain([(line.len(), '\n')]) {
            let at = line.start + at;
            for (mark, span) in marks.iter().zip(&mut self.spans) {
                if mark.start == at {
                    span.start = self.text.len();
                }
                if mark.end == at {
                    span.end = self.text.len();
                }
            }
            let kept = is_kept(at);
            if at == line.end {
                self.text.push('\n');
            } else if kept {
                self.text.push(visible(c));
            } else if !cutting {
                self.text.push('…');
            }
            cutting = !kept;
        }
    }
}

/// The bytes to underline: the start of the span's first line, and a character if there is one.
fn mark(source: &Source, span: Span) -> Range<usize> {
    let text = source.text();
    let mut start = text.floor_char_boundary(span.start as usize);
    if start == text.len() {
        start = text.trim_end().char_indices().next_back().map_or(0, |(at, _)| at);
    }
    let line = source.line_range(source.line(start as u32));
    if start >= line.end {
        start = text.floor_char_boundary(line.end.saturating_sub(1)).max(line.start);
    }
    let end = (span.end as usize).max(start + 1).min(start + LONGEST_LINE).min(line.end);
    start..text.ceil_char_boundary(end)
}

/// `text` with each control character but the newline replaced by a picture of it.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c == '\n' { c } else { visible(c) }).collect()
}

fn visible(c: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match c {
        '\t' => c,
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + u32::from(c)).unwrap_or(c),
        // The other controls, and those that reorder or break the text around them.
        '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ => c,
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        lines_before: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        // miette reads the lines to draw with their context, and the heading's position without.
        let (line, column) = if lines_before > 0 { (self.first_line, 0) } else { self.origin };
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            self.text.as_bytes(),
            (0..self.text.len()).into(),
            line,
            column,
            self.text.lines().count(),
        )))
    }
}
