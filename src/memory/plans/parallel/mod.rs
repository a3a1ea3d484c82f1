//! The Parallel collector, with one thread: where a new object goes, and when to collect.
//!
//! | Module | Job |
//! | --- | --- |
//! | `young`, `old` | The scavenge and the full collection |
//! | `clock`, `goals` | How long they take, and whether that is too long |
//! | `adaptive`, `layout` | How large the spaces should then be, and moving their boundaries |
//! | `overhead` | When to give up |
//! | `startup` | The JVM's own objects |

mod adaptive;
mod clock;
mod goals;
mod layout;
mod old;
mod overhead;
mod startup;
mod young;

use adaptive::Adaptive;
use clock::Clock;
use layout::{Layout, claim_old, grow_old};
use old::Compactor;

use super::{Launch, Names, Plan, PoolUsage, Request, Room};
use crate::memory::collector::average::PaddedAverage;
use crate::memory::heap::Heap;
use crate::memory::object::Home;
use crate::memory::{Memory, Roots, Scope, StartFailure};
use crate::report::Shortage;
use crate::report::collection::{Cause, FullReason, PlacementReason, Role, Threshold};
use crate::settings::release::parallel::ParallelRules;
use crate::settings::{Release, Settings};

/// When not even a full collection makes room in Eden, so many objects go straight to the old
/// generation before the next is tried. HotSpot calls this the death march.
const MARCH: u64 = 64;

struct Parallel {
    release: Release,
    rules: ParallelRules,
    layout: Layout,
    compactor: Compactor,
    clock: Clock,
    /// Absent under `-XX:-UseAdaptiveSizePolicy`.
    adaptive: Option<Adaptive>,
    threshold: Threshold,
    /// The estimate of what the next scavenge will promote.
    promoted: PaddedAverage,
    /// The sizes of the objects that were made in the old generation, in words.
    made_old: PaddedAverage,
    scavenges_before_full: bool,
    /// Whether a scavenge copies into buffers, which are too large for a toy heap.
    copies_in_buffers: bool,
    /// How many objects the march has reached. It is 0 while there is none.
    marched: u64,
}

pub fn launch(settings: &Settings) -> Result<Launch, StartFailure> {
    let Settings { release, flags, .. } = settings;
    let (rules, is_toy) = (release.parallel_rules(), settings.heap.is_some());
    let (layout, warnings) = Layout::of(settings)?;
    let adapts = flags.use_adaptive_size_policy.unwrap_or(true) && !is_toy;
    let heap = layout.first_heap(adapts);
    let adaptive = adapts.then(|| Adaptive::new(flags, rules, &heap));
    let plan = Parallel {
        release: *release,
        rules,
        compactor: Compactor::new(flags, rules, is_toy),
        threshold: adaptive::first_threshold(flags, rules, adapts),
        clock: Clock::default(),
        layout,
        adaptive,
        promoted: PaddedAverage::default(),
        made_old: PaddedAverage::default(),
        scavenges_before_full: flags.scavenge_before_full_gc.unwrap_or(rules.scavenges_before_full),
        copies_in_buffers: !is_toy,
        marched: 0,
    };
    Ok(Launch { plan: Box::new(plan), heap, warnings })
}

impl Plan for Parallel {
    fn allocate(
        &mut self,
        memory: &mut Memory,
        request: Request,
        roots: &dyn Roots,
    ) -> Result<Room, Shortage> {
        let size = request.size;
        if let Some(room) = in_eden(memory, size).or_else(|| self.in_old_at_once(memory, size)) {
            return Ok(room);
        }
        let cause =
            Cause::AllocationFailure { requested: size, eden_free: memory.heap[Home::Eden].free() };
        let room = if self.rules.chooses_collection_by_size {
            self.collect_by_size(memory, size, cause, roots)
        } else {
            self.collect_in_turn(memory, size, cause, roots)
        };
        let room = room.or_else(|| self.in_old_after_collecting(memory, size)).or_else(|| {
            self.collect_full(memory, cause, FullReason::LastResort, roots);
            in_eden(memory, size).or_else(|| self.in_old_after_collecting(memory, size))
        });
        if self.adaptive.as_mut().is_some_and(|it| it.overhead.take_exceeded()) {
            // The room that it may have found goes to waste.
            room.into_iter().for_each(|(home, _)| memory.heap[home].note_buffer());
            return Err(Shortage::GcOverhead);
        }
        room.ok_or(Shortage::Heap)
    }

    fn collect_minor(&mut self, memory: &mut Memory, roots: &dyn Roots) {
        self.collect_young(memory, Cause::Directive, roots);
    }

    fn collect_full(
        &mut self,
        memory: &mut Memory,
        cause: Cause,
        reason: FullReason,
        roots: &dyn Roots,
    ) {
        if self.scavenges_before_full && self.promotion_risk(&memory.heap).is_none() {
            self.scavenge(memory, cause, is_timed(cause, reason), roots);
            memory.note_full_follows();
        }
        self.compact(memory, cause, reason, roots);
    }

    fn map_archive(&mut self, memory: &mut Memory) -> bool {
        if let Some(archive) = self.release.archived_lump(memory.heap.limits.max)
            && archive.allocated > memory.heap[Home::Old].free()
        {
            grow_old(&mut memory.heap, archive.allocated);
        }
        memory.map_archive_into_old().is_some()
    }

    fn zero_per_kib(&self) -> u64 {
        clock::ZERO_PER_KIB
    }

    fn names(&self) -> Names {
        const YOUNG: (&str, Scope) = ("PS Scavenge", Scope::Minor);
        const OLD: (&str, Scope) = ("PS MarkSweep", Scope::Full);
        Names {
            collectors: if self.rules.lists_full_collector_first {
                &[OLD, YOUNG]
            } else {
                &[YOUNG, OLD]
            },
            pools: Some(self.release.parallel_memory_pools()),
            eden: "PS Eden Space",
            survivor: "PS Survivor Space",
            old: "PS Old Gen",
            permanent: "PS Perm Gen",
        }
    }

    fn pool(&self, heap: &Heap, role: Role) -> PoolUsage {
        let (geometry, (eden, survivor)) = (&self.layout.geometry, self.layout.first_split());
        let from = &heap[heap.from];
        match role {
            Role::Eden => PoolUsage::of(&heap[Home::Eden], eden, self.layout.largest_eden(heap)),
            Role::Survivor => PoolUsage::of(from, survivor, from.capacity()),
            _ => PoolUsage::of(&heap[Home::Old], geometry.old, geometry.old_max),
        }
    }
}

/// Placing an object that Eden has no room for.
impl Parallel {
    /// Collecting wouldn't be worth it for a large object, nor during the march.
    fn in_old_at_once(&mut self, memory: &mut Memory, size: u64) -> Option<Room> {
        let eden = &memory.heap[Home::Eden];
        let reason = if is_large(&memory.heap, size) {
            PlacementReason::HalfOfEden { eden: eden.capacity(), eden_free: eden.free() }
        } else if (1..MARCH).contains(&self.marched) {
            self.marched += 1;
            PlacementReason::EdenStaysFull { eden_free: eden.free() }
        } else {
            self.marched = 0;
            return None;
        };
        self.in_old(memory, size, reason)
    }

    fn in_old_after_collecting(&mut self, memory: &mut Memory, size: u64) -> Option<Room> {
        let capacity = memory.heap[Home::Old].capacity();
        let eden_free = memory.heap[Home::Eden].free();
        let room = self.in_old(memory, size, PlacementReason::EdenStaysFull { eden_free });
        memory.note_growth_for_allocation(capacity, memory.heap[Home::Old].capacity());
        room
    }

    fn in_old(&mut self, memory: &mut Memory, size: u64, reason: PlacementReason) -> Option<Room> {
        let offset = claim_old(&mut memory.heap, size)?;
        self.made_old.sample_sparing_zero(size / 8);
        self.note_capacity(&mut memory.heap);
        memory.note_placement(reason);
        Some((Home::Old, offset))
    }

    /// A scavenge, then a full collection, for as long as Eden has no room.
    fn collect_in_turn(
        &mut self,
        memory: &mut Memory,
        size: u64,
        cause: Cause,
        roots: &dyn Roots,
    ) -> Option<Room> {
        let was_full = self.collect_young(memory, cause, roots);
        let mut room = in_eden(memory, size);
        if room.is_none() && !was_full {
            let (eden, old_free) = (memory.heap[Home::Eden].free(), memory.heap[Home::Old].free());
            self.collect_full(memory, cause, FullReason::LargerThanEden { eden, old_free }, roots);
            room = in_eden(memory, size);
        }
        if room.is_some() {
            self.marched = 0;
        } else if self.marched == 0 && !is_large(&memory.heap, size) {
            self.marched = 1;
        }
        room
    }

    /// A full collection for an object that belongs in the old generation, else a scavenge.
    fn collect_by_size(
        &mut self,
        memory: &mut Memory,
        size: u64,
        cause: Cause,
        roots: &dyn Roots,
    ) -> Option<Room> {
        if is_large(&memory.heap, size) {
            let (eden, old_free) =
                (memory.heap[Home::Eden].capacity(), memory.heap[Home::Old].free());
            self.compact(memory, cause, FullReason::HalfOfEden { eden, old_free }, roots);
        } else {
            self.collect_young(memory, cause, roots);
        }
        in_eden(memory, size)
    }
}

/// Collecting.
impl Parallel {
    /// A scavenge if it is safe, and a full collection if that isn't enough. True if one ran.
    fn collect_young(&mut self, memory: &mut Memory, cause: Cause, roots: &dyn Roots) -> bool {
        if let Some(risk) = self.promotion_risk(&memory.heap) {
            self.compact(memory, cause, risk, roots);
            return true;
        }
        let succeeded = self.scavenge(memory, cause, true, roots);
        let (expected, room) = (self.promoted.padded(), memory.heap[Home::Old].free());
        let reason = if !succeeded {
            FullReason::PromotionFailed
        } else if self.rules.looks_ahead && expected > room {
            FullReason::NextPromotionUnsafe { expected, room }
        } else {
            return false;
        };
        memory.note_full_follows();
        self.compact(memory, cause, reason, roots);
        true
    }

    /// Why a scavenge can't be risked now, if it can't.
    fn promotion_risk(&self, heap: &Heap) -> Option<FullReason> {
        if heap[heap.to].used() > 0 {
            return Some(FullReason::HeapTight);
        }
        let expected = self.promoted.padded().min(heap.young_used());
        let room = if self.rules.counts_room_to_grow {
            heap.old_headroom()
        } else {
            heap[Home::Old].free()
        };
        (expected >= room).then_some(FullReason::PromotionUnsafe { expected, room })
    }

    /// False if promotion failed.
    fn scavenge(
        &mut self,
        memory: &mut Memory,
        cause: Cause,
        timed: bool,
        roots: &dyn Roots,
    ) -> bool {
        let last = self.threshold;
        self.clock.catch_up(memory);
        let (copied, overflowed) =
            young::copy(memory, &mut self.clock, last, self.copies_in_buffers, cause, roots);
        let (heap, succeeded) = (&memory.heap, copied.failure.is_none());
        if let Some(adaptive) = &mut self.adaptive {
            adaptive.goals.note(Scope::Minor, memory.now(), copied.pause_nanos(), timed);
        }
        self.threshold.desired = heap[heap.to].capacity();
        if succeeded {
            let promoted = copied.promoted(heap);
            let made_old = if self.rules.counts_large_objects_as_promoted {
                self.made_old.padded()
            } else {
                0
            };
            self.promoted.sample_sparing_zero(promoted + made_old);
            if let Some(adaptive) = &mut self.adaptive {
                let survived = heap[heap.from].used() + if overflowed { promoted } else { 0 };
                adaptive.size_survivors(
                    survived,
                    overflowed,
                    heap,
                    &self.layout,
                    &mut self.threshold,
                );
                adaptive.overhead.note_scavenge();
            }
        }
        copied.record(memory, last.age, self.threshold);
        if !succeeded {
            return false;
        }
        if let Some(adaptive) = &mut self.adaptive {
            if timed {
                adaptive.size_eden(&memory.heap, &self.layout, Scope::Minor);
            }
            adaptive.resize_young(memory, &self.layout);
        }
        self.end_pause(memory, roots);
        true
    }

    fn compact(
        &mut self,
        memory: &mut Memory,
        cause: Cause,
        mut reason: FullReason,
        roots: &dyn Roots,
    ) {
        let timed = is_timed(cause, reason);
        if timed
            && reason != FullReason::LastResort
            && self.adaptive.as_mut().is_some_and(|it| it.overhead.take_near())
        {
            reason = FullReason::NearOverheadLimit;
        }
        self.clock.catch_up(memory);
        let start = memory.now();
        self.compactor.collect(memory, &mut self.clock, cause, reason, !timed, roots);
        if let Some(adaptive) = &mut self.adaptive {
            adaptive.goals.note(Scope::Full, start, memory.now() - start, timed);
            if timed {
                adaptive.resize_after_full(memory, &self.layout, self.promoted.padded());
            }
        }
        self.end_pause(memory, roots);
    }

    fn end_pause(&mut self, memory: &mut Memory, roots: &dyn Roots) {
        self.clock.catch_up(memory);
        self.note_capacity(&mut memory.heap);
        memory.end_pause(roots);
    }

    fn note_capacity(&self, heap: &mut Heap) {
        heap.limits.max_memory = self.layout.max_memory(heap, self.adaptive.is_some());
    }
}

fn in_eden(memory: &mut Memory, size: u64) -> Option<Room> {
    Some((Home::Eden, memory.heap[Home::Eden].claim(size)?))
}

fn is_large(heap: &Heap, size: u64) -> bool {
    size >= heap[Home::Eden].capacity() / 2
}

/// Whether adaptive sizing learns from it. It doesn't from what the program itself asks for.
fn is_timed(cause: Cause, reason: FullReason) -> bool {
    reason != FullReason::Requested || matches!(cause, Cause::Metadata { .. })
}
