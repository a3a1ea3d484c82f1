//! The JVM's own objects in a scavenge. They compete with the program's for the survivor space, so
//! it matters how many of them come first.

use crate::memory::lumps::CHAIN;
use crate::memory::{Memory, Ref};
use crate::report::collection::Threshold;
use crate::settings::release::parallel::StartupOrder;

/// What one scavenge will copy of the start-up data into the survivor space.
pub struct StartupData {
    order: StartupOrder,
    pub bytes: u64,
    /// The part that is large arrays, such as the console's buffers, and so is copied outside the
    /// scavenge's buffers. It comes either before the program's objects or after them.
    pub large_early: u64,
    pub large_late: u64,
    /// The room that it takes besides its size, as its middling arrays leave buffers part empty.
    pub waste: u64,
}

impl StartupData {
    /// It is young until its age or a full collection promotes it.
    pub fn of(memory: &Memory, threshold: Threshold) -> StartupData {
        let (order, earlier) = (memory.release.startup_order(), memory.minor_collections());
        let stays_young =
            memory.real_startup && memory.full_collections() == 0 && earlier < threshold.age.into();
        let if_young = |bytes| if stays_young { bytes } else { 0 };
        // Its softly held part is copied last, so it is the first to overflow into old.
        let cache = memory.lumps.cache;
        let is_whole = cache != Ref::NULL && memory.store.is_young(cache);
        let waste = if earlier == 0 { order.first_waste } else { order.later_waste };
        StartupData {
            order,
            bytes: if_young(memory.release.startup_lump(memory.sharing).live),
            large_early: if_young(order.large_early),
            large_late: if_young(order.large_late),
            waste: if is_whole { if_young(waste) } else { 0 },
        }
    }

    /// Cuts the JVM's roots into those that come before the statics, before the stacks, before what
    /// the stacks' objects refer to, and last.
    pub fn groups<'a>(&self, roots: &'a [Ref]) -> [&'a [Ref]; 4] {
        let [a, b, c] =
            self.order.before.map(|bytes| (bytes / CHAIN).min(roots.len() as u64) as usize);
        [&roots[..a], &roots[a..b], &roots[b..c], &roots[c..]]
    }
}
