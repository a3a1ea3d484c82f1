//! Marking: finding all that is reachable, in every space.
//!
//! What costs the host time is jumping about in its memory. So where the order doesn't matter, only
//! an object's neighbours are followed at once. The rest wait, and are then taken from low to high.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::references::{self, Tracer};
use super::{MARK_WORK, Tally};
use crate::memory::object::{Bitmap, Store};
use crate::memory::{LoaderId, Memory, Phase, Ref, Roots, Type};

const ARRAY_PIECE: usize = 1024;
/// How far apart two objects may lie on the host, in words, and still count as neighbours.
const NEAR: u32 = 4096;
/// With no more jumps than this between them, the elements of a piece count as neighbours.
const FEW_JUMPS: usize = 4;

/// What a marking takes for granted.
pub struct Assumptions {
    /// Objects that aren't being collected, and so count as alive.
    pub presumed_live: Vec<Ref>,
    pub unloads_classes: bool,
    pub clears_soft_references: bool,
}

/// What a full collection marked. It stays alive for as long as the program doesn't run.
pub struct Survivors {
    marks: Bitmap,
    count: u64,
}

struct Marker<'a> {
    memory: &'a mut Memory,
    /// Objects that are reachable and perhaps not yet marked.
    stack: Vec<Ref>,
    /// More of them, which lie far from what refers to them.
    waiting: Vec<Ref>,
    /// Arrays that are partly scanned, and where to go on.
    arrays: Vec<(Ref, usize)>,
    /// What the classes of each loader hold, until that loader proves to be alive.
    held_by_loader: FxHashMap<LoaderId, Vec<Ref>>,
    /// Reference objects whose referents may be dead. Nothing once they are being processed.
    discovered: Option<Vec<Ref>>,
    clears_soft_references: bool,
    near: u32,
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
        roots.witness(self, Phase::Marked);
        self.forget_unmarked(tally);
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
        let marked_already = self.recall_survivors();
        if assumptions.clears_soft_references {
            // What the JVM holds softly for itself goes with the program's soft references.
            self.lumps.cache = Ref::NULL;
        }
        let mut stack = assumptions.presumed_live;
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

        let mut marker = Marker {
            near: if self.order_may_matter() { u32::MAX } else { NEAR },
            memory: self,
            stack,
            waiting: Vec::new(),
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

    /// Near exhaustion one allocation may take several collections, which all find the same. Only
    /// a reference object, or the JVM's own cache, could let go of something in between.
    pub(super) fn note_survivors(&mut self, count: u64) {
        self.collector.survivors =
            (!self.order_may_matter()).then(|| Survivors { marks: self.store.marks(), count });
    }

    /// Marks those again, and gives their number.
    fn recall_survivors(&mut self) -> u64 {
        let Some(Survivors { marks, count }) = &self.collector.survivors else { return 0 };
        self.store.restore_marks(marks);
        if self.lumps.cache.is_null() {
            return *count;
        }
        self.store.set_marked(self.lumps.cache, false);
        count - 1
    }

    fn forget_unmarked(&mut self, tally: &mut Tally) {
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
        loop {
            while let Some(object) = self.stack.pop() {
                self.visit(object);
            }
            if let Some((array, start)) = self.arrays.pop() {
                self.scan_array(array, start);
            } else if self.waiting.is_empty() {
                return;
            } else {
                self.waiting.sort_unstable_by_key(|&object| Reverse(object));
                std::mem::swap(&mut self.stack, &mut self.waiting);
            }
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
            let Marker { memory, stack, waiting, near, .. } = self;
            memory.store.each_reference(object, |target| {
                if !memory.store.is_marked(target) {
                    let is_near = target.0.abs_diff(object.0) <= *near;
                    if is_near { stack.push(target) } else { waiting.push(target) }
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
        let below = self.stack.len();
        self.stack.extend(self.memory.store.references_in(array, start..end));
        let pairs = self.stack[below..].windows(2);
        if pairs.filter(|pair| pair[0].0.abs_diff(pair[1].0) > self.near).count() > FEW_JUMPS {
            self.waiting.extend(self.stack.drain(below..));
        }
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
