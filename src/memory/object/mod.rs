//! Objects as the host keeps them.
//!
//! An object never moves on the host: the collectors change only the space and address in its
//! header. Small objects lie in one arena, where a dead one's cell goes to the next of its size.

mod access;
mod backing;
mod elements;
mod header;
pub mod layout;
mod prefetch;
pub mod shape;
mod tables;

use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use access::Element;
pub(super) use access::padded;
use backing::{Backing, Shelves};
pub use header::{Birth, Flag, Home, MAX_AGE, Site};
use header::{HEADER_WORDS, SHAPE, STATE};
use layout::{Layout, Type};
pub use prefetch::Scout;
use shape::{Kind, Shape, ShapeId, Slot};
pub use tables::{Bitmap, PerObject};

use super::USUAL_HOST_LIMIT;
pub(super) use backing::on_host;
use elements::bytes_of;

/// An object's identity for as long as it lives. A dead object's number is used again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Default)]
pub struct Ref(pub u32);

impl Ref {
    pub const NULL: Ref = Ref(0);

    #[inline]
    pub fn is_null(self) -> bool {
        self == Ref::NULL
    }
}

// An array goes on with its length, and then its elements or the index of its backing.
const LENGTH: Slot = Slot(4);
const ELEMENTS: Slot = Slot(5);
/// Arrays of more host bytes than this have a backing outside the arena.
const INLINE_BYTES: usize = 256;
/// The words of an array's length and the most elements that can follow it. So many can be read
/// from any cell on, which saves checking each element against the end of the arena.
const LONGEST_BODY: usize = 1 + INLINE_BYTES / 4;

/// It follows the header and the length of null.
const FIRST_CELL: Ref = Ref(ELEMENTS.0 + 1);
/// Where a free cell has its size.
const FREE_WORDS: Slot = Slot(2);

// The fields of a lump.
pub const LUMP_FIELDS: &str = "next:L size:J";
pub const LUMP_NEXT: Slot = Slot(4);
const LUMP_SIZE: Slot = Slot(5);

/// The words that the arena grows by.
const ARENA_STEP: usize = 8 * 1024;

type Word = [u8; 4];

pub struct Store {
    pub layout: Layout,
    arena: Vec<Word>,
    marked: Bitmap,
    tenured: Bitmap,
    /// The first word of the arena that was never used.
    top: u32,
    /// By size in words, the first free cell. Each holds the next in place of its shape.
    free_cells: Vec<u32>,
    backings: Vec<Backing>,
    free_backings: Vec<u32>,
    shelves: Shelves,
    shapes: Vec<Shape>,
    counters: Vec<u32>,
    counter_of: FxHashMap<Rc<str>, u32>,
    host_bytes: u64,
    pub host_limit: u64,
    exhausted: bool,
}

impl Store {
    pub fn new(layout: Layout) -> Store {
        // Null has the header of an empty array, so that neither the barrier nor an element's
        // access need test for it.
        let mut store = Store {
            layout,
            arena: vec![[0; 4]; ARENA_STEP],
            marked: Bitmap::default(),
            tenured: Bitmap::default(),
            top: FIRST_CELL.0,
            free_cells: Vec::new(),
            backings: Vec::new(),
            free_backings: Vec::new(),
            shelves: std::array::from_fn(|_| Default::default()),
            shapes: Vec::new(),
            counters: Vec::new(),
            counter_of: FxHashMap::default(),
            host_bytes: 0,
            host_limit: USUAL_HOST_LIMIT,
            exhausted: false,
        };
        store.cover_arena();
        store.clear_marks();
        store.set_word(Ref::NULL, STATE, Home::Freed as u32);
        store.prepare_for(array_words(INLINE_BYTES));
        store
    }

    #[inline(always)]
    fn words<const N: usize>(&self, object: Ref, first: Slot) -> &[Word; N] {
        let at = position(object, first);
        self.arena.get(at..at + N).and_then(<[Word]>::as_array).unwrap_or_else(|| outside_arena())
    }

    #[inline(always)]
    fn words_mut<const N: usize>(&mut self, object: Ref, first: Slot) -> &mut [Word; N] {
        let at = position(object, first);
        let words = self.arena.get_mut(at..at + N);
        words.and_then(<[Word]>::as_mut_array).unwrap_or_else(|| outside_arena())
    }

    #[inline(always)]
    pub fn word(&self, object: Ref, slot: Slot) -> u32 {
        u32::from_le_bytes(self.words::<1>(object, slot)[0])
    }

    #[inline(always)]
    pub fn set_word(&mut self, object: Ref, slot: Slot, value: u32) {
        *self.words_mut(object, slot) = [value.to_le_bytes()];
    }

    #[inline(always)]
    pub fn long(&self, object: Ref, slot: Slot) -> u64 {
        u64::decode(self.words::<2>(object, slot).as_flattened()).unwrap_or_default()
    }

    #[inline(always)]
    pub fn set_long(&mut self, object: Ref, slot: Slot, value: u64) {
        value.encode(self.words_mut::<2>(object, slot).as_flattened_mut());
    }

    #[inline]
    pub fn shape_id(&self, object: Ref) -> ShapeId {
        ShapeId(self.word(object, SHAPE))
    }

    #[inline]
    pub fn shape(&self, object: Ref) -> &Shape {
        &self.shapes[self.word(object, SHAPE) as usize]
    }

    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// All that haven't been freed, in the order in which the host reads them fastest.
    #[inline]
    pub fn objects(&self) -> impl Iterator<Item = Ref> {
        let mut cell = FIRST_CELL;
        std::iter::from_fn(move || {
            while cell.0 < self.top && self.home(cell) == Home::Freed {
                cell.0 += self.word(cell, FREE_WORDS);
            }
            let object = Some(cell).filter(|it| it.0 < self.top)?;
            cell.0 += self.cell_words(object).0;
            Some(object)
        })
    }

    /// The size of the object's cell, and whether it has a backing too.
    #[inline(always)]
    fn cell_words(&self, object: Ref) -> (u32, bool) {
        let shape = self.shape(object);
        let Some(element) = shape.element() else { return (shape.words, false) };
        let bytes = bytes_of(self.length(object) as usize, element.host_size());
        (array_words(bytes), bytes > INLINE_BYTES)
    }

    #[inline]
    pub fn length(&self, array: Ref) -> u32 {
        self.word(array, LENGTH)
    }

    /// The simulated size of an object of this shape. `length` matters only to arrays and lumps.
    #[inline]
    pub fn size_for(&self, shape: ShapeId, length: u64) -> u64 {
        let shape = &self.shapes[shape.0 as usize];
        match shape.kind {
            Kind::Instance => shape.size.into(),
            Kind::Array { scale, .. } => {
                (u64::from(shape.size) + length * u64::from(scale) + 7) & !7
            }
            Kind::Lump => length,
        }
    }

    #[inline]
    pub fn size(&self, object: Ref) -> u64 {
        let shape = self.shape(object);
        match shape.kind {
            Kind::Instance => shape.size.into(),
            Kind::Array { .. } => self.size_for(self.shape_id(object), self.length(object).into()),
            Kind::Lump => self.long(object, LUMP_SIZE),
        }
    }

    /// The next serial number for an instance of this shape.
    #[inline]
    pub fn next_serial(&mut self, shape: ShapeId) -> u32 {
        let counter = &mut self.counters[self.shapes[shape.0 as usize].counter as usize];
        *counter = counter.wrapping_add(1);
        *counter
    }

    /// A zeroed object. `length` is an array's number of elements, or a lump's size.
    #[inline(always)]
    pub fn create(&mut self, id: ShapeId, length: u64, birth: Birth) -> Ref {
        let Shape { kind, words, .. } = self.shapes[id.0 as usize];
        match kind {
            Kind::Instance => self.create_instance(id, birth),
            Kind::Array { element, .. } => {
                let bytes = bytes_of(length as usize, element.host_size());
                let array = self.take_cell(array_words(bytes), id, birth);
                self.set_word(array, LENGTH, length as u32);
                if bytes > INLINE_BYTES {
                    let backing = self.new_backing();
                    self.set_word(array, ELEMENTS, backing);
                }
                array
            }
            Kind::Lump => {
                let lump = self.take_cell(words, id, birth);
                self.set_long(lump, LUMP_SIZE, length);
                lump
            }
        }
    }

    #[inline(always)]
    pub fn create_instance(&mut self, id: ShapeId, birth: Birth) -> Ref {
        self.take_cell(self.shapes[id.0 as usize].words, id, birth)
    }

    #[inline(always)]
    fn take_cell(&mut self, words: u32, shape: ShapeId, birth: Birth) -> Ref {
        let mut object = Ref(self.free_cells[words as usize]);
        if object.is_null() {
            object = Ref(self.top);
            self.top += words;
            if self.top as usize + LONGEST_BODY > self.arena.len() {
                self.grow_arena();
            }
        } else {
            let next = Ref(self.word(object, SHAPE));
            self.free_cells[words as usize] = next.0;
            self.prefetch(next);
        }
        let start = position(object, SHAPE);
        let cell = &mut self.arena[start..start + words as usize];
        let (header, payload) = cell.split_at_mut(HEADER_WORDS as usize);
        for (word, value) in header.iter_mut().zip(birth.header(shape)) {
            *word = value.to_le_bytes();
        }
        clear(payload);
        object
    }

    #[cold]
    fn grow_arena(&mut self) {
        let wanted = (self.top as usize + LONGEST_BODY).next_multiple_of(ARENA_STEP);
        if wanted > self.arena.capacity() {
            self.arena.reserve_exact(wanted - self.arena.len() + wanted / 4);
        }
        // The spaces' lists and the collectors' queues take about half as much again.
        self.charge(((wanted - self.arena.len()) * size_of::<Word>()) as u64 * 3 / 2);
        self.arena.resize(wanted, [0; 4]);
        self.cover_arena();
    }

    fn prepare_for(&mut self, words: u32) {
        if self.free_cells.len() <= words as usize {
            self.free_cells.resize(words as usize + 1, 0);
        }
    }

    #[inline(always)]
    pub fn free(&mut self, object: Ref) {
        let (words, has_backing) = self.cell_words(object);
        if has_backing {
            self.free_backing(self.word(object, ELEMENTS));
        }
        if !self.is_young(object) {
            self.tenured.set(object, false);
        }
        let next = std::mem::replace(&mut self.free_cells[words as usize], object.0);
        let state = Home::Freed as u32;
        *self.words_mut(object, SHAPE) =
            [next.to_le_bytes(), state.to_le_bytes(), words.to_le_bytes()];
    }

    /// Counts host memory against the limit.
    pub fn charge(&mut self, bytes: u64) {
        self.host_bytes += bytes;
        self.exhausted |= self.host_bytes > self.host_limit;
    }

    pub fn refund(&mut self, bytes: u64) {
        self.host_bytes -= bytes;
    }

    /// Whether there is room for a table of all objects, beside what has been charged.
    pub fn has_room_to_spare(&self) -> bool {
        self.host_bytes < self.host_limit / 4 * 3
    }

    #[inline]
    pub fn exhausted(&self) -> bool {
        self.exhausted
    }

    /// The target of a reference object, unless it has been cleared.
    #[inline]
    pub fn referent(&self, object: Ref) -> Option<Ref> {
        let target = Ref(self.word(object, self.shape(object).referent?.slot));
        (!target.is_null()).then_some(target)
    }

    #[inline]
    pub fn is_reference(&self, object: Ref) -> bool {
        self.shape(object).referent.is_some()
    }

    /// Adds the object's strong references to a list, null or not, but for elements never written.
    #[inline(always)]
    pub fn copy_references(&self, object: Ref, list: &mut Vec<Ref>) {
        let shape = self.shape(object);
        if shape.element() == Some(Type::Reference) {
            let (words, _) = self.elements(object, 4, 0..self.length(object) as usize).as_chunks();
            return list.extend(words.iter().map(|&word| Ref(u32::from_le_bytes(word))));
        }
        for &slot in &shape.references {
            list.push(Ref(self.word(object, slot)));
        }
    }

    /// Visits the object's non-null strong references by ascending offset.
    #[inline(always)]
    pub fn each_reference(&self, object: Ref, mut visit: impl FnMut(Ref)) {
        let shape = self.shape(object);
        if shape.element() == Some(Type::Reference) {
            return self.references_in(object, 0..self.length(object) as usize).for_each(visit);
        }
        for &slot in &shape.references {
            let target = Ref(self.word(object, slot));
            if !target.is_null() {
                visit(target);
            }
        }
    }
}

#[inline(always)]
fn position(object: Ref, slot: Slot) -> usize {
    object.0 as usize + slot.0 as usize
}

/// Unlike indexing, this panics without arguments, which would tie up the interpreter's registers.
#[cold]
#[inline(never)]
fn outside_arena() -> ! {
    panic!("an object lies outside the arena")
}

/// The size of the cell for an array whose elements take `bytes`.
#[inline(always)]
fn array_words(bytes: usize) -> u32 {
    ELEMENTS.0 + if bytes > INLINE_BYTES { 1 } else { bytes.div_ceil(8) as u32 * 2 }
}

/// Zeroes whole words. Most objects are so small that calling `memset` would cost more.
#[inline(always)]
fn clear(payload: &mut [Word]) {
    match payload.len() {
        0 => {}
        1 => payload[0] = [0; 4],
        length @ 2..=4 => {
            payload[..2].fill([0; 4]);
            payload[length - 2..].fill([0; 4]);
        }
        length @ 5..=8 => {
            payload[..4].fill([0; 4]);
            payload[length - 4..].fill([0; 4]);
        }
        _ => payload.fill([0; 4]),
    }
}
