//! The collectors.
//!
//! `policy` decides when to collect and how much. `minor`, `mark`, `compact` and `sweep` do the
//! work, and `references` handles what is only weakly reachable. `tenuring` says when a survivor
//! is old enough to promote, and `guarantee` whether the old generation is likely to have room.
//!
//! Start reading at [`Memory::place_or_collect`], where an allocation has found Eden full.

mod compact;
mod guarantee;
mod mark;
mod minor;
mod policy;
mod references;
mod sweep;
mod tenuring;

use std::mem::discriminant;

pub use policy::Request;

use super::heap::geometry::Geometry;
use super::object::{Flag, Store};
use super::{Memory, Ref};
use crate::report::collection::{
    Cause, Collection, HeapSummary, Kind, LifeStep, Promoted, Promotion, PromotionReason,
    References, Resize, Threshold,
};
use crate::settings::Settings;
use crate::settings::release::memory::CollectorRules;

/// How many objects a record names for each reason for promotion.
const PROMOTIONS_NAMED: usize = 4;
/// What a collection costs in the units of the work budget: to start, and for each object.
const WORK_PER_COLLECTION: u64 = 2000;
const WORK_PER_OBJECT: u64 = 3;

/// What the collectors keep from one collection to the next.
pub struct State {
    pub rules: CollectorRules,
    /// Present if the old generation is swept rather than compacted.
    sweeper: Option<sweep::Sweeper>,
    dead_wood: compact::DeadWoodPolicy,
    guarantee: guarantee::Guarantee,
    threshold: Threshold,
    /// Whether the last full collection failed to empty Eden. While it is so, a new object that
    /// doesn't fit there may go straight to the old generation.
    tight: bool,
    explicit_gc_disabled: bool,
    pub references: references::State,
    pub minor_count: u64,
    pub full_count: u64,
    pub minor_nanos: u64,
    pub full_nanos: u64,
    /// The collections that the machine hasn't taken yet.
    pub records: Vec<Collection>,
    /// Whether to check the heap's invariants after each collection.
    pub verifies: bool,
    /// An empty list with room in it.
    spare_list: Vec<Ref>,
}

impl State {
    pub fn new(settings: &Settings, geometry: &Geometry, store: &mut Store) -> State {
        let flags = &settings.flags;
        let rules = settings.release.collector_rules();
        let sweeps = flags.sweeps();
        let default_threshold = if sweeps { rules.mark_sweep_tenuring_threshold } else { 15 };
        State {
            rules,
            sweeper: sweeps.then(|| sweep::Sweeper::new(flags)),
            dead_wood: compact::DeadWoodPolicy::new(flags, !sweeps && !geometry.is_toy()),
            guarantee: guarantee::Guarantee::new(flags),
            threshold: tenuring::initial(flags, default_threshold),
            tight: false,
            explicit_gc_disabled: flags.disable_explicit_gc == Some(true),
            references: references::State::new(flags, geometry.max_memory(), store),
            minor_count: 0,
            full_count: 0,
            minor_nanos: 0,
            full_nanos: 0,
            records: Vec::new(),
            verifies: false,
            spare_list: Vec::new(),
        }
    }
}

/// The facts of a collection in progress.
struct Tally {
    cause: Cause,
    before: HeapSummary,
    at_nanos: u64,
    freed: u64,
    freed_objects: u64,
    promotions: Vec<Promotion>,
    resizes: Vec<Resize>,
    references: References,
    classes_unloaded: u32,
    direct_freed: u64,
}

impl Memory {
    fn begin_collection(&mut self, cause: Cause) -> Tally {
        self.work += WORK_PER_COLLECTION;
        Tally {
            cause,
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

    fn end_collection(&mut self, tally: Tally, kind: Kind, pause_nanos: u64) {
        self.advance(pause_nanos);
        match kind {
            Kind::Minor(_) => self.collector.minor_nanos += pause_nanos,
            Kind::Full(_) | Kind::Sweep(_) => self.collector.full_nanos += pause_nanos,
        }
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
            at_nanos: tally.at_nanos,
            pause_nanos,
        });
    }

    /// Adds a change of size that followed the last collection to its record.
    fn note_resize(&mut self, resize: Option<Resize>) {
        let after = self.summary();
        if let (Some(resize), Some(record)) = (resize, self.collector.records.last_mut()) {
            record.resizes.push(resize);
            record.after = after;
        }
    }

    /// Frees a dead object. Its space accounts for the bytes.
    #[inline(always)]
    fn reclaim(&mut self, object: Ref, tally: &mut Tally) {
        tally.freed_objects += u64::from(!self.is_jvms(object));
        if self.store.has(object, Flag::Watched) {
            self.note_life(object, LifeStep::Collected);
        }
        self.store.free(object);
    }

    #[inline]
    fn note_promotion(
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
