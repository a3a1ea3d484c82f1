//! The table of spaces that a detailed log ends with.

use super::Jvm;
use crate::report::collection::{Extent, HeapSummary, MetadataSummary};
use crate::report::map::SpaceName::{Eden, From, Old, To};

/// What Metaspace has committed and not yet handed to any loader, as JDK 8 and 11 report it.
const SPARE_CHUNKS: u64 = 378 * 1024;
const SPARE_CLASS_CHUNKS: u64 = 126 * 1024;

pub fn heap_table(heap: &HeapSummary, jvm: Jvm) -> Vec<String> {
    if jvm.is_parallel() {
        return super::parallel::heap_table(heap, jvm);
    }
    if let Some(regions) = heap.regions {
        return [super::g1::table(heap, regions, jvm), metaspace(heap.metadata, jvm)].concat();
    }
    let (young_name, old_name) = match (jvm.sweeps, jvm.style.terse_table) {
        (true, _) => ("par new generation  ", "concurrent mark-sweep generation"),
        (false, true) => ("DefNew    ", "Tenured   "),
        (false, false) => ("def new generation  ", "tenured generation  "),
    };
    let [eden, from, to, old] = [Eden, From, To, Old].map(|name| heap.space(name));
    let HeapSummary { old_max, metadata, .. } = *heap;
    let young_end = eden.address + eden.capacity + from.capacity + to.capacity;
    let young =
        Extent { address: eden.address, used: heap.young_used(), capacity: heap.young_capacity() };
    let mut lines = vec![
        generation(young_name, young, young_end, old.address),
        space("  eden space", eden, false),
        space("  from space", from, false),
        space("  to   space", to, false),
        generation(old_name, old, old.address + old.capacity, old.address + old_max),
    ];
    if !jvm.sweeps {
        let terse = jvm.style.terse_table;
        lines.push(space(if terse { "  the  space" } else { "   the space" }, old, !terse));
    }
    if jvm.settings.release.has_permgen() {
        lines.extend(permgen(metadata, old.address + old_max, jvm));
    } else {
        lines.extend(metaspace(metadata, jvm));
    }
    lines
}

fn permgen(metadata: MetadataSummary, address: u64, jvm: Jvm) -> Vec<String> {
    let extent = Extent { address, used: metadata.used, capacity: metadata.committed };
    let heading =
        |name| generation(name, extent, address + extent.capacity, address + metadata.reserved);
    if jvm.sweeps {
        return vec![heading("concurrent-mark-sweep perm gen")];
    }
    vec![
        heading("compacting perm gen "),
        space("   the space", extent, true),
        "No shared spaces configured.".into(),
    ]
}

pub fn metaspace(metadata: MetadataSummary, jvm: Jvm) -> Vec<String> {
    let line = |name: &str, used: u64, committed: u64, reserved: u64, spare: u64| {
        let capacity = format!("capacity {}K, ", committed.saturating_sub(spare).max(used) / 1024);
        let capacity = if jvm.style.metaspace_has_capacity { &capacity } else { "" };
        format!(
            "{name} used {}K, {capacity}committed {}K, reserved {}K",
            used / 1024,
            committed / 1024,
            reserved / 1024
        )
    };
    let MetadataSummary {
        used,
        committed,
        reserved,
        class_used,
        class_committed,
        class_reserved,
        ..
    } = metadata;
    let mut lines = vec![line(" Metaspace      ", used, committed, reserved, SPARE_CHUNKS)];
    if class_reserved > 0 {
        lines.push(line(
            "  class space   ",
            class_used,
            class_committed,
            class_reserved,
            SPARE_CLASS_CHUNKS,
        ));
    }
    lines
}

pub fn generation(name: &str, extent: Extent, committed_end: u64, reserved_end: u64) -> String {
    let addresses = addresses(&[extent.address, committed_end, reserved_end]);
    format!(" {name} total {}K, used {}K {addresses}", extent.capacity / 1024, extent.used / 1024)
}

/// An old space also shows the end of the card that its top lies in.
fn space(name: &str, extent: Extent, with_card: bool) -> String {
    let Extent { address, used, capacity } = extent;
    let top = address + used;
    let mut marks = vec![address, top, address + capacity];
    if with_card {
        marks.insert(2, top.max(address + 1).next_multiple_of(512));
    }
    format!(
        "{name} {}K, {:3}% used {}",
        capacity / 1024,
        used * 100 / capacity.max(1),
        addresses(&marks)
    )
}

fn addresses(marks: &[u64]) -> String {
    let marks: Vec<_> = marks.iter().map(|mark| format!("{mark:#018x}")).collect();
    format!("[{})", marks.join(", "))
}
