//! The `show` key: which areas and details the maps include.

/// A part of a map. Naming any of them under `show` limits the map to those named.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Area {
    Stacks,
    Heap,
    MethodArea,
    StringPool,
    Direct,
    CodeCache,
}

/// Something that maps leave out unless `show` names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Operands,
    ConstantPools,
    Addresses,
    Layouts,
    Timings,
    Histogram,
    Holders,
}

/// The areas and details that were named. The default is every area and no detail.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Show {
    pub areas: Vec<Area>,
    pub details: Vec<Detail>,
}

impl Show {
    /// All that either names.
    pub fn and(self, other: Show) -> Show {
        Show {
            areas: [self.areas, other.areas].concat(),
            details: [self.details, other.details].concat(),
        }
    }

    /// Whether maps include this area.
    pub fn area(&self, area: Area) -> bool {
        self.areas.is_empty() || self.names(area)
    }

    /// Whether the author asked for this area by name, and so wants it even when it is empty.
    pub fn names(&self, area: Area) -> bool {
        self.areas.contains(&area)
    }

    pub fn detail(&self, detail: Detail) -> bool {
        self.details.contains(&detail)
    }
}
