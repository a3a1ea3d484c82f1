//! One stretch of simulated addresses.

use std::collections::BTreeSet;

use crate::memory::Ref;

/// A space fills from the bottom. Only a sweep leaves holes below its top.
#[derive(Default)]
pub struct Space {
    /// In the order of their arrival, which is address order until a hole is filled.
    pub objects: Vec<Ref>,
    pub capacity: u64,
    pub used: u64,
    /// The size and offset of each hole, smallest first.
    holes: BTreeSet<(u64, u64)>,
    hole_bytes: u64,
    /// Whether a hole was filled since the objects were last in address order.
    pub shuffled: bool,
}

impl Space {
    #[inline]
    pub fn free(&self) -> u64 {
        self.capacity - self.used
    }

    /// The end of the highest object.
    #[inline]
    pub fn top(&self) -> u64 {
        self.used + self.hole_bytes
    }

    pub fn hole_count(&self) -> u64 {
        self.holes.len() as u64
    }

    pub fn largest_free(&self) -> u64 {
        self.holes.last().map_or(0, |&(size, _)| size).max(self.capacity - self.top())
    }

    /// Takes room for an object from the best-fitting hole or else the top, and gives its offset.
    #[inline]
    pub fn claim(&mut self, size: u64) -> Option<u64> {
        let in_hole = if self.hole_bytes > 0 { self.claim_hole(size) } else { None };
        let offset = in_hole.or((size <= self.capacity - self.top()).then(|| self.top()))?;
        self.used += size;
        Some(offset)
    }

    fn claim_hole(&mut self, size: u64) -> Option<u64> {
        let &(room, offset) = self.holes.range((size, 0)..).next()?;
        self.holes.remove(&(room, offset));
        self.hole_bytes -= room;
        self.add_hole(offset + size, room - size);
        self.shuffled = true;
        Some(offset)
    }

    pub fn add_hole(&mut self, offset: u64, size: u64) {
        if size > 0 {
            self.holes.insert((size, offset));
            self.hole_bytes += size;
        }
    }

    /// Empties the space, and gives what lay in it.
    pub fn vacate(&mut self) -> Vec<Ref> {
        let emptied = Space { capacity: self.capacity, ..Space::default() };
        std::mem::replace(self, emptied).objects
    }
}
