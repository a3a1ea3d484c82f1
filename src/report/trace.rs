//! A run step by step, for the stepper. Only a run that watches every op has one.

use std::sync::Arc;

use super::collection::LifeEvent;
use super::{Collection, Map, Place, RootPath};

#[derive(Debug, Clone, Default)]
pub struct Trace {
    /// Each has an `Event::Step` that places it among the other events.
    pub steps: Vec<Step>,
    /// What was left out after the last step.
    pub rest: Gap,
    /// The use of the spaces around collections that have no step, thinned to a bounded number.
    pub samples: Vec<Sample>,
    /// The objects that the steps' maps show.
    pub lives: Vec<Life>,
}

#[derive(Debug, Clone)]
pub struct Step {
    pub kind: StepKind,
    /// What was left out just before it.
    pub gap: Gap,
    pub view: View,
    pub thread: String,
    /// The op that the thread's innermost frame of the program's own is about to run, or runs.
    pub op: Option<OpPlace>,
    pub at_nanos: u64,
}

#[derive(Debug, Clone)]
pub enum StepKind {
    Op,
    /// A map that the report holds too, such as a `snapshot`.
    Moment,
    /// The view is the one after it.
    Pause(Box<Pause>),
}

#[derive(Debug, Clone)]
pub struct Pause {
    /// One, or a minor collection and the full ones that follow it at once.
    pub collections: Vec<Collection>,
    /// Absent if the pause came unforeseen, as one for a full method area does.
    pub before: Option<View>,
}

/// The memory at one moment.
#[derive(Debug, Clone)]
pub struct View {
    pub map: Map,
    /// Each leads to one of the map's objects, which its last link names.
    pub paths: Arc<[RootPath]>,
    pub levels: Levels,
    /// How many collections have begun.
    pub collections: u64,
}

/// Indices into a program's classes, that class's methods and that method's instructions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OpPlace {
    pub class: usize,
    pub method: usize,
    pub instruction: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Gap {
    /// The program's own ops.
    pub ops: u64,
    /// Whether there were more of them, which nothing counted.
    pub uncounted: bool,
    pub collections: u64,
}

impl Gap {
    pub fn and(self, other: Gap) -> Gap {
        Gap {
            ops: self.ops + other.ops,
            uncounted: self.uncounted || other.uncounted,
            collections: self.collections + other.collections,
        }
    }
}

/// How full Eden, the survivor space, the old generation and direct memory are.
pub type Levels = [Level; 4];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Level {
    pub used: u64,
    pub capacity: u64,
}

#[derive(Debug, Clone, Copy)]
pub struct Sample {
    /// The number of steps before it.
    pub after_steps: usize,
    /// Before and after the collection.
    pub levels: [Levels; 2],
}

#[derive(Debug, Clone)]
pub struct Life {
    /// Such as `A#1`.
    pub name: String,
    pub size: u64,
    pub made_at: Option<Place>,
    /// False if its story starts only where a map first showed it.
    pub from_birth: bool,
    pub events: Vec<LifeEvent>,
}
