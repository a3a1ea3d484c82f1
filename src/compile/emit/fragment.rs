//! Structured code: ops in their final order, but with variables for slots and nesting for jumps.

use std::cell::Cell;
use std::rc::Rc;

use crate::diagnostic::Span;
use crate::program::{Condition, Directive, Kind, Name, Op};

#[derive(Debug, Clone, Default)]
pub struct Fragment(pub Vec<Node>);

/// Joins fragments, nodes, ops and options of them.
macro_rules! join {
    ($($part:expr),* $(,)?) => {
        $crate::compile::emit::fragment::Fragment::default()$(.then($part))*
    };
}
pub(super) use join;

#[derive(Debug, Clone)]
pub enum Node {
    /// Any op that names no slot and no target.
    Op(Op),
    /// The source of the ops that follow.
    At(Span),
    /// Takes the next free slot, until the enclosing scope ends.
    Declare(Variable),
    Load(Variable),
    Store(Variable),
    Increment(Variable, i16),
    /// With the closing brace, if it is a block.
    Scope(Fragment, Option<Span>),
    /// Pushes 1 or 0.
    Truth(Box<Predicate>),
    /// A statement or, if both branches push a value, an expression.
    If(Box<Choice<Fragment>>),
    Loop(Box<Loop>),
    Labeled(Label, Fragment),
    Switch(Box<Switch>),
    Break(Label),
    Continue(Label),
    /// Leaves a switch with the value on the stack.
    Yield(Label, Span),
    /// Leaves a switch that stands in a [`Predicate::Switch`].
    Decide(Label, Box<Predicate>),
    Return(Option<Kind>, Span),
    Try(Box<Try>),
    /// A record's accessor, called by a pattern.
    Deconstruct(Op),
    /// Code, and the handler for what the `Deconstruct`s in it throw.
    Matching(Fragment, Box<Catch>),
    /// The variables are the arguments of the directive's probe.
    Look(Box<Directive>, Vec<Variable>),
}

/// Code whose outcome is a jump, not a value.
#[derive(Debug, Clone)]
pub enum Predicate {
    /// Pushes the operands of the test.
    Test(Fragment, Test),
    Not(Box<Predicate>),
    And(Box<Predicate>, Box<Predicate>),
    Or(Box<Predicate>, Box<Predicate>),
    Choice(Box<Choice<Predicate>>),
    /// Runs the fragment first, in a scope that ends with the predicate.
    After(Fragment, Box<Predicate>),
    Switch(Box<Switch>),
}

/// What one jump instruction can ask.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Test {
    Constant(bool),
    Zero(Condition),
    Ints(Condition),
    Same(bool),
    Null(bool),
}

#[derive(Debug, Clone)]
pub struct Choice<Branch> {
    pub condition: Predicate,
    pub then: Branch,
    pub otherwise: Branch,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Label(pub u32);

#[derive(Debug, Clone)]
pub struct Loop {
    pub label: Label,
    pub condition: Predicate,
    pub tests_first: bool,
    pub body: Fragment,
    pub step: Fragment,
}

#[derive(Debug, Clone)]
pub struct Switch {
    pub label: Label,
    /// Pushes an int. `Continue` runs it again.
    pub selector: Fragment,
    pub cases: Vec<Case>,
    /// A handler starts with an empty stack, so a switch expression with one inside must first
    /// save the operands below it. This is then the kind of its value.
    pub saves_operands: Option<Kind>,
    /// The closing brace of a switch expression.
    pub end: Option<Span>,
}

#[derive(Debug, Clone, Default)]
pub struct Case {
    pub keys: Vec<i32>,
    pub is_default: bool,
    pub body: Fragment,
}

#[derive(Debug, Clone)]
pub struct Try {
    pub body: Fragment,
    pub span: Span,
    pub catches: Vec<Catch>,
    pub cleanup: Option<Cleanup>,
}

#[derive(Debug, Clone)]
pub struct Catch {
    /// `None` catches everything.
    pub classes: Vec<Option<Name>>,
    /// Whether it only sees to a resource, and then throws what it caught.
    pub rethrows: bool,
    /// Starts with the exception on the stack.
    pub body: Fragment,
}

/// Code that is copied to each way out of a [`Try`].
#[derive(Debug, Clone)]
pub struct Cleanup {
    pub kind: CleanupKind,
    pub code: Fragment,
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CleanupKind {
    Finally,
    /// Like `Finally`, but its own handler guards it.
    Unlock,
    /// Runs only when the body is left without an exception.
    OnSuccess,
}

pub type Variable = Rc<VariableData>;

#[derive(Debug)]
pub struct VariableData {
    /// `None` for the compiler's own.
    pub name: Option<Name>,
    pub descriptor: Name,
    pub kind: Kind,
    /// How many methods and lambdas lie around its declaration.
    pub depth: u32,
    /// In the method being assembled. A lambda shares the variables that it captures.
    pub slot: Cell<u16>,
}

impl Fragment {
    pub fn then(mut self, next: impl Into<Fragment>) -> Fragment {
        self.push(next);
        self
    }

    pub fn push(&mut self, next: impl Into<Fragment>) {
        let mut next = next.into();
        if self.0.is_empty() {
            *self = next;
        } else {
            self.0.append(&mut next.0);
        }
    }

    pub fn scoped(self) -> Fragment {
        Node::Scope(self, None).into()
    }
}

impl From<Node> for Fragment {
    fn from(node: Node) -> Fragment {
        Fragment(vec![node])
    }
}

impl From<Op> for Fragment {
    fn from(op: Op) -> Fragment {
        Node::Op(op).into()
    }
}

impl<T: Into<Fragment>> From<Option<T>> for Fragment {
    fn from(part: Option<T>) -> Fragment {
        part.map(Into::into).unwrap_or_default()
    }
}

impl<T: Into<Fragment>> FromIterator<T> for Fragment {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Fragment {
        parts.into_iter().fold(Fragment::default(), Fragment::then)
    }
}

impl Predicate {
    pub fn constant(value: bool) -> Predicate {
        Predicate::Test(Fragment::default(), Test::Constant(value))
    }

    /// Whether the boolean that `value` pushes is true.
    pub fn holds(value: Fragment) -> Predicate {
        Predicate::Test(value, Test::Zero(Condition::Ne))
    }

    pub fn negated(self) -> Predicate {
        Predicate::Not(Box::new(self))
    }

    pub fn and(self, other: Predicate) -> Predicate {
        Predicate::And(Box::new(self), Box::new(other))
    }

    pub fn after(self, first: impl Into<Fragment>) -> Predicate {
        Predicate::After(first.into(), Box::new(self))
    }

    pub fn choose(self, then: Fragment, otherwise: Fragment) -> Fragment {
        Node::If(Box::new(Choice { condition: self, then, otherwise })).into()
    }

    pub fn guard(self, then: Fragment) -> Fragment {
        self.choose(then, Fragment::default())
    }

    pub fn value(self) -> Fragment {
        Node::Truth(Box::new(self)).into()
    }
}

impl Test {
    pub fn negated(self) -> Test {
        match self {
            Test::Constant(value) => Test::Constant(!value),
            Test::Zero(condition) => Test::Zero(condition.negated()),
            Test::Ints(condition) => Test::Ints(condition.negated()),
            Test::Same(value) => Test::Same(!value),
            Test::Null(value) => Test::Null(!value),
        }
    }
}
