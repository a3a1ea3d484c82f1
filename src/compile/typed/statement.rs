//! Typed statements and directives.

use std::rc::Rc;

use super::{ClassBody, Expr, Pattern};
use crate::compile::constant::Constant;
use crate::compile::symbols::{Class, Field, Local, Method};
use crate::compile::types::Type;
use crate::diagnostic::Span;

#[derive(Debug, Clone)]
pub struct Block {
    pub stmts: Vec<Stmt>,
    pub span: Span,
    /// The closing brace, or what stands in for it.
    pub end: Span,
}

#[derive(Debug, Clone)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

/// Names a statement that can be left or continued. Unique within a top-level class's member.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct JumpTarget(pub u32);

#[derive(Debug, Clone)]
pub enum StmtKind {
    Empty,
    Block(Block),
    /// One variable; `int a, b;` gives two statements.
    Declare {
        local: Local,
        init: Option<Expr>,
    },
    LocalClass(Box<ClassBody>),
    Expr(Expr),
    ConstructorCall(Box<ConstructorCall>),
    If {
        condition: Expr,
        then: Box<Stmt>,
        otherwise: Option<Box<Stmt>>,
    },
    While {
        target: JumpTarget,
        condition: Expr,
        body: Box<Stmt>,
    },
    DoWhile {
        target: JumpTarget,
        body: Box<Stmt>,
        condition: Expr,
    },
    For(Box<For>),
    ForEach(Box<ForEach>),
    Labeled {
        target: JumpTarget,
        body: Box<Stmt>,
    },
    Switch(Box<Switch>),
    /// Leaves a loop, a switch or a labelled statement.
    Break(JumpTarget),
    /// Always names the loop itself, never its label.
    Continue(JumpTarget),
    Yield {
        target: JumpTarget,
        value: Expr,
    },
    Return(Option<Expr>),
    Throw(Expr),
    Try(Box<Try>),
    Synchronized {
        lock: Expr,
        body: Block,
    },
    /// The detail keeps its own type, which picks `AssertionError`'s constructor.
    Assert {
        condition: Expr,
        detail: Option<Expr>,
    },
    Directive(Directive),
}

/// `this(…)` or `super(…)`, written or implied.
#[derive(Debug, Clone)]
pub struct ConstructorCall {
    pub constructor: Method,
    pub is_super: bool,
    /// For `super(…)`, the superclass's enclosing instance iff it has one, as in [`super::New`].
    pub outer: Option<Expr>,
    /// One for each declared parameter. An enum's name and ordinal are never declared, so the
    /// call of `Enum(String, int)` has no arguments here.
    pub args: Vec<Expr>,
    pub thrown: Vec<Type>,
}

#[derive(Debug, Clone)]
pub struct For {
    pub target: JumpTarget,
    pub init: Vec<Stmt>,
    pub condition: Option<Expr>,
    pub update: Vec<Stmt>,
    pub body: Stmt,
}

#[derive(Debug, Clone)]
pub struct ForEach {
    pub target: JumpTarget,
    pub variable: Local,
    /// An array or an `Iterable`.
    pub iterable: Expr,
    /// For an `Iterable`: its `iterator` method, and the class that the instruction names.
    pub iterator: Option<(Method, Class)>,
    /// The array element or the result of `next()`, as [`Fetched`](super::ExprKind::Fetched),
    /// converted to the variable's type.
    pub element: Expr,
    pub body: Stmt,
}

#[derive(Debug, Clone)]
pub struct Switch {
    pub target: JumpTarget,
    pub kind: SwitchKind,
    pub selector: Expr,
    pub cases: Vec<Case>,
    /// A switch expression, or a statement with patterns, `null` or a selector of a newer type.
    pub must_be_exhaustive: bool,
    /// The closing brace.
    pub end: Span,
}

#[derive(Debug, Clone, PartialEq)]
pub enum SwitchKind {
    /// The selector is `int` or narrower, or its box if there is a `case null`.
    Int,
    String,
    Enum(Class),
    /// Has a pattern, or a selector of any other type. Constants may be among the labels.
    Pattern,
}

#[derive(Debug, Clone)]
pub struct Case {
    pub labels: Vec<CaseLabel>,
    pub guard: Option<Expr>,
    /// In a switch expression, `-> value;` is a `yield` here.
    pub body: Vec<Stmt>,
    /// `->`, which leaves the switch where `:` would fall through.
    pub arrow: bool,
    pub span: Span,
}

impl Case {
    pub fn is_default(&self) -> bool {
        self.labels.iter().any(|label| matches!(label, CaseLabel::Default))
    }

    /// Whether one of its patterns declares a variable.
    pub fn has_bindings(&self) -> bool {
        self.labels.iter().any(CaseLabel::has_bindings)
    }
}

#[derive(Debug, Clone)]
pub enum CaseLabel {
    /// A [`Constant::Int`] or a [`Constant::String`].
    Constant(Constant),
    EnumConstant(Field),
    Pattern(Pattern),
    Null,
    Default,
}

impl CaseLabel {
    pub fn has_bindings(&self) -> bool {
        matches!(self, CaseLabel::Pattern(pattern) if !pattern.bindings().is_empty())
    }
}

#[derive(Debug, Clone)]
pub struct Try {
    pub resources: Vec<Resource>,
    pub body: Block,
    pub catches: Vec<Catch>,
    pub finally: Option<Block>,
}

#[derive(Debug, Clone)]
pub struct Resource {
    /// For `try (existing)`, a nameless local.
    pub local: Local,
    pub init: Expr,
    pub close: Method,
    /// The class that the call of `close` names.
    pub qualifier: Class,
    pub thrown: Vec<Type>,
}

#[derive(Debug, Clone)]
pub struct Catch {
    pub alternatives: Vec<(Class, Span)>,
    pub param: Local,
    pub body: Block,
    pub span: Span,
}

/// A `probe` is a `void` call of `jmem.Query`, to be compiled as a hidden method.
#[derive(Debug, Clone)]
pub enum Directive {
    Snapshot {
        label: Option<Rc<str>>,
        picture: Box<crate::settings::Picture>,
    },
    /// `sides` has the source of each operand that the probe passes through `Query.side`.
    Expect {
        probe: Expr,
        text: String,
        sides: Vec<String>,
    },
    /// `index` is what `Query.tracked` is called with; tracking a name again keeps its index.
    Track {
        name: Rc<str>,
        index: u32,
        probe: Expr,
    },
    Ask {
        question: Rc<str>,
        probe: Expr,
        text: String,
        sides: Vec<String>,
    },
    ExpectThrows {
        class: Class,
        message: Option<Rc<str>>,
        body: Block,
    },
    /// The body may throw anything, and reads (never writes) the locals around it.
    Thread {
        name: Rc<str>,
        body: Block,
    },
    Pause,
    Resume {
        name: Rc<str>,
    },
    Gc {
        full: bool,
    },
}
