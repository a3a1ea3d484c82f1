//! Supertypes, and members as seen through them.

use super::{Type, TypeVariable};
use crate::compile::symbols::{Class, Field, Flags, Method};

impl Type {
    /// Whether this names a generic class without type arguments.
    pub fn is_raw(&self) -> bool {
        matches!(self, Type::Class(ty) if ty.args.is_empty() && !ty.class.type_params().is_empty())
    }

    /// Puts this class type's arguments into a type written inside its class.
    pub fn instantiate(&self, declared: &Type) -> Type {
        match self {
            Type::Class(ty) if !ty.args.is_empty() => {
                declared.substitute(&ty.class.type_params(), &ty.args)
            }
            _ if self.is_raw() => declared.erasure(),
            _ => declared.clone(),
        }
    }

    /// The supertype of this type whose class is `class`.
    pub fn as_super(&self, class: &Class) -> Option<Type> {
        match self {
            Type::Class(ty) if ty.class == *class => Some(self.clone()),
            Type::Class(_) | Type::Array(_) if class.is("java/lang/Object") => {
                Some(class.raw_type())
            }
            Type::Class(ty) if !ty.class.is_subclass_of(class) => None,
            Type::Class(_) if class.type_params().is_empty() => Some(class.raw_type()),
            Type::Class(ty) => {
                let supertypes = ty.class.supertypes();
                let mut direct = supertypes.superclass.iter().chain(&supertypes.interfaces);
                let nearer =
                    direct.find(|it| it.class().is_some_and(|it| it.is_subclass_of(class)))?;
                Some(self.instantiate(&nearer.as_super(class)?))
            }
            Type::Array(_) => (class.is("java/lang/Cloneable") || class.is("java/io/Serializable"))
                .then(|| class.raw_type()),
            Type::Variable(variable) => variable.upper().as_super(class),
            Type::Intersection(parts) => parts.iter().find_map(|part| part.as_super(class)),
            _ => None,
        }
    }

    /// Subtyping as the JVM sees it: between erasures, and without widening.
    pub fn is_erased_subtype_of(&self, other: &Type) -> bool {
        match (self.erasure(), other.erasure()) {
            (Type::Array(sub), Type::Array(sup)) => sub.is_erased_subtype_of(&sup),
            (sub, Type::Class(sup)) => sub.as_super(&sup.class).is_some(),
            (sub, sup) => sub == sup,
        }
    }

    /// The type of a field of this type.
    pub fn field_type(&self, field: &Field) -> Type {
        match self.as_super(&field.owner) {
            Some(owner) if !field.is_static() => owner.instantiate(&field.ty),
            _ => field.ty.clone(),
        }
    }
}

impl Method {
    /// Whether this method overrides `other` when both are members of `class`.
    pub fn overrides(&self, other: &Method, class: &Class) -> bool {
        let visible = other.flags.intersects(Flags::PUBLIC | Flags::PROTECTED)
            || (!other.is_private() && other.owner.package == self.owner.package);
        self != other
            && visible
            && !(self.is_constructor() || self.is_static() || other.is_static())
            && self.has_subsignature_of(other, &class.this_type())
    }

    /// Whether the parameters are those of `other`, or their erasures, as members of `site`.
    pub fn has_subsignature_of(&self, other: &Method, site: &Type) -> bool {
        let plainly_differ = |pair: (&Type, &Type)| match pair {
            (Type::Class(a), Type::Class(b)) => a.class != b.class,
            (a, b) => a.primitive() != b.primitive(),
        };
        if self.name != other.name
            || self.params.len() != other.params.len()
            || self.params.iter().zip(&other.params).any(plainly_differ)
        {
            return false;
        }
        let [mine, theirs] = [self, other].map(|method| method.params_in(site));
        let renamed: Vec<_> = self.type_params.iter().cloned().map(Type::Variable).collect();
        let pairs = || mine.iter().zip(&theirs);
        let has_same_bounds = || {
            let bound = |method: &Method, param: &TypeVariable| {
                site.as_super(&method.owner)
                    .map_or(param.upper(), |it| it.instantiate(&param.upper()))
                    .erasure()
            };
            self.type_params
                .iter()
                .map(|it| bound(self, it))
                .eq(other.type_params.iter().map(|it| bound(other, it)))
        };
        (pairs().all(|(mine, theirs)| *mine == theirs.substitute(&other.type_params, &renamed))
            && has_same_bounds())
            || pairs().all(|(mine, theirs)| *mine == theirs.erasure())
    }

    /// The parameter types as a member of `site`.
    pub fn params_in(&self, site: &Type) -> Vec<Type> {
        match site.as_super(&self.owner) {
            Some(owner) => self.params.iter().map(|param| owner.instantiate(param)).collect(),
            None => self.params.clone(),
        }
    }
}

impl Class {
    /// The method of this class or of a superclass that runs when `method` is called on one of
    /// this class's instances, if it isn't `method` itself or an inherited default method.
    pub fn overrider_of(&self, method: &Method) -> Option<Method> {
        std::iter::successors(Some(self.clone()), Class::superclass)
            .take_while(|class| *class != method.owner)
            .find_map(|class| {
                let candidates = class.methods_named(&method.name);
                candidates.iter().find(|it| it.overrides(method, self)).cloned()
            })
    }
}
