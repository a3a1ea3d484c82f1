//! The parts that all collectors are made of. A plan (see `plans`) decides when each runs.
//!
//! `copy`, `mark`, `compact` and `sweep` do the work, and `references` handles what is only weakly
//! reachable. `tenuring` says when a survivor is old enough to promote, and `average` remembers
//! past collections. `lineage` only saves the host time. This file keeps the record of each
//! collection, and counts its cost.

pub mod average;
pub mod compact;
pub mod copy;
mod lineage;
pub mod mark;
pub mod references;
mod sweep;
pub mod tenuring;

use std::mem::discriminant;

use super::object::{Flag, Home, Store};
use super::{Memory, Phase, Ref, Roots};
use crate::report::collection::{
    Cause, Collection, HeapSummary, Kind, LifeStep, Promoted, Promotion, PromotionReason,
    References, Resize, ResizeReason,
};
use crate::settings::Settings;
use crate::settings::release::memory::CollectorRules;

/// How many objects a record names for each reason for promotion.
const PROMOTIONS_NAMED: usize = 4;
/// What a collection costs in the units of the work budget: to start, and for each object that it
/// passes over, marks, moves or frees.
const WORK_PER_COLLECTION: u64 = 5000;
const PASS_WORK: u64 = 3;
const MARK_WORK: u64 = 8;
const MOVE_WORK: u64 = 30;
const FREE_WORK: u64 = 20;

/// How much of the heap a collection covers. The JVM counts each kind apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Minor,
    Full,
    /// The end of a marking cycle, which moves nothing.
    Marking,
}

/// The collections of one [`Scope`] so far.
#[derive(Debug, Clone, Copy, Default)]
pub struct Totals {
    pub count: u64,
    pub nanos: u64,
}

/// What the parts keep from one collection to the next.
pub struct State {
    pub rules: CollectorRules,
    pub explicit_gc_disabled: bool,
    pub references: references::State,
    /// By [`Scope`].
    pub totals: [Totals; 3],
    /// The collections that the machine hasn't taken yet.
    pub records: Vec<Collection>,
    /// Whether to check the heap's invariants after each collection.
    pub verifies: bool,
    pub lineage: lineage::Lineage,
    /// How many markings are yet to do without it.
    markings_in_full: u32,
    /// By [`Home`], a list that is no longer needed.
    spare_lists: [Vec<Ref>; Home::ALL.len()],
}

impl State {
    pub fn new(settings: &Settings, max_memory: u64, store: &mut Store) -> State {
        let flags = &settings.flags;
        State {
            rules: settings.release.collector_rules(),
            explicit_gc_disabled: flags.disable_explicit_gc == Some(true),
            references: references::State::new(flags, max_memory, store),
            totals: Default::default(),
            records: Vec::new(),
            verifies: false,
            lineage: Default::default(),
            markings_in_full: 0,
            spare_lists: Default::default(),
        }
    }
}

/// The facts of a collection in progress.
pub struct Tally {
    cause: Cause,
    scope: Scope,
    pub before: HeapSummary,
    at_nanos: u64,
    pub freed: u64,
    freed_objects: u64,
    promotions: Vec<Promotion>,
    pub resizes: Vec<Resize>,
    references: References,
    classes_unloaded: u32,
    direct_freed: u64,
}

impl Memory {
    pub(super) fn begin_collection(
        &mut self,
        cause: Cause,
        scope: Scope,
        roots: &dyn Roots,
    ) -> Tally {
        if scope != Scope::Marking {
            self.retire_buffers();
        }
        roots.witness(self, Phase::Begun);
        self.collector.totals[scope as usize].count += 1;
        self.work += WORK_PER_COLLECTION;
        self.lumps.last_uncollected.get_or_insert(self.allocator.startup_serial);
        Tally {
            cause,
            scope,
            before: self.summary(),
            at_nanos: self.now(),
            freed: 0,
            freed_objects: 0,
            promotions: Vec::new(),
            resizes: Vec::new(),
            references: References::default(),
            classes_unloaded: 0,
            direct_freed: 0,
        }
    }

    pub(super) fn end_collection(&mut self, tally: Tally, kind: Kind, pause_nanos: u64) {
        self.advance(pause_nanos);
        self.collector.totals[tally.scope as usize].nanos += pause_nanos;
        let after = self.summary();
        let (now, free) = (self.now(), self.max_memory().saturating_sub(after.used()));
        self.collector.references.note_collection(now, free);
        self.collector.records.push(Collection {
            cause: tally.cause,
            kind,
            before: tally.before,
            after,
            freed: tally.freed,
            freed_objects: tally.freed_objects,
            promotions: tally.promotions,
            resizes: tally.resizes,
            references: tally.references,
            classes_unloaded: tally.classes_unloaded,
            direct_freed: tally.direct_freed,
            unpooled: self.strings.take_removed(),
            close_calls: Vec::new(),
            at_nanos: tally.at_nanos,
            pause_nanos,
        });
    }

    /// Gives the host back what only speeds up the next marking.
    pub fn forget_lineage(&mut self) {
        self.collector.lineage = Default::default();
    }

    pub fn collections_begun(&self) -> u64 {
        self.collector.totals.iter().map(|totals| totals.count).sum()
    }

    /// Collecting and resizing are over, and the heap is fit to be used again.
    pub(super) fn end_pause(&mut self, roots: &dyn Roots) {
        self.resize_buffers();
        self.verify_if_asked(roots);
        roots.witness(self, Phase::Ended);
    }

    /// Says of the minor collection that has just run that a full one follows in the same pause.
    pub(super) fn note_full_follows(&mut self) {
        let last = self.collector.records.last_mut();
        if let Some(Collection { kind: Kind::Minor(minor), .. }) = last {
            minor.full_follows = true;
        }
    }

    /// Adds growth for the waiting object to the last record. The log shows the heap as the
    /// collection left it, so only the reason is added.
    pub(super) fn note_growth_for_allocation(&mut self, from: u64, to: u64) {
        if let Some(record) = self.collector.records.last_mut().filter(|_| to != from) {
            record.resizes.push(Resize { from, to, reason: ResizeReason::Allocation });
        }
    }

    /// Adds a change of size that followed the last collection to its record.
    pub(super) fn note_resize(&mut self, resize: Option<Resize>) {
        let after = self.summary();
        if let Some(record) = self.collector.records.last_mut() {
            record.resizes.extend(resize);
            record.after = after;
        }
    }

    /// Frees a dead object. Its space accounts for the bytes.
    #[inline(always)]
    pub(super) fn reclaim(&mut self, object: Ref, tally: &mut Tally) {
        tally.freed_objects += u64::from(!self.is_jvms(object));
        if self.store.has(object, Flag::Watched) {
            self.note_life(object, LifeStep::Collected);
        }
        self.work += FREE_WORK;
        self.collector.lineage.note_death(&mut self.store, object);
        self.store.free(object);
    }

    #[inline]
    pub(super) fn note_promotion(
        &mut self,
        object: Ref,
        size: u64,
        reason: PromotionReason,
        tally: &mut Tally,
    ) {
        if self.store.has(object, Flag::Watched) {
            self.note_life(object, LifeStep::Promoted { reason });
        }
        let shape = self.store.shape(object);
        if shape.internal || shape.is_mirror {
            return;
        }
        let groups = &mut tally.promotions;
        let known =
            groups.iter().position(|group| discriminant(&group.reason) == discriminant(&reason));
        let index = known.unwrap_or_else(|| {
            groups.push(Promotion { reason, count: 0, size: 0, objects: Vec::new() });
            groups.len() - 1
        });
        let group = &mut groups[index];
        group.count += 1;
        group.size += size;
        if group.objects.len() < PROMOTIONS_NAMED {
            group.objects.push(Promoted { name: self.name(object), size, age: self.age(object) });
        }
    }
}
