//! One stretch of simulated addresses.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::memory::Ref;
use crate::memory::object::Store;

/// Room that is handed out from its low end, by moving a pointer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Bump {
    pub top: u64,
    pub end: u64,
}

impl Bump {
    #[inline(always)]
    pub fn free(self) -> u64 {
        self.end - self.top
    }

    /// Takes `size` bytes, and gives their offset.
    #[inline(always)]
    pub fn claim(&mut self, size: u64) -> Option<u64> {
        let offset = self.top;
        (size <= self.free()).then(|| {
            self.top += size;
            offset
        })
    }
}

impl From<Range<u64>> for Bump {
    fn from(room: Range<u64>) -> Bump {
        Bump { top: room.start, end: room.end }
    }
}

/// A space fills from the bottom. Only a sweep leaves holes below its top.
#[derive(Default)]
pub struct Space {
    /// In the order of their arrival, which is address order unless the space is `shuffled`.
    pub objects: Vec<Ref>,
    /// How many of the first of them lie side by side, as the last compaction left them.
    pub settled: usize,
    /// Its distance from the start of the heap. Its objects' offsets count from here.
    pub start: u64,
    /// The room above its highest object.
    pub room: Bump,
    /// The size and offset of each hole, smallest first.
    holes: BTreeSet<(u64, u64)>,
    hole_bytes: u64,
    /// Whether a hole or a buffer was filled since the objects were last in address order.
    pub shuffled: bool,
    /// Whether room that counts as used may hold no object, as at the end of a buffer.
    pub has_gaps: bool,
}

impl Space {
    #[inline]
    pub fn capacity(&self) -> u64 {
        self.room.end
    }

    #[inline]
    pub fn used(&self) -> u64 {
        self.room.top - self.hole_bytes
    }

    #[inline]
    pub fn free(&self) -> u64 {
        self.room.free() + self.hole_bytes
    }

    /// The end of the highest object.
    #[inline]
    pub fn top(&self) -> u64 {
        self.room.top
    }

    pub fn resize(&mut self, capacity: u64) {
        self.room.end = capacity;
    }

    /// Says which part of the heap it covers.
    pub fn lay_out(&mut self, start: u64, capacity: u64) {
        self.start = start;
        self.resize(capacity);
    }

    /// Says that some of its room was taken in one piece, to be filled later if at all.
    pub fn note_buffer(&mut self) {
        (self.shuffled, self.has_gaps) = (true, true);
    }

    pub fn hole_count(&self) -> u64 {
        self.holes.len() as u64
    }

    pub fn largest_free(&self) -> u64 {
        self.holes.last().map_or(0, |&(size, _)| size).max(self.room.free())
    }

    /// Takes room for an object from the best-fitting hole or else the top, and gives its offset.
    #[inline]
    pub fn claim(&mut self, size: u64) -> Option<u64> {
        let in_hole = if self.hole_bytes > 0 { self.claim_hole(size) } else { None };
        in_hole.or_else(|| self.room.claim(size))
    }

    fn claim_hole(&mut self, size: u64) -> Option<u64> {
        let &(room, offset) = self.holes.range((size, 0)..).next()?;
        self.holes.remove(&(room, offset));
        self.hole_bytes -= room;
        self.add_hole(offset + size, room - size);
        self.shuffled = true;
        Some(offset)
    }

    /// The stretch must lie below the top.
    pub fn add_hole(&mut self, offset: u64, size: u64) {
        if size > 0 {
            self.holes.insert((size, offset));
            self.hole_bytes += size;
        }
    }

    /// The marked objects from this index on that are settled, up to the first that is not.
    #[inline]
    pub fn settled_and_marked(&self, index: usize, store: &Store) -> &[Ref] {
        let settled = self.objects.get(index..self.settled).unwrap_or_default();
        &settled[..settled.iter().take_while(|&&object| store.is_marked(object)).count()]
    }

    /// Empties the space, and gives what lay in it.
    pub fn vacate(&mut self) -> Vec<Ref> {
        self.take().objects
    }

    /// Empties the space, and gives it as it was.
    pub fn take(&mut self) -> Space {
        let room = Bump::from(0..self.capacity());
        std::mem::replace(self, Space { start: self.start, room, ..Space::default() })
    }
}
