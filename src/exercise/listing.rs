//! A lesson's code as a reader should see it: Java, with comments where directives matter.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Source, Sources, Span};
use crate::lesson::Lesson;
use crate::lesson::scan::{Kind, pieces};
use crate::render::words::Language;
use crate::render::{printable, printable_lines};
use crate::report::Place;
use crate::settings::{ParamValue, Settings};
use crate::syntax::on_one_line;
use crate::syntax::tree::{Directive, Unit};

/// Stands where something was taken out, until it is known whether the line is left empty.
const HOLE: char = '\0';
/// Stands on both sides of a remark, until it is known whether code follows it on its line.
const REMARK: char = '\u{1}';

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listing {
    /// The file's name, if the lesson has several.
    pub name: Option<String>,
    /// Without control characters, and without a final line end.
    pub code: String,
}

/// What a listing shows besides the code.
#[derive(Default)]
pub struct Marks {
    pub language: Language,
    /// A comment may well give an answer away.
    pub keep_comments: bool,
    /// Text that may mention tracked names. A name that it doesn't mention isn't introduced.
    pub mentions: Option<String>,
    /// By file and line.
    pub remarks: FxHashMap<String, BTreeMap<u32, Vec<String>>>,
}

impl Marks {
    pub fn new(language: Language) -> Marks {
        Marks { language, ..Marks::default() }
    }

    /// Points out a line: in place of the directive there, or else above it.
    pub fn add(&mut self, place: &Place, remark: String) {
        let lines = self.remarks.entry(file_name(&place.file).into()).or_default();
        lines.entry(place.line).or_default().push(remark);
    }
}

pub fn of(lesson: &Lesson, settings: &Settings, marks: &Marks) -> Vec<Listing> {
    let files = lesson.code();
    let mut listings = Vec::new();
    for &(code, unit) in &files {
        let source = &lesson.sources[code.file];
        let remarks = marks.remarks.get(file_name(source.name())).cloned().unwrap_or_default();
        let sources = &lesson.sources;
        let code = Editor { sources, source, marks, remarks, edits: Vec::new() }.edit(code, unit);
        let name = (files.len() > 1).then(|| printable(file_name(source.name())).into());
        listings.push(Listing { name, code });
    }
    let constants = constants(lesson, settings, &listings);
    if let Some(first) = listings.first_mut().filter(|_| !constants.is_empty()) {
        first.code = format!("{constants}\n{}", first.code);
    }
    listings
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Declares each parameter that the code or a question names.
fn constants(lesson: &Lesson, settings: &Settings, listings: &[Listing]) -> String {
    let asked = lesson.asks().map(|(_, answer)| lesson.sources.text(answer));
    let pieces = listings.iter().map(|listing| listing.code.as_str()).chain(asked).flat_map(pieces);
    let names: FxHashSet<_> = pieces.filter_map(|(.., text)| text.split('.').next()).collect();
    let declare =
        |(name, value): &(String, ParamValue)| format!("{}\n", printable(&value.declaration(name)));
    settings.params.iter().filter(|(name, _)| names.contains(&**name)).map(declare).collect()
}

struct Editor<'a> {
    sources: &'a Sources,
    source: &'a Source,
    marks: &'a Marks,
    /// Those that no directive has taken yet.
    remarks: BTreeMap<u32, Vec<String>>,
    /// Bytes to replace. An edit that starts inside an earlier one is void.
    edits: Vec<(usize, usize, String)>,
}

impl Editor<'_> {
    fn edit(mut self, code: Span, unit: Option<&Unit>) -> String {
        let (text, start) = (self.source.text(), code.start as usize);
        let mut directives = unit.iter().flat_map(|unit| &unit.directives).peekable();
        // The last piece of code, and where the last directive that was taken out ended.
        let (mut previous, mut taken_to) = (";", None);
        for (kind, at, piece) in pieces(&text[code.range()]) {
            let at = start + at;
            if kind == Kind::Comment {
                let is_the_directives = taken_to == Some(self.source.line(at as u32));
                if !self.marks.keep_comments || is_the_directives {
                    self.edits.push((at, at + piece.trim_end().len(), HOLE.into()));
                }
                continue;
            }
            if let Some((span, directive)) =
                directives.next_if(|(span, _)| span.start as usize <= at)
            {
                // A directive may be the whole body of an `if` or a loop.
                self.directive(*span, directive, !matches!(previous, ";" | "{" | "}" | ":"));
                taken_to = Some(self.source.line(span.end - 1))
                    .filter(|_| text[span.range()].ends_with(';'));
            }
            previous = piece;
        }
        for (line, remarks) in std::mem::take(&mut self.remarks) {
            let range = self.source.line_range(line);
            let indent = text[range.clone()].split(|c: char| !c.is_whitespace()).next();
            let above = format!("{}{}\n", indent.unwrap_or_default(), self.pointer(&remarks));
            self.edits.insert(0, (range.start, range.start, above));
        }
        tidy(&self.apply(code))
    }

    fn directive(&mut self, span: Span, directive: &Directive, is_a_body: bool) {
        let (words, start, end) = (self.marks.language, span.start as usize, span.end as usize);
        let told = match directive {
            Directive::Thread { name, body } => {
                let opening = format!("{{ {}", remark(&words.runs_in_thread(&name.name)));
                return self.edits.push((start, body.span.start as usize + 1, opening));
            }
            Directive::ExpectThrows { body, .. } => {
                self.edits.push((start, body.span.start as usize, "try ".into()));
                return self.edits.push((end, end, " catch (Throwable thrown) {}".into()));
            }
            Directive::Gc { full } => Some(remark(&words.collects_here(*full))),
            Directive::Pause => Some(remark(&words.pauses_here())),
            Directive::Resume(name) => Some(remark(&words.resumes_here(&name.name))),
            Directive::Track { name, value } => self.is_mentioned(&name.name).then(|| {
                remark(&words.names_object(&name.name, &on_one_line(self.sources, value.span)))
            }),
            Directive::Expect(_) => None,
            Directive::Ask { .. } | Directive::Snapshot { .. } => self.take_remarks(span),
        };
        let told = told.unwrap_or_else(|| HOLE.into());
        self.edits.push((start, end, if is_a_body { format!("{{}} {told}") } else { told }));
    }

    fn take_remarks(&mut self, span: Span) -> Option<String> {
        let lines = self.source.line(span.start)..=self.source.line(span.end - 1);
        let remarks: Vec<_> =
            lines.filter_map(|line| self.remarks.remove(&line)).flatten().collect();
        (!remarks.is_empty()).then(|| self.pointer(&remarks))
    }

    fn pointer(&self, remarks: &[String]) -> String {
        remark(&self.marks.language.list(remarks.iter().cloned()))
    }

    fn is_mentioned(&self, name: &str) -> bool {
        let is_apart = |c: char| !c.is_ascii_alphanumeric() && c != '_';
        self.marks.mentions.as_ref().is_none_or(|text| {
            text.split(is_apart).any(|word| word == name) || !name.is_ascii() && text.contains(name)
        })
    }

    fn apply(&mut self, code: Span) -> String {
        let text = self.source.text();
        self.edits.sort_by_key(|edit| (edit.0, edit.1));
        let (mut edited, mut next) = (String::new(), code.start as usize);
        for (start, end, replacement) in &self.edits {
            if *start >= next {
                edited += &(printable_lines(&text[next..*start]) + replacement);
                next = *end;
            }
        }
        edited + &printable_lines(&text[next..code.end as usize])
    }
}

fn remark(text: &str) -> String {
    format!("{REMARK}{}{REMARK}", printable(text))
}

/// Drops the lines that the edits have emptied, and makes comments of the remarks.
fn tidy(edited: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    let mut after_hole = false;
    for line in edited.lines() {
        let kept = comment(close_holes(&indented_with_spaces(line)).trim_end());
        let is_doubled = lines.last().is_none_or(|last| last.is_empty() && after_hole);
        if kept.is_empty() && (line.contains(HOLE) || is_doubled) {
            after_hole = true;
        } else {
            lines.push(kept);
            after_hole = false;
        }
    }
    lines.join("\n").trim_end().into()
}

/// A tab further along the line may be inside a literal, so it stays.
fn indented_with_spaces(line: &str) -> String {
    let code = line.trim_start_matches([' ', '\t']);
    line[..line.len() - code.len()].replace('\t', "    ") + code
}

/// Leaves one space for each hole, so that the words on its two sides never join.
fn close_holes(line: &str) -> String {
    let mut parts = line.split(HOLE);
    let mut closed = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        if !closed.is_empty() && !closed.ends_with(' ') {
            closed.push(' ');
        }
        closed += part.strip_prefix(' ').unwrap_or(part);
    }
    closed
}

fn comment(line: &str) -> String {
    let parts: Vec<&str> = line.split(REMARK).collect();
    let written = parts.iter().enumerate().map(|(index, part)| match index % 2 {
        0 => (*part).to_owned(),
        _ if parts[index + 1..] == [""] => format!("// {part}"),
        _ => format!("/* {} */", part.replace("*/", "* /")),
    });
    written.collect()
}
