//! What an `invokedynamic` does, described so that the machine needs no method handles.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{FieldRef, JavaString, MethodRef, Name};

/// A call site. It pops the parameters of `descriptor` and pushes its result.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Dynamic {
    pub name: Name,
    pub descriptor: Name,
    pub linkage: Linkage,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Linkage {
    /// Makes an object of the result's interface that holds the arguments. The site's `name` is
    /// that of the interface's method.
    Lambda(Lambda),
    /// Joins the parts into a new string. Library code concatenates in this way on every release.
    Concat(Vec<ConcatPart>),
    /// A record's `toString`, `hashCode` or `equals`, as the site's `name` says.
    RecordMethod { components: Vec<Rc<FieldRef>> },
    /// Takes a value and an index, and gives the first label from that index on that matches
    /// the value: the number of labels if none does, and -1 for null.
    Switch(Vec<CaseLabel>),
}

/// The interface's method passes the held values, then its own arguments, to `target`. Those and
/// the result are cast, boxed, unboxed or widened wherever the descriptors differ.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Lambda {
    /// The erased descriptor of the interface's method.
    pub descriptor: Name,
    /// The same with the type arguments filled in: what arguments are cast to.
    pub instantiated: Name,
    pub target: MethodHandle,
    /// Further interfaces, from a cast to an intersection type.
    pub markers: Vec<Name>,
    /// Further descriptors under which the method can be called.
    pub bridges: Vec<Name>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MethodHandle {
    pub kind: HandleKind,
    pub method: Rc<MethodRef>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum HandleKind {
    Static,
    Virtual,
    Interface,
    Special,
    /// Allocates an object, calls this constructor and gives the object.
    New,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ConcatPart {
    Text(JavaString),
    /// The next argument, as `String.valueOf` words it.
    Argument,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum CaseLabel {
    /// Matches an instance of the class.
    Class(Name),
    /// Matches an `Integer`, `Short`, `Byte` or `Character` of this value.
    Int(i32),
    String(JavaString),
    Enum {
        class: Name,
        constant: Name,
    },
}
