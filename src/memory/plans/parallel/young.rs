//! Parallel's scavenge: a depth-first copy, through a buffer in each space that it copies to.
//!
//! The buffers spare several threads a lock. One counts as used in full, so that a single small
//! survivor shows as 32 KiB.

use super::clock::Clock;
use super::layout::claim_old;
use super::startup::StartupData;
use crate::memory::collector::copy::{
    BUFFER_RESERVE, Copied, Copying, Destination, Destinations, Order, OtherRoots,
};
use crate::memory::heap::{Bump, Heap, remembered};
use crate::memory::lumps::GRAIN;
use crate::memory::object::shape::Kind;
use crate::memory::object::{Home, Store};
use crate::memory::{KIB, Memory, Ref, Roots};
use crate::report::collection::{Cause, PromotionReason, Threshold};

/// `YoungPLABSize` and `OldPLABSize`
const SURVIVOR_BUFFER: u64 = 32 * KIB;
const OLD_BUFFER: u64 = 8 * KIB;
/// The size of the JVM's own large arrays, such as the console's buffers.
const LARGE_ARRAY: u64 = 16 * KIB;
/// What the JVM's own small objects leave unused before those, on average.
const USUAL_WASTE: u64 = 48;

/// Copies and empties the young generation, and says whether the to-space overflowed.
pub fn copy(
    memory: &mut Memory,
    clock: &mut Clock,
    threshold: Threshold,
    buffered: bool,
    cause: Cause,
    roots: &dyn Roots,
) -> (Copied, bool) {
    let buffer = |home, size| Buffer {
        home,
        size: if buffered { size } else { 0 },
        room: Bump::default(),
        is_spent: false,
    };
    let startup = StartupData::of(memory, threshold);
    let buffers = Buffers {
        threshold,
        survivor: buffer(memory.heap.to, SURVIVOR_BUFFER),
        old: buffer(Home::Old, OLD_BUFFER),
        takes_card_backwards: memory.release.parallel_takes_card_backwards(),
        large_arrays: Bump::default(),
    };
    let mut copying = Copying::begin(memory, cause, buffers, roots);

    copying.destinations.make_room_for_arrays(&mut copying.memory.heap, startup.large_early);

    // Old objects first, then statics, then the stacks, with the JVM's own roots in between.
    let OtherRoots { of_classes, of_jvm, cards } = copying.other_roots(roots);
    for run in remembered::runs(&cards, &copying.memory.store) {
        copying.copy_from_cards(run);
        copying.drain();
    }
    let [first, second, third, last] = startup.groups(&of_jvm);
    follow(&mut copying, first);
    follow(&mut copying, &of_classes);
    follow(&mut copying, second);
    copying.copy_from_stacks(roots);
    follow(&mut copying, third);
    copying.destinations.make_room_for_arrays(&mut copying.memory.heap, startup.large_late);
    follow(&mut copying, last);
    copying.destinations.survivor.waste(&mut copying.memory.heap, startup.spare_buffers);

    let (mut copied, buffers) = copying.finish(roots);
    copied.prices = clock.scavenge_prices(memory, startup.bytes);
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
    survivor: Buffer,
    old: Buffer,
    takes_card_backwards: bool,
    /// Room beside the buffers for those of the JVM's lumps that stand for its large arrays.
    large_arrays: Bump,
}

impl Destinations for Buffers {
    const ORDER: Order = Order::DepthFirst;

    fn takes_card_backwards(&self) -> bool {
        self.takes_card_backwards
    }

    #[inline]
    fn place(&mut self, heap: &mut Heap, store: &Store, object: Ref, size: u64) -> Destination {
        let is_lump = || matches!(store.shape(object).kind, Kind::Lump);
        let reason = if store.age(object) >= self.threshold.age {
            PromotionReason::Age { threshold: self.threshold }
        } else if let Some(offset) = self.claim_survivor(heap, size, is_lump) {
            return Destination::Survivor(offset);
        } else {
            let (free, capacity) = (heap[heap.to].free(), heap[heap.to].capacity());
            if !self.survivor.is_spent {
                PromotionReason::SurvivorFull { free, capacity }
            } else {
                PromotionReason::NoSurvivorBuffer { free, buffer: self.survivor.size }
            }
        };
        let room = self.old.claim(heap, size, is_lump);
        // After one failure, only what fits in the last buffer is promoted.
        self.old.is_spent |= room.is_none();
        room.map_or(Destination::Nowhere, |offset| Destination::Old(offset, reason))
    }
}

impl Buffers {
    fn make_room_for_arrays(&mut self, heap: &mut Heap, count: u64) {
        let (space, size) = (&mut heap[self.survivor.home], count * LARGE_ARRAY);
        if size > 0
            && !self.survivor.is_spent
            && let Some(start) = space.claim(size)
        {
            space.note_buffer();
            self.large_arrays = Bump::from(start..start + size);
        }
    }

    #[inline]
    fn claim_survivor(
        &mut self,
        heap: &mut Heap,
        size: u64,
        is_lump: impl Fn() -> bool,
    ) -> Option<u64> {
        if size == GRAIN && size <= self.large_arrays.free() && is_lump() {
            return self.large_arrays.claim(size);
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

    /// Takes so many buffers, as far as there is room, and puts nothing in them.
    fn waste(&mut self, heap: &mut Heap, count: u64) {
        for _ in 0..count {
            self.is_spent = self.is_spent || heap[self.home].claim(self.size).is_none();
            heap[self.home].note_buffer();
        }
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
        let goes_on = is_lump && last.end + BUFFER_RESERVE == start;
        let top = if goes_on { last.top + BUFFER_RESERVE + USUAL_WASTE } else { start };
        self.room = Bump::from(top..start + self.size - BUFFER_RESERVE);
        self.room.claim(size)
    }
}
