//! Objects as the host keeps them.
//!
//! An object never moves on the host: the collectors change only the space and address in its
//! header. Small objects lie in one arena, where a dead one's cell goes to the next of its size.

mod access;
pub mod layout;
pub mod shape;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use access::Element;
pub(super) use access::padded;
use layout::{Layout, Type};
use shape::{Kind, Shape, ShapeId, Slot};

use super::HOST_LIMIT;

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

/// The machine's number for the place that allocated an object. 0 is an unknown place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Site(pub u32);

impl Site {
    pub const UNKNOWN: Site = Site(0);
    /// The highest number that a header can hold.
    pub const MAX: u32 = u32::MAX >> SITE_SHIFT;
}

/// Which list an object is on. The first three are the young generation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Home {
    Eden,
    LowerSurvivor,
    UpperSurvivor,
    Old,
    Permgen,
    /// Objects that the start-up lump already counts, and so take no room.
    Startup,
    /// Objects made while looking.
    Scratch,
    Freed,
}

impl Home {
    pub const ALL: [Home; 8] = [
        Home::Eden,
        Home::LowerSurvivor,
        Home::UpperSurvivor,
        Home::Old,
        Home::Permgen,
        Home::Startup,
        Home::Scratch,
        Home::Freed,
    ];

    #[inline]
    pub fn is_young(self) -> bool {
        self as u32 <= Home::UpperSurvivor as u32
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Flag {
    Marked = 1 << 7,
    /// It is in the remembered set.
    Dirty = 1 << 8,
    Hashed = 1 << 9,
    Watched = 1 << 10,
    Interned = 1 << 11,
    /// A reference object that has been queued without being cleared.
    Queued = 1 << 12,
    /// The stress mode found it unreachable.
    Condemned = 1 << 13,
}

// The words of a header. The state holds the home, the age, the flags and the site.
const SHAPE: Slot = Slot(0);
const STATE: Slot = Slot(1);
/// The offset within its space, in units of eight bytes.
const OFFSET: Slot = Slot(2);
const SERIAL: Slot = Slot(3);
const HEADER_WORDS: u32 = 4;
const HOME_MASK: u32 = 0b111;
const AGE_SHIFT: u32 = 3;
const SITE_SHIFT: u32 = 14;
pub const MAX_AGE: u8 = 15;

// An array goes on with its length, and then its elements or the index of its backing.
const LENGTH: Slot = Slot(4);
const ELEMENTS: Slot = Slot(5);
/// Arrays of more host bytes than this have a backing outside the arena.
const INLINE_BYTES: usize = 256;

// The fields of a lump.
pub const LUMP_FIELDS: &str = "next:L size:J";
pub const LUMP_NEXT: Slot = Slot(4);
const LUMP_SIZE: Slot = Slot(5);

const ARENA_STEP: usize = 32 * 1024;

/// Bytes that cost the host nothing until they are written: all beyond `written` are zero.
#[derive(Default)]
pub struct Backing {
    written: Vec<u8>,
    /// For an old array of references, which of its cards are in the remembered set.
    pub dirty: Vec<bool>,
}

pub struct Store {
    pub layout: Layout,
    arena: Vec<u8>,
    /// The first word of the arena that was never used.
    top: u32,
    /// By size in words, the first free cell. Each holds the next in place of its shape.
    free_cells: Vec<u32>,
    backings: Vec<Backing>,
    free_backings: Vec<u32>,
    shapes: Vec<Shape>,
    counters: Vec<u32>,
    counter_of: FxHashMap<Rc<str>, u32>,
    host_bytes: u64,
    exhausted: bool,
}

impl Store {
    pub fn new(layout: Layout) -> Store {
        // The null reference has a header too, so that the barrier need not test for it.
        let mut store = Store {
            layout,
            arena: vec![0; ARENA_STEP],
            top: HEADER_WORDS,
            free_cells: Vec::new(),
            backings: Vec::new(),
            free_backings: Vec::new(),
            shapes: Vec::new(),
            counters: Vec::new(),
            counter_of: FxHashMap::default(),
            host_bytes: 0,
            exhausted: false,
        };
        store.set_word(Ref::NULL, STATE, Home::Freed as u32 | Flag::Marked as u32);
        store.prepare_for(array_words(INLINE_BYTES));
        store
    }

    #[inline(always)]
    fn read<const N: usize>(&self, at: usize) -> [u8; N] {
        self.arena[at..at + N].try_into().expect("the slice has N bytes")
    }

    #[inline(always)]
    fn write<const N: usize>(&mut self, at: usize, bytes: [u8; N]) {
        self.arena[at..at + N].copy_from_slice(&bytes);
    }

    #[inline(always)]
    pub fn word(&self, object: Ref, slot: Slot) -> u32 {
        u32::from_le_bytes(self.read(position(object, slot)))
    }

    #[inline(always)]
    pub fn set_word(&mut self, object: Ref, slot: Slot, value: u32) {
        self.write(position(object, slot), value.to_le_bytes());
    }

    #[inline(always)]
    pub fn long(&self, object: Ref, slot: Slot) -> u64 {
        u64::from_le_bytes(self.read(position(object, slot)))
    }

    #[inline(always)]
    pub fn set_long(&mut self, object: Ref, slot: Slot, value: u64) {
        self.write(position(object, slot), value.to_le_bytes());
    }

    #[inline]
    pub fn shape_id(&self, object: Ref) -> ShapeId {
        ShapeId(self.word(object, SHAPE))
    }

    #[inline]
    pub fn shape(&self, object: Ref) -> &Shape {
        &self.shapes[self.word(object, SHAPE) as usize]
    }

    #[inline]
    pub fn home(&self, object: Ref) -> Home {
        Home::ALL[(self.word(object, STATE) & HOME_MASK) as usize]
    }

    #[inline]
    pub fn is_young(&self, object: Ref) -> bool {
        self.word(object, STATE) & HOME_MASK <= Home::UpperSurvivor as u32
    }

    #[inline]
    pub fn offset(&self, object: Ref) -> u64 {
        u64::from(self.word(object, OFFSET)) * 8
    }

    /// Offsets past 32 GiB all read as the highest.
    #[inline]
    pub fn relocate(&mut self, object: Ref, home: Home, offset: u64) {
        self.set_word(object, STATE, self.word(object, STATE) & !HOME_MASK | home as u32);
        self.set_word(object, OFFSET, packed_offset(offset));
    }

    #[inline]
    pub fn age(&self, object: Ref) -> u8 {
        (self.word(object, STATE) >> AGE_SHIFT) as u8 & MAX_AGE
    }

    #[inline]
    pub fn set_age(&mut self, object: Ref, age: u8) {
        let others = self.word(object, STATE) & !(u32::from(MAX_AGE) << AGE_SHIFT);
        self.set_word(object, STATE, others | u32::from(age) << AGE_SHIFT);
    }

    #[inline]
    pub fn has(&self, object: Ref, flag: Flag) -> bool {
        self.word(object, STATE) & flag as u32 != 0
    }

    #[inline]
    pub fn set_flag(&mut self, object: Ref, flag: Flag, on: bool) {
        let others = self.word(object, STATE) & !(flag as u32);
        self.set_word(object, STATE, if on { others | flag as u32 } else { others });
    }

    pub fn ref_bound(&self) -> usize {
        self.top as usize
    }

    pub fn site(&self, object: Ref) -> Site {
        Site(self.word(object, STATE) >> SITE_SHIFT)
    }

    pub fn serial(&self, object: Ref) -> u32 {
        self.word(object, SERIAL)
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
            Kind::Instance => self.take_cell(words, id, birth),
            Kind::Array { element, .. } => {
                let bytes = length as usize * element.host_size();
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
    fn take_cell(&mut self, words: u32, shape: ShapeId, birth: Birth) -> Ref {
        let mut object = Ref(self.free_cells[words as usize]);
        if object.is_null() {
            object = Ref(self.top);
            self.top += words;
            if self.top as usize * 4 > self.arena.len() {
                self.grow_arena();
            }
        } else {
            self.free_cells[words as usize] = self.word(object, SHAPE);
        }
        let start = position(object, SHAPE);
        let cell = &mut self.arena[start..start + words as usize * 4];
        let (header, payload) = cell.split_at_mut(HEADER_WORDS as usize * 4);
        let site = if birth.site.0 <= Site::MAX { birth.site.0 } else { 0 };
        let state = site << SITE_SHIFT | birth.home as u32;
        let fields = [shape.0, state, packed_offset(birth.offset), birth.serial];
        header.copy_from_slice(fields.map(u32::to_le_bytes).as_flattened());
        clear(payload);
        object
    }

    #[cold]
    fn grow_arena(&mut self) {
        let wanted = (self.top as usize * 4).next_multiple_of(ARENA_STEP);
        if wanted > self.arena.capacity() {
            self.arena.reserve_exact(wanted - self.arena.len() + wanted / 4);
        }
        // The spaces' lists and the collectors' queues take about half as much again.
        self.charge((wanted - self.arena.len()) as u64 * 3 / 2);
        self.arena.resize(wanted, 0);
    }

    fn prepare_for(&mut self, words: u32) {
        if self.free_cells.len() <= words as usize {
            self.free_cells.resize(words as usize + 1, 0);
        }
    }

    #[inline]
    pub fn free(&mut self, object: Ref) {
        let shape = self.shape(object);
        let mut words = shape.words;
        if let Some(element) = shape.element() {
            let bytes = self.length(object) as usize * element.host_size();
            words = array_words(bytes);
            if bytes > INLINE_BYTES {
                self.free_backing(self.word(object, ELEMENTS));
            }
        }
        let next = std::mem::replace(&mut self.free_cells[words as usize], object.0);
        self.set_word(object, SHAPE, next);
        self.set_word(object, STATE, Home::Freed as u32);
    }

    pub fn new_backing(&mut self) -> u32 {
        self.free_backings.pop().unwrap_or_else(|| {
            self.charge(2 * size_of::<Backing>() as u64);
            self.backings.push(Backing::default());
            self.backings.len() as u32 - 1
        })
    }

    pub fn free_backing(&mut self, index: u32) {
        let backing = std::mem::take(&mut self.backings[index as usize]);
        self.refund(backing.written.len() as u64);
        self.free_backings.push(index);
    }

    /// The backing of an array of references, if it is large enough to have one.
    #[inline]
    pub fn backing_of_references(&mut self, object: Ref) -> Option<&mut Backing> {
        let large = self.shape(object).element() == Some(Type::Reference)
            && self.length(object) as usize * 4 > INLINE_BYTES;
        let index = large.then(|| self.word(object, ELEMENTS))?;
        Some(&mut self.backings[index as usize])
    }

    /// What has been written of these bytes of a backing. The rest of them are zero.
    #[inline]
    pub fn backed(&self, index: u32, range: Range<usize>) -> &[u8] {
        let written = &self.backings[index as usize].written;
        &written[range.start.min(written.len())..range.end.min(written.len())]
    }

    /// These bytes of a backing of `total` bytes, or nothing if the host can't spare them.
    #[inline]
    pub fn backed_mut(
        &mut self,
        index: u32,
        range: Range<usize>,
        total: usize,
    ) -> Option<&mut [u8]> {
        if range.end > self.backings[index as usize].written.len() {
            self.extend_backing(index, range.end, total);
        }
        self.backings[index as usize].written.get_mut(range)
    }

    #[cold]
    fn extend_backing(&mut self, index: u32, needed: usize, total: usize) {
        let had = self.backings[index as usize].written.len();
        let wanted = needed.max(had * 4).max(4096).min(total);
        self.charge(wanted as u64);
        if self.exhausted {
            return;
        }
        // A fresh zeroed block leaves the pages that are never written untouched.
        let mut longer = vec![0; wanted];
        let written = &mut self.backings[index as usize].written;
        longer[..had].copy_from_slice(written);
        *written = longer;
        self.refund(had as u64);
    }

    /// Counts host memory against the limit.
    pub fn charge(&mut self, bytes: u64) {
        self.host_bytes += bytes;
        self.exhausted |= self.host_bytes > HOST_LIMIT;
    }

    pub fn refund(&mut self, bytes: u64) {
        self.host_bytes -= bytes;
    }

    #[inline]
    pub fn exhausted(&self) -> bool {
        self.exhausted
    }

    /// What has been written of these elements of an array. The rest of them are zero.
    #[inline]
    pub fn elements(&self, array: Ref, width: usize, range: Range<usize>) -> &[u8] {
        let bytes = range.start * width..range.end * width;
        if self.length(array) as usize * width > INLINE_BYTES {
            return self.backed(self.word(array, ELEMENTS), bytes);
        }
        let start = position(array, ELEMENTS);
        &self.arena[start + bytes.start..start + bytes.end]
    }

    #[inline]
    pub fn elements_mut(
        &mut self,
        array: Ref,
        width: usize,
        range: Range<usize>,
    ) -> Option<&mut [u8]> {
        let bytes = range.start * width..range.end * width;
        let total = self.length(array) as usize * width;
        if total > INLINE_BYTES {
            return self.backed_mut(self.word(array, ELEMENTS), bytes, total);
        }
        let start = position(array, ELEMENTS);
        Some(&mut self.arena[start + bytes.start..start + bytes.end])
    }

    /// The non-null elements of an array of references within `range`, ascending.
    #[inline]
    pub fn references_in(&self, array: Ref, range: Range<usize>) -> impl Iterator<Item = Ref> {
        let (words, _) = self.elements(array, 4, range).as_chunks();
        words.iter().map(|&word| Ref(u32::from_le_bytes(word))).filter(|target| !target.is_null())
    }

    /// The target of a reference object, unless it has been cleared.
    #[inline]
    pub fn referent(&self, object: Ref) -> Option<Ref> {
        let target = Ref(self.word(object, self.shape(object).referent?.slot));
        (!target.is_null()).then_some(target)
    }

    /// Visits the object's non-null strong references by ascending offset.
    #[inline]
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

/// Where and how an object comes into being.
#[derive(Clone, Copy)]
pub struct Birth {
    pub home: Home,
    pub offset: u64,
    pub serial: u32,
    pub site: Site,
}

#[inline(always)]
fn position(object: Ref, slot: Slot) -> usize {
    (object.0 as usize + slot.0 as usize) * 4
}

#[inline(always)]
fn packed_offset(offset: u64) -> u32 {
    u32::try_from(offset / 8).unwrap_or(u32::MAX)
}

/// The size of the cell for an array whose elements take `bytes`.
#[inline(always)]
fn array_words(bytes: usize) -> u32 {
    ELEMENTS.0 + if bytes > INLINE_BYTES { 1 } else { bytes.div_ceil(8) as u32 * 2 }
}

/// Zeroes whole words. Most objects are so small that calling `memset` would cost more.
#[inline(always)]
fn clear(payload: &mut [u8]) {
    match payload.len() {
        0 => {}
        4 => payload.copy_from_slice(&[0; 4]),
        length @ 8..=16 => {
            payload[..8].copy_from_slice(&[0; 8]);
            payload[length - 8..].copy_from_slice(&[0; 8]);
        }
        length @ 17..=32 => {
            payload[..16].copy_from_slice(&[0; 16]);
            payload[length - 16..].copy_from_slice(&[0; 16]);
        }
        _ => payload.fill(0),
    }
}
