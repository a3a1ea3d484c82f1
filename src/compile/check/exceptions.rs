//! `throw` and `try`.

use super::Checker;
use super::constructors::read;
use super::conversions::has_type;
use super::locals::new_local;
use super::overloads::Callee;
use crate::compile::symbols::{Class, Local, LocalKind};
use crate::compile::typed::{Catch, Resource, StmtKind, Try};
use crate::compile::types::Type;
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::tree;

impl<'t> Checker<'t> {
    pub(super) fn throw(&mut self, syntax: &'t tree::Expr) -> StmtKind {
        let exception = self.value(syntax);
        let is_broken = exception.ty.class().is_some_and(Class::has_broken_ancestor);
        if !is_broken
            && !self.solver.is_subtype(&exception.ty, &self.world.core("java/lang/Throwable"))
        {
            let diagnostic =
                Diagnostic::error(self.blame_expr(&exception), "only a `Throwable` can be thrown");
            self.report(
                diagnostic
                    .label(has_type(&exception.ty))
                    .hint("throw an exception, such as `new RuntimeException(…)`"),
            );
        }
        self.body.thrown.push(exception.ty.clone());
        StmtKind::Throw(self.exact(exception))
    }

    pub(super) fn try_statement(&mut self, syntax: &'t tree::Try) -> StmtKind {
        let thrown_before = self.body.thrown.len();
        let (resources, body) = self.nested(|checker| {
            let resources = syntax.resources.iter().filter_map(|it| checker.resource(it)).collect();
            (resources, checker.block(&syntax.body))
        });
        let mut uncaught = self.body.thrown.split_off(thrown_before);
        let catches: Vec<_> =
            syntax.catches.iter().map(|it| self.nested(|checker| checker.catch(it))).collect();
        let caught = || catches.iter().flat_map(|catch| &catch.alternatives);
        uncaught.retain(|ty| !caught().any(|(class, _)| ty.as_super(class).is_some()));
        self.body.thrown.append(&mut uncaught);
        let finally = syntax.finally.as_ref().map(|block| self.block(block));
        StmtKind::Try(Box::new(Try { resources, body, catches, finally }))
    }

    fn resource(&mut self, syntax: &'t tree::Resource) -> Option<Resource> {
        let (local, init) = match syntax {
            tree::Resource::Declared(variables) => {
                let (local, init) = self.local_variable(
                    variables,
                    variables.declarators.first()?,
                    LocalKind::Resource,
                );
                (local, init?)
            }
            tree::Resource::Existing(variable) => {
                let value = self.value(variable);
                (
                    Local::from(new_local("", value.ty.clone(), LocalKind::Resource, value.span)),
                    self.exact(value),
                )
            }
        };
        let closeable = self.world.core("java/lang/AutoCloseable");
        let mut methods = self.world.methods_of(&local.ty, "close").into_iter();
        let Some(close) = methods
            .find(|it| it.params.is_empty())
            .filter(|_| self.solver.is_subtype(&local.ty, &closeable))
        else {
            if !local.ty.is_error() && !local.ty.class().is_some_and(Class::has_broken_ancestor) {
                let message =
                    format!("`{}` is not `AutoCloseable`, so `try` cannot close it", local.ty);
                self.report(
                    Diagnostic::error(local.span, message)
                        .hint("declare the variable before the `try`, or implement that interface"),
                );
            }
            return None;
        };
        let thrown =
            self.signature(&close, &Callee::new(Vec::new(), local.ty.clone(), local.span))?.thrown;
        self.body.thrown.extend(thrown.iter().cloned());
        let (_, qualifier) = self.receiver_for(read(&local, local.span), &close.owner);
        Some(Resource { local, init, close, qualifier, thrown })
    }

    fn catch(&mut self, syntax: &'t tree::Catch) -> Catch {
        let alternatives: Vec<_> =
            syntax.types.iter().filter_map(|it| self.caught_class(it)).collect();
        for (index, (class, span)) in alternatives.iter().enumerate() {
            let mut later = alternatives[index + 1..].iter().map(|(other, _)| other);
            if let Some(wider) = later.find(|it| *it != class && class.is_subclass_of(it)) {
                let message = format!("`{class}` is a `{wider}`, which this `catch` names too");
                self.error(*span, message, format!("remove `{class}`"));
            }
        }
        let types: Vec<_> = alternatives.iter().map(|(class, _)| class.raw_type()).collect();
        let ty = if types.len() == syntax.types.len() {
            self.solver.least_upper_bound(&types)
        } else {
            Type::Error
        };
        let kind = if types.len() > 1 { LocalKind::MultiCatch } else { LocalKind::Catch };
        let param = self.declare(&syntax.modifiers, &syntax.name, ty, kind);
        Catch { alternatives, param, body: self.block(&syntax.body), span: syntax.span }
    }

    pub(super) fn caught_class(&self, written: &tree::Type) -> Option<(Class, Span)> {
        let ty = self.scope.throwable(written)?;
        if ty.class().is_none() {
            self.error(
                written.span,
                format!("the type parameter `{ty}` cannot be caught, since it is erased"),
                "catch its bound, and test the exception with a `Class` object's `isInstance`",
            );
        }
        Some((ty.class()?.clone(), written.span))
    }
}
