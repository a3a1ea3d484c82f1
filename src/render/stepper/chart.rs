//! The chart of each area's use. It runs from left to right with the bytes allocated, so a leak
//! climbs, and a collection is a fall.

use crate::render::words::Language;
use crate::report::trace::{Gauge, Level, Reading, StepKind, Trace};

/// The size of a strip, in the units of its paths.
pub const WIDTH: u64 = 1000;
pub const HEIGHT: u64 = 100;
/// What follows the last allocation has this much of the width.
const TAIL: u64 = 60;

pub struct Chart {
    pub strips: Vec<Strip>,
    /// The path of the ticks that mark collections.
    pub ticks: String,
    pub allocated: u64,
}

/// One area. Its paths are scaled to the largest capacity that the area had.
pub struct Strip {
    pub gauge: Gauge,
    pub name: String,
    pub used: String,
    pub capacity: String,
}

impl Chart {
    pub fn of(trace: &Trace, words: Language) -> Chart {
        let (mut readings, mut collections) = (Vec::<Reading>::new(), Vec::new());
        let mut samples = trace.samples.iter().peekable();
        for (index, step) in trace.steps.iter().enumerate() {
            while let Some(sample) = samples.next_if(|it| it.after_steps <= index) {
                readings.extend(sample.readings);
                collections.push(sample.readings[0].allocated);
            }
            if let StepKind::Collection(_, stages) = &step.kind {
                readings.extend(stages.first().map(|stage| stage.state.reading));
                collections.push(step.state.reading.allocated);
            }
            readings.push(step.state.reading);
        }
        let allocated = readings.last().map_or(0, |last| last.allocated);
        let mut chart = Chart { strips: Vec::new(), ticks: String::new(), allocated };
        chart.ticks =
            collections.iter().map(|&it| format!("M{} 0v{HEIGHT}", chart.x(it))).collect();
        let gauges = Gauge::ALL.into_iter().filter(|&gauge| is_telling(gauge, &readings));
        chart.strips = gauges.map(|gauge| chart.strip(gauge, &readings, words)).collect();
        chart
    }

    /// Where the run stands once it has allocated so many bytes.
    pub fn x(&self, allocated: u64) -> u64 {
        share(allocated, self.allocated, WIDTH - TAIL)
    }

    fn strip(&self, gauge: Gauge, readings: &[Reading], words: Language) -> Strip {
        let level = |reading: &Reading| reading.levels[gauge as usize];
        let top = readings.iter().map(level).map(|it| it.capacity.max(it.used)).max().unwrap_or(0);
        let outline = |height: fn(Level) -> u64| {
            let point = |it: &Reading| {
                (self.x(it.allocated), HEIGHT - share(height(level(it)), top, HEIGHT))
            };
            let mut points: Vec<_> = readings.iter().map(point).collect();
            points.dedup();
            // A run that allocates nothing still fills the strip.
            points.extend(points.last().map(|&(_, y)| (WIDTH, y)));
            let lines: String = points.iter().map(|(x, y)| format!("L{x} {y}")).collect();
            format!("M0 {HEIGHT}{lines}V{HEIGHT}z")
        };
        let (used, capacity) = (outline(|it| it.used), outline(|it| it.capacity));
        Strip { gauge, name: words.gauge(gauge), used, capacity }
    }
}

/// The generations always have a strip. Another area has one if the program made much use of it.
fn is_telling(gauge: Gauge, readings: &[Reading]) -> bool {
    let used = || readings.iter().map(|reading| reading.levels[gauge as usize].used);
    let (least, most) = (used().min().unwrap_or(0), used().max().unwrap_or(0));
    match gauge {
        Gauge::Eden | Gauge::Survivor | Gauge::Old => true,
        Gauge::Humongous | Gauge::Direct => most > 0,
        Gauge::Permgen | Gauge::Metaspace => most - least > (least / 4).max(64 << 10),
    }
}

/// Rounded up, so that what isn't empty shows.
fn share(part: u64, whole: u64, scale: u64) -> u64 {
    (u128::from(part) * u128::from(scale)).div_ceil(whole.max(1).into()) as u64
}
