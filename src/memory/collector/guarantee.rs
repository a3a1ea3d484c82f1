//! The promotion guarantee: an estimate of what the next minor collection will promote.

use crate::settings::Flags;

/// A running average of past promotions, and of their distance from it.
pub struct Guarantee {
    samples: u32,
    average: f32,
    deviation: f32,
    /// `-XX:-HandlePromotionFailure` assumes the worst: that everything survives.
    pessimistic: bool,
}

impl Guarantee {
    pub fn new(flags: &Flags) -> Guarantee {
        let pessimistic = flags.handle_promotion_failure == Some(false);
        Guarantee { samples: 0, average: 0.0, deviation: 0.0, pessimistic }
    }

    pub fn sample(&mut self, promoted: u64) {
        self.samples = self.samples.saturating_add(1);
        // Early samples weigh more, so that the first ones aren't drowned by the initial zero.
        let weight = (100 / self.samples).max(10) as f32 / 100.0;
        self.average += weight * (promoted as f32 - self.average);
        if promoted != 0 {
            self.deviation += weight * ((promoted as f32 - self.average).abs() - self.deviation);
        }
    }

    /// The average, with a margin of three deviations, and never more than could be promoted.
    pub fn expected(&self, young_used: u64) -> u64 {
        if self.pessimistic {
            return young_used;
        }
        ((self.average + 3.0 * self.deviation) as u64).min(young_used)
    }
}
