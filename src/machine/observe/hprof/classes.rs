//! The classes of a dump, with their statics. A name in angle brackets is no field of the class:
//! it is padding, or a reference that the JVM keeps elsewhere.

use std::iter::repeat_n;

use super::Dumper;
use super::format::{self, Id, Root};
use super::stand_ins::{self, LOADER};
use crate::machine::classes::ClassId;
use crate::memory::{Field, LoaderId, Ref, Type};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    Loaded(ClassId),
    /// One that the simulated JVM hasn't loaded, or that only dumps have.
    Named(&'static str),
}

/// Of the fields that the JDK doesn't have, only the references are needed.
pub(super) fn dumped(fields: &[Field]) -> impl Iterator<Item = &Field> {
    fields.iter().filter(|field| field.is_real || field.ty == Type::Reference)
}

impl Dumper<'_> {
    pub(super) fn include_loaded_classes(&mut self) {
        let view = self.view;
        for (id, class) in view.classes.loaded().filter(|(_, class)| !class.is_primitive()) {
            if self.is_garbage(class.loader_object) {
                continue;
            }
            self.class_id(Key::Loaded(id));
            self.by_loader.entry(class.loader_object).or_default().push(id);
        }
        for name in stand_ins::expected() {
            self.class_named(name);
        }
    }

    /// A class is known by its `Class` object. Asking for it puts it into the dump.
    pub(super) fn class_id(&mut self, key: Key) -> Id {
        if let Some(&id) = self.classes.get(&key) {
            return id;
        }
        let id = match key {
            Key::Loaded(class) if !self.view.class(class).mirror.is_null() => {
                self.id(self.view.class(class).mirror)
            }
            _ => self.spare_id(0),
        };
        self.classes.insert(key, id);
        id
    }

    pub(super) fn class_named(&mut self, name: &'static str) -> Id {
        self.class_id(self.view.classes.boot(name).map_or(Key::Named(name), Key::Loaded))
    }

    pub(super) fn class_serial(&mut self, class: ClassId) -> u32 {
        self.class_id(Key::Loaded(class));
        self.classes.get_index_of(&Key::Loaded(class)).map_or(0, |index| index as u32 + 1)
    }

    /// Whether the class gets a last field that leads from a loader to its classes.
    pub(super) fn lists_classes(&self, class: ClassId) -> bool {
        &*self.view.class(class).name == LOADER
    }

    pub(super) fn write_classes_of(&mut self, loader: Ref) -> Id {
        let view = self.view;
        let defined = self.by_loader.remove(&loader).unwrap_or_default();
        let borrowed = view.memory.loader_id(loader).and_then(|it| view.classes.borrowed.get(&it));
        let mut ids: Vec<Id> = borrowed.into_iter().flatten().map(|&it| self.id(it)).collect();
        ids.extend(defined.into_iter().map(|class| self.class_id(Key::Loaded(class))));
        self.write_list(&ids)
    }

    pub(super) fn write_class(&mut self, index: usize) {
        let Some((&key, &id)) = self.classes.get_index(index) else { return };
        let (class, loader) = match key {
            Key::Loaded(class) => (self.loaded_class(id, class), self.view.class(class).loader),
            Key::Named(name) => (self.stand_in(id, name), LoaderId::BUILT_IN),
        };
        self.writer.class(&class);
        if loader == LoaderId::BUILT_IN {
            self.writer.root(id, Root::Class);
        }
    }

    fn loaded_class(&mut self, id: Id, class_id: ClassId) -> format::Class {
        let view = self.view;
        let class = view.class(class_id);
        let own = dumped(view.memory.shape(class.shape).own_fields()).zip(1..);
        let name = |it: &Field, at| {
            if it.is_real { it.name.to_string() } else { format!("<inside {at}>") }
        };
        let mut fields: Vec<_> = own.map(|(field, at)| (name(field, at), field.ty)).collect();
        fields.extend(self.lists_classes(class_id).then(|| ("<classes>".into(), Type::Reference)));
        fields.extend(
            (1..).zip(self.padding(class_id)).map(|(at, ty)| (format!("<padding {at}>"), ty)),
        );
        format::Class {
            id,
            name: format!("{}{}", class.real_name(), class.suffix.replace('/', "+")),
            superclass: class.superclass.map_or(0, |it| self.class_id(Key::Loaded(it))),
            loader: self.id(class.loader_object),
            field_bytes: self.field_bytes(class_id),
            statics: self.statics(class_id),
            fields,
        }
    }

    fn field_bytes(&mut self, class: ClassId) -> u32 {
        let view = self.view;
        let mut bytes = 0;
        for declarer in view.superclasses(class) {
            let own = dumped(view.memory.shape(view.class(declarer).shape).own_fields());
            bytes += own.map(|field| format::width(field.ty)).sum::<usize>();
            let list = self.lists_classes(declarer).then_some(Type::Reference);
            bytes += self.padding(declarer).chain(list).map(format::width).sum::<usize>();
        }
        bytes as u32
    }

    /// A reader adds up an instance's fields for its size. These further ones stand for the gaps
    /// between fields and for those that only a real JVM has, where the sum would be too small.
    pub(super) fn padding(&mut self, class: ClassId) -> impl Iterator<Item = Type> + use<> {
        let bytes = self.padding_bytes(class) as usize;
        repeat_n(Type::Long, bytes / 8).chain(repeat_n(Type::Byte, bytes % 8))
    }

    fn padding_bytes(&mut self, class: ClassId) -> u32 {
        if let Some(&bytes) = self.paddings.get(&class) {
            return bytes;
        }
        let view = self.view;
        let (layout, shape) = (view.memory.layout(), view.memory.shape(view.class(class).shape));
        let mut sum = layout.header;
        for declarer in view.superclasses(class) {
            let own = dumped(view.memory.shape(view.class(declarer).shape).own_fields());
            sum += own.map(|it| layout.size_of(it.ty)).sum::<u32>();
            sum += if declarer == class { 0 } else { self.padding_bytes(declarer) };
            sum += if self.lists_classes(declarer) { layout.reference } else { 0 };
        }
        // The reader rounds up to a multiple of 8.
        let bytes = if shape.element().is_some() { 0 } else { shape.size.saturating_sub(sum + 7) };
        *self.paddings.entry(class).or_insert(bytes)
    }

    fn statics(&mut self, class: ClassId) -> Vec<(String, Type, u64)> {
        let view = self.view;
        let (class, mut statics) = (view.class(class), Vec::new());
        if !class.mirror.is_null() {
            let shape = view.memory.shape(view.memory.shape_of(class.mirror));
            for field in shape.own_fields() {
                statics.push((field.name.to_string(), field.ty, self.bits(class.mirror, field)));
            }
            let of_mirror = shape.fields[..shape.inherited].iter();
            for field in of_mirror.filter(|field| field.ty == Type::Reference) {
                let id = self.bits(class.mirror, field);
                statics.extend((id != 0).then(|| (format!("<{}>", field.name), field.ty, id)));
            }
        }
        let constants: Vec<Id> = class.constants.iter().map(|&it| self.id(it)).collect();
        let list = self.write_list(&constants);
        statics
            .extend((list != 0).then(|| ("<resolved_references>".into(), Type::Reference, list)));
        statics
    }
}
