//! The Serial collector: where a new object goes, when to collect, and which kind of collection.
//!
//! `young` is its minor collection and `old` its full one. `sizing` grows and shrinks the spaces.

mod old;
mod sizing;
mod young;

pub use old::{Compactor, OldGeneration};
use sizing::{Sizing, expand_old};

use super::{Launch, Names, Plan, PoolUsage, Request, Room, Sort};
use crate::memory::collector::average::PaddedAverage;
use crate::memory::collector::tenuring;
use crate::memory::heap::Heap;
use crate::memory::heap::geometry::Geometry;
use crate::memory::object::Home;
use crate::memory::{Memory, Roots, StartFailure};
use crate::report::Shortage;
use crate::report::collection::{Cause, FullReason, Role, Threshold};
use crate::settings::Settings;
use crate::settings::release::memory::CollectorRules;

/// `MarkSweepDeadRatio`
const DEAD_WOOD_PERCENT: u64 = 5;
/// How often a background thread looks at the old generation: `CMSWaitDuration`.
const POLL_NANOS: u64 = 2_000_000_000;

struct Serial {
    rules: CollectorRules,
    old: Box<dyn OldGeneration>,
    sizing: Sizing,
    threshold: Threshold,
    /// `PretenureSizeThreshold`, in whole words.
    pretenure_from: Option<u64>,
    /// The promotion guarantee's estimate of what the next minor collection will promote.
    promoted: PaddedAverage,
    /// `-XX:-HandlePromotionFailure` assumes the worst instead: that everything survives.
    pessimistic: bool,
    /// Whether the last full collection failed to empty Eden. While it is so, a new object that
    /// doesn't fit there may go straight to the old generation.
    tight: bool,
}

pub fn launch(settings: &Settings) -> Result<Launch, StartFailure> {
    launch_with(settings, Compactor::new(&settings.flags, DEAD_WOOD_PERCENT))
}

pub fn launch_with(
    settings: &Settings,
    old: impl OldGeneration + 'static,
) -> Result<Launch, StartFailure> {
    let flags = &settings.flags;
    let (geometry, warnings) = Geometry::of(settings)?;
    let sizing = Sizing::new(settings, geometry);
    let heap = sizing.first_heap();
    if settings.heap.is_none()
        && heap[Home::Eden].capacity() < settings.release.geometry_rules().least_eden
    {
        return Err(StartFailure::too_early_collection(warnings, geometry.young));
    }
    let plan = Serial {
        rules: settings.release.collector_rules(),
        threshold: tenuring::initial(flags, old.max_tenuring_threshold()),
        old: Box::new(old),
        sizing,
        pretenure_from: flags
            .pretenure_size_threshold
            .map(|size| size & !7)
            .filter(|&size| size > 0),
        promoted: PaddedAverage::default(),
        pessimistic: flags.handle_promotion_failure == Some(false),
        tight: false,
    };
    Ok(Launch { plan: Box::new(plan), heap, warnings })
}

impl Plan for Serial {
    fn allocate(
        &mut self,
        memory: &mut Memory,
        request: Request,
        roots: &dyn Roots,
    ) -> Result<Room, Shortage> {
        let (size, eden) = (request.size, &memory.heap[Home::Eden]);
        let cause = Cause::AllocationFailure { requested: size, eden_free: eden.free() };
        let pretenured = self.pretenuring(request, eden.free());
        let young_will_do = pretenured.is_none();
        let old_will_do = !young_will_do || self.tight || size > eden.capacity();
        if let Some(room) = self.place(memory, size, young_will_do, old_will_do) {
            return Ok(room);
        }

        self.collect_for(memory, size, pretenured, cause, roots);
        let room = self.place(memory, size, young_will_do, true);
        if let Some(room) = room.or_else(|| expand_for(memory, size)) {
            return Ok(room);
        }

        self.collect_all(memory, cause, FullReason::LastResort, 0, roots);
        self.place(memory, size, young_will_do, true)
            .or_else(|| self.rules.last_resort_expands.then(|| expand_for(memory, size))?)
            .ok_or(Shortage::Heap)
    }

    fn large_from(&self) -> u64 {
        self.pretenure_from.unwrap_or(u64::MAX)
    }

    fn collect_minor(&mut self, memory: &mut Memory, roots: &dyn Roots) {
        self.collect_young(memory, Cause::Directive, None, roots);
    }

    fn collect_full(
        &mut self,
        memory: &mut Memory,
        cause: Cause,
        reason: FullReason,
        roots: &dyn Roots,
    ) {
        self.collect_all(memory, cause, reason, 0, roots);
    }

    fn catch_up(&mut self, memory: &mut Memory, since: u64, roots: &dyn Roots) {
        if memory.now() / POLL_NANOS > since / POLL_NANOS {
            self.run_background(memory, roots);
        }
    }

    fn names(&self) -> Names {
        self.old.names()
    }

    fn pool(&self, heap: &Heap, role: Role) -> PoolUsage {
        let Geometry { young, young_max, old, old_max, .. } = self.sizing.geometry;
        let (first, largest) = (self.sizing.split(young), self.sizing.split(young_max));
        match role {
            Role::Eden => PoolUsage::of(&heap[Home::Eden], first.0, largest.0),
            Role::Survivor => PoolUsage::of(&heap[heap.from], first.1, largest.1),
            _ => PoolUsage::of(&heap[Home::Old], old, old_max),
        }
    }
}

impl Serial {
    /// The threshold that keeps the object out of the young generation, if one does.
    fn pretenuring(&self, request: Request, eden_free: u64) -> Option<u64> {
        let tested = match request.sort {
            Sort::Array => true,
            // An interpreter that puts plain objects in Eden itself asks only when Eden is full.
            Sort::Instance => self.rules.pretenures_instances || request.size > eden_free,
            Sort::Internal => false,
        };
        self.pretenure_from.filter(|&threshold| tested && request.size >= threshold)
    }

    fn place(
        &self,
        memory: &mut Memory,
        size: u64,
        young_will_do: bool,
        old_will_do: bool,
    ) -> Option<Room> {
        let survivor_will_do = self.tight && self.rules.allocates_in_survivor;
        let choices = [
            (Home::Eden, young_will_do),
            (memory.heap.from, young_will_do && survivor_will_do),
            (Home::Old, old_will_do),
        ];
        let mut allowed = choices.into_iter().filter(|&(_, allowed)| allowed);
        allowed.find_map(|(home, _)| Some((home, memory.heap[home].claim(size)?)))
    }

    fn collect_for(
        &mut self,
        memory: &mut Memory,
        size: u64,
        pretenured: Option<u64>,
        cause: Cause,
        roots: &dyn Roots,
    ) {
        if self.tight && self.rules.old_asks_after_minor {
            self.collect_all(memory, cause, FullReason::HeapTight, 0, roots);
        } else if let Some(threshold) = pretenured {
            let plain =
                FullReason::Pretenured { threshold, old_free: memory.heap[Home::Old].free() };
            let reason = fragmentation(&memory.heap, size).unwrap_or(plain);
            self.collect_all(memory, cause, reason, 0, roots);
        } else {
            self.collect_young(memory, cause, Some(size), roots);
        }
    }

    /// A minor collection if it is safe, and a full one if that isn't enough. `wanted` is the size
    /// of the allocation that is waiting.
    ///
    /// Where the old generation may ask for a collection after a minor one that succeeded, every
    /// attempt counts towards the promotion guarantee, even one that is skipped or fails. Elsewhere
    /// the full collection takes the sample in their place.
    fn collect_young(
        &mut self,
        memory: &mut Memory,
        cause: Cause,
        wanted: Option<u64>,
        roots: &dyn Roots,
    ) {
        let old_asks = self.rules.old_asks_after_minor;
        if let Some(risk) = self.promotion_risk(&memory.heap) {
            if old_asks {
                self.promoted.sample_sparing_zero(0);
            }
            return self.collect_all(memory, cause, risk, 0, roots);
        }
        let capacity_before = memory.heap[Home::Old].capacity();
        let outcome = young::collect(memory, &mut self.threshold, cause, roots);
        if old_asks || !outcome.failed {
            self.promoted.sample_sparing_zero(outcome.promoted);
        }
        let expansion =
            if old_asks { memory.heap[Home::Old].capacity() - capacity_before } else { 0 };
        let reason = match wanted {
            _ if outcome.failed => Some(FullReason::PromotionFailed),
            Some(size) if old_asks => self.old_wants_collecting(&memory.heap, size, expansion),
            _ => None,
        };
        if let Some(reason) = reason {
            memory.note_full_follows();
            return self.collect_all(memory, cause, reason, expansion, roots);
        }
        self.tight = false;
        self.finish_pause(memory, roots);
        self.run_background(memory, roots);
    }

    /// Why a minor collection can't be risked now, if it can't.
    fn promotion_risk(&self, heap: &Heap) -> Option<FullReason> {
        if heap[heap.to].used() > 0 {
            return Some(FullReason::HeapTight);
        }
        let estimate = if self.pessimistic { u64::MAX } else { self.promoted.padded() };
        let (expected, room) = (estimate.min(heap.young_used()), heap.old_headroom());
        (expected > room).then_some(FullReason::PromotionUnsafe { expected, room })
    }

    /// Why the old generation asks for a collection after a minor one succeeded, if it does.
    fn old_wants_collecting(&self, heap: &Heap, size: u64, expansion: u64) -> Option<FullReason> {
        let (eden, old_free) = (heap[Home::Eden].free(), heap[Home::Old].free());
        if size > eden {
            return fragmentation(heap, size)
                .or(Some(FullReason::LargerThanEden { eden, old_free }));
        }
        self.old.asks_for_collection(&heap[Home::Old], expansion)
    }

    /// Collects both generations. `expansion` is what the old one grew by in this pause.
    fn collect_all(
        &mut self,
        memory: &mut Memory,
        cause: Cause,
        reason: FullReason,
        expansion: u64,
        roots: &dyn Roots,
    ) {
        let used_before = memory.heap[Home::Old].used();
        self.old.collect(memory, cause, reason, roots);
        let old_asks = self.rules.old_asks_after_minor;
        if !old_asks {
            self.promoted
                .sample_sparing_zero(memory.heap[Home::Old].used().saturating_sub(used_before));
        }
        let resize = self.sizing.resize_old(&mut memory.heap, expansion);
        memory.note_resize(resize);
        self.finish_pause(memory, roots);
        self.tight = memory.heap[Home::Eden].used() > 0
            && (!old_asks || self.promotion_risk(&memory.heap).is_some());
    }

    fn finish_pause(&self, memory: &mut Memory, roots: &dyn Roots) {
        let resize = self.sizing.resize_young(&mut memory.heap, roots.user_threads());
        memory.note_resize(resize);
        memory.end_pause(roots);
    }

    /// A background thread looks now and then, and after each minor collection.
    fn run_background(&mut self, memory: &mut Memory, roots: &dyn Roots) {
        if self.old.collect_in_background(memory, roots) {
            let resize = self.sizing.resize_old(&mut memory.heap, 0);
            memory.note_resize(resize);
            memory.end_pause(roots);
        }
    }
}

fn expand_for(memory: &mut Memory, size: u64) -> Option<Room> {
    let from = memory.heap[Home::Old].capacity();
    expand_old(&mut memory.heap, size);
    memory.note_growth_for_allocation(from, memory.heap[Home::Old].capacity());
    Some((Home::Old, memory.heap[Home::Old].claim(size)?))
}

fn fragmentation(heap: &Heap, size: u64) -> Option<FullReason> {
    let (old_free, largest_free) = (heap[Home::Old].free(), heap[Home::Old].largest_free());
    (largest_free < size && size <= old_free)
        .then_some(FullReason::Fragmented { old_free, largest_free })
}
