//! A mark-sweep old generation, as books teach it: a model of CMS that stops the world.
//!
//! Sweeping frees dead objects where they lie. It is quick because nothing moves, and it leaves
//! holes, so that a large object may find no room although the total would do.

use super::mark::Assumptions;
use crate::memory::object::{Flag, Home};
use crate::memory::{Memory, Roots, costs};
use crate::report::collection::{Cause, FullReason, Kind, Sweep};
use crate::settings::Flags;

/// How full the old generation gets before its first sweep, and before later ones, in percent.
const FIRST_OCCUPANCY: u64 = 50;
const LATER_OCCUPANCY: u64 = 92;
/// `CMSWaitDuration`
const POLL_NANOS: u64 = 2_000_000_000;

pub struct Sweeper {
    /// `CMSInitiatingOccupancyFraction`
    occupancy: Option<u64>,
    /// `UseCMSCompactAtFullCollection`
    compacts: bool,
    /// `CMSFullGCsBeforeCompaction`
    sweeps_before_compaction: u64,
    /// The full collections since the last sweep that occupancy started.
    full_collections: u64,
    has_swept: bool,
}

impl Sweeper {
    pub fn new(flags: &Flags) -> Sweeper {
        Sweeper {
            occupancy: flags.cms_initiating_occupancy_fraction,
            compacts: flags.cms_compact_at_full_collection.unwrap_or(true),
            sweeps_before_compaction: flags.cms_full_gcs_before_compaction.unwrap_or(0),
            full_collections: 0,
            has_swept: false,
        }
    }

    /// Whether the full collection that is due now only sweeps.
    pub fn spares_compaction(&mut self, cause: Cause, reason: FullReason) -> bool {
        let due = self.full_collections >= self.sweeps_before_compaction;
        self.full_collections += 1;
        match (cause, reason) {
            (Cause::Metadata { .. }, _)
            | (_, FullReason::LastResort | FullReason::PromotionFailed) => false,
            (_, FullReason::Requested | FullReason::PromotionUnsafe { .. }) => !self.compacts,
            _ => !(self.compacts && due),
        }
    }
}

impl Memory {
    /// Lets time pass while no thread can run. The background thread looks every two seconds.
    pub fn idle(&mut self, nanos: u64, roots: &dyn Roots) {
        let period = self.now() / POLL_NANOS;
        self.advance(nanos);
        if self.now() / POLL_NANOS > period && !self.is_looking() {
            self.sweep_if_crowded(roots);
        }
    }

    /// Stands in for the background thread, which also looks after each minor collection.
    pub(super) fn sweep_if_crowded(&mut self, roots: &dyn Roots) {
        let Some(sweeper) = &mut self.collector.sweeper else { return };
        let old = &self.heap[Home::Old];
        let percent = old.used * 100 / old.capacity.max(1);
        let default = if sweeper.has_swept { LATER_OCCUPANCY } else { FIRST_OCCUPANCY };
        let threshold = sweeper.occupancy.unwrap_or(default);
        if percent >= threshold {
            sweeper.has_swept = true;
            sweeper.full_collections = 0;
            self.mark_and_sweep(
                Cause::Occupancy { percent, threshold },
                FullReason::Requested,
                roots,
            );
            let resize = self.heap.resize_old(0);
            self.note_resize(resize);
            self.verify_if_asked(roots);
        }
    }

    pub(super) fn mark_and_sweep(&mut self, cause: Cause, reason: FullReason, roots: &dyn Roots) {
        self.collector.full_count += 1;
        let mut tally = self.begin_collection(cause);
        let spared = [Home::Eden, self.heap.from, self.heap.to, Home::Permgen, Home::Startup];
        let assumptions =
            Assumptions { spared: &spared, unloads_classes: false, clears_soft_references: false };
        let marked = self.mark(roots, assumptions, &mut tally);
        self.heap.remembered.cards.retain(|card| self.store.has(card.holder, Flag::Marked));
        for home in spared {
            for &object in &self.heap[home].objects {
                self.store.set_flag(object, Flag::Marked, false);
            }
        }

        let mut objects = self.vacate_in_address_order(Home::Old);
        let swept = objects.len() as u64;
        objects.retain(|&object| self.unmark_or_reclaim(object, &mut tally));
        let old = &mut self.heap[Home::Old];
        for &object in &objects {
            // Neighbouring dead objects and old holes merge into one.
            old.add_hole(old.top(), self.store.offset(object).saturating_sub(old.top()));
            old.used += self.store.size(object);
        }
        old.objects = objects;
        tally.freed = tally.before.old.used - old.used;
        let sweep = Sweep { reason, holes: old.hole_count(), largest_free: old.largest_free() };

        self.work += swept;
        let pause = costs::FULL_PAUSE + marked * costs::MARK_OBJECT + swept * costs::SWEEP_OBJECT;
        self.end_collection(tally, Kind::Sweep(sweep), pause);
    }
}
