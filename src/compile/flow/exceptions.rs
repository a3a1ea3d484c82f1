//! Checked exceptions: each is caught or declared, and each `catch` can catch something.

use rustc_hash::FxHashMap;

use super::Facts;
use crate::compile::symbols::{Class, Implicit, Local, Method, Nesting};
use crate::compile::typed::{
    Block, Catch, ClassBody, Directive, Expr, ExprKind, Stmt, StmtKind, Try,
};
use crate::compile::types::Type;
use crate::compile::walk::{self, Part};
use crate::diagnostic::{Diagnostic, Span};

pub fn check(class: &ClassBody, facts: &Facts) -> Vec<Diagnostic> {
    let mut check = Exceptions {
        facts,
        thrown: Vec::new(),
        rethrown: FxHashMap::default(),
        errors: Vec::new(),
    };
    check.class(class);
    check.errors
}

/// A checked exception on its way out.
struct Thrown {
    ty: Type,
    span: Span,
    /// What declares it; nothing for a `throw`.
    by: Option<Method>,
}

struct Exceptions<'a> {
    facts: &'a Facts,
    thrown: Vec<Thrown>,
    /// What a catch parameter that is never assigned can hold.
    rethrown: FxHashMap<Local, Vec<Type>>,
    errors: Vec<Diagnostic>,
}

impl Exceptions<'_> {
    /// What escapes from the code that `visit` visits.
    fn escaping(&mut self, visit: impl FnOnce(&mut Self)) -> Vec<Thrown> {
        let first = self.thrown.len();
        visit(self);
        self.thrown.split_off(first)
    }

    fn escaping_from(&mut self, statements: &[Stmt]) -> Vec<Thrown> {
        self.escaping(|it| statements.iter().for_each(|statement| it.statement(statement)))
    }

    fn add(&mut self, types: &[Type], span: Span, by: Option<&Method>) {
        let checked = types.iter().filter(|ty| ty.is_checked_exception());
        self.thrown.extend(checked.map(|ty| Thrown { ty: ty.clone(), span, by: by.cloned() }));
    }

    /// Reports what `is_allowed` refuses. `hint` words the way out for a type.
    fn refuse(
        &mut self,
        thrown: Vec<Thrown>,
        is_allowed: impl Fn(&Type) -> bool,
        hint: impl Fn(&Type) -> String,
    ) {
        for Thrown { ty, span, by } in thrown.into_iter().filter(|it| !is_allowed(&it.ty)) {
            let label =
                by.map_or("thrown here".to_owned(), |method| format!("`{method}` may throw it"));
            let message = format!("checked exception `{ty}` is neither caught nor declared");
            self.errors.push(Diagnostic::error(span, message).label(label).hint(hint(&ty)));
        }
    }

    fn class(&mut self, body: &ClassBody) {
        let is_anonymous = body.class.nesting == Nesting::Anonymous;
        let thrown = self.escaping_from(&body.static_init);
        self.refuse(
            thrown,
            |_| false,
            |_| "a class's initialiser can't declare it; catch it with `try`".to_owned(),
        );

        let thrown = self.escaping_from(&body.instance_init);
        if is_anonymous {
            self.thrown.extend(thrown);
        } else {
            let constructors = body.methods.iter().filter(|it| it.method.is_constructor());
            let is_allowed =
                |ty: &Type| constructors.clone().all(|it| is_among(ty, &it.method.thrown));
            self.refuse(thrown, is_allowed, |ty| {
                format!("catch it with `try`, or add `throws {ty}` to every constructor")
            });
        }

        for method in &body.methods {
            let (thrown, method) = (self.escaping_from(&method.body.stmts), &method.method);
            let is_free = method.implicit == Some(Implicit::ScriptMain)
                || (is_anonymous && method.is_constructor());
            let hint = |ty: &Type| match method.implicit {
                Some(_) => format!("write a constructor for `{}` that `throws {ty}`", method.owner),
                None => format!("catch it with `try`, or add `throws {ty}` to `{method}`"),
            };
            self.refuse(thrown, |ty| is_free || is_among(ty, &method.thrown), hint);
        }
        body.members.iter().for_each(|member| self.class(member));
    }

    fn children(&mut self, part: Part) {
        for child in walk::children(part) {
            match child {
                Part::Class(body) => self.class(body),
                Part::Stmt(statement) => self.statement(statement),
                Part::Expr(expr) => self.expression(expr),
            }
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Try(it) => self.try_statement(it),
            StmtKind::Directive(Directive::ExpectThrows { class, body, .. }) => {
                let thrown = self.escaping_from(&body.stmts);
                self.thrown.extend(thrown.into_iter().filter(|it| !is_caught(&it.ty, class)));
            }
            // A thread and a directive's expression may throw anything.
            StmtKind::Directive(_) => _ = self.escaping(|it| it.children(Part::Stmt(statement))),
            StmtKind::Throw(value) => {
                self.expression(value);
                let precise = match &value.kind {
                    ExprKind::Local(local) => self.rethrown.get(local).cloned(),
                    _ => None,
                };
                self.add(&precise.unwrap_or_else(|| vec![value.ty.clone()]), statement.span, None);
            }
            StmtKind::ConstructorCall(call) => {
                self.children(Part::Stmt(statement));
                self.add(&call.thrown, statement.span, Some(&call.constructor));
            }
            _ => self.children(Part::Stmt(statement)),
        }
    }

    fn expression(&mut self, expr: &Expr) {
        if let ExprKind::Lambda(lambda) = &expr.kind {
            lambda.receiver.iter().for_each(|(_, receiver)| self.expression(receiver));
            let (thrown, functional) = (self.escaping_from(&lambda.body.stmts), &lambda.functional);
            let hint = |_: &Type| {
                let (interface, method) = (&functional.interface, &functional.method.name);
                format!(
                    "`{interface}.{method}` doesn't declare it, so catch it with `try` inside the lambda"
                )
            };
            return self.refuse(thrown, |ty| is_among(ty, &functional.thrown), hint);
        }
        self.children(Part::Expr(expr));
        match &expr.kind {
            ExprKind::Call(call) => self.add(&call.thrown, expr.at, Some(&call.method)),
            ExprKind::New(new) => self.add(&new.thrown, expr.at, Some(&new.constructor)),
            ExprKind::MethodRef(it) => {
                let thrown = self
                    .escaping(|check| check.add(&it.method.thrown, expr.span, Some(&it.method)));
                // What a type variable stands for here was settled by inference.
                let is_allowed = |ty: &Type| {
                    matches!(ty, Type::Variable(_)) || is_among(ty, &it.functional.thrown)
                };
                self.refuse(thrown, is_allowed, |_| {
                    "write a lambda that catches it with `try`".to_owned()
                });
            }
            _ => {}
        }
    }

    fn block(&mut self, block: &Block) {
        block.stmts.iter().for_each(|statement| self.statement(statement));
    }

    fn try_statement(&mut self, it: &Try) {
        let in_body = self.escaping(|check| {
            for resource in &it.resources {
                check.expression(&resource.init);
                check.add(&resource.thrown, resource.local.span, Some(&resource.close));
            }
            check.block(&it.body);
        });
        let possible: Vec<Type> = in_body.iter().map(|thrown| thrown.ty.clone()).collect();
        let mut uncaught = in_body;
        let mut earlier = Vec::new();
        let in_catches = self.escaping(|check| {
            for catch in &it.catches {
                check.check_alternatives(catch, &possible, &mut earlier);
                check.catch(catch, &mut uncaught);
            }
        });
        if !it.finally.as_ref().is_some_and(|block| self.facts.abrupt_finally.contains(&block.span))
        {
            self.thrown.extend(uncaught.into_iter().chain(in_catches));
        }
        it.finally.iter().for_each(|finally| self.block(finally));
    }

    /// Takes from `uncaught` what `catch` is sure to catch.
    fn catch(&mut self, catch: &Catch, uncaught: &mut Vec<Thrown>) {
        let mut held = Vec::new();
        for (class, _) in &catch.alternatives {
            held.extend(uncaught.extract_if(.., |it| is_caught(&it.ty, class)).map(|it| it.ty));
            if uncaught.iter().any(|it| may_be(&it.ty, class)) {
                held.push(class.raw_type());
            }
        }
        if !self.facts.reassigned.contains_key(&catch.param) {
            let mut distinct = Vec::new();
            for ty in held {
                if !distinct.contains(&ty) {
                    distinct.push(ty);
                }
            }
            self.rethrown.insert(catch.param.clone(), distinct);
        }
        self.block(&catch.body);
    }

    fn check_alternatives(
        &mut self,
        catch: &Catch,
        possible: &[Type],
        earlier: &mut Vec<(Class, Span)>,
    ) {
        for (class, span) in &catch.alternatives {
            let may_be_unchecked = class.is("java/lang/Exception")
                || class.is("java/lang/Throwable")
                || !class.raw_type().is_checked_exception();
            if let Some((_, wider)) = earlier.iter().find(|(wider, _)| class.is_subclass_of(wider))
            {
                self.errors.push(
                    Diagnostic::error(*span, format!("`{class}` has already been caught"))
                        .related(*wider, "by this")
                        .hint("put the narrower `catch` first, or delete it"),
                );
            } else if !may_be_unchecked
                && !possible.iter().any(|ty| is_caught(ty, class) || may_be(ty, class))
            {
                self.errors.push(
                    Diagnostic::error(*span, format!("nothing in this `try` can throw `{class}`"))
                        .hint("a checked exception may only be caught where it can be thrown; delete the `catch`"),
                );
            }
            earlier.push((class.clone(), *span));
        }
    }
}

fn is_caught(ty: &Type, class: &Class) -> bool {
    ty.as_super(class).is_some()
}

/// Whether an exception of type `ty` may turn out to be of the narrower `class`.
fn may_be(ty: &Type, class: &Class) -> bool {
    ty.erasure().class().is_some_and(|wider| class.is_subclass_of(wider))
}

fn is_among(ty: &Type, declared: &[Type]) -> bool {
    declared.iter().any(|it| it == ty || it.class().is_some_and(|class| is_caught(ty, class)))
        || matches!(ty, Type::Variable(variable) if is_among(&variable.upper(), declared))
}
