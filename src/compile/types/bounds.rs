//! Capture, its reverse, and the common supertypes and subtypes of several types.

use std::rc::Rc;

use super::{Solver, Type, TypeVariable, Wildcard};
use crate::compile::declare::World;
use crate::compile::symbols::Class;

/// How deep type arguments are merged before `?` stands for the rest of an infinite type.
const MERGE_DEPTH: u32 = 2;

impl World {
    /// The box of a primitive type; any other type is itself.
    pub fn boxed(self: &Rc<Self>, ty: &Type) -> Type {
        ty.primitive().map_or_else(|| ty.clone(), |primitive| self.core(primitive.box_name()))
    }

    /// What a wildcard extends; any other type is itself.
    pub fn upper_bound(self: &Rc<Self>, ty: &Type) -> Type {
        match ty {
            Type::Wildcard(wildcard) => match &**wildcard {
                Wildcard::Extends(bound) => bound.clone(),
                _ => self.object(),
            },
            _ => ty.clone(),
        }
    }

    /// Replaces each wildcard argument that holds no unknowns with a new variable.
    pub fn capture(self: &Rc<Self>, ty: &Type) -> Type {
        let Some(class) = ty.class().filter(|_| ty.has_wildcard_args()) else { return ty.clone() };
        let params = class.type_params();
        let capture = |(arg, param): (&Type, &TypeVariable)| match arg {
            Type::Wildcard(wildcard) if !arg.has_unknowns() => {
                Type::Variable(self.variable(param.name().clone(), Some(wildcard.clone())))
            }
            _ => arg.clone(),
        };
        let args: Vec<_> = ty.args().iter().zip(params.iter()).map(capture).collect();
        for ((written, arg), param) in ty.args().iter().zip(&args).zip(params.iter()) {
            if let (Type::Wildcard(_), Type::Variable(variable)) = (written, arg) {
                let mut bounds = vec![self.upper_bound(written)];
                bounds.push(param.upper().substitute(&params, &args));
                bounds.retain(|bound| !bound.has_unknowns() && !matches!(bound, Type::Wildcard(_)));
                self.set_bound(variable, self.greatest_lower_bound(&bounds));
            }
        }
        Type::parameterized(class.clone(), args)
    }

    /// The nearest supertype that mentions no captured variable: the type that `var` gets.
    pub fn without_captures(self: &Rc<Self>, ty: &Type) -> Type {
        self.project(ty, &mut Vec::new())
    }

    fn project(self: &Rc<Self>, ty: &Type, open: &mut Vec<TypeVariable>) -> Type {
        match ty {
            _ if !has_captures(ty) => ty.clone(),
            Type::Variable(variable) if open.contains(variable) => self.object(),
            Type::Variable(variable) => {
                open.push(variable.clone());
                let upper = self.project(&variable.upper(), open);
                open.pop();
                upper
            }
            Type::Array(element) => Type::array_of(self.project(element, open)),
            Type::Intersection(parts) => {
                Type::Intersection(parts.iter().map(|part| self.project(part, open)).collect())
            }
            Type::Class(class) => {
                let args = class.args.iter().map(|arg| self.project_argument(arg, open)).collect();
                Type::parameterized(class.class.clone(), args)
            }
            _ => self.project(&self.upper_bound(ty), open),
        }
    }

    fn project_argument(self: &Rc<Self>, arg: &Type, open: &mut Vec<TypeVariable>) -> Type {
        match arg {
            _ if !has_captures(arg) => arg.clone(),
            Type::Variable(variable) if variable.lower().is_some_and(|it| !has_captures(it)) => {
                variable.captured().cloned().map_or(Type::Error, Type::Wildcard)
            }
            _ => extending(self.project(arg, open)),
        }
    }

    /// The intersection of the types, without those that another of them implies.
    pub fn greatest_lower_bound(self: &Rc<Self>, types: &[Type]) -> Type {
        let mut parts: Vec<Type> = Vec::new();
        for part in types.iter().flat_map(Type::parts) {
            if !parts.iter().any(|kept| implies(kept, part)) {
                parts.retain(|kept| !implies(part, kept));
                parts.push(part.clone());
            }
        }
        self.intersection(parts)
    }

    fn intersection(self: &Rc<Self>, mut parts: Vec<Type>) -> Type {
        parts.sort_by_key(|part| part.class().is_some_and(Class::is_interface));
        match parts.len() {
            0 => self.object(),
            1 => parts.remove(0),
            _ => Type::Intersection(parts.into()),
        }
    }
}

impl Type {
    /// The parts of an intersection; any other type is its only part.
    pub fn parts(&self) -> &[Type] {
        match self {
            Type::Intersection(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }
}

fn has_captures(ty: &Type) -> bool {
    ty.mentions(&mut |part| matches!(part, Type::Variable(it) if it.captured().is_some()))
}

fn extending(bound: Type) -> Type {
    if bound.is_object() { Wildcard::unbounded() } else { Wildcard::extending(bound) }
}

/// Whether being a `sub` says all that being a `sup` does, going by classes.
fn implies(sub: &Type, sup: &Type) -> bool {
    match (sub, sup) {
        _ if sub == sup || sub.is_error() => true,
        (Type::Class(a), Type::Class(b)) if a.class == b.class => {
            b.args.is_empty()
                || sup.has_wildcard_args()
                || !(sub.is_raw() || sub.has_wildcard_args())
        }
        (_, Type::Class(sup)) => sub.as_super(&sup.class).is_some(),
        (Type::Array(sub), Type::Array(sup)) => implies(sub, sup),
        (Type::Variable(sub), _) => implies(&sub.upper(), sup),
        _ => false,
    }
}

impl Solver {
    /// The most specific type that all of these reference types have.
    pub fn least_upper_bound(&mut self, types: &[Type]) -> Type {
        self.merge_types(types, 0)
    }

    fn merge_types(&mut self, types: &[Type], depth: u32) -> Type {
        if types.iter().any(Type::is_error) {
            return Type::Error;
        }
        let mut widest = &types[0];
        for ty in types {
            if self.is_subtype(widest, ty) {
                widest = ty;
            }
        }
        if types.iter().all(|ty| self.is_subtype(ty, widest)) {
            return widest.clone();
        }
        let types: Vec<_> = types.iter().filter(|ty| **ty != Type::Null).cloned().collect();
        let elements = types.iter().map(|ty| ty.element().filter(|it| it.is_reference()).cloned());
        if let Some(elements) = elements.collect::<Option<Vec<_>>>() {
            return Type::array_of(self.merge_types(&elements, depth));
        }
        let mut shared = self.world.classes_of(&types[0]);
        shared.retain(|class| types.iter().all(|ty| ty.as_super(class).is_some()));
        let is_nearest =
            |class: &&Class| !shared.iter().any(|it| it != *class && it.is_subclass_of(class));
        let parts = shared.iter().filter(is_nearest).map(|it| self.merge_as(it, &types, depth));
        let parts = parts.collect();
        self.world.intersection(parts)
    }

    /// The parameterization of `class` that all of the types have.
    fn merge_as(&mut self, class: &Class, types: &[Type], depth: u32) -> Type {
        let views: Vec<_> = types.iter().filter_map(|ty| ty.as_super(class)).collect();
        if views.iter().any(|view| view.args().is_empty()) {
            return class.raw_type();
        }
        let merge_argument = |index: usize| {
            let first = &views[0].args()[index];
            if views.iter().all(|view| view.args()[index] == *first) {
                return first.clone();
            }
            if depth + 1 >= MERGE_DEPTH {
                return Wildcard::unbounded();
            }
            let bounds = views.iter().map(|view| self.world.upper_bound(&view.args()[index]));
            let bounds: Vec<_> = bounds.collect();
            extending(self.merge_types(&bounds, depth + 1))
        };
        let args = (0..views[0].args().len()).map(merge_argument).collect();
        Type::parameterized(class.clone(), args)
    }
}
