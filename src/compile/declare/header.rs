//! A class's type parameters, supertypes and permitted subclasses.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Definition, Scope};
use crate::compile::symbols::{Class, ClassKind, Flags, Nesting, Supertypes};
use crate::compile::types::{Type, TypeVariable};
use crate::diagnostic::Diagnostic;
use crate::syntax::tree;

/// Lookups go through all of a class's ancestors, so there must be a limit to them.
const MOST_ANCESTORS: usize = 250;

impl Definition {
    pub fn type_params(&self) -> Rc<[TypeVariable]> {
        if let Some(known) = self.type_params.get() {
            return known.clone();
        }
        let inherited = self.class.generic_outer().map(Class::type_params).unwrap_or_default();
        // The bounds of the outer class's parameters may have led back here.
        if let Some(known) = self.type_params.get() {
            return known.clone();
        }
        let written = &self.header.type_parameters;
        let own = self.header_scope.type_variables(written);
        let all = self.type_params.get_or_init(|| inherited.iter().chain(&own).cloned().collect());
        self.header_scope.bound_type_variables(&own, written);
        all.clone()
    }

    pub fn supertypes(&self) -> Rc<Supertypes> {
        if let Some(known) = &*self.supertypes.borrow() {
            return known.clone();
        }
        let in_progress = &self.scope.world().headers_in_progress;
        in_progress.set(in_progress.get() + 1);
        self.set_supertypes(self.implied_supertypes());
        let mut supertypes = self.set_supertypes(self.written_supertypes());
        if !self.class.is_library && !self.has_sound_ancestry(&supertypes) {
            self.has_broken_supertype.set(true);
            supertypes = self.set_supertypes(self.implied_supertypes());
        }
        in_progress.set(in_progress.get() - 1);
        supertypes
    }

    /// Also for an anonymous class, whose supertype comes from its `new`.
    pub fn set_supertypes(&self, supertypes: Supertypes) -> Rc<Supertypes> {
        self.supertypes.borrow_mut().insert(Rc::new(supertypes)).clone()
    }

    fn implied_supertypes(&self) -> Supertypes {
        let world = self.scope.world();
        let superclass = match self.class.kind {
            _ if self.class.is("java/lang/Object") => None,
            ClassKind::Enum => Some(world.core_of("java/lang/Enum", self.class.raw_type())),
            ClassKind::Record => Some(world.core("java/lang/Record")),
            _ => Some(world.object()),
        };
        let superclass = superclass.map(|it| if it.is_error() { world.object() } else { it });
        let is_annotation = self.class.kind == ClassKind::Annotation;
        let annotation = is_annotation.then(|| world.core("java/lang/annotation/Annotation"));
        Supertypes { superclass, interfaces: Vec::from_iter(annotation) }
    }

    fn written_supertypes(&self) -> Supertypes {
        let mut supertypes = self.implied_supertypes();
        let header = &self.header;
        if let Some(superclass) =
            header.superclass.as_ref().and_then(|it| self.supertype(it, false))
        {
            supertypes.superclass = Some(superclass);
        }
        for written in &header.interfaces {
            match self.supertype(written, true) {
                Some(ty) if supertypes.interfaces.iter().any(|it| it.class() == ty.class()) => {
                    self.scope.error(
                        written.span,
                        format!("`{}` is listed twice", ty.erasure()),
                        "remove one of them",
                    );
                }
                found => supertypes.interfaces.extend(found),
            }
        }
        supertypes
    }

    fn supertype(&self, written: &tree::Type, wants_interface: bool) -> Option<Type> {
        let ty = self.header_scope.resolve_unchecked(written);
        let fault = |message: String| {
            Diagnostic::error(written.span, message)
                .hint("name a class or an interface here, with types as its arguments")
        };
        let fault = match ty.class() {
            _ if ty.is_error() => None,
            None => Some(fault(format!(
                "`{ty}` is not a class or an interface, so nothing can extend it"
            ))),
            Some(class) if class.is_interface() && !wants_interface => Some(
                fault(format!("a class cannot extend the interface `{class}`"))
                    .hint(format!("write `implements {ty}`")),
            ),
            Some(class) if !class.is_interface() && wants_interface => Some(
                fault(format!("`{class}` is a class, where an interface is needed"))
                    .hint(format!("only a class can build on it, with `extends {ty}`")),
            ),
            Some(_) if ty.has_wildcard_args() => {
                Some(fault("a supertype cannot have a wildcard as a type argument".into()))
            }
            Some(_) => return Some(ty),
        };
        fault.into_iter().for_each(|fault| self.scope.report(fault));
        self.has_broken_supertype.set(true);
        None
    }

    /// Reports a supertype that depends on this class, or on too many.
    fn has_sound_ancestry(&self, supertypes: &Supertypes) -> bool {
        let direct = supertypes.superclass.iter().chain(&supertypes.interfaces);
        direct.filter_map(Type::class).all(|base| {
            let reached = dependencies(base);
            if reached.contains(&self.class) {
                let first = if base.span < self.class.span { base } else { &self.class };
                let message = format!("`{first}` inherits from itself");
                let hint = "remove one `extends` or `implements` to break the circle";
                first.definition().scope.error(first.span, message, hint);
            } else if reached.len() > MOST_ANCESTORS {
                let message = format!("`{}` has more than {MOST_ANCESTORS} supertypes", self.class);
                let hint = "that is jmem's limit; flatten the hierarchy";
                self.scope.report(Diagnostic::error(self.class.span, message).hint(hint).gap());
            }
            !reached.contains(&self.class) && reached.len() <= MOST_ANCESTORS
        })
    }

    pub fn ancestors(&self) -> Rc<[Class]> {
        if let Some(known) = self.ancestors.get() {
            return known.clone();
        }
        let mut all = IndexSet::<_, FxBuildHasher>::default();
        let mut class = Some(self.class.clone());
        while let Some(next) = class.filter(|it| all.insert(it.clone())) {
            class = next.superclass();
        }
        let mut next = 0;
        while let Some(class) = all.get_index(next) {
            all.extend(class.interfaces());
            next += 1;
        }
        let all: Rc<[Class]> = all.into_iter().collect();
        if self.scope.world().headers_in_progress.get() == 0 {
            self.ancestors.get_or_init(|| all.clone());
        }
        all
    }

    pub fn permitted(&self) -> Vec<Class> {
        let find = || match &self.header.permits[..] {
            listed @ [_, ..] => {
                let types = listed.iter().map(|it| self.header_scope.resolve_unchecked(it));
                types.filter_map(|ty| ty.class().cloned()).collect()
            }
            _ if self.class.flags.contains(Flags::SEALED) => {
                self.scope.file().subclasses_of(&self.class)
            }
            _ => Vec::new(),
        };
        self.permitted.get_or_init(find).clone()
    }
}

/// The class, and the program's classes that it extends or is a member of, by any path.
fn dependencies(class: &Class) -> IndexSet<Class, FxBuildHasher> {
    let mut reached = IndexSet::from_iter([class.clone()]);
    let mut next = 0;
    while let Some(class) = reached.get_index(next).cloned() {
        if !class.is_library {
            let outer = class.outer.clone().filter(|_| class.nesting == Nesting::Member);
            reached.extend(class.direct_supertypes().into_iter().chain(outer));
        }
        next += 1;
    }
    reached
}

impl Scope {
    /// Variables for type parameters, as yet without bounds.
    pub(super) fn type_variables(&self, written: &[tree::TypeParameter]) -> Vec<TypeVariable> {
        for (index, param) in written.iter().enumerate() {
            if written[..index].iter().any(|earlier| earlier.name.name == param.name.name) {
                let message = format!("the type parameter `{}` is declared twice", param.name.name);
                self.error(param.name.span, message, "give one of them another name");
            }
        }
        written.iter().map(|param| self.world().variable(param.name.name.clone(), None)).collect()
    }

    pub(super) fn bound_type_variables(
        &self,
        variables: &[TypeVariable],
        written: &[tree::TypeParameter],
    ) {
        for (variable, param) in variables.iter().zip(written) {
            let bounds = param.bounds.iter().enumerate();
            let mut bounds: Vec<_> =
                bounds.filter_map(|(index, it)| self.bound(variable, it, index)).collect();
            match bounds.len() {
                0 => {}
                1 => self.world().set_bound(variable, bounds.remove(0)),
                _ => self.world().set_bound(variable, Type::Intersection(bounds.into())),
            }
        }
    }

    fn bound(&self, variable: &TypeVariable, written: &tree::Type, index: usize) -> Option<Type> {
        let ty = self.resolve_unchecked(written);
        let mut chain = std::iter::successors(Some(ty.clone()), |ty| match ty {
            Type::Variable(next) => Some(next.upper().parts()[0].clone()),
            _ => None,
        });
        let message = match &ty {
            Type::Error => return Some(ty),
            _ if chain.any(|it| it == Type::Variable(variable.clone())) => {
                format!("`{variable}` is bounded by itself")
            }
            Type::Class(it) if index == 0 || it.class.is_interface() => return Some(ty),
            Type::Variable(_) if index == 0 => return Some(ty),
            _ if index == 0 => {
                format!("`{ty}` cannot be a bound, since it is no class or interface")
            }
            _ => format!("only an interface can follow `&`, and `{ty}` is not one"),
        };
        self.error(
            written.span,
            message,
            "a bound is one class or type parameter, followed by any interfaces: `T extends A & I`",
        );
        None
    }
}
