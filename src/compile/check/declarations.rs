//! The rules for a class's declaration and for those of its members, apart from their code.

use rustc_hash::FxHashMap;

use super::{inheritance, overriding};
use crate::compile::declare::{Declaration, Definition, Scope, Slot, SlotKind};
use crate::compile::symbols::{Class, ClassKind, Flags, Method, Nesting};
use crate::compile::types::Type;
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::tree::{self, Dialect, Flags as Written, MethodKind, Modifiers};

const ACCESS: Written = Written::PUBLIC.union(Written::PROTECTED).union(Written::PRIVATE);

/// Pairs of modifiers that exclude each other. The first of each is a single one.
const CONFLICTS: [(Written, Written); 7] = [
    (Written::PUBLIC, Written::PROTECTED.union(Written::PRIVATE)),
    (Written::PROTECTED, Written::PRIVATE),
    (
        Written::FINAL,
        Written::ABSTRACT
            .union(Written::VOLATILE)
            .union(Written::SEALED)
            .union(Written::NON_SEALED),
    ),
    (Written::SEALED, Written::NON_SEALED),
    (Written::DEFAULT, Written::ABSTRACT.union(Written::STATIC).union(Written::PRIVATE)),
    (Written::ABSTRACT, Written::NATIVE.union(Written::SYNCHRONIZED)),
    (Written::NATIVE, Written::STRICTFP),
];

/// Checks a class and its member classes. This resolves every signature in them.
pub fn check_declarations(class: &Class) {
    let definition = class.definition();
    check_header(&definition, &definition.header);
    inheritance::check(&definition, &definition.header);
    for slot in &definition.slots {
        definition.field_in(slot);
        match (slot.declaration(), definition.method_in(slot)) {
            (Declaration::Method(syntax), Some(method)) => {
                check_method(&definition, &syntax, &method)
            }
            (Declaration::Field(fields, _), _) => check_field(&definition, &fields.modifiers, slot),
            _ => definition.class_in(slot).iter().for_each(check_declarations),
        }
    }
    check_duplicates(&definition);
    overriding::check_inherited(class);
}

fn allow_modifiers(scope: &Scope, modifiers: &Modifiers, allowed: Written, span: Span, what: &str) {
    let written = modifiers.flags;
    if !allowed.contains(written) {
        let words = (written - allowed).keywords();
        return scope.report(
            Diagnostic::error(span, format!("{what} cannot be `{words}`"))
                .hint(format!("remove `{words}`")),
        );
    }
    if let Some((first, others)) = CONFLICTS
        .iter()
        .find(|(first, others)| written.contains(*first) && written.intersects(*others))
    {
        let message = format!(
            "nothing can be both `{}` and `{}`",
            first.keywords(),
            (written & *others).keywords()
        );
        scope.report(Diagnostic::error(span, message).hint("remove one of them"));
    }
}

fn check_header(definition: &Definition, header: &tree::Class) {
    let (class, scope) = (&definition.class, &definition.scope);
    let (by_place, place) = match class.nesting {
        Nesting::TopLevel => (Written::PUBLIC, "top-level"),
        Nesting::Member if class.outer.as_ref().is_some_and(Class::is_interface) => {
            (Written::PUBLIC | Written::STATIC, "member")
        }
        Nesting::Member => (ACCESS | Written::STATIC, "member"),
        Nesting::Local | Nesting::Anonymous => (Written::empty(), "local"),
    };
    let sealing = if class.nesting == Nesting::Local {
        Written::empty()
    } else {
        Written::SEALED | Written::NON_SEALED
    };
    let (by_kind, kind) = match class.kind {
        ClassKind::Class => (Written::ABSTRACT | Written::FINAL | sealing, "class"),
        ClassKind::Interface | ClassKind::Annotation => (Written::ABSTRACT | sealing, "interface"),
        ClassKind::Record => (Written::FINAL, "record"),
        ClassKind::Enum => (Written::empty(), "enum"),
    };
    allow_modifiers(
        scope,
        &header.modifiers,
        by_place | by_kind | Written::STRICTFP,
        class.span,
        &format!("a {place} {kind}"),
    );
    if let Some(outer) = class
        .enclosing_classes()
        .skip(1)
        .find(|outer| outer.name == class.name && !class.name.is_empty())
    {
        let message = format!("a class cannot be named `{}` like one around it", class.name);
        scope.report(
            Diagnostic::error(class.span, message)
                .hint("give one of them another name")
                .related(outer.span, "the outer one"),
        );
    }
    if let Some(annotation) = header.modifiers.annotation("FunctionalInterface")
        && scope.world().functional_method(class).is_none()
    {
        let diagnostic =
            Diagnostic::error(annotation.span, format!("`{class}` is not a functional interface"));
        scope.report(diagnostic.hint("that is an interface with exactly one abstract method"));
    }
}

fn check_field(definition: &Definition, modifiers: &Modifiers, slot: &Slot) {
    let (scope, constant) = (&definition.scope, Written::PUBLIC | Written::STATIC | Written::FINAL);
    if !definition.class.is_interface() {
        let allowed = constant | ACCESS | Written::TRANSIENT | Written::VOLATILE;
        return allow_modifiers(scope, modifiers, allowed, slot.span, "a field");
    }
    allow_modifiers(scope, modifiers, constant, slot.span, "a field of an interface");
}

fn check_method(definition: &Definition, syntax: &tree::Method, method: &Method) {
    let (class, scope) = (&definition.class, &definition.scope);
    let common = Written::PUBLIC
        | Written::PRIVATE
        | Written::ABSTRACT
        | Written::STATIC
        | Written::STRICTFP;
    let (allowed, what) = match class.kind {
        ClassKind::Enum if method.is_constructor() => (Written::PRIVATE, "an enum's constructor"),
        _ if method.is_constructor() => (ACCESS, "a constructor"),
        _ if class.is_interface() => (common | Written::DEFAULT, "a method of an interface"),
        _ => (
            common | ACCESS | Written::FINAL | Written::SYNCHRONIZED | Written::NATIVE,
            "a method of a class",
        ),
    };
    let is_abstract = syntax.modifiers.flags.contains(Written::ABSTRACT);
    allow_modifiers(scope, &syntax.modifiers, allowed, method.span, what);
    if is_abstract {
        allow_modifiers(
            scope,
            &syntax.modifiers,
            !(Written::PRIVATE | Written::STATIC),
            method.span,
            "an abstract method",
        );
    }
    if let Some(fault) =
        body_fault(syntax, method, scope.file().dialect).or_else(|| record_fault(syntax, method))
    {
        scope.report(fault);
    }
    let overrides = overriding::check_declared(method);
    let is_accessor = class.kind == ClassKind::Record
        && method.params.is_empty()
        && class.field(&method.name).is_some();
    if let Some(annotation) =
        syntax.modifiers.annotation("Override").filter(|_| !overrides && !is_accessor)
    {
        overriding::report_idle_override(method, annotation.span);
    }
}

fn body_fault(syntax: &tree::Method, method: &Method, dialect: Dialect) -> Option<Diagnostic> {
    let (name, is_native) = (&syntax.name.name, method.flags.contains(Flags::NATIVE));
    let (message, hint) = match syntax.body {
        Some(_) if method.is_abstract() && method.owner.is_interface() => (
            format!(
                "`{name}` is abstract, as an interface's methods are, so it cannot have a body"
            ),
            "mark it `default` or `static`",
        ),
        Some(_) if method.is_abstract() => (
            format!("`{name}` is abstract, so it cannot have a body"),
            "remove `abstract`, or put `;` for the body",
        ),
        Some(_) if is_native && dialect == Dialect::Java => (
            format!("`{name}` is native, so it cannot have a body"),
            "only in a `.jmem` spec may a body stand in for the C code",
        ),
        None if !method.is_abstract() && !is_native => {
            (format!("`{name}` has no body"), "write one in braces, or make the method `abstract`")
        }
        _ => return None,
    };
    Some(Diagnostic::error(method.span, message).hint(hint))
}

fn record_fault(syntax: &tree::Method, method: &Method) -> Option<Diagnostic> {
    let class = Some(&method.owner).filter(|class| class.kind == ClassKind::Record)?;
    let components = class.record_components();
    let is_canonical =
        method.is_constructor() && method.params.iter().eq(components.iter().map(|it| &it.ty));
    let accessed = components.iter().find(|it| it.name == method.name && method.params.is_empty());
    let message = match accessed {
        Some(_) if !method.flags.contains(Flags::PUBLIC) || method.is_static() => {
            format!("`{method}` is a record's accessor, so it must be public and not static")
        }
        Some(field) if method.result != field.ty => {
            format!("`{method}` is a record's accessor, so it must return `{}`", field.ty)
        }
        _ if (accessed.is_some() || is_canonical) && !method.thrown.is_empty() => {
            format!("`{method}` cannot have a `throws` clause in a record")
        }
        _ if !is_canonical => return None,
        _ if overriding::openness(method.flags) < overriding::openness(class.flags) => {
            "a canonical constructor must be as accessible as its record".into()
        }
        _ if syntax.kind == MethodKind::Constructor
            && !method.param_names.iter().eq(components.iter().map(|it| &it.name)) =>
        {
            "a canonical constructor's parameters must be named like the record's components".into()
        }
        _ => return None,
    };
    Some(
        Diagnostic::error(method.span, message)
            .hint("change it, or remove it to get the one that the record implies"),
    )
}

fn check_duplicates(definition: &Definition) {
    let mut seen = FxHashMap::default();
    for method in definition.class.methods().iter().filter(|it| it.implicit.is_some()) {
        seen.insert(("method", method.name.clone(), erased_params(method)), (method.span, None));
    }
    for slot in &definition.slots {
        let method = definition.method_in(slot);
        let noun = match slot.kind {
            SlotKind::Field | SlotKind::EnumConstant => "field",
            SlotKind::Class => "class",
            _ if method.as_ref().is_some_and(|it| {
                it.implicit.is_none() && !it.params.iter().any(Type::has_errors)
            }) =>
            {
                "method"
            }
            _ => continue,
        };
        let key = (noun, slot.name.clone(), method.as_ref().map(erased_params).unwrap_or_default());
        let Some((first, rival)) = seen.insert(key, (slot.span, method.clone())) else { continue };
        let (message, hint) = match (method, rival) {
            (Some(method), Some(rival))
                if !method.is_equivalent_to(&rival, &definition.class.this_type()) =>
            {
                (
                    format!("`{method}` and `{rival}` are the same once their types are erased"),
                    "give them different names",
                )
            }
            (Some(method), _) => (
                format!("`{method}` is declared twice"),
                "overloads must differ in the types of their parameters",
            ),
            (None, _) => (
                format!("the {noun} `{}` is declared twice", slot.name),
                "give one of them another name",
            ),
        };
        definition.scope.report(
            Diagnostic::error(slot.span, message).related(first, "first declared here").hint(hint),
        );
    }
}

pub fn erased_params(method: &Method) -> String {
    method.params.iter().map(Type::descriptor).collect()
}
