//! What copying a listing from a page leaves in it. A cause is named only if the text reads further
//! without it.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, Span};

/// Something in the text that isn't Java, and the text without it, line for line.
pub struct Suspect {
    pub diagnostic: Diagnostic,
    pub mended: String,
}

const ENTITIES: [(&str, &str); 9] = [
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&#34;", "\""),
    ("&#39;", "'"),
    ("&#x27;", "'"),
    ("&apos;", "'"),
    ("&nbsp;", " "),
    ("&amp;", "&"),
];

/// `text` is what stands at `span`.
pub fn suspects(text: &str, span: Span) -> impl Iterator<Item = Suspect> {
    let at = move |range: Range<usize>| {
        Span::new(span.file, span.start as usize + range.start..span.start as usize + range.end)
    };
    [front_matter(text, at), line_numbers(text, at), entities(text, at)].into_iter().flatten()
}

/// Each line after its offset.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n')
        .scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line)))
}

fn front_matter(text: &str, at: impl Fn(Range<usize>) -> Span) -> Option<Suspect> {
    let mut fences = lines(text).filter(|(_, line)| line.trim() == "---");
    let ((opening, _), (closing, last)) = (fences.next()?, fences.next()?);
    let above = text[..opening].trim();
    let diagnostic = if above.is_empty() {
        Diagnostic::error(at(opening..opening + 3), "front matter can't stand here")
            .hint("it goes once at the top of a `.jmem` spec; a `.java` file takes options instead")
    } else {
        let is_comment = above.starts_with(['/', '#']);
        let what = if is_comment { "a comment" } else { "code" };
        let start = text.len() - text.trim_start().len();
        let first_line = above.lines().next().unwrap_or(above);
        Diagnostic::error(
            at(start..start + first_line.len()),
            format!("{what} stands above the front matter"),
        )
        .related(at(opening..opening + 3), "this must be the first line")
        .hint("move it below the second `---`")
    };
    let end = closing + last.len();
    let mended = "\n".repeat(text[..end].matches('\n').count()) + &text[end..];
    Some(Suspect { diagnostic, mended })
}

/// Numbers that count up, each before its line of code or on a line of its own.
fn line_numbers(text: &str, at: impl Fn(Range<usize>) -> Span) -> Option<Suspect> {
    let mut numbers: Vec<(u32, Range<usize>)> = Vec::new();
    for (offset, line) in lines(text) {
        let code = line.trim_start();
        let digits = code.bytes().take_while(u8::is_ascii_digit).count();
        let Ok(number) = code[..digits].parse() else { continue };
        let start = offset + line.len() - code.len();
        let mark = usize::from(code[digits..].starts_with(['.', ':', '|', ')']));
        numbers.push((number, start..start + digits + mark));
    }
    let counts_up = |pair: &[(u32, _)]| pair[0].0.checked_add(1) == Some(pair[1].0);
    let first = numbers.windows(2).position(counts_up)?;
    let mut mended = text.to_owned();
    for (_, range) in &numbers[first..] {
        mended.replace_range(range.clone(), &" ".repeat(range.len()));
    }
    let diagnostic =
        Diagnostic::error(at(numbers[first].1.clone()), "the listing has line numbers in it")
            .label("this is the page's numbering, not Java")
            .hint("delete the numbers, or copy the code again without them");
    Some(Suspect { diagnostic, mended })
}

fn entities(text: &str, at: impl Fn(Range<usize>) -> Span) -> Option<Suspect> {
    let found =
        ENTITIES.iter().filter_map(|&(entity, meant)| Some((text.find(entity)?, entity, meant)));
    let (start, entity, meant) = found.min()?;
    let mended =
        ENTITIES.iter().fold(text.to_owned(), |text, (entity, meant)| text.replace(entity, meant));
    let diagnostic =
        Diagnostic::error(at(start..start + entity.len()), "the listing has HTML entities in it")
            .label(format!("`{entity}` is how a page's source spells `{meant}`"))
            .hint("replace each with its character, or copy the code from the page as it is shown");
    Some(Suspect { diagnostic, mended })
}
