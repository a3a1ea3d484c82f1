//! Method calls.

use super::Checker;

use super::creation::Creation;
use super::expressions::array_element;
use super::instances::qualifier;
use super::names::Meaning;
use super::open::Open;
use super::overloads::{Callee, Invocation};
use crate::compile::declare::Qualifier;
use crate::compile::symbols::{Class, Method};
use crate::compile::typed::{Call, Expr, ExprKind};
use crate::compile::types::Type;
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::tree::{self, Ident};

pub struct OpenCall<'t> {
    pub invocation: Invocation<'t>,
    pub action: Action<'t>,
    pub span: Span,
    pub at: Span,
}

pub enum Action<'t> {
    Call { receiver: Option<Expr>, qualifier: Class, through_super: bool },
    Create(Creation<'t>),
}

/// A call's parts, once its arguments are opened.
pub struct CallSite<'t> {
    pub name: Ident,
    pub type_args: Vec<Type>,
    pub args: Vec<Open<'t>>,
    pub span: Span,
    pub at: Span,
}

impl CallSite<'_> {
    pub fn callee(&self, candidates: Vec<Method>, site: &Type) -> Callee {
        Callee {
            type_args: self.type_args.clone(),
            ..Callee::new(candidates, site.clone(), self.name.span)
        }
    }
}

impl<'t> Checker<'t> {
    pub(super) fn call(&mut self, syntax: &'t tree::Expr, call: &'t tree::Call) -> Open<'t> {
        if let Some(query) = self.query_about_class(syntax, call) {
            return Open::Closed(query);
        }
        // Arguments come first, as in javac, whose order shows in the numbers of anonymous classes.
        let site = CallSite {
            args: self.arguments(&call.arguments),
            type_args: self.type_arguments(&call.type_arguments),
            name: call.name.clone(),
            span: syntax.span,
            at: syntax.focus,
        };
        let open = match call.target.as_ref().map(|target| self.receiver(target)) {
            None => self.simple_call(site),
            Some(Meaning::Value(receiver)) => self.instance_call(receiver, false, site),
            Some(Meaning::Super(this)) => self.instance_call(this, true, site),
            Some(Meaning::Name(Qualifier::Type(ty))) => self.static_call(&ty, site),
            Some(Meaning::Name(Qualifier::Package(path))) => {
                self.unknown_name(&path, true);
                None
            }
        };
        open.unwrap_or_else(|| Open::Closed(self.wrong(syntax.span)))
    }

    pub(super) fn arguments(&mut self, arguments: &'t [tree::Expr]) -> Vec<Open<'t>> {
        let open = |argument| match self.open(argument) {
            Open::Closed(value) => Open::Closed(self.require_value(value)),
            open => open,
        };
        arguments.iter().map(open).collect()
    }

    pub(super) fn type_arguments(&self, written: &[tree::Type]) -> Vec<Type> {
        written.iter().map(|ty| self.scope.type_argument(ty)).collect()
    }

    fn simple_call(&mut self, site: CallSite<'t>) -> Option<Open<'t>> {
        let (scope, name) = (self.scope.clone(), site.name.clone());
        for (class, reach) in scope.classes() {
            let this = class.this_type();
            let mut methods = self.candidates(&this, &name.name, &site.args);
            methods.retain(|method| class.inherits_member(&method.owner, method.flags));
            if methods.is_empty() || self.yields_to_query(&methods, &site) {
                continue;
            }
            let invocation = self.invoke(&site.callee(methods, &this), site.args)?;
            let method = &invocation.method;
            let is_member = !method.is_static() || *class == self.class();
            let qualifier =
                if is_member { qualifier(class, &method.owner) } else { method.owner.clone() };
            let receiver = (!method.is_static()).then(|| {
                match self.unreachable_instance(reach, name.span, &format!("the method `{method}`"))
                {
                    Some(fault) => {
                        self.fail(fault.related(method.span, "declared here, without `static`"))
                    }
                    None => self.instance(class, name.span),
                }
            });
            let action = Action::Call { receiver, qualifier, through_super: false };
            return Some(self.opened(OpenCall {
                invocation,
                action,
                span: site.span,
                at: site.at,
            }));
        }
        self.imported_call(site)
    }

    fn imported_call(&mut self, site: CallSite<'t>) -> Option<Open<'t>> {
        let name = &site.name;
        let mut methods = self.static_imports(&name.name, |checker, class| {
            checker
                .world
                .methods_of(&class.raw_type(), &name.name)
                .into_iter()
                .filter(Method::is_static)
                .collect()
        });
        if methods.is_empty() {
            methods = self.built_in_methods(&name.name);
        }
        let Some(owner) = methods.first().map(|method| method.owner.raw_type()) else {
            return Some(Open::Closed(self.unknown_simple_method(name)));
        };
        let invocation = self.invoke(&site.callee(methods, &owner), site.args)?;
        let qualifier = invocation.method.owner.clone();
        let action = Action::Call { receiver: None, qualifier, through_super: false };
        Some(self.opened(OpenCall { invocation, action, span: site.span, at: site.at }))
    }

    /// All the methods that `site.name` may mean on a value or a type, unless that has none.
    pub(super) fn members_for(&self, ty: &Type, site: &CallSite<'t>) -> Option<Callee> {
        self.callee_among(self.world.methods_of(ty, &site.name.name), ty, site)
    }

    /// The same, as far as they can matter to the site's arguments.
    fn overloads_for(&self, ty: &Type, site: &CallSite<'t>) -> Option<Callee> {
        self.callee_among(self.candidates(ty, &site.name.name, &site.args), ty, site)
    }

    fn callee_among(&self, methods: Vec<Method>, ty: &Type, site: &CallSite<'t>) -> Option<Callee> {
        if methods.is_empty() {
            self.unknown_method(ty, &site.name);
            return None;
        }
        Some(site.callee(methods, ty))
    }

    pub(super) fn static_call(&mut self, ty: &Type, site: CallSite<'t>) -> Option<Open<'t>> {
        let callee = self.overloads_for(ty, &site)?;
        let invocation = self.invoke(&callee, site.args)?;
        let method = &invocation.method;
        let Some(class) = ty.erasure().class().cloned().filter(|_| method.is_static()) else {
            let message = format!(
                "the method `{method}` belongs to each instance of `{ty}`, not to the class"
            );
            let diagnostic = Diagnostic::error(site.name.span, message)
                .related(method.span, "declared here, without `static`");
            self.report(diagnostic.hint("call it on an object, or make it `static`"));
            return None;
        };
        let action = Action::Call { receiver: None, qualifier: class, through_super: false };
        Some(self.opened(OpenCall { invocation, action, span: site.span, at: site.at }))
    }

    pub(super) fn instance_call(
        &mut self,
        receiver: Expr,
        through_super: bool,
        site: CallSite<'t>,
    ) -> Option<Open<'t>> {
        if &*site.name.name == "clone"
            && site.args.is_empty()
            && let Some(element) = array_element(&receiver.ty)
        {
            let clone = ExprKind::ArrayClone(Box::new(self.exact(receiver)));
            return Some(Open::Closed(self.node(
                clone,
                Type::array_of(element),
                site.span,
                site.at,
            )));
        }
        let callee = Callee { through_super, ..self.overloads_for(&receiver.ty, &site)? };
        let invocation = self.invoke(&callee, site.args)?;
        let method = &invocation.method;
        if through_super && method.is_abstract() {
            let message = format!(
                "`{method}` is abstract in `{}`, so `super` has no code to call",
                method.owner
            );
            self.error(
                site.name.span,
                message,
                "remove the call, and write all of the behaviour here",
            );
        }
        if method.is_static() && method.owner.is_interface() {
            let message = format!(
                "the static method `{method}` of an interface cannot be called on an object"
            );
            self.report(
                Diagnostic::error(site.name.span, message)
                    .hint(format!("write `{}.{}(…)`", method.owner, method.name)),
            );
        }
        let (receiver, qualifier) = self.receiver_for(receiver, &method.owner);
        let action = Action::Call { receiver: Some(receiver), qualifier, through_super };
        Some(self.opened(OpenCall { invocation, action, span: site.span, at: site.at }))
    }

    /// Leaves a call open only if its context can still bear on its type.
    pub(super) fn opened(&mut self, call: OpenCall<'t>) -> Open<'t> {
        let is_open = call.invocation.signature.result.has_unknowns();
        let open = Open::Call(Box::new(call));
        if is_open { open } else { Open::Closed(self.close(open)) }
    }

    pub(super) fn finish_call(&mut self, call: OpenCall<'t>) -> Expr {
        let applied = self.finish_invocation(call.invocation);
        let (kind, ty) = match call.action {
            Action::Create(creation) => self.finish_creation(creation, applied),
            Action::Call { receiver, qualifier, through_super } => {
                let (method, args, thrown) =
                    (applied.method, applied.args, applied.signature.thrown);
                let call = Call { receiver, method, qualifier, through_super, args, thrown };
                (ExprKind::Call(Box::new(call)), applied.signature.result)
            }
        };
        self.captured(self.node(kind, ty, call.span, call.at))
    }
}
