//! Java's types, their erasure and the relations between them.

mod bounds;
mod casts;
mod display;
mod inference;
mod members;
mod relations;
mod subtyping;

use std::cell::RefCell;
use std::rc::Rc;

pub(super) use subtyping::Solver;

use super::symbols::{Class, Name};

const MOST_PARTS: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Primitive {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

#[derive(Clone, PartialEq)]
pub enum Type {
    Primitive(Primitive),
    Void,
    Null,
    Class(Rc<ClassType>),
    Array(Rc<Type>),
    Variable(TypeVariable),
    /// Only ever a type argument.
    Wildcard(Rc<Wildcard>),
    /// A class, if there is one, comes first.
    Intersection(Rc<[Type]>),
    /// An unknown of an inference in progress. Never in a typed tree.
    Unknown(usize),
    /// The type of code that was reported as wrong, which fits everywhere.
    Error,
}

#[derive(PartialEq)]
pub struct ClassType {
    pub class: Class,
    /// One for each of [`Class::type_params`], or none if the type is raw.
    pub args: Vec<Type>,
}

#[derive(PartialEq)]
pub enum Wildcard {
    Unbounded,
    Extends(Type),
    Super(Type),
}

/// A type parameter or a captured wildcard, compared by identity.
#[derive(Clone)]
pub struct TypeVariable(Rc<VariableData>);

struct VariableData {
    name: Name,
    /// Set after creation, since a bound may mention its own variable.
    upper: RefCell<Type>,
    captured: Option<Rc<Wildcard>>,
}

impl Primitive {
    pub const ALL: [Primitive; 8] = [
        Primitive::Boolean,
        Primitive::Byte,
        Primitive::Short,
        Primitive::Char,
        Primitive::Int,
        Primitive::Long,
        Primitive::Float,
        Primitive::Double,
    ];

    pub fn keyword(self) -> &'static str {
        ["boolean", "byte", "short", "char", "int", "long", "float", "double"][self as usize]
    }

    pub fn descriptor(self) -> char {
        ['Z', 'B', 'S', 'C', 'I', 'J', 'F', 'D'][self as usize]
    }

    /// The internal name of the class that boxes this type.
    pub fn box_name(self) -> &'static str {
        match self {
            Primitive::Boolean => "java/lang/Boolean",
            Primitive::Byte => "java/lang/Byte",
            Primitive::Short => "java/lang/Short",
            Primitive::Char => "java/lang/Character",
            Primitive::Int => "java/lang/Integer",
            Primitive::Long => "java/lang/Long",
            Primitive::Float => "java/lang/Float",
            Primitive::Double => "java/lang/Double",
        }
    }

    pub fn is_numeric(self) -> bool {
        self != Primitive::Boolean
    }

    pub fn is_integral(self) -> bool {
        !matches!(self, Primitive::Boolean | Primitive::Float | Primitive::Double)
    }

    /// Whether the types are the same, or a widening conversion leads from this one to the other.
    pub fn widens_to(self, other: Primitive) -> bool {
        match (self, other) {
            _ if self == other => true,
            (Primitive::Boolean, _) | (_, Primitive::Char) => false,
            _ => (self as u8) < other as u8,
        }
    }

    /// The type that arithmetic on operands of these two numeric types is done in.
    pub fn promoted_with(self, other: Primitive) -> Primitive {
        Primitive::ALL[(self as usize).max(other as usize).max(Primitive::Int as usize)]
    }
}

impl Type {
    pub const BOOLEAN: Type = Type::Primitive(Primitive::Boolean);
    pub const INT: Type = Type::Primitive(Primitive::Int);

    pub fn parameterized(class: Class, args: Vec<Type>) -> Type {
        Type::Class(Rc::new(ClassType { class, args }))
    }

    pub fn array_of(element: Type) -> Type {
        if element.is_error() { element } else { Type::Array(Rc::new(element)) }
    }

    pub fn primitive(&self) -> Option<Primitive> {
        match self {
            Type::Primitive(primitive) => Some(*primitive),
            _ => None,
        }
    }

    /// The class of a class type. Erase first to see through variables and intersections.
    pub fn class(&self) -> Option<&Class> {
        match self {
            Type::Class(ty) => Some(&ty.class),
            _ => None,
        }
    }

    pub fn args(&self) -> &[Type] {
        match self {
            Type::Class(ty) => &ty.args,
            _ => &[],
        }
    }

    /// The component type of an array type.
    pub fn element(&self) -> Option<&Type> {
        match self {
            Type::Array(element) => Some(element),
            _ => None,
        }
    }

    /// Whether this is the class with this internal name, under any type arguments.
    pub fn is_class(&self, internal_name: &str) -> bool {
        self.class().is_some_and(|class| class.is(internal_name))
    }

    pub fn is_string(&self) -> bool {
        self.is_class("java/lang/String")
    }

    pub fn is_object(&self) -> bool {
        self.is_class("java/lang/Object")
    }

    pub fn is_void(&self) -> bool {
        matches!(self, Type::Void)
    }

    pub fn is_error(&self) -> bool {
        matches!(self, Type::Error)
    }

    pub fn is_reference(&self) -> bool {
        !matches!(self, Type::Primitive(_) | Type::Void)
    }

    /// The primitive type that this is, or unboxes to.
    pub fn unboxed(&self) -> Option<Primitive> {
        match self {
            Type::Primitive(primitive) => Some(*primitive),
            Type::Class(_) => Primitive::ALL.into_iter().find(|it| self.is_class(it.box_name())),
            Type::Variable(variable) => variable.upper().unboxed(),
            Type::Intersection(parts) => parts.iter().find_map(Type::unboxed),
            _ => None,
        }
    }

    /// A primitive, `void`, null, class or array type without type arguments.
    pub fn erasure(&self) -> Type {
        match self {
            Type::Class(ty) if !ty.args.is_empty() => ty.class.raw_type(),
            Type::Array(element) => Type::array_of(element.erasure()),
            Type::Variable(variable) => variable.upper().erasure(),
            Type::Intersection(parts) => parts[0].erasure(),
            _ => self.clone(),
        }
    }

    /// The JVM descriptor of the erasure, such as `[Ljava/lang/String;`.
    pub fn descriptor(&self) -> String {
        let mut descriptor = String::new();
        self.write_descriptor(&mut descriptor);
        descriptor
    }

    pub fn write_descriptor(&self, out: &mut String) {
        match self {
            Type::Primitive(primitive) => out.push(primitive.descriptor()),
            Type::Void => out.push('V'),
            Type::Class(ty) => out.extend(["L", &ty.class.internal_name, ";"]),
            Type::Array(element) => {
                out.push('[');
                element.write_descriptor(out);
            }
            Type::Variable(variable) => variable.upper().write_descriptor(out),
            Type::Intersection(parts) => parts[0].write_descriptor(out),
            _ => out.push_str("Ljava/lang/Object;"),
        }
    }

    /// Rebuilds the type with `replace` applied to each variable and unknown in it.
    pub fn map(&self, replace: &mut impl FnMut(&Type) -> Option<Type>) -> Type {
        match self {
            Type::Variable(_) | Type::Unknown(_) => replace(self).unwrap_or_else(|| self.clone()),
            Type::Class(ty) if !ty.args.is_empty() => {
                let args = ty.args.iter().map(|arg| arg.map(replace)).collect();
                Type::parameterized(ty.class.clone(), args)
            }
            Type::Array(element) => Type::array_of(element.map(replace)),
            Type::Wildcard(wildcard) => match &**wildcard {
                Wildcard::Unbounded => self.clone(),
                Wildcard::Extends(bound) => Wildcard::extending(bound.map(replace)),
                Wildcard::Super(bound) => Wildcard::super_of(bound.map(replace)),
            },
            Type::Intersection(parts) => {
                Type::Intersection(parts.iter().map(|part| part.map(replace)).collect())
            }
            _ => self.clone(),
        }
    }

    /// Whether `test` holds for this type or any type written inside it.
    pub fn mentions(&self, test: &mut impl FnMut(&Type) -> bool) -> bool {
        test(self)
            || match self {
                Type::Class(ty) => ty.args.iter().any(|arg| arg.mentions(test)),
                Type::Array(element) => element.mentions(test),
                Type::Wildcard(wildcard) => wildcard.bound().is_some_and(|it| it.mentions(test)),
                Type::Intersection(parts) => parts.iter().any(|part| part.mentions(test)),
                _ => false,
            }
    }

    /// Whether the type has grown past anything that a program means, as `Pair<T, T>` does when
    /// it is fed to itself again and again.
    pub fn is_too_large(&self) -> bool {
        let mut parts = 0;
        self.mentions(&mut |_| {
            parts += 1;
            parts > MOST_PARTS
        })
    }

    pub fn has_unknowns(&self) -> bool {
        self.mentions(&mut |ty| matches!(ty, Type::Unknown(_)))
    }

    pub fn has_errors(&self) -> bool {
        self.mentions(&mut Type::is_error)
    }

    pub fn has_wildcard_args(&self) -> bool {
        self.args().iter().any(|arg| matches!(arg, Type::Wildcard(_)))
    }

    pub fn substitute(&self, params: &[TypeVariable], args: &[Type]) -> Type {
        if params.is_empty() {
            return self.clone();
        }
        self.map(&mut |ty| match ty {
            Type::Variable(variable) => {
                args.get(params.iter().position(|param| param == variable)?).cloned()
            }
            _ => None,
        })
    }
}

impl Wildcard {
    pub fn unbounded() -> Type {
        Type::Wildcard(Rc::new(Wildcard::Unbounded))
    }

    pub fn extending(bound: Type) -> Type {
        match &bound {
            Type::Wildcard(inner) if matches!(**inner, Wildcard::Extends(_)) => bound,
            Type::Wildcard(_) => Wildcard::unbounded(),
            _ => Type::Wildcard(Rc::new(Wildcard::Extends(bound))),
        }
    }

    pub fn super_of(bound: Type) -> Type {
        match &bound {
            Type::Wildcard(inner) if matches!(**inner, Wildcard::Super(_)) => bound,
            Type::Wildcard(_) => Wildcard::unbounded(),
            _ => Type::Wildcard(Rc::new(Wildcard::Super(bound))),
        }
    }

    pub fn bound(&self) -> Option<&Type> {
        match self {
            Wildcard::Unbounded => None,
            Wildcard::Extends(bound) | Wildcard::Super(bound) => Some(bound),
        }
    }
}

impl TypeVariable {
    pub(super) fn new(name: Name, upper: Type, captured: Option<Rc<Wildcard>>) -> TypeVariable {
        TypeVariable(Rc::new(VariableData { name, upper: RefCell::new(upper), captured }))
    }

    pub fn name(&self) -> &Name {
        &self.0.name
    }

    pub fn upper(&self) -> Type {
        self.0.upper.borrow().clone()
    }

    pub(super) fn set_upper(&self, upper: Type) {
        self.0.upper.replace(upper);
    }

    /// The wildcard that this variable stands for, if it is no declared parameter.
    pub fn captured(&self) -> Option<&Rc<Wildcard>> {
        self.0.captured.as_ref()
    }

    pub fn lower(&self) -> Option<&Type> {
        match &**self.captured()? {
            Wildcard::Super(bound) => Some(bound),
            _ => None,
        }
    }
}

impl PartialEq for TypeVariable {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
