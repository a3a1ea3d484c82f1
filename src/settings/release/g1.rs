//! How G1 differs between releases.

use super::Release;
use super::library_lang::Pool;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct G1Rules {
    /// Whether the region size follows the largest heap, rounded up, rather than the mean of the
    /// first and the largest, rounded down.
    pub region_follows_max_heap: bool,
    /// Whether the rest of a humongous object's last region counts as used.
    pub humongous_fills_regions: bool,
    /// Whether an Eden region that one object didn't fit in is kept for smaller ones.
    pub keeps_spare_region: bool,
    /// Whether a pause comes early when its survivors might not find room later.
    pub collects_preventively: bool,
    /// Whether a full pause follows a Concurrent Start that leaves no region.
    pub upgrades_to_full: bool,

    /// Whether Eden may take some of the regions that are reserved for copying into.
    pub eden_bites_reserve: bool,
    /// The free bytes that must remain for each byte that is expected to survive.
    pub room_per_surviving_byte: f64,
    /// Whether the survivors of one more region than Eden has are expected.
    pub expects_extra_region: bool,
    /// Whether a new series of survival rates starts with its predecessor's latest.
    pub seeds_survival_rates: bool,
    /// Whether each young region reports the survivors of the one before it.
    pub survival_rates_lag: bool,
    /// Whether the built-in cost of copying is itself the prediction, rather than a first sample.
    pub trusts_first_copy_cost: bool,
    /// Whether the bytes copied are worked out from the heap's use, rather than counted.
    pub infers_bytes_copied: bool,
    /// Whether mixed pauses count towards the predicted cost of copying in a young one.
    pub mixed_pauses_predict_young: bool,
    /// Whether a sample's deviation is taken from the average before it, or the one after.
    pub deviates_from_old_average: bool,

    /// Whether the survivors' limit is cut to the regions that are left.
    pub limits_survivors_to_unused: bool,
    /// Whether an old region that is committed during a pause is the highest, or the lowest.
    pub old_grows_from_top: bool,
    /// Whether a pause pads what it has promoted to the end of a card.
    pub old_ends_on_card: bool,
    /// Whether the buffers that a pause copies into grow when it needs many.
    pub buffers_double: bool,
    /// Whether such a buffer is given up when little is left of it, or when the object is small.
    pub weighs_buffer_rest: bool,
    /// Whether the odd slice of a long array is its first, or its last.
    pub odd_slice_first: bool,
    /// Whether a young pause may clear a reference that it promotes.
    pub clears_promoted_references: bool,
    /// Whether the next pause tries again to empty a region in which evacuation failed.
    pub retries_failed_regions: bool,

    /// Whether a cycle that a humongous object began is undone if the pause freed enough.
    pub undoes_cycles: bool,
    pub adapts_marking_threshold: bool,
    pub pruning: Pruning,
    /// Mixed pauses take regions in groups of this many, after the first.
    pub candidate_group: usize,
    /// Whether a young pause follows every cycle before another can start.
    pub always_prepares_mixed: bool,

    /// Whether a full pause leaves a region that is nearly all live as it is.
    pub skips_dense_regions: bool,
    pub last_resort_moves_humongous: bool,
    /// Whether a full pause ends the eager reclaim of what survives it, until the next cycle.
    pub full_pause_untracks_humongous: bool,

    pub resizing: Resizing,
    /// The default `GCTimeRatio`.
    pub time_ratio: u64,
    /// Whether growth for slow pauses waits for several, and is scaled by how slow they were.
    pub grows_by_degrees: bool,
}

/// How a cycle avoids the old regions that would gain least.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pruning {
    /// Mixed pauses stop when the candidates that remain hold little garbage.
    StopsEarly,
    /// Cleanup drops the fullest candidates, but keeps one mixed pause's worth.
    KeepsBatch,
    /// The same, keeping one region less.
    KeepsBatchLessOne,
}

/// When the heap is fitted to its contents, and what counts as those.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Resizing {
    pub at_remark: bool,
    pub counts_whole_regions: bool,
    pub counts_eden: bool,
    pub counts_request: bool,
}

/// How G1 words its logs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct G1LogStyle {
    pub cycle: &'static str,
    /// What follows the cause of a pause whose evacuation failed. If nothing, a line tells of it.
    pub failure_suffix: Option<&'static str>,
    /// The cause of a full pause for an allocation. If nothing, it is the young pause's.
    pub full_cause: Option<&'static str>,
    pub second_phase: &'static str,
    pub has_archive_line: bool,
    pub names_full_workers: bool,
    /// The tags and the words of the line that gives the size of a region.
    pub region_size_line: (&'static str, &'static str),
}

impl Release {
    /// JDK 6 and 7 have a G1 too, whose rules were never measured.
    pub fn has_modelled_g1(self) -> bool {
        self.since(8)
    }

    /// The largest region that `G1HeapRegionSize` can ask for.
    pub fn largest_g1_region(self) -> u64 {
        if self.since(21) { 512 << 20 } else { 32 << 20 }
    }

    pub fn g1_rules(self) -> G1Rules {
        use Release::*;
        G1Rules {
            region_follows_max_heap: self.since(17),
            humongous_fills_regions: self.since(11),
            keeps_spare_region: self.since(11),
            collects_preventively: self == Jdk17,
            upgrades_to_full: matches!(self, Jdk17 | Jdk21),

            eden_bites_reserve: self.since(21),
            room_per_surviving_byte: if self.since(11) { 2.2 } else { 1.0 },
            expects_extra_region: matches!(self, Jdk17 | Jdk21),
            seeds_survival_rates: self.since(25),
            survival_rates_lag: self == Jdk11,
            trusts_first_copy_cost: self.since(25),
            infers_bytes_copied: !self.since(17),
            mixed_pauses_predict_young: !self.since(21),
            deviates_from_old_average: self.since(17),

            limits_survivors_to_unused: self.since(17),
            old_grows_from_top: self.since(17),
            old_ends_on_card: !self.since(21),
            buffers_double: self.since(21),
            weighs_buffer_rest: self.since(25),
            odd_slice_first: self.since(17),
            clears_promoted_references: !self.since(11),
            retries_failed_regions: self.since(25),

            undoes_cycles: self.since(17),
            adapts_marking_threshold: self.since(11),
            pruning: match self {
                Jdk17 => Pruning::KeepsBatchLessOne,
                _ if self.since(21) => Pruning::KeepsBatch,
                _ => Pruning::StopsEarly,
            },
            candidate_group: if self.since(25) { 5 } else { 1 },
            always_prepares_mixed: !self.since(11),

            skips_dense_regions: self.since(17),
            last_resort_moves_humongous: self.since(21),
            full_pause_untracks_humongous: self.since(11),

            resizing: Resizing {
                at_remark: self.since(17),
                counts_whole_regions: self.since(11),
                counts_eden: !self.since(21),
                counts_request: self.since(25),
            },
            time_ratio: if self.since(11) { 12 } else { 9 },
            grows_by_degrees: self.since(11),
        }
    }

    /// The bytes in each of the regions that hold nothing but the class-data archive, where the
    /// release has such regions. The higher one counts as full up to its last objects.
    pub fn g1_archive_regions(self, region: u64) -> Option<[u64; 2]> {
        const OPEN: u64 = 479_232;
        (self == Release::Jdk17).then(|| [OPEN, region - (76 << 10) - OPEN])
    }

    pub fn g1_log_style(self) -> G1LogStyle {
        G1LogStyle {
            cycle: if self.since(17) { "Concurrent Mark Cycle" } else { "Concurrent Cycle" },
            failure_suffix: match self.number() {
                25.. => Some(" (Evacuation Failure: Allocation)"),
                21.. => Some(" (Evacuation Failure)"),
                _ => None,
            },
            full_cause: match self.number() {
                17.. => Some("G1 Compaction Pause"),
                11.. => None,
                _ => Some("Allocation Failure"),
            },
            second_phase: if self.since(21) {
                "Prepare compaction"
            } else {
                "Prepare for compaction"
            },
            has_archive_line: self == Release::Jdk17,
            names_full_workers: self.since(17),
            region_size_line: match self.since(17) {
                true => ("gc,init", "Heap Region Size"),
                false => ("gc,heap", "Heap region size"),
            },
        }
    }

    /// The garbage that `Thread.sleep` leaves. Under G1 so little can still take a region.
    pub fn garbage_of_sleep(self) -> u64 {
        if self.since(25) { 40 } else { 0 }
    }

    /// Whether Remark and Cleanup have a management bean of their own.
    pub fn has_concurrent_gc_bean(self) -> bool {
        self.since(21)
    }

    /// In the order in which the JVM lists them, which from 11 on depends on their names.
    pub fn g1_memory_pools(self) -> &'static [Pool] {
        use Pool::{ClassSpace, Code, Eden, Metadata, Old, Survivor};
        if self.since(11) {
            &[Metadata, Survivor, ClassSpace, Eden, Old, Code]
        } else {
            self.memory_pools()
        }
    }

    /// The regions that the Eden pool counts as committed. Until 25 that includes the 5% by which
    /// Eden may grow while native code holds a pause off.
    pub fn g1_eden_pool_regions(self, eden: u64) -> u64 {
        if self.since(25) { eden } else { eden + eden.div_ceil(20) }
    }
}
