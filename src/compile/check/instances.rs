//! `this`, `super` and enclosing instances, and which members they give access to.

use super::Checker;
use crate::compile::declare::Reach;
use crate::compile::symbols::{Class, Flags};
use crate::compile::typed::{Expr, ExprKind};
use crate::compile::types::Type;
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::tree::{self};

impl Checker<'_> {
    /// Whether code here may use this member of `owner` on a value of the type `site`.
    pub(super) fn is_accessible(
        &self,
        owner: &Class,
        flags: Flags,
        site: &Type,
        through_super: bool,
    ) -> bool {
        if flags.contains(Flags::PUBLIC) {
            return true;
        }
        let is_on = |class: &Class| site.as_super(class).is_some();
        let is_foreign = owner.package != self.scope.file().package && !self.world.is_library();
        self.scope.can_access(owner, flags)
            && if flags.contains(Flags::PRIVATE) {
                site.erasure().class() == Some(owner)
            } else {
                !is_foreign
                    || flags.contains(Flags::STATIC)
                    || through_super
                    || self.scope.subclasses_of(owner).any(is_on)
            }
    }

    /// A receiver as the JVM must see it to use a member of `owner`, and the class to name for that.
    pub(super) fn receiver_for(&mut self, receiver: Expr, owner: &Class) -> (Expr, Class) {
        let erased = receiver.ty.erasure();
        match erased.class().filter(|class| class.is_subclass_of(owner)) {
            Some(class) => (self.exact(receiver), qualifier(class, owner)),
            None if erased.element().is_some() => (self.exact(receiver), owner.clone()),
            None => (self.coerce(receiver, &owner.raw_type()), owner.clone()),
        }
    }

    /// The instance of a class around this place.
    pub(super) fn instance(&self, class: &Class, span: Span) -> Expr {
        let kind =
            if *class == self.class() { ExprKind::This } else { ExprKind::Outer(class.clone()) };
        self.node(kind, class.this_type(), span, span)
    }

    /// Why `what`, which needs an instance, can't have one here.
    pub(super) fn unreachable_instance(
        &self,
        reach: Reach,
        span: Span,
        what: &str,
    ) -> Option<Diagnostic> {
        if reach.is_static {
            let diagnostic = Diagnostic::error(
                span,
                format!("{what} needs an instance, and static code has none"),
            );
            let hint = if what.starts_with("the") {
                "use it on an object, or make it `static`"
            } else {
                "create an object with `new`, or remove `static`"
            };
            return Some(diagnostic.hint(hint));
        }
        reach.is_early.then(|| {
            Diagnostic::error(
                span,
                format!("{what} cannot be used before the superclass's constructor has run"),
            )
            .hint("until then, only parameters and static members are available")
        })
    }

    pub(super) fn this(&self, syntax: &tree::Expr, qualifier: Option<&tree::Path>) -> Expr {
        let wanted =
            qualifier.map_or_else(|| self.class().raw_type(), |path| self.scope.resolve_path(path));
        self.enclosing_instance(syntax, &wanted, "`this`")
    }

    fn enclosing_instance(&self, syntax: &tree::Expr, wanted: &Type, word: &str) -> Expr {
        match self.scope.classes().find(|(class, _)| wanted.class() == Some(class)) {
            Some((class, reach)) => match self.unreachable_instance(reach, syntax.span, word) {
                Some(fault) => self.fail(fault),
                None => self.instance(class, syntax.span),
            },
            None if wanted.is_error() => self.wrong(syntax.span),
            None => self.fail(
                Diagnostic::error(syntax.span, format!("this code is not inside `{wanted}`")).hint(
                    "the name before `.this` or `.super` must be that of a class around this code",
                ),
            ),
        }
    }

    pub(super) fn super_instance(
        &self,
        syntax: &tree::Expr,
        qualifier: Option<&tree::Path>,
    ) -> Expr {
        let current = self.class();
        let named =
            qualifier.map_or_else(|| current.raw_type(), |path| self.scope.resolve_path(path));
        let supertypes = current.supertypes();
        if let Some(interface) = supertypes.interfaces.iter().find(|it| it.class() == named.class())
        {
            let this = self.enclosing_instance(syntax, &current.raw_type(), "`super`");
            return if this.ty.is_error() { this } else { Expr { ty: interface.clone(), ..this } };
        }
        let this = self.enclosing_instance(syntax, &named, "`super`");
        match this.ty.class() {
            Some(class) if class.is_interface() => self.fail(
                Diagnostic::error(syntax.span, "an interface has no superclass")
                    .hint("name the interface, as in `Other.super.name()`"),
            ),
            Some(class) if class.has_broken_ancestor() => self.wrong(syntax.span),
            Some(class) => {
                Expr { ty: class.supertypes().superclass.clone().unwrap_or(Type::Error), ..this }
            }
            None => this,
        }
    }
}

/// The class that an instruction names for a member of `owner` that is used on a `site`.
pub fn qualifier(site: &Class, owner: &Class) -> Class {
    if owner.is("java/lang/Object") && !site.is_interface() { owner.clone() } else { site.clone() }
}
