//! How G1 predicts a number from its past values.

use crate::settings::release::g1::G1Rules;

/// The weight of a new sample.
const WEIGHT: f64 = 0.3;
/// With fewer samples than this, the prediction has a wider margin.
const SETTLED: u32 = 5;

/// An average in which recent samples count most, and their spread about it.
#[derive(Clone, Copy)]
pub struct Series {
    pub samples: u32,
    pub latest: f64,
    average: f64,
    variance: f64,
    deviates_from_old_average: bool,
}

impl Series {
    pub fn new(rules: G1Rules) -> Series {
        let deviates_from_old_average = rules.deviates_from_old_average;
        Series { samples: 0, latest: 0.0, average: 0.0, variance: 0.0, deviates_from_old_average }
    }

    pub fn with(mut self, sample: f64) -> Series {
        self.add(sample);
        self
    }

    pub fn add(&mut self, sample: f64) {
        if self.samples == 0 {
            self.average = sample;
        }
        let distance = sample - self.average;
        self.average += WEIGHT * distance;
        let spread = match self.deviates_from_old_average {
            true => (1.0 - WEIGHT) * distance.powi(2),
            false => (sample - self.average).powi(2),
        };
        self.variance = (1.0 - WEIGHT) * self.variance + WEIGHT * spread;
        (self.samples, self.latest) = (self.samples.saturating_add(1), sample);
    }

    /// On the safe side: the average and half a standard deviation.
    pub fn predict(&self) -> f64 {
        let doubt = self.average * f64::from(SETTLED.saturating_sub(self.samples)) / 2.0;
        self.average + self.variance.sqrt().max(doubt) / 2.0
    }
}

/// The share of a region that survives a pause, for the newest region, the one before it, and so on.
pub struct SurvivalRates {
    by_age: Vec<Series>,
    rules: G1Rules,
}

impl SurvivalRates {
    pub const FIRST: f64 = 0.4;

    pub fn new(rules: G1Rules) -> SurvivalRates {
        SurvivalRates { by_age: vec![Series::new(rules).with(Self::FIRST)], rules }
    }

    pub fn extend_to(&mut self, regions: usize) {
        while let Some(last) = self.by_age.last().filter(|_| self.by_age.len() < regions) {
            let (empty, seeded) = (Series::new(self.rules), self.rules.seeds_survival_rates);
            self.by_age.push(if seeded { empty.with(last.latest) } else { empty });
        }
    }

    /// `shares` goes from the oldest region to the newest. After a typical pause, the oldest also
    /// stands for any older ones that there might have been.
    pub fn learn(&mut self, shares: &[f64], is_typical: bool) {
        self.extend_to(shares.len());
        let beyond = shares.first().filter(|_| is_typical).into_iter().cycle();
        let samples = shares.iter().rev().chain(beyond);
        self.by_age.iter_mut().zip(samples).for_each(|(series, &share)| series.add(share));
    }

    /// From the newest region on.
    pub fn predictions(&self) -> impl Iterator<Item = f64> {
        self.by_age.iter().map(|series| series.predict().min(1.0))
    }
}
