//! The bodies of constructors, written and implied.

use indexmap::IndexMap;

use super::calls::CallSite;
use super::locals::new_local;
use super::{Checker, Returns};
use crate::compile::declare::Entry;
use crate::compile::symbols::{
    CONSTRUCTOR, Class, ClassKind, Field, Flags, Local, LocalKind, Method,
};
use crate::compile::typed::{
    Block, ConstructorCall, Expr, ExprKind, FieldAccess, MethodBody, Stmt, StmtKind,
};
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::tree::{self, Ident};

impl<'t> Checker<'t> {
    pub(super) fn constructor_body(&mut self, method: &Method, syntax: &'t tree::Block) -> Block {
        let written =
            syntax.statements.iter().enumerate().find_map(|(index, stmt)| match &stmt.kind {
                tree::StmtKind::ConstructorCall(call) => Some((index, &**call, stmt.span)),
                _ => None,
            });
        let (before, after) = match written {
            Some((index, ..)) => (&syntax.statements[..index], &syntax.statements[index + 1..]),
            None => (&[][..], &syntax.statements[..]),
        };
        self.check_delegation(method, written.map(|(_, call, _)| call));
        self.scope = self.scope.with(Entry::Prologue);
        let returns = std::mem::take(&mut self.body.returns);
        let mut stmts = self.statements(before);
        stmts.extend(match written {
            Some((_, call, span)) => self.written_constructor_call(call, span),
            None => self.implied_constructor_call(syntax.span.first()),
        });
        self.scope = self.scope.with(Entry::Constructed);
        self.body.returns = returns;
        stmts.extend(self.statements(after));
        Block { stmts, span: syntax.span, end: syntax.span.last() }
    }

    fn check_delegation(&self, method: &Method, call: Option<&tree::ConstructorCall>) {
        let class = &method.owner;
        let is_canonical = || {
            method
                .params
                .iter()
                .map(|it| it.erasure())
                .eq(class.record_components().iter().map(|it| it.ty.erasure()))
        };
        match (class.kind, call) {
            (ClassKind::Enum, Some(call)) if call.is_super => self.error(call.keyword, "an enum's constructor cannot call `super(…)`", "remove the call; the name and ordinal are passed on for you"),
            (ClassKind::Record, Some(call)) if is_canonical() => {
                self.error(call.keyword, "a record's canonical constructor cannot call another constructor", "remove the call, and set the fields here");
            }
            (ClassKind::Record, call) if !is_canonical() && call.is_none_or(|it| it.is_super) => self.report(
                Diagnostic::error(method.span, "this constructor of a record must call `this(…)`")
                    .hint("only the canonical constructor, which takes all the components, sets the fields"),
            ),
            _ => {}
        }
    }

    fn written_constructor_call(
        &mut self,
        call: &'t tree::ConstructorCall,
        span: Span,
    ) -> Option<Stmt> {
        let outer = call.outer.as_ref().map(|outer| self.value(outer));
        let site = CallSite {
            args: self.arguments(&call.arguments),
            type_args: self.type_arguments(&call.type_arguments),
            name: Ident { name: CONSTRUCTOR.into(), span: call.keyword },
            span,
            at: call.keyword,
        };
        self.constructor_call(call.is_super, outer, site)
    }

    fn implied_constructor_call(&mut self, span: Span) -> Option<Stmt> {
        let name = Ident { name: CONSTRUCTOR.into(), span };
        let site = CallSite { name, type_args: Vec::new(), args: Vec::new(), span, at: span };
        let reported = self.scope.file().reported();
        let call = self.constructor_call(true, None, site);
        let superclass = self.class().superclass()?;
        if call.is_none() && self.scope.file().reported() > reported {
            self.scope.file().retract(reported);
            self.report(
                Diagnostic::error(
                    span,
                    format!(
                        "`{superclass}` has no constructor that `{}` can call without arguments",
                        self.class()
                    ),
                )
                .label("`super()` is called here, since nothing else is")
                .hint("begin a constructor with `super(…)`, and pass what the superclass needs"),
            );
        }
        call
    }

    fn constructor_call(
        &mut self,
        is_super: bool,
        outer: Option<Expr>,
        site: CallSite<'t>,
    ) -> Option<Stmt> {
        let (class, span) = (self.class(), site.span);
        let ty = if is_super { class.supertypes().superclass.clone()? } else { class.this_type() };
        let is_reported =
            |base: &Class| class.has_broken_ancestor() || base.flags.contains(Flags::FINAL);
        let target = ty.class().filter(|it| !(is_super && is_reported(it)))?;
        let call = if is_super && class.kind == ClassKind::Enum {
            let constructor = target.methods_named(CONSTRUCTOR).first()?.clone();
            ConstructorCall {
                constructor,
                is_super,
                outer: None,
                args: Vec::new(),
                thrown: Vec::new(),
            }
        } else {
            let outer = is_super.then(|| self.outer_instance(target, outer, site.at)).flatten();
            let mut callee = self.constructors_of(&ty, false, &site)?;
            callee.through_super = true;
            let invocation = self.invoke(&callee, site.args)?;
            let applied = self.settle_invocation(invocation);
            let (constructor, args, thrown) =
                (applied.method, applied.args, applied.signature.thrown);
            ConstructorCall { constructor, is_super, outer, args, thrown }
        };
        Some(Stmt { kind: StmtKind::ConstructorCall(Box::new(call)), span })
    }

    /// A default constructor, or a record's canonical one.
    pub(super) fn implicit_constructor(&mut self, method: &Method) -> MethodBody {
        let (params, span) = (parameters(method), method.span);
        self.scope = self.scope.with(Entry::Prologue);
        self.body.returns = Returns::Never;
        let mut stmts: Vec<_> = self.implied_constructor_call(span).into_iter().collect();
        stmts.extend(self.store_components(&params));
        MethodBody { method: method.clone(), params, body: Block { stmts, span, end: span } }
    }

    pub(super) fn store_components(&self, params: &[Local]) -> Vec<Stmt> {
        let components = self.class().record_components().into_iter().zip(params);
        components
            .map(|(field, param)| self.store(field.clone(), read(param, field.span), field.span))
            .collect()
    }

    /// The statement that initialises a field of this class.
    pub(super) fn store(&self, field: Field, value: Expr, span: Span) -> Stmt {
        let (ty, target) = (field.ty.clone(), Box::new(self.own_field(field, span)));
        let assignment =
            self.node(ExprKind::Assign { target, value: Box::new(value) }, ty, span, span);
        Stmt { kind: StmtKind::Expr(assignment), span }
    }

    pub(super) fn own_field(&self, field: Field, span: Span) -> Expr {
        let (ty, qualifier) = (field.ty.clone(), field.owner.clone());
        let receiver = (!field.is_static()).then(|| Box::new(self.instance(&qualifier, span)));
        self.node(
            ExprKind::Field(FieldAccess { receiver, field, qualifier, through_super: false }),
            ty,
            span,
            span,
        )
    }
}

fn parameters(method: &Method) -> Vec<Local> {
    let named = method.param_names.iter().zip(&method.params);
    named
        .map(|(name, ty)| new_local(name, ty.clone(), LocalKind::Parameter, method.span).into())
        .collect()
}

pub fn read(local: &Local, span: Span) -> Expr {
    Expr { kind: ExprKind::Local(local.clone()), ty: local.ty.clone(), span, at: span }
}

/// An anonymous class's constructor. A parameter more than `target` has is its enclosing instance.
pub fn forwarding_body(method: Method, target: &Method, implied_outer: Option<Expr>) -> MethodBody {
    let (params, span) = (parameters(&method), method.span);
    let mut args: Vec<_> = params.iter().map(|param| read(param, span)).collect();
    let outer = if args.len() > target.params.len() { Some(args.remove(0)) } else { implied_outer };
    let call = ConstructorCall {
        constructor: target.clone(),
        is_super: true,
        outer,
        args,
        thrown: method.thrown.clone(),
    };
    let stmts = vec![Stmt { kind: StmtKind::ConstructorCall(Box::new(call)), span }];
    MethodBody { method, params, body: Block { stmts, span, end: span } }
}

/// A constructor that leads back to itself through `this(…)`.
pub fn find_circle(bodies: &[MethodBody]) -> Option<&Method> {
    let delegate = |body: &MethodBody| {
        body.body.stmts.iter().find_map(|stmt| match &stmt.kind {
            StmtKind::ConstructorCall(call) if !call.is_super => Some(call.constructor.clone()),
            _ => None,
        })
    };
    let next: IndexMap<_, _> =
        bodies.iter().filter_map(|body| Some((&body.method, delegate(body)?))).collect();
    let next_index: Vec<_> = next.values().map(|it| next.get_index_of(it)).collect();
    let is_on_circle = |&start: &usize| {
        let chain = std::iter::successors(next_index[start], |&index| next_index[index]);
        chain.take(next.len()).any(|index| index == start)
    };
    Some(*next.get_index((0..next.len()).find(is_on_circle)?)?.0)
}
