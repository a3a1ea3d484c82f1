//! The members that a type has by declaration or inheritance.

use std::rc::Rc;

use super::Type;
use crate::compile::declare::World;
use crate::compile::symbols::{Class, ClassKind, Field, Flags, Method};

impl World {
    /// Every class that values of the type are instances of, nearest first.
    pub fn classes_of(self: &Rc<Self>, ty: &Type) -> Vec<Class> {
        match ty {
            Type::Class(ty) => ty.class.ancestors(),
            Type::Variable(variable) => self.classes_of(&variable.upper()),
            Type::Intersection(parts) => {
                let mut classes = Vec::new();
                for class in parts.iter().flat_map(|part| self.classes_of(part)) {
                    if !classes.contains(&class) {
                        classes.push(class);
                    }
                }
                classes
            }
            Type::Array(_) => ["java/lang/Object", "java/io/Serializable", "java/lang/Cloneable"]
                .iter()
                .filter_map(|name| self.core(name).class().cloned())
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The methods of this name in `site` and its supertypes that no other overrides or hides.
    pub fn methods_of(self: &Rc<Self>, site: &Type, name: &str) -> Vec<Method> {
        self.inherited_methods(site, |class| class.methods_named(name).to_vec())
    }

    /// The same, perhaps without some that cannot take this many arguments, if any other is left.
    pub fn methods_taking(self: &Rc<Self>, site: &Type, name: &str, count: usize) -> Vec<Method> {
        let methods =
            self.inherited_methods(site, |class| class.definition().methods_taking(name, count));
        if methods.is_empty() { self.methods_of(site, name) } else { methods }
    }

    fn inherited_methods(
        self: &Rc<Self>,
        site: &Type,
        declared: impl Fn(&Class) -> Vec<Method>,
    ) -> Vec<Method> {
        let mut found: Vec<Method> = Vec::new();
        let only_interface = site.class().is_some_and(Class::is_interface);
        for class in self.classes_of(site) {
            let inherits_statics = !class.is_interface() || site.class() == Some(&class);
            let from_subclasses = found.len();
            for method in &declared(&class) {
                let is_foreign = only_interface && method.flags.contains(Flags::PROTECTED);
                if is_foreign || (method.is_static() && !inherits_statics) {
                    continue;
                }
                match found[..from_subclasses]
                    .iter_mut()
                    .find(|it| it.is_equivalent_to(method, site))
                {
                    Some(rival) if method.is_preferred_to(rival, site) => *rival = method.clone(),
                    Some(_) => {}
                    None => found.push(method.clone()),
                }
            }
        }
        found
    }

    /// What a call of the method may throw. An abstract one that `site` inherits more than once
    /// throws only what each of its declarations allows.
    pub fn thrown_by(self: &Rc<Self>, method: &Method, site: &Type) -> Vec<Type> {
        let mut thrown = method.thrown.clone();
        if thrown.is_empty() || !method.is_abstract() {
            return thrown;
        }
        let classes = self.classes_of(site);
        let beside = classes.iter().filter(|class| !method.owner.is_subclass_of(class));
        for twin in beside.flat_map(|class| class.methods_named(&method.name).to_vec()) {
            let is_plain = thrown.iter().chain(&twin.thrown).all(|ty| ty.class().is_some());
            if is_plain && twin.is_abstract() && twin.is_equivalent_to(method, site) {
                thrown = common_exceptions(&thrown, &twin.thrown);
            }
        }
        thrown
    }

    /// The fields of this name in `site` and its supertypes that no other hides.
    pub fn fields_of(self: &Rc<Self>, site: &Type, name: &str) -> Vec<Field> {
        let all: Vec<_> = self.classes_of(site).iter().filter_map(|it| it.field(name)).collect();
        let is_hidden = |field: &Field| {
            all.iter().any(|other| other != field && other.owner.is_subclass_of(&field.owner))
        };
        all.iter().filter(|field| !is_hidden(field)).cloned().collect()
    }

    /// The abstract methods of a class or interface, except an interface's that `Object` has too.
    pub fn abstract_methods(self: &Rc<Self>, class: &Class) -> Vec<Method> {
        let site = class.this_type();
        let mut names = indexmap::IndexSet::new();
        // A concrete class of the library has been tested to implement all that it inherits.
        let mut ancestors = class.ancestors();
        let is_complete =
            |it: &&Class| *it != class && it.is_library && !it.flags.contains(Flags::ABSTRACT);
        if let Some(complete) = ancestors.iter().find(is_complete).cloned() {
            ancestors.retain(|it| !complete.is_subclass_of(it));
        }
        names.extend(ancestors.iter().flat_map(Class::abstract_method_names));
        let mut methods: Vec<_> = names.iter().flat_map(|it| self.methods_of(&site, it)).collect();
        let is_objects = |method: &Method| {
            let inherited = self.methods_of(&self.object(), &method.name);
            inherited
                .iter()
                .any(|it| it.flags.contains(Flags::PUBLIC) && it.params == method.params)
        };
        methods.retain(|it| it.is_abstract() && !(it.owner.is_interface() && is_objects(it)));
        methods
    }

    /// The one abstract method of a functional interface.
    pub fn functional_method(self: &Rc<Self>, class: &Class) -> Option<Method> {
        if class.kind != ClassKind::Interface || class.flags.contains(Flags::SEALED) {
            return None;
        }
        let definition = class.definition();
        let find = || <[Method; 1]>::try_from(self.abstract_methods(class)).ok().map(|[only]| only);
        definition.functional_method.get_or_init(find).clone()
    }
}

fn common_exceptions(first: &[Type], second: &[Type]) -> Vec<Type> {
    let allows = |clause: &[Type], ty: &Type| clause.iter().any(|it| ty.is_erased_subtype_of(it));
    let mut common = Vec::new();
    for ty in first.iter().chain(second) {
        if allows(first, ty) && allows(second, ty) && !common.contains(ty) {
            common.push(ty.clone());
        }
    }
    common
}

impl Method {
    /// Whether no class could declare both methods.
    pub fn is_equivalent_to(&self, other: &Method, site: &Type) -> bool {
        self.has_subsignature_of(other, site) || other.has_subsignature_of(self, site)
    }

    /// Whether this method stands for both, although `rival` comes first among the ancestors.
    fn is_preferred_to(&self, rival: &Method, site: &Type) -> bool {
        if rival.owner.is_subclass_of(&self.owner) {
            return rival.is_private() && !self.is_private() && site.class() != Some(&rival.owner);
        }
        let narrows = || match (self.result.class(), rival.result.class()) {
            (Some(mine), Some(theirs)) => mine != theirs && mine.is_subclass_of(theirs),
            _ => false,
        };
        (rival.owner.is_interface() && self.owner.is_subclass_of(&rival.owner))
            || (rival.is_abstract() && self.is_abstract() && narrows())
    }
}

impl Class {
    /// Whether a supertype was reported as wrong, so that what the class inherits isn't known.
    pub(in crate::compile) fn has_broken_ancestor(&self) -> bool {
        self.definition()
            .ancestors()
            .iter()
            .any(|class| class.definition().has_broken_supertype.get())
    }

    /// A member class that this class declares or inherits.
    pub fn find_member_class(&self, name: &str) -> Option<Class> {
        self.member_class(name).or_else(|| {
            let ancestors = self.definition().ancestors();
            let mut inherited = ancestors.iter().filter_map(|class| class.member_class(name));
            inherited.find(|member| {
                member.outer.as_ref().is_some_and(|owner| self.inherits_member(owner, member.flags))
            })
        })
    }

    /// Whether a member with these modifiers, declared in the ancestor `owner`, is one of this class.
    pub fn inherits_member(&self, owner: &Class, flags: Flags) -> bool {
        self == owner
            || flags.intersects(Flags::PUBLIC | Flags::PROTECTED)
            || (!flags.contains(Flags::PRIVATE) && owner.package == self.package)
    }
}

impl Type {
    /// Whether this is a throwable type that must be caught or declared.
    pub fn is_checked_exception(&self) -> bool {
        self.erasure().class().is_some_and(|class| {
            !class.inherits("java/lang/RuntimeException") && !class.inherits("java/lang/Error")
        })
    }
}
