//! The heap's spaces: what lies in each, and how much room is left.
//!
//! This is data only. A plan lays the spaces out and resizes them, and whoever looks reads them here.

pub mod geometry;
mod regions;
pub mod remembered;
mod residents;
mod space;

use std::ops::{Index, IndexMut};

pub use regions::Regions;
use remembered::RememberedSet;
pub use residents::Residents;
pub use space::{Bump, Space};

use super::object::Home;
use super::{Layout, Ref};
use crate::report::collection::{HeapSummary, MetadataSummary, SpaceSummary};
use crate::report::map::SpaceName;

/// The sizes that a heap starts with and may grow to, in bytes.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub initial: u64,
    pub max: u64,
    pub old_max: u64,
    /// `Runtime.maxMemory()`, which leaves out what the collector keeps empty.
    pub max_memory: u64,
}

pub struct Heap {
    pub limits: Limits,
    /// One for each [`Home`]. Those that lie outside the heap have no limit of their own.
    spaces: [Space; Home::ALL.len()],
    /// The occupied survivor space, and the empty one.
    pub from: Home,
    pub to: Home,
    pub regions: Regions,
    pub remembered: RememberedSet,
    base_address: u64,
}

impl Heap {
    /// A heap whose spaces are yet to be laid out.
    pub fn new(limits: Limits) -> Heap {
        let mut heap = Heap {
            limits,
            spaces: Default::default(),
            from: Home::LowerSurvivor,
            to: Home::UpperSurvivor,
            regions: Regions::default(),
            remembered: RememberedSet::default(),
            base_address: 0,
        };
        for home in [Home::Permgen, Home::Startup, Home::Scratch] {
            heap[home].lay_out(limits.max, u64::MAX);
        }
        heap
    }

    /// Gives the heap its address. It ends as low as lets its references be narrow and unshifted.
    pub fn reserve(&mut self, permgen: u64, layout: &Layout) {
        let reserved = self.limits.max + permgen;
        self.base_address = match layout.reference {
            4 if reserved <= 2 << 30 => (4 << 30) - reserved,
            4 if reserved <= 30 << 30 => (32 << 30) - reserved,
            _ => 0x7f00_0000_0000_u64.saturating_sub(reserved),
        };
    }

    /// Says that a compaction has left the objects of each space side by side. Regions have gaps.
    pub fn settle(&mut self) {
        if !self.has_regions() {
            for home in [Home::Eden, self.from, self.to, Home::Old] {
                self[home].settled = self[home].objects.len();
            }
        }
    }

    pub fn swap_survivors(&mut self) {
        std::mem::swap(&mut self.from, &mut self.to);
    }

    pub fn young_used(&self) -> u64 {
        self[Home::Eden].used() + self[self.from].used()
    }

    /// The room in the old generation if it grew as far as it may.
    pub fn old_headroom(&self) -> u64 {
        self.limits.old_max - self[Home::Old].used()
    }

    /// How many objects there are, dead ones and lumps included.
    pub fn population(&self) -> usize {
        let in_regions = self.regions.all_residents().map(|(_, it)| it.objects.len());
        self.spaces.iter().map(|space| space.objects.len()).chain(in_regions).sum()
    }

    /// Puts an object on the list of its home or, if it is old, on that of its region.
    #[inline(always)]
    pub fn admit(&mut self, object: Ref, size: u64, (home, offset): (Home, u64)) {
        if matches!(home, Home::Old | Home::Candidate) && self.has_regions() {
            self.regions.residents_mut(self.regions.index_of(offset)).add(object, size);
        } else {
            self[home].objects.push(object);
        }
    }

    pub fn objects(&self, home: Home) -> impl Iterator<Item = Ref> {
        let by_region = self.regions.all_residents().filter(move |&(index, _)| {
            home == if self.regions[index].candidate { Home::Candidate } else { Home::Old }
        });
        by_region.map(|(_, it)| &it.objects).chain([&self[home].objects]).flatten().copied()
    }

    pub fn all_objects(&self) -> impl Iterator<Item = Ref> {
        Home::ALL.into_iter().flat_map(|home| self.objects(home))
    }

    pub fn home_of(&self, name: SpaceName) -> Home {
        match name {
            SpaceName::Eden => Home::Eden,
            SpaceName::From | SpaceName::Survivor => self.from,
            SpaceName::To => self.to,
            SpaceName::Old => Home::Old,
            SpaceName::Humongous => Home::Humongous,
            SpaceName::Permgen => Home::Permgen,
        }
    }

    /// An object outside every space counts as the nearest kind: new, or there for good.
    pub fn name_of(&self, home: Home) -> SpaceName {
        match home {
            Home::Eden | Home::Scratch => SpaceName::Eden,
            Home::LowerSurvivor | Home::UpperSurvivor if self.has_regions() => SpaceName::Survivor,
            Home::LowerSurvivor | Home::UpperSurvivor if home == self.from => SpaceName::From,
            Home::LowerSurvivor | Home::UpperSurvivor => SpaceName::To,
            Home::Old | Home::Candidate | Home::Startup | Home::Freed => SpaceName::Old,
            Home::Humongous | Home::Reclaimable => SpaceName::Humongous,
            Home::Permgen => SpaceName::Permgen,
        }
    }

    pub fn address_of(&self, home: Home) -> u64 {
        self.base_address + self[home].start
    }

    pub fn summary(&self, metadata: MetadataSummary) -> HeapSummary {
        let space = |name| {
            let home = self.home_of(name);
            let (used, capacity) = (self[home].used(), self[home].capacity());
            SpaceSummary { name, address: self.address_of(home), used, capacity }
        };
        let spaces = match self.has_regions() {
            true => self.region_spaces(),
            false => {
                [SpaceName::Eden, SpaceName::From, SpaceName::To, SpaceName::Old].map(space).into()
            }
        };
        let regions = self.has_regions().then(|| self.region_counts());
        let Limits { max, old_max, .. } = self.limits;
        HeapSummary { spaces, regions, address: self.base_address, max, old_max, metadata }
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
