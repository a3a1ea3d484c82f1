//! What the roots lead to, kept from one marking to the next. A real JVM has no such thing.
//!
//! Near exhaustion one full collection follows another, and each finds nearly the same objects. So
//! every reachable object remembers its *parent*, through which it was first found. It is still
//! reachable for as long as no link on its way to a root is broken, and only an object that has
//! been written to can have a broken link. An update therefore
//!
//! 1. compares those objects with what they were. A child that one has let go of is an *orphan*;
//! 2. follows their new references and the roots. That finds the new objects, and adopts most orphans;
//! 3. disowns the remaining orphans with their descendants. Only if one of them was *shared*, by
//!    more references than its parent's, must the heap be searched for those.
//!
//! After an update, each reachable object's parent refers to it, and it is shared if any other
//! reachable object does, or its parent twice.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::memory::Ref;
use crate::memory::object::{Bitmap, Flag, PerObject, Store};

/// The parent of what a root refers to.
const ROOT: Ref = Ref::NULL;
/// Starting afresh is quicker than comparing or disowning more than one in so many objects.
const MENDABLE_PART: u64 = 8;

#[derive(Default)]
pub struct Lineage {
    reachable: Bitmap,
    count: u64,
    shared: Bitmap,
    parents: PerObject<Ref>,
    roots: Vec<Ref>,
    /// The reachable soft, weak and phantom references. Some may have been freed since.
    reference_objects: Vec<Ref>,
    /// The objects that have been written to or freed, with what they referred to `before`.
    changed: Vec<Links>,
    before: Vec<Ref>,
    has_deaths: bool,
}

/// Some references of one object, as a stretch of a list that many objects share.
struct Links {
    holder: Ref,
    targets: Range<usize>,
}

impl AsRef<Ref> for Links {
    fn as_ref(&self) -> &Ref {
        &self.holder
    }
}

/// Starting afresh would be quicker.
struct TooCostly;

impl Lineage {
    /// The objects that are strongly reachable, and their number.
    pub fn reachable(&self) -> (&Bitmap, u64) {
        (&self.reachable, self.count)
    }

    /// Whether a reference object is all that leads to something.
    pub fn has_loose_referents(&self, store: &Store) -> bool {
        let mut referents = self.reference_objects.iter().filter_map(|&it| store.referent(it));
        referents.any(|referent| !self.reachable.get(referent))
    }

    /// Comes before a reference is written to the object.
    #[inline]
    pub fn note_change(&mut self, store: &mut Store, object: Ref) {
        if store.has(object, Flag::Unchanged) {
            self.keep_copy(store, object);
        }
    }

    /// Comes before the object is freed.
    #[inline]
    pub fn note_death(&mut self, store: &mut Store, object: Ref) {
        if self.reachable.get(object) {
            self.note_change(store, object);
            self.forget(object);
            self.has_deaths = true;
        }
    }

    #[cold]
    fn keep_copy(&mut self, store: &mut Store, object: Ref) {
        store.set_flag(object, Flag::Unchanged, false);
        if self.reachable.get(object) {
            let start = self.before.len();
            store.copy_references(object, &mut self.before);
            self.changed.push(Links { holder: object, targets: start..self.before.len() });
        }
    }

    fn forget(&mut self, object: Ref) {
        self.reachable.set(object, false);
        self.shared.set(object, false);
        self.count -= 1;
    }

    /// Catches up with the program, and gives the number of steps that this took. The roots that
    /// are likely to last should come first.
    pub fn update(&mut self, store: &mut Store, roots: Vec<Ref>) -> u64 {
        let mut update = Update::new(self, store);
        if update.mend(&roots).is_err() {
            update.start_afresh(&roots);
        }
        let steps = update.steps;
        (self.roots, self.has_deaths) = (roots, false);
        self.reference_objects.retain(|&it| self.reachable.get(it) && store.is_reference(it));
        self.reference_objects.sort();
        self.reference_objects.dedup();
        steps
    }
}

struct Update<'a> {
    lineage: &'a mut Lineage,
    store: &'a mut Store,
    /// All that have been orphans. Those that still are have their bit set.
    orphans: Vec<Ref>,
    is_orphan: Bitmap,
    /// Objects whose way to a root has been found whole.
    is_anchored: Bitmap,
    /// What the changed objects have come to refer to. The last links are followed first.
    gained: Vec<Ref>,
    unfollowed: Vec<Links>,
    /// By orphan, such links of its descendants. They count only once it is adopted.
    postponed: FxHashMap<Ref, Vec<Links>>,
    /// New objects whose references are yet to be followed.
    new: VecDeque<Ref>,
    targets: Vec<Ref>,
    steps: u64,
    /// The steps that may still go into climbing towards the roots.
    patience: u64,
}

impl<'a> Update<'a> {
    fn new(lineage: &'a mut Lineage, store: &'a mut Store) -> Update<'a> {
        lineage.reachable.cover(store);
        lineage.shared.cover(store);
        lineage.parents.cover(store);
        Update {
            orphans: Vec::new(),
            is_orphan: Bitmap::covering(store),
            is_anchored: Bitmap::covering(store),
            gained: Vec::new(),
            unfollowed: Vec::new(),
            postponed: FxHashMap::default(),
            new: VecDeque::new(),
            targets: Vec::new(),
            steps: 0,
            patience: 2 * lineage.count,
            lineage,
            store,
        }
    }

    fn mend(&mut self, roots: &[Ref]) -> Result<(), TooCostly> {
        if self.lineage.changed.len() as u64 > self.lineage.count / MENDABLE_PART {
            return Err(TooCostly);
        }
        self.compare_changed();
        self.orphan_former_roots(roots);
        // A field makes a steadier parent than a root, which may be a passing local.
        self.follow_gained()?;
        for &root in roots {
            self.follow_root(root);
            self.follow_gained()?;
        }
        if self.disown()? {
            self.search_heap();
        }
        // A root doesn't make an object shared, so it may refer to one of the disowned.
        roots.iter().for_each(|&root| self.follow_root(root));
        Ok(())
    }

    fn orphan_former_roots(&mut self, roots: &[Ref]) {
        for root in std::mem::take(&mut self.lineage.roots) {
            self.break_link(ROOT, root);
        }
        for &root in roots {
            if self.is_orphan.get(root) {
                self.adopt(ROOT, root);
            }
        }
    }

    fn start_afresh(&mut self, roots: &[Ref]) {
        let Lineage { reachable, shared, count, changed, before, .. } = self.lineage;
        (*changed, *before) = Default::default();
        [reachable, shared, &mut self.is_orphan].into_iter().for_each(Bitmap::clear);
        *count = 0;
        roots.iter().for_each(|&root| self.follow_root(root));
    }

    fn compare_changed(&mut self) {
        let changed = std::mem::take(&mut self.lineage.changed);
        let before = std::mem::take(&mut self.lineage.before);
        let mut only_gaining = Vec::new();
        for (index, Links { holder, targets }) in changed.iter().enumerate() {
            self.store.prefetch_among(&changed[index..]);
            let start = self.gained.len();
            let has_lost = self.compare(*holder, &before[targets.clone()]);
            let links = Links { holder: *holder, targets: start..self.gained.len() };
            let list = if has_lost { &mut self.unfollowed } else { &mut only_gaining };
            list.extend((!links.targets.is_empty()).then_some(links));
        }
        // What has let go of nothing makes the steadier parent.
        self.unfollowed.append(&mut only_gaining);
    }

    /// Says whether the object has let go of anything. One that was freed has let go of all.
    fn compare(&mut self, holder: Ref, before: &[Ref]) -> bool {
        let (mut now, mut has_lost) = (std::mem::take(&mut self.targets), false);
        now.clear();
        if self.lineage.reachable.get(holder) {
            self.store.copy_references(holder, &mut now);
            self.store.set_flag(holder, Flag::Unchanged, true);
        }
        now.resize(now.len().max(before.len()), Ref::NULL);
        let has_deaths = self.lineage.has_deaths;
        for (&old, &new) in before.iter().zip(&now) {
            // A new object may have the `Ref` of the dead one that it replaces.
            if old != new || has_deaths && !new.is_null() && !self.lineage.reachable.get(new) {
                has_lost |= !old.is_null();
                self.break_link(holder, old);
                self.gained.push(new);
                self.steps += 1;
            }
        }
        self.gained.extend(&now[before.len()..]);
        self.steps += 1 + now.len() as u64 / 32;
        self.targets = now;
        has_lost
    }

    fn break_link(&mut self, parent: Ref, child: Ref) {
        if self.lineage.reachable.get(child) && self.lineage.parents.get(child) == parent {
            self.is_orphan.set(child, true);
            self.orphans.push(child);
        }
    }

    fn follow_gained(&mut self) -> Result<(), TooCostly> {
        while let Some(links) = self.unfollowed.pop() {
            match self.climb_from(links.holder)? {
                ROOT => links.targets.for_each(|index| self.meet(links.holder, self.gained[index])),
                orphan => self.postponed.entry(orphan).or_default().push(links),
            }
            self.follow_new();
        }
        Ok(())
    }

    /// The first orphan on the way up, or else [`ROOT`].
    fn climb_from(&mut self, object: Ref) -> Result<Ref, TooCostly> {
        let (parents, mut above) = (&self.lineage.parents, object);
        while above != ROOT && !self.is_anchored.get(above) {
            if self.is_orphan.get(above) {
                return Ok(above);
            }
            self.patience = self.patience.checked_sub(1).ok_or(TooCostly)?;
            self.steps += 1;
            above = parents.get(above);
        }
        let way = std::iter::successors(Some(object), |&it| Some(parents.get(it)));
        way.take_while(|&it| it != above).for_each(|it| self.is_anchored.set(it, true));
        Ok(ROOT)
    }

    fn follow_root(&mut self, root: Ref) {
        self.meet(ROOT, root);
        self.follow_new();
    }

    /// Takes note of a reference from an object that is certainly reachable.
    #[inline(always)]
    fn meet(&mut self, holder: Ref, target: Ref) {
        let lineage = &mut *self.lineage;
        if target.is_null() {
            return;
        }
        if !lineage.reachable.get(target) {
            lineage.reachable.set(target, true);
            lineage.parents.set(target, holder);
            self.new.push_back(target);
        } else if self.is_orphan.get(target) {
            self.adopt(holder, target);
        } else if holder != ROOT {
            lineage.shared.set(target, true);
        }
    }

    #[inline(never)]
    fn adopt(&mut self, parent: Ref, orphan: Ref) {
        self.lineage.parents.set(orphan, parent);
        self.is_orphan.set(orphan, false);
        self.unfollowed.extend(self.postponed.remove(&orphan).unwrap_or_default());
    }

    fn follow_new(&mut self) {
        let mut targets = std::mem::take(&mut self.targets);
        while let Some(object) = self.new.pop_front() {
            self.store.prefetch_among(&self.new);
            self.lineage.count += 1;
            self.steps += 1;
            if self.store.shape(object).is_leaf {
                continue;
            }
            if self.store.is_reference(object) {
                self.lineage.reference_objects.push(object);
            }
            self.store.set_flag(object, Flag::Unchanged, true);
            targets.clear();
            self.store.copy_references(object, &mut targets);
            for &target in &targets {
                self.meet(object, target);
            }
        }
        self.targets = targets;
    }

    /// Says whether any of the disowned was shared.
    fn disown(&mut self) -> Result<bool, TooCostly> {
        let (mut doomed, mut any_shared) = (std::mem::take(&mut self.orphans), false);
        doomed.retain(|&orphan| self.is_orphan.get(orphan));
        let lineage = &mut *self.lineage;
        let fewest = lineage.count - lineage.count / MENDABLE_PART;
        while let Some(object) = doomed.pop() {
            if !lineage.reachable.get(object) {
                continue;
            } else if lineage.count == fewest {
                return Err(TooCostly);
            }
            any_shared |= lineage.shared.get(object);
            lineage.forget(object);
            self.is_orphan.set(object, false);
            self.steps += 1;
            self.store.each_reference(object, |child| {
                if lineage.reachable.get(child) && lineage.parents.get(child) == object {
                    doomed.push(child);
                }
            });
        }
        Ok(any_shared)
    }

    /// Finds what still refers to the disowned.
    fn search_heap(&mut self) {
        let (reachable, mut links) = (&self.lineage.reachable, Vec::new());
        for holder in self.store.objects().filter(|&it| reachable.get(it)) {
            self.store.each_reference(holder, |target| {
                if !reachable.get(target) {
                    links.push((holder, target));
                }
            });
        }
        self.steps += self.lineage.count / 2;
        links.into_iter().for_each(|(holder, target)| self.meet(holder, target));
        self.follow_new();
    }
}
