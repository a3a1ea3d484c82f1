//! Library classes and fields that Rust code names. Each is looked up once in a run.

use std::cell::{Cell, OnceCell};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::machine::Machine;
use crate::machine::classes::ClassId;
use crate::machine::strings::StringFields;
use crate::machine::value::Value;
use crate::memory::{Ref, Slot, Type};

/// More than there are `static`s of either kind.
const MOST: usize = 256;

/// A `static`'s place in each run's cache. It is 0, where nothing is kept, until its first use.
struct Number(AtomicU8);

impl Number {
    const fn none() -> Number {
        Number(AtomicU8::new(0))
    }

    #[inline(always)]
    fn get(&self) -> usize {
        self.0.load(Relaxed).into()
    }

    fn assign(&self, last: &Mutex<u8>) -> usize {
        let mut last = last.lock().expect("numbering doesn't panic");
        if self.get() == 0 {
            *last = last.checked_add(1).expect("the cache has room for every static");
            self.0.store(*last, Relaxed);
        }
        self.get()
    }
}

/// A `static` that names a class, or an array type by its descriptor.
pub struct Known {
    name: &'static str,
    number: Number,
}

/// A `static` that names a field, and the class that declares it.
pub struct KnownField {
    class: &'static str,
    name: &'static str,
    number: Number,
}

pub struct KnownCache {
    classes: [Option<ClassId>; MOST],
    fields: [Cell<Option<(Slot, Type)>>; MOST],
    pub string_fields: OnceCell<StringFields>,
}

impl Default for KnownCache {
    fn default() -> KnownCache {
        let fields = [const { Cell::new(None) }; MOST];
        KnownCache { classes: [None; MOST], fields, string_fields: OnceCell::new() }
    }
}

impl Known {
    pub const fn new(name: &'static str) -> Known {
        Known { name, number: Number::none() }
    }
}

impl KnownField {
    pub const fn new(class: &'static str, name: &'static str) -> KnownField {
        KnownField { class, name, number: Number::none() }
    }
}

impl Machine {
    /// Loaded, but not initialised.
    #[inline]
    pub(in crate::machine) fn known(&mut self, class: &Known) -> ClassId {
        self.known.classes[class.number.get()].unwrap_or_else(|| self.learn_class(class))
    }

    #[cold]
    fn learn_class(&mut self, class: &Known) -> ClassId {
        static LAST: Mutex<u8> = Mutex::new(0);
        let id = self.library_class(class.name);
        *self.known.classes[class.number.assign(&LAST)].insert(id)
    }

    #[inline(always)]
    pub(in crate::machine) fn get(&self, object: Ref, field: &KnownField) -> Value {
        self.read_place(object, self.place(field))
    }

    #[inline]
    pub(in crate::machine) fn set(&mut self, object: Ref, field: &KnownField, value: Value) {
        self.write_place(object, self.place(field), value);
    }

    /// Zero or null until something has been stored there.
    pub(in crate::machine) fn get_static(&self, field: &KnownField) -> Value {
        match self.classes.boot(field.class).map(|class| self.class(class).mirror) {
            None | Some(Ref::NULL) => Value::NULL,
            Some(mirror) => self.get(mirror, field),
        }
    }

    pub(in crate::machine) fn set_static(&mut self, field: &KnownField, value: Value) {
        let class = self.library_class(field.class);
        self.write_field(class, self.index_of(class, field), Ref::NULL, value);
    }

    #[inline(always)]
    fn place(&self, field: &KnownField) -> (Slot, Type) {
        self.known.fields[field.number.get()].get().unwrap_or_else(|| self.learn_place(field))
    }

    #[cold]
    fn learn_place(&self, field: &KnownField) -> (Slot, Type) {
        static LAST: Mutex<u8> = Mutex::new(0);
        let class = self.classes.boot(field.class).expect("an object's classes are loaded");
        let place = self.field_place(class, self.index_of(class, field));
        self.known.fields[field.number.assign(&LAST)].set(Some(place));
        place
    }

    fn index_of(&self, class: ClassId, field: &KnownField) -> usize {
        let mut fields = self.class(class).definition.iter().flat_map(|it| &it.fields);
        let index = fields.position(|it| *it.name == *field.name);
        index.unwrap_or_else(|| panic!("{} has no field {}", field.class, field.name))
    }

    /// For a field that not every release has. It reads as zero if the object is null or lacks it.
    pub(in crate::machine) fn named_field(&self, object: Ref, name: &str) -> Value {
        self.named_place(object, name).map_or(Value::NULL, |place| self.read_place(object, place))
    }

    pub(in crate::machine) fn set_named_field(&mut self, object: Ref, name: &str, value: Value) {
        if let Some(place) = self.named_place(object, name) {
            self.write_place(object, place, value);
        }
    }

    /// Only the library's own fields count: a subclass in the program may use the same names.
    fn named_place(&self, object: Ref, name: &str) -> Option<(Slot, Type)> {
        let own = (!object.is_null()).then(|| self.class_of(object))?;
        self.memory
            .shape(self.library_base(own)?.shape)
            .field(name)
            .map(|field| (field.slot, field.ty))
    }
}
