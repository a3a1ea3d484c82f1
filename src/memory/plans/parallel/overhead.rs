//! `GC overhead limit exceeded`: giving up when full collections follow each other and free almost
//! nothing.

use crate::settings::Flags;

/// The JVM gives up after so many futile full collections in a row.
const FUTILE_LIMIT: u32 = 5;

pub struct OverheadLimit {
    /// `UseGCOverheadLimit`
    is_on: bool,
    /// `GCTimeLimit` and `GCHeapFreeLimit`: a full collection is futile if collections take more of
    /// the time than the first, and it leaves less free than the second.
    time_limit: f64,
    free_limit: f64,
    futile_collections: u32,
    is_near: bool,
    is_exceeded: bool,
}

impl OverheadLimit {
    pub fn new(flags: &Flags) -> OverheadLimit {
        OverheadLimit {
            is_on: flags.use_gc_overhead_limit.unwrap_or(true),
            time_limit: flags.gc_time_limit.unwrap_or(98) as f64 / 100.0,
            free_limit: flags.gc_heap_free_limit.unwrap_or(2) as f64 / 100.0,
            futile_collections: 0,
            is_near: false,
            is_exceeded: false,
        }
    }

    pub fn note_scavenge(&mut self) {
        self.futile_collections = 0;
    }

    /// `rooms` has what is free in Eden and in the old generation, each with its largest size.
    pub fn note_full(&mut self, cost: f64, rooms: [(u64, u64); 2]) {
        let is_scarce = |(free, max)| (free as f64) < max as f64 * self.free_limit;
        let is_futile = self.is_on && cost > self.time_limit && rooms.into_iter().all(is_scarce);
        self.futile_collections = if is_futile { self.futile_collections + 1 } else { 0 };
        self.is_near = self.futile_collections == FUTILE_LIMIT - 1;
        if self.futile_collections == FUTILE_LIMIT {
            (self.futile_collections, self.is_exceeded) = (0, true);
        }
    }

    /// Whether the next full collection is the last try before the limit. It says so once.
    pub fn take_near(&mut self) -> bool {
        std::mem::take(&mut self.is_near)
    }

    /// Whether the waiting allocation ends in the error. It says so once.
    pub fn take_exceeded(&mut self) -> bool {
        std::mem::take(&mut self.is_exceeded)
    }
}
