//! The region for a new object.
//!
//! A small object goes to Eden, which takes one free region after another. No object crosses the
//! end of a region, except a humongous one: that gets whole regions of its own.

use std::ops::Range;

use super::G1;
use crate::memory::heap::{Heap, Regions};
use crate::memory::object::Home;
use crate::memory::plans::Room;
use crate::report::regions::{RegionCause, RegionKind};

/// A region with less room than this isn't worth keeping for smaller objects.
const LEAST_SPARE_ROOM: u64 = 2048;
/// With less room than this in the spare region, the fast path fills the current one. HotSpot would
/// go on trying the spare first, which here would make each allocation slow for a few bytes' sake.
const LEAST_FAST_ROOM: u64 = 256;

#[derive(Default)]
pub struct Eden {
    /// From the oldest to the newest.
    regions: Vec<usize>,
    current: Option<usize>,
    /// An earlier region that a large object didn't fit in. Each object tries it first.
    spare: Option<usize>,
}

impl Eden {
    pub fn open_regions(&self) -> usize {
        self.current.iter().chain(&self.spare).count()
    }

    /// Takes as much as is wanted of an open region, or else its rest if that is enough.
    pub fn take(&mut self, heap: &mut Heap, least: u64, wanted: u64) -> Option<Range<u64>> {
        close_fast_path(heap);
        let mut open = self.spare.into_iter().chain(self.current);
        let taken = open.find_map(|region| heap.regions.take(region, least, wanted));
        let roomy_spare = self.spare.filter(|&it| heap.regions.room_in(it) >= LEAST_FAST_ROOM);
        if let Some(region) = roomy_spare.or(self.current) {
            heap[Home::Eden].room = heap.regions.pad(region);
        }
        taken
    }

    fn claim(&mut self, heap: &mut Heap, size: u64) -> Option<Room> {
        Some((Home::Eden, self.take(heap, size, size)?.start))
    }

    /// A thread's next buffer ends with the current region, unless that is all but full.
    pub fn room_for_buffer(&self, heap: &mut Heap) -> Option<u64> {
        close_fast_path(heap);
        self.current.map(|it| heap.regions.room_in(it)).filter(|&room| room >= LEAST_SPARE_ROOM)
    }

    /// The current region becomes the spare one if it is the roomier, and the other's end is
    /// wasted. Otherwise it is given back.
    fn retire_current(&mut self, heap: &mut Heap, may_spare: bool) -> Option<usize> {
        close_fast_path(heap);
        let current = self.current.take()?;
        let to_beat = self.spare.map_or(0, |spare| heap.regions.room_in(spare));
        if !may_spare || heap.regions.room_in(current) < to_beat.max(LEAST_SPARE_ROOM) {
            return Some(current);
        }
        heap.regions.pad(self.spare.replace(current)?);
        None
    }
}

fn close_fast_path(heap: &mut Heap) {
    let rest = std::mem::take(&mut heap[Home::Eden].room);
    heap.regions.unpad(rest);
}

impl G1 {
    pub(super) fn is_humongous(&self, size: u64) -> bool {
        size > self.region_size / 2
    }

    /// Stops all allocation for a pause, and gives Eden's regions.
    pub(super) fn close_eden(&mut self, heap: &mut Heap) -> Vec<usize> {
        self.eden.retire_current(heap, self.rules.keeps_spare_region);
        std::mem::take(&mut self.eden).regions
    }

    /// Takes room without a pause, or says why there is none.
    pub(super) fn place(&mut self, heap: &mut Heap, size: u64) -> Result<Room, RegionCause> {
        if self.is_humongous(size) {
            return self.place_humongous(&mut heap.regions, size);
        }
        if let Some(room) = self.eden.claim(heap, size) {
            return Ok(room);
        }
        if let Some(full) = self.eden.retire_current(heap, self.rules.keeps_spare_region) {
            heap.regions.pad(full);
        }
        let none_free = RegionCause::NoneFree { requested: size };
        if heap.regions.young() >= heap.regions.young_target {
            let regions = self.eden.regions.len() as u64;
            return Err(RegionCause::EdenFull { requested: size, regions });
        }
        let region = heap.regions.highest_free().ok_or(none_free)?;
        heap.regions.set(region, RegionKind::Eden, 0);
        self.eden.regions.push(region);
        self.eden.current = Some(region);
        self.eden.claim(heap, size).ok_or(none_free)
    }

    /// The same, unless taking more regions would leave the next pause too few to copy into.
    pub(super) fn place_unless_risky(
        &mut self,
        heap: &mut Heap,
        size: u64,
    ) -> Result<Room, RegionCause> {
        if !self.rules.collects_preventively {
            return self.place(heap, size);
        }
        if let Some(room) =
            (!self.is_humongous(size)).then(|| self.eden.claim(heap, size)).flatten()
        {
            return Ok(room);
        }
        let regions = &heap.regions;
        let has_work = regions.young() + self.candidates.len() > 0;
        let needed = self.young_size.regions_for_survivors(regions);
        match regions.count(RegionKind::Free).checked_sub(regions.needed_for(size)) {
            Some(left) if has_work && needed > left => {
                Err(RegionCause::Preventive { needed: needed as u64, left: left as u64 })
            }
            _ => self.place(heap, size),
        }
    }

    /// The heap grows at once for a humongous object, if that gives it a run of regions.
    fn place_humongous(&mut self, regions: &mut Regions, size: u64) -> Result<Room, RegionCause> {
        let length = regions.needed_for(size);
        let is_free = |kind| kind == RegionKind::Free;
        let is_unused = |kind| is_free(kind) || kind == RegionKind::Uncommitted;
        let free_run = regions.lowest_run(0, length, is_free);
        let Some(run) = free_run.clone().or_else(|| regions.lowest_run(0, length, is_unused))
        else {
            let unused = regions.unused() as u64;
            let regions = length as u64;
            return Err(RegionCause::HumongousFindsNoRun { requested: size, regions, unused });
        };
        let offset = self.occupy(regions, run, size);
        if free_run.is_none() {
            self.heap_size.planned = regions.committed();
        }
        Ok((Home::Reclaimable, offset))
    }

    /// Gives a run of regions to a humongous object, and says where that starts.
    pub(super) fn occupy(&self, regions: &mut Regions, run: Range<usize>, size: u64) -> u64 {
        let start = regions.start_of(run.start);
        for index in run.clone() {
            let is_first = index == run.start;
            let kind =
                if is_first { RegionKind::HumongousStart } else { RegionKind::HumongousRest };
            let own = (start + size - regions.start_of(index)).min(regions.size);
            regions.set(
                index,
                kind,
                if self.rules.humongous_fills_regions { regions.size } else { own },
            );
        }
        start
    }
}

/// Frees the regions of the humongous object at this offset, and says how many they were.
pub fn release_humongous(regions: &mut Regions, offset: u64, size: u64) -> u64 {
    let (first, length) = (regions.index_of(offset), regions.needed_for(size));
    (first..first + length).for_each(|index| regions.release(index));
    length as u64
}
