//! How many regions are committed. The heap grows for an object that needs room, and when pauses
//! take too much of the time. After a full pause it is fitted to its contents.

use std::collections::VecDeque;

use crate::memory::costs;
use crate::memory::heap::Regions;
use crate::report::collection::{Resize, ResizeReason};
use crate::report::regions::RegionKind;
use crate::settings::Flags;
use crate::settings::release::g1::G1Rules;

/// How many pauses are remembered, and how many slow ones among them make the heap grow.
const HISTORY: usize = 10;
const SLOW_PAUSES: usize = 4;
/// One step of growth is at most this part of what is uncommitted.
const STEP: u64 = 5;

pub struct HeapSize {
    /// The committed regions at the last resize, from which Eden and the marking threshold follow.
    pub planned: usize,
    rules: G1Rules,
    least: u64,
    min_free_percent: u64,
    max_free_percent: u64,
    /// The share of the time that pauses may take, from `GCTimeRatio`.
    goal: f64,
    /// When each of the last pauses ended, and how long it took. The first is the JVM's start.
    pauses: VecDeque<(u64, u64)>,
    /// The shares of the pauses that were too slow, and how many pauses came since the first.
    slow: Vec<f64>,
    since_first_slow: usize,
}

impl HeapSize {
    pub fn new(flags: &Flags, rules: G1Rules, planned: usize, least: u64) -> HeapSize {
        HeapSize {
            planned,
            rules,
            least,
            min_free_percent: flags.min_heap_free_ratio.unwrap_or(40),
            max_free_percent: flags.max_heap_free_ratio.unwrap_or(70),
            goal: 1.0 / (1.0 + flags.gc_time_ratio.unwrap_or(rules.time_ratio) as f64),
            pauses: VecDeque::from([(0, 0)]),
            slow: Vec::new(),
            since_first_slow: 0,
        }
    }

    pub fn grow(&mut self, regions: &mut Regions, bytes: u64) {
        if regions.count(RegionKind::Uncommitted) > 0 {
            regions.commit(regions.needed_for(bytes));
            self.planned = regions.committed();
        }
    }

    /// Keeps the free share between `MinHeapFreeRatio` and `MaxHeapFreeRatio`. `pending` is the
    /// room that an object is waiting for.
    pub fn fit(&mut self, regions: &mut Regions, pending: u64) -> Option<Resize> {
        let rules = self.rules.resizing;
        let ignored = if rules.counts_eden { 0 } else { regions.count(RegionKind::Eden) };
        let used = match rules.counts_whole_regions {
            true => regions.start_of(regions.len() - regions.unused() - ignored),
            false => (0..regions.len()).map(|index| regions[index].used).sum(),
        };
        let used = used + if rules.counts_request { pending } else { 0 };
        let leaving_free = |percent: u64| (used as f64 / (1.0 - percent as f64 / 100.0)) as u64;
        let (low, high) =
            (leaving_free(self.min_free_percent), leaving_free(self.max_free_percent));

        let from = regions.capacity();
        let reason = if from < low {
            self.grow(regions, low - from);
            ResizeReason::TooLittleFree { percent: self.min_free_percent }
        } else {
            let excess = from.saturating_sub(high.max(self.least));
            regions.uncommit((excess / regions.size) as usize);
            if regions.capacity() < from {
                self.planned = regions.committed();
            }
            ResizeReason::TooMuchFree { percent: self.max_free_percent }
        };
        (regions.capacity() != from).then(|| Resize { from, to: regions.capacity(), reason })
    }

    pub fn note_pause(&mut self, end: u64, nanos: u64) {
        self.pauses.push_back((end, nanos));
        if self.pauses.len() > HISTORY + 1 {
            self.pauses.pop_front();
        }
    }

    /// They come together here. On a real JVM the program runs between the two, and the short
    /// Cleanup takes little of that time.
    pub fn note_remark_and_cleanup(&mut self, now: u64) {
        let previous = self.pauses.back().map_or(0, |&(end, _)| end);
        let remark_end = now.saturating_sub(costs::G1_REBUILD).max(previous);
        self.note_pause(remark_end, costs::G1_PAUSE - costs::G1_CLEANUP);
        self.note_pause(now, costs::G1_CLEANUP);
    }

    /// During a young pause, judges by the pauses before it.
    pub fn grow_if_slow(&mut self, regions: &mut Regions) -> Option<Resize> {
        let from = regions.capacity();
        let uncommitted = regions.start_of(regions.count(RegionKind::Uncommitted));
        let scale = match self.rules.grows_by_degrees {
            _ if uncommitted == 0 => None,
            true => self
                .excess_share(from as f64 / (from + uncommitted) as f64)
                .map(|it| self.scale(it)),
            false => (self.share_of_last(HISTORY) > self.goal).then_some(1.0),
        };
        if scale.is_some() || uncommitted == 0 || self.since_first_slow > HISTORY {
            self.slow.clear();
            self.since_first_slow = 0;
        }
        let step = (uncommitted / STEP).min(from) as f64 * scale?;
        self.grow(regions, (step as u64).max(regions.size));
        Some(Resize { from, to: regions.capacity(), reason: ResizeReason::SlowPauses })
    }

    /// By how much the pauses have passed their share, once enough of them have. A heap that is
    /// far from its maximum allows them less.
    fn excess_share(&mut self, committed_share: f64) -> Option<f64> {
        let allowed = match committed_share <= 0.5 {
            true => (self.goal * committed_share * 2.0).max(0.01),
            false => self.goal,
        };
        let (latest, lately) = (self.share_of_last(1), self.share_of_last(HISTORY));
        if latest > allowed {
            self.slow.push(latest);
        }
        let history_is_full = self.since_first_slow == HISTORY;
        self.since_first_slow += usize::from(!self.slow.is_empty());
        if history_is_full && (lately > allowed || self.slow.len() == SLOW_PAUSES) {
            return Some(lately - allowed);
        }
        let mean = self.slow.iter().sum::<f64>() / SLOW_PAUSES as f64;
        (self.slow.len() == SLOW_PAUSES).then_some(mean - allowed)
    }

    /// A slight excess takes a fifth of a step, and a great one two steps.
    fn scale(&self, excess: f64) -> f64 {
        match excess / self.goal {
            slight if slight < 1.0 => slight.max(0.2),
            great => (1.0 + (great - 1.5) / 2.0).clamp(1.0, 2.0),
        }
    }

    /// The share of the time that the last `count` pauses took.
    fn share_of_last(&self, count: usize) -> f64 {
        let first = self.pauses.len().saturating_sub(count + 1);
        let paused: u64 = self.pauses.range(first + 1..).map(|&(_, nanos)| nanos).sum();
        let end = self.pauses.back().map_or(0, |&(end, _)| end);
        (paused as f64 / end.saturating_sub(self.pauses[first].0).max(1) as f64).min(1.0)
    }
}
