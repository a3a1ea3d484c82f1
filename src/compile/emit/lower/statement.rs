//! Statements, but for `switch` and those with handlers.

use super::{Lowering, define, load, ops};
use crate::compile::emit::fragment::{Fragment, Loop, Node, Predicate, Test, join};
use crate::compile::symbols::{Class, Local, Method};
use crate::compile::typed::{Block, Expr, For, ForEach, JumpTarget, Stmt, StmtKind};
use crate::compile::types::Type;
use crate::diagnostic::Span;
use crate::program::{Condition, Invoke, Op};

fn repeat(target: JumpTarget, condition: Predicate, body: Fragment, step: Fragment) -> Loop {
    Loop { label: target.into(), condition, tests_first: true, body, step }
}

impl From<Loop> for Fragment {
    fn from(repeated: Loop) -> Fragment {
        Node::Loop(Box::new(repeated)).into()
    }
}

impl Lowering<'_> {
    /// Its variables stay in scope until the method ends.
    pub(super) fn method_body(&mut self, body: &Block) -> Fragment {
        self.matching(|it| it.statements(&body.stmts))
    }

    pub(super) fn block(&mut self, block: &Block) -> Fragment {
        Node::Scope(self.statements(&block.stmts), Some(block.end)).into()
    }

    pub(super) fn statements(&mut self, stmts: &[Stmt]) -> Fragment {
        let outer = self.frame.bindings.take();
        let code = stmts.iter().map(|stmt| self.statement(stmt)).collect();
        self.frame.bindings = outer;
        code
    }

    pub(super) fn statement(&mut self, stmt: &Stmt) -> Fragment {
        let code = match stmt.kind {
            StmtKind::If { .. }
            | StmtKind::While { .. }
            | StmtKind::DoWhile { .. }
            | StmtKind::For(_) => self.binding_statement(|it| it.bare_statement(stmt)),
            _ => self.bare_statement(stmt),
        };
        join![Node::At(stmt.span), code]
    }

    fn bare_statement(&mut self, stmt: &Stmt) -> Fragment {
        match &stmt.kind {
            StmtKind::Empty => Fragment::default(),
            StmtKind::Block(block) => self.block(block),
            StmtKind::Declare { local, init } => self.declaration(local, init.as_ref(), stmt.span),
            StmtKind::LocalClass(body) => {
                self.local_class(body);
                Fragment::default()
            }
            StmtKind::Expr(expr) => self.effect(expr),
            StmtKind::ConstructorCall(call) => self.chain_constructor(call, stmt.span),
            StmtKind::If { condition, then, otherwise } => {
                let (condition, then) = (self.predicate(condition), self.statement(then));
                condition.choose(then, otherwise.as_ref().map(|it| self.statement(it)).into())
            }
            StmtKind::While { target, condition, body } => {
                let condition = self.loop_condition(condition);
                repeat(*target, condition, self.statement(body), Fragment::default()).into()
            }
            StmtKind::DoWhile { target, body, condition } => {
                let body = self.statement(body);
                let repeated = repeat(*target, self.loop_condition(condition), body, join![]);
                Loop { tests_first: false, ..repeated }.into()
            }
            StmtKind::For(it) => self.for_loop(it),
            StmtKind::ForEach(it) => match &it.iterator {
                Some((method, qualifier)) => self.iterator_loop(it, method, qualifier, stmt.span),
                None => self.array_loop(it, stmt.span),
            },
            StmtKind::Labeled { target, body } => {
                Node::Labeled((*target).into(), self.statement(body)).into()
            }
            StmtKind::Switch(switch) => self.switch(switch, stmt.span, None),
            StmtKind::Break(target) => Node::Break((*target).into()).into(),
            StmtKind::Continue(target) => Node::Continue((*target).into()).into(),
            StmtKind::Yield { target, value } if self.frame.deciding.contains(target) => {
                Node::Decide((*target).into(), Box::new(self.predicate(value))).into()
            }
            StmtKind::Yield { target, value } => {
                self.value(value).then(Node::Yield((*target).into(), stmt.span))
            }
            StmtKind::Return(value) => {
                let kind = value.as_ref().and_then(|value| ops::kind(&value.ty));
                join![value.as_ref().map(|value| self.value(value)), Node::Return(kind, stmt.span)]
            }
            StmtKind::Throw(value) => join![self.value(value), self.at_call(stmt.span), Op::Throw],
            StmtKind::Try(statement) => self.try_statement(statement, stmt.span),
            StmtKind::Synchronized { lock, body } => self.synchronized(lock, body),
            StmtKind::Assert { condition, detail } => self.assertion(condition, detail.as_ref()),
            StmtKind::Directive(directive) => self.directive(directive, stmt.span),
        }
    }

    fn declaration(&mut self, local: &Local, init: Option<&Expr>, span: Span) -> Fragment {
        let variable = self.introduce(local);
        match init {
            Some(_) if local.constant.is_some() => {
                self.javac.constants_take_slots.then_some(Node::Declare(variable)).into()
            }
            Some(init) => join![Node::At(local.span.to(span)), define(&variable, self.value(init))],
            None => Node::Declare(variable).into(),
        }
    }

    fn loop_condition(&mut self, condition: &Expr) -> Predicate {
        self.predicate(condition).after(Node::At(condition.at))
    }

    fn for_loop(&mut self, it: &For) -> Fragment {
        let init: Fragment = it.init.iter().map(|stmt| self.statement(stmt)).collect();
        let condition = it.condition.as_ref().map(|condition| self.loop_condition(condition));
        let step = it.update.iter().map(|stmt| self.statement(stmt)).collect();
        let condition = condition.unwrap_or(Predicate::constant(true));
        init.then(repeat(it.target, condition, self.statement(&it.body), step)).scoped()
    }

    fn array_loop(&mut self, it: &ForEach, span: Span) -> Fragment {
        let (ty, value) = (it.iterable.ty.erasure(), self.value(&it.iterable));
        let (array, keep_array) = self.set_aside(&ty, value);
        let (length, keep_length) =
            self.set_aside(&Type::INT, join![load(&array), Op::ArrayLength]);
        let (index, start) = self.set_aside(&Type::INT, ops::int(0));
        let condition =
            Predicate::Test(join![load(&index), load(&length)], Test::Ints(Condition::Lt));
        let element = ops::element(ty.element().unwrap_or(&ty));
        let body = self.round(it, join![load(&array), load(&index), Op::ArrayLoad(element)], None);
        let step = join![Node::At(span), Node::Increment(index, 1)];
        let init = join![Node::At(it.iterable.at), keep_array, keep_length, start];
        init.then(repeat(it.target, condition, body, step)).scoped()
    }

    fn iterator_loop(
        &mut self,
        it: &ForEach,
        method: &Method,
        qualifier: &Class,
        span: Span,
    ) -> Fragment {
        let start = self.value(&it.iterable).then(self.invoke(method, qualifier, false));
        let (iterator, init) = self.set_aside(&method.result, start);
        let ask = |name, descriptor| {
            join![
                load(&iterator),
                ops::call(Invoke::Interface, "java/util/Iterator", name, descriptor)
            ]
        };
        let end = match &it.body.kind {
            StmtKind::Block(block) => block.end,
            _ => span.last(),
        };
        let body = self.round(it, ask("next", "()Ljava/lang/Object;"), Some(end));
        let condition = Predicate::holds(ask("hasNext", "()Z"));
        join![Node::At(it.iterable.at), init, repeat(it.target, condition, body, join![])].scoped()
    }

    /// One round of a for-each loop.
    fn round(&mut self, it: &ForEach, element: Fragment, end: Option<Span>) -> Fragment {
        self.frame.fetched = element;
        let value = self.value(&it.element);
        let variable = self.introduce(&it.variable);
        let body = self.statement(&it.body);
        Node::Scope(define(&variable, value).then(body), end).into()
    }
}
