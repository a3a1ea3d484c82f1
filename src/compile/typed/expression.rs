//! Typed expressions.

use std::rc::Rc;

use super::{Block, ClassBody, Switch};
use crate::compile::constant::Constant;
use crate::compile::symbols::{Class, Field, Local, Method};
use crate::compile::types::{Primitive, Type};
use crate::diagnostic::Span;

#[derive(Debug, Clone)]
pub struct Expr {
    pub kind: ExprKind,
    /// The type in the source language, not erased.
    pub ty: Type,
    pub span: Span,
    /// The token that javac takes for the expression's position: an operator, the dot of a field
    /// access, the parenthesis of a call.
    pub at: Span,
}

#[derive(Debug, Clone)]
pub enum ExprKind {
    /// A constant expression, folded.
    Constant(Constant),
    Null,
    /// `T.class`, for any erased type, primitives and `void` included.
    ClassLiteral(Type),
    Local(Local),
    /// `this`, written or implied. Also the receiver of `super.f` and `super.m()`.
    This,
    /// The instance of exactly this lexically enclosing class, written or implied.
    Outer(Class),
    Field(FieldAccess),
    Index {
        array: Box<Expr>,
        index: Box<Expr>,
    },
    ArrayLength(Box<Expr>),
    Call(Box<Call>),
    /// `array.clone()`, which the JVM sees as an `Object`.
    ArrayClone(Box<Expr>),
    New(Box<New>),
    /// `new T[a][b][]`; the array's type is the expression's.
    NewArray {
        lengths: Vec<Expr>,
    },
    /// `new T[] { … }`, a bare initialiser, or packed variable arguments.
    ArrayLiteral(Vec<Expr>),
    /// The operand is promoted already. Unary plus is only a conversion.
    Unary {
        op: UnaryOp,
        operand: Box<Expr>,
    },
    /// Both operands are promoted already: `int`, `long`, `float`, `double`, `boolean`, or (for
    /// equality) references. A shift's right operand is an `int` or a `long`.
    Binary {
        op: BinaryOp,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// A chain of string `+`, flattened as javac does. Operands keep their own types.
    Concat(Vec<Expr>),
    /// The target is a `Local`, `Field` or `Index`; the value has its type.
    Assign {
        target: Box<Expr>,
        value: Box<Expr>,
    },
    /// `target op= value`. The target, which may be a box, is converted to `operand` and the result
    /// back. The value is converted already, as for `Binary`.
    CompoundAssign {
        op: BinaryOp,
        operand: Primitive,
        target: Box<Expr>,
        value: Box<Expr>,
    },
    /// `target += a + b` on strings; the parts are flattened as for `Concat`.
    ConcatAssign {
        target: Box<Expr>,
        parts: Vec<Expr>,
    },
    /// `++` (`delta` is 1) or `--` (-1), of a primitive or a box.
    Increment {
        target: Box<Expr>,
        delta: i8,
        prefix: bool,
    },
    /// Both branches are converted to the expression's type.
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// Converts the operand to the expression's type.
    Convert {
        conversion: Conversion,
        operand: Box<Expr>,
    },
    InstanceOf {
        operand: Box<Expr>,
        test: Type,
    },
    /// `operand instanceof pattern`.
    Matches {
        operand: Box<Expr>,
        pattern: Box<Pattern>,
    },
    /// Each `yield` converts its value to the expression's type.
    Switch(Box<Switch>),
    Lambda(Box<Lambda>),
    MethodRef(Box<MethodRef>),
    /// The value that the surrounding construct has just fetched: a for-each loop's element, or a
    /// record pattern's component. It is the innermost operand of a chain of conversions.
    Fetched,
    /// Stands for code that was reported as wrong. Never handed on.
    Error,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Conversion {
    /// Widening or narrowing between the operand's and the expression's primitive types.
    Primitive,
    /// `valueOf` of the operand's primitive type.
    Box,
    /// `intValue` and the like, for the expression's primitive type; the operand is its box.
    Unbox,
    /// `checkcast` to the erasure of the expression's type, written or needed because of erasure.
    Cast,
    /// Changes the static type only, and takes no instruction.
    Identity,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Complement,
    Not,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    UnsignedShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    And,
    Or,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Debug, Clone)]
pub struct FieldAccess {
    /// For a static field, present only if the source has an expression to evaluate and drop.
    pub receiver: Option<Box<Expr>>,
    /// May have a constant value, if read through an expression; javac inlines it even then.
    pub field: Field,
    /// The class that the instruction names, which may inherit the field.
    pub qualifier: Class,
    /// Written `super.f` or `Outer.super.f`.
    pub through_super: bool,
}

#[derive(Debug, Clone)]
pub struct Call {
    /// For a static method, present only if the source has an expression to evaluate and drop.
    pub receiver: Option<Expr>,
    pub method: Method,
    /// The class that the instruction names, which may inherit the method. For a method of
    /// `Object` called on an interface it is that interface, which older releases don't name.
    pub qualifier: Class,
    /// Written `super.m()`, `Interface.super.m()` or `Outer.super.m()`.
    pub through_super: bool,
    /// One for each parameter.
    pub args: Vec<Expr>,
    /// The method's `throws` clause, instantiated for this call.
    pub thrown: Vec<Type>,
}

#[derive(Debug, Clone)]
pub struct New {
    /// Its owner is the class to instantiate, which for an anonymous class is that class.
    pub constructor: Method,
    /// The enclosing instance, present iff the class [has one](Class::has_outer_instance). Unless
    /// it is `This` or `Outer` it was written `outer.new`, and needs a null check.
    pub outer: Option<Expr>,
    /// One for each declared parameter. An anonymous class that extends an inner class through
    /// `outer.new` declares a first parameter for `outer`, which is then among these.
    pub args: Vec<Expr>,
    pub thrown: Vec<Type>,
    pub anonymous: Option<ClassBody>,
    /// The name and ordinal, if this creates an enum constant.
    pub enum_constant: Option<(Rc<str>, u32)>,
}

#[derive(Debug, Clone)]
pub enum Pattern {
    /// `T name`. An `unconditional` pattern matches every value of the tested type.
    Binding {
        local: Local,
        unconditional: bool,
        span: Span,
    },
    Record {
        ty: Type,
        components: Vec<ComponentPattern>,
        span: Span,
    },
}

#[derive(Debug, Clone)]
pub struct ComponentPattern {
    pub accessor: Method,
    /// The accessor's result ([`ExprKind::Fetched`]), cast as erasure demands. Its type is the
    /// component's.
    pub value: Expr,
    pub pattern: Pattern,
}

/// What a lambda or method reference implements.
#[derive(Debug, Clone)]
pub struct Functional {
    pub interface: Class,
    /// Further interfaces, from a cast to an intersection.
    pub markers: Vec<Class>,
    /// The abstract method, whose descriptor is the one to implement.
    pub method: Method,
    /// That method's signature in the target type.
    pub params: Vec<Type>,
    pub result: Type,
    pub thrown: Vec<Type>,
}

/// A lambda, or a method reference that javac turns into one: `super::m`, `int[]::new`, variable
/// arity, the constructor of an inner or local class, a protected method of another package.
#[derive(Debug, Clone)]
pub struct Lambda {
    pub functional: Functional,
    /// For `receiver::m`: evaluated and null-checked on creation, then captured as this local.
    pub receiver: Option<(Local, Expr)>,
    pub params: Vec<Local>,
    /// An expression body is a block of one `return` or expression statement.
    pub body: Block,
}

/// A method reference that needs no method of its own. Whoever calls through it adapts arguments
/// and result between the signatures of `functional` and `method`.
#[derive(Debug, Clone)]
pub struct MethodRef {
    pub functional: Functional,
    /// A static method, a constructor, or an instance method. Without a `receiver`, an instance
    /// method is called on the first argument.
    pub method: Method,
    pub qualifier: Class,
    pub receiver: Option<Expr>,
}

impl Expr {
    pub fn constant(&self) -> Option<&Constant> {
        match &self.kind {
            ExprKind::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    /// The type that the JVM sees. For a generic member it is wider than the erasure of `ty`.
    pub fn erased_type(&self) -> Type {
        match &self.kind {
            ExprKind::Call(call) => call.method.result.erasure(),
            ExprKind::Field(access) => access.field.ty.erasure(),
            ExprKind::Local(local) => local.ty.erasure(),
            ExprKind::Assign { target, .. } => target.erased_type(),
            _ => self.ty.erasure(),
        }
    }
}

impl Pattern {
    /// The variables that it declares, without `_`.
    pub fn bindings(&self) -> Vec<Local> {
        match self {
            Pattern::Binding { local, .. } if local.name.is_empty() => Vec::new(),
            Pattern::Binding { local, .. } => vec![local.clone()],
            Pattern::Record { components, .. } => {
                components.iter().flat_map(|it| it.pattern.bindings()).collect()
            }
        }
    }
}
