//! How threads, frames and run-time errors differ between releases.

use super::Release;
use crate::settings::Flags;

/// HotSpot's just-in-time compilers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Compiler {
    C1,
    C2,
}

/// How a lambda's class is named after its host.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LambdaNames {
    /// `A$$Lambda$1/471910020`
    CountAndHash,
    /// `A$$Lambda$1/0x0000000800060840`
    CountAndAddress,
    /// `A$$Lambda/0x00007f4ec4000a10`
    Address,
}

/// The bytes that linking an `invokedynamic` site allocates, if it is not the first of its kind.
#[derive(Debug, Clone, Copy)]
pub struct LinkingCosts {
    /// A concatenation of types that another has had.
    pub concatenation: u64,
    /// Each argument of one with new types.
    pub argument: u64,
    /// Whether one or two objects never count as new types.
    pub joins_two_objects_freely: bool,
    pub lambda: u64,
    /// What is added for a lambda that captures new types.
    pub captures: u64,
}

impl Release {
    pub(super) fn runtime_feature(self, name: &str) -> Option<bool> {
        Some(match name {
            "thread-field-holder" => self.since(21),
            "terminating-thread-locals" => self.since(25),
            "enqueue-clears" => self.since(8),
            _ => return None,
        })
    }

    /// The 8-byte words of an interpreted frame that are neither locals nor operands.
    pub fn frame_header_slots(self) -> u16 {
        self.pick([10, 10, 10, 11, 11, 11, 11])
    }

    /// The bytes of a thread's stack that its guard pages and the JVM's own frames take.
    pub fn stack_reserve(self) -> u64 {
        self.pick([100_000, 100_000, 104_000, 104_000, 104_000, 104_000, 104_000])
    }

    /// What a thread gets if it asks for less.
    pub fn smallest_thread_stack(self) -> u64 {
        1024 * self.pick([228, 228, 232, 136, 136, 136, 136])
    }

    /// The ids of the main thread and of the first one that a program makes.
    pub fn first_thread_ids(self) -> (i64, i64) {
        self.pick([(1, 8), (1, 8), (1, 6), (1, 7), (1, 9), (1, 11), (3, 14)])
    }

    pub fn thread_start_failure(self) -> &'static str {
        if self.since(11) {
            "unable to create native thread: possibly out of memory or process/resource limits \
             reached"
        } else {
            "unable to create new native thread"
        }
    }

    pub fn direct_memory_failure(self, requested: u64, used: u64, limit: u64) -> String {
        if self.since(17) {
            format!(
                "Cannot reserve {requested} bytes of direct buffer memory \
                 (allocated: {used}, limit: {limit})"
            )
        } else {
            "Direct buffer memory".to_owned()
        }
    }

    /// What is said when the operating system refuses a block.
    pub fn native_memory_failure(self, requested: u64) -> Option<String> {
        self.since(17).then(|| format!("Unable to allocate {requested} bytes"))
    }

    pub fn monitor_not_owned(self) -> Option<&'static str> {
        self.since(17).then_some("current thread is not owner")
    }

    /// How many `OutOfMemoryError`s from the JVM itself carry a stack trace.
    pub fn traced_memory_errors(self) -> u32 {
        self.pick([4, 4, 2, 2, 2, 4, 4])
    }

    /// Whether errors of arrays, casts and linking give lengths, loaders and types.
    pub fn detailed_vm_messages(self) -> bool {
        self.since(11)
    }

    pub fn helpful_null_messages(self) -> bool {
        self.since(17)
    }

    /// Whether a `NoClassDefFoundError` has the first failure of the class as its cause.
    pub fn remembers_initialiser_failure(self) -> bool {
        self.since(17)
    }

    /// Whether a class whose superclass has failed is itself initialised, and so fails too.
    pub fn initialises_below_failed_class(self) -> bool {
        self.since(11)
    }

    /// Whether concatenating one boolean with nothing gives the pooled `"true"` or `"false"`.
    pub fn concat_pools_lone_boolean(self) -> bool {
        self.since(17)
    }

    /// `class` and `loader_class` are internal names, and `loader` is as messages name it.
    pub fn duplicate_class(self, class: &str, loader_class: &str, loader: &str) -> String {
        if self.since(11) {
            let class = class.replace('/', ".");
            format!(
                "loader {loader} attempted duplicate class definition for {class}. \
                 ({class} is in unnamed module of loader {loader}, parent loader 'app')"
            )
        } else {
            format!(
                "loader (instance of  {loader_class}): \
                 attempted  duplicate class definition for name: \"{class}\""
            )
        }
    }

    /// The best compiler that has had a method after so many calls and rounds of its loops.
    pub fn compiler_due(self, calls: u64, rounds: u64, flags: &Flags) -> Option<Compiler> {
        if !flags.tiered_compilation.unwrap_or(self.since(8)) {
            let threshold = flags.compile_threshold.unwrap_or(10_000);
            return (calls >= threshold || rounds / 7 >= threshold / 5).then_some(Compiler::C2);
        }
        match (calls, rounds) {
            (5376.., _) | (_, 100_000..) => Some(Compiler::C2),
            (256.., _) | (_, 60_000..) => Some(Compiler::C1),
            _ => None,
        }
    }

    pub fn linking_costs(self) -> LinkingCosts {
        let kib = |row| 1024 * self.pick::<u64>(row);
        LinkingCosts {
            concatenation: kib([0, 0, 0, 8, 2, 2, 1]),
            argument: kib([0, 0, 0, 185, 68, 74, 40]),
            joins_two_objects_freely: self.since(17),
            lambda: kib([0, 0, 6, 6, 6, 6, 26]),
            captures: kib([0, 0, 20, 10, 25, 20, 26]),
        }
    }

    pub fn lambda_names(self) -> LambdaNames {
        use LambdaNames::*;
        let (hash, both) = (CountAndHash, CountAndAddress);
        self.pick([hash, hash, hash, both, both, Address, Address])
    }
}
