//! Blocks, branches and loops.

use super::Checker;
use super::completion::{completes, has_break};
use super::conversions::has_type;
use super::expressions::array_element;
use super::jumps::{JumpKind, WRONG_JUMP};
use super::patterns::bindings;
use crate::compile::symbols::{Local, LocalKind};
use crate::compile::typed::{Block, Expr, ExprKind, For, ForEach, JumpTarget, Stmt, StmtKind};
use crate::compile::types::Type;
use crate::diagnostic::Diagnostic;
use crate::syntax::tree::{self, StmtKind as Syntax, TypeKind};

impl<'t> Checker<'t> {
    pub(super) fn block(&mut self, block: &'t tree::Block) -> Block {
        let stmts = self.nested(|checker| checker.statements(&block.statements));
        Block { stmts, span: block.span, end: block.span.last() }
    }

    /// What the statements declare stays in scope.
    pub(super) fn statements(&mut self, statements: &'t [tree::Stmt]) -> Vec<Stmt> {
        let mut stmts = Vec::with_capacity(statements.len());
        for syntax in statements {
            match &syntax.kind {
                Syntax::Variables(variables) => {
                    stmts.extend(variables.declarators.iter().map(|declarator| {
                        let (local, init) =
                            self.local_variable(variables, declarator, LocalKind::Variable);
                        let span = if variables.declarators.len() == 1 {
                            syntax.span
                        } else {
                            declarator.name.span
                        };
                        Stmt { kind: StmtKind::Declare { local, init }, span }
                    }))
                }
                _ => stmts.push(self.statement(syntax)),
            }
        }
        stmts
    }

    pub(super) fn statement(&mut self, syntax: &'t tree::Stmt) -> Stmt {
        let span = syntax.span;
        let kind = match &syntax.kind {
            Syntax::Empty | Syntax::Variables(_) => StmtKind::Empty,
            Syntax::Block(block) => StmtKind::Block(self.block(block)),
            Syntax::Class(class) => StmtKind::LocalClass(Box::new(self.local_class(class))),
            Syntax::Expr(expr) => StmtKind::Expr(self.expr(expr)),
            Syntax::ConstructorCall(call) => self.misplaced_constructor_call(call),
            Syntax::If { condition, then, otherwise } => {
                self.if_statement(condition, then, otherwise.as_deref())
            }
            Syntax::While { condition, body } => self.while_loop(condition, body),
            Syntax::DoWhile { body, condition } => self.do_loop(body, condition),
            Syntax::For { init, condition, update, body } => {
                self.for_loop(init, condition.as_ref(), update, body)
            }
            Syntax::ForEach { variable, iterable, body } => {
                self.nested(|it| it.for_each(variable, iterable, body))
            }
            Syntax::Labeled { label, body } => self.labeled(label, body),
            Syntax::Break(label) => {
                self.jump(span, label.as_ref(), false).map_or(WRONG_JUMP, StmtKind::Break)
            }
            Syntax::Continue(label) => {
                self.jump(span, label.as_ref(), true).map_or(WRONG_JUMP, StmtKind::Continue)
            }
            Syntax::Return(value) => self.return_statement(span, value.as_ref()),
            Syntax::Yield(value) => self.yield_statement(span, value),
            Syntax::Throw(exception) => self.throw(exception),
            Syntax::Switch(switch) => StmtKind::Switch(Box::new(self.switch(switch, false))),
            Syntax::Synchronized { lock, body } => {
                StmtKind::Synchronized { lock: self.lock(lock), body: self.block(body) }
            }
            Syntax::Try(statement) => self.try_statement(statement),
            Syntax::Assert { condition, message } => StmtKind::Assert {
                condition: self.condition(condition),
                detail: message.as_ref().map(|it| self.value(it)),
            },
            Syntax::Directive(directive) => {
                self.directive(directive).map_or(StmtKind::Empty, StmtKind::Directive)
            }
        };
        Stmt { kind, span }
    }

    /// A statement that is part of another, with these pattern variables in scope.
    pub(super) fn substatement(&mut self, syntax: &'t tree::Stmt, bindings: &[Local]) -> Stmt {
        self.in_scope(self.scope.with_locals(bindings), |checker| checker.statement(syntax))
    }

    fn misplaced_constructor_call(&self, call: &tree::ConstructorCall) -> StmtKind {
        let word = if call.is_super { "super" } else { "this" };
        let message =
            format!("`{word}(…)` can stand only directly in a constructor's body, and only once");
        self.report(
            Diagnostic::error(call.keyword, message)
                .hint(format!("to call a method, write `{word}.name(…)`")),
        );
        StmtKind::Empty
    }

    /// Keeps the pattern variables that the condition gives for this outcome in scope from here on.
    fn introduce(&mut self, condition: &Expr, outcome: bool, is_certain: impl FnOnce() -> bool) {
        let bindings = bindings(condition, outcome);
        if !bindings.is_empty() && is_certain() {
            bindings.iter().for_each(|binding| binding.outlives_statement.set(true));
            self.scope = self.scope.with_locals(&bindings);
        }
    }

    fn if_statement(
        &mut self,
        condition: &'t tree::Expr,
        then: &'t tree::Stmt,
        otherwise: Option<&'t tree::Stmt>,
    ) -> StmtKind {
        let condition = self.condition(condition);
        let then = Box::new(self.substatement(then, &bindings(&condition, true)));
        let otherwise =
            otherwise.map(|it| Box::new(self.substatement(it, &bindings(&condition, false))));
        let else_completes = || otherwise.as_deref().is_none_or(completes);
        self.introduce(&condition, true, || completes(&then) && !else_completes());
        self.introduce(&condition, false, || !completes(&then) && else_completes());
        StmtKind::If { condition, then, otherwise }
    }

    fn loop_body(&mut self, body: &'t tree::Stmt, bindings: &[Local]) -> (JumpTarget, Stmt) {
        self.as_jump_target(JumpKind::Loop, |checker| checker.substatement(body, bindings))
    }

    fn while_loop(&mut self, condition: &'t tree::Expr, body: &'t tree::Stmt) -> StmtKind {
        let condition = self.condition(condition);
        let (target, typed) = self.loop_body(body, &bindings(&condition, true));
        self.introduce(&condition, false, || !has_break(&typed, target));
        StmtKind::While { target, condition, body: Box::new(typed) }
    }

    fn do_loop(&mut self, body: &'t tree::Stmt, condition: &'t tree::Expr) -> StmtKind {
        let (target, typed) = self.loop_body(body, &[]);
        let condition = self.condition(condition);
        self.introduce(&condition, false, || !has_break(&typed, target));
        StmtKind::DoWhile { target, body: Box::new(typed), condition }
    }

    fn for_loop(
        &mut self,
        init: &'t [tree::Stmt],
        condition: Option<&'t tree::Expr>,
        update: &'t [tree::Expr],
        body: &'t tree::Stmt,
    ) -> StmtKind {
        let typed = self.nested(|checker| {
            let init = checker.statements(init);
            let condition = condition.map(|it| checker.condition(it));
            checker.scope = checker
                .scope
                .with_locals(&condition.as_ref().map(|it| bindings(it, true)).unwrap_or_default());
            let (target, body) = checker.loop_body(body, &[]);
            let update = update
                .iter()
                .map(|it| Stmt { kind: StmtKind::Expr(checker.expr(it)), span: it.span });
            For { target, init, condition, update: update.collect(), body }
        });
        if let Some(condition) = &typed.condition {
            self.introduce(condition, false, || !has_break(&typed.body, typed.target));
        }
        StmtKind::For(Box::new(typed))
    }

    fn for_each(
        &mut self,
        variable: &tree::Parameter,
        iterable: &'t tree::Expr,
        body: &'t tree::Stmt,
    ) -> StmtKind {
        let mut iterable = self.value(iterable);
        let (element, mut iterator) = (self.element_type(&iterable), None);
        let mut fetched = self.node(ExprKind::Fetched, element.clone(), iterable.span, iterable.at);
        if array_element(&iterable.ty).is_some() {
            iterable = self.exact(iterable);
        } else if let Some(method) = self
            .world
            .methods_of(&iterable.ty, "iterator")
            .into_iter()
            .find(|it| it.params.is_empty())
        {
            let (receiver, qualifier) = self.receiver_for(iterable, &method.owner);
            (iterable, iterator) = (receiver, Some((method, qualifier)));
            fetched.ty = self.world.object();
        }
        let ty = match variable.ty.kind {
            TypeKind::Inferred => self.world.without_captures(&element),
            _ => self.scope.resolve(&variable.ty),
        };
        if !self.solver.converts(&element, &ty, true) {
            let message = format!(
                "the elements have type `{}`, which does not fit `{ty}`",
                self.world.without_captures(&element)
            );
            self.report(
                Diagnostic::error(self.blame_expr(&iterable), message)
                    .label(has_type(&iterable.ty))
                    .hint("change the variable's type, or write `var`"),
            );
        }
        let element = if ty.is_reference() { fetched } else { self.coerce(fetched, &element) };
        let element = self.coerce(element, &ty);
        let variable = self.declare_parameter(variable, ty, LocalKind::Variable);
        let (target, body) = self.loop_body(body, &[]);
        StmtKind::ForEach(Box::new(ForEach { target, variable, iterable, iterator, element, body }))
    }

    fn element_type(&self, iterable: &Expr) -> Type {
        let ty = &iterable.ty;
        let of_iterable = || {
            let view = ty.as_super(self.world.core("java/lang/Iterable").class()?)?;
            Some(
                view.args()
                    .first()
                    .map_or_else(|| self.world.object(), |it| self.world.upper_bound(it)),
            )
        };
        array_element(ty).or_else(of_iterable).unwrap_or_else(|| {
            if !ty.is_error() {
                let message = format!(
                    "a for-each loop needs an array or an `Iterable`, and `{ty}` is neither"
                );
                let diagnostic = Diagnostic::error(self.blame_expr(iterable), message)
                    .label(has_type(ty))
                    .hint("count with an ordinary `for`");
                self.report(match ty.class() {
                    Some(class) if class.inherits("java/util/Map") => {
                        diagnostic.hint("loop over its `entrySet()`, `keySet()` or `values()`")
                    }
                    Some(class) if class.is("java/lang/String") => {
                        diagnostic.hint("loop over its `toCharArray()`")
                    }
                    _ => diagnostic,
                });
            }
            Type::Error
        })
    }

    fn lock(&mut self, syntax: &'t tree::Expr) -> Expr {
        let lock = self.value(syntax);
        if !lock.ty.is_reference() || lock.ty == Type::Null {
            let diagnostic =
                Diagnostic::error(self.blame_expr(&lock), "only an object has a monitor to lock");
            return self.fail(
                diagnostic.label(has_type(&lock.ty)).hint("keep a `new Object()` to lock on"),
            );
        }
        self.exact(lock)
    }
}
