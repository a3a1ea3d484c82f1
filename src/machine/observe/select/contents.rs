//! Which of an object's fields and elements a map shows.

use super::opaque::INSIDE;
use crate::machine::observe::View;
use crate::machine::observe::graph::Edge;
use crate::machine::value::Value as Bits;
use crate::memory::{self, Ref, Type};
use crate::report::map::{Field, Value};

pub const MOST_FIELDS: usize = 12;
const MOST_ELEMENTS: usize = 6;
/// How far into an array to look for elements that aren't zero.
pub const ELEMENTS_SEARCHED: usize = 4096;

/// The library classes that show only some of their fields, and those fields.
const SHOWN_FIELDS: &[(&str, &[&str])] = &[
    ("java/lang/String", &["value", "offset", "count"]),
    ("java/lang/AbstractStringBuilder", &["value", "count"]),
    ("java/lang/StringBuffer", &[]),
    ("java/lang/Enum", &[]),
    ("java/lang/Class", &[]),
    ("java/lang/ClassLoader", &[]),
    ("java/lang/Throwable", &["detailMessage"]),
    ("java/lang/NullPointerException", &[]),
    ("java/lang/Thread", &["threadLocals", "inheritableThreadLocals"]),
    ("java/lang/ThreadLocal", &[]),
    ("java/lang/ThreadLocal$ThreadLocalMap", &["table"]),
    ("java/lang/ref/Reference", &["referent"]),
    ("java/lang/ref/SoftReference", &[]),
    ("java/lang/ref/ReferenceQueue", &["head"]),
    ("java/util/AbstractList", &[]),
    ("java/util/AbstractMap", &[]),
    ("java/util/HashMap", &["table", "size"]),
    ("java/util/WeakHashMap", &["table", "size"]),
    ("java/util/TreeMap", &["root", "size"]),
    ("java/nio/Buffer", &["position", "limit", "capacity"]),
    ("java/nio/ByteBuffer", &["hb"]),
    ("java/nio/MappedByteBuffer", &[]),
    ("java/nio/DirectByteBuffer", &["att", "cleaner"]),
    ("jmem/BlockCleaner", &["thunk"]),
    ("java/nio/DirectByteBuffer$Deallocator", &["size"]),
];

/// What these hold beyond their shown fields counts among the JVM's own objects.
const SECRETIVE: [&str; 4] = [
    "java/lang/Throwable",
    "java/lang/Thread",
    "java/lang/ClassLoader",
    "java/lang/ref/ReferenceQueue",
];

pub(super) fn is_abridged(class: &str) -> bool {
    SHOWN_FIELDS.iter().any(|(abridged, _)| *abridged == class)
}

impl View<'_> {
    /// Whether all that it holds beyond its shown references is the library's workings.
    pub fn has_workings(&self, object: Ref) -> bool {
        let mut classes = self.superclasses(self.class_of(object));
        classes.any(|class| SECRETIVE.contains(&&*self.class(class).name)) || self.is_opaque(object)
    }

    pub fn shown_fields(&self, object: Ref) -> impl Iterator<Item = &memory::Field> {
        let shape = self.memory.shape(self.memory.shape_of(object));
        let is_mirror = self.classes.of_mirror(object).is_some();
        shape.fields.iter().filter(move |field| !is_mirror && self.is_shown(object, field))
    }

    fn is_shown(&self, object: Ref, field: &memory::Field) -> bool {
        let mut classes = self.superclasses(self.class_of(object)).map(|class| self.class(class));
        let declarer = classes.find(|class| class.places.contains(&Some(field.slot)));
        let Some(declarer) = declarer.filter(|class| class.is_library()) else { return true };
        let is_box = declarer.name.starts_with("java/lang/")
            && &*field.name == "value"
            && field.ty != Type::Reference;
        let shown = SHOWN_FIELDS.iter().find(|(class, _)| **class == *declarer.name);
        let is_unused = field.ty == Type::Reference
            && &*field.name != "referent"
            && self.memory.get_ref(object, field.slot).is_null();
        match shown {
            Some((_, names)) => names.contains(&&*field.name) && !is_unused,
            None => field.is_real && !is_box && &*field.name != "modCount",
        }
    }

    /// The indices of the first elements that aren't zero or null, with their bits.
    pub(super) fn set_elements(
        &self,
        array: Ref,
        element: Type,
    ) -> impl Iterator<Item = (usize, Bits)> {
        let searched = self.memory.written_length(array).min(ELEMENTS_SEARCHED);
        let bits = move |index: usize| {
            let (memory, index) = (&self.memory, index as i32);
            match element.host_size() {
                1 => memory.load::<u8>(array, index).map(u64::from),
                2 => memory.load::<u16>(array, index).map(u64::from),
                4 => memory.load::<u32>(array, index).map(u64::from),
                _ => memory.load::<u64>(array, index),
            }
        };
        (0..searched)
            .filter_map(move |index| Some((index, Bits(bits(index).filter(|&it| it != 0)?))))
    }

    /// The fields or elements to show, and how many more there are.
    pub fn contents(&self, object: Ref) -> (Vec<Field>, u32) {
        let Some(element) = self.memory.shape(self.memory.shape_of(object)).element() else {
            let (mut fields, left_out) = self.field_views(object, self.shown_fields(object));
            let held = self.held_inside(object);
            let inside = held.iter().take(MOST_ELEMENTS).map(|&it| (INSIDE, it));
            let definer = self.definer(object).map(|(edge, definer)| {
                (if matches!(edge, Edge::Class) { "<class>" } else { "<loader>" }, definer)
            });
            fields.extend(inside.chain(definer).map(|(name, target)| Field {
                name: name.to_owned(),
                value: self.reference(target),
                is_link: false,
                is_weak: false,
            }));
            return (fields, left_out + held.len().saturating_sub(MOST_ELEMENTS) as u32);
        };
        // The label of a `char[]` gives its text.
        if element == Type::Char || Some(self.memory.shape_of(object)) == self.lang.backtrace_shape
        {
            return Default::default();
        }
        let mut elements = self.set_elements(object, element);
        let view = |(index, bits)| Field {
            name: format!("[{index}]"),
            value: self.value(element, bits),
            is_link: false,
            is_weak: false,
        };
        let shown = elements.by_ref().take(MOST_ELEMENTS).map(view).collect();
        let unsearched = self.memory.written_length(object) > ELEMENTS_SEARCHED;
        let left_out = match unsearched {
            true => self.memory.length(object) as usize - Vec::len(&shown),
            false => elements.count(),
        };
        (shown, left_out as u32)
    }

    pub fn field_views<'a>(
        &self,
        object: Ref,
        mut fields: impl Iterator<Item = &'a memory::Field>,
    ) -> (Vec<Field>, u32) {
        let view = |field: &memory::Field| -> Field {
            let value: Value = self.field_value(object, field);
            let referent = self.memory.shape(self.memory.shape_of(object)).referent;
            let is_weak = referent.is_some_and(|referent| referent.slot == field.slot);
            Field {
                name: self.field_name(object, field),
                value,
                is_link: self.is_link(object, field),
                is_weak,
            }
        };
        (fields.by_ref().take(MOST_FIELDS).map(view).collect(), fields.count() as u32)
    }

    /// The objects that the shown fields or elements refer to strongly.
    pub fn shown_references(&self, object: Ref) -> Vec<Ref> {
        let shape = self.memory.shape(self.memory.shape_of(object));
        match shape.element() {
            Some(Type::Reference) => {
                let elements = self.set_elements(object, Type::Reference).take(MOST_ELEMENTS);
                elements.map(|(_, bits)| bits.reference()).collect()
            }
            Some(_) => Vec::new(),
            None => {
                let references =
                    self.shown_fields(object).filter(|field| field.ty == Type::Reference);
                let targets = references.map(|field| self.memory.get_ref(object, field.slot));
                let definer = self.definer(object).map(|(_, definer)| definer);
                targets
                    .chain(self.held_inside(object))
                    .chain(definer)
                    .filter(|target| !target.is_null())
                    .collect()
            }
        }
    }
}
