//! HotSpot's running averages, by which its collectors learn from past collections.

/// An average in which recent samples count most.
#[derive(Debug, Clone, Copy)]
pub struct Average {
    /// The least weight of a new sample, in percent.
    percent: u32,
    samples: u32,
    value: f32,
}

impl Average {
    pub fn new(percent: u32) -> Average {
        Average { percent, samples: 0, value: 0.0 }
    }

    pub fn sample(&mut self, sample: f32) {
        self.samples = self.samples.saturating_add(1);
        self.value += self.weight() * (sample - self.value);
    }

    pub fn value(self) -> f32 {
        self.value
    }

    /// Early samples weigh more, so that the first ones aren't drowned by the initial zero.
    fn weight(self) -> f32 {
        (100 / self.samples).max(self.percent) as f32 / 100.0
    }
}

/// An average with a margin of so many times the samples' mean distance from it.
#[derive(Debug, Clone, Copy)]
pub struct PaddedAverage {
    average: Average,
    deviation: f32,
    margin: f32,
}

/// As for the sizes of what survives and what is promoted.
impl Default for PaddedAverage {
    fn default() -> PaddedAverage {
        PaddedAverage::new(10, 3.0)
    }
}

impl PaddedAverage {
    pub fn new(percent: u32, margin: f32) -> PaddedAverage {
        PaddedAverage { average: Average::new(percent), deviation: 0.0, margin }
    }

    pub fn sample(&mut self, size: u64) {
        self.average.sample(size as f32);
        let distance = (size as f32 - self.average.value()).abs();
        self.deviation += self.average.weight() * (distance - self.deviation);
    }

    /// For promotions, where the many collections that promote nothing don't widen the margin.
    pub fn sample_sparing_zero(&mut self, size: u64) {
        if size == 0 { self.average.sample(0.0) } else { self.sample(size) }
    }

    pub fn padded(self) -> u64 {
        (self.average.value() + self.margin * self.deviation) as u64
    }
}
