//! G1, the garbage-first collector.
//!
//! Its heap is a grid of equal regions. A young pause empties the Eden and survivor regions. When
//! old regions fill much of the heap, a marking cycle finds what is dead in them, and the next few
//! pauses are mixed: each also empties some of the old regions with the most garbage. A full pause
//! comes only when all that has failed.
//!
//! | File | Job |
//! | --- | --- |
//! | this one | Which pause comes when |
//! | `placement` | The region for a new object: in Eden, or humongous |
//! | `evacuation`, `order`, `filling` | A young or mixed pause: what it copies, in which order, and to where |
//! | `marking`, `candidates` | The marking cycle, and the old regions that it chooses |
//! | `full` | The full pause |
//! | `young_size`, `heap_size`, `occupancy` | How large Eden and the heap are, and when marking starts |
//! | `prediction` | The averages from which those three expect what comes |
//! | `start` | The heap as `main` finds it |

mod candidates;
mod evacuation;
mod filling;
mod full;
mod heap_size;
mod marking;
mod occupancy;
mod order;
mod placement;
mod prediction;
mod start;
mod young_size;

use std::ops::Range;

pub use start::launch;

use super::{Names, Plan, PoolUsage, Request, Room, Sort};
use crate::memory::collector::Scope;
use crate::memory::collector::tenuring::AgeTable;
use crate::memory::heap::{Heap, Regions};
use crate::memory::{Memory, Roots};
use crate::report::Shortage;
use crate::report::collection::{Cause, FullReason, PlacementReason, Role, Threshold};
use crate::report::regions::{EdenBound, Occupancy, PauseKind, RegionCause, RegionKind};
use crate::settings::Release;
use crate::settings::release::g1::G1Rules;

/// `MinTLABSize`
const LEAST_BUFFER: u64 = 2048;

struct G1 {
    release: Release,
    rules: G1Rules,
    phase: Phase,
    region_size: u64,
    eden: placement::Eden,
    survivors: filling::Filling,
    old: filling::Filling,
    /// The old region that the last pause left partly empty.
    open_old_region: Option<usize>,
    candidates: candidates::Candidates,

    /// The last pause's survivors by age, from which the next takes its tenuring threshold.
    ages: AgeTable,
    threshold: Threshold,
    survivor_ratio: u64,

    young_size: young_size::YoungSize,
    heap_size: heap_size::HeapSize,
    occupancy: occupancy::MarkingThreshold,
    /// `MarkSweepDeadRatio`
    dead_percent: u64,
    explicit_gc_marks: bool,
    /// A toy heap's program would be over before a real marking cycle.
    marks_at_once: bool,
}

/// G1 goes round these in order, and a full pause takes it back to the first.
enum Phase {
    YoungOnly,
    /// The next young pause starts a marking cycle.
    CycleRequested,
    Marking(marking::Cycle),
    /// A cycle was called off in this very stop of the program, so no other can start yet.
    CycleEnding,
    /// One more young pause comes before the mixed ones.
    PrepareMixed,
    Mixed,
}

impl Plan for G1 {
    fn allocate(
        &mut self,
        memory: &mut Memory,
        Request { size, .. }: Request,
        roots: &dyn Roots,
    ) -> Result<Room, Shortage> {
        self.catch_up(memory, memory.now(), roots);
        if self.is_humongous(size) {
            self.mark_if_crowded(memory, size, roots);
            let (region, regions) = (self.region_size, size.div_ceil(self.region_size));
            memory.note_placement(PlacementReason::Humongous { region, regions });
        }
        let cause = match self.place_unless_risky(&mut memory.heap, size) {
            Ok(room) => return Ok(room),
            Err(cause) => Cause::Regions(cause),
        };

        self.young_pause(memory, cause, roots);
        for reason in [FullReason::NoRegions, FullReason::LastResort] {
            if let Some(room) = self.place_or_grow(memory, size) {
                return Ok(room);
            }
            self.full_pause(memory, cause, reason, size, roots);
        }
        self.place_or_grow(memory, size).ok_or(Shortage::Heap)
    }

    fn take_buffer(
        &mut self,
        memory: &mut Memory,
        least: u64,
        wanted: u64,
        roots: &dyn Roots,
    ) -> Option<Range<u64>> {
        self.catch_up(memory, memory.now(), roots);
        let size = self.eden.room_for_buffer(&mut memory.heap).unwrap_or(wanted).min(wanted);
        if size < least {
            return None;
        }
        self.eden.take(&mut memory.heap, least.max(size.min(LEAST_BUFFER)), size).or_else(|| {
            let (_, start) =
                self.allocate(memory, Request { size, sort: Sort::Internal }, roots).ok()?;
            Some(start..start + size)
        })
    }

    fn largest_buffer(&self) -> Option<u64> {
        Some(self.region_size / 2)
    }

    fn large_from(&self) -> u64 {
        self.region_size / 2 + 1
    }

    fn collect_minor(&mut self, memory: &mut Memory, roots: &dyn Roots) {
        self.catch_up(memory, memory.now(), roots);
        self.young_pause(memory, Cause::Directive, roots);
    }

    fn collect_full(
        &mut self,
        memory: &mut Memory,
        cause: Cause,
        reason: FullReason,
        roots: &dyn Roots,
    ) {
        self.catch_up(memory, memory.now(), roots);
        match (cause, reason) {
            (Cause::SystemGc | Cause::DirectMemory { .. }, _) if self.explicit_gc_marks => {
                self.finish_cycle(memory, roots);
                self.candidates.abandon(memory);
                self.phase = Phase::CycleRequested;
                self.young_pause(memory, cause, roots);
                self.finish_cycle(memory, roots);
            }
            // Marking unloads classes too, and Metaspace grows meanwhile if it may.
            (Cause::Metadata { requested, .. }, FullReason::Requested) => {
                if !matches!(self.phase, Phase::Marking(_)) {
                    self.request_cycle();
                    self.young_pause(memory, cause, roots);
                }
                let wanted = memory.summary().metadata.committed + requested;
                if memory.metadata_limit().is_some_and(|limit| wanted > limit) {
                    self.full_pause(memory, cause, reason, 0, roots);
                }
            }
            _ => self.full_pause(memory, cause, reason, 0, roots),
        }
    }

    fn catch_up(&mut self, memory: &mut Memory, since: u64, roots: &dyn Roots) {
        match &self.phase {
            Phase::CycleEnding => self.phase = Phase::YoungOnly,
            Phase::Marking(cycle) if cycle.ends_at(memory) <= memory.now() => {
                // The pauses belong where the marking ended, in the midst of the program's wait.
                let (rejoin, late) =
                    (memory.now(), memory.now() - cycle.ends_at(memory).max(since));
                memory.clock -= late;
                self.finish_cycle(memory, roots);
                memory.advance(rejoin.saturating_sub(memory.now()));
            }
            _ => {}
        }
    }

    fn map_archive(&mut self, memory: &mut Memory) -> bool {
        start::map_archive(memory)
    }

    fn names(&self) -> Names {
        const YOUNG: (&str, Scope) = ("G1 Young Generation", Scope::Minor);
        const OLD: (&str, Scope) = ("G1 Old Generation", Scope::Full);
        Names {
            collectors: match self.release.has_concurrent_gc_bean() {
                true => &[YOUNG, ("G1 Concurrent GC", Scope::Marking), OLD],
                false => &[YOUNG, OLD],
            },
            pools: Some(self.release.g1_memory_pools()),
            eden: "G1 Eden Space",
            survivor: "G1 Survivor Space",
            old: "G1 Old Gen",
            permanent: "G1 Perm Gen",
        }
    }

    /// Only the old generation has a maximum, and Eden's use leaves out the regions being filled.
    fn pool(&self, heap: &Heap, role: Role) -> PoolUsage {
        let now = heap.summary(Default::default());
        let usage = |initial, used, committed| PoolUsage { initial, used, committed, max: None };
        let with_margin = |eden: u64| self.release.g1_eden_pool_regions(eden) * self.region_size;
        let first_eden = with_margin(self.young_size.first_eden as u64);
        let in_eden = now.capacity_of(Role::Eden);
        let free = now.regions.map_or(0, |it| (it.eden + it.free) * it.region_size);
        let eden = with_margin(in_eden / self.region_size).min(free);
        match role {
            Role::Eden => {
                let finished = heap.regions.count(RegionKind::Eden) - self.eden.open_regions();
                usage(first_eden, finished as u64 * self.region_size, eden)
            }
            Role::Survivor => usage(0, now.used_by(role), now.capacity_of(role)),
            _ => PoolUsage {
                initial: heap.limits.initial.saturating_sub(first_eden),
                used: now.used() - now.young_used(),
                committed: now.capacity() - eden - now.capacity_of(Role::Survivor),
                max: Some(heap.limits.max),
            },
        }
    }
}

impl G1 {
    /// Humongous objects go straight to the old generation, so each checks whether to start marking.
    fn mark_if_crowded(&mut self, memory: &mut Memory, size: u64, roots: &dyn Roots) {
        let Some(occupancy) = self.wants_cycle(&memory.heap, size) else { return };
        let cause = Cause::Regions(RegionCause::HumongousCrowds { requested: size, occupancy });
        self.request_cycle();
        self.young_pause(memory, cause, roots);
        if self.rules.upgrades_to_full && memory.heap.regions.unused() == 0 {
            self.full_pause(memory, cause, FullReason::NoRegionsAtAll, 0, roots);
        }
        self.catch_up(memory, memory.now(), roots);
    }

    /// The tries that follow a pause.
    fn place_or_grow(&mut self, memory: &mut Memory, size: u64) -> Option<Room> {
        let capacity = memory.heap.regions.capacity();
        let heap = &mut memory.heap;
        let room = self.place(heap, size).ok().or_else(|| {
            self.heap_size.grow(&mut heap.regions, size);
            self.place(heap, size).ok()
        });
        if room.is_some() && self.is_humongous(size) && self.wants_cycle(heap, 0).is_some() {
            self.request_cycle();
        }
        memory.note_growth_for_allocation(capacity, memory.heap.regions.capacity());
        room
    }

    /// Why marking should start, if it should and can, with `more` bytes in the old generation.
    fn wants_cycle(&self, heap: &Heap, more: u64) -> Option<Occupancy> {
        let occupancy = self.occupancy.of(&heap.regions, self.heap_size.planned);
        let can_start = matches!(self.phase, Phase::YoungOnly | Phase::CycleRequested);
        (can_start && occupancy.occupied + more > occupancy.threshold).then_some(occupancy)
    }

    fn request_cycle(&mut self) {
        if matches!(self.phase, Phase::YoungOnly) {
            self.phase = Phase::CycleRequested;
        }
    }

    /// A pause that evacuates, and moves G1 on to its next phase.
    fn young_pause(&mut self, memory: &mut Memory, cause: Cause, roots: &dyn Roots) {
        let mut kind = match self.phase {
            Phase::YoungOnly | Phase::Marking(_) | Phase::CycleEnding => PauseKind::Normal,
            Phase::CycleRequested => PauseKind::ConcurrentStart,
            Phase::PrepareMixed => PauseKind::PrepareMixed,
            Phase::Mixed => PauseKind::Mixed,
        };
        let tops =
            (kind == PauseKind::ConcurrentStart).then(|| marking::Tops::of(&memory.heap.regions));
        let mut pause = self.evacuate(memory, cause, kind, roots);
        pause.note(self.heap_size.grow_if_slow(&mut memory.heap.regions));

        match kind {
            PauseKind::ConcurrentStart if self.may_undo_cycle(&memory.heap, cause) => {
                kind = PauseKind::UndoneStart;
                self.phase = Phase::CycleEnding;
            }
            PauseKind::ConcurrentStart => self.start_cycle(memory, tops.unwrap_or_default(), roots),
            PauseKind::PrepareMixed | PauseKind::Mixed => {
                let more = self.candidates.are_worth_a_pause(memory);
                self.phase = if more { Phase::Mixed } else { Phase::YoungOnly };
            }
            PauseKind::Normal | PauseKind::UndoneStart => {}
        }
        let requests_cycle =
            self.wants_cycle(&memory.heap, 0).filter(|_| kind != PauseKind::PrepareMixed);
        if requests_cycle.is_some() {
            self.request_cycle();
        }

        self.learn_from(&pause, kind, memory);
        let eden_bound = self.size_young(&mut memory.heap.regions);
        pause.record(memory, kind, self.candidates.len(), requests_cycle, eden_bound);
        memory.end_pause(roots);
    }

    /// Whether the pause has freed enough dead humongous arrays to make their cycle needless.
    fn may_undo_cycle(&self, heap: &Heap, cause: Cause) -> bool {
        let for_humongous = matches!(cause, Cause::Regions(cause) if cause.is_humongous());
        self.rules.undoes_cycles && for_humongous && self.wants_cycle(heap, 0).is_none()
    }

    /// Adds a young pause to each of the records from which G1 predicts.
    fn learn_from(&mut self, pause: &evacuation::Pause, kind: PauseKind, memory: &Memory) {
        let run_time = run_time(memory);
        self.young_size.learn_costs(pause, kind, run_time);
        if pause.failed_regions == 0 {
            self.heap_size.note_pause(memory.now() + pause.nanos(), pause.nanos());
        }
        self.occupancy.learn(&memory.heap.regions, kind, pause.old_growth, run_time);
    }

    /// Sets how large Eden may grow before the next pause.
    fn size_young(&mut self, regions: &mut Regions) -> EdenBound {
        let next_is_mixed = matches!(self.phase, Phase::Mixed);
        let outlook = young_size::Outlook {
            planned: self.heap_size.planned,
            free: regions.count(RegionKind::Free),
            survivors: &self.survivors.regions,
            old_bytes: self.candidates.live_in_next_batch(),
            next_is_mixed,
        };
        let bound = self.young_size.choose(regions, outlook);
        self.occupancy.young_bytes = self.young_size.wanted as u64 * regions.size;
        bound
    }
}

/// The time that the program has had, without pauses.
fn run_time(memory: &Memory) -> u64 {
    memory.now() - memory.collector.totals.iter().map(|it| it.nanos).sum::<u64>()
}
