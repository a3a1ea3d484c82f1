//! The classes of a dump, with their statics. A name in angle brackets is no field of the class:
//! it shows a reference that the JVM keeps elsewhere, as in HotSpot's dumps.

use super::Dumper;
use super::format::{self, Id, Root};
use super::stand_ins::{self, LOADER};
use crate::machine::classes::ClassId;
use crate::memory::{LoaderId, Ref, Type};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    Loaded(ClassId),
    /// One that the simulated JVM hasn't loaded, or that only dumps have.
    Named(&'static str),
}

impl Dumper<'_> {
    pub(super) fn include_loaded_classes(&mut self) {
        let view = self.view;
        for (id, class) in view.classes.loaded().filter(|(_, class)| !class.is_primitive()) {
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
        let own = view.memory.shape(class.shape).own_fields().iter();
        let mut fields: Vec<_> = own.map(|field| (field.name.to_string(), field.ty)).collect();
        fields.extend(self.lists_classes(class_id).then(|| ("<classes>".into(), Type::Reference)));
        format::Class {
            id,
            name: format!("{}{}", class.name, class.suffix.replace('/', "+")),
            superclass: class.superclass.map_or(0, |it| self.class_id(Key::Loaded(it))),
            loader: self.id(class.loader_object),
            field_bytes: self.field_bytes(class_id),
            statics: self.statics(class_id),
            fields,
        }
    }

    /// A reader works out an instance's size from this. So it also counts the gaps between fields
    /// and the fields that only a real JVM has, wherever they make an instance larger.
    fn field_bytes(&self, class: ClassId) -> u32 {
        let view = self.view;
        let (layout, shape) = (view.memory.layout(), view.memory.shape(view.class(class).shape));
        if shape.element().is_some() {
            return 0;
        }
        let added = view.superclasses(class).any(|it| self.lists_classes(it));
        let types = || shape.fields.iter().map(|it| it.ty).chain(added.then_some(Type::Reference));
        let packed = layout.header + types().map(|ty| layout.size_of(ty)).sum::<u32>();
        let dumped: u32 = types().map(|ty| format::width(ty) as u32).sum();
        (dumped + shape.size).saturating_sub(packed.next_multiple_of(8))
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
