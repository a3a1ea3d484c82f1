//! `new`, with anonymous classes and enum constants, and local classes.

use std::rc::Rc;

use super::calls::{Action, CallSite, OpenCall};
use super::open::Open;
use super::overloads::{Applied, Callee};
use super::{Checker, bodies, check_declarations};
use crate::compile::declare::{Definition, Entry, Placement, Qualifier, Scope};
use crate::compile::symbols::{
    CONSTRUCTOR, Class, ClassKind, Field, Flags, Method, MethodData, Name, Nesting, Supertypes,
};
use crate::compile::typed::{ClassBody, Expr, ExprKind, New};
use crate::compile::types::Type;
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::tree::{self, Ident, TypeKind};

/// What a `new` needs besides its constructor's arguments.
#[derive(Default)]
pub struct Creation<'t> {
    /// The enclosing instance of the class that is named.
    pub outer: Option<Expr>,
    pub is_outer_written: bool,
    pub is_diamond: bool,
    pub body: Option<(&'t tree::ClassBody, Scope)>,
    pub enum_constant: Option<(Name, u32)>,
}

impl<'t> Checker<'t> {
    pub(super) fn creation(&mut self, syntax: &'t tree::Expr, new: &'t tree::New) -> Open<'t> {
        let outer = new.outer.as_ref().map(|outer| self.value(outer));
        let (ty, is_diamond) = self.created_type(&new.ty, outer.as_ref());
        let site = CallSite {
            args: self.arguments(&new.arguments),
            type_args: self.type_arguments(&new.type_arguments),
            name: Ident {
                name: CONSTRUCTOR.into(),
                span: self.blame(syntax.focus.to(new.ty.span), syntax.focus),
            },
            span: syntax.span,
            at: syntax.focus,
        };
        let body = new.body.as_ref().map(|body| (body, self.scope.clone()));
        let creation = Creation {
            is_outer_written: outer.is_some(),
            outer,
            is_diamond,
            body,
            enum_constant: None,
        };
        self.create(&ty, creation, site).unwrap_or_else(|| Open::Closed(self.wrong(syntax.span)))
    }

    /// The type after `new`, which for a diamond has its own parameters as arguments.
    fn created_type(&mut self, written: &tree::Type, outer: Option<&Expr>) -> (Type, bool) {
        let TypeKind::Named(segments) = &written.kind else {
            return (self.scope.resolve(written), false);
        };
        let last = &segments[segments.len() - 1];
        let outer_type = outer.map(|outer| &outer.ty);
        let ty = match outer_type {
            None => self.scope.resolve(written),
            Some(outer) => {
                match self.scope.select_type(Qualifier::Type(outer.erasure()), &last.name) {
                    Qualifier::Type(raw) => self.scope.apply_arguments(raw, Some(outer), last),
                    Qualifier::Package(_) => Type::Error,
                }
            }
        };
        let Some(class) = ty.class().filter(|_| last.arguments.as_ref().is_some_and(Vec::is_empty))
        else {
            return (ty, false);
        };
        if class.own_type_params().is_empty() {
            let message = format!("`{class}` is not generic, so it takes no `<>`");
            self.report(Diagnostic::error(written.span, message).hint("remove the `<>`"));
            return (ty, false);
        }
        (self.diamond_type(class, outer_type), true)
    }

    pub(super) fn diamond_type(&self, class: &Class, outer: Option<&Type>) -> Type {
        let mut args = self.scope.outer_arguments(class, outer);
        args.extend(class.type_params()[args.len()..].iter().cloned().map(Type::Variable));
        Type::parameterized(class.clone(), args)
    }

    pub(super) fn constructors_of(
        &self,
        ty: &Type,
        is_diamond: bool,
        site: &CallSite<'t>,
    ) -> Option<Callee> {
        let class = ty.class()?;
        let owner = if class.is_interface() { &self.world.object() } else { ty };
        let inferred = if is_diamond { class.own_type_params().len() } else { 0 };
        let candidates = self.candidates(owner, CONSTRUCTOR, &site.args);
        (!candidates.is_empty()).then(|| Callee { inferred, ..site.callee(candidates, ty) })
    }

    pub(super) fn create(
        &mut self,
        ty: &Type,
        mut creation: Creation<'t>,
        site: CallSite<'t>,
    ) -> Option<Open<'t>> {
        if let Some(fault) = uncreatable(ty, &creation, site.name.span) {
            self.report(fault);
            return None;
        }
        let class = ty.class()?;
        creation.outer = self.outer_instance(class, creation.outer.take(), site.name.span);
        let callee = Callee {
            through_super: creation.body.is_some(),
            ..self.constructors_of(ty, creation.is_diamond, &site)?
        };
        let invocation = self.invoke(&callee, site.args)?;
        Some(self.opened(OpenCall {
            invocation,
            action: Action::Create(creation),
            span: site.span,
            at: site.at,
        }))
    }

    /// The enclosing instance that a new instance of the class gets, if it has one.
    pub(super) fn outer_instance(
        &mut self,
        class: &Class,
        written: Option<Expr>,
        span: Span,
    ) -> Option<Expr> {
        let Some(owner) = class.outer.as_ref().filter(|_| class.has_outer_instance) else {
            if written.is_some() {
                self.error(
                    span,
                    format!("`{class}` is static, so it takes no enclosing instance"),
                    "remove the object before the dot",
                );
            } else if self.is_shut_out_of(class) {
                self.error(
                    span,
                    format!("the local class `{class}` cannot be created in this static code"),
                    "it may use the variables around it; declare it outside the method",
                );
            }
            return None;
        };
        if let Some(outer) = written {
            if !outer.ty.is_error() && outer.ty.as_super(owner).is_none() {
                self.error(
                    outer.span,
                    format!("expected `{owner}`, found `{}`", outer.ty),
                    format!("`{class}` is an inner class of `{owner}`"),
                );
            }
            return Some(self.exact(outer));
        }
        let encloses = |it: &Class| match class.nesting {
            Nesting::Member => it.is_subclass_of(owner) && it.inherits_member(owner, class.flags),
            _ => it == owner,
        };
        let mut around = self.scope.classes().filter(|(it, reach)| encloses(it) && !reach.is_early);
        Some(match around.next().filter(|(_, reach)| !reach.is_static) {
            Some((around, _)) => self.instance(around, span),
            None => self.fail(
                Diagnostic::error(span, format!("`{class}` is an inner class, so it needs an instance of `{owner}`, and none is at hand"))
                    .related(class.span, "declared here, without `static`")
                    .hint(format!("make `{0}` static, or write `outer.new {0}(…)`", class.name)),
            ),
        })
    }

    /// Whether a static member lies between this place and the declaration of a local class.
    fn is_shut_out_of(&self, class: &Class) -> bool {
        let is_declaration = |entry: &Entry| matches!(entry, Entry::LocalClass(it) if it == class);
        let mut between = self.scope.frames().take_while(|(entry, _)| !is_declaration(entry));
        class.nesting == Nesting::Local
            && !class.flags.contains(Flags::STATIC)
            && between.any(|(entry, _)| matches!(entry, Entry::Member(it) if it.is_static))
    }

    pub(super) fn finish_creation(
        &mut self,
        creation: Creation<'t>,
        applied: Applied,
    ) -> (ExprKind, Type) {
        let Applied { method, signature, mut args } = applied;
        let Creation { mut outer, enum_constant, .. } = creation;
        let (mut ty, thrown) = (signature.result, signature.thrown);
        let mut new = New {
            constructor: method,
            outer: None,
            args: Vec::new(),
            thrown,
            anonymous: None,
            enum_constant,
        };
        if let Some((body, scope)) = creation.body.filter(|_| !ty.is_error()) {
            let written = outer.take_if(|_| creation.is_outer_written);
            let params = written.iter().map(|it| it.ty.clone()).chain(signature.params).collect();
            args.splice(0..0, written);
            let class = self.in_scope(scope, |checker| {
                let class = checker.anonymous_class(body, &ty, new.enum_constant.is_some());
                new.anonymous = Some(anonymous_body(&class, &new, params, outer.take()));
                outer = class
                    .has_outer_instance
                    .then(|| checker.instance(&checker.class(), body.span.first()));
                class
            });
            new.constructor = class.methods_named(CONSTRUCTOR)[0].clone();
            ty = class.raw_type();
        }
        (ExprKind::New(Box::new(New { outer, args, ..new })), ty)
    }

    fn anonymous_class(
        &mut self,
        body: &tree::ClassBody,
        base: &Type,
        is_enum_constant: bool,
    ) -> Class {
        let mut syntax = tree::Class::implied("", body.members.clone(), body.span);
        syntax.modifiers.flags.set(tree::Flags::FINAL, is_enum_constant);
        let class = Definition::parsed(
            Rc::new(syntax),
            &self.scope,
            self.placement("", Nesting::Anonymous),
        );
        let base = base.clone();
        class.definition().set_supertypes(match base.class() {
            Some(it) if it.is_interface() => {
                Supertypes { superclass: Some(self.world.object()), interfaces: vec![base] }
            }
            _ => Supertypes { superclass: Some(base), interfaces: Vec::new() },
        });
        class
    }

    pub(super) fn local_class(&mut self, syntax: &Rc<tree::Class>) -> ClassBody {
        let name = &syntax.name;
        let mut same_body =
            self.scope.frames().take_while(|(entry, _)| !matches!(entry, Entry::Class(_)));
        if let Some((Entry::LocalClass(first), _)) =
            same_body.find(|(it, _)| matches!(it, Entry::LocalClass(it) if it.name == name.name))
        {
            let message = format!("the class `{}` is declared twice", name.name);
            self.report(
                Diagnostic::error(name.span, message)
                    .hint("give one of them another name")
                    .related(first.span, "first declared here"),
            );
        }
        drop(same_body);
        let class = Definition::parsed(
            syntax.clone(),
            &self.scope,
            self.placement(&name.name, Nesting::Local),
        );
        self.scope = self.scope.with(Entry::LocalClass(class.clone()));
        check_declarations(&class);
        bodies::class_body(&class)
    }

    fn placement(&self, name: &str, nesting: Nesting) -> Placement {
        let has_instance = self
            .scope
            .classes()
            .next()
            .is_some_and(|(_, reach)| !reach.is_static && !reach.is_early);
        // Looking must not renumber the program's own classes, and javac never writes a leading 0.
        let series = if self.scope.is_in_probe() { "0" } else { "" };
        let number = self.class_number(&format!("{series}{name}"));
        let internal_name = format!("{}${series}{number}{name}", self.class().internal_name).into();
        Placement { nesting, internal_name, has_instance }
    }

    /// Counts as javac does. The library's members are checked in any order, so each of them has a
    /// sequence of its own.
    fn class_number(&self, name: &str) -> u32 {
        let (outer, is_real) = (self.class(), self.world.speculations.get() == 0);
        if let Some(member) = self.scope.members().next().filter(|_| outer.is_library) {
            let stride = if is_real { outer.definition().slots.len() as u32 } else { 0 };
            return member.next_class_number.replace(member.next_class_number.get() + stride);
        }
        let mut counts = self.world.local_classes.borrow_mut();
        let count = counts.entry((outer, name.into())).or_default();
        *count += u32::from(is_real);
        *count
    }

    pub(super) fn enum_constant(
        &mut self,
        syntax: &'t tree::EnumConstant,
        field: &Field,
        ordinal: u32,
    ) -> Expr {
        let site = CallSite {
            args: self.arguments(&syntax.arguments),
            type_args: Vec::new(),
            name: syntax.name.clone(),
            span: syntax.span,
            at: syntax.name.span,
        };
        let body = syntax.body.as_ref().map(|body| (body, self.scope.clone()));
        let creation = Creation {
            body,
            enum_constant: Some((field.name.clone(), ordinal)),
            ..Creation::default()
        };
        match self.create(&field.ty, creation, site) {
            Some(open) => self.close(open),
            None => self.wrong(syntax.span),
        }
    }
}

/// Checks an anonymous class, whose constructor passes its parameters on to the one in `new`.
fn anonymous_body(
    class: &Class,
    new: &New,
    params: Vec<Type>,
    implied_outer: Option<Expr>,
) -> ClassBody {
    let definition = class.definition();
    let param_names = (0..params.len()).map(|index| format!("x{index}").into()).collect();
    let constructor = Method::from(MethodData {
        params,
        param_names,
        thrown: new.thrown.clone(),
        ..definition.constructor()
    });
    definition.set_constructor(constructor.clone());
    check_declarations(class);
    let mut body = bodies::class_body(class);
    let outer =
        implied_outer.zip(class.outer.clone()).map(|(instance, around)| match instance.kind {
            ExprKind::This => Expr { kind: ExprKind::Outer(around), ..instance },
            _ => instance,
        });
    body.methods
        .insert(0, super::constructors::forwarding_body(constructor, &new.constructor, outer));
    body
}

fn uncreatable(ty: &Type, creation: &Creation, span: Span) -> Option<Diagnostic> {
    let fault = |message: String| Diagnostic::error(span, message);
    let class = match ty {
        Type::Error => return None,
        Type::Class(ty) => &ty.class,
        _ => {
            return Some(
                fault(format!("`{ty}` is not a class, so `new` cannot create one"))
                    .hint("pass in a `Supplier` that creates it"),
            );
        }
    };
    let (has_body, is_abstract) = (creation.body.is_some(), class.flags.contains(Flags::ABSTRACT));
    Some(match class.kind {
        ClassKind::Enum if creation.enum_constant.is_none() => {
            fault(format!("`{class}` is an enum, so its constants are its only instances"))
                .hint("name one of the constants")
        }
        ClassKind::Enum if is_abstract && !has_body => fault(format!(
            "`{class}` has an abstract method, so each constant needs a body that implements it"
        ))
        .hint("write the method in braces after the constant"),
        _ if ty
            .args()
            .iter()
            .rev()
            .take(class.own_type_params().len())
            .any(|it| matches!(it, Type::Wildcard(_))) =>
        {
            fault("a wildcard cannot be the type argument of a new object".into())
                .hint("name a type, or write `<>`")
        }
        _ if is_abstract && !has_body => {
            let what = if class.is_interface() { "an interface" } else { "abstract" };
            fault(format!("`{class}` is {what}, so it has no instances of its own")).hint(format!(
                "create an instance of a class that {} it",
                if class.is_interface() { "implements" } else { "extends" }
            ))
        }
        _ => return None,
    })
}
