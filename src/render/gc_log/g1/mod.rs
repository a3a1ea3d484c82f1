//! G1's logs. The lines about a pause's inner phases and about the marking threads are left out.

mod legacy;
mod unified;

pub use legacy::Legacy;
pub use unified::Unified;

use super::Jvm;
use crate::report::collection::{Collection, HeapSummary, Kind, Minor};
use crate::report::regions::{Evacuation, RegionCause, RegionCounts};

pub fn cause(cause: RegionCause, is_full: bool, jvm: Jvm) -> &'static str {
    let of_young = match cause {
        RegionCause::Preventive { .. } => "G1 Preventive Collection",
        _ if cause.is_humongous() => "G1 Humongous Allocation",
        _ => "G1 Evacuation Pause",
    };
    jvm.settings.release.g1_log_style().full_cause.filter(|_| is_full).unwrap_or(of_young)
}

/// The heap's part of the table of spaces.
pub fn table(heap: &HeapSummary, regions: RegionCounts, jvm: Jvm) -> Vec<String> {
    let (kib, end) = (regions.region_size / 1024, heap.address + heap.max);
    let total = match jvm.style.terse_table {
        true => format!("reserved {}K, committed {}K", heap.max / 1024, heap.capacity() / 1024),
        false => format!("{}K", heap.capacity() / 1024),
    };
    // JDK 8 adds the number of regions to the address, as if they were words.
    let middle = heap.address + regions.region_size + heap.capacity() / regions.region_size * 8;
    let is_legacy = jvm.settings.log.unified.is_empty();
    let middle = if is_legacy { format!("{middle:#018x}, ") } else { String::new() };
    let (young, survivors) = (regions.eden + regions.survivor, regions.survivor);
    vec![
        format!(
            " garbage-first heap   total {total}, used {}K [{:#018x}, {middle}{end:#018x})",
            heap.used() / 1024,
            heap.address
        ),
        format!(
            "  region size {kib}K, {young} young ({}K), {survivors} survivors ({}K)",
            young * kib,
            survivors * kib
        ),
    ]
}

fn as_evacuation(collection: &Collection) -> Option<(&Minor, Evacuation)> {
    match &collection.kind {
        Kind::Minor(minor) => Some((minor, minor.evacuation?)),
        _ => None,
    }
}

fn counts(collection: &Collection) -> [RegionCounts; 2] {
    [&collection.before, &collection.after].map(|heap| heap.regions.unwrap_or_default())
}
