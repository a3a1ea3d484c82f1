//! The instances and arrays of a dump, and the filler for what jmem knows only by its size.

use super::Dumper;
use super::classes::{Key, dumped};
use super::format::{Id, Root};
use crate::machine::classes::ClassId;
use crate::memory::{Entry, Field, Ref, Type};

/// The elements of filler arrays, whose names say what the filler stands for.
const JVM_DATA: &str = "[Ljmem/JvmData;";
const GARBAGE: &str = "[Ljmem/Garbage;";
const LARGEST_FILLER: u64 = 64 << 10;

impl Dumper<'_> {
    pub(super) fn write_spaces(&mut self) {
        let (view, mut jvm, mut garbage) = (self.view, 0, 0);
        for entry in view.spaces().flat_map(|space| view.memory.entries(space)) {
            match entry {
                Entry::Object(object) if self.is_garbage(object) => {
                    garbage += view.memory.size(object);
                }
                Entry::Object(object) => self.write_object(object),
                Entry::Jvm { size } => jvm += size,
                Entry::DeadWood { size } | Entry::Buffer { size, .. } | Entry::Filler { size } => {
                    garbage += size
                }
                Entry::Hole { .. } => {}
            }
        }
        for filler in self.write_filler(JVM_DATA, jvm) {
            self.writer.root(filler, Root::Jvm);
        }
        self.write_filler(GARBAGE, garbage);
    }

    pub(super) fn write_object(&mut self, object: Ref) {
        let view = self.view;
        let (memory, id) = (&view.memory, self.id(object));
        if let Some(class) = view.classes.of_mirror(object)
            && !view.class(class).is_primitive()
        {
            self.class_id(Key::Loaded(class));
            return;
        }
        let class = view.class_of(object);
        let class_id = self.class_id(Key::Loaded(class));
        let Some(element) = memory.shape(memory.shape_of(object)).element() else {
            let fields = self.field_values(object, class);
            return self.writer.instance(id, class_id, &fields);
        };
        let (length, written) = (memory.length(object), 0..memory.written_length(object));
        if element == Type::Reference {
            let targets = written.filter_map(|index| memory.load_ref(object, index as i32));
            let first: Vec<Id> = targets.map(|target| self.id(target)).collect();
            self.writer.object_array(id, class_id, length, &first);
        } else {
            self.writer.primitive_array(id, element, length, &memory.bytes(object, written));
        }
    }

    fn field_values(&mut self, object: Ref, class: ClassId) -> Vec<(Type, u64)> {
        let (view, mut values) = (self.view, Vec::new());
        for declarer in view.superclasses(class) {
            for field in dumped(view.memory.shape(view.class(declarer).shape).own_fields()) {
                values.push((field.ty, self.bits(object, field)));
            }
            if self.lists_classes(declarer) {
                values.push((Type::Reference, self.write_classes_of(object)));
            }
            values.extend(self.padding(declarer).map(|ty| (ty, 0)));
        }
        values
    }

    /// A field's value, or the identifier of the object that it refers to.
    pub(super) fn bits(&mut self, object: Ref, field: &Field) -> u64 {
        let memory = &self.view.memory;
        match field.ty {
            Type::Reference => self.id(memory.get_ref(object, field.slot)),
            Type::Long | Type::Double => memory.get64(object, field.slot),
            _ => memory.get32(object, field.slot).into(),
        }
    }

    /// An `Object[]` for references that jmem keeps outside the heap, or null if there are none.
    pub(super) fn write_list(&mut self, elements: &[Id]) -> Id {
        if elements.is_empty() {
            return 0;
        }
        let (class, length) = (self.class_named("[Ljava/lang/Object;"), elements.len() as u32);
        let layout = self.view.memory.layout();
        let id =
            self.spare_id((layout.array_base(Type::Reference) + length * layout.reference).into());
        self.writer.object_array(id, class, length, elements);
        id
    }

    /// Arrays of nulls that take so many bytes together, if that is enough for an array.
    fn write_filler(&mut self, class: &'static str, mut bytes: u64) -> Vec<Id> {
        let layout = *self.view.memory.layout();
        let (base, mut ids) = (u64::from(layout.array_base(Type::Reference)), Vec::new());
        while bytes >= base {
            let size = if bytes < 2 * LARGEST_FILLER { bytes } else { LARGEST_FILLER };
            let (id, class) = (self.spare_id(size), self.class_named(class));
            self.writer.object_array(id, class, (size - base) as u32 / layout.reference, &[]);
            ids.push(id);
            bytes -= size;
        }
        ids
    }
}
