//! What a collector asks of millions of objects: whether each is marked, and whether it is old.
//! These bits lie apart from the headers, so that asking doesn't mean waiting for the host's memory.

use super::header::HEADER_WORDS;
use super::{Ref, Store};

const BITS: usize = u64::BITS as usize;

/// A bit for each place in the arena where an object may start.
#[derive(Clone, Default)]
pub struct Bitmap(Vec<u64>);

impl Bitmap {
    pub fn cover(&mut self, arena_words: usize) {
        self.0.resize(arena_words.div_ceil(HEADER_WORDS as usize * BITS), 0);
    }

    #[inline(always)]
    fn get(&self, object: Ref) -> bool {
        let (word, bit) = place(object);
        self.0[word] & bit != 0
    }

    #[inline(always)]
    pub fn set(&mut self, object: Ref, on: bool) {
        let (word, bit) = place(object);
        let word = &mut self.0[word];
        *word = if on { *word | bit } else { *word & !bit };
    }
}

/// The word that has an object's bit, and that bit. No object is smaller than its header.
#[inline(always)]
fn place(object: Ref) -> (usize, u64) {
    let number = (object.0 / HEADER_WORDS) as usize;
    (number / BITS, 1 << (number % BITS))
}

impl Store {
    /// Null always is.
    #[inline(always)]
    pub fn is_marked(&self, object: Ref) -> bool {
        self.marked.get(object)
    }

    #[inline(always)]
    pub fn set_marked(&mut self, object: Ref, on: bool) {
        self.marked.set(object, on);
    }

    pub fn marks(&self) -> Bitmap {
        self.marked.clone()
    }

    pub fn restore_marks(&mut self, earlier: &Bitmap) {
        self.marked.0[..earlier.0.len()].copy_from_slice(&earlier.0);
    }

    pub fn clear_marks(&mut self) {
        self.marked.0.fill(0);
        self.set_marked(Ref::NULL, true);
    }

    /// Whether a collector has put it in the old generation, and it is there still.
    #[inline(always)]
    pub fn is_tenured(&self, object: Ref) -> bool {
        self.tenured.get(object)
    }
}
