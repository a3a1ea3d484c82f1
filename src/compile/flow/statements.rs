//! Follows control through statements.

use std::mem;

use super::Flow;
use super::state::{Exit, Jump, Reach, State};
use super::variables::{Boundary, Variable};
use crate::compile::constant::Constant;
use crate::compile::typed::{
    Block, Directive, Expr, ExprKind, ForEach, JumpTarget, Resource, Stmt, StmtKind, Try,
};
use crate::compile::walk::Part;
use crate::diagnostic::{Diagnostic, Span};

impl Flow {
    pub(super) fn block(&mut self, block: &Block) {
        self.statements(&block.stmts);
    }

    pub(super) fn statements(&mut self, statements: &[Stmt]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    pub(super) fn statement(&mut self, statement: &Stmt) {
        self.require_reach(statement);
        let (span, first_exit) = (statement.span, self.exits.len());
        match &statement.kind {
            StmtKind::Block(block) => self.block(block),
            StmtKind::Declare { local, init } => {
                let number = self.declare(Variable::Local(local.clone()), init.is_none());
                if let Some(value) = init {
                    self.expression(value);
                    self.give_value(number);
                }
            }
            StmtKind::If { condition, then, otherwise } => {
                let when_false = self.condition(condition);
                self.statement(then);
                let after_then = mem::replace(&mut self.state, when_false);
                otherwise.iter().for_each(|otherwise| self.statement(otherwise));
                self.state.join(&after_then);
                self.dead_end = Some(span);
            }
            StmtKind::While { target, condition, body } => {
                self.pretested_loop(*target, Some(condition), body, &[], span);
            }
            StmtKind::For(it) => {
                self.statements(&it.init);
                self.pretested_loop(it.target, it.condition.as_ref(), &it.body, &it.update, span);
            }
            StmtKind::DoWhile { target, body, condition } => {
                self.do_loop(*target, body, condition, span)
            }
            StmtKind::ForEach(it) => self.for_each(it),
            StmtKind::Labeled { target, body } => {
                self.statement(body);
                self.land(Jump::Break(*target), first_exit);
            }
            StmtKind::Switch(switch) => self.switch_statement(switch, span),
            StmtKind::Break(target) => self.jump(Jump::Break(*target), span),
            StmtKind::Continue(target) => self.jump(Jump::Continue(*target), span),
            StmtKind::Yield { target, value } => {
                let state = self.condition(value);
                self.exits.push(Exit { jump: Jump::Yield(*target, false), state, span });
                self.jump(Jump::Yield(*target, true), span);
            }
            StmtKind::Return(value) => {
                value.iter().for_each(|value| self.expression(value));
                self.jump(Jump::Return, span);
            }
            StmtKind::Throw(value) => {
                self.expression(value);
                self.stop(span);
            }
            StmtKind::Try(it) => self.try_statement(it, span),
            StmtKind::Assert { condition, detail } => self.assertion(condition, detail.as_ref()),
            StmtKind::Directive(directive) => self.directive(directive, statement),
            _ => self.children(Part::Stmt(statement)),
        }
    }

    fn require_reach(&mut self, statement: &Stmt) {
        if self.state.reach > Reach::Never {
            return;
        }
        let mut error = Diagnostic::error(statement.span, "this statement can never be reached");
        if let Some(dead_end) = self.dead_end {
            error = error.related(dead_end, "nothing gets past this");
        }
        self.errors.push(error.hint("delete it, or put what stops it under a condition"));
        self.state.reach = Reach::Excused;
    }

    /// Like [`Flow::condition`], except that a loop's constant makes the other way unreachable.
    fn loop_condition(&mut self, condition: Option<&Expr>) -> State {
        let Some(condition) = condition else { return State::default() };
        let when_false = self.condition(condition);
        match condition.constant() {
            Some(Constant::Boolean(true)) => return State::default(),
            Some(Constant::Boolean(false)) => _ = self.stop(condition.span),
            _ => {}
        }
        when_false
    }

    fn pretested_loop(
        &mut self,
        target: JumpTarget,
        condition: Option<&Expr>,
        body: &Stmt,
        update: &[Stmt],
        span: Span,
    ) {
        let (mark, first_exit) = (self.variables.mark(), self.exits.len());
        let when_done = self.loop_condition(condition);
        self.statement(body);
        self.land(Jump::Continue(target), first_exit);
        // Java doesn't ask that the update be reachable.
        self.state.reach = Reach::Maybe;
        self.statements(update);
        self.go_round(mark);
        self.leave_loop(when_done, target, first_exit, span);
    }

    fn do_loop(&mut self, target: JumpTarget, body: &Stmt, condition: &Expr, span: Span) {
        let (mark, first_exit) = (self.variables.mark(), self.exits.len());
        self.statement(body);
        self.land(Jump::Continue(target), first_exit);
        let when_done = self.loop_condition(Some(condition));
        self.go_round(mark);
        self.leave_loop(when_done, target, first_exit, span);
    }

    fn for_each(&mut self, it: &ForEach) {
        self.expression(&it.iterable);
        let (mark, first_exit) = (self.variables.mark(), self.exits.len());
        let when_empty = self.state.clone();
        self.define(&it.variable);
        self.statement(&it.body);
        self.land(Jump::Continue(it.target), first_exit);
        self.go_round(mark);
        self.state.join(&when_empty);
        self.land(Jump::Break(it.target), first_exit);
    }

    fn leave_loop(&mut self, when_done: State, target: JumpTarget, first_exit: usize, span: Span) {
        self.stop(span);
        self.state = when_done;
        self.land(Jump::Break(target), first_exit);
    }

    fn try_statement(&mut self, it: &Try, span: Span) {
        let (start, mark, first_exit) =
            (self.state.clone(), self.variables.mark(), self.exits.len());
        it.resources.iter().for_each(|resource| self.resource(resource));
        self.block(&it.body);
        let mut end = mem::take(&mut self.state);
        let caught = self.variables.interrupted(&start, mark);
        for catch in &it.catches {
            self.state = caught.clone();
            self.define(&catch.param);
            self.block(&catch.body);
            end.join(&self.state);
        }
        if let Some(finally) = &it.finally {
            let passing = first_exit..self.exits.len();
            self.state = self.variables.interrupted(&start, mark);
            self.block(finally);
            if self.state.reach == Reach::Never {
                self.facts.abrupt_finally.insert(finally.span);
            }
            self.exits[passing].iter_mut().for_each(|exit| exit.state.pass_through(&self.state));
            end.pass_through(&self.state);
        }
        self.stop(span);
        self.state = end;
    }

    fn resource(&mut self, resource: &Resource) {
        self.expression(&resource.init);
        self.define(&resource.local);
        let span = resource.init.span;
        match &resource.init.kind {
            _ if resource.local.span != span && !resource.local.name.is_empty() => {}
            ExprKind::Local(local) => self.require_effectively_final(local, span, "a `try`"),
            ExprKind::Field(access) if !access.field.is_final() => {
                let message =
                    format!("a `try` can't use `{}`, because it is not final", access.field.name);
                self.error(span, message, "declare a variable here: `try (var resource = …)`");
            }
            _ => {}
        }
    }

    /// Assertions may be switched off, so one gives nothing a value for sure.
    fn assertion(&mut self, condition: &Expr, detail: Option<&Expr>) {
        let mut after = self.state.clone();
        let when_false = self.condition(condition);
        after.join(&mem::replace(&mut self.state, when_false));
        detail.iter().for_each(|detail| self.expression(detail));
        self.state = after;
    }

    fn directive(&mut self, directive: &Directive, statement: &Stmt) {
        match directive {
            Directive::ExpectThrows { body, .. } => {
                let (start, mark) = (self.state.clone(), self.variables.mark());
                self.block(body);
                self.state = self.variables.interrupted(&start, mark);
            }
            Directive::Thread { body, .. } => {
                self.apart(Some(Boundary::Thread), |it| it.block(body))
            }
            _ => self.apart(Some(Boundary::Probe), |it| it.children(Part::Stmt(statement))),
        }
    }
}
