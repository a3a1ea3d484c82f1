//! What takes the room, and who keeps it alive.

use super::explanation::RootPath;
use super::map::{Label, Reach};
use super::run::Place;
use crate::report::retention;

records! {
    Retainer from retention::Retainer {
        keeper: Keeper,
        size: u64,
        paths: Vec<RootPath>,
        contents: Vec<Held>,
    }
    Held from retention::Held {
        class: String,
        count: u64,
        size: u64,
        origins: Vec<Origin>,
        sampled: bool,
    }
    Origin from retention::Origin { method: String, place: Place }
    Histogram from retention::Histogram { rows: Vec<HistogramRow>, garbage: u64, rest: u64 }
    HistogramRow from retention::HistogramRow {
        class: Option<String>,
        count: u64,
        size: u64,
        change: Option<Change>,
    }
    Change from retention::Change { count: i64, size: i64 }
    Holders from retention::Holders { total: u64, rows: Vec<HolderRow> }
    HolderRow from retention::HolderRow {
        keeper: Keeper,
        retained: u64,
        growth: Option<i64>,
        via: Option<String>,
        paths: Vec<RootPath>,
        below: Vec<HolderRow>,
    }
}

choices! {
    #[serde(tag = "kind")]
    Keeper from retention::Keeper {
        Object { object: Label },
        Group { class: String, count: u64 },
        Finalizers { count: u64 },
        Reach { reach: Reach },
    }
}
