//! From a file's text to its keys, with each error placed in that file.

use std::ops::Range;

use serde::de::DeserializeSeed;

use super::reader::{MAPPING, Mapping, recover};
use super::{FrontMatter, Placed};
use crate::diagnostic::{Diagnostic, FileId, Span, ascii_twin};
use crate::settings::{Complaint, Picture};

/// The most bytes of YAML in one file.
const LONGEST: usize = 16 * 1024;

/// Where a spec's YAML lies, and where its Java starts.
pub fn split(text: &str, file: FileId) -> Result<(Range<usize>, usize), Diagnostic> {
    let mut lines = lines(text).skip_while(|(_, line)| line.trim().is_empty());
    let Some((opening, first)) = lines.next().filter(|(_, line)| is_fence(line)) else {
        return Ok((0..0, 0));
    };
    let Some((closing, last)) = lines.find(|(_, line)| is_fence(line) || line.trim() == "...")
    else {
        let span = Span::new(file, opening..opening + first.trim_end().len());
        return Err(Diagnostic::error(span, "the front matter is never closed")
            .label("it opens here")
            .hint("put a line of `---` after its last key"));
    };
    Ok((opening + first.len()..closing, closing + last.len()))
}

/// Reads the YAML that is `range` of a file's text.
pub fn parse(text: &str, range: Range<usize>, file: FileId) -> Result<FrontMatter, Diagnostic> {
    let yaml = Yaml { text: &text[range.clone()], start: range.start, file };
    if yaml.text.len() > LONGEST {
        let message = format!("the settings are longer than {} KiB", LONGEST / 1024);
        return Err(Diagnostic::error(yaml.word_at(0), message).hint("give a long list as a range"));
    }
    if yaml.text.lines().all(|line| line.trim().is_empty() || line.trim().starts_with('#')) {
        return Ok(FrontMatter::default());
    }
    let plain = with_plain_spaces(yaml.text);
    let read = Mapping::default().deserialize(serde_yaml::Deserializer::from_str(&plain));
    let mut front: FrontMatter = read.map_err(|error| yaml.explain(&error, &plain))?;
    yaml.place("flags", front.flags.iter_mut().flatten());
    yaml.place("source", front.source.iter_mut().flatten());
    yaml.place("at", front.at.iter_mut().flatten());
    yaml.place("focus", front.picture.focus.iter_mut().flatten());
    front.startup.iter_mut().for_each(|it| it.span = yaml.key("startup"));
    front.heap.iter_mut().for_each(|it| it.span = yaml.key("heap"));
    front.compiles.iter_mut().for_each(|it| it.span = yaml.key("compiles"));
    Ok(front)
}

/// Reads the keys in braces that follow a `snapshot`, which are `span` of a file's text.
pub fn parse_picture(text: &str, span: Span) -> Result<Picture, Diagnostic> {
    let start = span.start as usize;
    let yaml = Yaml { text: &text[start..span.end as usize], start, file: span.file };
    let plain = with_plain_spaces(yaml.text);
    let read = Mapping::default().deserialize(serde_yaml::Deserializer::from_str(&plain));
    let mut picture: Picture = read.map_err(|error| yaml.explain(&error, &plain))?;
    yaml.place("focus", picture.focus.iter_mut().flatten());
    Ok(picture)
}

/// Reads a `jmem.yaml`, which may be fenced as front matter is.
pub fn parse_defaults(text: &str, file: FileId) -> Result<FrontMatter, Diagnostic> {
    let fenced = split(text, file).ok().filter(|(_, end)| text[*end..].trim().is_empty());
    parse(text, fenced.map_or(0..text.len(), |(range, _)| range), file)
}

fn is_fence(line: &str) -> bool {
    line.trim_end() == "---"
}

/// Each line with its ending, after its offset.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |next, line| {
        let start = std::mem::replace(next, *next + line.len());
        Some((start, line))
    })
}

/// Turns tabs and pasted spaces into those that YAML knows, character for character. Titles and
/// quoted text keep theirs.
fn with_plain_spaces(yaml: &str) -> String {
    let mut plain = String::with_capacity(yaml.len());
    for line in yaml.split_inclusive('\n') {
        let title = line.strip_prefix("title:").map_or(0, |rest| rest.trim_start().len());
        let (mut quoted, free_text) = (false, line.len() - title);
        plain.extend(line.char_indices().map(|(at, c)| {
            quoted ^= c == '"';
            if c.is_whitespace() && c != '\n' && !quoted && at < free_text { ' ' } else { c }
        }));
    }
    plain
}

struct Yaml<'a> {
    text: &'a str,
    /// The offset of `text` in its file.
    start: usize,
    file: FileId,
}

impl Yaml<'_> {
    fn span(&self, at: usize, length: usize) -> Span {
        Span::new(self.file, self.start + at..self.start + at + length)
    }

    fn word_at(&self, at: usize) -> Span {
        let rest = &self.text[at..];
        let end = rest.find(|c: char| c.is_whitespace() || ":,]}".contains(c));
        self.span(at, end.unwrap_or(rest.len()))
    }

    fn key(&self, key: &str) -> Option<Span> {
        let is_key = |line: &str| {
            let rest = line.trim_start().strip_prefix(key);
            rest.is_some_and(|rest| rest.trim_start().starts_with(':'))
        };
        let line = lines(self.text).find(|(_, line)| is_key(line));
        let from = line.map_or(0, |(start, _)| start);
        self.text[from..].find(key).map(|at| self.span(from + at, key.len()))
    }

    /// serde_yaml keeps no position for a value that it could read, so each is looked for.
    fn place<'v, T: ToString + 'v>(
        &self,
        key: &str,
        values: impl Iterator<Item = &'v mut Placed<T>>,
    ) {
        let key = self.key(key).unwrap_or(self.span(0, 0));
        let mut from = key.end as usize - self.start;
        for placed in values {
            let text = placed.value.to_string();
            let found = self.text[from..].find(&text).map(|at| from + at);
            placed.span = Some(found.map_or(key, |at| self.span(at, text.len())));
            from = found.map_or(from, |at| at + text.len());
        }
    }

    fn explain(&self, error: &serde_yaml::Error, plain: &str) -> Diagnostic {
        let index = plain.floor_char_boundary(error.location().map_or(0, |it| it.index()));
        // What is never closed fails past the end.
        let index = index.min(plain.trim_end().char_indices().next_back().map_or(0, |(at, _)| at));
        let characters = plain[..index].chars().count();
        let at = self.text.char_indices().nth(characters).map_or(self.text.len(), |(at, _)| at);
        let line =
            lines(self.text).take_while(|(start, _)| *start <= at).last().unwrap_or_default();
        if let Some(diagnostic) = self.lookalike(line.0) {
            return diagnostic;
        }
        let error = error.to_string();
        let complaint = recover(&error).unwrap_or_else(|| reword(&error, line.1));
        complaint.at(Some(self.word_at(at)))
    }

    /// A full-width colon after any key, or any such character on the line that failed.
    fn lookalike(&self, failed_line: usize) -> Option<Diagnostic> {
        lines(self.text).find_map(|(start, line)| {
            let line = line.split('#').next().unwrap_or_default();
            let whole = start == failed_line && !line.starts_with("title:");
            let suspect = if whole { line } else { line.split(':').next().unwrap_or_default() };
            let (at, wrong, right) =
                suspect.char_indices().find_map(|(at, c)| Some((at, c, ascii_twin(c)?)))?;
            let span = self.span(start + at, wrong.len_utf8());
            Some(Complaint::lookalike(wrong, right).at(Some(span)))
        })
    }
}

/// serde_yaml's own message, without the position that it gives, which isn't the file's.
fn reword(error: &str, line: &str) -> Complaint {
    let message = error.split(" at line ").next().unwrap_or(error);
    if let Some((_, mismatch)) = message.split_once("invalid type: ")
        && let Some((_, expected)) = mismatch.rsplit_once(", expected ")
    {
        let hint = match expected {
            MAPPING => "write `key: value`, with a space after the colon",
            _ => "text that starts with `[` or `{`, or has `: ` in it, needs quotes",
        };
        return Complaint::new(format!("expected {expected}")).hint(hint);
    }
    let hint = match line.strip_prefix("title:") {
        Some(title) => format!("quote the title: `title: {:?}`", title.trim()),
        None if line.starts_with("```") => "remove this line, which is Markdown's".into(),
        None => {
            "each line is `key: value`, with a space after the colon; close each `[` and `{`".into()
        }
    };
    Complaint::new(format!("this isn't YAML: {message}")).hint(hint)
}
