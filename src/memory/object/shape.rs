//! All that the memory knows of a class: its instances' size, and where their references are.

use std::rc::Rc;

use super::layout::Type;
use super::{HEADER_WORDS, Ref, Store};
use crate::memory::{LoaderId, Memory};

/// Shapes are numbered from 0 in the order of their definition; the memory has a few of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ShapeId(pub u32);

/// Where a field's value is kept on the host. It is the same in every subclass.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot(pub u32);

/// What a class declares.
#[derive(Debug, Clone, Default)]
pub struct ShapeSpec {
    /// As maps show it: the `A` of `A#1`. Shapes of one name share their serial numbers.
    pub name: Rc<str>,
    /// The machine's own number for the class, which [`Memory::class_of`] gives back.
    pub class: u32,
    /// The loader that each instance keeps alive.
    pub loader: LoaderId,
    pub superclass: Option<ShapeId>,
    /// In declaration order, without the inherited ones.
    pub fields: Vec<(Rc<str>, Type)>,
    /// Bytes that the JVM adds to each instance, as it does to a `Thread`. Subclasses inherit it.
    pub padding: u32,
    /// Given for `SoftReference`, `WeakReference` and `PhantomReference`; subclasses inherit it.
    /// The class must have a field `referent`, and a soft one the long `timestamp`.
    pub strength: Option<Strength>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    Soft,
    Weak,
    /// The JVM's own record of an object that has a `finalize()` method.
    Final,
    Phantom,
}

#[derive(Debug, Clone)]
pub struct Field {
    pub name: Rc<str>,
    pub ty: Type,
    /// In the simulated object.
    pub offset: u32,
    pub slot: Slot,
}

/// The field of a reference object that doesn't keep its target alive.
#[derive(Debug, Clone, Copy)]
pub struct Referent {
    pub strength: Strength,
    pub slot: Slot,
    pub(in crate::memory) timestamp: Option<Slot>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::memory) enum Kind {
    Instance,
    Array {
        element: Type,
        scale: u8,
    },
    /// A stretch of the heap that stands for many objects, and holds its own size.
    Lump,
}

#[derive(Debug, Clone)]
pub struct Shape {
    pub name: Rc<str>,
    pub class: u32,
    pub loader: LoaderId,
    /// Inherited fields first, then the class's own in declaration order. For a `Class` object,
    /// the class's own are its statics.
    pub fields: Vec<Field>,
    /// How many of the fields are inherited.
    pub inherited: usize,
    /// The size of an instance, or the offset of an array's first element.
    pub size: u32,
    pub referent: Option<Referent>,
    pub(in crate::memory) kind: Kind,
    /// The strong references, by ascending offset.
    pub(in crate::memory) references: Box<[Slot]>,
    /// The size of an instance on the host.
    pub(in crate::memory) words: u32,
    /// Which of the store's counters numbers its instances.
    pub(in crate::memory) counter: u32,
    /// Whether it is one of the memory's own, whose instances belong to the JVM.
    pub(in crate::memory) internal: bool,
    pub(in crate::memory) is_mirror: bool,
    /// Whether an instance keeps nothing else alive, so that a collector need not look inside.
    pub is_leaf: bool,
    /// Where the identity hashes of its instances start from.
    name_hash: u64,
    padding: u32,
}

impl Shape {
    /// The element type, if this is an array's shape.
    #[inline]
    pub fn element(&self) -> Option<Type> {
        match self.kind {
            Kind::Array { element, .. } => Some(element),
            _ => None,
        }
    }

    /// False where the size is a measured one, of which the fields explain only a part.
    pub fn has_all_fields(&self) -> bool {
        self.padding == 0 && !self.is_mirror
    }

    pub fn own_fields(&self) -> &[Field] {
        &self.fields[self.inherited..]
    }

    /// The field of this name, the class's own before an inherited one.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().rfind(|field| &*field.name == name)
    }

    /// Fills in all that follows from the fields.
    fn with_fields(mut self, own: Vec<(Rc<str>, Type)>, offsets: Vec<u32>) -> Shape {
        self.inherited = self.fields.len();
        for ((name, ty), offset) in own.into_iter().zip(offsets) {
            self.fields.push(Field { name, ty, offset, slot: Slot(self.words) });
            self.words += ty.host_size().div_ceil(4) as u32;
        }
        self
    }

    fn find_references(&mut self) {
        let weak = self.referent.map(|referent| referent.slot);
        let strong = |field: &&Field| field.ty == Type::Reference && Some(field.slot) != weak;
        let mut references: Vec<&Field> = self.fields.iter().filter(strong).collect();
        references.sort_by_key(|field| field.offset);
        self.references = references.iter().map(|field| field.slot).collect();
        self.is_leaf = references.is_empty()
            && weak.is_none()
            && self.element() != Some(Type::Reference)
            && self.loader == LoaderId::BUILT_IN;
    }
}

impl Store {
    /// A shape with this identity and the fields of `superclass`.
    fn derive(&mut self, spec: &ShapeSpec) -> Shape {
        let parent = spec.superclass.map(|id| &self.shapes[id.0 as usize]);
        let next = self.counters.len() as u32;
        let counter = *self.counter_of.entry(spec.name.clone()).or_insert(next);
        if counter == next {
            self.counters.push(0);
        }
        Shape {
            name: spec.name.clone(),
            class: spec.class,
            loader: spec.loader,
            fields: parent.map(|parent| parent.fields.clone()).unwrap_or_default(),
            inherited: 0,
            size: 0,
            referent: parent.and_then(|parent| parent.referent),
            kind: Kind::Instance,
            references: Box::default(),
            words: parent.map_or(HEADER_WORDS, |parent| parent.words),
            counter,
            internal: false,
            is_mirror: false,
            is_leaf: false,
            name_hash: spec.name.bytes().map(u64::from).fold(0, stir),
            padding: spec.padding + parent.map_or(0, |parent| parent.padding),
        }
    }

    fn add(&mut self, mut shape: Shape) -> ShapeId {
        shape.find_references();
        self.prepare_for(shape.words);
        self.charge((size_of::<Shape>() + size_of_val(&shape.fields[..])) as u64);
        self.shapes.push(shape);
        ShapeId(self.shapes.len() as u32 - 1)
    }

    /// The end of the last of these fields, or `least` if that is further.
    fn end_of(&self, fields: &[Field], least: u32) -> u32 {
        let ends = fields.iter().map(|field| field.offset + self.layout.size_of(field.ty));
        ends.fold(least, u32::max).next_multiple_of(8)
    }

    fn instance_shape(&mut self, spec: ShapeSpec) -> Shape {
        let shape = self.derive(&spec);
        let inherited: Vec<_> = shape.fields.iter().map(|field| (field.offset, field.ty)).collect();
        let own: Vec<Type> = spec.fields.iter().map(|&(_, ty)| ty).collect();
        let mut shape = shape.with_fields(spec.fields, self.layout.place_fields(&inherited, &own));
        shape.size = self.end_of(&shape.fields, self.layout.header) + shape.padding;
        if let (Some(strength), Some(field)) = (spec.strength, shape.field("referent")) {
            let timestamp = shape.field("timestamp").map(|field| field.slot);
            shape.referent = Some(Referent { strength, slot: field.slot, timestamp });
        }
        shape
    }

    /// A shape for objects that belong to the JVM. Fields are given as `name:descriptor`.
    pub fn internal_shape(
        &mut self,
        kind: Kind,
        fields: &str,
        strength: Option<Strength>,
    ) -> ShapeId {
        let fields = fields.split(' ').filter_map(|field| field.split_once(':'));
        let fields = fields.map(|(name, ty)| (name.into(), Type::from_descriptor(ty))).collect();
        let shape = self.instance_shape(ShapeSpec { fields, strength, ..ShapeSpec::default() });
        self.add(Shape { kind, internal: true, ..shape })
    }
}

impl Memory {
    pub fn define_shape(&mut self, spec: ShapeSpec) -> ShapeId {
        let shape = self.store.instance_shape(spec);
        self.store.add(shape)
    }

    /// The shape of one class's `Class` object. The spec's `superclass` and `class` are those of
    /// `java.lang.Class`, its `fields` are the statics, and its `loader` is the class's own.
    pub fn mirror_shape(&mut self, spec: ShapeSpec) -> ShapeId {
        let store = &mut self.store;
        let statics: Vec<Type> = spec.fields.iter().map(|&(_, ty)| ty).collect();
        let offsets = store.layout.place_statics(&statics);
        let mut shape = store.derive(&spec).with_fields(spec.fields, offsets);
        shape.size = store.end_of(shape.own_fields(), store.layout.mirror_base);
        store.add(Shape { is_mirror: true, ..shape })
    }

    /// `name` is as maps show it, such as `int[]`; `loader` is that of the element type.
    pub fn array_shape(
        &mut self,
        name: Rc<str>,
        class: u32,
        loader: LoaderId,
        element: Type,
    ) -> ShapeId {
        let store = &mut self.store;
        let shape = store.derive(&ShapeSpec { name, class, loader, ..ShapeSpec::default() });
        let kind = Kind::Array { element, scale: store.layout.size_of(element) as u8 };
        store.add(Shape { kind, size: store.layout.array_base(element), ..shape })
    }

    #[inline]
    pub fn shape(&self, id: ShapeId) -> &Shape {
        &self.store.shapes[id.0 as usize]
    }

    #[inline]
    pub fn shape_of(&self, object: Ref) -> ShapeId {
        self.store.shape_id(object)
    }

    /// The `class` of the object's shape.
    #[inline]
    pub fn class_of(&self, object: Ref) -> u32 {
        self.store.shape(object).class
    }

    /// Whether the program has ever made an object with this shape's name.
    pub fn has_made(&self, shape: ShapeId) -> bool {
        self.store.counters[self.shape(shape).counter as usize] > 0
    }

    /// The identity hash that its header holds, once one has been asked for.
    pub fn stored_hash(&self, object: Ref) -> Option<i32> {
        self.store.has(object, super::Flag::Hashed).then(|| self.hash_of(object))
    }

    pub fn identity_hash(&mut self, object: Ref) -> i32 {
        if !self.is_looking() {
            self.store.set_flag(object, super::Flag::Hashed, true);
        }
        self.hash_of(object)
    }

    /// Positive, and settled by the object's name alone, so that an unrelated edit leaves it be.
    fn hash_of(&self, object: Ref) -> i32 {
        let numbered = stir(self.store.shape(object).name_hash, self.serial(object).into());
        ((stir(numbered, self.is_jvms(object).into()) >> 33) as i32).max(1)
    }
}

/// Snapshots hold these hashes, so they depend on no library's idea of one.
fn stir(hash: u64, word: u64) -> u64 {
    let product = (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 29
}
