//! Lambdas and method references, and other code that becomes a method of its own.

use std::rc::Rc;

use super::{Frame, Lowering, header, ops};
use crate::compile::emit::fragment::{Fragment, Variable, join};
use crate::compile::emit::generate::MethodDraft;
use crate::compile::symbols::{Class, Local};
use crate::compile::typed::{ExprKind, Functional, Lambda, MethodRef};
use crate::compile::types::Type;
use crate::diagnostic::Span;
use crate::program::{self, Access, HandleKind, Invoke, Linkage, MethodHandle, Name, Op};

/// Code that runs in a frame of its own.
pub struct Closure {
    /// The variables that it takes from the code around it, with `this` first.
    pub captured: Vec<Variable>,
    pub captures_this: bool,
    /// Pushes them, in the code around it.
    pub arguments: Fragment,
    pub parameters: Vec<Variable>,
    pub body: Fragment,
}

impl Lowering<'_> {
    pub(super) fn closure<'l>(
        &mut self,
        parameters: impl IntoIterator<Item = &'l Local>,
        hidden: bool,
        body: impl FnOnce(&mut Self) -> Fragment,
    ) -> Closure {
        let outer = &self.frame;
        let name = if self.javac.names_nested_lambdas { outer.name.clone() } else { "null".into() };
        let sees_implied = outer.before_super || self.javac.captures_from_parameters || hidden;
        let frame = Frame {
            depth: outer.depth + 1,
            implied: outer.implied.clone().filter(|_| sees_implied),
            before_super: outer.before_super,
            hidden: hidden || outer.hidden,
            ..Frame::new(&outer.class, name, outer.this.clone())
        };
        let ((parameters, body), Frame { mut captured, copies, this, .. }) =
            self.within(frame, |it| {
                (
                    parameters.into_iter().map(|parameter| it.introduce(parameter)).collect(),
                    body(it),
                )
            });
        captured.sort_by_key(|variable| !Rc::ptr_eq(variable, &this));
        let captures_this = captured.first().is_some_and(|first| Rc::ptr_eq(first, &this));
        let argument = |variable| match copies.iter().find(|(_, copy)| Rc::ptr_eq(copy, variable)) {
            Some((capture, _)) => self.fetch(capture),
            None => self.load(variable),
        };
        let arguments = captured.iter().map(argument).collect();
        Closure { captured, captures_this, arguments, parameters, body }
    }

    /// The next number for a synthetic method of the current class.
    pub(super) fn next_number(&mut self, family: &str) -> u32 {
        let count = self.own_members().counts.entry(family.into()).or_default();
        *count += 1;
        *count - 1
    }

    fn lambda_name(&mut self) -> String {
        let method = self.frame.name.clone();
        if self.frame.hidden {
            return format!("probe$lambda${}", self.next_number("probe$"));
        }
        let is_root = self.frame.class == self.root.class;
        let numbering = if is_root { self.numbering } else { Default::default() };
        let family = if self.javac.numbers_lambdas_by_method { &method } else { "" };
        let number = self.next_number(&format!("lambda${family}"));
        format!("lambda${method}${}", numbering.first + number * numbering.stride)
    }

    pub(super) fn lambda(&mut self, lambda: &Lambda, span: Span) -> Fragment {
        let Lambda { functional, receiver, params, body } = lambda;
        let early_name = self.javac.numbers_lambdas_by_method.then(|| self.lambda_name());
        let bound = receiver.as_ref().map(|(_, value)| self.non_null(value));
        let locals = receiver.iter().map(|(local, _)| local).chain(params);
        let closure = self.closure(locals, false, |it| it.method_body(body));
        let name = early_name.unwrap_or_else(|| self.lambda_name());

        let held = closure.captured.iter().chain(&closure.parameters[..receiver.iter().len()]);
        let held: Vec<Name> = held.map(|variable| variable.descriptor.clone()).collect();
        let arguments = closure.arguments.clone();
        let is_static = !closure.captures_this;
        let mut draft = closure.into_method(name, is_static, &functional.result.descriptor(), span);
        draft.end = Some(body.end);
        draft.method.throws = functional.thrown.iter().map(ops::class_name).collect();
        draft.method.access.set(Access::HIDDEN, self.frame.hidden);

        let program::Method { name, descriptor, .. } = &draft.method;
        let method = ops::method(&self.frame.class, name.clone(), descriptor.clone());
        let kind = if is_static { HandleKind::Static } else { HandleKind::Special };
        self.own_members().lambdas.push(draft);
        join![arguments, bound, link(functional, &held, MethodHandle { kind, method })]
    }

    pub(super) fn method_reference(&mut self, reference: &MethodRef) -> Fragment {
        let MethodRef { functional, method, qualifier, receiver } = reference;
        let target = match self.invoke(method, qualifier, false) {
            _ if method.is_constructor() => {
                let method = ops::method(&method.owner, method.name.clone(), method.descriptor());
                MethodHandle { kind: HandleKind::New, method }
            }
            op => handle(&op, self.method_ref(method, qualifier)),
        };
        let held: Vec<Name> = receiver.iter().map(|it| it.ty.descriptor().into()).collect();
        let receiver = receiver.as_ref().map(|it| match it.kind {
            // By now `Outer.this` is a field like any other to this javac.
            ExprKind::Outer(_) if self.javac.captures_from_parameters => {
                self.value(it).then(self.null_check())
            }
            _ => self.non_null(it),
        });
        join![receiver, link(functional, &held, target)]
    }
}

impl Closure {
    /// A private synthetic method that takes what is captured, then the parameters.
    pub fn into_method(
        self,
        name: String,
        is_static: bool,
        result: &str,
        span: Span,
    ) -> MethodDraft {
        let parameters = [self.captured, self.parameters].concat();
        let declared = parameters.iter().skip((!is_static).into()).map(|it| &it.descriptor);
        let mut draft =
            header::synthetic_method(name, ops::method_descriptor(declared, result), span)
                .with_access(Access::PRIVATE);
        draft.method.access.set(Access::STATIC, is_static);
        draft.with_code(parameters, self.body)
    }
}

fn handle(call: &Op, method: Rc<program::MethodRef>) -> MethodHandle {
    let kind = match call {
        Op::Invoke(Invoke::Static, _) => HandleKind::Static,
        Op::Invoke(Invoke::Special, _) => HandleKind::Special,
        Op::Invoke(Invoke::Interface, _) => HandleKind::Interface,
        _ => HandleKind::Virtual,
    };
    MethodHandle { kind, method }
}

/// The op that makes the object, from values of the `held` types.
fn link(functional: &Functional, held: &[Name], target: MethodHandle) -> Op {
    let Functional { interface, method, params, result, .. } = functional;
    let instantiated =
        ops::method_descriptor(params.iter().map(Type::descriptor), &result.descriptor());
    let lambda = program::Lambda {
        descriptor: method.descriptor().into(),
        instantiated: instantiated.into(),
        target,
        markers: functional.markers.iter().map(|marker| marker.internal_name.clone()).collect(),
        bridges: other_descriptors(functional),
    };
    let descriptor = ops::method_descriptor(held, &ops::class_descriptor(interface));
    ops::dynamic(&method.name, descriptor, Linkage::Lambda(lambda))
}

/// The descriptors of the abstract methods that the interface inherits beside its own one, and
/// has no bridges for.
fn other_descriptors(functional: &Functional) -> Vec<Name> {
    let method = &functional.method;
    let mut others: Vec<Name> = Vec::new();
    let is_beside = |class: &&Class| class.is_interface() && !method.owner.is_subclass_of(class);
    for interface in functional.interface.ancestors().iter().filter(is_beside) {
        for other in interface.methods_named(&method.name).iter() {
            let descriptor: Name = other.descriptor().into();
            let is_new = *descriptor != method.descriptor() && !others.contains(&descriptor);
            if other.is_abstract() && other.params.len() == method.params.len() && is_new {
                others.push(descriptor);
            }
        }
    }
    others
}
