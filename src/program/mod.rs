//! Classes, methods, ops and constant pools: what the compiler hands to the machine.
//!
//! These are class files in memory, as plain data. They know nothing of syntax trees, of the
//! type checker, or of how anything runs.

mod annotation;
mod class;
mod constant;
pub mod decimal;
pub mod descriptor;
mod directive;
mod dynamic;
mod mnemonic;
mod op;
mod uses;

use std::rc::Rc;

pub use annotation::{Annotated, Annotation, ElementValue};
pub use class::{Access, Class, Code, Field, Handler, JdkClass, Local, Method, Nesting, Opaque};
pub use constant::{Constant, FieldRef, JavaString, MethodRef, PoolEntry};
pub use descriptor::{Element, Kind};
pub use directive::{Directive, Probe};
pub use dynamic::{CaseLabel, ConcatPart, Dynamic, HandleKind, Lambda, Linkage, MethodHandle};
pub use op::{Arithmetic, Comparison, Condition, Instruction, Invoke, Op, Switch, Target};
pub use uses::Uses;

/// A member's name, a descriptor, or a class's internal name such as `java/util/Map$Entry`.
/// Where a class is expected, an array type is named by its descriptor, such as `[I`.
pub type Name = Rc<str>;

/// The user's classes, compiled whole.
#[derive(Debug, Clone, Default)]
pub struct Program {
    /// In source order, each class before those nested in it.
    pub classes: Vec<Rc<Class>>,
    /// `None` if no class can be launched.
    pub entry: Option<Entry>,
    /// The names given by `track`, by the index that `Query.tracked` takes.
    pub tracked: Vec<Name>,
}

impl Program {
    pub fn class(&self, name: &str) -> Option<&Rc<Class>> {
        self.classes.iter().find(|class| &*class.name == name)
    }

    pub fn methods(&self) -> impl Iterator<Item = &Rc<Method>> {
        self.classes.iter().flat_map(|class| &class.methods)
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.methods().flat_map(|method| &method.code).flat_map(|code| &code.instructions)
    }
}

/// The `main` method. It may be inherited, may lack `args`, and may be an instance method, for
/// which the launcher first calls the constructor without parameters.
#[derive(Debug, Clone)]
pub struct Entry {
    pub class: Name,
    pub descriptor: Name,
    pub is_static: bool,
}

/// The Java library, whose methods are compiled when first asked for.
pub trait ClassLibrary {
    /// The class with its fields, but with no `methods` and no `pool`.
    fn class(&self, name: &str) -> Option<Rc<Class>>;

    /// A method that this very class declares, synthetic ones included: `<clinit>`, default
    /// constructors, bridges and lambda bodies.
    fn method(&self, class: &str, name: &str, descriptor: &str) -> Option<Rc<Method>>;

    /// The overloads that this very class declares, for reflection.
    fn methods_named(&self, class: &str, name: &str) -> Vec<Rc<Method>>;

    /// What a real JDK declares under this name.
    fn jdk_class(&self, name: &str) -> Option<Rc<JdkClass>>;

    /// Whether the JDK's class has this supertype, if the library's differs from it in that.
    fn jdk_subtyping(&self, class: &str, supertype: &str) -> Option<bool>;
}
