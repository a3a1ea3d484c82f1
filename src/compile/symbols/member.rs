//! Methods, fields and local variables.

use std::cell::Cell;
use std::fmt;

use super::{Class, Flags, Name, handle};
use crate::compile::constant::Constant;
use crate::compile::types::{Type, TypeVariable};
use crate::diagnostic::Span;

pub const CONSTRUCTOR: &str = "<init>";

handle!(Method => MethodData);

pub struct MethodData {
    pub name: Name,
    pub owner: Class,
    pub flags: Flags,
    pub type_params: Vec<TypeVariable>,
    /// As declared: without an enclosing instance, captures, or an enum's name and ordinal.
    pub params: Vec<Type>,
    pub param_names: Vec<Name>,
    /// `void` for a constructor.
    pub result: Type,
    pub thrown: Vec<Type>,
    pub implicit: Option<Implicit>,
    /// The name in the declaration, or the class's name for an implicit method.
    pub span: Span,
}

/// Why a method exists that the source doesn't declare.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Implicit {
    /// A default, anonymous or canonical constructor. Has a typed body.
    Constructor,
    /// Has a typed body.
    RecordAccessor,
    /// A spec's top-level statements. Has a typed body, which may throw anything.
    ScriptMain,
    /// This and the following have no source form, and so no typed body.
    EnumValues,
    EnumValueOf,
    RecordToString,
    RecordHashCode,
    RecordEquals,
}

handle!(Field => FieldData);

pub struct FieldData {
    pub name: Name,
    pub owner: Class,
    pub flags: Flags,
    pub ty: Type,
    pub has_initializer: bool,
    pub span: Span,
}

handle!(Local => LocalData);

pub struct LocalData {
    /// Empty if the source gives it no name.
    pub name: Name,
    pub ty: Type,
    pub kind: LocalKind,
    /// Written or implied; effective finality is for flow analysis to find.
    pub is_final: bool,
    /// The value of a constant variable. Its reads are folded.
    pub constant: Option<Constant>,
    /// For a pattern binding: it stays in scope after the statement that declares it.
    pub outlives_statement: Cell<bool>,
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LocalKind {
    Variable,
    Parameter,
    Catch,
    MultiCatch,
    Resource,
    Binding,
}

impl Method {
    pub fn is_constructor(&self) -> bool {
        &*self.name == CONSTRUCTOR
    }

    pub fn is_static(&self) -> bool {
        self.flags.contains(Flags::STATIC)
    }

    pub fn is_abstract(&self) -> bool {
        self.flags.contains(Flags::ABSTRACT)
    }

    pub fn is_private(&self) -> bool {
        self.flags.contains(Flags::PRIVATE)
    }

    pub fn is_varargs(&self) -> bool {
        self.flags.contains(Flags::VARARGS)
    }

    /// The JVM descriptor of the declared parameters and the result.
    pub fn descriptor(&self) -> String {
        let mut descriptor = String::from("(");
        self.params.iter().for_each(|param| param.write_descriptor(&mut descriptor));
        descriptor.push(')');
        self.result.write_descriptor(&mut descriptor);
        descriptor
    }
}

/// As in messages: `add(int, E)`, or `Point(int, int)` for a constructor.
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut params = Type::join(&self.params, ", ");
        if let Some(fixed) = params.strip_suffix("[]").filter(|_| self.is_varargs()) {
            params = format!("{fixed}...");
        }
        if self.is_constructor() {
            write!(f, "{}({params})", self.owner)
        } else {
            write!(f, "{}({params})", self.name)
        }
    }
}

impl Field {
    pub fn is_static(&self) -> bool {
        self.flags.contains(Flags::STATIC)
    }

    pub fn is_final(&self) -> bool {
        self.flags.contains(Flags::FINAL)
    }

    /// The value of a final field whose initialiser is a constant expression.
    pub fn constant(&self) -> Option<Constant> {
        let may_be_constant = self.ty.primitive().is_some() || self.ty.is_string();
        if self.is_final() && self.has_initializer && may_be_constant {
            self.owner.definition().constant(self)
        } else {
            None
        }
    }
}
