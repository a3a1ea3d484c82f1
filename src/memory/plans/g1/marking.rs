//! The marking cycle, which finds the dead objects of the old generation while the program runs.
//!
//! It works on a *snapshot at the beginning*: only what is dead when the cycle starts can be freed
//! at its end. What dies in between is floating garbage, and waits for the next cycle.
//!
//! Here the snapshot is taken at once. Remark and Cleanup follow when the virtual clock has run
//! for as long as marking would take.

use super::evacuation::is_primitive_array;
use super::placement::release_humongous;
use super::{G1, Phase, run_time};
use crate::memory::collector::mark::Assumptions;
use crate::memory::collector::{Scope, Tally};
use crate::memory::heap::Regions;
use crate::memory::object::Home;
use crate::memory::{Memory, Ref, Roots, costs};
use crate::report::collection::{Cause, Kind};
use crate::report::map::ObjectId;
use crate::report::regions::{Marking, RegionKind};

const OLD_HOMES: [Home; 5] =
    [Home::Old, Home::Candidate, Home::Humongous, Home::Reclaimable, Home::Startup];

pub struct Cycle {
    /// The old objects that were not strongly reachable at the start. One may be freed meanwhile
    /// and its `Ref` used again, which its id shows.
    suspects: Vec<(Ref, ObjectId)>,
    tops: Tops,
    /// The program's run time at which marking is done.
    due: u64,
}

/// How far each old region was filled when the cycle's first pause began. Whatever comes to lie
/// higher counts as alive without being marked.
#[derive(Default)]
pub struct Tops(Vec<u64>);

impl Tops {
    pub fn of(regions: &Regions) -> Tops {
        let top =
            |index| if regions[index].kind == RegionKind::Old { regions[index].used } else { 0 };
        Tops((0..regions.len()).map(top).collect())
    }

    /// The old objects that have come to lie above the tops.
    fn newcomers(&self, memory: &Memory) -> impl Iterator<Item = (usize, Ref)> {
        let regions = &memory.heap.regions;
        let grown = regions.all_residents().filter(|&(it, _)| regions[it].used > self.0[it]);
        grown.flat_map(move |(index, residents)| {
            let top = regions.start_of(index) + self.0[index];
            let is_new =
                move |&&object: &&Ref| self.0[index] == 0 || memory.store.offset(object) >= top;
            residents.objects.iter().filter(is_new).map(move |&object| (index, object))
        })
    }

    fn live_bytes_by_region(&self, memory: &Memory) -> Vec<u64> {
        let (regions, tops) = (&memory.heap.regions, self.0.iter().enumerate());
        let mut live: Vec<u64> =
            tops.map(|(it, &top)| regions[it].used.saturating_sub(top)).collect();
        for (index, residents) in regions.all_residents().filter(|&(it, _)| self.0[it] > 0) {
            live[index] += residents.bytes;
        }
        for (index, object) in self.newcomers(memory).filter(|&(it, _)| self.0[it] > 0) {
            live[index] -= memory.size(object);
        }
        live
    }
}

impl Cycle {
    pub fn ends_at(&self, memory: &Memory) -> u64 {
        self.due + (memory.now() - run_time(memory))
    }
}

impl G1 {
    pub(super) fn start_cycle(&mut self, memory: &mut Memory, tops: Tops, roots: &dyn Roots) {
        let mut presumed_live = young_and_referents(memory);
        presumed_live.extend(tops.newcomers(memory).map(|(_, object)| object));
        let marked = memory.mark_strongly(roots, presuming(memory, presumed_live));
        let unmarked =
            Vec::from_iter(memory.heap.all_objects().filter(|&it| !memory.is_marked(it)));
        let suspects = memory.store.prefetching(&unmarked).map(|it| (it, memory.id(it))).collect();
        memory.store.clear_marks();
        let nanos = costs::G1_MARKING + marked * costs::MARK_OBJECT;
        let due = run_time(memory) + if self.marks_at_once { 0 } else { nanos };
        self.phase = Phase::Marking(Cycle { suspects, tops, due });
    }

    /// Waits for the marking to be done, if there is any, and runs Remark and Cleanup.
    pub(super) fn finish_cycle(&mut self, memory: &mut Memory, roots: &dyn Roots) {
        let Phase::Marking(cycle) = &mut self.phase else { return };
        memory.advance(cycle.ends_at(memory).saturating_sub(memory.now()));
        let (suspects, tops) =
            (std::mem::take(&mut cycle.suspects), std::mem::take(&mut cycle.tops));
        let mut tally = memory.begin_collection(Cause::MarkingDone, Scope::Marking, roots);
        let humongous_freed = free_suspects(memory, suspects, &mut tally, roots);
        memory.method_area.move_threshold(0);

        let live = tops.live_bytes_by_region(memory);
        memory.work += memory.heap.population() as u64;
        let regions = &mut memory.heap.regions;
        let empty: Vec<usize> =
            regions.of_kind(RegionKind::Old).filter(|&it| live[it] == 0).collect();
        empty.iter().for_each(|&region| regions.release(region));
        self.open_old_region.take_if(|region| empty.contains(region));
        if self.rules.resizing.at_remark {
            tally.resizes.extend(self.heap_size.fit(regions, 0));
        }

        let (candidates, garbage) = self.candidates.choose(memory, &live, self.open_old_region);
        track_humongous_again(memory, candidates > 0);
        let prepares = candidates > 0 || self.rules.always_prepares_mixed;
        self.phase = if prepares { Phase::PrepareMixed } else { Phase::YoungOnly };
        if candidates == 0 {
            self.occupancy.forget_cycle();
        }

        self.heap_size.note_remark_and_cleanup(memory.now());
        let old_freed = empty.len() as u64;
        let live_percent = self.candidates.live_percent;
        let marking = Marking { old_freed, humongous_freed, candidates, garbage, live_percent };
        memory.end_collection(tally, Kind::Marking(marking), costs::G1_PAUSE);
        memory.end_pause(roots);
    }
}

/// Marking takes all young objects for alive, and clears no reference that is young.
fn young_and_referents(memory: &Memory) -> Vec<Ref> {
    let young = [Home::Eden, memory.heap.from].map(|home| &memory.heap[home].objects);
    let with_referent = |&object| [object].into_iter().chain(memory.referent_of(object));
    young.into_iter().flatten().flat_map(with_referent).collect()
}

fn presuming(memory: &Memory, presumed_live: Vec<Ref>) -> Assumptions {
    let unloads_classes = memory.method_area.unloads_classes;
    Assumptions { presumed_live, unloads_classes, clears_soft_references: false }
}

/// Frees the suspects, unless the program has got hold of them again, as `Reference.get()` and
/// `intern()` allow. Gives the number of humongous regions freed.
fn free_suspects(
    memory: &mut Memory,
    mut suspects: Vec<(Ref, ObjectId)>,
    tally: &mut Tally,
    roots: &dyn Roots,
) -> u64 {
    suspects.retain(|&(object, id)| {
        memory.store.home(object) != Home::Freed && memory.id(object) == id
    });
    if suspects.is_empty() {
        return 0;
    }
    memory.store.mark_all();
    suspects.iter().for_each(|&(object, _)| memory.store.set_marked(object, false));
    // Where there is no way to get hold of one, nothing need be searched.
    if memory.has_references() || suspects.iter().any(|&(object, _)| memory.is_interned(object)) {
        let mut presumed_live = young_and_referents(memory);
        let old = OLD_HOMES.iter().flat_map(|&home| memory.heap.objects(home));
        presumed_live.extend(old.filter(|&object| memory.is_marked(object)));
        memory.store.clear_marks();
        memory.mark(roots, presuming(memory, presumed_live), tally);
    } else {
        memory.forget_unmarked(roots, tally);
    }

    let Memory { store, heap, .. } = &mut *memory;
    heap.remembered.cards.retain(|card| store.is_marked(card.holder));
    let mut dead = Vec::new();
    for index in heap.regions.inhabited() {
        dead.extend(heap.regions.residents_mut(index).take_unmarked(store));
    }
    for home in OLD_HOMES {
        dead.extend(heap[home].objects.extract_if(.., |object| !store.is_marked(*object)));
    }
    store.clear_marks();
    let mut humongous_freed = 0;
    for object in dead {
        let (home, size) = (memory.store.home(object), memory.size(object));
        tally.freed += if home == Home::Startup { 0 } else { size };
        if home.is_humongous() {
            let offset = memory.store.offset(object);
            humongous_freed += release_humongous(&mut memory.heap.regions, offset, size);
        }
        memory.reclaim(object, tally);
    }
    humongous_freed
}

/// Rebuilds the remembered set, if the new candidates or a humongous array of primitives need it.
fn track_humongous_again(memory: &mut Memory, has_candidates: bool) {
    let Memory { store, heap, .. } = memory;
    let untracked = &mut heap[Home::Humongous].objects;
    let arrays: Vec<Ref> = untracked.extract_if(.., |it| is_primitive_array(store, *it)).collect();
    arrays.iter().for_each(|&array| memory.rehome(array, Home::Reclaimable));
    if has_candidates || !arrays.is_empty() {
        memory.remember_all_again();
    }
}
