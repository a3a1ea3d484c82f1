//! Serial's minor collection: a breadth-first copy into the to-space, or else the old generation.

use super::sizing::expand_old;
use crate::memory::collector::copy::{Copying, Destination, Destinations, Order, OtherRoots};
use crate::memory::heap::{Heap, remembered};
use crate::memory::object::{Home, Store};
use crate::memory::{Memory, Ref, Roots};
use crate::report::collection::{Cause, PromotionReason, Threshold};

/// What the policy needs to know of a minor collection.
pub struct Outcome {
    pub promoted: u64,
    pub failed: bool,
}

/// Collects with this tenuring threshold, and sets the next.
pub fn collect(
    memory: &mut Memory,
    threshold: &mut Threshold,
    cause: Cause,
    roots: &dyn Roots,
) -> Outcome {
    let rules = memory.collector.rules;
    let mut copying = Copying::begin(memory, cause, ByAge(*threshold), roots);
    let OtherRoots { mut of_classes, of_jvm, cards } = copying.other_roots(roots);
    let mut runs = remembered::runs(&cards, &copying.memory.store);
    if rules.cards_descend {
        runs.reverse();
    }
    if rules.statics_first {
        of_classes.drain(..).for_each(|root| copying.copy(root));
    }
    copying.copy_from_stacks(roots);
    of_classes.into_iter().chain(of_jvm).for_each(|root| copying.copy(root));
    copying.copy_from_cards(&runs.concat());
    let (mut copied, ByAge(last)) = copying.finish(roots);

    let outcome =
        Outcome { promoted: copied.promoted(&memory.heap), failed: copied.failure.is_some() };
    copied.release_young(memory);
    if !outcome.failed {
        *threshold = copied.ages.next_threshold(last, memory.heap[memory.heap.from].capacity());
    } else if rules.swaps_survivors_on_failure {
        memory.heap.swap_survivors();
    }
    copied.record(memory, last.age, *threshold);
    outcome
}

struct ByAge(Threshold);

impl Destinations for ByAge {
    const ORDER: Order = Order::BreadthFirst;

    /// Each object is tried by itself: a small one still enters the to-space after a large one didn't.
    #[inline]
    fn place(&mut self, heap: &mut Heap, store: &Store, object: Ref, size: u64) -> Destination {
        let to = heap.to;
        let reason = if store.age(object) >= self.0.age {
            PromotionReason::Age { threshold: self.0 }
        } else if let Some(offset) = heap[to].claim(size) {
            return Destination::Survivor(offset);
        } else {
            PromotionReason::SurvivorFull { free: heap[to].free(), capacity: heap[to].capacity() }
        };
        let room = heap[Home::Old].claim(size).or_else(|| {
            expand_old(heap, size);
            heap[Home::Old].claim(size)
        });
        room.map_or(Destination::Nowhere, |offset| Destination::Old(offset, reason))
    }
}
