//! A run step by step, for the stepper. Only a run that watches every op has one.

use std::sync::Arc;

use super::collection::LifeEvent;
use super::map::{Label, ObjectId, Reach};
use super::{Collection, Map, Place, RootPath};

#[derive(Debug, Clone, Default)]
pub struct Trace {
    /// Each has an `Event::Step` that places it among the other events.
    pub steps: Vec<Step>,
    /// The use of the areas around collections that have no step, thinned to a bounded number.
    pub samples: Vec<Sample>,
    /// The objects that the steps' maps show.
    pub lives: Vec<Life>,
}

#[derive(Debug, Clone)]
pub struct Step {
    pub kind: StepKind,
    /// What was left out just before it.
    pub gap: Gap,
    pub state: State,
    pub thread: String,
    /// The op that the thread's innermost frame of the program's own is about to run, or runs.
    pub op: Option<OpPlace>,
}

#[derive(Debug, Clone)]
pub enum StepKind {
    Op,
    /// A `snapshot`, an error or the like, which its map's moment tells.
    Moment,
    /// The step's state is the one that the collection leaves, and these are the ones before.
    Collection(Box<Collection>, Vec<Stage>),
    End,
}

/// A collection in progress, as the collector showed it.
#[derive(Debug, Clone)]
pub struct Stage {
    pub phase: Phase,
    pub state: Arc<State>,
    /// Indices of the state's subjects: those that the phase is about.
    pub outlined: Vec<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// Nothing has been touched yet.
    Stop,
    /// The same heap, with what is about to be copied.
    Find,
    /// The survivors are outlined in their new places, and the dead still lie in the old ones.
    Copy,
    /// What has been marked.
    Mark,
    /// What hasn't.
    Condemn,
}

/// The memory at one moment.
#[derive(Debug, Clone)]
pub struct State {
    pub map: Map,
    pub subjects: Arc<[Subject]>,
    pub reading: Reading,
    /// How many collections have begun.
    pub collections: u64,
}

/// A row of a map that stands for an object or a crowd. Of a crowd it tells one member.
#[derive(Debug, Clone)]
pub struct Subject {
    /// Indices into the map's spaces, and that space's rows.
    pub space: usize,
    pub row: usize,
    pub hold: Hold,
    pub made_at: Option<Place>,
}

/// What keeps an object from being collected.
#[derive(Debug, Clone)]
pub enum Hold {
    Root(RootPath),
    /// It is young, and this unreachable old object leads to it.
    DeadOld(Label),
    /// All there is to say is how strongly it can be reached.
    Only(Reach),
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

/// An area whose use is followed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gauge {
    Eden,
    Survivor,
    Old,
    Humongous,
    Permgen,
    Metaspace,
    Direct,
}

impl Gauge {
    pub const ALL: [Gauge; 7] = [
        Gauge::Eden,
        Gauge::Survivor,
        Gauge::Old,
        Gauge::Humongous,
        Gauge::Permgen,
        Gauge::Metaspace,
        Gauge::Direct,
    ];
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Reading {
    /// By [`Gauge`]. An area that the JVM doesn't have is all zeros.
    pub levels: [Level; Gauge::ALL.len()],
    /// The bytes that the program has taken so far, on the heap and in direct memory.
    pub allocated: u64,
}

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
    pub readings: [Reading; 2],
}

#[derive(Debug, Clone)]
pub struct Life {
    pub id: ObjectId,
    /// False if its story starts only where a map first showed it.
    pub from_birth: bool,
    pub made_at: Option<Place>,
    pub events: Vec<LifeEvent>,
}
