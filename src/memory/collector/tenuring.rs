//! The tenuring threshold, which falls when survivors crowd their space.

use crate::memory::object::MAX_AGE;
use crate::memory::round_down;
use crate::report::collection::{AgeRow, Threshold, ThresholdRule};
use crate::settings::Flags;

pub fn initial(flags: &Flags, default_max: u64) -> Threshold {
    let max = flags.max_tenuring_threshold.unwrap_or(default_max).min(u8::MAX.into()) as u8;
    let target_percent = flags.target_survivor_ratio.unwrap_or(50);
    Threshold {
        age: max,
        max,
        target_percent,
        desired: 0,
        occupied: 0,
        rule: ThresholdRule::Crowding,
    }
}

/// The bytes in the survivor space, by age.
#[derive(Clone, Default)]
pub struct AgeTable([u64; MAX_AGE as usize + 1]);

impl AgeTable {
    #[inline]
    pub fn add(&mut self, age: u8, size: u64) {
        self.0[usize::from(age)] += size;
    }

    pub fn rows(&self) -> Vec<AgeRow> {
        let rows = (0..).zip(self.0).map(|(age, size)| AgeRow { age, size });
        rows.filter(|row| row.size > 0).collect()
    }

    /// The lowest age at which the survivors of that age and all younger ones pass the target.
    pub fn next_threshold(&self, last: Threshold, survivor_capacity: u64) -> Threshold {
        let desired = round_down(survivor_capacity * last.target_percent / 100, 8);
        let mut occupied = 0;
        let crowded = (0..=last.max).zip(self.0).find(|&(_, size)| {
            occupied += size;
            occupied > desired
        });
        Threshold { age: crowded.map_or(last.max, |(age, _)| age), desired, occupied, ..last }
    }
}
