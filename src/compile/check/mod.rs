//! The type checker: from the code in a declaration to its typed tree.
//!
//! Every part of the code is visited once. An expression whose type depends on its context stays
//! [open](open::Open) until that context is known. Wrong code is reported, and stands in the tree
//! with [`Type::Error`], which fits everywhere and so causes no further reports.

mod annotations;
mod bodies;
mod calls;
mod choices;
mod completion;
mod constructors;
mod conversions;
mod creation;
mod declarations;
mod directives;
mod exceptions;
mod expressions;
mod functions;
mod inapplicable;
mod inheritance;
mod instances;
mod jumps;
mod locals;
mod method_refs;
mod missing_overloads;
mod names;
mod open;
mod operators;
mod overloads;
mod overriding;
mod patterns;
mod shape;
mod statements;
mod switches;
mod unresolved;

use std::rc::Rc;

pub use annotations::annotations;
pub use bodies::{class_body, method_body, static_initializer};
pub use declarations::check_declarations;

use super::constant::Constant;
use super::declare::{Scope, World};
use super::symbols::Class;
use super::typed::{Expr, ExprKind};
use super::types::{Solver, Type};
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::limits::HAS_SMALL_STACK;
use crate::syntax::tree;
use jumps::Jump;
use open::Open;

const LONGEST_CONSTANT_CHAIN: u32 = if HAS_SMALL_STACK { 200 } else { 1000 };

/// Checks the code of one member, with the lambdas in it.
struct Checker<'t> {
    world: Rc<World>,
    scope: Scope,
    solver: Solver,
    body: Body<'t>,
    /// The operands whose values the directive at hand shows.
    sides: Vec<Span>,
}

/// What the statements of one method, initialiser or lambda share.
#[derive(Default)]
struct Body<'t> {
    returns: Returns,
    jumps: Vec<Jump>,
    /// The values of a lambda's `return`s, in order.
    returned: Vec<Open<'t>>,
    /// The values of the innermost switch expression's `yield`s, in order.
    yielded: Vec<Open<'t>>,
    /// What may be thrown, for inferring a lambda's exceptions.
    thrown: Vec<Type>,
}

#[derive(Default, Clone)]
enum Returns {
    /// An initialiser or a compact constructor.
    #[default]
    Never,
    Type(Type),
    /// A lambda, whose result type may depend on what it returns.
    Inferred,
}

/// The value of a field's initialiser, if it is a constant expression.
pub fn constant_value(scope: Scope, value: &tree::Expr, ty: &Type) -> Option<Constant> {
    if !shape::may_be_constant(value) {
        return None;
    }
    if scope.world().speculations.get() > LONGEST_CONSTANT_CHAIN {
        let message = format!(
            "this ends a chain of over {LONGEST_CONSTANT_CHAIN} constants that each need a later one"
        );
        let refusal = Diagnostic::error(value.span, message)
            .hint("declare each constant before those that use it");
        scope.world().refusal.replace(Some(refusal));
        return None;
    }
    Checker::new(scope).speculate(|checker| checker.expr_as(value, ty).constant().cloned())
}

impl<'t> Checker<'t> {
    fn new(scope: Scope) -> Checker<'t> {
        let world = scope.world().clone();
        Checker {
            solver: Solver::new(world.clone()),
            world,
            scope,
            body: Body::default(),
            sides: Vec::new(),
        }
    }

    fn class(&self) -> Class {
        self.scope.class().expect("all code is inside a class").clone()
    }

    fn report(&self, diagnostic: Diagnostic) {
        self.scope.report(diagnostic);
    }

    fn error(&self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        self.scope.error(span, message, hint);
    }

    /// Reports a fault, and gives the expression that stands for the wrong code.
    fn fail(&self, diagnostic: Diagnostic) -> Expr {
        let span = diagnostic.span.unwrap_or_default();
        self.report(diagnostic);
        self.wrong(span)
    }

    /// Stands for code that has been reported.
    fn wrong(&self, span: Span) -> Expr {
        self.node(ExprKind::Error, Type::Error, span, span)
    }

    fn node(&self, kind: ExprKind, ty: Type, span: Span, at: Span) -> Expr {
        if ty.is_error() && self.world.speculations.get() == 0 {
            self.world.wrong_code.set(Some(span));
        }
        Expr { kind, ty, span, at }
    }

    fn node_for(&self, syntax: &tree::Expr, kind: ExprKind, ty: Type) -> Expr {
        self.node(kind, ty, syntax.span, syntax.focus)
    }

    /// What to underline: all of an expression, but starting on the line that javac would name.
    fn blame(&self, span: Span, at: Span) -> Span {
        let sources = &self.scope.file().sources;
        if span.contains(at) && sources.line(span) != sources.line(at) { at.to(span) } else { span }
    }

    fn blame_expr(&self, expr: &Expr) -> Span {
        self.blame(expr.span, expr.at)
    }

    fn blame_syntax(&self, syntax: &tree::Expr) -> Span {
        self.blame(syntax.span, syntax.focus)
    }

    fn in_scope<T>(&mut self, scope: Scope, check: impl FnOnce(&mut Self) -> T) -> T {
        let outside = std::mem::replace(&mut self.scope, scope);
        let checked = check(self);
        self.scope = outside;
        checked
    }

    /// Forgets afterwards what `check` declares.
    fn nested<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        self.in_scope(self.scope.clone(), check)
    }

    /// Forgets afterwards what `question` teaches the solver.
    fn probe<T>(&mut self, question: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.solver.mark();
        let answer = question(self);
        self.solver.roll_back(mark);
        answer
    }

    /// Keeps what `question` teaches the solver only if its answer is yes.
    fn attempt(&mut self, question: impl FnOnce(&mut Self) -> bool) -> bool {
        let mark = self.solver.mark();
        let holds = question(self);
        if !holds {
            self.solver.roll_back(mark);
        }
        holds
    }

    /// Checks code without leaving a trace, in diagnostics or elsewhere.
    fn speculate<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let (file, world) = (self.scope.file().clone(), self.world.clone());
        let reported = file.reported();
        world.speculations.set(world.speculations.get() + 1);
        let answer = self.probe(check);
        world.speculations.set(world.speculations.get() - 1);
        file.retract(reported);
        answer
    }
}
