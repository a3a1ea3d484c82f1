//! The first things that a JVM decided, kept so that two runs of one program can be lined up.

use super::Place;
use super::collection::{Collection, HeapSummary, Kind, Placed};

#[derive(Debug, Clone, Default)]
pub struct Decisions {
    /// The heap before the program's first instruction.
    pub start: HeapSummary,
    /// What `Runtime.maxMemory` gives then.
    pub max_memory: u64,
    /// In order, and at most [`Decisions::MOST`].
    pub made: Vec<Decision>,
}

#[derive(Debug, Clone)]
pub struct Decision {
    /// The bytes allocated by then: a clock that is the same under every collector.
    pub allocated: u64,
    pub place: Option<Place>,
    pub choice: Choice,
}

#[derive(Debug, Clone)]
pub enum Choice {
    Collected(Box<Collection>),
    Placed(Placed),
    /// A new object went to the old generation, as it is above `PretenureSizeThreshold`.
    Pretenured {
        object: String,
        size: u64,
        threshold: u64,
    },
    /// `intern()` met a string, here in quotes, that was in the pool before the program started.
    FoundPooled(String),
}

/// What each of two runs decided at the first moment at which they disagree. One may be empty.
pub struct Parting<'a> {
    pub at: [&'a [Decision]; 2],
    /// What each decided after that.
    pub later: [&'a [Decision]; 2],
}

impl Decisions {
    pub const MOST: usize = 200;

    pub fn is_full(&self) -> bool {
        self.made.len() >= Decisions::MOST
    }

    /// Nothing if the runs agree for as long as both are known.
    pub fn parting<'a>(&'a self, other: &'a Decisions) -> Option<Parting<'a>> {
        let last_known =
            |run: &Decisions| run.is_full().then(|| run.made[Self::MOST - 1].allocated);
        let horizon = last_known(self).into_iter().chain(last_known(other)).min();
        let mut rest = [&self.made[..], &other.made[..]];
        loop {
            let now = rest.iter().filter_map(|run| run.first()).map(|it| it.allocated).min()?;
            if horizon.is_some_and(|horizon| now >= horizon) {
                return None;
            }
            let split = rest.map(|run| {
                let step =
                    run.chunk_by(Decision::goes_with).next().filter(|it| it[0].allocated == now);
                run.split_at(step.map_or(0, <[_]>::len))
            });
            let at @ [ours, theirs] = split.map(|(at, _)| at);
            rest = split.map(|(_, later)| later);
            let agree = |(a, b): (&Decision, &Decision)| a.choice.has_effect_of(&b.choice);
            if ours.len() != theirs.len() || !ours.iter().zip(theirs).all(agree) {
                return Some(Parting { at, later: rest });
            }
        }
    }
}

impl Decision {
    /// Whether both belong to one pause, or the second places the object that the pause was for.
    fn goes_with(&self, next: &Decision) -> bool {
        let Choice::Collected(collection) = &self.choice else { return false };
        let continues = matches!(&collection.kind, Kind::Minor(minor) if minor.full_follows);
        let places = matches!(next.choice, Choice::Placed(_) | Choice::Pretenured { .. });
        self.allocated == next.allocated && (continues || places)
    }
}

impl Choice {
    /// Whether the program's objects fare the same under both.
    fn has_effect_of(&self, other: &Choice) -> bool {
        let effect = |it: &Collection| {
            let promoted: u64 = it.promotions.iter().map(|promotion| promotion.count).sum();
            (std::mem::discriminant(&it.kind), it.freed_objects, promoted, it.references)
        };
        match (self, other) {
            (Choice::Collected(a), Choice::Collected(b)) => effect(a) == effect(b),
            (Choice::Placed(a), Choice::Placed(b)) => a.space == b.space,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}
