//! Running a probe without leaving a trace.
//!
//! While looking, new objects go to a scratch space, nothing is collected, and each write to an
//! older object is noted so that it can be undone.

use std::ops::Range;

use super::object::{Home, padded};
use super::{Memory, Placement, Ref, Slot};
use crate::report::collection::Role;

/// A write to an object that was there before looking began.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Write {
    pub object: Ref,
    /// Absent for an array's elements, and for the block of a direct buffer.
    pub slot: Option<Slot>,
}

enum Undo {
    Word { object: Ref, slot: Slot, value: u32 },
    Elements { array: Ref, width: usize, range: Range<usize>, bytes: Vec<u8> },
}

#[derive(Default)]
pub struct Journal {
    writes: Vec<Write>,
    undo: Vec<Undo>,
    /// The direct blocks allocated while looking.
    pub blocks: Vec<u64>,
    /// What to go back to.
    outside: Option<(Placement, u64)>,
}

impl Memory {
    pub fn begin_looking(&mut self) {
        self.journal.outside = Some((self.set_placement(Placement::Scratch), self.clock));
    }

    #[inline]
    pub fn is_looking(&self) -> bool {
        self.placement() == Placement::Scratch
    }

    /// Whether the object was made during this look.
    pub fn is_scratch(&self, object: Ref) -> bool {
        self.store.home(object) == Home::Scratch
    }

    /// Whether such an object would simply have gone to Eden, had the program made it.
    pub fn would_start_in_eden(&self, object: Ref) -> bool {
        let (size, heap) = (self.size(object), self.summary());
        let is_small = self.plan.as_ref().is_some_and(|plan| size < plan.large_from());
        is_small && size + heap.used_by(Role::Eden) <= heap.capacity_of(Role::Eden)
    }

    /// The writes to older objects so far in this look.
    pub fn writes_while_looking(&self) -> &[Write] {
        &self.journal.writes
    }

    /// Frees what the look allocated, undoes its writes to older objects, and lists those.
    pub fn end_looking(&mut self) -> Vec<Write> {
        let Journal { writes, undo, blocks, outside } = std::mem::take(&mut self.journal);
        for step in undo.into_iter().rev() {
            match step {
                Undo::Word { object, slot, value } => self.store.set_word(object, slot, value),
                Undo::Elements { array, width, range, bytes } => {
                    if let Some(elements) = self.store.elements_mut(array, width, range) {
                        elements.copy_from_slice(&bytes);
                    }
                }
            }
        }
        blocks.into_iter().for_each(|address| self.native.free(&mut self.store, address));
        self.strings.scratch.clear();
        for object in self.heap[Home::Scratch].vacate().into_iter().rev() {
            self.store.free(object);
        }
        self.allocator.scratch_serial = 0;
        if let Some((placement, clock)) = outside {
            self.set_placement(placement);
            self.clock = clock;
        }
        writes
    }

    #[cold]
    pub(super) fn guard_field(&mut self, object: Ref, slot: Slot, words: u32) {
        if self.must_undo(object, Some(slot)) {
            let slots = (slot.0..slot.0 + words).map(Slot);
            let steps =
                slots.map(|slot| Undo::Word { object, slot, value: self.store.word(object, slot) });
            self.journal.undo.extend(steps);
        }
    }

    #[cold]
    pub(super) fn guard_elements(&mut self, array: Ref, width: usize, range: Range<usize>) {
        if self.must_undo(array, None) {
            let bytes =
                padded(self.store.elements(array, width, range.clone()), range.len() * width)
                    .into_owned();
            self.journal.undo.push(Undo::Elements { array, width, range, bytes });
        }
    }

    /// Notes a write that isn't carried out.
    pub(super) fn refuse_write(&mut self, object: Ref) {
        self.journal.writes.push(Write { object, slot: None });
    }

    fn must_undo(&mut self, object: Ref, slot: Option<Slot>) -> bool {
        self.check_held(object);
        let older = self.is_looking() && !self.is_scratch(object);
        if older {
            self.journal.writes.push(Write { object, slot });
        }
        older
    }
}
