//! G1's heap as a grid of equal regions. Sizes are in bytes.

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
