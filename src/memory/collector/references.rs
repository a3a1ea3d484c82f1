//! Soft, weak and phantom references, and objects with a `finalize()` method.

use std::collections::VecDeque;

use crate::memory::object::shape::Kind;
use crate::memory::object::{Flag, Store};
use crate::memory::{AllocError, MIB, Memory, Ref, Roots, ShapeId, Site, Strength};
use crate::report::collection::{LifeStep, References};
use crate::settings::Flags;

/// The fields of `java.lang.ref.Finalizer`.
const FINALIZER_FIELDS: &str = "referent:L queue:L next:L discovered:L after:L before:L";

/// A collection that has followed the strong references.
pub trait Tracer {
    fn memory(&mut self) -> &mut Memory;
    fn is_live(&self, object: Ref) -> bool;
    /// Keeps these objects, and all that they refer to.
    fn keep_alive(&mut self, objects: Vec<Ref>);
}

/// Deals with the references whose referents the tracer didn't reach, strongest kind first.
pub fn process(tracer: &mut impl Tracer, discovered: Vec<Ref>) -> References {
    let mut settle = |strength, keeps_referent| {
        let mut kept = Vec::new();
        let mut count = 0;
        for &reference in &discovered {
            let store = &tracer.memory().store;
            let kind = store.shape(reference).referent.filter(|kind| kind.strength == strength);
            let (Some(kind), Some(referent)) = (kind, store.referent(reference)) else { continue };
            if tracer.is_live(referent) {
                continue;
            }
            count += 1;
            let memory = tracer.memory();
            let keeps = keeps_referent
                || strength == Strength::Phantom && memory.collector.rules.phantom_keeps_referent;
            if keeps {
                memory.store.set_flag(reference, Flag::Queued, true);
                kept.push(referent);
            } else {
                memory.store.set_word(reference, kind.slot, Ref::NULL.0);
            }
            memory.enqueue(reference, strength, referent);
        }
        tracer.keep_alive(kept);
        count
    };
    References {
        soft: settle(Strength::Soft, false),
        weak: settle(Strength::Weak, false),
        finalizable: settle(Strength::Final, true),
        phantom: settle(Strength::Phantom, false),
    }
}

pub struct State {
    /// Cleared references that the machine has yet to put on their queues.
    pending: Vec<Ref>,
    finalizer_shape: ShapeId,
    /// The record of each object whose `finalize()` hasn't run, by where the record lies.
    young_finalizers: Vec<Ref>,
    old_finalizers: Vec<Ref>,
    /// The records whose objects have been found unreachable.
    finalizable: VecDeque<Ref>,
    /// When the last collection ended, in milliseconds.
    soft_clock: u64,
    /// `SoftRefLRUPolicyMSPerMB`
    soft_millis_per_mib: u64,
    free_after_last_collection: u64,
}

impl State {
    pub fn new(flags: &Flags, max_memory: u64, store: &mut Store) -> State {
        State {
            pending: Vec::new(),
            finalizer_shape: store.internal_shape(
                Kind::Instance,
                FINALIZER_FIELDS,
                Some(Strength::Final),
            ),
            young_finalizers: Vec::new(),
            old_finalizers: Vec::new(),
            finalizable: VecDeque::new(),
            soft_clock: 0,
            soft_millis_per_mib: flags.soft_ref_lru_policy_ms_per_mb.unwrap_or(1000),
            free_after_last_collection: max_memory,
        }
    }

    pub fn note_collection(&mut self, now_nanos: u64, free: u64) {
        // A real pause is long enough for a clock in milliseconds to move.
        self.soft_clock = (now_nanos / 1_000_000).max(self.soft_clock + 1);
        self.free_after_last_collection = free;
    }

    pub fn each_root(&self, young_only: bool, visit: impl FnMut(Ref)) {
        let old = if young_only { &[][..] } else { &self.old_finalizers };
        self.pending.iter().chain(&self.young_finalizers).chain(old).copied().for_each(visit);
    }

    /// Drops the records whose `finalize()` has run, and files the promoted ones as old.
    pub fn forget_done(&mut self, store: &Store, young_only: bool) {
        let waits = |&record: &Ref| store.referent(record).is_some();
        if !young_only {
            self.old_finalizers.retain(waits);
        }
        self.young_finalizers.retain(waits);
        self.old_finalizers
            .extend(self.young_finalizers.extract_if(.., |record| !store.is_young(*record)));
    }
}

impl Memory {
    /// The target of a soft, weak or phantom reference, unless it has been cleared.
    #[inline]
    pub fn referent_of(&self, object: Ref) -> Option<Ref> {
        self.store.referent(object)
    }

    /// Whether the program may have reference objects, or objects to finalize.
    pub(in crate::memory) fn has_references(&self) -> bool {
        self.store.shapes().iter().any(|shape| shape.referent.is_some() && !shape.internal)
            || self.unfinalized().next().is_some()
    }

    /// Whether a collection may let go of this reference's referent.
    pub(super) fn may_clear(&self, reference: Ref, clears_all_soft: bool) -> bool {
        let state = &self.collector.references;
        let soft =
            self.store.shape(reference).referent.filter(|kind| kind.strength == Strength::Soft);
        let Some(soft) = soft else { return !self.store.has(reference, Flag::Queued) };
        // The more room there is, the longer an unused referent is kept.
        let last_used = soft.timestamp.map_or(state.soft_clock, |slot| self.get64(reference, slot));
        let patience =
            (state.free_after_last_collection / MIB).saturating_mul(state.soft_millis_per_mib);
        clears_all_soft || state.soft_clock.saturating_sub(last_used) > patience
    }

    fn enqueue(&mut self, reference: Ref, strength: Strength, referent: Ref) {
        if strength != Strength::Final {
            return self.collector.references.pending.push(reference);
        }
        self.collector.references.finalizable.push_back(reference);
        if self.store.has(referent, Flag::Watched) {
            self.note_life(referent, LifeStep::Finalizable);
        }
    }

    /// What a `SoftReference` stores in its `timestamp` when it is made and at each `get()`.
    pub fn soft_clock(&self) -> i64 {
        self.collector.references.soft_clock as i64
    }

    /// The references that collections have cleared since the last call, to be put on their
    /// queues. They are roots until they are taken.
    pub fn take_pending_references(&mut self) -> Vec<Ref> {
        std::mem::take(&mut self.collector.references.pending)
    }

    /// Makes the JVM's record of an object with a `finalize()` method, which must be a root.
    pub fn register_finalizer(&mut self, object: Ref, roots: &dyn Roots) -> Result<(), AllocError> {
        if self.is_looking() {
            return Ok(());
        }
        let record =
            self.new_object(self.collector.references.finalizer_shape, Site::UNKNOWN, roots)?;
        self.set_finalizer_target(record, object);
        self.collector.references.young_finalizers.push(record);
        Ok(())
    }

    /// What the JVM's record of each such object takes in the heap.
    pub fn finalizer_record_size(&self) -> u64 {
        self.store.size_for(self.collector.references.finalizer_shape, 0)
    }

    pub fn has_finalizable(&self) -> bool {
        !self.collector.references.finalizable.is_empty()
    }

    /// The next object whose `finalize()` is due. From now on only the caller keeps it alive.
    pub fn next_finalizable(&mut self) -> Option<Ref> {
        let record = self.collector.references.finalizable.pop_front()?;
        let object = self.referent_of(record);
        self.set_finalizer_target(record, Ref::NULL);
        object
    }

    /// The objects whose `finalize()` is yet to run, whether or not it is due.
    pub fn unfinalized(&self) -> impl Iterator<Item = Ref> {
        let State { young_finalizers, old_finalizers, .. } = &self.collector.references;
        old_finalizers.iter().chain(young_finalizers).filter_map(|&record| self.referent_of(record))
    }

    fn set_finalizer_target(&mut self, record: Ref, object: Ref) {
        if let Some(referent) = self.store.shape(record).referent {
            self.put_ref(record, referent.slot, object);
        }
    }
}
