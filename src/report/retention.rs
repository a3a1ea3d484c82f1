//! What takes the room, and who keeps it alive. Sizes are in bytes.

use super::map::{Label, Reach};
use super::{Place, RootPath};

/// One of the largest holders of an area.
#[derive(Debug, Clone)]
pub struct Retainer {
    pub keeper: Keeper,
    /// What the area would regain without it.
    pub size: u64,
    /// From a root, by way of it, to a typical one of its contents. Two if several roots share it.
    pub paths: Vec<RootPath>,
    /// Largest first.
    pub contents: Vec<Held>,
}

#[derive(Debug, Clone)]
pub enum Keeper {
    Object {
        object: Label,
    },
    /// Objects of one class, none of which stands out.
    Group {
        class: String,
        count: u64,
    },
    /// The objects whose `finalize()` has yet to run, and that nothing else keeps.
    Finalizers {
        count: u64,
    },
    /// All that is reachable in this way and no more strongly.
    Reach {
        reach: Reach,
    },
}

/// A holder's objects of one class.
#[derive(Debug, Clone)]
pub struct Held {
    pub class: String,
    pub count: u64,
    /// Their part of the area: a loader's metadata in Metaspace, a buffer's block in direct memory.
    pub size: u64,
    /// The lines that made them, or called the library that did. Largest first.
    pub origins: Vec<Origin>,
    /// Whether the line is known for only some of them.
    pub sampled: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Origin {
    /// Such as `Main.main`.
    pub method: String,
    pub place: Place,
}

/// The heap in use. Its parts add up to that.
#[derive(Debug, Clone)]
pub struct Histogram {
    /// What the program can still reach, largest first.
    pub rows: Vec<HistogramRow>,
    pub garbage: u64,
    /// The JVM's own objects, and room that the collector has left unused.
    pub rest: u64,
}

#[derive(Debug, Clone)]
pub struct HistogramRow {
    /// Absent for all the classes that have no row of their own.
    pub class: Option<String>,
    pub count: u64,
    pub size: u64,
    /// Since the map before.
    pub change: Option<Change>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Change {
    pub count: i64,
    pub size: i64,
}

/// The top of the dominator tree.
#[derive(Debug, Clone)]
pub struct Holders {
    /// All that the program's roots keep alive.
    pub total: u64,
    pub rows: Vec<HolderRow>,
}

#[derive(Debug, Clone)]
pub struct HolderRow {
    pub keeper: Keeper,
    pub retained: u64,
    /// How much more its variable retains than in the map before. Only at the top.
    pub growth: Option<i64>,
    /// The field or element by which the object above refers to it, if that does directly.
    pub via: Option<String>,
    /// From a root, at the top. Two if several roots share it.
    pub paths: Vec<RootPath>,
    /// The largest of what only it keeps alive.
    pub below: Vec<HolderRow>,
}
