//! Parallel's scavenge: a depth-first copy, through a buffer in each space that it copies to.
//!
//! The buffers spare several threads a lock. One counts as used in full, so that a single small
//! survivor shows as 32 KiB.

use super::layout::claim_old;
use crate::memory::collector::copy::{
    Copied, Copying, Destination, Destinations, Order, OtherRoots,
};
use crate::memory::heap::{Bump, Heap, remembered};
use crate::memory::object::shape::Kind;
use crate::memory::object::{Home, Store};
use crate::memory::{KIB, Memory, Ref, Roots};
use crate::report::collection::{Cause, PromotionReason, Threshold};

/// `YoungPLABSize` and `OldPLABSize`
const SURVIVOR_BUFFER: u64 = 32 * KIB;
const OLD_BUFFER: u64 = 8 * KIB;
/// A buffer's last bytes are kept for the filler that closes it.
const RESERVE: u64 = 16;
/// What the JVM's own small objects leave unused before those, on average.
const USUAL_WASTE: u64 = 48;

/// Copies and empties the young generation, and says whether the to-space overflowed.
pub fn copy(
    memory: &mut Memory,
    threshold: Threshold,
    buffered: bool,
    cause: Cause,
    roots: &dyn Roots,
) -> (Copied, bool) {
    let rules = memory.release.parallel_rules();
    let buffer = |home, size| Buffer {
        home,
        size: if buffered { size } else { 0 },
        room: Bump::default(),
        is_spent: false,
    };
    // The start-up data is young until its age or a full collection promotes it.
    let earlier = memory.minor_collections();
    let has_startup_data = memory.real_startup && memory.full_collections() == 0 && earlier < threshold.age.into();
    let buffers = Buffers {
        threshold,
        large_startup_bytes: if has_startup_data { rules.large_startup_bytes } else { 0 },
        survivor: buffer(memory.heap.to, SURVIVOR_BUFFER),
        old: buffer(Home::Old, OLD_BUFFER),
    };
    let mut copying = Copying::begin(memory, cause, buffers, roots);
    if has_startup_data && buffered {
        let to = copying.memory.heap.to;
        copying.memory.heap[to].claim(rules.startup_waste[usize::from(earlier > 0)]);
        copying.memory.heap[to].note_buffer();
    }
    let OtherRoots { of_classes, of_jvm, cards } = copying.other_roots(roots);
    for run in remembered::runs(&cards, &copying.memory.store) {
        run.iter().for_each(|&card| copying.copy_from_card(card));
        copying.drain();
    }
    let (early_jvm, late_jvm) = of_jvm.split_at(of_jvm.len() * rules.jvm_roots_before_stacks / 100);
    let (early_classes, late_classes) =
        of_classes.split_at(if rules.classes_before_stacks { of_classes.len() } else { 0 });
    follow(&mut copying, early_classes);
    follow(&mut copying, early_jvm);
    copying.copy_from_stacks(roots);
    copying.drain();
    follow(&mut copying, late_classes);
    follow(&mut copying, late_jvm);

    let (mut copied, buffers) = copying.finish(roots);
    copied.release_young(memory);
    (copied, buffers.survivor.is_spent)
}

/// Copies one group of roots, and then all that they lead to.
fn follow(copying: &mut Copying<Buffers>, group: &[Ref]) {
    group.iter().for_each(|&root| copying.copy(root));
    copying.drain();
}

struct Buffers {
    threshold: Threshold,
    /// How many more bytes of lumps stand for arrays that are too large for a buffer.
    large_startup_bytes: u64,
    survivor: Buffer,
    old: Buffer,
}

impl Destinations for Buffers {
    const ORDER: Order = Order::DepthFirst;

    #[inline]
    fn place(&mut self, heap: &mut Heap, store: &Store, object: Ref, size: u64) -> Destination {
        let is_lump = || matches!(store.shape(object).kind, Kind::Lump);
        let reason = if store.age(object) >= self.threshold.age {
            PromotionReason::Age { threshold: self.threshold }
        } else if let Some(offset) = self.claim_survivor(heap, size, is_lump) {
            return Destination::Survivor(offset);
        } else {
            let to = &heap[heap.to];
            PromotionReason::SurvivorFull { free: to.free(), capacity: to.capacity() }
        };
        let room = self.old.claim(heap, size, is_lump);
        // After one failure, only what fits in the last buffer is promoted.
        self.old.is_spent |= room.is_none();
        room.map_or(Destination::Nowhere, |offset| Destination::Old(offset, reason))
    }
}

impl Buffers {
    #[inline]
    fn claim_survivor(&mut self, heap: &mut Heap, size: u64, is_lump: impl Fn() -> bool) -> Option<u64> {
        if self.large_startup_bytes >= size && is_lump() && size == KIB {
            self.large_startup_bytes -= size;
            return heap[self.survivor.home].claim(size);
        }
        self.survivor.claim(heap, size, is_lump)
    }
}

struct Buffer {
    home: Home,
    size: u64,
    room: Bump,
    /// Whether its space has refused it more room, so that it no longer asks.
    is_spent: bool,
}

impl Buffer {
    #[inline]
    fn claim(&mut self, heap: &mut Heap, size: u64, is_lump: impl Fn() -> bool) -> Option<u64> {
        self.room.claim(size).or_else(|| self.claim_in_space(heap, size, is_lump()))
    }

    fn claim_in_space(&mut self, heap: &mut Heap, size: u64, is_lump: bool) -> Option<u64> {
        let home = self.home;
        let mut take =
            |size| if home == Home::Old { claim_old(heap, size) } else { heap[home].claim(size) };
        if self.is_spent {
            return None;
        }
        if size > self.size / 2 {
            return take(size);
        }
        let last = std::mem::take(&mut self.room);
        let Some(start) = take(self.size) else {
            self.is_spent = true;
            return None;
        };
        heap[home].note_buffer();
        // A lump's small objects fill one buffer to its end, and go on in the next.
        let goes_on = is_lump && last.end + RESERVE == start;
        let top = if goes_on { last.top + RESERVE + USUAL_WASTE } else { start };
        self.room = Bump::from(top..start + self.size - RESERVE);
        self.room.claim(size)
    }
}
