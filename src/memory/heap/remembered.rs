//! The old objects that may point at young ones, so that a minor collection need not read the rest.
//!
//! HotSpot marks 512-byte cards of the old generation. Here a card is a whole small object, or
//! that many bytes of a large array.

use std::ops::Range;

use crate::memory::Ref;
use crate::memory::object::{Flag, Home, Store};

const CARD_BYTES: u64 = 512;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Card {
    pub holder: Ref,
    /// Which part of a large array of references. Any other object is one card.
    pub part: Option<u32>,
}

impl AsRef<Ref> for Card {
    fn as_ref(&self) -> &Ref {
        &self.holder
    }
}

impl Card {
    /// The card that covers this element of an array, or any field of another object.
    #[inline]
    pub fn covering(store: &mut Store, holder: Ref, index: usize) -> Card {
        let part = part_of(store, index);
        Card { holder, part: store.backing_of_references(holder).map(|_| part) }
    }

    /// The card after this one in the same object.
    pub fn next(self, store: &Store) -> Option<Card> {
        let more = self.elements(store)?.end < store.length(self.holder) as usize;
        more.then(|| Card { part: self.part.map(|part| part + 1), ..self })
    }

    /// The elements that it covers, if it is a part of an array.
    fn elements(self, store: &Store) -> Option<Range<usize>> {
        let count = (CARD_BYTES / u64::from(store.layout.reference)) as usize;
        let start = self.part? as usize * count;
        Some(start..(start + count).min(store.length(self.holder) as usize))
    }

    /// Visits the references in it, but for those to tenured objects, which no minor collection
    /// cares about. An old reference object holds its referent like any field.
    #[inline]
    pub fn each_target(self, store: &Store, mut visit: impl FnMut(Ref)) {
        let mut visit = |target| {
            if !store.is_tenured(target) {
                visit(target);
            }
        };
        if let Some(range) = self.elements(store) {
            return store.references_in(self.holder, range).for_each(visit);
        }
        store.referent(self.holder).into_iter().for_each(&mut visit);
        store.each_reference(self.holder, visit);
    }

    /// Its number in HotSpot's card table.
    fn number(self, store: &Store) -> u64 {
        store.offset(self.holder) / CARD_BYTES + u64::from(self.part.unwrap_or(0))
    }

    /// Sets its mark, and says whether that changed anything.
    #[inline]
    fn set_dirty(self, store: &mut Store, dirty: bool) -> bool {
        let large =
            self.part.and_then(|part| Some((part, store.backing_of_references(self.holder)?)));
        let Some((part, backing)) = large else {
            let changed = store.has(self.holder, Flag::Dirty) != dirty;
            store.set_flag(self.holder, Flag::Dirty, dirty);
            return changed;
        };
        if backing.dirty.len() <= part as usize {
            backing.dirty.resize(part as usize + 1, false);
        }
        std::mem::replace(&mut backing.dirty[part as usize], dirty) != dirty
    }
}

#[inline]
fn part_of(store: &Store, index: usize) -> u32 {
    (index as u64 * u64::from(store.layout.reference) / CARD_BYTES) as u32
}

#[derive(Default)]
pub struct RememberedSet {
    pub cards: Vec<Card>,
    /// Whether a clean card may point at a young object too, as after a full collection.
    pub is_incomplete: bool,
}

impl RememberedSet {
    /// The write barrier, for a holder that needs it. Like HotSpot's, it ignores the value. A large
    /// array has no mark of its own, so each store in an old one comes here.
    #[inline]
    pub fn note_store(&mut self, store: &mut Store, holder: Ref, index: usize) {
        let part = part_of(store, index) as usize;
        if store.backing_of_references(holder).is_none_or(|it| it.dirty.get(part) != Some(&true)) {
            let card = Card::covering(store, holder, index);
            self.add(store, card);
        }
    }

    /// The write barrier for a range of elements that isn't empty.
    pub fn note_stores(&mut self, store: &mut Store, array: Ref, range: Range<usize>) {
        let last = Card::covering(store, array, range.end - 1);
        let mut next = Some(Card::covering(store, array, range.start));
        while let Some(card) = next {
            self.add(store, card);
            next = card.next(store).filter(|_| card != last);
        }
    }

    #[inline]
    pub fn add(&mut self, store: &mut Store, card: Card) {
        if store.home(card.holder) != Home::Scratch && card.set_dirty(store, true) {
            self.cards.push(card);
        }
    }

    /// Remembers each card of an old object that refers to a young one, or to another that is tracked.
    #[inline]
    pub fn add_if_pointing_at_young(&mut self, store: &mut Store, holder: Ref) {
        let mut next = (!store.shape(holder).is_leaf).then(|| Card::covering(store, holder, 0));
        while let Some(card) = next {
            self.add_card_if_pointing_at_young(store, card);
            next = card.next(store);
        }
    }

    #[inline]
    pub fn add_card_if_pointing_at_young(&mut self, store: &mut Store, card: Card) {
        let mut found = false;
        card.each_target(store, |target| found = found || store.is_tracked(target));
        if found {
            self.add(store, card);
        }
    }

    /// Cleans all cards, and gives those that were dirty.
    pub fn take(&mut self, store: &mut Store) -> Vec<Card> {
        let cards = std::mem::take(&mut self.cards);
        for (index, card) in cards.iter().enumerate() {
            store.prefetch_among(&cards[index..]);
            card.set_dirty(store, false);
        }
        cards
    }

    /// As [`take`](Self::take), in address order.
    pub fn take_in_order(&mut self, store: &mut Store) -> Vec<Card> {
        let cards = std::mem::take(&mut self.cards);
        let mut placed = Vec::with_capacity(cards.len());
        for (index, &card) in cards.iter().enumerate() {
            store.prefetch_among(&cards[index..]);
            card.set_dirty(store, false);
            // The offsets of all the heap's old objects count from one place.
            let area = (store.home(card.holder) as u8).max(Home::Humongous as u8);
            placed.push((area, store.offset(card.holder), card));
        }
        // They come in long runs, which the stable sort merges.
        placed.sort_by_key(|&(area, offset, card)| (area, offset, card.part));
        placed.into_iter().map(|(_, _, card)| card).collect()
    }
}

/// Cuts cards that are in address order into runs of neighbours, which HotSpot scans in one go.
pub fn runs<'a>(cards: &'a [Card], store: &Store) -> Vec<&'a [Card]> {
    cards.chunk_by(|low, high| high.number(store).abs_diff(low.number(store)) <= 1).collect()
}
