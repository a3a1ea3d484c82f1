//! The chart of each space's use, with a column for each step.

use crate::render::words::Language;
use crate::report::trace::Levels;

/// The height of a strip, in the units of its paths.
const HEIGHT: u64 = 100;
const DIRECT_MEMORY: usize = 3;

#[derive(Default)]
pub struct Chart {
    columns: Vec<Levels>,
    collections: Vec<usize>,
}

/// One space. Its paths are scaled to the largest capacity that the space had.
pub struct Strip {
    pub name: String,
    pub used: String,
    pub capacity: String,
}

impl Chart {
    /// Gives the new column's index.
    pub fn add(&mut self, levels: Levels) -> usize {
        self.columns.push(levels);
        self.columns.len() - 1
    }

    /// A collection ends in the last column.
    pub fn mark_collection(&mut self) {
        self.collections.push(self.columns.len().saturating_sub(1));
    }

    pub fn columns(&self) -> usize {
        self.columns.len().max(1)
    }

    pub fn ticks(&self) -> String {
        self.collections.iter().map(|column| format!("M{column} 0v{HEIGHT}")).collect()
    }

    /// Direct memory has one only if the program used some.
    pub fn strips(&self, words: Language) -> Vec<Strip> {
        let is_wanted = |space: usize| {
            space != DIRECT_MEMORY || self.columns.iter().any(|it| it[space].used > 0)
        };
        let strip = |(space, name): (usize, String)| {
            let levels = || self.columns.iter().map(move |column| column[space]);
            let top = levels().map(|level| level.capacity.max(level.used)).max().unwrap_or(0);
            let used = area(levels().map(|level| level.used), top);
            Strip { name, used, capacity: area(levels().map(|level| level.capacity), top) }
        };
        words
            .chart_strips()
            .into_iter()
            .enumerate()
            .filter(|(space, _)| is_wanted(*space))
            .map(strip)
            .collect()
    }
}

/// The outline of columns of these heights. What isn't empty is at least one unit high.
fn area(values: impl Iterator<Item = u64>, top: u64) -> String {
    let (mut path, mut level, mut end) = (format!("M0 {HEIGHT}"), HEIGHT, 0);
    for value in values {
        let height = (u128::from(value) * u128::from(HEIGHT)).div_ceil(top.max(1).into());
        let y = HEIGHT - height as u64;
        if y != level {
            path += &format!("H{end}V{y}");
        }
        (level, end) = (y, end + 1);
    }
    format!("{path}H{end}V{HEIGHT}z")
}
