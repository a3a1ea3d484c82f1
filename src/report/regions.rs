//! G1: its heap as a grid of equal regions, and the numbers behind its decisions. Sizes are in bytes.

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RegionGrid {
    pub region_size: u64,
    /// The largest heap that the flags allow, in address order.
    pub regions: Vec<Region>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Region {
    pub kind: RegionKind,
    pub used: u64,
    /// Whether marking has chosen it for a mixed pause.
    pub candidate: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum RegionKind {
    /// The heap hasn't grown into it.
    #[default]
    Uncommitted,
    Free,
    Eden,
    Survivor,
    Old,
    HumongousStart,
    /// A further region of the humongous object that starts below it.
    HumongousRest,
    /// Objects of the class-data archive, which are never collected.
    Archive,
}

impl RegionKind {
    pub fn letter(self) -> char {
        match self {
            RegionKind::Uncommitted => '_',
            RegionKind::Free => '.',
            RegionKind::Eden => 'E',
            RegionKind::Survivor => 'S',
            RegionKind::Old => 'O',
            RegionKind::HumongousStart => 'H',
            RegionKind::HumongousRest => 'h',
            RegionKind::Archive => 'A',
        }
    }
}

/// How many regions there are of each kind.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct RegionCounts {
    pub region_size: u64,
    pub eden: u64,
    pub survivor: u64,
    pub old: u64,
    pub archive: u64,
    pub humongous: u64,
    pub free: u64,
    /// How many Eden may have before the next pause.
    pub eden_limit: u64,
    /// How many survivor regions the latest young pause was allowed.
    pub survivor_limit: u64,
}

/// Why G1 found no room for a new object.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RegionCause {
    /// Eden has as many regions as it may.
    EdenFull { requested: u64, regions: u64 },
    /// Eden may have more regions, but none is free.
    NoneFree { requested: u64 },
    /// With this humongous object the old generation would pass the threshold for marking.
    HumongousCrowds { requested: u64, occupancy: Occupancy },
    /// Fewer than `regions` of the unused regions lie side by side.
    HumongousFindsNoRun { requested: u64, regions: u64, unused: u64 },
    /// What survives a later pause is expected to need more regions than would be left.
    Preventive { needed: u64, left: u64 },
}

impl RegionCause {
    pub fn is_humongous(self) -> bool {
        matches!(self, Self::HumongousCrowds { .. } | Self::HumongousFindsNoRun { .. })
    }
}

/// The old and humongous regions, against the size above which marking starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Occupancy {
    pub occupied: u64,
    pub threshold: u64,
    /// `InitiatingHeapOccupancyPercent`, unless the threshold was learnt from earlier cycles.
    pub percent: Option<u64>,
}

/// What G1's young pause has beyond any minor collection.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Evacuation {
    pub kind: PauseKind,
    /// The old regions that it set out to empty.
    pub old_regions: u64,
    /// The old regions that wait for later pauses.
    pub candidates_left: u64,
    /// The regions of humongous arrays that it found dead.
    pub humongous_freed: u64,
    /// The regions that turned old where they lie, because some object found no room.
    pub failed_regions: u64,
    /// Why the next young pause will start a marking cycle, if it will.
    pub requests_cycle: Option<Occupancy>,
    pub eden_bound: EdenBound,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PauseKind {
    Normal,
    /// It also starts a marking cycle.
    ConcurrentStart,
    /// The same, but it freed so much that the cycle is called off.
    UndoneStart,
    /// The last young pause before the mixed ones.
    PrepareMixed,
    /// It also empties some old regions.
    Mixed,
}

impl PauseKind {
    /// As the JVM's log has it.
    pub fn name(self) -> &'static str {
        match self {
            PauseKind::Normal => "Normal",
            PauseKind::ConcurrentStart | PauseKind::UndoneStart => "Concurrent Start",
            PauseKind::PrepareMixed => "Prepare Mixed",
            PauseKind::Mixed => "Mixed",
        }
    }
}

/// What decided the size of the next Eden.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EdenBound {
    /// A flag fixes the young generation's size.
    Fixed,
    /// It is the largest that the young generation may be.
    Largest,
    /// The survivors need free regions to be copied into.
    Room,
    /// A larger one is predicted to take longer than `MaxGCPauseMillis`.
    PauseGoal { millis: u64 },
    /// It is kept small to leave time for old regions.
    Mixed,
}

/// The end of a marking cycle: its Remark and Cleanup pauses.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Marking {
    /// The regions in which nothing lived.
    pub old_freed: u64,
    pub humongous_freed: u64,
    /// The old regions that mixed pauses are to empty, and the dead bytes in them.
    pub candidates: u64,
    pub garbage: u64,
    /// Only a region that is less live than this can be one of them.
    pub live_percent: u64,
}
