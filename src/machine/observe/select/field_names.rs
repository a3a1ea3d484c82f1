//! What a field is called, where its own name would puzzle a reader, and what it is for.

use super::opaque::INSIDE;
use crate::machine::classes::ClassId;
use crate::machine::observe::View;
use crate::memory::{Field, Ref, Type};
use crate::program::{self, Op};

impl View<'_> {
    pub(super) fn declaration(
        &self,
        object: Ref,
        field: &Field,
    ) -> Option<(ClassId, &program::Field)> {
        if self.classes.of_mirror(object).is_some() {
            return None;
        }
        self.superclasses(self.class_of(object)).find_map(|id| {
            let class = self.class(id);
            let index = class.places.iter().position(|&it| it == Some(field.slot))?;
            Some((id, class.definition.as_ref()?.fields.get(index)?))
        })
    }

    /// A field that a subclass hides is `Base.x`, and a captured variable has its own name.
    pub fn field_name(&self, object: Ref, field: &Field) -> String {
        if !field.is_real {
            return INSIDE.to_owned();
        }
        let Some((declarer, _)) = self.declaration(object, field) else {
            return field.name.to_string();
        };
        let fields = &self.memory.shape(self.memory.shape_of(object)).fields;
        let last = fields.iter().rfind(|other| other.name == field.name);
        if last.is_some_and(|last| last.slot != field.slot) {
            let class = self.class_name(declarer);
            return format!("{}.{}", class.rsplit('$').next().unwrap_or(&class), field.name);
        }
        let number = field.name.strip_prefix("arg$").and_then(|it| it.parse().ok());
        let captured = number.and_then(|number| self.captured_name(declarer, number));
        captured.or(field.name.strip_prefix("val$")).unwrap_or(&field.name).to_owned()
    }

    /// A lambda passes what it has captured to the first parameters of the method that is its body.
    fn captured_name(&self, lambda: ClassId, number: usize) -> Option<&str> {
        let class = self.class(lambda);
        let forward = class.definition.as_ref().filter(|_| class.is_hidden())?.methods.first()?;
        let mut calls = forward.code.as_ref()?.instructions.iter().filter_map(|it| match &it.op {
            Op::Invoke(_, called) if called.name.starts_with("lambda$") => Some(called),
            _ => None,
        });
        let Some(called) = calls.next_back() else { return Some("receiver") };
        let methods = &self.program.class(&called.class)?.methods;
        let body = methods
            .iter()
            .find(|it| it.name == called.name && it.descriptor == called.descriptor)?;
        let mut parameters: Vec<_> =
            body.code.as_ref()?.locals.iter().filter(|it| it.live.start == 0).collect();
        parameters.sort_by_key(|local| local.slot);
        Some(&parameters.get(number.checked_sub(1)?)?.name)
    }

    /// Whether it is declared to hold its object's own kind, as a node's `next` or a sum's `left` is.
    pub(super) fn is_link(&self, object: Ref, field: &Field) -> bool {
        let declared = self.declaration(object, field).filter(|_| field.ty == Type::Reference);
        let named = declared.and_then(|(_, it)| it.descriptor.strip_prefix('L')?.strip_suffix(';'));
        let Some(named) = named.filter(|&it| it != "java/lang/Object" && !field.name.contains('$'))
        else {
            return false;
        };
        self.superclasses(self.class_of(object)).map(|it| self.class(it)).any(|class| {
            let mut interfaces = class.definition.iter().flat_map(|it| &it.interfaces);
            *class.name == *named || !class.is_library() && interfaces.any(|it| **it == *named)
        })
    }
}
