//! Parallel's full collection, which leaves a dense prefix of the old generation where it lies.
//!
//! It thinks in regions of 512 KiB. The lowest ones hold long-lived data and few dead objects, so
//! moving them would be much work for little room.

use super::clock::Clock;
use crate::memory::collector::compact::Compaction;
use crate::memory::object::Home;
use crate::memory::{KIB, Memory, Roots};
use crate::report::collection::{Cause, FullReason, Role};
use crate::settings::Flags;
use crate::settings::release::parallel::ParallelRules;

const REGION: u64 = 512 * KIB;
/// `HeapFirstMaximumCompactionCount` and `HeapMaximumCompactionInterval`: which collections leave
/// no dead wood even if nothing else calls for that.
const FIRST_THOROUGH: u64 = 3;
const THOROUGH_INTERVAL: u64 = 20;

pub struct Compactor {
    rules: ParallelRules,
    /// `MarkSweepDeadRatio`, as a share of the old generation.
    dead_ratio: f64,
    splits_at_regions: bool,
    /// The number of the last collection that left no dead wood.
    last_thorough: u64,
}

impl Compactor {
    pub fn new(flags: &Flags, rules: ParallelRules, is_toy: bool) -> Compactor {
        let percent =
            flags.mark_sweep_dead_ratio.unwrap_or(if rules.dense_prefix_by_budget { 5 } else { 1 });
        Compactor {
            rules,
            dead_ratio: percent as f64 / 100.0,
            splits_at_regions: rules.splits_at_regions && !is_toy,
            last_thorough: 0,
        }
    }

    pub fn collect(
        &mut self,
        memory: &mut Memory,
        clock: &mut Clock,
        cause: Cause,
        reason: FullReason,
        explicit: bool,
        roots: &dyn Roots,
    ) {
        let mut compaction = Compaction::begin(memory, cause, reason, roots);
        compaction.resets_ages = self.rules.moving_resets_age;
        let heap = &compaction.memory.heap;
        let young = [Home::Eden, heap.from, heap.to];
        let thorough = explicit || reason.clears_soft_references();
        let (prefix, allowed) = self.dense_prefix(compaction.memory, young, thorough);
        compaction.slide_old(|dead| dead.end.min(prefix).saturating_sub(dead.start));

        // From its first object that doesn't fit, a space is itself the destination for the rest.
        let mut destination = Home::Old;
        for home in young {
            let split =
                self.split(compaction.memory, home, compaction.memory.heap[destination].free());
            compaction.slide(home, |heap, offset, size| {
                let target =
                    if split.is_some_and(|split| offset >= split) { home } else { destination };
                (target, heap[target].claim(size).expect("the split leaves room for it"))
            });
            destination = if split.is_some() { home } else { destination };
        }
        let old_before = compaction.tally.before.used_by(Role::Old);
        compaction.prices = clock.full_prices(compaction.memory, old_before);
        compaction.finish(allowed);
    }

    /// The offset from which the space's live objects stay in it, if they pass this much room.
    fn split(&self, memory: &mut Memory, home: Home, room: u64) -> Option<u64> {
        memory.sort_by_address(home);
        let mut total = 0;
        let objects = memory.store.prefetching(&memory.heap[home].objects);
        let offset =
            memory.store.offset(objects.filter(|&it| memory.is_marked(it)).find(|&object| {
                total += memory.size(object);
                total > room
            })?);
        Some(if self.splits_at_regions { offset - offset % REGION } else { offset })
    }

    /// Where the dense prefix ends, and how much dead data it was allowed to hold.
    fn dense_prefix(&mut self, memory: &Memory, young: [Home; 3], thorough: bool) -> (u64, u64) {
        let (old, number) = (Regions::of_old(memory), memory.full_collections());
        if old.top == 0 {
            return (0, 0);
        }
        let young_live: u64 =
            young.iter().flat_map(|&home| memory.live_stretches(home)).map(|(_, size)| size).sum();
        let is_due = number - self.last_thorough > THOROUGH_INTERVAL
            || number == FIRST_THOROUGH && !self.rules.dense_prefix_by_budget;
        if thorough || is_due || old.live() + young_live > old.capacity {
            self.last_thorough = number;
            return (0, 0);
        }
        let (regions, allowed) = if self.rules.dense_prefix_by_budget {
            old.prefix_within_budget(self.dead_ratio)
        } else {
            old.prefix_that_pays_best(self.dead_ratio)
        };
        (regions as u64 * REGION, allowed)
    }
}

/// How the live data is spread over the old generation.
struct Regions {
    /// The live bytes below each region, and last all of them.
    live_below: Vec<u64>,
    top: u64,
    capacity: u64,
}

impl Regions {
    fn of_old(memory: &Memory) -> Regions {
        let (top, capacity) = (memory.heap[Home::Old].top(), memory.heap[Home::Old].capacity());
        let mut live_below = vec![0; top.div_ceil(REGION) as usize + 1];
        for (start, size) in memory.live_stretches(Home::Old) {
            for region in start / REGION..(start + size).div_ceil(REGION) {
                live_below[region as usize + 1] +=
                    (start + size).min((region + 1) * REGION) - start.max(region * REGION);
            }
        }
        for region in 1..live_below.len() {
            live_below[region] += live_below[region - 1];
        }
        Regions { live_below, top, capacity }
    }

    fn count(&self) -> usize {
        self.live_below.len() - 1
    }

    fn live(&self) -> u64 {
        self.live_below[self.count()]
    }

    fn dead_below(&self, region: usize) -> u64 {
        region as u64 * REGION - self.live_below[region]
    }

    /// As many whole regions as hold no more than this share of the capacity in dead data.
    fn prefix_within_budget(&self, dead_ratio: f64) -> (usize, u64) {
        let allowed = (self.capacity as f64 * dead_ratio) as u64;
        let whole = (self.top / REGION) as usize;
        ((1..=whole).take_while(|&region| self.dead_below(region) <= allowed).count(), allowed)
    }

    /// The prefix above which the most is freed for each byte that has to be visited or moved.
    fn prefix_that_pays_best(&self, dead_ratio: f64) -> (usize, u64) {
        // A half-full generation can afford the most dead wood, by a bell curve.
        let bell = |density: f64| {
            (-((density - 0.5) / 0.8).powi(2) / 2.0).exp() / (0.8 * std::f64::consts::TAU.sqrt())
        };
        let (live, dead) = (self.live(), self.top - self.live());
        let share = bell(live as f64 / self.capacity as f64) - bell(1.0) + dead_ratio;
        let allowed = ((self.capacity as f64 * share) as u64).min(dead);

        let last_candidate = ((live / REGION) as usize).saturating_sub(1);
        let first = (1..=last_candidate).take_while(|&region| self.dead_below(region) == 0).count();
        let gain = |region: usize| {
            let below = self.live_below[region] as f64;
            (dead - self.dead_below(region)) as f64 / (below + 1.25 * (live as f64 - below))
        };
        let better = |best, region| if gain(region) > gain(best) { region } else { best };
        ((first..self.region_with_dead_below(first, allowed)).fold(first, better), allowed)
    }

    /// HotSpot's bisection, which may end a region to either side of the exact place.
    fn region_with_dead_below(&self, first: usize, dead: u64) -> usize {
        let (mut low, mut high) = (first, self.count() - 1);
        while low < high {
            let middle = low.midpoint(high);
            match self.dead_below(middle) {
                below if below > dead && middle > low => high = middle - 1,
                below if below < dead => low = middle + 1,
                _ => return middle,
            }
        }
        low
    }
}
