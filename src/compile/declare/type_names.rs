//! What a written type means.

use super::{Entry, Scope, missing};
use crate::compile::symbols::Class;
use crate::compile::types::{Primitive, Solver, Type, TypeVariable, Wildcard};
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::tree::{self, Ident, TypeKind, TypeSegment, WildcardBound};

/// What the names before a dot mean, if they are no variable.
pub enum Qualifier {
    Type(Type),
    /// Names that mean nothing so far, and so may begin a package's name.
    Package(Vec<Ident>),
}

impl Scope {
    /// The type, with its arguments checked against their bounds. Only for use once headers can be
    /// resolved without leading back to the type at hand.
    pub fn resolve(&self, written: &tree::Type) -> Type {
        let ty = self.resolve_unchecked(written);
        if !self.world().is_library() {
            self.check_bounds(&ty, written);
        }
        ty
    }

    pub fn resolve_unchecked(&self, written: &tree::Type) -> Type {
        match &written.kind {
            TypeKind::Void => Type::Void,
            TypeKind::Inferred => Type::Error,
            TypeKind::Primitive(primitive) => Type::Primitive(Primitive::ALL[*primitive as usize]),
            TypeKind::Array(element) => Type::array_of(self.resolve_unchecked(element)),
            TypeKind::Named(segments) => self.resolve_segments(segments),
            TypeKind::Wildcard(WildcardBound::None) => Wildcard::unbounded(),
            TypeKind::Wildcard(WildcardBound::Extends(bound)) => {
                Wildcard::extending(self.type_argument(bound))
            }
            TypeKind::Wildcard(WildcardBound::Super(bound)) => {
                Wildcard::super_of(self.type_argument(bound))
            }
        }
    }

    pub fn type_argument(&self, written: &tree::Type) -> Type {
        let ty = self.resolve_unchecked(written);
        if ty.is_reference() {
            return ty;
        }
        let boxed = self.world().boxed(&ty);
        self.report(
            Diagnostic::error(
                written.span,
                format!("`{ty}` cannot be a type argument, since it is primitive"),
            )
            .hint(format!("use its box, `{boxed}`")),
        );
        Type::Error
    }

    /// A dotted name without type arguments.
    pub fn resolve_path(&self, path: &tree::Path) -> Type {
        let segment = |name: &Ident| TypeSegment { name: name.clone(), arguments: None };
        self.resolve_segments(&path.0.iter().map(segment).collect::<Vec<_>>())
    }

    fn resolve_segments(&self, segments: &[TypeSegment]) -> Type {
        let mut meaning = Qualifier::Package(Vec::new());
        for segment in segments {
            let outer = match &meaning {
                Qualifier::Type(outer) => Some(outer.clone()),
                Qualifier::Package(_) => None,
            };
            meaning = match self.select_type(meaning, &segment.name) {
                Qualifier::Type(ty) => {
                    Qualifier::Type(self.apply_arguments(ty, outer.as_ref(), segment))
                }
                package => package,
            };
        }
        match meaning {
            Qualifier::Type(ty) => ty,
            Qualifier::Package(path) => {
                self.report_missing(missing::class(self, &path));
                Type::Error
            }
        }
    }

    /// Reports a name that wasn't found, unless a supertype that wasn't found may have it.
    pub fn report_missing(&self, diagnostic: Option<Diagnostic>) {
        if !self.classes().any(|(class, _)| class.has_broken_ancestor()) {
            diagnostic.into_iter().for_each(|it| self.report(it));
        }
    }

    /// What `qualifier.name` means, as a raw type or a package. An empty package qualifies nothing.
    pub fn select_type(&self, qualifier: Qualifier, name: &Ident) -> Qualifier {
        let class = match qualifier {
            Qualifier::Package(path) if path.is_empty() => {
                return self
                    .find_type(name)
                    .map_or_else(|| Qualifier::Package(vec![name.clone()]), Qualifier::Type);
            }
            Qualifier::Package(mut path) => {
                let package: Vec<_> = path.iter().map(|part| &*part.name).collect();
                let Some(class) = self.world().find_in(&package.join("."), &name.name) else {
                    path.push(name.clone());
                    return Qualifier::Package(path);
                };
                class
            }
            Qualifier::Type(outer) => {
                match outer.class().and_then(|it| it.find_member_class(&name.name)) {
                    Some(class) => class,
                    None => {
                        if let Some(fault) = missing::member_class(self, &outer, name) {
                            self.report(fault);
                        }
                        return Qualifier::Type(Type::Error);
                    }
                }
            }
        };
        if !self.can_access_class(&class) {
            self.report(missing::hidden_class(&class, name.span));
        }
        Qualifier::Type(class.raw_type())
    }

    /// The type variable, or the class as a raw type, that a simple name means.
    pub fn find_type(&self, name: &Ident) -> Option<Type> {
        for (entry, reach) in self.frames() {
            let named =
                |params: &[TypeVariable]| params.iter().find(|it| *it.name() == name.name).cloned();
            let variable = match entry {
                Entry::LocalClass(class) if class.name == name.name => {
                    return Some(class.raw_type());
                }
                Entry::Class(class) if named(&class.own_type_params()).is_none() => {
                    match class.find_member_class(&name.name) {
                        Some(member) => return Some(member.raw_type()),
                        None => None,
                    }
                }
                Entry::Header(class) => named(&class.own_type_params()),
                Entry::TypeParams(params) => named(params),
                _ => None,
            };
            match variable {
                Some(_) if reach.is_static => return Some(self.static_type_variable(name)),
                Some(variable) => return Some(Type::Variable(variable)),
                None => {}
            }
        }
        let classes = self.file().classes_named(&name.name);
        if let [first, second, ..] = &classes[..] {
            let (first, second) = (first.binary_name(), second.binary_name());
            self.report(
                Diagnostic::error(
                    name.span,
                    format!("`{}` could mean `{first}` or `{second}`", name.name),
                )
                .hint(format!("import the one you mean by name, as in `import {first};`")),
            );
        }
        classes.first().map(Class::raw_type)
    }

    fn static_type_variable(&self, name: &Ident) -> Type {
        let message = format!("the type parameter `{}` cannot be used in static code", name.name);
        let hint = format!(
            "a static method can declare its own, as in `static <{0}> {0} f({0} x)`",
            name.name
        );
        self.report(
            Diagnostic::error(name.span, message)
                .label("it differs from one instance to the next")
                .hint(hint),
        );
        Type::Error
    }

    /// Gives a raw type its written arguments, after those of the `outer` type if it is inner.
    pub fn apply_arguments(&self, raw: Type, outer: Option<&Type>, segment: &TypeSegment) -> Type {
        let written = segment.arguments.as_deref().unwrap_or_default();
        let Some(class) =
            raw.class().filter(|it| !written.is_empty() || it.generic_outer().is_some())
        else {
            if !written.is_empty() && !raw.is_error() {
                self.error(
                    segment.name.span,
                    format!("`{raw}` takes no type arguments"),
                    "remove the `<…>`",
                );
            }
            return raw;
        };
        let own: Vec<_> = written.iter().map(|arg| self.type_argument(arg)).collect();
        let wanted = class.own_type_params();
        if own.len() != wanted.len() && !own.is_empty() {
            self.report(wrong_argument_count(class, &wanted, segment.name.span, own.len()));
            return Type::Error;
        }
        let mut args = self.outer_arguments(class, outer);
        let all = class.type_params().len();
        if own.is_empty() && args.len() < all {
            return raw;
        }
        args.resize_with(all - own.len(), Wildcard::unbounded);
        args.extend(own);
        Type::parameterized(class.clone(), args)
    }

    /// The type arguments that an inner class takes from its outer type, written or implied.
    pub fn outer_arguments(&self, class: &Class, written: Option<&Type>) -> Vec<Type> {
        let Some(owner) = class.generic_outer().filter(|it| !it.type_params().is_empty()) else {
            return Vec::new();
        };
        let view = match written {
            Some(outer) => outer.as_super(owner),
            None => {
                let mut around = self.classes().filter(|(_, reach)| !reach.is_static);
                around.find_map(|(class, _)| class.this_type().as_super(owner))
            }
        };
        view.map(|view| view.args().to_vec()).unwrap_or_default()
    }

    /// Reports each type argument in the type that is outside its parameter's bounds.
    pub fn check_bounds(&self, ty: &Type, written: &tree::Type) {
        match (ty, &written.kind) {
            (Type::Array(element), TypeKind::Array(written)) => self.check_bounds(element, written),
            (
                Type::Wildcard(wildcard),
                TypeKind::Wildcard(WildcardBound::Extends(it) | WildcardBound::Super(it)),
            ) => {
                wildcard.bound().into_iter().for_each(|bound| self.check_bounds(bound, it));
            }
            (Type::Class(class_type), TypeKind::Named(segments)) if !class_type.args.is_empty() => {
                let written =
                    segments.iter().last().into_iter().flat_map(|it| it.arguments.iter().flatten());
                let params = class_type.class.type_params();
                for ((arg, param), written) in
                    class_type.args.iter().zip(params.iter()).rev().zip(written.rev())
                {
                    self.check_bounds(arg, written);
                    self.check_bound(arg, param, &ty.instantiate(&param.upper()), written.span);
                }
            }
            _ => {}
        }
    }

    pub fn check_bound(&self, arg: &Type, param: &TypeVariable, bound: &Type, span: Span) {
        let fits = match arg {
            _ if bound.is_object() => true,
            Type::Wildcard(_) => {
                self.world().upper_bound(arg).erasure().may_overlap(&bound.erasure())
            }
            _ => {
                let mut solver = Solver::new(self.world().clone());
                bound
                    .parts()
                    .iter()
                    .all(|part| matches!(part, Type::Wildcard(_)) || solver.is_subtype(arg, part))
            }
        };
        if !fits {
            let message = format!("`{arg}` is outside the bounds of the type parameter `{param}`");
            self.report(
                Diagnostic::error(span, message)
                    .hint(format!("choose a type that extends or implements `{}`", bound.erasure()))
                    .label(format!("must be a subtype of `{bound}`")),
            );
        }
    }
}

fn wrong_argument_count(
    class: &Class,
    wanted: &[TypeVariable],
    span: Span,
    given: usize,
) -> Diagnostic {
    let names: Vec<_> = wanted.iter().map(|param| &**param.name()).collect();
    let message = match wanted.len() {
        0 => {
            return Diagnostic::error(span, format!("`{class}` takes no type arguments"))
                .hint("remove the `<…>`");
        }
        1 => format!("`{class}` takes 1 type argument, not {given}"),
        count => format!("`{class}` takes {count} type arguments, not {given}"),
    };
    Diagnostic::error(span, message)
        .hint(format!("it is declared as `{class}<{}>`", names.join(", ")))
}
