//! Puts Java, or a comment, in place of all that only a spec may have.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::helpers::{Helper, Helpers};
use super::tidy::{HOLE, remark, tidy};
use super::{Marks, file_name, forces_collections, fresh_name};
use crate::diagnostic::{Source, Sources, Span};
use crate::lesson::Lesson;
use crate::lesson::scan::{Kind, pieces};
use crate::program::Uses;
use crate::render::{printable, printable_lines};
use crate::settings::Settings;
use crate::syntax::tree::{Directive, Unit};
use crate::syntax::{is_invisible, on_one_line};

pub struct Editor<'a> {
    sources: &'a Sources,
    source: &'a Source,
    code: Span,
    settings: &'a Settings,
    uses: &'a Uses<'a>,
    pub marks: &'a Marks,
    pub helpers: Helpers,
    /// The program's names, and those made up since.
    taken: &'a mut FxHashSet<String>,
    /// What each `catch` of an `expect throws` calls its throwable.
    thrown: String,
    /// Those that no directive has taken yet.
    remarks: BTreeMap<u32, Vec<String>>,
    copies: Vec<Copy>,
    /// By the bytes that they replace. An edit that starts inside an earlier one is void.
    edits: BTreeMap<(usize, usize), String>,
}

/// Stands for a local in a thread's block, where Java allows only final ones.
struct Copy {
    within: Range<usize>,
    of: String,
    name: String,
}

impl<'a> Editor<'a> {
    pub fn new(
        lesson: &'a Lesson,
        code: Span,
        settings: &'a Settings,
        uses: &'a Uses<'a>,
        marks: &'a Marks,
        helpers: Helpers,
        taken: &'a mut FxHashSet<String>,
    ) -> Editor<'a> {
        let (sources, source) = (&lesson.sources, &lesson.sources[code.file]);
        let remarks = marks.remarks.get(file_name(source.name())).cloned().unwrap_or_default();
        let (thrown, (copies, edits)) = (fresh_name("thrown", taken), Default::default());
        Editor {
            sources,
            source,
            code,
            settings,
            uses,
            marks,
            helpers,
            taken,
            thrown,
            remarks,
            copies,
            edits,
        }
    }

    pub fn replace(&mut self, range: Range<usize>, text: impl AsRef<str>) {
        *self.edits.entry((range.start, range.end)).or_default() += text.as_ref();
    }

    pub fn replace_directives(&mut self, unit: Option<&Unit>) {
        let (text, start) = (self.source.text(), self.code.start as usize);
        let mut directives = unit.iter().flat_map(|unit| &unit.directives).peekable();
        // The last piece of code, and the line where the last directive that was taken out ended.
        let (mut previous, mut taken_to, mut gap) = (";", None, start);
        let mut native = None;
        for (kind, at, piece) in pieces(&text[self.code.range()]) {
            let at = start + at;
            self.plain_spaces(std::mem::replace(&mut gap, at + piece.len())..at);
            if kind == Kind::Comment {
                let is_the_directives = taken_to == Some(self.source.line(at as u32));
                if !self.marks.keep_comments || is_the_directives {
                    self.replace(at..at + piece.trim_end().len(), HOLE.to_string());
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
            } else if kind == Kind::Name && previous != "." {
                self.name(at, piece);
            } else if piece.starts_with(is_invisible) {
                self.replace(at..at + piece.len(), " ");
                continue;
            }
            match (piece, native) {
                ("native", _) => native = Some(at),
                ("{", Some(word)) => self.replace(word..word + "native".len(), remark("native")),
                _ => {}
            }
            native = native.filter(|_| !matches!(piece, "{" | ";"));
            previous = piece;
        }
        for (line, remarks) in std::mem::take(&mut self.remarks) {
            let at = self.source.line_range(line).start;
            self.replace(at..at, format!("{}{}\n", self.indent(at), self.pointer(&remarks)));
        }
    }

    /// jmem takes spaces between tokens that javac doesn't.
    fn plain_spaces(&mut self, gap: Range<usize>) {
        let text = &self.source.text()[gap.clone()];
        for (at, space) in text.char_indices().filter(|(_, space)| !space.is_ascii()) {
            self.replace(gap.start + at..gap.start + at + space.len_utf8(), " ");
        }
    }

    /// `dotted` is an identifier, with any that follow it after dots.
    fn name(&mut self, at: usize, dotted: &str) {
        let first = dotted.split('.').next().unwrap_or(dotted);
        let range = at..at + first.len();
        if !self.source.text()[range.end..].trim_start().starts_with('(') {
            let copy = self.copy_of(first, at).map(String::from);
            copy.into_iter().for_each(|copy| self.replace(range.clone(), copy));
        } else if first == "loadCopy" && self.uses.any("jmem/Directives", &[first]) {
            let call = self.helpers.call(Helper::LoadCopy);
            self.replace(range, call);
        }
    }

    fn copy_of(&self, local: &str, at: usize) -> Option<&str> {
        let copy = self.copies.iter().rfind(|it| it.of == local && it.within.contains(&at))?;
        Some(&copy.name)
    }

    fn directive(&mut self, span: Span, directive: &Directive, is_a_body: bool) {
        let (words, Range { start, end }) = (self.marks.language, span.range());
        let (java, told) = match directive {
            Directive::Thread { name, body } => {
                return self.thread(span, &name.name, body.span, is_a_body);
            }
            Directive::ExpectThrows { body, .. } => {
                self.replace(start..body.span.start as usize, "try ");
                let catch = format!("}} catch (Throwable {}) {{}}", self.thrown);
                return self.replace(end - 1..end, catch);
            }
            Directive::Gc { full } => (self.collection(*full), Some(words.collects_here(*full))),
            Directive::Pause => {
                (Some(self.helpers.call(Helper::Pause) + "();"), Some(words.pauses_here()))
            }
            Directive::Resume(name) => {
                let call = format!("{}(\"{}\");", self.helpers.call(Helper::Resume), name.name);
                (Some(call), Some(words.resumes_here(&name.name)))
            }
            Directive::Track { name, value } => {
                let object = on_one_line(self.sources, value.span);
                let told = words.names_object(&name.name, &printable(&object));
                (None, self.is_mentioned(&name.name).then_some(told))
            }
            Directive::Expect(_) => (None, None),
            Directive::Ask { .. } | Directive::Snapshot { .. } => (None, self.take_remarks(span)),
        };
        let java = java.or(is_a_body.then(|| "{}".into())).map(|java| java + " ");
        let told = told.map_or(HOLE.into(), |told| remark(&told));
        self.replace(start..end, java.unwrap_or_default() + &told);
    }

    /// No real JVM has a toy heap, so there a comment is enough.
    fn collection(&mut self, is_full: bool) -> Option<String> {
        match is_full {
            _ if self.settings.heap.is_some() => None,
            true => forces_collections(self.settings, self.uses).then(|| "System.gc();".into()),
            false => Some(self.helpers.call(Helper::MinorGc) + "();"),
        }
    }

    fn thread(&mut self, span: Span, name: &str, body: Span, is_a_body: bool) {
        let (release, Range { start, end }) = (self.settings.release, span.range());
        let mut opening = String::new();
        for (ty, local) in self.uses.captured(span).unwrap_or_default() {
            if release.has_lambdas() && !self.uses.is_reassigned(span, &local) {
                continue;
            }
            // A descriptor has lost its type arguments.
            let ty = if release.has_var() && ty.contains(char::is_uppercase) { "var" } else { &ty };
            let copy = fresh_name(&format!("{local}Copy"), self.taken);
            let original = self.copy_of(&local, start).unwrap_or(&local);
            opening += &format!("final {ty} {copy} = {original};\n{}", self.indent(start));
            self.copies.push(Copy { within: body.range(), of: local, name: copy });
        }
        let (before, after) =
            if is_a_body && !opening.is_empty() { ("{ ", " }") } else { ("", "") };
        let (block, closing) = match release.has_lambdas() {
            true => ("() -> {".into(), "});"),
            false => {
                let class = &self.helpers.class;
                (format!("new {class}.Block() {{ public void run() throws Throwable {{"), "}});")
            }
        };
        let told = remark(&self.marks.language.runs_in_thread(name));
        let call = self.helpers.call(Helper::Start);
        let opening = format!("{before}{opening}{call}(\"{name}\", {block} {told}");
        self.replace(start..body.start as usize + 1, opening);
        self.replace(end - 1..end, format!("{closing}{after}"));
    }

    fn take_remarks(&mut self, span: Span) -> Option<String> {
        let lines = self.source.line(span.start)..=self.source.line(span.end - 1);
        let remarks: Vec<_> =
            lines.filter_map(|line| self.remarks.remove(&line)).flatten().collect();
        (!remarks.is_empty()).then(|| self.marks.language.list(remarks))
    }

    fn pointer(&self, remarks: &[String]) -> String {
        remark(&self.marks.language.list(remarks.iter().cloned()))
    }

    /// That of the line with this byte.
    pub fn indent(&self, at: usize) -> &'a str {
        let line = &self.source.text()[self.source.line_range(self.source.line(at as u32))];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    fn is_mentioned(&self, name: &str) -> bool {
        let is_apart = |c: char| !c.is_ascii_alphanumeric() && c != '_';
        self.marks.mentions.as_ref().is_none_or(|text| {
            text.split(is_apart).any(|word| word == name) || !name.is_ascii() && text.contains(name)
        })
    }

    /// A stretch of the file, edited and tidied.
    pub fn text(&self, range: Range<usize>) -> String {
        let text = self.source.text();
        let (mut edited, mut next) = (String::new(), range.start);
        for (&(start, end), replacement) in self.edits.range((range.start, 0)..(range.end, 0)) {
            if start >= next {
                edited += &(printable_lines(&text[next..start]) + replacement);
                next = end;
            }
        }
        tidy(&(edited + &printable_lines(&text[next.min(range.end)..range.end])))
    }
}
