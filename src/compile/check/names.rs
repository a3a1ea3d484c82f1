//! What a simple or dotted name means: a variable, a field, a type or a package.

use super::expressions::array_element;
use super::{Checker, Returns};
use crate::compile::constant::Constant;
use crate::compile::declare::{Entry, Qualifier, Reach, missing};
use crate::compile::symbols::{Class, ClassKind, Field, Local};
use crate::compile::typed::{Expr, ExprKind, FieldAccess};
use crate::compile::types::{Primitive, Type};
use crate::diagnostic::{Diagnostic, Span};
use crate::settings::ParamValue;
use crate::syntax::tree::{self, ExprKind as Syntax, Ident};

/// What stands before a dot.
pub enum Meaning {
    Value(Expr),
    /// `super`: the instance, with the supertype as its type.
    Super(Expr),
    Name(Qualifier),
}

/// What is done with a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Read,
    Write,
    Update,
}

impl<'t> Checker<'t> {
    pub(super) fn meaning(&mut self, syntax: &'t tree::Expr) -> Meaning {
        self.meaning_for(syntax, Use::Read)
    }

    /// The same for a receiver, which a directive may want to show.
    pub(super) fn receiver(&mut self, syntax: &'t tree::Expr) -> Meaning {
        match (self.sides.iter().position(|side| *side == syntax.span), &syntax.kind) {
            (Some(index), Syntax::Name(_) | Syntax::Field { .. }) => match self.meaning(syntax) {
                Meaning::Value(value) => Meaning::Value(self.shown_as_side(index, value)),
                other => other,
            },
            _ => self.meaning(syntax),
        }
    }

    fn meaning_for(&mut self, syntax: &'t tree::Expr, usage: Use) -> Meaning {
        let (found, qualifier, name) = match &syntax.kind {
            Syntax::Name(name) => {
                (self.simple_variable(name, usage), Qualifier::Package(Vec::new()), name)
            }
            Syntax::Field { target, name } => match self.field_target(target, name, usage) {
                Meaning::Value(value) => {
                    return Meaning::Value(self.instance_field(syntax, value, name, false, usage));
                }
                Meaning::Super(this) => {
                    return Meaning::Value(self.instance_field(syntax, this, name, true, usage));
                }
                Meaning::Name(Qualifier::Type(ty)) => {
                    (self.static_field(syntax, &ty, name, usage), Qualifier::Type(ty), name)
                }
                Meaning::Name(package) => (None, package, name),
            },
            Syntax::Super(qualifier) => {
                return Meaning::Super(self.super_instance(syntax, qualifier.as_ref()));
            }
            _ => return Meaning::Value(self.value(syntax)),
        };
        found.map_or_else(|| Meaning::Name(self.scope.select_type(qualifier, name)), Meaning::Value)
    }

    fn field_target(&mut self, target: &'t tree::Expr, name: &Ident, usage: Use) -> Meaning {
        let is_early = self.scope.classes().next().is_some_and(|(_, reach)| reach.is_early);
        if is_early
            && matches!(target.kind, Syntax::This(None))
            && self.class().field(&name.name).is_some_and(|it| self.may_come_early(&it, usage))
        {
            return Meaning::Value(self.instance(&self.class(), target.span));
        }
        self.meaning(target)
    }

    /// Before its `super(…)`, a constructor may assign a field that its class declares without a
    /// value. A lambda there may not, and only a lambda there can `return`.
    fn may_come_early(&self, field: &Field, usage: Use) -> bool {
        usage == Use::Write
            && field.owner == self.class()
            && !field.has_initializer
            && matches!(self.body.returns, Returns::Never)
    }

    pub(super) fn value_of(&mut self, meaning: Meaning, syntax: &tree::Expr) -> Expr {
        match meaning {
            Meaning::Value(value) | Meaning::Super(value) => return value,
            Meaning::Name(Qualifier::Type(Type::Error)) => {}
            Meaning::Name(Qualifier::Type(ty)) => self.report(
                Diagnostic::error(
                    syntax.span,
                    format!("`{ty}` is a type, where a value is needed"),
                )
                .hint(format!(
                    "write `new {ty}(…)` for an instance, or `{ty}.class` for its `Class` object"
                )),
            ),
            Meaning::Name(Qualifier::Package(path)) => self.unknown_name(&path, path.len() > 1),
        }
        self.wrong(syntax.span)
    }

    /// The target of an assignment, which `only_writes` unless it is compound.
    pub(super) fn variable(&mut self, syntax: &'t tree::Expr, only_writes: bool) -> Expr {
        let syntax = syntax.unparenthesized();
        let target = match &syntax.kind {
            Syntax::Index { array, index } => self.index(syntax, array, index),
            Syntax::Name(_) | Syntax::Field { .. } => {
                let meaning =
                    self.meaning_for(syntax, if only_writes { Use::Write } else { Use::Update });
                self.value_of(meaning, syntax)
            }
            _ => Expr { kind: ExprKind::Null, ..self.expr(syntax) },
        };
        let message = match target.kind {
            ExprKind::Local(_) | ExprKind::Field(_) | ExprKind::Index { .. } => return target,
            _ if target.ty.is_error() => return target,
            ExprKind::ArrayLength(_) => "an array's `length` is fixed when the array is created",
            _ => "only a variable, a field or an array element can be assigned",
        };
        self.fail(
            Diagnostic::error(self.blame_syntax(syntax), message)
                .hint("store the value in a variable, or compare with `==`"),
        )
    }

    fn simple_variable(&mut self, name: &Ident, usage: Use) -> Option<Expr> {
        let scope = self.scope.clone();
        for (locals, entry, reach) in scope.levels() {
            if let Some(local) = locals.get(&name.name) {
                return Some(self.local(local, name, reach, usage));
            }
            if let Entry::Class(class) = entry {
                let mut fields = self.world.fields_of(&class.raw_type(), &name.name);
                fields.retain(|field| class.inherits_member(&field.owner, field.flags));
                if let Some(field) = self.only_field(fields, name) {
                    return Some(self.simple_field(class, field, name, reach, usage));
                }
            }
        }
        let imported = self.static_imports(&name.name, |checker, class| {
            let fields = checker.world.fields_of(&class.raw_type(), &name.name).into_iter();
            fields
                .filter(|it| it.is_static() && checker.scope.can_access(&it.owner, it.flags))
                .collect()
        });
        match self.only_field(imported, name) {
            Some(field) => {
                Some(self.static_access(field.owner.clone(), field, name.span, name.span, usage))
            }
            None => self.param(name).or_else(|| self.probe_variable(name)),
        }
    }

    /// The members of this name from static imports; those imported by name hide the others.
    pub(super) fn static_imports<T: PartialEq>(
        &self,
        name: &str,
        members: impl Fn(&Self, &Class) -> Vec<T>,
    ) -> Vec<T> {
        let mut found = Vec::new();
        for classes in self.scope.file().static_imports(name) {
            if found.is_empty() {
                found.extend(classes.iter().flat_map(|class| members(self, class)));
            }
        }
        found.dedup();
        found
    }

    fn param(&self, name: &Ident) -> Option<Expr> {
        let (_, value) = self.world.params.iter().find(|(param, _)| **param == *name.name)?;
        let (value, ty) = match value {
            ParamValue::Int(value) => (Constant::Int(*value), Type::INT),
            ParamValue::Long(value) => (Constant::Long(*value), Type::Primitive(Primitive::Long)),
            ParamValue::Double(value) => {
                (Constant::Double(*value), Type::Primitive(Primitive::Double))
            }
            ParamValue::Boolean(value) => (Constant::Boolean(*value), Type::BOOLEAN),
            ParamValue::String(value) => (Constant::string(value), self.world.string()),
        };
        Some(self.node(ExprKind::Constant(value), ty, name.span, name.span))
    }

    fn local(&self, local: &Local, name: &Ident, reach: Reach, usage: Use) -> Expr {
        let kind = match &local.constant {
            Some(value) if usage == Use::Read => ExprKind::Constant(value.clone()),
            _ if reach.is_static => {
                let message =
                    format!("the local variable `{}` is out of reach of static code", name.name);
                let hint =
                    "a local record, enum or interface captures nothing; pass the value to it";
                return self.fail(Diagnostic::error(name.span, message).hint(hint));
            }
            _ if local.ty.is_void() => {
                let message = format!(
                    "`{}` is used in the initialiser that its type is taken from",
                    name.name
                );
                return self.fail(
                    Diagnostic::error(name.span, message).hint("write its type in place of `var`"),
                );
            }
            _ => ExprKind::Local(local.clone()),
        };
        self.used(self.node(kind, local.ty.clone(), name.span, name.span), usage)
    }

    fn used(&self, variable: Expr, usage: Use) -> Expr {
        if usage == Use::Read { self.captured(variable) } else { variable }
    }

    fn only_field(&self, fields: Vec<Field>, name: &Ident) -> Option<Field> {
        let mut visible =
            fields.iter().filter(|field| self.scope.can_access(&field.owner, field.flags));
        let first = visible.next();
        if let (Some(first), Some(second)) = (first, visible.next()) {
            let (a, b) = (&first.owner, &second.owner);
            let message = format!("`{}` could mean the field of `{a}` or that of `{b}`", name.name);
            self.report(
                Diagnostic::error(name.span, message)
                    .hint(format!("say which, as in `{a}.{}`", name.name)),
            );
        }
        first.or(fields.first()).cloned()
    }

    fn simple_field(
        &mut self,
        class: &Class,
        field: Field,
        name: &Ident,
        mut reach: Reach,
        usage: Use,
    ) -> Expr {
        if usage != Use::Write && !reach.crosses_class {
            self.check_initialization_order(&field, name);
        }
        if field.is_static() {
            let current = self.class();
            let qualifier =
                if current.is_subclass_of(&field.owner) { current } else { field.owner.clone() };
            return self.static_access(qualifier, field, name.span, name.span, usage);
        }
        reach.is_early &= !self.may_come_early(&field, usage);
        if let Some(fault) =
            self.unreachable_instance(reach, name.span, &format!("the field `{}`", name.name))
        {
            return self.fail(fault.related(field.span, "declared here, without `static`"));
        }
        let ty = class.this_type().field_type(&field);
        let kind = match field.constant().filter(|_| usage == Use::Read) {
            Some(value) => ExprKind::Constant(value),
            None => {
                let receiver = Some(Box::new(self.instance(class, name.span)));
                ExprKind::Field(FieldAccess {
                    receiver,
                    field,
                    qualifier: class.clone(),
                    through_super: false,
                })
            }
        };
        self.used(self.node(kind, ty, name.span, name.span), usage)
    }

    /// An initialiser may not read, by simple name, a field that is initialised after it.
    fn check_initialization_order(&self, field: &Field, name: &Ident) {
        let Some(member) = self.scope.members().next().filter(|_| field.owner == self.class())
        else {
            return;
        };
        let is_construction =
            member.method.as_ref().map_or(!member.is_static, |it| it.is_constructor());
        if member.method.is_none()
            && member.is_static == field.is_static()
            && field.span >= member.span
        {
            let message = format!("`{}` is read before it is initialised", name.name);
            let diagnostic = Diagnostic::error(name.span, message)
                .hint("fields are initialised in the order in which they are written");
            self.report(diagnostic.related(field.span, "declared here"));
        } else if is_construction
            && field.is_static()
            && field.owner.kind == ClassKind::Enum
            && field.constant().is_none()
        {
            let message =
                format!("an enum's constructor cannot use its static field `{}`", name.name);
            self.report(
                Diagnostic::error(name.span, message)
                    .hint("the constants are created before any other static field is set"),
            );
        }
    }

    pub(super) fn static_read(&self, field: Field, span: Span) -> Expr {
        self.static_access(field.owner.clone(), field, span, span, Use::Read)
    }

    fn static_access(
        &self,
        qualifier: Class,
        field: Field,
        span: Span,
        at: Span,
        usage: Use,
    ) -> Expr {
        let ty = field.ty.clone();
        let kind = match field.constant().filter(|_| usage == Use::Read) {
            Some(value) => ExprKind::Constant(value),
            None => ExprKind::Field(FieldAccess {
                receiver: None,
                field,
                qualifier,
                through_super: false,
            }),
        };
        self.used(self.node(kind, ty, span, at), usage)
    }

    /// `Type.name`, unless that is a member class.
    fn static_field(
        &mut self,
        syntax: &tree::Expr,
        ty: &Type,
        name: &Ident,
        usage: Use,
    ) -> Option<Expr> {
        let Some(field) = self.only_field(self.world.fields_of(ty, &name.name), name) else {
            if ty.class().is_some_and(|class| class.find_member_class(&name.name).is_some()) {
                return None;
            }
            return Some(self.unknown_field(ty, name));
        };
        self.check_field_access(&field, ty, name, false);
        let Some(class) = ty.erasure().class().cloned().filter(|_| field.is_static()) else {
            let message = format!(
                "the field `{}` belongs to each instance of `{ty}`, not to the class",
                name.name
            );
            let diagnostic = Diagnostic::error(name.span, message)
                .related(field.span, "declared here, without `static`");
            return Some(self.fail(diagnostic.hint("read it from an object, or make it `static`")));
        };
        Some(self.static_access(class, field, syntax.span, syntax.focus, usage))
    }

    fn instance_field(
        &mut self,
        syntax: &tree::Expr,
        value: Expr,
        name: &Ident,
        through_super: bool,
        usage: Use,
    ) -> Expr {
        if &*name.name == "length" && array_element(&value.ty).is_some() {
            let array = Box::new(self.exact(value));
            return self.node_for(syntax, ExprKind::ArrayLength(array), Type::INT);
        }
        let Some(field) = self.only_field(self.world.fields_of(&value.ty, &name.name), name) else {
            return self.unknown_field(&value.ty, name);
        };
        self.check_field_access(&field, &value.ty, name, through_super);
        let ty = value.ty.field_type(&field);
        let (receiver, qualifier) = self.receiver_for(value, &field.owner);
        let access =
            FieldAccess { receiver: Some(Box::new(receiver)), field, qualifier, through_super };
        self.used(self.node_for(syntax, ExprKind::Field(access), ty), usage)
    }

    fn check_field_access(&self, field: &Field, site: &Type, name: &Ident, through_super: bool) {
        if self.is_accessible(&field.owner, field.flags, site, through_super) {
            return;
        }
        let message = format!(
            "the field `{}` is {}",
            name.name,
            missing::visibility(field.flags, &field.owner)
        );
        let diagnostic = Diagnostic::error(name.span, message)
            .hint(format!("use it through a method of `{}`", field.owner))
            .related(field.span, "declared here");
        let capitalized: String = name
            .name
            .chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(name.name.chars().skip(1))
            .collect();
        let getters =
            [name.name.to_string(), format!("get{capitalized}"), format!("is{capitalized}")];
        self.report(
            match getters.iter().find(|getter| !self.world.methods_of(site, getter).is_empty()) {
                Some(getter) => diagnostic.hint(format!("did you mean `{getter}()`?")),
                None => diagnostic,
            },
        );
    }
}
