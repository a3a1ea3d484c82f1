//! Expressions.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Block, ClassBody, Ident, Parameter, Path, Pattern, Switch, Type};
use crate::diagnostic::Span;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    /// The token whose line javac uses for errors and line numbers: the operator (`?` of a
    /// conditional), the `.` of a field access, the `(` of a call, the `[` of an index, the `->`
    /// of a lambda, the word `new`; otherwise the first token.
    pub focus: Span,
}

impl Expr {
    /// The expression inside any parentheses.
    pub fn unparenthesized(&self) -> &Expr {
        let mut expr = self;
        while let ExprKind::Parenthesized(inner) = &expr.kind {
            expr = inner;
        }
        expr
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ExprKind {
    Literal(Literal),
    /// A variable, or the first part of a type's or package's name.
    Name(Ident),
    /// `target.name`: a field, or a further part of a type's or package's name.
    Field {
        target: Box<Expr>,
        name: Ident,
    },
    /// `this` or `Outer.this`
    This(Option<Path>),
    /// `super` or `Interface.super`, only as the target of a field, call or method reference.
    Super(Option<Path>),
    /// `int[].class`
    ClassLiteral(Box<Type>),
    Parenthesized(Box<Expr>),
    Index {
        array: Box<Expr>,
        index: Box<Expr>,
    },
    Call(Box<Call>),
    New(Box<New>),
    NewArray(Box<NewArray>),
    /// `{1, 2}`, only as a variable's value or inside another array initialiser.
    ArrayInitializer(Vec<Expr>),
    Unary {
        op: UnaryOp,
        operand: Box<Expr>,
    },
    /// `++x`, `x--` and the like.
    Step {
        increment: bool,
        prefix: bool,
        target: Box<Expr>,
    },
    Binary {
        op: BinaryOp,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `target = value`, or `target op= value`.
    Assign {
        op: Option<BinaryOp>,
        target: Box<Expr>,
        value: Box<Expr>,
    },
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// Several types for `(A & B) operand`.
    Cast {
        types: Vec<Type>,
        operand: Box<Expr>,
    },
    /// `operand instanceof Type`
    InstanceOf {
        operand: Box<Expr>,
        ty: Box<Type>,
    },
    /// `operand instanceof Pattern`
    Matches {
        operand: Box<Expr>,
        pattern: Box<Pattern>,
    },
    Lambda(Box<Lambda>),
    MethodRef(Box<MethodRef>),
    Switch(Box<Switch>),
}

/// A literal's value, known to be in range. As in javac, a `-` straight before a decimal integer
/// is part of the literal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Literal {
    Null,
    Boolean(bool),
    Char(u16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// UTF-16, since Java's strings can hold lone surrogates. Also a text block.
    String(Rc<[u16]>),
}

/// `target.<T>name(arguments)`
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Call {
    pub target: Option<Expr>,
    pub type_arguments: Vec<Type>,
    pub name: Ident,
    pub arguments: Vec<Expr>,
}

/// `outer.new <T> Type(arguments) { body }`
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct New {
    pub outer: Option<Expr>,
    pub type_arguments: Vec<Type>,
    pub ty: Type,
    pub arguments: Vec<Expr>,
    pub body: Option<ClassBody>,
}

/// `new int[2][]` or `new int[] {1, 2}`. It has lengths or elements, never both.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NewArray {
    /// The type of the whole array: `int[][]` for `new int[2][]`.
    pub ty: Type,
    pub lengths: Vec<Expr>,
    pub elements: Option<Vec<Expr>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lambda {
    /// Their types are all `Inferred`, or none is.
    pub parameters: Vec<Parameter>,
    pub body: LambdaBody,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum LambdaBody {
    Expr(Expr),
    Block(Block),
}

/// `target::<T>name`
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MethodRef {
    pub target: MethodRefTarget,
    pub type_arguments: Vec<Type>,
    /// `new` for a constructor.
    pub name: Ident,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum MethodRefTarget {
    /// A value, `super`, or a dotted name that may turn out to be a type.
    Expr(Expr),
    /// What can only be a type: `int[]`, `List<String>`, or anything before `::new`.
    Type(Type),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnaryOp {
    Plus,
    Minus,
    /// `!`
    Not,
    /// `~`
    Complement,
}

impl UnaryOp {
    /// The operator as written.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Plus => "+",
            Self::Minus => "-",
            Self::Not => "!",
            Self::Complement => "~",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    Ushr,
    Lt,
    Le,
    Gt,
    Ge,
    Eq,
    Ne,
    BitAnd,
    BitXor,
    BitOr,
    /// `&&`
    And,
    /// `||`
    Or,
}

impl BinaryOp {
    /// The operator as written.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Sub => "-",
            Self::Mul => "*",
            Self::Div => "/",
            Self::Rem => "%",
            Self::Shl => "<<",
            Self::Shr => ">>",
            Self::Ushr => ">>>",
            Self::Lt => "<",
            Self::Le => "<=",
            Self::Gt => ">",
            Self::Ge => ">=",
            Self::Eq => "==",
            Self::Ne => "!=",
            Self::BitAnd => "&",
            Self::BitXor => "^",
            Self::BitOr => "|",
            Self::And => "&&",
            Self::Or => "||",
        }
    }
}
