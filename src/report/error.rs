//! Errors, with the facts that explain them.

use super::Place;
use super::map::Label;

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
    /// What keeps the first filler alive.
    pub path: Option<RootPath>,
}

#[derive(Debug, Clone)]
pub struct Filler {
    pub name: String,
    pub count: u64,
    pub size: u64,
}

/// A shortest chain of references from a root to an object.
#[derive(Debug, Clone)]
pub struct RootPath {
    pub root: Root,
    pub links: Vec<Link>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Root {
    Local { thread: String, method: String, slot: u16, name: Option<String> },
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
    pub object: Label,
    /// Links left out just before this one.
    pub skipped: u64,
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
