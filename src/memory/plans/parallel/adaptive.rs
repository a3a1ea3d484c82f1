//! Adaptive sizing: how large each space should be, and at what age to promote, to meet the goals.

use super::goals::{Aim, Goals};
use super::layout::{Layout, UNIT};
use super::overhead::OverheadLimit;
use crate::memory::collector::average::{Average, PaddedAverage};
use crate::memory::collector::tenuring;
use crate::memory::heap::Heap;
use crate::memory::object::{Home, MAX_AGE};
use crate::memory::{Memory, Scope, round_down, round_up};
use crate::report::collection::{Resize, ResizeReason, Threshold, ThresholdRule};
use crate::settings::Flags;
use crate::settings::release::parallel::ParallelRules;

/// A space grows by 20%, and at first by 80% more. That extra is halved every so many collections.
const GROWTH_PERCENT: u64 = 20;
const FIRST_BOOST: u64 = 80;
const EDEN_BOOST_PERIOD: u32 = 8;
const OLD_BOOST_PERIOD: u32 = 2;
/// A space shrinks by a twentieth.
const SHRINK_PARTS: u64 = 20;
/// One kind of collection must cost this much more than the other to move the threshold.
const TOLERANCE: f64 = 1.1;

pub fn first_threshold(flags: &Flags, rules: ParallelRules, adapts: bool) -> Threshold {
    let at_most = tenuring::initial(flags, MAX_AGE.into());
    let first = flags.initial_tenuring_threshold.unwrap_or(7).min(u8::MAX.into()) as u8;
    let age = match adapts {
        true if rules.caps_initial_threshold => first.min(at_most.max),
        true => first,
        false => at_most.max,
    };
    Threshold { age, rule: ThresholdRule::Initial, ..at_most }
}

pub struct Adaptive {
    pub goals: Goals,
    pub overhead: OverheadLimit,
    /// `MinHeapFreeRatio` and `MaxHeapFreeRatio`, which by default set no limit.
    free_percent: (u64, u64),

    /// The sizes that it would like, and the free room that it would like in the old generation.
    eden: u64,
    survivor: u64,
    old_room: u64,
    /// Why it would like that Eden.
    eden_reason: Option<ResizeReason>,
    eden_boost: u64,
    old_boost: u64,
    survived: PaddedAverage,
    eden_live: Average,
    old_live: Average,
}

impl Adaptive {
    pub fn new(flags: &Flags, rules: ParallelRules, heap: &Heap) -> Adaptive {
        let eden = heap[Home::Eden].capacity();
        Adaptive {
            goals: Goals::new(flags, rules.startup_nanos),
            overhead: OverheadLimit::new(flags),
            free_percent: (
                flags.min_heap_free_ratio.unwrap_or(0),
                flags.max_heap_free_ratio.unwrap_or(100),
            ),
            eden,
            survivor: heap[heap.to].capacity(),
            old_room: eden.min(heap[Home::Old].capacity()),
            eden_reason: None,
            eden_boost: FIRST_BOOST,
            old_boost: FIRST_BOOST,
            survived: PaddedAverage::default(),
            eden_live: Average::new(10),
            old_live: Average::new(10),
        }
    }

    /// After a scavenge that succeeded. Copying survivors again and again makes scavenges dear,
    /// and promoting them makes full collections dear, so the threshold moves to even that out.
    pub fn size_survivors(
        &mut self,
        survived: u64,
        overflowed: bool,
        heap: &Heap,
        layout: &Layout,
        threshold: &mut Threshold,
    ) {
        self.survived.sample(survived);
        if self.goals.is_ready() {
            let needed = round_up(self.survived.padded(), UNIT).max(UNIT);
            let largest = layout.largest_survivor(self.young_limit(heap, layout));
            self.survivor = needed.min(largest);
            let [minor, full] = [Scope::Minor, Scope::Full].map(|it| self.goals.cost_of(it));
            let (age, lower) = (threshold.age, threshold.age.saturating_sub(1));
            let (next, rule) = if overflowed {
                (lower, ThresholdRule::Overflow)
            } else if needed > largest {
                (lower, ThresholdRule::SurvivorsAtLimit { needed, largest })
            } else if minor > TOLERANCE * full {
                (lower, ThresholdRule::MinorCostsMore)
            } else if full > TOLERANCE * minor && age < threshold.max {
                (age + 1, ThresholdRule::FullCostsMore)
            } else {
                (age, threshold.rule)
            };
            if next > 0 {
                (threshold.age, threshold.rule) = (next, rule);
            }
        }
        threshold.desired = self.survivor;
    }

    /// Where the old generation's free share is limited, the young one keeps its ratio to it.
    fn young_limit(&self, heap: &Heap, layout: &Layout) -> u64 {
        let geometry = &layout.geometry;
        if self.free_percent == (0, 100) {
            return geometry.young_max;
        }
        geometry.young_max.min(heap[Home::Old].capacity() / geometry.new_ratio)
    }

    /// After a timed collection of either kind.
    pub fn size_eden(&mut self, heap: &Heap, layout: &Layout, scope: Scope) {
        self.eden_live.sample(heap[Home::Eden].used() as f32);
        let now = heap[Home::Eden].capacity();
        let wanted = self.adjusted(Scope::Minor, now, self.old_room, self.eden_boost);
        // HotSpot's subtraction wraps round where the survivor spaces pass the limit.
        let within_limit = (self.young_limit(heap, layout).checked_sub(survivor_capacity(heap)))
            .map_or(u64::MAX, |eden| round_down(eden, UNIT));
        let largest = if scope == Scope::Minor { within_limit } else { layout.largest_eden(heap) };
        self.eden = wanted.min(largest.max(now));
        self.eden_reason = (self.eden != now).then(|| match self.goals.aim() {
            Aim::ShorterPauses { pause, goal, .. } => ResizeReason::EdenByPause { pause, goal },
            _ => ResizeReason::EdenByTime { time: self.goals.time_share() },
        });
        if scope == Scope::Minor && self.goals.timed(scope).is_multiple_of(EDEN_BOOST_PERIOD) {
            self.eden_boost /= 2;
        }
    }

    /// The next size of the room whose filling starts this kind of collection: Eden, or what is
    /// free in the old generation. `other` is the size of the other.
    fn adjusted(&self, scope: Scope, size: u64, other: u64, boost: u64) -> u64 {
        let step_down = size / SHRINK_PARTS;
        let wanted = match self.goals.aim() {
            Aim::ShorterPauses { scope: longer, .. } if longer == scope => {
                size - round_down(step_down, UNIT)
            }
            Aim::FewerCollections => {
                let step_up = round_up(size / 100 * (GROWTH_PERCENT + boost), UNIT);
                size + (step_up as f64 * self.goals.cost_of(scope) / self.goals.cost()) as u64
            }
            Aim::SmallerHeap => {
                size - (step_down as f64 * size as f64 / (size + other) as f64) as u64
            }
            Aim::ShorterPauses { .. } | Aim::Nothing => size,
        };
        round_up(wanted, UNIT).max(UNIT)
    }

    pub fn resize_young(&self, memory: &mut Memory, layout: &Layout) {
        let capacities = |heap: &Heap| [Home::Eden, heap.to].map(|home| heap[home].capacity());
        let before = capacities(&memory.heap);
        layout.resize_young(&mut memory.heap, self.eden, self.survivor);
        let after = capacities(&memory.heap);
        let as_wished = (after[0] > before[0]) == (self.eden > before[0]);
        let reasons = [
            self.eden_reason.filter(|_| as_wished).unwrap_or(ResizeReason::EdenBesideSurvivors),
            ResizeReason::Survivors { wanted: self.survivor },
        ];
        for ((from, to), reason) in before.into_iter().zip(after).zip(reasons) {
            memory.note_resize((from != to).then_some(Resize { from, to, reason }));
        }
    }

    /// After a timed full collection. `expected` is what the next scavenge may promote.
    pub fn resize_after_full(&mut self, memory: &mut Memory, layout: &Layout, expected: u64) {
        let resizes_young = memory.release.parallel_rules().full_resizes_young;
        let heap = &mut memory.heap;
        if resizes_young && heap[heap.from].used() == 0 {
            heap.swap_survivors();
        }
        self.size_eden(heap, layout, Scope::Full);

        let (eden, old_max) = (&heap[Home::Eden], heap.limits.old_max);
        self.old_live.sample(heap[Home::Old].used() as f32);
        let old_free = old_max.saturating_sub(self.old_live.value() as u64);
        let wanted = self.adjusted(Scope::Full, self.old_room, eden.capacity(), self.old_boost);
        self.old_room = wanted.min(round_down(old_free.max(self.old_room), UNIT));
        if self.goals.timed(Scope::Full).is_multiple_of(OLD_BOOST_PERIOD) {
            self.old_boost /= 2;
        }

        let eden_max = layout.largest_eden(heap);
        let eden_free = eden_max.saturating_sub(eden.used().min(self.eden_live.value() as u64));
        self.overhead.note_full(self.goals.cost(), [(eden_free, eden_max), (old_free, old_max)]);

        let from = heap[Home::Old].capacity();
        let (free, reason) = self.free_in_old(heap[Home::Old].used(), expected);
        layout.resize_old(heap, free);
        let to = heap[Home::Old].capacity();
        memory.note_resize((from != to).then_some(Resize { from, to, reason }));
        if resizes_young {
            self.resize_young(memory, layout);
        }
    }

    /// How much the old generation should have free besides what it holds, and why.
    fn free_in_old(&self, used: u64, expected: u64) -> (u64, ResizeReason) {
        let free_at = |percent: u64| (used as f64 * percent as f64 / (100 - percent) as f64) as u64;
        let ((least, most), room) = (self.free_percent, self.old_room);
        let wanted = room + expected;
        if wanted < free_at(least) {
            (free_at(least), ResizeReason::FreeShareLimit { percent: least })
        } else if most < 100 && wanted > free_at(most) {
            (free_at(most), ResizeReason::FreeShareLimit { percent: most })
        } else if let Aim::ShorterPauses { pause, goal, .. } = self.goals.aim() {
            (wanted, ResizeReason::OldByPause { pause, goal, room, expected })
        } else {
            (wanted, ResizeReason::OldByTime { time: self.goals.time_share(), room, expected })
        }
    }
}

fn survivor_capacity(heap: &Heap) -> u64 {
    heap[heap.from].capacity() + heap[heap.to].capacity()
}
