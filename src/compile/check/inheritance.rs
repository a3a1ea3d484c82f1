//! The rules for what a class may extend and implement.

use crate::compile::declare::Definition;
use crate::compile::symbols::{Class, ClassKind, Flags, Nesting};
use crate::compile::types::Type;
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::tree;

pub fn check(definition: &Definition, header: &tree::Class) {
    let (class, scope) = (&definition.class, &definition.header_scope);
    let supertypes = class.supertypes();
    class.type_params();
    let bounds = header.type_parameters.iter().flat_map(|param| &param.bounds);
    bounds.for_each(|bound| drop(scope.resolve(bound)));
    let written: Vec<_> = header
        .superclass
        .iter()
        .chain(&header.interfaces)
        .map(|it| (scope.resolve(it), it.span))
        .collect();
    for ty in supertypes.superclass.iter().chain(&supertypes.interfaces) {
        let span = written
            .iter()
            .find(|(it, _)| it.class() == ty.class())
            .map_or(class.span, |(_, span)| *span);
        if let Some(fault) = ty.class().and_then(|base| supertype_fault(class, base, span)) {
            scope.report(fault);
        }
    }
    let faults =
        [sealing_fault(class, header), throwable_fault(class, header), argument_conflict(class)];
    faults.into_iter().flatten().for_each(|fault| scope.report(fault));
}

fn supertype_fault(class: &Class, base: &Class, span: Span) -> Option<Diagnostic> {
    let is_constant_body =
        class.nesting == Nesting::Anonymous && class.flags.contains(Flags::FINAL);
    let (message, hint) = match base.kind {
        ClassKind::Enum if !is_constant_body => (
            format!("`{base}` is an enum, so it cannot be extended"),
            "keep one in a field instead",
        ),
        ClassKind::Record => (
            format!("`{base}` is a record, so it cannot be extended"),
            "keep one in a field instead",
        ),
        _ if base.flags.contains(Flags::FINAL) => {
            (format!("`{base}` is final, so it cannot be extended"), "keep one in a field instead")
        }
        _ if class.kind == ClassKind::Class
            && (base.is("java/lang/Enum") || base.is("java/lang/Record")) =>
        {
            (format!("a class cannot extend `{base}` itself"), "declare it with `enum` or `record`")
        }
        _ if !base.flags.contains(Flags::SEALED) => return None,
        _ if matches!(class.nesting, Nesting::Local | Nesting::Anonymous) => (
            format!("`{base}` is sealed, so no local or anonymous class can extend it"),
            "declare the class outside the method",
        ),
        _ if !base.permitted().contains(class) => (
            format!("`{base}` is sealed, and does not permit `{class}`"),
            "add it to the `permits` clause",
        ),
        _ if class.kind == ClassKind::Enum
            || class.flags.intersects(Flags::FINAL | Flags::SEALED | Flags::NON_SEALED) =>
        {
            return None;
        }
        _ => {
            let message = format!(
                "`{class}` extends the sealed `{base}`, so it must say who may extend it in turn"
            );
            return Some(
                Diagnostic::error(class.span, message)
                    .hint("mark it `final`, `sealed` or `non-sealed`"),
            );
        }
    };
    Some(Diagnostic::error(span, message).related(base.span, "declared here").hint(hint))
}

fn sealing_fault(class: &Class, header: &tree::Class) -> Option<Diagnostic> {
    let (permitted, is_sealed) = (class.permitted(), class.flags.contains(Flags::SEALED));
    if let Some(first) = header.permits.first().filter(|_| !is_sealed) {
        return Some(
            Diagnostic::error(first.span, "only a sealed class has a `permits` clause")
                .hint(format!("mark `{class}` as `sealed`")),
        );
    }
    if is_sealed && permitted.is_empty() && header.permits.is_empty() {
        return Some(
            Diagnostic::error(class.span, format!("`{class}` is sealed, but has no subclasses"))
                .hint("add one, or make it `final`"),
        );
    }
    let has_sealed_base =
        class.direct_supertypes().iter().any(|it| it.flags.contains(Flags::SEALED));
    if class.flags.contains(Flags::NON_SEALED) && !has_sealed_base && !class.has_broken_ancestor() {
        return Some(
            Diagnostic::error(
                class.span,
                format!("`{class}` is `non-sealed`, but extends nothing sealed"),
            )
            .hint("remove `non-sealed`"),
        );
    }
    let mut listed =
        permitted.iter().zip(&header.permits).filter(|_| permitted.len() == header.permits.len());
    let (stranger, written) = listed
        .find(|(it, _)| !it.direct_supertypes().contains(class) && !it.has_broken_ancestor())?;
    Some(
        Diagnostic::error(
            written.span,
            format!("`{stranger}` is permitted, but does not extend `{class}`"),
        )
        .hint("make it a direct subclass, or remove it from `permits`")
        .related(stranger.span, "declared here"),
    )
}

fn throwable_fault(class: &Class, header: &tree::Class) -> Option<Diagnostic> {
    let span = header.superclass.as_ref()?.span;
    (!class.type_params().is_empty() && class.inherits("java/lang/Throwable")).then(|| {
        Diagnostic::error(span, "a generic class cannot be an exception")
            .hint("`catch` could not tell its type arguments, which are erased")
    })
}

/// One interface, inherited along two paths with different type arguments.
fn argument_conflict(class: &Class) -> Option<Diagnostic> {
    let supertypes = class.supertypes();
    let direct: Vec<_> = supertypes.superclass.iter().chain(&supertypes.interfaces).collect();
    let generic = supertypes.interfaces.iter().filter_map(Type::class).flat_map(Class::ancestors);
    generic.filter(|it| !it.type_params().is_empty()).find_map(|interface| {
        let mut views =
            direct.iter().filter_map(|it| it.as_super(&interface)).filter(|it| !it.has_errors());
        let first = views.next()?;
        let second = views.find(|view| *view != first)?;
        Some(
            Diagnostic::error(
                class.span,
                format!("`{class}` cannot be both a `{first}` and a `{second}`"),
            )
            .hint("type arguments are erased, so the two would share their methods"),
        )
    })
}
