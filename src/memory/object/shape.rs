//! All that the memory knows of a class: its instances' size, and where their references are.

use std::rc::Rc;

use super::layout::Type;
use super::{HEADER_WORDS, Ref, Store};
use crate::memory::{LoaderId, Memory};

/// The offset of a field that takes no room in the simulated object.
const NOWHERE: u32 = u32::MAX;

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
    pub likeness: Likeness,
    /// Given for `SoftReference`, `WeakReference` and `PhantomReference`; subclasses inherit it.
    /// The class must have a field `referent`, and a soft one the long `timestamp`.
    pub strength: Option<Strength>,
}

/// How the fields that a class declares compare with those that a real JVM would lay out.
#[derive(Debug, Clone, Default)]
pub enum Likeness {
    #[default]
    Same,
    /// The JDK has no such class, so its fields only stand for something of about their size.
    Invented,
    /// Subclasses inherit what it owns, and their fields follow its padding.
    Measured {
        /// By class, from `Object` down.
        fields: Vec<Vec<(Rc<str>, Type)>>,
        padding: u32,
        owned: u32,
    },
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
    /// Whether a real JVM's object has it too.
    pub is_real: bool,
}

/// A field that takes room in the simulated object.
#[derive(Debug, Clone)]
pub struct Placed {
    pub name: Rc<str>,
    pub ty: Type,
    pub offset: u32,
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
    /// The layout of an instance, which for a library class may have other fields than those above.
    pub placed: Vec<Placed>,
    /// The room that an instance takes, or the offset of an array's first element.
    pub size: u32,
    /// How much of that stands for objects that a real instance owns, and the library doesn't make.
    pub owned: u32,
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
    /// Where the bytes end that the JVM adds after the fields, as it does to a `Thread`, or else 0.
    padded_end: u32,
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
        let counts_invented = self.fields.iter().any(|it| !it.is_real && it.offset != NOWHERE);
        self.padded_end == 0 && !self.is_mirror && !counts_invented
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
            self.fields.push(Field { name, ty, offset, slot: Slot(self.words), is_real: true });
            self.words += ty.host_size().div_ceil(4) as u32;
        }
        self
    }

    /// Where the JDK has an inner class, the library may have a nested one with a field for the outer.
    fn find_outer_instance(&mut self) {
        const OUTER: &str = "this$0";
        let real = self
            .placed
            .iter()
            .find(|it| &*it.name == OUTER)
            .filter(|_| self.field(OUTER).is_none());
        let mut invented =
            self.fields.iter_mut().filter(|it| !it.is_real && it.ty == Type::Reference);
        if let (Some(real), Some(field), None) = (real, invented.next(), invented.next()) {
            (field.name, field.offset, field.is_real) = (real.name.clone(), real.offset, true);
        }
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
            placed: parent.map(|parent| parent.placed.clone()).unwrap_or_default(),
            size: 0,
            owned: parent.map_or(0, |parent| parent.owned),
            referent: parent.and_then(|parent| parent.referent),
            kind: Kind::Instance,
            references: Box::default(),
            words: parent.map_or(HEADER_WORDS, |parent| parent.words),
            counter,
            internal: false,
            is_mirror: false,
            is_leaf: false,
            name_hash: spec.name.bytes().map(u64::from).fold(0, stir),
            padded_end: parent.map_or(0, |parent| parent.padded_end),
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
    fn end_of(&self, fields: impl Iterator<Item = (u32, Type)>, least: u32) -> u32 {
        let ends = fields.map(|(offset, ty)| offset + self.layout.size_of(ty));
        ends.fold(least, u32::max).next_multiple_of(8)
    }

    fn end_of_layout(&self, placed: &[Placed], least: u32) -> u32 {
        self.end_of(placed.iter().map(|it| (it.offset, it.ty)), least.max(self.layout.header))
    }

    /// Adds one class's fields to a layout, and gives their offsets. None goes before `start`.
    fn place(&self, placed: &mut Vec<Placed>, own: &[(Rc<str>, Type)], start: u32) -> Vec<u32> {
        let filled = (self.layout.header..start).step_by(4).map(|offset| (offset, Type::Int));
        let later = placed.iter().filter(|it| it.offset >= start).map(|it| (it.offset, it.ty));
        let inherited: Vec<_> = filled.chain(later).collect();
        let types: Vec<Type> = own.iter().map(|&(_, ty)| ty).collect();
        let offsets = self.layout.place_fields(&inherited, &types);
        let fields = own.iter().cloned().zip(&offsets);
        placed.extend(fields.map(|((name, ty), &offset)| Placed { name, ty, offset }));
        offsets
    }

    fn instance_shape(&mut self, spec: ShapeSpec) -> Shape {
        let mut shape = self.derive(&spec);
        let offsets = self.place(&mut shape.placed, &spec.fields, shape.padded_end);
        let mut shape = shape.with_fields(spec.fields, offsets);
        let is_below_padding = shape.padded_end > 0;
        let is_measured = matches!(spec.likeness, Likeness::Measured { .. });
        match spec.likeness {
            Likeness::Same => {}
            Likeness::Invented => {
                shape.fields[shape.inherited..].iter_mut().for_each(|it| it.is_real = false);
            }
            Likeness::Measured { fields, padding, owned } => {
                (shape.placed, shape.owned) = (Vec::new(), owned);
                fields.iter().for_each(|own| drop(self.place(&mut shape.placed, own, 0)));
                let end = self.end_of_layout(&shape.placed, 0);
                shape.padded_end = if padding > 0 { end + padding } else { 0 };
                for field in &mut shape.fields {
                    let real =
                        shape.placed.iter().rfind(|it| it.name == field.name && it.ty == field.ty);
                    (field.offset, field.is_real) =
                        real.map_or((NOWHERE, false), |it| (it.offset, true));
                }
                shape.find_outer_instance();
            }
        }
        shape.size = self.end_of_layout(&shape.placed, shape.padded_end) + shape.owned;
        if is_below_padding && shape.padded_end > 0 {
            // Where a measured class's fields lie is not known, only where they end.
            let ends = shape.placed.iter().map(|it| it.offset + self.layout.size_of(it.ty));
            let end = ends.fold(if is_measured { shape.padded_end } else { 0 }, u32::max);
            shape.padded_end = shape.padded_end.max(end + self.layout.inherited_padding());
        }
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
        let statics = shape.own_fields().iter().map(|it| (it.offset, it.ty));
        shape.size = store.end_of(statics, store.layout.mirror_base);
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
