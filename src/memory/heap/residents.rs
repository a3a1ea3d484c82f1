//! The objects of one old region. Most pauses concern few regions, and never look at the others.

use crate::memory::Ref;
use crate::memory::object::Store;

#[derive(Default)]
pub struct Residents {
    pub objects: Vec<Ref>,
    /// Their sizes, added up.
    pub bytes: u64,
    /// How many of the first of them a full pause has been through. Those are in address order.
    settled: usize,
}

impl Residents {
    #[inline]
    pub fn add(&mut self, object: Ref, size: u64) {
        self.objects.push(object);
        self.bytes += size;
    }

    pub fn take_unmarked(&mut self, store: &Store) -> Vec<Ref> {
        let is_dead = |&object: &Ref| !store.is_marked(object);
        let Some(first) = self.objects.iter().position(is_dead) else { return Vec::new() };
        let settled = &self.objects[first.min(self.settled)..self.settled];
        self.settled -= settled.iter().copied().filter(is_dead).count();
        let dead = self.objects.extract_if(first.., |object| is_dead(object)).collect();
        self.without(dead, store)
    }

    pub fn take_unsettled(&mut self, store: &Store) -> Vec<Ref> {
        let unsettled = self.objects.split_off(self.settled);
        self.without(unsettled, store)
    }

    fn without(&mut self, taken: Vec<Ref>, store: &Store) -> Vec<Ref> {
        self.bytes -= store.prefetching(&taken).map(|object| store.size(object)).sum::<u64>();
        taken
    }

    pub fn settle(&mut self) {
        self.settled = self.objects.len();
    }

    /// Whether they lie side by side in so many bytes, as the last full pause left them.
    pub fn are_packed_into(&self, bytes: u64) -> bool {
        self.bytes == bytes && self.settled == self.objects.len()
    }
}
