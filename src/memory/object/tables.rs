//! Tables with an entry for every object. They lie apart from the headers, so that asking about
//! millions of objects doesn't mean waiting for the host's memory.

use super::header::HEADER_WORDS;
use super::{Ref, Store};

const BITS: usize = u64::BITS as usize;

/// An object's place in a table. No object is smaller than its header.
#[inline(always)]
fn number(object: Ref) -> usize {
    (object.0 / HEADER_WORDS) as usize
}

/// One value for each object.
#[derive(Default)]
pub struct PerObject<T>(Vec<T>);

impl<T: Copy + Default> PerObject<T> {
    /// If the default is a zero, only the pages that are written cost the host anything.
    pub(in crate::memory) fn covering(store: &Store) -> PerObject<T> {
        PerObject(vec![T::default(); store.numbers()])
    }

    pub(in crate::memory) fn cover(&mut self, store: &Store) {
        self.0.reserve_exact(store.numbers() - self.0.len());
        self.0.resize(store.numbers(), T::default());
    }

    #[inline(always)]
    pub fn get(&self, object: Ref) -> T {
        self.0[number(object)]
    }

    #[inline(always)]
    pub fn set(&mut self, object: Ref, value: T) {
        self.0[number(object)] = value;
    }
}

/// One bit for each object. It is clear for those that are newer than the bitmap.
#[derive(Default)]
pub struct Bitmap(Vec<u64>);

impl Bitmap {
    pub fn covering(store: &Store) -> Bitmap {
        Bitmap(vec![0; store.numbers().div_ceil(BITS)])
    }

    pub fn cover(&mut self, store: &Store) {
        self.0.resize(store.numbers().div_ceil(BITS), 0);
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    #[inline(always)]
    pub fn get(&self, object: Ref) -> bool {
        let number = number(object);
        self.0.get(number / BITS).is_some_and(|word| word >> (number % BITS) & 1 != 0)
    }

    #[inline(always)]
    pub fn set(&mut self, object: Ref, on: bool) {
        let (word, bit) = (&mut self.0[number(object) / BITS], 1 << (number(object) % BITS));
        *word = if on { *word | bit } else { *word & !bit };
    }
}

impl Store {
    fn numbers(&self) -> usize {
        self.arena.len().div_ceil(HEADER_WORDS as usize)
    }

    pub(super) fn cover_arena(&mut self) {
        let words = self.numbers().div_ceil(BITS);
        self.marked.0.resize(words, 0);
        self.tenured.0.resize(words, 0);
    }

    /// Null always is.
    #[inline(always)]
    pub fn is_marked(&self, object: Ref) -> bool {
        self.marked.get(object)
    }

    #[inline(always)]
    pub fn set_marked(&mut self, object: Ref, on: bool) {
        self.marked.set(object, on);
    }

    pub fn mark_exactly(&mut self, objects: &Bitmap) {
        self.marked.0.copy_from_slice(&objects.0);
        self.set_marked(Ref::NULL, true);
    }

    pub fn mark_all(&mut self) {
        self.marked.0.fill(u64::MAX);
    }

    pub fn clear_marks(&mut self) {
        self.marked.clear();
        self.set_marked(Ref::NULL, true);
    }

    /// Whether a collector has put it in the old generation, and it is there still.
    #[inline(always)]
    pub fn is_tenured(&self, object: Ref) -> bool {
        self.tenured.get(object)
    }
}
