//! Declarations of local variables and parameters.

use std::cell::Cell;

use super::Checker;
use crate::compile::symbols::{Implicit, Local, LocalData, LocalKind};
use crate::compile::typed::Expr;
use crate::compile::types::Type;
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::tree::{self, Ident, TypeKind};

impl<'t> Checker<'t> {
    pub(super) fn local_variable(
        &mut self,
        variables: &tree::Variables,
        declarator: &'t tree::Declarator,
        kind: LocalKind,
    ) -> (Local, Option<Expr>) {
        let (name, outside) = (&declarator.name, self.scope.clone());
        let is_inferred = matches!(declarator.ty.kind, TypeKind::Inferred);
        // Until it is inferred, a variable is `void`, which is how a use in its own value is noticed.
        let ty = if is_inferred { Type::Void } else { self.scope.resolve(&declarator.ty) };
        let local = self.declare(&variables.modifiers, name, ty, kind);
        let (ty, init) = match &declarator.value {
            Some(value) if is_inferred => self.inferred_variable(name, value),
            None if is_inferred => {
                let message =
                    format!("`var` takes its type from a value, and `{}` has none", name.name);
                self.report(
                    Diagnostic::error(name.span, message)
                        .hint("give it a value, or write its type"),
                );
                (Type::Error, None)
            }
            value => (local.ty.clone(), value.as_ref().map(|value| self.expr_as(value, &local.ty))),
        };
        let may_be_constant = local.is_final && (ty.primitive().is_some() || ty.is_string());
        let constant = init.as_ref().and_then(Expr::constant).filter(|_| may_be_constant).cloned();
        if !is_inferred && constant.is_none() {
            return (local, init);
        }
        let local = Local::from(LocalData {
            constant,
            is_final: local.is_final,
            ..new_local(&name.name, ty, kind, name.span)
        });
        self.scope = outside.with_locals(std::slice::from_ref(&local));
        (local, init)
    }

    fn inferred_variable(&mut self, name: &Ident, value: &'t tree::Expr) -> (Type, Option<Expr>) {
        let mut value = self.value(value);
        if value.ty == Type::Null {
            let diagnostic = Diagnostic::error(name.span, "`var` cannot take its type from `null`");
            value = self.fail(diagnostic.hint("write the variable's type"));
        }
        let ty = self.world.without_captures(&value.ty);
        (ty.clone(), Some(self.coerce(value, &ty)))
    }

    pub(super) fn declare_parameter(
        &mut self,
        param: &tree::Parameter,
        ty: Type,
        kind: LocalKind,
    ) -> Local {
        self.declare(&param.modifiers, &param.name, ty, kind)
    }

    /// Whether this code is among a spec's top-level statements.
    pub(super) fn is_in_script(&self) -> bool {
        self.scope.members().next().and_then(|it| it.method.as_ref()?.implicit)
            == Some(Implicit::ScriptMain)
    }

    /// Makes a local variable and brings it into scope.
    pub(super) fn declare(
        &mut self,
        modifiers: &tree::Modifiers,
        name: &Ident,
        ty: Type,
        kind: LocalKind,
    ) -> Local {
        if let Some(first) = self.scope.own_variable(&name.name) {
            let diagnostic = Diagnostic::error(
                name.span,
                format!("the variable `{}` is already declared", name.name),
            );

            self.report(match &*name.name {
                "args" if self.is_in_script() => diagnostic
                    .hint("`args` is the parameter of the `main` that top-level statements form"),
                _ => diagnostic
                    .related(first.span, "first declared here")
                    .hint("give it another name, or drop the type to assign to the first"),
            });
        }
        let is_final = modifiers.flags.contains(tree::Flags::FINAL)
            || matches!(kind, LocalKind::Resource | LocalKind::MultiCatch);
        let local =
            Local::from(LocalData { is_final, ..new_local(&name.name, ty, kind, name.span) });
        self.scope = self.scope.with_locals(std::slice::from_ref(&local));
        local
    }
}

pub fn new_local(name: &str, ty: Type, kind: LocalKind, span: Span) -> LocalData {
    let name = if name == "_" { "" } else { name }.into();
    LocalData {
        name,
        ty,
        kind,
        is_final: false,
        constant: None,
        outlives_statement: Cell::new(false),
        span,
    }
}
