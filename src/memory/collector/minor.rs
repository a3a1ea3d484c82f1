//! The minor collection: copy what lives in Eden and the from-space, then forget the rest.
//!
//! This is Cheney's algorithm. The objects that arrive in the to-space and in the old generation
//! are themselves the queues of objects whose fields are still to be followed.

use super::references::{self, Tracer};
use super::tenuring::AgeTable;
use super::{Tally, WORK_PER_OBJECT};
use crate::memory::heap::remembered::Card;
use crate::memory::object::{Flag, Home, MAX_AGE, Store};
use crate::memory::{Memory, Ref, Roots, costs};
use crate::report::collection::{
    Cause, Kind, LifeStep, Minor, PromotionFailure, PromotionReason, Resize, ResizeReason,
};

/// What the policy needs to know of a minor collection.
pub struct Outcome {
    pub promoted: u64,
    pub failed: bool,
}

struct Scavenge<'a> {
    memory: &'a mut Memory,
    tally: Tally,
    ages: AgeTable,
    /// How many objects of the to-space and of the old generation have been scanned.
    survivors_scanned: usize,
    old_scanned: usize,
    /// Objects that found no room and stay where they are, marked, with fields still to scan.
    stranded: Vec<Ref>,
    /// Whether a call further up is already working through `stranded`.
    scanning_stranded: bool,
    failure: Option<PromotionFailure>,
    /// Reference objects whose referents may be dead. Nothing once they are being processed.
    discovered: Option<Vec<Ref>>,
    /// The references of the object being scanned.
    targets: Vec<Ref>,
    objects_moved: u64,
    cards_scanned: u64,
}

impl Memory {
    pub(super) fn scavenge(&mut self, cause: Cause, roots: &dyn Roots) -> Outcome {
        self.collector.minor_count += 1;
        self.collector.references.forget_done(&self.store, true);
        let mut scavenge = Scavenge {
            tally: self.begin_collection(cause),
            ages: AgeTable::default(),
            survivors_scanned: 0,
            old_scanned: self.heap[Home::Old].objects.len(),
            stranded: Vec::new(),
            scanning_stranded: false,
            failure: None,
            discovered: Some(Vec::new()),
            targets: Vec::new(),
            objects_moved: 0,
            cards_scanned: 0,
            memory: self,
        };
        scavenge.copy_from_roots(roots);
        scavenge.follow_queues();
        scavenge.settle_weak_references();
        scavenge.finish()
    }
}

impl Scavenge<'_> {
    /// The order decides who gets the last of the survivor space, so it is HotSpot's.
    fn copy_from_roots(&mut self, roots: &dyn Roots) {
        let memory = &mut *self.memory;
        let rules = memory.collector.rules;
        let cards = memory.heap.remembered.take_in_order(&mut memory.store, rules.cards_descend);
        let mut of_classes = Vec::new();
        memory.each_class_root(roots, |_, root| of_classes.push(root));
        let mut of_jvm = Vec::new();
        memory.each_jvm_root(true, |root| of_jvm.push(root));
        if !rules.minor_frees_interned_strings {
            of_jvm.extend(memory.strings.young());
        }
        memory.work += (of_classes.len() + of_jvm.len()) as u64;

        if rules.statics_first {
            of_classes.drain(..).for_each(|root| self.copy(root));
        }
        roots.stacks(&mut |root| {
            self.memory.work += 1;
            self.copy(root);
        });
        of_classes.into_iter().chain(of_jvm).for_each(|root| self.copy(root));
        // Every old object counts as alive, reachable or not.
        for card in cards {
            self.cards_scanned += 1;
            self.scan_card(card);
        }
    }

    /// Moves a young object that hasn't been dealt with yet to where it survives.
    #[inline]
    fn copy(&mut self, object: Ref) {
        if !self.is_live(object) {
            self.evacuate(object);
        }
    }

    fn evacuate(&mut self, object: Ref) {
        let Memory { store, heap, collector, .. } = &mut *self.memory;
        let (size, age, to) = (store.size(object), store.age(object), heap.to);
        self.objects_moved += 1;
        if age >= collector.threshold.age {
            let reason = PromotionReason::Age { threshold: collector.threshold };
            return self.promote(object, size, reason);
        }
        let survivor = &mut heap[to];
        let Some(offset) = survivor.claim(size) else {
            let reason = PromotionReason::SurvivorFull {
                free: survivor.free(),
                capacity: survivor.capacity,
            };
            return self.promote(object, size, reason);
        };
        let age = MAX_AGE.min(age + 1);
        survivor.objects.push(object);
        store.relocate(object, to, offset);
        store.set_age(object, age);
        self.ages.add(age, size);
        if store.has(object, Flag::Watched) {
            self.memory.note_life(object, LifeStep::Copied { age });
        }
    }

    fn promote(&mut self, object: Ref, size: u64, reason: PromotionReason) {
        let Memory { store, heap, .. } = &mut *self.memory;
        let room = heap[Home::Old].claim(size).or_else(|| {
            heap.expand_old(size);
            heap[Home::Old].claim(size)
        });
        let Some(offset) = room else {
            self.failure.get_or_insert(PromotionFailure { size, old_free: heap[Home::Old].free() });
            return self.strand(object);
        };
        heap[Home::Old].objects.push(object);
        store.relocate(object, Home::Old, offset);
        self.memory.note_promotion(object, size, reason, &mut self.tally);
    }

    /// Leaves an object where it is, and follows its fields at once, depth first.
    #[cold]
    fn strand(&mut self, object: Ref) {
        self.memory.store.set_flag(object, Flag::Marked, true);
        self.stranded.push(object);
        if std::mem::replace(&mut self.scanning_stranded, true) {
            return;
        }
        while let Some(holder) = self.stranded.pop() {
            self.scan_young(holder);
        }
        self.scanning_stranded = false;
    }

    /// Breadth first, draining the two queues in turn.
    fn follow_queues(&mut self) {
        let to = self.memory.heap.to;
        loop {
            while let Some(&object) = self.memory.heap[to].objects.get(self.survivors_scanned) {
                self.survivors_scanned += 1;
                self.scan_young(object);
            }
            if self.old_scanned == self.memory.heap[Home::Old].objects.len() {
                return;
            }
            while let Some(&object) = self.memory.heap[Home::Old].objects.get(self.old_scanned) {
                self.old_scanned += 1;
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
        if let Some(referent) = self.memory.referent_of(holder) {
            let clearable = !self.is_live(referent) && self.memory.may_clear(holder, false);
            match &mut self.discovered {
                Some(discovered) if clearable => discovered.push(holder),
                _ => self.copy(referent),
            }
        }
    }

    /// Goes card by card, so that each card that still points at a young object is remembered.
    fn scan_promoted(&mut self, holder: Ref) {
        if self.memory.store.shape(holder).is_leaf {
            return;
        }
        let mut next = Some(Card::covering(&mut self.memory.store, holder, 0));
        while let Some(card) = next {
            self.scan_card(card);
            next = card.next(&self.memory.store);
        }
    }

    /// A card is an old object, or a stretch of an old array, that may point at young objects.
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
        self.memory.work += targets.len() as u64;
        let mut any_young = false;
        for target in targets.drain(..) {
            self.copy(target);
            any_young |= self.memory.store.is_young(target);
        }
        self.targets = targets;
        any_young
    }

    fn settle_weak_references(&mut self) {
        let discovered = self.discovered.take().unwrap_or_default();
        self.tally.references = references::process(self, discovered);
        let Memory { store, heap, strings, native, .. } = &mut *self.memory;
        let to = heap.to;
        let is_live = |store: &Store, object| survives(store, to, object);
        strings.sweep_young(store, is_live);
        self.tally.direct_freed = native.sweep(store, true, is_live);
    }

    fn finish(mut self) -> Outcome {
        let failed = self.failure.is_some();
        let (from, to) = (self.memory.heap.from, self.memory.heap.to);
        for home in [from, Home::Eden] {
            if failed { self.keep_stranded(home) } else { self.empty(home) }
        }

        let Scavenge { memory, mut tally, ages, failure, .. } = self;
        let (before, old) = (tally.before, &memory.heap[Home::Old]);
        let (promoted, survived) = (old.used - before.old.used, memory.heap[to].used);
        if old.capacity > before.old.capacity {
            let reason = ResizeReason::Promotion;
            tally.resizes.push(Resize { from: before.old.capacity, to: old.capacity, reason });
        }
        let threshold = memory.collector.threshold;
        if !failed {
            tally.freed = before.young_used() - survived - promoted;
            memory.collector.threshold = ages.next_threshold(threshold, before.to.capacity);
        }
        if !failed || memory.collector.rules.swaps_survivors_on_failure {
            memory.heap.swap_survivors();
        }
        memory.work += self.objects_moved * WORK_PER_OBJECT;

        let pause = costs::MINOR_PAUSE
            + self.objects_moved * costs::EVACUATE_OBJECT
            + self.cards_scanned * costs::SCAN_CARD
            + costs::per_kib(costs::MOVE_PER_KIB, survived + promoted);
        let minor = Minor {
            ages: ages.rows(),
            threshold: threshold.age,
            next_threshold: memory.collector.threshold,
            promoted,
            failure,
            full_follows: false,
        };
        memory.end_collection(tally, Kind::Minor(minor), pause);
        Outcome { promoted, failed }
    }

    /// Whatever is still in the space is dead.
    fn empty(&mut self, home: Home) {
        let mut objects = self.memory.heap[home].vacate();
        // Backwards, so that the host's cells are handed out again in their old order.
        for object in objects.drain(..).rev() {
            if self.memory.store.home(object) == home {
                self.memory.reclaim(object, &mut self.tally);
            }
        }
        self.memory.heap[home].objects = objects;
    }

    /// After a promotion failure the space stays as full as it was, until the full collection.
    fn keep_stranded(&mut self, home: Home) {
        let Memory { store, heap, .. } = &mut *self.memory;
        heap[home].objects.retain(|&object| {
            store.set_flag(object, Flag::Marked, false);
            store.home(object) == home
        });
    }
}

/// Whether the object is out of this collection's reach, or has been dealt with.
#[inline]
fn survives(store: &Store, to: Home, object: Ref) -> bool {
    !store.is_young(object) || store.home(object) == to || store.has(object, Flag::Marked)
}

impl Tracer for Scavenge<'_> {
    fn memory(&mut self) -> &mut Memory {
        self.memory
    }

    #[inline]
    fn is_live(&self, object: Ref) -> bool {
        survives(&self.memory.store, self.memory.heap.to, object)
    }

    fn keep_alive(&mut self, objects: Vec<Ref>) {
        objects.into_iter().for_each(|object| self.copy(object));
        self.follow_queues();
    }
}
