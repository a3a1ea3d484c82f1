//! What a tool asks of one run, as opposed to what the spec does.

use std::fmt::Debug;
use std::sync::Arc;

use crate::report::Stream;
use crate::settings::{At, Site};

/// About five seconds of the host's time.
pub const DEFAULT_BUDGET: u64 = 10_000_000_000;

#[derive(Debug, Clone)]
pub struct Options {
    /// Whether to capture maps and explain errors. The `java` command needs neither.
    pub observe: bool,
    /// Whether the maps are to be drawn, and so may show more objects than a text has room for.
    pub draws: bool,
    /// The work after which the run stops, in JVM instructions. The collector and native methods
    /// are charged what they cost the host in the same unit.
    pub budget: u64,
    /// The bytes of host memory that the simulated objects may take.
    pub host_memory: u64,
    /// Where the observer gets a look, besides the lines of the spec's `at`.
    pub watch: Watch,
    /// Notes at allocations what a collection could free, and panics if that is used again. Nothing
    /// is collected, so the run's results stay the same.
    pub verify_roots: bool,
    /// Checks the heap's invariants after every collection.
    pub verify_heap: bool,
    /// The `args` of `main`.
    pub arguments: Vec<String>,
    /// Where standard input comes from, if the settings give none.
    pub console: Option<Arc<dyn Console>>,
    pub variation: Option<super::Variation>,
    pub map_dumps: MapDumps,
    /// Present if an `OutOfMemoryError` is to give a heap dump.
    pub error_dump: Option<ErrorDump>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            observe: true,
            draws: false,
            budget: DEFAULT_BUDGET,
            host_memory: crate::memory::USUAL_HOST_LIMIT,
            watch: Watch::Nothing,
            verify_roots: false,
            verify_heap: false,
            arguments: Vec::new(),
            console: None,
            variation: None,
            map_dumps: MapDumps::None,
            error_dump: None,
        }
    }
}

impl Options {
    /// The bytes of host memory that the stacks of all threads may take together.
    pub(super) fn stacks_limit(&self) -> u64 {
        self.host_memory / 4 * 3
    }

    /// The bytes of host memory that a native method may take for a value that it is building.
    pub(super) fn temporary_limit(&self) -> u64 {
        self.host_memory / 2
    }
}

/// The standard streams of a tool that stands in for the launcher.
pub trait Console: Debug + Send + Sync {
    /// The report will have this text too.
    fn printed(&self, stream: Stream, text: &str);

    /// Waits for input, and gives at most so many bytes of it. None are given at its end.
    fn read(&self, most: usize) -> Vec<u8>;

    fn available(&self) -> usize;
}

/// The instructions of the program's own code before which the observer is called.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Watch {
    Nothing,
    /// The first of each stretch of instructions on one of these lines, and perhaps every return.
    Lines {
        lines: Vec<u32>,
        returns: bool,
    },
    EveryOp,
    /// All of them and those of probes, for the report's workings and for nothing else.
    Values,
}

impl Watch {
    pub(super) fn for_maps(at: &[At]) -> Watch {
        let lines = at.iter().filter_map(|at| match at.site {
            Site::Line(line) => Some(line),
            Site::Return(_) => None,
        });
        let lines: Vec<u32> = lines.collect();
        Watch::Lines { returns: lines.len() < at.len(), lines }
    }
}

/// The maps that get a heap dump.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum MapDumps {
    None,
    /// At least the one with this label or number.
    Picked(String),
    All,
}

/// What the JVM has to know of a dump's file to say what becomes of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ErrorDump {
    pub path: String,
    /// Why the file can't be created, in the system's words.
    pub obstacle: Option<&'static str>,
}
