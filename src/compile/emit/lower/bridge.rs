//! Bridge methods, which keep overriding at work after erasure.

use indexmap::IndexSet;

use super::{header, load, ops};
use crate::compile::emit::fragment::{Fragment, join};
use crate::compile::emit::generate::MethodDraft;
use crate::compile::symbols::{Class, Flags, Method};
use crate::program::{Access, Invoke, Name, Op};

pub fn all_bridges(class: &Class) -> Vec<MethodDraft> {
    let mut names: IndexSet<_> = overridable_names(class).collect();
    // An inherited method may implement an interface that only this class names.
    if class.superclass().is_some_and(|it| !it.is(ops::OBJECT)) {
        for interface in class.interfaces().iter().flat_map(Class::ancestors) {
            names.extend(interface.abstract_method_names());
        }
    }
    for superclass in hidden_superclasses(class) {
        names.extend(overridable_names(&superclass));
    }
    let ancestors = class.ancestors();
    let mut all: Vec<_> = names.iter().rev().flat_map(|name| needed(&ancestors, name)).collect();
    all.sort_by_key(|(bridged, _)| ancestors.iter().position(|it| *it == bridged.owner));
    all.iter().map(|(bridged, target)| bridge(class, bridged, target)).collect()
}

pub fn bridges(class: &Class, name: &str) -> Vec<MethodDraft> {
    let mut lineage = std::iter::successors(Some(class.clone()), Class::superclass);
    if lineage.all(|it| it.methods_named(name).is_empty()) {
        return Vec::new();
    }
    let needed = needed(&class.ancestors(), name);
    needed.iter().map(|(bridged, target)| bridge(class, bridged, target)).collect()
}

fn is_overridable(method: &Method) -> bool {
    !(method.is_static() || method.is_private() || method.is_constructor())
}

fn overridable_names(class: &Class) -> impl Iterator<Item = Name> + use<> {
    class.methods().into_iter().filter(is_overridable).map(|method| method.name.clone())
}

/// A public class repeats the public methods of these, so that reflection can call them.
fn hidden_superclasses(class: &Class) -> impl Iterator<Item = Class> {
    let is_public = |class: &Class| class.flags.contains(Flags::PUBLIC);
    let first = class.superclass().filter(|_| is_public(class));
    std::iter::successors(first, Class::superclass)
        .take_while(move |it| !is_public(it) && !it.is_library)
}

/// Each inherited method whose descriptor the first of `ancestors` must add, and its overrider.
fn needed(ancestors: &[Class], name: &str) -> Vec<(Method, Method)> {
    let mut needed: Vec<(Method, Method)> = Vec::new();
    let [class, inherited @ ..] = ancestors else { return needed };
    for ancestor in inherited.iter().filter(|it| !(class.is_interface() && it.is(ops::OBJECT))) {
        for method in ancestor.methods_named(name).iter() {
            if let Some(target) = target_of(class, method)
                && needed.iter().all(|(other, _)| other.descriptor() != method.descriptor())
            {
                needed.push((method.clone(), target));
            }
        }
    }
    needed
}

fn target_of(class: &Class, method: &Method) -> Option<Method> {
    if !is_overridable(method) {
        return None;
    }
    let Some(target) = class.overrider_of(method) else {
        let is_repeated = method.flags & (Flags::PUBLIC | Flags::ABSTRACT | Flags::FINAL)
            == Flags::PUBLIC
            && hidden_superclasses(class).any(|it| it == method.owner);
        return is_repeated.then(|| method.clone());
    };
    let is_inherited = target.owner != *class
        && class.superclass().is_some_and(|it| it.is_subclass_of(&method.owner));
    (!is_inherited && target.descriptor() != method.descriptor()).then_some(target)
}

fn bridge(class: &Class, bridged: &Method, target: &Method) -> MethodDraft {
    let visibility = target.flags & (Flags::PUBLIC | Flags::PROTECTED);
    let mut draft = header::synthetic_method(target.name.clone(), bridged.descriptor(), class.span)
        .with_access(Access::BRIDGE | Access::from_bits_truncate(visibility.bits()));
    draft.method.throws = bridged.thrown.iter().map(ops::class_name).collect();
    let parameters = draft.plain_parameters();
    let casts = bridged.params.iter().zip(&target.params).map(|(from, to)| ops::cast(from, to));
    let arguments = parameters[1..].iter().zip(casts).map(|(it, cast)| join![load(it), cast]);
    let callee = |class: &Class| ops::method(class, target.name.clone(), target.descriptor());
    let call = match class.superclass().filter(|_| target.owner != *class) {
        Some(superclass) => Op::Invoke(Invoke::Special, callee(&superclass)),
        None => ops::dispatch(callee(class)),
    };
    let result = ops::cast(&target.result, &bridged.result);
    let arguments: Fragment = arguments.collect();
    let body = join![load(&parameters[0]), arguments, call, result, draft.return_op()];
    draft.with_code(parameters, body)
}
