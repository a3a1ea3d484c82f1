//! The heap's spaces: what lies in each, and how much room is left.

pub mod geometry;
pub mod remembered;
mod sizing;
mod space;

use std::ops::{Index, IndexMut};

use geometry::Geometry;
use remembered::RememberedSet;
pub use space::Space;

use super::object::Home;
use crate::report::collection::{Extent, HeapSummary, MetadataSummary};
use crate::report::map::SpaceName;
use crate::settings::Flags;

pub struct Heap {
    pub geometry: Geometry,
    /// One for each [`Home`]. Those beyond the old generation have no capacity of their own.
    spaces: [Space; 8],
    /// The occupied survivor space, and the empty one.
    pub from: Home,
    pub to: Home,
    pub remembered: RememberedSet,
    sizing: sizing::Policy,
    base_address: u64,
}

impl Heap {
    pub fn new(geometry: Geometry, flags: &Flags, base_address: u64) -> Heap {
        let mut heap = Heap {
            geometry,
            spaces: Default::default(),
            from: Home::LowerSurvivor,
            to: Home::UpperSurvivor,
            remembered: RememberedSet::default(),
            sizing: sizing::Policy::new(flags),
            base_address,
        };
        heap[Home::Old].capacity = geometry.old;
        heap.lay_out_young(geometry.young);
        heap
    }

    pub fn swap_survivors(&mut self) {
        std::mem::swap(&mut self.from, &mut self.to);
    }

    pub fn young_used(&self) -> u64 {
        self[Home::Eden].used + self[self.from].used
    }

    /// The room in the old generation if it grew as far as it may.
    pub fn old_headroom(&self) -> u64 {
        self.geometry.old_max - self[Home::Old].used
    }

    /// How many objects there are, dead ones and lumps included.
    pub fn population(&self) -> usize {
        self.spaces.iter().map(|space| space.objects.len()).sum()
    }

    pub fn home_of(&self, name: SpaceName) -> Home {
        match name {
            SpaceName::Eden => Home::Eden,
            SpaceName::From => self.from,
            SpaceName::To => self.to,
            SpaceName::Old => Home::Old,
            SpaceName::Permgen => Home::Permgen,
        }
    }

    /// An object outside every space counts as the nearest kind: new, or there for good.
    pub fn name_of(&self, home: Home) -> SpaceName {
        match home {
            Home::Eden | Home::Scratch => SpaceName::Eden,
            Home::LowerSurvivor | Home::UpperSurvivor if home == self.from => SpaceName::From,
            Home::LowerSurvivor | Home::UpperSurvivor => SpaceName::To,
            Home::Old | Home::Startup | Home::Freed => SpaceName::Old,
            Home::Permgen => SpaceName::Permgen,
        }
    }

    pub fn address_of(&self, home: Home) -> u64 {
        let eden = self[Home::Eden].capacity;
        self.base_address
            + match home {
                Home::Eden => 0,
                Home::LowerSurvivor => eden,
                Home::UpperSurvivor => eden + self[Home::LowerSurvivor].capacity,
                Home::Old => self.geometry.young_max,
                _ => self.geometry.max_heap(),
            }
    }

    pub fn summary(&self, metadata: MetadataSummary) -> HeapSummary {
        let extent = |home| Extent {
            address: self.address_of(home),
            used: self[home].used,
            capacity: self[home].capacity,
        };
        HeapSummary {
            eden: extent(Home::Eden),
            from: extent(self.from),
            to: extent(self.to),
            old: extent(Home::Old),
            old_max: self.geometry.old_max,
            metadata,
        }
    }
}

impl Index<Home> for Heap {
    type Output = Space;

    #[inline(always)]
    fn index(&self, home: Home) -> &Space {
        &self.spaces[home as usize]
    }
}

impl IndexMut<Home> for Heap {
    #[inline(always)]
    fn index_mut(&mut self, home: Home) -> &mut Space {
        &mut self.spaces[home as usize]
    }
}
