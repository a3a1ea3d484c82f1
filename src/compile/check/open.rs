//! Expressions whose type depends on where they stand: Java's poly expressions.
//!
//! Such an expression goes through four steps. It is *opened*, which checks all that doesn't depend
//! on the context. It is *constrained* to a target type, for each overload in turn and then for
//! good. The lambdas in it are *completed* once their parameter types are known. At last it is
//! *finished*: its unknowns are solved, and the typed tree is built.

use super::Checker;
use super::calls::OpenCall;
use super::choices::Choice;
use super::functions::Function;
use crate::compile::typed::Expr;
use crate::compile::types::{Primitive, Type};
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::tree::{self, ExprKind as Syntax};

pub enum Open<'t> {
    Closed(Expr),
    /// A call or a `new` with unknowns in its type.
    Call(Box<OpenCall<'t>>),
    /// A lambda or a method reference.
    Function(Box<Function<'t>>),
    /// A conditional or a switch.
    Choice(Box<Choice<'t>>),
}

/// Which conversions a context allows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    Strict,
    /// Also boxing and unboxing.
    Loose,
    /// Also narrowing a constant.
    Assignment,
}

impl Open<'_> {
    /// The whole expression, and the token that is its position.
    pub fn place(&self) -> (Span, Span) {
        match self {
            Open::Closed(expr) => (expr.span, expr.at),
            Open::Call(call) => (call.span, call.at),
            Open::Function(function) => (function.syntax.span, function.syntax.focus),
            Open::Choice(choice) => (choice.expr.span, choice.expr.at),
        }
    }

    pub fn is_wrong(&self) -> bool {
        match self {
            Open::Closed(expr) => expr.ty.has_errors(),
            Open::Choice(choice) => choice.results.iter().any(Open::is_wrong),
            Open::Call(_) | Open::Function(_) => false,
        }
    }

    pub fn has_function(&self) -> bool {
        match self {
            Open::Function(_) => true,
            Open::Choice(choice) => choice.results.iter().any(Open::has_function),
            Open::Closed(_) | Open::Call(_) => false,
        }
    }

    fn widen_span(&mut self, span: Span) {
        match self {
            Open::Closed(expr) => expr.span = span,
            Open::Call(call) => call.span = span,
            Open::Choice(choice) => choice.expr.span = span,
            Open::Function(_) => {}
        }
    }
}

/// A function whose body is not checked yet, and its target type.
pub type Waiting<'o, 't> = (&'o mut Open<'t>, Type);

/// Lists the functions that wait inside an expression with this target type.
pub fn find_waiting<'o, 't>(
    open: &'o mut Open<'t>,
    target: &Type,
    found: &mut Vec<Waiting<'o, 't>>,
) {
    if matches!(open, Open::Function(function) if function.checked.is_none()) {
        return found.push((open, target.clone()));
    }
    match open {
        Open::Closed(_) => {}
        Open::Call(call) => call.invocation.find_waiting(found),
        Open::Choice(choice) => {
            choice.results.iter_mut().for_each(|it| find_waiting(it, target, found))
        }
        Open::Function(function) => {
            if let Some(checked) = &mut function.checked {
                checked
                    .results
                    .iter_mut()
                    .for_each(|it| find_waiting(it, &checked.functional.result, found));
            }
        }
    }
}

impl<'t> Checker<'t> {
    /// An expression with no target type. It may be `void`.
    pub(super) fn expr(&mut self, syntax: &'t tree::Expr) -> Expr {
        let open = self.open(syntax);
        self.close(open)
    }

    /// An expression with no target type that must have a value.
    pub(super) fn value(&mut self, syntax: &'t tree::Expr) -> Expr {
        let expr = self.expr(syntax);
        self.require_value(expr)
    }

    pub(super) fn require_value(&self, expr: Expr) -> Expr {
        if !expr.ty.is_void() {
            return expr;
        }
        let diagnostic = Diagnostic::error(
            self.blame_expr(&expr),
            "a value is needed here, but this call has none",
        )
        .hint("make the call a statement of its own, or have the method return something");
        self.fail(diagnostic.label("the method is `void`"))
    }

    /// An expression that is assigned to a variable of the target type.
    pub(super) fn expr_as(&mut self, syntax: &'t tree::Expr, target: &Type) -> Expr {
        self.expr_stored_as(syntax, target, target)
    }

    /// The same, where the JVM sees the variable as having the type `stored`.
    pub(super) fn expr_stored_as(
        &mut self,
        syntax: &'t tree::Expr,
        target: &Type,
        stored: &Type,
    ) -> Expr {
        if let Syntax::ArrayInitializer(elements) = &syntax.kind {
            return self.array_literal(syntax, elements, target);
        }
        let mut open = self.open(syntax);
        self.require(&mut open, target);
        if let Open::Closed(expr) = open {
            let is_boxing = expr.ty.primitive().is_some();
            return self.coerce(expr, if is_boxing { target } else { stored });
        }
        self.settle(open, target)
    }

    /// Completes and finishes an expression that is constrained already.
    pub(super) fn settle(&mut self, mut open: Open<'t>, target: &Type) -> Expr {
        self.complete(&mut open, target);
        self.finish(open, target)
    }

    pub(super) fn open(&mut self, syntax: &'t tree::Expr) -> Open<'t> {
        match self.sides.iter().position(|side| *side == syntax.span) {
            Some(index) => Open::Closed(self.side(index, syntax)),
            None => self.open_plainly(syntax),
        }
    }

    pub(super) fn open_plainly(&mut self, syntax: &'t tree::Expr) -> Open<'t> {
        match &syntax.kind {
            Syntax::Parenthesized(inner) => {
                let mut open = self.open(inner);
                open.widen_span(syntax.span);
                open
            }
            Syntax::Call(call) => self.call(syntax, call),
            Syntax::New(new) => self.creation(syntax, new),
            Syntax::Conditional { condition, then, otherwise } => {
                self.conditional(syntax, condition, [then, otherwise])
            }
            Syntax::Switch(switch) => self.switch_expression(syntax, switch),
            Syntax::Lambda(lambda) => self.lambda(syntax, lambda),
            Syntax::MethodRef(reference) => self.method_ref(syntax, reference),
            _ => Open::Closed(self.standalone(syntax)),
        }
    }

    /// Finishes an expression that has no target type.
    pub(super) fn close(&mut self, mut open: Open<'t>) -> Expr {
        if matches!(open, Open::Call(_)) {
            self.complete(&mut open, &Type::Void);
        }
        match open {
            Open::Closed(expr) => expr,
            Open::Call(call) => self.finish_call(*call),
            Open::Choice(choice) => self.close_choice(*choice),
            Open::Function(function) => self.fail(
                Diagnostic::error(self.blame_syntax(function.syntax), format!("{} has no type of its own", function.noun()))
                    .hint("assign it to a variable of a functional interface, such as `Runnable`, or cast it to one"),
            ),
        }
    }

    /// Whether the expression can have the target type. Records what that takes.
    pub(super) fn constrain(&mut self, open: &Open<'t>, target: &Type, context: Context) -> bool {
        match open {
            Open::Closed(expr) => {
                self.solver.converts(&expr.ty, target, context != Context::Strict)
                    || (context == Context::Assignment
                        && narrows(expr, &self.solver.shallow(target)))
            }
            Open::Call(call) => {
                self.constrain_result(&call.invocation.signature.result, target, context)
            }
            Open::Function(function) => self.constrain_function(function, target),
            Open::Choice(choice) => {
                choice.results.iter().all(|it| self.constrain(it, target, context))
            }
        }
    }

    /// The same for the result of a generic method.
    pub(super) fn constrain_result(
        &mut self,
        result: &Type,
        target: &Type,
        context: Context,
    ) -> bool {
        let target = self.solver.shallow(target);
        let mut result = self.solver.shallow(result);
        if let Type::Unknown(index) = result {
            let [lower, upper] = self.solver.proper_bounds(index);
            let is_decided = match &target {
                Type::Primitive(_) => lower.iter().chain(&upper).any(|it| it.unboxed().is_some()),
                Type::Class(ty) => {
                    lower.iter().any(Type::has_wildcard_args)
                        && !ty.args.is_empty()
                        && !target.has_wildcard_args()
                }
                _ => false,
            };
            if is_decided {
                result = self.solver.solved(&result);
            } else if target.primitive().is_some() {
                return context != Context::Strict
                    && self.solver.is_subtype(&result, &self.world.boxed(&target));
            }
        }
        let result = self.world.capture(&self.solver.known(&result));
        self.solver.converts(&result, &target, context != Context::Strict)
    }

    /// Constrains an expression as an assignment does, and reports each part that doesn't fit.
    pub(super) fn require(&mut self, open: &mut Open<'t>, target: &Type) {
        if let Open::Choice(choice) = open {
            return choice.results.iter_mut().for_each(|it| self.require(it, target));
        }
        self.check_ready_functions(open, target);
        let fits = self.attempt(|checker| checker.constrain(open, target, Context::Assignment));
        // What is wrong with a function shows when its body is checked.
        if !fits && !matches!(open, Open::Function(_)) {
            let wrong = Open::Closed(self.wrong(open.place().0));
            let mismatch = self.mismatch_of(std::mem::replace(open, wrong), target);
            self.report(mismatch);
        }
    }

    /// Checks the bodies of the functions in the expression, each when its parameters are known.
    pub(super) fn complete(&mut self, open: &mut Open<'t>, target: &Type) {
        loop {
            let mut waiting = Vec::new();
            find_waiting(open, target, &mut waiting);
            if !self.complete_some(waiting) {
                return;
            }
        }
    }

    pub(super) fn finish(&mut self, open: Open<'t>, target: &Type) -> Expr {
        let expr = match open {
            Open::Closed(expr) => expr,
            Open::Call(call) => self.finish_call(*call),
            Open::Function(function) => return self.finish_function(*function),
            Open::Choice(choice) => return self.finish_choice(*choice, target),
        };
        let target = self.solver.solved(target);
        self.coerce(expr, &target)
    }
}

/// Whether the expression is an `int` constant that fits the narrower target type, or its box.
fn narrows(expr: &Expr, target: &Type) -> bool {
    let is_small = |ty: Option<Primitive>| ty.is_some_and(|it| it.widens_to(Primitive::Int));
    let to = target.unboxed().filter(|_| !matches!(target, Type::Variable(_)));
    match (expr.constant(), to) {
        (Some(value), Some(to))
            if to != Primitive::Int && is_small(Some(to)) && is_small(expr.ty.primitive()) =>
        {
            value.cast(to) == *value
        }
        _ => false,
    }
}
