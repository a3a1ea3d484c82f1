//! A young or mixed pause: copy what lives out of some regions, and free those whole.
//!
//! The regions to empty are the *collection set*: all young ones, and in a mixed pause some old
//! ones. References into them from elsewhere are found in the remembered set.

use super::filling::Filling;
use super::placement::release_humongous;
use super::{G1, Phase, order};
use crate::memory::collector::copy::{Copied, Copying, Destination, Destinations, Order};
use crate::memory::heap::{Heap, Regions};
use crate::memory::object::{Home, Store};
use crate::memory::{Memory, Ref, Roots, Type, costs};
use crate::report::collection::{
    Cause, Kind, Minor, PromotionReason, Resize, ResizeReason, Threshold,
};
use crate::report::regions::{EdenBound, Evacuation, Occupancy, PauseKind, RegionKind};
use crate::settings::release::g1::G1Rules;

/// With more references to it than this, a humongous array is left to the marking cycle.
const MOST_TRACKED_REFERENCES: u64 = 512;

/// What a pause did, until it is recorded.
pub struct Pause {
    copied: Copied,
    threshold: Threshold,
    pub eden_regions: usize,
    young_regions: usize,
    old_regions: usize,
    pub failed_regions: usize,
    humongous_freed: u64,
    /// The bytes that it added to old regions.
    pub old_growth: u64,
    /// The bytes that it copied, as G1 reckons them.
    pub moved: u64,
}

/// What happened to one region.
#[derive(Clone, Copy, Default)]
struct Fate {
    collected: bool,
    /// The bytes that were copied out of it, and those that found no room.
    copied: u64,
    stranded: u64,
    /// How many references led to the humongous array that starts in it.
    references: u64,
}

struct Evacuator<'a> {
    rules: G1Rules,
    threshold: Threshold,
    collects_old: bool,
    survivors: &'a mut Filling,
    old: &'a mut Filling,
    fates: Vec<Fate>,
}

impl G1 {
    pub(super) fn evacuate(
        &mut self,
        memory: &mut Memory,
        cause: Cause,
        kind: PauseKind,
        roots: &dyn Roots,
    ) -> Pause {
        let eden = self.close_eden(&mut memory.heap);
        let survivors = std::mem::take(&mut self.survivors.regions);
        let regions = &mut memory.heap.regions;
        let spare_millis = self.young_size.millis_left(regions, eden.len());
        let old = self.candidates.take(regions, kind, spare_millis, &self.young_size);
        let mut collection_set = [&survivors[..], &eden, &old].concat();
        collection_set.sort_unstable();
        let evacuator = self.evacuator(regions, &collection_set, !old.is_empty());
        let (committed, old_before) = (regions.committed(), regions.used_by(RegionKind::Old));
        let old_collected: u64 = old.iter().map(|&it| regions[it].used).sum();

        let mut copying = Copying::begin(memory, cause, evacuator, roots);
        order::copy_from_roots(&mut copying, roots);
        let (mut copied, evacuator) = copying.finish(roots);

        let fates = evacuator.fates;
        let failed_regions = self.release(memory, &collection_set, &fates, &mut copied);
        let humongous_freed = reclaim_humongous(memory, &fates, &mut copied);
        let regions = &mut memory.heap.regions;
        if regions.committed() > committed {
            self.heap_size.planned = regions.committed();
            let (from, to) = (copied.tally.before.capacity(), regions.capacity());
            copied.tally.resizes.push(Resize { from, to, reason: ResizeReason::Evacuation });
        }
        self.survivors.end(regions);
        self.open_old_region = self.old.end(regions);
        self.ages = copied.ages.clone();

        let is_typical = kind != PauseKind::Mixed && !matches!(self.phase, Phase::Marking(_));
        let copied_from = |regions: &[usize]| regions.iter().map(|&it| fates[it].copied).collect();
        let (of_survivors, of_eden) = (copied_from(&survivors), copied_from(&eden));
        self.young_size.learn_survival(of_survivors, of_eden, is_typical);
        let old_growth = regions.used_by(RegionKind::Old) + old_collected - old_before;
        let moved = match self.rules.infers_bytes_copied {
            // The ends of buffers then count as copied, and freed humongous arrays count against.
            true => (old_growth + regions.used_by(RegionKind::Survivor))
                .saturating_sub(humongous_freed * regions.size),
            false => copied.moved,
        };
        Pause {
            copied,
            threshold: self.threshold,
            eden_regions: eden.len(),
            young_regions: eden.len() + survivors.len(),
            old_regions: old.len(),
            failed_regions,
            humongous_freed,
            old_growth,
            moved,
        }
    }

    /// The survivors may take a share of the young generation, and the tenuring threshold is set
    /// by how the last pause's survivors would fit in that.
    fn evacuator(
        &mut self,
        regions: &mut Regions,
        collected: &[usize],
        old: bool,
    ) -> Evacuator<'_> {
        let share = (regions.young_target as u64).div_ceil(self.survivor_ratio);
        self.threshold = self.ages.next_threshold(self.threshold, share * regions.size);
        let most =
            if self.rules.limits_survivors_to_unused { regions.unused() } else { usize::MAX };
        regions.survivor_limit = most.min(share as usize);

        let mut fates = vec![Fate::default(); regions.len()];
        collected.iter().for_each(|&region| fates[region].collected = true);
        let open = self.open_old_region.filter(|&region| !fates[region].collected);
        self.old.begin(open, usize::MAX);
        self.survivors.begin(None, regions.survivor_limit);
        Evacuator {
            rules: self.rules,
            threshold: self.threshold,
            collects_old: old,
            survivors: &mut self.survivors,
            old: &mut self.old,
            fates,
        }
    }

    /// Frees what is left in the collection set. A region in which some object found no room turns
    /// old where it lies. Gives the number of those.
    fn release(
        &mut self,
        memory: &mut Memory,
        collection_set: &[usize],
        fates: &[Fate],
        copied: &mut Copied,
    ) -> usize {
        let (mut failed, mut old) = (0, Vec::new());
        for &region in collection_set {
            let regions = &mut memory.heap.regions;
            let Fate { copied: moved, stranded, .. } = fates[region];
            copied.tally.freed += regions[region].used - moved - stranded;
            if regions[region].kind == RegionKind::Old {
                old.append(&mut std::mem::take(regions.residents_mut(region)).objects);
            }
            if stranded == 0 {
                regions.release(region);
                continue;
            }
            failed += 1;
            regions.set(region, RegionKind::Old, regions[region].used);
            if self.rules.retries_failed_regions {
                self.candidates.retry(memory, region, stranded);
            }
        }

        let mut stranded = Vec::new();
        for home in [memory.heap.from, Home::Eden] {
            if failed > 0 {
                stranded
                    .extend(memory.heap[home].objects.iter().filter(|&&it| memory.is_marked(it)));
            }
            memory.empty(home, &mut copied.tally);
        }
        for object in old {
            if memory.is_marked(object) {
                stranded.push(object);
            } else if memory.store.home(object) == Home::Candidate {
                memory.reclaim(object, &mut copied.tally);
            }
        }
        memory.heap.swap_survivors();
        adopt(memory, &stranded, copied);
        failed
    }
}

/// Makes the objects that found no room old where they lie.
fn adopt(memory: &mut Memory, stranded: &[Ref], copied: &mut Copied) {
    for &object in stranded {
        if memory.store.is_young(object) {
            let (size, reason) = (memory.size(object), PromotionReason::EvacuationFailed);
            memory.note_promotion(object, size, reason, &mut copied.tally);
        }
        let retried = memory.heap.regions[memory.region_of(object)].candidate;
        memory.rehome(object, if retried { Home::Candidate } else { Home::Old });
        memory.store.set_marked(object, false);
    }
    for &object in stranded {
        memory.heap.remembered.add_if_pointing_at_young(&mut memory.store, object);
    }
}

/// Eager reclaim: a humongous array of primitives is dead if the pause met no reference to it.
/// Gives the number of regions freed.
fn reclaim_humongous(memory: &mut Memory, fates: &[Fate], copied: &mut Copied) -> u64 {
    let mut freed = 0;
    for object in std::mem::take(&mut memory.heap[Home::Reclaimable].objects) {
        let (offset, size) = (memory.store.offset(object), memory.size(object));
        let references = fates[memory.region_of(object)].references;
        if !is_primitive_array(&memory.store, object) || references > MOST_TRACKED_REFERENCES {
            memory.rehome(object, Home::Humongous);
        } else if references > 0 {
            memory.heap[Home::Reclaimable].objects.push(object);
        } else {
            freed += release_humongous(&mut memory.heap.regions, offset, size);
            copied.tally.freed += size;
            memory.reclaim(object, &mut copied.tally);
        }
    }
    freed
}

pub fn is_primitive_array(store: &Store, object: Ref) -> bool {
    store.shape(object).element().is_some_and(|element| element != Type::Reference)
}

impl Destinations for Evacuator<'_> {
    const ORDER: Order = Order::DepthFirst;

    #[inline]
    fn place(&mut self, heap: &mut Heap, store: &Store, object: Ref, size: u64) -> Destination {
        let regions = &mut heap.regions;
        let (is_young, is_lump) = (store.is_young(object), store.is_lump(object));
        let may_stay_young = is_young && store.age(object) < self.threshold.age;
        let as_survivor =
            may_stay_young.then(|| self.survivors.claim(regions, size, is_lump)).flatten();
        let fate = &mut self.fates[regions.index_of(store.offset(object))];
        let Some(offset) = as_survivor.or_else(|| self.old.claim(regions, size, is_lump)) else {
            fate.stranded += size;
            return Destination::Nowhere;
        };
        fate.copied += size;
        if as_survivor.is_some() {
            Destination::Survivor(offset)
        } else if may_stay_young {
            let regions = self.survivors.regions.len() as u64;
            Destination::Old(offset, PromotionReason::SurvivorRegionsFull { regions })
        } else if is_young {
            Destination::Old(offset, PromotionReason::Age { threshold: self.threshold })
        } else {
            Destination::OtherOld(offset)
        }
    }

    #[inline]
    fn collects(&self, heap: &Heap, store: &Store, object: Ref) -> bool {
        match store.home(object) {
            Home::Candidate => self.fates[heap.regions.index_of(store.offset(object))].collected,
            home => home.is_young() && home != heap.to,
        }
    }

    fn collects_old(&self) -> bool {
        self.collects_old
    }

    fn takes_card_backwards(&self) -> bool {
        true
    }

    fn clears_promoted_references(&self) -> bool {
        self.rules.clears_promoted_references
    }

    #[inline]
    fn pass(&mut self, heap: &Heap, store: &Store, object: Ref) {
        if store.home(object) == Home::Reclaimable {
            self.fates[heap.regions.index_of(store.offset(object))].references += 1;
        }
    }

    fn push_elements(&self, store: &Store, array: Ref, stack: &mut Vec<Ref>) {
        order::push_slices(store, array, self.rules.odd_slice_first, stack);
    }
}

impl Pause {
    pub fn copy_nanos(&self) -> u64 {
        costs::G1_COPY + self.copied.copy_nanos()
    }

    pub fn nanos(&self) -> u64 {
        let regions = (self.young_regions + self.old_regions) as u64;
        costs::G1_PAUSE + regions * costs::G1_REGION + self.copy_nanos()
    }

    pub fn note(&mut self, resize: Option<Resize>) {
        self.copied.tally.resizes.extend(resize);
    }

    pub fn record(
        self,
        memory: &mut Memory,
        kind: PauseKind,
        candidates_left: usize,
        requests_cycle: Option<Occupancy>,
        eden_bound: EdenBound,
    ) {
        let evacuation = Evacuation {
            kind,
            old_regions: self.old_regions as u64,
            candidates_left: candidates_left as u64,
            humongous_freed: self.humongous_freed,
            failed_regions: self.failed_regions as u64,
            requests_cycle,
            eden_bound,
        };
        let nanos = self.nanos();
        let minor = Minor {
            ages: self.copied.ages.rows(),
            threshold: self.threshold.age,
            next_threshold: self.threshold,
            promoted: self.old_growth,
            failure: None,
            full_follows: false,
            evacuation: Some(evacuation),
        };
        memory.end_collection(self.copied.tally, Kind::Minor(minor), nanos);
    }
}
