//! Thread-local allocation buffers: each thread takes a piece of Eden, and fills it without a lock.
//!
//! A buffer counts as used as soon as it is taken, and what is left of it is wasted when the thread
//! takes the next or a collection begins. By default each thread aims to fill 50 between two
//! collections: the last is half full on average, which wastes 1% of Eden.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::collector::average::Average;
use super::heap::Bump;
use super::lumps::SMALL_OBJECT;
use super::object::Home;
use super::plans::{Request, Sort};
use super::{KIB, Memory, Roots, round_down};
use crate::report::map::SpaceName;
use crate::settings::flags::Execution;
use crate::settings::release::parallel::{BufferRules, ShareOfEden};
use crate::settings::{Jvm, Settings};

/// `MinTLABSize`
const LEAST_SIZE: u64 = 2 * KIB;
/// `TLABWasteIncrement`: each object that goes round the buffer raises the limit on waste.
const WASTE_INCREMENT: u64 = 32;
/// `TLABAllocationWeight`
const WEIGHT: u32 = 35;
/// A toy heap's Eden has room for so many buffers.
const TOY_BUFFERS: u64 = 4;

/// Whom a buffer belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum BufferOwner {
    /// By the machine's number, which is 0 for `main`.
    Thread(u32),
    /// The thread that carries all virtual threads.
    Carrier,
    /// One of the JVM's own threads that the machine has no need of.
    Jvm(u32),
}

/// The thread that shuts the JVM down.
const LAST_THREAD: BufferOwner = BufferOwner::Jvm(u32::MAX);

/// What one thread knows. Sizes are in bytes.
pub struct Tlab {
    /// What is left of its buffer, less the reserve.
    pub room: Bump,
    /// The whole buffer, as offsets in Eden. It is empty while the thread has none.
    pub extent: Range<u64>,
    wanted: u64,
    waste_limit: u64,
    /// What part of Eden it fills between two collections.
    share: Average,
    /// Since the last collection.
    refills: u64,
    allocated: u64,
}

pub struct Tlabs {
    pub are_on: bool,
    /// Whether a plain object that misses the buffer goes straight into Eden.
    pub instances_bypass: bool,
    rules: BufferRules,
    /// `TLABSize`
    first_size: Option<u64>,
    least_size: u64,
    largest_size: u64,
    resizes: bool,
    /// How many buffers a thread should fill between two collections.
    target_refills: u64,
    /// `TLABRefillWasteFraction`: a thread gives its buffer up when so small a part of it is left.
    waste_fraction: u64,
    /// How many threads take a buffer between two collections.
    threads: Average,

    pub running: Tlab,
    owner: BufferOwner,
    waiting: IndexMap<BufferOwner, Tlab, FxBuildHasher>,
    /// The allocator's count of bytes, as far as it has been put down to threads.
    counted: u64,
}

impl Tlabs {
    /// `largest_size` is the plan's limit, if its Eden is in pieces.
    pub fn new(settings: &Settings, eden: u64, largest_size: Option<u64>) -> Tlabs {
        let flags = &settings.flags;
        // Plain `java` has its compilers, although jmem shows their work only under `-Xmixed`.
        let compiles =
            flags.execution.map_or(settings.jvm == Jvm::Stock, |it| it == Execution::Mixed);
        let mut rules = settings.release.buffer_rules(compiles);
        let mut first_size = flags.tlab_size.filter(|&size| size > 0);
        let is_toy = settings.heap.is_some();
        if is_toy {
            rules.reserve = 0;
            first_size = first_size.or(Some(eden / TOY_BUFFERS));
        }
        let mut threads = Average::new(WEIGHT);
        threads.sample(1.0);
        let mut tlabs = Tlabs {
            are_on: flags.use_tlab == Some(true),
            instances_bypass: rules.instances_bypass && largest_size.is_none() && !is_toy,
            rules,
            first_size,
            least_size: if is_toy { 0 } else { LEAST_SIZE + rules.reserve },
            largest_size: largest_size.unwrap_or(u64::MAX),
            resizes: flags.resize_tlab.unwrap_or(true) && !is_toy,
            target_refills: (50 / flags.tlab_waste_target_percent.unwrap_or(1)).max(2),
            waste_fraction: flags.tlab_refill_waste_fraction.unwrap_or(64),
            threads,
            running: Tlab::new(0, 0.0),
            owner: BufferOwner::Thread(0),
            waiting: IndexMap::default(),
            counted: 0,
        };
        tlabs.running = tlabs.for_new_thread(eden);
        tlabs
    }

    fn for_new_thread(&self, eden: u64) -> Tlab {
        let threads = (self.threads.value().round() as u64).max(1);
        let wanted =
            self.within_limits(self.first_size.unwrap_or(eden / (self.target_refills * threads)));
        Tlab::new(wanted, (wanted * self.target_refills) as f32 / eden.max(1) as f32)
    }

    fn within_limits(&self, size: u64) -> u64 {
        round_down(size, 8).max(self.least_size).min(self.largest_size)
    }

    /// Puts what has been allocated since the last call down to the running thread.
    fn count(&mut self, allocated: u64) {
        self.running.allocated += allocated - std::mem::replace(&mut self.counted, allocated);
    }

    /// The buffers that threads hold now.
    pub fn held(&self) -> impl Iterator<Item = (BufferOwner, &Tlab)> {
        let waiting = self.waiting.iter().map(|(&owner, tlab)| (owner, tlab));
        waiting.chain([(self.owner, &self.running)]).filter(|(_, tlab)| !tlab.extent.is_empty())
    }

    fn all(&mut self) -> impl Iterator<Item = &mut Tlab> {
        self.waiting.values_mut().chain([&mut self.running])
    }
}

impl Tlab {
    fn new(wanted: u64, first_share: f32) -> Tlab {
        let mut share = Average::new(WEIGHT);
        share.sample(first_share);
        Tlab {
            room: Bump::default(),
            extent: 0..0,
            wanted,
            waste_limit: 0,
            share,
            refills: 0,
            allocated: 0,
        }
    }

    fn abandon(&mut self) {
        (self.room, self.extent) = (Bump::default(), 0..0);
    }
}

impl Memory {
    pub fn uses_buffers(&self) -> bool {
        self.tlabs.are_on
    }

    /// Says which thread allocates from now on, and whether the one before has ended.
    pub fn switch_buffer(&mut self, owner: BufferOwner, last_has_ended: bool) {
        if owner == self.tlabs.owner {
            return;
        }
        self.tlabs.count(self.allocator.allocated);
        let known = self.tlabs.waiting.swap_remove(&owner);
        let next = known.unwrap_or_else(|| self.tlabs.for_new_thread(self.eden_capacity()));
        let tlabs = &mut self.tlabs;
        let last = (
            std::mem::replace(&mut tlabs.owner, owner),
            std::mem::replace(&mut tlabs.running, next),
        );
        if !last_has_ended || last.0 == BufferOwner::Carrier {
            tlabs.waiting.insert(last.0, last.1);
        }
    }

    /// Takes room in the running thread's buffer, or in a new one. Nothing means that the object
    /// goes round them, as it would without buffers.
    pub(super) fn claim_in_buffer(&mut self, request: Request, roots: &dyn Roots) -> Option<u64> {
        let Tlabs { running: tlab, instances_bypass, .. } = &mut self.tlabs;
        if let Some(offset) = tlab.room.claim(request.size) {
            return Some(offset);
        }
        match request.sort {
            Sort::Internal => self.spread_over_buffers(request.size, roots),
            Sort::Instance if *instances_bypass => None,
            _ if tlab.room.free() > tlab.waste_limit => {
                tlab.waste_limit += WASTE_INCREMENT;
                None
            }
            _ => {
                self.refill(request.size, roots)?;
                self.tlabs.running.room.claim(request.size)
            }
        }
    }

    /// Abandons the buffer, and takes one that has room for this object besides the size wanted.
    fn refill(&mut self, size: u64, roots: &dyn Roots) -> Option<()> {
        self.tlabs.running.abandon();
        let least = size + self.tlabs.rules.reserve;
        let wanted = (self.tlabs.running.wanted + size).min(self.tlabs.largest_size);
        if wanted < least {
            return None;
        }
        let extent =
            self.with_plan(|plan, memory| plan.take_buffer(memory, least, wanted, roots))?;
        self.heap[Home::Eden].note_buffer();
        let tlab = &mut self.tlabs.running;
        tlab.room = Bump::from(extent.start..extent.end - self.tlabs.rules.reserve);
        tlab.extent = extent;
        tlab.waste_limit = round_down(tlab.wanted / self.tlabs.waste_fraction, 8);
        tlab.refills += 1;
        Some(())
    }

    /// A lump's small objects fill one buffer to its end, and go on in the next.
    fn spread_over_buffers(&mut self, size: u64, roots: &dyn Roots) -> Option<u64> {
        loop {
            let Tlab { room, extent: Range { end, .. }, .. } = self.tlabs.running;
            let collections = self.collections_begun();
            self.refill(size.min(SMALL_OBJECT), roots)?;
            let adjoins = end > 0 && collections == self.collections_begun();
            let tlab = &mut self.tlabs.running;
            if adjoins && tlab.extent.start == end && !self.heap.regions.has_boundary_at(end) {
                tlab.room.top = room.top + self.tlabs.rules.reserve;
            }
            if let Some(offset) = tlab.room.claim(size) {
                return Some(offset);
            }
        }
    }

    /// Some of the JVM's threads make an object or two as they start, and so take a buffer each.
    pub(super) fn finish_start_up_buffers(&mut self, roots: &dyn Roots) {
        let idle =
            if self.tlabs.are_on && self.real_startup { self.tlabs.rules.idle_buffers } else { 0 };
        for thread in 0..idle {
            self.switch_buffer(BufferOwner::Jvm(thread), false);
            self.refill(SMALL_OBJECT, roots);
        }
        self.switch_buffer(BufferOwner::Thread(0), false);
        self.tlabs.count(self.allocator.allocated);
        self.tlabs.counted = 0;
    }

    /// The thread that shuts the JVM down needs a buffer too, and collects if they fill all of Eden.
    pub fn make_room_for_last_buffer(&mut self, roots: &dyn Roots) {
        let is_one_stretch = self.tlabs.largest_size == u64::MAX;
        if self.last_buffer() > 0 && is_one_stretch && self.heap[Home::Eden].free() < SMALL_OBJECT {
            self.switch_buffer(LAST_THREAD, true);
            // A JVM that is out of memory by now ends all the same.
            self.jvm_allocates(SMALL_OBJECT, 0, roots).ok();
        }
    }

    /// What it takes of Eden, unless it has.
    pub(super) fn last_buffer(&self) -> u64 {
        let takes_one = self.tlabs.are_on && self.real_startup && self.tlabs.owner != LAST_THREAD;
        if takes_one {
            self.tlabs.for_new_thread(self.eden_capacity()).wanted + SMALL_OBJECT
        } else {
            0
        }
    }

    /// A collection begins: each thread gives up its buffer, and notes its share of Eden.
    pub(super) fn retire_buffers(&mut self) {
        if !self.tlabs.are_on {
            return;
        }
        let eden = self.summary().space(SpaceName::Eden);
        let (tlabs, mut threads) = (&mut self.tlabs, 0);
        tlabs.count(self.allocator.allocated);
        let measure = tlabs.rules.share;
        for tlab in tlabs.all() {
            let late = match measure {
                ShareOfEden::ByBytesLate => {
                    tlab.room.top.saturating_sub(tlab.extent.start).min(tlab.allocated)
                }
                _ => 0,
            };
            let bytes = match measure {
                ShareOfEden::ByRefills => tlab.refills * tlab.wanted,
                _ => (tlab.allocated - late).min(eden.used),
            };
            // A collection that comes early says little about the threads' appetites.
            if tlab.refills > 0 && eden.used > eden.capacity / 2 {
                tlab.share.sample(bytes as f32 / eden.used as f32);
            }
            threads += u32::from(tlab.refills > 0);
            (tlab.refills, tlab.allocated) = (0, late);
            tlab.abandon();
        }
        if threads > 0 {
            tlabs.threads.sample(threads as f32);
        }
        self.work += tlabs.waiting.len() as u64;
    }

    /// A pause is over: each thread sizes its buffers by its share of the new Eden.
    pub(super) fn resize_buffers(&mut self) {
        if !self.tlabs.are_on || !self.tlabs.resizes {
            return;
        }
        let eden = self.eden_capacity();
        let Tlabs { least_size: least, largest_size: largest, target_refills, .. } = self.tlabs;
        for tlab in self.tlabs.all() {
            let wanted = (f64::from(tlab.share.value()) * eden as f64) as u64 / target_refills;
            tlab.wanted = round_down(wanted, 8).max(least).min(largest);
        }
    }

    fn eden_capacity(&self) -> u64 {
        self.summary().space(SpaceName::Eden).capacity
    }
}
