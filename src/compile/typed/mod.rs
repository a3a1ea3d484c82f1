//! The typed tree: a program whose names are resolved and whose conversions are explicit.
//!
//! It keeps the structure of the source. Captures, synthetic members and slots are not in here.

mod expression;
mod statement;

pub use expression::*;
pub use statement::*;

use super::symbols::{Class, Local, Method};
use crate::program::{Annotated, ElementValue};

/// A class with its code. Its fields and header are in the symbol.
///
/// For the library, this holds only the code that was asked for.
#[derive(Debug, Clone)]
pub struct ClassBody {
    pub class: Class,
    /// Methods and constructors with code, in the order of [`Class::methods`]. Implicit ones are
    /// here too, except for those that [`Method::implicit`] says have no source form.
    pub methods: Vec<MethodBody>,
    /// Enum constants, then static field initialisers (as assignments) and static blocks, in order.
    /// A static field with a [`constant`](super::symbols::Field::constant) has no statement.
    pub static_init: Vec<Stmt>,
    /// Instance field initialisers (as assignments) and instance blocks, in order.
    pub instance_init: Vec<Stmt>,
    /// Member classes. Local and anonymous ones stand where they are declared.
    pub members: Vec<ClassBody>,
    /// Those that reflection can see.
    pub annotations: Vec<(Annotated, ElementValue)>,
}

#[derive(Debug, Clone)]
pub struct MethodBody {
    pub method: Method,
    pub params: Vec<Local>,
    /// Every constructor but `Object`'s has one [`StmtKind::ConstructorCall`] directly in here, and
    /// a record's compact constructor ends with the assignments of its fields.
    pub body: Block,
}
