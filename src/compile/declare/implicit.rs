//! The methods that a class has without declaring them.

use super::{Definition, modifiers};
use crate::compile::symbols::{CONSTRUCTOR, ClassKind, Flags, Implicit, Method, MethodData};
use crate::compile::types::Type;

impl Definition {
    /// The implicit method of this name, given the ones that are declared.
    pub(super) fn implicit_method(&self, name: &str, declared: &[Method]) -> Option<Method> {
        let method = match self.class.kind {
            ClassKind::Record => self.record_method(name)?,
            ClassKind::Class | ClassKind::Enum if name == CONSTRUCTOR => {
                self.slots_named(name).next().is_none().then(|| self.constructor())?
            }
            ClassKind::Enum => self.enum_method(name)?,
            _ => return None,
        };
        let has_same_params = |other: &Method| {
            other.params.iter().map(Type::erasure).eq(method.params.iter().map(Type::erasure))
        };
        (self.class.kind == ClassKind::Enum || !declared.iter().any(has_same_params))
            .then(|| method.into())
    }

    fn method(&self, name: &str, implicit: Implicit, flags: Flags, result: Type) -> MethodData {
        MethodData {
            name: name.into(),
            owner: self.class.clone(),
            flags,
            type_params: Vec::new(),
            params: Vec::new(),
            param_names: Vec::new(),
            result,
            thrown: Vec::new(),
            implicit: Some(implicit),
            span: self.class.span,
        }
    }

    /// A constructor without parameters, as accessible as its class.
    pub fn constructor(&self) -> MethodData {
        let is_enum = self.class.kind == ClassKind::Enum;
        let access = if is_enum { Flags::PRIVATE } else { self.class.flags & modifiers::ACCESS };
        self.method(CONSTRUCTOR, Implicit::Constructor, access, Type::Void)
    }

    fn enum_method(&self, name: &str) -> Option<MethodData> {
        let (flags, constant) = (Flags::PUBLIC | Flags::STATIC, self.class.raw_type());
        match name {
            "values" => {
                Some(self.method(name, Implicit::EnumValues, flags, Type::array_of(constant)))
            }
            "valueOf" => Some(MethodData {
                params: vec![self.scope.world().string()],
                param_names: vec!["name".into()],
                ..self.method(name, Implicit::EnumValueOf, flags, constant)
            }),
            _ => None,
        }
    }

    fn record_method(&self, name: &str) -> Option<MethodData> {
        let (world, flags) = (self.scope.world(), Flags::PUBLIC | Flags::FINAL);
        Some(match name {
            CONSTRUCTOR => self.canonical_constructor(),
            "toString" => self.method(name, Implicit::RecordToString, flags, world.string()),
            "hashCode" => self.method(name, Implicit::RecordHashCode, flags, Type::INT),
            "equals" => MethodData {
                params: vec![world.object()],
                param_names: vec!["o".into()],
                ..self.method(name, Implicit::RecordEquals, flags, Type::BOOLEAN)
            },
            _ => {
                let component = self.field(name).filter(|field| !field.is_static())?;
                self.method(name, Implicit::RecordAccessor, Flags::PUBLIC, component.ty.clone())
            }
        })
    }

    fn canonical_constructor(&self) -> MethodData {
        let components = self.class.record_components();
        let mut constructor = self.constructor();
        constructor.params = components.iter().map(|field| field.ty.clone()).collect();
        constructor.param_names = components.iter().map(|field| field.name.clone()).collect();
        let last = self.header.components.last();
        constructor.flags.set(Flags::VARARGS, last.is_some_and(|it| it.is_varargs));
        constructor
    }
}
