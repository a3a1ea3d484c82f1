//! The sizes of Serial's spaces, as they grow and shrink between `-Xms` and `-Xmx`.

use crate::memory::heap::Heap;
use crate::memory::heap::geometry::{GRANULE, Geometry, share};
use crate::memory::object::Home;
use crate::memory::{KIB, round_down, round_up};
use crate::report::collection::{Resize, ResizeReason};
use crate::settings::Settings;

const PAGE: u64 = 4 * KIB;
/// `MinHeapDeltaBytes`: the old generation doesn't bother with smaller changes.
const LEAST_CHANGE: u64 = 192 * KIB;
/// `NewSizeThreadIncrease`
const YOUNG_PER_THREAD: u64 = 5320;

pub struct Sizing {
    pub geometry: Geometry,
    survivor_ratio: u64,
    eden_cap_unit: Option<u64>,
    min_free_percent: u64,
    max_free_percent: u64,
    shrinks_in_steps: bool,
    /// The share of its excess that the old generation gives up next time: 0, 10, 40, then 100.
    shrink_percent: u64,
}

/// Grows the old generation by a whole request, not just by what it is short of.
pub fn expand_old(heap: &mut Heap, request: u64) {
    let capacity = heap[Home::Old].capacity();
    let (left, exact) = (heap.limits.old_max - capacity, round_up(request, PAGE));
    let growth = [exact.max(LEAST_CHANGE), exact].into_iter().find(|&size| size <= left);
    heap[Home::Old].resize(capacity + growth.unwrap_or(left));
}

impl Sizing {
    pub fn new(settings: &Settings, geometry: Geometry) -> Sizing {
        let flags = &settings.flags;
        Sizing {
            geometry,
            survivor_ratio: flags.survivor_ratio.unwrap_or(8),
            eden_cap_unit: settings.release.geometry_rules().eden_cap_unit,
            min_free_percent: flags.min_heap_free_ratio.unwrap_or(40),
            max_free_percent: flags.max_heap_free_ratio.unwrap_or(70),
            shrinks_in_steps: flags.shrink_heap_in_steps.unwrap_or(true),
            shrink_percent: 0,
        }
    }

    /// Eden, the two survivor spaces and the old generation, in that order of addresses.
    pub fn first_heap(&self) -> Heap {
        let Geometry { young, young_max, old, old_max, .. } = self.geometry;
        let max_memory = young_max + old_max - self.survivor_share(young_max);
        let mut heap = Heap::new(self.geometry.limits(max_memory));
        self.lay_out_young(&mut heap, young);
        heap[Home::Old].lay_out(young_max, old);
        heap
    }

    /// The sizes of Eden and of one survivor space in a young generation of this size.
    pub fn split(&self, young: u64) -> (u64, u64) {
        let (mut survivor, young_max) = (self.survivor_share(young), self.geometry.young_max);
        let largest_eden = young_max - 2 * self.survivor_share(young_max);
        if let Some(unit) = self.eden_cap_unit {
            survivor += round_up((young - 2 * survivor).saturating_sub(largest_eden), unit) / 2;
        }
        (young - 2 * survivor, survivor)
    }

    fn survivor_share(&self, young: u64) -> u64 {
        self.geometry.toy_survivor.unwrap_or(share(
            young,
            self.survivor_ratio.saturating_add(2),
            GRANULE,
        ))
    }

    /// Keeps the free share of the old generation within its bounds after a full collection.
    /// `expansion` is what it grew by for the minor collection of the same pause.
    pub fn resize_old(&mut self, heap: &mut Heap, expansion: u64) -> Option<Resize> {
        let from = heap[Home::Old].capacity();
        let percent = self.min_free_percent;
        let low = self.old_capacity_leaving(heap, percent);
        let step = std::mem::take(&mut self.shrink_percent);
        let reason = if from < low {
            if low - from >= LEAST_CHANGE {
                expand_old(heap, (low - from).min(self.geometry.old_max));
            }
            ResizeReason::TooLittleFree { percent }
        } else {
            self.shrink_old(heap, step, expansion.min(from - low))
        };
        let to = heap[Home::Old].capacity();
        (to != from).then_some(Resize { from, to, reason })
    }

    fn shrink_old(&mut self, heap: &mut Heap, step: u64, needless_expansion: u64) -> ResizeReason {
        let (percent, capacity) = (self.max_free_percent, heap[Home::Old].capacity());
        let mut cut = capacity.saturating_sub(self.old_capacity_leaving(heap, percent));
        if cut > 0 && self.shrinks_in_steps {
            cut = cut / 100 * step;
            self.shrink_percent = (4 * step).clamp(10, 100);
        }
        let (cut, reason) = if needless_expansion > cut {
            (needless_expansion, ResizeReason::GaveBack)
        } else {
            (cut, ResizeReason::TooMuchFree { percent })
        };
        if cut >= LEAST_CHANGE {
            let old = &mut heap[Home::Old];
            old.resize(capacity - round_down(cut.min(old.room.free()), PAGE));
        }
        reason
    }

    /// The capacity at which this share of the old generation would be free.
    fn old_capacity_leaving(&self, heap: &Heap, free_percent: u64) -> u64 {
        if free_percent >= 100 {
            return u64::MAX;
        }
        let used_share = 1.0 - free_percent as f64 / 100.0;
        ((heap[Home::Old].used() as f64 / used_share) as u64).max(self.geometry.old)
    }

    /// Lets the young generation follow the old, which it can only while no survivor is in the way.
    pub fn resize_young(&self, heap: &mut Heap, threads: u64) -> Option<Resize> {
        if heap[heap.from].used() + heap[heap.to].used() > 0 {
            return None;
        }
        let from = heap[Home::Eden].capacity() + 2 * heap[heap.from].capacity();
        let ratio = self.geometry.new_ratio;
        let wanted =
            round_up(heap[Home::Old].capacity() / ratio + YOUNG_PER_THREAD * threads, GRANULE);
        let to = wanted.clamp(self.geometry.young, self.geometry.young_max);
        if to == from || (to < from && heap[Home::Eden].used() > 0) {
            return None;
        }
        self.lay_out_young(heap, to);
        Some(Resize { from, to, reason: ResizeReason::YoungFollowsOld { ratio } })
    }

    fn lay_out_young(&self, heap: &mut Heap, young: u64) {
        let (eden, mut survivor) = self.split(young);
        let occupied = heap[Home::Eden].used();
        if eden < occupied {
            survivor = round_down((young - round_up(occupied, GRANULE)) / 2, GRANULE).max(GRANULE);
        }
        heap[Home::Eden].lay_out(0, young - 2 * survivor);
        heap[Home::LowerSurvivor].lay_out(young - 2 * survivor, survivor);
        heap[Home::UpperSurvivor].lay_out(young - survivor, survivor);
        (heap.from, heap.to) = (Home::LowerSurvivor, Home::UpperSurvivor);
    }
}
