//! Why a real run may differ from the simulated one although the simulator is right.
//!
//! Each excuse covers only the results that it can really affect.

use std::cell::OnceCell;
use std::ops::Range;

use super::compare::{ending, line_diff};
use super::pauses::Kind;
use super::plan::Plan;
use super::simulation::{Claim, Expected, HEAP, Simulated};
use crate::lesson::what_if::{CMS, THREADS, WhatIf};
use crate::report::Shortage;
use crate::settings::Collector;

pub type Excuse = Option<&'static str>;

const METADATA: &str = "class metadata is an estimate";
const EXHAUSTION: &str = "near exhaustion, a few bytes decide how many full collections there are";

pub struct Excuses<'a> {
    plan: &'a Plan,
    usual: &'a Simulated,
    simulate: &'a dyn Fn(&WhatIf) -> Option<Simulated>,
    /// One for each of the plan's what-ifs, made only when a difference needs explaining.
    others: Vec<OnceCell<Option<Simulated>>>,
}

impl<'a> Excuses<'a> {
    pub fn new(
        plan: &'a Plan,
        usual: &'a Simulated,
        simulate: &'a dyn Fn(&WhatIf) -> Option<Simulated>,
    ) -> Self {
        let others = plan.what_ifs.iter().map(|_| OnceCell::new()).collect();
        Excuses { plan, usual, simulate, others }
    }

    fn others(&self, for_pauses: bool) -> impl Iterator<Item = (&'static str, &Simulated)> {
        let all = self.plan.what_ifs.iter().zip(&self.others);
        all.filter(move |(it, _)| for_pauses || !it.only_pauses).filter_map(|(what_if, run)| {
            Some((what_if.why, run.get_or_init(|| (self.simulate)(what_if)).as_ref()?))
        })
    }

    /// The first thing that makes a simulated run differ.
    fn cause(&self, differs: impl Fn(&Simulated) -> bool) -> Excuse {
        self.others(false).find(|(_, other)| differs(other)).map(|(why, _)| why)
    }

    /// `index` is the claim's place among those of a run.
    pub fn claim(&self, index: usize, claim: &Claim) -> Excuse {
        let text = claim.text.replace(' ', "");
        // Neither `getMessage(` nor `buffer.capacity(` is a query.
        let joins = |c: char| c.is_alphanumeric() || "._$".contains(c);
        let asks = |queries: &[&str]| {
            let mut found = queries.iter().flat_map(|query| text.match_indices(query));
            found.any(|(at, _)| !text[..at].ends_with(joins))
        };
        if asks(&["used(metaspace)", "used(permgen)", "capacity(metaspace)", "capacity(permgen)"]) {
            Some(METADATA)
        } else if claim.follows_exhaustion && asks(&["collections(full)"]) {
            Some(EXHAUSTION)
        } else if self.plan.collector == Collector::ConcurrentMarkSweep
            && asks(&["area(", "age(", "used(", "capacity(", "collections("])
        {
            Some(CMS)
        } else {
            self.cause(|other| match (&other.claims[index].expected, &claim.expected) {
                (Expected::Unreached, _) if other.is_cut_off => false,
                (Expected::Answers(some), Expected::Answers(all)) if other.is_cut_off => {
                    !all.starts_with(some)
                }
                (other, usual) => other != usual,
            })
        }
    }

    /// For one stretch of the simulated output's lines, and what the JVM printed in its place.
    pub fn output(&self, at: Range<usize>, ours: &[&str], theirs: &[&str]) -> Excuse {
        let without_numbers = |lines: &[&str]| {
            let mut lines = Vec::from_iter(lines.iter().map(|it| it.replace(char::is_numeric, "")));
            lines.dedup();
            lines
        };
        if self.usual.kept_lines.is_some_and(|kept| at.end >= kept) {
            return Some("it is too long to keep");
        }
        // A line that became another must be one that can. Lines come and go beside those.
        let is_near = |varied: &Range<usize>| match ours.len() == theirs.len() {
            true => varied.contains(&at.start),
            false => varied.start <= at.end && at.start <= varied.end,
        };
        let cause = self.cause(|other| {
            let mut varied = line_diff(&self.usual.stdout, &other.stdout);
            varied.pop_if(|(_, theirs)| other.is_cut_off && theirs.start == theirs.end);
            varied.iter().any(|(varied, _)| is_near(varied))
        });
        let counts_metadata = self.plan.has_metadata
            && (without_numbers(ours) == without_numbers(theirs) || self.ran_out_of_metadata());
        cause.or(counts_metadata.then_some(METADATA))
    }

    /// For output that has the simulated run's characters in another order.
    pub fn order(&self) -> Excuse {
        self.plan.has_threads.then_some(THREADS)
    }

    pub fn errors(&self) -> Excuse {
        self.cause(|other| !other.is_cut_off && ending(other) != ending(self.usual))
    }

    pub fn collections(&self, theirs: &[Kind]) -> Excuse {
        let ours = &self.usual.pauses;
        let outline = |kinds: &[Kind]| {
            let mut kinds = kinds.to_vec();
            kinds.dedup_by(|a, b| *a == Kind::Full && a == b);
            kinds
        };
        if self.usual.kept_pauses.is_some_and(|kept| ours.get(..kept) == theirs.get(..kept)) {
            Some("there are too many to keep")
        } else if self.usual.ran_out(&HEAP) && outline(ours) == outline(theirs) {
            Some(EXHAUSTION)
        } else if self.plan.has_metadata {
            Some(METADATA)
        } else if self.plan.collector == Collector::ConcurrentMarkSweep {
            Some(CMS)
        } else {
            let timed = "this collector sizes the heap by how long its pauses take";
            let can_resize =
                self.plan.follows_time && ours.len() > 1 && ours.first() == theirs.first();
            self.cause_of_counts(theirs).or(can_resize.then_some(timed))
        }
    }

    /// A thing excuses the JVM's collections only if it can take their numbers at least as far.
    fn cause_of_counts(&self, theirs: &[Kind]) -> Excuse {
        let count = |kinds: &[Kind], kind| kinds.iter().filter(|&&it| it == kind).count();
        let ours = &self.usual.pauses;
        let reaches = |other: &Simulated| {
            let is_within = |kind| {
                let usual = count(ours, kind);
                // The size that tips one collection over can as well tip the next.
                usual.abs_diff(count(theirs, kind))
                    <= usual.abs_diff(count(&other.pauses, kind)) + 1
            };
            !other.is_cut_off
                && other.pauses != *ours
                && [Kind::Minor, Kind::Full].map(is_within) == [true; 2]
        };
        self.others(true).find(|(_, other)| reaches(other)).map(|(why, _)| why)
    }

    fn ran_out_of_metadata(&self) -> bool {
        self.usual.ran_out(&[Shortage::Permgen, Shortage::Metaspace, Shortage::ClassSpace])
    }
}
