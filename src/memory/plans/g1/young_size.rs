//! How many regions Eden gets: as many as can be collected within the pause goal, while leaving
//! room for their survivors. A flag such as `-Xmn` fixes the number instead.
//!
//! The costs are learnt from the virtual clock, so all but the first Eden are one possible run.

use super::evacuation::Pause;
use super::prediction::{Series, SurvivalRates};
use crate::memory::costs;
use crate::memory::heap::Regions;
use crate::report::regions::{EdenBound, PauseKind, RegionKind};
use crate::settings::Flags;
use crate::settings::release::g1::G1Rules;

/// What G1 expects before its first pause, in milliseconds, for 1 to 8 or more threads.
const FIRST_PER_BYTE: [f64; 8] = [6e-5, 3e-5, 3e-5, 1.5e-5, 1.5e-5, 1e-5, 1e-5, 0.9e-5];
const FIRST_PER_REGION: [f64; 8] = [0.3, 0.2, 0.2, 0.15, 0.15, 0.12, 0.12, 0.1];
const FIRST_PER_PAUSE: f64 = 5.0;
/// Copying wastes the ends of its buffers.
const COPY_WASTE: f64 = 1.1;

/// A bound on the young generation.
#[derive(Clone, Copy)]
pub enum Bound {
    Regions(usize),
    PercentOfHeap(u64),
    /// `NewRatio`
    OldToYoung(u64),
}

/// The heap after a pause. The numbers count regions.
pub struct Outlook<'a> {
    pub planned: usize,
    pub free: usize,
    pub survivors: &'a [usize],
    /// The bytes that the next mixed pause will copy from old regions.
    pub old_bytes: u64,
    pub next_is_mixed: bool,
}

pub struct YoungSize {
    rules: G1Rules,
    region_size: u64,
    least: Bound,
    most: Bound,
    reserve_percent: u64,
    pub goal_millis: u64,

    per_byte: Series,
    first_per_byte: f64,
    per_region: Series,
    per_pause: Series,
    /// The Eden regions that the program fills in a millisecond, and its run time at the last pause.
    allocation_rate: Series,
    last_run_time: u64,
    eden_rates: SurvivalRates,
    /// The predictions of `eden_rates`. The last stands for all older regions.
    eden_survival: Vec<f64>,
    survivor_rates: SurvivalRates,

    /// What the next pause is expected to copy from survivor regions, and from old ones.
    survivor_bytes: f64,
    old_bytes: u64,
    /// The young regions that there would be if there were no reserve.
    pub wanted: usize,
    pub first_eden: usize,
}

impl YoungSize {
    pub fn new(flags: &Flags, rules: G1Rules, region_size: u64, [least, most]: [Bound; 2]) -> Self {
        let threads = flags.gc_threads().clamp(1, 8) as usize - 1;
        let (empty, first_per_byte) = (Series::new(rules), FIRST_PER_BYTE[threads]);
        YoungSize {
            rules,
            region_size,
            least,
            most,
            reserve_percent: flags.g1_reserve_percent.unwrap_or(10).min(50),
            goal_millis: flags.max_gc_pause_millis.unwrap_or(200),
            per_byte: if rules.trusts_first_copy_cost { empty } else { empty.with(first_per_byte) },
            first_per_byte,
            per_region: empty.with(FIRST_PER_REGION[threads]),
            per_pause: empty.with(FIRST_PER_PAUSE),
            allocation_rate: empty,
            last_run_time: 0,
            eden_rates: SurvivalRates::new(rules),
            eden_survival: vec![SurvivalRates::FIRST],
            survivor_rates: SurvivalRates::new(rules),
            survivor_bytes: 0.0,
            old_bytes: 0,
            wanted: 0,
            first_eden: 0,
        }
    }

    pub fn is_fixed(&self) -> bool {
        match (self.least, self.most) {
            (Bound::Regions(least), Bound::Regions(most)) => least >= most,
            (least, _) => matches!(least, Bound::OldToYoung(_)),
        }
    }

    /// Sets the target for Eden and the survivors together, and says what decided it.
    pub fn choose(&mut self, regions: &mut Regions, outlook: Outlook) -> EdenBound {
        let Outlook { planned, free, survivors, old_bytes, next_is_mixed } = outlook;
        self.expect_survivors(regions, survivors, old_bytes);
        let survivors = survivors.len();
        let [least, most] = self.bounds(planned);
        let reserve = (planned as u64 * self.reserve_percent).div_ceil(100) as usize;
        let fewest = least.saturating_sub(survivors).max(1);
        let most = most.saturating_sub(survivors).max(fewest);
        let outside_reserve = free.saturating_sub(reserve);

        let (wanted, bound) = match (self.is_fixed(), self.rules.eden_bites_reserve) {
            (true, _) => (fewest, EdenBound::Fixed),
            (false, true) => self.largest_that_fits(fewest, most, free, survivors, next_is_mixed),
            (false, false) if next_is_mixed => (fewest, EdenBound::Mixed),
            (false, false) => {
                self.largest_that_fits(fewest, most, outside_reserve, survivors, false)
            }
        };
        let eden = if self.rules.eden_bites_reserve {
            let bite = least.min(reserve.div_ceil(2));
            wanted.min(outside_reserve + bite).min(free).max(1)
        } else {
            wanted.min(outside_reserve.saturating_sub(survivors)).max(fewest)
        };
        (self.wanted, regions.young_target) = (survivors + wanted, survivors + eden);
        if eden < wanted { EdenBound::Room } else { bound }
    }

    /// The least and the most young regions in a heap of so many. One given in bytes prevails.
    fn bounds(&self, heap: usize) -> [usize; 2] {
        let [least, most] = [self.least, self.most].map(|bound| match bound {
            Bound::Regions(count) => count.max(1),
            Bound::PercentOfHeap(percent) => (heap as u64 * percent / 100).max(1) as usize,
            Bound::OldToYoung(ratio) => (heap as u64 / ratio.saturating_add(1)).max(1) as usize,
        });
        match self.least {
            Bound::Regions(_) => [least, most.max(least)],
            _ => [least.min(most), most],
        }
    }

    fn largest_that_fits(
        &self,
        fewest: usize,
        most: usize,
        free: usize,
        survivors: usize,
        next_is_mixed: bool,
    ) -> (usize, EdenBound) {
        let old_millis = if next_is_mixed { self.copy_millis(self.old_bytes) } else { 0.0 };
        let obstacle = |eden: usize| {
            let room = free.saturating_sub(eden) as f64 * self.region_size as f64;
            if eden >= free || self.eden_bytes(eden) * self.rules.room_per_surviving_byte > room {
                return Some(EdenBound::Room);
            }
            let too_slow =
                self.pause_millis(eden, survivors) + old_millis > self.goal_millis as f64;
            too_slow.then_some(EdenBound::PauseGoal { millis: self.goal_millis })
        };
        let sizes: Vec<usize> = (fewest..=most).collect();
        let fitting = sizes.partition_point(|&eden| obstacle(eden).is_none());
        let bound = sizes.get(fitting).and_then(|&eden| obstacle(eden));
        let eden = sizes[fitting.saturating_sub(1)].max(self.fewest_for_rate().min(most));
        (eden, bound.unwrap_or(EdenBound::Largest))
    }

    /// Pauses are to lie a millisecond apart at the least.
    fn fewest_for_rate(&self) -> usize {
        let is_known = self.allocation_rate.samples > 3;
        if is_known { self.allocation_rate.predict().ceil() as usize } else { 0 }
    }

    /// The time that a pause is expected to have left when it has dealt with the young regions.
    pub fn millis_left(&self, regions: &Regions, eden: usize) -> f64 {
        self.goal_millis as f64 - self.pause_millis(eden, regions.count(RegionKind::Survivor))
    }

    fn pause_millis(&self, eden: usize, survivors: usize) -> f64 {
        self.per_pause.predict()
            + self.copy_millis((self.survivor_bytes + self.eden_bytes(eden)) as u64)
            + (eden + survivors) as f64 * self.per_region.predict()
    }

    pub fn copy_millis(&self, bytes: u64) -> f64 {
        let has_sample = self.per_byte.samples > 0;
        bytes as f64 * if has_sample { self.per_byte.predict() } else { self.first_per_byte }
    }

    /// The bytes that are expected to survive in so many Eden regions.
    fn eden_bytes(&self, eden: usize) -> f64 {
        let count = eden + usize::from(self.rules.expects_extra_region);
        let known = &self.eden_survival[..count.min(self.eden_survival.len())];
        let beyond = (count - known.len()) as f64 * known.last().unwrap_or(&0.0);
        (known.iter().sum::<f64>() + beyond) * self.region_size as f64
    }

    /// The regions that a pause is expected to copy into, if it came now.
    pub fn regions_for_survivors(&self, regions: &Regions) -> usize {
        let young = self.eden_bytes(regions.count(RegionKind::Eden)) + self.survivor_bytes;
        let needed = |bytes: f64| regions.needed_for((bytes * COPY_WASTE) as u64);
        needed(young) + needed(self.old_bytes as f64)
    }

    fn expect_survivors(&mut self, regions: &Regions, survivors: &[usize], old_bytes: u64) {
        self.survivor_rates.extend_to(survivors.len());
        let newest_first = survivors.iter().rev().zip(self.survivor_rates.predictions());
        self.survivor_bytes = newest_first.map(|(&it, rate)| regions[it].used as f64 * rate).sum();
        self.old_bytes = old_bytes;
    }

    /// Takes the bytes that were copied out of each region, from the oldest to the newest.
    pub fn learn_survival(&mut self, survivors: Vec<u64>, eden: Vec<u64>, is_typical: bool) {
        let lag = self.rules.survival_rates_lag.then_some(&0);
        let all = lag.into_iter().chain(&survivors).chain(&eden).take(survivors.len() + eden.len());
        let shares: Vec<f64> = all.map(|&bytes| bytes as f64 / self.region_size as f64).collect();
        let (of_survivors, of_eden) = shares.split_at(survivors.len());
        self.survivor_rates.learn(of_survivors, is_typical);
        self.eden_rates.learn(of_eden, is_typical);
        self.eden_survival = self.eden_rates.predictions().collect();
    }

    /// A pause that failed is too unusual to learn from.
    pub fn learn_costs(&mut self, pause: &Pause, kind: PauseKind, run_time: u64) {
        let millis = |nanos: u64| nanos as f64 / 1e6;
        let since_last = run_time - std::mem::replace(&mut self.last_run_time, run_time);
        if pause.failed_regions > 0 {
            return;
        }
        self.allocation_rate.add(pause.eden_regions as f64 / millis(since_last.max(1_000_000)));
        if pause.moved > 0 && (kind != PauseKind::Mixed || self.rules.mixed_pauses_predict_young) {
            self.per_byte.add(millis(pause.copy_nanos()) / pause.moved as f64);
        }
        self.per_region.add(millis(costs::G1_REGION));
        self.per_pause.add(millis(costs::G1_PAUSE));
    }

    pub fn forget_survivors(&mut self) {
        self.survivor_rates = SurvivalRates::new(self.rules);
    }
}
