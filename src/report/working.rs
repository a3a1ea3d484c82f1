//! What an answer was worked out from.

use super::map::{Label, Value};
use crate::diagnostic::Span;

/// One thing that the program did, and that an answer depends on.
#[derive(Debug, Clone)]
pub struct Working {
    pub span: Span,
    pub fact: Fact,
    /// More than one if this stands for the last of so many at that place.
    pub times: u32,
}

#[derive(Debug, Clone)]
pub enum Fact {
    Assigned {
        target: Target,
        value: Value,
        origin: Option<Origin>,
    },
    Returned {
        method: String,
        arguments: Vec<Value>,
        value: Value,
    },
    /// A method of the library was called for its effect, with this object.
    ActedOn(Label),
    /// The stack that `depth()` counted, outermost first, with how often each method is on it in a row.
    Frames(Vec<(String, usize)>),
    /// What `retained()` counted, the object itself included.
    Retains {
        object: String,
        parts: Vec<Share>,
    },
    /// The program's part of what `used()` counted.
    Contains {
        area: &'static str,
        parts: Vec<Share>,
    },
}

/// The objects of one class among others.
#[derive(Debug, Clone)]
pub struct Share {
    pub class: String,
    pub count: u64,
    pub size: u64,
}

#[derive(Debug, Clone)]
pub enum Target {
    /// A local, or a static field with its class.
    Variable(String),
    Field {
        object: String,
        name: String,
    },
    Element {
        array: String,
        index: i32,
    },
}

/// Why an object isn't a new one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    StringPool,
    BoxCache,
}
