//! Picks among a library method's overloads by how they are written, since resolving a signature
//! loads every class that it names.

use super::slot::Symbol;
use super::{Declaration, Definition, Slot};
use crate::compile::symbols::{ClassKind, Method};
use crate::compile::types::Type;
use crate::syntax::tree::{self, Parameter, TypeKind};

/// Whether the written type looks like this one, going by simple names.
fn spells(written: &tree::Type, ty: &Type) -> bool {
    let name = match (&written.kind, ty) {
        (TypeKind::Array(written), Type::Array(element)) => return spells(written, element),
        (TypeKind::Primitive(a), Type::Primitive(b)) => return *a as usize == *b as usize,
        (TypeKind::Named(_), Type::Class(ty)) => &ty.class.name,
        (TypeKind::Named(_), Type::Variable(variable)) => variable.name(),
        _ => return false,
    };
    matches!(&written.kind, TypeKind::Named(path) if path.last().is_some_and(|it| it.name.name == *name))
}

impl Slot {
    fn has_params(&self, test: impl FnOnce(&[Parameter]) -> bool) -> bool {
        matches!(self.signature(), Declaration::Method(method) if test(&method.parameters))
    }
}

impl Definition {
    /// The methods of this name, perhaps without some that cannot take this many arguments.
    pub fn methods_taking(&self, name: &str, count: usize) -> Vec<Method> {
        let may_be_implicit = matches!(self.class.kind, ClassKind::Enum | ClassKind::Record);
        if may_be_implicit || !self.class.is_library || self.slots_named(name).next().is_none() {
            return self.methods_named(name).to_vec();
        }
        let slots = self.slots_named(name).map(|(_, slot)| slot);
        let fits = |params: &[Parameter]| {
            params.len() == count || params.last().is_some_and(|it| it.is_varargs)
        };
        let may_take = |slot: &&Slot| slot.symbol.get().is_some() || slot.has_params(fits);
        slots.filter(may_take).filter_map(|slot| self.method_in(slot)).collect()
    }

    /// A library method whose parameters are written like these types.
    pub fn method_spelled(&self, name: &str, types: &[&Type]) -> Option<Method> {
        let fits = |params: &[Parameter]| {
            params.len() == types.len()
                && params.iter().zip(types).all(|(it, ty)| spells(&it.ty, ty))
        };
        let (_, slot) = self.slots_named(name).find(|(_, slot)| match slot.symbol.get() {
            Some(Some(Symbol::Method(method))) => method.params.iter().eq(types.iter().copied()),
            _ => slot.has_params(fits),
        })?;
        self.method_in(slot)
    }

    /// Tests the methods that have been read before reading more.
    pub fn find_method(&self, name: &str, test: impl Fn(&Method) -> bool) -> Option<Method> {
        let slots = |is_read| {
            self.slots_named(name).filter(move |(_, it)| it.symbol.get().is_some() == is_read)
        };
        let mut declared =
            slots(true).chain(slots(false)).filter_map(|(_, slot)| self.method_in(slot));
        declared
            .find(&test)
            .or_else(|| self.methods_named(name).iter().find(|it| test(it)).cloned())
    }
}
