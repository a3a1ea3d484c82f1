//! Writes a spec as plain Java. Code keeps its line, and each local its slot.

use std::path::Path;

use crate::compile::SPEC_PACKAGES;
use crate::diagnostic::{Sources, Span};
use crate::program::Uses;
use crate::settings::Settings;
use crate::syntax;
use crate::syntax::tree::{Ask, Dialect, Directive, Expr, Flags, Member, Unit};

/// The last line of each file that is written, by which it may be overwritten later.
pub const MARK: &str = "// Written by jmem verify.\n";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct JavaFile {
    /// Relative, with a folder for each part of its package.
    pub path: String,
    pub text: String,
}

impl JavaFile {
    pub(super) fn new(path: &str, text: &str) -> Self {
        Self { path: path.to_owned(), text: format!("{}\n{MARK}", text.trim_end()) }
    }

    pub(super) fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or(&self.path)
    }
}

pub struct Rewriter<'a> {
    pub sources: &'a Sources,
    pub uses: &'a Uses<'a>,
    pub settings: &'a Settings,
    /// Whether a `thread` block is passed its locals, which loses their type arguments, rather
    /// than capturing them, which needs them to be effectively final.
    pub passes_locals: bool,
}

/// Text to put in place of a span.
type Edit = (Span, String);

impl Rewriter<'_> {
    /// Directives are numbered through all the units, in order.
    pub fn files(&self, units: &[Unit]) -> Vec<JavaFile> {
        let count = units.iter().map(|unit| unit.directives.len()).sum::<usize>();
        let start = match count {
            0 => String::new(),
            _ => format!(
                " jmem.Directives.start({count}, {}, {});",
                self.uses.reads_heap(),
                self.uses.has_finalizers()
            ),
        };
        let mut files = Vec::new();
        let mut first_claim = 0;
        for unit in units {
            let page = Page {
                sources: self.sources,
                unit,
                header: self.header(unit),
                edits: self.edits(unit, first_claim, &start),
            };
            files.extend(page.files(&start));
            first_claim += unit.directives.len();
        }
        if !self.settings.params.is_empty() {
            let constants: String = self
                .settings
                .params
                .iter()
                .map(|(name, value)| format!("    {}\n", value.declaration(name)))
                .collect();
            files.push(JavaFile::new(
                "jmem/Params.java",
                &format!("package jmem;\n\npublic interface Params {{\n{constants}}}"),
            ));
        }
        files
    }

    /// The package and all imports, on one line.
    fn header(&self, unit: &Unit) -> String {
        let mut header: String =
            unit.package.iter().map(|path| format!("package {}; ", path.join("."))).collect();
        if unit.dialect == Dialect::Spec {
            header += "import static jmem.Query.*; ";
            let packages = SPEC_PACKAGES.iter().filter(|it| self.settings.release.has_package(it));
            header.extend(packages.map(|package| format!("import {package}.*; ")));
        }
        if !self.settings.params.is_empty() {
            header += "import static jmem.Params.*; ";
        }
        for import in &unit.imports {
            header.extend(
                self.sources.text(import.span).split_whitespace().flat_map(|word| [word, " "]),
            );
        }
        header
    }

    fn edits(&self, unit: &Unit, first_claim: usize, start: &str) -> Vec<Edit> {
        let tokens = syntax::tokens(self.sources, unit);
        let mut edits = self.odd_spaces(&tokens);
        if unit.dialect == Dialect::Spec {
            edits.extend(self.native_words(&tokens).map(|word| (word, String::new())));
        }
        for (claim, (span, directive)) in (first_claim..).zip(&unit.directives) {
            self.directive(claim, *span, directive, &tokens, &mut edits);
        }
        let members =
            unit.classes.iter().flat_map(|class| &class.body.members).chain(&unit.members);
        for member in members.filter(|_| unit.statements.is_empty() && !start.is_empty()) {
            if let Member::Method(main) = member
                && let Some(body) = main.body.as_ref().filter(|_| &*main.name.name == "main")
            {
                edits.push((body.span.first(), format!("{{{start}")));
            }
        }
        edits.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
        edits
    }

    /// jmem takes spaces between tokens that javac doesn't.
    fn odd_spaces(&self, tokens: &[Span]) -> Vec<Edit> {
        let gaps = tokens.windows(2).map(|pair| Span {
            start: pair[0].end,
            end: pair[1].start,
            ..pair[0]
        });
        let plain = |c: char| if c.is_ascii() || c.is_alphanumeric() { c } else { ' ' };
        let odd = gaps.filter(|&gap| !self.sources.text(gap).is_ascii());
        odd.map(|gap| (gap, self.sources.text(gap).chars().map(plain).collect())).collect()
    }

    /// The word `native` of each method that has a body.
    fn native_words(&self, tokens: &[Span]) -> impl Iterator<Item = Span> {
        let has_body = |index: usize| {
            let mut following = tokens[index..].iter().map(|&it| self.sources.text(it));
            following.find(|it| matches!(*it, ";" | "{")) == Some("{")
        };
        let natives =
            (0..tokens.len()).filter(|&index| self.sources.text(tokens[index]) == "native");
        natives.filter(move |&index| has_body(index)).map(|index| tokens[index])
    }

    fn directive(
        &self,
        claim: usize,
        span: Span,
        directive: &Directive,
        tokens: &[Span],
        edits: &mut Vec<Edit>,
    ) {
        let threw =
            format!("catch (Throwable t$) {{ jmem.Directives.threw({claim}, t$); t$ = null; }}");
        let mut around = |inner: Span, before: String, after: String| {
            edits.push((Span { end: inner.start, ..span }, before));
            edits.push((Span { start: inner.end, ..span }, after));
        };
        let inside = |block: Span| Span { start: block.start + 1, end: block.end - 1, ..block };
        let wanted = |call: &str| {
            format!("try {{ if (jmem.Directives.wants({claim})) jmem.Directives.{call}({claim}, ")
        };
        let probed = match directive {
            Directive::Expect(value) => {
                around(value.span, wanted("verdict"), format!("); }} {threw}"));
                value
            }
            Directive::Ask(Ask { answer, .. }) => {
                around(answer.span, wanted("answer"), format!("); }} {threw}"));
                answer
            }
            Directive::Track { name, value } => {
                let index = self.uses.index_of_tracked(&name.name).unwrap_or(0);
                let before =
                    format!("try {{ if (jmem.Directives.looks()) jmem.Query.track$({index}, ");
                around(value.span, before, format!("); }} {threw}"));
                value
            }
            Directive::ExpectThrows { ty, body, .. } => {
                let ty = self.sources.text(ty.span);
                let others = if ty.rsplit('.').next() == Some("Throwable") { "" } else { &threw };
                let after = format!(
                    "}} jmem.Directives.nothingThrown({claim}); }} \
                     catch ({ty} t$) {{ jmem.Directives.caught({claim}, t$); t$ = null; }} {others}"
                );
                return around(inside(body.span), "try { if (true) {".to_owned(), after);
            }
            Directive::Thread { name, body } => {
                return around(
                    inside(body.span),
                    self.thread_opening(&name.name, span),
                    "} });".to_owned(),
                );
            }
            Directive::Snapshot { .. } => return edits.push((span, "{ }".to_owned())),
            Directive::Pause => return edits.push((span, "jmem.Directives.pause();".to_owned())),
            Directive::Resume(name) => {
                return edits.push((span, format!("jmem.Directives.resume(\"{}\");", name.name)));
            }
            Directive::Gc { full: true } => {
                return edits.push((span, "jmem.Directives.fullGc();".to_owned()));
            }
            Directive::Gc { full: false } => {
                return edits.push((span, "jmem.Directives.minorGc();".to_owned()));
            }
        };
        edits.extend(self.queries(span, probed, tokens));
    }

    fn thread_opening(&self, name: &str, span: Span) -> String {
        let locals = self.uses.captured(span).filter(|_| self.passes_locals).unwrap_or_default();
        let list = |item: fn(usize, &str, &str) -> String| {
            let items = locals.iter().enumerate().map(|(index, (ty, name))| item(index, ty, name));
            items.collect::<Vec<_>>().join(", ")
        };
        format!(
            "jmem.Directives.thread(\"{name}\", new jmem.Directives.Block({}) {{ \
             protected void start$() throws Throwable {{ body$({}); }} void body$({}) throws Throwable {{",
            list(|_, _, name| format!("(Object) {name}")),
            list(|index, ty, _| format!("({ty}) locals$[{index}]")),
            list(|_, ty, name| format!("final {ty} {name}")),
        )
    }

    /// Tracked names and the classes that queries ask about, which aren't Java as they stand.
    fn queries(&self, directive: Span, expr: &Expr, tokens: &[Span]) -> Vec<Edit> {
        let first = tokens.partition_point(|token| token.start < expr.span.start);
        let end = tokens.partition_point(|token| token.start < expr.span.end);
        let text = |index: usize| self.sources.text(tokens[index]);
        let mut asked = self.uses.asked_classes(directive);
        let edit = |index: usize| match (text(index - 1), text(index), text(index + 1)) {
            (".", _, _) => None,
            (_, "loaded" | "initialized", "(") => {
                let close = tokens[(index..end).find(|&it| text(it) == ")")?];
                let class = asked.next()?;
                Some((tokens[index + 1].to(close), format!("(\"{class}\")")))
            }
            (_, _, "(") => None,
            (_, name, _) => {
                let (number, ty) = self.uses.tracked(directive, name)?;
                Some((tokens[index], format!("(({ty}) jmem.Query.tracked$({number}))")))
            }
        };
        (first..end).filter_map(edit).collect()
    }
}

/// One unit with its edits, to be laid out in files.
struct Page<'a> {
    sources: &'a Sources,
    unit: &'a Unit,
    header: String,
    /// In reading order. One that lies inside an earlier one is ignored.
    edits: Vec<Edit>,
}

impl Page<'_> {
    fn files(&self, start: &str) -> Vec<JavaFile> {
        let unit = self.unit;
        let classes = unit.classes.iter().map(|class| (class.span, String::new()));
        if unit.is_compact() || (unit.dialect == Dialect::Java) {
            let stem =
                Path::new(self.sources[unit.file].name()).file_stem().and_then(|it| it.to_str());
            let is_name = |stem: &&str| {
                unit.dialect == Dialect::Java
                    && stem.chars().all(|c| c.is_alphanumeric() || "_$".contains(c))
            };
            let public = unit
                .classes
                .iter()
                .find(|it| it.modifiers.flags.contains(Flags::PUBLIC) && !unit.is_compact());
            let name = public.map(|it| &*it.name.name).or(stem.filter(is_name)).unwrap_or("Main");
            let mut parts: Vec<_> =
                classes.chain(unit.members.iter().map(|it| (it.span(), String::new()))).collect();
            parts.sort();
            return vec![self.file(name, &parts, "")];
        }
        // A file of its own lets a class stay on its lines, wherever the statements are.
        let mut files: Vec<_> = classes
            .zip(&unit.classes)
            .map(|(part, class)| self.file(&class.name.name, &[part], ""))
            .collect();
        files.extend(self.main_class(start));
        files
    }

    /// A method between two statements is the one thing that has to leave its lines.
    fn main_class(&self, start: &str) -> Option<JavaFile> {
        let statements = &self.unit.statements;
        let member = |member: &Member| {
            let modifier = if member.is_static() { "" } else { "static " };
            (member.span(), modifier.to_owned())
        };
        let mut parts: Vec<_> = self.unit.members.iter().map(member).collect();
        if let (Some(first), Some(last)) = (statements.first(), statements.last()) {
            let mut later = parts.split_off(parts.partition_point(|part| part.0 < first.span));
            let between = later.partition_point(|part| part.0 < last.span);
            // Fields keep their order, which is that of their initialisers.
            if self.unit.members.iter().all(|it| matches!(it, Member::Method(_))) {
                later.rotate_left(between);
            }
            let opening =
                format!("public static void main(String[] args) throws Throwable {{{start} ");
            parts.push((first.span, opening));
            parts.extend(statements[1..].iter().map(|statement| (statement.span, String::new())));
            parts.push((Span { start: last.span.end, ..last.span }, "}".to_owned()));
            parts.append(&mut later);
        }
        parts.first_mut()?.1.insert_str(0, "public class Main { ");
        Some(self.file("Main", &parts, "\n}"))
    }

    /// Each part is a span to copy, on its own line if that is still ahead, after some text.
    fn file(&self, name: &str, parts: &[(Span, String)], end: &str) -> JavaFile {
        let (mut text, mut line) = (self.header.clone(), 1);
        for (span, before) in parts {
            let (wanted, length) = (self.sources.line(*span) as usize, text.len());
            text += &if wanted == line {
                " ".to_owned()
            } else {
                "\n".repeat(wanted.saturating_sub(line).max(1))
            };
            text += before;
            self.copy(*span, &mut text);
            line += text[length..].matches('\n').count();
        }
        let folders: String = self.unit.package.iter().map(|path| path.join("/") + "/").collect();
        JavaFile::new(&format!("{folders}{name}.java"), &(text + end))
    }

    fn copy(&self, span: Span, out: &mut String) {
        let mut rest = span;
        let first = self.edits.partition_point(|edit| edit.0.start < span.start);
        for (replaced, text) in
            self.edits[first..].iter().take_while(|edit| edit.0.start < span.end)
        {
            if replaced.start >= rest.start {
                let lines = |text: &str| text.matches('\n').count();
                *out += self.sources.text(Span { end: replaced.start, ..rest });
                *out += text;
                *out +=
                    &"\n".repeat(lines(self.sources.text(*replaced)).saturating_sub(lines(text)));
                rest.start = replaced.end;
            }
        }
        *out += self.sources.text(rest);
    }
}
