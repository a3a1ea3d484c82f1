//! Method references. Each is checked as the lambda that it abbreviates.

use super::Checker;
use super::calls::CallSite;
use super::constructors::read;
use super::creation::Creation;
use super::functions::Form;
use super::inapplicable::ambiguity;
use super::locals::new_local;
use super::names::Meaning;
use super::open::{Context, Open};
use super::overloads::{Callee, takes};
use crate::compile::declare::Qualifier;
use crate::compile::symbols::{CONSTRUCTOR, Class, Flags, Local, LocalKind, Method, Nesting};
use crate::compile::typed::{Block, Expr, ExprKind, Functional, Lambda, MethodRef, StmtKind};
use crate::compile::types::Type;
use crate::diagnostic::Diagnostic;
use crate::syntax::tree::{self, Ident, MethodRefTarget};

pub struct Reference {
    target: Target,
    name: Ident,
    /// What the name may mean. Absent for an array's constructor.
    callee: Option<Callee>,
}

enum Target {
    /// The value, and the local that stands for it in the lambda.
    Value(Box<(Local, Expr)>),
    Super(Box<Expr>),
    Type(Type),
    New(Type),
}

impl Reference {
    /// The one method that the name can mean whatever the arguments, if its types are known too.
    fn exact(&self) -> Option<(&Method, &Callee)> {
        let callee = self.callee.as_ref().filter(|it| !it.site.is_raw() && it.inferred == 0)?;
        let [only] = &callee.candidates[..] else { return None };
        (!only.is_varargs() && only.type_params.len() == callee.type_args.len())
            .then_some((only, callee))
    }

    pub fn exact_result(&self) -> Option<Type> {
        let (method, callee) = self.exact()?;
        let owner = callee.site.as_super(&method.owner)?;
        Some(if method.is_constructor() { owner } else { owner.instantiate(&method.result) })
    }

    fn is_unbound(&self, method: &Method) -> bool {
        matches!(self.target, Target::Type(_)) && !method.is_static()
    }
}

impl<'t> Checker<'t> {
    pub(super) fn method_ref(
        &mut self,
        syntax: &'t tree::Expr,
        written: &'t tree::MethodRef,
    ) -> Open<'t> {
        let site = CallSite {
            name: written.name.clone(),
            type_args: self.type_arguments(&written.type_arguments),
            args: Vec::new(),
            span: syntax.span,
            at: syntax.focus,
        };
        let target = self.reference_target(written);
        let callee = match &target {
            Target::New(Type::Array(_)) => None,
            Target::New(ty) => match ty.class().filter(|_| ty.is_raw()) {
                Some(class) => self.constructors_of(&self.diamond_type(class, None), true, &site),
                None => self.constructors_of(ty, false, &site),
            },
            Target::Type(ty) => self.members_for(&self.world.capture(ty), &site),
            Target::Value(value) => self.members_for(&value.1.ty, &site),
            Target::Super(this) => {
                self.members_for(&this.ty, &site).map(|it| Callee { through_super: true, ..it })
            }
        };
        let callee = callee.map(|mut callee| {
            if let Target::New(_) = target {
                callee.candidates = callee.candidates[0].owner.methods_named(CONSTRUCTOR).to_vec();
            }
            let visible: Vec<_> = callee
                .candidates
                .iter()
                .filter(|it| self.is_callable(it, &callee))
                .cloned()
                .collect();
            if !visible.is_empty() {
                callee.candidates = visible;
            }
            callee
        });
        if callee.is_none() && !matches!(&target, Target::New(ty) if !ty.is_error()) {
            return Open::Closed(self.wrong(syntax.span));
        }
        self.function(syntax, Form::Reference(Reference { target, name: site.name, callee }))
    }

    fn reference_target(&mut self, written: &'t tree::MethodRef) -> Target {
        let value = match &written.target {
            MethodRefTarget::Type(ty) if &*written.name.name == "new" => {
                return Target::New(self.scope.resolve(ty));
            }
            MethodRefTarget::Type(ty) => return Target::Type(self.scope.resolve(ty)),
            MethodRefTarget::Expr(target) => match self.meaning(target) {
                Meaning::Value(value) => self.exact(value),
                Meaning::Super(this) => return Target::Super(Box::new(this)),
                Meaning::Name(Qualifier::Type(ty)) => return Target::Type(ty),
                Meaning::Name(Qualifier::Package(path)) => {
                    self.unknown_name(&path, true);
                    self.wrong(target.span)
                }
            },
        };
        Target::Value(Box::new((
            new_local("", value.ty.clone(), LocalKind::Parameter, value.span).into(),
            value,
        )))
    }

    pub(super) fn constrain_reference(
        &mut self,
        reference: &Reference,
        functional: &Functional,
    ) -> bool {
        let params = &functional.params[..];
        let Some((method, callee)) = reference.exact() else {
            let Some(callee) = &reference.callee else {
                let Target::New(array) = &reference.target else { return false };
                return params.len() == 1 && self.solver.converts(array, &functional.result, true);
            };
            let fits = |it: &Method| {
                params
                    .len()
                    .checked_sub(usize::from(reference.is_unbound(it)))
                    .is_some_and(|count| takes(it, count))
            };
            return callee.candidates.iter().any(fits);
        };
        let Some(signature) = self.signature(method, callee) else { return false };
        let receiver = match &reference.target {
            Target::Type(ty) if !method.is_static() => Some(ty),
            _ => None,
        };
        let wanted: Vec<_> = receiver.into_iter().chain(&signature.params).collect();
        let passes = |(given, wanted): (&Type, &Type)| match self.solver.shallow(given) {
            Type::Unknown(_) => {
                self.solver.is_subtype(given, &self.world.boxed(wanted))
                    || wanted.primitive().is_some()
            }
            given => self.solver.converts(&given, wanted, true),
        };
        wanted.len() == params.len()
            && params.iter().zip(wanted).all(passes)
            && (functional.result.is_void()
                || self.constrain_result(&signature.result, &functional.result, Context::Loose))
    }

    /// The parameters and the body of the lambda that the reference abbreviates.
    pub(super) fn reference_code(
        &mut self,
        syntax: &tree::Expr,
        reference: &Reference,
        types: &[Type],
    ) -> Option<(Vec<Local>, Block)> {
        let span = syntax.span;
        let param = |ty: &Type| Local::from(new_local("", ty.clone(), LocalKind::Parameter, span));
        let params: Vec<_> = types.iter().map(param).collect();
        let args = params.iter().map(|it| Open::Closed(self.captured(read(it, span)))).collect();
        let type_args =
            reference.callee.as_ref().map(|it| it.type_args.clone()).unwrap_or_default();
        let site =
            CallSite { name: reference.name.clone(), type_args, args, span, at: syntax.focus };
        let call = match &reference.target {
            Target::Value(value) => self.bound_call(read(&value.0, span), site)?,
            Target::Super(this) => self.instance_call((**this).clone(), true, site)?,
            Target::Type(ty) => self.call_through_type(ty, reference.callee.as_ref()?, site)?,
            Target::New(array @ Type::Array(_)) => self.array_constructor(syntax, array, site)?,
            Target::New(ty) => {
                let callee = reference.callee.as_ref();
                let creation = Creation {
                    is_diamond: callee.is_some_and(|it| it.inferred > 0),
                    ..Creation::default()
                };
                let name = Ident { name: CONSTRUCTOR.into(), span };
                self.create(callee.map_or(ty, |it| &it.site), creation, CallSite { name, ..site })?
            }
        };
        Some((params, self.expression_body(call)))
    }

    fn bound_call(&mut self, receiver: Expr, site: CallSite<'t>) -> Option<Open<'t>> {
        let callee = self.members_for(&receiver.ty, &site)?;
        match self.select(&callee, &site.args) {
            Ok((method, _)) if method.is_static() => {
                let message =
                    format!("`{method}` is static, so it cannot be referred to through an object");
                self.report(
                    Diagnostic::error(site.span, message)
                        .hint(format!("write `{}::{}`", method.owner, method.name)),
                );
                None
            }
            _ => self.instance_call(receiver, false, site),
        }
    }

    /// `Type::name` is a static method, or an instance method of the first argument.
    fn call_through_type(
        &mut self,
        ty: &Type,
        callee: &Callee,
        mut site: CallSite<'t>,
    ) -> Option<Open<'t>> {
        let as_static = self.select(callee, &site.args).ok().map(|(method, _)| method);
        let receiver = match site.args.first() {
            Some(Open::Closed(first)) if first.ty.is_error() => return None,
            Some(Open::Closed(first))
                if first.ty.is_reference() && self.solver.is_subtype_unchecked(&first.ty, ty) =>
            {
                let seen_as =
                    ty.class().filter(|_| ty.is_raw()).and_then(|class| first.ty.as_super(class));
                Expr { ty: self.world.capture(seen_as.as_ref().unwrap_or(ty)), ..first.clone() }
            }
            Some(Open::Closed(first))
                if as_static.is_none() && !callee.candidates.iter().any(Method::is_static) =>
            {
                let message = format!(
                    "this would call `{}` on a value of type `{}`, not `{ty}`",
                    site.name.name, first.ty
                );
                self.error(
                    site.span,
                    message,
                    "`Type::name` calls an instance method on the function's first argument",
                );
                return None;
            }
            _ => return self.static_call(ty, site),
        };
        let on_receiver = self.members_for(&receiver.ty, &site)?;
        let as_instance = self.select(&on_receiver, &site.args[1..]).ok().map(|(method, _)| method);
        match (as_static, as_instance.filter(|it| !it.is_static())) {
            (Some(first), Some(second)) if first.is_static() => {
                self.report(
                    ambiguity(site.span, &[first, second])
                        .hint("write a lambda to say which you mean"),
                );
                None
            }
            (Some(_), None) => self.static_call(ty, site),
            (None, None) if callee.candidates.iter().any(Method::is_static) => {
                self.static_call(ty, site)
            }
            _ => {
                site.args.remove(0);
                self.instance_call(receiver, false, site)
            }
        }
    }

    fn array_constructor(
        &mut self,
        syntax: &tree::Expr,
        array: &Type,
        mut site: CallSite<'t>,
    ) -> Option<Open<'t>> {
        self.check_array_creation(syntax, array);
        let Some(mut length) = site.args.pop().filter(|_| site.args.is_empty()) else {
            self.error(
                syntax.span,
                "an array's constructor takes one argument, its length",
                "use it as an `IntFunction`",
            );
            return None;
        };
        self.require(&mut length, &Type::INT);
        let lengths = vec![self.finish(length, &Type::INT)];
        Some(Open::Closed(self.node_for(syntax, ExprKind::NewArray { lengths }, array.clone())))
    }

    /// Turns the lambda back into a reference, unless javac would keep it too.
    pub(super) fn finish_reference(&self, reference: Reference, lambda: Lambda) -> ExprKind {
        let is_super = matches!(reference.target, Target::Super(_));
        let receiver = match reference.target {
            Target::Value(value) => Some(*value),
            _ => None,
        };
        let has_intersection = lambda.functional.params.iter().any(|it| match it {
            Type::Variable(variable) => variable.upper().parts().len() > 1,
            _ => it.parts().len() > 1,
        });
        match only_call(&lambda.body)
            .filter(|(method, _)| !is_super && !has_intersection && self.has_handle(method))
        {
            Some((method, qualifier)) => ExprKind::MethodRef(Box::new(MethodRef {
                functional: lambda.functional,
                method,
                qualifier,
                receiver: receiver.map(|(_, value)| value),
            })),
            None => ExprKind::Lambda(Box::new(Lambda { receiver, ..lambda })),
        }
    }

    /// Whether a plain method handle can stand for a call of the method from here.
    fn has_handle(&self, method: &Method) -> bool {
        let owner = &method.owner;
        let takes_more = method.is_constructor()
            && (owner.has_outer_instance || owner.nesting == Nesting::Local);
        let is_foreign =
            method.flags.contains(Flags::PROTECTED) && owner.package != self.scope.file().package;
        let is_shut =
            method.is_private() && *owner != self.class() && !self.world.release.javac().nestmates;
        !(method.is_varargs() || takes_more || is_foreign || is_shut)
    }
}

/// The method that a reference's lambda calls, and the class that the call names.
fn only_call(body: &Block) -> Option<(Method, Class)> {
    let (StmtKind::Expr(call) | StmtKind::Return(Some(call))) = &body.stmts.first()?.kind else {
        return None;
    };
    let mut call = call;
    while let ExprKind::Convert { operand, .. } = &call.kind {
        call = operand;
    }
    match &call.kind {
        ExprKind::Call(call) => Some((call.method.clone(), call.qualifier.clone())),
        ExprKind::New(new) => Some((new.constructor.clone(), new.constructor.owner.clone())),
        _ => None,
    }
}
