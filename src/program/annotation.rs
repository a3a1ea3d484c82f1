//! The annotations that a class file keeps for reflection.

use serde::{Deserialize, Serialize};

use super::{Constant, Name};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Annotation {
    pub class: Name,
    /// Those that are written. The others have their defaults.
    pub elements: Vec<(Name, ElementValue)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum ElementValue {
    Constant(Constant),
    /// An enum constant's name, or a class literal's descriptor.
    Name(Name),
    Annotation(Annotation),
    Array(Vec<ElementValue>),
}

/// What a value belongs to. Fields and methods are counted in the order of their class.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Annotated {
    Class,
    Field(usize),
    Method(usize),
    /// Of a method, counted among the declared ones.
    Parameter(usize, usize),
    /// The value is not an annotation, but the default of this element of an annotation type.
    Default(usize),
    /// Of a record, by its field.
    Component(usize),
}
