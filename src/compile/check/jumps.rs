//! Labels, and the statements that leave or repeat another.

use super::completion::has_break;
use super::{Checker, Returns, shape};
use crate::compile::symbols::Name;
use crate::compile::typed::{Directive, Expr, ExprKind, JumpTarget, Stmt, StmtKind};
use crate::compile::types::Type;
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::tree::{self, Ident};

/// Stands for a jump that has been reported. It still ends its path.
pub const WRONG_JUMP: StmtKind = StmtKind::Return(None);

impl<'t> Checker<'t> {
    pub(super) fn as_jump_target<T>(
        &mut self,
        kind: JumpKind,
        check: impl FnOnce(&mut Self) -> T,
    ) -> (JumpTarget, T) {
        let target = JumpTarget(self.world.jump_targets.replace(self.world.jump_targets.get() + 1));
        self.body.jumps.push(Jump { kind, target });
        let checked = check(self);
        self.body.jumps.pop();
        (target, checked)
    }

    pub(super) fn labeled(&mut self, label: &Ident, body: &'t tree::Stmt) -> StmtKind {
        if self.find_label(label).is_some() {
            self.error(
                label.span,
                format!("the label `{}` is already in use around this statement", label.name),
                "give it another name",
            );
        }
        let kind = JumpKind::Label { name: label.name.clone(), is_on_loop: shape::is_loop(body) };
        let outside = self.scope.clone();
        let (target, body) = self.as_jump_target(kind, |checker| checker.statement(body));
        if has_break(&body, target) {
            self.scope = outside;
        }
        StmtKind::Labeled { target, body: Box::new(body) }
    }

    fn find_label(&self, label: &Ident) -> Option<usize> {
        self.body
            .jumps
            .iter()
            .rposition(|it| matches!(&it.kind, JumpKind::Label { name, .. } if *name == label.name))
    }

    pub(super) fn jump(
        &self,
        span: Span,
        label: Option<&Ident>,
        is_continue: bool,
    ) -> Option<JumpTarget> {
        let (jumps, word) = (&self.body.jumps, if is_continue { "continue" } else { "break" });
        let index = match label {
            Some(label) => self.find_label(label),
            None => jumps.iter().rposition(|it| {
                it.kind == JumpKind::Loop || (it.kind == JumpKind::Switch && !is_continue)
            }),
        };
        let left = &jumps[index.unwrap_or(0)..];
        let message = match (left.first().filter(|_| index.is_some()).map(|it| &it.kind), label) {
            (None, Some(label)) => {
                format!("no statement around this one has the label `{}`", label.name)
            }
            _ if left.iter().any(|it| it.kind == JumpKind::SwitchExpression) => {
                format!("`{word}` cannot leave a switch expression, which must `yield` a value")
            }
            (None, None) => format!(
                "`{word}` is outside any loop{}",
                if is_continue { "" } else { " or switch" }
            ),
            (Some(JumpKind::Label { name, is_on_loop: false }), _) if is_continue => {
                format!("`continue` needs a loop, and `{name}` labels another kind of statement")
            }
            _ => {
                return left
                    .iter()
                    .find(|it| !is_continue || it.kind == JumpKind::Loop)
                    .map(|it| it.target);
            }
        };
        self.error(span, message, "a jump reaches only the statements around it in the same method or lambda; `return` leaves those");
        None
    }

    pub(super) fn return_statement(
        &mut self,
        span: Span,
        value: Option<&'t tree::Expr>,
    ) -> StmtKind {
        let fault = match (self.body.returns.clone(), value) {
            _ if self.body.jumps.iter().any(|it| it.kind == JumpKind::SwitchExpression) => {
                Diagnostic::error(span, "`return` cannot leave a switch expression")
                    .hint("use `yield` to give the switch its value")
            }
            (Returns::Never, _) => Diagnostic::error(
                span,
                "`return` cannot stand here, since this code must run to its end",
            )
            .hint("put the rest of the code under an `if`"),
            (Returns::Type(Type::Void), None) => return StmtKind::Return(None),
            (Returns::Type(Type::Void), Some(value)) => Diagnostic::error(
                self.blame_syntax(value),
                "this code is `void`, so it cannot return a value",
            )
            .hint("write `return;`, or give the method a result type"),
            (Returns::Type(ty), Some(value)) => {
                return StmtKind::Return(Some(self.expr_as(value, &ty)));
            }
            (Returns::Inferred, Some(value)) => {
                let open = self.open(value);
                self.body.returned.push(open);
                return StmtKind::Return(Some(hole(value.span)));
            }
            (Returns::Type(Type::Error), None) => return WRONG_JUMP,
            (Returns::Type(ty), None) => {
                Diagnostic::error(span, format!("this `return` needs a value of type `{ty}`"))
                    .hint("return a value, or make the method `void`")
            }
            (Returns::Inferred, None) => Diagnostic::error(span, "this `return` needs a value")
                .hint("return a value on every way through the lambda"),
        };
        self.report(fault);
        WRONG_JUMP
    }

    pub(super) fn yield_statement(&mut self, span: Span, value: &'t tree::Expr) -> StmtKind {
        let Some(target) = self
            .body
            .jumps
            .iter()
            .rfind(|it| it.kind == JumpKind::SwitchExpression)
            .map(|it| it.target)
        else {
            self.report(
                Diagnostic::error(span, "`yield` is outside any switch expression")
                    .hint("to leave a method, use `return`"),
            );
            return WRONG_JUMP;
        };
        let open = self.open(value);
        self.body.yielded.push(open);
        StmtKind::Yield { target, value: hole(value.span) }
    }
}

/// A statement around the code at hand that a jump can name.
pub struct Jump {
    pub kind: JumpKind,
    pub target: JumpTarget,
}

#[derive(PartialEq)]
pub enum JumpKind {
    Loop,
    Switch,
    SwitchExpression,
    Label { name: Name, is_on_loop: bool },
}

/// Stands for a value until its target type is known.
pub fn hole(span: Span) -> Expr {
    Expr { kind: ExprKind::Error, ty: Type::Error, span, at: span }
}

/// Puts the values into the holes of `return`s and `yield`s, in order.
pub fn fill_results(stmts: &mut [Stmt], values: &mut impl Iterator<Item = Expr>) {
    use std::slice::from_mut;
    for stmt in stmts {
        match &mut stmt.kind {
            StmtKind::Return(Some(hole)) | StmtKind::Yield { value: hole, .. } => {
                values.next().into_iter().for_each(|value| *hole = value);
            }
            StmtKind::Block(body)
            | StmtKind::Synchronized { body, .. }
            | StmtKind::Directive(Directive::ExpectThrows { body, .. }) => {
                fill_results(&mut body.stmts, values)
            }
            StmtKind::If { then, otherwise, .. } => {
                [then]
                    .into_iter()
                    .chain(otherwise)
                    .for_each(|it| fill_results(from_mut(it), values));
            }
            StmtKind::While { body, .. }
            | StmtKind::DoWhile { body, .. }
            | StmtKind::Labeled { body, .. } => {
                fill_results(from_mut(body), values);
            }
            StmtKind::For(it) => fill_results(from_mut(&mut it.body), values),
            StmtKind::ForEach(it) => fill_results(from_mut(&mut it.body), values),
            StmtKind::Switch(it) => {
                it.cases.iter_mut().for_each(|case| fill_results(&mut case.body, values))
            }
            StmtKind::Try(it) => {
                let handlers = it.catches.iter_mut().map(|catch| &mut catch.body);
                let blocks = [&mut it.body].into_iter().chain(handlers).chain(&mut it.finally);
                blocks.for_each(|block| fill_results(&mut block.stmts, values));
            }
            _ => {}
        }
    }
}
