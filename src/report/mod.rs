//! What was observed in one run, as plain data.
//!
//! A report holds facts and no sentences, and knows nothing of the machine that made it.
//! Every renderer and tool reads only this.

mod claim;
pub mod collection;
pub mod decision;
pub mod dump;
mod error;
pub mod map;
pub mod regions;
pub mod retention;
mod timeline;
pub mod trace;
mod working;

use crate::diagnostic::Span;
use crate::settings::{Jvm, LaunchWarning};

pub use claim::{
    Answer, ClaimKind, Expectation, Halt, Obstacle, Question, Reason, Side, Unreached,
};
pub use collection::{AtExit, Collection};
pub use error::{
    Exhaustion, Filler, Handling, Hindrance, Link, Relation, Root, RootPath, Shortage, Thrown,
};
pub use map::{Map, Moment};
pub use timeline::{Interjection, Timeline};
pub use working::{Fact, Origin, Share, Target, Working};

/// The virtual clock starts at midnight on 1 January 2025, UTC.
pub const LAUNCH_MILLIS: u64 = 1_735_689_600_000;

#[derive(Debug, Clone)]
pub struct Report {
    pub setup: Setup,
    /// Everything that happened, in order.
    pub events: Vec<Event>,
    pub ending: Ending,
    /// What the `java` launcher would exit with.
    pub exit_status: i32,
    pub unreached: Vec<Unreached>,
    pub decisions: decision::Decisions,
    /// Absent if the JVM did not start.
    pub at_exit: Option<AtExit>,
    /// Present if the run watched every op.
    pub trace: Option<trace::Trace>,
    /// If the run followed values: those of each question, then those of the output.
    pub workings: Vec<Vec<Working>>,
    /// Those that the run's options asked for.
    pub dumps: Vec<(dump::Occasion, Result<dump::Dump, dump::TooLarge>)>,
    /// Whether `-XX:+HeapDumpOnOutOfMemoryError` met its error.
    pub called_for_dump: bool,
}

/// The JVM that the program ran on.
#[derive(Debug, Clone, Default)]
pub struct Setup {
    pub title: Option<String>,
    pub jdk: u32,
    pub jvm: Jvm,
    pub collector: String,
    pub tlabs: bool,
    /// Whether the collector obeys `PretenureSizeThreshold`.
    pub pretenures: bool,
    /// The collector that this release would choose by itself, where that is another one.
    pub default_collector: Option<String>,
    pub flags: Vec<String>,
    /// The ways in which the figures are not those of a measured JVM.
    pub caveats: Vec<Caveat>,
    /// Whether the spec asked to see times from the virtual clock.
    pub timings: bool,
    /// Whether it asked for the method area by name, and so for each step of class loading.
    pub class_events: bool,
}

impl Setup {
    /// Tells a lesson's runs apart in a message: `JDK 17`, or `stock JDK 17`.
    pub fn name(&self) -> String {
        match self.jvm {
            Jvm::Textbook => format!("JDK {}", self.jdk),
            Jvm::Stock => format!("stock JDK {}", self.jdk),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Caveat {
    UnmeasuredRelease,
    ModelledCollector,
    ToyHeap,
    NoStartupObjects,
    Handles,
    SeparateNativeStack,
    ExpandableStack,
}

#[derive(Debug, Clone)]
pub enum Event {
    Output {
        stream: Stream,
        text: String,
    },
    Class(ClassEvent),
    Collection(Box<Collection>),
    Placed(Box<collection::Placed>),
    /// `intern()` gave back one of the JVM's own strings, and not the one that it was called on.
    Interned {
        string: map::Label,
    },
    Map(Box<Map>),
    Thrown(Box<Thrown>),
    Expectation(Box<Expectation>),
    Question(Box<Question>),
    /// The middle of a run too long to keep whole.
    Omitted(Omitted),
    /// The place of one of the trace's steps.
    Step {
        index: usize,
    },
}

impl LaunchWarning {
    /// Where the warning is printed, and its whole line.
    pub fn output(&self) -> (Stream, String) {
        (if self.on_stderr { Stream::Err } else { Stream::Out }, format!("{}\n", self.text))
    }
}

impl From<&LaunchWarning> for Event {
    fn from(warning: &LaunchWarning) -> Event {
        let (stream, text) = warning.output();
        Event::Output { stream, text }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Out,
    Err,
}

#[derive(Debug, Clone)]
pub struct ClassEvent {
    /// The binary name, such as `java.util.Map$Entry`.
    pub class: String,
    pub step: ClassStep,
    /// The defining loader, unless it is one of the JVM's own.
    pub loader: Option<String>,
    pub library: bool,
    pub at_nanos: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClassStep {
    Loaded,
    Linked,
    Initializing,
    Initialized,
    Failed,
    Unloaded,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Omitted {
    pub output_bytes: u64,
    pub minor_collections: u64,
    pub full_collections: u64,
    pub class_events: u64,
}

/// A line of the program.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: String,
    pub line: u32,
}

#[derive(Debug, Clone)]
pub enum Ending {
    /// Every thread that holds up the JVM has ended, by returning or by an uncaught error.
    Finished,
    /// The program called `System.exit`.
    Exited,
    /// The JVM refused its flags; its words are in the output.
    DidNotStart,
    /// No thread can run again.
    Deadlock { waits: Vec<Wait> },
    /// The run reached one of jmem's limits. `declared` is `ends: false` meeting the work budget.
    Stopped {
        limit: Limit,
        declared: bool,
        /// What there is of each thing that is still growing.
        growing: Vec<Filler>,
        /// Of the objects made in the second half of the run, if the heap is growing.
        holders: Vec<retention::Retainer>,
        /// Whether the run was watched for long enough to say that nothing grows.
        steady: bool,
        span: Option<Span>,
    },
    /// The spec asked for something that has no meaning, such as a write inside an `expect`.
    Refused { message: String, hint: String, span: Option<Span> },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Work(u64),
    /// Every thread is in a loop with no way out, and nothing has grown for many collections.
    Steady,
    Threads(u32),
    Maps(u32),
    HostMemory(u64),
}

/// One stuck thread.
#[derive(Debug, Clone)]
pub struct Wait {
    pub thread: String,
    /// The monitor or lock that it waits for.
    pub object: Option<String>,
    /// The thread that holds that object, or whose end it waits for.
    pub holder: Option<String>,
}

impl Ending {
    /// The observer adds the rest.
    pub fn stopped(limit: Limit, declared: bool) -> Ending {
        let (growing, holders) = Default::default();
        Ending::Stopped { limit, declared, growing, holders, steady: false, span: None }
    }
}

impl Report {
    pub fn maps(&self) -> impl Iterator<Item = &Map> {
        self.events.iter().filter_map(|event| match event {
            Event::Map(map) => Some(&**map),
            _ => None,
        })
    }

    pub fn expectations(&self) -> impl Iterator<Item = &Expectation> {
        self.events.iter().filter_map(|event| match event {
            Event::Expectation(expectation) => Some(&**expectation),
            _ => None,
        })
    }

    pub fn failed_expectations(&self) -> impl Iterator<Item = &Expectation> {
        self.expectations().filter(|expectation| !expectation.held)
    }

    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.events.iter().filter_map(|event| match event {
            Event::Question(question) => Some(&**question),
            _ => None,
        })
    }

    pub fn errors(&self) -> impl Iterator<Item = &Thrown> {
        self.events.iter().filter_map(|event| match event {
            Event::Thrown(thrown) => Some(&**thrown),
            _ => None,
        })
    }

    /// Minor and full collections, omitted ones included.
    pub fn collection_counts(&self) -> (u64, u64) {
        let counts = self.events.iter().map(|event| match event {
            Event::Collection(collection) if collection.is_minor() => (1, 0),
            Event::Collection(collection) => (0, collection.is_full().into()),
            Event::Omitted(omitted) => (omitted.minor_collections, omitted.full_collections),
            _ => (0, 0),
        });
        counts.fold((0, 0), |sum, count| (sum.0 + count.0, sum.1 + count.1))
    }

    /// All that the program wrote to one stream.
    pub fn output(&self, wanted: Stream) -> String {
        let texts = self.events.iter().filter_map(|event| match event {
            Event::Output { stream, text } if *stream == wanted => Some(text.as_str()),
            _ => None,
        });
        texts.collect()
    }
}
