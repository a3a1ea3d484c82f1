//! Symbols for the fields and methods that a class declares.

use std::rc::Rc;

use super::slot::Symbol;
use super::{Declaration, Definition, Entry, Member, Scope, Slot, SlotKind, modifiers};
use crate::compile::check;
use crate::compile::constant::Constant;
use crate::compile::symbols::{
    CONSTRUCTOR, Class, ClassKind, Field, FieldData, Flags, Implicit, Method, MethodData, Name,
};
use crate::compile::types::Type;
use crate::syntax::tree::{self, MethodKind};

impl Definition {
    pub fn field(&self, name: &str) -> Option<Field> {
        self.slots_named(name).find_map(|(_, slot)| self.field_in(slot))
    }

    pub fn fields(&self) -> Vec<Field> {
        self.slots.iter().filter_map(|slot| self.field_in(slot)).collect()
    }

    pub fn field_in(&self, slot: &Slot) -> Option<Field> {
        if !matches!(slot.kind, SlotKind::Field | SlotKind::EnumConstant) {
            return None;
        }
        match slot.symbol.get_or_init(|| self.declare_field(slot).map(Symbol::Field)) {
            Some(Symbol::Field(field)) => Some(field.clone()),
            _ => None,
        }
    }

    fn declare_field(&self, slot: &Slot) -> Option<Field> {
        let flags = modifiers::of_member(slot, &self.class);
        let ty = if slot.kind == SlotKind::EnumConstant {
            self.class.raw_type()
        } else {
            let Declaration::Field(fields, index) = slot.signature() else {
                return None;
            };
            let member = Member::new(flags.contains(Flags::STATIC), slot.span);
            self.scope.with(Entry::Member(member)).resolve(&fields.declarators[index].ty)
        };
        let has_initializer = slot.has_body || slot.kind == SlotKind::EnumConstant;
        let (name, owner) = (slot.name.clone(), self.class.clone());
        Some(Field::from(FieldData { name, owner, flags, ty, has_initializer, span: slot.span }))
    }

    pub fn constant(&self, field: &Field) -> Option<Constant> {
        if let Some(known) = self.constants.borrow().get(field) {
            return known.clone();
        }
        // A field whose value depends on itself is no constant.
        self.constants.borrow_mut().insert(field.clone(), None);
        let (_, slot) = self.slots_named(&field.name).find(|(_, slot)| slot.span == field.span)?;
        let Declaration::Field(fields, index) = slot.declaration() else {
            return None;
        };
        let scope = self.scope.with(Entry::Member(Member::new(field.is_static(), field.span)));
        let value =
            check::constant_value(scope, fields.declarators[index].value.as_ref()?, &field.ty);
        self.constants.borrow_mut().insert(field.clone(), value.clone());
        value
    }

    pub fn methods_named(&self, name: &str) -> Rc<[Method]> {
        if let Some(known) = self.overloads.borrow().get(name) {
            return known.clone();
        }
        let mut methods: Vec<_> =
            self.slots_named(name).filter_map(|(_, it)| self.method_in(it)).collect();
        methods.extend(self.implicit_method(name, &methods));
        if methods.is_empty() {
            return Rc::default();
        }
        self.overloads.borrow_mut().entry(name.into()).or_insert(methods.into()).clone()
    }

    /// Gives an anonymous class the constructor that its `new` calls.
    pub fn set_constructor(&self, constructor: Method) {
        self.overloads.borrow_mut().insert(CONSTRUCTOR.into(), Rc::new([constructor]));
    }

    pub fn methods(&self) -> Vec<Method> {
        let implicit =
            |name: &str| self.methods_named(name).iter().find(|it| it.implicit.is_some()).cloned();
        let mut methods: Vec<_> = ["values", "valueOf", CONSTRUCTOR]
            .into_iter()
            .filter(|name| *name == CONSTRUCTOR || self.class.kind == ClassKind::Enum)
            .filter_map(implicit)
            .collect();
        methods.extend(self.slots.iter().filter_map(|slot| self.method_in(slot)));
        if self.class.kind == ClassKind::Record {
            methods.extend(["toString", "hashCode", "equals"].into_iter().filter_map(implicit));
            methods
                .extend(self.class.record_components().iter().filter_map(|it| implicit(&it.name)));
        }
        methods
    }

    pub fn abstract_method_names(&self) -> Vec<Name> {
        let is_abstract = |slot: &&Slot| {
            slot.kind == SlotKind::Method
                && modifiers::of_member(slot, &self.class).contains(Flags::ABSTRACT)
        };
        self.slots.iter().filter(is_abstract).map(|slot| slot.name.clone()).collect()
    }

    pub fn method_in(&self, slot: &Slot) -> Option<Method> {
        if !matches!(slot.kind, SlotKind::Method | SlotKind::Constructor) {
            return None;
        }
        let declare = || {
            let Declaration::Method(syntax) = slot.signature() else {
                return None;
            };
            let method = self.declare_method(slot, &syntax);
            // A faulty parameter would fit every argument, and steal calls from sound overloads.
            let is_faulty = method.params.iter().chain([&method.result]).any(Type::has_errors);
            (!(is_faulty && self.class.is_library)).then_some(Symbol::Method(method))
        };
        match slot.symbol.get_or_init(declare) {
            Some(Symbol::Method(method)) => Some(method.clone()),
            _ => None,
        }
    }

    fn declare_method(&self, slot: &Slot, syntax: &tree::Method) -> Method {
        let mut flags = modifiers::of_member(slot, &self.class);
        let type_params = self.scope.type_variables(&syntax.type_parameters);
        let member = Member::new(flags.contains(Flags::STATIC), slot.span);
        let scope =
            self.scope.with(Entry::Member(member)).with(Entry::TypeParams(type_params.clone()));
        scope.bound_type_variables(&type_params, &syntax.type_parameters);
        let params = self.parameters_of(syntax);
        flags.set(Flags::VARARGS, params.last().is_some_and(|last| last.is_varargs));
        let is_script =
            self.has_script.get() && self.slots.last().is_some_and(|it| std::ptr::eq(it, slot));
        Method::from(MethodData {
            name: slot.name.clone(),
            owner: self.class.clone(),
            flags,
            type_params,
            params: params.iter().map(|param| scope.resolve(&param.ty)).collect(),
            param_names: params.iter().map(|param| param.name.name.clone()).collect(),
            result: scope.resolve(&syntax.result),
            thrown: syntax.throws.iter().filter_map(|it| scope.throwable(it)).collect(),
            implicit: is_script.then_some(Implicit::ScriptMain),
            span: slot.span,
        })
    }

    /// The parameters as written, which for a compact constructor is in the record's header.
    pub fn parameters_of<'d>(&'d self, method: &'d tree::Method) -> &'d [tree::Parameter] {
        match method.kind {
            MethodKind::CompactConstructor => &self.header.components,
            _ => &method.parameters,
        }
    }
}

impl Scope {
    /// A type that must be `Throwable` or a subtype of it.
    pub fn throwable(&self, written: &tree::Type) -> Option<Type> {
        let ty = self.resolve(written);
        let is_throwable =
            |class: &Class| class.inherits("java/lang/Throwable") || class.has_broken_ancestor();
        if self.world().is_library() || ty.erasure().class().is_some_and(is_throwable) {
            return Some(ty).filter(|ty| !ty.is_error());
        }
        if !ty.erasure().is_error() {
            self.error(
                written.span,
                format!("`{ty}` cannot be thrown, since it does not extend `Throwable`"),
                "name an exception, or make the class extend `Exception`",
            );
        }
        None
    }
}
