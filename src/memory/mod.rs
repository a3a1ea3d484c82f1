//! The JVM's shared data areas and their collectors.
//!
//! The memory knows classes only as [`Shape`]s and threads only as [`Roots`]. It never knows
//! syntax, instructions or wording, and it asks the release for named rules, never for its number.
//!
//! | Module | Job |
//! | --- | --- |
//! | `object` | Objects on the host: headers, shapes, layout, fields and elements |
//! | `heap` | The simulated spaces: their first sizes, and what lies in each |
//! | `allocation`, `tlab` | Making an object, quickly if Eden or the thread's buffer has room |
//! | `plans` | The collectors: what happens when it hasn't |
//! | `collector` | The parts that they share: copying, marking, compacting, sweeping, references |
//! | `method_area`, `code_cache`, `string_pool`, `native` | The areas beside the heap |
//! | `lumps` | What the JVM allocates for itself |
//! | `looking`, `watch`, `inspect`, `verify` | Seeing all this without changing it |

mod allocation;
mod code_cache;
mod collector;
pub mod costs;
mod heap;
mod inspect;
mod looking;
mod lumps;
mod method_area;
mod native;
mod object;
mod plans;
mod string_pool;
mod tlab;
mod verify;
mod watch;

pub use allocation::{AllocError, OutOfMemory, Placement};
pub use code_cache::CompiledMethod;
pub use collector::{Scope, Totals};
pub use heap::geometry::StartFailure;
pub use inspect::Entry;
pub use looking::Write;
pub use method_area::{ClassSize, LoaderId};
pub use native::DirectBlock;
pub use object::layout::{Layout, Type};
pub use object::shape::{Field, Likeness, Referent, Shape, ShapeId, ShapeSpec, Slot, Strength};
pub use object::{Element, PerObject, Ref, Scout, Site};
pub use plans::{Names, PoolUsage};
pub use tlab::BufferOwner;
pub use watch::{Life, Phase, WatchId};

pub use crate::settings::release::memory::FirstUse;
pub use crate::settings::release::runtime::Compiler;

use crate::report::collection::{Collection, Role};
use crate::settings::{LaunchWarning, Release, Settings, Startup};

/// The bytes of host memory that simulated objects may take, unless the host says otherwise.
pub const USUAL_HOST_LIMIT: u64 = 1 << 30;

/// How many bytes the host copies in the time of one interpreted instruction.
const BYTES_PER_WORK: u64 = 32;

/// What the collectors need to know of the running program. Null references may be reported.
pub trait Roots {
    /// Thread by thread: the innermost frame first, its locals by ascending slot and then its
    /// operands. After the frames comes whatever else the machine holds, such as thread objects.
    fn stacks(&self, visit: &mut dyn FnMut(Ref));

    /// What each loaded class holds: its `Class` object and its resolved constants. These live
    /// as long as the class's loader does. A loader that has been unloaded is ignored.
    fn classes(&self, visit: &mut dyn FnMut(LoaderId, Ref));

    /// How many threads are alive and not daemons.
    fn user_threads(&self) -> u64 {
        1
    }

    /// Lets whoever records the run look at a collection in progress.
    fn witness(&self, _memory: &mut Memory, _phase: Phase) {}
}

/// The roots before there is a program.
struct NoRoots;

impl Roots for NoRoots {
    fn stacks(&self, _: &mut dyn FnMut(Ref)) {}
    fn classes(&self, _: &mut dyn FnMut(LoaderId, Ref)) {}
}

/// All the memory of one run.
pub struct Memory {
    release: Release,
    /// Whether the JVM's own objects take room.
    real_startup: bool,
    sharing: bool,
    has_archived_strings: bool,
    handles: bool,
    warnings: Vec<LaunchWarning>,

    store: object::Store,
    heap: heap::Heap,
    allocator: allocation::Allocator,
    tlabs: tlab::Tlabs,
    /// Absent while it is at work.
    plan: Option<Box<dyn plans::Plan>>,
    collector: collector::State,
    method_area: method_area::MethodArea,
    code_cache: code_cache::CodeCache,
    strings: string_pool::StringPool,
    native: native::NativeMemory,
    lumps: lumps::Lumps,

    watches: watch::Watches,
    journal: looking::Journal,
    stress: Option<verify::Stress>,
    /// Whether writes need a closer look, for the journal or the stress mode.
    guarded: bool,

    clock: u64,
    zero_per_kib: u64,
    work: u64,
}

impl Memory {
    /// The memory as `main` finds it, or what the JVM says when its flags don't fit together.
    /// It is boxed because it is large, and each move would touch fresh pages of the host's stack.
    pub fn new(settings: &Settings) -> Result<Box<Memory>, StartFailure> {
        let plans::Launch { plan, mut heap, warnings } = plans::launch(settings)?;
        let Settings { release, flags, .. } = settings;
        let sharing = flags.class_data_sharing != Some(false);
        let layout = Layout::new(*release, flags, heap.limits.max);
        let method_area = method_area::MethodArea::new(settings, sharing, &layout);
        heap.reserve(method_area.permgen_reserve(), &layout);
        let eden = heap.summary(Default::default()).capacity_of(Role::Eden);
        let mut store = object::Store::new(layout);
        let mut memory = Box::new(Memory {
            release: *release,
            real_startup: settings.startup == Startup::Real,
            sharing,
            has_archived_strings: sharing
                && settings.release.loads_archived_strings(flags.collector()),
            handles: settings.model.handles,
            warnings,
            lumps: lumps::Lumps::new(&mut store),
            collector: collector::State::new(settings, heap.limits.max_memory, &mut store),
            store,
            allocator: allocation::Allocator::new(plan.large_from()),
            tlabs: tlab::Tlabs::new(settings, eden, plan.largest_buffer()),
            zero_per_kib: plan.zero_per_kib(),
            plan: Some(plan),
            native: native::NativeMemory::new(settings, heap.limits.max_memory),
            heap,
            method_area,
            code_cache: code_cache::CodeCache::new(settings),
            strings: Default::default(),
            watches: Default::default(),
            journal: Default::default(),
            stress: None,
            guarded: false,
            clock: costs::STARTUP,
            work: 0,
        });
        memory.set_placement(Placement::Heap);
        match memory.start_up() {
            Ok(()) => Ok(memory),
            Err(message) => Err(StartFailure { warnings: memory.warnings, message }),
        }
    }

    /// What the JVM says about sizes that it had to adjust.
    pub fn warnings(&self) -> &[LaunchWarning] {
        &self.warnings
    }

    /// The virtual clock, in nanoseconds since the JVM was launched.
    pub fn now(&self) -> u64 {
        self.clock.saturating_add(costs::per_kib(self.zero_per_kib, self.allocator.allocated))
    }

    /// Lets time pass. Allocations and collections do that by themselves.
    pub fn advance(&mut self, nanos: u64) {
        self.clock = self.clock.saturating_add(nanos);
    }

    #[inline]
    fn pay_for_copy(&mut self, bytes: usize) {
        self.advance(costs::per_kib(costs::COPY_PER_KIB, bytes as u64));
        self.work += bytes as u64 / BYTES_PER_WORK;
    }

    /// The work done since the last call, in units of about one interpreted instruction.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Whether any of the `take_` methods for collections, references and loaders has news.
    #[inline]
    pub fn has_collected(&self) -> bool {
        !self.collector.records.is_empty()
    }

    /// The collections since the last call, oldest first.
    pub fn take_collections(&mut self) -> Vec<Collection> {
        std::mem::take(&mut self.collector.records)
    }

    pub fn host_limit(&self) -> u64 {
        self.store.host_limit
    }

    pub fn set_host_limit(&mut self, bytes: u64) {
        self.store.host_limit = bytes;
    }

    /// Whether the objects have outgrown the host limit. From then on writes to large arrays may
    /// be lost, so the run must be given up.
    pub fn host_limit_reached(&self) -> bool {
        self.store.exhausted()
    }
}

fn round_up(bytes: u64, unit: u64) -> u64 {
    bytes.next_multiple_of(unit)
}

fn round_down(bytes: u64, unit: u64) -> u64 {
    bytes - bytes % unit
}

const KIB: u64 = 1024;
const MIB: u64 = 1024 * KIB;
