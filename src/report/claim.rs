//! The results of `expect` and `ask`.

use super::collection::LifeEvent;
use super::map::Value;
use super::{Place, RootPath};
use crate::diagnostic::Span;

/// One `expect` line. A line that runs many times is recorded once, and again if it fails.
#[derive(Debug, Clone)]
pub struct Expectation {
    /// The source text after the word `expect`.
    pub text: String,
    pub held: bool,
    /// Whether it is an `expect throws`.
    pub wants_throw: bool,
    /// The operands that were evaluated, kept for a failure.
    pub sides: Vec<Side>,
    /// What the expression or block threw, where that is why it failed.
    pub threw: Option<String>,
    pub place: Place,
    pub span: Span,
}

/// An `expect` that the run never came to.
#[derive(Debug, Clone)]
pub struct Unreached {
    pub text: String,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Side {
    pub text: String,
    pub value: Value,
    /// The line that allocated the object.
    pub made_at: Option<Place>,
}

#[derive(Debug, Clone)]
pub struct Question {
    pub question: String,
    pub answer: Answer,
    /// The facts behind the queries that the answer used.
    pub reasons: Vec<Reason>,
    pub place: Place,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    /// `eden`, `survivor`, `old`, `permgen` or `collected`.
    Area(String),
    Boolean(bool),
    Number(String),
    Text(String),
}

#[derive(Debug, Clone)]
pub enum Reason {
    /// How an object came to be where it is, and what keeps it alive.
    Life { object: String, events: Vec<LifeEvent>, path: Option<RootPath> },
    /// What an object's size is made of.
    Size { object: String, header: u64, data: u64, padding: u64 },
    /// One operand of a comparison.
    Side(Side),
}
