//! Sorts the top level of a file into what javac wants: imports, classes, and `Main` around the
//! rest.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::edit::Editor;
use super::tidy::HOLE;
use super::{file_name, names};
use crate::compile::{Library, SPEC_PACKAGES};
use crate::diagnostic::Span;
use crate::lesson::Lesson;
use crate::lesson::scan::{Kind, pieces};
use crate::program::{Access, ClassLibrary};
use crate::render::printable;
use crate::settings::Settings;
use crate::syntax::tree::{Class, ClassKind, Dialect, Flags, ImportKind, Member, Unit};

const INDENT: &str = "    ";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Package,
    Import,
    Class,
    Member,
    Statement,
}

/// The file's name without its ending, and its code.
pub fn arrange(
    lesson: &Lesson,
    unit: &Unit,
    settings: &Settings,
    mut editor: Editor,
) -> (String, String) {
    let is_bare = unit.members.is_empty() && unit.statements.is_empty();
    let has_main = !unit.is_compact() && !is_bare;
    let name = if has_main { "Main".into() } else { name_of(lesson, unit) };
    let text = lesson.sources[unit.file].text();
    if has_main {
        unit.members.iter().for_each(|member| make_static(member, &mut editor));
    }
    for class in unit.classes.iter().filter(|_| !unit.is_compact()) {
        if *class.name.name != *name {
            take_out_public(class, text, &mut editor);
        }
        declare_constants(lesson, class, settings, &mut editor);
    }

    let stretches = stretches(unit, text);
    let joined = |wanted: &[Part], between: &str| {
        let found = stretches.iter().filter(|(part, _)| wanted.contains(part));
        join(found.map(|(_, range)| editor.text(range.clone())), between)
    };
    let (members, statements) = (joined(&[Part::Member], "\n\n"), joined(&[Part::Statement], "\n"));
    let own = if unit.is_compact() {
        joined(&[Part::Class, Part::Member], "\n")
    } else {
        format!("{members}\n{statements}")
    };
    let is_own =
        |span| unit.is_compact() || !unit.classes.iter().any(|class| class.span.contains(span));
    let constants =
        declarations(named_in(lesson, &own, is_own), &unit.members, settings).join("\n");
    let body = match has_main {
        true => {
            let main =
                (!unit.statements.is_empty()).then(|| main(&statements, &text[unit.span.range()]));
            let inside = join([constants, members].into_iter().chain(main), "\n\n");
            vec![joined(&[Part::Class], "\n\n"), block("public class Main", &inside)]
        }
        false if unit.is_compact() => {
            vec![constants, joined(&[Part::Class, Part::Member], "\n\n")]
        }
        false => vec![joined(&[Part::Class], "\n\n")],
    };
    let body = join(body, "\n\n");
    let imports = [implied_imports(unit, settings, &body), joined(&[Part::Import], "\n")];
    let helpers = editor.helpers.declaration(editor.marks.language);
    (name, join([joined(&[Part::Package], "\n"), join(imports, "\n"), body, helpers], "\n\n"))
}

/// That of a file with only classes: its public class, or the one that can be launched.
fn name_of(lesson: &Lesson, unit: &Unit) -> String {
    let file = file_name(lesson.sources[unit.file].name());
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let is_name = stem.chars().all(|c| c.is_alphanumeric() || "_$".contains(c));
    let is_main =
        |member: &Member| matches!(member, Member::Method(it) if &*it.name.name == "main");
    let classes = || unit.classes.iter().filter(|_| !unit.is_compact());
    let public = classes().find(|class| class.modifiers.flags.contains(Flags::PUBLIC));
    let launched = classes().find(|class| class.body.members.iter().any(is_main));
    match (unit.dialect, public) {
        (Dialect::Java, None) if is_name => stem.into(),
        (Dialect::Java, Some(class)) => class.name.name.to_string(),
        _ => launched.or(public).map_or("Main".into(), |class| class.name.name.to_string()),
    }
}

/// The whole code in stretches of one kind. Each has the comments above it and at its end.
fn stretches(unit: &Unit, text: &str) -> Vec<(Part, Range<usize>)> {
    let ending = |span: Span, part| (span.end as usize, part);
    let package = unit.package.iter().map(|path| {
        let end = path.span().end as usize;
        (end + text[end..].find(';').map_or(0, |at| at + 1), Part::Package)
    });
    let mut ends: Vec<_> = package
        .chain(unit.imports.iter().map(|it| ending(it.span, Part::Import)))
        .chain(unit.classes.iter().map(|it| ending(it.span, Part::Class)))
        .chain(unit.members.iter().map(|it| ending(it.span(), Part::Member)))
        .chain(unit.statements.iter().map(|it| ending(it.span, Part::Statement)))
        .collect();
    ends.sort_by_key(|&(end, _)| end);
    let (mut stretches, mut start) = (Vec::new(), unit.span.start as usize);
    let mut runs = ends.chunk_by(|one, next| one.1 == next.1).peekable();
    while let Some(&[.., (end, part)]) = runs.next() {
        let end = if runs.peek().is_some() { past_comments(text, end) } else { text.len() };
        stretches.push((part, start..end));
        start = end;
    }
    stretches
}

/// Where the next line starts, or the next code if that comes first.
fn past_comments(text: &str, from: usize) -> usize {
    let mut end = from;
    for (kind, at, piece) in pieces(&text[from..]) {
        if let Some(line_end) = text[end..from + at].find('\n') {
            return end + line_end + 1;
        } else if kind != Kind::Comment {
            return from + at;
        }
        end = from + at + piece.trim_end().len();
    }
    end
}

fn make_static(member: &Member, editor: &mut Editor) {
    let modifiers = match member {
        Member::Field(fields) if !member.is_static() => &fields.modifiers,
        Member::Method(method) if !member.is_static() => &method.modifiers,
        _ => return,
    };
    match modifiers.span.range() {
        none if none.is_empty() => editor.replace(none, "static "),
        some => editor.replace(some.end..some.end, " static"),
    }
}

/// A file has one public class at most.
fn take_out_public(class: &Class, text: &str, editor: &mut Editor) {
    let start = class.modifiers.span.start as usize;
    let mut words = pieces(&text[class.modifiers.span.range()]);
    if let Some((_, at, word)) = words.find(|(.., word)| *word == "public") {
        editor.replace(start + at..start + at + word.len(), HOLE.to_string());
    }
}

/// The parameters that some edited code names, or the questions in the spans that it is from.
fn named_in<'a>(
    lesson: &'a Lesson,
    code: &'a str,
    is_inside: impl Fn(Span) -> bool,
) -> FxHashSet<&'a str> {
    let asked = lesson.asks().filter(|&(span, _)| is_inside(span));
    asked
        .map(|(_, ask)| lesson.sources.text(ask.answer.span))
        .chain([code])
        .flat_map(names)
        .collect()
}

/// Every class sees the parameters, and in Java each has to declare them for that.
fn declare_constants(lesson: &Lesson, class: &Class, settings: &Settings, editor: &mut Editor) {
    let text = lesson.sources[class.span.file].text();
    let code = &text[class.span.range()];
    if class.kind == ClassKind::Enum {
        // Its constants come first, and can't name what comes after them.
        for (_, at, word) in pieces(code) {
            let at = class.span.start as usize + at;
            let value = settings.params.iter().find(|(name, _)| name == word);
            if let Some((_, value)) = value.filter(|_| !has_field(&class.body.members, word)) {
                let literal = printable(&value.literal()).into_owned();
                let is_one_token = pieces(&literal).count() == 1;
                editor.replace(
                    at..at + word.len(),
                    if is_one_token { literal } else { format!("({literal})") },
                );
            }
        }
        return;
    }
    let edited = editor.text(class.span.range());
    let mut named = named_in(lesson, &edited, |span| class.span.contains(span));
    named.retain(|name| class.components.iter().all(|it| *it.name.name != **name));
    let opening = class.body.span.start as usize + 1;
    let is_on_one_line = !text[class.body.span.range()].contains('\n');
    let before =
        if is_on_one_line { " ".into() } else { format!("\n{}{INDENT}", editor.indent(opening)) };
    for declaration in declarations(named, &class.body.members, settings) {
        editor.replace(opening..opening, format!("{before}{declaration}"));
    }
}

fn declarations(named: FxHashSet<&str>, members: &[Member], settings: &Settings) -> Vec<String> {
    let wanted = settings.params.iter().filter(|(name, _)| named.contains(&**name));
    let free = wanted.filter(|(name, _)| !has_field(members, name));
    free.map(|(name, value)| printable(&value.declaration(name)).into()).collect()
}

fn has_field(members: &[Member], name: &str) -> bool {
    members.iter().any(|member| {
        matches!(member, Member::Field(it) if it.declarators.iter().any(|it| *it.name.name == *name))
    })
}

fn main(statements: &str, whole: &str) -> String {
    let may_throw_anything = whole.contains("Throwable") || whole.contains(".finalize(");
    let thrown = if may_throw_anything { "Throwable" } else { "Exception" };
    block(&format!("public static void main(String[] args) throws {thrown}"), statements)
}

/// Imports the packages that a spec needn't, as far as its code names their classes.
fn implied_imports(unit: &Unit, settings: &Settings, code: &str) -> String {
    if unit.dialect == Dialect::Java || unit.is_compact() {
        return String::new();
    }
    let library = Library::shared(settings.release);
    let mut named: FxHashSet<_> =
        names(code).filter(|it| it.starts_with(char::is_uppercase)).collect();
    let declared = unit.classes.iter().map(|class| &class.name);
    let imported = unit.imports.iter().filter(|it| it.kind == ImportKind::Type);
    for known in declared.chain(imported.map(|it| it.path.last())) {
        named.remove(&*known.name);
    }
    let is_needed = |package: &&str| {
        let has = |name: &&str| {
            let class = library.class(&format!("{}/{name}", package.replace('.', "/")));
            class.is_some_and(|class| class.access.contains(Access::PUBLIC))
        };
        settings.release.has_package(package)
            && unit.imports.iter().all(|it| it.path.join(".") != *package)
            && named.iter().any(has)
    };
    let mut needed: Vec<_> = SPEC_PACKAGES.into_iter().filter(is_needed).collect();
    needed.sort_unstable();
    join(needed.iter().map(|package| format!("import {package}.*;")), "\n")
}

pub(super) fn block(header: &str, inside: &str) -> String {
    let indented = inside.lines().map(|line| match line {
        "" => "\n".into(),
        _ => format!("{INDENT}{line}\n"),
    });
    format!("{header} {{\n{}}}", indented.collect::<String>())
}

fn join(parts: impl IntoIterator<Item = String>, between: &str) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(between)
}
