//! A run and its events.

use super::collection::{AtExit, Collection};
use super::explanation::{Expectation, Filler, Question, Thrown, Unreached};
use super::map::{Label, Map};
use super::retention::Retainer;
use crate::{report, settings};

records! {
    Run from report::Report {
        setup: Setup,
        events: Vec<Event>,
        ending: Ending,
        exit_status: i32,
        unreached: Vec<Unreached>,
        at_exit: Option<AtExit>,
    }
    Setup from report::Setup {
        title: Option<String>,
        jdk: u32,
        jvm: Jvm,
        collector: String,
        tlabs: bool,
        default_collector: Option<String>,
        flags: Vec<String>,
        caveats: Vec<Caveat>,
        timings: bool,
        class_events: bool,
    }
    ClassEvent from report::ClassEvent {
        class: String,
        step: ClassStep,
        loader: Option<String>,
        library: bool,
        at_nanos: u64,
    }
    Omitted from report::Omitted {
        output_bytes: u64,
        minor_collections: u64,
        full_collections: u64,
        class_events: u64,
    }
    Place from report::Place { file: String, line: u32 }
    Wait from report::Wait { thread: String, object: Option<String>, holder: Option<String> }
}

choices! {
    Jvm from settings::Jvm { Textbook, Stock }
    Caveat from report::Caveat {
        UnmeasuredRelease,
        ModelledCollector,
        ToyHeap,
        NoStartupObjects,
        Handles,
        SeparateNativeStack,
        ExpandableStack,
    }
    #[serde(tag = "event")]
    Event from report::Event {
        Output { stream: Stream, text: String },
        Class(ClassEvent),
        Collection(Box<Collection>),
        Placed(Box<super::collection::Placed>),
        Interned { string: Label },
        Map(Box<Map>),
        Thrown(Box<Thrown>),
        Expectation(Box<Expectation>),
        Question(Box<Question>),
        Omitted(Omitted),
        Step { index: usize },
    }
    Stream from report::Stream { Out, Err }
    ClassStep from report::ClassStep {
        Loaded,
        Linked,
        Initializing,
        Initialized,
        Failed,
        Unloaded,
    }
    #[serde(tag = "kind")]
    Ending from report::Ending {
        Finished,
        Exited,
        DidNotStart,
        Deadlock { waits: Vec<Wait> },
        Stopped {
            limit: Limit,
            declared: bool,
            growing: Vec<Filler>,
            holders: Vec<Retainer>,
            steady: bool,
        },
        Refused { message: String, hint: String },
    }
    #[serde(tag = "name", content = "value")]
    Limit from report::Limit { Work(u64), Steady, Threads(u32), Maps(u32), HostMemory(u64) }
}
