//! Adaptive sizing: spaces grow while collections take too much of the time, and else shrink.
//!
//! The times come from the virtual clock, so what is decided here is one possible run.

use super::layout::{Layout, UNIT};
use crate::memory::collector::average::{Average, PaddedAverage};
use crate::memory::collector::tenuring;
use crate::memory::heap::Heap;
use crate::memory::object::{Home, MAX_AGE};
use crate::memory::{Memory, Scope, round_down, round_up};
use crate::report::collection::{Resize, ResizeReason, Threshold, ThresholdRule, TimeShare};
use crate::settings::Flags;
use crate::settings::release::parallel::ParallelRules;

/// `AdaptiveSizePolicyReadyThreshold`: it acts on survivors, and shrinks, after so many scavenges.
const READY: u32 = 5;
/// A space grows by 20%, and at first by 80% more. That extra is halved every so many collections.
const GROWTH_PERCENT: u64 = 20;
const FIRST_BOOST: u64 = 80;
const EDEN_BOOST_PERIOD: u32 = 8;
const OLD_BOOST_PERIOD: u32 = 2;
/// A space shrinks by a twentieth, shared out between the generations.
const SHRINK_PARTS: u64 = 20;
/// One kind of collection must cost this much more than the other to move the threshold.
const TOLERANCE: f64 = 1.1;
/// `GCTimeLimit` and `GCHeapFreeLimit`: a full collection is futile if collections take more of the
/// time than the first, and it leaves less free than the second.
const TIME_LIMIT: f64 = 0.98;
const FREE_LIMIT: f64 = 0.02;
/// The JVM gives up after so many of those in a row.
const FUTILE_LIMIT: u32 = 5;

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

/// What one kind of collection costs.
struct Stopwatch {
    /// The share of the time that its pauses take.
    share: Average,
    timed: u32,
    last_end: u64,
}

impl Stopwatch {
    fn new() -> Stopwatch {
        Stopwatch { share: Average::new(25), timed: 0, last_end: 0 }
    }

    fn note(&mut self, start: u64, pause: u64, timed: bool) {
        if timed {
            self.share.sample(pause as f32 / (start + pause - self.last_end) as f32);
            self.timed += 1;
        }
        self.last_end = start + pause;
    }

    fn cost(&self) -> f64 {
        self.share.value().into()
    }
}

pub struct Adaptive {
    minor: Stopwatch,
    full: Stopwatch,
    /// The most of the time that collections should take: 1 / (1 + `GCTimeRatio`).
    goal: f64,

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

    /// `UseGCOverheadLimit`
    limits_overhead: bool,
    futile_collections: u32,
    is_near_limit: bool,
    gives_up: bool,
}

impl Adaptive {
    pub fn new(flags: &Flags, heap: &Heap) -> Adaptive {
        let eden = heap[Home::Eden].capacity();
        Adaptive {
            minor: Stopwatch::new(),
            full: Stopwatch::new(),
            goal: 1.0 / (1.0 + flags.gc_time_ratio.unwrap_or(99) as f64),
            eden,
            survivor: heap[heap.to].capacity(),
            old_room: eden.min(heap[Home::Old].capacity()),
            eden_reason: None,
            eden_boost: FIRST_BOOST,
            old_boost: FIRST_BOOST,
            survived: PaddedAverage::default(),
            eden_live: Average::new(10),
            old_live: Average::new(10),
            limits_overhead: flags.use_gc_overhead_limit.unwrap_or(true),
            futile_collections: 0,
            is_near_limit: false,
            gives_up: false,
        }
    }

    pub fn time_scavenge(&mut self, start: u64, pause: u64, timed: bool) {
        self.minor.note(start, pause, timed);
    }

    pub fn time_full(&mut self, start: u64, pause: u64, timed: bool) {
        self.full.note(start, pause, timed);
    }

    fn cost(&self) -> f64 {
        (self.minor.cost() + self.full.cost()).min(1.0)
    }

    fn is_ready(&self) -> bool {
        self.minor.timed >= READY
    }

    fn time_share(&self) -> TimeShare {
        let [taken, goal] = [self.cost(), self.goal].map(|share| (share * 1e4).round() as u64);
        TimeShare { taken, goal }
    }

    /// After a scavenge that succeeded. Copying survivors again and again makes scavenges dear,
    /// and promoting them makes full collections dear, so the threshold moves to even that out.
    pub fn size_survivors(
        &mut self,
        survived: u64,
        overflowed: bool,
        layout: &Layout,
        threshold: &mut Threshold,
    ) {
        self.survived.sample(survived);
        self.futile_collections = 0;
        if self.is_ready() {
            let (needed, largest) =
                (round_up(self.survived.padded(), UNIT).max(UNIT), layout.largest_survivor());
            self.survivor = needed.min(largest);
            let (minor, full, age) = (self.minor.cost(), self.full.cost(), threshold.age);
            let (next, rule) = match () {
                _ if overflowed => (age.saturating_sub(1), ThresholdRule::Overflow),
                _ if needed > largest => {
                    (age.saturating_sub(1), ThresholdRule::SurvivorsAtLimit { needed, largest })
                }
                _ if minor > TOLERANCE * full => {
                    (age.saturating_sub(1), ThresholdRule::MinorCostsMore)
                }
                _ if full > TOLERANCE * minor && age < threshold.max => {
                    (age + 1, ThresholdRule::FullCostsMore)
                }
                _ => (age, threshold.rule),
            };
            if next > 0 {
                (threshold.age, threshold.rule) = (next, rule);
            }
        }
        threshold.desired = self.survivor;
    }

    /// After a timed collection of either kind.
    pub fn size_eden(&mut self, heap: &Heap, layout: &Layout, scope: Scope) {
        self.eden_live.sample(heap[Home::Eden].used() as f32);
        let now = heap[Home::Eden].capacity();
        let wanted = self.adjusted(now, self.old_room, self.eden_boost, self.minor.cost());
        self.eden = wanted.min(layout.largest_eden(heap).max(now));
        self.eden_reason =
            (self.eden != now).then(|| ResizeReason::EdenByTime { time: self.time_share() });
        if scope == Scope::Minor && self.minor.timed.is_multiple_of(EDEN_BOOST_PERIOD) {
            self.eden_boost /= 2;
        }
    }

    /// The next size of Eden, or of the old generation's room. `other` is the size of the other,
    /// and `own_cost` the share of the time that its own collections take.
    fn adjusted(&self, size: u64, other: u64, boost: u64, own_cost: f64) -> u64 {
        let wanted = if self.cost() > self.goal {
            let step = round_up(size / 100 * (GROWTH_PERCENT + boost), UNIT);
            size + (step as f64 * own_cost / self.cost()) as u64
        } else if self.is_ready() {
            size - ((size / SHRINK_PARTS) as f64 * size as f64 / (size + other) as f64) as u64
        } else {
            size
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

        self.old_live.sample(heap[Home::Old].used() as f32);
        let old_free = heap.limits.old_max.saturating_sub(self.old_live.value() as u64);
        let wanted = self.adjusted(
            self.old_room,
            heap[Home::Eden].capacity(),
            self.old_boost,
            self.full.cost(),
        );
        self.old_room = wanted.min(round_down(old_free.max(self.old_room), UNIT));
        if self.full.timed.is_multiple_of(OLD_BOOST_PERIOD) {
            self.old_boost /= 2;
        }
        self.check_overhead(heap, layout, old_free);

        let from = heap[Home::Old].capacity();
        layout.resize_old(heap, self.old_room + expected);
        let to = heap[Home::Old].capacity();
        let reason =
            ResizeReason::OldByTime { time: self.time_share(), room: self.old_room, expected };
        memory.note_resize((from != to).then_some(Resize { from, to, reason }));
        if resizes_young {
            self.resize_young(memory, layout);
        }
    }

    fn check_overhead(&mut self, heap: &Heap, layout: &Layout, old_free: u64) {
        let eden_max = layout.largest_eden(heap);
        let eden_free =
            eden_max.saturating_sub(heap[Home::Eden].used().min(self.eden_live.value() as u64));
        let is_scarce = |free, max| (free as f64) < max as f64 * FREE_LIMIT;
        let is_futile = self.cost() > TIME_LIMIT
            && is_scarce(old_free, heap.limits.old_max)
            && is_scarce(eden_free, eden_max);
        self.futile_collections =
            if is_futile && self.limits_overhead { self.futile_collections + 1 } else { 0 };
        self.is_near_limit = self.futile_collections == FUTILE_LIMIT - 1;
        if self.futile_collections == FUTILE_LIMIT {
            (self.futile_collections, self.gives_up) = (0, true);
        }
    }

    /// Whether the next full collection is the last try before the limit. It says so once.
    pub fn is_near_limit(&mut self) -> bool {
        std::mem::take(&mut self.is_near_limit)
    }

    /// Whether the waiting allocation ends in `GC overhead limit exceeded`. It says so once.
    pub fn gives_up(&mut self) -> bool {
        std::mem::take(&mut self.gives_up)
    }
}
