//! G1's heap: equal regions, each of which is free or has one role for a while.
//!
//! Under G1 an object's offset counts from the start of the heap, so it also names its region.

use std::collections::BTreeSet;
use std::ops::Range;

use super::space::Bump;
use super::{Heap, Residents};
use crate::memory::object::Home;
use crate::memory::{Entry, Memory, Ref};
use crate::report::collection::SpaceSummary;
use crate::report::map::SpaceName;
use crate::report::regions::{Region, RegionCounts, RegionGrid, RegionKind};

/// A header has no room for a higher offset, so the part of a heap beyond this is never used.
const REACH: u64 = 32 << 30;
const KINDS: usize = RegionKind::Archive as usize + 1;

/// Empty under any other collector.
#[derive(Default)]
pub struct Regions {
    /// A power of two.
    pub size: u64,
    table: Vec<Region>,
    /// Up to the highest region that has had any.
    residents: Vec<Residents>,
    free: BTreeSet<usize>,
    /// By kind, how many regions there are and the bytes that they use.
    counts: [usize; KINDS],
    bytes: [u64; KINDS],
    committed_beyond_reach: u64,
    /// How many Eden and survivor regions there may be before the next pause.
    pub young_target: usize,
    pub survivor_limit: usize,
}

impl Regions {
    pub fn new(size: u64, initial_heap: u64, max_heap: u64) -> Regions {
        let count = (max_heap.min(REACH) / size) as usize;
        let mut regions = Regions {
            size,
            table: vec![Region::default(); count],
            committed_beyond_reach: initial_heap.saturating_sub(REACH),
            ..Regions::default()
        };
        regions.counts[RegionKind::Uncommitted as usize] = count;
        regions.commit((initial_heap / size) as usize);
        regions
    }

    pub fn len(&self) -> usize {
        self.table.len()
    }

    #[inline]
    pub fn index_of(&self, offset: u64) -> usize {
        (offset >> self.size.trailing_zeros()) as usize
    }

    #[inline]
    pub fn start_of(&self, index: usize) -> u64 {
        index as u64 * self.size
    }

    /// How many regions so many bytes fill.
    pub fn needed_for(&self, bytes: u64) -> usize {
        usize::try_from(bytes.div_ceil(self.size)).unwrap_or(usize::MAX)
    }

    pub fn count(&self, kind: RegionKind) -> usize {
        self.counts[kind as usize]
    }

    pub fn committed(&self) -> usize {
        self.len() - self.count(RegionKind::Uncommitted)
    }

    pub fn capacity(&self) -> u64 {
        self.start_of(self.committed()) + self.committed_beyond_reach
    }

    /// The regions that are free, or that the heap can still grow into.
    pub fn unused(&self) -> usize {
        self.count(RegionKind::Free) + self.count(RegionKind::Uncommitted)
    }

    pub fn young(&self) -> usize {
        self.count(RegionKind::Eden) + self.count(RegionKind::Survivor)
    }

    pub fn humongous(&self) -> usize {
        self.count(RegionKind::HumongousStart) + self.count(RegionKind::HumongousRest)
    }

    pub fn used_by(&self, kind: RegionKind) -> u64 {
        self.bytes[kind as usize]
    }

    pub fn of_kind(&self, kind: RegionKind) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.len()).filter(move |&index| self[index].kind == kind)
    }

    pub fn all_residents(&self) -> impl Iterator<Item = (usize, &Residents)> {
        self.residents.iter().enumerate().filter(|(_, it)| !it.objects.is_empty())
    }

    #[inline]
    pub fn residents_mut(&mut self, index: usize) -> &mut Residents {
        if index >= self.residents.len() {
            self.residents.resize_with(index + 1, Residents::default);
        }
        &mut self.residents[index]
    }

    /// The regions that have residents.
    pub fn inhabited(&self) -> Vec<usize> {
        self.all_residents().map(|(index, _)| index).collect()
    }

    pub fn lowest_free(&self) -> Option<usize> {
        self.free.first().copied()
    }

    pub fn highest_free(&self) -> Option<usize> {
        self.free.last().copied()
    }

    /// The lowest `length` regions side by side, from `first` on, that will all do.
    pub fn lowest_run(
        &self,
        first: usize,
        length: usize,
        will_do: impl Fn(RegionKind) -> bool,
    ) -> Option<Range<usize>> {
        let mut start = first;
        (first..self.len()).find_map(|index| {
            if !will_do(self[index].kind) {
                start = index + 1;
            }
            (index + 1 - start == length).then_some(start..index + 1)
        })
    }

    pub fn set(&mut self, index: usize, kind: RegionKind, used: u64) {
        let old =
            std::mem::replace(&mut self.table[index], Region { kind, used, candidate: false });
        self.counts[old.kind as usize] -= 1;
        self.bytes[old.kind as usize] -= old.used;
        self.counts[kind as usize] += 1;
        self.bytes[kind as usize] += used;
        if kind == RegionKind::Free {
            self.free.insert(index);
        } else if old.kind == RegionKind::Free {
            self.free.remove(&index);
        }
    }

    pub fn release(&mut self, index: usize) {
        self.set(index, RegionKind::Free, 0);
    }

    /// Takes room at the top of a region, and gives its offset in the heap.
    #[inline]
    pub fn claim(&mut self, index: usize, size: u64) -> Option<u64> {
        let (start, region) = (self.start_of(index), &mut self.table[index]);
        (size <= self.size - region.used).then(|| {
            region.used += size;
            self.bytes[region.kind as usize] += size;
            start + region.used - size
        })
    }

    /// Takes as much as is wanted of a region, or else its rest if that is enough.
    pub fn take(&mut self, index: usize, least: u64, wanted: u64) -> Option<Range<u64>> {
        let size = wanted.min(self.room_in(index)).max(least);
        self.claim(index, size).map(|start| start..start + size)
    }

    /// Whether a region begins here, so that no small object can reach across.
    pub fn has_boundary_at(&self, offset: u64) -> bool {
        !self.table.is_empty() && offset.is_multiple_of(self.size)
    }

    pub fn room_in(&self, index: usize) -> u64 {
        self.size - self[index].used
    }

    /// Fills the rest of a region with nothing, and gives that stretch.
    pub fn pad(&mut self, index: usize) -> Bump {
        let rest = self.start_of(index) + self[index].used..self.start_of(index + 1);
        self.claim(index, self.room_in(index));
        rest.into()
    }

    /// Takes back the unused end of what [`pad`](Self::pad) gave.
    pub fn unpad(&mut self, rest: Bump) {
        if rest.free() > 0 {
            let index = self.index_of(rest.top);
            self.set(index, self[index].kind, self.size - rest.free());
        }
    }

    /// Makes up to `count` more regions free, from the lowest up.
    pub fn commit(&mut self, count: usize) {
        let lowest: Vec<usize> = self.of_kind(RegionKind::Uncommitted).take(count).collect();
        lowest.into_iter().for_each(|index| self.release(index));
    }

    /// Gives up to `count` free regions back, from the highest down.
    pub fn uncommit(&mut self, count: usize) {
        let highest: Vec<usize> = self.free.iter().rev().take(count).copied().collect();
        highest.into_iter().for_each(|index| self.set(index, RegionKind::Uncommitted, 0));
    }
}

impl std::ops::Index<usize> for Regions {
    type Output = Region;

    #[inline]
    fn index(&self, index: usize) -> &Region {
        &self.table[index]
    }
}

/// What is left of the stretch that Eden hands out counts as used in the table, and not here.
impl Heap {
    pub fn has_regions(&self) -> bool {
        !self.regions.table.is_empty()
    }

    fn region_grid(&self) -> RegionGrid {
        let (mut regions, rest) = (self.regions.table.clone(), self[Home::Eden].room);
        if let Some(open) = regions.get_mut(self.regions.index_of(rest.top)) {
            open.used -= rest.free();
        }
        RegionGrid { region_size: self.regions.size, regions }
    }

    pub(super) fn region_counts(&self) -> RegionCounts {
        let regions = &self.regions;
        let count = |kind| regions.count(kind) as u64;
        RegionCounts {
            region_size: regions.size,
            eden: count(RegionKind::Eden),
            survivor: count(RegionKind::Survivor),
            old: count(RegionKind::Old),
            archive: count(RegionKind::Archive),
            humongous: regions.humongous() as u64,
            free: count(RegionKind::Free),
            eden_limit: (regions.young_target as u64).saturating_sub(count(RegionKind::Survivor)),
            survivor_limit: regions.survivor_limit as u64,
        }
    }

    /// Free regions count towards Eden as far as it may grow, and the rest towards old.
    pub(super) fn region_spaces(&self) -> Vec<SpaceSummary> {
        use RegionKind::*;
        let (regions, counts) = (&self.regions, self.region_counts());
        let eden = counts.eden_limit.clamp(counts.eden, counts.eden + counts.free);
        let [eden, survivor, humongous] =
            [eden, counts.survivor, counts.humongous].map(|count| count * regions.size);
        let old = regions.capacity() - eden - survivor - humongous;
        let used = |kinds: &[RegionKind]| kinds.iter().map(|&it| regions.used_by(it)).sum::<u64>();
        let address = self.base_address;
        let space = |name, used, capacity| SpaceSummary { name, address, used, capacity };
        vec![
            space(SpaceName::Eden, used(&[Eden]) - self[Home::Eden].room.free(), eden),
            space(SpaceName::Survivor, used(&[Survivor]), survivor),
            space(SpaceName::Old, used(&[Old, Archive]), old),
            space(SpaceName::Humongous, used(&[HumongousStart, HumongousRest]), humongous),
        ]
    }
}

impl Memory {
    pub fn region_grid(&self) -> Option<RegionGrid> {
        self.heap.has_regions().then(|| self.heap.region_grid())
    }

    /// The region in which an object starts, if the heap has regions and the object takes room.
    pub fn region(&self, object: Ref) -> Option<usize> {
        let takes_room = !matches!(self.store.home(object), Home::Startup | Home::Scratch);
        (self.heap.has_regions() && takes_room).then(|| self.region_of(object))
    }

    #[inline]
    pub(in crate::memory) fn region_of(&self, object: Ref) -> usize {
        self.heap.regions.index_of(self.store.offset(object))
    }

    /// Puts an object that has been taken off its list on another, without moving it.
    pub(in crate::memory) fn rehome(&mut self, object: Ref, home: Home) {
        let offset = self.store.offset(object);
        self.store.relocate(object, home, offset);
        self.heap.admit(object, self.store.size(object), (home, offset));
    }

    /// Says whether an old region is to be emptied, and tells its objects.
    pub(in crate::memory) fn set_candidate(&mut self, index: usize, candidate: bool) {
        let Memory { store, heap: Heap { regions, .. }, .. } = self;
        regions.table[index].candidate = candidate;
        let home = if candidate { Home::Candidate } else { Home::Old };
        for &object in regions.residents.get(index).into_iter().flat_map(|it| &it.objects) {
            store.relocate(object, home, store.offset(object));
        }
    }

    /// The objects of one kind of region in address order, then the rest of what they count as used.
    pub(in crate::memory) fn region_entries(&self, name: SpaceName) -> impl Iterator<Item = Entry> {
        let archive =
            if name == SpaceName::Old { self.heap.regions.used_by(RegionKind::Archive) } else { 0 };
        let buffers = if name == SpaceName::Eden { self.unused_buffers() } else { Vec::new() };
        let in_buffers: u64 = buffers.iter().map(|&(_, size, _)| size).sum();
        let mut others = ((archive > 0).then_some(Entry::Jvm { size: archive }).into_iter())
            .chain(buffers.into_iter().map(|(.., entry)| entry));
        let mut rest = self.summary().space(name).used.saturating_sub(archive + in_buffers);
        let mut objects = self.lists_by_address(name).flatten();
        std::iter::from_fn(move || match objects.next() {
            Some(object) => {
                rest = rest.saturating_sub(self.size(object));
                Some(self.entry_for(object))
            }
            None => others
                .next()
                .or_else(|| (rest > 0).then(|| Entry::Filler { size: std::mem::take(&mut rest) })),
        })
    }

    /// The old objects come a region at a time, which the host's cache can hold.
    fn lists_by_address(&self, name: SpaceName) -> impl Iterator<Item = Vec<Ref>> {
        let old = self.heap.regions.all_residents().filter(move |_| name == SpaceName::Old);
        // While a region is being emptied, its list still has those that have left.
        let old = old.map(|(index, residents)| {
            self.store
                .prefetching(&residents.objects)
                .filter(|&it| self.region_of(it) == index)
                .collect()
        });
        let other = (name != SpaceName::Old).then(|| self.all_objects_in(name).collect());
        old.chain(other).map(|mut objects: Vec<Ref>| {
            self.store.order_by_address(&mut objects);
            objects
        })
    }

    /// Says which object is out of place among the regions, if any is.
    pub(in crate::memory) fn verify_regions(&self) -> Result<(), String> {
        let RegionGrid { regions, region_size } = self.heap.region_grid();
        let mut extents = Vec::new();
        for home in Home::ALL.into_iter().filter(|&it| it as u8 <= Home::Humongous as u8) {
            let kind = match home {
                Home::Eden => RegionKind::Eden,
                Home::Old | Home::Candidate => RegionKind::Old,
                _ if home.is_young() => RegionKind::Survivor,
                _ => RegionKind::HumongousStart,
            };
            for object in self.heap.objects(home) {
                let (start, size) = (self.store.offset(object), self.size(object));
                let last_index = self.heap.regions.index_of(start + size - 1);
                let (first, last) = (regions[self.region_of(object)], regions[last_index]);
                let crosses = last_index != self.region_of(object);
                let fits = first.kind == kind
                    && first.candidate == (home == Home::Candidate)
                    && home.is_humongous() == (size > region_size / 2)
                    && (!crosses || last.kind == RegionKind::HumongousRest)
                    && start + size <= self.heap.regions.start_of(last_index) + last.used;
                if !fits || self.store.home(object) != home || self.store.is_marked(object) {
                    return Err(format!(
                        "{} in {home:?} is marked or misplaced in {first:?}",
                        self.name(object)
                    ));
                }
                extents.push(start..start + size);
            }
        }
        for (index, Residents { objects, bytes, .. }) in self.heap.regions.all_residents() {
            let own = objects.iter().filter(|&&object| self.region_of(object) == index);
            if own.map(|&object| self.size(object)).sum::<u64>() != *bytes {
                return Err(format!("the residents of region {index} are miscounted"));
            }
        }
        extents.sort_by_key(|extent| extent.start);
        if extents.windows(2).any(|pair| pair[0].end > pair[1].start) {
            return Err("two objects overlap".into());
        }
        let humongous = [Home::Humongous, Home::Reclaimable].map(|home| &self.heap[home].objects);
        let needed =
            humongous.into_iter().flatten().map(|&it| self.heap.regions.needed_for(self.size(it)));
        match needed.sum::<usize>() == self.heap.regions.humongous() {
            true => Ok(()),
            false => Err("a humongous region has no object".into()),
        }
    }
}
