//! Finding fields and methods, and reading and writing fields.

use std::rc::Rc;

use super::load::is_internal;
use super::{ClassId, Method, MethodId};
use crate::machine::code::Op;
use crate::machine::value::Value;
use crate::machine::{Machine, Stop};
use crate::memory::{Ref, Slot, Type};
use crate::program::{self, Access, FieldRef, MethodRef};

impl Machine {
    /// A method that this very class declares.
    pub(in crate::machine) fn find_method(
        &mut self,
        id: ClassId,
        name: &str,
        descriptor: &str,
    ) -> Option<MethodId> {
        let class = self.class(id);
        let overloads = class.methods.get(name).map_or(&[][..], Vec::as_slice);
        if let Some(&(_, found)) = overloads.iter().find(|it| *it.0 == *descriptor) {
            return found;
        }
        let definition = match class.definition.as_ref()? {
            _ if class.library && !class.is_hidden() => {
                self.library.method(&class.name, name, descriptor)
            }
            definition => definition.method(name, descriptor).cloned(),
        };
        let found = definition.map(|definition| self.add_method(id, definition));
        self.classes[id].methods.entry(name.into()).or_default().push((descriptor.into(), found));
        found
    }

    /// A library method that the machine can't do without.
    pub(in crate::machine) fn required_method(
        &mut self,
        id: ClassId,
        name: &str,
        descriptor: &str,
    ) -> Result<MethodId, Stop> {
        self.find_method(id, name, descriptor).ok_or_else(|| self.lacks(id, name, descriptor))
    }

    /// The overloads that this very class declares.
    pub(in crate::machine) fn methods_named(&mut self, id: ClassId, name: &str) -> Vec<MethodId> {
        let class = self.class(id);
        let overloads = match &class.definition {
            Some(_) if class.library && !class.is_hidden() => {
                self.library.methods_named(&class.name, name)
            }
            Some(definition) => {
                definition.methods.iter().filter(|it| *it.name == *name).cloned().collect()
            }
            None => Vec::new(),
        };
        overloads.iter().filter_map(|it| self.find_method(id, name, &it.descriptor)).collect()
    }

    pub(in crate::machine) fn add_method(
        &mut self,
        id: ClassId,
        definition: Rc<program::Method>,
    ) -> MethodId {
        let class = self.class(id);
        let hidden = definition.is_hidden() || is_internal(&class.name);
        let is_programs = !hidden && !class.library;
        let (lowered, kinds) = Default::default();
        self.classes.methods.push(Method {
            class: id,
            definition,
            hidden,
            is_programs,
            lowered,
            kinds,
        });
        MethodId(self.classes.methods.len() as u32 - 1)
    }

    pub(in crate::machine) fn resolve_method(
        &mut self,
        from: ClassId,
        reference: &MethodRef,
    ) -> Result<MethodId, Stop> {
        let MethodRef { name, descriptor, .. } = reference;
        let class = self.resolve(from, &reference.class)?;
        self.inherited_method(class, name, descriptor)
            .ok_or_else(|| self.lacks(class, name, descriptor))
    }

    /// A method that the class declares or inherits.
    pub(in crate::machine) fn inherited_method(
        &mut self,
        class: ClassId,
        name: &str,
        descriptor: &str,
    ) -> Option<MethodId> {
        let chain: Vec<ClassId> = self.superclasses(class).collect();
        let in_class = chain.into_iter().find_map(|it| self.find_method(it, name, descriptor));
        in_class.or_else(|| self.interface_method(class, name, descriptor))
    }

    /// The method that runs when `declared` is called on an instance of `class`.
    pub(in crate::machine) fn select_method(
        &mut self,
        class: ClassId,
        declared: MethodId,
    ) -> Result<MethodId, Stop> {
        let definition = self.method(declared).definition.clone();
        if definition.access.intersects(Access::PRIVATE | Access::STATIC) {
            return Ok(declared);
        }
        let (name, descriptor) = (&*definition.name, &*definition.descriptor);
        let chain: Vec<ClassId> = self.superclasses(class).collect();
        let candidates = chain.into_iter().find_map(|it| {
            self.find_method(it, name, descriptor).filter(|&it| self.overrides(it, declared))
        });
        let selected = candidates.or_else(|| self.interface_method(class, name, descriptor));
        selected
            .filter(|&it| !self.is_abstract(it))
            .ok_or_else(|| self.lacks(class, name, descriptor))
    }

    fn is_abstract(&self, method: MethodId) -> bool {
        self.method(method).definition.access.contains(Access::ABSTRACT)
    }

    fn overrides(&self, method: MethodId, declared: MethodId) -> bool {
        let [method, declared] = [method, declared].map(|it| self.method(it));
        let package =
            |method: &Method| self.class(method.class).name.rsplit_once('/').map(|it| it.0);
        !method.definition.access.intersects(Access::PRIVATE | Access::STATIC)
            && (declared.definition.access.intersects(Access::PUBLIC | Access::PROTECTED)
                || package(method) == package(declared))
    }

    /// Of the methods that the class inherits from interfaces, one that no other overrides, and
    /// one with a body if there is a choice.
    fn interface_method(
        &mut self,
        class: ClassId,
        name: &str,
        descriptor: &str,
    ) -> Option<MethodId> {
        let mut found = Vec::new();
        for interface in self.all_interfaces(class) {
            found.extend(self.find_method(interface, name, descriptor).filter(|&it| {
                !self.method(it).definition.access.intersects(Access::PRIVATE | Access::STATIC)
            }));
        }
        let owner = |method: MethodId| self.method(method).class;
        let is_overridden =
            |it| found.iter().any(|&by| by != it && self.is_subtype(owner(by), owner(it)));
        found
            .iter()
            .copied()
            .filter(|&it| !is_overridden(it))
            .min_by_key(|&it| self.is_abstract(it))
    }

    fn all_interfaces(&mut self, class: ClassId) -> Vec<ClassId> {
        let mut types: Vec<ClassId> = self.superclasses(class).collect();
        let (classes, mut next) = (types.len(), 0);
        while let Some(&id) = types.get(next) {
            for interface in self.interfaces(id) {
                if !types.contains(&interface) {
                    types.push(interface);
                }
            }
            next += 1;
        }
        types.split_off(classes)
    }

    /// The compiler has checked the program, so only the library can lack a member.
    pub(in crate::machine) fn lacks(
        &mut self,
        class: ClassId,
        name: &str,
        descriptor: &str,
    ) -> Stop {
        let class = self.class(class).binary_name();
        self.refuse(format!("`{class}.{name}{descriptor}` is not in jmem's library"))
    }

    /// The class that declares the field, and the field's index there.
    pub(in crate::machine) fn resolve_field(
        &mut self,
        from: ClassId,
        field: &FieldRef,
    ) -> Result<(ClassId, usize), Stop> {
        let class = self.resolve(from, &field.class)?;
        let mut pending = vec![class];
        while let Some(id) = pending.pop() {
            let fields = self.class(id).definition.as_ref().map_or(&[][..], |it| &it.fields);
            let named =
                |it: &program::Field| it.name == field.name && it.descriptor == field.descriptor;
            if let Some(index) = fields.iter().position(named) {
                return Ok((id, index));
            }
            // The compiler allows no name that both an interface and a superclass could give.
            pending.extend(self.class(id).interfaces.iter().chain(&self.class(id).superclass));
        }
        let inherited = self.all_interfaces(class).into_iter().find_map(|id| {
            let fields = &self.class(id).definition.as_ref()?.fields;
            Some((id, fields.iter().position(|it| it.name == field.name)?))
        });
        inherited.ok_or_else(|| self.lacks(class, &field.name, ""))
    }

    /// Where a declared field is: in an instance or, once that exists, in the `Class` object.
    pub(in crate::machine) fn field_place(&self, id: ClassId, index: usize) -> (Slot, Type) {
        let class = self.class(id);
        let fields = class.definition.as_ref().map_or(&[][..], |it| &it.fields);
        let slot = class.places[index].unwrap_or_else(|| {
            let statics = self.memory.shape(class.mirror_shape.expect("the class has its mirror"));
            statics.own_fields()[class.places[..index].iter().filter(|it| it.is_none()).count()]
                .slot
        });
        (slot, Type::from_descriptor(&fields[index].descriptor))
    }

    /// The object is ignored for a static field.
    pub(in crate::machine) fn read_field(&self, id: ClassId, index: usize, object: Ref) -> Value {
        let class = self.class(id);
        match class.places[index].map_or(class.mirror, |_| object) {
            Ref::NULL => Value::NULL,
            holder => self.read_place(holder, self.field_place(id, index)),
        }
    }

    pub(in crate::machine) fn write_field(
        &mut self,
        id: ClassId,
        index: usize,
        object: Ref,
        value: Value,
    ) {
        // Making a `Class` object fails only at the host's limit, which ends the run anyway.
        let holder =
            if self.class(id).places[index].is_some() { Ok(object) } else { self.mirror(id) };
        if let Ok(holder) = holder {
            self.write_place(holder, self.field_place(id, index), value);
        }
    }

    #[inline]
    pub(in crate::machine) fn read_place(&self, object: Ref, (slot, ty): (Slot, Type)) -> Value {
        match ty {
            Type::Long | Type::Double => Value(self.memory.get64(object, slot)),
            _ => (self.memory.get32(object, slot) as i32).into(),
        }
    }

    #[inline]
    pub(in crate::machine) fn write_place(
        &mut self,
        object: Ref,
        (slot, ty): (Slot, Type),
        value: Value,
    ) {
        match ty {
            Type::Long | Type::Double => self.memory.put64(object, slot, value.0),
            Type::Reference => self.memory.put_ref(object, slot, value.reference()),
            _ => self.memory.put32(object, slot, value.0 as u32),
        }
    }

    /// Notes, for maps, that an entry of the class's constant pool has been resolved to this op.
    pub(in crate::machine) fn mark_resolved(&mut self, id: ClassId, entry: u16, op: Op) {
        if entry != 0 && !self.is_looking() && !self.class(id).library {
            let object = if let Op::Set { value, .. } = op { value.reference() } else { Ref::NULL };
            self.classes[id].resolved.insert(entry, object);
        }
    }
}
