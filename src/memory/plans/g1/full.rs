//! The full pause: mark the whole heap, and slide what lives into the lowest regions.
//!
//! Humongous objects stay where they are, so the free regions may still be scattered afterwards.

use super::evacuation::is_primitive_array;
use super::placement::release_humongous;
use super::{G1, Phase, run_time};
use crate::memory::collector::compact::Compaction;
use crate::memory::object::Home;
use crate::memory::{Memory, Ref, Roots};
use crate::report::collection::{Cause, FullReason};
use crate::report::regions::RegionKind;

/// A live object that may have to move. Its offset counts from the start of its region.
#[derive(Clone, Copy)]
struct Mover {
    offset: u32,
    size: u32,
    object: Ref,
}

impl G1 {
    /// `waiting` is the size of the object that needs room, if any.
    pub(super) fn full_pause(
        &mut self,
        memory: &mut Memory,
        cause: Cause,
        reason: FullReason,
        waiting: u64,
        roots: &dyn Roots,
    ) {
        let ends_cycle = matches!(self.phase, Phase::Marking(_) | Phase::CycleEnding);
        self.phase = if ends_cycle { Phase::CycleEnding } else { Phase::YoungOnly };
        self.close_eden(&mut memory.heap);
        self.survivors.regions.clear();
        self.open_old_region = None;

        let (started, run_time) = (memory.now(), run_time(memory));
        let mut compaction = Compaction::begin(memory, cause, reason, roots);
        self.candidates.abandon(compaction.memory);
        let last_resort = reason == FullReason::LastResort;
        let humongous = free_dead_humongous(&mut compaction);
        let skips = self.rules.skips_dense_regions && !last_resort;
        let allowed_dead = if skips { self.region_size * self.dead_percent / 100 } else { 0 };
        let last_filled = slide(&mut compaction, allowed_dead);
        let moves = last_resort && self.rules.last_resort_moves_humongous;
        self.keep_humongous(&mut compaction, humongous, last_filled.filter(|_| moves));

        let regions = &mut compaction.memory.heap.regions;
        let pending = match self.is_humongous(waiting) {
            true => waiting.next_multiple_of(regions.size),
            false => waiting,
        };
        compaction.tally.resizes.extend(self.heap_size.fit(regions, pending));
        self.young_size.forget_survivors();
        self.occupancy.start_afresh(regions, run_time);
        self.size_young(regions);
        compaction.finish(0);

        self.heap_size.note_pause(memory.now(), memory.now() - started);
        if self.wants_cycle(&memory.heap, 0).is_some() {
            self.request_cycle();
        }
        memory.end_pause(roots);
    }

    /// Leaves them in place, or slides them down to just above the region `floor`.
    fn keep_humongous(
        &self,
        compaction: &mut Compaction,
        objects: Vec<Ref>,
        mut floor: Option<usize>,
    ) {
        for object in objects {
            let memory = &mut *compaction.memory;
            let (mut offset, size) = (memory.store.offset(object), memory.size(object));
            let regions = &mut memory.heap.regions;
            if let Some(floor) = floor.as_mut().filter(|it| regions.index_of(offset) > **it) {
                let length = release_humongous(regions, offset, size) as usize;
                let run = regions.lowest_run(*floor + 1, length, |kind| kind == RegionKind::Free);
                let run = run.expect("its own regions are free");
                *floor = run.end - 1;
                offset = self.occupy(regions, run, size);
            }
            let tracked = is_primitive_array(&memory.store, object)
                && !self.rules.full_pause_untracks_humongous;
            let home = if tracked { Home::Reclaimable } else { Home::Humongous };
            memory.store.relocate(object, home, memory.store.offset(object));
            compaction.keep(object, size, (home, offset));
        }
    }
}

/// Gives the live ones, in address order.
fn free_dead_humongous(compaction: &mut Compaction) -> Vec<Ref> {
    let heap = &mut compaction.memory.heap;
    let mut objects = [Home::Humongous, Home::Reclaimable].map(|home| heap[home].vacate()).concat();
    objects.retain(|&object| {
        let memory = &mut *compaction.memory;
        let (offset, size) = (memory.store.offset(object), memory.size(object));
        let lives = memory.is_marked(object);
        if !lives {
            release_humongous(&mut memory.heap.regions, offset, size);
            compaction.free(object, size);
        }
        lives
    });
    objects.sort_by_key(|&object| compaction.memory.store.offset(object));
    objects
}

/// Packs the other live objects, in address order, into the lowest regions. A region with less than
/// `allowed_dead` bytes to gain stays as it is. Gives the last region that was filled.
fn slide(compaction: &mut Compaction, allowed_dead: u64) -> Option<usize> {
    let (live, live_bytes) = free_dead(compaction);
    let regions = &mut compaction.memory.heap.regions;
    for (index, bytes) in live_bytes.into_iter().enumerate() {
        if matches!(regions[index].kind, RegionKind::Eden | RegionKind::Survivor | RegionKind::Old)
        {
            match regions.size - bytes < allowed_dead {
                true => regions.set(index, RegionKind::Old, regions[index].used),
                false => regions.release(index),
            }
        }
    }
    let stays: Vec<bool> =
        (0..regions.len()).map(|it| regions[it].kind == RegionKind::Old).collect();
    let lowest = regions.lowest_free();

    let mut current = None;
    for (index, mut movers) in keep_tenured(compaction, live, &stays).into_iter().enumerate() {
        movers.sort_unstable_by_key(|mover| mover.offset);
        for Mover { offset, size, object } in movers {
            let regions = &mut compaction.memory.heap.regions;
            let (from, size) = (regions.start_of(index) + u64::from(offset), size.into());
            let in_place = stays[index].then_some(from);
            let to = in_place.or_else(|| regions.claim(current?, size)).or_else(|| {
                current = regions.lowest_free();
                regions.set(current?, RegionKind::Old, 0);
                regions.claim(current?, size)
            });
            let to = to.expect("an object goes no higher than its own region");
            if !compaction.memory.store.is_tenured(object) {
                compaction.keep(object, size, (Home::Old, to));
            } else if to != from {
                compaction.relocate(object, size, (Home::Old, to));
            }
        }
    }
    current.or(lowest)
}

/// Gives the objects that live, and their bytes in each region.
fn free_dead(compaction: &mut Compaction) -> (Vec<Ref>, Vec<u64>) {
    let heap = &mut compaction.memory.heap;
    let (mut objects, mut bytes) = (heap[Home::Old].vacate(), vec![0; heap.regions.len()]);
    for home in [Home::Eden, heap.from] {
        objects.append(&mut heap[home].vacate());
    }
    objects.retain(|&object| {
        let (size, lives) = (compaction.memory.size(object), compaction.memory.is_marked(object));
        if lives {
            bytes[compaction.memory.region_of(object)] += size;
        } else {
            compaction.free(object, size);
        }
        lives
    });
    (objects, bytes)
}

/// Keeps the tenured objects where they are for now, since most of them stay there. Gives each
/// region's objects that are young or may have to move.
fn keep_tenured(compaction: &mut Compaction, live: Vec<Ref>, stays: &[bool]) -> Vec<Vec<Mover>> {
    let mut movers = vec![Vec::new(); stays.len()];
    compaction.memory.heap[Home::Old].objects.reserve(live.len());
    for object in live {
        let Memory { store, heap, .. } = &*compaction.memory;
        let (offset, size) = (store.offset(object), store.size(object));
        let (region, is_tenured) = (heap.regions.index_of(offset), store.is_tenured(object));
        if !(is_tenured && stays[region]) {
            let offset = (offset - heap.regions.start_of(region)) as u32;
            movers[region].push(Mover { offset, size: size as u32, object });
        }
        if is_tenured {
            compaction.keep(object, size, (Home::Old, offset));
        }
    }
    movers
}
