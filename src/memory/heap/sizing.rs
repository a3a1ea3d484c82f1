//! Growing and shrinking between `-Xms` and `-Xmx`.

use super::Heap;
use super::geometry::GRANULE;
use crate::memory::object::Home;
use crate::memory::{KIB, round_down, round_up};
use crate::report::collection::{Resize, ResizeReason};
use crate::settings::Flags;

const PAGE: u64 = 4 * KIB;
/// `MinHeapDeltaBytes`: the old generation doesn't bother with smaller changes.
const LEAST_CHANGE: u64 = 192 * KIB;
/// `NewSizeThreadIncrease`
const YOUNG_PER_THREAD: u64 = 5320;

pub struct Policy {
    min_free_percent: u64,
    max_free_percent: u64,
    shrinks_in_steps: bool,
    /// The share of its excess that the old generation gives up next time: 0, 10, 40, then 100.
    shrink_percent: u64,
}

impl Policy {
    pub fn new(flags: &Flags) -> Policy {
        Policy {
            min_free_percent: flags.min_heap_free_ratio.unwrap_or(40),
            max_free_percent: flags.max_heap_free_ratio.unwrap_or(70),
            shrinks_in_steps: flags.shrink_heap_in_steps.unwrap_or(true),
            shrink_percent: 0,
        }
    }
}

impl Heap {
    /// Grows the old generation by a whole request, not just by what it is short of.
    pub fn expand_old(&mut self, request: u64) {
        let left = self.geometry.old_max - self[Home::Old].capacity;
        let exact = round_up(request, PAGE);
        let choices = [exact.max(LEAST_CHANGE), exact];
        self[Home::Old].capacity += choices.into_iter().find(|&size| size <= left).unwrap_or(left);
    }

    /// Keeps the free share of the old generation within its bounds after a full collection.
    /// `expansion` is what it grew by for the minor collection of the same pause.
    pub fn resize_old(&mut self, expansion: u64) -> Option<Resize> {
        let from = self[Home::Old].capacity;
        let percent = self.sizing.min_free_percent;
        let low = self.old_capacity_leaving(percent);
        let step = std::mem::take(&mut self.sizing.shrink_percent);
        let reason = if from < low {
            if low - from >= LEAST_CHANGE {
                self.expand_old((low - from).min(self.geometry.old_max));
            }
            ResizeReason::TooLittleFree { percent }
        } else {
            self.shrink_old(step, expansion.min(from - low))
        };
        let to = self[Home::Old].capacity;
        (to != from).then_some(Resize { from, to, reason })
    }

    fn shrink_old(&mut self, step: u64, needless_expansion: u64) -> ResizeReason {
        let percent = self.sizing.max_free_percent;
        let mut cut = self[Home::Old].capacity.saturating_sub(self.old_capacity_leaving(percent));
        if cut > 0 && self.sizing.shrinks_in_steps {
            cut = cut / 100 * step;
            self.sizing.shrink_percent = (4 * step).clamp(10, 100);
        }
        let (cut, reason) = if needless_expansion > cut {
            (needless_expansion, ResizeReason::GaveBack)
        } else {
            (cut, ResizeReason::TooMuchFree { percent })
        };
        if cut >= LEAST_CHANGE {
            let old = &mut self[Home::Old];
            old.capacity -= round_down(cut.min(old.capacity - old.top()), PAGE);
        }
        reason
    }

    /// The capacity at which this share of the old generation would be free.
    fn old_capacity_leaving(&self, free_percent: u64) -> u64 {
        if free_percent >= 100 {
            return u64::MAX;
        }
        let used_share = 1.0 - free_percent as f64 / 100.0;
        ((self[Home::Old].used as f64 / used_share) as u64).max(self.geometry.old)
    }

    /// Lets the young generation follow the old, which it can only while no survivor is in the way.
    pub fn resize_young(&mut self, threads: u64) -> Option<Resize> {
        if self[self.from].used + self[self.to].used > 0 {
            return None;
        }
        let from = self[Home::Eden].capacity + 2 * self[self.from].capacity;
        let ratio = self.geometry.new_ratio;
        let wanted =
            round_up(self[Home::Old].capacity / ratio + YOUNG_PER_THREAD * threads, GRANULE);
        let to = wanted.clamp(self.geometry.young, self.geometry.young_max);
        if to == from || (to < from && self[Home::Eden].used > 0) {
            return None;
        }
        self.lay_out_young(to);
        Some(Resize { from, to, reason: ResizeReason::YoungFollowsOld { ratio } })
    }

    pub(super) fn lay_out_young(&mut self, young: u64) {
        let (eden, mut survivor) = self.geometry.split(young);
        let occupied = self[Home::Eden].used;
        if eden < occupied {
            survivor = round_down((young - round_up(occupied, GRANULE)) / 2, GRANULE).max(GRANULE);
        }
        self[Home::Eden].capacity = young - 2 * survivor;
        self[Home::LowerSurvivor].capacity = survivor;
        self[Home::UpperSurvivor].capacity = survivor;
        (self.from, self.to) = (Home::LowerSurvivor, Home::UpperSurvivor);
    }
}
