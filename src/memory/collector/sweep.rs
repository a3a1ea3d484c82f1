//! Sweeping: freeing the old generation's dead objects where they lie.
//!
//! It is quick because nothing moves, and it leaves holes, so that a large object may find no room
//! although the total would do.

use super::Scope;
use super::mark::Assumptions;
use crate::memory::object::Home;
use crate::memory::{Memory, Roots, costs};
use crate::report::collection::{Cause, FullReason, Kind, Sweep};

impl Memory {
    pub(in crate::memory) fn mark_and_sweep(
        &mut self,
        cause: Cause,
        reason: FullReason,
        roots: &dyn Roots,
    ) {
        let mut tally = self.begin_collection(cause, Scope::Full, roots);
        let used_before = self.heap[Home::Old].used();
        let spared = [Home::Eden, self.heap.from, self.heap.to, Home::Permgen, Home::Startup];
        let presumed_live =
            spared.iter().flat_map(|&home| &self.heap[home].objects).copied().collect();
        let assumptions =
            Assumptions { presumed_live, unloads_classes: false, clears_soft_references: false };
        let marked = self.mark(roots, assumptions, &mut tally);
        self.heap.remembered.cards.retain(|card| self.store.is_marked(card.holder));
        for home in spared {
            for &object in &self.heap[home].objects {
                self.store.set_marked(object, false);
            }
        }

        let mut objects = self.vacate_in_address_order(Home::Old);
        let swept = objects.len() as u64;
        objects.retain(|&object| self.unmark_or_reclaim(object, &mut tally));
        let old = &mut self.heap[Home::Old];
        for &object in &objects {
            // Neighbouring dead objects and old holes merge into one.
            let (top, gap) = (old.top(), self.store.offset(object).saturating_sub(old.top()));
            old.room.top += gap + self.store.size(object);
            old.add_hole(top, gap);
        }
        old.objects = objects;
        tally.freed = used_before - old.used();
        let sweep = Sweep { reason, holes: old.hole_count(), largest_free: old.largest_free() };

        self.work += swept;
        let pause = costs::FULL_PAUSE + marked * costs::MARK_OBJECT + swept * costs::SWEEP_OBJECT;
        self.end_collection(tally, Kind::Sweep(sweep), pause);
    }
}
