//! The JVM's own objects in a scavenge. They compete with the program's for the survivor space, so
//! it matters how many of them come first.

use crate::memory::lumps::CHAIN;
use crate::memory::{Memory, Ref};
use crate::report::collection::Threshold;
use crate::settings::release::parallel::StartupOrder;

/// What one scavenge will copy of the start-up data into the survivor space.
#[derive(Default)]
pub struct StartupData {
    order: StartupOrder,
    pub bytes: u64,
    /// How many of its arrays are too large for a buffer, before the program's objects and after.
    pub large_early: u64,
    pub large_late: u64,
    /// The buffers that it needs beyond its size, as its middling arrays leave some part empty.
    pub spare_buffers: u64,
}

impl StartupData {
    /// It is young until its age or a full collection promotes it.
    pub fn of(memory: &Memory, threshold: Threshold) -> StartupData {
        let (order, earlier) = (memory.release.startup_order(), memory.minor_collections());
        if !memory.real_startup || memory.full_collections() > 0 || earlier >= threshold.age.into()
        {
            return StartupData { order, ..StartupData::default() };
        }
        let bytes = memory.release.startup_lump(memory.sharing).live;
        let StartupOrder { large_early, large_late, .. } = order;

        // Its softly held part is copied last, so it is the first to overflow into old. From then on
        // the promoted part leads to the rest, before any root does.
        let cache = memory.lumps.cache;
        if cache != Ref::NULL && !memory.store.is_young(cache) {
            let order = StartupOrder { before: [u64::MAX; 3], ..order };
            let large_early = (large_early + large_late).min(1);
            return StartupData { order, bytes, large_early, ..StartupData::default() };
        }
        let spare_buffers = order.spare_buffers[usize::from(earlier > 0)];
        StartupData { order, bytes, large_early, large_late, spare_buffers }
    }

    /// Cuts the JVM's roots into those that come before the statics, before the stacks, before what
    /// the stacks' objects refer to, and last.
    pub fn groups<'a>(&self, roots: &'a [Ref]) -> [&'a [Ref]; 4] {
        let [a, b, c] =
            self.order.before.map(|bytes| (bytes / CHAIN).min(roots.len() as u64) as usize);
        [&roots[..a], &roots[a..b], &roots[b..c], &roots[c..]]
    }
}
