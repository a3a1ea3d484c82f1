//! Classes and interfaces of all kinds.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use super::{Field, Flags, Method, Name, handle};
use crate::compile::declare::Definition;
use crate::compile::types::{Type, TypeVariable};
use crate::diagnostic::Span;

handle!(Class => ClassData);

pub struct ClassData {
    /// The simple name; empty for an anonymous class.
    pub name: Name,
    /// As in class files: `shop/Cart$Item`, `Main$1`.
    pub internal_name: Name,
    /// With dots; empty for the unnamed package.
    pub package: Name,
    pub kind: ClassKind,
    pub flags: Flags,
    pub nesting: Nesting,
    /// The class that lexically encloses this one.
    pub outer: Option<Class>,
    /// Whether this is an inner class whose instances get an instance of `outer`.
    pub has_outer_instance: bool,
    pub is_library: bool,
    /// The name in the declaration.
    pub span: Span,
    /// Taken away when the compilation ends, which breaks the cycles between symbols.
    pub(in crate::compile) definition: RefCell<Option<Rc<Definition>>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClassKind {
    /// Also the body of an enum constant.
    Class,
    Interface,
    Enum,
    Record,
    Annotation,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Nesting {
    TopLevel,
    Member,
    Local,
    Anonymous,
}

/// The direct supertypes of a class, in terms of its type parameters.
#[derive(Default)]
pub struct Supertypes {
    /// `Object` for an interface, and nothing for `Object`.
    pub superclass: Option<Type>,
    pub interfaces: Vec<Type>,
}

impl Class {
    pub(in crate::compile) fn definition(&self) -> Rc<Definition> {
        self.definition.borrow().clone().expect("symbols are not used after their compilation")
    }

    /// Whether this is the library's class of this internal name.
    pub fn is(&self, internal_name: &str) -> bool {
        self.is_library && *self.internal_name == *internal_name
    }

    pub fn is_interface(&self) -> bool {
        matches!(self.kind, ClassKind::Interface | ClassKind::Annotation)
    }

    /// The name that `Class.getName` returns.
    pub fn binary_name(&self) -> String {
        self.internal_name.replace('/', ".")
    }

    /// This class, then each class around it.
    pub fn enclosing_classes(&self) -> impl Iterator<Item = &Class> {
        std::iter::successors(Some(self), |class| class.outer.as_ref())
    }

    pub fn top_level(&self) -> &Class {
        self.enclosing_classes().last().unwrap_or(self)
    }

    /// The enclosing class whose type arguments are part of this class's types.
    pub fn generic_outer(&self) -> Option<&Class> {
        self.outer.as_ref().filter(|_| self.nesting == Nesting::Member && self.has_outer_instance)
    }

    /// For an inner member class, those of its outer class come before its own.
    pub fn type_params(&self) -> Rc<[TypeVariable]> {
        self.definition().type_params()
    }

    pub fn own_type_params(&self) -> Vec<TypeVariable> {
        let inherited = self.generic_outer().map_or(0, |outer| outer.type_params().len());
        self.type_params()[inherited..].to_vec()
    }

    pub fn raw_type(&self) -> Type {
        Type::parameterized(self.clone(), Vec::new())
    }

    /// The type of `this` inside the class.
    pub fn this_type(&self) -> Type {
        let args = self.type_params().iter().cloned().map(Type::Variable).collect();
        Type::parameterized(self.clone(), args)
    }

    pub fn supertypes(&self) -> Rc<Supertypes> {
        self.definition().supertypes()
    }

    /// `Object` for an interface, and nothing for `Object`.
    pub fn superclass(&self) -> Option<Class> {
        self.supertypes().superclass.as_ref()?.class().cloned()
    }

    pub fn interfaces(&self) -> Vec<Class> {
        self.supertypes().interfaces.iter().filter_map(Type::class).cloned().collect()
    }

    /// The superclass, then the interfaces.
    pub fn direct_supertypes(&self) -> Vec<Class> {
        self.superclass().into_iter().chain(self.interfaces()).collect()
    }

    /// This class, its superclasses from near to far, then all their interfaces, each once.
    pub fn ancestors(&self) -> Vec<Class> {
        self.definition().ancestors().to_vec()
    }

    /// Whether this class is `other`, or extends or implements it by any path.
    pub fn is_subclass_of(&self, other: &Class) -> bool {
        self == other
            || other.is("java/lang/Object")
            || self.definition().ancestors().contains(other)
    }

    /// Whether this class is, extends or implements the library class of this internal name.
    pub fn inherits(&self, internal_name: &str) -> bool {
        self.definition().ancestors().iter().any(|class| class.is(internal_name))
    }

    /// The direct subclasses of a sealed class.
    pub fn permitted(&self) -> Vec<Class> {
        self.definition().permitted()
    }

    /// A field that this class itself declares.
    pub fn field(&self, name: &str) -> Option<Field> {
        self.definition().field(name)
    }

    /// Declared fields in order, with record components and enum constants first.
    pub fn fields(&self) -> Vec<Field> {
        self.definition().fields()
    }

    pub fn enum_constants(&self) -> Vec<Field> {
        let mut fields = self.fields();
        fields.retain(|field| field.flags.contains(Flags::ENUM_CONSTANT));
        fields
    }

    /// The fields that hold a record's components.
    pub fn record_components(&self) -> Vec<Field> {
        let mut fields = self.fields();
        fields.retain(|field| self.kind == ClassKind::Record && !field.is_static());
        fields
    }

    /// The methods of this name that this class itself declares. Constructors are `<init>`.
    pub fn methods_named(&self, name: &str) -> Rc<[Method]> {
        self.definition().methods_named(name)
    }

    /// All declared methods and constructors, implicit ones too, in the order javac writes them.
    pub fn methods(&self) -> Vec<Method> {
        self.definition().methods()
    }

    /// The names of the abstract methods that this class itself declares.
    pub fn abstract_method_names(&self) -> Vec<Name> {
        self.definition().abstract_method_names()
    }

    /// A member class that this class itself declares.
    pub fn member_class(&self, name: &str) -> Option<Class> {
        self.definition().member_class(name)
    }

    pub fn member_classes(&self) -> Vec<Class> {
        self.definition().member_classes()
    }
}

/// The classes, then their member classes, then the members of those, and so on.
pub fn with_member_classes(mut classes: Vec<Class>) -> Vec<Class> {
    let mut next = 0;
    while let Some(class) = classes.get(next) {
        classes.extend(class.member_classes());
        next += 1;
    }
    classes
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.nesting, &self.outer) {
            (Nesting::Member, Some(outer)) if self.is_library => write!(f, "{outer}.{}", self.name),
            (Nesting::Anonymous, _) => {
                match self.interfaces().pop().or_else(|| self.superclass()) {
                    Some(base) => write!(f, "anonymous {base}"),
                    None => f.write_str("anonymous class"),
                }
            }
            _ => f.write_str(&self.name),
        }
    }
}
