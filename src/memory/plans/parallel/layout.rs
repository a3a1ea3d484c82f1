//! Where Parallel's spaces lie: the old generation, then Eden, then the two survivor spaces.
//!
//! No object moves when they are resized, so the from-space stays where it is and may be in the way.

use crate::memory::heap::Heap;
use crate::memory::heap::geometry::{GRANULE, Geometry};
use crate::memory::object::Home;
use crate::memory::{KIB, MIB, StartFailure, round_down, round_up};
use crate::settings::{LaunchWarning, Settings};

/// Every space is a multiple of this.
pub const UNIT: u64 = 512 * KIB;

pub struct Layout {
    pub geometry: Geometry,
    /// `InitialSurvivorRatio` and `MinSurvivorRatio`: how many survivor spaces would fill the young
    /// generation, at first and at least.
    initial_survivor_ratio: u64,
    min_survivor_ratio: u64,
    young_min: u64,
    old_min: u64,
}

/// Takes room in the old generation. If that is short it grows, even where that won't be enough.
pub fn claim_old(heap: &mut Heap, size: u64) -> Option<u64> {
    heap[Home::Old].claim(size).or_else(|| {
        grow_old(heap, size);
        heap[Home::Old].claim(size)
    })
}

pub fn grow_old(heap: &mut Heap, size: u64) {
    let capacity = (heap[Home::Old].capacity() + round_up(size, UNIT)).min(heap.limits.old_max);
    heap[Home::Old].resize(capacity);
}

impl Layout {
    pub fn of(settings: &Settings) -> Result<(Layout, Vec<LaunchWarning>), StartFailure> {
        let (flags, rules) = (&settings.flags, settings.release.parallel_rules());
        let granule = if rules.rounds_sizes_late { GRANULE } else { UNIT };
        let (mut geometry, warnings) = Geometry::in_units_of(granule, settings)?;
        let mut young_min = geometry.least_young(rules.young_shrinks_to_new_size, granule);
        let mut old_min = geometry.old.min(geometry.least.saturating_sub(young_min)).max(granule);
        if rules.rounds_sizes_late && geometry.toy_survivor.is_none() {
            (young_min, old_min) = (round_up(young_min, UNIT), round_up(old_min, UNIT));
            geometry.young_max = round_up(geometry.young_max, UNIT).max(3 * UNIT);
            geometry.young = round_up(geometry.young, UNIT).max(geometry.young_max.min(4 * MIB));
            geometry.old_max = round_down(geometry.old_max, UNIT).max(old_min);
            geometry.old = round_down(geometry.old, UNIT).max(old_min);
        }

        let by_survivor_ratio = flags.survivor_ratio.map(|ratio| ratio.saturating_add(2));
        let min_survivor_ratio = flags.min_survivor_ratio.or(by_survivor_ratio).unwrap_or(3).max(3);
        let least_default =
            if rules.raises_initial_survivor_ratio { min_survivor_ratio } else { 0 };
        let default = by_survivor_ratio.unwrap_or(8).max(least_default);
        let layout = Layout {
            geometry,
            initial_survivor_ratio: flags.initial_survivor_ratio.unwrap_or(default).max(3),
            min_survivor_ratio,
            young_min,
            old_min: if rules.old_ignores_minimum { UNIT } else { old_min },
        };
        Ok((layout, warnings))
    }

    pub fn first_heap(&self, adapts: bool) -> Heap {
        let (Geometry { old, old_max, .. }, (eden, survivor)) = (self.geometry, self.first_split());
        let mut heap = Heap::new(self.geometry.limits(0));
        heap.swap_survivors();
        let (from, to) = (heap.from, heap.to);
        heap[Home::Old].lay_out(0, old);
        heap[Home::Eden].lay_out(old_max, eden);
        heap[to].lay_out(old_max + eden, survivor);
        heap[from].lay_out(old_max + eden + survivor, survivor);
        heap.limits.max_memory = self.max_memory(&heap, adapts);
        heap
    }

    /// The first sizes of Eden and of one survivor space.
    pub fn first_split(&self) -> (u64, u64) {
        let Geometry { young, toy_survivor, .. } = self.geometry;
        let survivor =
            toy_survivor.unwrap_or(round_down(young / self.initial_survivor_ratio, UNIT).max(UNIT));
        (young - 2 * survivor, survivor)
    }

    /// In a young generation of this size.
    pub fn largest_survivor(&self, young: u64) -> u64 {
        round_down(young / self.min_survivor_ratio, UNIT).max(UNIT)
    }

    /// Beside the survivor spaces as they are now.
    pub fn largest_eden(&self, heap: &Heap) -> u64 {
        self.geometry.young_max - heap[heap.from].capacity() - heap[heap.to].capacity()
    }

    /// `Runtime.maxMemory()` leaves out the largest to-space that there may be.
    pub fn max_memory(&self, heap: &Heap, adapts: bool) -> u64 {
        let kept_empty = if adapts {
            self.largest_survivor(self.geometry.young_max)
        } else {
            heap[heap.to].capacity()
        };
        let now = [Home::Eden, heap.from, Home::Old].map(|home| heap[home].capacity());
        (heap.limits.max - kept_empty).max(now.iter().sum())
    }

    /// Gives the old generation this much free room, as far as its limits allow.
    pub fn resize_old(&self, heap: &mut Heap, free: u64) {
        let old_max = self.geometry.old_max;
        let wanted = round_up(heap[Home::Old].used() + free.min(old_max), UNIT);
        heap[Home::Old].resize(wanted.min(old_max).max(self.old_min));
    }

    /// Comes as close to these sizes as the from-space lets it.
    pub fn resize_young(&self, heap: &mut Heap, eden: u64, survivor: u64) {
        let wanted = eden + 2 * survivor;
        let end = self.commit_young(heap, wanted.min(self.geometry.young_max).max(self.young_min));
        let (from, to) = (heap.from, heap.to);
        let sizes = [Home::Eden, from, to].map(|home| heap[home].capacity());
        if heap[Home::Eden].used() + heap[to].used() > 0 || sizes == [eden, survivor, survivor] {
            return;
        }

        let (start, from_start) = (heap[Home::Eden].start, heap[from].start);
        let wall = if from_start < heap[to].start {
            // The to-space goes to the very end, and the from-space gives way if they would overlap.
            let mut to_start = end.saturating_sub(survivor);
            if to_start < from_start + heap[from].capacity() {
                let needed = least_capacity(heap, from);
                heap[from].resize(needed);
                to_start = to_start.max(from_start + needed);
            }
            heap[to].lay_out(to_start, end - to_start);
            from_start
        } else {
            // It leaves room above itself for the next to-space.
            let to_end = end.saturating_sub(survivor).min(from_start);
            let to_start = to_end.saturating_sub(survivor).max(start + UNIT);
            heap[to].lay_out(to_start, to_end.saturating_sub(to_start));
            to_start
        };
        // A young generation that is at its least has room to spare, which Eden gets.
        heap[Home::Eden].resize(if wanted <= self.young_min {
            wall - start
        } else {
            eden.min(wall - start)
        });
    }

    /// Grows the young generation, or shrinks it at the cost of its upper survivor space. Gives
    /// where it then ends.
    fn commit_young(&self, heap: &mut Heap, size: u64) -> u64 {
        let start = heap[Home::Eden].start;
        let upper = if heap[heap.from].start > heap[heap.to].start { heap.from } else { heap.to };
        let end = (start + size).max(heap[upper].start + least_capacity(heap, upper));
        let upper = &mut heap[upper];
        upper.resize(upper.capacity().min(end - upper.start));
        end
    }
}

fn least_capacity(heap: &Heap, home: Home) -> u64 {
    round_up(heap[home].used(), UNIT).max(UNIT)
}
