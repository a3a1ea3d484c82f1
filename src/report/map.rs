//! The state of every runtime data area at one moment, already folded to a bounded size.

use super::regions::RegionGrid;
use super::retention::{Histogram, Holders};
use super::{ClassStep, Place};
pub use crate::settings::View;

/// An area is absent when the spec's `show` leaves it out, or when it has nothing to show.
#[derive(Debug, Clone)]
pub struct Map {
    pub moment: Moment,
    pub place: Option<Place>,
    /// How its author wants it shown, and the greatest width of its figure.
    pub view: View,
    pub width: Option<u32>,
    /// The virtual clock, if the spec asked for timings.
    pub at_nanos: Option<u64>,
    pub threads: Vec<Thread>,
    pub threads_left_out: u32,
    pub heap: Vec<Space>,
    /// Present under G1, if the heap is shown.
    pub regions: Option<RegionGrid>,
    /// Tracked names whose objects a collection has found dead.
    pub collected: Vec<String>,
    pub method_area: Option<MethodArea>,
    pub string_pool: Option<StringPool>,
    pub direct: Option<DirectMemory>,
    pub code_cache: Option<CodeCache>,
    pub histogram: Option<Histogram>,
    pub holders: Option<Holders>,
}

/// Why the map was captured.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Moment {
    Snapshot {
        label: String,
    },
    BeforeLine {
        line: u32,
    },
    BeforeLineAgain {
        line: u32,
        time: u32,
    },
    /// The innermost frame of `thread` is about to give back `value`.
    Returns {
        method: String,
        thread: String,
        value: Option<Value>,
    },
    MainReturns,
    LongSleep,
    ReadsInput,
    Throw {
        class: String,
    },
    Exit,
    Stopped,
    Step,
}

#[derive(Debug, Clone)]
pub struct Thread {
    pub name: String,
    pub state: ThreadState,
    /// The number of frames, folded ones included.
    pub depth: u32,
    /// Innermost first.
    pub frames: Vec<FrameRow>,
    /// The frames of native methods, where the model gives them a stack of their own.
    pub native_frames: Vec<FrameRow>,
    /// The maps of thread-local values that its `Thread` object holds.
    pub fields: Vec<Field>,
    /// What it waits for, and then what it holds.
    pub locks: Vec<Lock>,
}

/// One of the lines about locks that a thread dump has for a thread.
#[derive(Debug, Clone)]
pub struct Lock {
    pub relation: LockRelation,
    /// The monitor or the lock. For a class, its `Class` object.
    pub object: Label,
    /// The thread that is in this one's way.
    pub holder: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LockRelation {
    HoldsMonitor,
    /// Owns a lock of `java.util.concurrent`.
    HoldsLock,
    WantsMonitor,
    /// Is in `wait`.
    AwaitsNotify,
    /// Is in `join`.
    AwaitsEnd,
    Parked,
    AwaitsClass,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ThreadState {
    Runnable,
    Paused,
    Sleeping,
    Waiting,
    Blocked,
}

#[derive(Debug, Clone)]
pub enum FrameRow {
    Frame(Frame),
    Folded { count: u32, methods: Vec<String> },
}

#[derive(Debug, Clone)]
pub struct Frame {
    /// Such as `Main.main`.
    pub method: String,
    /// The offset of the current op. Undefined in a native method.
    pub pc: Option<u32>,
    pub line: Option<u32>,
    /// A library frame shows no slots.
    pub library: bool,
    pub slots: Vec<Slot>,
    pub slots_left_out: u32,
    /// Present when the spec asked for operand stacks.
    pub details: Option<FrameDetails>,
}

#[derive(Debug, Clone)]
pub struct FrameDetails {
    pub size: u64,
    /// Bottom first.
    pub operands: Vec<Value>,
    /// The class whose constant pool the frame links to.
    pub constant_pool: String,
    pub returns_to: Option<ReturnAddress>,
}

#[derive(Debug, Clone)]
pub struct ReturnAddress {
    pub method: String,
    pub pc: Option<u32>,
}

#[derive(Debug, Clone)]
pub struct Slot {
    pub index: u16,
    /// A long or double takes this slot and the next.
    pub wide: bool,
    /// The variable that owns the slot, or last did. The compiler's own slots have none.
    pub name: Option<String>,
    /// False where a variable has left its scope but its reference is still a root.
    pub in_scope: bool,
    pub value: Value,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    Null,
    /// As a Java literal would spell it, without a suffix.
    Primitive {
        text: String,
    },
    Reference(Label),
}

/// One object for the whole run, wherever it moves and after its death.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(pub u64);

/// How an object is referred to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Label {
    pub id: ObjectId,
    /// Such as `A#1`: unique in the run, but made only for showing.
    pub name: String,
    /// The text of a string, the value of a box, the name of an enum constant or a thread.
    pub preview: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum SpaceName {
    Eden,
    From,
    To,
    /// G1's survivor regions.
    Survivor,
    Old,
    /// G1's objects that are larger than half a region.
    Humongous,
    /// Holds objects only on JDK 6.
    Permgen,
}

#[derive(Debug, Clone)]
pub struct Space {
    pub name: SpaceName,
    pub used: u64,
    pub capacity: u64,
    /// Where the space starts, if the spec asked for addresses.
    pub address: Option<u64>,
    /// In address order; a crowd stands where its first member does.
    pub rows: Vec<SpaceRow>,
}

#[derive(Debug, Clone)]
#[expect(clippy::large_enum_variant, reason = "most rows are objects")]
pub enum SpaceRow {
    Object(Object),
    Crowd(Crowd),
    /// What the JVM and its library allocated for themselves, at start-up and since.
    Jvm {
        size: u64,
    },
    /// Dead objects that a full collection left in place, and that still count as used.
    DeadWood {
        size: u64,
    },
    /// What is still unused of one thread's allocation buffer (TLAB), or of several other threads'.
    /// It counts as used all the same.
    Buffers {
        thread: Option<String>,
        count: u64,
        size: u64,
        capacity: u64,
    },
    /// Room that counts as used and will hold nothing, such as the ends of abandoned buffers.
    Filler {
        size: u64,
    },
    /// Free room between objects, which a sweep leaves.
    Holes {
        count: u64,
        size: u64,
    },
}

#[derive(Debug, Clone)]
pub struct Object {
    pub label: Label,
    pub class: String,
    /// The names that `track` gave it.
    pub tracked: Vec<String>,
    pub size: u64,
    pub age: u8,
    pub reach: Reach,
    pub interned: bool,
    /// For a library object whose real fields aren't modelled, its size without what it owns.
    pub opaque: Option<u64>,
    /// An array's length.
    pub length: Option<u32>,
    /// Fields by name, or elements as `[0]`. Zeroes and nulls in arrays are left out.
    pub fields: Vec<Field>,
    pub fields_left_out: u32,
    /// An array from end to end. A text map has this only for a short one.
    pub elements: Vec<Element>,
    /// What one of the library's collections holds, for the objects view.
    pub contents: Option<Contents>,
    /// Whether it is of one of the program's classes, or an array that the library seldom makes.
    pub is_own: bool,
    pub address: Option<u64>,
    /// The entry of the handle pool that points at it, under `references: handles`.
    pub handle: Option<u32>,
    /// Under G1, the region in which it starts.
    pub region: Option<u32>,
    /// The thread in whose present allocation buffer it lies.
    pub buffer: Option<String>,
    /// Present if the spec asked for layouts.
    pub mark: Option<Mark>,
}

/// What an object's mark word holds besides its age.
#[derive(Debug, Clone, Copy)]
pub struct Mark {
    pub hash: Option<i32>,
    pub locked: bool,
}

/// The strongest kind of path from a root.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Reach {
    Strong,
    Soft,
    Weak,
    Finalizable,
    Phantom,
    Garbage,
}

#[derive(Debug, Clone)]
pub struct Field {
    pub name: String,
    pub value: Value,
    /// Whether it is declared to hold another of its object's kind, as a node's `next` is.
    pub is_link: bool,
    /// Whether it is a reference object's referent.
    pub is_weak: bool,
}

/// One element of an array, or a run of them.
#[derive(Debug, Clone)]
pub struct Element {
    pub index: u32,
    pub count: u32,
    /// What each of them is. `None` where they are left out.
    pub value: Option<Value>,
}

#[derive(Debug, Clone)]
pub enum Contents {
    /// A builder's, as a literal.
    Text(String),
    Entries {
        entries: Vec<Entry>,
        left_out: u32,
    },
}

/// A list's has an index, a map's a key, and a set's or a queue's neither.
#[derive(Debug, Clone)]
pub struct Entry {
    pub index: Option<u32>,
    pub key: Option<Value>,
    pub value: Value,
}

/// Like objects, folded into one row.
#[derive(Debug, Clone)]
pub struct Crowd {
    /// Absent for the remainder of a space with too many classes to list.
    pub class: Option<String>,
    pub count: u64,
    pub size: u64,
    pub reach: Reach,
    /// Whether others of the class have rows of their own in this space.
    pub more: bool,
    /// As [`Object::is_own`].
    pub is_own: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MethodAreaStore {
    Permgen,
    Metaspace,
}

#[derive(Debug, Clone)]
pub struct MethodArea {
    pub store: MethodAreaStore,
    /// Estimated use against the limit, given where a flag sets that limit.
    pub usage: Option<Usage>,
    /// Whether `Class` objects, and so the statics, are on the heap.
    pub statics_on_heap: bool,
    /// The program's own classes, in the order they were loaded. With layouts, the library classes
    /// and array types of the objects on show follow.
    pub classes: Vec<Class>,
    pub classes_left_out: u32,
}

#[derive(Debug, Clone, Copy)]
pub struct Usage {
    pub used: u64,
    pub limit: u64,
}

#[derive(Debug, Clone)]
pub struct Class {
    pub name: String,
    pub state: ClassStep,
    /// The defining loader, unless it is the application's.
    pub loader: Option<Label>,
    /// Further copies in other loaders, folded into this row.
    pub more_copies: u32,
    pub statics: Vec<Field>,
    pub statics_left_out: u32,
    /// Empty unless the spec asked for constant pools.
    pub constant_pool: Vec<PoolEntry>,
    /// Empty unless the spec asked for layouts.
    pub layout: Vec<LayoutRow>,
}

#[derive(Debug, Clone)]
pub struct PoolEntry {
    /// Such as `String "hi"` or `Method A.run()V`.
    pub text: String,
    pub resolved: bool,
    /// The object that a resolved literal stands for.
    pub object: Option<Label>,
}

#[derive(Debug, Clone)]
pub struct LayoutRow {
    pub offset: u32,
    pub size: u32,
    pub part: LayoutPart,
    /// The header's.
    pub parts: Vec<LayoutRow>,
}

#[derive(Debug, Clone)]
pub enum LayoutPart {
    Header,
    /// The identity hash starts at `hash_bit`. A compact header has the class here too.
    MarkWord {
        hash_bit: u32,
        has_class: bool,
    },
    ClassPointer,
    ArrayLength,
    /// The first of an array's elements, by its type.
    Elements(String),
    /// Such as `int x`.
    Field(String),
    /// Fields of which jmem knows only the total size.
    Unmodelled,
    Padding,
}

/// The entries that the program caused; the JVM's own are left out.
#[derive(Debug, Clone)]
pub struct StringPool {
    pub in_permgen: bool,
    pub entries: Vec<Label>,
    pub entries_left_out: u64,
}

#[derive(Debug, Clone)]
pub struct DirectMemory {
    pub usage: Usage,
    pub blocks: Vec<DirectBlock>,
    pub blocks_left_out: u64,
    /// All the blocks from `Unsafe`, which `usage` doesn't count.
    pub unsafe_blocks: u64,
    pub unsafe_size: u64,
}

#[derive(Debug, Clone)]
pub struct DirectBlock {
    pub size: u64,
    /// The heap object whose death frees the block.
    pub owner: Option<Label>,
    pub garbage: bool,
    /// A copy made so that a heap buffer could go through a channel.
    pub temporary: bool,
    pub from_unsafe: bool,
}

/// An estimate of what the JIT compilers would have compiled.
#[derive(Debug, Clone)]
pub struct CodeCache {
    pub methods: Vec<CompiledMethod>,
}

#[derive(Debug, Clone)]
pub struct CompiledMethod {
    pub method: String,
    /// `C1` or `C2`.
    pub compiler: String,
    pub size: u64,
}
