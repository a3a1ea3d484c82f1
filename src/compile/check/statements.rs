//! Blocks, local variables, loops and jumps.

use std::cell::Cell;

use super::conversions::has_type;
use super::expressions::array_element;
use super::patterns::bindings;
use super::{Checker, Returns, declarations, shape};
use crate::compile::declare::Entry;
use crate::compile::symbols::{Implicit, Local, LocalData, LocalKind, Name};
use crate::compile::typed::{
    Block, Directive, Expr, ExprKind, For, ForEach, JumpTarget, Stmt, StmtKind,
};
use crate::compile::types::Type;
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::tree::{self, Ident, StmtKind as Syntax, TypeKind};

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

    fn statement(&mut self, syntax: &'t tree::Stmt) -> Stmt {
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
                self.jump(span, label.as_ref(), false).map_or(StmtKind::Empty, StmtKind::Break)
            }
            Syntax::Continue(label) => {
                self.jump(span, label.as_ref(), true).map_or(StmtKind::Empty, StmtKind::Continue)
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

    /// Makes a local variable and brings it into scope.
    pub(super) fn declare(
        &mut self,
        modifiers: &tree::Modifiers,
        name: &Ident,
        ty: Type,
        kind: LocalKind,
    ) -> Local {
        declarations::allow_modifiers(
            &self.scope,
            modifiers,
            tree::Flags::FINAL,
            name.span,
            "a local variable",
        );
        let mut same_body =
            self.scope.entries_for(&name.name).take_while(|(it, _)| !matches!(it, Entry::Class(_)));
        if let Some((Entry::Variable(first), _)) =
            same_body.find(|(it, _)| matches!(it, Entry::Variable(it) if it.name == name.name))
        {
            let diagnostic = Diagnostic::error(
                name.span,
                format!("the variable `{}` is already declared", name.name),
            );
            let is_script = self.scope.members().next().and_then(|it| it.method.as_ref()?.implicit)
                == Some(Implicit::ScriptMain);
            self.report(match &*name.name {
                "args" if is_script => diagnostic
                    .hint("`args` is the parameter of the `main` that top-level statements form"),
                _ => diagnostic
                    .related(first.span, "first declared here")
                    .hint("give it another name, or drop the type to assign to the first"),
            });
        }
        drop(same_body);
        let is_final = modifiers.flags.contains(tree::Flags::FINAL)
            || matches!(kind, LocalKind::Resource | LocalKind::MultiCatch);
        let local =
            Local::from(LocalData { is_final, ..new_local(&name.name, ty, kind, name.span) });
        self.scope = self.scope.with_locals(std::slice::from_ref(&local));
        local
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
        let typed_then = Box::new(self.substatement(then, &bindings(&condition, true)));
        let typed_otherwise =
            otherwise.map(|it| Box::new(self.substatement(it, &bindings(&condition, false))));
        self.introduce(&condition, true, || {
            shape::completes(then) && !otherwise.is_none_or(shape::completes)
        });
        self.introduce(&condition, false, || {
            !shape::completes(then) && otherwise.is_none_or(shape::completes)
        });
        StmtKind::If { condition, then: typed_then, otherwise: typed_otherwise }
    }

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

    fn loop_body(&mut self, body: &'t tree::Stmt, bindings: &[Local]) -> (JumpTarget, Stmt) {
        self.as_jump_target(JumpKind::Loop, |checker| checker.substatement(body, bindings))
    }

    fn while_loop(&mut self, condition: &'t tree::Expr, body: &'t tree::Stmt) -> StmtKind {
        let condition = self.condition(condition);
        let (target, typed) = self.loop_body(body, &bindings(&condition, true));
        self.introduce(&condition, false, || !shape::breaks(body, None));
        StmtKind::While { target, condition, body: Box::new(typed) }
    }

    fn do_loop(&mut self, body: &'t tree::Stmt, condition: &'t tree::Expr) -> StmtKind {
        let (target, typed) = self.loop_body(body, &[]);
        let condition = self.condition(condition);
        self.introduce(&condition, false, || !shape::breaks(body, None));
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
            self.introduce(condition, false, || !shape::breaks(body, None));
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
        let element = self.coerce(fetched, &element);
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
                let diagnostic =
                    Diagnostic::error(self.blame_expr(iterable), message).label(has_type(ty));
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

    fn labeled(&mut self, label: &Ident, body: &'t tree::Stmt) -> StmtKind {
        if self.find_label(label).is_some() {
            self.error(
                label.span,
                format!("the label `{}` is already in use around this statement", label.name),
            );
        }
        let kind = JumpKind::Label { name: label.name.clone(), is_on_loop: shape::is_loop(body) };
        let (target, body) = self.as_jump_target(kind, |checker| checker.statement(body));
        StmtKind::Labeled { target, body: Box::new(body) }
    }

    fn find_label(&self, label: &Ident) -> Option<usize> {
        self.body
            .jumps
            .iter()
            .rposition(|it| matches!(&it.kind, JumpKind::Label { name, .. } if *name == label.name))
    }

    fn jump(&self, span: Span, label: Option<&Ident>, is_continue: bool) -> Option<JumpTarget> {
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
        self.error(span, message);
        None
    }

    fn return_statement(&mut self, span: Span, value: Option<&'t tree::Expr>) -> StmtKind {
        let fault = match (self.body.returns.clone(), value) {
            _ if self.body.jumps.iter().any(|it| it.kind == JumpKind::SwitchExpression) => {
                Diagnostic::error(span, "`return` cannot leave a switch expression")
                    .hint("use `yield` to give the switch its value")
            }
            (Returns::Never, _) => Diagnostic::error(
                span,
                "`return` cannot stand here, since this code must run to its end",
            ),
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
            (Returns::Type(Type::Error), None) => return StmtKind::Empty,
            (Returns::Type(ty), None) => {
                Diagnostic::error(span, format!("this `return` needs a value of type `{ty}`"))
            }
            (Returns::Inferred, None) => Diagnostic::error(span, "this `return` needs a value"),
        };
        self.report(fault);
        StmtKind::Empty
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
            return StmtKind::Empty;
        };
        let open = self.open(value);
        self.body.yielded.push(open);
        StmtKind::Yield { target, value: hole(value.span) }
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
