//! Serial's full collection, and what another old generation may do differently.

use crate::memory::collector::compact::Compaction;
use crate::memory::heap::Space;
use crate::memory::object::{Home, MAX_AGE};
use crate::memory::plans::Names;
use crate::memory::{Memory, Roots, Scope};
use crate::report::collection::{Cause, FullReason};
use crate::settings::Flags;

/// With less room than this in the old generation, a full collection follows a minor one.
const NEARLY_FULL: u64 = 10_000;

/// The half of the plan that CMS and toy heaps replace.
pub trait OldGeneration {
    fn names(&self) -> Names;

    /// The default `MaxTenuringThreshold`.
    fn max_tenuring_threshold(&self) -> u64 {
        MAX_AGE.into()
    }

    /// A collection that the program waits for.
    fn collect(&mut self, memory: &mut Memory, cause: Cause, reason: FullReason, roots: &dyn Roots);

    /// Why it asks for one after a minor collection that it grew by `expansion` for, if it does.
    fn asks_for_collection(&self, _old: &Space, _expansion: u64) -> Option<FullReason> {
        None
    }

    /// Stands in for a background thread. True if it collected.
    fn collect_in_background(&mut self, _memory: &mut Memory, _roots: &dyn Roots) -> bool {
        false
    }
}

/// Most full collections leave some dead objects low in the old generation, which saves moving
/// everything above them.
pub struct Compactor {
    /// `MarkSweepDeadRatio`
    dead_percent: u64,
    /// `MarkSweepAlwaysCompactCount`: every so many collections leave none.
    period: u64,
}

impl Compactor {
    pub fn new(flags: &Flags, dead_percent: u64) -> Compactor {
        Compactor {
            dead_percent: flags.mark_sweep_dead_ratio.unwrap_or(dead_percent),
            period: flags.mark_sweep_always_compact_count.unwrap_or(4),
        }
    }

    fn dead_wood_budget(&self, memory: &Memory, reason: FullReason) -> u64 {
        if reason == FullReason::LastResort || memory.full_collections().is_multiple_of(self.period)
        {
            return 0;
        }
        memory.heap[Home::Old].capacity() * self.dead_percent / 100
    }
}

impl OldGeneration for Compactor {
    fn names(&self) -> Names {
        Names {
            collectors: &[("Copy", Scope::Minor), ("MarkSweepCompact", Scope::Full)],
            pools: None,
            eden: "Eden Space",
            survivor: "Survivor Space",
            old: "Tenured Gen",
            permanent: "Perm Gen",
        }
    }

    fn collect(
        &mut self,
        memory: &mut Memory,
        cause: Cause,
        reason: FullReason,
        roots: &dyn Roots,
    ) {
        let mut compaction = Compaction::begin(memory, cause, reason, roots);
        let budget = self.dead_wood_budget(compaction.memory, reason);
        let mut left = budget;
        compaction.slide_old(|dead| {
            // The first run that is too long ends it.
            let size = dead.end - dead.start;
            let stays = if size <= left { size } else { 0 };
            left = left.saturating_sub(size);
            stays
        });

        let (from, to) = (compaction.memory.heap.from, compaction.memory.heap.to);
        let spaces = [Home::Old, Home::Eden, from, to];
        let mut destinations = &spaces[..];
        for home in [Home::Eden, from, to] {
            // It never goes back to a space that one object didn't fit in. The search ends at the
            // latest in the object's own space, which has just been emptied.
            compaction.slide(home, |heap, _, size| {
                loop {
                    match heap[destinations[0]].claim(size) {
                        Some(offset) => break (destinations[0], offset),
                        None => destinations = &destinations[1..],
                    }
                }
            });
        }
        let heap = &mut compaction.memory.heap;
        if heap[from].used() == 0 && heap[to].used() > 0 {
            heap.swap_survivors();
        }
        compaction.finish(budget);
    }

    fn asks_for_collection(&self, old: &Space, expansion: u64) -> Option<FullReason> {
        if expansion > 0 {
            return Some(FullReason::OldExpanded { by: expansion });
        }
        (old.free() < NEARLY_FULL).then_some(FullReason::OldNearlyFull { old_free: old.free() })
    }
}
