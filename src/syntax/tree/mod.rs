//! The syntax tree: what was written, with a span on everything, and no name resolved.
//!
//! Parentheses are kept. Array brackets after a name (`String args[]`) are folded into its type.
//! Annotations on types are dropped.

mod declarations;
mod expressions;
mod members;
mod statements;

use std::rc::Rc;

use serde::{Deserialize, Serialize};

pub use declarations::*;
pub use expressions::*;
pub use members::*;
pub use statements::*;

use crate::diagnostic::Span;

/// The text of an identifier, with Unicode escapes decoded.
pub type Name = Rc<str>;

/// An identifier.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ident {
    pub name: Name,
    pub span: Span,
}

impl Ident {
    /// Whether this is `_`, which declares a variable that can't be used.
    pub fn is_unnamed(&self) -> bool {
        &*self.name == "_"
    }
}

/// Identifiers joined by dots. Never empty.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Path(pub Vec<Ident>);

impl Path {
    /// The identifier after the last dot.
    pub fn last(&self) -> &Ident {
        &self.0[self.0.len() - 1]
    }

    /// The whole path.
    pub fn span(&self) -> Span {
        self.0[0].span.to(self.last().span)
    }

    /// The identifiers with `separator` between them.
    pub fn join(&self, separator: &str) -> String {
        self.0.iter().map(|part| &*part.name).collect::<Vec<_>>().join(separator)
    }
}

/// A type as written.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum TypeKind {
    /// Only as a method's result and in `void.class`.
    Void,
    /// `var`, or the missing type of a lambda's parameter. Only where Java allows it.
    Inferred,
    Primitive(Primitive),
    /// `T`, `java.util.List<String>` or `Outer<A>.Inner<B>`. Never empty.
    Named(Vec<TypeSegment>),
    Array(Box<Type>),
    /// Only as a type argument.
    Wildcard(WildcardBound),
}

/// One name of a dotted type.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TypeSegment {
    pub name: Ident,
    /// `Some` of nothing is the diamond, which only follows `new`.
    pub arguments: Option<Vec<Type>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum WildcardBound {
    None,
    Extends(Box<Type>),
    Super(Box<Type>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

/// `T extends A & B`
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TypeParameter {
    pub name: Ident,
    pub bounds: Vec<Type>,
}
