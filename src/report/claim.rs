//! The results of `expect` and `ask`.

use super::collection::{CloseCall, LifeEvent};
use super::map::{Label, Reach, Value};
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

/// An `expect` or `ask` that the run never came to, or an `expect throws` that it never left.
#[derive(Debug, Clone)]
pub struct Unreached {
    /// The condition, or the question.
    pub text: String,
    pub kind: ClaimKind,
    pub obstacle: Obstacle,
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClaimKind {
    Expect,
    Ask,
}

/// What kept a run from a claim. `at` is the last code that the claim's own method ran.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Obstacle {
    /// A throwable took a thread past it.
    Threw {
        thread: String,
        throwable: String,
        at: Span,
    },
    /// A thread was on its way there when the run ended.
    Halted {
        thread: String,
        halt: Halt,
        at: Span,
    },
    /// A thread was inside the block of this `expect throws` when the run ended.
    Unfinished {
        thread: String,
        halt: Halt,
        at: Span,
    },
    NeverCalled,
    /// Its method ran, by other branches.
    NotTaken,
    /// The compiler left it out.
    DeadCode,
    /// The spec is about a compile error.
    NotCompiled,
}

/// Why a thread that is still alive goes no further.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    Paused,
    Deadlock,
    Exit,
    /// The run reached a limit.
    Stopped,
    /// It is a daemon, and the other threads have ended.
    Outlived,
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
    /// Those that the author wrote.
    pub choices: Vec<Answer>,
    /// The facts behind the queries that the answer used.
    pub reasons: Vec<Reason>,
    pub place: Place,
    pub span: Span,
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
    /// No strong path leads to an object that is still there.
    Unheld { object: String, reach: Reach },
    /// The object is one of the JVM's own, which lie together.
    Jvms { object: String, is_archived: bool },
    /// `intern()` gave back this string of the JVM's own.
    Interned { string: Label },
    /// A decision of the collection with this number, which the answer may hang on.
    CloseCall { collection: u64, call: CloseCall },
    /// What an object's size is made of.
    Size { object: String, header: u64, data: u64, padding: u64 },
    /// The size of an object that has more fields on a real JVM than jmem knows.
    MeasuredSize { object: String, size: u64 },
    /// One operand of a comparison.
    Side(Side),
}
