//! The rules for overriding, hiding and implementing methods.

use super::declarations::erased_params;
use crate::compile::declare::{SlotKind, missing};
use crate::compile::symbols::{Class, ClassKind, Flags, Method, Nesting};
use crate::compile::types::{Solver, Type};
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::tree::Ident;

const MOST_LISTED: usize = 5;

/// Ranks access from private to public.
pub fn openness(flags: Flags) -> usize {
    let ranks = [(Flags::PRIVATE, 0), (Flags::PROTECTED, 2), (Flags::PUBLIC, 3)];
    ranks.into_iter().find(|(flag, _)| flags.contains(*flag)).map_or(1, |(_, rank)| rank)
}

/// The methods of this name that the class's supertypes pass on to it.
fn inherited(class: &Class, name: &str) -> Vec<Method> {
    let mut methods: Vec<_> =
        class.ancestors()[1..].iter().flat_map(|it| it.methods_named(name).to_vec()).collect();
    methods.retain(|it| {
        class.inherits_member(&it.owner, it.flags)
            && !(it.owner.is_interface() && it.is_static())
            && !(class.is_interface() && it.flags.contains(Flags::PROTECTED))
    });
    methods
}

/// Checks a declared method against those that it overrides or hides. True if it overrides any.
pub fn check_declared(method: &Method) -> bool {
    let (class, site) = (&method.owner, method.owner.this_type());
    if method.is_constructor() || method.params.iter().any(Type::has_errors) {
        return !method.is_constructor();
    }
    let (same, others): (Vec<_>, Vec<_>) = inherited(class, &method.name)
        .into_iter()
        .partition(|it| method.has_subsignature_of(it, &site));
    let clashes = |other: &&Method| erased_params(other) == erased_params(method);
    let clash = others.iter().find(clashes).map(|other| {
        Diagnostic::error(
            method.span,
            format!(
                "`{method}` does not override `{}.{other}`, but is the same once types are erased",
                other.owner
            ),
        )
        .related(other.span, "declared here")
        .hint(format!("to override it, take `({})`", Type::join(&other.params_in(&site), ", ")))
    });
    if let Some(fault) =
        same.iter().find_map(|other| override_fault(method, other, class, method.span)).or(clash)
    {
        class.definition().scope.report(fault);
        return true;
    }
    !same.is_empty() && !method.is_static()
}

fn override_fault(
    method: &Method,
    other: &Method,
    class: &Class,
    span: Span,
) -> Option<Diagnostic> {
    let world = class.definition().scope.world().clone();
    let (mut solver, site) = (Solver::new(world), class.this_type());
    let renamed: Vec<_> = method.type_params.iter().cloned().map(Type::Variable).collect();
    let seen_here = |of: &Method, ty: &Type| {
        let ty = site.as_super(&of.owner).map_or(ty.clone(), |owner| owner.instantiate(ty));
        if renamed.len() == of.type_params.len() {
            ty.substitute(&of.type_params, &renamed)
        } else {
            ty.erasure()
        }
    };
    let (mine, theirs) = (seen_here(method, &method.result), seen_here(other, &other.result));
    let returns_right = mine == theirs
        || mine.has_errors()
        || theirs.has_errors()
        || (mine.is_reference() && solver.is_subtype_unchecked(&mine, &theirs));
    let allowed: Vec<_> = other.thrown.iter().map(|it| seen_here(other, it)).collect();
    let mut thrown = method.thrown.iter().map(|it| seen_here(method, it));
    let (why, hint) = if method.is_static() != other.is_static() {
        (
            format!("only {} is static", if method.is_static() { "this one" } else { "that one" }),
            "make both static, or neither".to_owned(),
        )
    } else if other.flags.contains(Flags::FINAL) {
        ("that method is final".into(), "give this one another name".into())
    } else if method.flags.contains(Flags::DEFAULT) && other.owner.is("java/lang/Object") {
        (
            "a class's own method always wins over a default one".into(),
            "override it in the implementing classes".into(),
        )
    } else if openness(method.flags) < openness(other.flags) {
        let word = ["private", "package-private", "protected", "public"][openness(other.flags)];
        (format!("it is less accessible than that {word} method"), format!("make it {word}"))
    } else if !returns_right {
        (format!("it returns `{mine}`, not `{theirs}`"), format!("make it return `{theirs}`"))
    } else {
        let extra = thrown.find(|it| {
            it.is_checked_exception()
                && !allowed.iter().any(|allowed| solver.is_subtype(it, allowed))
        })?;
        (
            format!("it throws `{extra}`, which that method does not"),
            "catch the exception inside the method".into(),
        )
    };
    let name = if method.owner == *class {
        method.to_string()
    } else {
        format!("{}.{method}", method.owner)
    };
    let message = format!("`{name}` cannot override `{}.{other}`: {why}", other.owner);
    Some(Diagnostic::error(span, message).related(other.span, "declared here").hint(hint))
}

pub fn report_idle_override(method: &Method, annotation: Span) {
    let (class, ancestors) = (&method.owner, method.owner.ancestors());
    if class.has_broken_ancestor() {
        return;
    }
    let name = Ident { name: method.name.clone(), span: annotation };
    let plain = Diagnostic::error(
        annotation,
        format!("`{method}` is marked `@Override`, but overrides nothing"),
    );
    let diagnostic = match inherited(class, &method.name).first() {
        _ if method.is_static() => {
            plain.hint("a static method hides another, and never overrides it")
        }
        Some(other) => {
            plain.hint(format!("its parameters differ from those of `{}.{other}`", other.owner))
        }
        None if !missing::is_worth_explaining(&class.definition().scope) => plain,
        None => missing::jdk_member(&ancestors, &name).unwrap_or_else(|| {
            missing::suggest(
                plain,
                &method.name,
                missing::member_names(&ancestors[1..], &[SlotKind::Method]),
            )
        }),
    };
    class.definition().scope.report(diagnostic);
}

/// Checks what a class inherits and doesn't override.
pub fn check_inherited(class: &Class) {
    if !class.has_broken_ancestor()
        && let Some(fault) = unimplemented(class).or_else(|| interface_fault(class))
    {
        class.definition().scope.report(fault);
    }
}

fn unimplemented(class: &Class) -> Option<Diagnostic> {
    let definition = class.definition();
    let has_bodies = class.kind == ClassKind::Enum && !class.flags.contains(Flags::FINAL);
    if class.flags.contains(Flags::ABSTRACT)
        || (has_bodies
            && definition.slots.iter().all(|it| it.kind != SlotKind::EnumConstant || it.has_body))
    {
        return None;
    }
    let mut methods = definition.scope.world().abstract_methods(class);
    methods.retain(|it| {
        !class.methods_named(&it.name).iter().any(|own| own.params.iter().any(Type::has_errors))
    });
    let first = methods.first()?;
    if first.owner == *class {
        let message =
            format!("`{class}` has the abstract method `{first}`, but is not abstract itself");
        return Some(
            Diagnostic::error(class.span, message)
                .related(first.span, "declared here")
                .hint("mark the class `abstract`, or give the method a body"),
        );
    }
    let site = class.this_type();
    let describe =
        |it: &Method| format!("`{}({})`", it.name, Type::join(&it.params_in(&site), ", "));
    let mut listed: Vec<_> = methods.iter().take(MOST_LISTED).map(describe).collect();
    listed.extend((methods.len() > MOST_LISTED).then(|| "more".to_owned()));
    let subject = if class.nesting == Nesting::Anonymous {
        "this anonymous class".into()
    } else {
        format!("`{class}`")
    };
    let diagnostic = Diagnostic::error(
        class.span,
        format!("{subject} does not implement `{}.{first}`", first.owner),
    );
    Some(
        diagnostic
            .related(first.span, "declared here")
            .hint(format!("write {}", listed.join(" and "))),
    )
}

/// Checks the methods that meet an interface's only in this class.
fn interface_fault(class: &Class) -> Option<Diagnostic> {
    let (interfaces, site) = (class.interfaces(), class.this_type());
    if interfaces.is_empty()
        || (interfaces.len() == 1 && class.superclass().is_some_and(|it| it.is("java/lang/Object")))
    {
        return None;
    }
    // Among the library's own types no methods conflict, so only the program's names are looked at.
    let own: Vec<_> = class
        .ancestors()
        .into_iter()
        .skip(1)
        .filter(|it| it.is_library == class.is_library)
        .collect();
    missing::member_names(&own, &[SlotKind::Method]).iter().find_map(|name| {
        let mut methods = inherited(class, name);
        methods.retain(|it| {
            !class.methods_named(name).iter().any(|own| own.has_subsignature_of(it, &site))
        });
        let is_overridden = |it: &Method| {
            methods.iter().any(|other| {
                other.owner != it.owner
                    && other.owner.is_subclass_of(&it.owner)
                    && other.has_subsignature_of(it, &site)
            })
        };
        let live: Vec<_> = methods.iter().filter(|it| !is_overridden(it)).collect();
        live.iter().enumerate().find_map(|(index, first)| {
            let mut rivals = live[index + 1..]
                .iter()
                .filter(|it| it.owner.is_interface() && it.is_equivalent_to(first, &site));
            let has_class_method =
                live.iter().any(|it| !it.owner.is_interface() && it.is_equivalent_to(first, &site));
            rivals.find_map(|second| match first.owner.is_interface() {
                false if first.is_abstract() || class.is_interface() => None,
                false => override_fault(first, second, class, class.span),
                true if has_class_method || (first.is_abstract() && second.is_abstract()) => None,
                true => Some(
                    Diagnostic::error(
                        class.span,
                        format!(
                            "`{class}` inherits `{first}` from both `{}` and `{}`",
                            first.owner, second.owner
                        ),
                    )
                    .hint(format!(
                        "override it, and choose with `{}.super.{name}(…)`",
                        first.owner
                    )),
                ),
            })
        })
    })
}
