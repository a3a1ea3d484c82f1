//! Errors and claims, with the facts that explain them.

use super::collection::{CloseCall, LifeEvent};
use super::map::{Label, Reach, SpaceName, Value};
use super::retention::Retainer;
use super::run::Place;
use crate::report;

records! {
    Thrown from report::Thrown {
        thread: String,
        class: String,
        message: Option<String>,
        place: Option<Place>,
        handling: Handling,
        exhaustion: Option<Exhaustion>,
    }
    Exhaustion from report::Exhaustion {
        shortage: Shortage,
        requested: u64,
        used: u64,
        limit: u64,
        fillers: Vec<Filler>,
        hindrances: Vec<Hindrance>,
        holders: Vec<Retainer> = |it| it.retainers.publish(),
        path: Option<RootPath> = |it| Some(it.retainers.first()?.paths.first()?.publish()),
    }
    Filler from report::Filler { area: Shortage, name: String, count: u64, size: u64 }
    RootPath from report::RootPath { root: Root, links: Vec<Link> }
    Link from report::Link {
        via: Option<String>,
        relation: Option<Relation>,
        object: Label,
        skipped: u64,
    }
    Expectation from report::Expectation {
        text: String,
        held: bool,
        wants_throw: bool,
        sides: Vec<Side>,
        threw: Option<String>,
        place: Place,
    }
    Unreached from report::Unreached { text: String, kind: ClaimKind }
    Side from report::Side { text: String, value: Value, made_at: Option<Place> }
    Question from report::Question {
        question: String,
        answer: Answer,
        reasons: Vec<Reason>,
        place: Place,
    }
}

choices! {
    Handling from report::Handling { Uncaught, Expected, Caught }
    ClaimKind from report::ClaimKind { Expect, Ask }
    Shortage from report::Shortage {
        Heap,
        GcOverhead,
        ArrayLength,
        Permgen,
        Metaspace,
        ClassSpace,
        Direct,
        NativeMemory,
        Stack,
        NativeStack,
    }
    #[serde(tag = "kind")]
    Hindrance from report::Hindrance {
        LargerThanArea,
        LargerThanAnySpace { largest: u64 },
        TooLittle { space: SpaceName, free: u64 },
        Fragments { space: SpaceName, free: u64, largest: u64 },
        Survivor { free: u64 },
        Uncommitted { free: u64 },
        Regions { free: u64, needed: u64, longest: u64 },
        HumongousTails { free: u64, region_size: u64 },
        RegionEnds { free: u64 },
        NearMiss { missing: u64 },
    }
    Relation from report::Relation { Class, Loader, Defined, Constant, Static }
    #[serde(tag = "kind")]
    Root from report::Root {
        Local { thread: String, method: String, slot: u16, name: Option<String>, in_scope: bool },
        Operand { thread: String, method: String },
        Static { class: String, field: String },
        Literal { class: String },
        Thread { name: String },
        Jvm,
    }
    #[serde(tag = "type", content = "value")]
    Answer from report::Answer { Area(String), Boolean(bool), Number(String), Text(String) }
    #[serde(tag = "kind")]
    Reason from report::Reason {
        Life { object: String, events: Vec<LifeEvent>, path: Option<RootPath> },
        Size { object: String, header: u64, data: u64, padding: u64 },
        MeasuredSize { object: String, size: u64 },
        Unheld { object: String, reach: Reach },
        Jvms { object: String, is_archived: bool },
        Interned { string: Label },
        CloseCall { collection: u64, call: CloseCall },
        Side(Side),
    }
}
