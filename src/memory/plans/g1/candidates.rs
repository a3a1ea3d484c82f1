//! The old regions that are worth emptying. G1 is named for their order: garbage first.
//!
//! References to their objects are remembered, so that a mixed pause need not read the rest of the
//! old generation.

use std::collections::VecDeque;

use super::young_size::YoungSize;
use crate::memory::Memory;
use crate::memory::heap::Regions;
use crate::report::regions::{PauseKind, RegionKind};
use crate::settings::Flags;
use crate::settings::release::g1::{G1Rules, Pruning};

/// No mixed pause takes more than this percentage of the heap, unless it must.
const LARGEST_BATCH_PERCENT: usize = 10;
/// A region in which evacuation failed is tried again if it is less live than this.
const RETRY_LIVE_PERCENT: u64 = 85;
/// Those regions get this share of the pause goal.
const RETRY_TIME_SHARE: f64 = 0.2;

#[derive(Clone, Copy)]
struct Candidate {
    region: usize,
    live: u64,
}

pub struct Candidates {
    /// The emptiest first.
    waiting: VecDeque<Candidate>,
    /// The regions in which evacuation failed, which any young pause may take, in their turn.
    retried: Vec<Candidate>,
    /// The least that a mixed pause takes.
    batch: usize,
    is_first_batch: bool,

    pruning: Pruning,
    group: usize,
    /// `G1MixedGCLiveThresholdPercent`, `G1HeapWastePercent` and `G1MixedGCCountTarget`
    pub live_percent: u64,
    waste_percent: u64,
    most_pauses: u64,
}

impl Candidates {
    pub fn new(flags: &Flags, rules: G1Rules) -> Candidates {
        Candidates {
            waiting: VecDeque::new(),
            retried: Vec::new(),
            batch: 0,
            is_first_batch: true,
            pruning: rules.pruning,
            group: rules.candidate_group,
            live_percent: flags.g1_mixed_gc_live_threshold_percent.unwrap_or(85),
            waste_percent: flags.g1_heap_waste_percent.unwrap_or(5),
            most_pauses: flags.g1_mixed_gc_count_target.unwrap_or(8).max(1),
        }
    }

    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Chooses after marking, among the old regions but the `open` one. Gives how many were
    /// chosen, and the garbage in them.
    pub fn choose(&mut self, memory: &mut Memory, live: &[u64], open: Option<usize>) -> (u64, u64) {
        let regions = &memory.heap.regions;
        self.retried.retain(|it| regions[it.region].candidate);
        let is_eligible = |&region: &usize| {
            live[region] < regions.size * self.live_percent / 100
                && Some(region) != open
                && !regions[region].candidate
        };
        let eligible = regions.of_kind(RegionKind::Old).filter(is_eligible);
        self.waiting = eligible.map(|region| Candidate { region, live: live[region] }).collect();
        self.waiting.make_contiguous().sort_by_key(|it| it.live);
        self.prune(regions);
        (self.batch, self.is_first_batch) = (self.least_batch(), true);

        self.waiting.iter().for_each(|it| memory.set_candidate(it.region, true));
        (self.len() as u64, self.garbage(&memory.heap.regions))
    }

    /// A little garbage may stay, which saves copying the fullest regions.
    fn prune(&mut self, regions: &Regions) {
        let kept = match self.pruning {
            Pruning::StopsEarly if self.are_poor(regions) => return self.waiting.clear(),
            Pruning::KeepsBatchLessOne if self.len() > self.least_batch() => self.least_batch() - 1,
            Pruning::KeepsBatch => self.least_batch(),
            _ => return,
        };
        let mut allowance = self.allowed_waste(regions);
        while self.len() > kept
            && let Some(fullest) = self.waiting.back()
            && let Some(rest) = allowance.checked_sub(regions.size - fullest.live)
        {
            allowance = rest;
            self.waiting.pop_back();
        }
    }

    /// The old regions for a pause, which has `spare_millis` left after the young ones.
    pub fn take(
        &mut self,
        regions: &Regions,
        kind: PauseKind,
        mut spare_millis: f64,
        young_size: &YoungSize,
    ) -> Vec<usize> {
        let mut taken = Vec::new();
        let most = (regions.committed() * LARGEST_BATCH_PERCENT).div_ceil(100).max(self.batch);
        while kind == PauseKind::Mixed && taken.len() < most && !self.are_poor(regions) {
            let group =
                if std::mem::take(&mut self.is_first_batch) { self.batch } else { self.group };
            let group = group.min(self.len());
            spare_millis -=
                young_size.copy_millis(self.waiting.range(..group).map(|it| it.live).sum());
            if taken.len() >= self.batch && (young_size.is_fixed() || spare_millis <= 0.0) {
                break;
            }
            taken.extend(self.waiting.drain(..group).map(|it| it.region));
        }
        spare_millis = spare_millis.min(young_size.goal_millis as f64 * RETRY_TIME_SHARE);
        let in_time = self.retried.iter().take_while(|it| {
            spare_millis -= young_size.copy_millis(it.live);
            spare_millis >= 0.0
        });
        let retries = (in_time.count() + 1).min(self.retried.len());
        taken.extend(self.retried.drain(..retries).map(|it| it.region));
        taken
    }

    /// Adds a region in which `live` bytes found no room to those for the next pauses.
    pub fn retry(&mut self, memory: &mut Memory, region: usize, live: u64) {
        if live < memory.heap.regions.size * RETRY_LIVE_PERCENT / 100 {
            memory.set_candidate(region, true);
            self.retried.push(Candidate { region, live });
        }
    }

    /// Whether another mixed pause should come. If not, the regions that remain are given up.
    pub fn are_worth_a_pause(&mut self, memory: &mut Memory) -> bool {
        if !self.waiting.is_empty() && self.are_poor(&memory.heap.regions) {
            self.abandon(memory);
        }
        !self.waiting.is_empty()
    }

    pub fn abandon(&mut self, memory: &mut Memory) {
        let all = self.waiting.drain(..).chain(self.retried.drain(..));
        all.for_each(|it| memory.set_candidate(it.region, false));
    }

    /// What the next mixed pause will copy at the least.
    pub fn live_in_next_batch(&self) -> u64 {
        self.waiting.iter().take(self.batch).map(|it| it.live).sum()
    }

    fn least_batch(&self) -> usize {
        (self.len() as u64).div_ceil(self.most_pauses) as usize
    }

    fn are_poor(&self, regions: &Regions) -> bool {
        let stops_early = self.pruning == Pruning::StopsEarly;
        self.waiting.is_empty()
            || stops_early && self.garbage(regions) <= self.allowed_waste(regions)
    }

    fn garbage(&self, regions: &Regions) -> u64 {
        self.waiting.iter().map(|it| regions[it.region].used - it.live).sum()
    }

    fn allowed_waste(&self, regions: &Regions) -> u64 {
        regions.capacity() * self.waste_percent / 100
    }
}
