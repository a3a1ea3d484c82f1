//! When to collect, and which kind of collection to run.

use crate::memory::object::Home;
use crate::memory::{Memory, Ref, Roots};
use crate::report::collection::{Cause, FullReason, Kind, Resize, ResizeReason};

/// With less room than this in the old generation, a full collection follows a minor one.
const OLD_NEARLY_FULL: u64 = 10_000;

/// A wish for room on the heap.
#[derive(Debug, Clone, Copy)]
pub struct Request {
    pub size: u64,
    /// Whether `PretenureSizeThreshold` keeps it out of the young generation.
    pub pretenured: bool,
}

/// A space, and the offset of the room taken in it.
type Room = (Home, u64);

impl Memory {
    /// Finds room, trying ever more drastic steps. Nothing means an `OutOfMemoryError`.
    pub(in crate::memory) fn place_or_collect(
        &mut self,
        request: Request,
        roots: &dyn Roots,
    ) -> Option<Room> {
        let eden = &self.heap[Home::Eden];
        let cause = Cause::AllocationFailure { requested: request.size, eden_free: eden.free() };
        let old_will_do = self.collector.tight || request.size > eden.capacity;
        if let Some(room) = self.place(request, old_will_do) {
            return Some(room);
        }

        self.collect_for(request, cause, roots);
        if let Some(room) = self.place(request, true).or_else(|| self.expand_for(request)) {
            return Some(room);
        }

        self.collect_as_last_resort(cause, roots);
        let may_expand = self.collector.rules.last_resort_expands;
        self.place(request, true).or_else(|| may_expand.then(|| self.expand_for(request)).flatten())
    }

    /// `gc minor;`, which becomes a full collection where a minor one can't do.
    pub fn collect_minor(&mut self, roots: &dyn Roots) {
        if !self.is_looking() {
            self.collect_young(Cause::Directive, None, roots);
        }
    }

    /// `gc full;` with [`Cause::Directive`], or a full collection for any other cause.
    pub fn collect_full(&mut self, cause: Cause, roots: &dyn Roots) {
        let explicit = matches!(cause, Cause::SystemGc | Cause::DirectMemory { .. });
        let ignored = explicit && self.collector.explicit_gc_disabled;
        if !ignored && !self.is_looking() {
            self.collect_all(cause, FullReason::Requested, 0, roots);
        }
    }

    /// `System.gc()`
    pub fn system_gc(&mut self, roots: &dyn Roots) {
        self.collect_full(Cause::SystemGc, roots);
    }

    pub(in crate::memory) fn collect_as_last_resort(&mut self, cause: Cause, roots: &dyn Roots) {
        // What the JVM holds softly for itself goes with the program's soft references.
        self.lumps.cache = Ref::NULL;
        self.collect_all(cause, FullReason::LastResort, 0, roots);
    }

    fn place(&mut self, request: Request, old_will_do: bool) -> Option<Room> {
        let young_will_do = !request.pretenured;
        let survivor_will_do = self.collector.tight && self.collector.rules.allocates_in_survivor;
        let choices = [
            (Home::Eden, young_will_do),
            (self.heap.from, young_will_do && survivor_will_do),
            (Home::Old, old_will_do || request.pretenured),
        ];
        let mut allowed = choices.into_iter().filter(|&(_, allowed)| allowed);
        allowed.find_map(|(home, _)| Some((home, self.heap[home].claim(request.size)?)))
    }

    fn expand_for(&mut self, request: Request) -> Option<Room> {
        let from = self.heap[Home::Old].capacity;
        self.heap.expand_old(request.size);
        let to = self.heap[Home::Old].capacity;
        // The log shows the heap as the collection left it, so only the reason is added.
        if let Some(record) = self.collector.records.last_mut().filter(|_| to != from) {
            record.resizes.push(Resize { from, to, reason: ResizeReason::Allocation });
        }
        Some((Home::Old, self.heap[Home::Old].claim(request.size)?))
    }

    fn collect_for(&mut self, request: Request, cause: Cause, roots: &dyn Roots) {
        let old_free = self.heap[Home::Old].free();
        if self.collector.tight && self.collector.rules.old_asks_after_minor {
            self.collect_all(cause, FullReason::HeapTight, 0, roots);
        } else if let (true, Some(threshold)) =
            (request.pretenured, self.allocator.pretenure_threshold)
        {
            let reason = FullReason::Pretenured { threshold, old_free };
            self.collect_all(cause, self.fragmentation(request.size).unwrap_or(reason), 0, roots);
        } else {
            self.collect_young(cause, Some(request.size), roots);
        }
    }

    /// A minor collection if it is safe, and a full one if that isn't enough. `wanted` is the size
    /// of the allocation that is waiting.
    fn collect_young(&mut self, cause: Cause, wanted: Option<u64>, roots: &dyn Roots) {
        if self.collector.rules.old_asks_after_minor {
            self.collect_young_and_ask_old(cause, wanted, roots);
        } else {
            self.collect_young_alone(cause, roots);
        }
    }

    /// The old generation may ask for a collection even after a minor one that succeeded. Every
    /// attempt counts towards the promotion guarantee, even one that is skipped or fails.
    fn collect_young_and_ask_old(&mut self, cause: Cause, wanted: Option<u64>, roots: &dyn Roots) {
        if let Some(risk) = self.promotion_risk() {
            self.collector.guarantee.sample(0);
            return self.collect_all(cause, risk, 0, roots);
        }
        let capacity_before = self.heap[Home::Old].capacity;
        let outcome = self.scavenge(cause, roots);
        self.collector.guarantee.sample(outcome.promoted);
        let expansion = self.heap[Home::Old].capacity - capacity_before;
        let reason = if outcome.failed {
            Some(FullReason::PromotionFailed)
        } else {
            wanted.and_then(|size| self.old_wants_collecting(size, expansion))
        };
        match reason {
            Some(reason) => self.follow_with_full(cause, reason, expansion, roots),
            None => self.finish_minor(roots),
        }
    }

    /// Only a failed promotion leads on to a full collection, which then takes the sample for the
    /// promotion guarantee.
    fn collect_young_alone(&mut self, cause: Cause, roots: &dyn Roots) {
        if let Some(risk) = self.promotion_risk() {
            return self.collect_all(cause, risk, 0, roots);
        }
        let outcome = self.scavenge(cause, roots);
        if outcome.failed {
            return self.follow_with_full(cause, FullReason::PromotionFailed, 0, roots);
        }
        self.collector.guarantee.sample(outcome.promoted);
        self.finish_minor(roots);
    }

    /// A full collection in the same pause as the minor one that has just run.
    fn follow_with_full(
        &mut self,
        cause: Cause,
        reason: FullReason,
        expansion: u64,
        roots: &dyn Roots,
    ) {
        if let Some(Kind::Minor(minor)) =
            self.collector.records.last_mut().map(|last| &mut last.kind)
        {
            minor.full_follows = true;
        }
        self.collect_all(cause, reason, expansion, roots);
    }

    fn finish_minor(&mut self, roots: &dyn Roots) {
        self.collector.tight = false;
        self.finish_pause(roots);
        self.sweep_if_crowded(roots);
    }

    /// Why a minor collection can't be risked now, if it can't.
    fn promotion_risk(&self) -> Option<FullReason> {
        let heap = &self.heap;
        let expected = self.collector.guarantee.expected(heap.young_used());
        let room = heap.old_headroom();
        if heap[heap.to].used > 0 {
            return Some(FullReason::HeapTight);
        }
        (expected > room).then_some(FullReason::PromotionUnsafe { expected, room })
    }

    /// Why the old generation asks for a collection after a minor one succeeded, if it does.
    fn old_wants_collecting(&self, size: u64, expansion: u64) -> Option<FullReason> {
        let (eden, old_free) = (self.heap[Home::Eden].free(), self.heap[Home::Old].free());
        if size > eden {
            self.fragmentation(size).or(Some(FullReason::LargerThanEden { eden, old_free }))
        } else if self.collector.sweeper.is_some() || self.heap.geometry.is_toy() {
            None
        } else if expansion > 0 {
            Some(FullReason::OldExpanded { by: expansion })
        } else {
            (old_free < OLD_NEARLY_FULL).then_some(FullReason::OldNearlyFull { old_free })
        }
    }

    fn fragmentation(&self, size: u64) -> Option<FullReason> {
        let (old_free, largest_free) =
            (self.heap[Home::Old].free(), self.heap[Home::Old].largest_free());
        (largest_free < size && size <= old_free)
            .then_some(FullReason::Fragmented { old_free, largest_free })
    }

    /// Collects both generations. `expansion` is what the old one grew by in this pause.
    fn collect_all(&mut self, cause: Cause, reason: FullReason, expansion: u64, roots: &dyn Roots) {
        let used_before = self.heap[Home::Old].used;
        if self
            .collector
            .sweeper
            .as_mut()
            .is_some_and(|sweeper| sweeper.spares_compaction(cause, reason))
        {
            self.mark_and_sweep(cause, reason, roots);
        } else {
            self.mark_and_compact(cause, reason, roots);
        }

        let old_asks = self.collector.rules.old_asks_after_minor;
        if !old_asks {
            self.collector.guarantee.sample(self.heap[Home::Old].used.saturating_sub(used_before));
        }
        let resize = self.heap.resize_old(expansion);
        self.note_resize(resize);
        self.finish_pause(roots);
        self.collector.tight =
            self.heap[Home::Eden].used > 0 && (!old_asks || self.promotion_risk().is_some());
    }

    fn finish_pause(&mut self, roots: &dyn Roots) {
        let resize = self.heap.resize_young(roots.user_threads());
        self.note_resize(resize);
        self.verify_if_asked(roots);
    }
}
