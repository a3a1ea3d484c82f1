//! The full pause: mark the whole heap, and slide what lives into the lowest regions.
//!
//! Humongous objects stay where they are, so the free regions may still be scattered afterwards.

use std::collections::BTreeMap;
use std::mem::take;

use super::evacuation::is_primitive_array;
use super::placement::release_humongous;
use super::{G1, Phase, run_time};
use crate::memory::collector::compact::Compaction;
use crate::memory::heap::Residents;
use crate::memory::object::Home;
use crate::memory::{Memory, Ref, Roots};
use crate::report::collection::{Cause, FullReason};
use crate::report::regions::RegionKind;

/// What lives in one region.
struct Live {
    residents: Residents,
    is_packed: bool,
}

#[derive(Clone, Copy)]
struct Mover {
    offset: u64,
    size: u64,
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
    let live = free_dead(compaction);
    let regions = &mut compaction.memory.heap.regions;
    let mut stays = vec![false; regions.len()];
    for index in 0..regions.len() {
        if matches!(regions[index].kind, RegionKind::Eden | RegionKind::Survivor | RegionKind::Old)
        {
            let bytes = live.get(&index).map_or(0, |it| it.residents.bytes);
            stays[index] = regions.size - bytes < allowed_dead;
            match stays[index] {
                true => regions.set(index, RegionKind::Old, regions[index].used),
                false => regions.release(index),
            }
        }
    }
    let (lowest, mut current) = (regions.lowest_free(), None);
    for (index, region) in live {
        if stays[index] {
            keep_in_place(compaction, index, region.residents);
        } else {
            pack(compaction, index, region, &mut current);
        }
    }
    let regions = &mut compaction.memory.heap.regions;
    regions.inhabited().into_iter().for_each(|index| regions.residents_mut(index).settle());
    current.or(lowest)
}

/// Takes the objects of all regions off their lists, and gives those that live.
fn free_dead(compaction: &mut Compaction) -> BTreeMap<usize, Live> {
    for home in [Home::Eden, compaction.memory.heap.from] {
        let Memory { store, heap, .. } = &mut *compaction.memory;
        for object in store.prefetching(&heap[home].vacate()) {
            heap.admit(object, store.size(object), (Home::Old, store.offset(object)));
        }
    }
    let inhabited = compaction.memory.heap.regions.inhabited();
    let live_in = |index| {
        let regions = &mut compaction.memory.heap.regions;
        let (used, mut residents) = (regions[index].used, take(regions.residents_mut(index)));
        for object in residents.take_unmarked(&compaction.memory.store) {
            compaction.free(object, compaction.memory.size(object));
        }
        let is_packed = residents.are_packed_into(used);
        (index, Live { residents, is_packed })
    };
    inhabited.into_iter().map(live_in).collect()
}

/// Only the objects that are new since the last full pause need looking at.
fn keep_in_place(compaction: &mut Compaction, index: usize, mut residents: Residents) {
    let unsettled = residents.take_unsettled(&compaction.memory.store);
    let movers = in_address_order(compaction.memory, &unsettled);
    *compaction.memory.heap.regions.residents_mut(index) = residents;
    for Mover { offset, size, object } in movers {
        compaction.keep(object, size, (Home::Old, offset));
    }
}

/// Moves a region's objects to the `current` one, and on to the lowest that is free.
fn pack(compaction: &mut Compaction, index: usize, region: Live, current: &mut Option<usize>) {
    let Memory { store, heap, .. } = &mut *compaction.memory;
    let (regions, Live { residents, is_packed }) = (&mut heap.regions, region);
    let Some(&first) = residents.objects.first() else { return };
    let moves_down = current.is_some_and(|it| regions.room_in(it) >= store.size(first))
        || regions.lowest_free() != Some(index);
    if is_packed && !moves_down {
        regions.set(index, RegionKind::Old, residents.bytes);
        *regions.residents_mut(index) = residents;
        *current = Some(index);
        return;
    }
    for Mover { size, object, .. } in in_address_order(compaction.memory, &residents.objects) {
        let regions = &mut compaction.memory.heap.regions;
        let to = current.and_then(|it| regions.claim(it, size)).or_else(|| {
            *current = regions.lowest_free();
            regions.set((*current)?, RegionKind::Old, 0);
            regions.claim((*current)?, size)
        });
        let to = to.expect("an object goes no higher than its own region");
        compaction.keep(object, size, (Home::Old, to));
    }
}

fn in_address_order(memory: &Memory, objects: &[Ref]) -> Vec<Mover> {
    let mover =
        |object| Mover { offset: memory.store.offset(object), size: memory.size(object), object };
    let mut movers: Vec<Mover> = memory.store.prefetching(objects).map(mover).collect();
    movers.sort_by_key(|mover| mover.offset);
    movers
}
