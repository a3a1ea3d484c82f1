//! Statements, switches, patterns and directives.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Class, Expr, Ident, Modifiers, Name, Parameter, Type, Variables};
use crate::diagnostic::Span;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Block {
    pub statements: Vec<Stmt>,
    /// From brace to brace.
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

/// A declaration is never the body of an `if`, a loop or a label.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum StmtKind {
    Empty,
    Block(Block),
    Variables(Variables),
    Class(Rc<Class>),
    /// An assignment, an increment or decrement, a call, or a `new` of a class.
    Expr(Expr),
    /// The checker decides whether it may stand here.
    ConstructorCall(Box<ConstructorCall>),
    If {
        condition: Expr,
        then: Box<Stmt>,
        otherwise: Option<Box<Stmt>>,
    },
    While {
        condition: Expr,
        body: Box<Stmt>,
    },
    DoWhile {
        body: Box<Stmt>,
        condition: Expr,
    },
    /// `init` is one `Variables` or any number of `Expr`.
    For {
        init: Vec<Stmt>,
        condition: Option<Expr>,
        update: Vec<Expr>,
        body: Box<Stmt>,
    },
    ForEach {
        variable: Box<Parameter>,
        iterable: Expr,
        body: Box<Stmt>,
    },
    Labeled {
        label: Ident,
        body: Box<Stmt>,
    },
    Break(Option<Ident>),
    Continue(Option<Ident>),
    Return(Option<Expr>),
    Yield(Expr),
    Throw(Expr),
    Switch(Box<Switch>),
    Synchronized {
        lock: Expr,
        body: Block,
    },
    Try(Box<Try>),
    Assert {
        condition: Expr,
        message: Option<Expr>,
    },
    Directive(Rc<Directive>),
}

/// `this(…);`, `super(…);` or `outer.super(…);`
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ConstructorCall {
    pub is_super: bool,
    /// The word `this` or `super`.
    pub keyword: Span,
    pub outer: Option<Expr>,
    pub type_arguments: Vec<Type>,
    pub arguments: Vec<Expr>,
}

/// Has a resource, a `catch` or a `finally`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Try {
    pub resources: Vec<Resource>,
    pub body: Block,
    pub catches: Vec<Catch>,
    pub finally: Option<Block>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Resource {
    /// One declarator, with a value.
    Declared(Variables),
    /// A name or a field access.
    Existing(Expr),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Catch {
    pub modifiers: Modifiers,
    /// Several for `A | B`.
    pub types: Vec<Type>,
    pub name: Ident,
    pub body: Block,
    /// From the word `catch`.
    pub span: Span,
}

/// A switch statement or expression. Its cases all use `:` or all use `->`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Switch {
    pub selector: Expr,
    pub cases: Vec<Case>,
    /// From the word `switch` to the closing brace.
    pub span: Span,
}

/// One `case` or `default` and what follows it. `case 1: case 2: f();` is two cases.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Case {
    pub labels: Vec<CaseLabel>,
    pub guard: Option<Expr>,
    pub body: CaseBody,
    /// From the word `case` or `default` to the end of the body.
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum CaseLabel {
    /// A constant, an enum constant or `null`.
    Constant(Expr),
    Pattern(Pattern),
    /// `default`, alone or in `case null, default`.
    Default(Span),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum CaseBody {
    /// After `:`. Falls through.
    Statements(Vec<Stmt>),
    /// `-> value;`. In a switch statement it is an expression that may be a statement.
    Expr(Expr),
    /// `-> { … }` or `-> throw …;`
    Stmt(Box<Stmt>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum PatternKind {
    /// `String s`, `var x` or `Point _`
    Binding(Box<Parameter>),
    /// `Point(int x, int y)`
    Record { ty: Type, components: Vec<Pattern> },
    /// `_`, inside a record pattern.
    Any,
}

/// What a spec adds to Java's statements.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Directive {
    /// `snapshot "label";` or `snapshot;`
    /// `keys` is where its own keys stand, with their braces.
    Snapshot { label: Option<Name>, keys: Option<Span> },
    /// `expect condition;`
    Expect(Expr),
    /// `expect throws Type "part of message" { … }`
    ExpectThrows { ty: Type, message: Option<Name>, body: Block },
    /// `thread name { … }`
    Thread { name: Ident, body: Block },
    /// `pause;`
    Pause,
    /// `resume name;`
    Resume(Ident),
    /// `gc minor;` or `gc full;`
    Gc { full: bool },
    /// `track name = value;`
    Track { name: Ident, value: Expr },
    /// `ask "question" answer;`
    Ask(Ask),
}

/// An exercise's question, with the options that may follow its answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ask {
    pub question: Name,
    pub answer: Expr,
    pub points: Option<f64>,
    pub choices: Option<Choices>,
    pub decimals: Option<Decimals>,
    /// The author's own reason.
    pub because: Option<Name>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Choices {
    /// `choices: auto`
    Auto,
    /// `choices: [1, n + 1]`
    Written(Vec<Expr>),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Decimals {
    All,
    Places(u8),
}
