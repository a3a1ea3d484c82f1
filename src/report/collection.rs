//! Garbage collections, with the numbers behind each decision. Sizes are in bytes.

use super::map::SpaceName;
use super::regions::{Evacuation, Marking, RegionCause, RegionCounts};

/// One run of a collector. A pause holds one, or a minor one and the full one that follows it.
#[derive(Debug, Clone)]
pub struct Collection {
    pub cause: Cause,
    pub kind: Kind,
    pub before: HeapSummary,
    /// After any resizing.
    pub after: HeapSummary,
    /// What it found dead, the JVM's own objects included.
    pub freed: u64,
    /// The program's objects that it found dead.
    pub freed_objects: u64,
    /// The program's objects that went from the young generation to the old, by reason.
    pub promotions: Vec<Promotion>,
    pub resizes: Vec<Resize>,
    pub references: References,
    pub classes_unloaded: u32,
    pub direct_freed: u64,
    pub unpooled: Unpooled,
    pub close_calls: Vec<CloseCall>,
    pub at_nanos: u64,
    pub pause_nanos: u64,
}

impl Collection {
    pub fn is_minor(&self) -> bool {
        matches!(self.kind, Kind::Minor(_))
    }

    /// A sweep counts as one. The end of G1's marking is neither minor nor full.
    pub fn is_full(&self) -> bool {
        matches!(self.kind, Kind::Full(_) | Kind::Sweep(_))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// An object of `requested` bytes found no room, with `eden_free` left in Eden.
    AllocationFailure {
        requested: u64,
        eden_free: u64,
    },
    SystemGc,
    /// `gc minor;` or `gc full;`
    Directive,
    /// The library called `System.gc()` because a direct buffer would pass the limit.
    DirectMemory {
        requested: u64,
        used: u64,
        limit: u64,
    },
    /// PermGen or Metaspace reached the mark at which it asks for a collection.
    Metadata {
        requested: u64,
        threshold: u64,
    },
    /// The old generation is fuller than the mark-sweep collector lets it get.
    Occupancy {
        percent: u64,
        threshold: u64,
    },
    Regions(RegionCause),
    /// G1's marking, which ran beside the program, is done.
    MarkingDone,
}

#[derive(Debug, Clone)]
pub enum Kind {
    /// Copies what lives in the young generation.
    Minor(Minor),
    /// Marks the whole heap and slides what lives together.
    Full(Full),
    /// Marks, then frees dead old objects where they lie.
    Sweep(Sweep),
    /// Frees the regions in which marking found nothing alive.
    Marking(Marking),
}

#[derive(Debug, Clone)]
pub struct Minor {
    /// Bytes in the survivor space by age, youngest first. Ages with none are left out.
    pub ages: Vec<AgeRow>,
    /// The age at which this collection promoted.
    pub threshold: u8,
    pub next_threshold: Threshold,
    /// All that went to the old generation, the JVM's own objects included.
    pub promoted: u64,
    /// The first object that neither the survivor space nor the old generation could take.
    pub failure: Option<PromotionFailure>,
    /// Whether the next collection belongs to the same pause.
    pub full_follows: bool,
    /// Present under G1.
    pub evacuation: Option<Evacuation>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AgeRow {
    pub age: u8,
    pub size: u64,
}

/// The tenuring threshold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Threshold {
    pub age: u8,
    /// `MaxTenuringThreshold`
    pub max: u8,
    /// `TargetSurvivorRatio`
    pub target_percent: u64,
    /// That share of one survivor space.
    pub desired: u64,
    /// The survivors of `age` and younger.
    pub occupied: u64,
    pub rule: ThresholdRule,
}

/// What set the tenuring threshold. All but the first are Parallel's, which keeps no table of ages
/// and moves it a step at a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ThresholdRule {
    /// It is below its maximum when survivors crowd their space.
    Crowding,
    /// It hasn't moved yet.
    Initial,
    /// The to-space overflowed.
    Overflow,
    /// The survivors call for a larger space than they may have.
    SurvivorsAtLimit {
        needed: u64,
        largest: u64,
    },
    MinorCostsMore,
    FullCostsMore,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PromotionFailure {
    pub size: u64,
    pub old_free: u64,
}

#[derive(Debug, Clone)]
pub struct Full {
    pub reason: FullReason,
    /// Dead objects of the program left in place, to save moving what lies above them.
    pub dead_wood: u64,
    /// The most dead wood that it was allowed to leave.
    pub dead_wood_budget: u64,
    /// Live objects that the old generation had no room for.
    pub left_young: u64,
    /// Marking, computing addresses, adjusting pointers and moving.
    pub phase_nanos: [u64; 4],
}

#[derive(Debug, Clone)]
pub struct Sweep {
    pub reason: FullReason,
    pub holes: u64,
    /// The largest object that the old generation can now take without growing.
    pub largest_free: u64,
}

/// Why a minor collection wasn't enough.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FullReason {
    /// The cause itself calls for it.
    Requested,
    /// The object is above `PretenureSizeThreshold`, and the old generation has no room for it.
    Pretenured {
        threshold: u64,
        old_free: u64,
    },
    /// The last full collection could not empty Eden.
    HeapTight,
    /// A minor collection was skipped, as it might promote more than the old generation can take.
    PromotionUnsafe {
        expected: u64,
        room: u64,
    },
    PromotionFailed,
    /// The object is larger than the emptied Eden, and than the room in the old generation.
    LargerThanEden {
        eden: u64,
        old_free: u64,
    },
    /// The minor collection left the old generation all but full.
    OldNearlyFull {
        old_free: u64,
    },
    /// The old generation had to grow for the minor collection.
    OldExpanded {
        by: u64,
    },
    /// The old generation has room in total, but no hole is large enough.
    Fragmented {
        old_free: u64,
        largest_free: u64,
    },
    /// The minor collection succeeded, but the next might promote more than there is room for.
    NextPromotionUnsafe {
        expected: u64,
        room: u64,
    },
    /// The object is at least half of Eden, and the old generation has no room for it.
    HalfOfEden {
        eden: u64,
        old_free: u64,
    },
    /// The last try before `GC overhead limit exceeded`, which is as thorough as the last resort.
    NearOverheadLimit,
    /// G1's young pause left no region, or no run of them, for the object.
    NoRegions,
    /// The pause that started G1's marking left no region at all. This clears soft references.
    NoRegionsAtAll,
    /// The last try before an `OutOfMemoryError`: it clears soft references and compacts fully.
    LastResort,
}

impl FullReason {
    pub fn clears_soft_references(self) -> bool {
        matches!(
            self,
            FullReason::LastResort | FullReason::NearOverheadLimit | FullReason::NoRegionsAtAll
        )
    }
}

/// A new object that didn't go where the textbook puts it.
#[derive(Debug, Clone)]
pub struct Placed {
    /// Such as `A#1`.
    pub object: String,
    pub size: u64,
    pub space: SpaceName,
    pub reason: PlacementReason,
    /// Whether later objects with such a reason go untold.
    pub is_last_told: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlacementReason {
    /// It came out of a thread's buffer, where `PretenureSizeThreshold` isn't tested.
    InBuffer { threshold: u64 },
    /// It didn't fit in Eden, and is too large to be worth a collection.
    HalfOfEden { eden: u64, eden_free: u64 },
    /// It is larger than half a region, and takes so many whole ones.
    Humongous { region: u64, regions: u64 },
    /// Collecting has not made room for it in Eden.
    EdenStaysFull { eden_free: u64 },
}

#[derive(Debug, Clone)]
pub struct Promotion {
    pub reason: PromotionReason,
    pub count: u64,
    pub size: u64,
    /// The first few of them.
    pub objects: Vec<Promoted>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PromotionReason {
    Age {
        threshold: Threshold,
    },
    /// `free` is what the survivor space had left when the first of them was tried.
    SurvivorFull {
        free: u64,
        capacity: u64,
    },
    /// G1's survivors had filled the regions that they may take.
    SurvivorRegionsFull {
        regions: u64,
    },
    /// No region was left to copy it to, so its own turned old.
    EvacuationFailed,
    /// Parallel copies small objects through buffers, and the survivor space had no room for another.
    NoSurvivorBuffer {
        free: u64,
        buffer: u64,
    },
    /// A full collection moves every young survivor that fits, whatever its age.
    FullCollection,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Promoted {
    /// Such as `A#1`.
    pub name: String,
    pub size: u64,
    pub age: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Resize {
    pub from: u64,
    pub to: u64,
    pub reason: ResizeReason,
}

/// Those before `YoungFollowsOld` concern the old generation, or under G1 the whole heap.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ResizeReason {
    /// To take promoted objects.
    Promotion,
    /// To take the object that caused the collection.
    Allocation,
    /// Less than `MinHeapFreeRatio` was free.
    TooLittleFree { percent: u64 },
    /// More than `MaxHeapFreeRatio` was free.
    TooMuchFree { percent: u64 },
    /// Room taken for promotion in this pause proved needless.
    GaveBack,
    /// It keeps `room` free, by the time that collections take, and what may be promoted next.
    OldByTime { time: TimeShare, room: u64, expected: u64 },
    /// To have regions to copy into.
    Evacuation,
    /// Pauses took more of the time than `GCTimeRatio` allows.
    SlowPauses,
    /// The same, while pauses take `pause` nanoseconds and should take `goal`.
    OldByPause { pause: u64, goal: u64, room: u64, expected: u64 },
    /// Adaptive sizing would pass `MinHeapFreeRatio` or `MaxHeapFreeRatio`.
    FreeShareLimit { percent: u64 },
    /// The young generation keeps its `NewRatio` to the old.
    YoungFollowsOld { ratio: u64 },
    /// Eden grows while collections take more of the time than the goal, and else shrinks.
    EdenByTime { time: TimeShare },
    /// Eden shrinks while minor pauses take longer than the goal.
    EdenByPause { pause: u64, goal: u64 },
    /// Eden gets what the survivor spaces leave it.
    EdenBesideSurvivors,
    /// The to-space gets as close as it can to the size that recent survivors call for.
    Survivors { wanted: u64 },
}

/// How much of the modelled time collections take, and should at most, in hundredths of a percent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TimeShare {
    pub taken: u64,
    pub goal: u64,
}

/// The entries that a collection removed from the string pool.
#[derive(Debug, Clone, Default)]
pub struct Unpooled {
    pub count: u64,
    /// The start of the oldest few.
    pub texts: Vec<String>,
}

/// A decision that hung on so few bytes that the estimate of the JVM's own objects made it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CloseCall {
    /// Eden was too full for the new object by this much.
    EdenFull { by: u64 },
    /// The objects before the new one left only this much of Eden.
    EdenSufficed { by: u64 },
    /// An object was promoted because the survivor space was too full for it by this much.
    SurvivorFull { by: u64 },
    /// The survivors passed `percent` of their space, which lowered the tenuring threshold.
    Crowded { by: u64, percent: u64 },
    /// They stayed below it.
    NotCrowded { by: u64, percent: u64 },
}

/// How many references were cleared, and how many objects now wait for `finalize()`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct References {
    pub soft: u64,
    pub weak: u64,
    pub finalizable: u64,
    pub phantom: u64,
}

/// The memory when the run ended.
#[derive(Debug, Clone)]
pub struct AtExit {
    pub heap: HeapSummary,
    pub at_nanos: u64,
}

/// How full each area is, and where it lies.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct HeapSummary {
    /// In the order in which a map shows them.
    pub spaces: Vec<SpaceSummary>,
    /// Present under G1.
    pub regions: Option<RegionCounts>,
    /// Where the heap starts, and how large it may get.
    pub address: u64,
    pub max: u64,
    pub old_max: u64,
    pub metadata: MetadataSummary,
}

impl HeapSummary {
    pub fn spaces(&self) -> impl Iterator<Item = SpaceSummary> {
        self.spaces.iter().copied()
    }

    /// A space that this heap doesn't have is empty, and has no room.
    pub fn space(&self, name: SpaceName) -> Extent {
        let found = self.spaces().find(|space| space.name == name);
        found.map_or_else(Extent::default, |SpaceSummary { address, used, capacity, .. }| Extent {
            address,
            used,
            capacity,
        })
    }

    pub fn used_by(&self, role: Role) -> u64 {
        self.spaces().filter(|space| space.name.role() == role).map(|space| space.used).sum()
    }

    pub fn capacity_of(&self, role: Role) -> u64 {
        self.usable().filter(|space| space.name.role() == role).map(|space| space.capacity).sum()
    }

    /// As logs count it: Eden and one survivor space.
    pub fn young_used(&self) -> u64 {
        self.usable().filter(|space| space.name.role().is_young()).map(|space| space.used).sum()
    }

    pub fn young_capacity(&self) -> u64 {
        self.capacity_of(Role::Eden) + self.capacity_of(Role::Survivor)
    }

    pub fn used(&self) -> u64 {
        self.usable().map(|space| space.used).sum()
    }

    pub fn capacity(&self) -> u64 {
        self.usable().map(|space| space.capacity).sum()
    }

    /// The to-space is kept empty for the next collection, so it doesn't count.
    fn usable(&self) -> impl Iterator<Item = SpaceSummary> {
        self.spaces().filter(|space| space.name != SpaceName::To)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Extent {
    pub address: u64,
    pub used: u64,
    pub capacity: u64,
}

/// What a space is for, whatever its collector calls it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Eden,
    Survivor,
    Old,
    Humongous,
    Permanent,
}

impl Role {
    pub fn is_young(self) -> bool {
        matches!(self, Role::Eden | Role::Survivor)
    }
}

impl SpaceName {
    pub fn role(self) -> Role {
        match self {
            SpaceName::Eden => Role::Eden,
            SpaceName::From | SpaceName::To | SpaceName::Survivor => Role::Survivor,
            SpaceName::Old => Role::Old,
            SpaceName::Humongous => Role::Humongous,
            SpaceName::Permgen => Role::Permanent,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SpaceSummary {
    pub name: SpaceName,
    pub address: u64,
    pub used: u64,
    pub capacity: u64,
}

/// Estimates for PermGen or Metaspace. The class space is a part of the whole.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct MetadataSummary {
    pub used: u64,
    pub committed: u64,
    pub reserved: u64,
    pub class_used: u64,
    pub class_committed: u64,
    pub class_reserved: u64,
    pub is_permgen: bool,
}

/// One step in the life of a watched object.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LifeEvent {
    /// How many collections had begun by then.
    pub collection: u64,
    pub step: LifeStep,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LifeStep {
    /// Where it lay when watching began: its birthplace, if it was watched from the start.
    Seen {
        space: SpaceName,
    },
    /// Why it was born there.
    Placed {
        reason: PlacementReason,
    },
    Copied {
        age: u8,
    },
    Promoted {
        reason: PromotionReason,
    },
    /// A full collection had no room for it in the old generation.
    LeftYoung {
        space: SpaceName,
    },
    /// It was copied out of an old region that G1 emptied.
    Evacuated,
    /// It was found unreachable, and kept for its `finalize()`.
    Finalizable,
    Collected,
}
