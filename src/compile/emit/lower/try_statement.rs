//! `try` in all its forms, and `synchronized`.

use super::{Lowering, define, load, ops, variable};
use crate::compile::emit::fragment::{
    Catch, Cleanup, CleanupKind, Fragment, Node, Predicate, Test, Try, Variable, join,
};
use crate::compile::typed::{self, Block, Expr, ExprKind, Resource};
use crate::diagnostic::Span;
use crate::program::{Invoke, Op};

fn is_set(variable: &Variable) -> Predicate {
    Predicate::Test(load(variable).into(), Test::Null(false))
}

impl From<Try> for Fragment {
    fn from(statement: Try) -> Fragment {
        Node::Try(Box::new(statement)).into()
    }
}

impl Lowering<'_> {
    pub(super) fn try_statement(&mut self, statement: &typed::Try, span: Span) -> Fragment {
        let typed::Try { resources, body, catches, finally } = statement;
        self.frame.handlers += 1;
        let is_empty = resources.is_empty() && body.stmts.is_empty();
        let code = self.with_resources(resources, body, span);
        let catches: Vec<_> = catches.iter().map(|catch| self.catch(catch)).collect();
        let cleanup = finally.as_ref().map(|block| Cleanup {
            kind: CleanupKind::Finally,
            code: self.guarded_block(block),
            span: block.span,
        });
        let has_cleanup = finally.as_ref().is_some_and(|block| !block.stmts.is_empty());
        if catches.is_empty() && !has_cleanup {
            return code;
        }
        self.unless_empty(is_empty, Try { body: code, span, catches, cleanup })
    }

    fn unless_empty(&self, is_empty: bool, statement: Try) -> Fragment {
        if is_empty && self.javac.tidies_handlers {
            statement.cleanup.map(|cleanup| cleanup.code).into()
        } else {
            statement.into()
        }
    }

    /// A block whose patterns must fail inside the handlers around it.
    pub(super) fn guarded_block(&mut self, block: &Block) -> Fragment {
        self.matching(|it| it.block(block))
    }

    fn catch(&mut self, catch: &typed::Catch) -> Catch {
        let parameter = self.introduce(&catch.param);
        let keep = join![Node::At(catch.span), define(&parameter, join![])];
        let classes = catch.alternatives.iter().map(|(class, _)| Some(class.internal_name.clone()));
        let body = keep.then(self.method_body(&catch.body));
        Catch { classes: classes.collect(), rethrows: false, body }
    }

    fn with_resources(&mut self, resources: &[Resource], body: &Block, span: Span) -> Fragment {
        let Some((resource, others)) = resources.split_first() else {
            return self.guarded_block(body);
        };
        let value = self.matching(|it| it.value(&resource.init));
        let variable = self.introduce(&resource.local);
        let open = join![Node::At(resource.local.span), define(&variable, value)];
        let close =
            join![load(&variable), self.invoke(&resource.close, &resource.qualifier, false)];
        let inner = self.with_resources(others, body, span);
        let guarded = Try { body: inner, span: body.span, catches: Vec::new(), cleanup: None };
        let is_empty = others.is_empty() && body.stmts.is_empty();
        let code = if self.javac.short_resources {
            let may_be_null = !matches!(resource.init.kind, ExprKind::New(_));
            self.unless_empty(
                is_empty,
                self.closing(guarded, may_be_null.then_some(&variable), close, span),
            )
        } else {
            self.closing_in_finally(guarded, &variable, close, span, is_empty)
        };
        open.then(code).scoped()
    }

    /// Closes after the body, and again in a handler of its own.
    fn closing(
        &self,
        mut guarded: Try,
        nullable: Option<&Variable>,
        close: Fragment,
        span: Span,
    ) -> Try {
        let if_open = |code: Fragment| match nullable {
            Some(resource) => is_set(resource).guard(code),
            None => code,
        };
        let thrown = self.throwable();
        let close_quietly = if_open(self.suppressing(&thrown, close.clone(), span.first()));
        let close_and_rethrow =
            join![Node::At(span.first()), close_quietly, load(&thrown), Op::Throw];
        guarded.catches.push(Catch { rethrows: true, ..catch_all(&thrown, close_and_rethrow) });
        let (span, code) = (guarded.span.last(), if_open(close));
        let code = join![Node::At(span), code];
        guarded.cleanup = Some(Cleanup { kind: CleanupKind::OnSuccess, code, span });
        guarded
    }

    /// Notes what the body throws, so that one `finally` block knows how to close.
    fn closing_in_finally(
        &self,
        mut guarded: Try,
        resource: &Variable,
        close: Fragment,
        span: Span,
        is_empty: bool,
    ) -> Fragment {
        let (first, thrown, end) = (self.throwable(), self.throwable(), guarded.span.last());
        let note = join![
            Node::At(span.first()),
            load(&thrown),
            Node::Store(first.clone()),
            load(&thrown),
            Op::Throw
        ];
        guarded.catches.push(Catch { rethrows: true, ..catch_all(&thrown, note) });
        let close = is_set(&first).choose(self.suppressing(&first, close.clone(), end), close);
        let code = join![Node::At(end), is_set(resource).guard(close)];
        guarded.cleanup = Some(Cleanup { kind: CleanupKind::Finally, code, span: end });
        join![Node::At(span), define(&first, Op::Null), self.unless_empty(is_empty, guarded)]
    }

    /// Adds what `close` throws to the exception that is on its way.
    fn suppressing(&self, first: &Variable, close: Fragment, span: Span) -> Fragment {
        let second = self.throwable();
        let add =
            ops::call(Invoke::Virtual, ops::THROWABLE, "addSuppressed", "(Ljava/lang/Throwable;)V");
        let catch = catch_all(&second, join![load(first), load(&second), add]);
        Try { body: close, span, catches: vec![catch], cleanup: None }.into()
    }

    pub(super) fn throwable(&self) -> Variable {
        variable(None, "Ljava/lang/Throwable;", self.frame.depth)
    }

    pub(super) fn synchronized(&mut self, lock: &Expr, body: &Block) -> Fragment {
        self.frame.handlers += 1;
        let value = self.value(lock).then(Op::Dup);
        let (monitor, keep) = self.set_aside(&lock.ty, value);
        let code = join![load(&monitor), Op::MonitorExit];
        let cleanup = Some(Cleanup { kind: CleanupKind::Unlock, code, span: body.end });
        let (span, body) = (body.span, self.guarded_block(body));
        join![keep, Op::MonitorEnter, Try { body, span, catches: Vec::new(), cleanup }].scoped()
    }
}

/// `catch (Throwable thrown) { body }`
pub fn catch_all(thrown: &Variable, body: Fragment) -> Catch {
    Catch {
        classes: vec![Some(ops::THROWABLE.into())],
        rethrows: false,
        body: define(thrown, join![]).then(body),
    }
}
