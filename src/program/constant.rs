//! Literals and symbolic references.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Dynamic, Kind, Name};

/// UTF-16 code units, which need not be valid Unicode.
pub type JavaString = Rc<[u16]>;

/// Booleans, bytes, chars and shorts are `Int`s. Two constants are equal if their bits are.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Constant {
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    String(JavaString),
    /// A class literal.
    Class(Name),
}

impl Constant {
    pub fn string(text: &str) -> Constant {
        Constant::String(text.encode_utf16().collect())
    }

    pub fn kind(&self) -> Kind {
        match self {
            Constant::Int(_) => Kind::Int,
            Constant::Long(_) => Kind::Long,
            Constant::Float(_) => Kind::Float,
            Constant::Double(_) => Kind::Double,
            Constant::String(_) | Constant::Class(_) => Kind::Reference,
        }
    }

    /// Whether an instruction holds the value itself, so that it needs no pool entry.
    pub fn is_immediate(&self) -> bool {
        match *self {
            Constant::Int(value) => i16::try_from(value).is_ok(),
            Constant::Long(value) => matches!(value, 0 | 1),
            Constant::Float(value) => value.to_bits() == 0 || value == 1.0 || value == 2.0,
            Constant::Double(value) => value.to_bits() == 0 || value == 1.0,
            Constant::String(_) | Constant::Class(_) => false,
        }
    }

    fn identity(&self) -> (Kind, u64, Option<&[u16]>, Option<&str>) {
        let kind = self.kind();
        match self {
            Constant::Int(value) => (kind, *value as u64, None, None),
            Constant::Long(value) => (kind, *value as u64, None, None),
            Constant::Float(value) => (kind, value.to_bits().into(), None, None),
            Constant::Double(value) => (kind, value.to_bits(), None, None),
            Constant::String(units) => (kind, 0, Some(units), None),
            Constant::Class(name) => (kind, 0, None, Some(name)),
        }
    }
}

impl PartialEq for Constant {
    fn eq(&self, other: &Constant) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Constant {}

impl Hash for Constant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// As in a class file, `class` may only inherit the field.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FieldRef {
    pub class: Name,
    pub name: Name,
    pub descriptor: Name,
}

/// As in a class file, `class` may only inherit the method, and is an array type for `clone`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MethodRef {
    pub class: Name,
    pub name: Name,
    pub descriptor: Name,
    pub on_interface: bool,
}

/// An entry of the constant pool that code can use.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum PoolEntry {
    /// A literal, or as `Constant::Class` any reference to a class.
    Constant(Constant),
    Field(Rc<FieldRef>),
    Method(Rc<MethodRef>),
    Dynamic(Rc<Dynamic>),
}
