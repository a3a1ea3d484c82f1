//! Checks for tests: the heap's invariants, and a stress mode that exposes forgotten roots.

use rustc_hash::FxHashSet;

use super::heap::remembered::Card;
use super::object::{Flag, Home};
use super::{Memory, Ref, Roots};

/// The stress mode looks at every allocation until it has visited this many objects in all.
/// After that it looks only so often that its work stays in proportion to the program's.
const THOROUGH_VISITS: usize = 300_000;

#[derive(Default)]
pub struct Stress {
    visits: usize,
    allocations_to_skip: usize,
}

impl Memory {
    /// Checks the heap's invariants after every collection, and panics if one is broken.
    pub fn enable_verification(&mut self) {
        self.collector.verifies = true;
    }

    /// Acts at each allocation as if a collection had freed all that is unreachable, and panics if
    /// such an object is used again. Nothing is really freed, so the run's results stay the same.
    pub fn enable_stress(&mut self) {
        self.stress = Some(Stress::default());
        self.choose_paths();
    }

    pub(super) fn verify_if_asked(&mut self, roots: &dyn Roots) {
        if self.collector.verifies
            && let Err(fault) = self.verify(roots)
        {
            panic!("the heap is broken: {fault}");
        }
    }

    /// Says which of the heap's invariants is broken, if any is.
    pub fn verify(&mut self, roots: &dyn Roots) -> Result<(), String> {
        if self.heap.has_regions() {
            self.verify_regions()?;
            self.verify_space(Home::Startup)?;
        } else {
            Home::ALL.into_iter().try_for_each(|home| self.verify_space(home))?;
        }
        self.complete_remembered_set();
        let remembered: FxHashSet<_> =
            self.heap.remembered.cards.iter().map(|card| (card.holder, card.part)).collect();
        for holder in self.all_objects() {
            let mut next = Some(Card::covering(&mut self.store, holder, 0));
            while let Some(card) = next {
                self.verify_card(card, remembered.contains(&(holder, card.part)))?;
                next = card.next(&self.store);
            }
        }
        let dangling = self.all_roots(roots).into_iter().find(|&root| self.is_freed(root));
        dangling.map_or(Ok(()), |root| Err(format!("the root {root:?} has been freed")))
    }

    pub(super) fn verify_lineage(&self, roots: &[Ref]) {
        if !self.collector.verifies {
            return;
        }
        let (mut found, mut stack) = (FxHashSet::default(), roots.to_vec());
        while let Some(object) = stack.pop() {
            if !object.is_null() && found.insert(object) {
                self.each_reference(object, |target| stack.push(target));
            }
        }
        let (reachable, count) = self.collector.lineage.reachable();
        let agrees = self.store.objects().all(|it| reachable.get(it) == found.contains(&it));
        assert!(agrees && count == found.len() as u64, "the lineage has lost track");
    }

    fn verify_space(&self, home: Home) -> Result<(), String> {
        let space = &self.heap[home];
        let astray =
            |&&object: &&Ref| self.store.home(object) != home || self.store.is_marked(object);
        if let Some(object) = space.objects.iter().find(astray) {
            return Err(format!("{object:?} in {home:?} is marked or belongs elsewhere"));
        }
        if matches!(home, Home::Startup | Home::Scratch) {
            return Ok(());
        }
        let mut extents: Vec<_> = space
            .objects
            .iter()
            .map(|&object| (self.store.offset(object), self.size(object)))
            .collect();
        extents.sort();
        let overlap = extents.windows(2).any(|pair| pair[0].0 + pair[0].1 > pair[1].0);
        let used: u64 = extents.iter().map(|&(_, size)| size).sum();
        let top = extents.last().map_or(0, |(offset, size)| offset + size);
        let overfull = space.top() > space.capacity();
        let miscounted = used > space.used() || used < space.used() && !space.has_gaps;
        if overlap || overfull || miscounted || top > space.top() {
            return Err(format!(
                "{home:?} holds {used} bytes up to {top}, but counts {} of {}",
                space.used(),
                space.capacity()
            ));
        }
        Ok(())
    }

    fn verify_card(&self, card: Card, remembered: bool) -> Result<(), String> {
        let needs_no_card =
            remembered || self.store.is_young(card.holder) || self.is_scratch(card.holder);
        let mut fault = None;
        card.each_target(&self.store, |target| {
            if self.is_freed(target) {
                fault = Some("a freed object");
            } else if self.store.is_tracked(target) && !needs_no_card {
                fault = Some("a tracked object, and isn't remembered");
            }
        });
        fault.map_or(Ok(()), |fault| Err(format!("{} points at {fault}", self.name(card.holder))))
    }

    fn is_freed(&self, object: Ref) -> bool {
        !object.is_null() && self.store.home(object) == Home::Freed
    }

    fn all_objects(&self) -> Vec<Ref> {
        self.heap.all_objects().collect()
    }

    /// All that the program could still get hold of, weak tables included.
    fn all_roots(&self, roots: &dyn Roots) -> Vec<Ref> {
        let mut all: Vec<Ref> = self.interned_strings().collect();
        roots.stacks(&mut |root| all.push(root));
        self.each_class_root(roots, |_, root| all.push(root));
        self.each_jvm_root(false, |root| all.push(root));
        all
    }

    pub(super) fn stress_roots(&mut self, roots: &dyn Roots) {
        let population = self.heap.population();
        let Some(stress) = &mut self.stress else { return };
        if stress.allocations_to_skip > 0 {
            stress.allocations_to_skip -= 1;
            return;
        }
        stress.visits += population;
        stress.allocations_to_skip = if stress.visits > THOROUGH_VISITS { population } else { 0 };

        let mut stack = self.all_roots(roots);
        while let Some(object) = stack.pop() {
            if !self.store.is_marked(object) {
                self.check_held(object);
                self.store.set_marked(object, true);
                self.each_reference(object, |target| stack.push(target));
                stack.extend(self.referent_of(object));
            }
        }
        for object in self.all_objects() {
            let reached = self.store.is_marked(object);
            self.store.set_flag(object, Flag::Condemned, !reached);
            self.store.set_marked(object, false);
        }
    }

    /// Panics if a collection could have freed the object. A probe may still look at such a one.
    #[inline]
    pub(super) fn check_held(&self, object: Ref) {
        if self.stress.is_some() && !self.is_looking() {
            assert!(!self.is_freed(object), "a freed object is in use: a root was forgotten");
            assert!(
                !self.store.has(object, Flag::Condemned),
                "{} was unreachable at an allocation and is now in use: a root was forgotten",
                self.name(object)
            );
        }
    }
}
