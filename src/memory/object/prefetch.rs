//! Asking the host for objects before they are read. In a large heap each read would otherwise
//! wait twenty times as long as when many are under way at once. Nothing here changes a result.

use prefetch_index::prefetch_index;

use super::{Ref, Store};
use crate::memory::Memory;

/// How many objects early a walk asks.
const LEAD: usize = 24;
/// Most objects end within so many words, but may cross into the host's next cache line.
const USUAL_WORDS: usize = 8;

impl AsRef<Ref> for Ref {
    fn as_ref(&self) -> &Ref {
        self
    }
}

impl Store {
    #[inline(always)]
    pub fn prefetch(&self, object: Ref) {
        prefetch_index(&self.arena, object.0 as usize);
        prefetch_index(&self.arena, object.0 as usize + USUAL_WORDS);
    }

    /// For a walk that has yet to come to these, from first to last.
    #[inline(always)]
    pub fn prefetch_among(&self, waiting: impl IntoIterator<Item = impl AsRef<Ref>>) {
        if let Some(object) = waiting.into_iter().nth(LEAD) {
            self.prefetch(*object.as_ref());
        }
    }

    /// For a breadth-first walk that reads each child as it finds it.
    #[inline(always)]
    pub fn run_ahead_in(&self, queue: &[Ref]) {
        if let Some(next) = queue.first_chunk::<LEAD>() {
            self.prefetch(next[LEAD - 1]);
            self.each_of_few_references(next[LEAD / 2], |child| self.prefetch(child));
        }
    }

    #[inline]
    pub fn prefetching(&self, objects: &[Ref]) -> impl Iterator<Item = Ref> {
        objects.iter().enumerate().map(move |(index, &object)| {
            self.prefetch_among(&objects[index..]);
            object
        })
    }

    /// Long arrays are left to the walk itself.
    #[inline(always)]
    fn each_of_few_references(&self, object: Ref, visit: impl FnMut(Ref)) {
        let shape = self.shape(object);
        if !shape.is_leaf && (shape.element().is_none() || self.length(object) as usize <= LEAD) {
            self.each_reference(object, visit);
        }
    }
}

/// The same for whoever looks at the heap.
impl Memory {
    #[inline(always)]
    pub fn prefetch(&self, object: Ref) {
        self.store.prefetch(object);
    }

    #[inline(always)]
    pub fn prefetch_among(&self, waiting: impl IntoIterator<Item = impl AsRef<Ref>>) {
        self.store.prefetch_among(waiting);
    }
}

/// Runs ahead of a depth-first walk, as it works its way down a tall stack.
#[derive(Default)]
pub struct Scout {
    height: usize,
}

impl Scout {
    /// Asks for an object far down the stack, for the children of a nearer one, and for the
    /// grandchildren of the nearest.
    #[inline(always)]
    pub fn run_ahead<T: Copy>(&mut self, memory: &Memory, stack: &[T], object: impl Fn(T) -> Ref) {
        if (self.height..self.height + LEAD).contains(&stack.len()) {
            return;
        }
        self.height = stack.len();
        let Some(top) = stack.last_chunk::<LEAD>() else { return };
        let [far, nearer, nearest] = [top[0], top[LEAD / 3], top[2 * LEAD / 3]];
        let store = &memory.store;
        store.prefetch(object(far));
        store.each_of_few_references(object(nearer), |child| store.prefetch(child));
        store.each_of_few_references(object(nearest), |child| {
            store.each_of_few_references(child, |grandchild| store.prefetch(grandchild));
        });
    }
}
