//! Marking: finding all that is reachable, in every space.

use rustc_hash::FxHashMap;

use super::references::{self, Tracer};
use super::{MARK_WORK, Tally};
use crate::memory::object::{Scout, Store};
use crate::memory::{LoaderId, Memory, Phase, Ref, Roots, Type};

const ARRAY_PIECE: usize = 1024;
/// After the lineage has been of no use, so many markings go without it.
const MARKINGS_IN_FULL: u32 = 3;

/// What a marking takes for granted.
pub struct Assumptions {
    /// Objects that aren't being collected, and so count as alive.
    pub presumed_live: Vec<Ref>,
    pub unloads_classes: bool,
    pub clears_soft_references: bool,
}

struct Marker<'a> {
    memory: &'a mut Memory,
    /// Objects that are reachable and perhaps not yet marked.
    stack: Vec<Ref>,
    /// Arrays that are partly scanned, and where to go on.
    arrays: Vec<(Ref, usize)>,
    /// What the classes of each loader hold, until that loader proves to be alive.
    held_by_loader: FxHashMap<LoaderId, Vec<Ref>>,
    /// Reference objects whose referents may be dead. Nothing once they are being processed.
    discovered: Option<Vec<Ref>>,
    clears_soft_references: bool,
    marked: u64,
}

impl Memory {
    /// Marks what lives, drops the rest from every weak table, and gives the number marked.
    pub(in crate::memory) fn mark(
        &mut self,
        roots: &dyn Roots,
        assumptions: Assumptions,
        tally: &mut Tally,
    ) -> u64 {
        let mut marker = self.follow_strong_references(roots, assumptions);
        let discovered = marker.discovered.take().unwrap_or_default();
        tally.references = references::process(&mut marker, discovered);
        let marked = marker.marked;
        self.forget_unmarked(roots, tally);
        marked
    }

    /// Marks what is strongly reachable, changes nothing else, and gives the number marked.
    pub(in crate::memory) fn mark_strongly(
        &mut self,
        roots: &dyn Roots,
        assumptions: Assumptions,
    ) -> u64 {
        self.follow_strong_references(roots, assumptions).marked
    }

    fn follow_strong_references(
        &mut self,
        roots: &dyn Roots,
        assumptions: Assumptions,
    ) -> Marker<'_> {
        self.collector.references.forget_done(&self.store, false);
        if assumptions.clears_soft_references {
            // What the JVM holds softly for itself goes with the program's soft references.
            self.lumps.cache = Ref::NULL;
        }
        let mut stack = assumptions.presumed_live;
        let first_root = stack.len();
        let mut held_by_loader: FxHashMap<LoaderId, Vec<Ref>> = FxHashMap::default();
        roots.stacks(&mut |root| stack.push(root));
        self.each_jvm_root(false, |root| stack.push(root));
        self.each_class_root(roots, |loader, root| {
            if assumptions.unloads_classes && loader != LoaderId::BUILT_IN {
                held_by_loader.entry(loader).or_default().push(root);
            } else {
                stack.push(root);
            }
        });
        self.work += (stack.len() + held_by_loader.len() * 20) as u64;
        let marked_already = self.mark_by_lineage(&stack[first_root..]);

        let mut marker = Marker {
            memory: self,
            stack,
            arrays: Vec::new(),
            held_by_loader,
            discovered: Some(Vec::new()),
            clears_soft_references: assumptions.clears_soft_references,
            marked: 0,
        };
        marker.drain();
        marker.memory.work += marker.marked * MARK_WORK;
        marker.marked += marked_already;
        marker
    }

    /// The host's short cut. It can't be taken where a loader may die, nor where references may be
    /// cleared: those are queued in the order in which marking meets them. Gives the number marked.
    fn mark_by_lineage(&mut self, roots: &[Ref]) -> u64 {
        if self.method_area.has_loaders() || !self.store.has_room_to_spare() {
            self.forget_lineage();
            return 0;
        } else if self.collector.markings_in_full > 0 {
            self.collector.markings_in_full -= 1;
            return 0;
        }
        let lineage = &mut self.collector.lineage;
        let lasting_first = roots.iter().rev().copied().collect();
        self.work += lineage.update(&mut self.store, lasting_first) * 2 * MARK_WORK;
        self.verify_lineage(roots);
        let (reachable, count) = self.collector.lineage.reachable();
        if self.collector.lineage.has_loose_referents(&self.store) {
            self.collector.markings_in_full = MARKINGS_IN_FULL;
            return 0;
        }
        self.store.mark_exactly(reachable);
        count
    }

    /// Marking is over: the weak tables lose what it didn't find.
    pub(in crate::memory) fn forget_unmarked(&mut self, roots: &dyn Roots, tally: &mut Tally) {
        roots.witness(self, Phase::Marked);
        let is_marked = |store: &Store, object| store.is_marked(object);
        self.work += self.strings.len() as u64;
        self.strings.sweep(&mut self.store, is_marked);
        tally.direct_freed = self.native.sweep(&mut self.store, false, is_marked);
        tally.classes_unloaded = self.method_area.unload(|loader| is_marked(&self.store, loader));
        self.code_cache.sweep(|loader| self.method_area.is_loaded(loader));
    }
}

impl Marker<'_> {
    fn drain(&mut self) {
        let mut scout = Scout::default();
        loop {
            while let Some(object) = self.stack.pop() {
                scout.run_ahead(self.memory, &self.stack, |it| it);
                self.visit(object);
            }
            let Some((array, start)) = self.arrays.pop() else { return };
            self.scan_array(array, start);
        }
    }

    /// Marks the object, and lists all that it keeps alive.
    #[inline(always)]
    fn visit(&mut self, object: Ref) {
        if self.is_live(object) {
            return;
        }
        self.marked += 1;
        self.memory.store.set_marked(object, true);
        let shape = self.memory.store.shape(object);
        if shape.is_leaf {
            return;
        }
        let is_plain = shape.referent.is_none() && shape.loader == LoaderId::BUILT_IN;
        if shape.element() == Some(Type::Reference) {
            self.scan_array(object, 0);
        } else {
            let Marker { memory, stack, .. } = self;
            memory.store.each_reference(object, |target| {
                if !memory.store.is_marked(target) {
                    memory.store.prefetch(target);
                    stack.push(target);
                }
            });
        }
        if !is_plain || !self.held_by_loader.is_empty() {
            self.scan_beyond_fields(object);
        }
    }

    /// A long array is read a piece at a time, so that the stack stays short.
    #[inline(never)]
    fn scan_array(&mut self, array: Ref, start: usize) {
        let length = self.memory.written_length(array);
        let end = length.min(start + ARRAY_PIECE);
        if end < length {
            self.arrays.push((array, end));
        }
        self.memory.work += (end - start) as u64;
        self.stack.extend(self.memory.store.references_in(array, start..end));
    }

    #[inline(never)]
    fn scan_beyond_fields(&mut self, object: Ref) {
        let memory = &*self.memory;
        if let Some(referent) = memory.referent_of(object) {
            let clearable = memory.may_clear(object, self.clears_soft_references);
            match &mut self.discovered {
                Some(discovered) if clearable => discovered.push(object),
                _ => self.stack.push(referent),
            }
        }
        // An object keeps its class's loader alive, and a loader all that its classes hold.
        let loader = memory.store.shape(object).loader;
        if loader != LoaderId::BUILT_IN {
            self.stack.push(memory.loader_object(loader));
        }
        if !self.held_by_loader.is_empty()
            && let Some(loader) = memory.loader_id(object)
        {
            self.stack.extend(self.held_by_loader.remove(&loader).unwrap_or_default());
        }
    }
}

impl Tracer for Marker<'_> {
    fn memory(&mut self) -> &mut Memory {
        self.memory
    }

    #[inline]
    fn is_live(&self, object: Ref) -> bool {
        self.memory.store.is_marked(object)
    }

    fn keep_alive(&mut self, objects: Vec<Ref>) {
        self.stack = objects;
        self.drain();
    }
}
