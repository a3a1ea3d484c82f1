//! Source texts, and spans and lines in them.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

/// Names one file of a [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

const FIRST_LIBRARY_FILE: u32 = 1 << 31;

impl FileId {
    /// Each library file is the first and only one of its [`Sources`].
    pub const LIBRARY: FileId = FileId(FIRST_LIBRARY_FILE);

    /// Whether the file belongs to a [`Sources::library`].
    pub fn is_library(self) -> bool {
        self.0 >= FIRST_LIBRARY_FILE
    }
}

/// A range of bytes in one file. Spans sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// The bytes `range` of `file`.
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    /// From the start of this span to the end of `last`.
    #[must_use]
    pub fn to(self, last: Span) -> Self {
        Self { end: last.end, ..self }
    }

    /// The first byte alone, such as a block's opening brace.
    #[must_use]
    pub fn first(self) -> Self {
        Self { end: self.end.min(self.start + 1), ..self }
    }

    /// The last byte alone, such as a block's closing brace.
    #[must_use]
    pub fn last(self) -> Self {
        Self { start: self.start.max(self.end.saturating_sub(1)), ..self }
    }

    /// Whether all of `inner` lies in this span.
    pub fn contains(self, inner: Span) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }

    /// The bytes, for slicing the file's text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A line and a column in characters, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

/// One file's name and whole text, front matter included.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: Cow<'static, str>,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    /// The name that messages show, usually a relative path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line that holds the byte at `offset`, counted from 1.
    pub fn line(&self, offset: u32) -> u32 {
        self.line_starts().partition_point(|&start| start <= offset) as u32
    }

    /// The number of lines. A final newline opens an empty last line.
    pub fn line_count(&self) -> u32 {
        self.line_starts().len() as u32
    }

    /// The bytes of a line without its ending. Past the last line, the empty range at the end.
    pub fn line_range(&self, line: u32) -> Range<usize> {
        let start_of = |index: u32| {
            self.line_starts().get(index as usize).map_or(self.text.len(), |&it| it as usize)
        };
        let start = start_of(line.saturating_sub(1));
        start..start + self.text[start..start_of(line)].trim_end_matches(['\r', '\n']).len()
    }

    /// The line and column of the byte at `offset`.
    pub fn position(&self, offset: u32) -> Position {
        let offset = self.text.floor_char_boundary(offset as usize);
        let line = self.line(offset as u32);
        let before = &self.text[self.line_range(line).start..offset];
        Position { line, column: before.chars().count() as u32 + 1 }
    }

    /// As in Java, a line ends with LF, CRLF or a lone CR.
    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
                .filter(|&at| !bytes[at..].starts_with(b"\r\n"));
            std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect()
        })
    }
}

/// The files of one program, or of the library. Index it with a [`FileId`].
#[derive(Clone, Debug, Default)]
pub struct Sources {
    first_id: u32,
    files: Vec<Source>,
}

impl Sources {
    /// An empty set for a user's files.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty set for the library's files, whose ids never equal those of a user's.
    pub fn library() -> Self {
        Self { first_id: FIRST_LIBRARY_FILE, files: Vec::new() }
    }

    /// Adds a file.
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<Cow<'static, str>>) -> FileId {
        let id = FileId(self.first_id + self.files.len() as u32);
        let (name, text) = (name.into(), text.into());
        self.files.push(Source { name, text, line_starts: OnceLock::new() });
        id
    }

    /// The file, unless it belongs to another set.
    pub fn get(&self, file: FileId) -> Option<&Source> {
        self.files.get(file.0.checked_sub(self.first_id)? as usize)
    }

    /// Every file, in the order of adding.
    pub fn iter(&self) -> impl Iterator<Item = (FileId, &Source)> {
        (self.first_id..).map(FileId).zip(&self.files)
    }

    /// The text that `span` covers.
    pub fn text(&self, span: Span) -> &str {
        &self[span.file].text()[span.range()]
    }

    /// The line on which `span` starts.
    pub fn line(&self, span: Span) -> u32 {
        self[span.file].line(span.start)
    }
}

impl std::ops::Index<FileId> for Sources {
    type Output = Source;

    fn index(&self, file: FileId) -> &Source {
        self.get(file).expect("a file id is used with the sources that gave it")
    }
}
