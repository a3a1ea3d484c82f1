//! Compacting: mark what lives, then slide it to the bottom of the heap.
//!
//! The plan says which dead objects may stay, and where each live one goes.
//!
//! Near exhaustion one full collection follows another, and almost nothing moves. So an object that
//! stays takes along its live neighbours from last time, which are never looked at.

use std::ops::Range;

use super::mark::Assumptions;
use super::{MARK_WORK, MOVE_WORK, PASS_WORK, Scope, Tally};
use crate::memory::heap::{Heap, Space};
use crate::memory::object::{Flag, Home};
use crate::memory::plans::Room;
use crate::memory::{Memory, Ref, Roots, costs};
use crate::report::collection::{Cause, Full, FullReason, Kind, LifeStep, PromotionReason};

/// Dead objects that lie next to each other.
#[derive(Default)]
struct DeadRun {
    size: u64,
    /// Whether any of them was the program's rather than the JVM's.
    is_programs: bool,
}

pub struct Compaction<'a> {
    pub memory: &'a mut Memory,
    pub tally: Tally,
    /// Whether the collector writes over the headers, so that objects lose their ages.
    pub resets_ages: bool,
    pub prices: costs::Prices,
    reason: FullReason,
    marked: u64,
    dead_wood: u64,
    moved: u64,
}

impl<'a> Compaction<'a> {
    /// Marks. Each object of the heap is then to be kept or freed, once.
    pub fn begin(
        memory: &'a mut Memory,
        cause: Cause,
        reason: FullReason,
        roots: &dyn Roots,
    ) -> Self {
        let mut tally = memory.begin_collection(cause, Scope::Full, roots);
        let assumptions = Assumptions {
            presumed_live: Vec::new(),
            unloads_classes: memory.method_area.unloads_classes,
            clears_soft_references: reason.clears_soft_references(),
        };
        let marked = memory.mark(roots, assumptions, &mut tally);
        memory.heap.remembered.take(&mut memory.store);
        memory.work += memory.heap.population() as u64 * PASS_WORK;
        Compaction {
            memory,
            tally,
            resets_ages: true,
            prices: costs::Prices::FULL,
            reason,
            marked,
            dead_wood: 0,
            moved: 0,
        }
    }

    /// Slides the old generation's live objects down. Of each stretch between them, `dead_wood`
    /// says how many bytes stay, which saves moving everything above.
    pub fn slide_old(&mut self, mut dead_wood: impl FnMut(Range<u64>) -> u64) {
        let old = self.take_space(Home::Old);
        let (mut dead_run, mut end_of_live, mut index) = (DeadRun::default(), 0, 0);
        while let Some(&object) = old.objects.get(index) {
            self.memory.store.prefetch_among(&old.objects[index..]);
            let (offset, size) = (self.memory.store.offset(object), self.memory.size(object));
            index += 1;
            if !self.memory.is_marked(object) {
                dead_run.size += size;
                dead_run.is_programs |= self.memory.is_programs(object);
                self.memory.reclaim(object, &mut self.tally);
                continue;
            }
            if offset > end_of_live {
                self.pass_dead_run(std::mem::take(&mut dead_run), dead_wood(end_of_live..offset));
            }
            end_of_live = offset + size;
            let room = &mut self.memory.heap[Home::Old].room;
            let destination = room.top;
            room.top += size;
            self.keep(object, size, (Home::Old, destination));
            if destination == offset {
                index += self.keep_neighbours(Home::Old, &old, index);
                end_of_live = self.memory.heap[Home::Old].top();
            }
        }
        if old.top() > end_of_live {
            self.pass_dead_run(dead_run, dead_wood(end_of_live..old.top()));
        }
        self.memory.collector.spare_lists[Home::Old as usize] = old.objects;
    }

    /// Empties a space, and gives it as it was, in address order.
    fn take_space(&mut self, home: Home) -> Space {
        self.memory.sort_by_address(home);
        let space = self.memory.heap[home].take();
        // The lists are long, so the host's memory for them is used again.
        let mut list = std::mem::take(&mut self.memory.collector.spare_lists[home as usize]);
        list.clear();
        self.memory.heap[home].objects = list;
        space
    }

    /// The object before `index` has stayed where it was, and so do the live ones that were
    /// settled next to it. Gives their number.
    #[inline(always)]
    fn keep_neighbours(&mut self, home: Home, before: &Space, index: usize) -> usize {
        let Memory { store, heap, .. } = &mut *self.memory;
        let neighbours = before.settled_and_marked(index, store);
        if let Some(&last) = neighbours.last() {
            heap[home].objects.extend_from_slice(neighbours);
            heap[home].room.top = store.offset(last) + store.size(last);
        }
        neighbours.len()
    }

    fn pass_dead_run(&mut self, DeadRun { size, is_programs }: DeadRun, stays: u64) {
        self.tally.freed += size.saturating_sub(stays);
        if stays > 0 {
            self.dead_wood += if is_programs { stays } else { 0 };
            self.memory.leave_dead_wood(stays, is_programs);
        }
    }

    /// Empties a space, and moves each of its live objects, in address order, to the room that
    /// `place` takes for an object of that offset and size. Once it leaves one where it is, it
    /// must be content for the next to stay too.
    pub fn slide(&mut self, home: Home, mut place: impl FnMut(&mut Heap, u64, u64) -> Room) {
        let (space, mut index) = (self.take_space(home), 0);
        while let Some(&object) = space.objects.get(index) {
            self.memory.store.prefetch_among(&space.objects[index..]);
            let (offset, size) = (self.memory.store.offset(object), self.memory.size(object));
            index += 1;
            if !self.memory.is_marked(object) {
                self.free(object, size);
                continue;
            }
            let room = place(&mut self.memory.heap, offset, size);
            self.keep(object, size, room);
            if room == (home, offset) {
                index += self.keep_neighbours(home, &space, index);
            }
        }
        self.memory.collector.spare_lists[home as usize] = space.objects;
    }

    /// Frees a dead object that has been taken off its space's list.
    #[inline(always)]
    pub fn free(&mut self, object: Ref, size: u64) {
        self.tally.freed += size;
        self.memory.reclaim(object, &mut self.tally);
    }

    /// Puts a live object that has been taken off its space's list where it belongs from now on.
    #[inline(always)]
    pub fn keep(&mut self, object: Ref, size: u64, (home, offset): Room) {
        let Memory { store, heap, .. } = &mut *self.memory;
        heap.admit(object, size, (home, offset));
        // Most long-lived objects already lie there.
        if (home, offset) != (store.home(object), store.offset(object)) {
            self.relocate(object, size, (home, offset));
        }
        if self.resets_ages {
            self.memory.store.restore_header(object);
        }
    }

    #[inline]
    fn relocate(&mut self, object: Ref, size: u64, (home, offset): Room) {
        let memory = &mut *self.memory;
        let origin = memory.store.home(object);
        self.moved += size;
        memory.work += MOVE_WORK;
        memory.store.relocate(object, home, offset);
        if origin.is_young() && home == Home::Old {
            memory.note_promotion(object, size, PromotionReason::FullCollection, &mut self.tally);
        } else if home != origin && memory.store.has(object, Flag::Watched) {
            memory.note_life(object, LifeStep::LeftYoung { space: memory.heap.name_of(home) });
        }
    }

    /// Writes the record of a collection that was allowed to leave this much dead wood.
    pub fn finish(self, dead_wood_budget: u64) {
        let Compaction { memory, mut tally, reason, marked, dead_wood, moved, .. } = self;
        memory.compact_outside_heap(&mut tally);
        memory.store.clear_marks();
        memory.heap.settle();
        memory.remember_all_again();
        memory.method_area.move_threshold(memory.heap[Home::Permgen].used());

        let adjust = if memory.handles { costs::ADJUST_HANDLE } else { costs::ADJUST_OBJECT };
        let phase_nanos = [
            self.prices.pause + marked * costs::MARK_OBJECT,
            marked * costs::PLAN_OBJECT,
            marked * adjust,
            costs::per_kib(self.prices.move_per_kib, moved),
        ];
        let left_young = memory.summary().young_used();
        let full = Full { reason, dead_wood, dead_wood_budget, left_young, phase_nanos };
        memory.end_collection(tally, Kind::Full(full), phase_nanos.iter().sum());
    }
}

impl Memory {
    fn compact_outside_heap(&mut self, tally: &mut Tally) {
        for home in [Home::Permgen, Home::Startup] {
            let mut objects = self.heap[home].vacate();
            objects.retain(|&object| self.unmark_or_reclaim(object, tally));
            for &object in objects.iter().filter(|_| home == Home::Permgen) {
                self.store.relocate(object, home, self.heap[home].top());
                self.heap[home].room.top += self.store.size(object);
            }
            self.heap[home].objects = objects;
        }
    }

    /// Readies a live object for the next collection, or frees a dead one. True if it lives.
    #[inline]
    pub(in crate::memory) fn unmark_or_reclaim(&mut self, object: Ref, tally: &mut Tally) -> bool {
        let live = self.store.is_marked(object);
        if live {
            self.store.set_marked(object, false);
        } else {
            self.reclaim(object, tally);
        }
        live
    }

    /// If some objects stayed young or are tracked, any old one may point at them. Finding out
    /// which can wait, since another full collection may come first.
    pub(in crate::memory) fn remember_all_again(&mut self) {
        let heap = &mut self.heap;
        heap.remembered.is_incomplete =
            Home::ALL.iter().any(|&home| home.is_tracked() && heap.objects(home).next().is_some());
    }

    pub(in crate::memory) fn complete_remembered_set(&mut self) {
        let heap = &mut self.heap;
        if !std::mem::take(&mut heap.remembered.is_incomplete) {
            return;
        }
        self.work += heap.population() as u64 * MARK_WORK;
        let store = &self.store;
        let is_holder = |&object: &Ref| {
            if store.is_young(object) || store.shape(object).is_leaf {
                return false;
            }
            let mut found = store.is_reference(object);
            store.each_reference(object, |target| found |= !store.is_tenured(target));
            found
        };
        for holder in Vec::from_iter(store.objects().filter(is_holder)) {
            heap.remembered.add_if_pointing_at_young(&mut self.store, holder);
        }
    }

    /// The offset and size of each stretch of marked objects in a space, in the order of its list.
    /// Only settled objects are joined into longer stretches.
    pub(in crate::memory) fn live_stretches(&self, home: Home) -> impl Iterator<Item = (u64, u64)> {
        let (space, mut index) = (&self.heap[home], 0);
        std::iter::from_fn(move || {
            index += space.objects[index..].iter().position(|&object| self.is_marked(object))?;
            self.store.prefetch_among(&space.objects[index..]);
            let start = self.store.offset(space.objects[index]);
            index += 1 + space.settled_and_marked(index + 1, &self.store).len();
            let last = space.objects[index - 1];
            Some((start, self.store.offset(last) + self.size(last) - start))
        })
    }

    pub(in crate::memory) fn vacate_in_address_order(&mut self, home: Home) -> Vec<Ref> {
        self.sort_by_address(home);
        self.heap[home].vacate()
    }

    pub(in crate::memory) fn sort_by_address(&mut self, home: Home) {
        let Space { objects, settled, shuffled, .. } = &mut self.heap[home];
        if std::mem::take(shuffled) {
            self.store.order_by_address(&mut objects[*settled..]);
        }
    }
}
