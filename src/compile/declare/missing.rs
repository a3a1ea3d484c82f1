//! Words for a name that wasn't found: a typo, a missing import, or a gap in our library.

use super::foreign;
use super::{Entry, File, Scope, SlotKind};
use crate::compile::library::files;
use crate::compile::symbols::{Class, Flags, Name, Nesting};
use crate::compile::types::Type;
use crate::diagnostic::{Diagnostic, Span};
use crate::settings::typing::nearest;
use crate::syntax::tree::{self, Ident, ImportKind};

/// Past this many diagnostics, nobody reads the hints, so no time is spent on them.
const MOST_EXPLAINED: usize = 200;
const SPELLING_HINT: &str = "check its spelling and its capitals, and that it is declared";
const LIBRARY_HINT: &str =
    "Java has it, but jmem models only part of the JDK; docs/library.md lists which";

pub fn suggest<S: AsRef<str>>(
    diagnostic: Diagnostic,
    name: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Diagnostic {
    let candidates: Vec<_> = candidates.into_iter().collect();
    // Any short name is a letter or two away from any other.
    let is_plausible =
        |it: &&str| *it != name && (name.chars().count() > 2 || it.eq_ignore_ascii_case(name));
    match nearest(name, candidates.iter().map(S::as_ref).filter(is_plausible)) {
        Some(meant) => diagnostic.hint(format!("did you mean `{meant}`?")),
        None if diagnostic.hint.is_some() => diagnostic,
        None => diagnostic.hint(SPELLING_HINT),
    }
}

/// Whether [`suggest`] found a name that may have been meant.
pub fn has_suggestion(diagnostic: &Diagnostic) -> bool {
    diagnostic.hint.as_deref().is_some_and(|hint| hint != SPELLING_HINT)
}

pub fn is_worth_explaining(scope: &Scope) -> bool {
    scope.file().reported() < MOST_EXPLAINED && scope.world().speculations.get() == 0
}

pub fn not_in_library(span: Span, name: &str) -> Diagnostic {
    Diagnostic::error(span, format!("`{name}` is not in jmem's library")).hint(LIBRARY_HINT).gap()
}

fn dotted(path: &[Ident]) -> String {
    path.iter().map(|part| &*part.name).collect::<Vec<_>>().join(".")
}

fn with_dots(internal_name: &str) -> String {
    internal_name.replace(['/', '$'], ".")
}

/// The longest start of the path that names a class of a real JDK.
fn jdk_class(path: &[Ident]) -> Option<String> {
    let name = dotted(path);
    let mut classes = files::jdk_classes().map(|(class, _)| with_dots(class));
    classes.find(|class| {
        name.strip_prefix(class).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    })
}

/// The list of a JDK's names covers its common packages; any other with such a name may be real.
fn may_be_unlisted_package(package: &str) -> bool {
    let folder = package.replace('.', "/");
    let is_listed = files::jdk_classes()
        .any(|(class, _)| class.rsplit_once('/').is_some_and(|it| it.0 == folder));
    let known = files::packages().iter().filter(|known| strsim::osa_distance(package, known) <= 2);
    ["java.", "javax.", "jdk.", "sun.", "com.sun."].iter().any(|root| package.starts_with(root))
        && !is_listed
        && known.count() == 0
}

fn is_jdk_package(package: &str) -> bool {
    let folder = format!("{}/", package.replace('.', "/"));
    files::jdk_classes().any(|(class, _)| class.starts_with(&folder))
        || may_be_unlisted_package(package)
}

/// Whether the path names, or may name, a class of a real JDK.
fn is_in_jdk(path: &[Ident]) -> bool {
    let name = dotted(path);
    files::jdk_classes().any(|(class, _)| with_dots(class) == name)
        || may_be_unlisted_package(&dotted(&path[..path.len().saturating_sub(1)]))
}

pub(super) fn import(file: &File, import: &tree::Import, path: &[Ident]) -> Option<Diagnostic> {
    if let Some(refusal) = foreign::qualified(&dotted(path), import.path.span()) {
        return Some(refusal);
    }
    let is_package = import.kind == ImportKind::AllTypes;
    if is_in_jdk(path) || (is_package && is_jdk_package(&dotted(path))) {
        return None;
    }
    Some(match path {
        [.., _] if !is_package && path.len() > 1 => qualified_class(file, path),
        _ => package(&dotted(path), import.path.span()),
    })
}

fn package(name: &str, span: Span) -> Diagnostic {
    let diagnostic = Diagnostic::error(span, format!("there is no package `{name}`")).hint(
        "jmem has its own part of the JDK and the files that you give it, and no other library",
    );
    suggest(diagnostic, name, files::packages())
}

fn qualified_class(file: &File, path: &[Ident]) -> Diagnostic {
    let span = path[0].span.to(path[path.len() - 1].span);
    if let Some(refusal) = foreign::qualified(&dotted(path), span) {
        return refusal;
    }
    if let Some(class) = jdk_class(path)
        .filter(|_| is_in_jdk(path) || file.class_at(&path[..path.len() - 1]).is_none())
    {
        return not_in_library(span, &if is_in_jdk(path) { dotted(path) } else { class });
    }
    let (before, last) = (dotted(&path[..path.len() - 1]), &path[path.len() - 1]);
    if may_be_unlisted_package(&before) {
        return not_in_library(span, &dotted(path));
    }
    if !file.has_package(&before)
        && !is_jdk_package(&before)
        && file.class_at(&path[..path.len() - 1]).is_none()
    {
        return package(&before, span);
    }
    let diagnostic =
        Diagnostic::error(last.span, format!("`{before}` has no class `{}`", last.name));
    match library_class_named(&last.name) {
        Some(class) => diagnostic.hint(format!("did you mean `{class}`?")),
        None => suggest(diagnostic, &last.name, class_names_in(file, &before)),
    }
}

fn library_class_named(name: &str) -> Option<String> {
    let public = files::class_names().filter(|class| class.starts_with("java/"));
    public.map(with_dots).find(|class| class.rsplit('.').next() == Some(name))
}

fn class_names_in(file: &File, package: &str) -> Vec<Name> {
    let folder = format!("{}/", package.replace('.', "/"));
    let of_library = files::class_names().filter_map(|class| class.strip_prefix(&folder));
    let mut names: Vec<Name> =
        of_library.filter(|name| !name.contains('/')).map(Name::from).collect();
    let own =
        file.world.classes().into_iter().filter(|it| *it.package == *package && it.outer.is_none());
    names.extend(own.map(|class| class.name.clone()));
    names
}

/// The packages whose classes a file can name simply.
fn visible_packages(file: &File) -> Vec<String> {
    let on_demand = file.imports.iter().filter(|import| import.kind == ImportKind::AllTypes);
    let implied = file
        .implied_packages()
        .map(String::from)
        .chain(["java.lang".into(), file.package.to_string()]);
    on_demand.map(|import| import.path.join(".")).chain(implied).collect()
}

pub fn class(scope: &Scope, path: &[Ident]) -> Option<Diagnostic> {
    match path {
        _ if !is_worth_explaining(scope) => {
            Some(Diagnostic::error(path[0].span, format!("cannot find `{}`", dotted(path))))
        }
        [name, ..] if path.len() == 1 || name.name.starts_with(char::is_uppercase) => {
            let diagnostic =
                Diagnostic::error(name.span, format!("cannot find the class `{}`", name.name));
            explain_class(scope, name, suggest(diagnostic, &name.name, visible_class_names(scope)))
        }
        _ => Some(qualified_class(scope.file(), path)),
    }
}

/// Improves on `plain` if the simple name is that of a class which isn't imported or isn't in the
/// library. Gives nothing if the name's import has been reported.
pub fn explain_class(scope: &Scope, name: &Ident, plain: Diagnostic) -> Option<Diagnostic> {
    let file = scope.file();
    if let Some(import) = file.single_imports(&name.name).next() {
        let path = &import.path.0;
        if foreign::qualified(&dotted(path), name.span).is_some() {
            return None;
        }
        let is_real = is_in_jdk(path)
            || (import.kind == ImportKind::Static && is_in_jdk(&path[..path.len() - 1]));
        let lacks_member = || {
            file.class_at(&path[..path.len() - 1]).is_some_and(|it| is_jdk_member(&it, &name.name))
        };
        return (is_real || lacks_member()).then(|| not_in_library(name.span, &dotted(path)));
    }
    let own = file.world.classes().into_iter().find(|class| class.name == name.name);
    if let Some(class) = own.filter(|class| !class.is_library) {
        let qualified = with_dots(&class.internal_name);
        return Some(match class.nesting {
            Nesting::TopLevel => plain.hint(format!("add `import {qualified};`")),
            Nesting::Member => plain.hint(format!("write `{qualified}`")),
            _ => plain.related(
                class.span,
                "this one is visible only after its declaration, in its block",
            ),
        });
    }
    if let Some(class) = library_class_named(&name.name)
        .filter(|it| file.world.find(&it.replace('.', "/")).is_some())
    {
        return Some(plain.hint(format!("add `import {class};`")));
    }
    if let Some(refusal) =
        foreign::simple(&name.name, name.span).filter(|_| !has_suggestion(&plain))
    {
        return Some(refusal);
    }
    let suffix = format!("/{}", name.name);
    let real: Vec<_> = files::jdk_classes()
        .filter(|it| it.0.ends_with(&suffix))
        .map(|it| with_dots(it.0))
        .collect();
    let packages = visible_packages(file);
    let imported = real
        .iter()
        .find(|class| packages.iter().any(|it| **class == format!("{it}.{}", name.name)));
    let unlisted = packages.iter().find(|package| may_be_unlisted_package(package));
    Some(match (imported, real.first(), unlisted) {
        (Some(class), ..) => not_in_library(name.span, class),
        _ if has_suggestion(&plain) => plain,
        (_, Some(class), _) => {
            plain.hint(format!("Java has `{class}`, which is not in jmem's library"))
        }
        (.., Some(package)) => {
            plain.hint(format!("the package `{package}` is not in jmem's library")).gap()
        }
        _ => plain,
    })
}

pub fn visible_class_names(scope: &Scope) -> Vec<Name> {
    let file = scope.file();
    let mut names: Vec<Name> =
        file.imports.iter().map(|import| import.path.last().name.clone()).collect();
    for (entry, _) in scope.frames() {
        match entry {
            Entry::LocalClass(class) => names.push(class.name.clone()),
            Entry::Class(class) => {
                names.extend(member_names(&class.ancestors(), &[SlotKind::Class]))
            }
            _ => {}
        }
    }
    names.extend(visible_packages(file).iter().flat_map(|package| class_names_in(file, package)));
    names
}

/// The names of these kinds of member in the classes, without what the library keeps to itself.
pub fn member_names(classes: &[Class], kinds: &[SlotKind]) -> Vec<Name> {
    let mut names = Vec::new();
    for class in classes {
        let is_hidden = |flags: tree::Flags| {
            class.is_library
                && !class.is_interface()
                && !flags.intersects(tree::Flags::PUBLIC | tree::Flags::PROTECTED)
        };
        let definition = class.definition();
        let slots = definition.slots.iter().filter(|slot| kinds.contains(&slot.kind));
        let slots =
            slots.filter(|slot| slot.kind == SlotKind::EnumConstant || !is_hidden(slot.flags));
        names.extend(slots.map(|slot| slot.name.clone()));
    }
    names
}

/// Whether the real JDK's version of this library class has a public or protected member so named.
pub fn is_jdk_member(class: &Class, name: &str) -> bool {
    let nested = format!("{}${name}", class.internal_name);
    class.is_library
        && files::jdk_classes().any(|(real, members)| {
            real == nested
                || (*real == *class.internal_name && members.split(' ').any(|it| it == name))
        })
}

/// The diagnostic for a member that one of the classes has only in a real JDK.
pub fn jdk_member(classes: &[Class], name: &Ident) -> Option<Diagnostic> {
    let is_here = member_names(classes, &[SlotKind::Field, SlotKind::Method]).contains(&name.name);
    let class = classes.iter().find(|class| !is_here && is_jdk_member(class, &name.name))?;
    Some(not_in_library(name.span, &format!("{class}.{}", name.name)))
}

pub fn member_class(scope: &Scope, outer: &Type, name: &Ident) -> Option<Diagnostic> {
    if outer.is_error() || outer.class().is_some_and(Class::has_broken_ancestor) {
        return None;
    }
    let classes = outer.class().map(Class::ancestors).unwrap_or_default();
    let diagnostic =
        Diagnostic::error(name.span, format!("`{outer}` has no member class `{}`", name.name));
    if !is_worth_explaining(scope) {
        return Some(diagnostic);
    }
    jdk_member(&classes, name).or_else(|| {
        Some(suggest(diagnostic, &name.name, member_names(&classes, &[SlotKind::Class])))
    })
}

pub(super) fn static_import(file: &File, class: &Class, name: &Ident) -> Option<Diagnostic> {
    let (ty, classes) = (class.raw_type(), class.ancestors());
    let exists = file.world.methods_of(&ty, &name.name).iter().any(|method| method.is_static())
        || file.world.fields_of(&ty, &name.name).iter().any(|field| field.is_static())
        || class.find_member_class(&name.name).is_some()
        || is_jdk_member(class, &name.name);
    let diagnostic =
        Diagnostic::error(name.span, format!("`{class}` has no static member `{}`", name.name));
    let kinds = [SlotKind::Field, SlotKind::EnumConstant, SlotKind::Method];
    (!exists).then(|| suggest(diagnostic, &name.name, member_names(&classes, &kinds)))
}

/// How far a declaration with these modifiers can be seen, to follow "is".
pub fn visibility(flags: Flags, owner: &Class) -> String {
    if flags.contains(Flags::PRIVATE) {
        format!("private to `{owner}`")
    } else if flags.contains(Flags::PROTECTED) {
        format!("protected in `{owner}`")
    } else if owner.package.is_empty() {
        "not public".into()
    } else {
        format!("visible only in the package `{}`", owner.package)
    }
}

pub(super) fn hidden_class(class: &Class, span: Span) -> Diagnostic {
    let visibility = visibility(class.flags, class.outer.as_ref().unwrap_or(class));
    Diagnostic::error(span, format!("the class `{class}` is {visibility}"))
        .hint("make it `public`, or use it only where it is visible")
        .related(class.span, "declared here")
}
