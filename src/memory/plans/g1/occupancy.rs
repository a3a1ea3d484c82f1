//! When marking starts: early enough to be done before the old generation has filled the heap.
//!
//! At first the threshold is `InitiatingHeapOccupancyPercent`. After a few cycles it follows from
//! how long those took and how fast the old generation grows.

use super::prediction::Series;
use crate::memory::heap::Regions;
use crate::report::regions::{Occupancy, PauseKind};
use crate::settings::Flags;
use crate::settings::release::g1::G1Rules;

/// How many samples it takes before the threshold adapts.
const ENOUGH: u32 = 3;

pub struct MarkingThreshold {
    percent: u64,
    adapts: bool,
    reserve_percent: u64,
    waste_percent: u64,
    /// The room that the young generation would like.
    pub young_bytes: u64,

    /// The program's run time from the start of a cycle to its first mixed pause.
    cycle_nanos: Series,
    cycle_start: Option<u64>,
    /// The old generation's growth in bytes for each nanosecond of run time.
    growth: Series,
    /// At the last pause.
    humongous_regions: usize,
    run_time: u64,
}

impl MarkingThreshold {
    pub fn new(flags: &Flags, rules: G1Rules) -> MarkingThreshold {
        MarkingThreshold {
            percent: flags.initiating_heap_occupancy_percent.unwrap_or(45),
            adapts: rules.adapts_marking_threshold && flags.g1_use_adaptive_ihop != Some(false),
            reserve_percent: flags.g1_reserve_percent.unwrap_or(10),
            waste_percent: flags.g1_heap_waste_percent.unwrap_or(5),
            young_bytes: 0,
            cycle_nanos: Series::new(rules),
            cycle_start: None,
            growth: Series::new(rules),
            humongous_regions: 0,
            run_time: 0,
        }
    }

    /// `planned` is the heap's size in regions.
    pub fn of(&self, regions: &Regions, planned: usize) -> Occupancy {
        let occupied = regions.start_of(regions.len() - regions.unused() - regions.young());
        let (heap, max) = (regions.start_of(planned), regions.start_of(regions.len()));
        if !self.adapts || self.cycle_nanos.samples.min(self.growth.samples) < ENOUGH {
            let threshold = heap * self.percent / 100;
            return Occupancy { occupied, threshold, percent: Some(self.percent) };
        }
        let less = |bytes: u64, percent: u64| bytes * 100_u64.saturating_sub(percent) / 100;
        let usable = less(max, self.reserve_percent + self.waste_percent)
            .min(less(heap, self.waste_percent));
        let promoted_meanwhile = (self.cycle_nanos.predict() * self.growth.predict()) as u64;
        let threshold = usable.saturating_sub(promoted_meanwhile).saturating_sub(self.young_bytes);
        Occupancy { occupied, threshold, percent: None }
    }

    /// After a young pause, which added `promoted` bytes to old regions.
    pub fn learn(&mut self, regions: &Regions, kind: PauseKind, promoted: u64, run_time: u64) {
        let more_humongous = regions.humongous().saturating_sub(self.humongous_regions);
        let nanos = (run_time - self.run_time).max(1000);
        (self.humongous_regions, self.run_time) = (regions.humongous(), run_time);
        if kind != PauseKind::Mixed {
            self.growth.add((promoted + regions.start_of(more_humongous)) as f64 / nanos as f64);
        } else if let Some(start) = self.cycle_start.take() {
            self.cycle_nanos.add((run_time - start) as f64);
        }
        if kind == PauseKind::ConcurrentStart {
            self.cycle_start = Some(run_time);
        }
    }

    /// The cycle will lead to no mixed pause.
    pub fn forget_cycle(&mut self) {
        self.cycle_start = None;
    }

    /// After a full pause.
    pub fn start_afresh(&mut self, regions: &Regions, run_time: u64) {
        self.forget_cycle();
        (self.humongous_regions, self.run_time) = (regions.humongous(), run_time);
    }
}
