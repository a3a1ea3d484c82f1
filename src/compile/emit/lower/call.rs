//! Method calls.

use std::rc::Rc;

use super::accessor::{Request, Symbol, purpose};
use super::{Lowering, load, ops};
use crate::compile::emit::fragment::{Fragment, join};
use crate::compile::symbols::{Class, Method};
use crate::compile::typed::{Call, Conversion, Expr, ExprKind};
use crate::compile::types::Type;
use crate::compile::walk::{self, Part};
use crate::diagnostic::Span;
use crate::program::{Invoke, MethodRef, Op};

/// Looking no further keeps a long chain of calls from taking quadratic time.
const LARGEST_PLAIN_RECEIVER: usize = 50;

impl Lowering<'_> {
    pub(super) fn call(&mut self, call: &Call, parenthesis: Span) -> Fragment {
        let method = &call.method;
        let early = self.numbers_arguments_first(call).then(|| self.arguments(method, &call.args));
        let receiver = call
            .receiver
            .as_ref()
            .map(|receiver| self.value(receiver).then(method.is_static().then_some(Op::Pop)));
        let arguments = early.unwrap_or_else(|| self.arguments(method, &call.args));
        let member = Symbol::Method(method.clone());
        let through_super = call.through_super;
        let invoke = match self.accessor_host(&member, call.receiver.as_ref(), through_super) {
            None => self.invoke(method, &call.qualifier, through_super),
            Some(host) => {
                let qualifier = if through_super { &call.qualifier } else { &host };
                let direct = self.invoke(method, qualifier, through_super);
                let parameters = method.params.iter().map(Type::descriptor).collect();
                let (result, purpose) = (method.result.descriptor(), purpose::USE);
                let through_super = through_super && !method.is_private();
                let request =
                    Request { member, host: &host, purpose, through_super, parameters, result };
                self.accessor(request, |_, receiver, others| {
                    join![receiver, others.iter().map(load).collect::<Fragment>(), direct]
                })
            }
        };
        join![receiver, arguments, self.at_call(parenthesis), invoke]
    }

    /// javac numbers the accessors in a call's arguments before those in its receiver, but lambdas
    /// and their captures from left to right. Where both can't hold, the lambdas matter more.
    fn numbers_arguments_first(&self, call: &Call) -> bool {
        let is_plain = |(seen, part)| {
            seen < LARGEST_PLAIN_RECEIVER
                && !matches!(part, Part::Expr(Expr { kind: ExprKind::Lambda(_), .. }))
        };
        let receiver = call.receiver.iter().flat_map(|it| walk::parts(Part::Expr(it)));
        self.is_listed() && !self.frame.is_closure() && receiver.enumerate().all(is_plain)
    }

    pub(super) fn arguments(&mut self, method: &Method, arguments: &[Expr]) -> Fragment {
        let argument = |(argument, parameter): (&Expr, &Type)| match &argument.kind {
            ExprKind::Convert { conversion: Conversion::Cast, operand }
                if argument.span == operand.span
                    && !matches!(operand.kind, ExprKind::ArrayClone(_))
                    && !self.javac.casts_to_instantiated_parameters =>
            {
                self.value(operand).then(ops::cast(&operand.erased_type(), parameter))
            }
            _ => self.value(argument),
        };
        arguments.iter().zip(&method.params).map(argument).collect()
    }

    pub(super) fn invoke(&self, method: &Method, qualifier: &Class, through_super: bool) -> Op {
        let reference = self.method_ref(method, qualifier);
        let is_special = method.is_private() && (!self.javac.nestmates || !self.is_listed());
        if method.is_static() {
            Op::Invoke(Invoke::Static, reference)
        } else if through_super || is_special {
            Op::Invoke(Invoke::Special, reference)
        } else {
            ops::dispatch(reference)
        }
    }

    pub(super) fn method_ref(&self, method: &Method, qualifier: &Class) -> Rc<MethodRef> {
        let names_object = method.owner.is(ops::OBJECT)
            && !(qualifier.is_interface() && self.javac.object_methods_on_interfaces);
        let class = if names_object || method.is_private() { &method.owner } else { qualifier };
        ops::method(class, method.name.clone(), method.descriptor())
    }

    /// Pushes the value, and throws if it is null.
    pub(super) fn non_null(&mut self, expr: &Expr) -> Fragment {
        let cannot_be_null = match expr.kind {
            ExprKind::This | ExprKind::Outer(_) | ExprKind::Constant(_) => true,
            ExprKind::New(_) => self.javac.require_non_null,
            _ => false,
        };
        self.value(expr).then((!cannot_be_null).then(|| self.null_check()))
    }

    /// Throws if the top operand is null, and leaves it there.
    pub(super) fn null_check(&self) -> Fragment {
        join![Op::Dup, self.consuming_null_check()]
    }

    pub(super) fn consuming_null_check(&self) -> Fragment {
        let call = if self.javac.require_non_null {
            let descriptor = "(Ljava/lang/Object;)Ljava/lang/Object;";
            ops::call(Invoke::Static, "java/util/Objects", "requireNonNull", descriptor)
        } else {
            ops::call(Invoke::Virtual, ops::OBJECT, "getClass", "()Ljava/lang/Class;")
        };
        join![call, Op::Pop]
    }
}
