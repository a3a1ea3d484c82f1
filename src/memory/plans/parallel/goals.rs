//! What adaptive sizing aims for, in this order: short pauses, little time spent collecting, and a
//! small heap.
//!
//! The times come from the virtual clock, so what follows from them is one possible run.

use crate::memory::collector::average::{Average, PaddedAverage};
use crate::memory::{Scope, costs};
use crate::report::collection::TimeShare;
use crate::settings::Flags;

/// `AdaptiveSizePolicyReadyThreshold`: it acts on survivors, and shrinks, after so many scavenges.
const READY: u32 = 5;
/// `AdaptiveTimeWeight`
const WEIGHT: u32 = 25;

/// The first goal that isn't met.
#[derive(Clone, Copy)]
pub enum Aim {
    /// Pauses of this kind are the longer ones, and take `pause` nanoseconds against `goal`.
    ShorterPauses {
        scope: Scope,
        pause: u64,
        goal: u64,
    },
    FewerCollections,
    SmallerHeap,
    /// The other goals are met, but it is too early to give room back.
    Nothing,
}

/// What one kind of collection costs.
struct Stopwatch {
    pause: PaddedAverage,
    /// The share of the time that its pauses take.
    share: Average,
    timed: u32,
    last_end: u64,
}

pub struct Goals {
    /// By [`Scope`].
    watches: [Stopwatch; 2],
    /// `MaxGCPauseMillis`, in nanoseconds.
    pause: u64,
    /// The most of the time that collections should take: 1 / (1 + `GCTimeRatio`).
    share: f64,
    /// How much longer than the virtual clock's start-up this release's takes.
    head_start: u64,
}

impl Goals {
    pub fn new(flags: &Flags, startup_nanos: u64) -> Goals {
        let watch = || Stopwatch {
            pause: PaddedAverage::new(WEIGHT, 1.0),
            share: Average::new(WEIGHT),
            timed: 0,
            last_end: 0,
        };
        Goals {
            watches: [watch(), watch()],
            pause: flags.max_gc_pause_millis.unwrap_or(u64::MAX).saturating_mul(1_000_000),
            share: 1.0 / (1.0 + flags.gc_time_ratio.unwrap_or(99) as f64),
            head_start: startup_nanos.saturating_sub(costs::STARTUP),
        }
    }

    /// A collection has run. One that isn't `timed` only restarts the stopwatch.
    pub fn note(&mut self, scope: Scope, start: u64, pause: u64, timed: bool) {
        let watch = &mut self.watches[scope as usize];
        let end = start.saturating_add(self.head_start + pause);
        if timed {
            watch.pause.sample(pause);
            watch.share.sample(pause as f32 / (end - watch.last_end).max(pause) as f32);
            watch.timed += 1;
        }
        watch.last_end = end;
    }

    pub fn timed(&self, scope: Scope) -> u32 {
        self.watches[scope as usize].timed
    }

    pub fn is_ready(&self) -> bool {
        self.timed(Scope::Minor) >= READY
    }

    /// The share of the time that one kind of collection takes.
    pub fn cost_of(&self, scope: Scope) -> f64 {
        self.watches[scope as usize].share.value().into()
    }

    pub fn cost(&self) -> f64 {
        (self.cost_of(Scope::Minor) + self.cost_of(Scope::Full)).min(1.0)
    }

    pub fn time_share(&self) -> TimeShare {
        let [taken, goal] = [self.cost(), self.share].map(|share| (share * 1e4).round() as u64);
        TimeShare { taken, goal }
    }

    pub fn aim(&self) -> Aim {
        let [minor, full] = self.watches.each_ref().map(|watch| watch.pause.padded());
        if minor.max(full) > self.pause {
            let scope = if minor > full { Scope::Minor } else { Scope::Full };
            Aim::ShorterPauses { scope, pause: minor.max(full), goal: self.pause }
        } else if self.cost() > self.share {
            Aim::FewerCollections
        } else if self.is_ready() {
            Aim::SmallerHeap
        } else {
            Aim::Nothing
        }
    }
}
