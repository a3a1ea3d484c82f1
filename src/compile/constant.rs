//! Compile-time constants, and Java's arithmetic on them.

use std::rc::Rc;

/// The value of a constant expression. `byte`, `short` and `char` values are `Int`s.
#[derive(Debug, Clone, PartialEq)]
pub enum Constant {
    Boolean(bool),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// UTF-16 code units, since a literal may hold half of a surrogate pair.
    String(Rc<[u16]>),
}
