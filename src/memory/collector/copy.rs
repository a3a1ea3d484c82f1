//! Copying: move what lives out of the young spaces, then forget the rest.
//!
//! The plan hands over the roots in its collector's order, and says where each survivor goes.
//! The order matters, since it decides who gets the last of the survivor space.

use super::references::{self, Tracer};
use super::tenuring::AgeTable;
use super::{MOVE_WORK, Scope, Tally};
use crate::memory::heap::Heap;
use crate::memory::heap::remembered::Card;
use crate::memory::object::{Flag, Home, MAX_AGE, Scout, Store};
use crate::memory::{Memory, Phase, Ref, Roots, Type, costs};
use crate::report::collection::{
    Cause, Kind, LifeStep, Minor, PromotionFailure, PromotionReason, Resize, ResizeReason, Role,
    Threshold,
};

/// The last bytes of a buffer that survivors are copied into are kept for the filler that closes it.
pub const BUFFER_RESERVE: u64 = 16;

/// A plan's say in a copying collection.
pub trait Destinations {
    const ORDER: Order;

    /// Takes room for a surviving object.
    fn place(&mut self, heap: &mut Heap, store: &Store, object: Ref, size: u64) -> Destination;

    /// Whether the object lies in what is being emptied.
    #[inline]
    fn collects(&self, heap: &Heap, store: &Store, object: Ref) -> bool {
        store.is_young(object) && store.home(object) != heap.to
    }

    /// Whether some old objects are among those.
    fn collects_old(&self) -> bool {
        false
    }

    /// Whether a reference object that is promoted may still lose its referent.
    fn clears_promoted_references(&self) -> bool {
        false
    }

    /// Whether the fields in a dirty card come off the stack from last to first, as elements do.
    fn takes_card_backwards(&self) -> bool {
        false
    }

    /// Hears of each reference to an object that needn't be copied.
    #[inline]
    fn pass(&mut self, _heap: &Heap, _store: &Store, _object: Ref) {}

    /// Pushes an array's elements for a depth-first copy, which takes the last one first.
    fn push_elements(&self, store: &Store, array: Ref, stack: &mut Vec<Ref>) {
        store.each_reference(array, |element| stack.push(element));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// Cheney's algorithm: the objects that arrive in the to-space and in the old generation are
    /// themselves the queues of objects whose fields are still to be followed.
    BreadthFirst,
    /// With a stack of the references that are still to be followed.
    DepthFirst,
}

/// Where an object goes, with its offset there.
pub enum Destination {
    Survivor(u64),
    Old(u64, PromotionReason),
    /// It is old already, and leaves a region that is being emptied.
    OtherOld(u64),
    /// There is no room, so it stays where it is.
    Nowhere,
}

/// The roots that aren't on a thread's stack.
pub struct OtherRoots {
    pub of_classes: Vec<Ref>,
    pub of_jvm: Vec<Ref>,
    /// The parts of old objects that may point at young ones, in address order. Every old object
    /// counts as alive, reachable or not.
    pub cards: Vec<Card>,
}

pub struct Copying<'a, D> {
    pub memory: &'a mut Memory,
    pub destinations: D,
    outcome: Copied,
    /// The objects that have come to the old generation and may refer to others.
    promoted: Vec<Ref>,
    /// How many of those, and of the to-space's objects, have been scanned.
    promoted_scanned: usize,
    survivors_scanned: usize,
    /// Depth first, the references that are still to be followed. Breadth first, the objects that
    /// found no room and whose fields are still to be scanned.
    stack: Vec<Ref>,
    /// Whether a call further up is already working through such objects.
    scanning_stranded: bool,
    /// The cards whose references went on the stack.
    pushed_cards: Vec<Card>,
    /// Reference objects whose referents may be dead. Nothing once they are being processed.
    discovered: Option<Vec<Ref>>,
    /// The references of the object being scanned.
    targets: Vec<Ref>,
}

/// What a copying collection did.
pub struct Copied {
    pub tally: Tally,
    pub ages: AgeTable,
    pub failure: Option<PromotionFailure>,
    /// The bytes of the objects that moved.
    pub moved: u64,
    pub prices: costs::Prices,
    objects_moved: u64,
    cards_scanned: u64,
}

impl<'a, D: Destinations> Copying<'a, D> {
    pub fn begin(memory: &'a mut Memory, cause: Cause, destinations: D, roots: &dyn Roots) -> Self {
        let tally = memory.begin_collection(cause, Scope::Minor, roots);
        memory.collector.references.forget_done(&memory.store, true);
        Copying {
            destinations,
            outcome: Copied {
                tally,
                ages: AgeTable::default(),
                failure: None,
                moved: 0,
                prices: costs::Prices::MINOR,
                objects_moved: 0,
                cards_scanned: 0,
            },
            promoted: Vec::new(),
            promoted_scanned: 0,
            survivors_scanned: 0,
            stack: Vec::new(),
            scanning_stranded: false,
            pushed_cards: Vec::new(),
            discovered: Some(Vec::new()),
            targets: Vec::new(),
            memory,
        }
    }

    /// Lists them once: their cards are clean from then on.
    pub fn other_roots(&mut self, roots: &dyn Roots) -> OtherRoots {
        let memory = &mut *self.memory;
        memory.complete_remembered_set();
        let cards = memory.heap.remembered.take_in_order(&mut memory.store);
        let (mut of_classes, mut of_jvm) = (Vec::new(), Vec::new());
        memory.each_class_root(roots, |_, root| of_classes.push(root));
        let young_only = !self.destinations.collects_old();
        memory.each_jvm_root(young_only, |root| of_jvm.push(root));
        match (memory.collector.rules.minor_frees_interned_strings, young_only) {
            (true, _) => {}
            (false, true) => of_jvm.extend(memory.strings.young()),
            (false, false) => of_jvm.extend(memory.interned_strings()),
        }
        memory.work += (of_classes.len() + of_jvm.len()) as u64;
        OtherRoots { of_classes, of_jvm, cards }
    }

    /// Copies what the threads refer to directly.
    pub fn copy_from_stacks(&mut self, roots: &dyn Roots) {
        roots.stacks(&mut |root| {
            self.memory.work += 1;
            self.copy(root);
        });
    }

    /// Follows the references in dirty cards: at once, or by way of the stack.
    pub fn copy_from_cards(&mut self, cards: &[Card]) {
        for (index, &card) in cards.iter().enumerate() {
            self.memory.store.prefetch_among(&cards[index..]);
            self.copy_from_card(card);
        }
    }

    #[inline]
    fn copy_from_card(&mut self, card: Card) {
        self.outcome.cards_scanned += 1;
        self.memory.work += MOVE_WORK;
        match D::ORDER {
            Order::BreadthFirst => self.scan_card(card),
            Order::DepthFirst => {
                let backwards = self.destinations.takes_card_backwards();
                self.push(card.holder, backwards, |_, store, stack| {
                    card.each_target(store, |it| stack.push(it))
                });
                self.pushed_cards.push(card);
            }
        }
    }

    /// Moves an object to where it survives, unless it has been dealt with.
    #[inline]
    pub fn copy(&mut self, object: Ref) {
        if self.memory.store.is_tenured(object) {
            return;
        }
        if self.is_live(object) {
            self.destinations.pass(&self.memory.heap, &self.memory.store, object);
        } else {
            self.evacuate(object);
        }
    }

    /// Copies all that the objects copied so far lead to.
    pub fn drain(&mut self) {
        if D::ORDER == Order::BreadthFirst {
            return self.follow_queues();
        }
        let mut scout = Scout::default();
        while let Some(object) = self.stack.pop() {
            scout.run_ahead(self.memory, &self.stack, |it| it);
            self.copy(object);
        }
    }

    /// Drains, and settles the weak references. What has not been copied by then is dead.
    pub fn finish(mut self, roots: &dyn Roots) -> (Copied, D) {
        self.drain();
        let discovered = self.discovered.take().unwrap_or_default();
        self.outcome.tally.references = references::process(&mut self, discovered);
        self.remember_pushed();

        let Copying { memory, destinations, mut outcome, .. } = self;
        roots.witness(memory, Phase::Copied);
        let Memory { store, heap, strings, native, .. } = memory;
        let is_live = |store: &Store, object| survives(&destinations, heap, store, object);
        strings.sweep_young(store, is_live);
        if destinations.collects_old() {
            strings.sweep(store, is_live);
        }
        outcome.tally.direct_freed = native.sweep(store, !destinations.collects_old(), is_live);
        memory.work += outcome.objects_moved * MOVE_WORK;
        (outcome, destinations)
    }

    fn evacuate(&mut self, object: Ref) {
        let Memory { store, heap, .. } = &mut *self.memory;
        let size = store.size(object);
        self.outcome.objects_moved += 1;
        let may_clear = match self.destinations.place(heap, store, object, size) {
            Destination::Survivor(offset) => {
                let (to, age) = (heap.to, MAX_AGE.min(store.age(object) + 1));
                heap[to].objects.push(object);
                store.relocate(object, to, offset);
                store.set_age(object, age);
                self.outcome.ages.add(age, size);
                if store.has(object, Flag::Watched) {
                    self.memory.note_life(object, LifeStep::Copied { age });
                }
                true
            }
            Destination::Old(offset, reason) => {
                self.make_old(object, size, offset);
                self.memory.note_promotion(object, size, reason, &mut self.outcome.tally);
                self.destinations.clears_promoted_references()
            }
            Destination::OtherOld(offset) => {
                self.make_old(object, size, offset);
                if self.memory.store.has(object, Flag::Watched) {
                    self.memory.note_life(object, LifeStep::Evacuated);
                }
                false
            }
            Destination::Nowhere => return self.strand(object, size),
        };
        self.outcome.moved += size;
        if D::ORDER == Order::DepthFirst {
            self.push_fields(object, may_clear);
        }
    }

    #[inline(always)]
    fn make_old(&mut self, object: Ref, size: u64, offset: u64) {
        let Memory { store, heap, .. } = &mut *self.memory;
        heap.admit(object, size, (Home::Old, offset));
        store.relocate(object, Home::Old, offset);
        if !store.shape(object).is_leaf {
            self.promoted.push(object);
        }
    }

    /// Leaves an object where it is, marked, and follows its fields at once, depth first.
    #[cold]
    fn strand(&mut self, object: Ref, size: u64) {
        let old_free = self.memory.heap[Home::Old].free();
        self.outcome.failure.get_or_insert(PromotionFailure { size, old_free });
        self.memory.store.set_marked(object, true);
        if D::ORDER == Order::DepthFirst {
            return self.push_fields(object, true);
        }
        self.stack.push(object);
        if std::mem::replace(&mut self.scanning_stranded, true) {
            return;
        }
        while let Some(holder) = self.stack.pop() {
            self.scan_young(holder);
        }
        self.scanning_stranded = false;
    }

    /// The referent of a young reference object, unless this collection may get to clear it.
    #[inline]
    fn strong_referent(&mut self, holder: Ref) -> Option<Ref> {
        let referent = self.memory.referent_of(holder)?;
        let clearable = !self.is_live(referent) && self.memory.may_clear(holder, false);
        match &mut self.discovered {
            Some(discovered) if clearable => discovered.push(holder),
            _ => return Some(referent),
        }
        None
    }
}

/// Breadth first.
impl<D: Destinations> Copying<'_, D> {
    /// Drains the two queues in turn.
    fn follow_queues(&mut self) {
        let to = self.memory.heap.to;
        loop {
            while let Some(&object) = self.memory.heap[to].objects.get(self.survivors_scanned) {
                self.survivors_scanned += 1;
                self.memory
                    .store
                    .run_ahead_in(&self.memory.heap[to].objects[self.survivors_scanned..]);
                self.scan_young(object);
            }
            if self.promoted_scanned == self.promoted.len() {
                return;
            }
            while let Some(&object) = self.promoted.get(self.promoted_scanned) {
                self.promoted_scanned += 1;
                self.memory.store.run_ahead_in(&self.promoted[self.promoted_scanned..]);
                self.scan_promoted(object);
            }
        }
    }

    fn scan_young(&mut self, holder: Ref) {
        if self.memory.store.shape(holder).is_leaf {
            return;
        }
        self.copy_targets(|store, targets| {
            store.each_reference(holder, |target| targets.push(target))
        });
        if let Some(referent) = self.strong_referent(holder) {
            self.copy(referent);
        }
    }

    /// Goes card by card, so that each card that still points at a young object is remembered.
    fn scan_promoted(&mut self, holder: Ref) {
        let mut next = Some(Card::covering(&mut self.memory.store, holder, 0));
        while let Some(card) = next {
            self.scan_card(card);
            next = card.next(&self.memory.store);
        }
    }

    fn scan_card(&mut self, card: Card) {
        let points_at_young = self
            .copy_targets(|store, targets| card.each_target(store, |target| targets.push(target)));
        if points_at_young {
            self.memory.heap.remembered.add(&mut self.memory.store, card);
        }
    }

    /// Copies what `list` lists, and says whether any of it is still young.
    #[inline]
    fn copy_targets(&mut self, list: impl FnOnce(&Store, &mut Vec<Ref>)) -> bool {
        let mut targets = std::mem::take(&mut self.targets);
        list(&self.memory.store, &mut targets);
        targets.iter().for_each(|&target| self.memory.store.prefetch(target));
        self.memory.work += targets.len() as u64;
        let mut any_young = false;
        for target in targets.drain(..) {
            self.copy(target);
            any_young |= self.memory.store.is_young(target);
        }
        self.targets = targets;
        any_young
    }
}

/// Depth first.
impl<D: Destinations> Copying<'_, D> {
    /// An old reference object holds its referent like any field.
    #[inline]
    fn push_fields(&mut self, holder: Ref, may_clear: bool) {
        let shape = self.memory.store.shape(holder);
        if shape.is_leaf {
            return;
        }
        if shape.element().is_some() {
            return self
                .push(holder, true, |plan, store, stack| plan.push_elements(store, holder, stack));
        }
        let referent =
            if may_clear { self.strong_referent(holder) } else { self.memory.referent_of(holder) };
        self.push(holder, false, |_, store, stack| {
            stack.extend(referent);
            store.each_reference(holder, |target| {
                store.prefetch(target);
                stack.push(target);
            });
        });
    }

    /// Pushes what `list` lists, so that fields come off the stack from first to last, and elements
    /// and statics from last to first.
    #[inline]
    fn push(&mut self, holder: Ref, backwards: bool, list: impl FnOnce(&D, &Store, &mut Vec<Ref>)) {
        let (store, below) = (&self.memory.store, self.stack.len());
        list(&self.destinations, store, &mut self.stack);
        let shape = store.shape(holder);
        if !backwards && !shape.is_mirror && shape.element() != Some(Type::Reference) {
            self.stack[below..].reverse();
        }
        self.memory.work += (self.stack.len() - below) as u64;
    }

    /// Only at the end is it known which old objects still point at young ones.
    fn remember_pushed(&mut self) {
        let Memory { store, heap, .. } = &mut *self.memory;
        for (index, &card) in self.pushed_cards.iter().enumerate() {
            store.prefetch_among(&self.pushed_cards[index..]);
            heap.remembered.add_card_if_pointing_at_young(store, card);
        }
        for (index, &holder) in self.promoted.iter().enumerate().skip(self.promoted_scanned) {
            store.prefetch_among(&self.promoted[index..]);
            heap.remembered.add_if_pointing_at_young(store, holder);
        }
    }
}

/// Whether the object is out of this collection's reach, or has been dealt with.
#[inline]
fn survives(destinations: &impl Destinations, heap: &Heap, store: &Store, object: Ref) -> bool {
    !destinations.collects(heap, store, object) || store.is_marked(object)
}

impl<D: Destinations> Tracer for Copying<'_, D> {
    fn memory(&mut self) -> &mut Memory {
        self.memory
    }

    #[inline]
    fn is_live(&self, object: Ref) -> bool {
        survives(&self.destinations, &self.memory.heap, &self.memory.store, object)
    }

    fn keep_alive(&mut self, objects: Vec<Ref>) {
        objects.into_iter().for_each(|object| self.copy(object));
        self.drain();
    }
}

impl Copied {
    pub fn pause_nanos(&self) -> u64 {
        self.prices.pause + self.copy_nanos()
    }

    pub fn copy_nanos(&self) -> u64 {
        self.objects_moved * costs::EVACUATE_OBJECT
            + self.cards_scanned * costs::SCAN_CARD
            + costs::per_kib(self.prices.move_per_kib, self.moved)
    }

    /// What the old generation's use grew by.
    pub fn promoted(&self, heap: &Heap) -> u64 {
        heap[Home::Old].used() - self.tally.before.used_by(Role::Old)
    }

    /// Frees all that is left in Eden and the from-space, and swaps the survivor spaces. After a
    /// promotion failure both stay as full as they were, until the full collection.
    pub fn release_young(&mut self, memory: &mut Memory) {
        let homes = [memory.heap.from, Home::Eden];
        if self.failure.is_some() {
            return homes.into_iter().for_each(|home| memory.keep_stranded(home));
        }
        self.tally.freed = self.tally.before.young_used() - self.moved;
        homes.into_iter().for_each(|home| memory.empty(home, &mut self.tally));
        memory.heap.swap_survivors();
    }

    /// Writes the record of a minor collection that promoted at the age of `threshold`.
    pub fn record(self, memory: &mut Memory, threshold: u8, next_threshold: Threshold) {
        let (pause, promoted) = (self.pause_nanos(), self.promoted(&memory.heap));
        let Copied { mut tally, ages, failure, .. } = self;
        let (from, to) = (tally.before.capacity_of(Role::Old), memory.heap[Home::Old].capacity());
        if to > from {
            tally.resizes.push(Resize { from, to, reason: ResizeReason::Promotion });
        }
        let ages = ages.rows();
        let minor = Minor {
            ages,
            threshold,
            next_threshold,
            promoted,
            failure,
            full_follows: false,
            evacuation: None,
        };
        memory.end_collection(tally, Kind::Minor(minor), pause);
    }
}

impl Memory {
    /// Whatever is still in the space is dead, unless it is marked as stranded.
    pub(in crate::memory) fn empty(&mut self, home: Home, tally: &mut Tally) {
        let mut objects = self.heap[home].vacate();
        // Backwards, so that the host's cells are handed out again in their old order.
        while let Some(object) = objects.pop() {
            let store = &self.store;
            store.prefetch_among(objects.iter().rev());
            if !store.is_tenured(object) && store.home(object) == home && !store.is_marked(object) {
                self.reclaim(object, tally);
            }
        }
        self.heap[home].objects = objects;
    }

    /// Forgets the objects that have left the space, and unmarks those that could not.
    fn keep_stranded(&mut self, home: Home) {
        let Memory { store, heap, .. } = self;
        heap[home].settled = 0;
        heap[home].objects.retain(|&object| {
            store.set_marked(object, false);
            store.home(object) == home
        });
    }
}
