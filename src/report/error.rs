//! Errors, with the facts that explain them.

use super::Place;
use super::map::{Label, SpaceName};
use super::retention::Retainer;

/// A throwable that nothing caught, that the spec expected, or that means an area ran out.
#[derive(Debug, Clone)]
pub struct Thrown {
    pub thread: String,
    /// The binary name, such as `java.lang.OutOfMemoryError`.
    pub class: String,
    pub message: Option<String>,
    pub place: Option<Place>,
    pub handling: Handling,
    pub exhaustion: Option<Exhaustion>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Handling {
    Uncaught,
    /// By an `expect throws` block.
    Expected,
    Caught,
}

/// Which area could not give what was asked of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shortage {
    Heap,
    /// The heap is so nearly full that the Parallel collector does little but collect, and gives up.
    GcOverhead,
    /// `requested` and `limit` count elements.
    ArrayLength,
    Permgen,
    Metaspace,
    ClassSpace,
    Direct,
    /// The process's own limit, met by a thread's stack or a direct block.
    NativeMemory,
    Stack,
    NativeStack,
}

#[derive(Debug, Clone)]
pub struct Exhaustion {
    pub shortage: Shortage,
    pub requested: u64,
    pub used: u64,
    pub limit: u64,
    /// Largest first: classes of objects, copies of classes, or methods' frames.
    pub fillers: Vec<Filler>,
    pub hindrances: Vec<Hindrance>,
    /// Largest first.
    pub retainers: Vec<Retainer>,
}

/// Why a request failed, besides the area's being full.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hindrance {
    LargerThanArea,
    /// No space can grow beyond `largest`, and an object lies whole in one.
    LargerThanAnySpace {
        largest: u64,
    },
    /// The space has room, but not enough.
    TooLittle {
        space: SpaceName,
        free: u64,
    },
    Fragments {
        space: SpaceName,
        free: u64,
        largest: u64,
    },
    /// New objects never go there.
    Survivor {
        free: u64,
    },
    /// The young generation could have grown by this, but a failed allocation doesn't make it.
    Uncommitted {
        free: u64,
    },
    /// Unused regions. At most `longest` lie side by side, and the object takes `needed`.
    Regions {
        free: u64,
        needed: u64,
        longest: u64,
    },
    /// What humongous objects leave of their last regions.
    HumongousTails {
        free: u64,
        region_size: u64,
    },
    /// What is left of the other regions that hold something.
    RegionEnds {
        free: u64,
    },
    /// It failed by less than the JVM's own objects may differ from their estimate.
    NearMiss {
        missing: u64,
    },
}

impl Hindrance {
    /// The free bytes that it puts out of reach.
    pub fn free(&self) -> u64 {
        match *self {
            Hindrance::TooLittle { free, .. }
            | Hindrance::Fragments { free, .. }
            | Hindrance::Survivor { free }
            | Hindrance::Uncommitted { free }
            | Hindrance::Regions { free, .. }
            | Hindrance::HumongousTails { free, .. }
            | Hindrance::RegionEnds { free } => free,
            _ => 0,
        }
    }

    /// Whether the request would have failed in an empty area, so that nothing there is to blame.
    pub fn is_final(&self) -> bool {
        matches!(self, Hindrance::LargerThanArea | Hindrance::LargerThanAnySpace { .. })
    }
}

#[derive(Debug, Clone)]
pub struct Filler {
    pub area: Shortage,
    pub name: String,
    pub count: u64,
    pub size: u64,
}

/// The names of what fills the memory outside the heap.
impl Filler {
    pub const BUFFERS: &str = "DirectByteBuffer";
    pub const UNSAFE_BLOCKS: &str = "Unsafe";
    pub const STACKS: &str = "Thread";
}

/// A shortest chain of references from a root to an object.
#[derive(Debug, Clone)]
pub struct RootPath {
    pub root: Root,
    pub links: Vec<Link>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Root {
    Local { thread: String, method: String, slot: u16, name: Option<String>, in_scope: bool },
    Operand { thread: String, method: String },
    Static { class: String, field: String },
    Literal { class: String },
    Thread { name: String },
    Jvm,
}

#[derive(Debug, Clone)]
pub struct Link {
    /// The field or element that leads here. The root itself leads to the first object.
    pub via: Option<String>,
    pub relation: Option<Relation>,
    pub object: Label,
    /// Links left out just before this one.
    pub skipped: u64,
}

/// What an object is to the one before it, where class loading is what links them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Class,
    Loader,
    /// One of a loader's classes.
    Defined,
    Constant,
    /// The value of a static of one of a loader's classes. `via` is such as `A.field`.
    Static,
}

impl Thrown {
    /// As `Throwable.toString` gives it.
    pub fn summary(&self) -> String {
        match &self.message {
            Some(message) => format!("{}: {message}", self.class),
            None => self.class.clone(),
        }
    }
}
