//! The virtual clock's prices, in nanoseconds.
//!
//! They are a model: of the right order for `java -Xint` on a current machine, and the same on
//! every host. Only their ratios are meant to teach anything.

/// The time that the JVM takes to reach `main`.
pub const STARTUP: u64 = 25_000_000;
/// One instruction in the interpreter.
pub const OP: u64 = 5;
pub const LOAD_CLASS: u64 = 100_000;
pub const START_THREAD: u64 = 50_000;

/// Clearing a new object on the heap, and copying between buffers.
pub const ZERO_PER_KIB: u64 = 100;
pub const COPY_PER_KIB: u64 = 100;
/// Asking the operating system for a block, and touching each of its pages.
pub const DIRECT_BLOCK: u64 = 1_000;
pub const DIRECT_PER_KIB: u64 = 300;

/// Stopping the threads and scanning their stacks.
pub const MINOR_PAUSE: u64 = 100_000;
/// The same, with the classes and tables that only a full collection visits.
pub const FULL_PAUSE: u64 = 500_000;
pub const EVACUATE_OBJECT: u64 = 25;
pub const SCAN_CARD: u64 = 50;
pub const MOVE_PER_KIB: u64 = 400;
pub const MARK_OBJECT: u64 = 30;
pub const PLAN_OBJECT: u64 = 10;
pub const ADJUST_OBJECT: u64 = 15;
/// With handles, only the handle points at an object, so its referrers need no adjusting.
pub const ADJUST_HANDLE: u64 = 3;
pub const SWEEP_OBJECT: u64 = 5;

/// G1's pauses: the fixed part, each region emptied, and copying even nothing.
pub const G1_PAUSE: u64 = 300_000;
pub const G1_REGION: u64 = 10_000;
pub const G1_COPY: u64 = 15_000;
/// A marking cycle beside the program, before the objects that it marks.
pub const G1_MARKING: u64 = 1_000_000;
/// The time from its Remark to its Cleanup, and that pause.
pub const G1_REBUILD: u64 = 1_000_000;
pub const G1_CLEANUP: u64 = 45_000;

/// The prices of one collection that its plan may set for itself.
#[derive(Clone, Copy)]
pub struct Prices {
    /// What it takes besides its work on each object.
    pub pause: u64,
    pub move_per_kib: u64,
}

impl Prices {
    pub const MINOR: Prices = Prices { pause: MINOR_PAUSE, move_per_kib: MOVE_PER_KIB };
    pub const FULL: Prices = Prices { pause: FULL_PAUSE, move_per_kib: MOVE_PER_KIB };
}

/// The price of `bytes` at one of the rates above.
pub fn per_kib(rate: u64, bytes: u64) -> u64 {
    bytes * rate / 1024
}
