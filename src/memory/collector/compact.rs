//! The full collection: mark what lives, then slide it to the bottom of the heap.

use super::Tally;
use super::mark::Assumptions;
use crate::memory::object::{Flag, Home};
use crate::memory::{Memory, Ref, Roots, costs};
use crate::report::collection::{Cause, Full, FullReason, Kind, LifeStep, PromotionReason};
use crate::settings::Flags;

/// Most full collections leave some dead objects low in the old generation, which saves moving
/// everything above them.
pub struct DeadWoodPolicy {
    /// `MarkSweepDeadRatio`
    percent: u64,
    /// `MarkSweepAlwaysCompactCount`: every so many collections leave none.
    period: u64,
}

impl DeadWoodPolicy {
    pub fn new(flags: &Flags, by_default: bool) -> DeadWoodPolicy {
        DeadWoodPolicy {
            percent: flags.mark_sweep_dead_ratio.unwrap_or(if by_default { 5 } else { 0 }),
            period: flags.mark_sweep_always_compact_count.unwrap_or(4),
        }
    }

    fn budget(&self, collection_number: u64, old_capacity: u64) -> u64 {
        if collection_number.is_multiple_of(self.period) {
            0
        } else {
            old_capacity * self.percent / 100
        }
    }
}

/// Dead objects that lie next to each other.
#[derive(Default)]
struct DeadRun {
    size: u64,
    /// Whether any of them was the program's rather than the JVM's.
    is_programs: bool,
}

struct Compaction<'a> {
    memory: &'a mut Memory,
    tally: Tally,
    /// The spaces to fill, in order, from the current one on. It never goes back.
    destinations: &'a [Home],
    /// How much more dead wood may stay. Nothing once a run of dead objects was too long.
    budget: u64,
    dead_wood: u64,
    moved: u64,
}

impl Memory {
    pub(super) fn mark_and_compact(&mut self, cause: Cause, reason: FullReason, roots: &dyn Roots) {
        self.collector.full_count += 1;
        let mut tally = self.begin_collection(cause);
        let last_resort = reason == FullReason::LastResort;
        let assumptions = Assumptions {
            spared: &[],
            unloads_classes: self.method_area.unloads_classes,
            clears_soft_references: last_resort,
        };
        let marked = self.mark(roots, assumptions, &mut tally);

        self.heap.remembered.take(&mut self.store);
        self.work += self.heap.population() as u64;
        let allowed =
            self.collector.dead_wood.budget(self.collector.full_count, tally.before.old.capacity);
        let budget = if last_resort { 0 } else { allowed };
        let spaces = [Home::Old, Home::Eden, self.heap.from, self.heap.to];
        let mut compaction = Compaction {
            memory: self,
            tally,
            destinations: &spaces,
            budget,
            dead_wood: 0,
            moved: 0,
        };
        for home in spaces {
            compaction.slide(home);
        }
        let Compaction { mut tally, dead_wood, moved, .. } = compaction;
        self.compact_outside_heap(&mut tally);
        self.settle_young_generation();
        self.method_area.move_threshold(self.heap[Home::Permgen].used);

        let adjust = if self.handles { costs::ADJUST_HANDLE } else { costs::ADJUST_OBJECT };
        let phase_nanos = [
            costs::FULL_PAUSE + marked * costs::MARK_OBJECT,
            marked * costs::PLAN_OBJECT,
            marked * adjust,
            costs::per_kib(costs::MOVE_PER_KIB, moved),
        ];
        let left_young = self.heap.young_used();
        let full = Full { reason, dead_wood, dead_wood_budget: budget, left_young, phase_nanos };
        self.end_collection(tally, Kind::Full(full), phase_nanos.iter().sum());
    }

    fn compact_outside_heap(&mut self, tally: &mut Tally) {
        for home in [Home::Permgen, Home::Startup] {
            let mut objects = self.heap[home].vacate();
            objects.retain(|&object| self.unmark_or_reclaim(object, tally));
            for &object in objects.iter().filter(|_| home == Home::Permgen) {
                self.store.relocate(object, home, self.heap[home].used);
                self.heap[home].used += self.store.size(object);
            }
            self.heap[home].objects = objects;
        }
    }

    /// Readies a live object for the next collection, or frees a dead one. True if it lives.
    #[inline]
    pub(super) fn unmark_or_reclaim(&mut self, object: Ref, tally: &mut Tally) -> bool {
        let live = self.store.has(object, Flag::Marked);
        if live {
            self.store.set_flag(object, Flag::Marked, false);
        } else {
            self.reclaim(object, tally);
        }
        live
    }

    /// Brings up to date all that depends on which objects are young.
    fn settle_young_generation(&mut self) {
        let heap = &mut self.heap;
        if heap[heap.from].used == 0 && heap[heap.to].used > 0 {
            heap.swap_survivors();
        }
        if heap.young_used() == 0 {
            return;
        }
        // Some objects stayed young, and any old one may point at them.
        for home in [Home::Old, Home::Permgen, Home::Startup] {
            for index in 0..heap[home].objects.len() {
                let holder = heap[home].objects[index];
                if !self.store.shape(holder).is_leaf {
                    heap.remembered.add_if_pointing_at_young(&mut self.store, holder);
                }
            }
        }
    }
}

impl Compaction<'_> {
    /// Moves the live objects of one space, in address order, as low as they go.
    fn slide(&mut self, home: Home) {
        let mut objects = self.memory.vacate_in_address_order(home);
        // The old generation's list is long, so the host's memory for it is used again.
        if home == Home::Old {
            self.memory.heap[home].objects = std::mem::take(&mut self.memory.collector.spare_list);
        }
        let mut dead_run = DeadRun::default();
        for object in objects.drain(..) {
            let size = self.memory.store.size(object);
            if self.memory.store.has(object, Flag::Marked) {
                if dead_run.size > 0 {
                    self.pass_dead_run(home, std::mem::take(&mut dead_run));
                }
                self.place(object, size, home);
            } else {
                dead_run.size += size;
                dead_run.is_programs |= self.memory.is_programs(object);
                self.memory.reclaim(object, &mut self.tally);
            }
        }
        if dead_run.size > 0 {
            self.pass_dead_run(home, dead_run);
        }
        if home == Home::Old {
            self.memory.collector.spare_list = objects;
        }
    }

    /// Leaves a run of dead objects in place if the budget allows.
    fn pass_dead_run(&mut self, home: Home, DeadRun { size, is_programs }: DeadRun) {
        if home == Home::Old && size <= self.budget {
            self.budget -= size;
            self.dead_wood += if is_programs { size } else { 0 };
            self.memory.leave_dead_wood(size, is_programs);
        } else {
            self.budget = 0;
            self.tally.freed += size;
        }
    }

    #[inline(always)]
    fn place(&mut self, object: Ref, size: u64, origin: Home) {
        let old = &mut self.memory.heap[Home::Old];
        if origin == Home::Old && self.memory.store.offset(object) == old.used {
            // Most long-lived objects already lie where they belong.
            old.used += size;
            old.objects.push(object);
        } else {
            self.relocate(object, size, origin);
        }
        self.memory.store.restore_header(object);
    }

    fn relocate(&mut self, object: Ref, size: u64, origin: Home) {
        let Memory { store, heap, .. } = &mut *self.memory;
        // The search ends at the latest in the object's own space, which has just been emptied.
        let (home, offset) = loop {
            match heap[self.destinations[0]].claim(size) {
                Some(offset) => break (self.destinations[0], offset),
                None => self.destinations = &self.destinations[1..],
            }
        };
        heap[home].objects.push(object);
        if (home, offset) != (origin, store.offset(object)) {
            self.moved += size;
            store.relocate(object, home, offset);
        }
        if origin.is_young() && home == Home::Old {
            self.memory.note_promotion(
                object,
                size,
                PromotionReason::FullCollection,
                &mut self.tally,
            );
        } else if home != origin && store.has(object, Flag::Watched) {
            let space = heap.name_of(home);
            self.memory.note_life(object, LifeStep::LeftYoung { space });
        }
    }
}

impl Memory {
    pub(super) fn vacate_in_address_order(&mut self, home: Home) -> Vec<Ref> {
        let shuffled = self.heap[home].shuffled;
        let mut objects = self.heap[home].vacate();
        if shuffled {
            objects.sort_by_key(|&object| self.store.offset(object));
        }
        objects
    }
}
