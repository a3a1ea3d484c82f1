//! How the Parallel collector and thread-local allocation buffers differ between releases.
//!
//! JDK 6 could not be measured, and follows JDK 7.

use super::Release;
use super::library_lang::Pool;

const K: u64 = 1024;

/// When the Parallel collector runs, and how it sizes its spaces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ParallelRules {
    /// Whether the generations are first sized as Serial's are, and only then rounded.
    pub rounds_sizes_late: bool,
    /// Whether the young generation may shrink to `NewSize` even below its share of `-Xms`.
    pub young_shrinks_to_new_size: bool,
    /// Whether the old generation may shrink below what `-Xms` leaves for it.
    pub old_ignores_minimum: bool,
    /// Whether an `InitialSurvivorRatio` that isn't given is at least `MinSurvivorRatio`.
    pub raises_initial_survivor_ratio: bool,
    /// Whether the first tenuring threshold is kept within `MaxTenuringThreshold`.
    pub caps_initial_threshold: bool,

    /// Whether a failed allocation leads to one collection, chosen by the object's size. Otherwise
    /// it leads to a scavenge first, and small objects may go on to the old generation.
    pub chooses_collection_by_size: bool,
    /// Whether a full collection that is asked for begins with a scavenge.
    pub scavenges_before_full: bool,
    /// Whether a full collection follows a scavenge if the next one might not find room.
    pub looks_ahead: bool,
    /// Whether the room for promotion includes what the old generation could still grow by.
    pub counts_room_to_grow: bool,
    /// Whether objects made in the old generation count towards the estimate of promotion.
    pub counts_large_objects_as_promoted: bool,

    /// Whether the dense prefix simply ends where its dead data would pass `MarkSweepDeadRatio`.
    /// Otherwise the collector looks for the prefix that frees most for the least work.
    pub dense_prefix_by_budget: bool,
    /// Whether a young space that the old generation can't take whole is split between regions.
    pub splits_at_regions: bool,
    /// Whether a full collection writes over the header of an object that it moves, and so its age.
    pub moving_resets_age: bool,
    pub full_resizes_young: bool,

    /// The time that the JVM takes to reach `main`, and for a full collection of its own data.
    pub startup_nanos: u64,
    pub full_pause_nanos: u64,

    pub lists_full_collector_first: bool,
    /// The cause that the log gives for a full collection that the policy chose.
    pub policy_cause: &'static str,
    /// What the log calls the phases of a full collection.
    pub phases: &'static [&'static str],
}

/// Where a scavenge with one thread puts the JVM's start-up data, as the addresses of the program's
/// objects among it show.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct StartupOrder {
    /// The bytes that it has copied when it reaches the statics, the stacks, and the fields of the
    /// objects that the stacks refer to.
    pub before: [u64; 3],
    /// The arrays that are too large for a buffer, before the program's objects and after them.
    pub large_early: u64,
    pub large_late: u64,
    /// The buffers that it needs beyond the data's size, in the first scavenge and in later ones.
    pub spare_buffers: [u64; 2],
}

/// How threads allocate in buffers of their own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BufferRules {
    /// The bytes at a buffer's end that stay unused.
    pub reserve: u64,
    /// Whether the interpreter puts a plain object that misses the buffer straight into Eden.
    pub instances_bypass: bool,
    /// How a thread's share of Eden is measured.
    pub share: ShareOfEden,
    /// How many of the JVM's own threads hold a nearly empty buffer when `main` starts. It is a
    /// race, and this is its usual outcome.
    pub idle_buffers: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ShareOfEden {
    /// The number of buffers that it took, times the size that it wanted.
    ByRefills,
    /// The bytes that it allocated, but those in its last buffer count in the next period.
    ByBytesLate,
    ByBytes,
}

impl Release {
    /// Whether a scavenge follows an old object's fields from the last to the first.
    pub fn parallel_takes_card_backwards(self) -> bool {
        self.since(17)
    }

    pub fn parallel_rules(self) -> ParallelRules {
        ParallelRules {
            rounds_sizes_late: !self.since(8),
            young_shrinks_to_new_size: self.since(11) && !self.since(25),
            old_ignores_minimum: self == Release::Jdk11,
            raises_initial_survivor_ratio: self.since(25),
            caps_initial_threshold: self.since(8),
            chooses_collection_by_size: self.since(25),
            scavenges_before_full: !self.since(25),
            looks_ahead: !self.since(17),
            counts_room_to_grow: self.since(21),
            counts_large_objects_as_promoted: !self.since(11),
            dense_prefix_by_budget: self.since(25),
            splits_at_regions: !self.since(25),
            moving_resets_age: self.since(25),
            full_resizes_young: self.since(11),
            startup_nanos: self.pick([38, 38, 44, 56, 34, 27, 27]) * 1_000_000,
            full_pause_nanos: self.pick([4200, 4200, 1000, 2100, 1800, 3000, 2300]) * 1_000,
            lists_full_collector_first: self.since(11),
            policy_cause: if self.since(25) { "Allocation Failure" } else { "Ergonomics" },
            phases: if self.since(25) {
                &[
                    "Marking Phase",
                    "Summary Phase",
                    "Forward",
                    "Adjust Pointers",
                    "Compaction Phase",
                    "Post Compact",
                ]
            } else {
                &[
                    "Marking Phase",
                    "Summary Phase",
                    "Adjust Roots",
                    "Compaction Phase",
                    "Post Compact",
                ]
            },
        }
    }

    pub fn startup_order(self) -> StartupOrder {
        const ALL: u64 = u32::MAX as u64;
        let before_kib = self.pick([
            [80, ALL, ALL],
            [80, ALL, ALL],
            [40, 40, 72],
            [254, 254, 286],
            [430, ALL, ALL],
            [55, ALL, ALL],
            [0, ALL, ALL],
        ]);
        StartupOrder {
            before: before_kib.map(|kib| kib * K),
            large_early: self.pick([0, 0, 1, 0, 1, 1, 0]),
            large_late: self.pick([0, 0, 1, 1, 0, 0, 0]),
            spare_buffers: self.pick([[1, 0], [1, 0], [1, 0], [0, 0], [1, 1], [0, 0], [0, 0]]),
        }
    }

    /// In the order in which the JVM lists them, which from 11 on depends on their names.
    pub fn parallel_memory_pools(self) -> &'static [Pool] {
        use Pool::{ClassSpace, Code, Eden, Metadata, Old, Survivor};
        if self.since(11) {
            &[Metadata, Eden, Old, ClassSpace, Code, Survivor]
        } else {
            self.memory_pools()
        }
    }

    /// `compiles` says whether the JIT compilers run, which prefetch and have threads of their own.
    pub fn buffer_rules(self, compiles: bool) -> BufferRules {
        use ShareOfEden::*;
        BufferRules {
            reserve: if compiles || self == Release::Jdk11 { 576 } else { 16 },
            instances_bypass: !self.since(11),
            share: self.pick([
                ByRefills,
                ByRefills,
                ByBytesLate,
                ByBytesLate,
                ByBytesLate,
                ByBytesLate,
                ByBytes,
            ]),
            idle_buffers: self.pick(if compiles {
                [0, 0, 1, 2, 2, 3, 1]
            } else {
                [0, 0, 0, 0, 1, 3, 1]
            }),
        }
    }
}
