//! The collectors. Each is a plan over the shared parts in `collector`.
//!
//! A plan decides where a new object goes, when to collect and how much, and how large each space
//! is. It keeps only its policy: all that can be looked at lies in the [`Heap`].
//!
//! Start reading at a plan's [`allocate`](Plan::allocate), where an object has found Eden full.

mod cms;
mod g1;
mod parallel;
mod serial;
mod toy;

use std::ops::Range;

use super::collector::Scope;
use super::heap::{Heap, Space};
use super::object::Home;
use super::{Memory, Roots, StartFailure};
use crate::report::Shortage;
use crate::report::collection::{Cause, FullReason, Role};
use crate::settings::flags::Collector;
use crate::settings::release::library_lang::Pool;
use crate::settings::{LaunchWarning, Settings};

pub trait Plan {
    /// Finds room, trying ever more drastic steps. Failure means an `OutOfMemoryError`.
    fn allocate(
        &mut self,
        memory: &mut Memory,
        request: Request,
        roots: &dyn Roots,
    ) -> Result<Room, Shortage>;

    /// The size from which the plan must see each object, although Eden has room for it.
    fn large_from(&self) -> u64 {
        u64::MAX
    }

    /// Takes a stretch of Eden for a thread's buffer: as large as is wanted, or else what is left.
    fn take_buffer(
        &mut self,
        memory: &mut Memory,
        least: u64,
        wanted: u64,
        _roots: &dyn Roots,
    ) -> Option<Range<u64>> {
        let eden = &mut memory.heap[Home::Eden].room;
        let size = wanted.min(eden.free()).max(least);
        eden.claim(size).map(|start| start..start + size)
    }

    /// The limit on a buffer's size, if Eden isn't one stretch that the interpreter can fill itself.
    fn largest_buffer(&self) -> Option<u64> {
        None
    }

    /// `gc minor;`, which becomes a full collection where a minor one can't do.
    fn collect_minor(&mut self, memory: &mut Memory, roots: &dyn Roots);

    /// A full collection that was asked for, or that is the method area's last resort.
    fn collect_full(
        &mut self,
        memory: &mut Memory,
        cause: Cause,
        reason: FullReason,
        roots: &dyn Roots,
    );

    /// Does what the collector's own threads would have done while the clock ran on from `since`.
    fn catch_up(&mut self, _memory: &mut Memory, _since: u64, _roots: &dyn Roots) {}

    /// Puts the class-data archive's objects in the heap, and says whether there are any.
    fn map_archive(&mut self, memory: &mut Memory) -> bool {
        memory.map_archive_into_old().is_some()
    }

    /// The virtual clock's price for clearing new objects.
    fn zero_per_kib(&self) -> u64 {
        super::costs::ZERO_PER_KIB
    }

    /// What the management beans call the collector's parts.
    fn names(&self) -> Names;

    /// What the management beans say of Eden, the survivor space or the old generation.
    fn pool(&self, heap: &Heap, role: Role) -> PoolUsage;
}

/// A wish for room on the heap.
#[derive(Debug, Clone, Copy)]
pub struct Request {
    pub size: u64,
    pub sort: Sort,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Instance,
    Array,
    /// It stands for some of the JVM's own small objects.
    Internal,
}

/// A space, and the offset of the room taken in it.
pub type Room = (Home, u64);

#[derive(Debug, Clone, Copy)]
pub struct Names {
    /// In the order in which the JVM lists them.
    pub collectors: &'static [(&'static str, Scope)],
    /// Likewise, where that isn't the release's usual order.
    pub pools: Option<&'static [Pool]>,
    pub eden: &'static str,
    pub survivor: &'static str,
    pub old: &'static str,
    pub permanent: &'static str,
}

#[derive(Debug, Clone, Copy)]
pub struct PoolUsage {
    pub initial: u64,
    pub used: u64,
    pub committed: u64,
    pub max: Option<u64>,
}

impl PoolUsage {
    fn of(space: &Space, initial: u64, max: u64) -> PoolUsage {
        PoolUsage { initial, used: space.used(), committed: space.capacity(), max: Some(max) }
    }
}

/// A plan with its empty heap, and what the JVM says about sizes that it had to adjust.
pub struct Launch {
    pub plan: Box<dyn Plan>,
    pub heap: Heap,
    pub warnings: Vec<LaunchWarning>,
}

/// The plan that the settings ask for.
pub fn launch(settings: &Settings) -> Result<Launch, StartFailure> {
    match settings.flags.collector() {
        Collector::ConcurrentMarkSweep => cms::launch(settings),
        Collector::G1 => g1::launch(settings),
        Collector::Parallel => parallel::launch(settings),
        _ if settings.heap.is_some() => toy::launch(settings),
        _ => serial::launch(settings),
    }
}

impl Memory {
    /// Lends the whole memory to its plan.
    pub(super) fn with_plan<T>(&mut self, act: impl FnOnce(&mut dyn Plan, &mut Memory) -> T) -> T {
        let mut plan = self.plan.take().expect("a plan doesn't call itself through the memory");
        let result = act(&mut *plan, self);
        self.plan = Some(plan);
        result
    }

    fn plan(&self) -> &dyn Plan {
        self.plan.as_deref().expect("the program doesn't run during a collection")
    }

    /// `gc minor;`, which becomes a full collection where a minor one can't do.
    pub fn collect_minor(&mut self, roots: &dyn Roots) {
        if !self.is_looking() {
            self.with_plan(|plan, memory| plan.collect_minor(memory, roots));
        }
    }

    /// `gc full;` with [`Cause::Directive`], or a full collection for any other cause.
    pub fn collect_full(&mut self, cause: Cause, roots: &dyn Roots) {
        let explicit = matches!(cause, Cause::SystemGc | Cause::DirectMemory { .. });
        let ignored = explicit && self.collector.explicit_gc_disabled;
        if !ignored && !self.is_looking() {
            self.with_plan(|plan, memory| {
                plan.collect_full(memory, cause, FullReason::Requested, roots)
            });
        }
    }

    /// `System.gc()`
    pub fn system_gc(&mut self, roots: &dyn Roots) {
        self.collect_full(Cause::SystemGc, roots);
    }

    pub(super) fn collect_as_last_resort(&mut self, cause: Cause, roots: &dyn Roots) {
        self.with_plan(|plan, memory| {
            plan.collect_full(memory, cause, FullReason::LastResort, roots)
        });
    }

    /// Lets time pass while no thread can run.
    pub fn idle(&mut self, nanos: u64, roots: &dyn Roots) {
        let since = self.now();
        self.advance(nanos);
        if !self.is_looking() {
            self.with_plan(|plan, memory| plan.catch_up(memory, since, roots));
        }
    }

    pub fn collector_names(&self) -> Names {
        self.plan().names()
    }

    pub fn pool(&self, role: Role) -> PoolUsage {
        self.plan().pool(&self.heap, role)
    }
}
