//! What the Parallel collector's log says differently. Each of its collections stands alone.

use super::summary::{generation, metaspace};
use super::{Jvm, Pause, as_minor, change, full_reason};
use crate::report::collection::{Cause, Collection, Extent, FullReason, HeapSummary};
use crate::report::map::SpaceName::{Eden, From, Old, To};
use crate::settings::release::memory::LogDialect;

impl<'a> Pause<'a> {
    /// Its scavenge and its full collection, each as a pause of its own.
    pub(super) fn apart(&self, jvm: Jvm) -> impl Iterator<Item = Pause<'a>> {
        let alone = |collection: &'a Collection, cause| Pause {
            minor_skipped: false,
            cause,
            ..Pause::of(None, collection, jvm)
        };
        let by_policy = match full_reason(self.last) {
            None | Some(FullReason::Requested | FullReason::LastResort) => false,
            Some(FullReason::LargerThanEden { .. }) => {
                !matches!(self.last.cause, Cause::AllocationFailure { .. })
            }
            Some(_) => true,
        };
        let policy_cause = jvm.settings.release.parallel_rules().policy_cause;
        let full_cause = if by_policy { policy_cause } else { self.cause };
        let minor = self.minor.map(|minor| alone(minor, self.cause));
        minor.into_iter().chain(self.major.map(|major| alone(major, full_cause)))
    }
}

/// What stands between a line's opening and its time, on JDK 6 to 8. Capacities are the new ones.
pub fn legacy_sizes(collection: &Collection, details: bool, jvm: Jvm) -> String {
    let Collection { before, after, .. } = collection;
    let has_causes = jvm.style.dialect == LogDialect::WithCauses;
    let heap = change(before.used(), after.used(), after.capacity());
    if !details {
        return format!(" {heap}");
    }
    let young = change(before.young_used(), after.young_used(), after.young_capacity());
    let gap = if jvm.style.dialect == LogDialect::Unspaced { " " } else { "" };
    if as_minor(collection).is_some() {
        return format!("{gap}[PSYoungGen: {young}] {heap}");
    }
    let old = change(before.space(Old).used, after.space(Old).used, after.space(Old).capacity);
    let (name, comma, capacity) = match has_causes {
        true => ("Metaspace", ",", after.metadata.reserved),
        false => ("PSPermGen", "", after.metadata.committed),
    };
    let metadata = change(before.metadata.used, after.metadata.used, capacity);
    format!("{gap}[PSYoungGen: {young}] [ParOldGen: {old}] {heap}{comma} [{name}: {metadata}]")
}

/// Shares a full collection's time out among its phases, of which some take none in the model.
pub fn phases([mark, plan, adjust, slide]: [u64; 4], jvm: Jvm) -> Vec<(String, u64)> {
    let names = jvm.settings.release.parallel_rules().phases;
    let summaries = std::iter::repeat_n(0, names.len() - 5);
    let nanos = [mark].into_iter().chain(summaries).chain([plan, adjust, slide, 0]);
    names.iter().map(|&name| name.to_owned()).zip(nanos).collect()
}

pub fn heap_table(heap: &HeapSummary, jvm: Jvm) -> Vec<String> {
    let [eden, from, to, old] = [Eden, From, To, Old].map(|name| heap.space(name));
    let end = |space: Extent| space.address + space.capacity;
    let young =
        Extent { address: eden.address, used: heap.young_used(), capacity: heap.young_capacity() };
    let mut lines = vec![
        generation("PSYoungGen     ", young, end(from).max(end(to)), heap.address + heap.max),
        space("eden", eden),
        space("from", from),
        space("to  ", to),
        generation("ParOldGen      ", old, end(old), eden.address),
        space("object", old),
    ];
    let metadata = heap.metadata;
    if jvm.settings.release.has_permgen() {
        let address = heap.address - metadata.reserved;
        let permgen = Extent { address, used: metadata.used, capacity: metadata.committed };
        lines.extend([
            generation("PSPermGen      ", permgen, end(permgen), heap.address),
            space("object", permgen),
        ]);
    } else {
        lines.extend(metaspace(metadata, jvm));
    }
    lines
}

fn space(name: &str, Extent { address, used, capacity }: Extent) -> String {
    let (top, end, percent) = (address + used, address + capacity, used * 100 / capacity.max(1));
    format!(
        "  {name} space {}K, {percent}% used [{address:#018x},{top:#018x},{end:#018x})",
        capacity / 1024
    )
}
