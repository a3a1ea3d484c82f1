//! G1's regions, and the numbers behind its decisions.

use crate::report::regions;

records! {
    RegionGrid from regions::RegionGrid { region_size: u64, regions: Vec<Region> }
    Region from regions::Region { kind: RegionKind, used: u64, candidate: bool }
    RegionCounts from regions::RegionCounts {
        region_size: u64,
        eden: u64,
        survivor: u64,
        old: u64,
        archive: u64,
        humongous: u64,
        free: u64,
        eden_limit: u64,
        survivor_limit: u64,
    }
    Occupancy from regions::Occupancy { occupied: u64, threshold: u64, percent: Option<u64> }
    Evacuation from regions::Evacuation {
        kind: PauseKind,
        old_regions: u64,
        candidates_left: u64,
        humongous_freed: u64,
        failed_regions: u64,
        requests_cycle: Option<Occupancy>,
        eden_bound: EdenBound,
    }
    Marking from regions::Marking {
        old_freed: u64,
        humongous_freed: u64,
        candidates: u64,
        garbage: u64,
        live_percent: u64,
    }
}

choices! {
    RegionKind from regions::RegionKind {
        Uncommitted,
        Free,
        Eden,
        Survivor,
        Old,
        HumongousStart,
        HumongousRest,
        Archive,
    }
    #[serde(tag = "shortage")]
    RegionCause from regions::RegionCause {
        EdenFull { requested: u64, regions: u64 },
        NoneFree { requested: u64 },
        HumongousCrowds { requested: u64, occupancy: Occupancy },
        HumongousFindsNoRun { requested: u64, regions: u64, unused: u64 },
        Preventive { needed: u64, left: u64 },
    }
    PauseKind from regions::PauseKind { Normal, ConcurrentStart, UndoneStart, PrepareMixed, Mixed }
    #[serde(tag = "name")]
    EdenBound from regions::EdenBound { Fixed, Largest, Room, PauseGoal { millis: u64 }, Mixed }
}
