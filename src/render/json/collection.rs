//! Collections, and the lives of objects.

use super::map::SpaceName;
use super::regions::{Evacuation, Marking, RegionCause, RegionCounts};
use crate::report::collection;

records! {
    Collection from collection::Collection {
        cause: Cause,
        #[serde(flatten)]
        kind: Kind,
        before: HeapSummary,
        after: HeapSummary,
        freed: u64,
        freed_objects: u64,
        promotions: Vec<Promotion>,
        resizes: Vec<Resize>,
        references: References,
        classes_unloaded: u32,
        direct_freed: u64,
        unpooled: Unpooled,
        close_calls: Vec<CloseCall>,
        at_nanos: u64,
        pause_nanos: u64,
    }
    Minor from collection::Minor {
        ages: Vec<AgeRow>,
        threshold: u8,
        next_threshold: Threshold,
        promoted: u64,
        failure: Option<PromotionFailure>,
        full_follows: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        evacuation: Option<Evacuation>,
    }
    AgeRow from collection::AgeRow { age: u8, size: u64 }
    Threshold from collection::Threshold {
        age: u8,
        max: u8,
        target_percent: u64,
        desired: u64,
        occupied: u64,
        rule: ThresholdRule,
    }
    TimeShare from collection::TimeShare { taken: u64, goal: u64 }
    Placed from collection::Placed {
        object: String,
        size: u64,
        space: SpaceName,
        reason: PlacementReason,
        is_last_told: bool,
    }
    PromotionFailure from collection::PromotionFailure { size: u64, old_free: u64 }
    Full from collection::Full {
        reason: FullReason,
        dead_wood: u64,
        dead_wood_budget: u64,
        left_young: u64,
        phase_nanos: [u64; 4],
    }
    Sweep from collection::Sweep { reason: FullReason, holes: u64, largest_free: u64 }
    Promotion from collection::Promotion {
        reason: PromotionReason,
        count: u64,
        size: u64,
        objects: Vec<Promoted>,
    }
    Promoted from collection::Promoted { name: String, size: u64, age: u8 }
    Resize from collection::Resize { from: u64, to: u64, reason: ResizeReason }
    References from collection::References { soft: u64, weak: u64, finalizable: u64, phantom: u64 }
    Unpooled from collection::Unpooled { count: u64, texts: Vec<String> }
    AtExit from collection::AtExit { heap: HeapSummary, at_nanos: u64 }
    HeapSummary from collection::HeapSummary {
        eden: Extent = |it| it.space(crate::report::map::SpaceName::Eden).publish(),
        // G1 has one set of survivor regions.
        from: Extent = |it| {
            use crate::report::map::SpaceName::{From, Survivor};
            it.space(if it.regions.is_some() { Survivor } else { From }).publish()
        },
        to: Extent = |it| it.space(crate::report::map::SpaceName::To).publish(),
        old: Extent = |it| it.space(crate::report::map::SpaceName::Old).publish(),
        #[serde(skip_serializing_if = "Option::is_none")]
        humongous: Option<Extent> = |it| {
            it.regions.map(|_| it.space(crate::report::map::SpaceName::Humongous).publish())
        },
        #[serde(skip_serializing_if = "Option::is_none")]
        regions: Option<RegionCounts>,
        old_max: u64,
        metadata: MetadataSummary,
    }
    Extent from collection::Extent { address: u64, used: u64, capacity: u64 }
    MetadataSummary from collection::MetadataSummary {
        used: u64,
        committed: u64,
        reserved: u64,
        class_used: u64,
        class_committed: u64,
        class_reserved: u64,
    }
    LifeEvent from collection::LifeEvent {
        collection: u64,
        #[serde(flatten)]
        step: LifeStep,
    }
}

choices! {
    #[serde(tag = "name")]
    Cause from collection::Cause {
        AllocationFailure { requested: u64, eden_free: u64 },
        SystemGc,
        Directive,
        DirectMemory { requested: u64, used: u64, limit: u64 },
        Metadata { requested: u64, threshold: u64 },
        Occupancy { percent: u64, threshold: u64 },
        Regions(RegionCause),
        MarkingDone,
    }
    #[serde(tag = "kind")]
    Kind from collection::Kind { Minor(Minor), Full(Full), Sweep(Sweep), Marking(Marking) }
    #[serde(tag = "name")]
    FullReason from collection::FullReason {
        Requested,
        Pretenured { threshold: u64, old_free: u64 },
        HeapTight,
        PromotionUnsafe { expected: u64, room: u64 },
        PromotionFailed,
        LargerThanEden { eden: u64, old_free: u64 },
        OldNearlyFull { old_free: u64 },
        OldExpanded { by: u64 },
        Fragmented { old_free: u64, largest_free: u64 },
        NextPromotionUnsafe { expected: u64, room: u64 },
        HalfOfEden { eden: u64, old_free: u64 },
        NearOverheadLimit,
        NoRegions,
        NoRegionsAtAll,
        LastResort,
    }
    #[serde(tag = "name")]
    ThresholdRule from collection::ThresholdRule {
        Crowding,
        Initial,
        Overflow,
        SurvivorsAtLimit { needed: u64, largest: u64 },
        MinorCostsMore,
        FullCostsMore,
    }
    #[serde(tag = "name")]
    PlacementReason from collection::PlacementReason {
        InBuffer { threshold: u64 },
        HalfOfEden { eden: u64, eden_free: u64 },
        Humongous { region: u64, regions: u64 },
        EdenStaysFull { eden_free: u64 },
    }
    #[serde(tag = "name")]
    PromotionReason from collection::PromotionReason {
        Age { threshold: Threshold },
        SurvivorFull { free: u64, capacity: u64 },
        SurvivorRegionsFull { regions: u64 },
        EvacuationFailed,
        NoSurvivorBuffer { free: u64, buffer: u64 },
        FullCollection,
    }
    #[serde(tag = "name")]
    ResizeReason from collection::ResizeReason {
        Promotion,
        Allocation,
        TooLittleFree { percent: u64 },
        TooMuchFree { percent: u64 },
        GaveBack,
        OldByTime { time: TimeShare, room: u64, expected: u64 },
        Evacuation,
        SlowPauses,
        OldByPause { pause: u64, goal: u64, room: u64, expected: u64 },
        FreeShareLimit { percent: u64 },
        YoungFollowsOld { ratio: u64 },
        EdenByTime { time: TimeShare },
        EdenByPause { pause: u64, goal: u64 },
        EdenBesideSurvivors,
        Survivors { wanted: u64 },
    }
    #[serde(tag = "name")]
    CloseCall from collection::CloseCall {
        EdenFull { by: u64 },
        EdenSufficed { by: u64 },
        SurvivorFull { by: u64 },
        Crowded { by: u64, percent: u64 },
        NotCrowded { by: u64, percent: u64 },
    }
    #[serde(tag = "step")]
    LifeStep from collection::LifeStep {
        Seen { space: SpaceName },
        Placed { reason: PlacementReason },
        Copied { age: u8 },
        Promoted { reason: PromotionReason },
        LeftYoung { space: SpaceName },
        Evacuated,
        Finalizable,
        Collected,
    }
}
