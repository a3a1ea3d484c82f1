//! The sets of parameter values that stand for all of a spec's variants.

use super::Lesson;
use crate::settings::{Param, ParamValue};

/// Up to so many combinations are all tried.
const ALL_UP_TO: u64 = 100;
/// A parameter with more values has this many tried, evenly spread from its first to its last.
const MOST_SETS: u64 = 1000;

/// A bounded choice among the combinations of a spec's parameters.
pub struct Variants {
    /// A value for each parameter in each. The first is that of `jmem run`.
    pub sets: Vec<Vec<ParamValue>>,
    /// How many combinations there are.
    pub possible: u64,
}

impl Lesson {
    pub fn variants(&self) -> Variants {
        let params = self.front.params();
        let possible = params.iter().map(Param::count).fold(1, u64::saturating_mul);
        let sets = if possible <= ALL_UP_TO {
            (0..possible).map(|number| combination(params, number)).collect()
        } else {
            let longest = params.iter().map(Param::count).max().unwrap_or_default();
            let count = longest.clamp(ALL_UP_TO, MOST_SETS);
            let mut sets: Vec<_> = (0..count).map(|it| in_step(params, it, count)).collect();
            let mut seen = rustc_hash::FxHashSet::default();
            sets.retain(|set| seen.insert(format!("{set:?}")));
            sets
        };
        Variants { sets, possible }
    }
}

/// Counts with a digit for each parameter, the last running fastest.
fn combination(params: &[Param], mut number: u64) -> Vec<ParamValue> {
    let digit = |param: &Param| {
        let value = param.value(number);
        number /= param.count();
        value
    };
    let mut values: Vec<_> = params.iter().rev().map(digit).collect();
    values.reverse();
    values
}

/// All parameters step through their values together. Each time that one has been round, it slips
/// against the others by its place in the list, so that values meet new partners.
fn in_step(params: &[Param], step: u64, steps: u64) -> Vec<ParamValue> {
    let value = |(place, param): (u64, &Param)| match param.count() {
        count if count > steps => {
            param.value((u128::from(step) * u128::from(count - 1) / u128::from(steps - 1)) as u64)
        }
        count => param.value(step + step / count * place),
    };
    (0..).zip(params).map(value).collect()
}
