//! The order in which a young pause comes upon objects. It decides which of them get the last of
//! the survivor regions, and which share an old region, so it is HotSpot's.
//!
//! References wait on a stack, and the one that was found last is followed first.

use crate::memory::collector::copy::{Copying, Destinations, OtherRoots};
use crate::memory::heap::remembered::Card;
use crate::memory::object::Store;
use crate::memory::{Memory, Ref, Roots};

/// A long array is followed this many elements at a time.
const SLICE: usize = 50;

pub fn copy_from_roots<D: Destinations>(copying: &mut Copying<D>, roots: &dyn Roots) {
    let OtherRoots { of_classes, of_jvm, mut cards } = copying.other_roots(roots);
    if copying.destinations.collects_old() {
        arrange_for_mixed(&mut cards, copying.memory, &copying.destinations);
    }
    of_jvm.into_iter().for_each(|root| copying.copy(root));
    copying.drain();
    copying.copy_from_stacks(roots);
    of_classes.into_iter().for_each(|root| copying.copy(root));
    copying.copy_from_cards(&cards);
}

/// Cards within the regions being emptied aren't read. Of the other regions, those come first that
/// refer to the old ones being emptied: marking has listed them, and the rest are still in a log.
fn arrange_for_mixed(cards: &mut Vec<Card>, memory: &Memory, plan: &impl Destinations) {
    let Memory { heap, store, .. } = memory;
    let (mut is_listed, mut kept) = (vec![false; heap.regions.len()], Vec::new());
    for (index, &card) in cards.iter().enumerate() {
        store.prefetch_among(&cards[index..]);
        if plan.collects(heap, store, card.holder) {
            continue;
        }
        let region = memory.region_of(card.holder);
        kept.push((card, region));
        card.each_target(store, |target| {
            is_listed[region] =
                is_listed[region] || !store.is_young(target) && plan.collects(heap, store, target);
        });
    }
    kept.sort_by_key(|&(_, region)| !is_listed[region]);
    *cards = kept.into_iter().map(|(card, _)| card).collect();
}

/// The slices come off the stack from first to last, and the elements of each from last to first.
pub fn push_slices(store: &Store, array: Ref, odd_slice_first: bool, stack: &mut Vec<Ref>) {
    let mut end = store.length(array) as usize;
    let last_slice =
        if odd_slice_first { SLICE } else { SLICE + 1 + end.saturating_sub(1) % SLICE };
    let mut start = end.saturating_sub(last_slice);
    while end > 0 {
        stack.extend(store.references_in(array, start..end));
        (start, end) = (start.saturating_sub(SLICE), start);
    }
}
