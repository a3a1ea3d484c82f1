//! An editor's buffer, and the protocol's positions in it.

use std::ops::Range;
use std::path::PathBuf;

use gen_lsp_types as lsp;
use lsp::TextDocumentContentChangeEvent as Change;

use crate::lesson::{CONFIG_FILE, Lesson, Loader, Rejection, normalize_line_ends};

#[derive(Clone)]
pub struct Document {
    pub uri: lsp::Uri,
    pub version: i32,
    /// As a lesson would have it, so that their offsets agree.
    pub text: String,
    line_starts: Vec<usize>,
}

impl Document {
    pub fn new(uri: lsp::Uri, version: i32, text: &str) -> Document {
        let text = normalize_line_ends(text.strip_prefix('\u{feff}').unwrap_or(text).into());
        let ends = text.match_indices('\n').map(|(at, _)| at + 1);
        Document { uri, version, line_starts: std::iter::once(0).chain(ends).collect(), text }
    }

    pub fn changed(&self, version: i32, changes: Vec<Change>) -> Document {
        changes.into_iter().fold(Document { version, ..self.clone() }, |old, change| {
            let text = match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => whole.text,
                Change::TextDocumentContentChangePartial(part) => {
                    let (start, end) = (old.offset(part.range.start), old.offset(part.range.end));
                    [&old.text[..start], &part.text, &old.text[end.max(start)..]].concat()
                }
            };
            Document::new(old.uri, version, &text)
        })
    }

    /// `None` for a buffer that has never been saved.
    fn path(&self) -> Option<PathBuf> {
        let (scheme, rest) = self.uri.0.split_once(':')?;
        let rest = rest.split(['?', '#']).next().filter(|_| scheme.eq_ignore_ascii_case("file"))?;
        let rest = percent_encoding::percent_decode_str(rest).decode_utf8().ok()?;
        let (host, path) = match rest.strip_prefix("//") {
            Some(placed) => placed.split_at(placed.find('/')?),
            None => ("", &*rest),
        };
        let has_drive = cfg!(windows) && path.get(2..3) == Some(":");
        Some(match host.is_empty() || host.eq_ignore_ascii_case("localhost") {
            true => path[usize::from(has_drive)..].into(),
            // A UNC path, as Windows also takes it.
            false => format!("//{host}{path}").into(),
        })
    }

    /// Whether this is a `jmem.yaml`, which is all keys and no code.
    pub fn is_config(&self) -> bool {
        self.uri.0.rsplit('/').next() == Some(CONFIG_FILE)
    }

    pub fn lesson(&self) -> Result<Lesson, Rejection> {
        match self.path() {
            Some(path) => Loader::default().open_text(&path, &self.text),
            None => Lesson::from_text("Main.jmem", &self.text),
        }
    }

    /// A position past its line's end means that end.
    pub fn offset(&self, position: lsp::Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line as usize) else {
            return self.text.len();
        };
        let mut units = 0;
        let past = |c: char| {
            units += c.len_utf16();
            c == '\n' || units > position.character as usize
        };
        self.text[start..].find(past).map_or(self.text.len(), |at| start + at)
    }

    pub fn position(&self, offset: usize) -> lsp::Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let character = self.text[self.line_starts[line]..offset].encode_utf16().count();
        lsp::Position { line: line as u32, character: character as u32 }
    }

    pub fn range(&self, bytes: Range<usize>) -> lsp::Range {
        lsp::Range { start: self.position(bytes.start), end: self.position(bytes.end) }
    }

    /// The run of characters around `offset` that `is_part` accepts.
    pub fn word(&self, offset: usize, is_part: impl Fn(char) -> bool + Copy) -> Range<usize> {
        let start = self.text[..offset].trim_end_matches(is_part).len();
        start..self.text.len() - self.text[offset..].trim_start_matches(is_part).len()
    }
}

pub fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}
